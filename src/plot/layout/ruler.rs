//! One edge of axes or of a colour bar, with ticks and labels that do not collide.

use super::frame::{Decor, Frame, GAP};
use crate::plot::model::{AxisNames, Object};
use crate::plot::scale::Scale;
use crate::plot::scene::{Item, Path, Point, Rect, Stroke, Text, point};
use crate::plot::series::part::line_width;
use crate::plot::text::Block;

pub struct Ruler<'a> {
    pub frame: &'a Frame<'a>,
    pub owner: &'a Object,
    pub names: &'static AxisNames,
    pub scale: Scale,
    pub from: Point,
    pub to: Point,
    /// The direction away from the box.
    pub outward: Point,
    /// How far ticks reach into and out of the box.
    pub reach: [f64; 2],
}

#[derive(Default)]
pub struct Ticks {
    pub major: Vec<f64>,
    pub minor: Vec<f64>,
    pub labels: Vec<Text>,
}

/// Whether neighbours come too close. Slanted labels need only their height between them.
fn crowded(labels: &[Text]) -> bool {
    labels.windows(2).any(|pair| {
        let size = pair[0].runs[0].size;
        if pair[0].angle % 90.0 != 0.0 {
            return (pair[1].origin - pair[0].origin)
                .turned(-pair[0].angle)
                .y
                .abs()
                < size;
        }
        let (room, bounds) = (point(0.6 * size, 0.1 * size), pair[0].bounds);
        Rect {
            min: bounds.min - room,
            max: bounds.max + room,
        }
        .overlaps(pair[1].bounds)
    })
}

impl Ruler<'_> {
    fn at(&self, value: f64) -> Point {
        self.from.toward(self.to, self.scale.unit(value))
    }

    fn is_upright(&self) -> bool {
        self.outward.x.abs() > 0.95
    }

    /// The labels of the ticks that are within the limits. Given labels repeat if they are too few.
    fn labels(&self, ticks: &[f64], angle: f64) -> Vec<Text> {
        let mut style = self
            .frame
            .style(self.owner, self.names.color, "ticklabelinterpreter", 1.0);
        let texts = match self.owner.is_set(self.names.tick_label) {
            true => self.owner.lines(self.names.tick_label),
            false => {
                style = style.in_tex();
                self.scale.labels(ticks)
            }
        };
        let shown = ticks
            .iter()
            .zip(texts.iter().cycle())
            .filter(|(tick, _)| self.scale.contains(**tick));
        let label = |(&tick, text): (&f64, &String)| {
            let (block, at) = (
                Block::new(&[text], style, 0.5),
                self.at(tick) + self.outward * (self.reach[1] + GAP),
            );
            if angle == 0.0 || self.is_upright() {
                return block.place_beside(at, self.outward, angle);
            }
            let ends_at_tick = (angle.to_radians().sin() > 0.0) == (self.outward.y > 0.0);
            block.place(at + self.outward, point(ends_at_tick.into(), 0.5), angle)
        };
        shown
            .map(label)
            .filter(|label| !label.runs.is_empty())
            .collect()
    }

    pub fn ticks(&self) -> Ticks {
        let (owner, names) = (self.owner, self.names);
        let is_given = owner.is_set(names.tick);
        let mut major = if is_given {
            owner.array(names.tick).to_vec()
        } else {
            self.scale.ticks(0)
        };
        let mut labels = self.labels(&major, owner.number(names.rotation));
        let is_free = !is_given && !owner.is_set(names.tick_label);
        for sparseness in 1..if is_free { 8 } else { 0 } {
            let fewer = self.scale.ticks(sparseness);
            if !crowded(&labels) || fewer.len() < 2 {
                break;
            }
            (labels, major) = (self.labels(&fewer, owner.number(names.rotation)), fewer);
        }
        if crowded(&labels)
            && owner.is_set(names.tick_label)
            && !owner.is_set(names.rotation)
            && !self.is_upright()
        {
            labels = self.labels(&major, 45.0);
        }
        let every = |stride: usize| labels.iter().step_by(stride).cloned().collect::<Vec<_>>();
        let labels = (1..=labels.len())
            .map(every)
            .find(|kept| !crowded(kept))
            .unwrap_or_default();
        major.retain(|&tick| self.scale.contains(tick));
        Ticks {
            minor: self.scale.minor_ticks(&major),
            major,
            labels,
        }
    }

    pub fn stroke(&self) -> Option<Stroke> {
        Some(Stroke::solid(
            self.owner.paint(self.names.color)?,
            line_width(self.owner, 0.6),
        ))
    }

    /// The line and its tick marks.
    pub fn marks(&self, ticks: &Ticks) -> Item {
        let mut path = Path::line([self.from, self.to]);
        let has_minor = self.owner.is_on(self.names.minor_tick)
            || self.scale.log && !self.owner.is_set(self.names.minor_tick);
        for (values, share) in [
            (&ticks.major[..], 1.0),
            (if has_minor { &ticks.minor } else { &[] }, 0.55),
        ] {
            for &value in values {
                path.add_line(
                    [-self.reach[0], self.reach[1]]
                        .map(|reach| self.at(value) + self.outward * (reach * share)),
                );
            }
        }
        Item::shape(path, None, self.stroke())
    }

    /// Writes the tick labels, if `shows_ticks`, and beyond them the axis label.
    pub fn write(&self, decor: &mut Decor, ticks: Ticks, shows_ticks: bool) {
        let corners = ticks.labels.iter().flat_map(|label| label.bounds.corners());
        let beyond = corners
            .map(|corner| (corner - self.from).dot(self.outward))
            .fold(self.reach[1], f64::max);
        ticks
            .labels
            .into_iter()
            .filter(|_| shows_ticks)
            .for_each(|label| decor.write(label));
        let cell = self.frame.cell.size();
        let room = if self.is_upright() { cell.y } else { cell.x };
        let Some(label) = self.frame.label(self.owner, self.names.label, room) else {
            return;
        };
        let along = if self.to.x < self.from.x {
            self.from - self.to
        } else {
            self.to - self.from
        };
        let slope = if self.is_upright() {
            90.0
        } else {
            -along.y.atan2(along.x).to_degrees() + 0.0
        };
        let angle = label.0.given_number("rotation").unwrap_or(slope);
        let at = self.from.toward(self.to, 0.5) + self.outward * (beyond + GAP);
        if angle == slope && angle % 90.0 != 0.0 && !label.0.is_set("position") {
            return decor.write(label.1.place(
                at,
                point(0.5, (self.outward.y < 0.0).into()),
                angle,
            ));
        }
        self.frame
            .write_label(decor, label, at, self.outward, angle);
    }
}
