//! Work on the vectors along one dimension.

use crate::error::Result;
use crate::value::{Scalar, Tensor, Value};

type LaneFn<'a, T, U> = &'a mut dyn FnMut(&[T], &mut [U]) -> Result<()>;

/// Makes a vector of `len` elements, which start as zeros, from each vector along `dim`.
pub fn map_lanes<T: Scalar, U: Scalar>(
    x: &Tensor<T>,
    dim: usize,
    len: usize,
    f: LaneFn<T, U>,
) -> Result<Tensor<U>> {
    let mut result = Tensor::zeros(x.shape().with_dim(dim, len)?)?;
    let (from, to) = (x.shape().lanes(dim), result.shape().lanes(dim));
    if result.is_empty() {
        return Ok(result);
    }
    let elements = result.make_mut();
    if from.stride == 1 {
        for (k, output) in elements.chunks_mut(len).enumerate() {
            f(&x[k * from.len..][..from.len], output)?;
        }
        return Ok(result);
    }
    // Neighbouring vectors are moved together, so that each cache line is fetched once.
    const GROUP: usize = 8;
    let width = GROUP.min(from.stride);
    let (mut inputs, mut outputs) = (
        vec![T::default(); width * from.len],
        vec![U::default(); width * len],
    );
    for block in 0..from.blocks {
        for first in (0..from.stride).step_by(GROUP) {
            let count = GROUP.min(from.stride - first);
            for k in 0..from.len {
                let run = &x[first + from.stride * (k + from.len * block)..][..count];
                run.iter()
                    .enumerate()
                    .for_each(|(lane, &x)| inputs[lane * from.len + k] = x);
            }
            outputs.fill(U::default());
            for (lane, output) in outputs.chunks_mut(len).take(count).enumerate() {
                f(&inputs[lane * from.len..][..from.len], output)?;
            }
            for k in 0..len {
                let run = &mut elements[first + to.stride * (k + len * block)..][..count];
                run.iter_mut()
                    .enumerate()
                    .for_each(|(lane, y)| *y = outputs[lane * len + k]);
            }
        }
    }
    Ok(result)
}

/// A row, or a column if `like` is one with several elements.
pub fn oriented<T>(like: &Value, elements: Vec<T>) -> Tensor<T> {
    match like.shape().rows() > 1 {
        true => Tensor::column(elements),
        false => Tensor::row(elements),
    }
}
