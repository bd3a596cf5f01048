//! Series that are made of polygons.

use super::part::{
    Colors, Markers, Mesh, OUTLINE_WIDTH, Part, Pen, Points, SERIES_WIDTH, Source, Tint,
};
use crate::plot::model::Object;

/// A mesh in the face, edge and marker style of an object.
pub fn styled(object: &Object, mesh: Mesh, colors: Option<Colors>) -> Vec<Part> {
    let tint =
        |color, alpha| Some(Tint::of(object, color, colors.as_ref())?.faded(object.number(alpha)));
    let edge_tint = tint("edgecolor", "edgealpha");
    let marks = Markers::of(object, edge_tint.clone());
    let marks = marks.map(|markers| Part::Marks {
        points: Points::new(&mesh.vertices),
        markers,
    });
    let edge = Pen::of(object, edge_tint, OUTLINE_WIDTH);
    [Part::Faces {
        mesh,
        fill: tint("facecolor", "facealpha"),
        edge,
    }]
    .into_iter()
    .chain(marks)
    .collect()
}

/// The distance between the closest two bars.
pub fn bar_room(x: &[f64]) -> Option<f64> {
    let gaps = x.windows(2).map(|pair| (pair[1] - pair[0]).abs());
    gaps.filter(|&gap| gap > 0.0).reduce(f64::min)
}

/// The corners of each bar, whose middle is `shift` from its `x` and `half` from its sides.
pub fn bar_corners(
    x: &[f64],
    spans: impl Iterator<Item = [f64; 2]>,
    shift: f64,
    half: f64,
) -> Vec<[[f64; 2]; 4]> {
    let corners = |(x, [foot, top]): (&f64, [f64; 2])| {
        let (left, right) = (x + shift - half, x + shift + half);
        [[left, foot], [left, top], [right, top], [right, foot]]
    };
    x.iter().zip(spans).map(corners).collect()
}

/// Where each value starts and ends: on the base, or on the series under it.
fn spans(object: &Object) -> Vec<[f64; 2]> {
    let (under, base) = (object.array("stackedon"), object.number("basevalue"));
    let span = |(k, &y): (usize, &f64)| under.get(k).map_or([base, y], |&foot| [foot, foot + y]);
    object.array("ydata").iter().enumerate().map(span).collect()
}

fn lying(horizontal: bool, [x, y]: [f64; 2]) -> [f64; 3] {
    if horizontal { [y, x, 0.0] } else { [x, y, 0.0] }
}

pub fn bars(object: &Object) -> Vec<Part> {
    let (width, horizontal) = (object.number("barwidth"), object.is_on("horizontal"));
    let mut mesh = Mesh::default();
    // The place of these bars, from 0, and how many stand side by side.
    let (x, [place, count]) = (object.array("xdata"), object.numbers("group"));
    let share = if count > 1.0 {
        width.min(0.8) / count
    } else {
        1.0
    };
    let slot = bar_room(&x).unwrap_or(1.0) * share;
    let shift = (place - (count - 1.0) / 2.0) * slot;
    for bar in bar_corners(&x, spans(object).into_iter(), shift, slot * width / 2.0) {
        mesh.add(bar.map(|corner| lying(horizontal, corner)));
    }
    styled(
        object,
        mesh,
        Colors::of(object, &object.value("cdata"), |shape| shape[1..] == [3]),
    )
}

pub fn histogram(object: &Object) -> Vec<Part> {
    let (edges, heights) = (object.array("binedges"), object.array("values"));
    let horizontal = object.word("orientation") == "horizontal";
    let bin = |(ends, &top): (&[f64], &f64)| {
        [
            [ends[0], 0.0],
            [ends[0], top],
            [ends[1], top],
            [ends[1], 0.0],
        ]
        .map(|corner| lying(horizontal, corner))
    };
    let bins: Vec<_> = edges.windows(2).zip(heights.iter()).map(bin).collect();
    if let ("stairs", Some(first), Some(last)) =
        (object.word("displaystyle"), bins.first(), bins.last())
    {
        let tops = bins.iter().flat_map(|bin| [bin[1], bin[2]]);
        let points = Points::new(
            &[first[0]]
                .into_iter()
                .chain(tops)
                .chain([last[3]])
                .collect::<Vec<_>>(),
        );
        let color = if object.is_set("edgecolor") {
            "edgecolor"
        } else {
            "facecolor"
        };
        let pen = Pen::of(object, Tint::of(object, color, None), SERIES_WIDTH);
        return pen
            .map(|pen| Part::Curve {
                points,
                pen,
                rooted: true,
            })
            .into_iter()
            .collect();
    }
    let mut mesh = Mesh::default();
    bins.into_iter().for_each(|bin| mesh.add(bin));
    styled(object, mesh, None)
}

