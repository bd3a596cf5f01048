//! Folding and scanning along one dimension.
//!
//! Every vector is taken from left to right, so sums round as Octave's do. Speed comes from
//! working on several vectors at once. Only a sum of over a million elements is added in pieces.

use std::ops::{Add, Range};

use crate::error::Result;
use crate::value::parallel::{PIECE, for_pieces, produce, vectorized};
use crate::value::{Lanes, Tensor, memory};

/// Elements in column-major order, which may be computed as they are read.
pub trait Source<T>: Sync {
    /// Passes the elements at these positions to `visit`, in order and in any number of parts.
    fn read(&self, at: Range<usize>, visit: &mut dyn FnMut(&[T]));

    /// Whether [`Source::read`] passes them all at once.
    fn is_stored(&self) -> bool {
        false
    }
}

impl<T: Sync> Source<T> for &[T] {
    #[inline]
    fn read(&self, at: Range<usize>, visit: &mut dyn FnMut(&[T])) {
        visit(&self[at]);
    }

    fn is_stored(&self) -> bool {
        true
    }
}

/// How many neighbouring vectors are folded side by side, so that their totals stay in the cache.
const BAND: usize = 1024;

/// Rows of up to this many elements are too short for vector instructions.
const NARROW: usize = 12;

/// The longest sum that is added strictly from left to right.
pub const LONGEST_PLAIN_SUM: usize = 1 << 20;

/// The length of the parts that a longer one is added in.
const PART: usize = 1 << 14;

/// One total for each vector.
pub fn fold<T: Copy, A: Copy + Send + Sync>(
    source: &dyn Source<T>,
    lanes: Lanes,
    start: A,
    step: impl Fn(A, T) -> A + Sync + Copy,
) -> Result<Vec<A>> {
    let mut totals = memory::filled(lanes.stride.saturating_mul(lanes.blocks), start)?;
    if lanes.len == 0 {
        return Ok(totals);
    }
    let piece = match lanes.stride {
        1 if lanes.len >= PIECE && lanes.blocks < if source.is_stored() { 4 } else { 8 } => 1,
        1..BAND => (PIECE / lanes.len).max(4).next_multiple_of(lanes.stride),
        _ => (PIECE / lanes.len).max(BAND / 2),
    };
    for_pieces(&mut totals, piece, &|mut lane, mut totals| {
        if lanes.stride == 1 && lanes.len >= 64 && !source.is_stored() {
            let (fours, rest) = totals.as_chunks_mut();
            fold_computed(source, lane * lanes.len, lanes.len, fours, step);
            (lane, totals) = (lane + 4 * fours.len(), rest);
        }
        while !totals.is_empty() {
            let (count, reads) = next_band(lanes, lane, totals.len());
            let band = totals.split_off_mut(..count).unwrap_or_default();
            let mut cursor = Cursor::new(lanes, count);
            for at in reads {
                source.read(at, &mut |xs| cursor.absorb(band, xs, step));
            }
            lane += count;
        }
    });
    Ok(totals)
}

/// Folds contiguous vectors from position `start` on, reading a part of each of four at a time.
fn fold_computed<T: Copy, A: Copy>(
    source: &dyn Source<T>,
    start: usize,
    len: usize,
    totals: &mut [[A; 4]],
    step: impl Fn(A, T) -> A + Copy,
) {
    let mut parts = Vec::new();
    for (totals, start) in totals.iter_mut().zip((start..).step_by(4 * len)) {
        for first in (0..len).step_by(BAND / 2) {
            let count = (BAND / 2).min(len - first);
            parts.clear();
            for at in [0, 1, 2, 3].map(|k| start + k * len + first) {
                source.read(at..at + count, &mut |xs| parts.extend_from_slice(xs));
            }
            absorb_four(totals, &parts, count, step);
        }
    }
}

/// Four independent chains hide the latency of each step.
#[inline(always)]
fn absorb_four<T: Copy, A: Copy>(
    totals: &mut [A; 4],
    xs: &[T],
    len: usize,
    step: impl Fn(A, T) -> A,
) {
    let columns: [&[T]; 4] = std::array::from_fn(|k| &xs[k * len..][..len]);
    *totals = (0..len).fold(*totals, |totals, at| {
        std::array::from_fn(|k| step(totals[k], columns[k][at]))
    });
}

