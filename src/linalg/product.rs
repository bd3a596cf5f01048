//! `A * B`.

use std::ops::Range;

use super::field::Field;
use super::lapack::{self, Op, Operand};
use super::structure::{diagonal_matrix, rows_of_ones};
use super::tiny::{self, TINY_PRODUCT_LIMIT};
use crate::error::{Error, Result};
use crate::value::parallel::{PIECE, Writer, produce, vectorized};
use crate::value::{Shape, Structure, Tensor};

#[inline]
fn check_conformant<T: Field>(a: Operand<T>, b: Operand<T>) -> Result<()> {
    if a.cols() == b.rows() {
        return Ok(());
    }
    let shape = |x: Operand<T>| Shape::matrix(x.rows(), x.cols());
    Err(Error::nonconformant("operator *", shape(a), shape(b)))
}

/// The product of two full matrices.
#[inline]
pub fn product<'a, T: Field>(
    a: impl Into<Operand<'a, T>>,
    b: impl Into<Operand<'a, T>>,
) -> Result<Tensor<T>> {
    let (a, b) = (a.into(), b.into());
    check_conformant(a, b)?;
    let shape = (a.rows(), b.cols());
    match a.elements.len().saturating_mul(b.cols()) {
        0 => Tensor::zeros(shape),
        1..=TINY_PRODUCT_LIMIT => Ok(Tensor::new(shape, tiny::product(a, b))),
        _ if a.cols() == 1 && !T::IS_COMPLEX && a.rows() >= 8 => {
            Ok(Tensor::new(shape, outer(a.elements, b.elements)?))
        }
        _ => Ok(Tensor::new(shape, lapack::product(a, b)?)),
    }
}

/// A real column times a row, in one pass where BLAS makes two. As there, sums start from 0.
fn outer<T: Field>(column: &[T], row: &[T]) -> Result<Vec<T>> {
    let rows = column.len();
    let fill = |positions: Range<usize>, out: &mut Writer<T>| {
        vectorized(
            #[inline(always)]
            || {
                for &factor in &row[positions.start / rows..positions.end / rows] {
                    out.map(column, |x| x * factor + T::zero());
                }
            },
        )
    };
    produce(
        rows.saturating_mul(row.len()),
        PIECE.next_multiple_of(rows),
        &fill,
    )
}

/// The zeros of a diagonal or permutation matrix take no part, so they make no NaN of an Inf.
pub(super) fn structured_product<T: Field>(
    left: &Tensor<T>,
    a_op: Op,
    right: &Tensor<T>,
    b_op: Op,
) -> Result<Tensor<T>> {
    use Structure::*;
    let (a, b) = (Operand::new(left, a_op), Operand::new(right, b_op));
    check_conformant(a, b)?;
    let (rows, inner, cols) = (a.rows(), a.cols(), b.cols());
    let within = |k: usize, element: &dyn Fn() -> T| if k < inner { element() } else { T::zero() };
    match (left.structure(), right.structure()) {
        (Full, Full) => product(a, b),
        (Diagonal, Diagonal) => {
            let diagonal = (0..rows.min(inner).min(cols)).map(|k| a.at(k, k) * b.at(k, k));
            diagonal_matrix(rows, cols, diagonal)
        }
        (Permutation, Full) if b_op == Op::Plain => {
            let source = sources(left, a_op == Op::Plain);
            by_columns(right, |_, xs, out| out.map(&source, |row| xs[row]))
        }
        (Permutation, other) => {
            let source = sources(left, a_op == Op::Plain);
            let moved = Tensor::from_fn(rows, cols, |i, j| b.at(source[i], j))?;
            Ok(moved.with_structure(if other == Permutation { other } else { Full }))
        }
        (_, Permutation) => {
            let source = sources(right, b_op != Op::Plain);
            Tensor::from_fn(rows, cols, |i, j| a.at(i, source[j]))
        }
        (Diagonal, Full) if b_op == Op::Plain && rows == inner => {
            let factors = Vec::from_iter((0..rows).map(|k| a.at(k, k)));
            by_columns(
                right,
                #[inline(always)]
                |_, xs, out| out.extend(factors.iter().zip(xs).map(|(&factor, &x)| factor * x)),
            )
        }
        (Full, Diagonal) if a_op == Op::Plain && cols == inner => {
            let factors = Vec::from_iter((0..cols).map(|k| b.at(k, k)));
            by_columns(
                left,
                #[inline(always)]
                |col, xs, out| {
                    let factor = factors[col];
                    out.map(xs, |x| x * factor)
                },
            )
        }
        (Diagonal, Full) => {
            Tensor::from_fn(rows, cols, |i, j| within(i, &|| a.at(i, i) * b.at(i, j)))
        }
        (Full, Diagonal) => {
            Tensor::from_fn(rows, cols, |i, j| within(j, &|| a.at(i, j) * b.at(j, j)))
        }
    }
}

/// A matrix of the same shape, each of whose columns `write` makes from that of `matrix`.
pub(super) fn by_columns<T: Field>(
    matrix: &Tensor<T>,
    write: impl Fn(usize, &[T], &mut Writer<T>) + Sync,
) -> Result<Tensor<T>> {
    let (xs, rows): (&[T], _) = (matrix, matrix.rows().max(1));
    let elements = produce(xs.len(), PIECE.next_multiple_of(rows), &|at, out| {
        vectorized(
            #[inline(always)]
            || {
                for col in at.start / rows..at.end / rows {
                    write(col, &xs[col * rows..][..rows], out);
                }
            },
        )
    })?;
    Ok(Tensor::new(matrix.shape(), elements))
}

/// Where the 1 is in each row of a permutation matrix, or in each column.
fn sources<T: Field>(permutation: &Tensor<T>, by_row: bool) -> Vec<usize> {
    let rows = rows_of_ones(permutation);
    if !by_row {
        return rows;
    }
    let mut cols = vec![0; rows.len()];
    for (col, row) in rows.into_iter().enumerate() {
        cols[row] = col;
    }
    cols
}
