//! Axes at a certain size, and the means to write in and around them.

use super::projection::Projection;

use crate::plot::contents::Contents;
use crate::plot::model::{Kind, Object};
use crate::plot::scene::{Item, Point, Rect, Text, point};
use crate::plot::series::part::Vertex;
use crate::plot::text::{Block, Style};

/// The room between a thing and its label.
pub const GAP: f64 = 4.0;

/// `whole` is the size that normalized units are shares of.
pub fn length_in_points(length: Point, units: &str, whole: Point) -> Point {
    match units {
        "normalized" => point(length.x * whole.x, length.y * whole.y),
        "inches" => length * 72.0,
        "centimeters" => length * (72.0 / 2.54),
        "points" => length,
        _ => length * 0.75,
    }
}

/// The rectangle in a position property, kept near the page.
pub fn positioned(object: &Object, name: &str, page: Rect) -> Rect {
    let [left, bottom, width, height] = object.numbers(name);
    let units = if object.kind == Kind::Axes {
        object.word("units")
    } else {
        "normalized"
    };
    let [start, size] = [point(left, bottom), point(width, height)].map(|length| {
        let length = length_in_points(length, units, page.size());
        [length.x / page.size().x, length.y / page.size().y].map(|share| share.clamp(-4.0, 4.0))
    });
    page.part([start[0], start[1], size[0], size[1]])
}

/// What is drawn behind and in front of the data.
pub struct Decor {
    pub back: Vec<Item>,
    pub front: Vec<Item>,
    /// The box and all that surrounds it.
    pub bounds: Rect,
}

impl Decor {
    pub fn write(&mut self, text: Text) {
        if !text.runs.is_empty() {
            self.bounds = self.bounds.union(text.bounds);
            self.front.push(Item::Text(text));
        }
    }
}

pub struct Frame<'a> {
    pub contents: &'a Contents<'a>,
    pub axes: &'a Object,
    pub view: Projection,
    /// The room for the axes and their labels.
    pub cell: Rect,
    pub page: Rect,
    pub font_size: f64,
}

impl<'a> Frame<'a> {
    pub fn new(
        contents: &'a Contents,
        inner: Rect,
        cell: Rect,
        page: Rect,
        font_size: f64,
    ) -> Frame<'a> {
        let (axes, view) = (contents.axes, Projection::new(contents, inner));
        Frame {
            contents,
            axes,
            view,
            cell,
            page,
            font_size: font_size.clamp(1.0, 500.0),
        }
    }

    /// A data point in the unit cube. A dimension that is seen end-on has no limits.
    #[inline]
    pub fn unit(&self, at: Vertex) -> Vertex {
        [0, 1, 2].map(|dim| match self.view.shows(dim) {
            true => self.contents.scales[dim].unit(at[dim]),
            false => at[dim] * 0.0,
        })
    }

    /// The visible object that a property of the axes refers to.
    pub fn attached(&self, owner: &Object, name: &str) -> Option<&'a Object> {
        self.contents
            .graphics
            .linked(owner, name)
            .filter(|object| object.is_on("visible"))
    }

    /// An object's own style, at a size relative to the axes' unless it has one.
    pub fn style(
        &self,
        object: &Object,
        color: &str,
        interpreter: &str,
        relative_size: f64,
    ) -> Style {
        let mut style = Style::of(object, color, interpreter);
        if !object.is_set("fontsize") {
            style.size = (self.font_size * relative_size).clamp(1.0, 500.0);
        }
        style
    }

    /// The title or an axis label of `owner`, made smaller if it is longer than `room`.
    pub fn label(&self, owner: &Object, name: &str, room: f64) -> Option<(&'a Object, Block)> {
        let label = self.attached(owner, name)?;
        let multiplier = if name == "title" {
            "titlefontsizemultiplier"
        } else {
            "labelfontsizemultiplier"
        };
        let relative_size = if owner.kind == Kind::Axes {
            owner.number(multiplier)
        } else {
            1.0
        };
        let mut style = self.style(label, "color", "interpreter", relative_size);
        if !label.is_set("fontweight") && name == "title" {
            style.bold = owner.word("titlefontweight") == "bold";
        }
        if !label.is_set("color") {
            style.color = owner
                .paint(&name.replace("label", "color"))
                .unwrap_or(style.color);
        }
        let lines = label.lines("string");
        let mut block = Block::new(&lines, style, 0.5);
        if block.size.x > room {
            style.size *= (room / block.size.x).max(0.5);
            block = Block::new(&lines, style, 0.5);
        }
        Some((label, block)).filter(|(_, block)| !block.is_empty())
    }

    /// Writes a label beside a point, slid along its side to stay in the cell, unless it has a position.
    pub fn write_label(
        &self,
        decor: &mut Decor,
        (label, block): (&Object, Block),
        at: Point,
        outward: Point,
        angle: f64,
    ) {
        if let Some(at) = self.text_anchor(label).filter(|_| label.is_set("position")) {
            return decor.write(block.place(at, point(0.5, 0.5), angle));
        }
        let Rect { min, max } = block.place_beside(at, outward, angle).bounds;
        let slide = |before: f64, after: f64, is_free: bool| {
            f64::from(is_free) * (before.max(0.0) + after.min(0.0))
        };
        let (before, after) = (self.cell.min - min, self.cell.max - max);
        let shift = point(
            slide(before.x, after.x, outward.x == 0.0),
            slide(before.y, after.y, outward.y == 0.0),
        );
        decor.write(block.place_beside(at + shift, outward, angle));
    }

    /// Where a text object stands; `None` if that is far outside the axes.
    pub fn text_anchor(&self, text: &Object) -> Option<Point> {
        let (position, area): (Vertex, _) = (text.numbers("position"), self.view.bounds);
        let at = match text.word("units") {
            "data" => self.view.place(self.unit(position)),
            units => {
                let offset = length_in_points(point(position[0], position[1]), units, area.size());
                area.at(0.0, 1.0) + point(offset.x, -offset.y)
            }
        };
        Some(at).filter(|&at| {
            area.grown(0.3 * area.size().x.max(area.size().y))
                .contains(at)
        })
    }
}
