//! Eigenvalues and eigenvectors of a square matrix.

use ndarray_linalg::{Eig, EigVals, EighInto, UPLO};

use super::field::{Field, all_finite, failed_to_converge, from_array, to_array};
use super::lapack::{divided_eigen, fit_threads_to, hermitian_eigenvalues};
use super::structure::is_hermitian;
use crate::ensure;
use crate::error::Result;
use crate::value::{C64, Tensor};

/// Beyond this many rows the signs of Octave's vectors hang on rounding, so its slower method gains
/// nothing.
const MOST_BY_ROTATIONS: usize = 200;

pub struct Eigen {
    /// Real and ascending if the matrix is Hermitian.
    pub values: Vec<C64>,
    /// Of unit length, one in each column. Empty unless they were asked for.
    pub vectors: Tensor<C64>,
    pub is_hermitian: bool,
}

pub fn eigen<T: Field>(a: &Tensor<T>, with_vectors: bool) -> Result<Eigen> {
    ensure!(all_finite(a), "EIG: matrix contains Inf or NaN values");
    fit_threads_to(a.len());
    let is_hermitian = is_hermitian(a);
    let parts = match (is_hermitian, with_vectors) {
        _ if a.is_empty() => Ok((Vec::new(), Tensor::empty())),
        (true, true) if a.rows() > MOST_BY_ROTATIONS => {
            let (values, vectors) = divided_eigen(a.clone())?;
            Ok((
                values.iter().map(C64::from).collect(),
                vectors.map(|x| x.to_c64()),
            ))
        }
        (true, true) => to_array(a).eigh_into(UPLO::Upper).map(|(values, vectors)| {
            let vectors = from_array::<T>(vectors).map(|x| x.to_c64());
            (values.iter().map(C64::from).collect(), vectors)
        }),
        (true, false) => {
            let values = hermitian_eigenvalues(a.clone())?;
            Ok((values.iter().map(C64::from).collect(), Tensor::empty()))
        }
        (false, true) => to_array(a)
            .eig()
            .map(|(values, vectors)| (values.to_vec(), Tensor::from_ndarray(vectors))),
        (false, false) => to_array(a)
            .eigvals()
            .map(|values| (values.to_vec(), Tensor::empty())),
    };
    let (values, vectors) = parts.map_err(failed_to_converge)?;
    Ok(Eigen {
        values,
        vectors,
        is_hermitian,
    })
}
