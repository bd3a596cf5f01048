//! Running a formula block by block.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Formula, Node};
use crate::error::Result;
use crate::ops::arithmetic::{power_is_complex, real_power};
use crate::ops::broadcast::{Stretch, zip_run};
use crate::ops::elementary::SQRT;
use crate::ops::reduce::Source;
use crate::ops::{Mapper, Pairing, powers};
use crate::syntax::{BinaryOp, UnaryOp};
use crate::value::parallel::{PIECE, Writer, produce, vectorized};
use crate::value::{self, Index, Scalar, Shape, Tensor, Value};

/// Elements at a time: the few blocks in use fit in the first-level cache.
const BLOCK: usize = 512;

/// Evenly spaced rows and columns of an array.
#[derive(Clone, Copy)]
pub struct Window {
    start: usize,
    rows: usize,
    row_step: isize,
    col_step: isize,
}

impl Window {
    const WHOLE: Window = Window {
        start: 0,
        rows: usize::MAX,
        row_step: 1,
        col_step: 0,
    };

    pub fn new(indexes: &[Index], array: &Shape) -> Option<Window> {
        let spacing = |index: &Index| match *index {
            Index::All => Some((0, 1)),
            Index::At(start) => Some((start, 1)),
            Index::Stepped { start, step, .. } => Some((start, step)),
            Index::Listed { .. } => None,
        };
        let (row, row_step) = spacing(indexes.first()?)?;
        let [rows, cols] = indexes else {
            return (indexes.len() == 1).then_some(Window {
                start: row,
                row_step,
                ..Window::WHOLE
            });
        };
        let (col, col_step) = spacing(cols)?;
        let start = col.checked_mul(array.rows())?.checked_add(row)?;
        let col_step = col_step.checked_mul(array.rows() as isize)?;
        Some(match rows.count(array.rows()) {
            1 => Window {
                start,
                row_step: col_step,
                ..Window::WHOLE
            },
            rows if row_step == 1 && col_step == rows as isize => Window {
                start,
                ..Window::WHOLE
            },
            rows => Window {
                start,
                rows,
                row_step,
                col_step,
            },
        })
    }

    /// Where the window's element `at` is in the array.
    pub fn position(&self, at: usize) -> usize {
        let (row, col) = if at < self.rows {
            (at, 0)
        } else {
            (at % self.rows, at / self.rows)
        };
        self.start
            .wrapping_add_signed(row as isize * self.row_step + col as isize * self.col_step)
    }

    /// Where it starts, if it is one stretch of the array.
    pub fn as_stretch(&self) -> Option<usize> {
        (self.rows == usize::MAX && self.row_step == 1).then_some(self.start)
    }

    /// How many elements from `at` on are in one column.
    fn run_len(&self, at: usize) -> usize {
        self.rows - if at < self.rows { at } else { at % self.rows }
    }
}

