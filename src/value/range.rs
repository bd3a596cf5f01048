//! `start:step:stop` of doubles, whose elements are computed when they are needed.

use num_traits::Float;

use super::number::Scalar;
use super::parallel::{PIECE, Writer, produce, vectorized};
use super::tensor::Tensor;
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub start: f64,
    pub step: f64,
    /// The last element, which never lies beyond the limit that was asked for.
    pub last: f64,
    /// The limit that was asked for, which decides the width of displayed columns.
    pub limit: f64,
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
                limit: stop,
                len,
            };
        }
        Range::with_tolerance(start, step, stop)
    }

    /// A limit that rounding left a few units in the last place short of an element includes it.
    /// The count is worked out in the precision of `T`.
    pub fn with_tolerance<T: Float + Scalar>(start: T, step: T, stop: T) -> Range {
        let range = |start: T, last: T, len| Range {
            start: Scalar::to_f64(start),
            step: Scalar::to_f64(step),
            last: Scalar::to_f64(last),
            limit: Scalar::to_f64(stop),
            len,
        };
        let (zero, one) = (T::zero(), T::one());
        let beyond = |x: T| if step > zero { x > stop } else { x < stop };
        if start.is_nan() || step.is_nan() || stop.is_nan() {
            return range(T::nan(), T::nan(), 1);
        }
        if step == zero || beyond(start) {
            return range(start, start, 0);
        }
        if beyond(start + step) {
            return range(start, start, 1);
        }
        let quotient = (stop - start + step) / step;
        if quotient.is_nan() {
            return range(T::nan(), T::nan(), 1);
        }
        if quotient >= T::from_f64(i64::MAX as f64) {
            return range(start, stop, usize::MAX);
        }
        let tolerance = T::from_f64(3.0) * T::epsilon();
        let slack = (tolerance * (quotient.floor() + one)).min(T::from_f64(0.5));
        let mut steps = (quotient + slack).floor() - one;
        let reaches = |steps: T| {
            let x = start + steps * step;
            (x - stop).abs() < tolerance * x.abs().max(stop.abs())
        };
        if !reaches(steps) && steps > zero && reaches(steps - one) {
            steps = steps - one;
        } else if !reaches(steps) && reaches(steps + one) {
            steps = steps + one;
        }
        let last = start + steps * step;
        let whole = start.fract() == zero && step.fract() == zero;
        let last = if last == stop || beyond(last) && !whole {
            stop
        } else {
            last
        };
        range(start, last, Scalar::to_f64(steps) as usize + 1)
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

    /// Writes the elements at these positions.
    pub fn write(&self, at: std::ops::Range<usize>, out: &mut Writer<f64>) {
        let (start, step, first) = (self.start, self.step, at.start as i64);
        let element = move |k: usize| start + (first + k as i64) as f64 * step;
        let elements = vectorized(
            #[inline(always)]
            || out.generate(at.len(), element),
        );
        if let Some(last) = elements.len().checked_sub(1) {
            (elements[0], elements[last]) = (self.at(at.start), self.at(at.end - 1));
        }
    }

    pub fn to_tensor(&self) -> Result<Tensor<f64>> {
        Ok(Tensor::row(produce(self.len, PIECE, &|at, out| {
            self.write(at, out)
        })?))
    }
}
