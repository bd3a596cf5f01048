//! Finding, reading and replacing whole files, with errors that name the function.

use crate::datafile;
use crate::error::{Error, Result};
use crate::interp::Call;
use crate::library::system::{reason, user_path};
use std::path::PathBuf;

/// A file's name with a leading `~` as the home folder.
pub fn path_of(name: &str) -> PathBuf {
    user_path(name.as_bytes())
}

/// A file to read: where it is named, else on the search path.
pub fn located(call: &Call, name: &str) -> PathBuf {
    let path = path_of(name);
    call.find_file(&path).unwrap_or(path)
}

/// An error about a file's content, as one that names the function and the file.
pub fn in_file(call: &Call, name: &str, cause: Error) -> Error {
    Error::new(format!("{}: cannot read '{name}': {cause}", call.name))
}

pub fn read_file(call: &Call, name: &str) -> Result<Vec<u8>> {
    std::fs::read(located(call, name)).map_err(|cause| {
        Error::new(format!("{}: unable to open file '{name}'", call.name)).hint(reason(&cause))
    })
}

/// A file's text, without compression or a byte order mark.
pub fn read_text(call: &Call, name: &str) -> Result<Vec<u8>> {
    let bytes = read_file(call, name)?;
    let bytes = datafile::decompressed(&bytes).map_err(|cause| in_file(call, name, cause))?;
    Ok(datafile::without_mark(&bytes).into_owned())
}

pub fn cannot_write(call: &Call, name: &str, cause: &std::io::Error) -> Error {
    Error::new(format!(
        "{}: unable to open output file '{name}': {}",
        call.name,
        reason(cause)
    ))
}

/// Replaces a file whole, or not at all.
pub fn write_file(call: &Call, name: &str, bytes: &[u8]) -> Result<()> {
    datafile::replace_file(&path_of(name), bytes).map_err(|cause| cannot_write(call, name, &cause))
}
