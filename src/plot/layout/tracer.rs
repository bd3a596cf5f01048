//! The path of a line, thinned if it is long.

use crate::plot::scene::{Path, Point, Step};

/// Of a long line's successive points within this width, only the ends and the extremes show.
const COLUMN_WIDTH: f64 = 0.2;

/// Builds the path of a line, leaving out the points of a long one that make no difference.
#[derive(Default)]
pub struct Tracer {
    path: Path,
    thins: bool,
    column: i64,
    /// The highest, the lowest and the last of the column's points after its first.
    pending: Option<[Point; 3]>,
}

impl Tracer {
    pub fn new(thins: bool) -> Tracer {
        Tracer {
            thins,
            ..Tracer::default()
        }
    }

    pub fn finish(mut self) -> Path {
        self.flush();
        self.path
    }

    fn flush(&mut self) {
        if let Some([top, bottom, last]) = self.pending.take() {
            let extremes = [top, bottom].into_iter().filter(|&extreme| extreme != last);
            self.path.0.extend(extremes.chain([last]).map(Step::Line));
        }
    }

    pub fn start(&mut self, at: Point) {
        self.flush();
        self.column = i64::MIN;
        self.path.0.push(Step::Move(at));
    }

    #[inline]
    pub fn go(&mut self, to: Point) {
        let column = (to.x * COLUMN_WIDTH.recip()) as i64;
        if self.thins && column == self.column {
            let [top, bottom, last] = self.pending.get_or_insert([to; 3]);
            *last = to;
            if to.y < top.y {
                *top = to;
            } else if to.y > bottom.y {
                *bottom = to;
            }
        } else {
            self.flush();
            self.column = column;
            self.path.0.push(Step::Line(to));
        }
    }
}
