//! Reading about functions: the library's declarations, users' comments, and the keywords.

use std::rc::Rc;

use crate::error::{Error, Result};
use crate::interp::{Builtin, Call, Callee, Code, Rest, Role, convert_arg};
use crate::library::wording::in_columns;
use crate::syntax::Source;
use crate::value::{Tensor, Value, Values};
use crate::{builtins, ensure, format};

/// Entries between lines of `---`. The first line of each lists the words that it explains.
const KEYWORDS: &str = include_str!("keywords.txt");

const OVERVIEW: &str = "\
help NAME       describes a function, a keyword or an operator
help N          lists the functions of topic N
lookfor WORD    finds functions by their descriptions
who, whos       list the variables

Topics:
";

fn keyword_page(word: &str) -> Option<String> {
    let mut entries = KEYWORDS
        .split("---\n")
        .filter_map(|entry| entry.split_once('\n'));
    let (_, text) = entries.find(|(words, _)| words.split(' ').any(|known| known == word))?;
    Some(page(text.lines()))
}

/// Lays out the ways to call, the description and the example.
fn page<'a>(mut lines: impl Iterator<Item = &'a str>) -> String {
    let forms = lines.by_ref().take_while(|line| !line.is_empty());
    let mut text: String = forms
        .map(|form| format!(" -- {form}\n"))
        .chain(["\n".into()])
        .collect();
    let mut in_example = false;
    for line in lines {
        if !in_example && line.starts_with(">> ") {
            in_example = true;
            text += "\n    Example:\n";
        }
        let indent = if in_example { "      " } else { "    " };
        text += format!("{indent}{line}").trim_end();
        text.push('\n');
    }
    text
}

fn builtin_page(builtin: &Builtin) -> String {
    match builtin.names {
        [_] => page(builtin.help_lines()),
        names => format!(
            "{}\n    This page covers {}.\n",
            page(builtin.help_lines()),
            names.join(", ")
        ),
    }
}

fn overview(call: &Call) -> String {
    let topics = call.library().topics.iter().zip(1..);
    topics.fold(OVERVIEW.into(), |text, ((title, _), number)| {
        text + &format!("{number:4}  {title}\n")
    })
}

fn topic_page(call: &Call, number: &str) -> Option<String> {
    let (title, tables) = call
        .library()
        .topics
        .get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
    let mut names: Vec<&str> = tables
        .iter()
        .copied()
        .flatten()
        .flat_map(|builtin| builtin.names)
        .copied()
        .collect();
    names.sort_unstable();
    Some(format!("{title}\n\n{}", in_columns(names)))
}

/// The program's own function or script of that name.
fn own_code(call: &mut Call, name: &str) -> Result<Option<Rc<Code>>> {
    Ok(
        match call.find_function(name.strip_suffix(".m").unwrap_or(name))? {
            Some(Callee::User(code) | Callee::Closure(code, _)) if !code.source.is_library => {
                Some(code)
            }
            _ => None,
        },
    )
}

fn noun(code: &Code) -> &'static str {
    if code.role == Role::Script {
        "script"
    } else {
        "function"
    }
}

fn own_help(code: &Code) -> String {
    match code.help_text() {
        text if text.is_empty() => {
            let header = &code.source.text[code.header.range()];
            format!(
                "undocumented {}: {}\n",
                noun(code),
                header.trim_start_matches("function").trim()
            )
        }
        text => text,
    }
}

/// The first sentence of a description, on one line.
fn first_sentence(description: &str) -> String {
    let text = description.split_whitespace().collect::<Vec<_>>().join(" ");
    text.split_inclusive(". ")
        .next()
        .unwrap_or_default()
        .trim_end()
        .into()
}

/// The name and description of each function, the program's own first.
fn descriptions(call: &mut Call) -> Vec<(String, String)> {
    let mut names = call.function_names();
    let mut seen = rustc_hash::FxHashSet::default();
    names.retain(|name| seen.insert(name.clone()));
    let describe = |name: String| {
        // A file with a syntax error has no description, and must not stop the search.
        let text = match own_code(call, &name).ok()? {
            Some(code) => code.help_text(),
            None => call.builtin(&name)?.description(),
        };
        Some((name, text))
    };
    names.into_iter().filter_map(describe).collect()
}

