//! A square matrix factored in the cheapest way that its form allows.

use libm::{frexp, ldexp};

use super::field::Field;
use super::lapack::{Cholesky, Lu, Triangle, Triangular};
use super::structure::{Form, diagonal_of, one_norm};
use crate::error::Result;
use crate::value::{C64, Tensor};

pub struct Factors<'a, T> {
    method: Method<'a, T>,
    norm: f64,
}

enum Method<'a, T> {
    Triangular(Triangular<'a, T>, &'a Tensor<T>),
    Cholesky(Cholesky<T>),
    Lu(Lu<T>),
}

impl<'a, T: Field> Factors<'a, T> {
    /// `half` is the triangle that a Cholesky factor goes in. It only changes the rounding.
    pub fn new(a: &'a Tensor<T>, half: Triangle) -> Result<Self> {
        let (form, norm) = (Form::of(a, a.rows()), one_norm(a));
        let method = if let Form::Triangular(triangle) = form {
            Method::Triangular(Triangular::new(a, triangle), a)
        } else if form == Form::LikelyPositiveDefinite
            && let cholesky = Cholesky::new(a.clone(), half)?
            && cholesky.failed_at == 0
        {
            Method::Cholesky(cholesky)
        } else {
            Method::Lu(Lu::new(a.clone())?)
        };
        Ok(Factors { method, norm })
    }

    /// An estimate of the reciprocal condition number in the 1-norm.
    pub fn rcond(&self) -> Result<f64> {
        match &self.method {
            _ if self.norm.is_nan() => Ok(f64::NAN),
            _ if self.norm.is_infinite() => Ok(0.0),
            Method::Triangular(triangular, _) => triangular.rcond(),
            Method::Cholesky(cholesky) => cholesky.rcond(self.norm),
            Method::Lu(lu) => lu.rcond(self.norm),
        }
    }

    pub fn are_plainly_sound(&self, n: usize) -> Result<bool> {
        is_plainly_sound(n, self.norm, |probe| self.solve(probe))
    }

    /// Whether the factors are of any use for solving and inverting.
    pub fn are_regular(&self) -> bool {
        match &self.method {
            Method::Triangular(..) => true,
            Method::Cholesky(_) => self.norm.is_finite(),
            Method::Lu(lu) => self.norm.is_finite() && !lu.is_singular,
        }
    }

    pub fn solve(&self, b: Tensor<T>) -> Result<Tensor<T>> {
        match &self.method {
            Method::Triangular(triangular, _) => triangular.solve(b),
            Method::Cholesky(cholesky) => cholesky.solve(b),
            Method::Lu(lu) => lu.solve(b),
        }
    }

    /// A Cholesky factor must be the upper one.
    pub fn inverse(self) -> Result<Tensor<T>> {
        match self.method {
            Method::Triangular(triangular, _) => triangular.inverse(),
            Method::Cholesky(cholesky) => cholesky.inverse(),
            Method::Lu(lu) => lu.inverse(),
        }
    }

    pub fn determinant(&self) -> T {
        match &self.method {
            Method::Triangular(_, a) => guarded_product(diagonal_of(a)),
            Method::Cholesky(cholesky) => {
                let root = guarded_product(diagonal_of(&cholesky.factor));
                root * root
            }
            Method::Lu(_) if self.norm.is_nan() => T::from_f64(f64::NAN),
            Method::Lu(lu) if lu.is_singular => T::zero(),
            Method::Lu(lu) => {
                let sign = if lu.exchanges().count() % 2 == 0 {
                    1.0
                } else {
                    -1.0
                };
                guarded_product(diagonal_of(&lu.factors)).scaled(sign)
            }
        }
    }
}

/// Whether one solve shows a matrix of this size and 1-norm to be far from singular in double
/// precision, which spares the estimator its many passes. A nearly singular matrix would blow up a
/// right-hand side with no pattern; the margin of nine digits covers an unlucky one.
pub(super) fn is_plainly_sound<T: Field>(
    n: usize,
    norm: f64,
    solve: impl FnOnce(Tensor<T>) -> Result<Tensor<T>>,
) -> Result<bool> {
    let scrambled = |k: usize| {
        let bits = (k as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        T::from_f64((bits ^ bits >> 29).wrapping_mul(bits | 1) as i64 as f64 / i64::MAX as f64)
    };
    let probe = Tensor::generate((n, 1), scrambled)?;
    let size = one_norm(&probe);
    Ok(norm * one_norm(&solve(probe)?) < 1e7 * size)
}

/// Keeps the exponent apart, so that only the result itself can overflow.
pub(super) fn guarded_product<T: Field>(factors: Vec<T>) -> T {
    let shifted =
        |x: T, by| T::from_c64(C64::new(ldexp(x.to_c64().re, by), ldexp(x.to_c64().im, by)));
    let (mut product, mut exponent) = (T::one(), 0);
    for factor in factors {
        product *= factor;
        let (_, shift) = frexp(product.modulus());
        (product, exponent) = (shifted(product, -shift), exponent + shift);
    }
    shifted(product, exponent)
}
