//! Series that are made of lines and markers.

use super::part::{
    Colors, Markers, Part, Pen, Points, SERIES_WIDTH, Source, Tint, Vertex, line_width,
};
use crate::plot::color::INK;
use crate::plot::model::{Kind, Object};
use crate::plot::scale::Extent;
use crate::value::Tensor;

const GAP: Vertex = [f64::NAN; 3];

fn own_tint(object: &Object) -> Option<Tint> {
    Tint::of(object, "color", None)
}

fn own_pen(object: &Object) -> Option<Pen> {
    Pen::of(object, own_tint(object), SERIES_WIDTH)
}

/// The line through `path` and the markers at `points`.
fn traced(object: &Object, path: Points, points: Points) -> Vec<Part> {
    let rooted = object.kind == Kind::Stem;
    let curve = own_pen(object).map(|pen| Part::Curve {
        points: path,
        pen,
        rooted,
    });
    let mut markers = Markers::of(object, own_tint(object));
    // A line of one point would show nothing at all.
    if let (None, Some(Part::Curve { pen, .. }), 1) = (&markers, &curve, points.count()) {
        let (sizes, edge) = (Tensor::scalar(pen.width * 6.0), Some(pen.tint.clone()));
        markers = Some(Markers {
            symbol: '.',
            sizes,
            fill: None,
            edge,
            line_width: 0.0,
        });
    }
    // An invisible series still takes its room.
    let unseen = Markers {
        symbol: '.',
        sizes: Tensor::scalar(0.0),
        fill: None,
        edge: None,
        line_width: 0.0,
    };
    let markers = markers.or(curve.is_none().then_some(unseen));
    curve
        .into_iter()
        .chain(markers.map(|markers| Part::Marks { points, markers }))
        .collect()
}

/// The corners of a staircase through the points.
pub fn stair_steps(x: &[f64], y: &[f64]) -> [Vec<f64>; 2] {
    let corners = 0..(2 * x.len().min(y.len())).saturating_sub(1);
    [
        corners.clone().map(|k| x[k.div_ceil(2)]).collect(),
        corners.map(|k| y[k / 2]).collect(),
    ]
}

pub fn line(object: &Object) -> Vec<Part> {
    let points = Points::of(object);
    let mut path = points.clone();
    if object.kind == Kind::Stair {
        let [x, y] = stair_steps(&points.0[0], &points.0[1]).map(Tensor::row);
        path = Points([x, y, Tensor::empty()]);
    }
    traced(object, path, points)
}

pub fn stem(object: &Object) -> Vec<Part> {
    let points = Points::of(object);
    let (base, dim) = (
        object.number("basevalue"),
        if points.0[2].is_empty() { 1 } else { 2 },
    );
    let stalk = |top: Vertex| {
        let mut foot = top;
        foot[dim] = base;
        [foot, top, GAP]
    };
    let stalks: Vec<Vertex> = points.iter().flat_map(stalk).collect();
    let mut parts = traced(object, Points::new(&stalks), points);
    if dim == 1 {
        let pen = Pen {
            tint: Tint {
                source: Source::Solid(INK),
                alpha: 1.0,
            },
            width: 0.5,
            dashes: &[],
        };
        parts.push(Part::Level {
            dim,
            value: base,
            pen,
        });
    }
    parts
}

