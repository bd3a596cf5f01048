//! The singular value decomposition. Matrices must be finite.

use ndarray_linalg::{JobSvd, SVDDCInto, SVDInto};

use super::field::{Field, failed_to_converge, from_array, to_array};
use super::lapack::{Op, Operand, Qr, Triangle, Triangular, fit_threads_to};
use super::product::product;
use super::structure::{adjoint, diagonal_of, identity, sum_of, upper_part};
use crate::error::Result;
use crate::value::{Structure, Tensor, memory};

/// `A = left * diag(values) * right'`, with the values descending.
pub struct Svd<T> {
    pub left: Tensor<T>,
    pub values: Vec<f64>,
    pub right: Tensor<T>,
}

/// Up to this size the vectors come from QR iteration, which gives them Octave's signs.
/// Beyond it, divide and conquer is several times faster.
const QR_ITERATION_LIMIT: usize = 25;

pub fn singular_values<T: Field>(a: &Tensor<T>) -> Result<Vec<f64>> {
    if a.is_empty() {
        return Ok(Vec::new());
    }
    fit_threads_to(a.len());
    let parts = to_array(a).svd_into(false, false);
    Ok(parts.map_err(failed_to_converge)?.1.to_vec())
}

/// With `economy`, there are only as many vectors as values.
pub fn svd<T: Field>(a: &Tensor<T>, economy: bool) -> Result<Svd<T>> {
    let (count, longer) = (a.rows().min(a.cols()), a.rows().max(a.cols()));
    let kept = |vectors: Tensor<T>| match economy {
        true => leading_columns(vectors, count),
        false => Ok(vectors),
    };
    if count == 0 {
        let basis = |n| match economy {
            true => Tensor::zeros((n, 0)),
            false => Ok(identity(n)?.with_structure(Structure::Full)),
        };
        return Ok(Svd {
            left: basis(a.rows())?,
            values: Vec::new(),
            right: basis(a.cols())?,
        });
    }
    let vectors = longer.saturating_mul(if economy { count } else { longer });
    // ndarray-linalg would end the process where it cannot allocate: a copy, vectors and work space.
    memory::check_fits::<T>(vectors.saturating_add(a.len() + 5 * count * count))?;
    fit_threads_to(vectors);
    let parts = match (economy, longer <= QR_ITERATION_LIMIT) {
        (_, true) => to_array(a).svd_into(true, true),
        (true, _) => to_array(a).svddc_into(JobSvd::Some),
        (false, _) => to_array(a).svddc_into(JobSvd::All),
    };
    let (Some(left), values, Some(right)) = parts.map_err(failed_to_converge)? else {
        unreachable!("both sets of vectors were asked for");
    };
    Ok(Svd {
        left: kept(from_array(left))?,
        values: values.to_vec(),
        right: kept(adjoint(from_array(right)))?,
    })
}

fn leading_columns<T: Field>(mut matrix: Tensor<T>, count: usize) -> Result<Tensor<T>> {
    matrix.resize((matrix.rows(), count).into(), T::zero())?;
    Ok(matrix)
}

impl<T: Field> Svd<T> {
    /// `(P, Q)` such that `P * Q'` is the pseudoinverse, without the values up to `tolerance`.
    pub fn inverse_factors(self, tolerance: f64) -> Result<(Tensor<T>, Tensor<T>)> {
        let rank = self.values.iter().filter(|&&x| x > tolerance).count();
        let mut scaled = leading_columns(self.right, rank)?;
        let rows = scaled.rows().max(1);
        for (column, value) in scaled.make_mut().chunks_mut(rows).zip(&self.values) {
            column.iter_mut().for_each(|x| *x = x.scaled(1.0 / value));
        }
        Ok((scaled, leading_columns(self.left, rank)?))
    }
}

/// The pseudoinverse of a matrix with elements. `cutoff` gives, from the largest singular value,
/// the size up to which the others count as zero.
pub fn pseudoinverse<T: Field>(a: &Tensor<T>, cutoff: &dyn Fn(f64) -> f64) -> Result<Tensor<T>> {
    // Small results are the ones that get printed, so they keep the rounding of Octave's method.
    if a.rows().max(a.cols()) > QR_ITERATION_LIMIT
        && let Some(inverse) = full_rank_inverse(a, cutoff)?
    {
        return Ok(inverse);
    }
    let parts = svd(a, true)?;
    let tolerance = cutoff(parts.values[0]);
    let (left, right) = parts.inverse_factors(tolerance)?;
    product(&left, Operand::new(&right, Op::Adjoint))
}

/// `inv(R) * Q'`, which is several times cheaper, if no singular value is anywhere near the cutoff.
fn full_rank_inverse<T: Field>(
    a: &Tensor<T>,
    cutoff: &dyn Fn(f64) -> f64,
) -> Result<Option<Tensor<T>>> {
    const MARGIN: f64 = 100.0;
    if a.rows() < a.cols() {
        return Ok(full_rank_inverse(&adjoint(a.clone()), cutoff)?.map(adjoint));
    }
    // The Frobenius norm is no less than the largest singular value. Out of range, it declines.
    let bound = |x: &Tensor<T>| Some(sum_of(x, T::modulus_squared)).filter(|sum| sum.is_normal());
    let Some(least) = bound(a).map(|sum| MARGIN * cutoff(sum.sqrt())) else {
        return Ok(None);
    };
    let qr = Qr::new(a.clone(), false)?;
    if diagonal_of(&qr.factors)
        .iter()
        .any(|x| x.modulus() <= least)
    {
        return Ok(None);
    }
    let r = upper_part(&qr.factors, a.cols(), 0)?;
    let inverse = Triangular::new(&r, Triangle::Upper).inverse()?;
    if !bound(&inverse).is_some_and(|sum| sum.sqrt() * least < 1.0) {
        return Ok(None);
    }
    product(&inverse, Operand::new(&qr.q(a.cols())?, Op::Adjoint)).map(Some)
}
