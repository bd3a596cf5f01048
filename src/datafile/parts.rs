//! What the readers and writers of variables share: errors, limits, and the parts of arrays.

use crate::ensure;
use crate::error::{Error, Result};
use crate::value::{
    C64, Csc, Kind, Name, Number, Shape, Sparse, Struct, StructArray, Tensor, Value, memory,
};

pub fn deeper(depth: usize) -> Result<usize> {
    let has_room = depth < 10_000 && crate::resources::stack::has_room();
    ensure!(has_room, "its values are nested too deeply");
    Ok(depth + 1)
}

pub fn cut_short() -> Error {
    Error::new("it ends before the data that it declares; it is cut short or damaged")
}

pub fn damaged(part: &str) -> Error {
    Error::new(format!("it is damaged: invalid {part}"))
}

pub fn name_from(bytes: &[u8]) -> Name {
    let end = memchr::memchr(0, bytes).unwrap_or(bytes.len());
    String::from_utf8_lossy(&bytes[..end]).as_ref().into()
}

/// Joins the parts of a complex array.
pub fn with_imaginary(real: Value, imaginary: &Value) -> Result<Value> {
    let class = Kind::float(real.kind().is_single(), true);
    let mut numbers = real.into_tensor::<C64>()?;
    let imaginary = imaginary.to_tensor::<f64>()?;
    for (z, &im) in numbers.make_mut().iter_mut().zip(imaginary.iter()) {
        z.im = im;
    }
    Value::from(numbers).cast(class)
}

/// The real parts, then the imaginary parts if there are any.
pub fn parts_of(value: &Value) -> Result<Vec<Value>> {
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
pub fn stored_values(sparse: &Sparse) -> Value {
    crate::with_csc!(sparse, |csc| Tensor::column(csc.values.clone()).into())
}

/// A sparse matrix from compressed columns that a file claims to be in order.
pub fn sparse_from(
    rows: usize,
    starts: &[usize],
    indexes: &[usize],
    values: &Value,
) -> Result<Value> {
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
pub fn sparse_from_entries(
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
pub fn fieldless_structs(shape: &Shape) -> Result<Value> {
    let count = shape.numel();
    ensure!(
        count <= 1 << 20,
        "it declares {count} structs without fields"
    );
    let record = Struct::default();
    let fields = record.fields().clone();
    Ok(StructArray::new(fields, Tensor::filled(shape, record)?).into())
}
