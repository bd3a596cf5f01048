//! Triangular, Cholesky and LU factors: solving, inverting and estimating the condition.

use std::ffi::c_int;

use lapack_sys::*;

use super::blas::mirror_upper;
use super::{Field, Triangle, fit_threads_to, int, letter, stride, with_workspace};
use crate::error::Result;
use crate::value::Tensor;

/// Work space for the condition estimators. They read the second as integers or as reals.
fn estimator_workspace<T: Field>(n: usize) -> (Vec<T>, Vec<f64>) {
    (vec![T::zero(); 4 * n + 1], vec![0.0; 2 * n + 1])
}

/// Right-hand sides are independent of each other, so they are worth sharing out much sooner.
fn fit_threads_to_solve<T>(b: &Tensor<T>) {
    fit_threads_to(b.len().saturating_mul(b.rows()) / 8);
}

/// One triangle of a square matrix; the other is never read.
pub struct Triangular<'a, T> {
    matrix: &'a Tensor<T>,
    triangle: Triangle,
}

#[rustfmt::skip]
impl<'a, T: Field> Triangular<'a, T> {
    pub fn new(matrix: &'a Tensor<T>, triangle: Triangle) -> Self {
        assert!(matrix.shape().is_square());
        fit_threads_to(matrix.len());
        Triangular { matrix, triangle }
    }

    pub fn rcond(&self) -> Result<f64> {
        let (n, lda) = (int(self.matrix.rows())?, stride(self.matrix.rows())?);
        let (mut work, mut more) = estimator_workspace::<T>(self.matrix.rows());
        let (mut rcond, mut info) = (0.0, 0);
        // SAFETY: the matrix is `n` by `n`.
        unsafe {
            either!(T, dtrcon_, ztrcon_, (
                &letter(b'1'), &self.triangle.letter(), &letter(b'N'), &n,
                self.matrix.as_ptr().cast(), &lda, &mut rcond,
                work.as_mut_ptr().cast(), more.as_mut_ptr().cast(), &mut info));
        }
        Ok(rcond)
    }

    /// Leaves `b` as it is if the diagonal holds a zero.
    pub fn solve(&self, mut b: Tensor<T>) -> Result<Tensor<T>> {
        assert_eq!(self.matrix.rows(), b.rows());
        let (n, lda, columns) = (int(b.rows())?, stride(b.rows())?, int(b.cols())?);
        fit_threads_to_solve(&b);
        // SAFETY: the matrix is `n` by `n` and `b` has `n` rows.
        unsafe {
            either!(T, dtrtrs_, ztrtrs_, (
                &self.triangle.letter(), &letter(b'N'), &letter(b'N'), &n, &columns,
                self.matrix.as_ptr().cast(), &lda, b.make_mut().as_mut_ptr().cast(), &lda, &mut 0));
        }
        Ok(b)
    }

    pub fn inverse(&self) -> Result<Tensor<T>> {
        let mut inverse = self.matrix.clone();
        let (n, lda) = (int(inverse.rows())?, stride(inverse.rows())?);
        // SAFETY: the matrix is `n` by `n`.
        unsafe {
            either!(T, dtrtri_, ztrtri_, (
                &self.triangle.letter(), &letter(b'N'), &n,
                inverse.make_mut().as_mut_ptr().cast(), &lda, &mut 0));
        }
        Ok(inverse)
    }
}

/// The factor is in one triangle; the other still holds the original matrix.
pub struct Cholesky<T> {
    pub factor: Tensor<T>,
    triangle: Triangle,
    /// The order of the first leading minor that is not positive, or 0.
    pub failed_at: usize,
}

#[rustfmt::skip]
impl<T: Field> Cholesky<T> {
    pub fn new(mut a: Tensor<T>, triangle: Triangle) -> Result<Self> {
        assert!(a.shape().is_square());
        fit_threads_to(a.len());
        let (n, lda, mut info) = (int(a.rows())?, stride(a.rows())?, 0);
        // SAFETY: the matrix is `n` by `n`.
        unsafe {
            either!(T, dpotrf_, zpotrf_, (
                &triangle.letter(), &n, a.make_mut().as_mut_ptr().cast(), &lda, &mut info));
        }
        Ok(Cholesky { factor: a, triangle, failed_at: info.max(0) as usize })
    }

    /// `norm` is the finite 1-norm of the original matrix.
    pub fn rcond(&self, norm: f64) -> Result<f64> {
        let (n, lda) = (int(self.factor.rows())?, stride(self.factor.rows())?);
        let (mut work, mut more) = estimator_workspace::<T>(self.factor.rows());
        let (mut rcond, mut info) = (0.0, 0);
        // SAFETY: the matrix is `n` by `n`.
        unsafe {
            either!(T, dpocon_, zpocon_, (
                &self.triangle.letter(), &n, self.factor.as_ptr().cast(), &lda, &norm, &mut rcond,
                work.as_mut_ptr().cast(), more.as_mut_ptr().cast(), &mut info));
        }
        Ok(rcond)
    }

