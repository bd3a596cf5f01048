//! The inverse of a square matrix.

use super::field::Field;
use super::lapack::Triangle;
use super::solve::Conditioning;
use super::square::Factors;
use super::structure::{diagonal_matrix, diagonal_of, one_norm};
use crate::error::Result;
use crate::value::{Structure, Tensor};

/// An exactly singular matrix gives Inf everywhere.
pub fn inverse<T: Field>(a: &Tensor<T>) -> Result<(Tensor<T>, Conditioning)> {
    match a.structure() {
        _ if a.is_empty() => Ok((Tensor::empty(), Conditioning(f64::INFINITY))),
        Structure::Permutation => Ok((a.clone().transposed(), Conditioning::FINE)),
        Structure::Diagonal => invert_diagonal(a),
        Structure::Full if a.len() == 1 => invert_diagonal(a),
        Structure::Full => invert_full(a),
    }
}

fn reciprocal<T: Field>(x: T) -> T {
    match x.modulus() {
        0.0 | f64::INFINITY => T::from_f64(1.0 / x.modulus().copysign(x.to_f64())),
        _ => T::one() / x,
    }
}

fn invert_diagonal<T: Field>(a: &Tensor<T>) -> Result<(Tensor<T>, Conditioning)> {
    let (n, diagonal) = (a.rows(), diagonal_of(a));
    let least = diagonal
        .iter()
        .fold(f64::INFINITY, |m, x| x.modulus().min(m));
    let norm = one_norm(a);
    let conditioning = match norm {
        0.0 => Conditioning(0.0),
        f64::INFINITY => Conditioning(0.0),
        _ => Conditioning(least / norm),
    };
    let invert = |x| match least == 0.0 && n > 1 {
        true => T::from_f64(f64::INFINITY),
        false => reciprocal(x),
    };
    let inverse = diagonal_matrix(n, n, diagonal.into_iter().map(invert))?;
    Ok((inverse.with_structure(a.structure()), conditioning))
}

fn invert_full<T: Field>(a: &Tensor<T>) -> Result<(Tensor<T>, Conditioning)> {
    let factors = Factors::new(a, Triangle::Upper)?;
    let rcond = factors.rcond()?;
    let inverse = match factors.are_regular() {
        true => factors.inverse()?,
        false if rcond.is_nan() => Tensor::filled(a.shape(), T::from_f64(f64::NAN))?,
        false => Tensor::filled(a.shape(), T::from_f64(f64::INFINITY))?,
    };
    Ok((inverse, Conditioning(rcond)))
}
