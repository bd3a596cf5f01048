//! Full matrices that are zero away from the diagonal, as finite differences give them.

use super::field::{Field, all_finite};
use super::lapack::BandLu;
use super::square::is_plainly_sound;
use super::structure::{largest, sum_of};
use crate::error::Result;
use crate::value::parallel::vectorized;
use crate::value::{Csc, Tensor};

/// A smaller matrix keeps the method, and so the rounding, that Octave has.
const LEAST_SIZE: usize = 100;

/// How far the elements reach below and above the diagonal, if the band is narrow.
fn bandwidths<T: Field>(a: &Tensor<T>) -> Option<(usize, usize)> {
    let (n, mut below, mut above) = (a.rows(), 0, 0);
    let is_zero = |xs: &[T]| {
        vectorized(
            #[inline(always)]
            || xs.iter().fold(true, |all, x| all & x.is_zero()),
        )
    };
    for (col, column) in a.chunks_exact(n).enumerate() {
        if !is_zero(&column[..col.saturating_sub(above)]) {
            above = col - column.iter().position(|x| !x.is_zero())?;
        }
        if !is_zero(&column[n.min(col + below + 1)..]) {
            below = column.iter().rposition(|x| !x.is_zero())? - col;
        }
        if 6 * (below + above) > n {
            return None;
        }
    }
    Some((below, above))
}

/// The solution, if the square matrix is a large, narrow band and far from singular.
pub(super) fn solve_banded<T: Field>(a: &Tensor<T>, b: &Tensor<T>) -> Result<Option<Tensor<T>>> {
    let n = a.rows();
    let Some((below, above)) = (n >= LEAST_SIZE).then(|| bandwidths(a)).flatten() else {
        return Ok(None);
    };
    let rows = |col: usize| col.saturating_sub(above)..n.min(col + below + 1);
    let entries = (0..n).flat_map(|col| rows(col).map(move |row| (row, col, *a.at(row, col))));
    let band = Csc::from_ordered(n, n, entries)?;
    // A full solve spreads NaN and Inf further.
    if !all_finite(&band.values) || !all_finite(b) {
        return Ok(None);
    }
    let Some(factors) = BandLu::new(&band, below, above)? else {
        return Ok(None);
    };
    let solve = |mut x: Tensor<T>| factors.solve(&mut x).map(|()| x);
    let norm = largest(band.column_values().map(|xs| sum_of(xs, T::modulus)), 0.0);
    is_plainly_sound(n, norm, solve)?
        .then(|| solve(b.clone()))
        .transpose()
}
