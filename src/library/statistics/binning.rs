//! Counting the values that fall between edges.

use super::quantiles::{USUAL_METHOD, quantile_of};
use super::vectors::{each_vector, sorted_numbers, variance};
use crate::error::Result;
use crate::interp::{Call, Dim, Rest, convert_arg};
use crate::library::arguments::{Named, dim_or_first};
use crate::library::arrays::along::Along;
use crate::value::{Kind, Tensor, Value, Values};
use crate::{bail, builtins, ensure};

/// The number of the last edge that `x` has reached, from 1, or 0 if it is outside the edges.
fn edge_number(edges: &[f64], x: f64) -> usize {
    match edges.last() {
        Some(&last) if x <= last => edges.partition_point(|&edge| edge <= x),
        _ => 0,
    }
}

const MOST_BINS: f64 = 65536.0;

fn spaced(first: f64, width: f64, count: f64) -> Result<Vec<f64>> {
    let edge = |k: usize| first + width * k as f64;
    Ok(Tensor::generate((1, (count as usize).saturating_add(1)), edge)?.into_vec())
}

/// Edges from multiples of `width` that cover the data.
fn covering([least, most]: [f64; 2], width: f64) -> Result<Vec<f64>> {
    let width = width.max((most - least) / MOST_BINS);
    let first = (width * (least / width).floor()).min(least);
    let mut edges = spaced(first, width, ((most - first) / width).ceil().max(1.0))?;
    if let Some(last) = edges.last_mut() {
        *last = last.max(most);
    }
    Ok(edges)
}

fn power_of_ten(x: f64) -> f64 {
    10f64.powf(x.log10().floor())
}

/// The nearest of 1, 2, 3 and 5 times a power of ten.
fn round_width(width: f64) -> f64 {
    let unit = power_of_ten(width);
    let steps = [(1.5, 1.0), (2.5, 2.0), (4.0, 3.0), (7.5, 5.0)];
    unit * steps
        .iter()
        .find(|step| width / unit < step.0)
        .map_or(10.0, |step| step.1)
}

/// Exactly `count` bins, with edges as round as that allows.
fn counted([least, most]: [f64; 2], count: f64) -> Result<Vec<f64>> {
    if least == most {
        return spaced(
            (least - (count - 1.0) / 2.0 + 0.5).floor() - 0.5,
            1.0,
            count,
        );
    }
    let raw = (most - least) / count;
    let width = power_of_ten(raw) * (raw / power_of_ten(raw)).floor();
    let first = (width * (least / width).floor()).min(least);
    let least_width = (most - first) / count;
    let unit = power_of_ten(if count > 1.0 {
        (most - first) / (count - 1.0) - least_width
    } else {
        width
    });
    let mut edges = spaced(first, unit * (least_width / unit).ceil(), count)?;
    edges[count as usize] = edges[count as usize].max(most);
    Ok(edges)
}

struct Binning {
    edges: Option<Tensor<f64>>,
    count: Option<usize>,
    width: Option<f64>,
    limits: Option<[f64; 2]>,
    method: String,
    normalization: String,
}

impl Binning {
    fn parse(mut args: Values) -> Result<Binning> {
        const OPTIONS: [&str; 6] = [
            "numbins",
            "binedges",
            "binwidth",
            "binlimits",
            "binmethod",
            "normalization",
        ];
        if let Some(first) = args.first().filter(|first| !first.is_char()) {
            let name = if first.is_scalar() {
                "numbins"
            } else {
                "binedges"
            };
            args.insert(0, name.into());
        }
        let options = Named::new("histcounts", &args, &OPTIONS)?;
        let binning = Binning {
            edges: options.get("binedges")?,
            count: options.get("numbins")?,
            width: options.get("binwidth")?,
            limits: match options.get::<Tensor<f64>>("binlimits")?.as_deref() {
                None => None,
                Some(&[low, high]) if low < high && (high - low).is_finite() => Some([low, high]),
                Some(_) => bail!("histcounts: BinLimits must be [LOW, HIGH]"),
            },
            method: options.word("binmethod")?.unwrap_or_default(),
            normalization: options.word("normalization")?.unwrap_or_default(),
        };
        ensure!(
            binning.count != Some(0)
                && binning
                    .width
                    .is_none_or(|width| width > 0.0 && width.is_finite()),
            "histcounts: the number and the width of the bins must be positive"
        );
        Ok(binning)
    }

