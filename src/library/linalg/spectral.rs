//! Eigenvalues, singular values and what follows from them.

use smallvec::smallvec;

use super::operand::{check_matrix, check_square, finite_matrix};
use crate::error::Result;
use crate::interp::{Call, Rest};
use crate::library::arguments::{any_complex, word_of};
use crate::library::arrays::along::counted_from_one;
use crate::linalg::lapack::{self, EigenTriple, Schur};
use crate::linalg::{self, ComplexSchur, Field, Precision, Svd, all_finite, diagonal_matrix};
use crate::linalg::{is_hermitian, matrix_of};
use crate::value::{C64, Tensor, Value, Values};
use crate::{bail, builtins, ensure, with_field};

struct EigenOptions {
    as_vector: bool,
    balanced: bool,
    tries_cholesky: bool,
}

impl EigenOptions {
    fn parse(options: &[Value], is_pencil: bool, nargout: usize) -> Result<EigenOptions> {
        let mut parsed = EigenOptions {
            as_vector: nargout < 2,
            balanced: true,
            tries_cholesky: true,
        };
        for option in options {
            let Some(name) = option.as_str() else {
                bail!("eig: wrong type argument '{}'", option.type_name());
            };
            match (&*name, is_pencil) {
                ("vector" | "matrix", _) => parsed.as_vector = name == "vector",
                ("balance" | "nobalance", false) => parsed.balanced = name == "balance",
                ("chol" | "qz", true) => parsed.tries_cholesky = name == "chol",
                ("balance" | "nobalance", _) => {
                    bail!("eig: invalid \"{name}\" option for generalized eigenvalue problem")
                }
                ("chol" | "qz", _) => {
                    bail!("eig: invalid \"{name}\" option for algebraic eigenvalue problem")
                }
                _ => bail!("eig: invalid option \"{name}\""),
            }
        }
        Ok(parsed)
    }
}

fn eigen_triple<T: Field>(
    a: &Value,
    b: Option<&Value>,
    options: &EigenOptions,
    nargout: usize,
) -> Result<EigenTriple> {
    let (a, b) = (matrix_of::<T>(a)?, b.map(matrix_of::<T>).transpose()?);
    let is_finite = all_finite(&a) && b.as_deref().is_none_or(all_finite);
    ensure!(is_finite, "EIG: matrix contains Inf or NaN values");
    match b {
        Some(b) => {
            ensure!(a.shape() == b.shape(), "EIG requires same size matrices");
            if options.tries_cholesky
                && is_hermitian(&a)
                && is_hermitian(&b)
                && let Some(triple) = lapack::definite_eigen(a.clone(), b.clone())?
            {
                return Ok(triple);
            }
            lapack::pencil_eigen(a, b, nargout.saturating_sub(1))
        }
        None if (nargout > 2 || !options.balanced) && !is_hermitian(&a) => {
            lapack::standard_eigen(a, options.balanced)
        }
        None => {
            let linalg::Eigen {
                values, vectors, ..
            } = linalg::eigen(&a, nargout > 1)?;
            Ok(EigenTriple {
                values,
                left: vectors.clone(),
                right: vectors,
            })
        }
    }
}

fn svd_operand<T: Field>(a: &Value) -> Result<Tensor<T>> {
    check_matrix("svd", a)?;
    let matrix = matrix_of::<T>(a)?;
    ensure!(
        all_finite(&matrix),
        "svd: cannot take SVD of matrix containing Inf or NaN values"
    );
    Ok(matrix)
}

/// How many singular values of `a` exceed the tolerance.
fn rank_from(values: &[f64], a: &Value, tolerance: Option<f64>) -> usize {
    let longer = a.shape().rows().max(a.shape().cols()) as f64;
    let usual = longer * values.first().unwrap_or(&0.0) * Precision::of(&[a]).epsilon();
    values
        .iter()
        .filter(|&&x| x > tolerance.unwrap_or(usual))
        .count()
}

fn narrow_all(argument: &Value, results: Values) -> Result<Values> {
    let precision = Precision::of(&[argument]);
    results.into_iter().map(|x| precision.narrow(x)).collect()
}

/// A transformation and the form that it gives, or with one result only the form.
fn similarity(call: &Call, a: &Value, transformation: Value, form: Value) -> Result<Values> {
    narrow_all(
        a,
        match call.nargout {
            0 | 1 => smallvec![form],
            _ => smallvec![transformation, form],
        },
    )
}

