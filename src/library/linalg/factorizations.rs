//! LU, QR and Cholesky factors.

use smallvec::smallvec;

use super::operand::{check_matrix, check_square, is_large_sparse, stored_like};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::library::arguments::word_of;
use crate::library::arrays::along::counted_from_one;
use crate::linalg::lapack::{Cholesky, Lu, Op, Operand, Qr, Triangle, band_cholesky};
use crate::linalg::{self, Field, Precision, matrix_of, permutation_matrix, sparse, upper_part};
use crate::value::{Csc, Tensor, Value, Values};
use crate::{bail, builtins, ensure, with_field};

/// Its permutation matrices are sparse too, because marked ones take full storage.
fn sparse_lu_factors<T: Field>(a: &Csc<T>, nargout: usize, as_vector: bool) -> Result<Values> {
    let (n, lu) = (a.rows, sparse::SparseLu::new(a, nargout > 3)?);
    let gathering = |order: &[usize]| {
        Csc::from_ordered(
            n,
            n,
            order.iter().enumerate().map(|(col, &row)| (row, col, 1.0)),
        )
    };
    let (rows, cols) = (gathering(&lu.row_order)?, gathering(&lu.col_order)?);
    let listed = |order: &[usize]| counted_from_one(&Tensor::row(order.to_vec()));
    Ok(match (nargout, as_vector) {
        (0 | 1, _) => {
            let entries = lu
                .lower
                .entries()
                .chain(lu.upper.entries())
                .filter(|&(i, j, x)| i != j || x == lu.upper.get(i, j));
            smallvec![Csc::from_entries(n, n, entries, |_, later| later)?.into()]
        }
        (2, _) => smallvec![
            linalg::multiply(&rows.into(), None, &lu.lower.into(), None)?,
            lu.upper.into()
        ],
        (_, true) => smallvec![
            lu.lower.into(),
            lu.upper.into(),
            listed(&lu.row_order),
            listed(&lu.col_order)
        ],
        (_, false) => smallvec![
            lu.lower.into(),
            lu.upper.into(),
            rows.transposed()?.into(),
            cols.into()
        ],
    })
}

fn lu_factors<T: Field>(a: &Value, nargout: usize, as_vector: bool) -> Result<Values> {
    if is_large_sparse(a) {
        return sparse_lu_factors(&*a.to_csc::<T>()?, nargout, as_vector);
    }
    let lu = Lu::new(matrix_of::<T>(a)?)?;
    let (rows, cols) = (lu.factors.rows(), lu.factors.cols());
    if nargout < 2 {
        return Ok(smallvec![stored_like(a, lu.factors)?]);
    }
    let mut order: Vec<usize> = (0..rows).collect();
    lu.exchanges().for_each(|(i, j)| order.swap(i, j));
    let mut places: Vec<usize> = (0..rows).collect();
    if nargout == 2 {
        (0..rows).for_each(|k| places[order[k]] = k);
    }
    let lower = Tensor::from_fn(rows, rows.min(cols), |i, j| match places[i].cmp(&j) {
        std::cmp::Ordering::Less => T::zero(),
        std::cmp::Ordering::Equal => T::one(),
        std::cmp::Ordering::Greater => *lu.factors.at(places[i], j),
    })?;
    let upper = upper_part(&lu.factors, rows.min(cols), 0)?;
    let mut results: Values = smallvec![stored_like(a, lower)?, stored_like(a, upper)?];
    let unchanged: Vec<usize> = (0..cols).collect();
    let orders = [&order, &unchanged].into_iter();
    for order in orders.take((nargout - 2).min(1 + usize::from(a.is_sparse()))) {
        results.push(match as_vector {
            true => counted_from_one(&Tensor::row(order.clone())),
            false => permutation_matrix(order)?.transposed().into(),
        });
    }
    Ok(results)
}

#[derive(Default)]
struct QrOptions {
    economy: bool,
    as_vector: bool,
    right_side: Option<Value>,
}

impl QrOptions {
    fn parse(options: &[Value]) -> Result<QrOptions> {
        let mut parsed = QrOptions::default();
        for (place, option) in options.iter().enumerate() {
            match word_of(option).as_deref() {
                Some("econ") => parsed.economy = true,
                Some("vector") => parsed.as_vector = true,
                Some("matrix") => parsed.as_vector = false,
                Some("0") => (parsed.economy, parsed.as_vector) = (true, true),
                Some(other) => bail!(
                    "qr: option string must be 'econ' or 'matrix' or 'vector', not \"{other}\""
                ),
                None if option.as_f64() == Some(0.0) => {
                    (parsed.economy, parsed.as_vector) = (true, true);
                }
                None if place == 0 => parsed.right_side = Some(option.clone()),
                None => return Err(Error::usage()),
            }
        }
        Ok(parsed)
    }
}