pub fn area(object: &Object) -> Vec<Part> {
    let columns: Vec<(f64, [f64; 2])> = object
        .array("xdata")
        .iter()
        .copied()
        .zip(spans(object))
        .collect();
    let mut mesh = Mesh::default();
    for stretch in columns.split(|(x, [_, top])| !(x + top).is_finite()) {
        let tops = stretch.iter().map(|&(x, [_, top])| [x, top, 0.0]);
        mesh.add(tops.chain(stretch.iter().rev().map(|&(x, [foot, _])| [x, foot, 0.0])));
    }
    styled(object, mesh, None)
}

/// The polygons of a patch: its `faces` and `vertices`, or else the columns of its coordinates.
pub fn mesh_of_patch(object: &Object) -> Mesh {
    let mut mesh = Mesh::default();
    let (vertices, faces) = (object.array("vertices"), object.array("faces"));
    if vertices.is_empty() {
        let points = Points::of(object);
        let corners = if points.0[0].shape().is_vector() {
            points.count()
        } else {
            points.0[0].rows()
        };
        let vertices: Vec<_> = points.iter().collect();
        vertices
            .chunks(corners.max(1))
            .for_each(|face| mesh.add(face.iter().copied()));
        return mesh;
    }
    let coordinate = |row, dim| {
        if dim < vertices.cols() {
            *vertices.at(row, dim)
        } else {
            0.0
        }
    };
    mesh.vertices = (0..vertices.rows())
        .map(|row| [0, 1, 2].map(|dim| coordinate(row, dim)))
        .collect();
    for row in 0..if faces.is_empty() { 0 } else { faces.rows() } {
        // NaN pads the rows of faces with fewer corners.
        let numbers = (0..faces.cols()).map(|col| *faces.at(row, col));
        let known = numbers.filter(|&number| number >= 1.0 && number <= vertices.rows() as f64);
        mesh.faces
            .push(known.map(|number| number as usize - 1).collect());
    }
    mesh
}

pub fn patch(object: &Object) -> Vec<Part> {
    let by_vertex = Colors::of(object, &object.value("facevertexcdata"), |shape| {
        shape[1..] == [3]
    });
    let colors = by_vertex.or_else(|| {
        Colors::of(object, &object.value("cdata"), |shape| {
            shape.get(2) == Some(&3)
        })
    });
    let mut parts = styled(object, mesh_of_patch(object), colors);
    if let Some(Part::Faces {
        mesh,
        fill: Some(tint),
        ..
    }) = parts.first_mut()
        && let Source::Smooth(colors) = &tint.source
        && colors.count() < mesh.vertices.len()
    {
        tint.source = Source::Flat(colors.clone());
    }
    parts
}

pub fn rectangle(object: &Object) -> Vec<Part> {
    let [left, bottom, width, height] = object.numbers("position");
    let radii = match object.array("curvature")[..] {
        [share] => [share * width.min(height) / 2.0; 2],
        [across, up] => [across * width / 2.0, up * height / 2.0],
        _ => [0.0; 2],
    };
    let steps: u8 = if radii[0] * radii[1] == 0.0 { 1 } else { 17 };
    let quarter = |(turn, (right, top)): (usize, (f64, f64))| {
        let x = left + right * width + radii[0] * (1.0 - 2.0 * right);
        let y = bottom + top * height + radii[1] * (1.0 - 2.0 * top);
        (0..steps).map(move |step| {
            let (sin, cos) = (90.0 * (turn as f64 + f64::from(step) / 16.0))
                .to_radians()
                .sin_cos();
            [x + radii[0] * cos, y + radii[1] * sin, 0.0]
        })
    };
    let mut mesh = Mesh::default();
    mesh.add(
        [(1.0, 1.0), (0.0, 1.0), (0.0, 0.0), (1.0, 0.0)]
            .into_iter()
            .enumerate()
            .flat_map(quarter),
    );
    styled(object, mesh, None)
}
