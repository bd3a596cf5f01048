//! Matrix products.

use std::ffi::c_int;
use std::ops::Range;

use cblas_sys::{CBLAS_TRANSPOSE, CblasColMajor, CblasUpper};

use super::threads::{WORTH_THREADS, fit_threads_to};
use super::{Field, int, stride};
use crate::error::Result;
use crate::value::{C64, Tensor, memory, parallel};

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

impl<'a, T> Operand<'a, T> {
    /// The start of the block whose first element is at `row` and `col`.
    fn block_at(&self, row: usize, col: usize) -> *const T {
        let (row, col) = if self.op == Op::Plain {
            (row, col)
        } else {
            (col, row)
        };
        self.elements[row + col * self.stored_rows..].as_ptr()
    }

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
}

impl<T: Field> Operand<'_, T> {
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
    if a.rows() == 1 && b.cols() == 1 && !b.is_conjugated() {
        Ok(vec![dot(a.elements, b.elements, a.is_conjugated())])
    } else if b.cols() == 1 && !b.is_conjugated() {
        times_vector(a, b.elements)
    } else if a.rows() == 1 && !a.is_conjugated() && !b.is_conjugated() {
        let op = match b.op {
            Op::Plain => Op::Transpose,
            _ => Op::Plain,
        };
        times_vector(Operand { op, ..b }, a.elements)
    } else if is_gram && !T::IS_COMPLEX && a.op != Op::Plain && a.rows() <= 8 && a.cols() >= 1024 {
        Ok(thin_gram(a.elements, a.rows()))
    } else if is_gram {
        gram(a, b.is_conjugated() || a.is_conjugated())
    } else {
        general(a, b)
    }
}

/// Where a result goes. Each thread writes a part of its own.
struct Output<T>(*mut T);

// SAFETY: only `share` hands one to other threads, with ranges that do not overlap.
unsafe impl<T> Sync for Output<T> {}

impl<T> Output<T> {
    fn at(&self, offset: usize) -> *mut T {
        self.0.wrapping_add(offset)
    }
}

/// Calls `part` with ranges that cover `0..len`: one for each core, but at most `most`. OpenBLAS's
/// own threads would spin for long afterwards, in the way of the element-wise work that follows.
fn share(len: usize, most: usize, part: &(dyn Fn(Range<usize>) + Sync)) {
    /// Whole vector registers keep the kernels on their fast path.
    const ALIGNMENT: usize = 8;
    fit_threads_to(0);
    if most < 2 {
        return part(0..len);
    }
    let piece = len.div_ceil(most.min(parallel::cores()));
    parallel::for_ranges(len, piece.next_multiple_of(ALIGNMENT), part);
}

/// Of vectors of one length, of which `x` may be conjugated. Long ones are summed in pieces.
pub fn dot<T: Field>(x: &[T], y: &[T], conjugated: bool) -> T {
    fit_threads_to(0);
    let of_piece = |start: usize| {
        let len = parallel::PIECE.min(x.len() - start);
        let (x, y, len) = (
            x[start..].as_ptr(),
            y[start..][..len].as_ptr(),
            len as c_int,
        );
        let mut sum = ZERO;
        // SAFETY: both have `len` elements, and `sum` holds a complex number.
        #[rustfmt::skip]
        unsafe {
            match (T::IS_COMPLEX, conjugated) {
                (false, _) => sum[0] = cblas_sys::cblas_ddot(len, x.cast(), 1, y.cast(), 1),
                (_, true) => cblas_sys::cblas_zdotc_sub(len, x.cast(), 1, y.cast(), 1, &mut sum),
                (_, false) => cblas_sys::cblas_zdotu_sub(len, x.cast(), 1, y.cast(), 1, &mut sum),
            }
        };
        T::from_c64(C64::new(sum[0], sum[1]))
    };
    if x.len() <= parallel::PIECE {
        return of_piece(0);
    }
    let mut sums = vec![T::zero(); x.len().div_ceil(parallel::PIECE)];
    parallel::for_pieces(&mut sums, 1, &|k, sum| {
        sum[0] = of_piece(k * parallel::PIECE)
    });
    sums.into_iter().fold(T::zero(), T::add)
}

/// `A' * A` for a real matrix of a few long columns, which BLAS would spend its time packing.
fn thin_gram<T: Field>(a: &[T], cols: usize) -> Vec<T> {
    /// The rows whose elements stay in the cache for all their products.
    const BAND: usize = 2048;
    let (rows, mut c) = (a.len() / cols, vec![T::zero(); cols * cols]);
    for first in (0..rows).step_by(BAND) {
        let part = |col: usize| &a[col * rows + first..][..BAND.min(rows - first)];
        for col in 0..cols {
            (0..=col).for_each(|row| c[row + col * cols] += dot(part(row), part(col), false));
        }
    }
    mirror_upper(&mut c, cols, false);
    c
}

