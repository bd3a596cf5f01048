//! A scene as pixels.

use rustc_hash::FxHashMap;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, StrokeDash, Transform};

use super::coverage::{Coverage, blend};
use crate::ensure;
use crate::error::{Error, Result};
use crate::plot::color::Rgba;
use crate::plot::scene::{
    Image, Item, Mark, Marks, Path, Point, Scene, Shape, Step, Stroke, Text, point,
};
use crate::plot::text::{Font, SLANT};

const MOST_PIXELS: f64 = 2e8;
/// Solid lines of more steps, and larger sets of markers, are drawn through a [`Coverage`].
const MANY: usize = 400;

struct Canvas {
    pixmap: Pixmap,
    /// Pixels per point.
    zoom: f64,
}

fn paint(Rgba([red, green, blue, alpha]): Rgba, anti_alias: bool) -> Paint<'static> {
    let mut paint = Paint {
        anti_alias,
        ..Paint::default()
    };
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

/// Collects a glyph's outline.
struct Outline(PathBuilder);

impl ttf_parser::OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }
    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }
    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }
    fn close(&mut self) {
        self.0.close();
    }
}

impl Canvas {
    fn new(size: Point, zoom: f64) -> Result<Canvas> {
        let [width, height] = [size.x, size.y].map(|length| (length * zoom).round().max(1.0));
        ensure!(
            width * height <= MOST_PIXELS,
            "a picture of {width}x{height} pixels is too large"
        );
        let pixmap = Pixmap::new(width as u32, height as u32).ok_or_else(Error::out_of_memory)?;
        Ok(Canvas { pixmap, zoom })
    }

    /// The path in pixels. `snap` moves each coordinate.
    fn outline(&self, path: &Path, snap: impl Fn(f64) -> f64) -> Option<tiny_skia::Path> {
        let mut builder = PathBuilder::with_capacity(path.0.len(), path.0.len());
        let pixel = |at: Point| [at.x, at.y].map(|length| snap(length * self.zoom) as f32);
        for step in &path.0 {
            match *step {
                Step::Move(at) => builder.move_to(pixel(at)[0], pixel(at)[1]),
                Step::Line(at) => builder.line_to(pixel(at)[0], pixel(at)[1]),
                Step::Curve(points) => {
                    let [[x1, y1], [x2, y2], [x, y]] = points.map(pixel);
                    builder.cubic_to(x1, y1, x2, y2, x, y);
                }
                Step::Close => builder.close(),
            }
        }
        builder.finish()
    }

    /// With `crisp`, thin lines that are all level or upright are moved onto whole pixels.
    fn shape(&mut self, shape: &Shape, crisp: bool) {
        let steps = &shape.path.0;
        let is_polyline = || {
            steps
                .iter()
                .all(|step| matches!(step, Step::Move(_) | Step::Line(_)))
        };
        if let (
            None,
            Some(Stroke {
                color,
                width,
                dashes: [],
            }),
        ) = (shape.fill, shape.stroke)
            && steps.len() > MANY
            && is_polyline()
        {
            let mut coverage =
                Coverage::new(self.pixmap.width() as usize, self.pixmap.height() as usize);
            let radius = (width * self.zoom / 2.0).max(0.35);
            shape.path.segments().for_each(|(from, to)| {
                coverage.add_segment(from * self.zoom, to * self.zoom, radius)
            });
            return coverage.paint(&mut self.pixmap, [0, 0], color);
        }
        let mut width = shape.stroke.map_or(0.0, |stroke| stroke.width * self.zoom);
        let is_square = |(from, to): (Point, Point)| from.x == to.x || from.y == to.y;
        let snaps = crisp
            && !shape.tiled
            && (0.7..3.0).contains(&width)
            && shape.path.segments().all(is_square)
            && !steps.iter().any(|step| matches!(step, Step::Curve(_)));
        width = if snaps { width.round() } else { width };
        let snap = |x: f64| {
            if snaps {
                (x - width / 2.0).round() + width / 2.0
            } else {
                x
            }
        };
        let Some(path) = self.outline(&shape.path, snap) else {
            return;
        };
        let (bounds, identity) = (path.bounds(), Transform::identity());
        if let Some(fill) = shape
            .fill
            .filter(|_| bounds.width() > 0.01 && bounds.height() > 0.01)
        {
            self.pixmap.fill_path(
                &path,
                &paint(fill, !shape.tiled),
                FillRule::EvenOdd,
                identity,
                None,
            );
        }
        if let Some(stroke) = shape.stroke {
            let dashes = stroke
                .dash_lengths()
                .map(|length| length * self.zoom as f32)
                .collect();
            // A line of at most one pixel is drawn by a much faster method, which has no joins.
            let is_hairline = shape.tiled && width < 1.25;
            let pen = tiny_skia::Stroke {
                width: if is_hairline { width.min(1.0) } else { width } as f32,
                line_cap: if stroke.dashes.is_empty() && !is_hairline {
                    LineCap::Round
                } else {
                    LineCap::Butt
                },
                line_join: LineJoin::Round,
                dash: StrokeDash::new(dashes, 0.0),
                ..tiny_skia::Stroke::default()
            };
            self.pixmap
                .stroke_path(&path, &paint(stroke.color, true), &pen, identity, None);
        }
    }

