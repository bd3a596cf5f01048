//! Input and output: printing, open files and data files.

mod binary;
mod colours;
mod files;
mod json;
mod load;
mod media;
mod print;
mod read_tables;
mod save;
mod scan;
mod streams;
mod style;
mod write_tables;

use std::path::PathBuf;

use crate::datafile;
use crate::error::{Error, Result};
use crate::interp::{Builtin, Call};
use crate::library::system::{reason, user_path};

pub const TABLES: &[&[Builtin]] = &[
    print::BUILTINS,
    style::BUILTINS,
    files::BUILTINS,
    binary::BUILTINS,
    scan::BUILTINS,
    load::BUILTINS,
    save::BUILTINS,
    read_tables::BUILTINS,
    write_tables::BUILTINS,
    json::BUILTINS,
    media::BUILTINS,
    colours::BUILTINS,
];

/// A file's name with a leading `~` as the home folder.
fn path_of(name: &str) -> PathBuf {
    user_path(name.as_bytes())
}

/// A file to read: where it is named, else on the search path.
fn located(call: &Call, name: &str) -> PathBuf {
    let path = path_of(name);
    call.find_file(&path).unwrap_or(path)
}

/// An error about a file's content, as one that names the function and the file.
fn in_file(call: &Call, name: &str, cause: Error) -> Error {
    Error::new(format!("{}: cannot read '{name}': {cause}", call.name))
}

fn read_file(call: &Call, name: &str) -> Result<Vec<u8>> {
    std::fs::read(located(call, name)).map_err(|cause| {
        Error::new(format!("{}: unable to open file '{name}'", call.name)).hint(reason(&cause))
    })
}

/// A file's text, without compression or a byte order mark.
fn read_text(call: &Call, name: &str) -> Result<Vec<u8>> {
    let bytes = read_file(call, name)?;
    let bytes = datafile::decompressed(&bytes).map_err(|cause| in_file(call, name, cause))?;
    Ok(datafile::without_mark(&bytes).into_owned())
}

fn cannot_write(call: &Call, name: &str, cause: &std::io::Error) -> Error {
    Error::new(format!(
        "{}: unable to open output file '{name}': {}",
        call.name,
        reason(cause)
    ))
}

/// Replaces a file whole, or not at all.
fn write_file(call: &Call, name: &str, bytes: &[u8]) -> Result<()> {
    datafile::replace_file(&path_of(name), bytes).map_err(|cause| cannot_write(call, name, &cause))
}
