//! Figures, axes and their contents as a tree of objects with properties.

mod object;
mod rule;
mod schema;
mod tree;

pub use object::{Id, Object};
pub use rule::{number_text, text_lines};
pub use schema::{AXIS, AxisNames, Kind, Rule};
pub use tree::{Graphics, Occasion};
