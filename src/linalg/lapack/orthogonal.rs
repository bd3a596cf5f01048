//! Reductions by orthogonal transformations: QR, Hessenberg and Schur forms, and balancing.
//! All but QR take a finite square matrix.

use std::ffi::c_int;
use std::ptr::null_mut;

use lapack_sys::*;

use super::{Field, fit_threads_to, int, letter, stride, with_workspace};
use crate::ensure;
use crate::error::Result;
use crate::value::{C64, Tensor};

/// `R`, with the Householder vectors of `Q` below its diagonal.
pub struct Qr<T> {
    pub factors: Tensor<T>,
    scales: Vec<T>,
    /// The original place of each column.
    pub order: Vec<usize>,
}

#[rustfmt::skip]
impl<T: Field> Qr<T> {
    /// R, with each reflector times its scale below the diagonal.
    pub fn packed(mut self) -> Tensor<T> {
        let rows = self.factors.rows();
        for (col, &scale) in self.scales.iter().enumerate() {
            let below = &mut self.factors.make_mut()[col * rows..][col + 1..rows];
            below.iter_mut().for_each(|x| *x *= scale);
        }
        self.factors
    }

    pub fn new(mut a: Tensor<T>, pivoted: bool) -> Result<Self> {
        fit_threads_to(a.len());
        let (m, n, lda) = (int(a.rows())?, int(a.cols())?, stride(a.rows())?);
        let mut scales = vec![T::zero(); a.rows().min(a.cols())];
        let mut order: Vec<usize> = (0..a.cols()).collect();
        let (tau, elements) = (scales.as_mut_ptr(), a.make_mut().as_mut_ptr());
        if pivoted && !scales.is_empty() {
            let (mut pivots, mut reals) = (vec![0; order.len()], vec![0.0; 2 * order.len()]);
            // SAFETY: the matrix is `m` by `n`, with a pivot for each column.
            with_workspace::<T>(|work, len| unsafe {
                match T::IS_COMPLEX {
                    false => dgeqp3_(&m, &n, elements.cast(), &lda, pivots.as_mut_ptr(), tau.cast(),
                        work.cast(), len, &mut 0),
                    true => zgeqp3_(&m, &n, elements.cast(), &lda, pivots.as_mut_ptr(), tau.cast(),
                        work.cast(), len, reals.as_mut_ptr(), &mut 0),
                }
            })?;
            order = pivots.iter().map(|&col| col as usize - 1).collect();
        } else if !scales.is_empty() {
            // SAFETY: the matrix is `m` by `n`.
            with_workspace::<T>(|work, len| unsafe {
                either!(T, dgeqrf_, zgeqrf_, (
                    &m, &n, elements.cast(), &lda, tau.cast(), work.cast(), len, &mut 0));
            })?;
        }
        Ok(Qr { factors: a, scales, order })
    }

    /// The first `cols` columns of `Q`, which are at least those that `R` needs.
    pub fn q(&self, cols: usize) -> Result<Tensor<T>> {
        let mut q = self.factors.clone();
        assert!((self.scales.len()..=q.rows()).contains(&cols));
        q.resize((q.rows(), cols).into(), T::zero())?;
        fit_threads_to(q.len());
        let (m, n, k, lda) = (int(q.rows())?, int(cols)?, int(self.scales.len())?, stride(q.rows())?);
        let elements = q.make_mut().as_mut_ptr();
        // SAFETY: the matrix is `m` by `n`, and `k <= n <= m`.
        with_workspace::<T>(|work, len| unsafe {
            either!(T, dorgqr_, zungqr_, (
                &m, &n, &k, elements.cast(), &lda, self.scales.as_ptr().cast(), work.cast(), len,
                &mut 0));
        })?;
        Ok(q)
    }
}

/// `(P, H)` with `A = P * H * P'`. Below its first subdiagonal, `H` still holds work data.
#[rustfmt::skip]
pub fn hessenberg<T: Field>(mut a: Tensor<T>) -> Result<(Tensor<T>, Tensor<T>)> {
    assert!(a.shape().is_square() && !a.is_empty());
    fit_threads_to(a.len());
    let (n, mut scales) = (int(a.rows())?, vec![T::zero(); a.rows()]);
    let (tau, elements) = (scales.as_mut_ptr(), a.make_mut().as_mut_ptr());
    // SAFETY: the matrix is `n` by `n`.
    with_workspace::<T>(|work, len| unsafe {
        either!(T, dgehrd_, zgehrd_, (
            &n, &1, &n, elements.cast(), &n, tau.cast(), work.cast(), len, &mut 0));
    })?;
    let mut p = a.clone();
    let elements = p.make_mut().as_mut_ptr();
    // SAFETY: so is its copy.
    with_workspace::<T>(|work, len| unsafe {
        either!(T, dorghr_, zunghr_, (
            &n, &1, &n, elements.cast(), &n, tau.cast(), work.cast(), len, &mut 0));
    })?;
    Ok((p, a))
}

/// `A = vectors * form * vectors'`. A real form has a 2x2 block for each complex pair.
pub struct Schur<T> {
    pub vectors: Tensor<T>,
    pub form: Tensor<T>,
    values: Vec<C64>,
}

