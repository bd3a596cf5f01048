//! Element-wise work on sparse matrices. Where zeros stay zeros, only the stored elements go
//! through the dense operation.

use std::hint::select_unpredictable;

use super::complex;
use crate::error::Result;
use crate::syntax::BinaryOp::{self, *};
use crate::value::{
    C64, Csc, Index, Kind, Scalar, Shape, Sparse, Structure, Tensor, Value, memory,
};
use crate::{with_csc, with_sparse_type};

type Binary<'a> = &'a mut dyn FnMut(Value, Value) -> Result<Value>;

/// An element-wise operator with at least one sparse operand.
#[cold]
pub(super) fn binary(
    op: BinaryOp,
    a: Value,
    b: Value,
    dense_elementwise: fn(BinaryOp, Value, Value) -> Result<Value>,
) -> Result<Value> {
    if !gives_sparse(op, &a, &b) {
        return dense_elementwise(op, a.into_dense()?, b.into_dense()?);
    }
    let mut apply = |a, b| dense_elementwise(op, a, b);
    // Scaling leaves the zeros alone, even by Inf or NaN.
    match (op.elementwise(), &a, &b) {
        (Mul | Div, Value::Sparse(sparse), factor)
        | (Mul | LeftDiv, factor, Value::Sparse(sparse))
            if factor.is_scalar() && sparse.shape() != Shape::SCALAR =>
        {
            let scale = if op.elementwise() == Mul { Mul } else { Div };
            let factor = factor.clone().into_dense()?;
            sparse.with_stored(&dense_elementwise(scale, sparse.stored(), factor)?)
        }
        (op @ (Add | Sub | Mul | Ne), Value::Sparse(_), Value::Sparse(_))
            if a.shape() == b.shape()
                && let Some(result) = in_one_pass(op, &a, &b)? =>
        {
            Ok(result)
        }
        (Add | Sub, ..) => combine(a.into_sparse()?, b.into_sparse()?, &mut apply),
        _ => combine(a, b, &mut apply),
    }
}

/// The commonest operators that make zero of two zeros. In a product, as in Octave, a zero that is
/// not stored wins over Inf and NaN.
fn in_one_pass(op: BinaryOp, a: &Value, b: &Value) -> Result<Option<Value>> {
    fn product<T: Scalar>(x: T, y: T, multiply: impl Fn(T, T) -> T) -> T {
        select_unpredictable(
            x.is_zero_value() | y.is_zero_value(),
            T::default(),
            multiply(x, y),
        )
    }
    if a.kind().is_complex() || b.kind().is_complex() {
        let merged = || {
            a.to_csc::<C64>()?
                .merged(&*b.to_csc()?, |z, w| product(z, w, complex::multiply))
        };
        return (op == Mul).then(|| Ok(merged()?.into())).transpose();
    }
    let (a, b) = (a.to_csc::<f64>()?, b.to_csc::<f64>()?);
    Ok(Some(match op {
        Add => a.merged(&b, |x, y| x + y)?.into(),
        Sub => a.merged(&b, |x, y| x - y)?.into(),
        Mul => a.merged(&b, |x, y| product(x, y, |x, y| x * y))?.into(),
        Ne => a.merged(&b, |x, y| x != y)?.into(),
        _ => return Ok(None),
    }))
}

fn can_be_sparse(value: &Value) -> bool {
    use Kind::*;
    matches!(value.kind(), Double | Complex | Logical | Char) && value.shape().is_matrix()
}

fn gives_sparse(op: BinaryOp, a: &Value, b: &Value) -> bool {
    let is_thin = |value: &Value| value.is_sparse() || value.structure() == Structure::Diagonal;
    let is_full_scalar = |value: &Value| !value.is_sparse() && value.is_scalar();
    let is_full_matrix = |value: &Value| !value.is_sparse() && !value.is_scalar();
    let fills_zeros = |exponent: &Value| exponent.as_f64().is_some_and(|x| x <= 0.0);
    can_be_sparse(a)
        && can_be_sparse(b)
        && match op {
            Add | Sub => is_thin(a) && is_thin(b),
            MatMul | MatDiv | MatLeftDiv => !is_full_matrix(a) && !is_full_matrix(b),
            Div => !is_full_scalar(a) || b.is_scalar(),
            LeftDiv => !is_full_scalar(b) || a.is_scalar(),
            Pow => !is_full_scalar(a) && (b.is_sparse() || !fills_zeros(b)),
            _ => true,
        }
}

fn is_all_zero(value: &Value) -> Result<bool> {
    Ok(value.to_tensor::<C64>()?.iter().all(|&z| z == C64::ZERO))
}

