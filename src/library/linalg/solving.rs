//! Inverses, determinants and linear systems.

use super::operand::{check_matrix, check_square, finite_matrix, is_large_sparse, stored_like};
use crate::error::Result;
use crate::interp::Call;
use crate::library::arguments::any_complex;
use crate::library::arrays::along::counted_from_one;
use crate::linalg::lapack::{Op, Operand, Schur, Triangle};
use crate::linalg::{self, Factors, Field, Precision, matrix_of, product, upper_part};
use crate::value::{Struct, Structure, Tensor, Value};
use crate::{builtins, ensure, with_field};

fn pseudoinverse<T: Field>(a: &Tensor<T>, tolerance: f64, epsilon: f64) -> Result<Tensor<T>> {
    let (rows, cols) = (a.cols(), a.rows());
    let cutoff = |largest: f64| match tolerance {
        0.0 => rows.max(cols) as f64 * largest * epsilon,
        _ => tolerance,
    };
    match a.structure() {
        Structure::Permutation => Ok(a.clone().transposed()),
        Structure::Diagonal => {
            let cutoff = cutoff(linalg::one_norm(a));
            let invert = |x: T| match x.modulus() < cutoff || x.is_zero() {
                true => T::zero(),
                false => T::one() / x,
            };
            linalg::diagonal_matrix(rows, cols, linalg::diagonal_of(a).into_iter().map(invert))
        }
        _ if a.is_empty() => Tensor::zeros((rows, cols)),
        _ if !linalg::all_finite(a) => Tensor::filled((rows, cols), T::from_f64(f64::NAN)),
        _ => linalg::pseudoinverse(a, &cutoff),
    }
}

/// Gauss-Jordan elimination with row exchanges. Returns the pivot columns.
fn reduce_rows<T: Field>(matrix: &mut Tensor<T>, tolerance: f64) -> Vec<usize> {
    let (rows, cols, mut pivots) = (matrix.rows(), matrix.cols(), Vec::new());
    let a = matrix.make_mut();
    for col in 0..cols {
        let (top, start) = (pivots.len(), col * rows);
        let size = |row: &usize| a[start + row].modulus();
        let Some(best) = (top..rows).rev().max_by(|i, j| size(i).total_cmp(&size(j))) else {
            break;
        };
        if size(&best) <= tolerance {
            a[start + top..start + rows].fill(T::zero());
            continue;
        }
        a[start..]
            .chunks_mut(rows)
            .for_each(|column| column.swap(top, best));
        let factors = a[start..start + rows].to_vec();
        for column in a[start..].chunks_mut(rows) {
            let scaled = column[top] / factors[top];
            for (x, &factor) in column.iter_mut().zip(&factors) {
                *x -= factor * scaled;
            }
            column[top] = scaled;
        }
        pivots.push(col);
    }
    pivots
}

fn solve_sylvester<T: Field>(a: &Value, b: &Value, c: &Value) -> Result<Tensor<T>> {
    let left = Schur::new(finite_matrix::<T>("sylvester", a)?)?;
    let right = Schur::new(finite_matrix::<T>("sylvester", b)?)?;
    let half = product(Operand::new(&left.vectors, Op::Adjoint), &matrix_of(c)?)?;
    let y = left.solve_sylvester(&right, product(&half, &right.vectors)?)?;
    let half = product(&left.vectors, &y)?;
    product(&half, Operand::new(&right.vectors, Op::Adjoint))
}

