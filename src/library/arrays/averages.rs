//! The mean, median, mode, variance and standard deviation.

use super::along::{Along, Options, Reduction, lanes_first, plain_vector, position_in};
use super::along::{sparse_if, take};
use super::reductions::{Total, without_nan};
use super::sorting::keys_suffice;
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::ops::broadcast::{Operand, zip};
use crate::ops::elementary::SQRT;
use crate::ops::order::{self, NAN_KEY, number_of};
use crate::ops::{elementwise, exact, reduce};
use crate::syntax::BinaryOp::{self, Add, Div, Mul, Sub};
use crate::value::{Dims, Kind, Shape, Tensor, Value};
use crate::{bail, builtins, ensure};

const CLASS_WORDS: [&str; 3] = ["default", "double", "native"];

/// How many elements each vector has.
fn count(along: &Along, shape: &Shape) -> f64 {
    along
        .dims(shape)
        .iter()
        .map(|&dim| shape[dim] as f64)
        .product()
}

/// Which elements are not NaN.
fn present(value: &Value) -> Result<Value> {
    elementwise(BinaryOp::Eq, value.clone(), value.clone())
}

/// The mean of each vector, in double precision.
pub fn mean_along(along: &Along, value: Value, omit_nan: bool) -> Result<Value> {
    let (count, value) = match omit_nan {
        true => (
            Total::Sum.along(along, present(&value)?)?,
            without_nan(value, 0.0)?,
        ),
        false => (count(along, &value.shape()).into(), value),
    };
    let sums = match value.kind() {
        Kind::Single => {
            let Reduction {
                value,
                lanes,
                shape,
            } = along.arrange(value)?;
            Tensor::new(
                shape,
                reduce::sum(&&*value.into_tensor::<f32>()?, lanes, f64::from)?,
            )
            .into()
        }
        Kind::ComplexSingle => Total::Sum.along(along, value.cast(Kind::Double)?)?,
        _ => Total::Sum.along(along, value)?,
    };
    elementwise(Div, sums, count)
}

/// The mean of 64-bit integers, whose sum a double cannot hold.
fn exact_mean(along: &Along, value: Value) -> Result<Tensor<i128>> {
    let Reduction {
        value,
        lanes,
        shape,
    } = along.arrange(value)?;
    let sums = reduce::sum(&&*exact::integers(value)?, lanes, |n: i128| n)?;
    let count = exact::Exact::Int(lanes.len as i128);
    Ok(Tensor::new(shape, sums).map(|&sum| exact::Exact::Int(sum).over(count)))
}

/// The two middle elements of each vector, or the middle one twice. NaN stands for none.
fn middles(
    Reduction {
        value,
        lanes,
        shape,
    }: Reduction,
    omit_nan: bool,
) -> Result<[Value; 2]> {
    let kind = value.kind();
    if value.is_empty() {
        let none = Value::from(Tensor::filled(shape, f64::NAN)?);
        return Ok([none.clone(), none]);
    }
    let mut keys = lanes_first(order::keys(&value)?.into_vec(), lanes);
    let usable = |keys: &[u64]| match keys.iter().filter(|&&key| key == NAN_KEY).count() {
        _ if !kind.is_float() => keys.len(),
        missing if missing == 0 || omit_nan => keys.len() - missing,
        _ => 0,
    };
    let vectors = keys.chunks_exact_mut(lanes.len);
    if !kind.is_complex() && !exact::is_wide(kind) {
        let pair = |keys: &mut [u64]| {
            let count = usable(keys);
            let (below, &mut high, _) = keys.select_nth_unstable(count / 2);
            match count {
                0 => (f64::NAN, f64::NAN),
                _ if count % 2 == 1 => (number_of(high), number_of(high)),
                _ => (
                    number_of(below.iter().copied().fold(0, u64::max)),
                    number_of(high),
                ),
            }
        };
        let (low, high) = vectors.map(pair).unzip();
        return Ok([low, high].map(|part: Vec<f64>| Tensor::new(&shape, part).into()));
    }
    let pair = |(lane, keys): (usize, &mut [u64])| {
        let (count, order) = (usable(keys), order::sorted_positions(keys));
        let at = |rank| {
            position_in(
                lanes,
                lane,
                order[if count == 0 { lanes.len - 1 } else { rank }],
            )
        };
        (at(count.saturating_sub(1) / 2), at(count / 2))
    };
    let (low, high) = vectors.enumerate().map(pair).unzip();
    Ok([
        take(&value, Tensor::new(&shape, low))?,
        take(&value, Tensor::new(&shape, high))?,
    ])
}

