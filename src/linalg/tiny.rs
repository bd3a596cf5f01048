//! Products and solves so small that calling BLAS or LAPACK would cost more than the arithmetic.

use super::field::Field;
use super::lapack::{Op, Operand};

/// A product of at most this many multiplications (rows x inner length x columns) sums each
/// element left to right, starting from its first term, without fused multiply-add.
pub const TINY_PRODUCT_LIMIT: usize = 512;

/// The inner length must not be 0.
#[inline]
pub(super) fn product<T: Field>(a: Operand<T>, b: Operand<T>) -> Vec<T> {
    let (rows, inner, cols) = (a.rows(), a.cols(), b.cols());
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

/// Gaussian elimination with row exchanges, unrolled by the compiler.
struct Lu<const N: usize> {
    rows: [[f64; N]; N],
    order: [usize; N],
    inverse_pivots: [f64; N],
}

impl<const N: usize> Lu<N> {
    fn solve(a: &[f64], b: &[f64]) -> Option<Vec<f64>> {
        let a = &a[..N * N];
        let lu = Self::factor(a);
        let norm_bound: f64 = a.iter().map(|x| x.abs()).sum();
        let is_safe = norm_bound * lu.inverse_norm_bound() < SAFE_CONDITION;
        is_safe.then(|| {
            let mut solution = Vec::with_capacity(b.len());
            for column in b.as_chunks::<N>().0 {
                solution.extend_from_slice(&lu.substitute(column));
            }
            solution
        })
    }

    #[inline]
    fn factor(a: &[f64]) -> Self {
        let mut rows: [[f64; N]; N] =
            std::array::from_fn(|i| std::array::from_fn(|j| a[i + j * N]));
        let mut order = std::array::from_fn(|i| i);
        let mut inverse_pivots = [0.0; N];
        for k in 0..N {
            let mut best = k;
            for i in k + 1..N {
                if rows[i][k].abs() > rows[best][k].abs() {
                    best = i;
                }
            }
            if best != k {
                rows.swap(k, best);
                order.swap(k, best);
            }
            inverse_pivots[k] = 1.0 / rows[k][k];
            for i in k + 1..N {
                rows[i][k] *= inverse_pivots[k];
                for j in k + 1..N {
                    rows[i][j] -= rows[i][k] * rows[k][j];
                }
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