fn qr_factors<T: Field>(a: &Value, options: &QrOptions, nargout: usize) -> Result<Values> {
    let qr = Qr::new(matrix_of::<T>(a)?, nargout > 2)?;
    let (rows, cols) = (qr.factors.rows(), qr.factors.cols());
    let kept = if options.economy {
        rows.min(cols)
    } else {
        rows
    };
    let r = stored_like(a, upper_part(&qr.factors, kept, 0)?)?;
    if nargout < 2 {
        return Ok(smallvec![if a.is_sparse() {
            r
        } else {
            stored_like(a, qr.packed())?
        }]);
    }
    let mut q = qr.q(kept)?;
    if let Some(b) = &options.right_side {
        // Exactly Q' * B for the Q that the program would get.
        q = matrix_of(&Precision::of(&[a]).narrow(q)?)?;
        q = linalg::product(Operand::new(&q, Op::Adjoint), &matrix_of(b)?)?;
    }
    let mut results: Values = smallvec![Precision::of(&[a]).narrow(q)?, r];
    if nargout > 2 {
        results.push(match options.as_vector {
            true => Precision::of(&[a]).narrow(counted_from_one(&Tensor::row(qr.order)))?,
            false if a.is_sparse() => Value::from(permutation_matrix(&qr.order)?).into_sparse()?,
            false => permutation_matrix(&qr.order)?.into(),
        });
    }
    Ok(results)
}

/// The factor of as much of the matrix as is positive definite, and where that ends.
fn cholesky_factor<T: Field>(a: &Value, triangle: Triangle) -> Result<(Value, usize)> {
    let flipped = |a: Value| match triangle {
        Triangle::Upper => Ok(a),
        Triangle::Lower => crate::ops::conjugate(a.transposed()?),
    };
    let upper = flipped(a.clone())?;
    if a.is_sparse() {
        let upper = upper.to_csc::<T>()?;
        if let Some(factor) = band_cholesky(&upper, sparse::bandwidths(&upper).1)? {
            return Ok((flipped(factor.into())?, 0));
        }
    }
    let Cholesky {
        mut factor,
        failed_at,
        ..
    } = Cholesky::new(matrix_of::<T>(&upper)?, Triangle::Upper)?;
    if failed_at > 0 {
        factor.resize((failed_at - 1, failed_at - 1).into(), T::zero())?;
    }
    let factor = stored_like(a, upper_part(&factor, factor.rows(), 0)?)?;
    Ok((flipped(factor)?, failed_at))
}

