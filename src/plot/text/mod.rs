//! Text: the embedded font, TeX markup, and measured blocks that can be placed.

mod block;
mod font;
mod tex;

pub use block::Block;
pub use font::{Font, SLANT};
pub use tex::Style;
