//! What the functions that work along dimensions share: their arguments, and moving elements.

use smallvec::SmallVec;

use crate::error::{Error, Result};
use crate::value::parallel::{Movable, PIECE, produce};

use crate::value::{Dims, Index, Lanes, Shape, Tensor, Value};
use crate::{bail, ensure};

/// The dimensions to work along, counted from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Along {
    /// The first whose length is not 1.
    #[default]
    Default,
    Dim(usize),
    Dims(Dims),
    All,
}

/// An array seen as the vectors to reduce.
pub struct Reduction {
    pub value: Value,
    pub lanes: Lanes,
    /// The shape of the result.
    pub shape: Shape,
}

impl Along {
    pub fn parse(who: &str, arg: &Value) -> Result<Along> {
        let numbers = match arg.kind().is_arithmetic() {
            true => arg.to_tensor::<f64>()?,
            false => Tensor::empty(),
        };
        let valid = !numbers.is_empty() && numbers.iter().all(|&k| k >= 1.0 && k.fract() == 0.0);
        match (who, &*numbers) {
            _ if valid => {}
            ("sum" | "prod" | "sumsq", [k]) => bail!("{who}: invalid dimension DIM = {k}"),
            ("cumsum" | "cumprod", [k]) => bail!("{who}: invalid dimension argument = {k}"),
            ("mean" | "median" | "var", _) => {
                bail!("{who}: DIM must be a positive integer scalar or vector")
            }
            _ => bail!("{who}: DIM must be a valid dimension"),
        }
        let mut dims: Dims = numbers.iter().map(|&k| k as usize - 1).collect();
        dims.sort_unstable();
        ensure!(
            dims.is_sorted_by(|a, b| a < b),
            "{who}: VECDIM must contain non-repeating positive integers"
        );
        Ok(if let [dim] = *dims {
            Along::Dim(dim)
        } else {
            Along::Dims(dims)
        })
    }

    /// From the arguments of a function that has no other options.
    pub fn alone(who: &str, args: &[Value]) -> Result<Along> {
        let options = Options::parse(who, args, &[])?;
        ensure!(
            options.words.is_empty(),
            "{who}: DIM must be a valid dimension"
        );
        Ok(options.along)
    }

    /// The dimension, for a function that takes only one.
    pub fn only(&self, who: &str, shape: &Shape) -> Result<usize> {
        match self {
            Along::Default => Ok(shape.first_non_singleton()),
            Along::Dim(dim) => Ok(*dim),
            _ => bail!("{who}: DIM must be a valid dimension"),
        }
    }

    /// Those of the dimensions that `shape` has, in ascending order.
    pub fn dims(&self, shape: &Shape) -> Dims {
        let has = |dim: &usize| *dim < shape.ndims();
        match self {
            Along::Default if *shape == Shape::EMPTY => [0, 1].into_iter().collect(),
            Along::Default => [shape.first_non_singleton()].into_iter().collect(),
            Along::Dim(dim) => [*dim].into_iter().filter(has).collect(),
            Along::Dims(dims) => dims.iter().copied().filter(has).collect(),
            Along::All => (0..shape.ndims()).collect(),
        }
    }

    /// Moves elements only if the dimensions are not neighbours.
    pub fn arrange(&self, value: Value) -> Result<Reduction> {
        let (full, mut value) = (value.shape(), value);
        let chosen = self.dims(&full);
        let (mut kept, mut len) = (full.dims(), 1usize);
        for &dim in &chosen {
            len = len.saturating_mul(std::mem::replace(&mut kept[dim], 1));
        }
        let shape = Shape::new(&kept);
        let first = chosen.first().copied().unwrap_or(full.ndims());
        let mut lanes = Lanes {
            len,
            ..shape.lanes(first)
        };
        if chosen
            .last()
            .is_some_and(|last| last - first >= chosen.len())
        {
            let others = (0..full.ndims()).filter(|dim| !chosen.contains(dim));
            let order: Dims = chosen.iter().copied().chain(others).collect();
            value = value.permuted(&order)?;
            (lanes.stride, lanes.blocks) = (1, shape.numel());
        }
        Ok(Reduction {
            value,
            lanes,
            shape,
        })
    }
}

