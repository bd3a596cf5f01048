//! Free text, and the arrows and boxes that are drawn on a whole figure.

use super::frame::positioned;
use crate::plot::color::Rgba;
use crate::plot::model::Object;
use crate::plot::scene::{Item, Path, Point, Rect, Stroke, Text, point};
use crate::plot::series::part::{dashes, line_width};
use crate::plot::text::{Block, Style};

fn stroke(object: &Object, color: &str) -> Option<Stroke> {
    Some(Stroke {
        color: object.paint(color)?,
        width: line_width(object, 0.8),
        dashes: dashes(object.word("linestyle"))?,
    })
}

/// The point of a text that lies at its position, as shares of its size.
fn pivot(object: &Object) -> Point {
    let share = |name| match object.word(name) {
        "left" | "top" | "cap" => 0.0,
        "right" | "bottom" => 1.0,
        "baseline" => 0.8,
        _ => 0.5,
    };
    point(share("horizontalalignment"), share("verticalalignment"))
}

/// An object's string, and the box behind it if it has one.
pub fn caption(object: &Object, style: Style, at: Point, angle: f64) -> (Option<Item>, Text) {
    let block = Block::new(&object.lines("string"), style, pivot(object).x);
    let text = block.place(at, pivot(object), angle);
    let (fill, edge) = (object.paint("backgroundcolor"), stroke(object, "edgecolor"));
    let outline =
        Rect::sized(Point::default(), block.size).grown(object.number("margin").clamp(0.0, 100.0));
    let path = Path::polygon(
        outline
            .corners()
            .map(|corner| text.origin + corner.turned(angle)),
    );
    (
        (fill.is_some() || edge.is_some()).then(|| Item::shape(path, fill, edge)),
        text,
    )
}

/// The two barbs and the tip of an arrow.
pub fn arrow_head(tail: Point, tip: Point, length: f64) -> [Point; 3] {
    let back = (tail - tip).direction() * length;
    [tip + back.turned(20.0), tip, tip + back.turned(-20.0)]
}

pub fn draw(note: &Object, page: Rect) -> Vec<Item> {
    let (shape, rect) = (note.word("shape"), positioned(note, "position", page));
    let style = Style::of(note, "color", "interpreter");
    let faded = |name| {
        note.color(name)
            .map(|(rgb, alpha)| Rgba::new(rgb, alpha * note.number("facealpha")))
    };
    match shape {
        "rectangle" => vec![Item::shape(
            Path::polygon(rect.corners()),
            faded("facecolor"),
            stroke(note, "color"),
        )],
        "ellipse" => vec![Item::shape(
            Path::ellipse(rect),
            faded("facecolor"),
            stroke(note, "color"),
        )],
        "textbox" => {
            let (margin, pivot) = (note.number("margin").clamp(0.0, 100.0), pivot(note));
            let (_, text) = caption(note, style, rect.grown(-margin).at(pivot.x, pivot.y), 0.0);
            let outline = if note.is_on("fitboxtotext") {
                text.bounds.grown(margin)
            } else {
                rect
            };
            vec![
                Item::shape(
                    Path::polygon(outline.corners()),
                    faded("backgroundcolor"),
                    stroke(note, "edgecolor"),
                ),
                Item::Text(text),
            ]
        }
        _ => {
            let [x, y, across, up] = note
                .numbers("position")
                .map(|share: f64| share.clamp(-4.0, 4.0));
            let (tail, tip) = (page.at(x, 1.0 - y), page.at(x + across, 1.0 - y - up));
            let head = |tail, tip| {
                let corners =
                    arrow_head(tail, tip, 0.8 * note.number("headlength").clamp(0.0, 100.0));
                Item::shape(
                    Path::polygon(corners),
                    Some(style.color),
                    Some(Stroke::solid(style.color, line_width(note, 0.8))),
                )
            };
            let mut items = vec![Item::shape(
                Path::line([tail, tip]),
                None,
                stroke(note, "color"),
            )];
            items.extend((shape != "line").then(|| head(tail, tip)));
            items.extend((shape == "doublearrow").then(|| head(tip, tail)));
            let (block, outward) = (
                Block::new(&note.lines("string"), style, 0.5),
                (tail - tip).direction(),
            );
            items.extend(
                (!block.is_empty())
                    .then(|| Item::Text(block.place_beside(tail + outward * 2.0, outward, 0.0))),
            );
            items
        }
    }
}
