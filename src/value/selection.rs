//! The places in an array that subscripts select, laid out for fast copying.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::parallel::{Movable, PIECE, Writer, copying_piece, vectorized};
use super::{Index, Shape};
use crate::error::{Error, Result};

/// Runs along one dimension, one for each combination of the later subscripts.
pub(super) struct Selection<'a> {
    run: Run<'a>,
    starts: SmallVec<[usize; 4]>,
}

enum Run<'a> {
    Stepped {
        step: isize,
        len: usize,
    },
    Listed {
        positions: &'a [usize],
        stride: usize,
    },
}

impl<'a> Selection<'a> {
    /// The subscripts must be within the bounds of `shape`.
    pub fn new(indexes: &'a [Index], shape: &Shape) -> Result<Selection<'a>> {
        Selection::in_storage(indexes, shape, shape.rows())
    }

    /// The same where columns lie `column_step` apart. Unless that is their length, there must be
    /// several subscripts.
    pub fn in_storage(
        indexes: &'a [Index],
        shape: &Shape,
        column_step: usize,
    ) -> Result<Selection<'a>> {
        let mut run = Run::Stepped { step: 1, len: 1 };
        let mut starts: SmallVec<[usize; 4]> = smallvec![0];
        let mut stride = 1usize;
        for (dim, index) in indexes.iter().enumerate() {
            let len = shape.folded_dim(dim, indexes.len());
            let count = index.count(len);
            if count == 0 {
                starts.clear();
                break;
            }
            let step = match index {
                Index::All | Index::At(_) => Some(1),
                Index::Stepped { step, .. } => Some(*step),
                Index::Listed { .. } => None,
            };
            let first = index.position(0).wrapping_mul(stride);
            match (&mut run, index, starts.len()) {
                _ if count == 1 => starts
                    .iter_mut()
                    .for_each(|start| *start = first.wrapping_add(*start)),
                (Run::Stepped { len: 1, .. }, Index::Listed { positions, .. }, _) => {
                    run = Run::Listed { positions, stride };
                }
                (Run::Stepped { len: 1, .. }, _, _) => {
                    run = Run::Stepped {
                        step: step.unwrap_or(1).wrapping_mul(stride as isize),
                        len: count,
                    };
                    starts[0] = starts[0].wrapping_add(first);
                }
                // Whole leading dimensions and a span of the next are one stretch of memory.
                (Run::Stepped { step: 1, len }, _, 1) if *len == stride && step == Some(1) => {
                    *len = len.saturating_mul(count);
                    starts[0] = starts[0].wrapping_add(first);
                }
                _ => {
                    let inner = std::mem::take(&mut starts);
                    let total = inner.len().saturating_mul(count);
                    starts
                        .try_reserve_exact(total)
                        .map_err(|_| Error::out_of_memory())?;
                    for position in index.positions(len) {
                        let offset = position.wrapping_mul(stride);
                        starts.extend(inner.iter().map(|start| start.wrapping_add(offset)));
                    }
                }
            }
            stride = stride.saturating_mul(if dim == 0 { column_step } else { len });
        }
        Ok(Selection { run, starts })
    }

    /// Where it starts, if it is one stretch of memory.
    #[inline]
    pub fn as_stretch(&self) -> Option<usize> {
        match (&self.run, &self.starts[..]) {
            (Run::Stepped { step: 1, .. }, &[start]) => Some(start),
            _ => None,
        }
    }

    /// A listed run that is repeated, such as `[2:n, 1]`, if it is a few long stretches of memory.
    fn stretches(&self) -> Option<Vec<Range<usize>>> {
        const SHORTEST: usize = 16;
        let (
            Run::Listed {
                positions,
                stride: 1,
            },
            4..,
        ) = (&self.run, self.starts.len())
        else {
            return None;
        };
        let parts = || positions.chunk_by(|&a, &b| a + 1 == b);
        let is_few = parts().nth(positions.len() / SHORTEST).is_none();
        is_few.then(|| parts().map(|part| part[0]..part[0] + part.len()).collect())
    }

