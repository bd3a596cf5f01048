//! Reading the variables of a MAT v5 file.

use std::io::Read;

use flate2::read::ZlibDecoder;

use super::*;
use crate::bail;
use crate::datafile::Variable;
use crate::datafile::bytes::inflate;
use crate::datafile::parts::{
    cut_short, damaged, deeper, fieldless_structs, name_from, sparse_from, with_imaginary,
};
use crate::datafile::raw::{self, Order, Reader};
use crate::error::Result;
use crate::value::{self, Fields, Shape, StructArray, Tensor, Value};

const UNSUPPORTED: &str = "mini-octave:matlab-object";

fn order_of(bytes: &[u8]) -> Option<Order> {
    match bytes.get(HEADER_LEN - 4..HEADER_LEN)? {
        b"\0\x01IM" => Some(Order::Little),
        b"\x01\0MI" => Some(Order::Big),
        _ => None,
    }
}

pub fn is_little_endian(bytes: &[u8]) -> bool {
    order_of(bytes) == Some(Order::Little)
}

pub fn recognises(bytes: &[u8]) -> bool {
    order_of(bytes).is_some() || bytes.starts_with(b"MATLAB 5.0 MAT-file")
}

pub fn read(bytes: &[u8]) -> Result<Vec<Variable>> {
    let order = order_of(bytes).ok_or_else(|| damaged("header"))?;
    let rest = &bytes[HEADER_LEN..];
    let mut input = Reader { rest, order };
    let mut variables = Vec::new();
    while input.rest.iter().any(|&byte| byte != 0) {
        let (code, data) = element(&mut input)?;
        let variable = match code {
            COMPRESSED => {
                let rest = &expand(data, order)?;
                next_array(&mut Reader { rest, order }, 0)?
            }
            ARRAY => array(Reader { rest: data, order }, 0)?,
            _ => return Err(damaged("element")),
        };
        // MATLAB ends a file that has objects with a nameless array of their inner data.
        if !variable.name.is_empty() {
            variables.push(variable);
        }
    }
    Ok(variables)
}

/// Inflates no more than the element inside declares, and up to the checksum.
fn expand(compressed: &[u8], order: Order) -> Result<Vec<u8>> {
    let rest = &inflate(ZlibDecoder::new(compressed).take(8))?;
    let len = Reader { rest, order }.counts(2)?[1];
    match inflate(ZlibDecoder::new(compressed).take(len as u64 + 64))? {
        bytes if bytes.len() > len + 16 => Err(damaged("compressed element")),
        bytes => Ok(bytes),
    }
}

fn element<'a>(input: &mut Reader<'a>) -> Result<(u32, &'a [u8])> {
    let code = input.word()?;
    // Up to four bytes of data can share eight with their type and length.
    if code >> 16 != 0 {
        let data = input.bytes(4)?.get(..code as usize >> 16);
        return Ok((code & 0xffff, data.ok_or_else(|| damaged("element"))?));
    }
    let len = input.word()? as usize;
    // Octave declares a few bytes too many for an array of short text.
    let len = match len.checked_sub(input.rest.len()) {
        Some(1..8) if code == ARRAY => input.rest.len(),
        _ => len,
    };
    let mut data = Reader { ..*input };
    if code == ARRAY && !len.is_multiple_of(8) {
        input.bytes(len - len % 8)?;
    } else {
        input.bytes(len)?;
        if code != COMPRESSED {
            input.bytes((len.wrapping_neg() % 8).min(input.rest.len()))?;
        }
    }
    Ok((code, data.bytes(len)?))
}

/// An element's numbers as a column, in the type that they are stored in.
fn column(code: u32, data: &[u8], order: Order) -> Result<Value> {
    let kind = match code {
        UTF8 => U8,
        UTF16 => U16,
        UTF32 => U32,
        _ => {
            NUMBERS
                .iter()
                .find(|row| row.1 == code)
                .ok_or_else(|| damaged("number type"))?
                .0
        }
    };
    raw::decode(
        data,
        kind,
        order,
        &Shape::matrix(data.len() / raw::size_of_kind(kind), 1),
    )
}

fn numbers(input: &mut Reader) -> Result<Value> {
    let (code, data) = element(input)?;
    column(code, data, input.order)
}

fn counts(input: &mut Reader) -> Result<Vec<usize>> {
    raw::counts_in(&numbers(input)?)
}

fn next_array(input: &mut Reader, depth: usize) -> Result<Variable> {
    match element(input)? {
        (ARRAY, rest) => array(Reader { rest, ..*input }, depth),
        _ => Err(damaged("element")),
    }
}

fn members(input: &mut Reader, count: usize, depth: usize) -> Result<Vec<Value>> {
    (0..count)
        .map(|_| Ok(next_array(input, depth)?.value))
        .collect()
}

fn array(mut input: Reader, depth: usize) -> Result<Variable> {
    let (input, depth) = (&mut input, deeper(depth)?);
    if input.rest.is_empty() {
        return Ok(Variable {
            name: "".into(),
            value: Value::empty(),
            global: false,
        });
    }
    let flags = *counts(input)?.first().ok_or_else(cut_short)? as u32;
    let shape = match flags & 0xff {
        OPAQUE_CLASS => Shape::SCALAR,
        _ => Shape::new(&counts(input)?),
    };
    let name = name_from(element(input)?.1);
    let value = match contents(input, shape, flags, depth) {
        // The file's other variables can still be read.
        Err(error) if depth == 1 && error.identifier == UNSUPPORTED => {
            Value::Deferred(error.into())
        }
        outcome => outcome?,
    };
    let global = flags & GLOBAL_FLAG != 0;
    Ok(Variable {
        name,
        value,
        global,
    })
}

