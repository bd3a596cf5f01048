//! Choosing the lengths of steps.

use super::steppers::{Method, Step};
use super::system::{Point, System, combined};
use crate::error::Result;
use crate::linalg::{self};
use crate::value::C64;

/// Chooses step sizes that keep the local error within the tolerances.
pub struct Controller {
    pub method: Method,
    pub relative: f64,
    /// One for all components, or one for each.
    pub absolute: Vec<f64>,
    pub uses_norm: bool,
    pub longest: f64,
    /// The length of the next step.
    pub length: f64,
    pub failures: usize,
}

impl Controller {
    /// The size of `error` in units of what is allowed at a state between `a` and `b`.
    fn measure(&self, error: &[C64], a: &[C64], b: &[C64]) -> f64 {
        let allowed =
            |k: usize, size: f64| self.absolute[k % self.absolute.len()].max(self.relative * size);
        let norm = |x| linalg::vector_norm(x, 2.0);
        if self.uses_norm {
            return norm(error) / allowed(0, norm(a).max(norm(b)));
        }
        let size = |z: C64| if z.im == 0.0 { z.re.abs() } else { z.norm() };
        linalg::largest(
            (0..error.len()).map(|k| size(error[k]) / allowed(k, size(a[k]).max(size(b[k])))),
            0.0,
        )
    }

    /// The rule from Hairer, Nørsett and Wanner's "Solving Ordinary Differential Equations I".
    pub fn guess_length(
        &mut self,
        system: &mut System,
        start: &Point,
        direction: f64,
    ) -> Result<()> {
        let (size, speed) = (
            self.measure(&start.y, &start.y, &start.y),
            self.measure(&start.slope, &start.slope, &start.slope),
        );
        let trial = if size < 1e-5 || speed < 1e-5 {
            1e-6
        } else {
            0.01 * size / speed
        };
        let ahead = system.slope(
            start.t + trial * direction,
            &combined(&start.y, [(trial * direction, &start.slope)]),
        )?;
        let change = combined(&ahead, [(-1.0, &start.slope)]);
        let fastest = speed.max(self.measure(&change, &change, &change) / trial);
        let length = match fastest <= 1e-15 {
            true => (trial * 1e-3).max(1e-6),
            false => (0.01 / fastest).powf(1.0 / (self.method.order() + 1.0)),
        };
        self.length = length.min(100.0 * trial);
        Ok(())
    }

    /// One good step towards `limit`, or `None` if even the shortest fails.
    pub fn advance(
        &mut self,
        system: &mut System,
        from: &Point,
        limit: f64,
    ) -> Result<Option<Step>> {
        let exponent = 1.0 / (self.method.order() + 1.0);
        loop {
            system.call.check_interrupt()?;
            let (length, left) = (self.length.min(self.longest), (limit - from.t).abs());
            let is_last = length * (1.0 + 1e-10) >= left;
            if !is_last && (length.is_nan() || length <= (f64::EPSILON * from.t.abs()).max(1e-300))
            {
                return Ok(None);
            }
            let to = if is_last {
                limit
            } else {
                from.t + length.copysign(limit - from.t)
            };
            let step = self.method.step(system, from, to)?;
            let error = self.measure(&step.error, &from.y, &step.end.y);
            let growth = if error.is_nan() {
                0.0
            } else {
                (0.38 / error).powf(exponent)
            };
            if error <= 1.0 {
                self.length = length * if is_last { 1.0 } else { growth.clamp(0.8, 1.5) };
                return Ok(Some(step));
            }
            self.length = length.min(left) * growth.clamp(0.8, 1.5);
            self.failures += 1;
        }
    }
}
