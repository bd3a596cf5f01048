//! Data files: named variables in Octave's and MATLAB's formats, and tables of numbers.
//!
//! Readers compare every declared size with the bytes that are left before they allocate.

mod mat4;
mod mat5;
mod octave_binary;
mod octave_text;
mod octave_types;
pub mod picture;
pub mod raw;
pub mod sound;
pub mod table;

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};

use crate::error::{Error, Result};
use crate::value::{
    C64, Csc, Kind, Name, Number, Shape, Sparse, Struct, StructArray, Tensor, Value, memory,
};
use crate::{bail, ensure};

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

/// Text without its byte order mark. The mark of UTF-16 makes it decoded.
pub fn without_mark(bytes: &[u8]) -> Cow<'_, [u8]> {
    match encoding_rs::Encoding::for_bom(bytes) {
        None => bytes.into(),
        Some((encoding, len)) if encoding == encoding_rs::UTF_8 => bytes[len..].into(),
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned().into_bytes().into(),
    }
}

/// The bytes inside a gzip file, or those of any other file as they are.
pub fn decompressed(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    Ok(match bytes.starts_with(b"\x1f\x8b") {
        true => inflate(MultiGzDecoder::new(bytes))?.into(),
        false => bytes.into(),
    })
}

pub fn gzipped(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}

fn inflate(mut source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    loop {
        let step = bytes.len().max(1 << 12);
        memory::reserve(&mut bytes, step)?;
        match source.by_ref().take(step as u64).read_to_end(&mut bytes) {
            Ok(count) if count < step => return Ok(bytes),
            Ok(_) => {}
            Err(cause) => bail!("its compressed data is damaged ({cause})"),
        }
    }
}

/// Writes a file beside `path` and renames it, so that a failure leaves the old file whole.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    let dangling_link = old.is_none() && path.is_symlink();
    if dangling_link || old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let mut target = path.to_path_buf();
    if old.is_some() {
        // A rename would get round the file's write protection and replace a link to it.
        fs::OpenOptions::new().append(true).open(path)?;
        target = fs::canonicalize(path)?;
    }
    let folder = target.parent().unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.persist(target)?;
    Ok(())
}

fn deeper(depth: usize) -> Result<usize> {
    let has_room = depth < 10_000 && crate::resources::stack::has_room();
    ensure!(has_room, "its values are nested too deeply");
    Ok(depth + 1)
}

fn cut_short() -> Error {
    Error::new("it ends before the data that it declares; it is cut short or damaged")
}

fn damaged(part: &str) -> Error {
    Error::new(format!("it is damaged: invalid {part}"))
}

fn name_from(bytes: &[u8]) -> Name {
    let end = memchr::memchr(0, bytes).unwrap_or(bytes.len());
    String::from_utf8_lossy(&bytes[..end]).as_ref().into()
}

/// Joins the parts of a complex array.
fn with_imaginary(real: Value, imaginary: &Value) -> Result<Value> {
    let class = Kind::float(real.kind().is_single(), true);
    let mut numbers = real.into_tensor::<C64>()?;
    let imaginary = imaginary.to_tensor::<f64>()?;
    for (z, &im) in numbers.make_mut().iter_mut().zip(imaginary.iter()) {
        z.im = im;
    }
    Value::from(numbers).cast(class)
}

/// The real parts, then the imaginary parts if there are any.
fn parts_of(value: &Value) -> Result<Vec<Value>> {
    if !value.kind().is_complex() {
        return Ok(vec![value.clone()]);
    }
    let numbers = value.to_tensor::<C64>()?;
    Ok(vec![
        numbers.map(|z| z.re).into(),
        numbers.map(|z| z.im).into(),
    ])
}

/// The stored values of a sparse matrix, as a column.
fn stored_values(sparse: &Sparse) -> Value {
    crate::with_csc!(sparse, |csc| Tensor::column(csc.values.clone()).into())
}

/// A sparse matrix from compressed columns that a file claims to be in order.
fn sparse_from(rows: usize, starts: &[usize], indexes: &[usize], values: &Value) -> Result<Value> {
    fn checked<T: Number>(
        rows: usize,
        starts: &[usize],
        indexes: &[usize],
        values: &Value,
    ) -> Option<Csc<T>> {
        let values = values.to_tensor::<T>().ok()?;
        let mut csc = Csc {
            rows,
            col_starts: vec![0],
            row_indexes: Vec::new(),
            values: Vec::new(),
        };
        for span in starts.windows(2).map(|pair| pair[0]..pair[1]) {
            let column = indexes.get(span.clone())?.iter().zip(values.get(span)?);
            let mut column: Vec<_> = column.filter(|(_, x)| !x.is_zero_value()).collect();
            column.sort_by_key(|&(&row, _)| row);
            if !column.is_sorted_by(|a, b| a.0 < b.0) || column.iter().any(|a| *a.0 >= rows) {
                return None;
            }
            csc.row_indexes.extend(column.iter().map(|entry| entry.0));
            csc.values.extend(column.iter().map(|entry| *entry.1));
            csc.col_starts.push(csc.values.len());
        }
        Some(csc)
    }
    let sparse = match values.kind() {
        Kind::Logical => checked(rows, starts, indexes, values).map(Sparse::Logical),
        kind if kind.is_complex() => checked(rows, starts, indexes, values).map(Sparse::Complex),
        _ => checked(rows, starts, indexes, values).map(Sparse::Real),
    };
    Ok(sparse.ok_or_else(|| damaged("sparse matrix"))?.into())
}

/// A sparse matrix from rows, columns and values, counted from 1 and sorted by column.
fn sparse_from_entries(
    rows: usize,
    cols: usize,
    entries: &[(usize, usize, C64)],
    kind: Kind,
) -> Result<Value> {
    let in_range = entries.iter().all(|entry| (1..=cols).contains(&entry.1));
    if !in_range || !entries.is_sorted_by_key(|entry| entry.1) {
        return Err(damaged("sparse matrix"));
    }
    let mut starts = memory::with_capacity(cols.saturating_add(1))?;
    for (at, entry) in entries.iter().enumerate() {
        starts.resize(entry.1, at);
    }
    starts.resize(cols + 1, entries.len());
    let indexes: Vec<usize> = entries
        .iter()
        .map(|entry| entry.0.wrapping_sub(1))
        .collect();
    let values = Value::from(Tensor::column(
        entries.iter().map(|entry| entry.2).collect(),
    ));
    sparse_from(rows, &starts, &indexes, &values.cast(kind)?)
}

/// A struct array without fields takes no room in a file, so nothing else bounds its size.
fn fieldless_structs(shape: &Shape) -> Result<Value> {
    let count = shape.numel();
    ensure!(
        count <= 1 << 20,
        "it declares {count} structs without fields"
    );
    let record = Struct::default();
    let fields = record.fields().clone();
    Ok(StructArray::new(fields, Tensor::filled(shape, record)?).into())
}
