//! Functions of one number, applied to each element.

use std::f64::consts::PI;

use crate::error::Result;
use crate::interp::{Builtin, Call};
use crate::ops::elementary::*;
use crate::ops::{self, Kernel, Mapper, complex};
use crate::syntax::BinaryOp;
use crate::value::parallel::{Writer, vectorized};
use crate::value::{C64, Kind, Tensor, Value, is_na};
use crate::{adapt, builtins, ensure};

macro_rules! help {
    ($name:literal, $what:literal, $example:literal => $shown:literal) => {
        concat!(
            "Y = ", $name, " (X)\n\n", $what, "\n>> ", $example, "\n", $shown
        )
    };
}

macro_rules! mapper {
    ($name:literal $(| $alias:literal)*, $mapper:expr, $what:literal, $example:literal => $shown:literal) => {{
        static MAPPER: &Mapper = &$mapper;
        let run: crate::interp::NativeFn = adapt!(|x: Value| MAPPER.apply(x));
        Builtin::new(&[$name $(, $alias)*], help!($name, $what, $example => $shown), run)
            .with_kernel(MAPPER.kernel())
    }};
}

pub(crate) use {help, mapper};

/// `1 / f(x)`
macro_rules! reciprocal {
    ($name:literal, $f:ident, $($help:tt)+) => {
        mapper!($name, Mapper::new($name, |x| (ops::elementary::$f.scalar)(x).recip())
            .complex(|z| inverse($f.complex.map_or(z, |f| f(z)))), $($help)+)
    };
}

/// `f(1 / x)`, which may be complex where `f` is.
macro_rules! of_reciprocal {
    ($name:literal, $f:ident, $what:literal, $example:literal => $shown:literal) => {
        Builtin::new(&[$name], help!($name, $what, $example => $shown), adapt!(|x: Value| {
            let x = if x.kind().is_integer() { x.cast(Kind::Double)? } else { x };
            $f.apply(ops::elementwise(BinaryOp::Div, 1.0.into(), x)?)
        }))
    };
}

/// Tests the real and the imaginary part, and joins the answers.
macro_rules! predicate {
    ($name:literal, $test:expr, $join:tt, $what:literal, $example:literal => $shown:literal) => {
        Builtin::new(&[$name], help!($name, $what, $example => $shown), adapt!(|x: Value| {
            classify($name, x, $test, |z| $test(z.re) $join $test(z.im))
        }))
        .with_kernel(Kernel::Predicate($test))
    };
}

fn inverse(z: C64) -> C64 {
    complex::divide(1.0.into(), z)
}

fn classify(
    who: &str,
    x: Value,
    real: impl Fn(f64) -> bool + Sync + Copy,
    complex: impl Fn(C64) -> bool + Sync + Copy,
) -> Result<Value> {
    ensure!(
        x.kind().is_arithmetic(),
        "{who}: not defined for {}",
        x.type_name()
    );
    let mut dense = |x: Value| {
        let truths = match x.kind() {
            Kind::Complex | Kind::ComplexSingle => x.into_tensor()?.map_fast(complex),
            Kind::Single => x.into_tensor()?.map_fast(move |x: f32| real(x.into())),
            _ => x.into_tensor()?.map_fast(real),
        };
        Ok(truths?.into())
    };
    match x.as_sparse() {
        Some(sparse) => ops::sparse::map(sparse, &mut dense),
        None => dense(x),
    }
}

/// Reducing the angle in degrees first makes the zeros of its sine exact.
#[inline(always)]
fn radians(degrees: f64) -> f64 {
    match modulus(degrees - 180.0, 360.0) - 180.0 {
        -180.0 => 0.0,
        angle => angle / 180.0 * PI,
    }
}

fn sine_of_degrees(x: f64) -> f64 {
    (SIN.scalar)(vectorized(
        #[inline(always)]
        || radians(x),
    ))
}