/// How many of the `left` vectors from `lane` on to take next, and the positions to read for them.
fn next_band(
    Lanes { stride, len, .. }: Lanes,
    lane: usize,
    left: usize,
) -> (usize, impl Iterator<Item = Range<usize>>) {
    let first = lane % stride + lane / stride * stride * len;
    let (count, reads, read_len) = match stride {
        ..BAND => (left, 1, left * len),
        _ => {
            let count = left.min(BAND).min(stride - lane % stride);
            (count, len, count)
        }
    };
    let read = move |k: usize| first + k * stride..first + k * stride + read_len;
    (count, (0..reads).map(read))
}

/// Which total the next element of a stream belongs to.
struct Cursor {
    width: usize,
    len: usize,
    block_start: usize,
    row: usize,
    taken: usize,
}

impl Cursor {
    fn new(lanes: Lanes, count: usize) -> Cursor {
        Cursor {
            width: lanes.stride.min(count),
            len: lanes.len,
            block_start: 0,
            row: 0,
            taken: 0,
        }
    }

    fn absorb<T: Copy, A: Copy>(
        &mut self,
        totals: &mut [A],
        mut xs: &[T],
        step: impl Fn(A, T) -> A + Copy,
    ) {
        let len = self.len;
        while !xs.is_empty() {
            let totals = &mut totals[self.block_start..];
            if (2..=NARROW).contains(&self.width) && self.row == 0 && xs.len() >= self.width {
                let count = (xs.len() / self.width).min(len - self.taken).min(BAND);
                let (rows, rest) = xs.split_at(count * self.width);
                absorb_narrow(&mut totals[..self.width], rows, step);
                (xs, self.taken) = (rest, self.taken + count);
            } else if self.width > 1 {
                let (row, rest) = xs.split_at(xs.len().min(self.width - self.row));
                let totals = &mut totals[self.row..];
                vectorized(
                    #[inline(always)]
                    || {
                        (totals.iter_mut().zip(row))
                            .for_each(|(total, &x)| *total = step(*total, x))
                    },
                );
                (xs, self.row) = (rest, self.row + row.len());
                if self.row == self.width {
                    (self.row, self.taken) = (0, self.taken + 1);
                }
            } else if self.taken == 0 && xs.len() >= 4 * len && totals.len() >= 4 {
                for totals in totals.as_chunks_mut::<4>().0 {
                    let Some(four) = xs.split_off(..4 * len) else {
                        break;
                    };
                    absorb_four(totals, four, len, step);
                    self.block_start += 4;
                }
            } else {
                let (part, rest) = xs.split_at(xs.len().min(len - self.taken));
                totals[0] = part.iter().fold(totals[0], |total, &x| step(total, x));
                (xs, self.taken) = (rest, self.taken + part.len());
            }
            if self.taken == len {
                (self.taken, self.block_start) = (0, self.block_start + self.width);
            }
        }
    }
}

/// Absorbs whole rows. Four totals at a time stay in registers; the last may stand for several.
fn absorb_narrow<T: Copy, A: Copy>(totals: &mut [A], rows: &[T], step: impl Fn(A, T) -> A) {
    let width = totals.len();
    for first in (0..width).step_by(4) {
        let lanes = [0, 1, 2, 3].map(|k| (first + k).min(width - 1));
        let mut four = lanes.map(|lane| totals[lane]);
        for row in rows.chunks_exact(width) {
            four = std::array::from_fn(|k| step(four[k], row[lanes[k]]));
        }
        (0..4).for_each(|k| totals[lanes[k]] = four[k]);
    }
}

