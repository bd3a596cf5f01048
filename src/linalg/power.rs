//! `A ^ x` and `x ^ A`.

use super::eigen::eigen;
use super::field::{Field, Precision, matrix_of};
use super::inverse::inverse;
use super::operators::{invert, multiply};
use super::product::product;
use super::sparse;
use super::structure::{adjoint, diagonal_matrix, diagonal_of, identity};
use crate::error::{Result, Warn};
use crate::value::{C64, Kind, Structure, Tensor, Value};
use crate::{bail, ensure, with_field};

/// `a ^ b`, where at least one is not a scalar.
pub fn power(a: &Value, b: &Value, warn: &mut dyn Warn) -> Result<Value> {
    let precision = Precision::of(&[a, b]);
    let (matrix, scalar, is_base) = match (a.as_c64(), b.as_c64()) {
        (_, Some(exponent)) => (a, exponent, true),
        (Some(base), _) => (b, base, false),
        _ => bail!("can't do A ^ B for A and B both matrices"),
    };
    if matrix.is_empty() && matrix.is_sparse() {
        return Ok(sparse::identity(0, 0)?.into());
    } else if matrix.is_empty() {
        return precision.narrow(Value::empty());
    }
    ensure!(
        matrix.shape().is_square(),
        "for x^y, only square matrix arguments are permitted and one argument must be scalar.  \
         Use .^ for elementwise power."
    );
    let is_whole = scalar.im == 0.0 && scalar.re.fract() == 0.0 && scalar.re.abs() < 2e9;
    if is_base && is_whole && matrix.structure() != Structure::Diagonal {
        return precision.narrow(whole_power(matrix, scalar.re as i32, warn)?);
    }
    precision.narrow(with_field!(matrix.kind().is_complex(), |T| {
        let matrix = matrix_of::<T>(matrix)?;
        if !is_base {
            let is_real = !T::IS_COMPLEX && scalar.im == 0.0 && scalar.re > 0.0;
            let result = through_eigenvalues(&matrix, &|x| scalar_power(scalar, x))?;
            match is_real {
                true => result.map(|z| z.re).into(),
                false => result.into(),
            }
        } else if matrix.structure() == Structure::Diagonal {
            let diagonal = diagonal_of(&matrix).into_iter();
            let powers = diagonal.map(|x| scalar_power(C64::from(x), scalar));
            diagonal_matrix(matrix.rows(), matrix.cols(), powers)?.into()
        } else {
            Value::from(through_eigenvalues(&matrix, &|x| scalar_power(x, scalar))?)
        }
    }))
}

fn scalar_power(base: C64, exponent: C64) -> C64 {
    let is_whole = exponent.re.fract() == 0.0;
    match (base.im == 0.0, exponent.im == 0.0) {
        (true, true) if base.re >= 0.0 || is_whole => base.re.powf(exponent.re).into(),
        (_, true) if is_whole && exponent.re.abs() < 2e9 => base.powi(exponent.re as i32),
        (_, true) => base.powf(exponent.re),
        _ => base.powc(exponent),
    }
}

/// By repeated squaring, with the factors in the order that rounds as Octave does.
fn whole_power(base: &Value, exponent: i32, warn: &mut dyn Warn) -> Result<Value> {
    let (n, precision) = (base.shape().rows(), Precision::of(&[base]));
    let mut base = match exponent {
        0 if base.is_sparse() => return Ok(sparse::identity(n, n)?.into()),
        0 if base.structure() == Structure::Permutation => {
            return Ok(identity::<f64>(n)?.with_structure(base.structure()).into());
        }
        0 => return Ok(identity::<f64>(n)?.into()),
        1.. => base.clone().cast(Kind::Double)?,
        _ => {
            let (inverse, conditioning) = invert(base)?;
            if conditioning.is_poor(precision) {
                let problem = "inverse: matrix singular to machine precision";
                warn.warn("", &format!("{problem}, rcond = {conditioning}"))?;
            }
            inverse
        }
    };
    let (mut result, mut remaining) = (base.clone(), exponent.unsigned_abs() - 1);
    while remaining > 0 {
        if remaining % 2 == 1 {
            result = multiply(&base, None, &result, None)?;
        }
        remaining /= 2;
        if remaining > 0 {
            base = multiply(&base, None, &base, None)?;
        }
    }
    Ok(result)
}

/// `V * f(D) / V`, where `a = V * D / V`.
fn through_eigenvalues<T: Field>(a: &Tensor<T>, f: &dyn Fn(C64) -> C64) -> Result<Tensor<C64>> {
    let parts = eigen(a, true)?;
    let mapped: Vec<C64> = parts.values.into_iter().map(f).collect();
    let vectors = parts.vectors;
    let scaled = Tensor::from_fn(a.rows(), a.cols(), |i, j| vectors.at(i, j) * mapped[j])?;
    let undone = match parts.is_hermitian {
        true => adjoint(vectors),
        false => inverse(&vectors)?.0,
    };
    product(&scaled, &undone)
}
