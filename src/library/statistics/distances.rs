//! Distances between the rows of matrices.

use super::vectors::{mean, sum, variance};
use crate::error::{Error, Result};
use crate::interp::{Rest, convert_arg};
use crate::library::arguments::word_of;
use crate::library::together::float_kind;
use crate::ops::order::{key_of, sorted_positions};
use crate::value::parallel::{PIECE, for_pieces};
use crate::value::{Tensor, Value};
use crate::{bail, builtins, ensure};

type Metric = Box<dyn Fn(&[f64], &[f64]) -> f64 + Sync>;

fn gaps<'a>(a: &'a [f64], b: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
    a.iter().zip(b).map(|(a, b)| (a - b).abs())
}

/// One minus the cosine of the angle between the vectors, after each is shifted.
fn angular(a: &[f64], b: &[f64], [a_shift, b_shift]: [f64; 2]) -> f64 {
    let dot = |a: &[f64], b: &[f64], a_shift, b_shift| {
        sum(a.iter().zip(b).map(|(a, b)| (a - a_shift) * (b - b_shift)))
    };
    1.0 - dot(a, b, a_shift, b_shift)
        / (dot(a, a, a_shift, a_shift) * dot(b, b, b_shift, b_shift)).sqrt()
}

fn metric(name: &str, parameter: Option<&Value>, x: &Tensor<f64>) -> Result<Metric> {
    let differing = |a: &[f64], b: &[f64]| gaps(a, b).filter(|&gap| gap != 0.0).count() as f64;
    Ok(match name {
        "euclidean" => Box::new(|a, b| sum(gaps(a, b).map(|gap| gap * gap)).sqrt()),
        "squaredeuclidean" => Box::new(|a, b| sum(gaps(a, b).map(|gap| gap * gap))),
        "cityblock" => Box::new(|a, b| sum(gaps(a, b))),
        "chebychev" => Box::new(|a, b| gaps(a, b).max_by(f64::total_cmp).unwrap_or(0.0)),
        "cosine" => Box::new(|a, b| angular(a, b, [0.0; 2])),
        "correlation" => Box::new(|a, b| angular(a, b, [mean(a), mean(b)])),
        "hamming" => Box::new(move |a, b| differing(a, b) / a.len() as f64),
        "jaccard" => Box::new(move |a, b| {
            differing(a, b)
                / a.iter()
                    .zip(b)
                    .filter(|&(&a, &b)| a != 0.0 || b != 0.0)
                    .count() as f64
        }),
        "minkowski" => match parameter.map_or(Some(2.0), Value::as_f64) {
            Some(f64::INFINITY) => return metric("chebychev", None, x),
            Some(p) if p > 0.0 => {
                Box::new(move |a, b| sum(gaps(a, b).map(|gap| gap.powf(p))).powf(p.recip()))
            }
            _ => bail!("pdist2: the exponent must be a positive scalar"),
        },
        "seuclidean" => {
            let scales = match parameter {
                Some(scales) => scales.to_tensor::<f64>()?.to_vec(),
                None => (0..x.cols())
                    .map(|col| variance(x.col(col), false).sqrt())
                    .collect(),
            };
            ensure!(
                scales.len() == x.cols(),
                "pdist2: there must be one scale for each column"
            );
            Box::new(move |a, b| {
                sum(gaps(a, b)
                    .zip(&scales)
                    .map(|(gap, scale)| (gap / scale).powi(2)))
                .sqrt()
            })
        }
        _ => bail!("pdist2: the distance '{name}' is not supported"),
    })
}

/// The first `count` of each column in the order of `sign` times the distance, and their rows.
fn extremes(
    distances: &Tensor<f64>,
    count: usize,
    sign: f64,
) -> Result<(Tensor<f64>, Tensor<f64>)> {
    let order = |col| {
        sorted_positions(
            &distances
                .col(col)
                .iter()
                .map(|d| key_of(sign * d))
                .collect::<Vec<_>>(),
        )
    };
    let count = count.min(distances.rows());
    let rows = (0..distances.cols()).flat_map(|col| order(col).into_iter().take(count));
    let rows = Tensor::new((count, distances.cols()), rows.collect());
    let kept = Tensor::from_fn(count, rows.cols(), |k, col| {
        *distances.at(*rows.at(k, col), col)
    })?;
    Ok((kept, rows.map(|&row| row as f64 + 1.0)))
}

builtins!(
    /// D = pdist2 (X, Y, DISTANCE, PARAMETER)
    /// [D, I] = pdist2 (..., "Smallest", K)
    ///
    /// The distance from each row of X to each row of Y: "euclidean" (the default),
    /// "squaredeuclidean", "seuclidean", "cityblock", "minkowski", "chebychev", "cosine",
    /// "correlation", "hamming" or "jaccard". "Smallest" or "Largest" keeps K for each row of Y.
    /// >> pdist2 ([0, 0], [3, 4])
    /// ans = 5
    fn pdist2(x: Value, y: Value, mut args: Rest) -> Result<(Value, Option<Tensor<f64>>)> {
        let kind = float_kind(&[x.clone(), y.clone()]);
        let (x, y): (Tensor<f64>, Tensor<f64>) = (
            convert_arg("pdist2", "X", x)?,
            convert_arg("pdist2", "Y", y)?,
        );
        ensure!(
            x.shape().is_matrix() && y.shape().is_matrix() && x.cols() == y.cols(),
            "pdist2: X and Y must be matrices with the same number of columns"
        );

        let mut kept = None;
        if let [.., name, count] = &args[..]
            && let Some(name @ ("smallest" | "largest")) = word_of(name).as_deref()
        {
            kept = Some((
                convert_arg("pdist2", "K", count.clone())?,
                if name == "smallest" { 1.0 } else { -1.0 },
            ));
            let len = args.len() - 2;
            args.truncate(len);
        }
        if args.len() > 2 {
            return Err(Error::usage());
        }
        let name = args
            .first()
            .map_or(Some("euclidean".into()), word_of)
            .ok_or_else(Error::usage)?;
        let (metric, rows, width) = (metric(&name, args.get(1), &x)?, x.rows(), x.cols());
        let mut distances = Tensor::<f64>::zeros((rows, y.rows()))?;
        let (x, y) = (x.transposed(), y.transposed());
        let (x, y) = (&x[..], &y[..]);
        for_pieces(distances.make_mut(), PIECE, &|start, piece| {
            let (mut row, mut col) = (start % rows.max(1), start / rows.max(1));
            for distance in piece {
                *distance = metric(&x[row * width..][..width], &y[col * width..][..width]);
                (row, col) = if row + 1 == rows {
                    (0, col + 1)
                } else {
                    (row + 1, col)
                };
            }
        });
        let Some((count, sign)) = kept else {
            return Ok((Value::from(distances).cast(kind)?, None));
        };
        let (distances, rows) = extremes(&distances, count, sign)?;
        Ok((Value::from(distances).cast(kind)?, Some(rows)))
    }
);
