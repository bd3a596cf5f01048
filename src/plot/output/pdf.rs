//! A scene as a PDF of one page, whose text can be searched and copied.

use std::collections::BTreeSet;

use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, Str};

use super::bitmaps::deflated;
use crate::error::{Error, Result};
use crate::plot::color::Rgba;
use crate::plot::scene::{Image, Item, Path, Point, Rect, Scene, Shape, Step, Stroke, Text, point};
use crate::plot::text::{Font, SLANT};

const FONT_NAMES: [Name; 2] = [Name(b"Regular"), Name(b"Bold")];
const IDENTITY: SystemInfo = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

fn rounded(length: f64) -> f32 {
    ((length * 1000.0).round() / 1000.0) as f32
}

struct Document {
    pdf: Pdf,
    last_ref: Ref,
    content: Content,
    /// The characters in each weight. The code of one is its place here, from 1.
    letters: [Vec<char>; 2],
    /// The opacities of fill and stroke: those in force, and all that are used.
    opacity: [u8; 2],
    opacities: BTreeSet<[u8; 2]>,
    images: Vec<Ref>,
}

fn opacity_name([fill, stroke]: [u8; 2]) -> String {
    format!("Alpha{fill}-{stroke}")
}

impl Document {
    fn colors(&mut self, fill: Option<Rgba>, stroke: Option<Rgba>) {
        let levels = |color: Rgba| color.0.map(|level| rounded(f64::from(level) / 255.0));
        if let Some([red, green, blue, _]) = fill.map(levels) {
            self.content.set_fill_rgb(red, green, blue);
        }
        if let Some([red, green, blue, _]) = stroke.map(levels) {
            self.content.set_stroke_rgb(red, green, blue);
        }
        let opacity = [fill, stroke].map(|color| color.map_or(u8::MAX, Rgba::alpha));
        if std::mem::replace(&mut self.opacity, opacity) != opacity {
            self.opacities.insert(opacity);
            self.content
                .set_parameters(Name(opacity_name(opacity).as_bytes()));
        }
    }

    fn path(&mut self, path: &Path) {
        for step in &path.0 {
            match *step {
                Step::Move(at) => self.content.move_to(rounded(at.x), rounded(at.y)),
                Step::Line(at) => self.content.line_to(rounded(at.x), rounded(at.y)),
                Step::Curve(points) => {
                    let [[x1, y1], [x2, y2], [x, y]] = points.map(|at| [at.x, at.y].map(rounded));
                    self.content.cubic_to(x1, y1, x2, y2, x, y)
                }
                Step::Close => self.content.close_path(),
            };
        }
    }

    fn shape(&mut self, shape: &Shape) {
        // Viewers smooth every edge, so a tile overlaps its neighbours a little to hide the seams.
        let seam = shape
            .fill
            .filter(|fill| shape.tiled && fill.alpha() == u8::MAX);
        let stroke = shape.stroke.or(seam.map(|fill| Stroke::solid(fill, 0.4)));
        if shape.path.0.is_empty() || shape.fill.is_none() && stroke.is_none() {
            return;
        }
        self.colors(shape.fill, stroke.map(|stroke| stroke.color));
        if let Some(stroke) = stroke {
            let cap = if stroke.dashes.is_empty() {
                LineCapStyle::RoundCap
            } else {
                LineCapStyle::ButtCap
            };
            self.content
                .set_line_width(rounded(stroke.width))
                .set_line_cap(cap)
                .set_dash_pattern(stroke.dash_lengths(), 0.0);
        }
        self.path(&shape.path);
        match (shape.fill, stroke) {
            (Some(_), Some(_)) => self.content.fill_even_odd_and_stroke(),
            (Some(_), None) => self.content.fill_even_odd(),
            (None, _) => self.content.stroke(),
        };
    }

    fn image(&mut self, image: &Image) {
        let (colors, mask) = (self.last_ref.bump(), self.last_ref.bump());
        for (id, channels) in [(colors, 0..3), (mask, 3..4)] {
            let samples: Vec<u8> = image
                .pixels
                .iter()
                .flat_map(|pixel| &pixel.0[channels.clone()])
                .copied()
                .collect();
            let packed = deflated(&samples);
            let mut object = self.pdf.image_xobject(id, &packed);
            object.filter(Filter::FlateDecode);
            object
                .width(image.width as i32)
                .height(image.height as i32)
                .bits_per_component(8);
            if id == colors {
                object.s_mask(mask).color_space().device_rgb();
            } else {
                object.color_space().device_gray();
            }
        }
        self.colors(None, None);
        self.content.save_state();
        self.path(&Path::polygon(image.clip.corners()));
        let (size, corner) = (image.bounds.size(), image.bounds.at(0.0, 1.0));
        self.content
            .clip_nonzero()
            .end_path()
            .transform([size.x, 0.0, 0.0, -size.y, corner.x, corner.y].map(rounded));
        self.content
            .x_object(Name(format!("Image{}", self.images.len()).as_bytes()))
            .restore_state();
        self.images.push(colors);
    }

