//! The operators, as plain functions on values.
//!
//! An operator first settles the type that it computes in, then hands one closure to
//! [`broadcast`]. Operands are taken by value, so that an unshared one can be overwritten.

mod arithmetic;
pub mod broadcast;
mod compare;
pub mod complex;
pub mod elementary;
pub mod exact;
pub mod formula;
mod kernel;
mod mapper;
pub mod order;
mod powers;
mod range;
pub mod reduce;
pub mod small;
pub mod sparse;
mod transcendental;
mod unary;

pub use arithmetic::{complex_scalar, real_power};
pub use kernel::Kernel;
pub use mapper::{Mapper, Pairing};
pub use range::range;
pub use unary::{conjugate, unary};

use crate::error::{Error, Result, Warn};
use crate::linalg;
use crate::syntax::BinaryOp::{self, *};
use crate::syntax::UnaryOp;
use crate::value::{Kind, Shape, Structure, Tensor, Value};

/// The result for two real scalars, or `None` where it is complex or an error.
#[inline(always)]
pub fn scalar(op: BinaryOp, x: f64, y: f64) -> Option<Value> {
    Some(match op {
        Add => Value::Num(x + y),
        Sub => Value::Num(x - y),
        Mul | MatMul => Value::Num(x * y),
        Div | MatDiv => Value::Num(x / y),
        LeftDiv | MatLeftDiv => Value::Num(y / x),
        Pow | MatPow if arithmetic::power_is_complex(x, y) => return None,
        Pow | MatPow => Value::Num(real_power(x, y)),
        Lt => Value::Bool(x < y),
        Le => Value::Bool(x <= y),
        Gt => Value::Bool(x > y),
        Ge => Value::Bool(x >= y),
        Eq => Value::Bool(x == y),
        Ne => Value::Bool(x != y),
        And | Or if x.is_nan() || y.is_nan() => return None,
        And => Value::Bool(x != 0.0 && y != 0.0),
        Or => Value::Bool(x != 0.0 || y != 0.0),
    })
}

pub fn binary(op: BinaryOp, a: Value, b: Value, warn: &mut dyn Warn) -> Result<Value> {
    let (a, b) = match small::arithmetic(op, a, b) {
        Ok(result) => return Ok(result),
        Err(operands) => operands,
    };
    if is_elementwise(op, a.is_scalar(), b.is_scalar()) || !takes_matrix_operator(&a, &b) {
        return elementwise(op, a, b);
    }
    match op {
        MatMul => linalg::multiply(&a, None, &b, None),
        MatDiv => linalg::right_divide(&flattened(a)?, &flattened(b)?, warn),
        MatLeftDiv => linalg::left_divide(&flattened(a)?, &flattened(b)?, warn),
        _ => linalg::power(&a, &b, warn),
    }
}

/// In a division, Octave lays the pages of an array side by side.
#[inline]
fn flattened(value: Value) -> Result<Value> {
    match value.shape() {
        shape if shape.is_matrix() => Ok(value),
        shape => value.reshaped(Shape::matrix(shape.dim(0), shape.folded_dim(1, 2))),
    }
}

/// Whether `op` works element by element on such operands, as `*` does beside a scalar.
#[inline]
fn is_elementwise(op: BinaryOp, a_is_scalar: bool, b_is_scalar: bool) -> bool {
    match op {
        MatMul => a_is_scalar || b_is_scalar,
        MatDiv => b_is_scalar,
        MatLeftDiv => a_is_scalar,
        MatPow => a_is_scalar && b_is_scalar,
        _ => true,
    }
}

#[inline]
fn takes_matrix_operator(a: &Value, b: &Value) -> bool {
    let fits = |kind: Kind| kind.is_arithmetic() && !kind.is_integer();
    fits(a.kind()) && fits(b.kind())
}

/// Any operator but a true matrix product, division or power.
pub fn elementwise(op: BinaryOp, a: Value, b: Value) -> Result<Value> {
    if a.is_sparse() || b.is_sparse() {
        return sparse::binary(op, a, b, elementwise);
    }
    if op.is_comparison() {
        return compare::compare(op, a, b);
    }
    if matches!(op, And | Or) {
        return compare::connect(op, a, b);
    }
    let kind = a.kind().promote(b.kind());
    let Some(kind) = kind.filter(|_| is_elementwise(op, a.is_scalar(), b.is_scalar())) else {
        return match (a, b) {
            (failed @ Value::Deferred(_), _) | (_, failed @ Value::Deferred(_)) => Ok(failed),
            (a, b) => Err(undefined(op, &a, &b)),
        };
    };
    if stays_diagonal(op, &a, &b) {
        return on_diagonals(op, kind, a, b);
    }
    arithmetic::apply(op, kind, a, b)
}

