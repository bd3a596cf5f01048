//! Plots made of lines.

use super::args::{Args, Pairs, abscissas, columns, gridded, line_spec, pairs, part_of, row};
use super::target::{
    add, add_series, apply, attachment, chosen_axes, column_of, flat, handles, new_legend,
    new_plot, spatial, twin_of,
};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::series::stair_steps;
use crate::plot::{AXIS, COLOR_ORDER, Id, Kind, text_lines};
use crate::value::{Tensor, Value, Values};
use crate::{builtins, ensure};

/// The properties of one series for each set of coordinates.
fn series_of<const N: usize>(name: &str, arrays: [Value; N], style: &Pairs) -> Result<Vec<Pairs>> {
    let named = |vectors: [Value; N]| {
        Pairs(
            AXIS.iter()
                .zip(vectors)
                .map(|(axis, along)| (axis.data.into(), along))
                .collect(),
        )
        .then(style)
    };
    Ok(columns(name, arrays)?.into_iter().map(named).collect())
}

fn plane_series(name: &str, mut data: Vec<Value>, style: &Pairs) -> Result<Vec<Pairs>> {
    if let [z] = &data[..]
        && z.kind().is_complex()
    {
        data = vec![part_of(z.clone(), false)?, part_of(z.clone(), true)?];
    }
    let [x, y] = abscissas(
        data.into_iter()
            .map(|along| part_of(along, false))
            .collect::<Result<_>>()?,
    )?;
    // A scalar against a vector is one series for each point.
    if x.is_scalar() != y.is_scalar() && x.shape().is_vector() && y.shape().is_vector() {
        let points = if x.is_scalar() { &y } else { &x }.to_tensor::<f64>()?;
        let single = |&point: &f64| {
            series_of(
                name,
                if x.is_scalar() {
                    [x.clone(), point.into()]
                } else {
                    [point.into(), y.clone()]
                },
                style,
            )
        };
        return Ok(points
            .iter()
            .map(single)
            .collect::<Result<Vec<_>>>()?
            .concat());
    }
    series_of(name, [x, y], style)
}

/// Reads groups of at most `dims` arrays, each with its style. Says whether a style named its series.
fn groups(
    args: &mut Args,
    dims: usize,
    series: impl Fn(Vec<Value>, &Pairs) -> Result<Vec<Pairs>>,
) -> Result<(Vec<Pairs>, bool)> {
    let (mut all, mut is_named) = (Vec::new(), false);
    loop {
        let data: Vec<Value> = std::iter::from_fn(|| args.numeric()).take(dims).collect();
        if data.is_empty() {
            ensure!(
                args.rest.is_empty(),
                "{}: data must be numeric, not a {}",
                args.name,
                args.rest[0].type_name()
            );
            return Err(Error::usage());
        }
        let mut style = Pairs::default();
        while args
            .rest
            .front()
            .and_then(Value::as_str)
            .is_some_and(|text| line_spec(&text).is_some())
        {
            style = style.then(&args.spec());
        }
        is_named |= style.has("displayname");
        all.extend(series(data, &style.then(&args.leading_pairs()?))?);
        if args.rest.is_empty() {
            return Ok((all, is_named));
        }
    }
}

/// Makes a new plot of coloured series.
pub fn draw(
    call: &mut Call,
    args: &Args,
    setup: Pairs,
    kind: Kind,
    series: Vec<Pairs>,
) -> Result<Vec<Id>> {
    let axes = new_plot(call, args, setup)?;
    series
        .into_iter()
        .map(|pairs| add_series(call, axes, kind, "color", pairs))
        .collect()
}

fn draw_lines(
    call: &mut Call,
    args: &Args,
    setup: Pairs,
    (series, is_named): (Vec<Pairs>, bool),
) -> Result<Option<Value>> {
    let lines = draw(call, args, setup, Kind::Line, series)?;
    let axes = chosen_axes(call, args);
    if is_named && attachment(call, axes, "legend").is_none() {
        new_legend(call, axes, &lines);
    }
    Ok(handles(call, &lines))
}