    pub fn solve(&self, mut b: Tensor<T>) -> Result<Tensor<T>> {
        assert_eq!(self.factor.rows(), b.rows());
        let (n, lda, columns) = (int(b.rows())?, stride(b.rows())?, int(b.cols())?);
        fit_threads_to_solve(&b);
        // SAFETY: the matrix is `n` by `n` and `b` has `n` rows.
        unsafe {
            either!(T, dpotrs_, zpotrs_, (
                &self.triangle.letter(), &n, &columns, self.factor.as_ptr().cast(), &lda,
                b.make_mut().as_mut_ptr().cast(), &lda, &mut 0));
        }
        Ok(b)
    }

    /// Only for an upper factor.
    pub fn inverse(self) -> Result<Tensor<T>> {
        assert_eq!(self.triangle, Triangle::Upper);
        let mut a = self.factor;
        let size = a.rows();
        let (n, lda) = (int(size)?, stride(size)?);
        // SAFETY: the matrix is `n` by `n`.
        unsafe {
            either!(T, dpotri_, zpotri_, (
                &letter(b'U'), &n, a.make_mut().as_mut_ptr().cast(), &lda, &mut 0));
        }
        mirror_upper(a.make_mut(), size, true);
        Ok(a)
    }
}

/// `U` and, below its diagonal, the unit triangle `L`, of a matrix with its rows exchanged.
pub struct Lu<T> {
    pub factors: Tensor<T>,
    pivots: Vec<c_int>,
    /// A pivot is exactly zero.
    pub is_singular: bool,
}

#[rustfmt::skip]
impl<T: Field> Lu<T> {
    pub fn new(mut a: Tensor<T>) -> Result<Self> {
        fit_threads_to(a.len());
        let (m, n, lda, mut info) = (int(a.rows())?, int(a.cols())?, stride(a.rows())?, 0);
        let mut pivots = vec![0; a.rows().min(a.cols())];
        // SAFETY: the matrix is `m` by `n`, with a pivot for each step.
        unsafe {
            either!(T, dgetrf_, zgetrf_, (
                &m, &n, a.make_mut().as_mut_ptr().cast(), &lda, pivots.as_mut_ptr(), &mut info));
        }
        // A search among NaNs may name a row that does not exist.
        for (step, pivot) in (1..).zip(&mut pivots) {
            *pivot = (*pivot).clamp(step, m);
        }
        Ok(Lu { factors: a, pivots, is_singular: info != 0 })
    }

    /// The pairs of different rows that were exchanged, in order.
    pub fn exchanges(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs = self.pivots.iter().map(|&row| row as usize - 1).enumerate();
        pairs.filter(|(step, row)| step != row)
    }

    /// `norm` is the finite 1-norm of the original matrix.
    pub fn rcond(&self, norm: f64) -> Result<f64> {
        assert!(self.factors.shape().is_square());
        if self.is_singular {
            return Ok(0.0);
        }
        let (n, lda) = (int(self.factors.rows())?, stride(self.factors.rows())?);
        let (mut work, mut more) = estimator_workspace::<T>(self.factors.rows());
        let (mut rcond, mut info) = (0.0, 0);
        // SAFETY: the matrix is `n` by `n`.
        unsafe {
            either!(T, dgecon_, zgecon_, (
                &letter(b'1'), &n, self.factors.as_ptr().cast(), &lda, &norm, &mut rcond,
                work.as_mut_ptr().cast(), more.as_mut_ptr().cast(), &mut info));
        }
        Ok(rcond)
    }

    pub fn solve(&self, mut b: Tensor<T>) -> Result<Tensor<T>> {
        assert!(self.factors.shape().is_square() && self.factors.rows() == b.rows());
        let (n, lda, columns) = (int(b.rows())?, stride(b.rows())?, int(b.cols())?);
        fit_threads_to_solve(&b);
        // SAFETY: the matrix is `n` by `n` and `b` has `n` rows.
        unsafe {
            either!(T, dgetrs_, zgetrs_, (
                &letter(b'N'), &n, &columns, self.factors.as_ptr().cast(), &lda,
                self.pivots.as_ptr(), b.make_mut().as_mut_ptr().cast(), &lda, &mut 0));
        }
        Ok(b)
    }

    pub fn inverse(self) -> Result<Tensor<T>> {
        let mut a = self.factors;
        assert!(a.shape().is_square());
        let (n, lda) = (int(a.rows())?, stride(a.rows())?);
        let elements = a.make_mut().as_mut_ptr();
        // SAFETY: the matrix is `n` by `n`.
        with_workspace::<T>(|work, len| unsafe {
            either!(T, dgetri_, zgetri_, (
                &n, elements.cast(), &lda, self.pivots.as_ptr(), work.cast(), len, &mut 0));
        })?;
        Ok(a)
    }
}
