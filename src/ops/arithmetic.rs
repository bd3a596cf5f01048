//! Element-wise `+`, `-`, `*`, `/` and `^` in each class.

use num_traits::Float;

use super::broadcast::{Operand, combine, zip, zip_fast, zip_widened};
use super::complex::{self, multiply_evenly};
use super::exact::{self, Exact};
use super::powers;
use crate::error::Result;
use crate::linalg::TINY_PRODUCT_LIMIT;
use crate::syntax::BinaryOp::{self, *};
use crate::value::parallel::{PIECE, Writer};
use crate::value::{C64, Kind, Number, Scalar, Tensor, Value};
use crate::with_integer_type;

/// `kind` is that of the result, unless a power turns out complex.
#[inline]
pub fn apply(op: BinaryOp, kind: Kind, a: Value, b: Value) -> Result<Value> {
    let (op, a, b) = match op.elementwise() {
        LeftDiv => (Div, b, a),
        op => (op, a, b),
    };
    match kind {
        Kind::Double => real::<f64>(op, a, b),
        Kind::Single => real::<f32>(op, a, b),
        Kind::Complex => with_complex(op, a, b),
        Kind::ComplexSingle => with_complex(op, a.cast(kind)?, b.cast(kind)?)?.cast(kind),
        _ => integer(op, kind, a, b),
    }
}

/// What a mismatch of shapes is blamed on.
pub fn name(op: BinaryOp) -> &'static str {
    match op {
        Add => "operator +",
        Sub => "operator -",
        Mul => "product",
        Pow => "operator .^",
        _ => "quotient",
    }
}

fn real<T: Float + Number>(op: BinaryOp, a: Value, b: Value) -> Result<Value> {
    let (a, b) = (Operand::<T>::new(a)?, Operand::<T>::new(b)?);
    let result = match op {
        Add => combine(name(op), a, b, |x, y| x + y),
        Sub => combine(name(op), a, b, |x, y| x - y),
        Mul => combine(name(op), a, b, |x, y| x * y),
        Div => combine(name(op), a, b, |x, y| x / y),
        _ => return power(a, b),
    };
    Ok(result?.into())
}

#[inline]
pub fn power_is_complex(x: f64, y: f64) -> bool {
    x < 0.0 && y.fract() != 0.0
}

/// `x ^ y` for scalars; NaN where it is complex.
#[inline]
pub fn real_power(x: f64, y: f64) -> f64 {
    if y == 2.0 {
        x * x
    } else if power_is_complex(x, y) {
        f64::NAN
    } else {
        x.powf(y)
    }
}

fn power<T: Float + Number>(a: Operand<T>, b: Operand<T>) -> Result<Value> {
    // Octave multiplies out these powers of an array, which rounds differently from `pow`.
    let shortcut = match *b {
        [y] if a.len() > 1 => y.to_f64(),
        _ => f64::NAN,
    };
    let what = name(Pow);
    let result = match shortcut {
        2.0 => combine(what, a, b, |x, _| x * x),
        3.0 => combine(what, a, b, |x, _| x * x * x),
        -1.0 => combine(what, a, b, |x, _| x.recip()),
        _ => {
            let fractional = || b.iter().any(|y| y.fract() != T::zero());
            if fractional() && a.iter().fold(false, |any, &x| any | (x < T::zero())) {
                let leaves_reals = |x: T, y: T| power_is_complex(x.to_f64(), y.to_f64());
                if zip(what, &a, &b, leaves_reals)?.contains(&true) {
                    let polar = |x: T, y: T| complex::polar_power(x.to_c64(), y.to_f64());
                    let class = Kind::float(size_of::<T>() == size_of::<f32>(), true);
                    return Value::from(zip(what, &a, &b, polar)?).cast(class);
                }
            }
            // The arrays that compiled code handles get the powers that it would give them.
            if a.len() > TINY_PRODUCT_LIMIT && powers::is_easy(shortcut) {
                let run =
                    |xs: &[f64], _: &[f64], out: &mut Writer<f64>| powers::write(xs, shortcut, out);
                return Ok(zip_widened(what, &a, &b, PIECE / 2, &run)?.into());
            }
            zip(what, &a, &b, |x, y| {
                T::from_f64(real_power(x.to_f64(), y.to_f64()))
            })
        }
    };
    Ok(result?.into())
}

