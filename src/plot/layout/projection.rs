//! From the unit cube that the limits span to the page. Flat axes are the cube seen from above.

use crate::plot::contents::Contents;
use crate::plot::scene::{Point, Rect, point};
use crate::plot::series::part::Vertex;

use crate::plot::vector::dot;

pub struct Projection {
    origin: Point,
    /// The edges of the cube on the page.
    pub edges: [Point; 3],
    /// The direction of the viewer.
    pub toward: Vertex,
    /// The proportions of the box.
    pub sides: Vertex,
    pub bounds: Rect,
}

/// Exactly 0 at the quarter turns, so that edges seen end-on have no length.
fn sin_cos(degrees: f64) -> (f64, f64) {
    let exact = |x: f64| if x.abs() < 1e-9 { 0.0 } else { x };
    let (sin, cos) = degrees.to_radians().sin_cos();
    (exact(sin), exact(cos))
}

/// The proportions that the box must keep, if any.
fn fixed_sides(contents: &Contents) -> Option<Vertex> {
    let axes = contents.axes;
    let sides = if axes.is_set("dataaspectratio") {
        let units: Vertex = axes.numbers("dataaspectratio");
        [0, 1, 2].map(|dim| (contents.scales[dim].high - contents.scales[dim].low) / units[dim])
    } else if axes.is_set("plotboxaspectratio") || axes.word("coordinates") == "polar" {
        axes.numbers("plotboxaspectratio")
    } else {
        return None;
    };
    let longest = sides.into_iter().fold(0.0, f64::max);
    Some(sides.map(|side| side / longest)).filter(|sides| sides.iter().all(|&side| side > 0.0))
}

impl Projection {
    pub fn new(contents: &Contents, room: Rect) -> Projection {
        let [(sin_az, cos_az), (sin_el, cos_el)] = contents.axes.numbers("view").map(sin_cos);
        let right = [cos_az, sin_az, 0.0];
        let up = [-sin_el * sin_az, sin_el * cos_az, cos_el];
        let fixed = fixed_sides(contents);
        let sides = fixed.unwrap_or([1.0; 3]);
        let [width, height] = [right, up].map(|direction| dot(direction.map(f64::abs), sides));
        let mut zoom = point(room.size().x / width, room.size().y / height);
        if fixed.is_some() {
            zoom = point(zoom.x.min(zoom.y), zoom.x.min(zoom.y));
        }
        let edges = [0, 1, 2].map(|dim| point(right[dim] * zoom.x, -up[dim] * zoom.y) * sides[dim]);
        let (centre, size) = (room.at(0.5, 0.5), point(width * zoom.x, height * zoom.y));
        Projection {
            origin: centre - (edges[0] + edges[1] + edges[2]) * 0.5,
            edges,
            toward: [cos_el * sin_az, -cos_el * cos_az, sin_el],
            sides,
            bounds: Rect::sized(centre - size * 0.5, size),
        }
    }

    #[inline]
    pub fn place(&self, [x, y, z]: Vertex) -> Point {
        self.origin + self.edges[0] * x + self.edges[1] * y + self.edges[2] * z
    }

    /// Greater for what is nearer to the viewer.
    #[inline]
    pub fn nearness(&self, at: Vertex) -> f64 {
        dot([0, 1, 2].map(|dim| at[dim] * self.sides[dim]), self.toward)
    }

    pub fn shows(&self, dim: usize) -> bool {
        self.edges[dim] != Point::default()
    }

    pub fn is_flat(&self) -> bool {
        !(0..3).all(|dim| self.shows(dim))
    }

    /// Where along a dimension the far wall stands: 0 or 1.
    pub fn back(&self, dim: usize) -> f64 {
        f64::from(self.toward[dim] < 0.0)
    }
}
