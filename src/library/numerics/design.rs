//! Designing filters.

use std::f64::consts::PI;

use smallvec::smallvec;

use super::polynomials::from_roots;
use super::windows::{HAMMING, cosine_window, real_sinc};
use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest};
use crate::library::arguments::word_of;
use crate::value::{C64, Tensor, Values};
use crate::{bail, builtins, ensure};

/// Zeros, poles and gain.
struct Prototype {
    zeros: Vec<C64>,
    poles: Vec<C64>,
    gain: f64,
}

impl Prototype {
    /// An analogue Butterworth filter. `is_inverted` makes a high-pass of a low-pass filter and a
    /// band-stop of a band-pass filter.
    fn butterworth(order: usize, edges: &[f64], is_inverted: bool) -> Prototype {
        let pole = |k: usize| match 2 * k + 1 == order {
            true => -C64::ONE,
            false => -C64::cis(PI * ((2 * k + 1) as f64 - order as f64) / (2 * order) as f64),
        };
        // Inverting the unit circle only swaps the poles of each pair.
        let poles = (0..order).map(pole);
        let (zeros, poles, width) = match *edges {
            [low, high] => {
                let (width, centre) = (high - low, (low * high).sqrt());
                let split = |p: C64| {
                    let half = p * width / 2.0;
                    let root = (half * half - centre * centre).sqrt();
                    [half + root, half - root]
                };
                let notches = [C64::I * centre, -C64::I * centre];
                let zeros = if is_inverted {
                    notches.repeat(order)
                } else {
                    vec![C64::ZERO; order]
                };
                (zeros, poles.flat_map(split).collect(), width)
            }
            _ => {
                let zeros = vec![C64::ZERO; if is_inverted { order } else { 0 }];
                (zeros, poles.map(|p| p * edges[0]).collect(), edges[0])
            }
        };
        Prototype {
            zeros,
            poles,
            gain: if is_inverted {
                1.0
            } else {
                width.powi(order as i32)
            },
        }
    }

    /// The digital filter that `s = (z - 1) / (z + 1)` gives.
    fn bilinear(self) -> Prototype {
        let distance = |roots: &[C64]| roots.iter().map(|s| 1.0 - s).product::<C64>();
        let mapped = |roots: &[C64]| Vec::from_iter(roots.iter().map(|s| (1.0 + s) / (1.0 - s)));
        let mut zeros = mapped(&self.zeros);
        zeros.resize(self.poles.len(), -C64::ONE);
        let gain = self.gain * (distance(&self.zeros) / distance(&self.poles)).re;
        Prototype {
            zeros,
            poles: mapped(&self.poles),
            gain,
        }
    }
}

fn check_edges(name: &str, edges: &[f64], limit: f64) -> Result<()> {
    let are_inside = !edges.is_empty() && edges.iter().all(|&w| w > 0.0 && w < limit);
    let message =
        format!("{name}: the cutoff frequencies must ascend and lie between 0 and {limit}");
    match are_inside && edges.is_sorted_by(|a, b| a < b) {
        true => Ok(()),
        false => {
            Err(Error::new(message).hint("divide a frequency in Hz by half the sampling rate"))
        }
    }
}