builtins!(
    /// lambda = eig (A)
    /// lambda = eig (A, B)
    /// [V, D, W] = eig (A, ...)
    ///
    /// Eigenvalues, with right and left eigenvectors: A * V = B * V * D and W' * A = D * W' * B.
    /// Those of a symmetric matrix ascend. Options: "vector" or "matrix" for the shape of the
    /// eigenvalues, "balance" or "nobalance" without B, and "chol" or "qz" with it.
    /// >> max (eig ([2 1; 1 2]))
    /// ans = 3
    fn eig(call: &mut Call, a: Value, rest: Rest) -> Result<Values> {
        let b = rest.first().filter(|b| !b.is_char());
        let options =
            EigenOptions::parse(&rest[usize::from(b.is_some())..], b.is_some(), call.nargout)?;
        if a.is_empty() || b.is_some_and(Value::is_empty) {
            return Ok(smallvec![Value::empty(); 3]);
        }
        check_square("eig", "A", &a)?;
        b.map_or(Ok(()), |b| check_square("eig", "B", b))?;
        let operands = [&a, b.unwrap_or(&a)];
        let is_complex = any_complex(&operands);
        let triple = with_field!(is_complex, |T| eigen_triple::<T>(
            &a,
            b,
            &options,
            call.nargout
        )?);
        let (n, precision) = (triple.values.len(), Precision::of(&operands));
        let values = precision.narrow(match options.as_vector {
            true => Tensor::column(triple.values),
            false => diagonal_matrix(n, n, triple.values)?,
        })?;
        Ok(match call.nargout {
            0 | 1 => smallvec![values],
            2 => smallvec![precision.narrow(triple.right)?, values],
            _ => smallvec![
                precision.narrow(triple.right)?,
                values,
                precision.narrow(triple.left)?
            ],
        })
    }

    /// s = svd (A)
    /// [U, S, V] = svd (A)
    /// [U, S, V] = svd (A, "econ")
    ///
    /// The singular values in descending order, or the factors of A = U * S * V'. "econ" keeps
    /// only as many vectors as there are values; 0 does that for a tall matrix.
    /// >> svd ([3 4])
    /// ans = 5
    fn svd(call: &mut Call, a: Value, option: Option<Value>) -> Result<Values> {
        let is_tall = a.shape().rows() > a.shape().cols();
        let economy = option.is_some_and(|option| is_tall || option.as_f64() != Some(0.0));
        narrow_all(
            &a,
            with_field!(a.kind().is_complex(), |T| {
                let matrix = svd_operand::<T>(&a)?;
                if call.nargout < 2 {
                    smallvec![Tensor::column(linalg::singular_values(&matrix)?).into()]
                } else {
                    let Svd {
                        left,
                        values,
                        right,
                    } = linalg::svd(&matrix, economy)?;
                    let values = diagonal_matrix(left.cols(), right.cols(), values)?;
                    smallvec![left.into(), values.into(), right.into()]
                }
            }),
        )
    }

    /// r = rank (A)
    /// r = rank (A, tol)
    ///
    /// The number of singular values above tol, which by default is
    /// max (size (A)) * norm (A) * eps.
    /// >> rank (magic (4))
    /// ans = 3
    fn rank(a: Value, tolerance: Option<f64>) -> Result<usize> {
        let values = with_field!(a.kind().is_complex(), |T| linalg::singular_values(
            &svd_operand::<T>(&a)?
        )?);
        Ok(rank_from(&values, &a, tolerance))
    }

    /// Z = null (A)
    /// Z = null (A, tol)
    ///
    /// An orthonormal basis of the vectors that A maps to zero. Singular values up to tol count
    /// as zero.
    /// >> columns (null (magic (4)))
    /// ans = 1
    fn null(a: Value, tolerance: Option<f64>) -> Result<Value> {
        let precision = Precision::of(&[&a]);
        with_field!(a.kind().is_complex(), |T| {
            let matrix = svd_operand::<T>(&a)?;
            let Svd { values, right, .. } = linalg::svd(&matrix, matrix.rows() > matrix.cols())?;
            let rank = rank_from(&values, &a, tolerance);
            let cleaned = |x: T| {
                if x.modulus() < precision.epsilon() {
                    T::default()
                } else {
                    x
                }
            };
            let element = |i, j| cleaned(*right.at(i, rank + j));
            precision.narrow(Tensor::from_fn(right.rows(), right.cols() - rank, element)?)
        })
    }

    /// B = orth (A)
    /// B = orth (A, tol)
    ///
    /// An orthonormal basis of the range of A. Singular values up to tol count as zero.
    /// >> columns (orth (magic (4)))
    /// ans = 3
    fn orth(a: Value, tolerance: Option<f64>) -> Result<Value> {
        with_field!(a.kind().is_complex(), |T| {
            let Svd { left, values, .. } = linalg::svd(&svd_operand::<T>(&a)?, true)?;
            let rank = rank_from(&values, &a, tolerance);
            // Octave's basis has the opposite sign to its singular vectors.
            let basis = Tensor::from_fn(left.rows(), rank, |i, j| T::default() - left.at(i, j))?;
            Precision::of(&[&a]).narrow(basis)
        })
    }

    /// S = schur (A)
    /// [U, S] = schur (A, option)
    ///
    /// The Schur form S = U' * A * U: triangular, but with a 2x2 block for each complex pair of
    /// eigenvalues of a real matrix unless option is "complex". With "a" the eigenvalues with a
    /// negative real part come first, and with "d" those inside the unit circle.
    /// >> schur ([1 2; 0 3])(2, 2)
    /// ans = 3
    fn schur(call: &mut Call, a: Value, option: Option<String>) -> Result<Values> {
        check_square("schur", "A", &a)?;
        let option = option.unwrap_or_default().to_lowercase();
        with_field!(a.kind().is_complex(), |T| {
            let matrix = finite_matrix::<T>("schur", &a)?;
            let is_leading: fn(C64) -> bool = match option.as_str() {
                "complex" | "cplx" => {
                    let ComplexSchur { vectors, triangle } = ComplexSchur::new(&matrix)?;
                    return similarity(call, &a, vectors.into(), triangle.into());
                }
                "" | "real" | "u" => |_| false,
                "a" => |z| z.re < 0.0,
                "d" => |z| z.norm() < 1.0,
                other => bail!("schur: incorrect ordered schur argument '{other}'"),
            };
            let (vectors, form) = Schur::new(matrix)?.reordered(is_leading)?;
            similarity(call, &a, vectors.into(), form.into())
        })
    }

    /// H = hess (A)
    /// [P, H] = hess (A)
    ///
    /// The Hessenberg form, with zeros below the first subdiagonal: A = P * H * P'.
    /// >> hess (magic (3))(3, 1)
    /// ans = 0
    fn hess(call: &mut Call, a: Value) -> Result<Values> {
        if a.is_empty() {
            return Ok(smallvec![Value::empty(); 2]);
        }
        check_square("hess", "A", &a)?;
        with_field!(a.kind().is_complex(), |T| {
            let (p, h) = lapack::hessenberg(finite_matrix::<T>("hess", &a)?)?;
            similarity(
                call,
                &a,
                p.into(),
                linalg::upper_part(&h, h.rows(), -1)?.into(),
            )
        })
    }

    /// B = balance (A)
    /// [D, B] = balance (A, option)
    /// [scales, order, B] = balance (A, option)
    ///
    /// Permute and scale so that the rows and columns of B = D \ A * D have similar norms.
    /// "noperm" only scales and "noscal" only permutes.
    /// >> balance ([0 64; 1/64 0])(1, 2)
    /// ans = 1
    fn balance(call: &mut Call, a: Value, options: Rest) -> Result<Values> {
        check_square("balance", "A", &a)?;
        let (mut permute, mut scale) = (true, true);
        for option in options.iter() {
            match word_of(option).as_deref() {
                Some("noperm" | "s") => permute = false,
                Some("noscal" | "p") => scale = false,
                Some(other) => bail!("balance: unknown option '{other}'"),
                None => bail!("balance: balancing a pair of matrices is not supported"),
            }
        }
        with_field!(a.kind().is_complex(), |T| {
            let lapack::Balanced {
                matrix,
                scales,
                order,
            } = lapack::balance(finite_matrix::<T>("balance", &a)?, permute, scale)?;
            if call.nargout > 2 {
                let order = counted_from_one(&Tensor::column(order));
                return narrow_all(
                    &a,
                    smallvec![Tensor::column(scales).into(), order, matrix.into()],
                );
            }
            let element = |i, j: usize| if order[j] == i { scales[j] } else { 0.0 };
            let transformation = Tensor::from_fn(order.len(), order.len(), element)?;
            similarity(call, &a, transformation.into(), matrix.into())
        })
    }
);