/// The mapper for the sine of `$degrees (x)` degrees.
macro_rules! sine {
    ($name:literal, $degrees:expr) => {
        Mapper::new($name, |x| sine_of_degrees($degrees(x))).approximate_block(|xs, out| {
            let mut angles = [0.0; 256];
            for xs in xs.chunks(angles.len()) {
                let mut reduced = Writer::over(&mut angles);
                vectorized(
                    #[inline(always)]
                    || {
                        reduced.map(
                            xs,
                            #[inline(always)]
                            |x| radians($degrees(x)),
                        )
                    },
                );
                SIN.write(&angles[..xs.len()], out);
            }
        })
    };
}

/// The degrees in `x` half turns, less whole turns.
#[inline(always)]
fn half_turns(x: f64) -> f64 {
    (x - 2.0 * (x / 2.0).trunc()) * 180.0
}

fn complex_sine_of_degrees(z: C64, phase: f64) -> C64 {
    let (sine, cosine) = (
        sine_of_degrees(z.re + phase),
        sine_of_degrees(z.re + phase + 90.0),
    );
    let growth = z.im / 180.0 * PI;
    C64::new(sine * growth.cosh(), cosine * growth.sinh())
}

fn tangent_of_degrees(x: f64) -> f64 {
    match (REM.scalar)(x, 180.0).abs() {
        0.0 => 0.0,
        90.0 => f64::INFINITY,
        _ => (x / 180.0 * PI).tan(),
    }
}

/// C's `frexp` with no branch.
#[inline(always)]
fn split(x: f64) -> (f64, f64) {
    const EXPONENT: u64 = 0x7ff << 52;
    let is_tiny = x.abs() < f64::MIN_POSITIVE;
    let (normal, bias) = if is_tiny {
        (x * (1u64 << 54) as f64, 1076)
    } else {
        (x, 1022)
    };
    let fraction = f64::from_bits(normal.to_bits() & !EXPONENT | 0.5f64.to_bits());
    match (x != 0.0) & x.is_finite() {
        true => (
            fraction,
            f64::from(((normal.to_bits() & EXPONENT) >> 52) as i32 - bias),
        ),
        false => (x, 0.0),
    }
}

fn next_power_of_two(x: f64) -> f64 {
    match split(x.abs()) {
        _ if !x.is_finite() => x.abs(),
        (fraction, exponent) => exponent - f64::from(fraction == 0.5),
    }
}

static ASIND: Mapper = Mapper::new("asind", |x| x.asin() * 180.0 / PI)
    .domain(-1.0, 1.0)
    .complex(|z| complex::asin(z) * 180.0 / PI);
static ACOSD: Mapper = Mapper::new("acosd", |x| x.acos() * 180.0 / PI)
    .domain(-1.0, 1.0)
    .complex(|z| complex::acos(z) * 180.0 / PI);
static ATAND: Mapper =
    Mapper::new("atand", |x| 180.0 / PI * x.atan()).complex(|z| 180.0 / PI * complex::atan(z));