/// An element-wise function of a sparse matrix, as a sparse matrix.
pub fn map(sparse: &Sparse, f: &mut dyn FnMut(Value) -> Result<Value>) -> Result<Value> {
    let zero = Value::Num(0.0).cast(sparse.kind())?;
    match is_all_zero(&f(zero)?)? {
        true => sparse.with_stored(&f(sparse.stored())?),
        false => f(with_csc!(sparse, |csc| csc.to_dense()?.into()))?.into_sparse(),
    }
}

/// An element-wise function of two operands, as a sparse matrix.
pub fn combine(a: Value, b: Value, f: Binary) -> Result<Value> {
    let shape = a.shape().broadcast(&b.shape());
    let spans = |value: &Value| Some(value.shape()) == shape;
    let zero = |like: &Value| Value::Num(0.0).cast(like.kind());
    let sparse = match (&a, &b) {
        _ if !can_be_sparse(&a) || !can_be_sparse(&b) => None,
        (Value::Sparse(left), Value::Sparse(right)) if spans(&a) && spans(&b) => {
            match is_all_zero(&f(zero(&a)?, zero(&b)?)?)? {
                true => Some(on_either_pattern(left, right, f)?),
                false => None,
            }
        }
        (Value::Sparse(sparse), other) if spans(&a) => on_one_pattern(sparse, other, f)?,
        (other, Value::Sparse(sparse)) if spans(&b) => {
            on_one_pattern(sparse, other, &mut |x, y| f(y, x))?
        }
        _ => None,
    };
    match sparse {
        Some(result) => Ok(result),
        None => f(a.into_dense()?, b.into_dense()?)?.into_sparse(),
    }
}

/// `None` if `other` makes something of the zeros.
fn on_one_pattern(sparse: &Sparse, other: &Value, f: Binary) -> Result<Option<Value>> {
    let (other, shape) = (other.clone().into_dense()?, other.shape());
    if !is_all_zero(&f(Value::Num(0.0).cast(sparse.kind())?, other.clone())?)? {
        return Ok(None);
    }
    let partners = if other.is_scalar() {
        other
    } else {
        let position = |i: usize, j: usize| i % shape.rows() + j % shape.cols() * shape.rows();
        let positions = with_csc!(sparse, |csc| {
            csc.entries().map(|(i, j, _)| position(i, j)).collect()
        });
        let partners = other.index(&[Index::listed(Tensor::column(positions))])?;
        partners.reshaped(Shape::matrix(sparse.nnz(), 1))?
    };
    sparse.with_stored(&f(sparse.stored(), partners)?).map(Some)
}

/// Applies `f` at the places where either matrix stores something.
fn on_either_pattern(a: &Sparse, b: &Sparse, f: Binary) -> Result<Value> {
    let mut pattern = Csc::<bool>::begin(a.shape().rows(), a.shape().cols())?;
    let ([left_starts, left], [right_starts, right]) = [a, b]
        .map(|side| with_csc!(side, |csc| [&csc.col_starts[..], &csc.row_indexes[..]]))
        .into();
    let mut rows = memory::filled(left.len() + right.len(), 0)?;
    let mut places = [
        memory::filled(left.len() + 1, 0)?,
        memory::filled(right.len() + 1, 0)?,
    ];
    let (mut i, mut j, mut count) = (0, 0, 0);
    for (&left_end, &right_end) in left_starts.iter().zip(right_starts).skip(1) {
        // Both places are written each time, since a branch on which is next would be a guess.
        while i < left_end || j < right_end {
            let next = |rows: &[usize], at, end| if at < end { rows[at] } else { usize::MAX };
            let (own, other) = (next(left, i, left_end), next(right, j, right_end));
            (rows[count], places[0][i], places[1][j]) = (own.min(other), count, count);
            (i, j, count) = (
                i + usize::from(own <= other),
                j + usize::from(other <= own),
                count + 1,
            );
        }
        pattern.col_starts.push(count);
    }
    rows.truncate(count);
    (pattern.row_indexes, pattern.values) = (rows, memory::filled(count, true)?);
    let spread = |side: &Sparse, places: &[usize]| -> Result<Value> {
        with_sparse_type!(side.kind(), |T| {
            let mut column = Tensor::<T>::zeros((pattern.values.len(), 1))?;
            let elements = column.make_mut();
            for (&place, &x) in places.iter().zip(&*side.stored().into_tensor::<T>()?) {
                elements[place] = x;
            }
            Ok(column.into())
        })
    };
    pattern.with_stored(&f(spread(a, &places[0])?, spread(b, &places[1])?)?)
}
