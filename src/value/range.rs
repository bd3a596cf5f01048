//! `start:step:stop` of doubles, whose elements are computed when they are needed.

use super::tensor::Tensor;
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub start: f64,
    pub step: f64,
    /// The last element, which never lies beyond the limit that was asked for.
    pub last: f64,
    /// `usize::MAX` for a range without end, which only a loop can use.
    pub len: usize,
}

impl Range {
    #[inline]
    pub fn new(start: f64, step: f64, stop: f64) -> Range {
        let (first, steps) = (start as i32, stop as i32);
        if step == 1.0 && f64::from(first) == start && f64::from(steps) == stop {
            let len = (i64::from(steps) - i64::from(first) + 1).max(0) as usize;
            return Range {
                start,
                step,
                last: stop,
                len,
            };
        }
        Range::with_tolerance(start, step, stop, f64::EPSILON)
    }

    /// A limit that rounding left a few `epsilon` short of an element still includes it.
    pub fn with_tolerance(start: f64, step: f64, stop: f64, epsilon: f64) -> Range {
        let range = |start, last, len| Range {
            start,
            step,
            last,
            len,
        };
        if step == 0.0 || step > 0.0 && start > stop || step < 0.0 && start < stop {
            return range(start, start, 0);
        }
        let quotient = (stop - start) / step;
        if quotient.is_nan() {
            return range(f64::NAN, f64::NAN, 1);
        }
        if quotient >= i64::MAX as f64 {
            return range(start, stop, usize::MAX);
        }
        let mut steps = quotient.floor();
        let next = start + (steps + 1.0) * step;
        let near = |a: f64, b: f64| (a - b).abs() < 3.0 * epsilon * a.abs().max(b.abs());
        let reached = start + steps * step;
        let almost_whole = near(quotient + 1.0, steps + 2.0);
        if steps >= 1.0 && near(next, stop) && !near(reached, stop) || almost_whole && steps < 1e15
        {
            steps += 1.0;
        }
        if steps == 0.0 {
            return range(start, start, 1);
        }
        let last = start + steps * step;
        let whole = start.fract() == 0.0 && step.fract() == 0.0;
        let beyond = (last - stop) * step.signum() > 0.0;
        let last = if beyond && !whole { stop } else { last };
        range(start, last, steps as usize + 1)
    }

    #[inline]
    pub fn at(&self, position: usize) -> f64 {
        if position == 0 {
            self.start
        } else if position + 1 == self.len {
            self.last
        } else {
            self.start + position as i64 as f64 * self.step
        }
    }

    pub fn to_tensor(&self) -> Result<Tensor<f64>> {
        let element = |k: usize| self.start + k as i64 as f64 * self.step;
        let mut tensor = Tensor::generate((1, self.len), element)?;
        if let [first, .., last] = tensor.make_mut() {
            (*first, *last) = (self.start, self.last);
        } else {
            tensor.make_mut().fill(self.start);
        }
        Ok(tensor)
    }
}
