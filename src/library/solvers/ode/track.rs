//! The solution, as it is recorded.

use super::system::State;
use crate::error::Result;
use crate::value::{C64, Tensor, Value, memory};

/// Times, and the state at each.
#[derive(Default)]
pub struct Track {
    pub times: Vec<f64>,
    pub states: State,
}

impl Track {
    pub fn push(&mut self, t: f64, y: &[C64]) -> Result<()> {
        memory::reserve(&mut self.states, y.len())?;
        self.times.push(t);
        self.states.extend_from_slice(y);
        Ok(())
    }

    /// A row of times and a column for each state.
    pub fn into_columns(self, n: usize) -> (Tensor<f64>, Tensor<C64>) {
        let states = Tensor::new((n, self.times.len()), self.states);
        (Tensor::row(self.times), states)
    }

    pub fn into_rows(self, n: usize) -> [Value; 2] {
        let (times, states) = self.into_columns(n);
        [times.transposed().into(), states.transposed().into()]
    }
}