builtins!(
    /// X = inv (A)
    /// [X, rcond] = inv (A)
    ///
    /// The inverse of a square matrix. A singular one gives Inf and a warning, unless the
    /// reciprocal condition number is asked for. To solve a system, A \ b is faster and more exact.
    /// >> inv ([2 0; 0 4])(2, 2)
    /// ans = 0.2500
    #[names("inv", "inverse")]
    fn inv(call: &mut Call, a: Value) -> Result<(Value, Value)> {
        if !a.is_empty() {
            check_square(call.name, "A", &a)?;
        }
        let precision = Precision::of(&[&a]);
        let (inverse, conditioning) = linalg::invert(&a)?;
        let is_plain_scalar = a.is_scalar() && a.as_f64() != Some(0.0);
        if call.nargout < 2 && !is_plain_scalar {
            conditioning.warn_if_poor(precision, call.interp)?;
        }
        Ok((
            precision.narrow(inverse)?,
            precision.narrow(conditioning.0)?,
        ))
    }

    /// X = pinv (A)
    /// X = pinv (A, tol)
    ///
    /// The Moore-Penrose pseudoinverse. Singular values up to tol count as zero; by default
    /// tol is max (size (A)) * norm (A) * eps.
    /// >> pinv ([3 4])(1)
    /// ans = 0.1200
    fn pinv(a: Value, tolerance: Option<f64>) -> Result<Value> {
        check_matrix("pinv", &a)?;
        let (precision, tolerance) = (Precision::of(&[&a]), tolerance.unwrap_or(0.0));
        ensure!(tolerance >= 0.0, "pinv: TOL must be greater than zero");
        with_field!(a.kind().is_complex(), |T| {
            precision.narrow(pseudoinverse(
                &matrix_of::<T>(&a)?,
                tolerance,
                precision.epsilon(),
            )?)
        })
    }

    /// d = det (A)
    /// [d, rcond] = det (A)
    ///
    /// The determinant of a square matrix, and an estimate of its reciprocal condition number.
    /// >> det ([1 2; 3 4])
    /// ans = -2
    fn det(call: &mut Call, a: Value) -> Result<(Value, Value)> {
        check_square("det", "A", &a)?;
        let precision = Precision::of(&[&a]);
        with_field!(a.kind().is_complex(), |T| {
            if is_large_sparse(&a) && call.nargout < 2 {
                let lu = linalg::sparse::SparseLu::new(&*a.to_csc::<T>()?, true)?;
                return Ok((lu.determinant().into(), Value::empty()));
            }
            let matrix = matrix_of::<T>(&a)?;
            let factors = Factors::new(&matrix, Triangle::Lower)?;
            let rcond = if call.nargout > 1 {
                factors.rcond()?
            } else {
                0.0
            };
            Ok((
                precision.narrow(factors.determinant())?,
                precision.narrow(rcond)?,
            ))
        })
    }

    /// x = linsolve (A, b)
    /// [x, rcond] = linsolve (A, b, opts)
    ///
    /// Solve A * x = b. If opts.UT or opts.LT is true, only the upper or lower triangle of A is
    /// used; if opts.TRANSA is true, the system is A' * x = b.
    /// >> linsolve ([2 0; 0 4], [2; 8])(2)
    /// ans = 2
    fn linsolve(
        call: &mut Call,
        a: Value,
        b: Value,
        options: Option<Struct>,
    ) -> Result<(Value, f64)> {
        check_matrix("linsolve", &a)?;
        check_matrix("linsolve", &b)?;
        let is_set = |name| {
            options
                .as_ref()
                .and_then(|o| o.get(name))
                .map_or(Ok(false), Value::is_true)
        };
        let precision = Precision::of(&[&a]);
        with_field!(a.kind().is_complex(), |T| {
            let mut matrix = matrix_of::<T>(&a)?;
            if is_set("UT")? {
                matrix = upper_part(&matrix, matrix.rows(), 0)?;
            } else if is_set("LT")? {
                matrix = upper_part(&matrix.clone().transposed(), matrix.cols(), 0)?.transposed();
            }
            if is_set("TRANSA")? {
                matrix = linalg::adjoint(matrix);
            }
            let rcond = match call.nargout > 1 && matrix.shape().is_square() {
                true => Factors::new(&matrix, Triangle::Lower)?.rcond()?,
                false => 0.0,
            };
            Ok((
                linalg::left_divide(&precision.narrow(matrix)?, &b, call.interp)?,
                rcond,
            ))
        })
    }

    /// R = rref (A)
    /// [R, pivots] = rref (A, tol)
    ///
    /// The reduced row echelon form, and the columns that hold its pivots. Elements up to tol
    /// count as zero.
    /// >> rref ([2 6; 1 3])(1, 2)
    /// ans = 3
    fn rref(a: Value, tolerance: Option<f64>) -> Result<(Value, Value)> {
        check_matrix("rref", &a)?;
        with_field!(a.kind().is_complex(), |T| {
            let mut matrix = matrix_of::<T>(&a)?;
            let scale = matrix.rows().max(matrix.cols()) as f64 * Precision::of(&[&a]).epsilon();
            let usual = scale * linalg::matrix_norm(&matrix, f64::INFINITY)?;
            let pivots = reduce_rows(&mut matrix, tolerance.unwrap_or(usual));
            Ok((
                stored_like(&a, matrix)?,
                counted_from_one(&Tensor::row(pivots)),
            ))
        })
    }

    /// X = sylvester (A, B, C)
    ///
    /// Solve A * X + X * B = C.
    /// >> sylvester (1, 3, 8)
    /// ans = 2
    fn sylvester(a: Value, b: Value, c: Value) -> Result<Value> {
        check_square("sylvester", "A", &a)?;
        check_square("sylvester", "B", &b)?;
        check_matrix("sylvester", &c)?;
        ensure!(
            *c.shape() == [a.shape().rows(), b.shape().rows()],
            "nonconformant matrices"
        );
        let is_complex = any_complex(&[&a, &b, &c]);
        with_field!(is_complex, |T| Precision::of(&[&a, &b, &c]).narrow(
            match c.is_empty() {
                true => matrix_of::<T>(&c)?,
                false => solve_sylvester(&a, &b, &c)?,
            }
        ))
    }
);
