//! Norms and condition numbers.

use super::operand::{check_matrix, check_square, finite_matrix, stored_like};
use crate::error::{Error, Result};
use crate::interp::{Dim, Rest};
use crate::library::arguments::word_of;
use crate::library::arrays::along::position_in;
use crate::linalg::lapack::Triangle;
use crate::linalg::{self, Factors, Field, Precision, largest, matrix_of, vector_norm};
use crate::ops::reduce;
use crate::value::parallel::{PIECE, produce};
use crate::value::{Csc, Tensor, Value, memory};
use crate::{bail, builtins, ensure, with_field};

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Whole,
    Frobenius,
    Along(usize),
}

fn norm_options(options: &[Value]) -> Result<(f64, Extent)> {
    let (mut p, mut extent) = (2.0, Extent::Whole);
    for option in options.iter().filter(|option| !option.is_empty()) {
        match word_of(option).as_deref() {
            Some("inf") => p = f64::INFINITY,
            Some("-inf") => p = f64::NEG_INFINITY,
            Some("fro") if extent == Extent::Whole => extent = Extent::Frobenius,
            Some("fro") => {}
            Some("columns" | "cols") => extent = Extent::Along(0),
            Some("rows") => extent = Extent::Along(1),
            Some(other) => bail!("norm: unrecognized option: {other}"),
            None => match option.as_f64() {
                Some(number) => p = number,
                None => bail!("norm: P must be a string or a scalar"),
            },
        }
    }
    Ok((p, extent))
}

fn norms_along<T: Field>(a: &Tensor<T>, p: f64, dim: usize, is_plain: bool) -> Result<Tensor<f64>> {
    let (lanes, shape) = (a.shape().lanes(dim), a.shape().with_dim(dim, 1)?);
    let xs: &[T] = a;
    // Octave's `vecnorm` takes the root of a plain sum, which is right unless it leaves the range.
    if p == 2.0 && is_plain {
        let squares = reduce::sum(&xs, lanes, T::modulus_squared)?;
        let is_lost =
            |lane: usize| (0..lanes.len).any(|k| !xs[position_in(lanes, lane, k)].is_zero());
        let is_sound =
            |(lane, &sum): (usize, &f64)| (1e-290..f64::INFINITY).contains(&sum) || !is_lost(lane);
        if squares.iter().enumerate().all(is_sound) {
            return Tensor::new(shape, squares).map_fast(f64::sqrt);
        }
    }
    let norms = produce(
        shape.numel(),
        (PIECE / 4).div_ceil(lanes.len.max(1)),
        &|at, out| {
            let mut gathered = Vec::new();
            out.extend(at.map(|lane| match lanes.stride {
                1 => vector_norm(&xs[lane * lanes.len..][..lanes.len], p),
                stride => {
                    let start = position_in(lanes, lane, 0);
                    gathered.clear();
                    gathered.extend((0..lanes.len).map(|k| xs[start + k * stride]));
                    vector_norm(&gathered, p)
                }
            }));
        },
    )?;
    Ok(Tensor::new(shape, norms))
}

fn column_norms<T: Field>(a: &Csc<T>, p: f64) -> Vec<f64> {
    let norm = |col| match &a.values[a.span(col)] {
        stored if p < 0.0 && stored.len() < a.rows => 0.0,
        stored => vector_norm(stored, p),
    };
    (0..a.cols()).map(norm).collect()
}

/// `None` where it takes the full matrix.
fn sparse_norm<T: Field>(a: &Csc<T>, p: f64, extent: Extent) -> Result<Option<Value>> {
    Ok(Some(match (extent, p) {
        (Extent::Frobenius, _) => vector_norm(&a.values, 2.0).into(),
        (Extent::Along(0), _) => Tensor::row(column_norms(a, p)).into(),
        (Extent::Along(_), _) => Tensor::column(column_norms(&a.transposed()?, p)).into(),
        _ if a.shape().is_vector() => return Ok(None),
        (_, 1.0) => {
            let sum = |xs: &[T]| xs.iter().fold(0.0, |sum, x| sum + x.modulus());
            largest(a.column_values().map(sum), 0.0).into()
        }
        (_, f64::INFINITY) => {
            let mut sums = memory::zeroed::<f64>(a.rows)?;
            (a.row_indexes.iter().zip(&a.values)).for_each(|(&row, x)| sums[row] += x.modulus());
            largest(sums.into_iter(), 0.0).into()
        }
        _ => return Ok(None),
    }))
}

