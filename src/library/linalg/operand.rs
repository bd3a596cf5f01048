//! Checks that the functions of linear algebra share.

use crate::ensure;
use crate::error::Result;
use crate::linalg::{Field, all_finite, matrix_of};
use crate::value::{Kind, Tensor, Value};

/// Numbers or truth values.
pub fn check_numeric(function: &str, a: &Value) -> Result<()> {
    ensure!(
        a.kind().is_numeric() || a.kind() == Kind::Logical,
        "{function}: wrong type argument '{}'",
        a.type_name()
    );
    Ok(())
}

pub fn check_matrix(function: &str, a: &Value) -> Result<()> {
    check_numeric(function, a)?;
    ensure!(a.shape().is_matrix(), "{function}: A must be a 2-D matrix");
    Ok(())
}

/// `name` is what the function's help calls the argument.
pub fn check_square(function: &str, name: &str, a: &Value) -> Result<()> {
    check_numeric(function, a)?;
    ensure!(
        a.shape().is_square(),
        "{function}: {name} must be a square matrix"
    );
    Ok(())
}

/// The iterative methods would never finish on Inf or NaN.
pub fn finite_matrix<T: Field>(function: &str, a: &Value) -> Result<Tensor<T>> {
    let matrix = matrix_of::<T>(a)?;
    ensure!(
        all_finite(&matrix),
        "{function}: A must not contain Inf or NaN values"
    );
    Ok(matrix)
}

/// A result in the class and storage of the argument that it came from.
pub fn stored_like(argument: &Value, result: impl Into<Value>) -> Result<Value> {
    match argument.is_sparse() {
        true => result.into().into_sparse(),
        false => crate::linalg::Precision::of(&[argument]).narrow(result),
    }
}

/// A square sparse matrix that is too large to be factored as a full one.
pub fn is_large_sparse(a: &Value) -> bool {
    a.is_sparse() && a.shape().is_square() && a.shape().rows() > crate::linalg::sparse::DENSE_LIMIT
}
