//! Applying a function to each element of an array, or of two arrays that stretch to one shape.

use std::ops::{Deref, Range};

use smallvec::SmallVec;

use crate::error::{Error, Result};
use crate::value::parallel::{PIECE, Writer, for_pieces, produce, vectorized};
use crate::value::{Number, Shape, Tensor, Value};

/// The elements of a value in the type to compute in. A real scalar needs no allocation.
pub enum Operand<T> {
    One([T; 1]),
    Many(Tensor<T>),
}

impl<T: Number> Operand<T> {
    #[inline]
    pub fn new(value: Value) -> Result<Self> {
        match value {
            Value::Num(x) => Ok(Operand::One([T::from_f64(x)])),
            _ => value.into_tensor().map(Operand::Many),
        }
    }
}

impl<T> Operand<T> {
    #[inline]
    pub fn shape(&self) -> &Shape {
        static SCALAR: Shape = Shape::SCALAR;
        match self {
            Operand::One(_) => &SCALAR,
            Operand::Many(tensor) => tensor.shape(),
        }
    }

    pub fn into_tensor(self) -> Tensor<T> {
        match self {
            Operand::One([element]) => Tensor::scalar(element),
            Operand::Many(tensor) => tensor,
        }
    }

    /// Whether a result of combining it with `other` can be written over it.
    #[inline]
    fn can_hold(&self, other: &Operand<T>) -> bool {
        matches!(self, Operand::Many(tensor) if !tensor.is_shared())
            && (other.len() == 1 || self.shape() == other.shape())
    }
}

impl<T> Deref for Operand<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Operand::One(element) => element,
            Operand::Many(tensor) => tensor,
        }
    }
}

/// Writes `f` of each pair. A side with one element is repeated.
#[inline(always)]
pub fn zip_run<A: Copy, B: Copy, O: Copy>(
    a: &[A],
    b: &[B],
    out: &mut Writer<O>,
    f: impl Fn(A, B) -> O,
) {
    match (a, b) {
        (_, &[y]) => out.generate(
            a.len(),
            #[inline(always)]
            |k| f(a[k], y),
        ),
        (&[x], _) => out.generate(
            b.len(),
            #[inline(always)]
            |k| f(x, b[k]),
        ),
        _ => {
            let b = &b[..a.len()];
            out.generate(
                a.len(),
                #[inline(always)]
                |k| f(a[k], b[k]),
            )
        }
    };
}

/// `f` of each pair of elements. `what` names the operation if the shapes do not agree.
pub fn zip<A: Copy + Sync, B: Copy + Sync, O: Copy + Send>(
    what: &str,
    a: &Operand<A>,
    b: &Operand<B>,
    f: impl Fn(A, B) -> O + Sync,
) -> Result<Tensor<O>> {
    zip_with(what, a, b, PIECE / 4, &|a, b, out| zip_run(a, b, out, &f))
}

/// [`zip`] for a function that is short enough to gain from vector instructions.
pub fn zip_fast<A: Copy + Sync, B: Copy + Sync, O: Copy + Send>(
    what: &str,
    a: &Operand<A>,
    b: &Operand<B>,
    f: impl Fn(A, B) -> O + Sync + Copy,
) -> Result<Tensor<O>> {
    zip_with(what, a, b, PIECE, &|a, b, out| {
        vectorized(
            #[inline(always)]
            || zip_run(a, b, out, f),
        );
    })
}

type Run<'a, A, B, O> = dyn Fn(&[A], &[B], &mut Writer<O>) + Sync + 'a;

pub(super) fn zip_with<A: Sync, B: Sync, O: Copy + Send>(
    what: &str,
    a: &Operand<A>,
    b: &Operand<B>,
    piece: usize,
    run: &Run<A, B, O>,
) -> Result<Tensor<O>> {
    let (left, right): (&[A], &[B]) = (a, b);
    if left.len() == 1 || right.len() == 1 || a.shape() == b.shape() {
        let shape = if left.len() == 1 {
            b.shape()
        } else {
            a.shape()
        };
        let elements = produce(shape.numel(), piece, &|at, out| {
            run(part(left, at.clone()), part(right, at), out);
        })?;
        return Ok(Tensor::new(shape, elements));
    }
    let shape = common_shape(what, a.shape(), b.shape())?;
    let stretch = Stretch::new(&shape, [a.shape(), b.shape()]);
    let elements = produce(shape.numel(), piece, &|at, out| {
        stretch.runs(at, &mut |[from_a, from_b], _| {
            run(&left[from_a], &right[from_b], out);
        });
    })?;
    Ok(Tensor::new(shape, elements))
}

