//! Diagonals, triangles and blocks of a matrix.

use std::ops::Range;

use super::along::{sparse_if, take};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest, convert_arg};
use crate::value::parallel::{Movable, copying_piece};
use crate::value::{Csc, Element, Index, Kind, Shape, Sparse, Structure, Tensor, Value, memory};
use crate::{bail, builtins, ensure, map_tensor, with_csc};

/// The linear positions of diagonal `k`.
fn diagonal_positions(shape: &Shape, k: isize) -> Index {
    let (row, col) = (k.min(0).unsigned_abs(), k.max(0).unsigned_abs());
    let len = shape
        .rows()
        .saturating_sub(row)
        .min(shape.cols().saturating_sub(col));
    let start = if len == 0 {
        0
    } else {
        col.saturating_mul(shape.rows()).saturating_add(row)
    };
    Index::Stepped {
        start,
        step: (shape.rows() as isize).saturating_add(1),
        len,
    }
}

/// A matrix with as much of the vector as fits on diagonal `k`.
fn with_diagonal(vector: Value, shape: Shape, k: isize) -> Result<Value> {
    let places = diagonal_positions(&shape, k);
    let len = places.count(0).min(vector.numel());
    if let Some(sparse) = vector.as_sparse() {
        let (row, col) = (k.min(0).unsigned_abs(), k.max(0).unsigned_abs());
        return Ok(with_csc!(sparse, |csc| {
            let entries = csc
                .entries()
                .map(|(i, j, x)| (i + j, x))
                .filter(|&(at, _)| at < len);
            let entries = entries.map(|(at, x)| (row + at, col + at, x));
            Csc::from_ordered(shape.rows(), shape.cols(), entries)?.into()
        }));
    }
    let sample = vector.class_sample();
    let matrix = map_tensor!(vector, |elements| {
        let mut matrix = Tensor::filled(shape, Element::padding(&sample))?;
        let all = matrix.make_mut();
        (0..len).for_each(|at| all[places.position(at)] = Clone::clone(&elements[at]));
        matrix
    });
    Ok(if k == 0 {
        matrix.with_structure(Structure::Diagonal)
    } else {
        matrix
    })
}

/// The rows of a column that a triangle keeps.
fn kept_rows(lower: bool, rows: usize, col: usize, k: isize) -> Range<usize> {
    let edge = |offset: i128| (col as i128 - k as i128 + offset).clamp(0, rows as i128) as usize;
    if lower { edge(0)..rows } else { 0..edge(1) }
}

/// Whether every element that is not zero stands where `allowed(row, col)`.
fn only_within(value: &Value, allowed: fn(usize, usize) -> bool) -> Result<bool> {
    if !value.shape().is_matrix() || !value.kind().is_arithmetic() || value.is_char() {
        return Ok(false);
    }
    let fits =
        |sparse: &Sparse| with_csc!(sparse, |csc| csc.entries().all(|(i, j, _)| allowed(i, j)));
    if let Some(sparse) = value.as_sparse() {
        return Ok(fits(sparse));
    }
    let used = value.to_tensor::<bool>()?;
    let fits =
        |(at, &is_used): (usize, &bool)| !is_used || allowed(at % used.rows(), at / used.rows());
    Ok(used.iter().enumerate().all(fits))
}

