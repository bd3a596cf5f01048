//! Arithmetic on short arrays of doubles, where choosing a class, a shape and a loop would cost
//! more than the arithmetic itself.

use crate::syntax::BinaryOp::{self, *};
use crate::value::{Structure, Tensor, Value};

/// With more elements, wider vector instructions pay for the general path.
const SHORT: usize = 128;

/// `+`, `-`, `*` or `/` of a short array and a scalar or an array of its shape. Anything else gets
/// its operands back.
#[inline]
pub fn arithmetic(op: BinaryOp, a: Value, b: Value) -> Result<Value, (Value, Value)> {
    match op {
        Add => apply(a, b, [true; 2], |x, y| x + y),
        Sub => apply(a, b, [true; 2], |x, y| x - y),
        Mul | MatMul => apply(a, b, [op == Mul, true], |x, y| x * y),
        Div | MatDiv => apply(a, b, [op == Div; 2], |x, y| x / y),
        Pow if matches!(b, Value::Num(2.0)) => apply(a, b, [false; 2], |x, _| x * x),
        _ => Err((a, b)),
    }
}

/// The flags tell whether the operator is element-wise for two arrays, and for a scalar before one.
#[inline(always)]
fn apply(
    a: Value,
    b: Value,
    [takes_arrays, takes_scalar_first]: [bool; 2],
    f: impl Fn(f64, f64) -> f64,
) -> Result<Value, (Value, Value)> {
    let fits = |t: &Tensor<f64>| t.len() <= SHORT && t.structure() == Structure::Full;
    Ok(Value::Double(match (a, b) {
        (Value::Double(a), Value::Num(y)) if fits(&a) => with_each(a, std::iter::repeat(y), f),
        (Value::Num(x), Value::Double(b)) if takes_scalar_first && fits(&b) => {
            with_each(b, std::iter::repeat(x), |y, x| f(x, y))
        }
        (Value::Double(a), Value::Double(b))
            if takes_arrays && fits(&a) && a.shape() == b.shape() =>
        {
            match a.is_shared() {
                true => with_each(b, a.iter().copied(), |y, x| f(x, y)),
                false => with_each(a, b.iter().copied(), f),
            }
        }
        others => return Err(others),
    }))
}

#[inline(always)]
fn with_each(
    mut array: Tensor<f64>,
    others: impl Iterator<Item = f64>,
    f: impl Fn(f64, f64) -> f64,
) -> Tensor<f64> {
    (array.make_mut().iter_mut().zip(others)).for_each(|(x, y)| *x = f(*x, y));
    array
}
