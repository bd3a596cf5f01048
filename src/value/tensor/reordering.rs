//! Exchanging the dimensions of an array.

use std::ops::Range;

use super::{Structure, Tensor};
use crate::resources::give_up_for_lack_of_memory;
use crate::value::parallel::{Movable, PIECE, Writer};
use crate::value::{Dims, Shape};

/// Each visit to a column takes a cache line of it.
const STRIP: usize = 8;

/// Writes the `wanted` rows of `from`, whose columns have `rows` elements, one after another.
fn write_rows<T: Clone>(from: &[T], rows: usize, wanted: Range<usize>, out: &mut Writer<T>) {
    let cols = from.len() / rows;
    if cols <= STRIP {
        const BAND: usize = 256;
        for first in wanted.clone().step_by(BAND) {
            let count = BAND.min(wanted.end - first);
            let to = out.generate(count * cols, |_| from[0].clone());
            for (col, column) in from.chunks_exact(rows).enumerate() {
                let places = to.chunks_exact_mut(cols).zip(&column[first..]);
                places.for_each(|(row, x)| row[col] = x.clone());
            }
        }
        return;
    }
    let rest = wanted.end - wanted.len() % STRIP;
    for first in (wanted.start..rest).step_by(STRIP) {
        let strip = out.generate(STRIP * cols, |_| from[0].clone());
        let mut outputs = strip.chunks_exact_mut(cols);
        let mut outputs: [&mut [T]; STRIP] =
            std::array::from_fn(|_| &mut outputs.next().expect("a whole strip")[..cols]);
        for (col, column) in (0..cols).zip(from.chunks_exact(rows)) {
            for (output, x) in outputs.iter_mut().zip(&column[first..][..STRIP]) {
                output[col] = x.clone();
            }
        }
    }
    for row in rest..wanted.end {
        out.extend(from.chunks_exact(rows).map(|column| column[row].clone()));
    }
}

/// Writes `count` runs that start `stride` apart, of `len` elements that lie `step` apart.
fn write_sheet<T: Clone>(from: &[T], axes: [(usize, usize); 2], out: &mut Writer<T>) {
    let [(len, step), (count, stride)] = axes;
    if len < STRIP {
        let sheet = out.generate(len * count, |_| from[0].clone());
        for k in 0..len {
            let places = sheet
                .chunks_exact_mut(len)
                .zip(from[k * step..].chunks(stride));
            places.for_each(|(run, from)| run[k] = from[0].clone());
        }
        return;
    }
    for from in (0..count).map(|run| &from[run * stride..]) {
        match step {
            1 => out.copy(&from[..len]),
            _ => _ = out.generate(len, |k| from[k * step].clone()),
        }
    }
}

impl<T: Movable> Tensor<T> {
    /// The transpose of a matrix.
    pub fn transposed(self) -> Self {
        let (rows, cols, structure) = (self.rows(), self.cols(), self.structure());
        let flipped = match rows.min(cols) {
            0 | 1 => self.reshaped((cols, rows)),
            _ if rows == cols && structure == Structure::Diagonal => self,
            _ => self.with_blocks_transposed(rows, cols, Shape::matrix(cols, rows)),
        };
        match structure {
            Structure::Full => flipped,
            _ => flipped.with_structure(structure),
        }
    }

    fn with_blocks_transposed(&self, rows: usize, cols: usize, shape: Shape) -> Self {
        let piece = (PIECE / 2).next_multiple_of(cols * STRIP.min(rows.div_ceil(2)));
        let flipped = T::rearranged(&[self], self.len(), piece, &|from, at, out| {
            let (first, end) = (at.start / cols, at.end / cols);
            for block in first / rows..end.div_ceil(rows) {
                let wanted = first.saturating_sub(block * rows)..rows.min(end - block * rows);
                write_rows(
                    &from[0][block * rows * cols..][..rows * cols],
                    rows,
                    wanted,
                    out,
                );
            }
        });
        Tensor::new(
            shape,
            flipped.unwrap_or_else(|_| give_up_for_lack_of_memory()),
        )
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
            [(len, step), (count, stride), ref outer @ ..] => {
                let starts: Vec<usize> =
                    outer.iter().rev().fold(vec![0], |starts, &(len, step)| {
                        let within = |start: &usize| (*start..).step_by(step).take(len);
                        starts.iter().flat_map(within).collect()
                    });
                let (sheet, piece) = (len * count, (PIECE / 2).next_multiple_of(len * count));
                let elements = T::rearranged(&[&self], self.len(), piece, &|from, at, out| {
                    for &start in &starts[at.start / sheet..at.end / sheet] {
                        write_sheet(&from[0][start..], [(len, step), (count, stride)], out);
                    }
                });
                Tensor::new(
                    shape,
                    elements.unwrap_or_else(|_| give_up_for_lack_of_memory()),
                )
            }
        }
    }
}