builtins!(
    /// H = plot (Y)
    /// H = plot (X, Y, FORMAT, PROPERTY, VALUE, ...)
    /// H = plot (X1, Y1, FORMAT1, X2, Y2, ...)
    /// H = plot (AXES, ...)
    ///
    /// Draw lines through points, one for each column; NaN leaves a gap. FORMAT combines a line
    /// style (- -- : -.), a marker (+ o * . x s d ^ v > < p h), a colour (k r g b y m c w) and a
    /// name for the legend between semicolons. `semilogx`, `semilogy` and `loglog` use log axes.
    /// >> h = plot (1:3, [2, 4, 8], "ro"); get (h, "marker")
    /// ans = o
    #[names("plot", "semilogx", "semilogy", "loglog")]
    fn plot(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let (mut args, name) = (Args::new(call, args), call.name);
        let series = groups(&mut args, 2, |data, style| plane_series(name, data, style))?;
        let lines = draw_lines(call, &args, flat(), series)?;
        let axes = chosen_axes(call, &args);
        // As in Octave, these make an axis logarithmic even when the axes are held.
        for (scale, function) in [("xscale", "semilogx"), ("yscale", "semilogy")] {
            if name == function || name == "loglog" {
                call.graphics().edit(axes).put(scale, "log");
            }
        }
        Ok(lines)
    }

    /// H = plot3 (X, Y, Z, FORMAT, PROPERTY, VALUE, ...)
    ///
    /// Draw lines through points in space, with the formats of `plot`.
    /// >> disp (get (plot3 (1:3, 1:3, [2, 4, 8]), "zdata"))
    ///    2   4   8
    fn plot3(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let series = groups(&mut args, 3, |mut data, style| {
            if data.len() < 3 {
                let z = data.pop().ok_or_else(Error::usage)?;
                ensure!(
                    z.kind().is_complex(),
                    "plot3: X, Y and Z are needed, or complex data"
                );
                data.push(z);
                let [x, z] = abscissas(data)?;
                data = vec![x, part_of(z.clone(), false)?, part_of(z, true)?];
            }
            let real = data
                .into_iter()
                .map(|along| part_of(along, false))
                .collect::<Result<Vec<_>>>()?;
            series_of::<3>("plot3", real.try_into().map_err(|_| Error::usage())?, style)
        })?;
        draw_lines(call, &args, spatial(), series)
    }

    /// H = polar (THETA, RHO, FORMAT)
    ///
    /// Draw lines through points that are given by angle, in radians, and radius.
    /// >> disp (get (polar ([0, pi], [1, 2]), "xdata"))
    ///    1  -2
    #[names("polar", "polarplot")]
    fn polar(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let series = groups(&mut args, 2, |data, style| {
            if data.len() == 1 && data[0].kind().is_complex() {
                return plane_series("polar", data, style);
            }
            let turned = |[theta, rho]: [Value; 2]| {
                let (theta, rho) = (theta.into_tensor::<f64>()?, rho.into_tensor::<f64>()?);
                let along = |part: fn(f64) -> f64| {
                    Tensor::row(
                        theta
                            .iter()
                            .zip(rho.iter())
                            .map(|(&angle, radius)| radius * part(angle))
                            .collect(),
                    )
                };
                Ok(pairs!["xdata" => along(f64::cos), "ydata" => along(f64::sin)].then(style))
            };
            columns("polar", abscissas(data)?)?
                .into_iter()
                .map(turned)
                .collect()
        })?;
        draw_lines(call, &args, pairs!["coordinates" => "polar"], series)
    }

    /// H = line (X, Y, PROPERTY, VALUE, ...)
    /// H = line (X, Y, Z, ...)
    ///
    /// Add lines to the axes, whether or not they are held.
    /// >> plot (1:3); line ([1, 3], [2, 2], "color", "r"); numel (get (gca, "children"))
    /// ans = 2
    fn line(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let (data, style) = (args.data()?, args.pairs()?);
        let mut series = match &data[..] {
            [] => {
                vec![pairs!["xdata" => row(&[0.0, 1.0]), "ydata" => row(&[0.0, 1.0])].then(&style)]
            }
            [x, y] => series_of("line", [x.clone(), y.clone()], &style)?,
            [x, y, z] => series_of("line", [x.clone(), y.clone(), z.clone()], &style)?,
            _ => return Err(Error::usage()),
        };
        if series.is_empty() {
            series.push(style);
        }
        let (axes, is_several) = (chosen_axes(call, &args), series.len() > 1);
        let one = |pairs| {
            if is_several {
                add_series(call, axes, Kind::Line, "color", pairs)
            } else {
                add(call, axes, Kind::Line, pairs)
            }
        };
        let lines = series.into_iter().map(one).collect::<Result<Vec<_>>>()?;
        Ok(handles(call, &lines))
    }

    /// H = stairs (X, Y, FORMAT, PROPERTY, VALUE, ...)
    /// [XS, YS] = stairs (X, Y)
    ///
    /// Draw a staircase through the points, or only give its corners.
    /// >> [x, y] = stairs (1:2, [5, 7]); disp (y')
    ///    5   5   7
    fn stairs(call: &mut Call, args: Rest) -> Result<Values> {
        let mut args = Args::new(call, args);
        let data = abscissas(args.data()?)?;
        if call.nargout < 2 {
            let series = series_of("stairs", data, &args.style()?)?;
            let stairs = draw(call, &args, flat(), Kind::Stair, series)?;
            return Ok(handles(call, &stairs).into_iter().collect());
        }
        let steps = |[x, y]: [Value; 2]| {
            Ok(stair_steps(
                &x.into_tensor::<f64>()?,
                &y.into_tensor::<f64>()?,
            ))
        };
        let all = columns("stairs", data)?
            .into_iter()
            .map(steps)
            .collect::<Result<Vec<_>>>()?;
        let rows = all.first().map_or(0, |[x, _]| x.len());
        (0..2)
            .map(|dim| Ok(Tensor::from_fn(rows, all.len(), |row, col| all[col][dim][row])?.into()))
            .collect()
    }

    /// H = stem (X, Y, "filled", FORMAT, PROPERTY, VALUE, ...)
    /// H = stem3 (X, Y, Z, ...)
    ///
    /// Draw each point as a marker on a stalk. X and "filled" may be left out.
    /// >> get (stem ([3, 1, 2]), "marker")
    /// ans = o
    #[names("stem", "stem3")]
    fn stem(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let (mut data, is_filled) = (args.data()?, args.flag("filled fill").is_some());
        let mut spec = args.spec();
        // A marker alone does not take away the stalks.
        spec.0
            .retain(|(_, value)| value.as_bytes() != Some(b"none"));
        if is_filled || args.flag("filled fill").is_some() {
            spec.add("markerfacecolor", "auto");
        }
        let style = pairs!["marker" => "o"].then(&spec).then(&args.pairs()?);
        let (setup, series) = if call.name == "stem" {
            (flat(), series_of("stem", abscissas(data)?, &style)?)
        } else {
            let z = data
                .pop()
                .filter(|_| matches!(data.len(), 0 | 2))
                .ok_or_else(Error::usage)?
                .into_tensor::<f64>()?;
            let plane = gridded(
                data.into_iter()
                    .map(Value::into_tensor)
                    .collect::<Result<_>>()?,
                &z,
            )?;
            (
                spatial(),
                series_of("stem3", [row(&plane[0]), row(&plane[1]), row(&z)], &style)?,
            )
        };
        let stems = draw(call, &args, setup, Kind::Stem, series)?;
        Ok(handles(call, &stems))
    }

    /// H = errorbar (Y, ERROR)
    /// H = errorbar (X, Y, ERROR, FORMAT)
    /// H = errorbar (X, Y, BELOW, ABOVE, FORMAT)
    /// H = errorbar (X, Y, X_ERROR, Y_ERROR, "~>")
    /// H = errorbar (X, Y, LEFT, RIGHT, BELOW, ABOVE, "~>")
    ///
    /// Draw a line with a bar for the uncertainty of each point. FORMAT is that of `plot`, and may
    /// begin with "~" for upright bars, ">" for level ones or "~>" for both.
    /// >> disp (get (errorbar (1:3, [2, 4, 8], [1, 1, 2]), "udata")(3))
    /// 2
    fn errorbar(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let mut data = args.data()?;
        if data.len() == 2 {
            data.insert(0, abscissas(vec![data[0].clone()])?[0].clone());
        }
        let mut direction = args
            .flag("horizontal vertical both")
            .map(|word| match word {
                "horizontal" => ">",
                "both" => "~>",
                _ => "~",
            });
        if let Some(format) = args.rest.front().and_then(Value::as_str).map(String::from)
            && let Some(prefix) = ["~>", "~", ">"]
                .into_iter()
                .find(|prefix| format.starts_with(prefix))
        {
            (args.rest[0], direction) = (format[prefix.len()..].into(), Some(prefix));
        }
        // Which argument gives the left, right, lower and upper ends.
        let sources = match (data.len(), direction) {
            (3, Some(">")) => [2, 2, 0, 0],
            (3, Some("~>")) => [2, 2, 2, 2],
            (3, _) => [0, 0, 2, 2],
            (4, Some(">")) => [2, 3, 0, 0],
            (4, Some("~>")) => [2, 2, 3, 3],
            (4, _) => [0, 0, 2, 3],
            (6, Some(_)) => [2, 3, 4, 5],
            (6, None) => [4, 5, 2, 3],
            _ => return Err(Error::usage()),
        };
        let style = args.style()?;
        let mut series = series_of("errorbar", [data[0].clone(), data[1].clone()], &style)?;
        for (name, source) in ["xldata", "xudata", "ldata", "udata"]
            .into_iter()
            .zip(sources)
            .filter(|(_, source)| *source > 0 && !data[*source].is_empty())
        {
            let lengths = match data[source].as_f64() {
                Some(length) => Tensor::filled(data[1].shape(), length)?.into(),
                None => data[source].clone(),
            };
            let each = columns("errorbar", [data[0].clone(), data[1].clone(), lengths])?;
            series
                .iter_mut()
                .zip(each)
                .for_each(|(pairs, [.., lengths])| pairs.add(name, lengths));
        }
        let bars = draw(call, &args, flat(), Kind::ErrorBar, series)?;
        Ok(handles(call, &bars))
    }

    /// H = xline (X, FORMAT, LABEL, PROPERTY, VALUE, ...)
    /// H = yline (Y, ...)
    ///
    /// Add lines across the whole axes at these values, each with an optional label.
    /// >> plot (1:3); get (yline (2, "--r", "limit"), "value")
    /// ans = 2
    #[names("xline", "yline")]
    fn xline(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let (values, spec) = (
            args.numeric()
                .ok_or_else(Error::usage)?
                .into_tensor::<f64>()?,
            args.spec(),
        );
        let label = args.unpaired().unwrap_or("".into());
        let labels = text_lines(&label).filter(|labels| labels.len() == values.len());
        let (axes, style) = (
            chosen_axes(call, &args),
            pairs!["interceptaxis" => &args.name[..1]]
                .then(&spec)
                .then(&args.pairs()?),
        );
        let one = |(k, &value): (usize, &f64)| {
            let label = labels
                .as_ref()
                .map_or_else(|| label.clone(), |labels| labels[k].as_str().into());
            add(
                call,
                axes,
                Kind::ConstantLine,
                pairs!["value" => value, "label" => label].then(&style),
            )
        };
        let lines = values
            .iter()
            .enumerate()
            .map(one)
            .collect::<Result<Vec<_>>>()?;
        Ok(handles(call, &lines))
    }

    /// [AXES, H1, H2] = plotyy (X1, Y1, X2, Y2)
    /// [AXES, H1, H2] = plotyy (..., FUNCTION1, FUNCTION2)
    ///
    /// Plot one series against a y axis on the left and another against one on the right.
    /// >> both = plotyy (1:3, 1:3, 1:3, [10, 40, 90]); get (both(2), "yaxislocation")
    /// ans = right
    fn plotyy(call: &mut Call, args: Rest) -> Result<Values> {
        let mut args = Args::new(call, args);
        let data: [Value; 4] = args.data()?.try_into().map_err(|_| Error::usage())?;
        let first = args.rest.pop_front().unwrap_or("plot".into());
        let second = args.rest.pop_front().unwrap_or(first.clone());
        args.end()?;
        let left = new_plot(call, &args, flat())?;
        let right = twin_of(call, left)?;
        let mut results: Values = [row(&[left.handle(), right.handle()])]
            .into_iter()
            .collect();
        for (side, (axes, function)) in [(left, first), (right, second)].into_iter().enumerate() {
            // Further series on a side take the colours that neither axis has.
            let order = Tensor::from_fn(6, 3, |k, c| {
                COLOR_ORDER[if k == 0 {
                    side
                } else {
                    2 + (k - 1 + 3 * side) % 5
                }][c]
            })?;
            apply(call, axes, pairs!["colororder" => order])?;
            call.graphics().select(axes);
            call.call(&function, &mut data[2 * side..][..2].to_vec(), 0)?;
            let survive = [left, right]
                .iter()
                .all(|axes| call.graphics().find(axes.handle()).is_some());
            ensure!(survive, "plotyy: the function deleted the axes");
            let mut series = call.graphics().listed_children(axes);
            series.reverse();
            results.push(column_of(&series));
        }
        call.graphics().select(left);
        results.truncate(call.nargout);
        Ok(results)
    }
);
