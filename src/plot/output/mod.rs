//! Drawing a scene.

mod coverage;
pub mod pdf;
pub mod raster;
pub mod svg;
pub mod terminal;