/// The operator on complex numbers. A real operand stays real: as a complex number it would make
/// NaN of `Inf * (1 + i)`.
#[inline]
fn complex_rule(op: BinaryOp, real_sides: (bool, bool)) -> fn(C64, C64) -> C64 {
    match (op, real_sides) {
        (Add, (true, _)) => |x, z| x.re + z,
        (Add, (_, true)) => |z, y| z + y.re,
        (Add, _) => |z, w| z + w,
        (Sub, (true, _)) => |x, z| C64::new(x.re - z.re, -z.im),
        (Sub, _) => |z, w| z - w,
        (Mul, (true, _)) => |x, z| z * x.re,
        (Mul, (_, true)) => |z, y| z * y.re,
        (Mul, _) => complex::multiply,
        (Div, (_, true)) => |z, y| z / y.re,
        (Div, _) => complex::divide,
        (_, (true, _)) => |x, z| complex::power_of_real(x.re, z),
        (_, (_, true)) => |z, y| complex::real_power(z, y.re),
        _ => complex::power,
    }
}

/// `*`, `/` or `^` on two numbers, each of which is real if its imaginary part is zero. `None` for
/// a complex power of two reals.
#[inline]
pub fn complex_scalar(op: BinaryOp, a: C64, b: C64) -> Option<C64> {
    match (a.im == 0.0, b.im == 0.0) {
        (true, true) => super::scalar(op, a.re, b.re)?.as_c64(),
        real_sides => {
            // Adding turns the -0 that conjugating a real number leaves into 0.
            let [a, b] = [a, b].map(|z| C64::new(z.re, z.im + 0.0));
            Some(complex_rule(op, real_sides)(a, b))
        }
    }
}

fn with_complex(op: BinaryOp, a: Value, b: Value) -> Result<Value> {
    let real_sides = (!a.kind().is_complex(), !b.kind().is_complex());
    // The commonest rules are inlined, so that they use vector instructions.
    let what = name(op);
    match (op, real_sides) {
        (Add | Mul, (true, false)) if a.shape().broadcast(&b.shape()).is_some() => {
            return with_complex(op, b, a);
        }
        (Add | Sub | Mul | Div, (false, true)) => {
            let (a, b) = (&Operand::<C64>::new(a)?, &Operand::<f64>::new(b)?);
            let result = match op {
                Add => zip_fast(what, a, b, |z, y| z + y),
                Sub => zip_fast(what, a, b, |z, y| z - y),
                Mul => zip_fast(what, a, b, |z, y| z * y),
                _ => zip_fast(what, a, b, |z, y| z / y),
            };
            return Ok(result?.into());
        }
        _ => {}
    }
    let is_square = matches!(b, Value::Num(2.0));
    let (a, b) = (Operand::<C64>::new(a)?, Operand::<C64>::new(b)?);
    let result = match (op, real_sides) {
        (Add, (false, false)) => combine(what, a, b, |z, w| z + w),
        (Sub, (false, false)) => combine(what, a, b, |z, w| z - w),
        (Mul, (false, false)) => combine(what, a, b, multiply_evenly),
        // As in any whole power, the product starts from 1, which matters to infinite parts.
        (Pow, _) if is_square => combine(
            what,
            a,
            b,
            #[inline(always)]
            |z, _| multiply_evenly(C64::ONE, multiply_evenly(z, z)),
        ),
        _ => zip(what, &a, &b, complex_rule(op, real_sides)),
    };
    Ok(result?.into())
}

/// A double holds every result that fits in 32 bits closely enough to round it correctly.
fn integer(op: BinaryOp, kind: Kind, a: Value, b: Value) -> Result<Value> {
    if a.kind() == b.kind() && matches!(op, Add | Sub) {
        return with_integer_type!(kind, |T| {
            let (a, b) = (Operand::<T>::new(a)?, Operand::<T>::new(b)?);
            Ok(match op {
                Add => zip_fast(name(op), &a, &b, T::saturating_add)?.into(),
                _ => zip_fast(name(op), &a, &b, T::saturating_sub)?.into(),
            })
        }, _ => Err(a.wrong_type()));
    }
    if a.kind() == b.kind() && op == Mul {
        exact::with_narrow_type!(kind, |T| {
            let product = |m: T, n: T| match size_of::<T>() {
                1 => T::from_i128((m.to_i128() as i32 * n.to_i128() as i32).into()),
                _ => T::from_f64(m.to_f64() * n.to_f64()),
            };
            return Ok(zip_fast(name(op), &Operand::new(a)?, &Operand::new(b)?, product)?.into());
        }, _ => {});
    }
    if (op != Pow || matches!(b, Value::Num(2.0 | 3.0))) && !exact::is_wide(kind) {
        return real::<f64>(op, a, b)?.cast(kind);
    }
    let f: fn(Exact, Exact) -> i128 = match op {
        Add => |x, y| x.rounded() + y.rounded(),
        Sub => |x, y| x.rounded() - y.rounded(),
        Mul => Exact::times,
        Div => Exact::over,
        _ => Exact::power,
    };
    let (a, b) = (Exact::operand(a)?, Exact::operand(b)?);
    let result: Tensor<i128> = zip(name(op), &a, &b, f)?;
    Ok(exact::saturated(&result, kind))
}