/// The sum of `term` of the elements of each vector.
pub fn sum<T: Copy, A: Copy + Send + Sync + Default + Add<Output = A>>(
    source: &dyn Source<T>,
    lanes: Lanes,
    term: impl Fn(T) -> A + Sync + Copy,
) -> Result<Vec<A>> {
    let step = move |total: A, x: T| total + term(x);
    if lanes.stride != 1 || lanes.blocks != 1 || lanes.len <= LONGEST_PLAIN_SUM {
        return fold(source, lanes, A::default(), step);
    }
    let whole_pieces = Lanes {
        stride: 1,
        len: PART,
        blocks: lanes.len / PART,
    };
    let parts = fold(source, whole_pieces, A::default(), step)?;
    let mut total = parts.into_iter().fold(A::default(), A::add);
    source.read(
        whole_pieces.len * whole_pieces.blocks..lanes.len,
        &mut |xs| {
            total = xs.iter().fold(total, |total, &x| step(total, x));
        },
    );
    Ok(vec![total])
}

/// For each element, `step` of its predecessor's result and itself.
pub fn scan<T: Copy + Send + Sync>(
    xs: &Tensor<T>,
    lanes: Lanes,
    step: impl Fn(T, T) -> T + Sync + Copy,
) -> Result<Tensor<T>> {
    let (source, block_len): (&[T], _) = (xs, (lanes.stride * lanes.len).max(1));
    let totals = produce(xs.len(), PIECE.next_multiple_of(block_len), &|at, out| {
        let blocks = source[at.clone()].chunks_exact(block_len);
        if lanes.stride == 1 && lanes.len >= NARROW {
            for block in blocks {
                let (mut total, rest) = (block[0], &block[1..]);
                out.generate(1, |_| total);
                out.generate(rest.len(), move |k| {
                    total = step(total, rest[k]);
                    total
                });
            }
            return;
        }
        if lanes.stride == 1 {
            let (xs, mut left, mut total) = (&source[at.clone()], 0, source[at.start]);
            out.generate(xs.len(), move |k| {
                if left == 0 {
                    // A branch lets the vectors overlap, where a choice would chain them.
                    std::hint::cold_path();
                    (total, left) = (xs[k], block_len);
                } else {
                    total = step(total, xs[k]);
                }
                left -= 1;
                total
            });
            return;
        }
        vectorized(
            #[inline(always)]
            || {
                for block in blocks {
                    let (first, rest) = block.split_at(lanes.stride);
                    let mut before = out.generate(first.len(), |k| first[k]);
                    for row in rest.chunks_exact(lanes.stride) {
                        let totals = &before[..row.len()];
                        before = out.generate(
                            row.len(),
                            #[inline(always)]
                            |k| step(totals[k], row[k]),
                        );
                    }
                }
            },
        );
    })?;
    Ok(Tensor::new(xs.shape(), totals))
}

/// Whether each vector has an element that passes `test`. Reading stops once that is known.
pub fn search<T: Copy>(
    xs: &[T],
    lanes: Lanes,
    test: impl Fn(T) -> bool + Copy,
) -> Result<Vec<bool>> {
    const CHUNK: usize = 256;
    let mut found = memory::zeroed::<bool>(lanes.stride.saturating_mul(lanes.blocks))?;
    if xs.is_empty() {
        return Ok(found);
    }
    let blocks = xs.chunks_exact(lanes.stride * lanes.len);
    vectorized(
        #[inline(always)]
        || {
            for (found, block) in found.chunks_exact_mut(lanes.stride).zip(blocks) {
                if let [found] = found {
                    let mut chunks = block.chunks(CHUNK);
                    *found = test(block[0]);
                    while !*found && let Some(chunk) = chunks.next() {
                        *found = chunk.iter().fold(false, |any, &x| any | test(x));
                    }
                    continue;
                }
                for row in block.chunks_exact(lanes.stride) {
                    let mut all = true;
                    for (found, &x) in found.iter_mut().zip(row) {
                        *found |= test(x);
                        all &= *found;
                    }
                    if all {
                        break;
                    }
                }
            }
        },
    );
    Ok(found)
}

/// `position` in a form that becomes vector instructions.
#[inline(always)]
pub fn first_position<T: Copy>(xs: &[T], test: impl Fn(T) -> bool) -> Option<usize> {
    const CHUNK: usize = 128;
    let mut start = 0;
    for chunk in xs.chunks(CHUNK) {
        let mut is_found = false;
        for &x in chunk {
            is_found |= test(x);
        }
        if is_found {
            break;
        }
        start += chunk.len();
    }
    Some(start + xs[start..].iter().position(|&x| test(x))?)
}
