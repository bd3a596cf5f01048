//! Norms of vectors and of full matrices.

use super::field::{Field, all_finite};
use super::lapack::{Op, Operand};
use super::product::product;
use super::structure::{largest, one_norm, sum_of};
use super::svd::{singular_values, svd};
use crate::error::Result;
use crate::value::Tensor;
use crate::value::parallel::vectorized;

/// Up to this length a 2-norm has Octave's rounding, which shows in a printed residual.
const SHORT: usize = 32;

/// The classic sum of squares, kept relative to the largest magnitude so far.
#[inline]
fn rescaled_length<T: Field>(x: &[T]) -> f64 {
    let (mut scale, mut sum) = (0.0, 1.0);
    for size in x.iter().map(|x| x.modulus()) {
        if scale < size {
            sum = sum * (scale / size).powi(2) + 1.0;
            scale = size;
        } else if size != 0.0 {
            sum += (size / scale).powi(2);
        }
    }
    scale * sum.sqrt()
}

/// Magnitudes are ordered as their bits are, with NaN on top, and integers vectorise.
fn largest_modulus<T: Field>(x: &[T]) -> f64 {
    let bits = vectorized(
        #[inline(always)]
        || {
            x.iter()
                .fold(0, |most, x| most.max(x.modulus().abs().to_bits() as i64))
        },
    );
    f64::from_bits(bits as u64)
}

/// The `p`-norm for any real `p`; 0 counts the elements that are not zero.
#[inline]
pub fn vector_norm<T: Field>(x: &[T], p: f64) -> f64 {
    if p == 2.0 {
        let squares = sum_of(x, T::modulus_squared);
        if (1e-290..f64::INFINITY).contains(&squares) {
            return if x.len() <= SHORT {
                rescaled_length(x)
            } else {
                squares.sqrt()
            };
        }
    }
    let sizes = || x.iter().map(|x| x.modulus());
    let smallest = || -largest(sizes().map(|size| -size), f64::NEG_INFINITY);
    match p {
        _ if x.is_empty() => 0.0,
        1.0 => sum_of(x, T::modulus),
        0.0 => x.iter().filter(|x| !x.is_zero()).count() as f64,
        f64::INFINITY => largest_modulus(x),
        f64::NEG_INFINITY => smallest(),
        _ => {
            // Dividing by the size that counts most keeps the powers from overflowing.
            let scale = if p > 0.0 {
                largest(sizes(), 0.0)
            } else {
                smallest()
            };
            match scale == 0.0 || !scale.is_finite() {
                true => scale,
                false if matches!(p, 3.0 | 4.0 | 5.0 | 6.0) => {
                    scale * sum_of(x, |x| (x.modulus() / scale).powi(p as i32)).powf(1.0 / p)
                }
                false => scale * sum_of(x, |x| (x.modulus() / scale).powf(p)).powf(1.0 / p),
            }
        }
    }
}

/// The norm that the vector `p`-norm induces, for `p >= 1`.
pub fn matrix_norm<T: Field>(a: &Tensor<T>, p: f64) -> Result<f64> {
    Ok(match p {
        _ if a.is_empty() => 0.0,
        f64::INFINITY => {
            let mut sums = vec![0.0; a.rows()];
            vectorized(
                #[inline(always)]
                || {
                    for column in a.chunks_exact(a.rows()) {
                        (sums.iter_mut().zip(column)).for_each(|(sum, x)| *sum += x.modulus());
                    }
                },
            );
            largest_modulus(&sums)
        }
        _ if p == 1.0 || !all_finite(a) => one_norm(a),
        2.0 => singular_values(a)?[0],
        _ => {
            let strongest = Tensor::column(svd(a, true)?.right.col(0).to_vec());
            let even = Tensor::filled((a.cols(), 1), T::one())?;
            power_method(a, strongest, p)?.max(power_method(a, even, p)?)
        }
    })
}

/// Boyd's iteration, which climbs to a local maximum of `norm(a * x, p) / norm(x, p)`.
fn power_method<T: Field>(a: &Tensor<T>, mut x: Tensor<T>, p: f64) -> Result<f64> {
    let dual = |v: Tensor<T>, p: f64| {
        let scale = vector_norm(&v, f64::INFINITY);
        v.map(|&x| match x.modulus() {
            0.0 => x,
            size => x.scaled((size / scale).powf(p - 1.0) / size),
        })
    };
    let mut best = 0.0_f64;
    for _ in 0..500 {
        let y = product(a, &x)?;
        let ratio = vector_norm(&y, p) / vector_norm(&x, p);
        if ratio.is_nan() || ratio <= best {
            break;
        }
        best = ratio;
        x = dual(
            product(Operand::new(a, Op::Adjoint), &dual(y, p))?,
            p / (p - 1.0),
        );
    }
    Ok(best)
}
