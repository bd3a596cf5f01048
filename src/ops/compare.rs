//! The comparisons, `&` and `|`.

use std::cmp::Ordering;
use std::rc::Rc;

use super::broadcast::{Operand, combine, zip, zip_fast};
use super::exact::{self, Exact};
use super::{complex, undefined};
use crate::error::Result;
use crate::syntax::BinaryOp::{self, *};
use crate::value::{C64, Handle, Kind, Number, Tensor, Value};

/// What a mismatch of shapes is blamed on.
fn name(op: BinaryOp) -> &'static str {
    match op {
        Lt => "mx_el_lt",
        Le => "mx_el_le",
        Gt => "mx_el_gt",
        Ge => "mx_el_ge",
        Eq => "mx_el_eq",
        Ne => "mx_el_ne",
        And => "mx_el_and",
        _ => "mx_el_or",
    }
}

/// The kind to compare in. Unlike arithmetic, comparison accepts two integer classes.
fn common_kind(a: Kind, b: Kind) -> Option<Kind> {
    match a.is_integer() && b.is_integer() {
        true => Some(if exact::is_wide(a) { a } else { b }),
        false => a.promote(b),
    }
}

pub fn compare(op: BinaryOp, a: Value, b: Value) -> Result<Value> {
    let Some(kind) = common_kind(a.kind(), b.kind()) else {
        return match (op, same_reference(&a, &b)) {
            (Eq | Ne, Some(same)) => Ok((same == (op == Eq)).into()),
            _ => Err(undefined(op, &a, &b)),
        };
    };
    let truths = match kind {
        _ if both_fit::<u8>(&a, &b) => ordered::<u8>(op, a, b),
        _ if both_fit::<i32>(&a, &b) => ordered::<i32>(op, a, b),
        _ if both_fit::<bool>(&a, &b) => ordered::<bool>(op, a, b),
        Kind::Single => ordered::<f32>(op, a, b),
        Kind::Complex => with_complex(op, a, b),
        Kind::ComplexSingle => with_complex(op, a.cast(kind)?, b.cast(kind)?),
        Kind::I64 | Kind::U64 => {
            let (a, b) = (Exact::operand(a)?, Exact::operand(b)?);
            zip(name(op), &a, &b, |x, y| holds(op, x.order(y)))
        }
        _ => ordered::<f64>(op, a, b),
    };
    Ok(truths?.into())
}

/// Whether each is an array of `T`, or a number that `T` holds exactly.
fn both_fit<T: Number>(a: &Value, b: &Value) -> bool {
    [a, b].iter().all(|value| match value {
        Value::Num(x) => T::from_f64(*x).to_f64() == *x,
        _ => T::stored(value).is_some(),
    })
}

fn ordered<T: Number + PartialOrd>(op: BinaryOp, a: Value, b: Value) -> Result<Tensor<bool>> {
    let (a, b) = (&Operand::<T>::new(a)?, &Operand::<T>::new(b)?);
    match op {
        Lt => zip_fast(name(op), a, b, |x, y| x < y),
        Le => zip_fast(name(op), a, b, |x, y| x <= y),
        Gt => zip_fast(name(op), a, b, |x, y| x > y),
        Ge => zip_fast(name(op), a, b, |x, y| x >= y),
        Eq => zip_fast(name(op), a, b, |x, y| x == y),
        _ => zip_fast(name(op), a, b, |x, y| x != y),
    }
}

fn holds(op: BinaryOp, order: Option<Ordering>) -> bool {
    match order {
        None => op == Ne,
        Some(Ordering::Less) => matches!(op, Lt | Le | Ne),
        Some(Ordering::Equal) => matches!(op, Le | Ge | Eq),
        Some(Ordering::Greater) => matches!(op, Gt | Ge | Ne),
    }
}

fn with_complex(op: BinaryOp, a: Value, b: Value) -> Result<Tensor<bool>> {
    let (a_is_real, b_is_real) = (!a.kind().is_complex(), !b.kind().is_complex());
    // In an ordering, Octave gives a real operand the angle 0 whatever its sign.
    let ranked = |z: C64, is_real: bool| if is_real { z.re.abs().into() } else { z };
    let (a, b) = (Operand::<C64>::new(a)?, Operand::<C64>::new(b)?);
    if matches!(op, Eq | Ne) {
        let equal = move |z: C64, w: C64| ((z.re == w.re) & (z.im == w.im)) == (op == Eq);
        return zip_fast(name(op), &a, &b, equal);
    }
    zip(name(op), &a, &b, |z, w| {
        holds(
            op,
            complex::order(ranked(z, a_is_real), ranked(w, b_is_real)),
        )
    })
}

/// Whether two function handles or two objects are the same one.
fn same_reference(a: &Value, b: &Value) -> Option<bool> {
    match (a, b) {
        (Value::Function(f), Value::Function(g)) => Some(match (&**f, &**g) {
            (Handle::Named { name: f, .. }, Handle::Named { name: g, .. }) => f == g,
            _ => Rc::ptr_eq(f, g),
        }),
        (Value::Object(a), Value::Object(b)) => Some(Rc::ptr_eq(a, b)),
        _ => None,
    }
}

/// `&` and `|`.
pub fn connect(op: BinaryOp, a: Value, b: Value) -> Result<Value> {
    if common_kind(a.kind(), b.kind()).is_none() {
        return Err(undefined(op, &a, &b));
    }
    let (a, b) = (truths(a)?, truths(b)?);
    let result = match op {
        And => combine(name(op), a, b, |x, y| x & y),
        _ => combine(name(op), a, b, |x, y| x | y),
    };
    Ok(result?.into())
}

fn truths(value: Value) -> Result<Operand<bool>> {
    match value {
        Value::Bool(truth) => Ok(Operand::One([truth])),
        Value::Logical(truths) => Ok(Operand::Many(truths)),
        _ => value.to_logical().map(Operand::Many),
    }
}
