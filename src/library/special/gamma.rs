//! The gamma and beta functions, and their relatives.

use std::f64::consts::PI;
use std::sync::LazyLock;

use crate::error::Result;
use crate::interp::Call;
use crate::library::together::{float_kind, map_floats, map_together};
use crate::ops::complex::system;
use crate::ops::{Kernel, Mapper};
use crate::value::{C64, Kind, Tensor, Value};
use crate::{bail, builtins, ensure};

/// The same numbers as the system gives, looked up.
static FACTORIALS: LazyLock<[f64; 171]> =
    LazyLock::new(|| std::array::from_fn(|n| system::tgamma(n as f64 + 1.0)));

pub fn real_gamma(x: f64) -> f64 {
    match x {
        1.0..=171.0 if x == x.floor() => FACTORIALS[x as usize - 1],
        ..0.0 if x == x.floor() => f64::INFINITY,
        _ => system::tgamma(x),
    }
}

static GAMMA: Mapper = Mapper::new("gamma", real_gamma);

/// The logarithm of the size, and the sign.
fn signed_log_gamma(x: f64) -> (f64, i32) {
    let mut sign = 1;
    (system::lgamma_r(x, &mut sign), sign)
}

/// Complex where gamma is negative.
fn log_gamma(x: f64) -> C64 {
    let (size, sign) = signed_log_gamma(x);
    C64::new(
        size,
        if sign < 0 && size.is_finite() {
            PI
        } else {
            0.0
        },
    )
}

fn real_log_gamma(x: f64) -> f64 {
    let z = log_gamma(x);
    if z.im == 0.0 { z.re } else { f64::NAN }
}

fn real_beta(a: f64, b: f64) -> f64 {
    let [(a_size, a_sign), (b_size, b_sign), (size, sign)] = [a, b, a + b].map(signed_log_gamma);
    match a_size + b_size - size {
        f64::INFINITY => f64::INFINITY,
        // For large arguments the logarithms cancel, and take digits with them.
        logarithm if logarithm.is_finite() && size > 1e3 => xsf::beta(a, b),
        logarithm => logarithm.exp() * f64::from(a_sign * b_sign * sign),
    }
}

fn digamma(x: f64) -> f64 {
    if x <= 0.0 && x == x.floor() {
        f64::NEG_INFINITY
    } else {
        xsf::digamma(x)
    }
}

fn polygamma(order: f64, x: f64) -> f64 {
    let sign = if order % 2.0 == 0.0 { -1.0 } else { 1.0 };
    sign * real_gamma(order + 1.0) * xsf::zeta(order + 1.0, x)
}

const MOST_TERMS: f64 = 1e7;

/// 1 plus the terms that `ratio` makes of each other, for as long as they count.
fn series(ratio: impl Fn(f64) -> f64) -> f64 {
    let (mut sum, mut term, mut n) = (1f64, 1f64, 1.0);
    while term.abs() > f64::EPSILON / 4.0 * sum.abs() {
        if n > MOST_TERMS {
            return f64::NAN;
        }
        term *= ratio(n);
        (sum, n) = (sum + term, n + 1.0);
    }
    sum
}

/// The scaled upper tail, by Legendre's continued fraction, for `x` that is not far below `a`.
fn upper_fraction(x: f64, a: f64) -> f64 {
    let depth = (150.0 + 10.0 * a.sqrt()).min(MOST_TERMS) as u32;
    let level = |below: f64, n: f64| n * (a - n) / (x + 1.0 - a + 2.0 * n + below);
    a / (x + 1.0 - a + (1..depth).rev().map(f64::from).fold(0.0, level))
}

