//! Products and solves so small that calling BLAS or LAPACK would cost more than the arithmetic.

use std::array::from_fn;

use super::field::Field;
use super::lapack::{Op, Operand};
use super::structure::{Form, Triangle};
use crate::value::parallel::vectorized;

/// A product of at most this many multiplications (rows x inner length x columns) sums each
/// element left to right, starting from its first term. As in BLAS, a real product with several rows
/// and several columns uses fused multiply-add, and a real matrix times a column takes its terms in
/// groups (see [`column_product`]).
pub const TINY_PRODUCT_LIMIT: usize = 512;

/// The inner length must not be 0.
#[inline]
pub(super) fn product<T: Field>(a: Operand<T>, b: Operand<T>) -> Vec<T> {
    let (rows, inner, cols) = (a.rows(), a.cols(), b.cols());
    if !T::IS_COMPLEX && rows > 1 && cols > 1 && inner > 1 {
        return vectorized(
            #[inline(always)]
            || fused_product(a, b),
        );
    }
    if !T::IS_COMPLEX && cols == 1 && rows >= 4 && inner >= 4 {
        return vectorized(
            #[inline(always)]
            || column_product(a, b.elements),
        );
    }
    let mut result = Vec::with_capacity(rows * cols);
    for col in 0..cols {
        if a.op == Op::Plain && rows > 1 {
            let first = b.at(0, col);
            result.extend(a.elements[..rows].iter().map(|&x| x * first));
            let sums = &mut result[col * rows..];
            for (k, column) in a.elements.chunks_exact(rows).enumerate().skip(1) {
                let factor = b.at(k, col);
                for (sum, &x) in sums.iter_mut().zip(column) {
                    *sum += x * factor;
                }
            }
        } else if b.op == Op::Plain || cols == 1 {
            // Both factors of each sum are contiguous.
            let right = &b.elements[col * inner..][..inner];
            result.extend(a.elements.chunks_exact(inner).map(|left| {
                let terms = left.iter().zip(right);
                sum_in_order(terms.map(|(&x, &y)| a.op.apply(x) * b.op.apply(y)))
            }));
        } else {
            let element = |row| sum_in_order((0..inner).map(|k| a.at(row, k) * b.at(k, col)));
            result.extend((0..rows).map(element));
        }
    }
    result
}

/// Rounds as OpenBLAS does, so that residuals are Octave's: rows that fill a block of four take
/// their terms four at a time, then two, then one. The rows that are left take them one by one.
#[inline(always)]
fn column_product<T: Field>(a: Operand<T>, column: &[T]) -> Vec<T> {
    let (rows, inner) = (a.rows(), a.cols());
    let mut result = Vec::with_capacity(rows);
    for top in (0..rows / 4).map(|block| 4 * block) {
        let block = |k: usize| -> [f64; 4] {
            match a.op {
                Op::Plain => {
                    let elements = &a.elements[k * rows + top..][..4];
                    from_fn(|lane| elements[lane].to_f64())
                }
                _ => from_fn(|lane| a.at(top + lane, k).to_f64()),
            }
        };
        let terms = |k: usize| block(k).map(|x| x * column[k].to_f64());
        let with_later = |k: usize| {
            let (early, late, factor) = (terms(k), block(k + 2), column[k + 2].to_f64());
            from_fn(|lane| late[lane].mul_add(factor, early[lane]))
        };
        let add = |x: [f64; 4], y: [f64; 4]| from_fn(|lane| x[lane] + y[lane]);
        let (mut sums, mut k) = ([-0.0; 4], 0);
        while k + 4 <= inner {
            (sums, k) = (add(sums, add(with_later(k), with_later(k + 1))), k + 4);
        }
        if k + 2 <= inner {
            (sums, k) = (add(sums, add(terms(k), terms(k + 1))), k + 2);
        }
        if k < inner {
            sums = add(sums, terms(k));
        }
        result.extend(sums.map(T::from_f64));
    }
    for row in rows / 4 * 4..rows {
        result.push(sum_in_order((0..inner).map(|k| a.at(row, k) * column[k])));
    }
    result
}

#[inline(always)]
fn fused_product<T: Field>(a: Operand<T>, b: Operand<T>) -> Vec<T> {
    let (rows, inner, cols) = (a.rows(), a.cols(), b.cols());
    let mut result = vec![T::zero(); rows * cols];
    let add =
        |sum: &mut T, x: T, y: T| *sum = T::from_f64(x.to_f64().mul_add(y.to_f64(), sum.to_f64()));
    for (col, sums) in result.chunks_exact_mut(rows).enumerate() {
        for k in 0..inner {
            let factor = b.at(k, col);
            for (row, sum) in sums.iter_mut().enumerate() {
                add(sum, a.at(row, k), factor);
            }
        }
    }
    result
}

#[inline]
fn sum_in_order<T: Field>(terms: impl Iterator<Item = T>) -> T {
    terms.reduce(|sum, x| sum + x).unwrap_or_default()
}

