//! Covariance and correlation between the columns of matrices.

use smallvec::smallvec;

use super::vectors::{flag, floating};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::library::arguments::{Named, trailing_word};
use crate::library::arrays::along::Along;
use crate::library::arrays::averages::mean_along;
use crate::library::arrays::reductions::Total;
use crate::library::together::{float_kind, map_floats};
use crate::ops::{elementwise, product};
use crate::syntax::BinaryOp::{Div, Sub};
use crate::syntax::UnaryOp;
use crate::value::{C64, Index, Joining, Kind, Shape, Tensor, Value, Values, concat, memory};
use crate::{bail, builtins, ensure};

/// Which rows count where some values are NaN.
#[derive(Clone, Copy, PartialEq)]
enum Rows {
    All,
    Complete,
    Pairwise,
}

/// A column for each variable. A vector is one variable, and so is each of two arrays.
fn variables(who: &str, x: Value, y: Option<Value>) -> Result<Value> {
    let column = |data: Value| {
        let shape = Shape::matrix(data.numel(), 1);
        floating(who, data)?.reshaped(shape)
    };
    ensure!(
        x.shape().is_matrix(),
        "{who}: X must be a 2-D matrix or vector"
    );
    match y {
        Some(y) => {
            ensure!(
                x.numel() == y.numel(),
                "{who}: X and Y must have the same number of observations"
            );
            concat(1, &[column(x)?, column(y)?], Joining::Cat)
        }
        None if x.shape().is_row() || x.shape() == Shape::EMPTY => column(x),
        None => floating(who, x),
    }
}

fn complete_rows(data: &Value) -> Result<Value> {
    let numbers = data.to_tensor::<C64>()?;
    let is_complete = |&row: &usize| (0..numbers.cols()).all(|col| !numbers.at(row, col).is_nan());
    let mut rows = memory::with_capacity(numbers.rows())?;
    rows.extend((0..numbers.rows()).filter(is_complete));
    data.index_along(0, Index::listed(Tensor::column(rows)))
}

fn centered(data: &Value) -> Result<Value> {
    let data = data.clone().into_dense()?.cast(Kind::Double)?;
    elementwise(Sub, data.clone(), mean_along(&Along::Dim(0), data, false)?)
}

fn inner_products(x: Value, y: Value) -> Result<Value> {
    product(x, Some(UnaryOp::Adjoint), y, None)
}

fn covariance(data: &Value, biased: bool) -> Result<Value> {
    let (rows, deviations) = (data.shape().rows(), centered(data)?);
    let divisor = if biased || rows < 2 { rows } else { rows - 1 };
    elementwise(
        Div,
        inner_products(deviations.clone(), deviations)?,
        divisor.into(),
    )
}

fn correlation(x: &Value, y: &Value) -> Result<Tensor<C64>> {
    let (is_same, x) = (x.shares_storage(y), centered(x)?);
    let y = if is_same { x.clone() } else { centered(y)? };
    let squares = |data: &Value| -> Result<Vec<f64>> {
        Ok(Total::Squares
            .along(&Along::Dim(0), data.clone())?
            .into_tensor()?
            .into_vec())
    };
    let (of_x, of_y) = (squares(&x)?, squares(&y)?);
    let products = inner_products(x, y)?.into_tensor::<C64>()?;
    Tensor::from_fn(of_x.len(), of_y.len(), |row, col| {
        let scale = match of_x[row] * of_y[col] {
            both if both.is_normal() => both.sqrt(),
            _ => of_x[row].sqrt() * of_y[col].sqrt(),
        };
        let r = products.at(row, col) / scale;
        // Rounding must not take it past 1.
        if r.is_nan() {
            f64::NAN.into()
        } else {
            r / r.norm().max(1.0)
        }
    })
}

/// `statistic` of all the columns, and the number of rows behind each of its entries.
fn between_columns(
    data: &Value,
    rows: Rows,
    statistic: &dyn Fn(&Value) -> Result<Value>,
) -> Result<(Tensor<C64>, Value)> {
    if rows != Rows::Pairwise {
        let used = if rows == Rows::All {
            data.clone()
        } else {
            complete_rows(data)?
        };
        return Ok((statistic(&used)?.into_tensor()?, used.shape().rows().into()));
    }
    let count = data.shape().cols();
    let pairs = Tensor::from_fn(count, count, |row, col| Tensor::row(vec![row, col]))?;
    let entries = pairs.try_map(|pair| {
        let both = data.index_along(1, Index::listed(pair.clone()))?;
        let (table, used) = between_columns(&both, Rows::Complete, statistic)?;
        Ok((*table.at(0, 1), used.as_f64().unwrap_or_default()))
    })?;
    Ok((
        entries.map(|entry| entry.0),
        entries.map(|entry| entry.1).into(),
    ))
}

/// The chance of a correlation this strong among `n` independent normal pairs.
fn significance([r, n]: [f64; 2]) -> f64 {
    if n > 2.0 {
        xsf::betainc(n / 2.0 - 1.0, 0.5, 1.0 - r * r)
    } else {
        f64::NAN
    }
}