    fn run_len(&self) -> usize {
        match self.run {
            Run::Stepped { len, .. } => len,
            Run::Listed { positions, .. } => positions.len(),
        }
    }

    pub fn gather<T: Movable>(&self, from: &[T]) -> Result<Vec<T>> {
        let (len, stretches) = (self.run_len(), self.stretches());
        let total = len * self.starts.len();
        if let [start] = self.starts[..] {
            let is_stretch = self.as_stretch().is_some();
            let piece = if is_stretch {
                copying_piece::<T>()
            } else {
                PIECE / 2
            };
            return T::rearranged(&[from], total, piece, &|from, at, out| {
                self.write_run(from[0], start, at, out)
            });
        }
        let piece = if total < PIECE {
            PIECE
        } else {
            (PIECE / 2).next_multiple_of(len)
        };
        T::rearranged(&[from], total, piece, &|from, at, out| {
            let (from, is_whole) = (from[0], at.len() == total);
            let runs = if is_whole {
                0..self.starts.len()
            } else {
                at.start / len..at.end / len
            };
            for &start in &self.starts[runs] {
                match &stretches {
                    Some(parts) => parts
                        .iter()
                        .for_each(|part| out.copy(&from[start..][part.clone()])),
                    None => self.write_run(from, start, 0..len, out),
                }
            }
        })
    }

    /// Writes the part `at` of the run from `start`.
    #[inline(always)]
    fn write_run<T: Clone>(&self, from: &[T], start: usize, at: Range<usize>, out: &mut Writer<T>) {
        match self.run {
            Run::Stepped { step: 1, .. } => out.copy(&from[start..][at]),
            Run::Stepped { step: -1, .. } => {
                let from = &from[start + 1 - at.end..][..at.len()];
                vectorized(
                    #[inline(always)]
                    || out.extend(from.iter().rev().cloned()),
                );
            }
            Run::Stepped { step, .. } => {
                let first = start.wrapping_add_signed(at.start as isize * step);
                out.generate(at.len(), |k| {
                    from[first.wrapping_add_signed(k as isize * step)].clone()
                });
            }
            Run::Listed { positions, stride } => {
                let (from, positions) = (&from[start..], &positions[at]);
                match stride {
                    1 => out.map(positions, |at| from[at].clone()),
                    _ => out.map(positions, |at| from[at * stride].clone()),
                }
            }
        }
    }

    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for &start in &self.starts {
            match self.run {
                Run::Stepped { step, len } => {
                    (0..len as isize).for_each(|k| visit(start.wrapping_add_signed(k * step)));
                }
                Run::Listed { positions, stride } => {
                    positions.iter().for_each(|at| visit(start + at * stride));
                }
            }
        }
    }

    /// `from` has an element for each place, or one for all of them.
    pub fn scatter<T: Clone>(&self, to: &mut [T], from: &[T]) {
        if let Run::Stepped { step: 1, len } = self.run {
            for (run, &start) in self.starts.iter().enumerate() {
                match from {
                    [only] => to[start..][..len].fill(only.clone()),
                    _ => to[start..][..len].clone_from_slice(&from[run * len..][..len]),
                }
            }
            return;
        }
        if let Run::Listed {
            positions,
            stride: 1,
        } = self.run
        {
            for (run, &start) in self.starts.iter().enumerate() {
                let to = &mut to[start..];
                match from {
                    [only] => positions.iter().for_each(|&at| to[at] = only.clone()),
                    _ => (positions.iter().zip(&from[run * positions.len()..]))
                        .for_each(|(&at, x)| to[at] = x.clone()),
                }
            }
            return;
        }
        let (mut next, advance) = (0, usize::from(from.len() != 1));
        self.for_each(|place| {
            to[place] = from[next].clone();
            next += advance;
        });
    }
}