/// Solves a real system of up to 8 unknowns. It declines unless the matrix is plainly well
/// conditioned, so that warnings and singular matrices are left to the general method.
#[inline]
pub(super) fn solve(a: &[f64], n: usize, b: &[f64]) -> Option<Vec<f64>> {
    match n {
        2 => Lu::<2>::solve(a, b),
        3 => Lu::<3>::solve(a, b),
        4 => Lu::<4>::solve(a, b),
        5 => Lu::<5>::solve(a, b),
        6 => Lu::<6>::solve(a, b),
        7 => Lu::<7>::solve(a, b),
        8 => Lu::<8>::solve(a, b),
        _ => None,
    }
}

/// Far enough below 1/eps that rounding cannot hide a matrix that deserves a warning.
const SAFE_CONDITION: f64 = 1e13;

/// Gaussian elimination with row exchanges, unrolled by the compiler. The sums are grouped as in
/// OpenBLAS, so that a solution rounds as it does there and is shown as 2 or 2.0000 alike.
struct Lu<const N: usize> {
    rows: [[f64; N]; N],
    order: [usize; N],
    inverse_pivots: [f64; N],
}

#[inline(always)]
fn dot(len: usize, term: impl Fn(usize) -> f64) -> f64 {
    sum_in_order((0..len).map(term))
}

fn for_columns<const N: usize>(b: &[f64], solve: impl Fn(&[f64; N]) -> [f64; N]) -> Vec<f64> {
    let mut solution = Vec::with_capacity(b.len());
    for column in b.as_chunks::<N>().0 {
        solution.extend_from_slice(&solve(column));
    }
    solution
}

/// `None` if the matrix is not positive definite after all.
fn solve_by_cholesky<const N: usize>(a: &[f64], b: &[f64]) -> Option<Vec<f64>> {
    let (mut lower, mut inverse_pivots) = ([[0.0; N]; N], [0.0; N]);
    for j in 0..N {
        let square = a[j + j * N] - dot(j, |k| lower[j][k] * lower[j][k]);
        inverse_pivots[j] = 1.0 / (square > 0.0).then_some(square)?.sqrt();
        for i in j + 1..N {
            lower[i][j] =
                (a[i + j * N] - dot(j, |k| lower[i][k] * lower[j][k])) * inverse_pivots[j];
        }
    }
    Some(for_columns(b, |&(mut x): &[f64; N]| {
        for i in 0..N {
            x[i] = (0..i).fold(x[i], |rest, k| rest - lower[i][k] * x[k]) * inverse_pivots[i];
        }
        for i in (0..N).rev() {
            x[i] = (i + 1..N).rfold(x[i], |rest, k| rest - lower[k][i] * x[k]) * inverse_pivots[i];
        }
        x
    }))
}

impl<const N: usize> Lu<N> {
    fn solve(a: &[f64], b: &[f64]) -> Option<Vec<f64>> {
        let a = &a[..N * N];
        let lu = Self::factor(a);
        let norm_bound: f64 = a.iter().map(|x| x.abs()).sum();
        let is_safe = norm_bound * lu.inverse_norm_bound() < SAFE_CONDITION;
        match is_safe.then(|| Form::of(a, N))? {
            Form::Triangular(Triangle::Lower) => None,
            Form::LikelyPositiveDefinite => solve_by_cholesky::<N>(a, b),
            _ => Some(for_columns(b, |column| lu.substitute(column))),
        }
    }

    #[inline]
    fn factor(a: &[f64]) -> Self {
        let mut rows: [[f64; N]; N] = from_fn(|i| from_fn(|j| a[i + j * N]));
        let mut order = from_fn(|i| i);
        let mut inverse_pivots = [0.0; N];
        for j in 0..N {
            for i in 0..N {
                rows[i][j] -= dot(i.min(j), |k| rows[i][k] * rows[k][j]);
            }
            let mut best = j;
            for i in j + 1..N {
                if rows[i][j].abs() > rows[best][j].abs() {
                    best = i;
                }
            }
            if best != j {
                rows.swap(j, best);
                order.swap(j, best);
            }
            inverse_pivots[j] = 1.0 / rows[j][j];
            for row in &mut rows[j + 1..] {
                row[j] *= inverse_pivots[j];
            }
        }
        Lu {
            rows,
            order,
            inverse_pivots,
        }
    }

    /// Substituting magnitudes into a column of ones bounds the sum of the inverse's magnitudes.
    #[inline]
    fn inverse_norm_bound(&self) -> f64 {
        let mut x = [1.0; N];
        for i in 0..N {
            for j in 0..i {
                x[i] += self.rows[i][j].abs() * x[j];
            }
        }
        for i in (0..N).rev() {
            for j in (i + 1..N).rev() {
                x[i] += self.rows[i][j].abs() * x[j];
            }
            x[i] *= self.inverse_pivots[i].abs();
        }
        x.iter().sum()
    }

    #[inline]
    fn substitute(&self, b: &[f64; N]) -> [f64; N] {
        let mut x = self.order.map(|row| b[row]);
        for i in 0..N {
            for j in 0..i {
                x[i] -= self.rows[i][j] * x[j];
            }
        }
        for i in (0..N).rev() {
            for j in (i + 1..N).rev() {
                x[i] -= self.rows[i][j] * x[j];
            }
            x[i] /= self.rows[i][i];
        }
        x
    }
}