    fn edges(&self, data: &[f64]) -> Result<Vec<f64>> {
        if let Some(edges) = &self.edges {
            ensure!(
                edges.len() > 1 && edges.is_sorted(),
                "histcounts: EDGES must be at least two increasing values"
            );
            return Ok(edges.to_vec());
        }
        let [low, high] = self.limits.unwrap_or([f64::MIN, f64::MAX]);
        let mut xs: Vec<f64> = data
            .iter()
            .copied()
            .filter(|x| (low..=high).contains(x))
            .collect();
        let extreme = |pick: fn(f64, f64) -> f64| xs.iter().copied().reduce(pick).unwrap_or(0.5);
        let span @ [least, most] = self
            .limits
            .unwrap_or([extreme(f64::min), extreme(f64::max)]);
        let (n, range) = (xs.len() as f64, most - least);
        let are_integers = range <= 50.0 && xs.iter().all(|x| x.fract() == 0.0) && n > 0.0;
        let width = match (&*self.method, self.count, self.width) {
            (_, Some(count), _) if self.limits.is_none() => return counted(span, count as f64),
            (_, Some(count), _) => range / count as f64,
            (_, _, Some(width)) if self.limits.is_none() => return covering(span, width),
            (_, _, Some(width)) => {
                return Ok(clipped(spaced(low, width, (range / width).ceil())?, span));
            }
            (method @ ("" | "auto" | "integers"), ..) if are_integers || method == "integers" => {
                let edges = spaced(least.round() - 0.5, 1.0, most.round() - least.round() + 1.0)?;
                return Ok(if self.limits.is_some() {
                    clipped(edges, span)
                } else {
                    edges
                });
            }
            ("" | "auto" | "scott", ..) => 3.5 * variance(&xs, false).sqrt() / n.cbrt(),
            ("fd", ..) => {
                let sorted = sorted_numbers(&mut xs);
                let quartiles = [0.25, 0.75].map(|p| quantile_of(sorted, p, USUAL_METHOD));
                2.0 * (quartiles[1] - quartiles[0]).max(range / 10.0) / n.cbrt()
            }
            ("sturges", ..) => range / (n.log2() + 1.0).ceil().max(1.0),
            ("sqrt", ..) => range / n.sqrt().ceil().max(1.0),
            (other, ..) => bail!("histcounts: unknown BinMethod '{other}'"),
        };
        match self.limits {
            Some(_) => {
                let automatic = if width > 0.0 {
                    (range / width).ceil().min(MOST_BINS)
                } else {
                    1.0
                };
                let count = self.count.map_or(automatic, |count| count as f64);
                Ok(clipped(spaced(low, range / count, count)?, span))
            }
            None if width > 0.0 && range > 0.0 => covering(span, round_width(width)),
            None => Ok(vec![
                (2.0 * least - 0.5).floor() / 2.0,
                (2.0 * most + 0.5).ceil() / 2.0,
            ]),
        }
    }

    fn normalize(&self, counts: &mut [f64], edges: &[f64], total: f64) -> Result<()> {
        let (accumulates, per_width, divisor) = match &*self.normalization {
            "" | "count" => (false, false, 1.0),
            "countdensity" => (false, true, 1.0),
            "cumcount" => (true, false, 1.0),
            "probability" => (false, false, total),
            "percentage" => (false, false, total / 100.0),
            "pdf" => (false, true, total),
            "cdf" => (true, false, total),
            other => bail!("histcounts: unknown Normalization '{other}'"),
        };
        let mut so_far = 0.0;
        for (count, bin) in counts.iter_mut().zip(edges.windows(2)) {
            so_far += *count;
            *count = if accumulates { so_far } else { *count }
                / divisor
                / if per_width { bin[1] - bin[0] } else { 1.0 };
        }
        Ok(())
    }
}

/// The edges with the limits as their ends.
fn clipped(edges: Vec<f64>, [low, high]: [f64; 2]) -> Vec<f64> {
    let margin = (high - low) * 1e-12;
    let inner = edges
        .into_iter()
        .filter(|&edge| edge > low + margin && edge < high - margin);
    [low].into_iter().chain(inner).chain([high]).collect()
}

builtins!(
    /// [N, BIN] = histc (X, EDGES, DIM)
    ///
    /// How many elements of each column lie from each edge up to the next; the last count is of
    /// those equal to the last edge. BIN numbers the bin of each element, with 0 for none.
    /// >> histc ([1, 2, 2, 5], [1, 2, 3])(2)
    /// ans = 2
    fn histc(
        call: &mut Call,
        data: Tensor<f64>,
        mut edges: Tensor<f64>,
        dim: Option<Dim>,
    ) -> Result<(Value, Option<Tensor<f64>>)> {
        edges.make_mut().sort_by(f64::total_cmp);
        let bins = (call.nargout > 1).then(|| data.map(|&x| edge_number(&edges, x) as f64));
        let along = Along::Dim(dim_or_first(dim, data.shape()));
        let counts = each_vector(
            "histc",
            data.into(),
            &along,
            edges.len(),
            &mut |xs, counts| {
                let bins = xs
                    .iter()
                    .filter_map(|&x| edge_number(&edges, x).checked_sub(1));
                bins.for_each(|bin| counts[bin] += 1.0);
            },
        )?;
        Ok((counts, bins))
    }

    /// [N, EDGES, BIN] = histcounts (X)
    /// [N, EDGES, BIN] = histcounts (X, NBINS)
    /// [N, EDGES, BIN] = histcounts (X, EDGES, NAME, VALUE, ...)
    ///
    /// How many elements of X lie in each bin. A bin has its left edge, and the last has both. The
    /// options are "BinWidth", "BinLimits", "BinMethod" ("auto", "scott", "fd", "integers",
    /// "sturges", "sqrt") and "Normalization" ("count", "probability", "percentage",
    /// "countdensity", "pdf", "cumcount", "cdf").
    /// >> histcounts ([1, 2, 3, 3], [1, 2, 3])(2)
    /// ans = 3
    fn histcounts(data: Value, args: Rest) -> Result<(Tensor<f64>, Value, Tensor<f64>)> {
        let kind = Kind::float(data.kind().is_single(), false);
        let (data, binning) = (
            convert_arg::<Tensor<f64>>("histcounts", "X", data)?,
            Binning::parse(args.0)?,
        );
        let edges = binning.edges(&data)?;
        ensure!(
            edges.is_sorted()
                && (binning.edges.is_some() || edges.iter().all(|edge| edge.is_finite())),
            "histcounts: the data are too widely spread to choose bins; give EDGES"
        );
        let mut counts = vec![0.0; edges.len() - 1];
        let bins = data.map(|&x| edge_number(&edges, x).min(counts.len()));
        bins.iter()
            .filter(|&&bin| bin > 0)
            .for_each(|bin| counts[bin - 1] += 1.0);
        binning.normalize(&mut counts, &edges, data.len() as f64)?;
        Ok((
            Tensor::row(counts),
            Value::from(Tensor::row(edges)).cast(kind)?,
            bins.map(|&bin| bin as f64),
        ))
    }
);
