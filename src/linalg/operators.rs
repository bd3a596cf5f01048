//! `*`, `\` and `/` on values: the choice of element type, storage and precision.

use super::field::{Precision, matrix_of};
use super::inverse::inverse;
use super::lapack::{Op, Operand, single_product};
use super::product::{by_columns, product, structured_product};
use super::solve::{Conditioning, diagonal_quotient, solve};
use super::structure::diagonal_of;
use super::tiny::TINY_PRODUCT_LIMIT;
use super::{sparse, tiny};
use crate::error::{Error, Result, Warn};
use crate::syntax::UnaryOp;
use crate::value::{Structure, Tensor, Value};
use crate::{ensure, with_field};

impl From<Option<UnaryOp>> for Op {
    #[inline]
    fn from(op: Option<UnaryOp>) -> Op {
        match op {
            Some(UnaryOp::Transpose) => Op::Transpose,
            Some(UnaryOp::Adjoint) => Op::Adjoint,
            _ => Op::Plain,
        }
    }
}

/// The matrix product, with either factor transposed in passing.
#[inline]
pub fn multiply(
    a: &Value,
    a_op: Option<UnaryOp>,
    b: &Value,
    b_op: Option<UnaryOp>,
) -> Result<Value> {
    let (a_op, b_op) = (Op::from(a_op), Op::from(b_op));
    if let (Value::Double(a), Value::Double(b)) = (a, b)
        && is_plain(a)
        && is_plain(b)
    {
        let (a, b) = (Operand::new(a, a_op), Operand::new(b, b_op));
        return product(a, b).map(Value::from);
    }
    multiply_any(a, a_op, b, b_op)
}

#[inline]
fn is_plain<T>(matrix: &Tensor<T>) -> bool {
    matrix.structure() == Structure::Full && matrix.shape().is_matrix()
}

fn multiply_any(a: &Value, a_op: Op, b: &Value, b_op: Op) -> Result<Value> {
    for (factor, op) in [(a, a_op), (b, b_op)] {
        ensure!(
            op == Op::Plain || factor.shape().is_matrix(),
            "transpose not defined for N-D objects"
        );
    }
    if a.is_sparse() || b.is_sparse() {
        return sparse::multiply(a, a_op, b, b_op);
    }
    if let (Value::Single(left), Value::Single(right)) = (a, b)
        && is_plain(left)
        && is_plain(right)
        && (a_op == b_op || !a.shares_storage(b))
        && let (left, right) = (Operand::new(left, a_op), Operand::new(right, b_op))
        && left.cols() == right.rows()
        && a.numel().saturating_mul(right.cols()) > TINY_PRODUCT_LIMIT
    {
        return Ok(Tensor::new((left.rows(), right.cols()), single_product(left, right)?).into());
    }
    with_field!(a.kind().is_complex() || b.kind().is_complex(), |T| {
        let left = matrix_of::<T>(a)?;
        // A factor that meets itself stays one tensor, so that the result is exactly symmetric.
        let right = match std::ptr::eq(a, b) {
            true => left.clone(),
            false => matrix_of::<T>(b)?,
        };
        Precision::of(&[a, b]).narrow(structured_product(&left, a_op, &right, b_op)?)
    })
}

/// `a \ b`
#[inline]
pub fn left_divide(a: &Value, b: &Value, warn: &mut dyn Warn) -> Result<Value> {
    if let (Value::Double(a), Value::Double(b)) = (a, b)
        && is_plain(a)
        && is_plain(b)
        && a.rows() == a.cols()
        && a.rows() == b.rows()
        && let Some(solution) = tiny::solve(a, a.rows(), b)
    {
        return Ok(Value::Double(Tensor::new(b.shape(), solution)));
    }
    left_divide_any(a, b, warn)
}

fn left_divide_any(a: &Value, b: &Value, warn: &mut dyn Warn) -> Result<Value> {
    if a.shape().rows() != b.shape().rows() {
        return Err(Error::nonconformant("operator \\", a.shape(), b.shape()));
    }
    let precision = Precision::of(&[a, b]);
    let (solution, conditioning) = if a.is_sparse() || b.is_sparse() && sparse::is_thin(a) {
        sparse::left_divide(a, b)?
    } else {
        with_field!(a.kind().is_complex() || b.kind().is_complex(), |T| {
            let (x, conditioning) = solve(&matrix_of::<T>(a)?, matrix_of(b)?, precision)?;
            (x.into(), conditioning)
        })
    };
    conditioning.warn_if_poor(precision, warn)?;
    precision.narrow(solution)
}

/// `a / b`
pub fn right_divide(a: &Value, b: &Value, warn: &mut dyn Warn) -> Result<Value> {
    let shapes = (a.shape(), b.shape());
    if shapes.0.folded_dim(1, 2) != shapes.1.folded_dim(1, 2) {
        return Err(Error::nonconformant("operator /", shapes.0, shapes.1));
    }
    if let (Value::Double(matrix), Value::Double(divisor)) = (a, b)
        && (matrix.structure(), divisor.structure()) == (Structure::Full, Structure::Diagonal)
        && shapes.1.is_square()
    {
        let divisors = diagonal_of(divisor);
        return Ok(by_columns(
            matrix,
            #[inline(always)]
            |col, xs, out| {
                let divisor = divisors[col];
                out.map(xs, |x| diagonal_quotient(x, divisor))
            },
        )?
        .into());
    }
    let flipped = |value: &Value| -> Result<Value> {
        if value.is_sparse() {
            return value.clone().transposed();
        }
        with_field!(value.kind().is_complex(), |T| {
            Precision::of(&[value]).narrow(matrix_of::<T>(value)?.transposed())
        })
    };
    left_divide(&flipped(b)?, &flipped(a)?, warn)?.transposed()
}

/// The inverse of a square matrix, in double precision.
pub fn invert(a: &Value) -> Result<(Value, Conditioning)> {
    if a.is_sparse() {
        return sparse::inverse(a);
    }
    with_field!(a.kind().is_complex(), |T| {
        let (inverse, conditioning) = inverse(&matrix_of::<T>(a)?)?;
        Ok((inverse.into(), conditioning))
    })
}
