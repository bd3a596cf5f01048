//! Operations on the bits of whole numbers. A double has 53 bits and a single 24.

use crate::error::{Error, Result};
use crate::library::arrays::along::sparse_if;
use crate::library::together::{self, zip_together};
use crate::ops::Kernel;
use crate::ops::broadcast::{Operand, zip};
use crate::ops::exact::integers;
use crate::value::{Kind, Scalar, Tensor, Value};
use crate::{bail, builtins, ensure, with_integer_type};

#[derive(Clone, Copy)]
enum Logic {
    And,
    Or,
    Xor,
}

impl Logic {
    #[inline]
    fn of<T: num_traits::PrimInt>(self, a: T, b: T) -> T {
        match self {
            Logic::And => a & b,
            Logic::Or => a | b,
            Logic::Xor => a ^ b,
        }
    }

    #[inline]
    fn of_reals(self, a: f64, b: f64) -> f64 {
        self.of(u64::from_f64(a), u64::from_f64(b)) as f64
    }

    fn apply(self, who: &str, a: Value, b: Value) -> Result<Value> {
        let has_bits =
            |kind: Kind| kind.is_arithmetic() && !kind.is_complex() && kind != Kind::Char;
        ensure!(
            has_bits(a.kind()) && has_bits(b.kind()),
            "{who}: invalid operand type"
        );
        let kind = match (a.kind(), b.kind()) {
            (Kind::Logical, Kind::Logical) => Some(Kind::Logical),
            (left, right) => left.promote(right),
        };
        let kind =
            kind.ok_or_else(|| Error::new(format!("{who}: must have matching operand types")))?;
        together::common_shape(who, &[&a.shape(), &b.shape()])?;
        let sparse = a.is_sparse() || b.is_sparse();
        let result = with_integer_type!(kind, |T| {
            zip(who, &Operand::<T>::new(a)?, &Operand::new(b)?, move |a, b| self.of(a, b))?.into()
        }, _ => {
            let numbers = zip(who, &Operand::new(a)?, &Operand::new(b)?, move |a, b| self.of_reals(a, b))?;
            Value::from(numbers).cast(kind)?
        });
        sparse_if(sparse, result)
    }
}

/// How many bits a class has.
fn width(who: &str, kind: Kind) -> Result<i128> {
    Ok(match kind {
        Kind::Double => 53,
        Kind::Single => 24,
        _ => with_integer_type!(kind, |T| T::BITS.into(), _ => {
            bail!("{who}: not defined for {} objects", kind.class_name())
        }),
    })
}

/// The numbers in a class. Bits beyond an integer class are dropped.
fn wrapped(numbers: &Tensor<i128>, kind: Kind) -> Result<Value> {
    with_integer_type!(kind, |T| Ok(numbers.map(|&n| n as T).into()), _ => {
        Value::from(numbers.map(|&n| n as f64)).cast(kind)
    })
}

fn ones(count: i128) -> i128 {
    (1 << count.clamp(0, 64)) - 1
}

/// The positions of bits, counted from 0.
fn bit_positions(who: &str, kind: Kind, positions: Value) -> Result<Tensor<i128>> {
    let (width, positions) = (width(who, kind)?, integers(positions)?);
    ensure!(
        positions.iter().all(|n| (1..=width).contains(n)),
        "{who}: N must be in the range [1,{width}]"
    );
    Ok(positions.map(|n| n - 1))
}

#[inline]
fn shifted_real(x: f64, by: i32, mask: u64) -> f64 {
    let bits = x.abs() as u64;
    let moved = if by < 0 {
        bits.unbounded_shr(by.unsigned_abs())
    } else {
        bits.unbounded_shl(by as u32)
    };
    ((moved & mask) as f64).copysign(x) + 0.0
}

