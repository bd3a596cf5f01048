//! Solving with a sparse matrix: by substitution, in band storage, or with faer's factorisations.
//!
//! A complex matrix is solved as the real one with a 2x2 block for each element, so that faer's
//! generic code is compiled for one type only.

use faer::linalg::solvers::{Solve, SolveLstsq};
use faer::sparse::linalg::solvers::{Llt, Lu, Qr};
use faer::sparse::{SparseColMatRef, SymbolicSparseColMatRef};
use faer::{MatMut, Side};

use super::product::sparse_by_full;
use crate::error::{Error, Result};
use crate::linalg::lapack::{BandLu, Op, Triangle, TridiagonalLu};
use crate::linalg::{Conditioning, Precision, all_finite, matrix_of, one_norm, solve};
use crate::value::{C64, Csc, Index, Joining, Kind, Scalar, Shape, Tensor, Value, concat};

/// Matrices with no more rows or columns than this are solved as full ones.
pub const DENSE_LIMIT: usize = 64;

/// A singular or rectangular matrix of at most this many places gets the solution of least norm.
const LEAST_NORM_LIMIT: usize = 1 << 21;

/// A matrix made ready for any number of right-hand sides.
pub struct Factorization {
    /// Real and sparse.
    matrix: Value,
    is_complex: bool,
    method: Method,
    norm: f64,
}

enum Method {
    Full,
    Substitution(Triangle),
    Tridiagonal(TridiagonalLu),
    Band(BandLu<f64>),
    Cholesky(Llt<usize, f64>),
    Lu(Box<Lu<usize, f64>>),
    Tall(Qr<usize, f64>),
    /// The factors of `A * A'`.
    Wide(Box<Factorization>),
    Singular,
}

impl Factorization {
    pub fn new(a: &Value) -> Result<Factorization> {
        let matrix = match a.kind().is_complex() {
            true => real_form(&*a.to_csc()?)?.into(),
            false => a.clone().cast(Kind::Double)?,
        };
        let real = matrix.to_csc::<f64>()?;
        let sums = real
            .column_values()
            .map(|xs| xs.iter().map(|x| x.abs()).sum());
        let (norm, method) = (sums.fold(0.0, f64::max), Method::choose(&real)?);
        Ok(Factorization {
            matrix,
            is_complex: a.kind().is_complex(),
            method,
            norm,
        })
    }

    pub fn rows(&self) -> usize {
        self.matrix.shape().rows() / if self.is_complex { 2 } else { 1 }
    }

    /// The full solution for right-hand sides with as many rows as the matrix.
    pub fn solve(&self, b: &Value) -> Result<(Value, Conditioning)> {
        if !self.is_complex && !b.kind().is_complex() {
            let (x, conditioning) = self.solve_real(matrix_of(b)?)?;
            return Ok((x.into(), conditioning));
        }
        let b = matrix_of::<C64>(b)?;
        let parts = Tensor::new((2 * b.rows(), b.cols()), bytemuck::cast_slice(&b).to_vec());
        let (x, conditioning) = if self.is_complex {
            self.solve_real(parts)?
        } else {
            // The real and imaginary parts of each column become two columns, and back.
            let apart = parts
                .reshaped(Shape::new(&[2, b.rows(), b.cols()]))
                .permuted(&[1, 0, 2]);
            let (x, conditioning) = self.solve_real(apart.reshaped((b.rows(), 2 * b.cols())))?;
            let rows = x.rows();
            let paired = x
                .reshaped(Shape::new(&[rows, 2, b.cols()]))
                .permuted(&[1, 0, 2]);
            (paired.reshaped((2 * rows, b.cols())), conditioning)
        };
        let elements: Vec<C64> = bytemuck::cast_slice(&x).to_vec();
        Ok((
            Tensor::new((x.rows() / 2, x.cols()), elements).into(),
            conditioning,
        ))
    }

    /// The sparse solution for sparse right-hand sides, a few of which are expanded at a time.
    pub(super) fn solve_sparse(&self, b: &Value) -> Result<(Value, Conditioning)> {
        if let (Method::Substitution(_), false) = (&self.method, self.is_complex)
            && let diagonal = self.matrix.to_csc::<f64>()?
            && diagonal.values.len() == diagonal.rows
        {
            let least = diagonal
                .values
                .iter()
                .fold(self.norm, |m, x| x.abs().min(m));
            let x = b
                .to_csc::<C64>()?
                .map_entries(|row, _, x| x / diagonal.values[row]);
            return Ok((x.into(), Conditioning(least / self.norm)));
        }
        let (cols, width) = (
            b.shape().cols(),
            (LEAST_NORM_LIMIT / self.rows().max(1)).max(1),
        );
        let (mut blocks, mut worst) = (Vec::new(), Conditioning::FINE);
        for start in (0..cols.max(1)).step_by(width) {
            let block = b.index(&[Index::All, Index::span(start, width.min(cols - start))])?;
            let (x, conditioning) = self.solve(&block)?;
            worst = Conditioning(worst.0.min(conditioning.0));
            blocks.push(x.into_sparse()?);
        }
        Ok((concat(1, &blocks, Joining::Cat)?, worst))
    }

