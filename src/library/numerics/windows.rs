//! Windows that taper a signal, and the sinc function.

use crate::error::Result;
use crate::interp::Call;
use crate::linalg::Precision;
use crate::ops::complex::divide;
use crate::value::parallel::{PIECE, produce};
use crate::value::{C64, Tensor, Value};
use crate::{bail, builtins};
use std::f64::consts::{PI, TAU};

pub(super) const HAMMING: [f64; 3] = [0.54, 0.46, 0.0];

/// `c0 - c1 cos(x) + c2 cos(2 x)` over one period.
pub(super) fn cosine_window(
    [c0, c1, c2]: [f64; 3],
    len: usize,
    is_periodic: bool,
) -> Result<Tensor<f64>> {
    let period = if is_periodic { len } else { len - 1 } as f64;
    let height = |k: usize| match (len, TAU * k as f64 / period) {
        (1, _) => 1.0,
        (_, x) if c2 == 0.0 => c0 - c1 * x.cos(),
        (_, x) => c0 - c1 * x.cos() + c2 * (2.0 * x).cos(),
    };
    Ok(Tensor::column(produce(len, PIECE / 16, &|at, out| {
        out.extend(at.map(height))
    })?))
}

fn window(call: &Call, terms: [f64; 3], len: Value, option: Option<String>) -> Result<Tensor<f64>> {
    let Some(len) = len.as_f64().filter(|&len| len >= 1.0 && len.fract() == 0.0) else {
        bail!("{}: M must be a positive integer", call.name);
    };
    match option.as_deref() {
        None | Some("symmetric") => cosine_window(terms, len as usize, false),
        Some("periodic") => cosine_window(terms, len as usize, true),
        _ => bail!(
            r#"{}: window type must be either "periodic" or "symmetric""#,
            call.name
        ),
    }
}

pub(super) fn real_sinc(x: f64) -> f64 {
    if x == 0.0 {
        1.0
    } else {
        (PI * x).sin() / (PI * x)
    }
}

builtins!(
    /// w = hamming (m)
    /// w = hamming (m, "periodic")
    ///
    /// The Hamming window of m points, as a column.
    /// >> hamming (3)(1)
    /// ans = 0.080000
    fn hamming(call: &mut Call, len: Value, option: Option<String>) -> Result<Tensor<f64>> {
        window(call, HAMMING, len, option)
    }

    /// w = hanning (m)
    /// w = hanning (m, "periodic")
    ///
    /// The Hann window of m points, as a column that starts and ends with 0.
    /// >> hanning (3)(2)
    /// ans = 1
    #[names("hanning", "hann")]
    fn hanning(call: &mut Call, len: Value, option: Option<String>) -> Result<Tensor<f64>> {
        window(call, [0.5, 0.5, 0.0], len, option)
    }

    /// w = blackman (m)
    /// w = blackman (m, "periodic")
    ///
    /// The Blackman window of m points, as a column.
    /// >> blackman (5)(2)
    /// ans = 0.3400
    fn blackman(call: &mut Call, len: Value, option: Option<String>) -> Result<Tensor<f64>> {
        window(call, [0.42, 0.5, 0.08], len, option)
    }

    /// y = sinc (x)
    ///
    /// sin (pi * x) / (pi * x), and 1 where x is 0.
    /// >> sinc (0.5)
    /// ans = 0.6366
    fn sinc(x: Value) -> Result<Value> {
        let complex_sinc = |&z: &C64| {
            if z == C64::ZERO {
                C64::ONE
            } else {
                divide((PI * z).sin(), PI * z)
            }
        };
        Precision::of(&[&x]).narrow(match &x {
            Value::Num(x) => Value::Num(real_sinc(*x)),
            _ if x.kind().is_complex() => x.to_tensor()?.map(complex_sinc).into(),
            _ => x.to_tensor::<f64>()?.map(|&x| real_sinc(x)).into(),
        })
    }
);
