//! Quantiles, by the nine definitions of Hyndman and Fan.

use super::vectors::{dimensions, each_vector, sorted_numbers};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::library::arrays::along::Along;
use crate::value::{Shape, Tensor, Value};
use crate::{builtins, ensure};

/// Each element stands in the middle of its share of the data.
pub const USUAL_METHOD: usize = 5;

pub fn quantile_of(sorted: &[f64], p: f64, method: usize) -> f64 {
    let n = sorted.len() as f64;
    let at = |rank: f64| sorted[rank.clamp(1.0, n) as usize - 1];
    let rank = match method {
        _ if sorted.is_empty() || p.is_nan() => return f64::NAN,
        _ if !(0.0..=1.0).contains(&p) => return f64::INFINITY.copysign(p),
        1 => (p * n).ceil(),
        2 => ((p * n).ceil() + (p * n).floor() + 1.0) / 2.0,
        3 => (p * n).round_ties_even(),
        4 => p * n,
        5 => p * n + 0.5,
        6 => p * (n + 1.0),
        7 => p * (n - 1.0) + 1.0,
        8 => p * (n + 1.0 / 3.0) + 1.0 / 3.0,
        _ => p * (n + 0.25) + 0.375,
    };
    let (below, above, share) = (at(rank.floor()), at(rank.ceil()), rank.fract());
    if below == above {
        below
    } else {
        (1.0 - share) * below + share * above
    }
}

builtins!(
    /// Q = quantile (X, P, DIM, METHOD)
    /// Q = prctile (X, PERCENT, DIM)
    ///
    /// The values below which the shares P of each column lie, leaving out NaN. The default is
    /// every quarter. METHOD is one of the nine definitions of Hyndman and Fan, by default 5.
    /// >> quantile ([1, 2, 3, 4], 0.5)
    /// ans = 2.5000
    #[names("quantile", "prctile")]
    fn quantile(
        call: &mut Call,
        data: Value,
        shares: Option<Tensor<f64>>,
        dim: Option<Value>,
        method: Option<usize>,
    ) -> Result<Value> {
        let (who, method) = (call.name, method.unwrap_or(USUAL_METHOD));
        ensure!(
            (1..=9).contains(&method),
            "{who}: METHOD must be an integer from 1 to 9"
        );
        let whole = if who == "prctile" { 100.0 } else { 1.0 };
        let shares = match shares.filter(|shares| !shares.is_empty()) {
            Some(shares) if shares.shape().is_vector() => shares.map(|share| share / whole),
            Some(_) => return Err(Error::new(format!("{who}: P must be a numeric vector"))),
            None => Tensor::row(vec![0.0, 0.25, 0.5, 0.75, 1.0]),
        };
        let (along, is_vector) = (dimensions(who, dim.as_slice())?, data.shape().is_vector());
        let quantiles = each_vector(who, data, &along, shares.len(), &mut |xs, out| {
            let sorted = sorted_numbers(xs);
            out.iter_mut()
                .zip(shares.iter())
                .for_each(|(q, &p)| *q = quantile_of(sorted, p, method));
        })?;
        match is_vector && quantiles.shape().is_vector() && quantiles.numel() == shares.len() {
            true => quantiles.reshaped(Shape::clone(shares.shape())),
            false => Ok(quantiles),
        }
    }

    /// R = iqr (X, DIM)
    ///
    /// The distance between the first and third quartile of each column, or along DIM.
    /// >> iqr ([1, 2, 3, 4])
    /// ans = 2
    pub(super) fn iqr(data: Value, args: Rest) -> Result<Value> {
        let along: Along = dimensions("iqr", &args)?;
        each_vector("iqr", data, &along, 1, &mut |xs, out| {
            let sorted = sorted_numbers(xs);
            out[0] =
                quantile_of(sorted, 0.75, USUAL_METHOD) - quantile_of(sorted, 0.25, USUAL_METHOD);
        })
    }
);
