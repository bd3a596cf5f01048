//! Legends. One with no location of its own goes where it hides the least data.

use super::frame::{Decor, Frame, GAP, positioned};
use crate::plot::model::Object;
use crate::plot::scene::{Item, Mark, Marks, Path, Point, Rect, Step, Stroke, point};
use crate::plot::series::part::{Palette, Part, Pen, Tint};
use crate::plot::series::parts;
use crate::plot::text::Block;

/// Places as shares of the free width and height, best first.
const PLACES: [(f64, f64); 8] = [
    (1.0, 0.0),
    (0.0, 0.0),
    (1.0, 1.0),
    (0.0, 1.0),
    (1.0, 0.5),
    (0.0, 0.5),
    (0.5, 0.0),
    (0.5, 1.0),
];

struct Table<'a> {
    legend: &'a Object,
    title: Block,
    /// Each entry with the left end of its middle line.
    entries: Vec<(&'a Object, Block, Point)>,
    key: Point,
    size: Point,
}

impl<'a> Table<'a> {
    fn of(frame: &Frame<'a>) -> Option<Table<'a>> {
        let legend = frame.attached(frame.axes, "legend")?;
        let style = frame.style(legend, "textcolor", "interpreter", 0.9);
        let labelled =
            |series: &'a Object| (series, Block::new(&series.lines("displayname"), style, 0.0));
        let listed = frame
            .contents
            .graphics
            .legend_entries(legend)
            .into_iter()
            .map(labelled);
        let listed: Vec<_> = listed.filter(|(_, label)| !label.is_empty()).collect();
        let row_height = listed
            .iter()
            .map(|(_, label)| label.size.y)
            .reduce(f64::max)?
            + 0.3 * style.size;
        let fitting_rows = ((frame.cell.size().y * 0.75 / row_height) as usize).max(1);
        let rows = match legend.given_number("numcolumns") {
            Some(columns) => listed.len().div_ceil((columns as usize).max(1)),
            None if legend.word("orientation") == "horizontal" => 1,
            None => listed.len().div_ceil(listed.len().div_ceil(fitting_rows)),
        };
        let title = frame
            .label(legend, "title", f64::INFINITY)
            .map(|(_, block)| block)
            .unwrap_or_default();
        let (key, top) = (
            point(2.2, 0.8) * style.size,
            title.size.y + if title.is_empty() { 2.5 } else { 5.0 },
        );
        let (mut entries, mut left) = (Vec::new(), GAP);
        for column in listed.chunks(rows) {
            for (row, (series, label)) in column.iter().enumerate() {
                entries.push((
                    *series,
                    label.clone(),
                    point(left, top + (row as f64 + 0.5) * row_height),
                ));
            }
            left += key.x
                + 2.5 * GAP
                + column
                    .iter()
                    .map(|(_, label)| label.size.x)
                    .fold(0.0, f64::max);
        }
        let size = point(
            (left - 0.5 * GAP).max(title.size.x + 2.0 * GAP),
            top + rows as f64 * row_height + 2.5,
        );
        Some(Table {
            legend,
            title,
            entries,
            key,
            size,
        })
    }

    /// Its rectangle at shares of the room that it leaves in `area`.
    fn within(&self, area: Rect, (across, down): (f64, f64)) -> Rect {
        let free = Rect {
            min: area.min,
            max: area.max - self.size,
        };
        Rect::sized(free.at(across, down), self.size)
    }

    fn draw(&self, rect: Rect, palette: &Palette) -> Vec<Item> {
        let mut items = Vec::new();
        if self.legend.is_on("box") {
            let edge = self
                .legend
                .paint("edgecolor")
                .map(|color| Stroke::solid(color, 0.5));
            items.push(Item::shape(
                Path::polygon(rect.corners()),
                self.legend.paint("color"),
                edge,
            ));
        }
        if !self.title.is_empty() {
            items.push(Item::Text(self.title.place(
                rect.at(0.5, 0.0) + point(0.0, GAP),
                point(0.5, 0.0),
                0.0,
            )));
        }
        for (series, label, offset) in &self.entries {
            let start = rect.min + *offset;
            items.extend(key(
                series,
                Rect::sized(start - point(0.0, self.key.y / 2.0), self.key),
                palette,
            ));
            items.push(Item::Text(label.place(
                start + point(self.key.x + GAP, 0.0),
                point(0.0, 0.5),
                0.0,
            )));
        }
        items
    }
}

/// A sample of a series: one of each kind of part that it has.
fn key(series: &Object, room: Rect, palette: &Palette) -> Vec<Item> {
    let color = |tint: &Tint| tint.at(tint.data().map_or(0, |colors| colors.count() / 2), palette);
    let stroke = |pen: &Pen| {
        Some(Stroke {
            color: color(&pen.tint)?,
            width: pen.width,
            dashes: pen.dashes,
        })
    };
    let (line, block) = (
        Path::line([room.at(0.0, 0.5), room.at(1.0, 0.5)]),
        Path::polygon(room.corners()),
    );
    let mut samples = [None, None, None];
    for part in parts(series) {
        let (layer, sample) = match &part {
            Part::Faces { fill, edge, .. } => (
                0,
                Item::shape(
                    block.clone(),
                    fill.as_ref().and_then(color),
                    edge.as_ref().and_then(stroke),
                ),
            ),
            Part::Region { fill, .. } => (0, Item::shape(block.clone(), color(fill), None)),
            Part::Curve { pen, .. } | Part::Arrows { pen, .. } | Part::Level { pen, .. } => {
                (1, Item::shape(line.clone(), None, stroke(pen)))
            }
            Part::Marks { markers, .. } => {
                let size = markers.sizes[0]
                    .min(room.size().y * if markers.symbol == '.' { 3.6 } else { 1.2 });
                let [fill, edge] =
                    [&markers.fill, &markers.edge].map(|tint| tint.as_ref().and_then(color));
                let marks = vec![Mark {
                    at: room.at(0.5, 0.5),
                    size,
                    fill,
                    edge,
                }];
                (
                    2,
                    Item::Marks(Marks {
                        symbol: markers.symbol,
                        line_width: markers.line_width,
                        marks,
                    }),
                )
            }
            Part::Image { .. } | Part::Caption { .. } => continue,
        };
        samples[layer].get_or_insert(sample);
    }
    samples.into_iter().flatten().collect()
}

/// A location as shares of the width and height.
fn compass(location: &str) -> (f64, f64) {
    let share = |first, last| {
        if location.contains(first) {
            0.0
        } else if location.contains(last) {
            1.0
        } else {
            0.5
        }
    };
    if location.starts_with("best") || location == "none" {
        PLACES[0]
    } else {
        (share("west", "east"), share("north", "south"))
    }
}

fn is_outside(legend: &Object) -> bool {
    legend.word("location").ends_with("outside") && !legend.is_set("position")
}

pub fn outside(frame: &Frame, decor: &mut Decor) {
    let Some(table) = Table::of(frame).filter(|table| is_outside(table.legend)) else {
        return;
    };
    let (place, mut area, used) = (
        compass(table.legend.word("location")),
        frame.view.bounds,
        decor.bounds.grown(1.5 * GAP),
    );
    match place.0 == 0.5 {
        true => (area.min.y, area.max.y) = (used.min.y - table.size.y, used.max.y + table.size.y),
        false => (area.min.x, area.max.x) = (used.min.x - table.size.x, used.max.x + table.size.x),
    }
    let rect = table.within(area, place);
    decor.bounds = decor.bounds.union(rect);
    decor
        .front
        .extend(table.draw(rect, &frame.contents.palette));
}

/// A measure of how much data lies in a rectangle.
fn hidden(item: &Item, rect: Rect) -> usize {
    match item {
        Item::Marks(marks) => {
            3 * marks
                .marks
                .iter()
                .filter(|mark| rect.grown(mark.size / 2.0).contains(mark.at))
                .count()
        }
        Item::Shape(shape) => {
            let near = shape
                .path
                .segments()
                .filter(|&(from, to)| Rect::around([from, to]).overlaps(rect));
            let samples = |(from, to): (Point, Point)| {
                let count = ((to - from).length() / 3.0) as usize + 1;
                (0..count)
                    .filter(|&k| rect.contains(from.toward(to, k as f64 / count as f64)))
                    .count()
            };
            let middle = rect.at(0.5, 0.5);
            let passes_above = |(from, to): &(Point, Point)| {
                (from.x < middle.x) != (to.x < middle.x)
                    && from.toward(*to, (middle.x - from.x) / (to.x - from.x)).y < middle.y
            };
            let is_filled =
                shape.fill.is_some() && matches!(shape.path.0.last(), Some(Step::Close));
            let covers = is_filled && shape.path.segments().filter(passes_above).count() % 2 == 1;
            near.map(samples).sum::<usize>() + 50 * usize::from(covers)
        }
        Item::Image(_) | Item::Text(_) => 0,
    }
}

pub fn inside(frame: &Frame, data: &[&Item]) -> Vec<Item> {
    let Some(table) = Table::of(frame).filter(|table| !is_outside(table.legend)) else {
        return Vec::new();
    };
    let (legend, area) = (table.legend, frame.view.bounds.grown(-1.5 * GAP));
    let rect = if legend.is_set("position") {
        Rect::sized(
            positioned(legend, "position", frame.page).at(0.5, 0.5) - table.size * 0.5,
            table.size,
        )
    } else if legend.is_set("location") && legend.word("location") != "best" {
        table.within(area, compass(legend.word("location")))
    } else {
        let cost = |&place: &(f64, f64)| {
            data.iter()
                .map(|item| hidden(item, table.within(area, place)))
                .sum::<usize>()
        };
        table.within(
            area,
            PLACES.into_iter().min_by_key(cost).unwrap_or(PLACES[0]),
        )
    };
    table.draw(rect, &frame.contents.palette)
}
