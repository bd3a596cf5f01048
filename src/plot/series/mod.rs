//! Each kind of series as a few kinds of parts in data coordinates.

mod curves;
mod faces;
mod fields;
pub(super) mod part;

pub use curves::stair_steps;
pub use faces::{bar_corners, bar_room, mesh_of_patch};
pub use fields::grid_of;

use super::model::{Kind, Object};
use part::Part;

pub(super) fn parts(object: &Object) -> Vec<Part> {
    match object.kind {
        Kind::Line | Kind::Stair => curves::line(object),
        Kind::Stem => curves::stem(object),
        Kind::ErrorBar => curves::error_bars(object),
        Kind::Scatter => curves::scatter(object),
        Kind::Quiver => curves::quiver(object),
        Kind::ConstantLine => curves::constant_line(object),
        Kind::Bar => faces::bars(object),
        Kind::Histogram => faces::histogram(object),
        Kind::Area => faces::area(object),
        Kind::Patch => faces::patch(object),
        Kind::Rectangle => faces::rectangle(object),
        Kind::Surface => fields::surface(object),
        Kind::Contour => fields::contour(object),
        Kind::Image => fields::image(object),
        _ => Vec::new(),
    }
}
