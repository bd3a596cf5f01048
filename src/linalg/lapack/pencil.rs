//! The eigenvalue problems that ndarray-linalg lacks: left vectors, no balancing, and `A x = l B x`.
//! Matrices are finite, square, of one size and not empty.

use lapack_sys::*;

use super::{Field, fit_threads_to, int, letter, with_workspace};
use crate::ensure;
use crate::error::Result;
use crate::value::{C64, Tensor};

pub struct EigenTriple {
    pub values: Vec<C64>,
    pub right: Tensor<C64>,
    pub left: Tensor<C64>,
}

/// Where LAPACK puts its answer. It gives real problems' complex numbers in two parts.
struct Answer<T> {
    values: Vec<T>,
    imaginary: Vec<f64>,
    divisors: Vec<T>,
    right: Tensor<T>,
    left: Tensor<T>,
    reals: Vec<f64>,
    info: std::ffi::c_int,
}

impl<T: Field> Answer<T> {
    fn new(n: usize) -> Result<Self> {
        Ok(Answer {
            values: vec![T::zero(); n],
            imaginary: vec![0.0; n],
            divisors: vec![T::one(); n],
            right: Tensor::zeros((n, n))?,
            left: Tensor::zeros((n, n))?,
            reals: vec![0.0; 8 * n],
            info: 0,
        })
    }

    fn finish(self) -> Result<EigenTriple> {
        ensure!(self.info == 0, "failed to converge");
        let n = self.values.len();
        let unpacked = |v: &Tensor<T>| {
            Tensor::from_fn(n, n, |i, j| match self.imaginary[j] {
                0.0 => v.at(i, j).to_c64(),
                0.0.. => C64::new(v.at(i, j).to_f64(), v.at(i, j + 1).to_f64()),
                _ => C64::new(v.at(i, j - 1).to_f64(), -v.at(i, j).to_f64()),
            })
        };
        let value = |k: usize| {
            let z = self.values[k].to_c64() + C64::new(0.0, self.imaginary[k]);
            match self.divisors[k].to_c64() {
                C64 { re, im: 0.0 } if z.im == 0.0 => C64::from(z.re / re),
                C64 { re, im: 0.0 } => z / re,
                divisor => z / divisor,
            }
        };
        Ok(EigenTriple {
            values: (0..n).map(value).collect(),
            right: unpacked(&self.right)?,
            left: unpacked(&self.left)?,
        })
    }
}

#[rustfmt::skip]
pub fn standard_eigen<T: Field>(mut a: Tensor<T>, balanced: bool) -> Result<EigenTriple> {
    assert!(a.shape().is_square());
    fit_threads_to(a.len());
    let (n, mut out) = (int(a.rows())?, Answer::<T>::new(a.rows())?);
    let (job, yes, no) = (letter(if balanced { b'B' } else { b'N' }), letter(b'V'), letter(b'N'));
    let (mut scales, mut integers) = (vec![0.0; a.rows()], vec![0; 2 * a.rows()]);
    let (mut unused, mut also_unused) = (scales.clone(), scales.clone());
    let (left, right) = (out.left.make_mut().as_mut_ptr(), out.right.make_mut().as_mut_ptr());
    let (a, values) = (a.make_mut().as_mut_ptr(), out.values.as_mut_ptr());
    // SAFETY: the matrices are `n` by `n` and the lists at least `n` long.
    with_workspace::<T>(|work, len| unsafe {
        match T::IS_COMPLEX {
            false => dgeevx_(&job, &yes, &yes, &no, &n, a.cast(), &n, values.cast(),
                out.imaginary.as_mut_ptr(), left.cast(), &n, right.cast(), &n, &mut 0, &mut 0,
                scales.as_mut_ptr(), &mut 0.0, unused.as_mut_ptr(), also_unused.as_mut_ptr(),
                work.cast(), len, integers.as_mut_ptr(), &mut out.info),
            true => zgeevx_(&job, &yes, &yes, &no, &n, a.cast(), &n, values.cast(),
                left.cast(), &n, right.cast(), &n, &mut 0, &mut 0,
                scales.as_mut_ptr(), &mut 0.0, unused.as_mut_ptr(), also_unused.as_mut_ptr(),
                work.cast(), len, out.reals.as_mut_ptr(), &mut out.info),
        }
    })?;
    out.finish()
}