fn midpoint(kind: Kind, [low, high]: [Value; 2]) -> Result<Value> {
    if kind.is_integer() {
        let whole = |value| exact::integers(value).map(Operand::Many);
        // Octave rounds a half up between numbers of one sign, and otherwise away from zero.
        let between = |m: i128, n: i128| match m.signum() == n.signum() {
            true => m + (n - m + 1) / 2,
            false => (m + n + (m + n).signum()) / 2,
        };
        return Ok(exact::saturated(
            &zip("median", &whole(low)?, &whole(high)?, between)?,
            kind,
        ));
    }
    if kind.is_complex() {
        return elementwise(Div, elementwise(Add, low, high)?, 2.0.into());
    }
    Ok(zip(
        "median",
        &Operand::new(low)?,
        &Operand::new(high)?,
        f64::midpoint,
    )?
    .into())
}

/// The least of the most frequent numbers, and how often it occurs.
fn commonest(keys: &mut [u64]) -> (f64, f64) {
    order::sort_keys(keys);
    let run = keys.chunk_by(u64::eq).rev().max_by_key(|run| run.len());
    run.map_or((f64::NAN, 0.0), |run| (number_of(run[0]), run.len() as f64))
}

/// Weights in a shape that stretches over the array.
fn aligned_weights(weights: Value, along: &Along, shape: &Shape) -> Result<Value> {
    let numbers = weights.to_tensor::<f64>()?;
    ensure!(
        !numbers.iter().any(|&w| w < 0.0),
        "var: weights must not contain any negative values"
    );
    if numbers.shape() == shape {
        return Ok(weights);
    }
    let chosen = along.dims(shape);
    let length = |dim| if chosen.contains(&dim) { shape[dim] } else { 1 };
    let target = Shape::new(&(0..shape.ndims()).map(length).collect::<Dims>());
    let long = |shape: &Shape| {
        shape
            .iter()
            .copied()
            .filter(|&len| len != 1)
            .collect::<Dims>()
    };
    let fits = long(numbers.shape()) == long(&target)
        || *along == Along::All && numbers.len() == target.numel();
    ensure!(
        fits,
        "var: weight vector length does not match operating dimension"
    );
    weights.reshaped(target)
}