fn contents(input: &mut Reader, shape: Shape, flags: u32, depth: usize) -> Result<Value> {
    let class = flags & 0xff;
    Ok(match class {
        CELL_CLASS => Tensor::new(&shape, members(input, shape.numel(), depth)?).into(),
        STRUCT_CLASS => structs(input, &shape, depth)?,
        OBJECT_CLASS => element(input).and_then(|_class_name| structs(input, &shape, depth))?,
        CHAR_CLASS => text(input, &shape)?,
        SPARSE_CLASS => sparse(input, &shape, flags)?,
        // Octave gives a sparse logical matrix the class of a full one; its indexes tell them apart.
        _ if flags & LOGICAL_FLAG != 0 && element(&mut Reader { ..*input })?.0 == INT32 => {
            sparse(input, &shape, flags)?
        }
        _ => {
            let Some(&(kind, ..)) = NUMBERS.iter().find(|row| row.2 == class) else {
                bail!(id: UNSUPPORTED,
                    "it holds a MATLAB object such as a table, string or function handle, which is \
                     not supported; save the data as matrices, cells or structs"
                );
            };
            let values = stored_values(input, kind, flags)?;
            if values.numel() != shape.numel() {
                return Err(cut_short());
            }
            values.reshaped(shape)?
        }
    })
}

fn stored_values(input: &mut Reader, kind: Kind, flags: u32) -> Result<Value> {
    let real = numbers(input)?.cast(if flags & LOGICAL_FLAG != 0 {
        Logical
    } else {
        kind
    })?;
    if flags & COMPLEX_FLAG == 0 {
        return Ok(real);
    }
    match numbers(input)? {
        imaginary if imaginary.numel() == real.numel() => with_imaginary(real, &imaginary),
        _ => Err(cut_short()),
    }
}

fn sparse(input: &mut Reader, shape: &Shape, flags: u32) -> Result<Value> {
    let (indexes, starts) = (counts(input)?, counts(input)?);
    if starts.len() != shape.cols() + 1 {
        return Err(damaged("sparse matrix"));
    }
    // MATLAB labels the bytes of a logical matrix as doubles; all stored values are true anyway.
    let data = element(&mut Reader { ..*input })?.1;
    let values = match flags & LOGICAL_FLAG != 0 && data.len() < starts[shape.cols()] * 8 {
        true => Tensor::filled((indexes.len(), 1), true)?.into(),
        false => stored_values(input, Double, flags)?,
    };
    sparse_from(shape.rows(), &starts, &indexes, &values)
}

fn structs(input: &mut Reader, shape: &Shape, depth: usize) -> Result<Value> {
    let width = *counts(input)?.first().ok_or_else(cut_short)?;
    let names: Vec<_> = element(input)?
        .1
        .chunks(width.max(1))
        .map(name_from)
        .collect();
    let fields: Fields = names.iter().cloned().collect();
    if names.is_empty() {
        return fieldless_structs(shape);
    }
    let record = |_| {
        let values = members(input, names.len(), depth)?;
        Ok(match fields.len() == names.len() {
            true => value::Struct::new(fields.clone(), values),
            false => names.iter().cloned().zip(values).collect(),
        })
    };
    let records = (0..shape.numel()).map(record).collect::<Result<_>>()?;
    Ok(StructArray::new(fields, Tensor::new(shape, records)).into())
}

/// The dimensions count characters, which may take several of our bytes.
fn text(input: &mut Reader, shape: &Shape) -> Result<Value> {
    let (code, data) = element(input)?;
    // Some writers store no data for a few blanks.
    if data.is_empty() && shape.numel() < 1 << 16 {
        return Ok(Value::chars(Tensor::filled(shape, b' ')?));
    }
    let units: Vec<u32> = match column(code, data, input.order)? {
        Value::U8(bytes) if bytes.len() == shape.numel() => {
            return Ok(Value::chars(bytes.reshaped(shape)));
        }
        Value::U8(bytes) => String::from_utf8_lossy(&bytes)
            .chars()
            .map(u32::from)
            .collect(),
        units => units.into_tensor()?.into_vec(),
    };
    if units.len() != shape.numel() {
        return Err(cut_short());
    }
    if units.iter().all(|&unit| unit < 128) {
        return Ok(Value::chars(Tensor::generate(shape, |k| units[k] as u8)?));
    }
    let row = |row| {
        let units = units.iter().skip(row).step_by(shape.rows());
        let wide = units.flat_map(|&unit| match char::from_u32(unit) {
            Some(whole) => whole.encode_utf16(&mut [0; 2]).to_vec(),
            None => vec![unit as u16],
        });
        String::from_utf16_lossy(&wide.collect::<Vec<_>>())
    };
    Value::char_rows(&(0..shape.rows()).map(row).collect::<Vec<_>>())
}
