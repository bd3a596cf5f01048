//! Measured text, ready to be placed.

use super::tex::{Style, typeset};
use crate::plot::scene::{Point, Rect, Run, Text, point};

/// How far letters reach above and below the baseline, in units of the font size.
const ASCENT: f64 = 0.82;
const DESCENT: f64 = 0.2;
const LEADING: f64 = 0.18;

/// Lines of text whose top left corner is the origin.
#[derive(Clone, Debug, Default)]
pub struct Block {
    runs: Vec<Run>,
    pub size: Point,
}

impl Block {
    /// `align` is 0 for lines that are flush left, 0.5 for centred ones and 1 for flush right.
    pub fn new(lines: &[impl AsRef<str>], style: Style, align: f64) -> Block {
        let lines = lines.iter().flat_map(|line| line.as_ref().split('\n'));
        let lines: Vec<_> = lines.map(|line| typeset(line, style)).collect();
        let width = lines
            .iter()
            .fold(0.0, |most: f64, (_, width)| most.max(*width));
        let mut block = Block::default();
        let mut top = 0.0;
        for (runs, own_width) in lines {
            let reach = |least: f64, of: &dyn Fn(&Run) -> f64| {
                runs.iter().map(of).fold(least * style.size, f64::max)
            };
            let baseline = top + reach(ASCENT, &|run| run.size * ASCENT - run.offset.y);
            block.size = point(
                width,
                baseline + reach(DESCENT, &|run| run.size * DESCENT + run.offset.y),
            );
            top = block.size.y + LEADING * style.size;
            let shift = point((width - own_width) * align, baseline);
            let shown = runs.into_iter().filter(|run| !run.text.is_empty());
            block.runs.extend(shown.map(|run| Run {
                offset: run.offset + shift,
                ..run
            }));
        }
        block
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Placed so that the point at the shares `pivot` of its size lies `at`, and turned about that.
    pub fn place(&self, at: Point, pivot: Point, angle: f64) -> Text {
        let own = Rect::sized(Point::default(), self.size);
        let origin = at - own.at(pivot.x, pivot.y).turned(angle);
        let bounds = Rect::around(own.corners().map(|corner| origin + corner.turned(angle)));
        Text {
            origin,
            angle,
            runs: self.runs.clone(),
            bounds,
        }
    }

    /// Placed so that it touches `at` and lies on the `outward` side of it.
    pub fn place_beside(&self, at: Point, outward: Point, angle: f64) -> Text {
        let middle = point(0.5, 0.5);
        let half = self.place(at, middle, angle).bounds.size() * 0.5;
        let side = |component: f64| (component * 4.0).clamp(-1.0, 1.0);
        self.place(
            at + point(half.x * side(outward.x), half.y * side(outward.y)),
            middle,
            angle,
        )
    }
}
