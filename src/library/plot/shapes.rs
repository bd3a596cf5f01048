//! Polygons and rectangles.

use super::args::{Args, Pairs, columns, pairs};
use super::target::{add, chosen_axes, flat_or_spatial, handles, new_plot};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::{AXIS, Kind};
use crate::value::{Tensor, Value};
use crate::{builtins, ensure};

/// Polygons with a column of coordinates each, and their colour: a name, [red, green, blue], or
/// data for each polygon or each corner.
fn polygons(name: &str, coordinates: Vec<Value>, color: Value) -> Result<Pairs> {
    let z = coordinates.get(2).unwrap_or(&coordinates[0]);
    let faces = columns(
        name,
        [coordinates[0].clone(), coordinates[1].clone(), z.clone()],
    )?;
    let (mut pairs, corners) = (
        Pairs::default(),
        faces.first().map_or(0, |face| face[0].numel()),
    );
    for (dim, axis) in AXIS.iter().enumerate().take(coordinates.len()) {
        let along = faces
            .iter()
            .map(|face| Ok(face[dim].to_tensor::<f64>()?.to_vec()))
            .collect::<Result<Vec<_>>>()?;
        pairs.add(
            axis.data,
            Tensor::new((corners, faces.len()), along.concat()),
        );
    }
    let is_rgb = *color.shape() == [1, 3]
        && color
            .to_tensor::<f64>()
            .is_ok_and(|levels| levels.iter().all(|level| (0.0..=1.0).contains(level)));
    if color.is_char() || is_rgb {
        pairs.add("facecolor", color);
        return Ok(pairs);
    }
    let count = color.numel() / if color.shape().dim(2) == 3 { 3 } else { 1 };
    ensure!(
        [1, faces.len(), faces.len() * corners].contains(&count),
        "{name}: C must have one colour, or one for each polygon or corner"
    );
    Ok(pairs.then(&pairs!["facecolor" => if count > faces.len() { "interp" } else { "flat" }, "cdata" => color]))
}

builtins!(
    /// H = patch (X, Y, C, PROPERTY, VALUE, ...)
    /// H = patch (X, Y, Z, C, ...)
    /// H = patch ("Faces", F, "Vertices", V, ...)
    ///
    /// Add polygons to the axes, one for each column. C is a colour, or data for each polygon or
    /// each corner that goes through the colour map.
    /// >> disp (get (patch ([0, 1, 1], [0, 0, 1], "r"), "facecolor"))
    ///    1   0   0
    fn patch(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let mut data = args.data()?;
        if !data.is_empty() {
            data.extend(args.unpaired());
        }
        let shape = match (data.pop(), data.len()) {
            (None, _) => pairs!["facecolor" => "k"],
            (Some(y), 1) => polygons("patch", vec![data.remove(0), y], "k".into())?,
            (Some(color), 2 | 3) => polygons("patch", data, color)?,
            _ => return Err(Error::usage()),
        };
        let axes = chosen_axes(call, &args);
        let patch = add(call, axes, Kind::Patch, shape.then(&args.pairs()?))?;
        Ok(handles(call, &[patch]))
    }

    /// H = fill (X, Y, C, ..., PROPERTY, VALUE, ...)
    /// H = fill3 (X, Y, Z, C, ...)
    ///
    /// Make a plot of filled polygons, which are given as for `patch`.
    /// >> get (fill ([0, 1, 1], [0, 0, 1], "g"), "type")
    /// ans = patch
    #[names("fill", "fill3")]
    fn fill(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let (dims, setup) = flat_or_spatial(call);
        let mut shapes = Vec::new();
        while shapes.is_empty() || args.rest.front().is_some_and(|next| !next.is_char()) {
            let coordinates = (0..dims).map(|_| args.numeric()).collect::<Option<_>>();
            let (coordinates, color) = coordinates
                .zip(args.rest.pop_front())
                .ok_or_else(Error::usage)?;
            shapes.push(polygons(args.name, coordinates, color)?.then(&args.leading_pairs()?));
        }
        let axes = new_plot(call, &args, setup)?;
        let patches = shapes
            .into_iter()
            .map(|shape| add(call, axes, Kind::Patch, shape))
            .collect::<Result<Vec<_>>>()?;
        Ok(handles(call, &patches))
    }

    /// H = rectangle ("Position", [LEFT, BOTTOM, WIDTH, HEIGHT], PROPERTY, VALUE, ...)
    ///
    /// Add a rectangle to the axes. "Curvature" rounds its corners; [1, 1] makes it an ellipse.
    /// >> get (rectangle ("Position", [0, 0, 2, 1], "Curvature", 0.5), "facecolor")
    /// ans = none
    fn rectangle(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let axes = chosen_axes(call, &args);
        let rectangle = add(call, axes, Kind::Rectangle, args.pairs()?)?;
        Ok(handles(call, &[rectangle]))
    }
);