/// Scaled tails are multiplied by `gamma (a + 1) * exp (x) / x ^ a`.
fn incomplete_gamma(x: f64, a: f64, upper: bool, scaled: bool) -> C64 {
    let log_scale = || match a {
        ..100.0 => libm::lgamma(a + 1.0) + x - a * x.abs().ln(),
        // Stirling's series lets the large terms cancel exactly.
        _ => {
            let correction = (1.0 - (1.0 - 2.0 / (7.0 * a * a)) / (30.0 * a * a)) / (12.0 * a);
            0.5 * (2.0 * PI * a).ln() + correction + ((x - a) - a * ((x.abs() - a) / a).ln_1p())
        }
    };
    let either = |lower_value: f64, upper_value: f64| if upper { upper_value } else { lower_value };
    if x < 0.0 && a > 0.0 {
        let phase = if a == a.floor() {
            (1.0 - 2.0 * (a % 2.0)).into()
        } else {
            C64::cis(PI * (a % 2.0))
        };
        // Kummer's transformation makes every term positive.
        let sum = series(|n| -x / n * (a + n - 1.0) / (a + n));
        let (lower, whole) = match scaled {
            true => (C64::from(x.exp() * sum), phase.conj() * log_scale().exp()),
            false => (phase * ((x - log_scale()).exp() * sum), 1.0.into()),
        };
        let tail = if upper { whole - lower } else { lower };
        return if a == a.floor() { tail.re.into() } else { tail };
    }
    let tail = || match upper {
        _ if a == 0.0 && !x.is_nan() => either(1.0, 0.0),
        true => xsf::gammaincc(a, x),
        false => xsf::gammainc(a, x),
    };
    C64::from(match () {
        _ if !scaled || x.is_nan() || a.is_nan() || x.is_infinite() && a.is_infinite() => tail(),
        _ if a == 0.0 => either(x.exp(), 0.0),
        _ if x == 0.0 || a.is_infinite() => either(1.0, f64::INFINITY),
        _ if x.is_infinite() => either(f64::INFINITY, 0.0),
        _ if !upper && a == 1.0 && (1.0..700.0).contains(&x) => (x.exp() - 1.0) / x,
        _ if !upper && x <= a + 700.0 => series(|n| x / (a + n)),
        _ if upper && x > (a - a.sqrt()).max(1.0) && (a < 1e12 || x > 1.01 * a) => {
            upper_fraction(x, a)
        }
        _ => tail() * log_scale().exp(),
    })
}

/// Whether the word asks for the upper tail.
fn is_upper(who: &str, tail: Option<&str>) -> Result<bool> {
    match tail.map(str::to_lowercase).as_deref() {
        None | Some("lower") => Ok(false),
        Some("upper") => Ok(true),
        Some(_) => bail!("{who}: invalid value for TAIL"),
    }
}

fn holds_for_none(array: &Value, is_wrong: fn(f64) -> bool) -> Result<bool> {
    Ok(!array.to_tensor::<f64>()?.iter().any(|&x| is_wrong(x)))
}

