//! Matrix products.

use cblas_sys::{CBLAS_TRANSPOSE, CblasColMajor, CblasUpper};

use super::{Field, int, stride};
use crate::error::Result;
use crate::value::{Tensor, memory};

/// How a factor is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Plain,
    Transpose,
    Adjoint,
}

impl Op {
    /// What happens to each element.
    #[inline]
    pub fn apply<T: Field>(self, x: T) -> T {
        if self == Op::Adjoint {
            x.conjugate()
        } else {
            x
        }
    }

    fn flag(self) -> CBLAS_TRANSPOSE {
        match self {
            Op::Plain => cblas_sys::CblasNoTrans,
            Op::Transpose => cblas_sys::CblasTrans,
            Op::Adjoint => cblas_sys::CblasConjTrans,
        }
    }
}

/// A matrix, or its transpose without a copy.
#[derive(Clone, Copy)]
pub struct Operand<'a, T> {
    pub(in crate::linalg) elements: &'a [T],
    pub(in crate::linalg) op: Op,
    stored_rows: usize,
    stored_cols: usize,
}

impl<'a, T: Field> Operand<'a, T> {
    #[inline]
    pub fn new(matrix: &'a Tensor<T>, op: Op) -> Self {
        Operand {
            elements: matrix,
            op,
            stored_rows: matrix.rows(),
            stored_cols: matrix.cols(),
        }
    }

    /// Any elements, taken as one column.
    #[inline]
    pub fn column(elements: &'a [T], op: Op) -> Self {
        Operand {
            elements,
            op,
            stored_rows: elements.len(),
            stored_cols: 1,
        }
    }

    #[inline]
    pub fn rows(&self) -> usize {
        match self.op {
            Op::Plain => self.stored_rows,
            _ => self.stored_cols,
        }
    }

    #[inline]
    pub fn cols(&self) -> usize {
        match self.op {
            Op::Plain => self.stored_cols,
            _ => self.stored_rows,
        }
    }

    #[inline]
    pub fn at(&self, row: usize, col: usize) -> T {
        match self.op {
            Op::Plain => self.elements[row + col * self.stored_rows],
            op => op.apply(self.elements[col + row * self.stored_rows]),
        }
    }

    fn is_conjugated(&self) -> bool {
        T::IS_COMPLEX && self.op == Op::Adjoint
    }
}

impl<'a, T: Field> From<&'a Tensor<T>> for Operand<'a, T> {
    #[inline]
    fn from(matrix: &'a Tensor<T>) -> Self {
        Operand::new(matrix, Op::Plain)
    }
}

/// The elements of `a * b`. No length may be 0.
pub fn product<T: Field>(a: Operand<T>, b: Operand<T>) -> Result<Vec<T>> {
    assert!(a.cols() == b.rows() && !a.elements.is_empty() && !b.elements.is_empty());
    let is_gram =
        std::ptr::eq(a.elements, b.elements) && (a.op == Op::Plain) != (b.op == Op::Plain);
    if b.cols() == 1 && !b.is_conjugated() {
        times_vector(a, b.elements)
    } else if a.rows() == 1 && !a.is_conjugated() && !b.is_conjugated() {
        let op = match b.op {
            Op::Plain => Op::Transpose,
            _ => Op::Plain,
        };
        times_vector(Operand { op, ..b }, a.elements)
    } else if is_gram {
        gram(a, b.is_conjugated() || a.is_conjugated())
    } else {
        general(a, b)
    }
}

