//! Bars, histograms, areas and pies.

use std::f64::consts::TAU;

use super::args::{Args, Pairs, abscissas, columns, pairs, row};
use super::target::{add, add_series, apply, flat, handles, new_plot, next_color};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::linalg::Precision;
use crate::plot::series::{bar_corners, bar_room};
use crate::plot::{Extent, Id, Kind, text_lines};
use crate::value::{Shape, Tensor, Value, Values};
use crate::{builtins, ensure};

/// Takes a colour given as a line specification, and the pairs after it.
fn face_style(args: &mut Args) -> Result<Pairs> {
    let color = args.spec().take("color");
    Ok(Pairs(
        color
            .map(|color| ("facecolor".into(), color))
            .into_iter()
            .collect(),
    )
    .then(&args.pairs()?))
}

/// How far the series so far reach at each place. Bars stack away from zero on each side; areas
/// simply add up.
struct Stack {
    kind: Kind,
    totals: Vec<[f64; 2]>,
}

impl Stack {
    fn new(kind: Kind) -> Stack {
        Stack {
            kind,
            totals: Vec::new(),
        }
    }

    /// Gives the level on which each of the heights stands.
    fn add(&mut self, heights: &[f64]) -> Vec<f64> {
        self.totals.resize(heights.len(), [0.0; 2]);
        let foot = |(totals, &height): (&mut [f64; 2], &f64)| {
            let total = &mut totals[usize::from(height < 0.0 && self.kind == Kind::Bar)];
            std::mem::replace(total, *total + if height.is_nan() { 0.0 } else { height })
        };
        self.totals.iter_mut().zip(heights).map(foot).collect()
    }
}

/// `[xb, yb] = bar (...)`, with Octave's spacing. Drawn groups have MATLAB's, which programs
/// count on when they add error bars.
fn outlines(series: &[[Value; 2]], width: f64, layout: Option<&str>) -> Result<[Value; 2]> {
    let (count, is_stacked) = (
        series.len() as f64,
        matches!(layout, Some("stacked" | "stack")),
    );
    let is_alone = is_stacked || count == 1.0;
    // The distance between the bars of a group and their width, as shares of the room.
    let (pitch, share) = match layout {
        Some("hist" | "histc") if is_alone => (0.0, 1.0),
        _ if is_alone => (0.0, width),
        Some("hist" | "histc") => (width * width / count, width * width / count),
        _ => (
            width * (1.0 + width) / 2.0 / count,
            width * (3.0 * width - 1.0) / 2.0 / count,
        ),
    };
    let (mut corners, mut stack) = (Vec::new(), Stack::new(Kind::Bar));
    for (place, [x, y]) in series.iter().enumerate() {
        let (x, heights) = (x.to_tensor::<f64>()?, y.to_tensor::<f64>()?);
        let feet = if is_stacked {
            stack.add(&heights)
        } else {
            vec![0.0; heights.len()]
        };
        let spans = feet
            .iter()
            .zip(heights.iter())
            .map(|(&foot, height)| [foot, foot + height]);
        let shift = match layout {
            Some("histc") => place as f64 * pitch + share / 2.0,
            _ => (place as f64 - (count - 1.0) / 2.0) * pitch,
        };
        let room = bar_room(&x).unwrap_or(2.0);
        corners.extend(bar_corners(&x, spans, shift * room, share * room / 2.0));
    }
    let shape = Shape::new(&[4, corners.len() / series.len().max(1), series.len()]);
    let along = |dim: usize| Tensor::generate(&shape, |k| corners[k / 4][k % 4][dim]);
    Ok([along(0)?.into(), along(1)?.into()])
}