builtins!(
    /// Y = gamma (X)
    ///
    /// The gamma function, which is factorial (X - 1) for whole numbers.
    /// >> gamma (5)
    /// ans = 24
    #[kernel(Kernel::Unary(real_gamma))]
    fn gamma(x: Value) -> Result<Value> {
        GAMMA.apply(x)
    }

    /// Y = gammaln (X)
    ///
    /// log (gamma (X)), which does not overflow.
    /// >> gammaln (1000)
    /// ans = 5905.2
    #[names("gammaln", "lgamma")]
    #[kernel(Kernel::Unary(real_log_gamma))]
    fn gammaln(x: Value) -> Result<Value> {
        static REAL: Mapper = Mapper::new("lgamma", real_log_gamma);
        if x.kind() == Kind::Double && !x.is_sparse() && holds_for_none(&x, |x| x < 0.0)? {
            return REAL.apply(x);
        }
        let args = [x];
        Value::from(map_together("lgamma", &args, |[x]| log_gamma(x))?).cast(float_kind(&args))
    }

    /// Y = psi (Z)
    /// Y = psi (K, X)
    ///
    /// The derivative of gammaln, or its Kth derivative in turn.
    /// >> psi (1)
    /// ans = -0.5772
    #[kernel(Kernel::Unary(digamma))]
    fn psi(first: Value, second: Option<Value>) -> Result<Value> {
        static PSI: Mapper = Mapper::new("psi", digamma).complex(|z| {
            if z.im == 0.0 {
                digamma(z.re).into()
            } else {
                xsf::digamma(z)
            }
        });
        let (order, z) = match second {
            Some(z) => (first.as_f64().filter(|k| *k >= 0.0 && k.fract() == 0.0), z),
            None => (Some(0.0), first),
        };
        ensure!(z.kind().is_float(), "psi: Z must be a floating point");
        match order {
            None => bail!("psi: K must be a non-negative integer"),
            Some(0.0) => PSI.apply(z),
            Some(order) => {
                ensure!(
                    !z.kind().is_complex(),
                    "psi: Z must be real value for polygamma (K > 0)"
                );
                ensure!(
                    holds_for_none(&z, |x| x < 0.0)?,
                    "psi: Z must be non-negative for polygamma (K > 0)"
                );
                map_floats("psi", &[z], |[x]| polygamma(order, x))
            }
        }
    }

    /// Y = beta (A, B)
    ///
    /// The beta function, gamma (A) * gamma (B) / gamma (A + B).
    /// >> beta (1, 2)
    /// ans = 0.5000
    #[kernel(Kernel::Binary(real_beta))]
    fn beta(a: Value, b: Value) -> Result<Value> {
        map_floats("beta", &[a, b], |[a, b]| real_beta(a, b))
    }

    /// Y = betaln (A, B)
    ///
    /// log (beta (A, B)), which does not underflow.
    /// >> betaln (1, 2)
    /// ans = -0.6931
    fn betaln(a: Value, b: Value) -> Result<Value> {
        let args = [a, b];
        let logarithms = map_together("betaln", &args, |[a, b]| {
            log_gamma(a) + log_gamma(b) - log_gamma(a + b)
        })?;
        Value::from(logarithms).cast(float_kind(&args))
    }

    /// P = betainc (X, A, B, TAIL)
    /// X = betaincinv (P, A, B, TAIL)
    ///
    /// The share of the beta function's integral that lies below X, or above it if TAIL is
    /// "upper", and the inverse of that.
    /// >> betainc (0.5, 1, 2)
    /// ans = 0.7500
    #[names("betainc", "betaincinv")]
    fn betainc(
        call: &mut Call,
        x: Value,
        a: Value,
        b: Value,
        tail: Option<String>,
    ) -> Result<Value> {
        let who = call.name;
        let f = match (who, is_upper(who, tail.as_deref())?) {
            ("betainc", false) => xsf::betainc,
            ("betainc", true) => xsf::betaincc,
            (_, false) => xsf::betaincinv,
            (_, true) => xsf::betainccinv,
        };
        ensure!(
            holds_for_none(&x, |x| x * (1.0 - x) < 0.0)?,
            "{who}: X must be in the range [0, 1]"
        );
        ensure!(
            holds_for_none(&a, |a| a <= 0.0)?,
            "{who}: A must be strictly positive"
        );
        ensure!(
            holds_for_none(&b, |b| b <= 0.0)?,
            "{who}: B must be strictly positive"
        );
        map_floats(who, &[x, a, b], |[x, a, b]| f(a, b, x))
    }

    /// P = gammainc (X, A, TAIL)
    ///
    /// The share of the integral for gamma (A) that lies below X, or above it if TAIL is "upper".
    /// "scaledlower" and "scaledupper" multiply that by gamma (A + 1) * exp (X) / X ^ A.
    /// >> gammainc (1, 1)
    /// ans = 0.6321
    fn gammainc(x: Value, a: Value, tail: Option<String>) -> Result<Value> {
        let tail = tail.map(|tail| tail.to_lowercase());
        let unscaled = tail.as_ref().and_then(|tail| tail.strip_prefix("scaled"));
        let upper = is_upper("gammainc", unscaled.or(tail.as_deref()))?;
        ensure!(
            holds_for_none(&a, |a| a < 0.0)?,
            "gammainc: A must be non-negative"
        );
        let args = [x, a];
        let tails: Tensor<C64> = map_together("gammainc", &args, |[x, a]| {
            incomplete_gamma(x, a, upper, unscaled.is_some())
        })?;
        Value::from(tails).cast(float_kind(&args))
    }

    /// X = gammaincinv (P, A, TAIL)
    ///
    /// The inverse of gammainc. TAIL is "lower" or "upper".
    /// >> gammaincinv (0.5, 1)
    /// ans = 0.6931
    fn gammaincinv(p: Value, a: Value, tail: Option<String>) -> Result<Value> {
        let f = if is_upper("gammaincinv", tail.as_deref())? {
            xsf::gammainccinv
        } else {
            xsf::gammaincinv
        };
        ensure!(
            holds_for_none(&p, |p| p * (1.0 - p) < 0.0)?,
            "gammaincinv: Y must be in the range [0, 1]"
        );
        ensure!(
            holds_for_none(&a, |a| a < 0.0)?,
            "gammaincinv: A must be non-negative"
        );
        map_floats(
            "gammaincinv",
            &[p, a],
            |[p, a]| if a == 0.0 { 0.0 } else { f(a, p) },
        )
    }
);
