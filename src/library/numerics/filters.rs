//! Digital filters: running them, and their frequency response.

use std::f64::consts::{PI, TAU};

use rustfft::FftDirection::Forward;

use super::fourier::transform;
use super::lanes::map_lanes;
use super::polynomials::horner;
use crate::error::{Error, Result};
use crate::interp::{Call, Dim, Rest, convert_arg};
use crate::library::arguments::{any_complex, check_arithmetic, dim_or_first, given};
use crate::linalg::{Field, Precision};
use crate::ops::complex::divide;
use crate::value::parallel::vectorized;
use crate::value::{C64, Dims, Shape, Tensor, Value};
use crate::{builtins, ensure, with_field};

/// Coefficients of one length, scaled so that the denominator starts with 1.
struct Filter<T> {
    numerator: Vec<T>,
    denominator: Vec<T>,
    has_feedback: bool,
}

impl<T: Field> Filter<T> {
    fn new(b: &[T], a: &[T]) -> Result<Self> {
        let leading = a.first().copied().unwrap_or_default();
        ensure!(
            !leading.is_zero(),
            "filter: the first element of A must be nonzero"
        );
        let scaled = |c: &[T]| {
            let element = |k| c.get(k).map_or(T::zero(), |&x| x / leading);
            (0..a.len().max(b.len())).map(element).collect()
        };
        Ok(Filter {
            numerator: scaled(b),
            denominator: scaled(a),
            has_feedback: a.len() > 1,
        })
    }

    fn order(&self) -> usize {
        self.numerator.len() - 1
    }

    /// The transposed direct form II, which updates `state`.
    fn run(&self, x: &[T], y: &mut [T], state: &mut [T]) {
        let (b, a) = (&self.numerator[..], &self.denominator[..]);
        let samples = y.iter_mut().zip(x);
        match (state.len(), self.has_feedback) {
            (0, _) => samples.for_each(|(y, &x)| *y = b[0] * x),
            (1, true) => self.run_short::<1>(x, y, state),
            (2, true) => self.run_short::<2>(x, y, state),
            (3, true) => self.run_short::<3>(x, y, state),
            (4, true) => self.run_short::<4>(x, y, state),
            (order, true) => samples.for_each(|(y, &x)| {
                *y = state[0] + b[0] * x;
                for k in 1..order {
                    state[k - 1] = state[k] - a[k] * *y + b[k] * x;
                }
                state[order - 1] = b[order] * x - a[order] * *y;
            }),
            (_, false) => vectorized(|| self.run_without_feedback(x, y, state)),
        }
    }

    /// Keeps the state in registers.
    fn run_short<const N: usize>(&self, x: &[T], y: &mut [T], state: &mut [T]) {
        let (b, a) = (&self.numerator[..=N], &self.denominator[..=N]);
        let mut held: [T; N] = std::array::from_fn(|k| state[k]);
        for (y, &x) in y.iter_mut().zip(x) {
            let output = held[0] + b[0] * x;
            held = std::array::from_fn(|k| match held.get(k + 1) {
                Some(&next) => next - a[k + 1] * output + b[k + 1] * x,
                None => b[N] * x - a[N] * output,
            });
            *y = output;
        }
        state.copy_from_slice(&held);
    }

    /// The same sums in the same order, but a block of samples at a time.
    #[inline(always)]
    fn run_without_feedback(&self, x: &[T], y: &mut [T], state: &mut [T]) {
        const BLOCK: usize = 1024;
        let mut sums = state.to_vec();
        for (x, y) in x.chunks(BLOCK).zip(y.chunks_mut(BLOCK)) {
            sums.resize(state.len() + x.len(), T::zero());
            for (k, &factor) in self.numerator.iter().enumerate().rev() {
                sums[k..]
                    .iter_mut()
                    .zip(x)
                    .for_each(|(sum, &x)| *sum += factor * x);
            }
            y.copy_from_slice(&sums[..x.len()]);
            sums.drain(..x.len());
        }
        state.copy_from_slice(&sums);
    }

    /// The state after a long run of ones.
    fn steady_state(&self) -> Vec<T> {
        let total = |c: &[T]| c.iter().fold(T::zero(), |sum, &x| sum + x);
        let gain = total(&self.numerator) / total(&self.denominator);
        let (mut state, mut sum) = (vec![T::zero(); self.order()], T::zero());
        for k in (0..self.order()).rev().filter(|_| gain.is_finite_value()) {
            sum += self.numerator[k + 1] - gain * self.denominator[k + 1];
            state[k] = sum;
        }
        state
    }

