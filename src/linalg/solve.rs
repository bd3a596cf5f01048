//! `A \ B` and `A / B`. The method follows from the matrix: a diagonal, a permutation, a triangle,
//! Cholesky, LU, and minimum-norm least squares for what is rectangular or exactly singular.

use ndarray_linalg::LeastSquaresSvdInto;

use super::banded::solve_banded;
use super::field::{Field, Precision, all_finite, failed_to_converge, from_array, to_array};
use super::lapack::{Op, Triangle, fit_threads_to};
use super::product::{by_columns, product, structured_product};
use super::square::Factors;
use super::structure::{adjoint, diagonal_matrix, diagonal_of};
use super::svd::svd;
use crate::error::{Result, Warn};
use crate::value::{Structure, Tensor, digits};

/// The reciprocal of a matrix's condition number, as estimated while solving with it.
#[derive(Clone, Copy, Debug)]
pub struct Conditioning(pub f64);

impl Conditioning {
    /// Where there is nothing to warn about.
    pub const FINE: Conditioning = Conditioning(1.0);

    pub fn is_poor(self, precision: Precision) -> bool {
        self.0.is_nan() || self.0 <= precision.epsilon() / 2.0
    }

    pub fn warn_if_poor(self, precision: Precision, warn: &mut dyn Warn) -> Result<()> {
        const SINGULAR: &str = "matrix singular to machine precision";
        if !self.is_poor(precision) {
            Ok(())
        } else if self.0 == 0.0 {
            warn.warn("Octave:singular-matrix", SINGULAR)
        } else {
            let message = format!("{SINGULAR}, rcond = {self}");
            warn.warn("Octave:nearly-singular-matrix", &message)
        }
    }
}

/// As C's `%g` shows a poor one.
impl std::fmt::Display for Conditioning {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&digits::six_digits(self.0))
    }
}

/// Solves `a * x = b`, whose rows must agree.
pub fn solve<T: Field>(
    a: &Tensor<T>,
    b: Tensor<T>,
    precision: Precision,
) -> Result<(Tensor<T>, Conditioning)> {
    let solution = match a.structure() {
        Structure::Diagonal => solve_diagonal(a, &b)?,
        Structure::Permutation => structured_product(a, Op::Transpose, &b, Op::Plain)?,
        _ if a.is_empty() || b.is_empty() => Tensor::zeros((a.cols(), b.cols()))?,
        _ if a.shape().is_square() => return solve_square(a, b, precision),
        _ => least_squares(a, &b, precision)?,
    };
    Ok((solution, Conditioning::FINE))
}

/// A zero on the diagonal gives zeros, which is the solution of least norm.
pub(super) fn diagonal_quotient<T: Field>(x: T, divisor: T) -> T {
    if divisor.is_zero() {
        T::zero()
    } else {
        x / divisor
    }
}

fn solve_diagonal<T: Field>(a: &Tensor<T>, b: &Tensor<T>) -> Result<Tensor<T>> {
    let element = |row: usize, col: usize| match row < a.rows() {
        true => diagonal_quotient(*b.at(row, col), *a.at(row, row)),
        false => T::zero(),
    };
    let (rows, cols) = (a.cols(), b.cols());
    match b.structure() {
        Structure::Diagonal => {
            diagonal_matrix(rows, cols, (0..rows.min(cols)).map(|k| element(k, k)))
        }
        _ if a.shape().is_square() => {
            let divisors = diagonal_of(a);
            by_columns(
                b,
                #[inline(always)]
                |_, xs, out| {
                    out.extend(
                        xs.iter()
                            .zip(&divisors)
                            .map(|(&x, &divisor)| diagonal_quotient(x, divisor)),
                    )
                },
            )
        }
        _ => Tensor::from_fn(rows, cols, element),
    }
}

fn solve_square<T: Field>(
    a: &Tensor<T>,
    b: Tensor<T>,
    precision: Precision,
) -> Result<(Tensor<T>, Conditioning)> {
    if precision == Precision::Double
        && let Some(x) = solve_banded(a, &b)?
    {
        return Ok((x, Conditioning::FINE));
    }
    let factors = Factors::new(a, Triangle::Lower)?;
    if !factors.are_regular() {
        return Ok((
            least_squares(a, &b, precision)?,
            Conditioning(factors.rcond()?),
        ));
    }
    let conditioning =
        match precision == Precision::Double && factors.are_plainly_sound(a.rows())? {
            true => Conditioning::FINE,
            false => Conditioning(factors.rcond()?),
        };
    Ok((factors.solve(b)?, conditioning))
}

/// The solution of least norm among those with the least residual.
fn least_squares<T: Field>(
    a: &Tensor<T>,
    b: &Tensor<T>,
    precision: Precision,
) -> Result<Tensor<T>> {
    if !all_finite(a) {
        let has_nan = a.iter().any(|x| x.is_nan_value());
        let fill = if has_nan { f64::NAN } else { 0.0 };
        return Tensor::filled((a.cols(), b.cols()), T::from_f64(fill));
    }
    if precision == Precision::Single || !all_finite(b) {
        // LAPACK's driver has a fixed tolerance, and its scaling spreads a NaN to other columns.
        let parts = svd(a, true)?;
        let tolerance = parts.values[0] * precision.epsilon() / 2.0;
        let (left, right) = parts.inverse_factors(tolerance)?;
        return product(&left, &product(&adjoint(right), b)?);
    }
    fit_threads_to(a.len().max(b.len()));
    let fit = to_array(a).least_squares_into(to_array(b));
    Ok(from_array(fit.map_err(failed_to_converge)?.solution))
}