    fn solve_real(&self, b: Tensor<f64>) -> Result<(Tensor<f64>, Conditioning)> {
        let a = self.matrix.to_csc::<f64>()?;
        let is_small = a.shape().numel() <= LEAST_NORM_LIMIT;
        let mut x = b.clone();
        match &self.method {
            Method::Full => return solve(&a.to_dense()?, b, Precision::Double),
            Method::Wide(normal) => {
                let (y, conditioning) = normal.solve_real(b)?;
                return Ok((sparse_by_full(&a, Op::Transpose, &y)?, conditioning));
            }
            Method::Substitution(triangle) => {
                for column in x.make_mut().chunks_mut(a.rows) {
                    substitute(&a, *triangle, column);
                }
            }
            Method::Tridiagonal(band) => band.solve(&mut x)?,
            Method::Band(band) => band.solve(&mut x)?,
            Method::Cholesky(factors) => factors.solve_in_place(view(&mut x)),
            Method::Lu(factors) => factors.solve_in_place(view(&mut x)),
            Method::Tall(factors) => {
                factors.solve_lstsq_in_place(view(&mut x));
                x.resize((a.cols(), b.cols()).into(), 0.0)?;
            }
            Method::Singular => x = Tensor::filled((a.cols(), b.cols()), f64::NAN)?,
        }
        if all_finite(&x) || !all_finite(&b) {
            // The growth from `b` to `x` is a lower bound for the norm of the inverse.
            let rcond = one_norm(&b) / one_norm(&x) / self.norm;
            return Ok((x, Conditioning(rcond.min(1.0))));
        }
        match is_small {
            true => solve(&a.to_dense()?, b, Precision::Double),
            false => Ok((x, Conditioning(0.0))),
        }
    }
}

impl Method {
    fn choose(a: &Csc<f64>) -> Result<Method> {
        let (rows, cols) = (a.rows, a.cols());
        let is_small = a.shape().numel() <= LEAST_NORM_LIMIT;
        if rows.max(cols) <= DENSE_LIMIT || rows != cols && is_small {
            return Ok(Method::Full);
        }
        if rows < cols {
            let gram = super::product::sparse_by_sparse(a, &a.transposed()?)?;
            return Ok(Method::Wide(Box::new(Factorization::new(&gram.into())?)));
        }
        let matrix = || {
            let pattern = SymbolicSparseColMatRef::new_checked(
                rows,
                cols,
                &a.col_starts,
                None,
                &a.row_indexes,
            );
            SparseColMatRef::new(pattern, &a.values)
        };
        if rows > cols {
            return Ok(Method::Tall(
                matrix().sp_qr().map_err(|_| Error::out_of_memory())?,
            ));
        }
        let (below, above) = bandwidths(a);
        let has_diagonal = || (0..rows).all(|k| a.place(k, k).is_some());
        Ok(if (below == 0 || above == 0) && has_diagonal() {
            Method::Substitution(if below == 0 {
                Triangle::Upper
            } else {
                Triangle::Lower
            })
        } else if !all_finite(&a.values) {
            Method::Singular
        } else if below.max(above) <= 1 {
            TridiagonalLu::new(a)?.map_or(Method::Singular, Method::Tridiagonal)
        } else if (below + above + 1).saturating_mul(rows) <= 4 * a.values.len() {
            BandLu::new(a, below, above)?.map_or(Method::Singular, Method::Band)
        } else if has_diagonal()
            && a.entries().all(|(row, col, x)| a.get(col, row) == x)
            && let Ok(factors) = matrix().sp_cholesky(Side::Lower)
        {
            Method::Cholesky(factors)
        } else {
            matrix()
                .sp_lu()
                .map_or(Method::Singular, |lu| Method::Lu(Box::new(lu)))
        })
    }
}

/// How far the elements reach below and above the diagonal.
pub fn bandwidths<T: Scalar>(a: &Csc<T>) -> (usize, usize) {
    (0..a.cols()).fold((0, 0), |(below, above), col| {
        let rows = &a.row_indexes[a.span(col)];
        (
            rows.last()
                .map_or(0, |row| row.saturating_sub(col))
                .max(below),
            rows.first()
                .map_or(0, |&row| col.saturating_sub(row))
                .max(above),
        )
    })
}

fn view(matrix: &mut Tensor<f64>) -> MatMut<'_, f64> {
    let (rows, cols) = (matrix.rows(), matrix.cols());
    MatMut::from_column_major_slice_mut(matrix.make_mut(), rows, cols)
}

/// `x + iy` becomes `[x, -y; y, x]`.
fn real_form(a: &Csc<C64>) -> Result<Csc<f64>> {
    let mut real = Csc::begin(a.rows.saturating_mul(2), 2 * a.cols())?;
    for col in 0..a.cols() {
        real.extend(
            a.col(col)
                .flat_map(|(i, z)| [(2 * i, z.re), (2 * i + 1, z.im)]),
        )?;
        real.end_column();
        real.extend(
            a.col(col)
                .flat_map(|(i, z)| [(2 * i, -z.im), (2 * i + 1, z.re)]),
        )?;
        real.end_column();
    }
    Ok(real)
}

/// The whole diagonal is stored, so it is the first or the last element of each column.
fn substitute(a: &Csc<f64>, triangle: Triangle, x: &mut [f64]) {
    for step in 0..a.rows {
        let col = if triangle == Triangle::Lower {
            step
        } else {
            a.rows - 1 - step
        };
        let mut column = a.col(col);
        let pivot = if triangle == Triangle::Lower {
            column.next()
        } else {
            column.next_back()
        };
        x[col] /= pivot.map_or(1.0, |entry| entry.1);
        let known = x[col];
        column.for_each(|(row, element)| x[row] -= element * known);
    }
}