pub fn error_bars(object: &Object) -> Vec<Part> {
    let points = Points::of(object);
    let mut parts = traced(object, points.clone(), points.clone());
    let Some(tint) = own_tint(object) else {
        return parts;
    };
    let width = line_width(object, 0.8);
    for (dim, names, symbol) in [(0, ["xldata", "xudata"], '|'), (1, ["ldata", "udata"], '_')] {
        let [below, above] = names.map(|name| object.array(name));
        let bar = |(at, (below, above)): (Vertex, (&f64, &f64))| {
            let (mut from, mut to) = (at, at);
            from[dim] -= below;
            to[dim] += above;
            [from, to, GAP]
        };
        let ends: Vec<Vertex> = points
            .iter()
            .zip(below.iter().zip(above.iter()))
            .flat_map(bar)
            .collect();
        let (points, sizes) = (Points::new(&ends), Tensor::scalar(object.number("capsize")));
        let pen = Pen {
            tint: tint.clone(),
            width,
            dashes: &[],
        };
        let markers = Markers {
            symbol,
            sizes,
            fill: None,
            edge: Some(tint.clone()),
            line_width: width,
        };
        parts.extend([
            Part::Curve {
                points: points.clone(),
                pen,
                rooted: false,
            },
            Part::Marks { points, markers },
        ]);
    }
    parts
}

pub fn scatter(object: &Object) -> Vec<Part> {
    let points = Points::of(object);
    let colors = Colors::of(object, &object.value("cdata"), |shape| shape[1..] == [3]);
    let own = colors.map(|colors| Tint {
        source: Source::Flat(colors),
        alpha: 1.0,
    });
    let Some(mut markers) = Markers::of(object, own) else {
        return Vec::new();
    };
    let areas = object.array("sizedata");
    if !areas.is_empty() {
        markers.sizes = areas.map(|area| area.sqrt());
    }
    markers.fill = markers
        .fill
        .map(|tint| tint.faded(object.number("markerfacealpha")));
    markers.edge = markers
        .edge
        .map(|tint| tint.faded(object.number("markeredgealpha")));
    vec![Part::Marks { points, markers }]
}

/// The factor that makes the longest arrow about as long as the points are apart.
fn arrow_scale(tails: &Points, vectors: &Points) -> f64 {
    let spans = tails
        .0
        .each_ref()
        .map(|along| Extent::of(along))
        .map(|extent| (extent.high - extent.low).max(0.0));
    let dims = spans.iter().filter(|&&span| span > 0.0).count().max(1);
    let per_side = (tails.count() as f64).powf((dims as f64).recip());
    let length = |vector: Vertex| vector.iter().map(|x| x * x).sum::<f64>().sqrt();
    let longest = vectors
        .iter()
        .map(length)
        .filter(|x| x.is_finite())
        .fold(0.0, f64::max);
    let factor = length(spans) / per_side / longest / (dims as f64).sqrt();
    if factor.is_normal() { factor } else { 1.0 }
}

pub fn quiver(object: &Object) -> Vec<Part> {
    let tails = Points::of(object);
    let vectors = Points(["udata", "vdata", "wdata"].map(|name| object.array(name)));
    let factor = match object.is_on("autoscale") {
        true => object.number("autoscalefactor") * arrow_scale(&tails, &vectors),
        false => 1.0,
    };
    let tip =
        |(tail, vector): (Vertex, Vertex)| [0, 1, 2].map(|dim| tail[dim] + factor * vector[dim]);
    let tips = Points::new(
        &tails
            .iter()
            .zip(vectors.iter())
            .map(tip)
            .collect::<Vec<_>>(),
    );
    let head = if object.is_on("showarrowhead") {
        object.number("maxheadsize") * 1.5
    } else {
        0.0
    };
    let marks = Markers::of(object, own_tint(object)).map(|markers| Part::Marks {
        points: tails.clone(),
        markers,
    });
    let arrows = Pen::of(object, own_tint(object), 0.8).map(|pen| Part::Arrows {
        tails,
        tips,
        pen,
        head,
    });
    arrows.into_iter().chain(marks).collect()
}

pub fn constant_line(object: &Object) -> Vec<Part> {
    let (dim, value) = (
        usize::from(object.word("interceptaxis") == "y"),
        object.number("value"),
    );
    let tint = own_tint(object).map(|tint| tint.faded(object.number("alpha")));
    Pen::of(object, tint, 0.8)
        .map(|pen| Part::Level { dim, value, pen })
        .into_iter()
        .collect()
}
