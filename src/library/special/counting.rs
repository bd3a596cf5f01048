//! Factorials and combinations.

use num_integer::Integer;

use super::gamma::real_gamma;
use crate::error::{Error, Result, Warn};
use crate::interp::Call;
use crate::library::arrays::along::take;
use crate::library::together::map_floats;
use crate::ops::Kernel;
use crate::ops::exact::saturated;
use crate::value::{Kind, Scalar, Tensor, Value};
use crate::{builtins, ensure};

fn is_count(x: f64) -> bool {
    x >= 0.0 && x == x.floor()
}

fn real_factorial(n: f64) -> f64 {
    if is_count(n) {
        // The system's gamma may be a little off a whole number.
        real_gamma(n + 1.0).round()
    } else {
        f64::NAN
    }
}

/// `None` if it does not fit.
fn exact_binomial(n: i128, k: i128) -> Option<i128> {
    (1..=k.min(n - k)).try_fold(1i128, |ways, step| {
        let common = ways.gcd(&step);
        (ways / common).checked_mul((n - step + 1) / (step / common))
    })
}

/// Exact where a double can hold it.
pub fn binomial(n: f64, k: f64) -> f64 {
    if let Some(ways) = exact_binomial(n.to_i128(), k.to_i128()).filter(|_| n < 1e30) {
        return ways as f64;
    }
    let (mut ways, mut step) = (1f64, 1.0);
    while step <= k.min(n - k) && ways.is_finite() {
        (ways, step) = (ways * ((n - step + 1.0) / step), step + 1.0);
    }
    ways
}

fn count_choices(call: &mut Call, n: &Value, k: f64, kind: Kind) -> Result<Value> {
    let size = n
        .as_f64()
        .filter(|&n| n.is_finite() && is_count(n) && n >= k);
    let size = size.ok_or_else(|| Error::new("nchoosek: N must be a non-negative integer >= K"))?;
    if kind.is_integer() {
        let whole = crate::ops::exact::integers(n.clone())?[0];
        let ways = exact_binomial(whole, k.to_i128()).unwrap_or(i128::MAX);
        return Ok(saturated(&Tensor::scalar(ways), kind));
    }
    let ways = binomial(size, k);
    if ways > 2f64.powi(if kind.is_single() { 24 } else { 53 }) {
        call.warn(
            "Octave:nchoosek:large-output-float",
            "nchoosek: possible loss of precision",
        )?;
    }
    Value::from(ways).cast(kind)
}

/// A row of positions for each way to choose `k` of `n`, in dictionary order.
fn combinations(n: usize, k: usize) -> Result<Tensor<usize>> {
    if k > n {
        return Tensor::zeros((0, k));
    }
    let count = exact_binomial(n as i128, k as i128).and_then(|ways| usize::try_from(ways).ok());
    let count = count.ok_or_else(Error::out_of_memory)?;
    let (mut table, mut chosen) = (Tensor::zeros((count, k))?, Vec::from_iter(0..k));
    let positions = table.make_mut();
    for row in 0..count {
        (0..k).for_each(|col| positions[row + col * count] = chosen[col]);
        if let Some(col) = (0..k).rfind(|&col| chosen[col] < n - k + col) {
            let next = chosen[col] + 1;
            chosen[col..]
                .iter_mut()
                .zip(next..)
                .for_each(|(place, position)| *place = position);
        }
    }
    Ok(table)
}

builtins!(
    /// F = factorial (N)
    ///
    /// The product 1 * 2 * ... * N.
    /// >> factorial (5)
    /// ans = 120
    #[kernel(Kernel::Unary(real_factorial))]
    fn factorial(n: Value) -> Result<Value> {
        ensure!(
            !n.kind().is_complex() && n.to_tensor::<f64>()?.iter().all(|&n| is_count(n)),
            "factorial: all N must be real non-negative integers"
        );
        map_floats("factorial", &[n], |[n]| real_factorial(n))
    }

    /// C = nchoosek (N, K)
    /// C = nchoosek (SET, K)
    ///
    /// The number of ways to choose K of N things, or each choice of K elements of a vector, in a row.
    /// >> nchoosek (5, 2)
    /// ans = 10
    fn nchoosek(call: &mut Call, set: Value, count: Value) -> Result<Value> {
        ensure!(
            set.shape().is_vector(),
            "nchoosek: first argument must be a scalar or a vector"
        );
        let k = count.as_f64().filter(|&k| k.is_finite() && is_count(k));
        let k = k.ok_or_else(|| Error::new("nchoosek: K must be an integer >= 0"))?;
        if set.is_scalar() && set.kind().is_numeric() {
            return count_choices(
                call,
                &set,
                k,
                set.kind().promote(count.kind()).unwrap_or(set.kind()),
            );
        }
        take(&set, combinations(set.numel(), k as usize)?)
    }
);