builtins!(
    /// C = cov (X, WEIGHT, ROWS)
    /// C = cov (X, Y, WEIGHT, ROWS)
    ///
    /// The covariances between the columns of X, or between X(:) and Y(:). They are divided by
    /// N - 1, or by N if WEIGHT is 1. With NaN, ROWS may be "omitrows" or "partialrows".
    /// >> cov ([1, 2, 3])
    /// ans = 1
    fn cov(x: Value, mut args: Rest) -> Result<Value> {
        let rows = match trailing_word(&mut args).as_deref() {
            None | Some("includenan") => Rows::All,
            Some("omitrows") => Rows::Complete,
            Some("partialrows") => Rows::Pairwise,
            Some(other) => bail!("cov: unknown NANFLAG parameter '{other}'"),
        };
        let (y, weight) = match &args[..] {
            [] => (None, None),
            [weight] if matches!(weight.as_f64(), Some(0.0 | 1.0)) => (None, Some(weight)),
            [y] => (Some(y.clone()), None),
            [y, weight] => (Some(y.clone()), Some(weight)),
            _ => return Err(Error::usage()),
        };
        let (biased, data) = (flag("cov", weight, false)?, variables("cov", x, y)?);
        let table = match rows {
            Rows::All => covariance(&data, biased)?,
            _ => between_columns(&data, rows, &|data| covariance(data, biased))?
                .0
                .into(),
        };
        table.cast(data.kind())
    }

    /// [R, P] = corr (X, Y)
    ///
    /// The correlation of each column of X with each column of Y, by default X. P is the chance of
    /// one so strong if the data are independent and normal.
    /// >> corr ([1; 2; 3], [6; 4; 2])
    /// ans = -1
    fn corr(call: &mut Call, x: Value, y: Option<Value>) -> Result<Values> {
        let both = [
            floating("corr", x.clone())?,
            floating("corr", y.unwrap_or(x))?,
        ];
        let [x, y] = &both;
        ensure!(
            x.shape().is_matrix() && y.shape().is_matrix(),
            "corr: X and Y must be 2-D matrices or vectors"
        );
        ensure!(
            x.shape().rows() == y.shape().rows(),
            "corr: X and Y must have the same number of rows"
        );
        let r = if x.shape() == Shape::EMPTY {
            f64::NAN.into()
        } else {
            Value::from(correlation(x, y)?)
        };
        let mut results: Values = smallvec![r.cast(float_kind(&both))?];
        if call.nargout > 1 {
            results.push(map_floats(
                "corr",
                &[results[0].clone(), x.shape().rows().into()],
                significance,
            )?);
        }
        Ok(results)
    }

    /// [R, P, LOW, HIGH] = corrcoef (X)
    /// [R, P, LOW, HIGH] = corrcoef (X, Y, "alpha", ALPHA, "rows", ROWS)
    ///
    /// The correlations between the columns of X, or between X(:) and Y(:), their p-values, and
    /// their intervals of confidence 1 - ALPHA. With NaN, ROWS may be "complete" or "pairwise".
    /// >> corrcoef ([1, 2, 3], [6, 4, 2])(2)
    /// ans = -1
    fn corrcoef(call: &mut Call, x: Value, mut args: Rest) -> Result<Values> {
        let y = args
            .first()
            .is_some_and(|y| !y.is_char())
            .then(|| args.remove(0));
        let options = Named::new("corrcoef", &args, &["alpha", "rows"])?;
        let alpha = options.get("alpha")?.unwrap_or(0.05);
        ensure!(
            (0.0..=1.0).contains(&alpha),
            "corrcoef: ALPHA must be between 0 and 1"
        );
        let rows = match options.word("rows")?.as_deref() {
            None | Some("all") => Rows::All,
            Some("complete") => Rows::Complete,
            Some("pairwise") => Rows::Pairwise,
            Some(other) => bail!("corrcoef: unknown way to choose rows: '{other}'"),
        };
        let data = variables("corrcoef", x, y)?;
        let (mut r, counts) =
            between_columns(&data, rows, &|data| Ok(correlation(data, data)?.into()))?;
        let (size, numbers) = (r.rows(), data.to_tensor::<C64>()?);
        for k in 0..size {
            let is_constant = numbers.rows() > 1 && numbers.col(k).iter().all(|z| z.is_finite());
            if is_constant || !r.at(k, k).is_nan() {
                r.make_mut()[k * (size + 1)] = C64::ONE;
            }
        }
        let mut results: Values = smallvec![Value::from(r).cast(data.kind())?];
        if call.nargout > 1 {
            let diagonal = Tensor::from_fn(size, size, |row, col| row == col)?;
            let (args, z) = (
                [results[0].clone(), counts, diagonal.into()],
                xsf::ndtri(1.0 - alpha / 2.0),
            );
            let bound = |r: f64, n: f64, z: f64| (r.atanh() + z / (n - 3.0).sqrt()).tanh();
            let parts: [&(dyn Fn(f64, f64) -> f64 + Sync); 3] = [
                &|r, n| significance([r, n]),
                &|r, n| bound(r, n, -z),
                &|r, n| bound(r, n, z),
            ];
            for part in parts {
                results.push(map_floats("corrcoef", &args, |[r, n, own]| {
                    if own == 1.0 { r } else { part(r, n) }
                })?);
            }
        }
        Ok(results)
    }
);
