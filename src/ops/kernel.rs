//! The form of a library function for real scalars, which needs no argument list.

use crate::value::Value;

/// A NaN result declines: the caller takes the general path, as `sqrt(-1)` needs.
/// Any other result is what the function gives for a short array, bit for bit.
#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
    Predicate(fn(f64) -> bool),
}

impl Kernel {
    #[inline]
    pub fn call(&self, args: &[f64]) -> Option<Value> {
        let result = match (self, args) {
            (Kernel::Unary(f), &[x]) => f(x),
            (Kernel::Binary(f), &[x, y]) => f(x, y),
            (Kernel::Predicate(f), &[x]) => return Some(Value::Bool(f(x))),
            _ => return None,
        };
        (!result.is_nan()).then_some(Value::Num(result))
    }
}
