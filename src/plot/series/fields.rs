//! Series that show a matrix.

use super::faces::styled;
use super::part::{Colors, Mesh, Part, Pen, Points, Source, Tint};
use crate::plot::contour::{Curve, Grid};
use crate::plot::model::Object;
use crate::plot::scale::Extent;
use crate::value::Tensor;

fn has_planes(shape: &[usize]) -> bool {
    shape[2..] == [3]
}

/// The grid of a surface or contour plot; `None` while its sizes do not agree.
pub fn grid_of(object: &Object) -> Option<Grid> {
    let [x, y, z] = Points::of(object).0;
    if z.is_empty() {
        return None;
    }
    let or_counted = |along: Tensor<f64>, len: usize| match along.is_empty() {
        true => Tensor::row((1..=len).map(|k| k as f64).collect()),
        false => along,
    };
    Some(Grid {
        x: or_counted(x, z.cols()),
        y: or_counted(y, z.rows()),
        z,
    })
    .filter(Grid::is_consistent)
}

pub fn surface(object: &Object) -> Vec<Part> {
    let Some(grid) = grid_of(object) else {
        return Vec::new();
    };
    let (rows, cols) = (grid.z.rows(), grid.z.cols());
    let vertices: Vec<_> = (0..rows * cols)
        .map(|k| grid.point(k % rows, k / rows))
        .collect();
    let starts = (0..cols - 1).flat_map(|col| (0..rows - 1).map(move |row| row + col * rows));
    let corners = starts.map(|k| [k, k + rows, k + rows + 1, k + 1]);
    let whole = corners.filter(|face| {
        face.iter()
            .all(|&k| vertices[k].iter().all(|x| x.is_finite()))
    });
    let faces = whole.map(Into::into).collect();
    let mut data = object.value("cdata");
    if data.is_empty() {
        data = grid.z.into();
    }
    let mut colors = Colors::of(object, &data, has_planes);
    // A texture has a size of its own, and each vertex takes the nearest of its colours.
    if let Some(Colors { values, .. }) = colors
        .as_mut()
        .filter(|colors| colors.count() != rows * cols)
    {
        let (high, wide) = (values.rows(), values.cols());
        let planes = if has_planes(values.shape()) { 3 } else { 1 };
        let nearest = |k: usize| {
            let (row, col, plane) = (k % rows, k / rows % cols, k / (rows * cols));
            values[row * high / rows + (col * wide / cols + plane * wide) * high]
        };
        *values = Tensor::column((0..rows * cols * planes).map(nearest).collect());
    }
    styled(object, Mesh { vertices, faces }, colors)
}

pub fn contour(object: &Object) -> Vec<Part> {
    let Some(grid) = grid_of(object) else {
        return Vec::new();
    };
    let mut levels = object.array("levellist").to_vec();
    levels.sort_by(f64::total_cmp);
    let lifted = |curve: Curve, level: f64| {
        let z = if object.word("zlevelmode") == "auto" {
            level
        } else {
            object.number("zlevel")
        };
        curve.into_iter().map(move |[x, y]| [x, y, z])
    };
    let mut parts = Vec::new();
    for &level in if object.is_on("fill") {
        &levels[..]
    } else {
        &[]
    } {
        let mut mesh = Mesh::default();
        grid.outlines(level)
            .into_iter()
            .for_each(|outline| mesh.add(lifted(outline, level)));
        parts.push(Part::Region {
            mesh,
            fill: Tint {
                source: Source::Flat(Colors::scaled(level)),
                alpha: 1.0,
            },
        });
    }
    let (labelled, lowest) = (object.array("textlist"), Extent::of(&grid.z).low);
    let width = if object.is_on("fill") { 0.4 } else { 0.9 };
    let mut captions = Vec::new();
    for &level in levels.iter().filter(|&&level| level != lowest) {
        let tint = Tint::of(object, "linecolor", Some(&Colors::scaled(level)));
        let has_text =
            object.is_on("showtext") && (labelled.is_empty() || labelled.contains(&level));
        let mut path = Vec::new();
        for curve in grid.curves(level) {
            let start = path.len();
            path.extend(lifted(curve, level));
            captions.extend(has_text.then(|| Part::Caption {
                points: Points::new(&path[start..]),
                level,
            }));
            path.push([f64::NAN; 3]);
        }
        let points = Points::new(&path);
        parts.extend(Pen::of(object, tint, width).map(|pen| Part::Curve {
            points,
            pen,
            rooted: false,
        }));
    }
    parts.extend(captions);
    parts
}

pub fn image(object: &Object) -> Vec<Part> {
    let Some(colors) = Colors::of(object, &object.value("cdata"), has_planes) else {
        return Vec::new();
    };
    let size = [colors.values.cols(), colors.values.rows()];
    let edges = [("xdata", size[0] as f64), ("ydata", size[1] as f64)].map(|(name, count)| {
        let (first, last) = match object.array(name)[..] {
            [first, .., last] if first != last => (first, last),
            [first, ..] => (first, first + count - 1.0),
            [] => (1.0, count),
        };
        let half = if count > 1.0 {
            (last - first) / (count - 1.0) / 2.0
        } else {
            0.5
        };
        [first - half, last + half]
    });
    vec![Part::Image {
        edges,
        size,
        colors,
        alpha: object.array("alphadata"),
    }]
}