builtins!(
    /// [b, a] = butter (n, w)
    /// [b, a] = butter (n, w, type, "s")
    /// [z, p, k] = butter (...)
    ///
    /// A Butterworth filter of order n. The cutoff w is a fraction of half the sampling rate, or
    /// a pair of them for a band. type is "low", "high", "bandpass" or "stop". With "s" the filter
    /// is analogue and w is in rad/s. Three results are the zeros, poles and gain.
    /// >> [b, a] = butter (2, 0.5); b(1)
    /// ans = 0.2929
    fn butter(call: &mut Call, order: usize, edges: Tensor<f64>, options: Rest) -> Result<Values> {
        ensure!(
            (1..=500).contains(&order),
            "butter: the order N must be from 1 to 500"
        );
        ensure!(
            call.nargout < 4,
            "butter: the state-space form is not supported"
        );
        let (mut is_inverted, mut is_analogue) = (false, false);
        for option in options.iter() {
            match (word_of(option).as_deref(), edges.len()) {
                (Some("high"), 1) | (Some("stop"), 2) => is_inverted = true,
                (Some("low"), 1) | (Some("bandpass" | "pass"), 2) | (Some("z"), _) => {}
                (Some("s"), _) => is_analogue = true,
                _ => bail!(
                    r#"butter: the type must be "low" or "high" with one cutoff, and "bandpass" or "stop" with two"#
                ),
            }
        }
        ensure!(edges.len() <= 2, "butter: W must have one or two elements");
        check_edges(
            "butter",
            &edges,
            if is_analogue { f64::INFINITY } else { 1.0 },
        )?;
        let Prototype { zeros, poles, gain } = match is_analogue {
            true => Prototype::butterworth(order, &edges, is_inverted),
            false => {
                Prototype::butterworth(order, &edges.map(|w| (PI * w / 2.0).tan()), is_inverted)
                    .bilinear()
            }
        };
        if call.nargout == 3 {
            return Ok(smallvec![
                Tensor::column(zeros).into(),
                Tensor::column(poles).into(),
                gain.into()
            ]);
        }
        let padding = std::iter::repeat_n(0.0, poles.len() - zeros.len());
        let b = padding.chain(from_roots(&zeros).into_iter().map(|c| gain * c.re));
        let a = from_roots(&poles).into_iter().map(|c| c.re);
        Ok(smallvec![
            Tensor::row(b.collect()).into(),
            Tensor::row(a.collect()).into()
        ])
    }

    /// b = fir1 (n, w)
    /// b = fir1 (n, w, type, window, "noscale")
    ///
    /// A filter of order n with linear phase, by the window method (Hamming by default). The band
    /// edges w are fractions of half the sampling rate. type is "low", "high", "bandpass", "stop",
    /// "DC-0" or "DC-1". The gain is 1 in the middle of the first pass band unless "noscale".
    /// >> sum (fir1 (2, 0.5)) > 0.999
    /// ans = 1
    fn fir1(
        call: &mut Call,
        mut order: usize,
        edges: Tensor<f64>,
        options: Rest,
    ) -> Result<(Tensor<f64>, f64)> {
        check_edges("fir1", &edges, 1.0)?;
        let (mut passes_zero, mut is_scaled, mut taper) = (edges.len() == 1, true, None);
        for option in options.iter().filter(|option| !option.is_empty()) {
            match word_of(option).as_deref() {
                Some("low" | "stop" | "dc-1") => passes_zero = true,
                Some("high" | "bandpass" | "pass" | "dc-0") => passes_zero = false,
                Some(scaling @ ("scale" | "noscale")) => is_scaled = scaling == "scale",
                Some(other) => bail!("fir1: unknown option '{other}'"),
                None => taper = Some(option.to_tensor::<f64>()?),
            }
        }
        let bounds = [&[0.0][..], &edges, &[1.0]].concat();
        let bands = bounds[usize::from(!passes_zero)..].as_chunks::<2>().0;
        if bands[bands.len() - 1][1] == 1.0 && order % 2 == 1 {
            call.warn("", "fir1: a filter that passes the highest frequency needs an even order; N is increased by 1")?;
            order += 1;
        }
        let len = order.saturating_add(1);
        let taper = taper.map_or_else(|| cosine_window(HAMMING, len, false), Ok)?;
        ensure!(
            taper.len() == len,
            "fir1: the window must have {len} elements"
        );
        let offset = |k: usize| k as f64 - order as f64 / 2.0;
        let ideal = |t| {
            bands
                .iter()
                .map(|[a, b]| b * real_sinc(b * t) - a * real_sinc(a * t))
                .sum::<f64>()
        };
        let taps = Tensor::generate((1, len), |k| ideal(offset(k)) * taper[k])?;
        let reference = match bands[0] {
            [0.0, _] => 0.0,
            [_, 1.0] => 1.0,
            [low, high] => (low + high) / 2.0,
        };
        let response = taps
            .iter()
            .enumerate()
            .map(|(k, tap)| tap * C64::cis(PI * reference * offset(k)));
        let gain = if is_scaled {
            response.sum::<C64>().norm()
        } else {
            1.0
        };
        Ok((taps.map(|tap| tap / gain), 1.0))
    }
);
