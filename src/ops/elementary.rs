//! The elementary functions, as [`Mapper`]s and [`Pairing`]s.

use std::f64::consts::{LN_2, LN_10, PI};

use num_traits::Float;

use super::broadcast::zip_run;
use super::complex::{self, system};
use super::mapper::{Mapper, Pairing};
use super::transcendental::{self, Cos, Exp, Log, Series, Sin, Tanh};
use crate::error::Result;
use crate::value::parallel::vectorized;
use crate::value::{C64, Element, Scalar, Tensor, Value};
use crate::with_integer_type;

/// A mapper that is a few instructions on a processor that has the right ones.
macro_rules! inlined {
    ($name:literal, $f:expr) => {
        Mapper::new($name, |x| {
            vectorized(
                #[inline(always)]
                move || $f(x),
            )
        })
        .block(|xs, out| {
            vectorized(
                #[inline(always)]
                || out.map(xs, $f),
            )
        })
    };
}

macro_rules! rounding {
    ($name:literal, $f:path) => {
        inlined!($name, $f)
            .complex(|z| C64::new($f(z.re), $f(z.im)))
            .integer(|n| n)
            .shortcut(|x| x.kind().is_integer().then(|| Ok(x.clone())))
    };
}

macro_rules! pairing {
    ($name:literal, $f:expr) => {
        Pairing {
            name: $name,
            scalar: |x, y| {
                vectorized(
                    #[inline(always)]
                    move || $f(x, y),
                )
            },
            block: |a, b, out| {
                vectorized(
                    #[inline(always)]
                    || zip_run(a, b, out, $f),
                )
            },
        }
    };
}

const fn series<S: Series>(name: &'static str) -> Mapper {
    Mapper::new(name, S::system).approximate_block(transcendental::block::<S>)
}

/// Declares each function, and a look-up by name for the evaluator of formulas.
macro_rules! table {
    ($find:ident -> $type:ty: $($constant:ident = $definition:expr;)+) => {
        $(pub static $constant: $type = $definition;)+

        pub fn $find(name: &str) -> Option<&'static $type> {
            [$(&$constant),+].into_iter().find(|function| function.name == name)
        }
    };
}

const INF: f64 = f64::INFINITY;

table! { mapper_named -> Mapper:
    ABS = inlined!("abs", f64::abs).complex(|z| z.norm().into()).integer(i128::abs)
        .shortcut(magnitude);
    SIGN = inlined!("sign", sign).complex(complex_sign).integer(i128::signum).shortcut(integer_sign);
    REAL = inlined!("real", |x| x).complex(|z| z.re.into()).integer(|n| n).shortcut(real_part);
    IMAG = inlined!("imag", |_| 0.0).complex(|z| z.im.into()).integer(|_| 0).shortcut(imaginary_part);
    CONJ = inlined!("conj", |x| x).complex(|z| z.conj()).integer(|n| n).shortcut(conjugated);
    ARG = inlined!("arg", |x: f64| if x.is_sign_negative() & !x.is_nan() { PI } else { 0.0 })
        .complex(|z| z.arg().into()).shortcut(argument);
    FLOOR = rounding!("floor", f64::floor);
    CEIL = rounding!("ceil", f64::ceil);
    ROUND = rounding!("round", f64::round);
    FIX = rounding!("fix", f64::trunc);
    SQRT = inlined!("sqrt", f64::sqrt).domain(0.0, INF).complex(complex::sqrt);
    DEG2RAD = inlined!("deg2rad", |x| x * (PI / 180.0)).complex(|z| z * (PI / 180.0));
    RAD2DEG = inlined!("rad2deg", |x| x * (180.0 / PI)).complex(|z| z * (180.0 / PI));
    CBRT = Mapper::new("cbrt", f64::cbrt);
    EXP = series::<Exp>("exp").complex(complex::exp);
    EXPM1 = Mapper::new("expm1", f64::exp_m1).complex(complex::exp_m1);
    LOG = series::<Log>("log").domain(0.0, INF).complex(complex::ln);
    LOG2 = Mapper::new("log2", f64::log2).domain(0.0, INF).complex(|z| complex::ln(z) / LN_2);
    LOG10 = Mapper::new("log10", f64::log10).domain(0.0, INF).complex(complex_log10);
    LOG1P = Mapper::new("log1p", f64::ln_1p).domain(-1.0, INF).complex(complex::ln_1p);
    SIN = series::<Sin>("sin").complex(complex::sin);
    COS = series::<Cos>("cos").complex(complex::cos);
    TAN = Mapper::new("tan", f64::tan).complex(complex::tan);
    ASIN = Mapper::new("asin", f64::asin).domain(-1.0, 1.0).complex(complex::asin);
    ACOS = Mapper::new("acos", f64::acos).domain(-1.0, 1.0).complex(complex::acos);
    ATAN = Mapper::new("atan", f64::atan).complex(complex::atan);
    SINH = Mapper::new("sinh", f64::sinh).complex(complex::sinh);
    COSH = Mapper::new("cosh", f64::cosh).complex(complex::cosh);
    TANH = series::<Tanh>("tanh").complex(complex::tanh);
    ASINH = Mapper::new("asinh", |x| system::asinh(x)).complex(complex::asinh);
    ACOSH = Mapper::new("acosh", |x| system::acosh(x)).domain(1.0, INF).complex(complex::acosh);
    ATANH = Mapper::new("atanh", |x| system::atanh(x)).domain(-1.0, 1.0).complex(complex::atanh);
}

