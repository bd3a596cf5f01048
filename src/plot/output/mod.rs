//! Drawing a scene.

mod bitmaps;
mod coverage;
pub mod pdf;
pub mod raster;
pub mod svg;
pub mod terminal;