fn norm_of(a: &Value, p: f64, extent: Extent) -> Result<Value> {
    with_field!(a.kind().is_complex(), |T| {
        if a.is_sparse()
            && let Some(norm) = sparse_norm(&*a.to_csc::<T>()?, p, extent)?
        {
            return Ok(norm);
        }
        let a = a.to_tensor::<T>()?;
        Ok(match extent {
            Extent::Along(dim) => norms_along(&a, p, dim, false)?.into(),
            Extent::Frobenius => vector_norm(&a, 2.0).into(),
            Extent::Whole if a.shape().is_vector() => vector_norm(&a, p).into(),
            Extent::Whole if p >= 1.0 => linalg::matrix_norm(&a, p)?.into(),
            Extent::Whole => bail!("xnorm: p must be >= 1"),
        })
    })
}

builtins!(
    /// n = norm (A)
    /// n = norm (A, p)
    /// n = norm (A, p, "rows")
    /// n = norm (A, p, "columns")
    ///
    /// The p-norm of a vector, or the norm that it induces on a matrix. p is 2 by default and may
    /// be "inf", "-inf" or "fro". With "rows" or "columns", the norm of each of them.
    /// >> norm ([3 4])
    /// ans = 5
    fn norm(a: Value, options: Rest) -> Result<Value> {
        if let (Value::Double(x), []) = (&a, &options[..])
            && x.shape().is_vector()
        {
            return Ok(vector_norm(x, 2.0).into());
        }
        if options.len() > 2 {
            return Err(Error::usage());
        }
        ensure!(a.shape().is_matrix(), "norm: only valid for 2-D objects");
        ensure!(
            a.kind().is_float(),
            "xnorm: wrong type argument '{}'",
            a.type_name()
        );
        let (p, extent) = norm_options(&options)?;
        Precision::of(&[&a]).narrow(norm_of(&a, p, extent)?)
    }

    /// n = vecnorm (A)
    /// n = vecnorm (A, p, dim)
    ///
    /// The p-norm (2 by default) of each vector along a dimension.
    /// >> vecnorm ([3 5; 4 12])(2)
    /// ans = 13
    fn vecnorm(a: Value, p: Option<Value>, dim: Option<Dim>) -> Result<Value> {
        ensure!(a.kind().is_numeric(), "vecnorm: A must be a numeric array");
        let p = p
            .filter(|p| !p.is_empty())
            .map_or(Some(2.0), |p| p.as_f64());
        let Some(p) = p.filter(|&p| p > 0.0) else {
            bail!("vecnorm: P must be positive real scalar or Inf");
        };
        let along = dim.map_or(a.shape().first_non_singleton(), |Dim(dim)| dim);
        let norms = match a.is_sparse() && along < 2 {
            _ if dim.is_none() && *a.shape() == [0, 0] => 0.0.into(),
            true => norm_of(&a, p, Extent::Along(along))?,
            false => with_field!(a.kind().is_complex(), |T| norms_along::<T>(
                &a.to_tensor()?,
                p,
                along,
                true
            )?
            .into()),
        };
        stored_like(&a, norms)
    }

    /// c = cond (A)
    /// c = cond (A, p)
    ///
    /// The condition number, norm (A, p) * norm (inv (A), p). p is 2 by default.
    /// >> cond ([4 0; 0 2])
    /// ans = 2
    fn cond(a: Value, p: Option<Value>) -> Result<Value> {
        check_matrix("cond", &a)?;
        let (p, extent) = norm_options(p.as_slice())?;
        let condition = if a.is_empty() {
            0.0
        } else if (p, extent) == (2.0, Extent::Whole) {
            let values = with_field!(a.kind().is_complex(), |T| {
                linalg::singular_values(&finite_matrix::<T>("cond", &a)?)?
            });
            match values[values.len() - 1] {
                0.0 => f64::INFINITY,
                least => values[0] / least,
            }
        } else {
            check_square("inv", "A", &a)?;
            let norm =
                |a: &Value| Ok::<_, Error>(norm_of(a, p, extent)?.as_f64().unwrap_or(f64::NAN));
            match norm(&a)? {
                0.0 => f64::INFINITY,
                size => size * norm(&linalg::invert(&a)?.0)?,
            }
        };
        Precision::of(&[&a]).narrow(condition)
    }

    /// c = rcond (A)
    ///
    /// A quick estimate of 1 / cond (A, 1): near 1 for a well-conditioned matrix, near 0 for one
    /// that is almost singular.
    /// >> rcond ([4 0; 0 2])
    /// ans = 0.5000
    fn rcond(a: Value) -> Result<Value> {
        check_square("rcond", "A", &a)?;
        Precision::of(&[&a]).narrow(with_field!(a.kind().is_complex(), |T| match a.is_empty() {
            true => f64::INFINITY,
            false => Factors::new(&matrix_of::<T>(&a)?, Triangle::Lower)?.rcond()?,
        }))
    }
);
