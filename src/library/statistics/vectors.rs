//! Applying a statistic to each vector of a real array.

use crate::ensure;
use crate::error::Result;
use crate::library::arrays::along::{Along, lanes_back, lanes_first};
use crate::library::together::float_kind;
use crate::value::{Lanes, Tensor, Value, memory};

/// The dimensions of a statistic, where `[]` stands for the default.
pub fn dimensions(who: &str, args: &[Value]) -> Result<Along> {
    let given: Vec<Value> = args.iter().filter(|arg| !arg.is_empty()).cloned().collect();
    Along::alone(who, &given)
}

/// An option that is 0, 1 or `[]`.
pub fn flag(who: &str, arg: Option<&Value>, default: bool) -> Result<bool> {
    let Some(arg) = arg.filter(|arg| !arg.is_empty()) else {
        return Ok(default);
    };
    ensure!(
        matches!(arg.as_f64(), Some(0.0 | 1.0)),
        "{who}: the normalization option must be 0 or 1"
    );
    arg.is_true()
}

/// Data as floating-point numbers.
pub fn floating(who: &str, data: Value) -> Result<Value> {
    ensure!(
        data.kind().is_arithmetic(),
        "{who}: X must be a numeric vector or matrix"
    );
    let kind = float_kind(std::slice::from_ref(&data));
    data.cast(kind)
}

/// `statistic` may reorder each vector, and writes `count` results for it. They lie along the
/// first of the dimensions, and are single if the data are.
pub fn each_vector(
    who: &str,
    data: Value,
    along: &Along,
    count: usize,
    statistic: &mut dyn FnMut(&mut [f64], &mut [f64]),
) -> Result<Value> {
    let data = floating(who, data)?;
    let kind = data.kind();
    ensure!(!kind.is_complex(), "{who}: X must be real");
    let first = match along {
        Along::Dim(dim) => *dim,
        Along::Dims(dims) => dims[0],
        _ => along.dims(&data.shape()).first().copied().unwrap_or(0),
    };
    let arranged = along.arrange(data)?;
    let (lanes, shape) = (arranged.lanes, arranged.shape.with_dim(first, count)?);
    let mut elements = lanes_first(arranged.value.into_tensor::<f64>()?.into_vec(), lanes);
    let mut results = memory::zeroed(shape.numel())?;
    for (lane, out) in results.chunks_exact_mut(count.max(1)).enumerate() {
        statistic(&mut elements[lane * lanes.len..][..lanes.len], out);
    }
    let results = lanes_back(
        results,
        Lanes {
            len: count,
            ..shape.lanes(first)
        },
    );
    Value::from(Tensor::new(shape, results)).cast(kind)
}

/// The numbers, sorted, without the NaNs.
pub fn sorted_numbers(xs: &mut [f64]) -> &[f64] {
    let numbers = without_nan(xs);
    numbers.sort_unstable_by(f64::total_cmp);
    numbers
}

pub fn without_nan(xs: &mut [f64]) -> &mut [f64] {
    let mut kept = 0;
    for k in 0..xs.len() {
        xs[kept] = xs[k];
        kept += usize::from(!xs[k].is_nan());
    }
    &mut xs[..kept]
}

pub fn sum(xs: impl IntoIterator<Item = f64>) -> f64 {
    xs.into_iter().fold(0.0, |total, x| total + x)
}

pub fn mean(xs: &[f64]) -> f64 {
    sum(xs.iter().copied()) / xs.len() as f64
}

/// Divided by the count if `biased`, and otherwise by one less.
pub fn variance(xs: &[f64], biased: bool) -> f64 {
    let (count, mean) = (xs.len() as f64, mean(xs));
    sum(xs.iter().map(|x| (x - mean).powi(2))) / count
        * if biased || count < 2.0 {
            1.0
        } else {
            count / (count - 1.0)
        }
}
