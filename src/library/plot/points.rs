//! Plots with a marker or an arrow at each point.

use super::args::{Args, Pairs, gridded, line_spec, pairs, part_of};

use super::lines::draw;
use super::target::{add, flat_or_spatial, handles, new_plot, next_color};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::{AXIS, Id, Kind, color_value, parse_color};
use crate::value::{Tensor, Value};
use crate::{builtins, ensure};

/// The arguments of `scatter` after its coordinates.
fn scatter_style(call: &mut Call, args: &mut Args, axes: Id, count: usize) -> Result<Pairs> {
    let name = args.name;
    let sizes = args
        .numeric()
        .filter(|sizes| !sizes.is_empty())
        .unwrap_or(36.0.into());
    ensure!(
        [1, count].contains(&sizes.numel()),
        "{name}: S must be a scalar or have one size for each point"
    );
    let (mut colors, mut style) = (
        args.numeric().filter(|colors| !colors.is_empty()),
        pairs!["marker" => "o", "sizedata" => sizes],
    );
    while let Some(word) = args.rest.front().and_then(Value::as_str).map(String::from) {
        if ["filled", "fill"].contains(&&*word.to_ascii_lowercase()) {
            style = style.then(&pairs!["markerfacecolor" => "flat", "markeredgecolor" => "none"]);
        } else if let Some(mut spec) =
            line_spec(&word).or_else(|| Some(pairs!["color" => color_value(parse_color(&word)?)]))
        {
            colors = spec.take("color").or(colors);
            spec.take("linestyle");
            style = style.then(&spec);
        } else {
            break;
        }
        args.rest.pop_front();
    }
    let mut colors = colors.unwrap_or_else(|| next_color(call, axes));
    let is_rgb = colors.shape()[1..] == [3] && [1, count].contains(&colors.shape().rows());
    let is_one_color = is_rgb
        && (count != 3
            || colors
                .to_tensor::<f64>()?
                .iter()
                .all(|level| (0.0..=1.0).contains(level)));
    if !is_one_color && (!is_rgb || colors.numel() == 3) {
        ensure!(
            [1, count].contains(&colors.numel()),
            "{name}: C must be a colour, or have a value or a colour for each point"
        );
        colors = Tensor::column(colors.to_tensor::<f64>()?.to_vec()).into();
    }
    style.add("cdata", colors);
    Ok(style.then(&args.pairs()?))
}

builtins!(
    /// H = scatter (X, Y, AREAS, COLORS, MARKER, "filled", PROPERTY, VALUE, ...)
    /// H = scatter3 (X, Y, Z, ...)
    ///
    /// Draw a marker at each point. AREAS are in square points. COLORS is one colour, a row
    /// [red, green, blue] for each point, or a value for each point that goes through the colour map.
    /// >> get (scatter (1:3, [2, 4, 8], 50, "r", "filled"), "sizedata")
    /// ans = 50
    #[names("scatter", "scatter3")]
    fn scatter(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let (dims, setup) = flat_or_spatial(call);
        let (mut coordinates, mut count) = (Pairs::default(), None);
        for axis in &AXIS[..dims] {
            let along = part_of(args.numeric().ok_or_else(Error::usage)?, false)?;
            ensure!(
                *count.get_or_insert(along.numel()) == along.numel(),
                "{}: the coordinates must have the same number of elements",
                args.name
            );
            coordinates.add(axis.data, along);
        }
        let axes = new_plot(call, &args, setup)?;
        let style = scatter_style(call, &mut args, axes, count.unwrap_or(0))?;
        let series = add(call, axes, Kind::Scatter, coordinates.then(&style))?;
        Ok(handles(call, &[series]))
    }

    /// H = quiver (X, Y, U, V, SCALE, FORMAT, PROPERTY, VALUE, ...)
    /// H = quiver3 (X, Y, Z, U, V, W, ...)
    ///
    /// Draw arrows with components U, V and W at the points. They are scaled to fit between the
    /// points and then by SCALE; a SCALE of 0 keeps their true lengths. X and Y may be left out.
    /// >> get (quiver (0, 0, 1, 2, 0), "autoscale")
    /// ans = off
    #[names("quiver", "quiver3")]
    fn quiver(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let (dims, setup) = flat_or_spatial(call);
        let (mut arrays, mut series) = (args.arrays()?, Pairs::default());
        if arrays.len() % 2 == 1
            && let Some(&[scale]) = arrays.pop().as_deref()
        {
            series = pairs!["autoscale" => scale != 0.0, "autoscalefactor" => scale];
        }
        if args.flag("off").is_some() {
            series.add("autoscale", false);
        }
        if ![2 * dims - 2, 2 * dims].contains(&arrays.len()) {
            return Err(Error::usage());
        }
        let vectors = arrays.split_off(arrays.len() - dims);
        let points = gridded(arrays, &vectors[0])?;
        for (name, array) in ["xdata", "ydata", "zdata"]
            .into_iter()
            .zip(points)
            .chain(["udata", "vdata", "wdata"].into_iter().zip(vectors.clone()))
        {
            ensure!(
                array.len() == vectors[0].len(),
                "{}: the coordinates and components must have the same size",
                args.name
            );
            series.add(name, array);
        }
        let mut spec = args.spec();
        spec.0
            .retain(|(_, value)| value.as_bytes() != Some(b"none"));
        if args.flag("filled").is_some() {
            spec.add("markerfacecolor", "auto");
        }
        let series = series.then(&spec).then(&args.pairs()?);
        let arrows = draw(call, &args, setup, Kind::Quiver, vec![series])?;
        Ok(handles(call, &arrows))
    }
);
