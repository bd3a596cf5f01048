//! Cutting lines and polygons to the unit cube, so that the outputs never see far-off coordinates.

use crate::plot::series::part::Vertex;

const LOW: f64 = -1e-6;
const HIGH: f64 = 1.0 + 1e-6;

#[inline]
pub fn is_inside(at: Vertex) -> bool {
    at.iter().all(|x| (LOW..=HIGH).contains(x))
}

#[inline]
pub fn between(from: Vertex, to: Vertex, share: f64) -> Vertex {
    [0, 1, 2].map(|dim| from[dim] + (to[dim] - from[dim]) * share)
}

/// Where a segment with one end on each side of a wall meets it. Measuring from the inner end stays
/// exact when the other is very far away.
fn meeting(inner: Vertex, outer: Vertex, dim: usize, wall: f64) -> Vertex {
    let mut at = between(
        inner,
        outer,
        (wall - inner[dim]) / (outer[dim] - inner[dim]),
    );
    at[dim] = wall;
    at
}

/// Each wall as its dimension, its place, and the direction of the inside.
fn walls() -> impl Iterator<Item = (usize, f64, f64)> {
    (0..3).flat_map(|dim| [(dim, LOW, 1.0), (dim, HIGH, -1.0)])
}

/// The part of a segment that is inside; `None` also if an end is not finite.
pub fn segment(mut from: Vertex, mut to: Vertex) -> Option<[Vertex; 2]> {
    if !from.iter().chain(&to).all(|x| x.is_finite()) {
        return None;
    }
    for (dim, wall, inward) in walls() {
        match [from, to].map(|end| (end[dim] - wall) * inward >= 0.0) {
            [true, true] => {}
            [true, false] => to = meeting(from, to, dim, wall),
            [false, true] => from = meeting(to, from, dim, wall),
            [false, false] => return None,
        }
    }
    Some([from, to])
}

/// The part of a polygon that is inside (Sutherland and Hodgman).
pub fn polygon(mut corners: Vec<Vertex>) -> Vec<Vertex> {
    for (dim, wall, inward) in walls() {
        let keeps = |at: Vertex| (at[dim] - wall) * inward >= 0.0;
        if corners.iter().all(|&corner| keeps(corner)) {
            continue;
        }
        let mut kept = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            match (keeps(from), keeps(to)) {
                (true, true) => kept.push(from),
                (true, false) => kept.extend([from, meeting(from, to, dim, wall)]),
                (false, true) => kept.push(meeting(to, from, dim, wall)),
                (false, false) => {}
            }
        }
        corners = kept;
    }
    corners
}
