//! `exp`, `log`, `sin`, `cos` and `tanh` without tables or branches, so that they vectorise.
//!
//! Each sums the leading terms of its Taylor series in two doubles and rounds once at the end,
//! which keeps the error below 0.6 units in the last place. Arguments outside the usual range,
//! NaN and the infinities among them, go to the system's library.
//!
//! Only long arrays come here. Scalars and short arrays use the system's library too, whose last
//! bit is Octave's.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI, FRAC_PI_2, LN_2, LOG2_E};

use crate::value::parallel::{Writer, vectorized};

pub trait Series {
    fn covers(x: f64) -> bool;
    fn series(x: f64) -> f64;
    fn system(x: f64) -> f64;
}

fn scalar<S: Series>(x: f64) -> f64 {
    if !S::covers(x) {
        return S::system(x);
    }
    vectorized(
        #[inline(always)]
        move || S::series(x),
    )
}

pub fn block<S: Series>(xs: &[f64], out: &mut Writer<f64>) {
    vectorized(
        #[inline(always)]
        || {
            for chunk in xs.chunks(128) {
                if chunk.iter().fold(true, |all, &x| all & S::covers(x)) {
                    out.map(
                        chunk,
                        #[inline(always)]
                        |x| S::series(x),
                    );
                } else {
                    out.map(chunk, scalar::<S>);
                }
            }
        },
    );
}

/// Adding this rounds to a whole number and leaves it in the low bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// `sign^k / (first + k * step)!` for each `k`.
const fn taylor<const N: usize>(first: usize, step: usize, sign: f64) -> [f64; N] {
    let (mut terms, mut factorial, mut n, mut k) = ([0.0; N], 1.0, 1, 0);
    while k < N {
        while n < first + k * step {
            n += 1;
            factorial *= n as f64;
        }
        terms[k] = if k % 2 == 1 { sign } else { 1.0 } / factorial;
        k += 1;
    }
    terms
}

/// Takes the terms in fours, which keeps the chain of dependent operations short.
#[inline(always)]
fn polynomial<const N: usize>(x: f64, c: [f64; N]) -> f64 {
    let square = x * x;
    let four = |k: usize| {
        let (low, high) = (c[k + 1].mul_add(x, c[k]), c[k + 3].mul_add(x, c[k + 2]));
        high.mul_add(square, low)
    };
    let mut sum = four(N - 4);
    if N > 8 {
        sum = sum.mul_add(square * square, four(4));
    }
    sum.mul_add(square * square, four(0))
}

/// The rounded sum and what rounding lost. `a` must be zero or have the larger exponent.
#[inline(always)]
fn split_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    (sum, (a - sum) + b)
}

#[inline(always)]
fn split_product(a: f64, b: f64) -> (f64, f64) {
    let product = a * b;
    (product, a.mul_add(b, -product))
}

/// `a * b + c` and what rounding lost, where the product is less than half of `c`.
#[inline(always)]
fn split_mul_add(a: f64, b: f64, c: f64) -> (f64, f64) {
    let sum = a.mul_add(b, c);
    (sum, a.mul_add(b, c - sum))
}

/// `exp(x)` as `scale * (high + low)`, where `scale` is a power of two.
#[inline(always)]
fn exp_parts(x: f64) -> (f64, f64, f64) {
    const LN_2_REST: f64 = 2.319_046_813_846_299_6e-17;
    let shifted = x.mul_add(LOG2_E, ROUNDER);
    let k = shifted - ROUNDER;
    let r = k.mul_add(-LN_2, x);
    let (linear, first_error) = split_sum(1.0, r);
    let (high, second_error) = split_mul_add(0.5 * r, r, linear);
    let series = polynomial(r, const { taylor::<12>(3, 1, 1.0) });
    let low = (r * r * r).mul_add(series, first_error + second_error);
    let scale = f64::from_bits(shifted.to_bits().wrapping_add(1023) << 52);
    (scale, high, (k * -LN_2_REST).mul_add(high + low, low))
}

pub struct Exp;