/// The arguments after the array: dimensions and words, in any order.
#[derive(Default)]
pub struct Options {
    pub along: Along,
    words: SmallVec<[&'static str; 2]>,
}

const NAN_WORDS: [&str; 2] = ["omitnan", "includenan"];

impl Options {
    /// Accepts `known`, "all", and the two words about NaN.
    pub fn parse(who: &str, args: &[Value], known: &[&'static str]) -> Result<Options> {
        let mut options = Options::default();
        for arg in args {
            let along = match arg.as_str() {
                None => Along::parse(who, arg)?,
                Some(word) if word.eq_ignore_ascii_case("all") => Along::All,
                Some(word) => {
                    let mut known = known.iter().chain(&NAN_WORDS);
                    let Some(known) = known.find(|known| known.eq_ignore_ascii_case(&word)) else {
                        bail!("{who}: unrecognized type argument '{word}'");
                    };
                    options.words.push(known);
                    continue;
                }
            };
            if std::mem::replace(&mut options.along, along) != Along::Default {
                return Err(Error::usage());
            }
        }
        Ok(options)
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }
}

/// The elements of a vector of doubles that comes with no options, which is the usual call.
#[inline]
pub fn plain_vector<'a>(value: &'a Value, options: &[Value]) -> Option<&'a [f64]> {
    match value {
        Value::Double(t) if options.is_empty() && t.shape().is_vector() => {
            Some(&**t).filter(|xs| (1..=4096).contains(&xs.len()))
        }
        _ => None,
    }
}

/// Gives a result the storage that its argument had.
pub fn sparse_if(sparse: bool, result: Value) -> Result<Value> {
    if sparse {
        result.into_sparse()
    } else {
        Ok(result)
    }
}

/// The elements at linear positions within bounds, in the shape of the positions.
pub fn take(value: &Value, positions: Tensor<usize>) -> Result<Value> {
    if let Value::Double(xs) = value {
        let (xs, all): (&[f64], &[usize]) = (xs, &positions);
        let taken = produce(all.len(), PIECE / 2, &|at, out| {
            out.map(&all[at], |at| xs[at])
        })?;
        return Ok(Tensor::new(positions.shape(), taken).into());
    }
    let shape = positions.shape().clone();
    value.index(&[Index::listed(positions)])?.reshaped(shape)
}

/// Positions as a program sees them.
pub fn counted_from_one(positions: &Tensor<usize>) -> Value {
    positions.map(|&at| (at + 1) as i64 as f64).into()
}

/// The elements, with each vector of `lanes` contiguous.
pub fn lanes_first<T: Movable>(elements: Vec<T>, lanes: Lanes) -> Vec<T> {
    if lanes.stride == 1 || lanes.len == 1 || elements.is_empty() {
        return elements;
    }
    let shape = Shape::new(&[lanes.stride, lanes.len, lanes.blocks]);
    Tensor::new(shape, elements).permuted(&[1, 0, 2]).into_vec()
}

/// The inverse of [`lanes_first`].
pub fn lanes_back<T: Movable>(elements: Vec<T>, lanes: Lanes) -> Vec<T> {
    let (stride, len) = (lanes.len, lanes.stride);
    lanes_first(
        elements,
        Lanes {
            stride,
            len,
            ..lanes
        },
    )
}

/// The linear position of element `k` of the vector numbered `lane`.
#[inline]
pub fn position_in(lanes: Lanes, lane: usize, k: usize) -> usize {
    match lanes.stride {
        1 => lane * lanes.len + k,
        stride => lane % stride + (lane / stride * lanes.len + k) * stride,
    }
}

/// The elements that `picks` names, where it has the shape of the array but for the length of
/// each vector, and holds positions within the vectors.
pub fn take_along(value: &Value, lanes: Lanes, picks: &Tensor<usize>) -> Result<Value> {
    let count = lanes.stride * lanes.blocks;
    if count <= 1 {
        return take(value, picks.clone());
    }
    let per_block = picks.len() / lanes.blocks;
    let (stride, all): (_, &[usize]) = (lanes.stride, picks);
    let positions = produce(all.len(), PIECE, &|at, out| {
        let (mut lane, mut within) = (at.start % stride, at.start % per_block);
        let mut first = at.start / per_block * lanes.len;
        out.extend(all[at].iter().map(move |&pick| {
            let position = lane + (first + pick) * stride;
            lane = if lane + 1 == stride { 0 } else { lane + 1 };
            within += 1;
            if within == per_block {
                (within, first) = (0, first + lanes.len);
            }
            position
        }));
    })?;
    take(value, Tensor::new(picks.shape(), positions))
}
