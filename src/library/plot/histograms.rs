//! Histograms.

use super::args::{Args, pairs, row};
use super::bars::{draw_group, face_style};
use super::target::{add_series, flat, handles, new_plot};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::linalg::Precision;
use crate::plot::{Extent, Kind};
use crate::value::{Tensor, Value, Values};
use crate::{builtins, ensure};

/// The centres of `count` bins that cover the data.
fn bin_centres(data: &[f64], count: f64) -> Result<Tensor<f64>> {
    ensure!(count >= 1.0, "hist: number of bins NBINS must be positive");
    let Extent { low, high, .. } = Some(Extent::of(data))
        .filter(|extent| !extent.is_empty())
        .unwrap_or(Extent::of(&[0.0]));
    let count = count.floor();
    Tensor::generate((1, count as usize), |k| match low == high {
        true => low + k as f64 - ((count - 1.0) / 2.0).floor(),
        false => (k as f64 + 0.5) / count * (high - low) + low,
    })
}

builtins!(
    /// hist (Y, BINS)
    /// hist (Y, CENTRES, TOTAL, PROPERTY, VALUE, ...)
    /// [COUNTS, CENTRES] = hist (...)
    ///
    /// Draw a histogram of each column, with 10 bins by default, or only count. With TOTAL, the
    /// counts are scaled to have that sum.
    /// >> disp (hist ([1, 2, 2, 3, 7], 3))
    ///    4   0   1
    fn hist(call: &mut Call, args: Rest) -> Result<Values> {
        let mut args = Args::new(call, args);
        let precision_of = |k: usize| Precision::of(&Vec::from_iter(args.rest.get(k)));
        let has_centres = args
            .rest
            .get(1)
            .is_some_and(|bins| bins.numel() > 1 && !bins.is_char());
        let precisions = [precision_of(2), precision_of(has_centres.into())];
        let arrays = args.arrays()?;
        let ([data] | [data, _] | [data, _, _]) = &arrays[..] else {
            return Err(Error::usage());
        };
        let mut centres = match arrays.get(1).map(|bins| &bins[..]) {
            None | Some([]) => bin_centres(data, 10.0)?,
            Some(&[count]) => bin_centres(data, count)?,
            Some(centres) => Tensor::row(centres.to_vec()),
        };
        centres.make_mut().sort_by(f64::total_cmp);
        let borders: Vec<f64> = centres
            .windows(2)
            .map(|pair| (pair[0] + pair[1]) / 2.0)
            .collect();
        let is_vector = data.shape().is_vector() || data.is_empty();
        let length = if is_vector {
            data.len().max(1)
        } else {
            data.rows()
        };
        let mut counts = Tensor::<f64>::zeros((centres.len(), (data.len() / length).max(1)))?;
        for (k, (column, counts)) in data
            .chunks(length)
            .zip(counts.make_mut().chunks_mut(centres.len()))
            .enumerate()
        {
            let known = column.iter().filter(|x| !x.is_nan());
            known
                .clone()
                .for_each(|x| counts[borders.partition_point(|border| border < x)] += 1.0);
            if let Some(&total) = arrays
                .get(2)
                .and_then(|totals| totals.get(k).or(totals.first()))
            {
                let known = known.count() as f64;
                counts
                    .iter_mut()
                    .for_each(|count| *count = *count * total / known);
            }
        }
        if call.nargout > 0 {
            let results = if is_vector {
                [counts.transposed(), centres]
            } else {
                [counts, centres.transposed()]
            };
            return results
                .into_iter()
                .zip(precisions)
                .map(|(result, precision)| precision.narrow(result))
                .collect();
        }
        let style = pairs!["barwidth" => 1.0].then(&face_style(&mut args)?);
        let series = (0..counts.cols())
            .map(|col| [centres.clone().into(), row(counts.col(col))])
            .collect();
        let axes = new_plot(call, &args, flat())?;
        draw_group(call, axes, Kind::Bar, series, false, &style).map(|_| Values::new())
    }

    /// H = histogram (X)
    /// H = histogram (X, BINS | EDGES, PROPERTY, VALUE, ...)
    /// H = histogram ("BinEdges", EDGES, "BinCounts", COUNTS)
    ///
    /// Draw a histogram with the bins of `histcounts`, whose options it takes.
    /// >> h = histogram ([1, 2, 2, 3], [0, 1.5, 4]); disp (h.Values)
    ///    1   3
    fn histogram(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let (mut request, mut style) = (args.data()?, args.pairs()?);
        let (given_counts, normalization) = (
            style.take("bincounts"),
            style.take("normalization").unwrap_or("count".into()),
        );
        request.extend(
            style
                .take("numbins")
                .into_iter()
                .chain(style.take("binedges")),
        );
        for option in ["BinWidth", "BinLimits", "BinMethod"] {
            request.extend(
                style
                    .take(option)
                    .into_iter()
                    .flat_map(|value| [option.into(), value]),
            );
        }
        let data = request.first().cloned().ok_or_else(Error::usage)?;
        let (data, counts, values, edges) = match given_counts {
            Some(counts) => {
                ensure!(
                    counts.numel() + 1 == data.numel(),
                    "histogram: there must be one more edge than counts"
                );
                ensure!(
                    normalization.as_bytes() == Some(b"count"),
                    "histogram: given counts cannot be normalized"
                );
                (Value::empty(), counts.clone(), counts, data)
            }
            None => {
                let counts = call
                    .call_builtin("histcounts", &mut request.clone(), 1)?
                    .swap_remove(0);
                request.extend(["Normalization".into(), normalization.clone()]);
                let found = call.call_builtin("histcounts", &mut request, 2)?;
                (data, counts, found[0].clone(), found[1].clone())
            }
        };
        let ends = edges.to_tensor::<f64>()?;
        ensure!(
            ends.len() >= 2,
            "histogram: there must be at least two edges"
        );
        let axes = new_plot(call, &args, flat())?;
        let series = add_series(
            call,
            axes,
            Kind::Histogram,
            "facecolor",
            pairs!["facealpha" => 0.6].then(&style),
        )?;
        let (limits, width, bins) = (
            row(&[ends[0], ends[ends.len() - 1]]),
            ends[1] - ends[0],
            ends.len() - 1,
        );
        let names = [
            "data",
            "bincounts",
            "values",
            "binedges",
            "normalization",
            "binlimits",
            "binwidth",
            "numbins",
        ];
        for (name, value) in names.into_iter().zip([
            data,
            counts,
            values,
            edges,
            normalization,
            limits,
            width.into(),
            bins.into(),
        ]) {
            call.graphics().edit(series).put(name, value);
        }
        Ok(handles(call, &[series]))
    }
);