table! { pairing_named -> Pairing:
    MOD = pairing!("mod", modulus::<f64>);
    REM = pairing!("rem", remainder::<f64>);
    MAX = pairing!("max", larger);
    MIN = pairing!("min", smaller);
    ATAN2 = pairing!("atan2", f64::atan2);
    HYPOT = pairing!("hypot", complex::hypotenuse);
}

#[inline(always)]
fn sign(x: f64) -> f64 {
    match x == 0.0 {
        true => 0.0,
        false => x.signum(),
    }
}

fn integer_sign(x: &Value) -> Option<Result<Value>> {
    with_integer_type!(x.kind(), |T| {
        let sign = |n: T| n.clamp(T::saturating_sub(0, 1), 1);
        T::stored(x).map(|numbers| Ok(numbers.map_fast(sign)?.into()))
    }, _ => None)
}

fn magnitude(x: &Value) -> Option<Result<Value>> {
    Some(match x {
        Value::Complex(zs) => moduli(zs).map(Value::from),
        Value::Single(xs) => xs.map_fast(f32::abs).map(Value::from),
        _ => return None,
    })
}

pub fn moduli(zs: &Tensor<C64>) -> Result<Tensor<f64>> {
    zs.map_fast(
        #[inline(always)]
        |z| complex::hypotenuse(z.re, z.im),
    )
}

fn argument(x: &Value) -> Option<Result<Value>> {
    C64::stored(x).map(|zs| Ok(zs.map_costly(C64::arg)?.into()))
}

fn real_part(x: &Value) -> Option<Result<Value>> {
    match x {
        Value::Double(_) | Value::Single(_) => Some(Ok(x.clone())),
        _ => C64::stored(x).map(|_| Ok(x.to_tensor::<f64>()?.into())),
    }
}

fn imaginary_part(x: &Value) -> Option<Result<Value>> {
    C64::stored(x).map(|zs| Ok(zs.map_fast(|z| z.im)?.into()))
}

fn conjugated(x: &Value) -> Option<Result<Value>> {
    matches!(x, Value::Double(_) | Value::Single(_) | Value::Complex(_))
        .then(|| super::unary::conjugate(x.clone()))
}

fn complex_sign(z: C64) -> C64 {
    if z.is_zero_value() { z } else { z / z.norm() }
}

fn complex_log10(z: C64) -> C64 {
    C64::new(z.norm().log10(), z.arg() / LN_10)
}

/// NaN counts as missing.
#[inline(always)]
fn larger(x: f64, y: f64) -> f64 {
    if (x >= y) | y.is_nan() { x } else { y }
}

#[inline(always)]
fn smaller(x: f64, y: f64) -> f64 {
    if (x <= y) | y.is_nan() { x } else { y }
}

/// `x - y * whole`, but 0 where `y` is fractional and divides `x` up to rounding, as 0.1 does 0.3.
#[inline(always)]
fn left_over<T: Float>(x: T, y: T, quotient: T, whole: T) -> T {
    let nearest = quotient.round();
    match y.trunc() != y && ((quotient - nearest) / nearest).abs() < T::epsilon() {
        true => T::zero(),
        false => x - y * whole,
    }
}

#[inline(always)]
pub fn modulus<T: Float>(x: T, y: T) -> T {
    let rest = left_over(x, y, x / y, (x / y).floor());
    match (y == T::zero(), x == y) {
        (true, _) => x,
        (_, true) => rest,
        _ => rest.copysign(y),
    }
}

#[inline(always)]
pub fn remainder<T: Float>(x: T, y: T) -> T {
    let rest = left_over(x, y, x / y, (x / y).trunc());
    if x == y { rest } else { rest.copysign(x) }
}
