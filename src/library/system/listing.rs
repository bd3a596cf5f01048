//! What a folder holds.

use std::fs::{self, Metadata};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use super::names::{absolute, matching, name_list, path_text, reason, user_path};
use super::process::command;
use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest};
use crate::library::time::{Moment, standard_text};
use crate::library::wording::in_columns;
use crate::value::{Fields, Struct, StructArray, Tensor, Value};
use crate::{builtins, ensure};

/// The names in a folder, sorted, with `.` and `..`.
pub fn names_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut names = vec![".".into(), "..".into()];
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name());
    }
    names.sort();
    Ok(names.into_iter().map(PathBuf::from).collect())
}

fn status_record(file: &Metadata) -> Struct {
    let kind = b"?pc?d?b?-?l?s???"[file.mode() as usize >> 12 & 15];
    let permission = |bit: usize| {
        if file.mode() >> (8 - bit) & 1 == 1 {
            b"rwx"[bit % 3]
        } else {
            b'-'
        }
    };
    let mode: Vec<u8> = [kind]
        .into_iter()
        .chain((0..9).map(permission))
        .chain([b' '])
        .collect();
    let number = |n: u64| Value::Num(n as f64);
    let time = |seconds: i64| Value::Num(seconds as f64);
    Struct::from_iter([
        ("dev", number(file.dev())),
        ("ino", number(file.ino())),
        ("mode", number(file.mode().into())),
        ("modestr", Value::text(mode)),
        ("nlink", number(file.nlink())),
        ("uid", number(file.uid().into())),
        ("gid", number(file.gid().into())),
        ("rdev", number(file.rdev())),
        ("size", number(file.size())),
        ("atime", time(file.atime())),
        ("mtime", time(file.mtime())),
        ("ctime", time(file.ctime())),
        ("blksize", number(file.blksize())),
        ("blocks", number(file.blocks())),
    ])
}

const ENTRY_FIELDS: [&str; 7] = [
    "name", "folder", "date", "bytes", "isdir", "datenum", "statinfo",
];

/// The values of [`ENTRY_FIELDS`].
fn entry(folder: &Path, name: &Path) -> Option<Vec<Value>> {
    let path = folder.join(name);
    let file = path.metadata().or_else(|_| path.symlink_metadata()).ok()?;
    let modified = Moment::local(UNIX_EPOCH + Duration::from_secs(file.mtime().max(0) as u64));
    Some(vec![
        path_text(name),
        path_text(absolute(folder)),
        standard_text(modified).into(),
        (file.len() as f64).into(),
        file.is_dir().into(),
        modified.number().into(),
        status_record(&file).into(),
    ])
}

/// The folder and name of each file that `dir` lists.
fn listed(pattern: &Path) -> Vec<(PathBuf, PathBuf)> {
    if let Ok(names) = names_in(pattern) {
        return names
            .into_iter()
            .map(|name| (pattern.into(), name))
            .collect();
    }
    let split = |path: &PathBuf| Some((path.parent()?.into(), path.file_name()?.into()));
    matching(pattern).iter().filter_map(split).collect()
}

builtins!(
    /// dir PATTERN
    /// LIST = dir (PATTERN)
    ///
    /// Show the files in a folder or those that match a pattern, or give a struct array with the
    /// fields name, folder, date, bytes, isdir, datenum and statinfo. `**` matches any folders.
    /// >> dir (".")(1).isdir
    /// ans = 1
    fn dir(call: &mut Call, pattern: Option<PathBuf>) -> Result<Option<StructArray>> {
        let pattern = pattern.unwrap_or_else(|| ".".into());
        let files = listed(&pattern);
        if files.is_empty() {
            call.warn(
                "",
                &format!("dir: nonexistent directory '{}'", pattern.display()),
            )?;
        }
        if call.nargout == 0 {
            let names = files.iter().map(|(_, name)| name.display());
            return call.print(in_columns(names)).map(|()| None);
        }
        let fields = Fields::from_iter(ENTRY_FIELDS);
        let entries = files
            .iter()
            .filter_map(|(folder, name)| entry(folder, name));
        let records = entries
            .map(|values| Struct::new(fields.clone(), values))
            .collect();
        Ok(Some(StructArray::new(fields, Tensor::column(records))))
    }

    /// ls OPTION PATTERN ...
    /// LIST = ls (...)
    ///
    /// Run the system's ls, and show its output or give it as a character matrix.
    /// >> list = ls ("-d", ".")
    /// list = .
    fn ls(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut ls = command(call, "ls");
        ls.arg(if call.nargout == 0 { "-C" } else { "-1" });
        for arg in args.iter() {
            let word = user_path(
                arg.as_bytes()
                    .ok_or_else(|| Error::new("ls: all arguments must be character strings"))?,
            );
            match &matching(&word)[..] {
                [] => ls.arg(word),
                files => ls.args(files),
            };
        }
        let output = ls
            .output()
            .map_err(|error| Error::new(format!("ls: {}", reason(&error))))?;
        ensure!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(output.stderr.trim_ascii_end())
        );
        if call.nargout == 0 {
            return call.print(output.stdout).map(|()| None);
        }
        let lines = output
            .stdout
            .split(|&byte| byte == b'\n')
            .filter(|line| !line.is_empty());
        Value::char_rows(&lines.collect::<Vec<_>>()).map(Some)
    }

    /// NAMES = glob (PATTERN)
    ///
    /// The files that match a pattern with *, ? and [...], or a cell array of patterns.
    /// >> numel (glob (tempname ()))
    /// ans = 0
    fn glob(patterns: Value) -> Result<Tensor<Value>> {
        let patterns = name_list("glob", &patterns)?;
        let files: Vec<Value> = patterns
            .iter()
            .flat_map(|name| matching(name))
            .map(path_text)
            .collect();
        Ok(if files.is_empty() {
            Tensor::empty()
        } else {
            Tensor::column(files)
        })
    }

    /// [NAMES, STATUS, MESSAGE] = readdir (FOLDER)
    ///
    /// The names in a folder. STATUS is 0, or -1 on failure.
    /// >> any (strcmp (readdir ("."), ".."))
    /// ans = 1
    fn readdir(folder: PathBuf) -> Result<(Tensor<Value>, f64, String)> {
        Ok(match names_in(&folder) {
            Ok(names) => (
                Tensor::column(names).map(|name| path_text(name)),
                0.0,
                String::new(),
            ),
            Err(error) => (Tensor::empty(), -1.0, reason(&error)),
        })
    }

    /// [INFO, STATUS, MESSAGE] = stat (FILE)
    ///
    /// A struct with the size, times and permissions of FILE. STATUS is 0, or -1 on failure.
    /// >> stat (".").modestr(1)
    /// ans = d
    fn stat(file: PathBuf) -> Result<(Value, f64, String)> {
        Ok(match file.metadata() {
            Ok(file) => (status_record(&file).into(), 0.0, String::new()),
            Err(error) => (Value::empty(), -1.0, reason(&error)),
        })
    }
);