builtins!(
    /// Z = bitand (X, Y)
    ///
    /// The bits that are set in both X and Y.
    /// >> bitand (12, 10)
    /// ans = 8
    #[kernel(Kernel::Binary(|a, b| Logic::And.of_reals(a, b)))]
    fn bitand(a: Value, b: Value) -> Result<Value> {
        Logic::And.apply("bitand", a, b)
    }

    /// Z = bitor (X, Y)
    ///
    /// The bits that are set in X or in Y.
    /// >> bitor (12, 10)
    /// ans = 14
    #[kernel(Kernel::Binary(|a, b| Logic::Or.of_reals(a, b)))]
    fn bitor(a: Value, b: Value) -> Result<Value> {
        Logic::Or.apply("bitor", a, b)
    }

    /// Z = bitxor (X, Y)
    ///
    /// The bits in which X and Y differ.
    /// >> bitxor (12, 10)
    /// ans = 6
    #[kernel(Kernel::Binary(|a, b| Logic::Xor.of_reals(a, b)))]
    fn bitxor(a: Value, b: Value) -> Result<Value> {
        Logic::Xor.apply("bitxor", a, b)
    }

    /// Y = bitshift (X, N)
    /// Y = bitshift (X, N, BITS)
    ///
    /// Move the bits of X left by N, or right if N is negative, and keep the lowest BITS of them.
    /// >> bitshift (3, 2)
    /// ans = 12
    #[kernel(Kernel::Binary(|x, by| shifted_real(x, by as i32, (1 << 53) - 1)))]
    fn bitshift(x: Value, by: Tensor<f64>, kept: Option<isize>) -> Result<Value> {
        let (kind, width) = (x.kind(), width("bitshift", x.kind())?);
        let mask = ones(kept.map_or(width, |kept| width.min(kept as i128)));
        if kind.is_float() {
            let shift = |[x, by]: [f64; 2]| shifted_real(x, by as i32, mask as u64);
            return Value::from(zip_together("bitshift", [&x.to_tensor()?, &by], shift)?)
                .cast(kind);
        }
        let is_signed = matches!(kind, Kind::I8 | Kind::I16 | Kind::I32 | Kind::I64);
        let mask = mask | i128::from(is_signed) << (width - 1);
        let by = by.map(|&by| (by as i128).clamp(-64, 64));
        let shift = |[x, by]: [i128; 2]| mask & if by < 0 { x >> -by } else { x << by };
        wrapped(
            &zip_together("bitshift", [&integers(x)?, &by], shift)?,
            kind,
        )
    }

    /// Y = bitcmp (X)
    /// Y = bitcmp (X, BITS)
    ///
    /// Flip all the bits of X, or only keep and flip its lowest BITS.
    /// >> bitcmp (uint8 (5))
    /// ans = 250
    fn bitcmp(x: Value, kept: Option<isize>) -> Result<Value> {
        let (kind, width) = (x.kind(), width("bitcmp", x.kind())?);
        let mask = ones(kept.map_or(width, |kept| width.min(kept as i128)));
        wrapped(&integers(x)?.map(|n| !n & mask), kind)
    }

    /// TF = bitget (X, N)
    ///
    /// Whether bit N of X is set, where the lowest is bit 1.
    /// >> bitget (5, 3)
    /// ans = 1
    fn bitget(x: Value, positions: Value) -> Result<Tensor<bool>> {
        let positions = bit_positions("bitget", x.kind(), positions)?;
        zip_together("bitget", [&integers(x)?, &positions], |[x, n]| {
            x >> n & 1 == 1
        })
    }

    /// Y = bitset (X, N)
    /// Y = bitset (X, N, VALUE)
    ///
    /// X with bit N set, or cleared where VALUE is 0.
    /// >> bitset (1, 3)
    /// ans = 5
    fn bitset(x: Value, positions: Value, value: Option<Value>) -> Result<Value> {
        let (kind, positions) = (x.kind(), bit_positions("bitset", x.kind(), positions)?);
        let values = value
            .unwrap_or(true.into())
            .to_logical()?
            .map(|&set| i128::from(set));
        let set = |[x, n, bit]: [i128; 3]| x & !(1 << n) | bit << n;
        wrapped(
            &zip_together("bitset", [&integers(x)?, &positions, &values], set)?,
            kind,
        )
    }
);
