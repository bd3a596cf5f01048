//! Functions of a square matrix.

use super::operand::check_square;
use crate::error::{Result, Warn};
use crate::interp::Call;
use crate::linalg::{self, ComplexSchur, Precision, matrix_of};
use crate::ops::complex;
use crate::value::{C64, Structure, Tensor, Value};
use crate::{builtins, with_field};

/// Applies `scalar` to a diagonal matrix's elements, and `general` to any other finite matrix.
fn matrix_function(
    name: &str,
    a: &Value,
    scalar: fn(C64) -> C64,
    general: &mut dyn FnMut() -> Result<Value>,
) -> Result<Value> {
    check_square(name, "A", a)?;
    let matrix = matrix_of::<C64>(a)?;
    let n = matrix.rows();
    let is_diagonal = matrix
        .iter()
        .enumerate()
        .all(|(k, z)| k % (n + 1) == 0 || *z == C64::ZERO);
    Precision::of(&[a]).narrow(if is_diagonal {
        let diagonal = linalg::diagonal_of(&matrix).into_iter().map(scalar);
        let is_marked = n > 1 && (name != "sqrtm" || a.structure() == Structure::Diagonal);
        let structure = if is_marked {
            Structure::Diagonal
        } else {
            Structure::Full
        };
        linalg::diagonal_matrix(n, n, diagonal)?
            .with_structure(structure)
            .into()
    } else if linalg::all_finite(&matrix) {
        general()?
    } else {
        Tensor::filled((n, n), f64::NAN)?.into()
    })
}

fn complex_schur(a: &Value) -> Result<ComplexSchur> {
    with_field!(a.kind().is_complex(), |T| ComplexSchur::new(
        &matrix_of::<T>(a)?
    ))
}

fn has_negative_eigenvalue(schur: &ComplexSchur) -> bool {
    schur
        .eigenvalues()
        .iter()
        .any(|z| z.im == 0.0 && z.re < 0.0)
}

/// The principal root and logarithm of a real matrix are real; the rest is rounding.
fn principal(a: &Value, schur: &ComplexSchur, result: Tensor<C64>) -> Value {
    match a.kind().is_complex() || has_negative_eigenvalue(schur) {
        true => result.into(),
        false => result.map(|z| z.re).into(),
    }
}

builtins!(
    /// E = expm (A)
    ///
    /// The matrix exponential, I + A + A^2/2! + A^3/3! + ...
    /// >> expm ([0 3; 0 0])(1, 2)
    /// ans = 3
    fn expm(a: Value) -> Result<Value> {
        matrix_function("expm", &a, complex::exp, &mut || {
            with_field!(a.kind().is_complex(), |T| Ok(linalg::exponential(
                &matrix_of::<T>(&a)?
            )?
            .into()))
        })
    }

    /// S = sqrtm (A)
    /// [S, residual] = sqrtm (A)
    ///
    /// The principal matrix square root, and how far S * S is from A, relative to A.
    /// >> sqrtm ([4 5; 0 9])(1, 2)
    /// ans = 1
    fn sqrtm(call: &mut Call, a: Value) -> Result<(Value, Option<f64>)> {
        let root = matrix_function("sqrtm", &a, C64::sqrt, &mut || {
            let schur = complex_schur(&a)?;
            if schur.eigenvalues().contains(&C64::ZERO) {
                let message = "sqrtm: matrix is singular, may not have a square root";
                call.warn("Octave:sqrtm:SingularMatrix", message)?;
            }
            Ok(principal(&a, &schur, schur.square_root()?))
        })?;
        if call.nargout < 2 {
            return Ok((root, None));
        }
        let (s, a) = (matrix_of::<C64>(&root)?, matrix_of::<C64>(&a)?);
        let square = linalg::product(&s, &s)?;
        let error: Vec<C64> = square.iter().zip(a.iter()).map(|(x, y)| x - y).collect();
        Ok((
            root,
            Some(linalg::vector_norm(&error, 2.0) / linalg::vector_norm(&a, 2.0)),
        ))
    }

    /// L = logm (A)
    ///
    /// The principal matrix logarithm, so that expm (L) is A.
    /// >> logm ([1 3; 0 1])(1, 2)
    /// ans = 3.0000
    fn logm(call: &mut Call, a: Value) -> Result<Value> {
        matrix_function("logm", &a, complex::ln, &mut || {
            let schur = complex_schur(&a)?;
            if has_negative_eigenvalue(&schur) {
                call.warn(
                    "Octave:logm:non-principal",
                    "logm: principal matrix logarithm is not defined for matrices with negative \
                     eigenvalues; computing non-principal logarithm",
                )?;
            }
            Ok(principal(&a, &schur, schur.logarithm()?))
        })
    }
);
