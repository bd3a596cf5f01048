//! Octave's `-binary` format.

use super::octave_types::{self as types, ANONYMOUS, Type};
use super::parts::{damaged, deeper, sparse_from, stored_values};
use super::raw::{self, Order, put_counts};
use super::{MakeHandle, Variable};
use crate::error::Result;
use crate::value::{C64, Handle, Kind, Shape, Struct, Tensor, Value};
use crate::with_csc;

pub const HEADER: &[u8] = b"Octave-1-L\0";

/// Floating-point data begins with the place of its stored type in this list.
const STORED: [Kind; 10] = {
    use Kind::*;
    [U8, U16, U32, I8, I16, I32, Single, Double, U64, I64]
};

/// The byte that announces a type's name.
const NAMED_TYPE: u8 = 255;

pub fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"Octave-1-L") || bytes.starts_with(b"Octave-1-B")
}

pub fn read(bytes: &[u8], make_handle: MakeHandle) -> Result<Vec<Variable>> {
    let order = if bytes[9] == b'B' {
        Order::Big
    } else {
        Order::Little
    };
    let input = raw::Reader { rest: bytes, order };
    let mut reader = Reader { input, make_handle };
    reader.input.bytes(HEADER.len())?;
    let mut variables = Vec::new();
    while !reader.input.rest.is_empty() {
        variables.push(reader.variable(0)?);
    }
    Ok(variables)
}

struct Reader<'a, 'b> {
    input: raw::Reader<'a>,
    make_handle: MakeHandle<'b>,
}

impl Reader<'_, '_> {
    fn text(&mut self) -> Result<String> {
        let len = self.input.count()?;
        Ok(String::from_utf8_lossy(self.input.bytes(len)?).into_owned())
    }

    fn variable(&mut self, depth: usize) -> Result<Variable> {
        let (name, _documentation) = (self.text()?, self.text()?);
        let global = self.input.byte()? != 0;
        if self.input.byte()? != NAMED_TYPE {
            return Err(damaged("type"));
        }
        let stored = Type::named(&self.text()?)?;
        Ok(Variable {
            name: name.as_str().into(),
            value: self.value(stored, deeper(depth)?)?,
            global,
        })
    }

    fn members(&mut self, count: usize, depth: usize) -> Result<Vec<Variable>> {
        (0..count).map(|_| self.variable(depth)).collect()
    }

    /// The number of dimensions is stored negated.
    fn shape(&mut self) -> Result<Shape> {
        let ndims = (self.input.word()? as i32)
            .checked_neg()
            .filter(|&ndims| ndims > 0);
        let ndims = ndims.ok_or_else(|| damaged("dimensions"))?;
        Ok(Shape::new(&self.input.counts(ndims as usize)?))
    }

    fn numbers(&mut self, kind: Kind, shape: &Shape) -> Result<Value> {
        if !kind.is_float() {
            return self.input.array(kind, shape);
        }
        let stored = STORED.get(usize::from(self.input.byte()?));
        let stored = *stored.ok_or_else(|| damaged("number type"))?;
        if !kind.is_complex() {
            return self.input.array(stored, shape)?.cast(kind);
        }
        let parts = self.input.array(stored, &Shape::matrix(2, shape.numel()))?;
        let parts = parts.into_tensor::<f64>()?;
        let numbers = Tensor::generate(shape, |k| C64::new(parts[2 * k], parts[2 * k + 1]))?;
        Value::from(numbers).cast(kind)
    }