    fn text(&mut self, text: &Text) {
        for run in &text.runs {
            let (weight, start) = (
                usize::from(run.bold),
                text.origin + run.offset.turned(text.angle),
            );
            let code = |letter| {
                self.letters[weight]
                    .binary_search(&letter)
                    .map_or(0, |place| place as u16 + 1)
            };
            let codes: Vec<u8> = run
                .text
                .chars()
                .flat_map(|letter| code(letter).to_be_bytes())
                .collect();
            let [along, up] = [
                point(1.0, 0.0),
                point(if run.italic { SLANT } else { 0.0 }, -1.0),
            ]
            .map(|unit| unit.turned(text.angle));
            self.colors(Some(run.color), None);
            self.content
                .begin_text()
                .set_font(FONT_NAMES[weight], rounded(run.size));
            self.content
                .set_text_matrix([along.x, along.y, up.x, up.y, start.x, start.y].map(rounded));
            self.content.show(Str(&codes)).end_text();
        }
    }

    fn embed_font(&mut self, bold: bool) -> Result<Ref> {
        let [whole, glyphs, descriptor, file, to_unicode, to_glyphs] =
            std::array::from_fn(|_| self.last_ref.bump());
        let (font, letters) = (Font::get(bold), &self.letters[usize::from(bold)]);
        let subset = font.subset(&letters.iter().copied().collect())?;
        let face = ttf_parser::Face::parse(&subset, 0)
            .map_err(|cause| Error::new(format!("cannot embed the font: {cause}")))?;
        let name = Name(if bold {
            b"FIGURB+DejaVuSansCondensed-Bold"
        } else {
            b"FIGURE+DejaVuSansCondensed"
        });
        self.pdf
            .type0_font(whole)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(to_unicode);
        let mut cid_font = self.pdf.cid_font(glyphs);
        cid_font
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(to_glyphs);
        cid_font.widths().consecutive(
            1,
            letters
                .iter()
                .map(|&letter| rounded(font.advance(letter) * 1000.0)),
        );
        cid_font.finish();
        let thousandths = |units: i16| f32::from(units) * 1000.0 / f32::from(face.units_per_em());
        let extent = face.global_bounding_box();
        let [left, bottom, right, top] =
            [extent.x_min, extent.y_min, extent.x_max, extent.y_max].map(thousandths);
        self.pdf
            .font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(pdf_writer::Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(thousandths(face.ascender()))
            .descent(thousandths(face.descender()))
            .cap_height(729.0)
            .stem_v(if bold { 160.0 } else { 90.0 })
            .font_file2(file);
        self.pdf
            .stream(file, &deflated(&subset))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);
        let (mut meanings, mut glyph_numbers) =
            (UnicodeCmap::new(Name(b"Custom"), IDENTITY), vec![0, 0]);
        for (code, &letter) in (1..=u16::MAX).zip(letters) {
            meanings.pair(code, letter);
            glyph_numbers.extend(face.glyph_index(letter).unwrap_or_default().0.to_be_bytes());
        }
        self.pdf.cmap(to_unicode, &meanings.finish());
        self.pdf.stream(to_glyphs, &glyph_numbers);
        Ok(whole)
    }
}

pub fn render(scene: &Scene) -> Result<Vec<u8>> {
    let mut document = Document {
        pdf: Pdf::new(),
        last_ref: Ref::new(1),
        content: Content::new(),
        letters: [false, true].map(|bold| Font::letters(scene, bold).into_iter().collect()),
        opacity: [u8::MAX; 2],
        opacities: BTreeSet::new(),
        images: Vec::new(),
    };
    let [catalog, pages, page_ref, contents] = std::array::from_fn(|_| document.last_ref.bump());
    let [width, height] = [scene.size.x, scene.size.y].map(rounded);
    document
        .content
        .transform([1.0, 0.0, 0.0, -1.0, 0.0, height])
        .set_line_join(LineJoinStyle::RoundJoin);
    let paper = Path::polygon(Rect::sized(Point::default(), scene.size).corners());
    document.shape(&Shape::new(paper, Some(scene.background), None));
    for item in &scene.items {
        match item {
            Item::Shape(shape) => document.shape(shape),
            Item::Marks(marks) => marks.shapes().for_each(|shape| document.shape(&shape)),
            Item::Image(image) => document.image(image),
            Item::Text(text) => document.text(text),
        }
    }
    let mut fonts = Vec::new();
    for (weight, name) in FONT_NAMES.into_iter().enumerate() {
        if !document.letters[weight].is_empty() {
            fonts.push((name, document.embed_font(weight == 1)?));
        }
    }
    let Document {
        mut pdf,
        content,
        opacities,
        images,
        ..
    } = document;
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page_ref]).count(1);
    pdf.stream(contents, &deflated(&content.finish()))
        .filter(Filter::FlateDecode);
    let mut page = pdf.page(page_ref);
    page.parent(pages)
        .media_box(pdf_writer::Rect::new(0.0, 0.0, width, height))
        .contents(contents);
    let mut resources = page.resources();
    resources.fonts().pairs(fonts);
    let mut objects = resources.x_objects();
    for (number, image) in images.into_iter().enumerate() {
        objects.pair(Name(format!("Image{number}").as_bytes()), image);
    }
    objects.finish();
    let mut states = resources.ext_g_states();
    for opacity in opacities {
        let [fill, stroke] = opacity.map(|level| f32::from(level) / 255.0);
        let state = states.insert(Name(opacity_name(opacity).as_bytes()));
        state
            .start::<pdf_writer::writers::ExtGraphicsState>()
            .non_stroking_alpha(fill)
            .stroking_alpha(stroke);
    }
    states.finish();
    resources.finish();
    page.finish();
    Ok(pdf.finish())
}
