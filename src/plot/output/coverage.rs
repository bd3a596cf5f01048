//! How much of each pixel a thing covers. Long lines and many markers are far quicker this way than
//! as outlines, because overlapping parts cost next to nothing.

use tiny_skia::Pixmap;

use crate::plot::color::Rgba;
use crate::plot::scene::{Point, Rect};

pub struct Coverage {
    pub width: usize,
    pub levels: Vec<u8>,
}

impl Coverage {
    pub fn new(width: usize, height: usize) -> Coverage {
        Coverage {
            width,
            levels: vec![0; width * height],
        }
    }

    /// Covers all that is within `radius` of a segment. Lengths are in pixels.
    pub fn add_segment(&mut self, from: Point, to: Point, radius: f64) {
        let (reach, step) = (radius + 0.5, to - from);
        let bounds = Rect::around([from, to]).grown(reach);
        let per_length = step.dot(step).max(1e-12).recip();
        // In each row, only a band around the line can be reached.
        let (slope, band) = if step.y.abs() > 1e-6 {
            (step.x / step.y, reach * step.length() / step.y.abs())
        } else {
            (0.0, f64::INFINITY)
        };
        let rows = self.levels.chunks_exact_mut(self.width).enumerate();
        for (row, levels) in rows
            .take((bounds.max.y + 0.5) as usize)
            .skip((bounds.min.y + 0.5) as usize)
        {
            let y = row as f64 + 0.5 - from.y;
            let middle = from.x + slope * y;
            let first = ((middle - band).max(bounds.min.x) + 0.5) as usize;
            let end = (((middle + band).min(bounds.max.x) + 0.5) as usize).min(self.width);
            for (col, level) in levels[..end]
                .iter_mut()
                .enumerate()
                .skip(first)
                .filter(|(_, level)| **level < u8::MAX)
            {
                let offset = Point {
                    x: col as f64 + 0.5 - from.x,
                    y,
                };
                let nearest = step * (offset.dot(step) * per_length).clamp(0.0, 1.0);
                *level = (*level).max(((reach - (offset - nearest).length()) * 255.0) as u8);
            }
        }
    }

    /// Paints a colour through it, with its top left corner at a pixel.
    pub fn paint(&self, pixmap: &mut Pixmap, [left, top]: [isize; 2], color: Rgba) {
        let (width, Rgba([red, green, blue, alpha])) = (pixmap.width() as usize, color);
        let rows = pixmap
            .data_mut()
            .as_chunks_mut::<4>()
            .0
            .chunks_exact_mut(width)
            .skip(top.max(0) as usize);
        for (pixels, levels) in rows.zip(
            self.levels
                .chunks_exact(self.width)
                .skip((-top).max(0) as usize),
        ) {
            let pairs = pixels
                .iter_mut()
                .skip(left.max(0) as usize)
                .zip(levels.iter().skip((-left).max(0) as usize));
            for (pixel, &level) in pairs.filter(|(_, level)| **level > 0) {
                blend(
                    pixel,
                    Rgba([
                        red,
                        green,
                        blue,
                        (u32::from(level) * u32::from(alpha) / 255) as u8,
                    ]),
                );
            }
        }
    }
}

/// Lays a colour over a premultiplied pixel.
#[inline]
pub fn blend(pixel: &mut [u8; 4], Rgba([red, green, blue, alpha]): Rgba) {
    let alpha = u32::from(alpha);
    for (under, over) in pixel.iter_mut().zip([red, green, blue, u8::MAX]) {
        *under = ((u32::from(over) * alpha + u32::from(*under) * (255 - alpha) + 127) / 255) as u8;
    }
}
