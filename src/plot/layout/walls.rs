//! The box of axes: its far walls, grid and rulers.

use super::frame::{Decor, Frame, GAP};
use super::ruler::{Ruler, Ticks};
use crate::plot::color::Rgba;
use crate::plot::model::{AXIS, Object};
use crate::plot::scale::Scale;
use crate::plot::scene::{Item, Path, Point, Rect, Stroke, point};
use crate::plot::series::part::{Vertex, dashes, line_width};
use crate::plot::text::Block;

/// The point with these coordinates along a dimension and the two that follow it.
fn rotated(dim: usize, coordinates: Vertex) -> Vertex {
    [0, 1, 2].map(|k| coordinates[(k + 3 - dim) % 3])
}

/// `prefix` is `grid` or `minorgrid`.
fn grid_stroke(axes: &Object, prefix: &str) -> Option<Stroke> {
    let name = |rest: &str| format!("{prefix}{rest}");
    Some(Stroke {
        color: Rgba::new(axes.color(&name("color"))?.0, axes.number(&name("alpha"))),
        width: line_width(axes, 0.6),
        dashes: dashes(axes.word(&name("linestyle")))?,
    })
}

/// The ruler on the left or lower outline of the box, or on the `opposite` one.
fn ruler<'a>(frame: &'a Frame, dim: usize, opposite: bool) -> Ruler<'a> {
    let (view, axes) = (&frame.view, frame.axes);
    let along = view.edges[dim].direction();
    let mut outward = point(-along.y, along.x);
    if (outward.y < 0.0 || outward.y == 0.0 && outward.x > 0.0) != opposite {
        outward = outward * -1.0;
    }
    let outer = |other: usize| f64::from(view.edges[other % 3].dot(outward) > 0.0);
    let [from, to] =
        [0.0, 1.0].map(|end| view.place(rotated(dim, [end, outer(dim + 1), outer(dim + 2)])));
    let length = (axes.numbers::<1>("ticklength")[0] * 350.0).clamp(0.0, 50.0);
    let reach = match axes.word("tickdir") {
        "both" => [length; 2],
        "in" if view.is_flat() => [length, 0.0],
        _ => [0.0, length],
    };
    Ruler {
        frame,
        owner: axes,
        names: &AXIS[dim],
        scale: frame.contents.scales[dim],
        from,
        to,
        outward,
        reach,
    }
}

fn draw_grid(frame: &Frame, dim: usize, ticks: &Ticks, items: &mut Vec<Item>) {
    let (view, axes, names, scale) = (
        &frame.view,
        frame.axes,
        &AXIS[dim],
        frame.contents.scales[dim],
    );
    let has_minor = axes.is_on(names.minor_grid)
        || scale.log && axes.is_on(names.grid) && !axes.is_set(names.minor_grid);
    for (is_on, values, prefix) in [
        (has_minor, &ticks.minor, "minorgrid"),
        (axes.is_on(names.grid), &ticks.major, "grid"),
    ] {
        let mut path = Path::default();
        for at in values
            .iter()
            .filter(|_| is_on)
            .map(|&value| scale.unit(value))
        {
            let (next, last) = ((dim + 1) % 3, (dim + 2) % 3);
            if view.toward[next] != 0.0 {
                path.add_line(
                    [0.0, 1.0].map(|end| view.place(rotated(dim, [at, view.back(next), end]))),
                );
            }
            if view.toward[last] != 0.0 {
                path.add_line(
                    [0.0, 1.0].map(|end| view.place(rotated(dim, [at, end, view.back(last)]))),
                );
            }
        }
        items.extend(
            (!path.0.is_empty()).then(|| Item::shape(path, None, grid_stroke(axes, prefix))),
        );
    }
}

