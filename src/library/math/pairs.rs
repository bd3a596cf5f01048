//! Functions of two numbers, applied to each pair of elements.

use std::f64::consts::PI;

use crate::error::Result;
use crate::interp::{Call, Rest};
use crate::library::arrays::along::sparse_if;
use crate::ops::broadcast::{Operand, zip};
use crate::ops::elementary::{self, ABS, ATAN2, HYPOT, MOD, REM};
use crate::ops::exact::{self, Exact};
use crate::ops::{self, Mapper, Pairing};
use crate::syntax::BinaryOp;
use crate::value::{C64, Csc, Kind, Sparse, Value};
use crate::{bail, builtins, ensure};

/// `mod` or `rem` in each class.
fn left_over(pairing: &'static Pairing, a: Value, b: Value) -> Result<Value> {
    let (who, floored) = (pairing.name, pairing.name == "mod");
    if a.is_sparse() || b.is_sparse() {
        return ops::sparse::combine(a, b, &mut |a, b| left_over(pairing, a, b));
    }
    match a.kind().promote(b.kind()) {
        None if a.kind().is_integer() && b.kind().is_integer() => {
            bail!(
                "{who}: cannot combine {} and {}",
                a.class_name(),
                b.class_name()
            )
        }
        Some(kind) if kind.is_integer() && !exact::is_wide(kind) => pairing.in_class(kind, a, b),
        Some(kind) if kind.is_integer() => {
            let whole = |value: Value| exact::integers(value.cast(kind)?).map(Operand::Many);
            let rest = |m: i128, n: i128| match m.checked_rem(n) {
                None => {
                    if floored {
                        m
                    } else {
                        0
                    }
                }
                Some(rest) if floored && rest.signum() == -n.signum() => rest + n,
                Some(rest) => rest,
            };
            Ok(exact::saturated(
                &zip(who, &whole(a)?, &whole(b)?, rest)?,
                kind,
            ))
        }
        Some(Kind::Single) => {
            let f: fn(f32, f32) -> f32 = if floored {
                elementary::modulus
            } else {
                elementary::remainder
            };
            Ok(zip(who, &Operand::new(a)?, &Operand::new(b)?, f)?.into())
        }
        _ => pairing.apply(a, b),
    }
}

fn real_root(x: f64, n: f64) -> f64 {
    if n < 0.0 {
        return real_root(x, -n).recip();
    }
    let root = match n {
        3.0 => return x.cbrt(),
        _ => x.abs().powf(n.recip()).copysign(x),
    };
    // One step of Newton's method makes exact roots exact.
    let refined = ((n - 1.0) * root + x / root.powf(n - 1.0)) / n;
    if n.fract() == 0.0 && refined.is_finite() && root != 0.0 {
        refined
    } else {
        root
    }
}

/// The quotient rounded as `how` says.
fn whole_quotient(a: Exact, b: Exact, how: fn(f64) -> f64) -> i128 {
    match (a.whole(), b.whole()) {
        (Some(m), Some(n)) if n != 0 => {
            let twice_rest = 2 * (m % n).abs();
            let fraction = match twice_rest {
                0 => 0.0,
                _ if twice_rest < n.abs() => 0.25,
                _ => 0.75,
            };
            m / n + how(fraction * (m.signum() * n.signum()) as f64) as i128
        }
        _ => Exact::Real(how(a.approximate() / b.approximate())).rounded(),
    }
}