#[rustfmt::skip]
pub const MAPPERS: &[Builtin] = &[
    mapper!("abs", ABS, "The magnitude of each element.", "abs (3 - 4i)" => "ans = 5"),
    mapper!("sign", SIGN, "-1, 0 or 1 as each element is negative, zero or positive; X / abs (X) if it is complex.", "sign (-2)" => "ans = -1"),
    mapper!("real", REAL, "The real part of each element.", "real (3 - 4i)" => "ans = 3"),
    mapper!("imag", IMAG, "The imaginary part of each element.", "imag (3 - 4i)" => "ans = -4"),
    mapper!("conj", CONJ, "The complex conjugate of each element.", "conj (3 - 4i)" => "ans =  3 + 4i"),
    mapper!("angle" | "arg", ARG, "The angle of each complex number, in radians from -pi to pi.", "angle (-1)" => "ans = 3.1416"),
    mapper!("floor", FLOOR, "Round each element down to a whole number.", "floor (-2.5)" => "ans = -3"),
    mapper!("ceil", CEIL, "Round each element up to a whole number.", "ceil (-2.5)" => "ans = -2"),
    mapper!("fix", FIX, "Round each element towards zero.", "fix (-2.7)" => "ans = -2"),
    mapper!("sqrt", SQRT, "The square root of each element, complex where it is negative.", "sqrt (16)" => "ans = 4"),
    mapper!("cbrt", CBRT, "The real cube root of each element.", "cbrt (-8)" => "ans = -2"),
    mapper!("exp", EXP, "e to the power of each element.", "exp (1)" => "ans = 2.7183"),
    mapper!("expm1", EXPM1, "exp (X) - 1, accurate also for small X.", "expm1 (1e-20)" => "ans = 1.0000e-20"),
    mapper!("log", LOG, "The natural logarithm of each element.", "log (e)" => "ans = 1"),
    mapper!("log10", LOG10, "The base-10 logarithm of each element.", "log10 (1000)" => "ans = 3"),
    mapper!("log1p", LOG1P, "log (1 + X), accurate also for small X.", "log1p (1e-20)" => "ans = 1.0000e-20"),
    mapper!("sin", SIN, "The sine of each angle in radians.", "sin (pi / 2)" => "ans = 1"),
    mapper!("cos", COS, "The cosine of each angle in radians.", "cos (pi)" => "ans = -1"),
    mapper!("tan", TAN, "The tangent of each angle in radians.", "tan (1)" => "ans = 1.5574"),
    mapper!("asin", ASIN, "The angle in radians whose sine is X.", "asin (1)" => "ans = 1.5708"),
    mapper!("acos", ACOS, "The angle in radians whose cosine is X.", "acos (-1)" => "ans = 3.1416"),
    mapper!("atan", ATAN, "The angle in radians whose tangent is X.", "atan (1)" => "ans = 0.7854"),
    mapper!("sinh", SINH, "The hyperbolic sine of each element.", "sinh (1)" => "ans = 1.1752"),
    mapper!("cosh", COSH, "The hyperbolic cosine of each element.", "cosh (1)" => "ans = 1.5431"),
    mapper!("tanh", TANH, "The hyperbolic tangent of each element.", "tanh (1)" => "ans = 0.7616"),
    mapper!("asinh", ASINH, "The inverse of sinh.", "asinh (1)" => "ans = 0.8814"),
    mapper!("acosh", ACOSH, "The inverse of cosh.", "acosh (2)" => "ans = 1.3170"),
    mapper!("atanh", ATANH, "The inverse of tanh.", "atanh (0.5)" => "ans = 0.5493"),
    reciprocal!("sec", COS, "The secant, 1 ./ cos (X).", "sec (1)" => "ans = 1.8508"),
    reciprocal!("csc", SIN, "The cosecant, 1 ./ sin (X).", "csc (1)" => "ans = 1.1884"),
    reciprocal!("cot", TAN, "The cotangent, 1 ./ tan (X).", "cot (1)" => "ans = 0.6421"),
    reciprocal!("sech", COSH, "The hyperbolic secant, 1 ./ cosh (X).", "sech (1)" => "ans = 0.6481"),
    reciprocal!("csch", SINH, "The hyperbolic cosecant, 1 ./ sinh (X).", "csch (1)" => "ans = 0.8509"),
    reciprocal!("coth", TANH, "The hyperbolic cotangent, 1 ./ tanh (X).", "coth (1)" => "ans = 1.3130"),
    of_reciprocal!("asec", ACOS, "The angle in radians whose secant is X.", "asec (2)" => "ans = 1.0472"),
    of_reciprocal!("acsc", ASIN, "The angle in radians whose cosecant is X.", "acsc (2)" => "ans = 0.5236"),
    of_reciprocal!("acot", ATAN, "The angle in radians whose cotangent is X.", "acot (2)" => "ans = 0.4636"),
    of_reciprocal!("asech", ACOSH, "The inverse of sech.", "asech (0.5)" => "ans = 1.3170"),
    of_reciprocal!("acsch", ASINH, "The inverse of csch.", "acsch (2)" => "ans = 0.4812"),
    of_reciprocal!("acoth", ATANH, "The inverse of coth.", "acoth (2)" => "ans = 0.5493"),
    mapper!("sind", sine!("sind", |x| x).complex(|z| complex_sine_of_degrees(z, 0.0)),
        "The sine of each angle in degrees.", "sind (180)" => "ans = 0"),
    mapper!("cosd", sine!("cosd", |x| x + 90.0).complex(|z| complex_sine_of_degrees(z, 90.0)),
        "The cosine of each angle in degrees.", "cosd (90)" => "ans = 0"),
    mapper!("tand", Mapper::new("tand", tangent_of_degrees).complex(|z| complex::tan(z / 180.0 * PI)),
        "The tangent of each angle in degrees.", "tand (90)" => "ans = Inf"),
    mapper!("asind", ASIND,
        "The angle in degrees whose sine is X.", "asind (1)" => "ans = 90"),
    mapper!("acosd", ACOSD,
        "The angle in degrees whose cosine is X.", "acosd (0)" => "ans = 90"),
    mapper!("atand", ATAND,
        "The angle in degrees whose tangent is X.", "atand (1)" => "ans = 45"),
    mapper!("secd", Mapper::new("secd", |x| sine_of_degrees(x + 90.0).recip()).complex(|z| inverse(complex_sine_of_degrees(z, 90.0))),
        "The secant of each angle in degrees.", "secd (180)" => "ans = -1"),
    mapper!("cscd", Mapper::new("cscd", |x| sine_of_degrees(x).recip()).complex(|z| inverse(complex_sine_of_degrees(z, 0.0))),
        "The cosecant of each angle in degrees.", "cscd (90)" => "ans = 1"),
    mapper!("cotd", Mapper::new("cotd", |x| tangent_of_degrees(x).recip()).complex(|z| inverse(complex::tan(z / 180.0 * PI))),
        "The cotangent of each angle in degrees.", "cotd (90)" => "ans = 0"),
    of_reciprocal!("asecd", ACOSD, "The angle in degrees whose secant is X.", "asecd (-1)" => "ans = 180"),
    of_reciprocal!("acscd", ASIND, "The angle in degrees whose cosecant is X.", "acscd (1)" => "ans = 90"),
    of_reciprocal!("acotd", ATAND, "The angle in degrees whose cotangent is X.", "acotd (1)" => "ans = 45"),
    mapper!("sinpi", sine!("sinpi", half_turns).complex(|z| complex_sine_of_degrees(z * 180.0, 0.0)),
        "sin (pi * X), which is exactly 0 for whole X.", "sinpi (7)" => "ans = 0"),
    mapper!("cospi", sine!("cospi", |x| half_turns(x) + 90.0).complex(|z| complex_sine_of_degrees(z * 180.0, 90.0)),
        "cos (pi * X), which is exactly 0 halfway between whole X.", "cospi (0.5)" => "ans = 0"),
    mapper!("roundb", Mapper::new("roundb", f64::round_ties_even).complex(|z| C64::new(z.re.round_ties_even(), z.im.round_ties_even())),
        "Round each element to the nearest whole number, and halves to the even one.", "roundb (2.5)" => "ans = 2"),
    mapper!("deg2rad", DEG2RAD,
        "Convert angles from degrees to radians.", "deg2rad (180)" => "ans = 3.1416"),
    mapper!("rad2deg", RAD2DEG,
        "Convert angles from radians to degrees.", "rad2deg (pi)" => "ans = 180"),
    mapper!("nextpow2", Mapper::new("nextpow2", next_power_of_two).integer(|n| n.unsigned_abs().next_power_of_two().ilog2().into()),
        "The least whole P for which 2^P is at least abs (X).", "nextpow2 (100)" => "ans = 7"),
    predicate!("signbit", f64::is_sign_negative, ||, "Which elements have their sign bit set, as -0 has.", "signbit (-0)" => "ans = 1"),
    predicate!("isnan", f64::is_nan, ||, "Which elements are NaN.", "disp (isnan ([1, NaN]))" => "   0  1"),
    predicate!("isna", is_na, ||, "Which elements are NA, the missing value.", "disp (isna ([NaN, NA]))" => "   0  1"),
    predicate!("isinf", f64::is_infinite, ||, "Which elements are infinite.", "disp (isinf ([1, -Inf]))" => "   0  1"),
    predicate!("isfinite", f64::is_finite, &&, "Which elements are neither infinite nor NaN.", "disp (isfinite ([1, NaN]))" => "   1  0"),
];