/// By the QZ algorithm.
/// With the vectors of no side, the right side or both `sides`; the others are left as zeros.
#[rustfmt::skip]
pub fn pencil_eigen<T: Field>(mut a: Tensor<T>, mut b: Tensor<T>, sides: usize) -> Result<EigenTriple> {
    assert!(a.shape().is_square() && a.shape() == b.shape());
    fit_threads_to(a.len());
    let (n, mut out) = (int(a.rows())?, Answer::<T>::new(a.rows())?);
    let [on_right, on_left] = [1, 2].map(|side| letter(if sides >= side { b'V' } else { b'N' }));
    let (left, right) = (out.left.make_mut().as_mut_ptr(), out.right.make_mut().as_mut_ptr());
    let (a, b) = (a.make_mut().as_mut_ptr(), b.make_mut().as_mut_ptr());
    let (values, divisors) = (out.values.as_mut_ptr(), out.divisors.as_mut_ptr());
    // SAFETY: the matrices are `n` by `n`, the lists `n` long, and the reals `8 * n`.
    with_workspace::<T>(|work, len| unsafe {
        match T::IS_COMPLEX {
            false => dggev_(&on_left, &on_right, &n, a.cast(), &n, b.cast(), &n, values.cast(),
                out.imaginary.as_mut_ptr(), divisors.cast(), left.cast(), &n, right.cast(), &n,
                work.cast(), len, &mut out.info),
            true => zggev_(&on_left, &on_right, &n, a.cast(), &n, b.cast(), &n, values.cast(),
                divisors.cast(), left.cast(), &n, right.cast(), &n,
                work.cast(), len, out.reals.as_mut_ptr(), &mut out.info),
        }
    })?;
    out.finish()
}

/// For Hermitian matrices; `None` if `b` is not positive definite.
#[rustfmt::skip]
pub fn definite_eigen<T: Field>(mut a: Tensor<T>, mut b: Tensor<T>) -> Result<Option<EigenTriple>> {
    assert!(a.shape().is_square() && a.shape() == b.shape());
    fit_threads_to(a.len());
    let (n, yes, half, mut info) = (int(a.rows())?, letter(b'V'), letter(b'U'), 0);
    let (mut values, mut reals) = (vec![0.0; a.rows()], vec![0.0; 3 * a.rows()]);
    let (vectors, b) = (a.make_mut().as_mut_ptr(), b.make_mut().as_mut_ptr());
    // SAFETY: the matrices are `n` by `n`, the values `n` long, and the reals `3 * n`.
    with_workspace::<T>(|work, len| unsafe {
        match T::IS_COMPLEX {
            false => dsygv_(&1, &yes, &half, &n, vectors.cast(), &n, b.cast(), &n,
                values.as_mut_ptr(), work.cast(), len, &mut info),
            true => zhegv_(&1, &yes, &half, &n, vectors.cast(), &n, b.cast(), &n,
                values.as_mut_ptr(), work.cast(), len, reals.as_mut_ptr(), &mut info),
        }
    })?;
    let right = a.map(|x| x.to_c64());
    let values = values.into_iter().map(C64::from).collect();
    Ok((info == 0).then(|| EigenTriple { values, left: right.clone(), right }))
}

/// In ascending order. ndarray-linalg would compute the vectors as well, at five times the cost.
#[rustfmt::skip]
pub fn hermitian_eigenvalues<T: Field>(mut a: Tensor<T>) -> Result<Vec<f64>> {
    assert!(a.shape().is_square());
    let (n, no, half, mut info) = (int(a.rows())?, letter(b'N'), letter(b'U'), 0);
    let (mut values, mut reals) = (vec![0.0; a.rows()], vec![0.0; 3 * a.rows()]);
    let a = a.make_mut().as_mut_ptr();
    // SAFETY: the matrix is `n` by `n`, the values `n` long, and the reals `3 * n`.
    with_workspace::<T>(|work, len| unsafe {
        match T::IS_COMPLEX {
            false => dsyev_(&no, &half, &n, a.cast(), &n, values.as_mut_ptr(), work.cast(), len,
                &mut info),
            true => zheev_(&no, &half, &n, a.cast(), &n, values.as_mut_ptr(), work.cast(), len,
                reals.as_mut_ptr(), &mut info),
        }
    })?;
    ensure!(info == 0, "failed to converge");
    Ok(values)
}