/// The variance and the mean of each vector.
fn variance(value: Value, args: &[Value]) -> Result<(Value, Value)> {
    ensure!(
        value.kind().is_float(),
        "var: X must be a floating point numeric vector or matrix"
    );
    let (weights, args) = match args {
        [weights, rest @ ..] if !weights.is_char() => {
            (Some(weights.clone()).filter(|w| !w.is_empty()), rest)
        }
        _ => (None, args),
    };
    let options = Options::parse("var", args, &[])?;
    let (shape, sparse, omit_nan) = (value.shape(), value.is_sparse(), options.has("omitnan"));
    let along = match &options.along {
        Along::Default if value.is_empty() && shape.is_matrix() => &Along::All,
        along => along,
    };
    let single = value.kind().is_single() || weights.as_ref().is_some_and(|w| w.kind().is_single());
    let (lost, weights) = match weights.as_ref().map(|w| (w.as_f64(), w)) {
        None | Some((Some(0.0), _)) => (1.0, None),
        Some((Some(1.0), _)) => (0.0, None),
        Some((Some(w), _)) if w > 0.0 && shape.is_scalar() => (0.0, None),
        Some((Some(_), _)) => bail!("var: normalization scalar must be either 0 or 1"),
        Some((None, w)) => (0.0, Some(aligned_weights(w.clone(), along, &shape)?)),
    };
    let value = value.into_dense()?.cast(Kind::Double)?;
    let (weights, value) = match (omit_nan, weights) {
        (false, weights) => (weights, value),
        (true, None) => (Some(present(&value)?), without_nan(value, 0.0)?),
        (true, Some(w)) => (
            Some(elementwise(Mul, without_nan(w, 0.0)?, present(&value)?)?),
            without_nan(value, 0.0)?,
        ),
    };
    let sum = |value| Total::Sum.along(along, value);
    let weighted = |value| match &weights {
        Some(weights) => elementwise(Mul, weights.clone(), value),
        None => Ok(value),
    };
    let total = weights
        .clone()
        .map_or(Ok(count(along, &shape).into()), sum)?;
    let mean = elementwise(Div, sum(weighted(value.clone())?)?, total.clone())?;
    let deviations = elementwise(Sub, value, mean.clone())?;
    let squares = match weights {
        None => Total::Squares.along(along, deviations)?,
        Some(_) => sum(weighted(
            Total::Squares.along(&Along::Dim(shape.ndims()), deviations)?,
        )?)?,
    };
    let freedom = total
        .to_tensor::<f64>()?
        .map(|&n| if n > 1.0 { n - lost } else { n });
    let finish = |value: Value| sparse_if(sparse, value.cast(Kind::float(single, false))?);
    Ok((
        finish(elementwise(Div, squares, freedom.into())?)?,
        finish(mean)?,
    ))
}