    /// Forwards and backwards, with the ends extended by reflection to damp the transients.
    fn run_both_ways(&self, x: &[T], y: &mut [T]) {
        let (edge, last) = (3 * self.order(), x.len() - 1);
        let before = (1..=edge).rev().map(|k| x[0].scaled(2.0) - x[k]);
        let after = (1..=edge).map(|k| x[last].scaled(2.0) - x[last - k]);
        let mut signal: Vec<T> = before.chain(x.iter().copied()).chain(after).collect();
        for _ in 0..2 {
            let mut state: Vec<T> = self
                .steady_state()
                .into_iter()
                .map(|s| s * signal[0])
                .collect();
            self.run(&signal.clone(), &mut signal, &mut state);
            signal.reverse();
        }
        y.copy_from_slice(&signal[edge..][..x.len()]);
    }
}

fn filter_along<T: Field>(
    filter: &Filter<T>,
    x: &Tensor<T>,
    initial: Option<Value>,
    dim: usize,
) -> Result<(Tensor<T>, Tensor<T>)> {
    let (order, mut dims) = (filter.order(), x.shape().dims());
    dims.remove(dim);
    let shape = Shape::new(&[order].into_iter().chain(dims).collect::<Dims>());
    let mut states = match initial {
        None => Tensor::zeros(shape)?,
        Some(initial) => {
            let is_list = initial.shape().is_vector() && shape.is_column();
            ensure!(
                order
                    == if is_list {
                        initial.numel()
                    } else {
                        initial.shape().rows()
                    },
                "filter: first dimension of SI must be of length max (length (a), length (b)) - 1"
            );
            ensure!(
                initial.numel() == shape.numel(),
                "filter: dimensionality of SI and X must agree"
            );
            initial.into_tensor()?.reshaped(shape)
        }
    };
    let mut each_state = states.make_mut().chunks_mut(order.max(1));
    let y = map_lanes(x, dim, x.shape().dim(dim), &mut |x, y| {
        filter.run(x, y, each_state.next().unwrap_or_default());
        Ok(())
    })?;
    Ok((y, states))
}

/// `sum(c(k + 1) * z^k)` at the first `count` of `per_turn` points spread evenly round the unit circle.
fn sampled_series(coefficients: &[C64], count: usize, per_turn: usize) -> Result<Tensor<C64>> {
    let wrapped = |k| coefficients.iter().skip(k).step_by(per_turn).sum::<C64>();
    let spectrum = transform(
        Tensor::generate((per_turn, 1), wrapped)?.into(),
        &[0],
        Forward,
    )?;
    spectrum.resized(Shape::matrix(count, 1))?.into_tensor()
}

fn plot_response(call: &mut Call, frequencies: Value, h: &Tensor<C64>, unit: &str) -> Result<()> {
    let phase = call.call_builtin("unwrap", &mut [h.map(|z| z.arg()).into()], 1)?;
    let curves = [
        (h.map(|z| 20.0 * z.norm().log10()), "Magnitude (dB)"),
        (
            phase[0].to_tensor::<f64>()?.map(|x| x.to_degrees()),
            "Phase (degrees)",
        ),
    ];
    for (place, (curve, label)) in (1..).zip(curves) {
        call.call_builtin("subplot", &mut [2_usize, 1, place].map(Value::from), 0)?;
        call.call_builtin("plot", &mut [frequencies.clone(), curve.into()], 0)?;
        for (function, text) in [("grid", "on"), ("xlabel", unit), ("ylabel", label)] {
            call.call_builtin(function, &mut [text.into()], 0)?;
        }
    }
    Ok(())
}