impl Series for Exp {
    #[inline(always)]
    fn covers(x: f64) -> bool {
        x.abs() < 708.0
    }

    #[inline(always)]
    fn series(x: f64) -> f64 {
        let (scale, high, low) = exp_parts(x);
        (high + low) * scale
    }

    fn system(x: f64) -> f64 {
        x.exp()
    }
}

pub struct Tanh;

impl Series for Tanh {
    #[inline(always)]
    fn covers(x: f64) -> bool {
        !x.is_nan()
    }

    /// `m / (m + 2)` with `m = exp(2|x|) - 1`.
    #[inline(always)]
    fn series(x: f64) -> f64 {
        let size = x.abs();
        let (scale, high, low) = exp_parts(if size < 20.0 { 2.0 * size } else { 40.0 });
        let (high, low) = split_sum(high, low);
        let (above, above_error) = split_sum(scale * high, -1.0);
        let (below, below_error) = split_sum(scale * high, 1.0);
        let (above, above_error) = split_sum(above, low.mul_add(scale, above_error));
        let below_error = low.mul_add(scale, below_error);
        let inverse = below.recip();
        let quotient = above * inverse;
        let rest = quotient.mul_add(-below_error, quotient.mul_add(-below, above) + above_error);
        let result = rest.mul_add(inverse, quotient);
        if size < 1e-9 { x } else { result.copysign(x) }
    }

    fn system(x: f64) -> f64 {
        x.tanh()
    }
}

pub struct Log;

impl Series for Log {
    #[inline(always)]
    fn covers(x: f64) -> bool {
        (f64::MIN_POSITIVE..=f64::MAX).contains(&x)
    }

    /// `k log(2) + 2 atanh(s)`, where `x = 2^k m` with `m` near 1 and `s = (m - 1) / (m + 1)`.
    #[inline(always)]
    fn series(x: f64) -> f64 {
        // The first part is short enough to multiply by `k` exactly.
        const LN_2_PARTS: [f64; 2] = [0.693_147_180_559_890_3, 5.497_923_018_708_371e-14];
        const ODD_TERMS: [f64; 12] = {
            let (mut terms, mut k) = ([0.0; 12], 0);
            while k < terms.len() {
                terms[k] = 2.0 / (2 * k + 3) as f64;
                k += 1;
            }
            terms
        };
        let exponent = x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()) as i64 >> 52;
        let m = f64::from_bits(x.to_bits().wrapping_sub((exponent << 52) as u64));
        let k = f64::from_bits(ROUNDER.to_bits().wrapping_add_signed(exponent)) - ROUNDER;
        let (above, (below, below_error)) = (m - 1.0, split_sum(1.0, m));
        let inverse = below.recip();
        let s = above * inverse;
        let s_error = s.mul_add(-below_error, s.mul_add(-below, above)) * inverse;
        let square = s * s;
        let (high, error) = split_sum(k * LN_2_PARTS[0], s + s);
        let low = s_error.mul_add(square.mul_add(2.0, 2.0), k.mul_add(LN_2_PARTS[1], error));
        high + (s * square).mul_add(polynomial(square, ODD_TERMS), low)
    }

    fn system(x: f64) -> f64 {
        x.ln()
    }
}

/// The sine of an angle that is `TURNS` right angles further on.
pub struct Sine<const TURNS: u64>;
pub type Sin = Sine<0>;
pub type Cos = Sine<1>;

impl<const TURNS: u64> Series for Sine<TURNS> {
    #[inline(always)]
    fn covers(x: f64) -> bool {
        x.abs() < 1e8
    }

