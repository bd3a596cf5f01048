//! Turning a figure into a scene.
//!
//! Axes without a position of their own get the largest box that leaves room in their cell for all
//! that surrounds it. That room depends on the ticks and the ticks depend on the box, so the box
//! shrinks until everything fits.

mod annotation;
mod clip;
mod colorbar;
mod decor;
mod frame;
mod legend;
mod painter;
mod projection;
mod ruler;
mod tracer;
mod walls;

use super::color::Rgba;
use super::contents::Contents;
use super::model::{Graphics, Id, Kind, Object};
use super::scene::{Item, Point, Rect, Scene, point};
use super::text::{Block, Style};
use frame::{Decor, Frame, length_in_points};

const MARGIN: f64 = 7.0;
const MOST_ROUNDS: usize = 6;
/// What surrounds axes may take this share of their cell on each side.
const GREATEST_INSET: f64 = 0.42;
const SCREEN: Point = point(1440.0, 810.0);

/// The size of a figure in points, on paper if that has been set.
pub fn figure_size(figure: &Object) -> Point {
    let (position, units, whole) = match figure.is_set("paperposition") {
        true => ("paperposition", "paperunits", point(612.0, 792.0)),
        false => (
            "position",
            if figure.is_set("position") {
                "units"
            } else {
                ""
            },
            SCREEN,
        ),
    };
    let [_, _, width, height] = figure.numbers(position);
    let size = length_in_points(point(width, height), figure.word(units), whole);
    point(size.x.clamp(30.0, 5000.0), size.y.clamp(30.0, 5000.0))
}

/// Axes and the room that they have.
struct Placing<'a> {
    contents: Contents<'a>,
    cell: Rect,
    /// Left, top, right and bottom; `None` for axes whose position is given.
    insets: Option<[f64; 4]>,
    font_size: f64,
}

fn sides(rect: Rect) -> [f64; 4] {
    [-rect.min.x, -rect.min.y, rect.max.x, rect.max.y]
}

impl<'a> Placing<'a> {
    fn new(contents: Contents<'a>, page: Rect, free: Rect, least_font: f64) -> Placing<'a> {
        let axes = contents.axes;
        let is_fixed = axes.is_set("position");
        let cell = match is_fixed {
            true => frame::positioned(axes, "position", page),
            false if axes.is_set("outerposition") => frame::positioned(axes, "outerposition", free),
            false => free,
        };
        let share = (cell.size().x / 420.0).min(cell.size().y / 315.0).max(0.0);
        let fitting = (2.0 * 10.5 * share.powf(0.3)).round() / 2.0;
        let font_size = axes
            .given_number("fontsize")
            .unwrap_or(fitting.clamp(least_font, 10.0));
        let margin = MARGIN * (2.0 * share).min(1.0);
        let (cell, insets) = if is_fixed {
            (cell, None)
        } else {
            (cell.grown(-margin), Some([0.0; 4]))
        };
        Placing {
            contents,
            cell,
            insets,
            font_size,
        }
    }

    fn frame(&self, page: Rect) -> Frame<'_> {
        let [left, top, right, bottom] = self.insets.unwrap_or_default();
        let inner = Rect {
            min: self.cell.min + point(left, top),
            max: self.cell.max - point(right, bottom),
        };
        Frame::new(
            &self.contents,
            inner,
            self.insets.map_or(page, |_| self.cell),
            page,
            self.font_size,
        )
    }

    /// Makes room for what sticks out of the cell, and says whether anything did.
    fn shrink(&mut self, page: Rect) -> bool {
        let Some(mut insets) = self.insets else {
            return false;
        };
        let (used, room) = (sides(self.frame(page).decor().bounds), sides(self.cell));
        let lengths = [self.cell.size().x, self.cell.size().y];
        for side in (0..4).filter(|&side| used[side] - room[side] > 0.25) {
            insets[side] =
                (insets[side] + used[side] - room[side]).min(GREATEST_INSET * lengths[side % 2]);
        }
        self.insets.replace(insets) != Some(insets)
    }

    /// Whether its box should line up with its neighbours'.
    fn aligns(&self) -> bool {
        let axes = self.contents.axes;
        axes.is_on("visible")
            && axes.numbers::<2>("view")[1] == 90.0
            && axes.word("coordinates") != "polar"
    }
}

/// Gives axes whose cells share a side the same inset there.
fn align(placings: &mut [Placing]) {
    let aligned = placings.iter().filter(|placing| placing.aligns());
    let others: Vec<_> = aligned
        .filter_map(|placing| Some((sides(placing.cell), placing.insets?)))
        .collect();
    for placing in placings.iter_mut().filter(|placing| placing.aligns()) {
        let (own, Some(insets)) = (sides(placing.cell), &mut placing.insets) else {
            continue;
        };
        for (edges, theirs) in &others {
            // A colour bar or an outside legend narrows only its own axes and their twin.
            let is_near = |side: usize| *edges == own || theirs[side] - insets[side] < 30.0;
            let shared: Vec<_> = (0..4)
                .filter(|&side| (edges[side] - own[side]).abs() < 2.0 && is_near(side))
                .collect();
            shared
                .into_iter()
                .for_each(|side| insets[side] = insets[side].max(theirs[side]));
        }
    }
}

/// Small axes get smaller text, but not below `least_font`.
pub fn scene(graphics: &Graphics, figure: Id, size: Point, least_font: f64) -> Scene {
    let page = Rect::sized(Point::default(), size);
    let of_kind = |kind| {
        graphics
            .children(figure)
            .filter(move |child| child.kind == kind)
    };
    let (mut items, mut on_top, mut free) = (Vec::new(), Vec::new(), page);
    for title in of_kind(Kind::Text).filter(|title| title.is_on("visible")) {
        let block = Block::new(
            &title.lines("string"),
            Style::of(title, "color", "interpreter"),
            0.5,
        );
        on_top.push(Item::Text(block.place(
            free.at(0.5, 0.0) + point(0.0, MARGIN),
            point(0.5, 0.0),
            0.0,
        )));
        free.min.y = (free.min.y + block.size.y + MARGIN).min(size.y / 2.0);
    }
    let placing =
        |axes: &Object| Placing::new(Contents::of(graphics, axes.id), page, free, least_font);
    let mut placings: Vec<_> = of_kind(Kind::Axes).map(placing).collect();
    for _ in 0..MOST_ROUNDS {
        if placings
            .iter_mut()
            .map(|placing| placing.shrink(page))
            .filter(|&shrank| shrank)
            .count()
            == 0
        {
            break;
        }
        align(&mut placings);
    }
    let mut drawn = Vec::new();
    for frame in placings.iter().map(|placing| placing.frame(page)) {
        let Decor { back, front, .. } = frame.decor();
        items.extend(back);
        let start = items.len();
        items.extend(painter::paint(&frame));
        drawn.push((frame, start..items.len()));
        items.extend(front);
    }
    for (frame, _) in &drawn {
        let sharing = drawn
            .iter()
            .filter(|(other, _)| other.view.bounds == frame.view.bounds);
        let data: Vec<&Item> = sharing
            .flat_map(|(_, range)| &items[range.clone()])
            .collect();
        on_top.extend(legend::inside(frame, &data));
    }
    items.append(&mut on_top);
    for note in of_kind(Kind::Annotation).filter(|note| note.is_on("visible")) {
        items.extend(annotation::draw(note, page));
    }
    Scene {
        size,
        background: graphics[figure].paint("color").unwrap_or(Rgba::CLEAR),
        items,
    }
}