#[rustfmt::skip]
impl<T: Field> Schur<T> {
    pub fn new(mut form: Tensor<T>) -> Result<Self> {
        assert!(form.shape().is_square());
        fit_threads_to(form.len());
        let size = form.rows();
        let (n, lda, mut info) = (int(size)?, stride(size)?, 0);
        let mut vectors = Tensor::<T>::zeros(form.shape())?;
        let (mut values, mut re, mut im) = (vec![C64::ZERO; size], vec![0.0; size], vec![0.0; size]);
        let (a, u) = (form.make_mut().as_mut_ptr(), vectors.make_mut().as_mut_ptr());
        let (job, sort) = (letter(b'V'), letter(b'N'));
        // SAFETY: the matrices are `n` by `n` and the lists `n` long. Without sorting, the
        // selector and its work space are not used.
        with_workspace::<T>(|work, len| unsafe {
            match T::IS_COMPLEX {
                false => dgees_(&job, &sort, None, &n, a.cast(), &lda, &mut 0, re.as_mut_ptr(),
                    im.as_mut_ptr(), u.cast(), &lda, work.cast(), len, null_mut(), &mut info),
                true => zgees_(&job, &sort, None, &n, a.cast(), &lda, &mut 0,
                    values.as_mut_ptr().cast(), u.cast(), &lda, work.cast(), len, re.as_mut_ptr(),
                    null_mut(), &mut info),
            }
        })?;
        ensure!(info == 0, "failed to converge");
        if !T::IS_COMPLEX {
            values = re.into_iter().zip(im).map(|(re, im)| C64::new(re, im)).collect();
        }
        Ok(Schur { vectors, form, values })
    }

    /// Moves the eigenvalues that `is_leading` chooses to the top left.
    pub fn reordered(mut self, is_leading: fn(C64) -> bool) -> Result<(Tensor<T>, Tensor<T>)> {
        let size = self.form.rows();
        let (n, lda) = (int(size)?, stride(size)?);
        let chosen: Vec<c_int> = self.values.iter().map(|&z| is_leading(z).into()).collect();
        let (t, q) = (self.form.make_mut().as_mut_ptr(), self.vectors.make_mut().as_mut_ptr());
        let (mut re, mut im) = (vec![0.0; size], vec![0.0; size]);
        let (job, update, mut work) = (letter(b'N'), letter(b'V'), vec![T::zero(); size + 1]);
        // SAFETY: the matrices are `n` by `n` and the lists at least `n` long.
        unsafe {
            match T::IS_COMPLEX {
                false => dtrsen_(&job, &update, chosen.as_ptr(), &n, t.cast(), &lda, q.cast(), &lda,
                    re.as_mut_ptr(), im.as_mut_ptr(), &mut 0, &mut 0.0, &mut 0.0,
                    work.as_mut_ptr().cast(), &lda, &mut 0, &1, &mut 0),
                true => ztrsen_(&job, &update, chosen.as_ptr(), &n, t.cast(), &lda, q.cast(), &lda,
                    self.values.as_mut_ptr().cast(), &mut 0, &mut 0.0, &mut 0.0,
                    work.as_mut_ptr().cast(), &lda, &mut 0),
            }
        }
        Ok((self.vectors, self.form))
    }

    /// Solves `self.form * X + X * other.form = C`.
    pub fn solve_sylvester(&self, other: &Self, mut c: Tensor<T>) -> Result<Tensor<T>> {
        assert!(c.rows() == self.form.rows() && c.cols() == other.form.rows() && !c.is_empty());
        let (m, n, plain, mut scale) = (int(c.rows())?, int(c.cols())?, letter(b'N'), 1.0);
        // SAFETY: the forms are `m` by `m` and `n` by `n`, and `c` is `m` by `n`.
        unsafe {
            either!(T, dtrsyl_, ztrsyl_, (
                &plain, &plain, &1, &m, &n, self.form.as_ptr().cast(), &m, other.form.as_ptr().cast(),
                &n, c.make_mut().as_mut_ptr().cast(), &m, &mut scale, &mut 0));
        }
        Ok(c.map(|x| x.scaled(1.0 / scale)))
    }
}

/// `matrix = D \ A * D`, where column `k` of `D` has `scales[k]` in row `order[k]`.
pub struct Balanced<T> {
    pub matrix: Tensor<T>,
    pub scales: Vec<f64>,
    pub order: Vec<usize>,
}

#[rustfmt::skip]
pub fn balance<T: Field>(mut a: Tensor<T>, permute: bool, scale: bool) -> Result<Balanced<T>> {
    assert!(a.shape().is_square());
    let size = a.rows();
    let (n, lda, mut low, mut high) = (int(size)?, stride(size)?, 1, 0);
    let job = letter(b"NSPB"[2 * usize::from(permute) + usize::from(scale)]);
    let mut scales = vec![1.0; size];
    // SAFETY: the matrix is `n` by `n`.
    unsafe {
        either!(T, dgebal_, zgebal_, (
            &job, &n, a.make_mut().as_mut_ptr().cast(), &lda, &mut low, &mut high,
            scales.as_mut_ptr(), &mut 0));
    }
    // Outside the scaled middle, LAPACK lists exchanges instead of scales.
    let mut order: Vec<usize> = (0..size).collect();
    for k in (high as usize..size).rev().chain(0..low as usize - 1) {
        order.swap(k, std::mem::replace(&mut scales[k], 1.0) as usize - 1);
    }
    Ok(Balanced { matrix: a, scales, order })
}
