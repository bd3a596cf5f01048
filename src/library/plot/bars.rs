//! Bars and areas, side by side or stacked.

use super::args::{Args, Pairs, abscissas, columns, pairs, row};
use super::target::{add_series, apply, flat, handles, new_plot};
use crate::builtins;
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::series::{bar_corners, bar_room};
use crate::plot::{Id, Kind};
use crate::value::{Shape, Tensor, Value, Values};

/// Takes a colour given as a line specification, and the pairs after it.
pub fn face_style(args: &mut Args) -> Result<Pairs> {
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
pub fn draw_group(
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
);
