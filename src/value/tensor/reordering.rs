//! Exchanging the dimensions of an array.

use super::{Structure, Tensor};
use crate::value::{Dims, Shape};

/// Writes the transpose of `from`, whose columns have `rows` elements, over `to`.
fn transpose<T: Clone>(from: &[T], rows: usize, to: &mut [T]) {
    /// Each visit to a column takes a cache line of it.
    const STRIP: usize = 8;
    let cols = from.len() / rows;
    let mut strips = to.chunks_exact_mut(STRIP * cols);
    for (strip, outputs) in strips.by_ref().enumerate() {
        let mut outputs = outputs.chunks_exact_mut(cols);
        let mut outputs: [&mut [T]; STRIP] =
            std::array::from_fn(|_| &mut outputs.next().expect("a whole strip")[..cols]);
        for (col, column) in (0..cols).zip(from.chunks_exact(rows)) {
            for (output, x) in outputs.iter_mut().zip(&column[strip * STRIP..][..STRIP]) {
                output[col] = x.clone();
            }
        }
    }
    let rest = strips.into_remainder().chunks_exact_mut(cols);
    for (row, output) in (rows - rows % STRIP..).zip(rest) {
        for (place, column) in output.iter_mut().zip(from.chunks_exact(rows)) {
            *place = column[row].clone();
        }
    }
}

impl<T: Clone> Tensor<T> {
    /// The transpose of a matrix.
    pub fn transposed(self) -> Self {
        let (rows, cols, structure) = (self.rows(), self.cols(), self.structure());
        let flipped = match rows.min(cols) {
            0 | 1 => self.reshaped((cols, rows)),
            _ => self.with_blocks_transposed(rows, cols, Shape::matrix(cols, rows)),
        };
        match structure {
            Structure::Full => flipped,
            _ => flipped.with_structure(structure),
        }
    }

    fn with_blocks_transposed(&self, rows: usize, cols: usize, shape: Shape) -> Self {
        let mut flipped = self.to_vec();
        for (from, to) in self
            .chunks(rows * cols)
            .zip(flipped.chunks_mut(rows * cols))
        {
            transpose(from, rows, to);
        }
        Tensor::new(shape, flipped)
    }

    /// Dimension `k` of the result is dimension `order[k]`. `order` is a permutation from 0 that
    /// covers all dimensions.
    pub fn permuted(self, order: &[usize]) -> Self {
        let dims: Dims = order.iter().map(|&k| self.shape().dim(k)).collect();
        let shape = Shape::new(&dims);
        if self.is_empty() {
            return self.reshaped(shape);
        }
        // The length and step of each long dimension, merging those that stay side by side.
        let mut axes: Vec<(usize, usize)> = Vec::new();
        for (&dim, &len) in order.iter().zip(&dims).filter(|(_, len)| **len != 1) {
            let step = self.shape().iter().take(dim).product();
            match axes.last_mut() {
                Some((before, own)) if *before * *own == step => *before *= len,
                _ => axes.push((len, step)),
            }
        }
        match axes[..] {
            [] | [_] => self.reshaped(shape),
            [(cols, _), (rows, 1)] => self.with_blocks_transposed(rows, cols, shape),
            [(cols, step), (rows, 1), _] if step == rows => {
                self.with_blocks_transposed(rows, cols, shape)
            }
            [(len, step), ref outer @ ..] => {
                let starts = outer.iter().rev().fold(vec![0], |starts, &(len, step)| {
                    let within = |start: &usize| (*start..).step_by(step).take(len);
                    starts.iter().flat_map(within).collect()
                });
                crate::value::memory::demand::<T>(self.len());
                let (from, mut elements) = (&*self, Vec::with_capacity(self.len()));
                for start in starts {
                    match step {
                        1 => elements.extend_from_slice(&from[start..][..len]),
                        _ => elements.extend((0..len).map(|k| from[start + k * step].clone())),
                    }
                }
                Tensor::new(shape, elements)
            }
        }
    }
}