#[inline]
fn stays_diagonal(op: BinaryOp, a: &Value, b: &Value) -> bool {
    let diagonal = |value: &Value| value.structure() == Structure::Diagonal;
    let scales = |matrix: &Value, factor: &Value| {
        diagonal(matrix)
            && !factor.kind().is_integer()
            && factor.kind().is_single() == matrix.kind().is_single()
    };
    match op {
        Add | Sub => diagonal(b) && scales(a, b) && a.shape() == b.shape(),
        MatMul => scales(a, b) || scales(b, a),
        MatDiv => scales(a, b),
        MatLeftDiv => scales(b, a),
        _ => false,
    }
}

/// The zeros off the diagonal take no part, so `eye(2) * Inf` has no NaN.
#[cold]
fn on_diagonals(op: BinaryOp, kind: Kind, a: Value, b: Value) -> Result<Value> {
    only_diagonal(arithmetic::apply(op, kind, a, b)?)
}

fn only_diagonal(matrix: Value) -> Result<Value> {
    crate::with_float_type!(matrix.kind(), |T| {
        let full: Tensor<T> = matrix.into_tensor()?;
        let mut diagonal = Tensor::zeros(full.shape())?;
        let elements = diagonal.make_mut();
        for k in 0..full.rows().min(full.cols()) {
            elements[k + k * full.rows()] = *full.at(k, k);
        }
        Ok(diagonal.with_structure(Structure::Diagonal).into())
    }, _ => Ok(matrix))
}

/// `target += b` and its kin. On an error the target keeps its value.
pub fn update(op: BinaryOp, target: &mut Value, b: Value, warn: &mut dyn Warn) -> Result<()> {
    let cannot_fail = matches!(op.elementwise(), Add | Sub | Mul | Div)
        && target.kind().is_float()
        && target.kind().promote(b.kind()) == Some(target.kind())
        && (b.is_scalar() || op == op.elementwise() && b.shape() == target.shape())
        && is_overwritable(target);
    let a = match cannot_fail {
        true => std::mem::take(target),
        false => target.clone(),
    };
    *target = binary(op, a, b, warn)?;
    Ok(())
}

fn is_overwritable(value: &Value) -> bool {
    use crate::value::Element;
    crate::with_float_type!(value.kind(), |T| {
        T::stored(value).is_some_and(|tensor| !tensor.is_shared())
    }, _ => false)
}

/// `a' * b` and the like, with no transposed copy.
pub fn product(a: Value, a_op: Option<UnaryOp>, b: Value, b_op: Option<UnaryOp>) -> Result<Value> {
    let fits = |value: &Value, op: Option<UnaryOp>| match op {
        None => true,
        Some(UnaryOp::Transpose | UnaryOp::Adjoint) => value.shape().is_matrix(),
        Some(_) => false,
    };
    let is_product = |a: &Value, b: &Value| {
        !is_elementwise(MatMul, a.is_scalar(), b.is_scalar()) && takes_matrix_operator(a, b)
    };
    if is_product(&a, &b) && fits(&a, a_op) && fits(&b, b_op) {
        return linalg::multiply(&a, a_op, &b, b_op);
    }
    let applied = |value, op| match op {
        Some(op) => unary(op, value),
        None => Ok(value),
    };
    let (a, b) = (applied(a, a_op)?, applied(b, b_op)?);
    match is_product(&a, &b) {
        true => linalg::multiply(&a, None, &b, None),
        false => elementwise(MatMul, a, b),
    }
}

#[cold]
fn undefined(op: BinaryOp, a: &Value, b: &Value) -> Error {
    if let (failed @ Value::Deferred(_), _) | (_, failed @ Value::Deferred(_)) = (a, b) {
        return failed.wrong_type();
    }
    let error = Error::new(format!(
        "binary operator '{}' not implemented for '{}' by '{}' operations",
        op.symbol(),
        a.operand_name(),
        b.operand_name()
    ));
    match (a.kind(), b.kind()) {
        (Kind::Cell, _) | (_, Kind::Cell) => {
            error.hint("c(k) is a cell; c{k} is what the cell holds")
        }
        (Kind::Function, _) | (_, Kind::Function) => {
            error.hint("a function handle gives a number only when it is called, as in f(x)")
        }
        (left, right) if left.is_integer() || right.is_integer() => {
            error.hint("convert the integers with double() first")
        }
        _ => error,
    }
}