    #[inline(always)]
    fn series(x: f64) -> f64 {
        const RIGHT_ANGLE_REST: [f64; 2] =
            [6.123_233_995_736_766e-17, -1.497_384_904_859_169_8e-33];
        let shifted = x.mul_add(FRAC_2_PI, ROUNDER);
        let n = shifted - ROUNDER;
        // `rough` is a multiple of 2^-53, so the sum below splits exactly even where it is small.
        let rough = n.mul_add(-FRAC_PI_2, x);
        let (correction, correction_error) = split_product(n, -RIGHT_ANGLE_REST[0]);
        let (r, r_error) = split_sum(rough, correction);
        let r_error = r_error + n.mul_add(-RIGHT_ANGLE_REST[1], correction_error);
        let quadrant = shifted.to_bits().wrapping_add(TURNS);
        let size = match quadrant & 1 {
            0 => small_sine(r, r_error),
            _ => small_cosine(r, r_error),
        };
        let result = f64::from_bits(size.to_bits() ^ ((quadrant & 2) << 62));
        if TURNS == 0 && x == 0.0 { x } else { result }
    }

    fn system(x: f64) -> f64 {
        if TURNS == 0 { x.sin() } else { x.cos() }
    }
}

#[inline(always)]
fn small_sine(r: f64, r_error: f64) -> f64 {
    const SIXTH: [f64; 2] = [1.0 / 6.0, 9.251_858_538_542_97e-18];
    let (square, square_error) = split_product(r, r);
    let (cube, cube_error) = split_product(square, r);
    let (high, error) = split_mul_add(cube, -SIXTH[0], r);
    let low = square_error
        .mul_add(r, cube_error)
        .mul_add(-SIXTH[0], error);
    let low = r_error.mul_add(square.mul_add(-0.5, 1.0), low);
    let series = polynomial(square, const { taylor::<8>(5, 2, -1.0) });
    high + cube.mul_add(square.mul_add(series, -SIXTH[1]), low)
}

#[inline(always)]
fn small_cosine(r: f64, r_error: f64) -> f64 {
    let square = r * r;
    let (high, error) = split_mul_add(-0.5 * r, r, 1.0);
    let low = (r * r_error).mul_add(square.mul_add(1.0 / 6.0, -1.0), error);
    let series = polynomial(square, const { taylor::<8>(4, 2, -1.0) });
    high + (square * square).mul_add(series, low)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Arguments of every size and both signs, and those next to multiples of a right angle.
    fn arguments() -> Vec<f64> {
        let golden = |k: i32| (f64::from(k) * 0.618_033_988_749_894_9).fract();
        let sizes = (0..60_000).map(|k| (golden(k) - 0.5) * 2f64.powi(k % 64 - 34));
        let extremes = (-1074..1024).map(|k| (1.0 + golden(k).abs()) * 2f64.powf(k.into()));
        let angles = (1..2000).map(|k| f64::from(k * k) * FRAC_PI_2);
        let special = [0.0, -0.0, 1.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
        sizes.chain(extremes).chain(angles).chain(special).collect()
    }

    /// The share of results that differ from the reference, by at most `ulps`.
    fn differing<S: Series>(reference: fn(f64) -> f64, ulps: u64) -> f64 {
        let xs = arguments();
        let mut ys = vec![0.0; xs.len()];
        block::<S>(&xs, &mut Writer::over(&mut ys));
        let mut count = 0.0;
        for (&x, y) in xs.iter().zip(ys) {
            assert_eq!(y.is_nan(), reference(x).is_nan(), "at {x:e}");
            if !y.is_nan() {
                assert_eq!(y.to_bits(), scalar::<S>(x).to_bits(), "at {x:e}");
                let distance = y.to_bits().abs_diff(reference(x).to_bits());
                assert!(distance <= ulps, "{distance} ulps at {x:e}");
                count += f64::from(distance > 0);
            }
        }
        count / xs.len() as f64
    }

    #[test]
    fn agree_with_the_system_library() {
        assert!(differing::<Exp>(f64::exp, 1) < 0.005);
        assert!(differing::<Log>(f64::ln, 1) < 0.005);
        assert!(differing::<Sin>(f64::sin, 1) < 0.005);
        assert!(differing::<Cos>(f64::cos, 1) < 0.005);
        // The system's `tanh` is itself up to two units off.
        assert!(differing::<Tanh>(f64::tanh, 2) < 0.3);
    }
}
