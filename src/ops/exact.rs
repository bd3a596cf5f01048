//! Arithmetic that keeps every bit of a 64-bit integer, also beside a double.

use std::cmp::Ordering;

use num_traits::Float;

use super::broadcast::Operand;
use crate::error::Result;
use crate::value::{Kind, Scalar, Tensor, Value};
use crate::with_integer_type;

#[derive(Clone, Copy)]
pub enum Exact {
    Int(i128),
    Real(f64),
}

use Exact::{Int, Real};

/// Beyond every integer class, and far enough from the ends of `i128` to add two.
const HUGE: i128 = 1 << 100;

/// Runs `$body` with `$T` as the type of a single, or of an integer that a double holds exactly.
macro_rules! with_narrow_type {
    ($kind:expr, |$T:ident| $body:expr, _ => $other:expr) => {
        $crate::with_type!($kind, |$T| $body, _ => $other;
            Single = f32, I8 = i8, I16 = i16, I32 = i32, U8 = u8, U16 = u16, U32 = u32)
    };
}
pub(super) use with_narrow_type;

/// Whether a double cannot hold all values of this kind.
pub fn is_wide(kind: Kind) -> bool {
    matches!(kind, Kind::I64 | Kind::U64)
}

/// The elements of an array, rounded if they are not integers.
pub fn integers(value: Value) -> Result<Tensor<i128>> {
    with_integer_type!(value.kind(), |T| value.into_tensor::<T>()?.map_costly(T::to_i128), _ => {
        value.into_tensor::<f64>()?.map_costly(rounded)
    })
}

/// The nearest values in the integer class `kind`.
pub fn saturated(numbers: &Tensor<i128>, kind: Kind) -> Value {
    with_integer_type!(kind, |T| numbers.map(|&n| T::from_i128(n)).into(), _ => {
        numbers.map(|&n| n as f64).into()
    })
}

fn rounded(x: f64) -> i128 {
    match x.abs() < i64::MAX as f64 {
        true => i64::from_f64(x).into(),
        false => (x as i128).clamp(-HUGE, HUGE),
    }
}

impl Exact {
    pub fn operand(value: Value) -> Result<Operand<Exact>> {
        if let Value::Num(x) = value {
            return Ok(Operand::One([Real(x)]));
        }
        Ok(Operand::Many(with_integer_type!(value.kind(), |T| {
            value.into_tensor::<T>()?.map_costly(|n| Int(n.to_i128()))?
        }, _ => value.into_tensor::<f64>()?.map_costly(Real)?)))
    }

    pub fn rounded(self) -> i128 {
        match self {
            Int(n) => n,
            Real(x) => rounded(x),
        }
    }

    pub fn approximate(self) -> f64 {
        match self {
            Int(n) => n as f64,
            Real(x) => x,
        }
    }

    pub fn whole(self) -> Option<i128> {
        match self {
            Int(n) => Some(n),
            Real(x) => (x.fract() == 0.0 && x.abs() < HUGE as f64).then_some(x as i128),
        }
    }

    pub fn times(self, other: Exact) -> i128 {
        match (self, other) {
            (Int(m), Int(n)) => m.saturating_mul(n),
            (Int(n), Real(x)) | (Real(x), Int(n)) if x.is_finite() => {
                let (mantissa, exponent, sign) = x.integer_decode();
                let product = n * i128::from(mantissa) * i128::from(sign);
                match exponent {
                    0.. => product.saturating_mul(1 << exponent.min(100)),
                    ..-120 => 0,
                    _ => nearest_quotient(product, 1 << -exponent),
                }
            }
            _ => rounded(self.approximate() * other.approximate()),
        }
    }

    pub fn over(self, other: Exact) -> i128 {
        match (self, other.whole()) {
            (Real(_), _) | (_, Some(0)) => rounded(self.approximate() / other.approximate()),
            (Int(m), Some(n)) => nearest_quotient(m, n),
            (Int(_), None) => self.times(Real(other.approximate().recip())),
        }
    }

    pub fn power(self, exponent: Exact) -> i128 {
        match (self, exponent, exponent.whole()) {
            (Int(base @ (1 | -1)), _, Some(n)) => base.pow((n & 1) as u32),
            (Int(_), Int(..0), _) => 0,
            (Int(base), _, Some(n @ 0..128)) => base.saturating_pow(n as u32),
            _ => rounded(self.approximate().powf(exponent.approximate())),
        }
    }

    pub fn order(self, other: Exact) -> Option<Ordering> {
        match self.approximate().partial_cmp(&other.approximate())? {
            // Numbers that round to the same double as a wide integer are whole.
            Ordering::Equal => Some(self.rounded().cmp(&other.rounded())),
            order => Some(order),
        }
    }
}

/// Halves round away from zero.
fn nearest_quotient(m: i128, n: i128) -> i128 {
    (m.abs() + n.abs() / 2) / n.abs() * m.signum() * n.signum()
}
