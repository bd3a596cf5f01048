//! A scene as SVG. Text stays text, and the letters that it needs are embedded.

use std::fmt::{self, Display, Formatter};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::raster::Pixels;
use crate::error::Result;
use crate::plot::color::Rgba;
use crate::plot::scene::{Image, Item, Path, Point, Rect, Scene, Shape, Step, Text};
use crate::plot::text::Font;

/// Some viewers blur images whatever they are told, so small ones are enlarged to about this size.
const SHARP_SIDE: usize = 256;

/// A length to a hundredth of a point.
struct Length(f64);

impl Display for Length {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        // The nudge keeps exact halves from rounding differently on different machines.
        write!(f, "{}", (self.0 * 100.0 + 1e-4).round() / 100.0 + 0.0)
    }
}

fn pair(at: Point) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{} {}", Length(at.x), Length(at.y)))
}

/// The attributes for a fill or stroke.
fn colored(role: &str, Rgba([red, green, blue, alpha]): Rgba) -> String {
    let opacity = format!(" {role}-opacity=\"{}\"", Length(f64::from(alpha) / 255.0));
    format!(
        " {role}=\"#{red:02x}{green:02x}{blue:02x}\"{}",
        if alpha < u8::MAX { &opacity } else { "" }
    )
}

fn commands(path: &Path) -> impl Display {
    fmt::from_fn(|f| {
        path.0.iter().try_for_each(|step| match *step {
            Step::Move(at) => write!(f, "M{}", pair(at)),
            Step::Line(at) => write!(f, "L{}", pair(at)),
            Step::Curve([a, b, c]) => write!(f, "C{} {} {}", pair(a), pair(b), pair(c)),
            Step::Close => f.write_str("Z"),
        })
    })
}

fn shape(shape: &Shape) -> String {
    if shape.path.0.is_empty() || shape.fill.is_none() && shape.stroke.is_none() {
        return String::new();
    }
    let mut style = shape
        .fill
        .map(|fill| colored("fill", fill))
        .unwrap_or_default();
    if let Some(stroke) = shape.stroke {
        style += &format!(
            "{} stroke-width=\"{}\"",
            colored("stroke", stroke.color),
            Length(stroke.width)
        );
        if !stroke.dashes.is_empty() {
            let lengths: Vec<_> = stroke
                .dash_lengths()
                .map(|length| Length(length.into()).to_string())
                .collect();
            style += &format!(
                " stroke-dasharray=\"{}\" stroke-linecap=\"butt\"",
                lengths.join(" ")
            );
        }
    } else if shape.tiled {
        style += " shape-rendering=\"crispEdges\"";
    }
    format!("<path d=\"{}\"{style}/>\n", commands(&shape.path))
}

fn placed(Rect { min, max }: Rect) -> String {
    let [x, y, width, height] = [min.x, min.y, max.x - min.x, max.y - min.y].map(Length);
    format!("x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"")
}

fn image(image: &Image) -> Result<String> {
    let [across, down] = [image.width, image.height].map(|count| {
        if count > 1 {
            SHARP_SIDE.div_ceil(count)
        } else {
            1
        }
    });
    let (width, height) = (image.width * across, image.height * down);
    let colors = (0..width * height)
        .map(|k| image.pixels[k / width / down * image.width + k % width / across].0)
        .collect();
    let data = BASE64_STANDARD.encode(
        Pixels {
            width,
            height,
            colors,
        }
        .png(72.0)?,
    );
    Ok(format!(
        "<svg {} viewBox=\"{} {}\"><image {} preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" \
         style=\"image-rendering:pixelated\" xlink:href=\"data:image/png;base64,{data}\"/></svg>\n",
        placed(image.clip),
        pair(image.clip.min),
        pair(image.clip.size()),
        placed(image.bounds),
    ))
}

fn text(text: &Text) -> String {
    let turn = if text.angle == 0.0 {
        String::new()
    } else {
        format!(" rotate({})", Length(-text.angle))
    };
    let mut element = format!(
        "<text xml:space=\"preserve\" transform=\"translate({}){turn}\">",
        pair(text.origin)
    );
    for run in &text.runs {
        element += &format!(
            "<tspan x=\"{}\" y=\"{}\" font-size=\"{}\"{}{}{}>{}</tspan>",
            Length(run.offset.x),
            Length(run.offset.y),
            Length(run.size),
            if run.bold {
                " font-weight=\"bold\""
            } else {
                ""
            },
            if run.italic {
                " font-style=\"italic\""
            } else {
                ""
            },
            colored("fill", run.color),
            run.text
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;"),
        );
    }
    element + "</text>\n"
}

pub fn render(scene: &Scene) -> Result<String> {
    let [width, height] = [scene.size.x, scene.size.y].map(Length);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}pt\" height=\"{height}pt\" viewBox=\"0 0 {width} {height}\">\n"
    );
    // Pictures in one web page share their fonts, so each says which letters it has.
    for (bold, weight) in [(false, "normal"), (true, "bold")] {
        let letters = Font::letters(scene, bold);
        if !letters.is_empty() {
            let data = BASE64_STANDARD.encode(Font::get(bold).subset(&letters)?);
            let range: Vec<_> = letters
                .iter()
                .map(|&letter| format!("U+{:X}", u32::from(letter)))
                .collect();
            svg += &format!(
                "<style>@font-face{{font-family:Figure;font-weight:{weight};unicode-range:{};src:url(data:font/ttf;base64,{data})}}</style>\n",
                range.join(",")
            );
        }
    }
    svg += &format!(
        "<rect width=\"{width}\" height=\"{height}\"{}/>\n<g fill=\"none\" fill-rule=\"evenodd\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\" font-family=\"Figure, 'DejaVu Sans Condensed', Helvetica, Arial, 'DejaVu Sans', sans-serif\">\n",
        colored("fill", scene.background)
    );
    for item in &scene.items {
        match item {
            Item::Shape(one) => svg += &shape(one),
            Item::Marks(marks) => svg.extend(marks.shapes().map(|mark| shape(&mark))),
            Item::Image(one) => svg += &image(one)?,
            Item::Text(one) => svg += &text(one),
        }
    }
    Ok(svg + "</g>\n</svg>\n")
}