builtins!(
    /// y = filter (b, a, x)
    /// [y, state] = filter (b, a, x, state, dim)
    ///
    /// Run the difference equation a(1) y(n) = b(1) x(n) + b(2) x(n-1) + ... - a(2) y(n-1) - ...
    /// along a dimension. The state carries a filter on from one piece of a signal to the next.
    /// >> filter (1, [1 -1], [1 2 3])(3)
    /// ans = 6
    fn filter(
        b: Value,
        a: Value,
        x: Value,
        state: Option<Value>,
        dim: Option<Dim>,
    ) -> Result<(Value, Value)> {
        let state = given(state);
        let all = [&b, &a, &x, state.as_ref().unwrap_or(&x)];
        check_arithmetic("filter", &all)?;
        let (precision, is_complex) = (Precision::of(&all), any_complex(&all));
        let dim = dim_or_first(dim, &x.shape());
        ensure!(
            dim < x.shape().ndims(),
            "filter: DIM must be a valid dimension"
        );
        with_field!(is_complex, |T| {
            let filter = Filter::<T>::new(&b.to_tensor()?, &a.to_tensor()?)?;
            let (y, state) = filter_along(&filter, &x.to_tensor()?, state, dim)?;
            Ok((precision.narrow(y)?, precision.narrow(state)?))
        })
    }

    /// y = filtfilt (b, a, x)
    ///
    /// Filter forwards and then backwards, which squares the gain and cancels the delay. The
    /// signal must be more than three times as long as the filter's order.
    /// >> filtfilt ([1 1] / 2, 1, 1:8)(4)
    /// ans = 4
    fn filtfilt(b: Value, a: Value, x: Value) -> Result<Value> {
        check_arithmetic("filtfilt", &[&b, &a, &x])?;
        ensure!(
            b.shape().is_vector() && a.shape().is_vector(),
            "filtfilt: B and A must be vectors"
        );
        let dim = x.shape().first_non_singleton();
        with_field!(any_complex(&[&b, &a, &x]), |T| {
            let filter = Filter::<T>::new(&b.to_tensor()?, &a.to_tensor()?)?;
            let (len, edge) = (x.shape().dim(dim), 3 * filter.order());
            ensure!(
                len > edge || x.is_empty(),
                "filtfilt: X must have more than {edge} samples"
            );
            Precision::of(&[&b, &a, &x]).narrow(map_lanes(
                &x.to_tensor()?,
                dim,
                len,
                &mut |x, y| {
                    filter.run_both_ways(x, y);
                    Ok(())
                },
            )?)
        })
    }

    /// [h, w] = freqz (b, a, n, "whole")
    /// h = freqz (b, a, w)
    /// [h, f] = freqz (..., fs)
    /// freqz (...)
    ///
    /// The frequency response of a filter at n points (512 by default) from 0 towards pi, or round
    /// the whole circle, or at the frequencies w. With a sampling rate fs, frequencies are in Hz.
    /// With no result, plot the magnitude and phase.
    /// >> h = freqz ([1 1], 1, 4); h(1)
    /// ans = 2
    fn freqz(
        call: &mut Call,
        b: Tensor<C64>,
        a: Option<Tensor<C64>>,
        points: Option<Value>,
        rest: Rest,
    ) -> Result<Option<(Tensor<C64>, Tensor<f64>)>> {
        let a = a
            .filter(|a| !a.is_empty())
            .unwrap_or_else(|| Tensor::scalar(C64::ONE));
        let mut is_whole = b.iter().chain(a.iter()).any(|z| z.im != 0.0);
        let mut rate = None;
        for option in rest.iter().filter(|option| !option.is_empty()) {
            match option.as_str().as_deref() {
                Some(region @ ("whole" | "half")) => is_whole = region == "whole",
                Some(_) => return Err(Error::usage()),
                None => rate = Some(convert_arg::<f64>("freqz", "FS", option.clone())?),
            }
        }
        let points = given(points).unwrap_or(Value::Num(512.0));
        let (top, bottom, frequencies) = if points.is_scalar() {
            let n: usize = convert_arg("freqz", "N", points)?;
            let per_turn = n.saturating_mul(if is_whole { 1 } else { 2 });
            let frequencies =
                Tensor::generate((n, 1), |k| rate.unwrap_or(TAU) * k as f64 / per_turn as f64)?;
            (
                sampled_series(&b, n, per_turn)?,
                sampled_series(&a, n, per_turn)?,
                frequencies,
            )
        } else {
            let frequencies: Tensor<f64> = convert_arg("freqz", "W", points)?;
            let z = frequencies.map(|&w| C64::cis(-rate.map_or(w, |rate| TAU * w / rate)));
            let series = |c: &[C64]| {
                let highest_first: Vec<C64> = c.iter().rev().copied().collect();
                z.map(|&z| horner(&highest_first, z))
            };
            (series(&b), series(&a), frequencies)
        };
        let h = Tensor::generate(top.shape(), |k| divide(top[k], bottom[k]))?;
        match (call.nargout, rate) {
            (1.., _) => return Ok(Some((h, frequencies))),
            (_, Some(_)) => plot_response(call, frequencies.into(), &h, "Frequency (Hz)")?,
            (_, None) => {
                let unit = "Normalized frequency (\\times\\pi rad/sample)";
                plot_response(call, frequencies.map(|w| w / PI).into(), &h, unit)?;
            }
        }
        Ok(None)
    }
);