fn times_vector<T: Field>(a: Operand<T>, x: &[T]) -> Result<Vec<T>> {
    let mut y = memory::zeroed::<T>(a.rows())?;
    let (m, n) = (int(a.stored_rows)?, int(a.stored_cols)?);
    let (matrix, x, out) = (a.elements.as_ptr(), x.as_ptr(), y.as_mut_ptr());
    let (layout, op) = (CblasColMajor, a.op.flag());
    // SAFETY: `x` has `a.cols()` elements and `y` has `a.rows()`.
    #[rustfmt::skip]
    unsafe {
        if T::IS_COMPLEX {
            cblas_sys::cblas_zgemv(
                layout, op, m, n, &ONE, matrix.cast(), m, x.cast(), 1, &ZERO, out.cast(), 1);
        } else if a.rows() == 1 {
            *out = T::from_f64(cblas_sys::cblas_ddot(m * n, matrix.cast(), 1, x.cast(), 1));
        } else {
            cblas_sys::cblas_dgemv(
                layout, op, m, n, 1.0, matrix.cast(), m, x.cast(), 1, 0.0, out.cast(), 1);
        }
    };
    Ok(y)
}

const ONE: [f64; 2] = [1.0, 0.0];
const ZERO: [f64; 2] = [0.0, 0.0];

/// `a` times its own transpose: half the work, and exactly symmetric.
fn gram<T: Field>(a: Operand<T>, conjugated: bool) -> Result<Vec<T>> {
    let size = a.rows();
    let mut c = memory::zeroed::<T>(size.saturating_mul(size))?;
    let (n, k, lda) = (int(size)?, int(a.cols())?, stride(a.stored_rows)?);
    let (matrix, out) = (a.elements.as_ptr(), c.as_mut_ptr());
    let (layout, half, op) = (CblasColMajor, CblasUpper, a.op.flag());
    // SAFETY: `c` is `n` by `n`.
    #[rustfmt::skip]
    unsafe {
        if !T::IS_COMPLEX {
            cblas_sys::cblas_dsyrk(layout, half, op, n, k, 1.0, matrix.cast(), lda, 0.0, out.cast(), n);
        } else if conjugated {
            cblas_sys::cblas_zherk(layout, half, op, n, k, 1.0, matrix.cast(), lda, 0.0, out.cast(), n);
        } else {
            cblas_sys::cblas_zsyrk(
                layout, half, op, n, k, &ONE, matrix.cast(), lda, &ZERO, out.cast(), n);
        }
    };
    mirror_upper(&mut c, size, conjugated);
    Ok(c)
}

/// Fills the lower triangle of an `n` by `n` matrix from the upper.
pub(super) fn mirror_upper<T: Field>(c: &mut [T], n: usize, conjugated: bool) {
    const TILE: usize = 32;
    for tile in (0..n).step_by(TILE) {
        for col in 0..n.min(tile + TILE) {
            for row in tile.max(col + 1)..n.min(tile + TILE) {
                let x = c[col + row * n];
                c[row + col * n] = if conjugated { x.conjugate() } else { x };
            }
        }
    }
}

fn general<T: Field>(a: Operand<T>, b: Operand<T>) -> Result<Vec<T>> {
    let len = a.rows().saturating_mul(b.cols());
    let mut c = memory::with_capacity::<T>(len)?;
    let (m, n, k) = (int(a.rows())?, int(b.cols())?, int(a.cols())?);
    let (lda, ldb) = (stride(a.stored_rows)?, stride(b.stored_rows)?);
    let (left, right, out) = (a.elements.as_ptr(), b.elements.as_ptr(), c.as_mut_ptr());
    let (layout, a_op, b_op) = (CblasColMajor, a.op.flag(), b.op.flag());
    // SAFETY: `c` has room for `m` by `n`. With a zero `beta`, BLAS sets all of it and reads none.
    #[rustfmt::skip]
    unsafe {
        if T::IS_COMPLEX {
            cblas_sys::cblas_zgemm(
                layout, a_op, b_op, m, n, k, &ONE, left.cast(), lda, right.cast(), ldb,
                &ZERO, out.cast(), m);
        } else {
            cblas_sys::cblas_dgemm(
                layout, a_op, b_op, m, n, k, 1.0, left.cast(), lda, right.cast(), ldb,
                0.0, out.cast(), m);
        }
        c.set_len(len);
    };
    Ok(c)
}