/// Draws each column as a series, side by side or each on top of the one before.
fn draw_group(
    call: &mut Call,
    axes: Id,
    kind: Kind,
    series: Vec<[Value; 2]>,
    is_stacked: bool,
    style: &Pairs,
) -> Result<Vec<Id>> {
    let (count, mut ids) = (series.len(), Vec::new());
    let mut stack = Stack::new(kind);
    for (place, [x, y]) in series.into_iter().enumerate() {
        let heights = y.to_tensor::<f64>()?;
        let id = add_series(
            call,
            axes,
            kind,
            "facecolor",
            pairs!["xdata" => x, "ydata" => y].then(style),
        )?;
        let feet = Tensor::row(stack.add(&heights));
        let object = call.graphics().edit(id);
        object.put(
            "group",
            row(&if is_stacked {
                [0.0, 1.0]
            } else {
                [place as f64, count as f64]
            }),
        );
        if is_stacked && place > 0 {
            object.put("stackedon", feet);
        }
        ids.push(id);
    }
    Ok(ids)
}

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
    /// H = bar (Y)
    /// H = bar (X, Y, WIDTH, "grouped" | "stacked" | "hist", COLOR, PROPERTY, VALUE, ...)
    /// [XB, YB] = bar (...)
    ///
    /// Draw a bar for each value, with a series for each column, or only give the corners of the
    /// bars. X may be a cell array of names. `barh` draws level bars.
    /// >> numel (bar ([1, 2; 3, 4; 5, 6], "stacked"))
    /// ans = 2
    #[names("bar", "barh")]
    fn bar(call: &mut Call, args: Rest) -> Result<Values> {
        let mut args = Args::new(call, args);
        let names = args.rest.pop_front_if(|first| first.is_cellstr());
        let mut data = args.data()?;
        let has_width = data.len() == 3
            || matches!(&data[..], [y, width] if width.is_scalar() && !y.is_scalar());
        let mut width = if has_width {
            data.pop()
                .and_then(|width| width.as_f64())
                .ok_or_else(Error::usage)?
        } else {
            0.8
        };
        let (early, layout) = (
            args.spec().take("color"),
            args.flag("grouped stacked stack hist histc"),
        );
        let [mut x, y] = abscissas(data)?;
        if let (Some("histc"), &[first, second, ..]) = (layout, &x.to_tensor::<f64>()?[..])
            && call.nargout < 2
        {
            x = x
                .to_tensor::<f64>()?
                .map(|edge| edge + (second - first) / 2.0)
                .into();
        }
        let series = match x.is_scalar() {
            true => y
                .to_tensor::<f64>()?
                .iter()
                .map(|&height| [x.clone(), height.into()])
                .collect(),
            false => columns(args.name, [x.clone(), y])?,
        };
        let (is_level, is_stacked) = (
            args.name == "barh",
            matches!(layout, Some("stacked" | "stack")),
        );
        if call.nargout == 2 {
            let [along, across] = outlines(&series, width, layout)?;
            return Ok(if is_level {
                [across, along]
            } else {
                [along, across]
            }
            .into_iter()
            .collect());
        }
        if let Some("hist" | "histc") = layout {
            width = 1.0;
        }
        let mut style = pairs!["barwidth" => width, "horizontal" => is_level];
        early
            .into_iter()
            .for_each(|color| style.add("facecolor", color));
        let style = style.then(&face_style(&mut args)?);
        let axes = new_plot(call, &args, flat())?;
        if let Some(names) = names {
            let axis = &crate::plot::AXIS[usize::from(is_level)];
            apply(call, axes, pairs![axis.tick => x, axis.tick_label => names])?;
        }
        let bars = draw_group(call, axes, Kind::Bar, series, is_stacked, &style)?;
        Ok(handles(call, &bars).into_iter().collect())
    }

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

    /// H = area (Y)
    /// H = area (X, Y, BASE, PROPERTY, VALUE, ...)
    ///
    /// Fill the area under a curve. The columns of Y are stacked.
    /// >> numel (area ([1, 2; 3, 4; 5, 6]))
    /// ans = 2
    fn area(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let mut data = args.data()?;
        let has_base = data.len() > 1;
        let base = data
            .pop_if(|last| has_base && last.is_scalar())
            .unwrap_or_default();
        let (series, style) = (
            columns("area", abscissas(data)?)?,
            pairs!["basevalue" => base].then(&face_style(&mut args)?),
        );
        let axes = new_plot(call, &args, flat())?;
        let areas = draw_group(call, axes, Kind::Area, series, true, &style)?;
        Ok(handles(call, &areas))
    }

    /// H = pie (X, EXPLODE, LABELS)
    ///
    /// Draw a pie with a slice for each value. Slices with a nonzero EXPLODE stand out, and the
    /// labels are percentages by default. H has each slice followed by its label.
    /// >> h = pie ([1, 3]); get (h(2), "string")
    /// ans = 25%
    fn pie(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let sizes = args
            .numeric()
            .ok_or_else(Error::usage)?
            .into_tensor::<f64>()?;
        let early = args.rest.pop_front_if(|labels| labels.is_cell());
        let exploded = args.numeric().map(Value::into_tensor::<f64>).transpose()?;
        let labels = early
            .or_else(|| args.rest.pop_front())
            .as_ref()
            .and_then(text_lines);
        args.end()?;
        ensure!(
            sizes.iter().all(|size| (0.0..f64::INFINITY).contains(size)),
            "pie: all data in X must be finite and not negative"
        );
        let lengths = [
            exploded.as_ref().map(|all| all.len()),
            labels.as_ref().map(Vec::len),
        ];
        ensure!(
            lengths.into_iter().flatten().all(|len| len == sizes.len()),
            "pie: mismatch in number of labels and data"
        );
        let limits = row(&[-1.25, 1.25]);
        let axes = new_plot(
            call,
            &args,
            pairs!["visible" => "off", "dataaspectratio" => row(&[1.0; 3]), "xlim" => limits.clone(), "ylim" => limits],
        )?;
        let (total, mut start, mut ids) = (sizes.iter().sum::<f64>().max(1.0), 0.25, Vec::new());
        for (k, share) in sizes.iter().map(|size| size / total).enumerate() {
            let (sin, cos) = (TAU * (start + share / 2.0)).sin_cos();
            let out = if exploded.as_ref().is_some_and(|all| all[k] != 0.0) {
                0.1
            } else {
                0.0
            };
            let steps = (share * 120.0).ceil().max(1.0);
            let outline = |shift: f64, part: fn(f64) -> f64| {
                let arc = (0..=steps as u8)
                    .map(|step| shift + part(TAU * (start + share * f64::from(step) / steps)));
                Tensor::column([shift].into_iter().chain(arc).collect())
            };
            let slice = pairs!["xdata" => outline(out * cos, f64::cos), "ydata" => outline(out * sin, f64::sin), "facecolor" => next_color(call, axes), "edgecolor" => "w"];
            let label = pairs![
                "string" => labels.as_ref().map_or_else(|| format!("{:.0}%", 100.0 * share), |labels| labels[k].clone()),
                "position" => row(&[(1.08 + out) * cos, (1.08 + out) * sin, 0.0]),
                "horizontalalignment" => if cos > 0.2 { "left" } else if cos < -0.2 { "right" } else { "center" },
                "verticalalignment" => if sin > 0.6 { "bottom" } else if sin < -0.6 { "top" } else { "middle" },
            ];
            ids.extend([
                add(call, axes, Kind::Patch, slice)?,
                add(call, axes, Kind::Text, label)?,
            ]);
            start += share;
        }
        Ok(handles(call, &ids))
    }
);