/// [`zip_with`] for singles and integers that are computed as doubles, a few at a time.
pub(super) fn zip_widened<T: Number>(
    what: &str,
    a: &Operand<T>,
    b: &Operand<T>,
    piece: usize,
    run: &Run<f64, f64, f64>,
) -> Result<Tensor<T>> {
    const BLOCK: usize = 512;
    zip_with(what, a, b, piece, &|a, b, out| {
        let len = a.len().max(b.len());
        let width = len.min(BLOCK);
        let mut room: SmallVec<[f64; 48]> = SmallVec::from_elem(0.0, 3 * width);
        let (results, room) = room.split_at_mut(width);
        let (left, right) = room.split_at_mut(width);
        for start in (0..len).step_by(BLOCK) {
            let at = start..len.min(start + BLOCK);
            let results = &mut results[..at.len()];
            let (xs, ys) = (widen(part(a, at.clone()), left), widen(part(b, at), right));
            run(xs, ys, &mut Writer::over(results));
            vectorized(
                #[inline(always)]
                || out.map(results, T::from_f64),
            );
        }
    })
}

fn widen<'a, T: Number>(numbers: &[T], room: &'a mut [f64]) -> &'a [f64] {
    vectorized(
        #[inline(always)]
        || Writer::over(room).map(numbers, T::to_f64),
    );
    &room[..numbers.len()]
}

pub fn common_shape(what: &str, a: &Shape, b: &Shape) -> Result<Shape> {
    a.broadcast(b)
        .ok_or_else(|| Error::nonconformant(what, a, b))
}

#[inline]
fn part<T>(elements: &[T], at: Range<usize>) -> &[T] {
    match elements.len() {
        1 => elements,
        _ => &elements[at],
    }
}

/// [`zip_fast`] that overwrites an unshared operand.
#[inline]
pub fn combine<T: Copy + Send + Sync>(
    what: &str,
    a: Operand<T>,
    b: Operand<T>,
    f: impl Fn(T, T) -> T + Sync + Copy,
) -> Result<Tensor<T>> {
    match (a.can_hold(&b), b.can_hold(&a), a, b) {
        (true, _, Operand::Many(a), b) => Ok(overwrite(a, &b, f)),
        (_, true, a, Operand::Many(b)) => Ok(overwrite(
            b,
            &a,
            #[inline(always)]
            move |y, x| f(x, y),
        )),
        (_, _, a, b) => zip_fast(what, &a, &b, f),
    }
}

#[inline]
fn overwrite<T: Copy + Send + Sync>(
    mut target: Tensor<T>,
    other: &[T],
    f: impl Fn(T, T) -> T + Sync + Copy,
) -> Tensor<T> {
    for_pieces(target.make_mut(), PIECE, &|start, piece| {
        let other = part(other, start..start + piece.len());
        vectorized(
            #[inline(always)]
            || match *other {
                [y] => {
                    for x in piece {
                        *x = f(*x, y);
                    }
                }
                _ => {
                    let other = &other[..piece.len()];
                    for k in 0..piece.len() {
                        piece[k] = f(piece[k], other[k]);
                    }
                }
            },
        );
    });
    target
}

/// How the elements of `N` arrays line up with those of the shape that they stretch to.
pub struct Stretch<const N: usize> {
    /// The length of each dimension and each array's stride along it, which is 0 where it
    /// stretches. Neighbours that are alike in that are merged.
    axes: SmallVec<[(usize, [usize; N]); 4]>,
}

impl<const N: usize> Stretch<N> {
    pub fn new(shape: &Shape, sources: [&Shape; N]) -> Self {
        let mut axes: SmallVec<[(usize, [usize; N]); 4]> = SmallVec::new();
        let mut passed = [1usize; N];
        for (dim, &len) in shape.iter().enumerate().filter(|&(_, &len)| len != 1) {
            let mut strides = [0; N];
            for (k, source) in sources.iter().enumerate() {
                if source.dim(dim) != 1 {
                    strides[k] = passed[k];
                    passed[k] = passed[k].saturating_mul(len);
                }
            }
            match axes.last_mut() {
                Some((merged, last)) if last.map(|s| s == 0) == strides.map(|s| s == 0) => {
                    *merged = merged.saturating_mul(len);
                }
                _ => axes.push((len, strides)),
            }
        }
        if axes.is_empty() {
            axes.push((1, [1; N]));
        }
        Stretch { axes }
    }

    /// Cuts the positions `at` into runs, and gives each array's elements for each run (as many as
    /// the run is long, or one to repeat) and its length.
    pub fn runs(&self, at: Range<usize>, visit: &mut dyn FnMut([Range<usize>; N], usize)) {
        let ((run_len, steps), outer) = (self.axes[0], &self.axes[1..]);
        let (mut run, mut skipped) = (at.start / run_len, at.start % run_len);
        let mut left = at.len();
        while left > 0 {
            let mut starts = steps.map(|step| step * skipped);
            let mut rest = run;
            for (k, &(len, strides)) in outer.iter().enumerate() {
                let position = if k + 1 == outer.len() {
                    rest
                } else {
                    rest % len
                };
                (0..N).for_each(|k| starts[k] += position * strides[k]);
                rest = if k + 1 == outer.len() { 0 } else { rest / len };
            }
            let len = left.min(run_len - skipped);
            visit(
                std::array::from_fn(|k| starts[k]..starts[k] + if steps[k] == 0 { 1 } else { len }),
                len,
            );
            (run, skipped, left) = (run + 1, 0, left - len);
        }
    }
}
