//! Finding the times of events within a step.

use super::steppers::Step;
use super::system::{Point, column};
use super::track::Track;
use crate::error::Result;
use crate::interp::Call;
use crate::library::solvers::callback::Callback;
use crate::value::{C64, Tensor};

/// Watches `[value, is_terminal, direction] = f(t, y)` for zero crossings.
pub struct Events {
    function: Callback,
    previous: Tensor<f64>,
    pub found: Track,
    pub indexes: Vec<f64>,
}

impl Events {
    pub fn new(function: Callback, call: &mut Call, t: f64, y: &[C64]) -> Result<Events> {
        let [previous, ..] = Events::evaluate(&function, call, t, y)?;
        Ok(Events {
            function,
            previous,
            found: Track::default(),
            indexes: Vec::new(),
        })
    }

    fn evaluate(
        function: &Callback,
        call: &mut Call,
        t: f64,
        y: &[C64],
    ) -> Result<[Tensor<f64>; 3]> {
        let results = function.results(call, [t.into(), column(y)], 3)?;
        Ok([
            results[0].to_tensor()?,
            results[1].to_tensor()?,
            results[2].to_tensor()?,
        ])
    }

    /// Records the crossings within a step, and gives the time of one that ends the integration.
    pub fn scan(&mut self, call: &mut Call, from: &Point, step: &Step) -> Result<Option<f64>> {
        let [values, terminal, direction] =
            Events::evaluate(&self.function, call, step.end.t, &step.end.y)?;
        let previous = std::mem::replace(&mut self.previous, values.clone());
        let setting = |list: &[f64], k: usize| list.get(k).or(list.first()).copied().unwrap_or(0.0);
        let mut crossings = Vec::new();
        for (k, (&before, &after)) in previous.iter().zip(values.iter()).enumerate() {
            let has_crossed = before < 0.0 && after >= 0.0 || before > 0.0 && after <= 0.0;
            if has_crossed && setting(&direction, k) * before <= 0.0 {
                let (mut early, mut late) = (from.t, step.end.t);
                for _ in 0..52 {
                    let middle = early + (late - early) / 2.0;
                    let [values, ..] =
                        Events::evaluate(&self.function, call, middle, &step.at(from, middle))?;
                    *if setting(&values, k) * before.signum() > 0.0 {
                        &mut early
                    } else {
                        &mut late
                    } = middle;
                }
                crossings.push((late, k));
            }
        }
        crossings.sort_by(|a, b| (a.0 - from.t).abs().total_cmp(&(b.0 - from.t).abs()));
        let mut end = None;
        for (t, k) in crossings {
            if end.is_none_or(|end| end == t) {
                self.found.push(t, &step.at(from, t))?;
                self.indexes.push(k as f64 + 1.0);
                end = end.or((setting(&terminal, k) != 0.0).then_some(t));
            }
        }
        Ok(end)
    }
}