builtins!(
    /// R = mod (X, Y)
    ///
    /// X - floor (X ./ Y) .* Y, which has the sign of Y. It is X where Y is 0.
    /// >> mod (-7, 3)
    /// ans = 2
    #[names("mod")]
    #[kernel(MOD.kernel())]
    fn modulus(a: Value, b: Value) -> Result<Value> {
        left_over(&MOD, a, b)
    }

    /// R = rem (X, Y)
    ///
    /// X - fix (X ./ Y) .* Y, which has the sign of X.
    /// >> rem (-7, 3)
    /// ans = -1
    #[kernel(REM.kernel())]
    fn rem(a: Value, b: Value) -> Result<Value> {
        left_over(&REM, a, b)
    }

    /// A = atan2 (Y, X)
    ///
    /// The angle of the point (X, Y), in radians from -pi to pi.
    /// >> atan2 (1, -1)
    /// ans = 2.3562
    #[kernel(ATAN2.kernel())]
    fn atan2(y: Value, x: Value) -> Result<Value> {
        ATAN2.apply(y, x)
    }

    /// A = atan2d (Y, X)
    ///
    /// The angle of the point (X, Y), in degrees from -180 to 180.
    /// >> atan2d (1, -1)
    /// ans = 135
    fn atan2d(y: Value, x: Value) -> Result<Value> {
        ops::elementwise(BinaryOp::Mul, (180.0 / PI).into(), ATAN2.apply(y, x)?)
    }

    /// H = hypot (X, Y, ...)
    ///
    /// The square root of the sum of the squared magnitudes, without overflow on the way.
    /// >> hypot (3, 4)
    /// ans = 5
    #[kernel(HYPOT.kernel())]
    fn hypot(first: Value, second: Value, others: Rest) -> Result<Value> {
        let size = |x: Value| {
            if x.kind().is_complex() {
                ABS.apply(x)
            } else {
                Ok(x)
            }
        };
        let mut others = [second].into_iter().chain(others.0);
        others.try_fold(size(first)?, |total, x| HYPOT.apply(total, size(x)?))
    }

    /// Y = pow2 (X)
    /// Y = pow2 (F, E)
    ///
    /// 2 .^ X, or F .* 2 .^ fix (E).
    /// >> pow2 (3, 4)
    /// ans = 48
    fn pow2(first: Value, exponent: Option<Value>) -> Result<Value> {
        for x in [&first].into_iter().chain(&exponent) {
            ensure!(
                x.kind().is_float(),
                "pow2: wrong type argument '{}'",
                x.type_name()
            );
        }
        let sparse = first.is_sparse();
        let result = match exponent {
            None if !first.kind().is_complex() => {
                static EXP2: Mapper = Mapper::new("pow2", f64::exp2);
                EXP2.apply(first)?
            }
            None => ops::elementwise(BinaryOp::Pow, 2.0.into(), first)?,
            Some(exponent) => {
                let class = Kind::float(
                    first.kind().is_single() || exponent.kind().is_single(),
                    false,
                );
                let scale = |f: f64, e: f64| {
                    if e.is_nan() {
                        e
                    } else {
                        libm::ldexp(f, e as i32)
                    }
                };
                Value::from(zip(
                    "pow2",
                    &Operand::new(first)?,
                    &Operand::new(exponent)?,
                    scale,
                )?)
                .cast(class)?
            }
        };
        sparse_if(sparse, result)
    }

    /// Y = nthroot (X, N)
    ///
    /// The real Nth root of each element. N must be an odd integer where X is negative.
    /// >> nthroot (-32, 5)
    /// ans = -2
    fn nthroot(x: Value, n: Value) -> Result<Value> {
        ensure!(
            !x.kind().is_complex(),
            "nthroot: X must not contain complex values"
        );
        let kind = x.kind().promote(n.kind()).filter(|kind| !kind.is_complex());
        let (xs, degrees) = (Operand::<f64>::new(x)?, Operand::<f64>::new(n)?);
        let Some(kind) = kind.filter(|_| !degrees.contains(&0.0)) else {
            bail!("nthroot: N must be a real nonzero scalar");
        };
        ensure!(
            !zip("nthroot", &xs, &degrees, |x, n| x < 0.0
                && (n % 2.0).abs() != 1.0)?
            .contains(&true),
            "nthroot: N must be an odd integer if X contains negative values"
        );
        Value::from(zip("nthroot", &xs, &degrees, real_root)?).cast(kind)
    }

    /// C = idivide (A, B)
    /// C = idivide (A, B, ROUNDING)
    ///
    /// Divide integers, and round as "fix" (the default), "floor", "ceil" or "round" does.
    /// >> idivide (int32 (7), int32 (2))
    /// ans = 3
    fn idivide(a: Value, b: Value, rounding: Option<String>) -> Result<Value> {
        ensure!(
            a.kind().is_integer() || b.kind().is_integer(),
            "idivide: at least one input (A or B) must be an integer type"
        );
        let Some(kind) = a.kind().promote(b.kind()) else {
            bail!(
                "idivide: integer type of A ({}) must match integer type of B ({})",
                a.class_name(),
                b.class_name()
            );
        };
        let how = match rounding.map(|word| word.to_lowercase()).as_deref() {
            Some("floor") => f64::floor,
            None | Some("fix") => f64::trunc,
            Some("ceil") => f64::ceil,
            Some("round") => f64::round,
            Some(word) => bail!("idivide: unrecognized rounding type '{word}'"),
        };
        if !exact::is_wide(kind) && a.kind() == b.kind() {
            // The quotient of two such integers is never rounded to a whole number.
            let quotient = |m: f64, n: f64| how(m / n);
            return Value::from(zip(
                "quotient",
                &Operand::new(a)?,
                &Operand::new(b)?,
                quotient,
            )?)
            .cast(kind);
        }
        let (a, b) = (Exact::operand(a)?, Exact::operand(b)?);
        Ok(exact::saturated(
            &zip("quotient", &a, &b, |a, b| whole_quotient(a, b, how))?,
            kind,
        ))
    }

    /// Z = complex (RE, IM)
    /// Z = complex (X)
    ///
    /// RE + IM * i, which stays complex even if IM is all zeros.
    /// >> complex (1, 2)
    /// ans =  1 + 2i
    fn complex(call: &mut Call, re: Value, im: Option<Value>) -> Result<Value> {
        if im.is_none() && re.kind().is_complex() {
            return Ok(re);
        }
        let im = im.unwrap_or_default();
        ensure!(
            re.kind().is_arithmetic() && im.kind().is_arithmetic(),
            "{}: invalid conversion",
            call.name
        );
        ensure!(
            re.shape().broadcast(&im.shape()).is_some(),
            "complex: dimension mismatch"
        );
        let (single, sparse) = (
            re.kind().is_single() || im.kind().is_single(),
            re.is_sparse() || im.is_sparse(),
        );
        let zs = zip("complex", &Operand::new(re)?, &Operand::new(im)?, C64::new)?;
        // Naming the variant keeps an imaginary part that is all zeros.
        Ok(match (sparse, single) {
            (true, _) => Sparse::Complex(Csc::from_dense(&zs)?).into(),
            (_, true) => Value::ComplexSingle(Value::Complex(zs).into_tensor()?),
            _ => Value::Complex(zs),
        })
    }
);
