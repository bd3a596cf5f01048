//! The inverse of a square matrix.

use super::field::Field;
use super::lapack::{Cholesky, Lu, Triangle, Triangular};
use super::solve::Conditioning;
use super::structure::{Form, diagonal_matrix, diagonal_of, one_norm};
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
        _ if norm.is_finite() => Conditioning(least / norm),
        _ => Conditioning::of_non_finite(norm),
    };
    let invert = |x| match least == 0.0 && n > 1 {
        true => T::from_f64(f64::INFINITY),
        false => reciprocal(x),
    };
    let inverse = diagonal_matrix(n, n, diagonal.into_iter().map(invert))?;
    Ok((inverse.with_structure(a.structure()), conditioning))
}

fn invert_full<T: Field>(a: &Tensor<T>) -> Result<(Tensor<T>, Conditioning)> {
    let (form, norm) = (Form::of(a, a.rows()), one_norm(a));
    let filled = |x: f64| Tensor::filled(a.shape(), T::from_f64(x));
    if let Form::Triangular(triangle) = form {
        let triangular = Triangular::new(a, triangle);
        let conditioning = match norm.is_finite() {
            true => Conditioning(triangular.rcond()?),
            false => Conditioning::of_non_finite(norm),
        };
        return Ok((triangular.inverse()?, conditioning));
    }
    if !norm.is_finite() {
        return Ok((filled(norm)?, Conditioning::of_non_finite(norm)));
    }
    if form == Form::LikelyPositiveDefinite {
        let cholesky = Cholesky::new(a.clone(), Triangle::Upper)?;
        if cholesky.failed_at == 0 {
            let conditioning = Conditioning(cholesky.rcond(norm)?);
            return Ok((cholesky.inverse()?, conditioning));
        }
    }
    let lu = Lu::new(a.clone())?;
    match lu.rcond(norm)? {
        0.0 => Ok((filled(f64::INFINITY)?, Conditioning(0.0))),
        rcond => Ok((lu.inverse()?, Conditioning(rcond))),
    }
}
