//! Recognising and building matrices of a special form.

use super::field::Field;
use crate::error::Result;
use crate::value::{Structure, Tensor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Triangle {
    Upper,
    Lower,
}

/// What decides how a square system is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// With no zero on the diagonal.
    Triangular(Triangle),
    LikelyPositiveDefinite,
    General,
}

impl Form {
    #[inline]
    pub(super) fn of<T: Field>(a: &[T], n: usize) -> Form {
        let at = |row: usize, col: usize| a[row + col * n];
        let above = || (1..n).flat_map(|col| (0..col).map(move |row| (row, col)));
        if (0..n).any(|k| at(k, k).is_zero()) {
            return Form::General;
        }
        if above().all(|(row, col)| at(col, row).is_zero()) {
            return Form::Triangular(Triangle::Upper);
        }
        if above().all(|(row, col)| at(row, col).is_zero()) {
            return Form::Triangular(Triangle::Lower);
        }
        let is_positive = |x: T| x.to_f64() > 0.0 && x == x.conjugate();
        let has_positive_minor = |(row, col)| {
            let x = at(row, col);
            x == at(col, row).conjugate()
                && x.modulus_squared() < at(row, row).to_f64() * at(col, col).to_f64()
        };
        match above().all(has_positive_minor) && (0..n).all(|k| is_positive(at(k, k))) {
            true => Form::LikelyPositiveDefinite,
            false => Form::General,
        }
    }
}

pub fn is_hermitian<T: Field>(a: &Tensor<T>) -> bool {
    const TILE: usize = 32;
    let (n, xs): (_, &[T]) = (a.rows(), a);
    let mirrors = |first: usize, col: usize| {
        let rows = first..(first + TILE).min(col + 1);
        rows.fold(true, |all, row| {
            all & (xs[row + col * n] == xs[col + row * n].conjugate())
        })
    };
    let mut tiles = (0..n).step_by(TILE);
    a.shape().is_square() && tiles.all(|first| (first..n).all(|col| mirrors(first, col)))
}

pub fn diagonal_of<T: Copy>(a: &Tensor<T>) -> Vec<T> {
    (0..a.rows().min(a.cols())).map(|k| *a.at(k, k)).collect()
}

pub fn diagonal_matrix<T: Field>(
    rows: usize,
    cols: usize,
    diagonal: impl IntoIterator<Item = T>,
) -> Result<Tensor<T>> {
    let mut matrix = Tensor::zeros((rows, cols))?;
    let elements = matrix.make_mut();
    for (k, x) in diagonal.into_iter().take(rows.min(cols)).enumerate() {
        elements[k + k * rows] = x;
    }
    Ok(matrix.with_structure(Structure::Diagonal))
}

pub fn identity<T: Field>(n: usize) -> Result<Tensor<T>> {
    diagonal_matrix(n, n, std::iter::repeat(T::one()))
}

/// For each column of a permutation matrix, the row of its 1.
pub(super) fn rows_of_ones<T: Field>(permutation: &Tensor<T>) -> Vec<usize> {
    const CHUNK: usize = 32;
    let holds_one = |xs: &[T]| xs.iter().fold(false, |found, x| found | !x.is_zero());
    let row = |col| {
        let column = permutation.col(col);
        let start = CHUNK * column.chunks(CHUNK).position(holds_one)?;
        Some(start + column[start..].iter().position(|x| !x.is_zero())?)
    };
    (0..permutation.cols()).filter_map(row).collect()
}

/// The conjugate transpose.
pub fn adjoint<T: Field>(a: Tensor<T>) -> Tensor<T> {
    let structure = a.structure();
    let mut flipped = a.transposed();
    if T::IS_COMPLEX {
        let elements = flipped.make_mut();
        elements.iter_mut().for_each(|x| *x = x.conjugate());
    }
    flipped.with_structure(structure)
}

/// The largest sum of magnitudes in a column, or NaN if there is one.
pub fn one_norm<T: Field>(a: &Tensor<T>) -> f64 {
    let columns = a.chunks_exact(a.rows().max(1));
    largest(columns.map(|column| sum_of(column, T::modulus)), 0.0)
}

/// A NaN wins.
pub fn largest(numbers: impl Iterator<Item = f64>, least: f64) -> f64 {
    numbers.fold(
        least,
        |most, x| if x > most || x.is_nan() { x } else { most },
    )
}

/// Long lists have several running sums, so that the loop vectorises.
#[inline]
pub(super) fn sum_of<T: Copy>(elements: &[T], term: impl Fn(T) -> f64) -> f64 {
    let (blocks, rest) = elements.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for block in blocks {
        for (sum, &x) in sums.iter_mut().zip(block) {
            *sum += term(x);
        }
    }
    let start = if blocks.is_empty() {
        0.0
    } else {
        sums.iter().sum()
    };
    rest.iter().fold(start, |sum, &x| sum + term(x))
}

/// The elements on and above diagonal `k`, in a matrix of `rows` rows.
pub fn upper_part<T: Field>(a: &Tensor<T>, rows: usize, k: isize) -> Result<Tensor<T>> {
    Tensor::from_fn(rows, a.cols(), |i, j| match j as isize - i as isize >= k {
        true => *a.at(i, j),
        false => T::zero(),
    })
}

/// The matrix whose column `k` has its 1 in row `rows[k]`.
pub fn permutation_matrix(rows: &[usize]) -> Result<Tensor<f64>> {
    let mut matrix = Tensor::zeros((rows.len(), rows.len()))?;
    let elements = matrix.make_mut();
    for (col, row) in rows.iter().enumerate() {
        elements[row + col * rows.len()] = 1.0;
    }
    Ok(matrix.with_structure(Structure::Permutation))
}