builtins!(
    /// [L, U, P] = lu (A)
    /// [L, U, p] = lu (A, "vector")
    /// [L, U] = lu (A)
    /// Y = lu (A)
    ///
    /// Factor P * A = L * U, with L lower and U upper triangular. With two results, L includes
    /// the row exchanges; with one, both triangles share a matrix. For a sparse matrix a fourth
    /// result is the order of the columns.
    /// >> [L, U, P] = lu ([1 2; 2 2]); L(2, 1)
    /// ans = 0.5000
    fn lu(call: &mut Call, a: Value, options: Rest) -> Result<Values> {
        check_matrix("lu", &a)?;
        let mut as_vector = false;
        for option in options.iter() {
            match option.as_str() {
                Some(text) if text.eq_ignore_ascii_case("vector") => as_vector = true,
                Some(text) if text.eq_ignore_ascii_case("matrix") => as_vector = false,
                Some(_) => bail!("lu: unrecognized string argument"),
                // Partial pivoting meets every threshold.
                None => ensure!(
                    a.is_sparse(),
                    "lu: can not define pivoting threshold THRESH for full matrix"
                ),
            }
        }
        with_field!(a.kind().is_complex(), |T| lu_factors::<T>(
            &a,
            call.nargout,
            as_vector
        ))
    }

    /// [Q, R] = qr (A)
    /// [Q, R, P] = qr (A)
    /// [C, R] = qr (A, B)
    /// [...] = qr (..., "econ")
    /// [...] = qr (..., "vector")
    ///
    /// Factor A = Q * R, with Q unitary and R upper triangular. With P, A * P = Q * R and the
    /// diagonal of R descends. With B, C is Q' * B. "econ" leaves out the zero rows of R,
    /// "vector" gives P as a list of columns, and 0 does both.
    /// >> [Q, R] = qr ([3; 4], 0); R
    /// R = -5
    fn qr(call: &mut Call, a: Value, options: Rest) -> Result<Values> {
        check_matrix("qr", &a)?;
        let options = QrOptions::parse(&options)?;
        if let (Some(b), true) = (&options.right_side, a.is_sparse() && call.nargout < 2) {
            return Ok(smallvec![linalg::left_divide(&a, b, call.interp)?]);
        }
        let is_complex = options
            .right_side
            .iter()
            .chain([&a])
            .any(|x| x.kind().is_complex());
        with_field!(is_complex, |T| qr_factors::<T>(&a, &options, call.nargout))
    }

    /// R = chol (A)
    /// L = chol (A, "lower")
    /// [R, p] = chol (A)
    /// [R, p, Q] = chol (S)
    ///
    /// Factor a positive definite matrix as R' * R or L * L', reading only that triangle of A.
    /// With p, failure is no error: p is 0, or the order of the first minor that is not positive.
    /// For a sparse matrix, R' * R = Q' * S * Q.
    /// >> chol ([4 2; 2 10])(2, 2)
    /// ans = 3
    fn chol(call: &mut Call, a: Value, options: Rest) -> Result<(Value, usize, Option<Value>)> {
        check_matrix("chol", &a)?;
        ensure!(a.shape().is_square(), "chol: requires square matrix");
        let (mut triangle, mut as_vector) = (Triangle::Upper, false);
        for option in options.iter() {
            match word_of(option).as_deref() {
                Some("upper") => triangle = Triangle::Upper,
                Some("lower") => triangle = Triangle::Lower,
                Some("vector") => as_vector = true,
                _ => {
                    bail!(r#"chol: optional argument must be one of "vector", "lower", or "upper""#)
                }
            }
        }
        let (factor, failed_at) = with_field!(a.kind().is_complex(), |T| cholesky_factor::<T>(
            &a, triangle
        )?);
        ensure!(
            failed_at == 0 || call.nargout > 1,
            "chol: input matrix must be positive definite"
        );
        let n = a.shape().rows();
        let order = match (call.nargout > 2 && a.is_sparse(), as_vector) {
            (false, _) => None,
            (true, true) => Some(Tensor::generate((1, n), |k| k as f64 + 1.0)?.into()),
            (true, false) => Some(sparse::identity(n, n)?.into()),
        };
        Ok((factor, failed_at, order))
    }

    /// X = cholinv (A)
    ///
    /// The inverse of a positive definite matrix, through its Cholesky factor.
    /// >> cholinv (4)
    /// ans = 0.2500
    fn cholinv(a: Value) -> Result<Value> {
        check_square("cholinv", "A", &a)?;
        with_field!(a.kind().is_complex(), |T| {
            let cholesky = Cholesky::new(matrix_of::<T>(&a)?, Triangle::Upper)?;
            ensure!(
                cholesky.failed_at == 0,
                "cholinv: A must be positive definite"
            );
            stored_like(&a, cholesky.inverse()?)
        })
    }

    /// tf = isdefinite (A)
    /// tf = isdefinite (A, tol)
    ///
    /// Whether A is Hermitian and all its eigenvalues exceed tol, which by default is
    /// 100 * eps * norm (A, "fro").
    /// >> isdefinite ([2 1; 1 2])
    /// ans = 1
    fn isdefinite(a: Value, tolerance: Option<f64>) -> Result<bool> {
        ensure!(
            tolerance.is_none_or(|x| x >= 0.0),
            "isdefinite: TOL must be a scalar >= 0"
        );
        if !a.kind().is_arithmetic() || !a.shape().is_square() {
            return Ok(false);
        }
        with_field!(a.kind().is_complex(), |T| {
            let matrix = matrix_of::<T>(&a)?;
            let usual = 100.0 * Precision::of(&[&a]).epsilon() * linalg::vector_norm(&matrix, 2.0);
            let (n, tolerance) = (matrix.rows(), tolerance.unwrap_or(usual));
            let shift = |i, j| T::from(if i == j { tolerance } else { 0.0 });
            let shifted = Tensor::from_fn(n, n, |i, j| matrix.at(i, j) - shift(i, j))?;
            Ok(super::symmetry::mirrors(&a, true, false, tolerance)?
                && Cholesky::new(shifted, Triangle::Upper)?.failed_at == 0)
        })
    }
);
