//! The bar that shows what the colours mean.

use super::frame::{Decor, Frame, GAP, positioned};
use super::ruler::Ruler;
use crate::plot::color::Rgba;
use crate::plot::model::AXIS;
use crate::plot::scale::Scale;
use crate::plot::scene::{Image, Item, Path, Rect, point};

pub fn draw(frame: &Frame, decor: &mut Decor) {
    let Some(bar) = frame.attached(frame.axes, "colorbar") else {
        return;
    };
    let (location, area, used) = (bar.word("location"), frame.view.bounds, decor.bounds);
    let (thickness, gap) = (1.2 * frame.font_size, 2.0 * GAP);
    let inside = area.grown(-gap);
    let column =
        |x: f64, along: Rect| Rect::sized(point(x, along.min.y), point(thickness, along.size().y));
    let row =
        |y: f64, along: Rect| Rect::sized(point(along.min.x, y), point(along.size().x, thickness));
    let (mut rect, outward) = match location {
        "westoutside" => (column(used.min.x - gap - thickness, area), point(-1.0, 0.0)),
        "northoutside" => (row(used.min.y - gap - thickness, area), point(0.0, -1.0)),
        "southoutside" => (row(used.max.y + gap, area), point(0.0, 1.0)),
        "east" => (column(inside.max.x - thickness, inside), point(-1.0, 0.0)),
        "west" => (column(inside.min.x, inside), point(1.0, 0.0)),
        "north" => (row(inside.min.y, inside), point(0.0, 1.0)),
        "south" => (row(inside.max.y - thickness, inside), point(0.0, -1.0)),
        _ => (column(used.max.x + gap, area), point(1.0, 0.0)),
    };
    let (unplaced, palette) = (decor.bounds, &frame.contents.palette);
    if bar.is_set("position") {
        rect = positioned(bar, "position", frame.page);
    }
    let (is_upright, side) = (outward.y == 0.0, f64::from(outward.x + outward.y > 0.0));
    let reversed = bar.word("ydir") == "reverse";
    let mut pixels: Vec<Rgba> = palette.map.iter().map(|&rgb| rgb.into()).collect();
    if is_upright != reversed {
        pixels.reverse();
    }
    let ((width, height), from, to) = match is_upright {
        true => ((1, pixels.len()), rect.at(side, 1.0), rect.at(side, 0.0)),
        false => ((pixels.len(), 1), rect.at(0.0, side), rect.at(1.0, side)),
    };
    let scale = Scale {
        reversed,
        ..Scale::spanning(palette.limits[0], palette.limits[1], false)
    };
    let ruler = Ruler {
        frame,
        owner: bar,
        names: &AXIS[1],
        scale,
        from,
        to,
        outward,
        reach: [0.0, 2.5],
    };
    let ticks = ruler.ticks();
    decor.front.extend([
        Item::Image(Box::new(Image {
            bounds: rect,
            clip: rect,
            width,
            height,
            pixels,
        })),
        Item::shape(Path::polygon(rect.corners()), None, ruler.stroke()),
        ruler.marks(&ticks),
    ]);
    decor.bounds = decor.bounds.union(rect);
    ruler.write(decor, ticks, true);
    if let Some((_, title)) = frame.label(bar, "title", frame.cell.size().x) {
        decor.write(title.place(rect.at(0.5, 0.0) - point(0.0, gap), point(0.5, 1.0), 0.0));
    }
    if bar.is_set("position") {
        decor.bounds = unplaced;
    }
}
