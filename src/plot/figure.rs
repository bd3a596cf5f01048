//! A figure as those who show or save it see it.

use super::layout::{figure_size, scene};
use super::model::{Graphics, Id};
use super::output::{pdf, raster, svg, terminal};
use super::scene::{Point, Scene, point};
use crate::error::Result;
use crate::value::{Shape, Tensor};

const POINTS_PER_INCH: f64 = 72.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Svg,
    Pdf,
    Jpeg,
    Eps,
}

impl Format {
    pub fn named(name: &str) -> Option<Format> {
        Some(match &*name.to_ascii_lowercase() {
            "png" => Format::Png,
            "svg" => Format::Svg,
            "pdf" => Format::Pdf,
            "jpg" | "jpeg" => Format::Jpeg,
            "eps" | "epsc" | "eps2" | "epsc2" => Format::Eps,
            _ => return None,
        })
    }

    pub fn extension(self) -> &'static str {
        match self {
            Format::Png => "png",
            Format::Svg => "svg",
            Format::Pdf => "pdf",
            Format::Jpeg => "jpg",
            Format::Eps => "eps",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Figure<'a> {
    graphics: &'a Graphics,
    id: Id,
    size: Point,
    dots_per_inch: f64,
}

impl<'a> Figure<'a> {
    /// At the size that its properties give it, and 150 dots per inch.
    pub fn new(graphics: &'a Graphics, id: Id) -> Figure<'a> {
        Figure {
            graphics,
            id,
            size: figure_size(&graphics[id]),
            dots_per_inch: 150.0,
        }
    }

    pub fn with_resolution(self, dots_per_inch: f64) -> Figure<'a> {
        Figure {
            dots_per_inch,
            ..self
        }
    }

    /// With this many pixels, at 96 to the inch.
    pub fn with_pixels(self, width: f64, height: f64) -> Figure<'a> {
        Figure {
            size: point(width, height) * 0.75,
            dots_per_inch: 96.0,
            ..self
        }
    }

    pub fn number(&self) -> f64 {
        self.id.handle()
    }

    /// Its width over its height.
    pub fn aspect(&self) -> f64 {
        self.size.x / self.size.y
    }

    /// A program makes a figure invisible when it only wants to save it.
    pub fn is_visible(&self) -> bool {
        self.graphics[self.id].is_on("visible")
    }

    /// Whether it is a passing message, such as a progress bar, and no result.
    pub fn is_dialog(&self) -> bool {
        !self.graphics[self.id].is_on("handlevisibility")
    }

    /// Whether the program has saved it, as it now is, to a file.
    pub fn is_printed(&self) -> bool {
        self.graphics.is_printed(self.id)
    }

    fn scene(&self) -> Scene {
        scene(self.graphics, self.id, self.size, 6.5)
    }

    fn pixels(&self) -> Result<raster::Pixels> {
        raster::render(&self.scene(), self.dots_per_inch / POINTS_PER_INCH)
    }

    /// Its rows, columns and three colour planes.
    pub fn image(&self) -> Result<Tensor<u8>> {
        let pixels = self.pixels()?;
        let by_rows = Tensor::new(
            Shape::new(&[3, pixels.width, pixels.height]),
            pixels.opaque(),
        );
        Ok(by_rows.permuted(&[2, 1, 0]))
    }

    /// The bytes of a file.
    pub fn render(&self, format: Format) -> Result<Vec<u8>> {
        match format {
            Format::Png => self.pixels()?.png(self.dots_per_inch),
            Format::Jpeg => self.pixels()?.jpeg(self.dots_per_inch),
            // It stands in for a drawing, so it is finer.
            Format::Eps => {
                let fine = self.dots_per_inch.max(300.0);
                self.with_resolution(fine).pixels()?.eps(fine)
            }
            Format::Svg => svg::render(&self.scene()).map(String::into_bytes),
            Format::Pdf => pdf::render(&self.scene()),
        }
    }

    /// The escape sequence that draws it on a terminal with sixel graphics.
    pub fn sixels(&self) -> Result<String> {
        Ok(terminal::sixels(&self.pixels()?))
    }

    /// A rough picture in so many lines of so many characters.
    pub fn preview(&self, columns: u16, lines: u16, in_color: bool) -> Result<String> {
        let size = point(
            f64::from(columns) * terminal::CELL.x,
            f64::from(lines) * terminal::CELL.y,
        );
        terminal::characters(scene(self.graphics, self.id, size, 10.0), in_color)
    }
}