pub fn draw(frame: &Frame, decor: &mut Decor) {
    let (view, axes) = (&frame.view, frame.axes);
    if axes.word("coordinates") == "polar" {
        return draw_polar(frame, decor);
    }
    let outline = match (view.is_flat(), axes.is_on("box")) {
        (true, _) => None,
        (false, true) => axes
            .paint("xcolor")
            .map(|color| Stroke::solid(color, line_width(axes, 0.6))),
        (false, false) => grid_stroke(axes, "grid").filter(|_| axes.is_on("xgrid")),
    };
    for dim in (0..3).filter(|&dim| view.toward[dim] != 0.0) {
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        let wall = corners.map(|[u, v]| view.place(rotated(dim, [view.back(dim), u, v])));
        decor.back.push(Item::shape(
            Path::polygon(wall),
            axes.paint("color"),
            outline,
        ));
    }
    let twin = frame.attached(axes, "twin");
    for dim in (0..3).filter(|&dim| view.shows(dim)) {
        let location = axes.word(["xaxislocation", "yaxislocation", ""][dim]);
        let opposite = matches!(location, "top" | "right");
        let mut main = ruler(frame, dim, opposite);
        if location == "origin" && view.is_flat() {
            let (across, zero) = (
                view.edges[1 - dim],
                frame.contents.scales[1 - dim].unit(0.0).clamp(0.0, 1.0),
            );
            let shift = across * (zero - f64::from(across.dot(main.outward) > 0.0));
            (main.from, main.to) = (main.from + shift, main.to + shift);
        }
        let ticks = main.ticks();
        draw_grid(
            frame,
            dim,
            &ticks,
            if axes.word("layer") == "top" {
                &mut decor.front
            } else {
                &mut decor.back
            },
        );
        // The older of twins draws the ruler that they share.
        let is_drawn = dim != 0 || twin.is_none_or(|twin| twin.id < axes.id);
        if is_drawn {
            if view.is_flat() {
                &mut decor.front
            } else {
                &mut decor.back
            }
            .push(main.marks(&ticks));
        }
        if is_drawn && view.is_flat() && axes.is_on("box") && (dim == 0 || twin.is_none()) {
            decor.front.push(ruler(frame, dim, !opposite).marks(&ticks));
        }
        main.write(decor, ticks, is_drawn);
    }
}

fn draw_polar(frame: &Frame, decor: &mut Decor) {
    let (axes, limit) = (frame.axes, frame.contents.scales[0].high);
    let (centre, radius) = (
        frame.view.bounds.at(0.5, 0.5),
        frame.view.bounds.size().x / 2.0,
    );
    let circle = |share: f64| Path::ellipse(Rect::around([centre]).grown(radius * share));
    let style = frame
        .style(axes, "xcolor", "ticklabelinterpreter", 1.0)
        .in_tex();
    decor.back.push(Item::shape(
        circle(1.0),
        axes.paint("color"),
        Some(Stroke::solid(style.color, 0.6)),
    ));
    let scale = Scale::spanning(0.0, limit, false);
    let mut sparser = (0..4).map(|sparseness| scale.ticks(sparseness));
    let fitting = sparser
        .find(|ticks| ticks.len() as f64 * style.size * 1.4 < radius)
        .unwrap_or_default();
    let mut radii = if axes.is_set("rtick") {
        axes.array("rtick").to_vec()
    } else {
        fitting
    };
    radii.retain(|&value| value > 0.0 && scale.contains(value));
    let mut grid = Path::default();
    for (value, label) in radii.iter().zip(scale.labels(&radii)) {
        grid.0.extend(circle(value / limit).0);
        let at: Point = centre + point(radius * value / limit, 0.0).turned(75.0);
        let mut small = style;
        small.size *= 0.85;
        decor.write(Block::new(&[label], small, 0.0).place(
            at + point(0.0, 1.0),
            point(0.5, 0.0),
            0.0,
        ));
    }
    for degrees in (0..360).step_by(if radius > 45.0 { 30 } else { 90 }) {
        let outward = point(1.0, 0.0).turned(degrees.into());
        grid.add_line([centre, centre + outward * radius]);
        let block = Block::new(&[format!("{degrees}°")], style, 0.0);
        decor.write(block.place_beside(centre + outward * (radius + GAP), outward, 0.0));
    }
    decor
        .back
        .push(Item::shape(grid, None, grid_stroke(axes, "grid")));
}
