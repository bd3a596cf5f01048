//! Products and divisions with a sparse operand.

mod factor;
mod lu;
mod product;

pub use factor::{DENSE_LIMIT, Factorization, bandwidths};
pub use lu::SparseLu;

use super::field::{Field, Precision, matrix_of};
use super::lapack::Op;
use super::solve::{Conditioning, diagonal_quotient};
use crate::error::{Error, Result};
use crate::value::{Csc, Shape, Structure, Value};
use crate::with_field;

/// Diagonal and permutation matrices keep a sparse partner sparse.
pub(super) fn is_thin(value: &Value) -> bool {
    value.is_sparse() || value.structure() != Structure::Full
}

pub fn identity(rows: usize, cols: usize) -> Result<Csc<f64>> {
    Csc::from_ordered(rows, cols, (0..rows.min(cols)).map(|k| (k, k, 1.0)))
}

fn flipped<T: Field>(matrix: &Value, op: Op) -> Result<Value> {
    Ok(match op {
        Op::Plain => matrix.clone(),
        _ if matrix.is_sparse() => matrix
            .to_csc::<T>()?
            .transposed()?
            .map(|x| op.apply(x))
            .into(),
        _ => {
            let transposed = matrix_of::<T>(matrix)?.transposed();
            Value::from(transposed.map(|&x| op.apply(x))).with_structure(matrix.structure())
        }
    })
}

pub(super) fn multiply(a: &Value, a_op: Op, b: &Value, b_op: Op) -> Result<Value> {
    let shape = |value: &Value, op| {
        let (rows, cols) = (value.shape().rows(), value.shape().folded_dim(1, 2));
        Shape::from(if op == Op::Plain {
            (rows, cols)
        } else {
            (cols, rows)
        })
    };
    let (left, right) = (shape(a, a_op), shape(b, b_op));
    if left.cols() != right.rows() {
        return Err(Error::nonconformant("operator *", left, right));
    }
    let result: Value = with_field!(a.kind().is_complex() || b.kind().is_complex(), |T| {
        let b = flipped::<T>(b, b_op)?;
        if !is_thin(&b) {
            product::sparse_by_full(&*a.to_csc::<T>()?, a_op, &matrix_of(&b)?)?.into()
        } else if is_thin(a) {
            let a = flipped::<T>(a, a_op)?;
            product::sparse_by_sparse(&*a.to_csc::<T>()?, &*b.to_csc()?)?.into()
        } else {
            let a = matrix_of::<T>(&flipped::<T>(a, a_op)?)?;
            product::full_by_sparse(&a, &*b.to_csc()?)?.into()
        }
    });
    Precision::of(&[a, b]).narrow(result)
}

/// `a \ b`, whose rows agree.
pub(super) fn left_divide(a: &Value, b: &Value) -> Result<(Value, Conditioning)> {
    if a.structure() == Structure::Diagonal && a.shape().is_square() {
        let scaled = with_field!(a.kind().is_complex() || b.kind().is_complex(), |T| {
            let a = matrix_of::<T>(a)?;
            let quotient = |row, _, x| diagonal_quotient(x, *a.at(row, row));
            b.to_csc::<T>()?.map_entries(quotient).into()
        });
        return Ok((scaled, Conditioning::FINE));
    }
    let factorization = Factorization::new(&a.clone().into_sparse()?)?;
    match b.is_sparse() {
        true => factorization.solve_sparse(b),
        false => factorization.solve(b),
    }
}

/// The inverse of a square matrix, as a sparse matrix. A singular one gives Inf.
pub fn inverse(a: &Value) -> Result<(Value, Conditioning)> {
    if a.is_empty() {
        return Ok((identity(0, 0)?.into(), Conditioning(f64::INFINITY)));
    }
    let n = a.shape().rows();
    let is_diagonal = a.to_csc::<bool>()?.entries().all(|(i, j, _)| i == j);
    let unit = Value::from(identity(n, n)?);
    if n > factor::DENSE_LIMIT {
        let (inverse, conditioning) = Factorization::new(a)?.solve_sparse(&unit)?;
        if conditioning.0 != 0.0 {
            return Ok((inverse, conditioning));
        }
    }
    let structure = if is_diagonal {
        Structure::Diagonal
    } else {
        Structure::Full
    };
    with_field!(a.kind().is_complex(), |T| {
        let (inverse, conditioning) =
            super::inverse(&matrix_of::<T>(a)?.with_structure(structure))?;
        Ok((Value::from(inverse).into_sparse()?, conditioning))
    })
}
