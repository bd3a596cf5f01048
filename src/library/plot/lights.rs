//! The light on surfaces, and how their faces take it.

use super::args::{Args, Pairs, pairs, row};
use super::target::{add, apply, chosen_axes, handles};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::contour::Grid;
use crate::plot::vector::{dot, normalised, unit_normal};
use crate::plot::{Extent, Kind};
use crate::value::{Tensor, Value};
use crate::{bail, builtins};

/// The unit vector towards a viewer or light at these angles.
pub fn direction(azimuth: f64, elevation: f64) -> [f64; 3] {
    let ((sin_az, cos_az), (sin_el, cos_el)) = (
        azimuth.to_radians().sin_cos(),
        elevation.to_radians().sin_cos(),
    );
    [cos_el * sin_az, -cos_el * cos_az, sin_el]
}

/// How brightly a light from this direction shows each node, were the grid's box a cube.
pub fn brightness(grid: &Grid, light: [f64; 3]) -> Result<Tensor<f64>> {
    let (rows, cols) = (grid.z.rows(), grid.z.cols());
    let lengths = [&grid.x, &grid.y, &grid.z]
        .map(|along| Extent::of(along))
        .map(|extent| (extent.high - extent.low).max(1e-300));
    let span =
        |from: [f64; 3], to: [f64; 3]| [0, 1, 2].map(|dim| (to[dim] - from[dim]) / lengths[dim]);
    Tensor::from_fn(rows, cols, |row, col| {
        let across = span(
            grid.point(row, col.saturating_sub(1)),
            grid.point(row, (col + 1).min(cols - 1)),
        );
        let along = span(
            grid.point(row.saturating_sub(1), col),
            grid.point((row + 1).min(rows - 1), col),
        );
        0.5 + 0.5 * dot(unit_normal(across, along), normalised(light))
    })
}

/// Sets a property of all surfaces and patches, in a way that may depend on each.
fn restyle(
    call: &mut Call,
    args: &Args,
    style: impl Fn(&crate::plot::Object) -> Pairs,
) -> Result<()> {
    let axes = chosen_axes(call, args);
    let faces = call
        .graphics()
        .children(axes)
        .filter(|child| matches!(child.kind, Kind::Surface | Kind::Patch));
    let changes: Vec<_> = faces.map(|object| (object.id, style(object))).collect();
    changes
        .into_iter()
        .try_for_each(|(id, pairs)| apply(call, id, pairs))
}

builtins!(
    /// shading flat | interp | faceted
    ///
    /// Colour each face of the surfaces evenly, blended, or evenly with black lines between them.
    /// >> h = surf (peaks (5)); shading interp; get (h, "edgecolor")
    /// ans = none
    fn shading(call: &mut Call, args: Rest) -> Result<()> {
        let mut args = Args::new(call, args);
        let Some(mode) = args.flag("flat interp faceted") else {
            bail!("shading: MODE must be \"flat\", \"interp\", or \"faceted\"")
        };
        let blend = if mode == "interp" { "interp" } else { "flat" };
        restyle(call, &args, |object| {
            match (object.word("facecolor"), object.word("edgecolor")) {
                ("flat" | "interp" | "texturemap", _) => {
                    pairs!["facecolor" => blend, "edgecolor" => if mode == "faceted" { "k" } else { "none" }]
                }
                (_, "flat" | "interp") => pairs!["edgecolor" => blend],
                _ => pairs!["edgecolor" => if mode == "faceted" { "k" } else { "none" }],
            }
        })
    }

    /// H = light (PROPERTY, VALUE, ...)
    ///
    /// Add a distant light, from the direction "position" and in "color", that shades surfaces.
    /// >> get (light ("position", [0, 0, 1]), "type")
    /// ans = light
    fn light(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let axes = chosen_axes(call, &args);
        let light = add(call, axes, Kind::Light, args.pairs()?)?;
        Ok(handles(call, &[light]))
    }

    /// H = camlight ("right" | "left" | "headlight")
    /// H = camlight (AZIMUTH, ELEVATION)
    /// camlight (H, ...)
    ///
    /// Add a light beside the viewer, or move the light H there.
    /// >> surf (peaks (5)); get (camlight ("left"), "type")
    /// ans = light
    fn camlight(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let (existing, axes) = (args.handle(call, &[Kind::Light]), chosen_axes(call, &args));
        let (right, up) = match (args.flag("right left headlight"), &args.arrays()?[..]) {
            (Some("right") | None, []) => (30.0, 30.0),
            (Some("left"), []) => (-30.0, 30.0),
            (Some(_), []) => (0.0, 0.0),
            (None, [right, up]) if right.len() == 1 && up.len() == 1 => (right[0], up[0]),
            _ => return Err(Error::usage()),
        };
        args.flag("local infinite");
        args.end()?;
        let [azimuth, elevation] = call.graphics()[axes].numbers("view");
        let light = existing.unwrap_or_else(|| call.graphics().add(axes, Kind::Light));
        apply(
            call,
            light,
            pairs!["position" => row(&direction(azimuth + right, elevation + up))],
        )?;
        Ok(handles(call, &[light]))
    }

    /// lighting flat | gouraud | none
    ///
    /// Whether lights shade the surfaces and patches. Each face is always lit evenly.
    /// >> h = surf (peaks (5)); lighting none; get (h, "facelighting")
    /// ans = none
    fn lighting(call: &mut Call, args: Rest) -> Result<()> {
        let mut args = Args::new(call, args);
        let Some(mode) = args.flag("flat gouraud phong none") else {
            bail!("lighting: TYPE must be \"none\", \"flat\", or \"gouraud\"")
        };
        restyle(call, &args, |object| {
            if object.word("edgecolor") == "flat" {
                Pairs::default()
            } else {
                pairs!["facelighting" => mode]
            }
        })
    }
);