    /// The fill and the edge of a marker in the middle of a square.
    fn stencils(&self, marks: &Marks, size: f64) -> Result<[Coverage; 2]> {
        let side = 2.0 * ((0.65 * size + marks.line_width) * self.zoom).ceil() + 1.0;
        let (extent, ink) = (
            point(side, side) * self.zoom.recip(),
            Some(Rgba([0, 0, 0, u8::MAX])),
        );
        let stencil = |fill, edge| -> Result<Coverage> {
            let mut canvas = Canvas::new(extent, self.zoom)?;
            canvas.shape(
                &marks.shape(&Mark {
                    at: extent * 0.5,
                    size,
                    fill,
                    edge,
                }),
                false,
            );
            Ok(Coverage {
                width: side as usize,
                levels: canvas
                    .pixmap
                    .pixels()
                    .iter()
                    .map(|pixel| pixel.alpha())
                    .collect(),
            })
        };
        Ok([stencil(ink, None)?, stencil(None, ink)?])
    }

    fn marks(&mut self, marks: &Marks) -> Result<()> {
        let mut stencils = FxHashMap::default();
        for mark in &marks.marks {
            let size = (mark.size * self.zoom * 4.0).round() as u32;
            if marks.marks.len() <= MANY || size > 400 {
                self.shape(&marks.shape(mark), false);
                continue;
            }
            let both = match stencils.get(&size) {
                Some(both) => both,
                None => stencils
                    .entry(size)
                    .or_insert(self.stencils(marks, f64::from(size) / 4.0 / self.zoom)?),
            };
            for (stencil, color) in both.iter().zip([mark.fill, mark.edge]) {
                let corner = [mark.at.x, mark.at.y]
                    .map(|length| (length * self.zoom) as isize - stencil.width as isize / 2);
                color
                    .into_iter()
                    .for_each(|color| stencil.paint(&mut self.pixmap, corner, color));
            }
        }
        Ok(())
    }

    /// Each pixel takes the mean of the image's pixels that it covers, or the one that it lies in.
    fn image(&mut self, image: &Image) {
        let (bounds, clip, zoom) = (image.bounds, image.clip, self.zoom);
        let spans = |[start, end]: [f64; 2], [low, high]: [f64; 2], count: usize, limit: u32| {
            let source = |pixel: f64| {
                (((pixel / zoom - start) / (end - start) * count as f64) as usize).min(count - 1)
            };
            let shown = (start.max(low) * zoom).round() as usize
                ..((end.min(high) * zoom).round() as usize).min(limit as usize);
            let span = |pixel: usize| match count as f64 > (end - start) * zoom {
                true => {
                    source(pixel as f64)..source(pixel as f64 + 1.0).max(source(pixel as f64) + 1)
                }
                false => source(pixel as f64 + 0.5)..source(pixel as f64 + 0.5) + 1,
            };
            shown.map(|pixel| (pixel, span(pixel))).collect::<Vec<_>>()
        };
        let cols = spans(
            [bounds.min.x, bounds.max.x],
            [clip.min.x, clip.max.x],
            image.width,
            self.pixmap.width(),
        );
        let rows = spans(
            [bounds.min.y, bounds.max.y],
            [clip.min.y, clip.max.y],
            image.height,
            self.pixmap.height(),
        );
        let width = self.pixmap.width() as usize;
        let pixels = self.pixmap.data_mut().as_chunks_mut().0;
        for (y, source_rows) in &rows {
            for (x, source_cols) in &cols {
                let mut sum = [0; 4];
                for color in source_rows
                    .clone()
                    .flat_map(|row| &image.pixels[row * image.width..][source_cols.clone()])
                {
                    sum = std::array::from_fn(|c| sum[c] + u32::from(color.0[c]));
                }
                let count = (source_rows.len() * source_cols.len()) as u32;
                blend(
                    &mut pixels[y * width + x],
                    Rgba(sum.map(|level| (level / count) as u8)),
                );
            }
        }
    }

    fn text(&mut self, text: &Text) {
        let placed = Transform::from_scale(self.zoom as f32, self.zoom as f32)
            .pre_translate(text.origin.x as f32, text.origin.y as f32)
            .pre_rotate(-text.angle as f32);
        for run in &text.runs {
            let (font, mut x) = (Font::get(run.bold), run.offset.x);
            let scale = run.size as f32 / f32::from(font.face.units_per_em());
            let lean = if run.italic {
                scale * SLANT as f32
            } else {
                0.0
            };
            for letter in run.text.chars() {
                let mut outline = Outline(PathBuilder::new());
                font.face.outline_glyph(font.glyph(letter), &mut outline);
                let transform = placed.pre_concat(Transform::from_row(
                    scale,
                    0.0,
                    lean,
                    -scale,
                    x as f32,
                    run.offset.y as f32,
                ));
                if let Some(path) = outline.0.finish() {
                    self.pixmap.fill_path(
                        &path,
                        &paint(run.color, true),
                        FillRule::Winding,
                        transform,
                        None,
                    );
                }
                x += font.advance(letter) * run.size;
            }
        }
    }
}

/// Colours by rows from the top, not premultiplied.
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    pub colors: Vec<[u8; 4]>,
}

/// `zoom` is the number of pixels per point.
pub fn render(scene: &Scene, zoom: f64) -> Result<Pixels> {
    let mut canvas = Canvas::new(scene.size, zoom)?;
    let Rgba([red, green, blue, alpha]) = scene.background;
    canvas
        .pixmap
        .fill(tiny_skia::Color::from_rgba8(red, green, blue, alpha));
    for item in &scene.items {
        match item {
            Item::Shape(shape) => canvas.shape(shape, true),
            Item::Marks(marks) => canvas.marks(marks)?,
            Item::Image(image) => canvas.image(image),
            Item::Text(text) => canvas.text(text),
        }
    }
    let (width, height) = (
        canvas.pixmap.width() as usize,
        canvas.pixmap.height() as usize,
    );
    let bytes = if alpha == u8::MAX {
        canvas.pixmap.take()
    } else {
        canvas.pixmap.take_demultiplied()
    };
    Ok(Pixels {
        width,
        height,
        colors: bytes.as_chunks().0.to_vec(),
    })
}
