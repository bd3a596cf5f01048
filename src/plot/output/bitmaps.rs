//! The files that hold a figure as pixels.

use std::io::Read;

use jpeg_encoder::{ColorType, Encoder, PixelDensity};

use super::raster::Pixels;
use crate::error::{Error, Result};

impl Pixels {
    /// `dots_per_inch` tells other programs how large to show it.
    pub fn png(&self, dots_per_inch: f64) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        let per_metre = (dots_per_inch / 0.0254).round() as u32;
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: per_metre,
            yppu: per_metre,
            unit: png::Unit::Meter,
        }));
        let written = encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.colors.as_flattened()));
        written.map_err(|cause| Error::new(format!("cannot make a PNG: {cause}")))?;
        Ok(file)
    }

    /// The red, green and blue of each pixel on white paper.
    pub fn opaque(&self) -> Vec<u8> {
        self.colors.iter().copied().flat_map(on_white).collect()
    }

    pub fn jpeg(&self, dots_per_inch: f64) -> Result<Vec<u8>> {
        let failure =
            |cause: &dyn std::fmt::Display| Error::new(format!("cannot make a JPEG: {cause}"));
        let side = |len: usize| u16::try_from(len).map_err(|_| failure(&"it is too large"));
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, 95);
        encoder.set_density(PixelDensity::dpi(dots_per_inch as u16));
        let written = encoder.encode(
            &self.opaque(),
            side(self.width)?,
            side(self.height)?,
            ColorType::Rgb,
        );
        written.map_err(|cause| failure(&cause))?;
        Ok(file)
    }

    /// Encapsulated PostScript.
    pub fn eps(&self, dots_per_inch: f64) -> Result<Vec<u8>> {
        let Pixels { width, height, .. } = *self;
        let [right, top] = [width, height].map(|len| (len as f64 * 72.0 / dots_per_inch).round());
        let packed = deflated(&self.opaque());
        let lines: Vec<String> = packed.chunks(39).map(hex::encode).collect();
        let text = format!(
            "%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 {right} {top}\n%%LanguageLevel: 3\n%%EndComments\n\
             gsave {right} {top} scale /source currentfile /ASCIIHexDecode filter def\n\
             {{ {width} {height} 8 [{width} 0 0 -{height} 0 {height}] source /FlateDecode filter\n\
             false 3 colorimage source flushfile }} exec\n{}>\ngrestore showpage\n%%EOF\n",
            lines.join("\n")
        );
        Ok(text.into_bytes())
    }
}

/// A colour as it looks on white paper.
pub fn on_white([red, green, blue, alpha]: [u8; 4]) -> [u8; 3] {
    [red, green, blue].map(|level| 255 - (u16::from(255 - level) * u16::from(alpha) / 255) as u8)
}

pub fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut encoder = flate2::read::ZlibEncoder::new(bytes, flate2::Compression::new(3));
    encoder
        .read_to_end(&mut packed)
        .expect("memory can be read");
    packed
}