builtins!(
    /// M = mean (X)
    /// M = mean (X, DIM)
    /// M = mean (..., OPTION)
    ///
    /// The average along a dimension; DIM may be a vector or "all". "omitnan" leaves out NaN,
    /// "native" gives the class of X and "double" gives doubles.
    /// >> disp (mean ([1, 2; 3, 6]))
    ///    2   4
    fn mean(value: Value, args: Rest) -> Result<Value> {
        if let Some(xs) = plain_vector(&value, &args) {
            return Ok((xs.iter().fold(0.0, |sum, x| sum + x) / xs.len() as f64).into());
        }
        let (kind, sparse) = (value.kind(), value.is_sparse());
        ensure!(
            kind.is_arithmetic(),
            "mean: X must be either a numeric, boolean, or character array"
        );
        let options = Options::parse("mean", &args, &CLASS_WORDS)?;
        if exact::is_wide(kind) && options.has("native") {
            return Ok(exact::saturated(&exact_mean(&options.along, value)?, kind));
        }
        let mean = mean_along(&options.along, value, options.has("omitnan"))?;
        match kind.is_single() && !options.has("double")
            || kind.is_integer() && options.has("native")
        {
            true => mean.cast(kind),
            false => sparse_if(sparse, mean),
        }
    }

    /// M = median (X)
    /// M = median (X, DIM)
    /// M = median (..., OPTION)
    ///
    /// The middle value along a dimension, or the average of the middle two, with the options of
    /// mean.
    /// >> median ([1, 10, 3])
    /// ans = 3
    fn median(value: Value, args: Rest) -> Result<Value> {
        let (kind, sparse) = (value.kind(), value.is_sparse());
        ensure!(
            kind.is_arithmetic() && kind != Kind::Char,
            "median: X must be either numeric or logical"
        );
        let options = Options::parse("median", &args, &CLASS_WORDS)?;
        let middles = middles(
            options.along.arrange(value.into_dense()?)?,
            options.has("omitnan"),
        )?;
        let median = midpoint(kind, middles)?;
        let undefined = kind == Kind::Logical && median.to_logical().is_err();
        sparse_if(
            sparse,
            median.cast(if options.has("double") || undefined {
                Kind::Double
            } else {
                kind
            })?,
        )
    }

    /// [M, F, C] = mode (X)
    /// [M, F, C] = mode (X, DIM)
    ///
    /// The most frequent value along a dimension, the smallest if there are several. F is how
    /// often it occurs, and each cell of C holds all the values that occur as often.
    /// >> mode ([1, 2, 2, 3])
    /// ans = 2
    fn mode(
        call: &mut Call,
        value: Value,
        dim: Option<Value>,
    ) -> Result<(Value, Value, Option<Tensor<Value>>)> {
        let (kind, sparse) = (value.kind(), value.is_sparse());
        if !kind.is_arithmetic() || kind == Kind::Char {
            return Err(Error::new("mode: X must be a numeric vector or matrix"));
        }
        let along = Along::alone("mode", dim.as_slice())?;
        let Reduction {
            value,
            lanes,
            shape,
        } = along.arrange(value.into_dense()?)?;
        let mut keys = lanes_first(order::keys(&value)?.into_vec(), lanes);
        if call.nargout < 3 && lanes.len > 0 && keys_suffice(&value) {
            let (modes, counts): (Vec<_>, Vec<_>) =
                keys.chunks_exact_mut(lanes.len).map(commonest).unzip();
            return Ok((
                sparse_if(sparse, Value::from(Tensor::new(&shape, modes)).cast(kind)?)?,
                sparse_if(sparse, Tensor::new(shape, counts).into())?,
                None,
            ));
        }
        let mut frequencies = Tensor::<f64>::zeros(&shape)?;
        let (mut modes, mut ties) = (Vec::new(), Vec::new());
        for (lane, frequency) in frequencies.make_mut().iter_mut().enumerate() {
            let keys = &keys[lane * lanes.len..][..lanes.len];
            let order = order::sorted_positions(keys);
            let same = |&a: &usize, &b: &usize| {
                keys[a] == keys[b] && !(kind.is_float() && keys[a] == NAN_KEY)
            };
            let most = order.chunk_by(same).map(<[usize]>::len).max().unwrap_or(0);
            let winners = order.chunk_by(same).filter(|run| run.len() == most);
            let winners: Vec<usize> = winners
                .map(|run| position_in(lanes, lane, run[0]))
                .collect();
            *frequency = most as f64;
            modes.extend(winners.first());
            if call.nargout > 2 {
                let is_row = winners.is_empty() && value.shape() != Shape::EMPTY;
                let winners = if is_row {
                    Tensor::row(winners)
                } else {
                    Tensor::column(winners)
                };
                ties.push(sparse_if(sparse, take(&value, winners)?)?);
            }
        }
        let modes = match lanes.len {
            0 => Value::from(Tensor::filled(&shape, f64::NAN)?)
                .cast(Kind::float(kind.is_single(), false))?,
            _ => take(&value, Tensor::new(&shape, modes))?,
        };
        let ties = (call.nargout > 2).then(|| Tensor::new(shape, ties));
        Ok((
            sparse_if(sparse, modes)?,
            sparse_if(sparse, frequencies.into())?,
            ties,
        ))
    }

    /// [V, M] = var (X)
    /// [V, M] = var (X, W)
    /// [V, M] = var (X, W, DIM)
    /// [V, M] = var (..., "omitnan")
    ///
    /// The variance and the mean along a dimension; DIM may be a vector or "all". W is 0 or [] to
    /// divide by N - 1, 1 to divide by N, or a weight for each element along DIM.
    /// >> var ([1, 3, 5])
    /// ans = 4
    fn var(value: Value, args: Rest) -> Result<(Value, Value)> {
        variance(value, &args)
    }

    /// [S, M] = std (X)
    /// [S, M] = std (X, W)
    /// [S, M] = std (X, W, DIM)
    /// [S, M] = std (..., "omitnan")
    ///
    /// The standard deviation, which is the square root of what var gives, and the mean.
    /// >> std ([1, 3, 5])
    /// ans = 2
    #[names("std")]
    fn standard_deviation(value: Value, args: Rest) -> Result<(Value, Value)> {
        let (variance, mean) = variance(value, &args)?;
        Ok((SQRT.apply(variance)?, mean))
    }
);