fn listing(call: &mut Call, name: &str, is_quiet: bool) -> Result<String> {
    let (title, text) = if let Some(value) = call.variable(name) {
        let mut shown = Vec::new();
        format::disp(&mut shown, &value, &call.style)?;
        (
            format!("{name} is a variable\n"),
            String::from_utf8_lossy(&shown).into_owned(),
        )
    } else if let Some(code) = own_code(call, name)? {
        let title = match &code.source.path {
            Some(path) => format!(
                "{name} is the {} defined from: {}\n\n",
                noun(&code),
                path.display()
            ),
            None => format!("{name} is the command-line defined function:\n\n"),
        };
        (title, code.source.text_with_line_feeds().into_owned())
    } else if let Some(path) = call.find_file(name) {
        let source = Source::read(&path)
            .map_err(|cause| Error::new(format!("type: cannot read '{name}': {cause}")))?;
        (String::new(), source.text_with_line_feeds().into_owned())
    } else {
        ensure!(call.builtin(name).is_some(), "type: '{name}' undefined");
        (String::new(), format!("{name} is a built-in function"))
    };
    Ok(if is_quiet { text } else { title + &text })
}

builtins!(
    /// help
    /// help NAME
    /// TEXT = help (NAME)
    ///
    /// Describe a function, a keyword or an operator. For your own function or script, show its
    /// first block of comments. Without a name, list the topics.
    /// >> disp (strtok (help ("break"), "\n"))
    ///  -- break
    #[names("help", "doc")]
    fn help(call: &mut Call, name: Option<String>) -> Result<Option<String>> {
        let mut title = String::new();
        let text = match &name {
            None => overview(call),
            Some(name) if let Some(code) = own_code(call, name)? => {
                if let Some(path) = &code.source.path {
                    title = format!(
                        "'{name}' is a {} from the file {}\n\n",
                        noun(&code),
                        path.display()
                    );
                }
                own_help(&code)
            }
            Some(name) => {
                let found = call.builtin(name).map(builtin_page);
                let found = found
                    .or_else(|| keyword_page(name))
                    .or_else(|| topic_page(call, name));
                found.ok_or_else(|| {
                    let hint = call
                        .hint_for_unknown(name)
                        .unwrap_or_else(|| format!("`lookfor {name}` searches the descriptions"));
                    Error::new(format!("help: '{name}' not found")).hint(hint)
                })?
            }
        };
        if call.nargout > 0 {
            return Ok(Some(text));
        }
        call.print(format!("{title}{text}\n")).map(|()| None)
    }

    /// lookfor WORD
    /// lookfor -all WORD
    /// [NAMES, SENTENCES] = lookfor (...)
    ///
    /// List the functions that have WORD in their name or in the first sentence of their help, in
    /// upper or lower case. "-all" searches the whole description.
    /// >> any (strcmp (lookfor ("determinant"), "det"))
    /// ans = 1
    fn lookfor(
        call: &mut Call,
        first: String,
        second: Option<String>,
    ) -> Result<Option<(Tensor<Value>, Tensor<Value>)>> {
        if second.is_some() && first != "-all" {
            return Err(Error::usage());
        }
        let (everywhere, word) = (second.is_some(), second.unwrap_or(first).to_lowercase());
        let mut found = Vec::new();
        for (name, description) in descriptions(call) {
            let sentence = first_sentence(&description);
            let searched = if everywhere { &description } else { &sentence };
            if [&name, searched]
                .iter()
                .any(|text| text.to_lowercase().contains(&word))
            {
                found.push((name, sentence));
            }
        }
        found.sort();
        if call.nargout > 0 {
            let (names, sentences) = found
                .into_iter()
                .map(|(name, text)| (Value::from(name), Value::from(text)))
                .unzip();
            return Ok(Some((Tensor::row(names), Tensor::row(sentences))));
        }
        for (name, sentence) in found {
            call.print(format!("{name:19} {sentence}\n"))?;
        }
        Ok(None)
    }

    /// type NAME ...
    /// type -q NAME ...
    /// TEXTS = type (NAME, ...)
    ///
    /// Show the text of your function, script or file, or the value of a variable. "-q" leaves
    /// out the line that says what NAME is.
    /// >> x = 3; type x
    /// x is a variable
    /// 3
    #[names("type")]
    fn type_out(call: &mut Call, first: Value, more: Rest) -> Result<Option<Tensor<Value>>> {
        let words = std::iter::once(first)
            .chain(more.0)
            .map(|word| convert_arg::<String>("type", "NAME", word));
        let words = words.collect::<Result<Vec<_>>>()?;
        let is_quiet = words.iter().any(|word| word == "-q");
        let mut texts = Values::new();
        for name in words.iter().filter(|word| *word != "-q") {
            let text = listing(call, name, is_quiet)?;
            match call.nargout {
                0 => call.print(text + "\n")?,
                _ => texts.push(text.into()),
            }
        }
        Ok((call.nargout > 0).then(|| Tensor::row(texts.into_vec())))
    }
);