enum Elements<'a> {
    Doubles(&'a [f64], Window),
    Truths(&'a [bool]),
    Range(&'a value::Range),
}

impl Elements<'_> {
    /// The elements at `at`, if they lie side by side as doubles.
    fn borrow(&self, at: &Range<usize>) -> Option<&[f64]> {
        match self {
            Elements::Doubles(xs, window)
                if window.row_step == 1 && window.run_len(at.start) >= at.len() =>
            {
                Some(&xs[window.position(at.start)..][..at.len()])
            }
            _ => None,
        }
    }

    fn write(&self, mut at: Range<usize>, out: &mut Writer<f64>) {
        vectorized(
            #[inline(always)]
            || match self {
                Elements::Truths(truths) => out.map(&truths[at], bool::to_f64),
                Elements::Range(range) => range.write(at, out),
                Elements::Doubles(xs, window) => {
                    while !at.is_empty() {
                        let (first, len) = (
                            window.position(at.start),
                            window.run_len(at.start).min(at.len()),
                        );
                        match window.row_step {
                            1 => out.map(&xs[first..][..len], |x| x),
                            step => out.extend(
                                (0..len as isize).map(|k| xs[first.wrapping_add_signed(k * step)]),
                            ),
                        }
                        at.start += len;
                    }
                }
            },
        );
    }

    fn get(&self, at: usize) -> f64 {
        match self {
            Elements::Doubles(xs, window) => xs[window.position(at)],
            Elements::Truths(truths) => truths[at].to_f64(),
            Elements::Range(range) => range.at(at),
        }
    }
}

/// A [`Node`] that borrows its arrays, so that threads can share it.
enum Step<'a> {
    Number([f64; 1]),
    Read(Elements<'a>),
    Stretched(Elements<'a>, Box<Stretch<1>>),
    Unary(UnaryOp, Box<Step<'a>>),
    Map(&'static Mapper, Box<Step<'a>>),
    Binary(BinaryOp, Box<[Step<'a>; 2]>),
    Pair(&'static Pairing, Box<[Step<'a>; 2]>),
}

impl<'a> Step<'a> {
    fn new(node: &'a Node, shape: &Shape) -> Step<'a> {
        let read = |elements, own: &Shape| match own == shape {
            true => Step::Read(elements),
            false => Step::Stretched(elements, Box::new(Stretch::new(shape, [own]))),
        };
        let both =
            |nodes: &'a [Node; 2]| Box::new(nodes.each_ref().map(|node| Step::new(node, shape)));
        match node {
            Node::Number(x) => Step::Number([*x]),
            Node::Array(Value::Double(t)) => read(Elements::Doubles(t, Window::WHOLE), t.shape()),
            Node::Array(Value::Logical(t)) => read(Elements::Truths(t), t.shape()),
            Node::Array(Value::Range(range)) => {
                read(Elements::Range(range), &Shape::matrix(1, range.len))
            }
            Node::Array(other) => unreachable!("{} in a formula", other.type_name()),
            Node::Slice(t, window, own) => read(Elements::Doubles(t, *window), own),
            Node::Unary(op, x) => Step::Unary(*op, Box::new(Step::new(x, shape))),
            Node::Map(mapper, x) => Step::Map(mapper, Box::new(Step::new(x, shape))),
            Node::Binary(op, nodes) => Step::Binary(*op, both(nodes)),
            Node::Pair(pairing, nodes) => Step::Pair(pairing, both(nodes)),
        }
    }

    /// Roughly, in additions for each element.
    fn cost(&self) -> usize {
        match self {
            Step::Number(_) | Step::Read(_) => 0,
            Step::Stretched(..) => 1,
            Step::Unary(_, x) => 1 + x.cost(),
            Step::Map(mapper, x) => mapper.cost() + x.cost(),
            Step::Binary(BinaryOp::Pow, both)
                if !matches!(both[1], Step::Number([-1.0 | 2.0 | 3.0])) =>
            {
                20 + both[0].cost() + both[1].cost()
            }
            Step::Binary(_, both) | Step::Pair(_, both) => 1 + both[0].cost() + both[1].cost(),
        }
    }
}

pub struct Plan<'a> {
    root: Step<'a>,
    shape: &'a Shape,
    logical: bool,
    /// Each step needs at most a block for each operand.
    scratch_len: usize,
    /// Set when some result is complex, which makes all that was computed void.
    left_reals: AtomicBool,
}

impl<'a> Plan<'a> {
    pub fn new(formula: &'a Formula) -> Plan<'a> {
        Plan {
            root: Step::new(&formula.root, &formula.shape),
            shape: &formula.shape,
            logical: formula.logical,
            scratch_len: (2 * formula.steps + 1) * BLOCK,
            left_reals: AtomicBool::new(false),
        }
    }

    /// Passes on what was computed from the plan, unless that is void.
    pub fn checked<T>(&self, result: T) -> Option<T> {
        (!self.left_reals.load(Relaxed)).then_some(result)
    }

    /// How many elements are worth a thread's while.
    pub fn piece(&self) -> usize {
        (2 * PIECE / (self.root.cost() + 2)).next_multiple_of(BLOCK)
    }

    pub fn evaluate(&self) -> Result<Option<Value>> {
        let value = match self.logical {
            false => Tensor::new(self.shape, self.doubles()?).into(),
            true => {
                let truths = produce(self.shape.numel(), self.piece(), &|at, out| {
                    self.read(at, &mut |xs| {
                        vectorized(
                            #[inline(always)]
                            || out.map(xs, |x| x != 0.0),
                        );
                    });
                })?;
                Tensor::new(self.shape, truths).into()
            }
        };
        Ok(self.checked(value))
    }

    pub fn doubles(&self) -> Result<Vec<f64>> {
        produce(self.shape.numel(), self.piece(), &|at, out| {
            self.for_blocks(at, &mut |block, scratch| {
                self.write(&self.root, block, out, scratch)
            });
        })
    }

    fn for_blocks(&self, at: Range<usize>, each: &mut dyn FnMut(Range<usize>, &mut [f64])) {
        thread_local!(static SCRATCH: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) });
        const CACHE_LINE: usize = 64;
        SCRATCH.with_borrow_mut(|scratch| {
            scratch.resize(scratch.len().max(self.scratch_len + CACHE_LINE), 0.0);
            let aligned = scratch.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE);
            for start in at.clone().step_by(BLOCK) {
                each(start..at.end.min(start + BLOCK), &mut scratch[aligned..]);
            }
        });
    }

    /// One block of a step's values, and the scratch space that they do not occupy.
    fn block<'s>(
        &self,
        step: &'s Step,
        at: Range<usize>,
        scratch: &'s mut [f64],
    ) -> (&'s [f64], &'s mut [f64]) {
        match step {
            Step::Number(number) => (number, scratch),
            Step::Read(elements) if let Some(xs) = elements.borrow(&at) => (xs, scratch),
            _ => {
                let (own, rest) = scratch.split_at_mut(BLOCK);
                let own = &mut own[..at.len()];
                self.write(step, at, &mut Writer::over(own), rest);
                (own, rest)
            }
        }
    }

    fn write(&self, step: &Step, at: Range<usize>, out: &mut Writer<f64>, scratch: &mut [f64]) {
        match step {
            Step::Number([x]) => out.extend(std::iter::repeat_n(*x, at.len())),
            Step::Read(elements) => elements.write(at, out),
            Step::Stretched(elements, stretch) => {
                stretch.runs(at, &mut |[run], len| match run.len() {
                    1 => vectorized(
                        #[inline(always)]
                        || out.extend(std::iter::repeat_n(elements.get(run.start), len)),
                    ),
                    _ => elements.write(run, out),
                })
            }
            Step::Unary(op, operand) => {
                let xs = self.block(operand, at, scratch).0;
                vectorized(
                    #[inline(always)]
                    || match op {
                        UnaryOp::Not => out.map(xs, |x| 1.0 - x),
                        _ => out.map(xs, |x| -x),
                    },
                );
            }
            Step::Map(mapper, operand) => {
                let xs = self.block(operand, at, scratch).0;
                if !mapper.stays_real(xs) {
                    self.left_reals.store(true, Relaxed);
                }
                mapper.write(xs, out);
            }
            Step::Binary(op, both) => {
                let (a, scratch) = self.block(&both[0], at.clone(), scratch);
                let b = self.block(&both[1], at, scratch).0;
                match (op, &both[1]) {
                    (BinaryOp::Pow, Step::Number([2.0])) => arithmetic(BinaryOp::Mul, a, a, out),
                    (BinaryOp::Pow, Step::Number([-1.0])) => {
                        arithmetic(BinaryOp::Div, &[1.0], a, out)
                    }
                    (BinaryOp::Pow, Step::Number([3.0])) => vectorized(
                        #[inline(always)]
                        || out.map(a, |x| x * x * x),
                    ),
                    (BinaryOp::Pow, &Step::Number([y])) if powers::is_easy(y) => {
                        if y == 0.5 && !SQRT.stays_real(a) {
                            self.left_reals.store(true, Relaxed);
                        }
                        powers::write(a, y, out)
                    }
                    (BinaryOp::Pow, _) => zip_run(a, b, out, |x, y| {
                        if power_is_complex(x, y) {
                            self.left_reals.store(true, Relaxed);
                        }
                        real_power(x, y)
                    }),
                    _ => arithmetic(*op, a, b, out),
                }
            }
            Step::Pair(pairing, both) => {
                let (a, scratch) = self.block(&both[0], at.clone(), scratch);
                (pairing.block)(a, self.block(&both[1], at, scratch).0, out);
            }
        }
    }
}

/// Truth values are 0 and 1 here.
fn arithmetic(op: BinaryOp, a: &[f64], b: &[f64], out: &mut Writer<f64>) {
    let number = |truth: bool| if truth { 1.0 } else { 0.0 };
    vectorized(
        #[inline(always)]
        || match op {
            BinaryOp::Add => zip_run(a, b, out, |x, y| x + y),
            BinaryOp::Sub => zip_run(a, b, out, |x, y| x - y),
            BinaryOp::Mul | BinaryOp::And => zip_run(a, b, out, |x, y| x * y),
            BinaryOp::Or => zip_run(a, b, out, |x, y| number(x + y > 0.0)),
            BinaryOp::Lt => zip_run(a, b, out, |x, y| number(x < y)),
            BinaryOp::Le => zip_run(a, b, out, |x, y| number(x <= y)),
            BinaryOp::Gt => zip_run(a, b, out, |x, y| number(x > y)),
            BinaryOp::Ge => zip_run(a, b, out, |x, y| number(x >= y)),
            BinaryOp::Eq => zip_run(a, b, out, |x, y| number(x == y)),
            BinaryOp::Ne => zip_run(a, b, out, |x, y| number(x != y)),
            _ => zip_run(a, b, out, |x, y| x / y),
        },
    );
}

impl Source<f64> for Plan<'_> {
    fn read(&self, at: Range<usize>, visit: &mut dyn FnMut(&[f64])) {
        self.for_blocks(at, &mut |block, scratch| {
            visit(self.block(&self.root, block, scratch).0)
        });
    }
}
