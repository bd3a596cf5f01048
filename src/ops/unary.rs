//! The operators with one operand.

use super::broadcast::{Operand, combine};
use super::only_diagonal;
use crate::error::{Error, Result};
use crate::syntax::UnaryOp;
use crate::value::{C32, C64, Kind, Number, Structure, Value};
use crate::with_integer_type;

pub fn unary(op: UnaryOp, a: Value) -> Result<Value> {
    let kind = a.kind();
    match (op, a) {
        (UnaryOp::Negate, Value::Num(x)) => Ok(Value::Num(-x)),
        (UnaryOp::Not, Value::Bool(truth)) => Ok(Value::Bool(!truth)),
        (UnaryOp::Not, a @ Value::Deferred(_)) => Err(a.wrong_type()),
        (_, a @ Value::Deferred(_)) => Ok(a),
        (UnaryOp::Transpose | UnaryOp::Adjoint, a @ (Value::Num(_) | Value::Bool(_))) => Ok(a),
        (_, a) if matches!(kind, Kind::Function | Kind::Object) => Err(undefined(op, &a)),
        (UnaryOp::Transpose, a) => a.transposed(),
        (UnaryOp::Adjoint, a) if kind.is_complex() && !a.shape().is_matrix() => Err(Error::new(
            "complex-conjugate transpose not defined for N-D objects",
        )),
        (UnaryOp::Adjoint, a) => conjugate(a.transposed()?),
        (_, Value::Sparse(a)) => super::sparse::map(&a, &mut |stored| unary(op, stored)),
        (_, a) if !kind.is_arithmetic() => Err(undefined(op, &a)),
        (UnaryOp::Not, a) => Ok(a.to_logical()?.map_fast(|truth| !truth)?.into()),
        (UnaryOp::Plus, a) if !kind.is_numeric() => a.cast(Kind::Double),
        (UnaryOp::Plus, a) if a.structure() == Structure::Permutation => {
            Ok(a.with_structure(Structure::Full))
        }
        (UnaryOp::Plus, a) => Ok(a),
        (UnaryOp::Negate, a) if a.structure() == Structure::Diagonal => only_diagonal(negate(a)?),
        (UnaryOp::Negate, a) => negate(a),
    }
}

fn negate(a: Value) -> Result<Value> {
    match a.kind() {
        Kind::Single => each(a, |x: f32| -x),
        Kind::Complex => each(a, |z: C64| -z),
        Kind::ComplexSingle => each(a, |z: C32| -z),
        kind => with_integer_type!(kind, |T| {
            Ok(a.into_tensor::<T>()?.map_fast(|n| T::saturating_sub(0, n))?.into())
        }, _ => each(a, |x: f64| -x)),
    }
}

pub fn conjugate(a: Value) -> Result<Value> {
    let structure = a.structure();
    let conjugated = match a.kind() {
        Kind::Complex if let Value::Sparse(a) = &a => super::sparse::map(a, &mut conjugate)?,
        Kind::Complex => each(a, |z: C64| z.conj())?,
        Kind::ComplexSingle => each(a, |z: C32| z.conj())?,
        _ => return Ok(a),
    };
    Ok(conjugated.with_structure(structure))
}

/// Overwrites `a` if it is unshared.
fn each<T: Number>(a: Value, f: impl Fn(T) -> T + Sync + Copy) -> Result<Value> {
    let unused = Operand::One([T::default()]);
    Ok(combine("", Operand::new(a)?, unused, move |x, _| f(x))?.into())
}

fn undefined(op: UnaryOp, a: &Value) -> Error {
    Error::new(format!(
        "unary operator '{}' not implemented for '{}' operands",
        op.symbol(),
        a.type_name()
    ))
}
