//! Eigenvectors of large Hermitian matrices by divide and conquer, which ndarray-linalg lacks.

use lapack_sys::{dsyevd_, zheevd_};

use super::{Field, int, letter, with_workspace};
use crate::ensure;
use crate::error::Result;
use crate::value::Tensor;
use crate::value::memory::zeroed;

/// The eigenvalues in ascending order, and the vectors.
#[rustfmt::skip]
pub fn divided_eigen<T: Field>(mut a: Tensor<T>) -> Result<(Vec<f64>, Tensor<T>)> {
    assert!(a.shape().is_square());
    let (order, yes, half, mut info) = (a.rows(), letter(b'V'), letter(b'U'), 0);
    let real_count = if T::IS_COMPLEX { 1 + 5 * order + 2 * a.len() } else { 0 };
    let (mut values, mut reals) = (vec![0.0; order], zeroed::<f64>(real_count)?);
    let mut integers = vec![0; 3 + 5 * order];
    let (n, real_len, integer_len) = (int(order)?, int(reals.len())?, int(integers.len())?);
    // LAPACK works out the length of its work array in its own integers.
    int(1 + 6 * order + 2 * a.len())?;
    let vectors = a.make_mut().as_mut_ptr();
    // SAFETY: the matrix is `n` by `n`, the values `n` long, and each work array has its length.
    with_workspace::<T>(|work, len| unsafe {
        match T::IS_COMPLEX {
            false => dsyevd_(&yes, &half, &n, vectors.cast(), &n, values.as_mut_ptr(), work.cast(),
                len, integers.as_mut_ptr(), &integer_len, &mut info),
            true => zheevd_(&yes, &half, &n, vectors.cast(), &n, values.as_mut_ptr(), work.cast(),
                len, reals.as_mut_ptr(), &real_len, integers.as_mut_ptr(), &integer_len, &mut info),
        }
    })?;
    ensure!(info == 0, "failed to converge");
    Ok((values, a))
}
