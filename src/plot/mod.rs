//! Figures, usable without an interpreter.
//!
//! ```text
//! model -> series -> contents -> layout -> scene -> output
//! ```
//! The model is a tree of objects with properties. Plotting only stores values in it, sharing their
//! storage; everything else happens when a picture is wanted. Each series then becomes a few parts
//! in data coordinates, the layout turns those into one scene of shapes and text, and every output
//! draws that scene.

mod color;
pub mod colormaps;
mod contents;
pub mod contour;
mod figure;
mod layout;
mod model;
mod output;
mod properties;
mod scale;
mod scene;
pub mod series;
mod text;
pub mod vector;

pub use color::{COLOR_ORDER, Rgb, color_value, parse_color};
pub use figure::{Figure, Format};
pub use model::{AXIS, Graphics, Id, Kind, Object, Occasion, text_lines};
pub use scale::Extent;