    fn value(&mut self, stored: Type, depth: usize) -> Result<Value> {
        match stored {
            Type::Scalar(kind) => self.numbers(kind, &Shape::SCALAR),
            Type::Matrix(kind) => self.shape().and_then(|shape| self.numbers(kind, &shape)),
            Type::Text(quote) => {
                let shape = self.shape()?;
                Ok(Value::Char(
                    self.input.array(Kind::Char, &shape)?.to_chars()?,
                    quote,
                ))
            }
            Type::Range => {
                let ends = self.numbers(Kind::Double, &Shape::matrix(1, 3))?;
                types::range_from(&ends.to_tensor::<f64>()?)
            }
            Type::Diagonal(kind) => {
                let (rows, cols) = (self.input.count()?, self.input.count()?);
                let entries = self.numbers(kind, &Shape::matrix(rows.min(cols), 1))?;
                types::diagonal_from(rows, cols, &entries)
            }
            Type::Permutation => {
                let (len, by_column) = (self.input.count()?, self.input.byte()? != 0);
                let order = self.input.array(Kind::I64, &Shape::matrix(len, 1))?;
                types::permutation_from(&raw::counts_in(&order)?, by_column)
            }
            Type::Sparse(kind) => {
                let (shape, stored) = (self.shape()?, self.input.count()?);
                let starts = self.input.counts(shape.cols() + 1)?;
                let indexes = self.input.counts(stored)?;
                let values = self.numbers(kind, &Shape::matrix(stored, 1))?;
                sparse_from(shape.rows(), &starts, &indexes, &values)
            }
            Type::Cell => {
                let shape = self.shape()?;
                Ok(types::cell_from(
                    &shape,
                    self.members(shape.numel(), depth)?,
                ))
            }
            Type::Struct => {
                let count = self.input.count()?;
                Ok(types::struct_from(self.members(count, depth)?).into())
            }
            Type::StructArray => {
                let (shape, count) = (self.shape()?, self.input.count()?);
                types::struct_array_from(Some(shape), self.members(count, depth)?)
            }
            Type::Handle => {
                let heading = self.text()?;
                let Some(count) = heading.strip_prefix(ANONYMOUS) else {
                    let name = heading.split(['@', '\n']).next().unwrap_or_default();
                    return (self.make_handle)(&format!("@{name}"), Struct::default());
                };
                let text = self.text()?;
                let kept = self.members(count.trim().parse().unwrap_or(0), depth)?;
                (self.make_handle)(&text, types::struct_from(kept))
            }
        }
    }
}

fn put_text(out: &mut Vec<u8>, text: &str) -> Result<()> {
    put_counts(out, &[text.len()])?;
    out.extend_from_slice(text.as_bytes());
    Ok(())
}

fn put_shape(out: &mut Vec<u8>, shape: &Shape) -> Result<()> {
    out.extend((-(shape.ndims() as i32)).to_le_bytes());
    put_counts(out, shape)
}

fn put_numbers(out: &mut Vec<u8>, value: &Value, kind: Kind) -> Result<()> {
    if kind.is_float() {
        let part = Kind::float(kind.is_single(), false);
        out.extend(
            STORED
                .iter()
                .position(|&stored| stored == part)
                .map(|code| code as u8),
        );
    }
    raw::encode(out, value, kind, Order::Little)
}

pub fn write(out: &mut Vec<u8>, variable: &Variable, depth: usize) -> Result<()> {
    let (value, depth) = (&variable.value, deeper(depth)?);
    let (stored, shape, kind) = (Type::of(value)?, value.shape(), value.kind());
    put_text(out, &variable.name)?;
    put_text(out, "")?;
    out.extend([variable.global.into(), NAMED_TYPE]);
    put_text(out, &value.type_name())?;
    let members = types::members_of(value);
    match (value, stored) {
        (Value::Range(range), _) => {
            let ends = Tensor::row(vec![range.start, range.limit, range.step]);
            put_numbers(out, &ends.into(), kind)?;
        }
        (Value::Sparse(sparse), _) => with_csc!(&**sparse, |csc| {
            put_shape(out, &shape)?;
            for counts in [&[csc.values.len()], &*csc.col_starts, &csc.row_indexes] {
                put_counts(out, counts)?;
            }
            put_numbers(out, &stored_values(sparse), kind)?;
        }),
        (Value::Function(handle), _) => match **handle {
            Handle::Named { .. } => put_text(out, &format!("{}@<simple>\n\n", handle.text()))?,
            Handle::Anonymous { .. } => {
                put_text(out, &format!("{ANONYMOUS} {}", members.len()))?;
                put_text(out, &handle.text())?;
            }
        },
        (_, Type::Scalar(_)) => put_numbers(out, value, kind)?,
        (_, Type::Diagonal(_)) => {
            put_counts(out, &shape)?;
            put_numbers(out, &types::diagonal_of(value)?, kind)?;
        }
        (_, Type::Permutation) => {
            put_counts(out, &[shape.rows()])?;
            out.push(true.into());
            for row in types::permutation_of(value)? {
                out.extend((row as i64).to_le_bytes());
            }
        }
        (_, Type::Cell) => put_shape(out, &shape)?,
        (_, Type::Struct) => put_counts(out, &[members.len()])?,
        (_, Type::StructArray) => {
            put_shape(out, &shape)?;
            put_counts(out, &[members.len()])?;
        }
        _ => {
            put_shape(out, &shape)?;
            put_numbers(out, value, kind)?;
        }
    }
    members
        .iter()
        .try_for_each(|member| write(out, member, depth))
}