fn times_vector<T: Field>(a: Operand<T>, x: &[T]) -> Result<Vec<T>> {
    let mut y = memory::zeroed::<T>(a.rows())?;
    let (lda, inner, out) = (int(a.stored_rows)?, int(a.cols())?, Output(y.as_mut_ptr()));
    int(a.rows())?;
    share(a.rows(), a.elements.len() / parallel::PIECE, &|rows| {
        let (matrix, x, out) = (a.block_at(rows.start, 0), x.as_ptr(), out.at(rows.start));
        let (layout, op) = (CblasColMajor, a.op.flag());
        let (m, n) = match a.op {
            Op::Plain => (rows.len() as c_int, inner),
            _ => (inner, rows.len() as c_int),
        };
        // SAFETY: `x` has `a.cols()` elements and `y` has `a.rows()`.
        #[rustfmt::skip]
        unsafe {
            if T::IS_COMPLEX {
                cblas_sys::cblas_zgemv(
                    layout, op, m, n, &ONE, matrix.cast(), lda, x.cast(), 1, &ZERO, out.cast(), 1);
            } else {
                cblas_sys::cblas_dgemv(
                    layout, op, m, n, 1.0, matrix.cast(), lda, x.cast(), 1, 0.0, out.cast(), 1);
            }
        };
    });
    Ok(y)
}

const ONE: [f64; 2] = [1.0, 0.0];
const ZERO: [f64; 2] = [0.0, 0.0];

/// `a` times its own transpose: half the work, and exactly symmetric.
fn gram<T: Field>(a: Operand<T>, conjugated: bool) -> Result<Vec<T>> {
    let size = a.rows();
    let mut c = memory::zeroed::<T>(size.saturating_mul(size))?;
    fit_threads_to(c.len().saturating_mul(a.cols()) / 128);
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

/// The elements of `a * b` in single precision. No length may be 0.
pub fn single_product(a: Operand<f32>, b: Operand<f32>) -> Result<Vec<f32>> {
    assert!(a.cols() == b.rows() && !a.elements.is_empty() && !b.elements.is_empty());
    general(a, b)
}

/// The elements are `f32`, `f64` or `C64`, which their sizes tell apart.
fn general<T: Sync>(a: Operand<T>, b: Operand<T>) -> Result<Vec<T>> {
    /// The multiplications that are worth a thread.
    const PART: usize = 1 << 18;
    let (rows, cols) = (a.rows(), b.cols());
    let len = rows.saturating_mul(cols);
    let mut c = memory::with_capacity::<T>(len)?;
    let (ldc, _, k) = (int(rows)?, int(cols)?, int(a.cols())?);
    let (lda, ldb) = (stride(a.stored_rows)?, stride(b.stored_rows)?);
    let out = Output(c.as_mut_ptr());
    let block = |i: Range<usize>, j: Range<usize>| {
        let (left, right) = (a.block_at(i.start, 0), b.block_at(0, j.start));
        let (m, n, out) = (
            i.len() as c_int,
            j.len() as c_int,
            out.at(i.start + j.start * rows),
        );
        let (layout, a_op, b_op) = (CblasColMajor, a.op.flag(), b.op.flag());
        // SAFETY: the block lies within `c`. With a zero `beta`, BLAS sets all of it and reads none.
        #[rustfmt::skip]
        unsafe {
            if size_of::<T>() == size_of::<f32>() {
                cblas_sys::cblas_sgemm(
                    layout, a_op, b_op, m, n, k, 1.0, left.cast(), lda, right.cast(), ldb,
                    0.0, out.cast(), ldc);
            } else if size_of::<T>() == size_of_val(&ONE) {
                cblas_sys::cblas_zgemm(
                    layout, a_op, b_op, m, n, k, &ONE, left.cast(), lda, right.cast(), ldb,
                    &ZERO, out.cast(), ldc);
            } else {
                cblas_sys::cblas_dgemm(
                    layout, a_op, b_op, m, n, k, 1.0, left.cast(), lda, right.cast(), ldb,
                    0.0, out.cast(), ldc);
            }
        };
    };
    let most = len.saturating_mul(a.cols()) / PART;
    if len.min(a.elements.len()).min(b.elements.len()) >= WORTH_THREADS {
        // OpenBLAS's threads share their packed copies, which pays where all three are large.
        fit_threads_to(len);
        block(0..rows, 0..cols);
    } else if rows > cols {
        share(rows, most, &|part| block(part, 0..cols));
    } else {
        share(cols, most, &|part| block(0..rows, part));
    }
    // SAFETY: the blocks cover `c`.
    unsafe { c.set_len(len) };
    Ok(c)
}
