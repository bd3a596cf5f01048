//! The names that could be meant: for completion, for suggestions and for `lookfor`.

use std::path::Path;

use super::Interpreter;
use crate::syntax::{KEYWORDS, TokenClass, classify, is_identifier};
use crate::value::Value;

/// Commands whose words are file names.
const FILE_COMMANDS: &[&str] = &[
    "addpath", "cd", "delete", "dir", "load", "ls", "rmpath", "run", "save", "source",
];

/// The words that could replace the text from `start` to the cursor.
#[derive(Debug)]
pub struct Completions {
    pub start: usize,
    pub words: Vec<String>,
}

/// The names in a folder, with a slash after those of folders.
fn entries(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let listing = std::fs::read_dir(Path::new(".").join(folder));
    listing.into_iter().flatten().flatten().filter_map(|entry| {
        let slash = if entry.path().is_dir() { "/" } else { "" };
        Some(entry.file_name().into_string().ok()? + slash)
    })
}

/// The file name that is being typed at the end of the text, if one is.
fn typed_path(text: &str) -> Option<&str> {
    let last = classify(text)
        .pop()
        .filter(|(span, _)| span.end as usize == text.len());
    if let Some((span, TokenClass::String)) = last
        && let Some(content) = text[span.range()].strip_prefix(['\'', '"'])
    {
        return Some(content);
    }
    let (command, words) = text
        .rsplit(['\n', ';'])
        .next()?
        .trim_start()
        .split_once(' ')?;
    (FILE_COMMANDS.contains(&command) && !words.contains(['(', '=']))
        .then(|| words.rsplit(' ').next())?
}

impl Interpreter {
    /// The functions that the running code could call, the program's own first.
    pub fn function_names(&self) -> Vec<String> {
        let local = self
            .frame()
            .code
            .scope
            .functions
            .get()
            .into_iter()
            .flat_map(|all| all.keys());
        let own = local
            .chain(self.defined_functions())
            .chain(self.functions.defined_later.keys());
        let files = self.search_folders().flat_map(entries);
        let files = files.filter_map(|file| Some(file.strip_suffix(".m")?.to_owned()));
        let mut names: Vec<String> = own.map(|name| name.to_string()).chain(files).collect();
        names.retain(|name| is_identifier(name));
        names.sort();
        let built_in = self.library().builtins().flat_map(|builtin| builtin.names);
        names.extend(built_in.map(|name| name.to_string()));
        names
    }

    /// The fields of `s`, `s.a` or `s(k)`, whichever ends the text.
    fn fields_before(&self, text: &str) -> Option<Vec<String>> {
        let text = match text.strip_suffix(')') {
            Some(indexed) => indexed.rsplit_once('(')?.0,
            None => text,
        };
        let mut path = text
            .rsplit(|c: char| !c.is_alphanumeric() && !"_.".contains(c))
            .next()?
            .split('.');
        let mut value = self.variable(path.next()?)?;
        for field in path {
            let Value::Struct(record) = &value else {
                return None;
            };
            value = record.get(field)?.clone();
        }
        Some(
            value
                .fields()?
                .iter()
                .map(|name| name.to_string())
                .collect(),
        )
    }

    /// Completes the variable, function, keyword, field or file name that ends `text`.
    pub fn complete(&self, text: &str) -> Completions {
        let (stem, mut words) = match typed_path(text) {
            Some(path) => {
                let (folder, stem) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
                let shown = |name: &String| !stem.is_empty() || !name.starts_with('.');
                (stem, entries(Path::new(folder)).filter(shown).collect())
            }
            None => {
                let before = text.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
                let stem = &text[before.len()..];
                let words = match before.strip_suffix('.') {
                    Some(owner) => self.fields_before(owner).unwrap_or_default(),
                    None => {
                        let mut words = self.function_names();
                        words.extend(self.variable_names().iter().map(|name| name.to_string()));
                        words.extend(KEYWORDS.iter().map(|word| word.to_string()));
                        words
                    }
                };
                (stem, words)
            }
        };
        words.retain(|word| word.starts_with(stem));
        words.sort();
        words.dedup();
        Completions {
            start: text.len() - stem.len(),
            words,
        }
    }
}
