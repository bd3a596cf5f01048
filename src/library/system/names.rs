//! File names, as text and as paths.

use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, Result};
use crate::interp::{FromArg, Rest, Text};
use crate::library::strings::zip_cells;
use crate::value::{Tensor, Value};
use crate::{builtins, ensure};

/// A file name, with a leading `~` expanded.
impl FromArg for PathBuf {
    const EXPECTED: &'static str = "a string";

    fn from_arg(value: Value) -> Result<Option<PathBuf>> {
        Ok(value.as_bytes().map(user_path))
    }
}

pub fn user_path(name: &[u8]) -> PathBuf {
    let path = Path::new(OsStr::from_bytes(name));
    match (path.strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest).components().collect(),
        _ => path.into(),
    }
}

pub fn path_text(path: impl AsRef<OsStr>) -> Value {
    Value::text(path.as_ref().as_bytes())
}

/// The system's reason, without its number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().into()
}

/// The name from the root, without `.` and `..`. Links are not followed.
pub fn absolute(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in std::env::current_dir()
        .unwrap_or_default()
        .join(path)
        .components()
    {
        match part {
            Component::ParentDir => _ = whole.pop(),
            _ => whole.push(part),
        }
    }
    whole
}

/// The file of that name, or else those that it matches as a pattern, sorted.
pub fn matching(pattern: &Path) -> Vec<PathBuf> {
    if pattern.symlink_metadata().is_ok() {
        return vec![pattern.into()];
    }
    let options = glob::MatchOptions {
        require_literal_leading_dot: true,
        ..glob::MatchOptions::new()
    };
    let paths = glob::glob_with(&pattern.to_string_lossy(), options);
    paths.into_iter().flatten().flatten().collect()
}

/// The names in a string or in a cell array of strings.
pub fn name_list(who: &str, names: &Value) -> Result<Tensor<PathBuf>> {
    let path = |name: &Value| {
        let path = name.as_bytes().map(user_path);
        path.ok_or_else(|| {
            Error::new(format!(
                "{who}: F must be a string or cell array of strings"
            ))
        })
    };
    match names {
        Value::Cell(cells) => cells.try_map(path),
        _ => path(names).map(Tensor::scalar),
    }
}

fn joined(parts: &[Value]) -> Result<Value> {
    let mut name = Vec::new();
    for part in parts.iter().filter(|part| !part.is_empty()) {
        let bytes = part
            .as_bytes()
            .ok_or_else(|| Error::new("fullfile: input must either be strings or cell strings"))?;
        if !name.is_empty() {
            name.push(b'/');
        }
        name.extend(bytes);
    }
    name.dedup_by(|a, b| a == b && *a == b'/');
    Ok(Value::text(name))
}

builtins!(
    /// NAME = fullfile (FOLDER, ..., FILE)
    ///
    /// Join the parts of a file name with single separators. A cell array gives a name for each cell.
    /// >> fullfile ("data/", "a.txt")
    /// ans = data/a.txt
    fn fullfile(parts: Rest) -> Result<Value> {
        if !parts.iter().any(Value::is_cell) {
            return joined(&parts);
        }
        Ok(zip_cells("fullfile", &parts, &mut joined)?.into())
    }

    /// [FOLDER, NAME, EXTENSION] = fileparts (FILE)
    ///
    /// Split a file name. EXTENSION starts at the last dot.
    /// >> fileparts ("data/a.txt")
    /// ans = data
    fn fileparts(file: Text) -> Result<(Value, Value, Value)> {
        let slash = file.iter().rposition(|&byte| byte == b'/');
        let (folder, base) = slash.map_or((&[][..], &file[..]), |at| {
            (&file[..at.max(1)], &file[at + 1..])
        });
        let (name, extension) = base.split_at(
            base.iter()
                .rposition(|&byte| byte == b'.')
                .unwrap_or(base.len()),
        );
        Ok((
            Value::text(folder),
            Value::text(name),
            Value::text(extension),
        ))
    }

    /// SEP = filesep ()
    ///
    /// The character between the folders of a file name.
    /// >> filesep ()
    /// ans = /
    fn filesep(all: Option<String>) -> Result<&'static str> {
        ensure!(
            all.is_none_or(|all| all == "all"),
            "filesep: argument must be \"all\""
        );
        Ok("/")
    }

    /// SEP = pathsep ()
    ///
    /// The character between the folders of a search path.
    /// >> pathsep ()
    /// ans = :
    fn pathsep() -> Result<&'static str> {
        Ok(":")
    }

    /// TF = is_absolute_filename (NAME)
    ///
    /// True if NAME starts from the root folder.
    /// >> is_absolute_filename ("data")
    /// ans = 0
    fn is_absolute_filename(name: Value) -> Result<bool> {
        Ok(name.as_bytes().is_some_and(|name| name.starts_with(b"/")))
    }

    /// NAME = make_absolute_filename (FILE)
    ///
    /// The name of FILE from the root folder. It need not exist.
    /// >> make_absolute_filename ("/a/../b")
    /// ans = /b
    fn make_absolute_filename(file: PathBuf) -> Result<Value> {
        Ok(path_text(absolute(&file)))
    }

    /// [NAME, STATUS, MESSAGE] = canonicalize_file_name (FILE)
    ///
    /// The name of an existing FILE from the root folder, with links followed. STATUS is 0, or -1
    /// on failure.
    /// >> canonicalize_file_name ("/.")
    /// ans = /
    fn canonicalize_file_name(file: PathBuf) -> Result<(Value, f64, String)> {
        Ok(match file.canonicalize() {
            Ok(name) => (path_text(name), 0.0, String::new()),
            Err(error) => (Value::text(""), -1.0, reason(&error)),
        })
    }

    /// NAME = tilde_expand (FILE)
    ///
    /// FILE with a leading ~ replaced by the home folder.
    /// >> tilde_expand ("a~")
    /// ans = a~
    fn tilde_expand(file: PathBuf) -> Result<Value> {
        Ok(path_text(file))
    }
);
