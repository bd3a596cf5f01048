//! Data files: named variables in Octave's and MATLAB's formats, and tables of numbers.
//!
//! Readers compare every declared size with the bytes that are left before they allocate.

mod bytes;
mod mat4;
mod mat5;
mod octave_binary;
mod octave_text;
mod octave_types;
mod parts;
pub mod picture;
pub mod raw;
pub mod sound;
pub mod table;

use crate::bail;
use crate::error::{Error, Result};
use crate::value::{Name, Struct, Tensor, Value};

pub use bytes::{decompressed, gzipped, replace_file, without_mark};

pub struct Variable {
    pub name: Name,
    /// `Value::Deferred` with the reason, for a MATLAB object that cannot be read.
    pub value: Value,
    pub global: bool,
}

pub enum Contents {
    Variables(Vec<Variable>),
    Table(Tensor<f64>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Binary,
    Mat4,
    Mat5 { compressed: bool },
}

/// Makes a function handle from its text and the variables that it keeps.
pub type MakeHandle<'a> = &'a mut dyn FnMut(&str, Struct) -> Result<Value>;

const HDF5_SIGNATURE: &[u8] = b"\x89HDF\r\n\x1a\n";

/// Reads a file of any format that `load` knows, which it tells from the bytes.
pub fn decode(bytes: &[u8], make_handle: MakeHandle) -> Result<Contents> {
    let bytes = &*decompressed(bytes)?;
    let is_hdf5 = |at: usize| {
        bytes
            .get(at..)
            .is_some_and(|rest| rest.starts_with(HDF5_SIGNATURE))
    };
    if bytes.starts_with(b"MATLAB 7.3")
        || is_hdf5(0)
        || bytes.starts_with(b"MATLAB") && is_hdf5(512)
    {
        bail!(
            "it is a MAT v7.3 (HDF5) file, which is not supported; convert it in MATLAB or Octave \
             with: s = load ('old.mat'); save ('-v7', 'new.mat', '-struct', 's')"
        );
    }
    Ok(Contents::Variables(if octave_binary::recognises(bytes) {
        octave_binary::read(bytes, make_handle)?
    } else if mat5::recognises(bytes) {
        mat5::read(bytes)?
    } else if mat4::recognises(bytes) {
        mat4::read(bytes)?
    } else {
        let text = without_mark(bytes);
        if !octave_text::recognises(&text) {
            return Ok(Contents::Table(table::read_strictly(&text)?));
        }
        octave_text::read(&text, make_handle)?
    }))
}

/// Appends `variables` to the bytes of a file. One that is not empty keeps its own format.
pub fn encode(out: &mut Vec<u8>, variables: &[Variable], asked: Option<Format>) -> Result<()> {
    let format = match out.is_empty() {
        true => asked.unwrap_or(Format::Text),
        false => appendable_format(out, asked)?,
    };
    match format {
        _ if !out.is_empty() => {}
        Format::Text => out.extend_from_slice(octave_text::HEADER),
        Format::Binary => out.extend_from_slice(octave_binary::HEADER),
        Format::Mat4 => {}
        Format::Mat5 { .. } => mat5::header(out),
    }
    for variable in variables {
        match format {
            Format::Text => octave_text::write(out, variable, 0),
            Format::Binary => octave_binary::write(out, variable, 0),
            Format::Mat4 => mat4::write(out, variable),
            Format::Mat5 { compressed } => mat5::write(out, variable, compressed),
        }
        .map_err(|error| Error::new(format!("cannot store '{}': {error}", variable.name)))?;
    }
    Ok(())
}

fn appendable_format(old: &[u8], asked: Option<Format>) -> Result<Format> {
    Ok(if old.starts_with(octave_binary::HEADER) {
        Format::Binary
    } else if mat5::is_little_endian(old) {
        let compressed = asked == Some(Format::Mat5 { compressed: true });
        Format::Mat5 { compressed }
    } else if mat4::recognises(old) && old[3] == 0 {
        Format::Mat4
    } else if octave_text::recognises(old) {
        Format::Text
    } else {
        bail!("variables cannot be appended to a file of its format");
    })
}
