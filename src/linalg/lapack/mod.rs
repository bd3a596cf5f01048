//! Safe wrappers for the BLAS and LAPACK routines that ndarray-linalg lacks or wraps with copies.
//!
//! All of linear algebra's `unsafe` is here. Each wrapper takes its sizes from the tensors that it
//! passes, or asserts that they agree, and gives work arrays the lengths that LAPACK documents.

/// Calls the real or the complex routine, as `$T` demands, with the same arguments.
/// Pointers to elements are passed with `.cast()`.
macro_rules! either {
    ($T:ty, $real:path, $complex:path, ($($argument:expr),* $(,)?)) => {
        match <$T>::IS_COMPLEX {
            false => $real($($argument),*),
            true => $complex($($argument),*),
        }
    };
}

mod band;
mod blas;
mod divided;
mod factor;
mod orthogonal;
mod pencil;
mod threads;

use std::ffi::{c_char, c_int};

pub use band::{BandLu, TridiagonalLu, band_cholesky};
pub use blas::{Op, Operand, dot, product, single_product};
pub use divided::divided_eigen;
pub use factor::{Cholesky, Lu, Triangular};
pub use orthogonal::{Balanced, Qr, Schur, balance, hessenberg};
pub use pencil::{
    EigenTriple, definite_eigen, hermitian_eigenvalues, pencil_eigen, standard_eigen,
};
pub(super) use threads::fit_threads_to;
pub use threads::stop_idle_workers;

use super::field::Field;
pub use super::structure::Triangle;
use crate::error::{Error, Result};

/// A length as LAPACK takes it.
fn int(len: usize) -> Result<c_int> {
    c_int::try_from(len).map_err(|_| Error::out_of_memory())
}

/// The distance between columns, which must be positive even if there are no rows.
fn stride(rows: usize) -> Result<c_int> {
    int(rows.max(1))
}

fn letter(option: u8) -> c_char {
    option as c_char
}

impl Triangle {
    fn letter(self) -> c_char {
        letter(match self {
            Triangle::Upper => b'U',
            Triangle::Lower => b'L',
        })
    }
}

/// Runs a routine twice: to ask how much work space it wants, and then with that space.
fn with_workspace<T: Field>(mut routine: impl FnMut(*mut T, &c_int)) -> Result<()> {
    let mut wanted = T::zero();
    routine(&mut wanted, &-1);
    let len = (wanted.to_f64() as usize).max(1);
    let mut work = crate::value::memory::zeroed::<T>(len)?;
    routine(work.as_mut_ptr(), &int(len)?);
    Ok(())
}
