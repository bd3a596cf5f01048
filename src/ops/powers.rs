//! Many numbers to one power, in vector instructions.

use crate::value::parallel::{Writer, vectorized};

const BLOCK: usize = 256;

/// Whether [`write`] takes this exponent.
pub fn is_easy(exponent: f64) -> bool {
    exponent == 0.5 || exponent.fract() == 0.0 && (2.0..=64.0).contains(&exponent.abs())
}

/// The results are rounded correctly but for near ties, as the system's nearly always are.
pub fn write(xs: &[f64], exponent: f64, out: &mut Writer<f64>) {
    vectorized(
        #[inline(always)]
        || {
            if exponent == 0.5 {
                // Unlike its square root, this power of -0 is 0.
                return out.map(xs, |x| x.sqrt() + 0.0);
            }
            for xs in xs.chunks(BLOCK) {
                write_whole(xs, exponent, out);
            }
        },
    );
}

/// Squares and multiplies in twice the precision: each number is a high and a low part.
#[inline(always)]
fn write_whole(xs: &[f64], exponent: f64, out: &mut Writer<f64>) {
    let (count, mut lows) = (exponent.abs() as u32, [0.0; BLOCK]);
    let (highs, lows) = (out.generate(xs.len(), |k| xs[k]), &mut lows[..xs.len()]);
    for bit in (0..count.ilog2()).rev() {
        for (high, low) in highs.iter_mut().zip(&mut *lows) {
            let square = *high * *high;
            (*high, *low) = (
                square,
                (2.0 * *high).mul_add(*low, high.mul_add(*high, -square)),
            );
        }
        if count >> bit & 1 == 1 {
            for ((high, low), &x) in highs.iter_mut().zip(&mut *lows).zip(xs) {
                let product = *high * x;
                (*high, *low) = (product, low.mul_add(x, high.mul_add(x, -product)));
            }
        }
    }
    // Out of this range the low part is lost.
    let is_sound = |power: f64| (power.abs() > 1e-270) & (power.abs() < 1e270);
    let mut are_sound = true;
    for ((high, &low), &x) in highs.iter_mut().zip(&*lows).zip(xs) {
        are_sound &= is_sound(*high) | (x == 0.0);
        let (rough, mended) = match exponent > 0.0 {
            true => (*high, *high + low),
            false => {
                let inverse = 1.0 / *high;
                let shortfall = inverse.mul_add(-low, inverse.mul_add(-*high, 1.0));
                (inverse, inverse.mul_add(shortfall, inverse))
            }
        };
        *high = if is_sound(*high) { mended } else { rough };
    }
    if !are_sound {
        for (power, &x) in highs
            .iter_mut()
            .zip(xs)
            .filter(|(power, _)| !is_sound(**power))
        {
            *power = x.powf(exponent);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_are_within_a_bit_of_the_systems() {
        let sizes = (-300..300).map(|k| -1.377f64.powi(k * 7));
        let others = [0.0, -0.0, 10.0, 3.0, f64::INFINITY, f64::MAX, 5e-324];
        let xs: Vec<f64> = sizes.chain(others).collect();
        for exponent in [-64.0, -3.0, -2.0, 4.0, 5.0, 22.0, 63.0] {
            let mut powers = vec![0.0; xs.len()];
            write(&xs, exponent, &mut Writer::over(&mut powers));
            for (x, power) in xs.iter().zip(powers) {
                assert!(
                    power.to_bits().abs_diff(x.powf(exponent).to_bits()) <= 1,
                    "{x} ^ {exponent}"
                );
            }
        }
    }
}
