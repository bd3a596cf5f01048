//! MAT version 4: matrices of numbers or characters, each after a header of five words.

use super::Variable;
use super::parts::{damaged, name_from, parts_of, sparse_from_entries, with_imaginary};
use super::raw::{self, Order, Reader};
use crate::bail;
use crate::error::Result;
use crate::value::{C64, Kind, Shape, Tensor, Value};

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
            _ => sparse(&value.into_tensor()?)?,
        };
        variables.push(Variable {
            name,
            value,
            global: false,
        });
    }
    Ok(variables)
}

/// Each row of `table` has a row, a column and a value in one or two parts. The last has the size.
fn sparse(table: &Tensor<f64>) -> Result<Value> {
    let entry = |k: usize| {
        let im = if table.cols() == 4 {
            *table.at(k, 3)
        } else {
            0.0
        };
        (
            *table.at(k, 0) as usize,
            *table.at(k, 1) as usize,
            C64::new(*table.at(k, 2), im),
        )
    };
    if table.is_empty() || !matches!(table.cols(), 3 | 4) {
        return Err(damaged("sparse matrix"));
    }
    let (rows, cols, _) = entry(table.rows() - 1);
    let entries: Vec<_> = (0..table.rows() - 1).map(entry).collect();
    sparse_from_entries(rows, cols, &entries, Kind::Double)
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
