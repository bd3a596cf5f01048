//! Storage for a matrix that grows row by row. Each column has spare room below it, so that
//! adding a row takes constant time on average instead of moving every element.

use crate::error::Result;
use crate::value::memory;

#[derive(Clone, Debug)]
pub(super) struct Spaced<T> {
    pub elements: Vec<T>,
    /// The distance from the top of one column to the top of the next.
    pub step: usize,
    /// Kept here because a tensor is read as a slice whether or not its elements are `Clone`.
    pack: fn(&Spaced<T>, usize) -> Vec<T>,
}

impl<T: Clone> Spaced<T> {
    /// Copies the columns, with room for at least `rows` in each.
    pub fn new<'a>(
        columns: impl ExactSizeIterator<Item = &'a [T]>,
        rows: usize,
        spare: &'a T,
    ) -> Result<Self> {
        let step = rows.saturating_add(rows / 2);
        let mut elements = memory::with_capacity(step.saturating_mul(columns.len()))?;
        for column in columns {
            elements.extend_from_slice(column);
            elements.extend(std::iter::repeat_n(spare, step - column.len()).cloned());
        }
        let pack = |spaced: &Spaced<T>, rows: usize| {
            let columns = spaced.elements.chunks_exact(spaced.step);
            let mut packed = Vec::with_capacity(rows * columns.len());
            columns.for_each(|column| packed.extend_from_slice(&column[..rows]));
            packed
        };
        Ok(Spaced {
            elements,
            step,
            pack,
        })
    }
}

impl<T> Spaced<T> {
    /// The first `rows` of each column, side by side.
    pub fn packed(&self, rows: usize) -> Vec<T> {
        (self.pack)(self, rows)
    }
}
