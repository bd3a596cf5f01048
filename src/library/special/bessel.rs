//! Bessel, Hankel and Airy functions.

use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::library::together::{float_kind, map_together};
use crate::ops::complex::system;
use crate::value::{C64, Tensor, Value};
use crate::{bail, builtins, ensure};

type Bessel = fn(f64, C64) -> C64;

/// The values, and the error codes that Octave gives beside them: 2 marks an overflow.
fn evaluate(
    who: &str,
    order: Value,
    z: Value,
    f: impl Fn(f64, C64) -> C64 + Sync,
) -> Result<(Value, Tensor<f64>)> {
    ensure!(
        !order.kind().is_complex(),
        "{who}: ALPHA must be a scalar or matrix"
    );
    let args = [order, z];
    let values = map_together(who, &args, |[order, z]: [C64; 2]| {
        (f(order.re, z), z == C64::ZERO)
    })?;
    let codes = values.map(|&(value, at_zero)| {
        if value.is_infinite() && !at_zero {
            2.0
        } else {
            0.0
        }
    });
    Ok((
        Value::from(values.map(|pair| pair.0)).cast(float_kind(&args))?,
        codes,
    ))
}

/// The limit at 0 of the function with this letter.
fn at_zero(letter: u8, order: f64) -> f64 {
    match letter {
        b'j' | b'i' if order == 0.0 => 1.0,
        b'j' | b'i' if order > 0.0 || order == order.floor() => 0.0,
        b'y' if order >= 0.0 => f64::NEG_INFINITY,
        b'y' if order.fract() == -0.5 => 0.0,
        b'y' => f64::NEG_INFINITY * (order * std::f64::consts::PI).cos(),
        b'j' | b'i' => f64::INFINITY * xsf::gammasgn(order + 1.0),
        _ => f64::INFINITY,
    }
}

/// Small whole orders at a positive number, which have much faster methods of their own.
/// Scaling leaves J and Y as they are.
fn of_real(letter: u8, order: f64, z: C64, is_scaled: bool) -> Option<f64> {
    let (whole, x) = (order as i8, z.re);
    let either = |forms: [fn(f64) -> f64; 2]| forms[usize::from(is_scaled)](x);
    match (letter, whole) {
        _ if f64::from(whole) != order || z.im != 0.0 || !(1e-3..1e9).contains(&x) => None,
        (b'j', _) => Some(system::jn(whole.into(), x)),
        (b'y', _) => Some(system::yn(whole.into(), x)),
        (_, _) if x > 600.0 => None,
        (b'i', 0) => Some(either([xsf::bessel_i0, xsf::bessel_i0e])),
        (b'i', 1) => Some(either([xsf::bessel_i1, xsf::bessel_i1e])),
        (b'k', 0) => Some(either([xsf::bessel_k0, xsf::bessel_k0e])),
        (b'k', 1) => Some(either([xsf::bessel_k1, xsf::bessel_k1e])),
        _ => None,
    }
    .filter(|x| x.is_normal())
}

builtins!(
    /// [Y, CODE] = besselj (ALPHA, X, SCALED)
    /// [Y, CODE] = bessely (ALPHA, X, SCALED)
    /// [Y, CODE] = besseli (ALPHA, X, SCALED)
    /// [Y, CODE] = besselk (ALPHA, X, SCALED)
    ///
    /// The Bessel functions J and Y and the modified ones I and K, of order ALPHA. A row of orders
    /// and a column of X give a table. If SCALED is true, J and Y are multiplied by
    /// exp (-abs (imag (X))), I by exp (-abs (real (X))) and K by exp (X). CODE is 2 for overflow.
    /// >> besselj (0, 1)
    /// ans = 0.7652
    #[names("besselj", "bessely", "besseli", "besselk")]
    fn bessel(
        call: &mut Call,
        order: Value,
        z: Value,
        scaled: Option<bool>,
    ) -> Result<(Value, Tensor<f64>)> {
        let letter = call.name.as_bytes()["bessel".len()];
        let forms: [Bessel; 2] = match letter {
            b'j' => [xsf::bessel_j, xsf::bessel_je],
            b'y' => [xsf::bessel_y, xsf::bessel_ye],
            b'i' => [xsf::bessel_i, xsf::bessel_ie],
            _ => [xsf::bessel_k, xsf::bessel_ke],
        };
        let f = forms[usize::from(scaled == Some(true))];
        evaluate(call.name, order, z, |order, z| {
            let is_entire = matches!(letter, b'j' | b'i') && order == order.floor();
            match z {
                C64::ZERO => at_zero(letter, order).into(),
                _ if let Some(x) = of_real(letter, order, z, scaled == Some(true)) => x.into(),
                _ if z.im == 0.0 && (z.re >= 0.0 || z.re.is_nan() || is_entire) => {
                    f(order, z).re.into()
                }
                _ => f(order, z),
            }
        })
    }

    /// [H, CODE] = besselh (ALPHA, X)
    /// [H, CODE] = besselh (ALPHA, KIND, X, SCALED)
    ///
    /// The Hankel function of the first (the default) or second KIND. If SCALED is true, it is
    /// multiplied by exp (-i * X) or exp (i * X).
    /// >> real (besselh (0, 1))
    /// ans = 0.7652
    fn besselh(order: Value, args: Rest) -> Result<(Value, Tensor<f64>)> {
        let (kind, z, scaled) = match &args[..] {
            [z] => (Some(1.0), z, false),
            [kind, z] => (kind.as_f64(), z, false),
            [kind, z, scaled] => (kind.as_f64(), z, scaled.is_true()?),
            _ => return Err(Error::usage()),
        };
        let forms: [Bessel; 2] = match kind {
            Some(1.0) => [xsf::hankel_1, xsf::hankel_1e],
            Some(2.0) => [xsf::hankel_2, xsf::hankel_2e],
            _ => bail!("besselh: K must be 1 or 2"),
        };
        let sign = if kind == Some(1.0) { 1.0 } else { -1.0 };
        evaluate("besselh", order, z.clone(), |order, z| {
            let part = |letter| {
                (!scaled)
                    .then(|| of_real(letter, order, z, false))
                    .flatten()
            };
            match (part(b'j'), part(b'y')) {
                (Some(j), Some(y)) => C64::new(j, sign * y),
                _ => forms[usize::from(scaled)](order, z),
            }
        })
    }

    /// [A, CODE] = airy (Z)
    /// [A, CODE] = airy (K, Z, SCALED)
    ///
    /// The Airy function Ai, its derivative, Bi or its derivative, for K from 0 to 3. If SCALED is
    /// true, the exponential growth or decay is taken out.
    /// >> airy (0)
    /// ans = 0.3550
    fn airy(
        first: Value,
        second: Option<Value>,
        scaled: Option<bool>,
    ) -> Result<(Value, Tensor<f64>)> {
        let (which, z) = match second {
            Some(z) => (first, z),
            None => (0.0.into(), first),
        };
        ensure!(
            matches!(which.as_f64(), Some(0.0 | 1.0 | 2.0 | 3.0)),
            "airy: K must be 0, 1, 2, or 3"
        );
        evaluate("airy", which, z, |k, z| match scaled {
            Some(true) => xsf::airy_scaled(z)[k as usize],
            _ if z.im == 0.0 => xsf::airy(z.re)[k as usize].into(),
            _ => xsf::airy(z)[k as usize],
        })
    }
);
