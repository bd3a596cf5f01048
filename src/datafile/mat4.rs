//! MAT version 4: matrices of numbers or characters, each after a header of five words.

use super::raw::{self, Order, Reader};
use super::{Variable, damaged, name_from, parts_of, with_imaginary};
use crate::bail;
use crate::error::Result;
use crate::value::{Kind, Shape};

/// By the tens digit of the first word.
const STORED: [Kind; 6] = [
    Kind::Double,
    Kind::Single,
    Kind::I32,
    Kind::I16,
    Kind::U16,
    Kind::U8,
];

/// The thousands digit of the first word tells the byte order.
fn order_of(bytes: &[u8]) -> Option<Order> {
    let word = *bytes.first_chunk()?;
    match (u32::from_le_bytes(word), u32::from_be_bytes(word)) {
        (0..=52, _) => Some(Order::Little),
        (_, 1000..=1052) => Some(Order::Big),
        _ => None,
    }
}

pub fn recognises(bytes: &[u8]) -> bool {
    bytes.len() > 20 && order_of(bytes).is_some()
}

pub fn read(bytes: &[u8]) -> Result<Vec<Variable>> {
    let order = order_of(bytes).ok_or_else(|| damaged("header"))?;
    let mut input = Reader { rest: bytes, order };
    let mut variables = Vec::new();
    while !input.rest.is_empty() {
        let header = input.counts(5)?;
        let (code, shape) = (header[0] % 1000, Shape::matrix(header[1], header[2]));
        let stored = STORED.get(code / 10).filter(|_| header[4] > 0);
        let stored = *stored.ok_or_else(|| damaged("header"))?;
        let name = name_from(input.bytes(header[4])?);
        let mut value = input.array(stored, &shape)?.cast(Kind::Double)?;
        if header[3] != 0 {
            value = with_imaginary(value, &input.array(stored, &shape)?)?;
        }
        let value = match code % 10 {
            0 => value,
            1 => value.cast(Kind::Char)?,
            _ => bail!("'{name}' is a sparse matrix in MAT v4 format, which is not supported"),
        };
        variables.push(Variable {
            name,
            value,
            global: false,
        });
    }
    Ok(variables)
}

pub fn write(out: &mut Vec<u8>, Variable { name, value, .. }: &Variable) -> Result<()> {
    let shape = value.shape();
    if !value.kind().is_arithmetic() || !shape.is_matrix() {
        bail!("MAT v4 holds only matrices of numbers or characters; use -v7");
    }
    let (text, complex) = (value.is_char().into(), value.kind().is_complex().into());
    raw::put_counts(
        out,
        &[text, shape.rows(), shape.cols(), complex, name.len() + 1],
    )?;
    out.extend(name.bytes().chain([0]));
    let put = |part| raw::encode(out, part, Kind::Double, Order::Little);
    parts_of(value)?.iter().try_for_each(put)
}
