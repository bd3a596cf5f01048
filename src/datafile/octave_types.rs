//! What Octave's text and binary formats share: type names and the parts of compound values.

use super::Variable;
use super::parts::{damaged, fieldless_structs};
use crate::error::Result;
use crate::value::{
    C64, Fields, Handle, Kind, Quote, Range, Shape, Struct, StructArray, Structure, Tensor, Value,
};
use crate::{bail, ensure};

pub const CELL_ELEMENT: &str = "<cell-element>";
pub const ANONYMOUS: &str = "@<anonymous>";

#[derive(Clone, Copy)]
pub enum Type {
    Scalar(Kind),
    Matrix(Kind),
    Diagonal(Kind),
    Sparse(Kind),
    Permutation,
    Text(Quote),
    Range,
    Cell,
    Struct,
    StructArray,
    Handle,
}

impl Type {
    pub fn named(name: &str) -> Result<Type> {
        let words: Vec<&str> = name.split(' ').collect();
        let has = |word| words.contains(&word);
        let kind = match Kind::from_class_name(words[0]) {
            Some(kind) if kind.is_integer() => kind,
            _ if has("bool") => Kind::Logical,
            _ => Kind::float(has("float"), has("complex")),
        };
        Ok(match name {
            "string" | "null_string" => Type::Text(Quote::Double),
            "sq_string" | "null_sq_string" => Type::Text(Quote::Single),
            "range" | "double_range" => Type::Range,
            "cell" => Type::Cell,
            "scalar struct" => Type::Struct,
            "struct" => Type::StructArray,
            "function handle" => Type::Handle,
            "permutation matrix" => Type::Permutation,
            "null_matrix" => Type::Matrix(kind),
            _ if has("sparse") => Type::Sparse(kind),
            _ if has("diagonal") => Type::Diagonal(kind),
            _ if has("matrix") => Type::Matrix(kind),
            _ if has("scalar") || has("bool") => Type::Scalar(kind),
            _ => bail!("values of type '{name}' are not supported in files"),
        })
    }

    pub fn of(value: &Value) -> Result<Type> {
        ensure!(
            value.kind() != Kind::Object,
            "objects of class '{}' are not supported in files",
            value.class_name()
        );
        Type::named(&value.type_name())
    }
}

fn member(name: &str, value: Value) -> Variable {
    Variable {
        name: name.into(),
        value,
        global: false,
    }
}

/// The values inside a cell, struct or function handle, as they are stored.
pub fn members_of(value: &Value) -> Vec<Variable> {
    let kept = |(name, value): (&crate::value::Name, &Value)| member(name, value.clone());
    match value {
        Value::Cell(cells) => cells
            .iter()
            .map(|x| member(CELL_ELEMENT, x.clone()))
            .collect(),
        Value::Struct(record) => record.iter().map(kept).collect(),
        Value::Structs(array) => {
            let column = |k: usize| array.records().map(|record| record.values()[k].clone());
            let fields = array.fields().iter().enumerate();
            fields
                .map(|(k, name)| member(name, column(k).into()))
                .collect()
        }
        Value::Function(handle) => Handle::variables(handle).into_iter().map(kept).collect(),
        _ => Vec::new(),
    }
}

pub fn cell_from(shape: &Shape, members: Vec<Variable>) -> Value {
    Tensor::new(
        shape,
        members.into_iter().map(|member| member.value).collect(),
    )
    .into()
}

pub fn struct_from(members: Vec<Variable>) -> Struct {
    members
        .into_iter()
        .map(|member| (member.name, member.value))
        .collect()
}

/// Each member is a cell with one field's values. Old files give no `shape`.
pub fn struct_array_from(shape: Option<Shape>, members: Vec<Variable>) -> Result<Value> {
    let columns = struct_from(members);
    let cells = columns.values().iter().map(|column| match column {
        Value::Cell(cells) => cells.clone(),
        other => Tensor::scalar(other.clone()),
    });
    let cells: Vec<_> = cells.collect();
    let shape = shape
        .or_else(|| Some(cells.first()?.shape().clone()))
        .unwrap_or(Shape::SCALAR);
    if cells.is_empty() {
        return fieldless_structs(&shape);
    } else if cells.iter().any(|column| column.len() != shape.numel()) {
        return Err(damaged("struct array"));
    }
    let fields: &Fields = columns.fields();
    let record =
        |k: usize| Struct::new(fields.clone(), cells.iter().map(|c| c[k].clone()).collect());
    Ok(StructArray::new(fields.clone(), Tensor::generate(shape, record)?).into())
}

pub fn diagonal_of(value: &Value) -> Result<Value> {
    let numbers = value.to_tensor::<C64>()?;
    let len = numbers.rows().min(numbers.cols());
    Ok(Value::Complex(Tensor::generate((len, 1), |k| {
        *numbers.at(k, k)
    })?))
}

pub fn diagonal_from(rows: usize, cols: usize, entries: &Value) -> Result<Value> {
    let matrix = crate::with_float_type!(entries.kind(), |T| {
        let mut matrix = Tensor::<T>::zeros((rows, cols))?;
        let elements = matrix.make_mut();
        for (k, &x) in entries.to_tensor::<T>()?.iter().enumerate() {
            elements[k + k * rows] = x;
        }
        Value::from(matrix)
    }, _ => return Err(damaged("diagonal matrix")));
    Ok(matrix.with_structure(Structure::Diagonal))
}

/// The row of the one in each column, from 0.
pub fn permutation_of(value: &Value) -> Result<Vec<usize>> {
    let ones = value.to_tensor::<f64>()?;
    let row = |col| ones.col(col).iter().position(|&x| x != 0.0).unwrap_or(0);
    Ok((0..ones.cols()).map(row).collect())
}

pub fn permutation_from(order: &[usize], by_column: bool) -> Result<Value> {
    let len = order.len();
    let mut sorted = order.to_vec();
    sorted.sort_unstable();
    if !sorted.into_iter().eq(0..len) {
        return Err(damaged("permutation matrix"));
    }
    let mut matrix = Tensor::<f64>::zeros((len, len))?;
    let elements = matrix.make_mut();
    for (k, &other) in order.iter().enumerate() {
        elements[if by_column {
            other + k * len
        } else {
            k + other * len
        }] = 1.0;
    }
    Ok(Value::from(matrix).with_structure(Structure::Permutation))
}

/// `ends` holds the start, the limit and the step.
pub fn range_from(ends: &[f64]) -> Result<Value> {
    match Range::new(ends[0], ends[2], ends[1]) {
        range if range.len < usize::MAX && ends[2] != 0.0 => Ok(range.into()),
        _ => Err(damaged("range")),
    }
}
