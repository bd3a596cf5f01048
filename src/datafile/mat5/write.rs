//! Writing the variables of a MAT v5 file.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};

use super::*;
use crate::datafile::Variable;
use crate::datafile::parts::{deeper, parts_of, stored_values};
use crate::datafile::raw::{self, Order, put_counts};
use crate::error::{Error, Result};
use crate::value::{Shape, Tensor, Value};
use crate::{bail, ensure, with_csc};

/// Room for a field's name and the zero after it.
const NAME_WIDTH: usize = 64;

pub fn header(out: &mut Vec<u8>) {
    out.extend_from_slice(b"MATLAB 5.0 MAT-file, written by mini-octave");
    out.resize(HEADER_LEN - 12, b' ');
    out.extend([0; 8].iter().chain(b"\0\x01IM"));
}

pub fn write(out: &mut Vec<u8>, variable: &Variable, compressed: bool) -> Result<()> {
    let flags = if variable.global { GLOBAL_FLAG } else { 0 };
    let mut plain = Vec::new();
    let target = if compressed { &mut plain } else { &mut *out };
    array(target, &variable.name, &variable.value, flags, 0)?;
    if !compressed {
        return Ok(());
    }
    element(out, COMPRESSED, |out| {
        let mut encoder = ZlibEncoder::new(out, Compression::fast());
        let written = encoder
            .write_all(&plain)
            .and_then(|()| encoder.try_finish());
        written.map_err(|cause| Error::new(cause.to_string()))
    })
}

fn element(
    out: &mut Vec<u8>,
    code: u32,
    fill: impl FnOnce(&mut Vec<u8>) -> Result<()>,
) -> Result<()> {
    let start = out.len();
    out.extend([0; 8]);
    fill(out)?;
    let len = out.len() - start - 8;
    let mut tag = Vec::new();
    if (1..=4).contains(&len) {
        put_counts(&mut tag, &[len << 16 | code as usize])?;
        out.splice(start..start + 8, tag);
    } else {
        put_counts(&mut tag, &[code as usize, len])?;
        out[start..start + 8].copy_from_slice(&tag);
    }
    if code != COMPRESSED {
        out.resize(start + (out.len() - start).next_multiple_of(8), 0);
    }
    Ok(())
}

fn counts(out: &mut Vec<u8>, counts: &[usize]) -> Result<()> {
    element(out, INT32, |out| put_counts(out, counts))
}

fn numbers(out: &mut Vec<u8>, value: &Value, kind: Kind, code: u32) -> Result<()> {
    let put = |part| element(out, code, |out| raw::encode(out, part, kind, Order::Little));
    parts_of(value)?.iter().try_for_each(put)
}

/// A row of valid text as UTF-16, which every reader takes as characters.
fn wide_text(value: &Value) -> Option<Value> {
    let text = str::from_utf8(value.as_bytes().filter(|bytes| !bytes.is_empty())?).ok()?;
    Some(Tensor::row(text.encode_utf16().collect()).into())
}

fn array(out: &mut Vec<u8>, name: &str, value: &Value, flags: u32, depth: usize) -> Result<()> {
    let (kind, depth, wide) = (value.kind(), deeper(depth)?, wide_text(value));
    let part = match kind {
        _ if value.is_sparse() => Double,
        Logical | Char => U8,
        _ if kind.is_float() => Kind::float(kind.is_single(), false),
        _ => kind,
    };
    let (_, code, number_class) = *NUMBERS
        .iter()
        .find(|row| row.0 == part)
        .unwrap_or(&NUMBERS[0]);
    let class = match value {
        Value::Cell(_) => CELL_CLASS,
        Value::Struct(_) | Value::Structs(_) => STRUCT_CLASS,
        Value::Char(..) => CHAR_CLASS,
        Value::Sparse(_) => SPARSE_CLASS,
        _ if kind.is_arithmetic() => number_class,
        _ => bail!(
            "MAT files cannot hold a value of class '{}'",
            value.class_name()
        ),
    };
    let flags = class
        | flags
        | if kind == Logical { LOGICAL_FLAG } else { 0 }
        | if kind.is_complex() { COMPLEX_FLAG } else { 0 };
    let capacity = match value {
        Value::Sparse(sparse) => with_csc!(&**sparse, |csc| csc.values.len().max(1)),
        _ => 0,
    };
    let shape: Shape = wide.as_ref().unwrap_or(value).shape();
    element(out, ARRAY, |out| {
        element(out, UINT32, |out| {
            put_counts(out, &[flags as usize, capacity])
        })?;
        counts(out, &shape)?;
        numbers(out, &name.into(), U8, INT8)?;
        match (value, &wide) {
            (_, Some(wide)) => numbers(out, wide, U16, UTF16),
            (Value::Char(..), _) => numbers(out, value, U8, UTF8),
            (Value::Cell(cells), _) => cells.iter().try_for_each(|x| array(out, "", x, 0, depth)),
            (Value::Struct(_) | Value::Structs(_), _) => structs(out, value, depth),
            (Value::Sparse(sparse), _) => with_csc!(&**sparse, |csc| {
                counts(out, &csc.row_indexes)?;
                counts(out, &csc.col_starts)?;
                numbers(out, &stored_values(sparse), part, code)
            }),
            _ => numbers(out, value, part, code),
        }
    })
}

fn structs(out: &mut Vec<u8>, value: &Value, depth: usize) -> Result<()> {
    let structs = value.to_struct_array().ok_or_else(|| value.wrong_type())?;
    counts(out, &[NAME_WIDTH])?;
    element(out, INT8, |out| {
        for name in structs.fields().iter() {
            ensure!(
                name.len() < NAME_WIDTH,
                "the field name '{name}' is too long for MAT files"
            );
            out.extend(name.bytes().chain([0; NAME_WIDTH]).take(NAME_WIDTH));
        }
        Ok(())
    })?;
    let mut values = structs.records().iter().flat_map(|record| record.values());
    values.try_for_each(|value| array(out, "", value, 0, depth))
}