builtins!(
    /// D = diag (V)
    /// D = diag (V, K)
    /// D = diag (V, M, N)
    /// V = diag (A)
    /// V = diag (A, K)
    ///
    /// A matrix with the vector V on diagonal K, or diagonal K of the matrix A. The main diagonal
    /// is 0 and those above it are positive. M and N give the size of D.
    /// >> disp (diag ([1, 2; 3, 4]))
    ///    1
    ///    4
    fn diag(value: Value, second: Option<isize>, cols: Option<usize>) -> Result<Value> {
        let (shape, k) = (value.shape(), second.unwrap_or(0));
        ensure!(shape.is_matrix(), "Matrix must be 2-dimensional");
        if let Some(cols) = cols {
            ensure!(shape.is_vector(), "diag: V must be a vector");
            return with_diagonal(value, Shape::matrix(k.max(0) as usize, cols), 0);
        }
        if shape.is_vector() {
            let side = shape.numel().saturating_add(k.unsigned_abs());
            return with_diagonal(value, Shape::matrix(side, side), k);
        }
        if shape == Shape::EMPTY {
            return Ok(value);
        }
        let places = diagonal_positions(&shape, k);
        if let Some(sparse) = value.as_sparse() {
            let (row, col, len) = (
                k.min(0).unsigned_abs(),
                k.max(0).unsigned_abs(),
                places.count(0),
            );
            return Ok(with_csc!(sparse, |csc| {
                let mut diagonal = Csc::begin(len, 1)?;
                (0..len).for_each(|at| diagonal.push(at, csc.get(row + at, col + at)));
                diagonal.end_column();
                diagonal.into()
            }));
        }
        take(&value, Tensor::column(places.positions(0).collect()))
    }

    /// L = tril (A)
    /// U = triu (A)
    /// L = tril (A, K)
    /// V = tril (A, K, "pack")
    ///
    /// Keep the part of A on and below (tril) or above (triu) diagonal K, and zero the rest.
    /// "pack" gives just the kept elements, as a column.
    /// >> disp (triu ([1, 2; 3, 4]))
    ///    1   2
    ///    0   4
    #[names("tril", "triu")]
    fn triangle(call: &mut Call, value: Value, args: Rest) -> Result<Value> {
        let (who, shape) = (call.name, value.shape());
        let (args, pack) = match &args[..] {
            [args @ .., word] if word.as_bytes() == Some(b"pack") => (args, true),
            args => (args, false),
        };
        let k = match args {
            [] => 0,
            [k] => convert_arg(who, "K", k.clone())?,
            _ => return Err(Error::usage()),
        };
        ensure!(shape.is_matrix(), "{who}: need a 2-D matrix");
        let kept = |col: usize| kept_rows(who == "tril", shape.rows(), col, k);
        let cols = 0..if value.is_empty() { 0 } else { shape.cols() };
        if pack {
            let rows = shape.rows();
            memory::check_fits::<usize>(shape.numel())?;
            let positions = cols.flat_map(|col| kept(col).map(move |row| row + col * rows));
            return take(&value, Tensor::column(positions.collect()));
        }
        if let Some(sparse) = value.as_sparse() {
            return Ok(with_csc!(sparse, |csc| {
                let within = |row, col, x| {
                    if kept(col).contains(&row) {
                        x
                    } else {
                        Default::default()
                    }
                };
                csc.map_entries(within).into()
            }));
        }
        let sample = value.class_sample();
        Ok(map_tensor!(value, |matrix| {
            let (rows, is_lower) = (shape.rows(), who == "tril");
            let piece = copying_piece::<T>().next_multiple_of(rows.max(1));
            let sources = [&matrix[..], &[T::padding(&sample)]];
            let elements = T::rearranged(&sources, matrix.len(), piece, &|sources, at, out| {
                for col in at.start / rows..at.end / rows {
                    let (kept, zero) = (kept_rows(is_lower, rows, col, k), &sources[1][0]);
                    out.generate(kept.start, |_| Clone::clone(zero));
                    out.copy(&sources[0][col * rows..][kept.clone()]);
                    out.generate(rows - kept.end, |_| Clone::clone(zero));
                }
            })?;
            Tensor::new(shape, elements)
        }))
    }

    /// D = blkdiag (A, B, ...)
    ///
    /// A matrix with A, B, ... along its diagonal and zeros elsewhere.
    /// >> disp (blkdiag (1, [2, 3]))
    ///    1   0   0
    ///    0   2   3
    fn blkdiag(blocks: Rest) -> Result<Value> {
        if blocks.is_empty() {
            return Err(Error::usage());
        }
        if !blocks
            .iter()
            .all(|block| block.kind().is_numeric() && block.shape().is_matrix())
        {
            bail!("blkdiag: all arguments must be numeric");
        }
        let total = |dim| {
            blocks
                .iter()
                .fold(0usize, |sum, block| sum.saturating_add(block.shape()[dim]))
        };
        let start = sparse_if(blocks.iter().any(Value::is_sparse), Value::empty())?;
        let mut matrix = start.resized(Shape::matrix(total(0), total(1)))?;
        let (mut row, mut col) = (0, 0);
        for block in blocks.iter() {
            let shape = block.shape();
            let place = [
                Index::span(row, shape.rows()),
                Index::span(col, shape.cols()),
            ];
            matrix.assign(&place, block.clone().cast(Kind::Double)?)?;
            (row, col) = (row + shape.rows(), col + shape.cols());
        }
        Ok(matrix)
    }

    /// TF = isdiag (A)
    ///
    /// True if A is a matrix with nothing but zeros off its diagonal.
    /// >> isdiag ([1, 0; 0, 2])
    /// ans = 1
    fn isdiag(value: Value) -> Result<bool> {
        only_within(&value, |row, col| row == col)
    }

    /// TF = istril (A)
    ///
    /// True if A is a matrix with nothing but zeros above its diagonal.
    /// >> istril ([1, 0; 3, 2])
    /// ans = 1
    fn istril(value: Value) -> Result<bool> {
        only_within(&value, |row, col| row >= col)
    }

    /// TF = istriu (A)
    ///
    /// True if A is a matrix with nothing but zeros below its diagonal.
    /// >> istriu ([1, 0; 3, 2])
    /// ans = 0
    fn istriu(value: Value) -> Result<bool> {
        only_within(&value, |row, col| row <= col)
    }
);