builtins!(
    /// Y = round (X)
    /// Y = round (X, N)
    /// Y = round (X, N, "significant")
    ///
    /// Round each element to the nearest whole number, or to N decimals or significant digits.
    /// Halves round away from zero.
    /// >> round (2.5)
    /// ans = 3
    #[kernel(ROUND.kernel())]
    fn round(x: Value, digits: Option<isize>, how: Option<String>) -> Result<Value> {
        let Some(digits) = digits else {
            return ROUND.apply(x);
        };
        let significant = how.as_deref() == Some("significant");
        ensure!(
            significant && digits > 0 || how.as_deref().is_none_or(|how| how == "decimals"),
            "round: TYPE must be \"decimals\", or \"significant\" with a positive N"
        );
        ensure!(
            x.kind().is_arithmetic(),
            "round: not defined for {}",
            x.type_name()
        );
        let rounded = |x: f64| {
            let leading = if significant {
                x.abs().log10().floor() + 1.0
            } else {
                0.0
            };
            let decimals = digits as f64 - leading;
            let scale = 10f64.powf(decimals.abs().min(308.0));
            match decimals >= 0.0 {
                true if (x * scale).abs() < 1e16 => (x * scale).round() / scale,
                true => x,
                false => (x / scale).round() * scale,
            }
        };
        let kind = x.kind().promote(Kind::Double).unwrap_or(Kind::Double);
        Value::from(
            x.into_tensor()?
                .map(|z: &C64| C64::new(rounded(z.re), rounded(z.im))),
        )
        .cast(kind)
    }

    /// Y = log2 (X)
    /// [F, E] = log2 (X)
    ///
    /// The base-2 logarithm of each element. With two outputs, X = F .* 2 .^ E where abs (F) is
    /// at least 0.5 and less than 1.
    /// >> log2 (8)
    /// ans = 3
    #[kernel(LOG2.kernel())]
    fn log2(call: &mut Call, x: Value) -> Result<(Value, Option<Value>)> {
        if call.nargout < 2 {
            return Ok((LOG2.apply(x)?, None));
        }
        let class = Kind::float(x.kind().is_single(), false);
        if !x.kind().is_complex() {
            let xs = x.into_tensor()?;
            let fractions = Value::from(xs.map_fast(
                #[inline(always)]
                |x| split(x).0,
            )?);
            let exponents = Value::from(xs.map_fast(
                #[inline(always)]
                |x| split(x).1,
            )?);
            return Ok((fractions.cast(class)?, Some(exponents.cast(class)?)));
        }
        let zs = x.into_tensor::<C64>()?;
        let exponents = zs.map(|z| {
            if z.is_finite() {
                libm::frexp(z.norm()).1
            } else {
                0
            }
        });
        let fraction = |k: usize| {
            C64::new(
                libm::ldexp(zs[k].re, -exponents[k]),
                libm::ldexp(zs[k].im, -exponents[k]),
            )
        };
        let fractions = Value::from(Tensor::generate(zs.shape(), fraction)?);
        Ok((
            fractions.cast(class)?,
            Some(Value::from(exponents).cast(class)?),
        ))
    }
);
