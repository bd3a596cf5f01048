//! Strings, character matrices and cell arrays of strings as arguments and results.

use crate::ensure;
use crate::error::Result;
use crate::syntax::expand_escapes;
use crate::value::{Quote, Tensor, Value};

/// A row of characters, which is 1x0 if there are none.
pub fn row(bytes: impl Into<Vec<u8>>) -> Value {
    Value::chars(Tensor::row(bytes.into()))
}

/// A row of a character matrix without the bytes of `padding` at its end.
pub fn unpadded<'a>(row: &'a [u8], padding: &[u8]) -> &'a [u8] {
    let last = row.iter().rposition(|byte| !padding.contains(byte));
    &row[..last.map_or(0, |last| last + 1)]
}

/// One string, or each string of a cell array.
pub fn strings_in(value: &Value) -> Option<smallvec::SmallVec<[&[u8]; 2]>> {
    match value {
        Value::Cell(cells) => cells.iter().map(Value::as_bytes).collect(),
        _ => Some(smallvec::smallvec![value.as_bytes()?]),
    }
}

/// `text`, which came from `source`, with its escapes expanded unless double quotes did that.
pub fn unescaped(text: &[u8], source: &Value) -> Vec<u8> {
    match source {
        Value::Char(_, Quote::Double) => text.to_vec(),
        _ => expand_escapes(text),
    }
}

/// [`strings_in`], each [`unescaped`].
pub fn unescaped_strings(value: &Value) -> Option<Vec<Vec<u8>>> {
    let one = |value: &Value| Some(unescaped(value.as_bytes()?, value));
    match value {
        Value::Cell(cells) => cells.iter().map(one).collect(),
        _ => Some(vec![one(value)?]),
    }
}

/// A cell array of strings as it is, or the rows of a character matrix without their padding.
pub fn as_cells(value: &Value) -> Option<Tensor<Value>> {
    match value {
        Value::Cell(cells) if value.is_cellstr() => Some(cells.clone()),
        Value::Char(bytes, _) if bytes.rows() <= 1 => Some(Tensor::scalar(value.clone())),
        _ => {
            let rows = value.text_rows()?;
            let cells = rows.iter().map(|row| Value::text(row.trim_ascii_end()));
            Some(Tensor::column(cells.collect()))
        }
    }
}

/// Applies `change` to a value, or to everything inside a cell array.
pub fn map_cells(value: &Value, change: &dyn Fn(&Value) -> Result<Value>) -> Result<Value> {
    match value {
        Value::Cell(cells) => {
            crate::resources::stack::descend()?;
            Ok(cells.try_map(|cell| map_cells(cell, change))?.into())
        }
        _ => change(value),
    }
}

/// Applies `combine` to matching elements of arguments of which some are cell arrays. Any other
/// argument, and a cell array of one element, goes with every element.
pub fn zip_cells(
    who: &str,
    args: &[Value],
    combine: &mut dyn FnMut(&[Value]) -> Result<Value>,
) -> Result<Tensor<Value>> {
    let mut shapes = args
        .iter()
        .filter(|arg| arg.is_cell() && !arg.is_scalar())
        .map(Value::shape);
    let shape = shapes.next().unwrap_or(crate::value::Shape::SCALAR);
    ensure!(
        shapes.all(|other| other == shape),
        "{who}: arguments must be the same size, or be scalars"
    );
    let element = |k: usize| {
        let parts = args.iter().map(|arg| match arg {
            Value::Cell(cells) => cells[k % cells.len()].clone(),
            _ => arg.clone(),
        });
        combine(&parts.collect::<crate::value::Values>())
    };
    let elements = (0..shape.numel()).map(element).collect::<Result<_>>()?;
    Ok(Tensor::new(shape, elements))
}
