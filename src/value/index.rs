//! Subscripts, and the errors for those that do not fit.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::digits::six_digits;
use super::parallel::vectorized;
use super::{Dims, Range, Shape, Tensor, Value};
use crate::error::{Cause, Error, Result};

/// One subscript, with positions counted from 0.
#[derive(Clone, Debug)]
pub enum Index {
    /// `:`
    All,
    At(usize),
    /// A row of evenly spaced positions.
    Stepped {
        start: usize,
        step: isize,
        len: usize,
    },
    /// `extent` is one past the largest position.
    Listed {
        positions: Tensor<usize>,
        extent: usize,
    },
}

pub type Indexes = SmallVec<[Index; 2]>;

/// The position of the subscript `x`, if it is a whole number from 1.
#[inline]
pub fn position_of(x: f64) -> Option<usize> {
    let whole = x as i64;
    (whole as f64 == x && whole >= 1 && whole != i64::MAX).then(|| whole as usize - 1)
}

/// The positions and their extent, if all numbers are whole and from 1 to 2^52. Adding 2^52 puts
/// such a number in the low bits, which unlike a cast is one vector instruction.
#[inline(always)]
fn small_positions(numbers: &[f64]) -> Option<(Vec<usize>, usize)> {
    const SHIFT: f64 = (1u64 << 52) as f64;
    let mut positions = vec![0; numbers.len()];
    let (mut faults, mut extent) = (0u64, 0);
    for (position, &x) in positions.iter_mut().zip(numbers) {
        let whole = (x + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits());
        faults |= (x + SHIFT - SHIFT).to_bits() ^ x.to_bits() | whole.wrapping_sub(1) >> 52;
        extent = extent.max(whole as i64);
        *position = (whole as usize).wrapping_sub(1);
    }
    (faults == 0).then_some((positions, extent as usize))
}

/// Eight truth values as the bits of a byte.
#[inline(always)]
fn packed(eight: [u8; 8]) -> u8 {
    const GATHER: u64 = 0x0102_0408_1020_4080;
    (u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56) as u8
}

/// Where a mask is true, which it is `count` times. Eight places are written for each eight truth
/// values, with no branch, and the next eight overwrite those that were too many.
fn dense_positions(mask: &[bool], count: usize) -> Vec<usize> {
    static SET_BITS: [[u8; 8]; 256] = {
        let (mut table, mut at) = ([[0; 8]; 256], 0);
        while at < 8 * 256 {
            let (byte, bit) = (at / 8, at % 8);
            table[byte][(byte & ((1usize << bit) - 1)).count_ones() as usize] = bit as u8;
            at += 1;
        }
        table
    };
    let (eights, rest) = bytemuck::cast_slice::<bool, u8>(mask).as_chunks::<8>();
    let (mut positions, mut found) = (vec![0; count + 8], 0);
    vectorized(
        #[inline(always)]
        || {
            let positions = &mut positions[..];
            for (block, &eight) in eights.iter().enumerate() {
                let (byte, places) = (packed(eight), &mut positions[found..found + 8]);
                let bits = SET_BITS[usize::from(byte)];
                (0..8).for_each(|k| places[k] = 8 * block + usize::from(bits[k]));
                found += byte.count_ones() as usize;
            }
        },
    );
    positions.truncate(found);
    positions.extend((mask.len() - rest.len()..mask.len()).filter(|&at| mask[at]));
    positions
}

/// Shorter subscripts are quickly read, and longer ones would keep much memory in use.
const WORTH_REMEMBERING: RangeInclusive<usize> = 4096..=1 << 21;

const NOT_A_POSITION: &str = "subscripts must be either integers 1 to (2^63)-1 or logicals";

/// What is wrong with a subscript, before it is known where the subscript stands.
struct Fault {
    shown: String,
    reason: &'static str,
}

impl Fault {
    #[cold]
    fn number(x: f64) -> Fault {
        let mut shown = six_digits(x);
        if x.is_finite() && x.fract() != 0.0 && !shown.contains(['.', 'e']) {
            let offset = x - x.round();
            shown += if offset < 0.0 { "" } else { "+" };
            shown += &six_digits(offset);
        }
        Fault {
            shown,
            reason: NOT_A_POSITION,
        }
    }
}

/// `index (_,3): ...`, where `shown` is subscript `dim` of `count`.
fn subscript_error(id: &str, shown: &str, dim: usize, count: usize, reason: &str) -> Error {
    let others = |n: usize, mark: &str| match n {
        0..4 => mark.repeat(n),
        _ => format!("...[x{n}]..."),
    };
    let (before, after) = (others(dim, "_,"), others(count - dim - 1, ",_"));
    Error::with_id(id, format!("index ({before}{shown}{after}): {reason}"))
        .because(Cause::Subscript)
}

#[cold]
fn out_of_bounds(extent: usize, dim: usize, count: usize, shape: &Shape) -> Error {
    let reason = format!(
        "out of bound {} (dimensions are {shape})",
        shape.folded_dim(dim, count)
    );
    subscript_error(
        "Octave:index-out-of-bounds",
        &extent.to_string(),
        dim,
        count,
        &reason,
    )
}

impl Index {
    /// The positions `start..start + len`.
    pub fn span(start: usize, len: usize) -> Index {
        Index::Stepped {
            start,
            step: 1,
            len,
        }
    }

    pub fn listed(positions: Tensor<usize>) -> Index {
        let extent = positions.iter().max().map_or(0, |largest| largest + 1);
        Index::Listed { positions, extent }
    }

    /// Reads the value as subscript `dim` of `count`.
    #[inline]
    pub fn new(value: &Value, dim: usize, count: usize) -> Result<Index> {
        if let Value::Num(x) = value
            && let Some(position) = position_of(*x)
        {
            return Ok(Index::At(position));
        }
        Index::from_array(value)?.map_err(|Fault { shown, reason }| {
            subscript_error("Octave:invalid-index", &shown, dim, count, reason)
        })
    }

    pub fn parse_all(values: &[Value]) -> Result<Indexes> {
        let mut indexes = Indexes::new();
        for (dim, value) in values.iter().enumerate() {
            indexes.push(Index::new(value, dim, values.len())?);
        }
        Ok(indexes)
    }

    fn from_array(value: &Value) -> Result<std::result::Result<Index, Fault>> {
        Ok(match value {
            Value::Char(text, _) if **text == *b":" => Ok(Index::All),
            Value::Bool(true) => Ok(Index::At(0)),
            Value::Range(range) => match Index::from_range(range) {
                Some(index) => Ok(index),
                // Octave rounds a range with a fractional step, which it refuses in any other array.
                None => Index::from_numbers(&range.to_tensor()?.map(|x| x.round())),
            },
            Value::Double(numbers)
                if WORTH_REMEMBERING.contains(&numbers.len()) && numbers.is_shared() =>
            {
                Index::from_variable(numbers)
            }
            Value::Deferred(_) => return Err(value.wrong_type()),
            Value::Sparse(mask) if mask.kind() == super::Kind::Logical => {
                Ok(Index::chosen_by(&mask.shape(), mask.positions()))
            }
            _ if value.kind() == super::Kind::Logical => Ok(Index::from_mask(&value.to_tensor()?)),
            _ if value.kind().is_complex() => {
                let z = value
                    .to_tensor::<super::C64>()?
                    .first()
                    .copied()
                    .unwrap_or_default();
                let sign = if z.im < 0.0 { "" } else { "+" };
                Err(Fault {
                    shown: format!("{}{sign}{}i", six_digits(z.re), six_digits(z.im)),
                    reason: "subscripts must be real (forgot to initialize i or j?)",
                })
            }
            _ if value.kind().is_arithmetic() => Index::from_numbers(&value.to_tensor()?),
            _ => Err(Fault {
                shown: format!("<{}>", value.type_name()),
                reason: NOT_A_POSITION,
            }),
        })
    }

    #[inline]
    pub fn from_range(range: &Range) -> Option<Index> {
        let (start, step) = (position_of(range.start)?, range.step as isize);
        position_of(range.last)?;
        (step as f64 == range.step).then_some(Index::Stepped {
            start,
            step,
            len: range.len,
        })
    }

    /// Loops often use the same long subscripts again and again, so the latest are remembered.
    /// Holding a copy of the numbers means that a write to them goes elsewhere.
    fn from_variable(numbers: &Tensor<f64>) -> std::result::Result<Index, Fault> {
        type Entry = Option<(Tensor<f64>, Index)>;
        thread_local!(static LATEST: RefCell<[Entry; 3]> = RefCell::default());
        LATEST.with_borrow_mut(|latest| {
            let is_same = |own: &Tensor<f64>| std::ptr::eq(own.shape(), numbers.shape());
            if let Some((_, index)) = latest.iter().flatten().find(|(own, _)| is_same(own)) {
                return Ok(index.clone());
            }
            let is_dead = |entry: &Entry| entry.as_ref().is_none_or(|(own, _)| !own.is_shared());
            let oldest = latest.iter().position(is_dead).unwrap_or(latest.len() - 1);
            latest[oldest] = None;
            latest[..=oldest].rotate_right(1);
            let index = Index::from_numbers(numbers)?;
            latest[0] = Some((numbers.clone(), index.clone()));
            Ok(index)
        })
    }

    fn from_numbers(numbers: &Tensor<f64>) -> std::result::Result<Index, Fault> {
        let (positions, extent) = match vectorized(
            #[inline(always)]
            || small_positions(numbers),
        ) {
            Some(found) => found,
            None => {
                let position = |&x: &f64| position_of(x).ok_or_else(|| Fault::number(x));
                let positions: Vec<usize> = numbers
                    .iter()
                    .map(position)
                    .collect::<std::result::Result<_, _>>()?;
                let extent = positions.iter().max().map_or(0, |largest| largest + 1);
                (positions, extent)
            }
        };
        let positions = Tensor::new(numbers.shape(), positions);
        Ok(match *positions {
            [position] => Index::At(position),
            _ => Index::Listed { positions, extent },
        })
    }

    pub fn from_mask(mask: &Tensor<bool>) -> Index {
        Index::chosen_by(mask.shape(), Index::mask_positions(mask))
    }

    /// How often a mask is true. Counting in bytes lets many elements share an instruction.
    pub fn mask_count(mask: &[bool]) -> usize {
        let count = |part: &[bool]| {
            part.iter()
                .fold(0u8, |count, &truth| count + u8::from(truth))
        };
        mask.chunks(224).map(|part| usize::from(count(part))).sum()
    }

    /// Where a mask is true.
    pub fn mask_positions(mask: &[bool]) -> Vec<usize> {
        let (blocks, rest) = bytemuck::cast_slice::<bool, u8>(mask).as_chunks::<64>();
        let count = Index::mask_count(mask);
        if mask.len() >= 256 && count >= mask.len() / 16 {
            return dense_positions(mask, count);
        }
        let mut positions = Vec::with_capacity(count);
        for (block, truths) in blocks.iter().enumerate() {
            let bytes = truths.as_chunks::<8>().0.iter().rev();
            let mut bits = bytes.fold(0, |bits, &eight| bits << 8 | u64::from(packed(eight)));
            while bits != 0 {
                positions.push(block * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
        positions.extend((mask.len() - rest.len()..mask.len()).filter(|&at| mask[at]));
        positions
    }

    /// The ascending positions that a mask of this shape chooses.
    fn chosen_by(mask: &Shape, positions: Vec<usize>) -> Index {
        let count = positions.len();
        let shape = match mask {
            shape if shape.is_scalar() => Shape::matrix(count, count),
            shape => vector_like(shape, count).unwrap_or(Shape::matrix(count, 1)),
        };
        let extent = positions.last().map_or(0, |largest| largest + 1);
        Index::Listed {
            positions: Tensor::new(shape, positions),
            extent,
        }
    }

    /// A value that means this subscript.
    pub fn to_value(&self) -> Result<Value> {
        let shape = match self {
            Index::All => return Ok(Value::text(":")),
            _ => self.linear_shape(&Shape::EMPTY),
        };
        Ok(Tensor::generate(shape, |k| self.position(k) as f64 + 1.0)?.into())
    }

    /// How many positions it selects in a dimension of length `len`.
    #[inline]
    pub fn count(&self, len: usize) -> usize {
        match self {
            Index::All => len,
            Index::At(_) => 1,
            Index::Stepped { len, .. } => *len,
            Index::Listed { positions, .. } => positions.len(),
        }
    }

    /// The length that a dimension needs for this subscript.
    #[inline]
    pub fn extent(&self) -> usize {
        match *self {
            Index::All | Index::Stepped { len: 0, .. } => 0,
            Index::At(position) => position + 1,
            Index::Stepped { start, len, .. } => start.max(self.position(len - 1)) + 1,
            Index::Listed { extent, .. } => extent,
        }
    }

    /// The `k`th position that it selects.
    #[inline]
    pub fn position(&self, k: usize) -> usize {
        match self {
            Index::All => k,
            Index::At(position) => *position,
            Index::Stepped { start, step, .. } => start.wrapping_add_signed(k as isize * step),
            Index::Listed { positions, .. } => positions[k],
        }
    }

    pub fn positions(&self, len: usize) -> impl ExactSizeIterator<Item = usize> {
        (0..self.count(len)).map(|k| self.position(k))
    }

    /// The shape of `array(self)`: that of the subscript, but a vector keeps its direction.
    fn linear_shape(&self, array: &Shape) -> Shape {
        let own = match self {
            Index::All => return Shape::matrix(array.numel(), 1),
            Index::At(_) => return Shape::SCALAR,
            Index::Stepped { len, .. } => Shape::matrix(1, *len),
            Index::Listed { positions, .. } => positions.shape().clone(),
        };
        vector_like(&own, 1)
            .and(vector_like(array, own.numel()))
            .unwrap_or(own)
    }

    /// The shape of `array(indexes)`, or the error for a subscript out of bounds.
    pub fn result_shape(indexes: &[Index], array: &Shape) -> Result<Shape> {
        let length = |dim: usize| {
            let (index, len) = (&indexes[dim], array.folded_dim(dim, indexes.len()));
            match index.extent() {
                extent if extent > len => Err(out_of_bounds(extent, dim, indexes.len(), array)),
                _ => Ok(index.count(len)),
            }
        };
        Ok(match indexes {
            [index] => length(0).map(|_| index.linear_shape(array))?,
            [_, _] => Shape::matrix(length(0)?, length(1)?),
            _ => Shape::new(&(0..indexes.len()).map(length).collect::<Result<Dims>>()?),
        })
    }

    /// The linear position of the one element that scalar subscripts within bounds select.
    #[inline]
    pub fn single_position(indexes: &[Index], array: &Shape) -> Option<usize> {
        let mut linear = 0;
        for (dim, index) in indexes.iter().enumerate().rev() {
            let len = array.folded_dim(dim, indexes.len());
            match *index {
                Index::At(position) if position < len => linear = linear * len + position,
                _ => return None,
            }
        }
        (!indexes.is_empty()).then_some(linear)
    }
}

/// A vector of `len` elements along the only long dimension of `shape`, if it has just one.
fn vector_like(shape: &Shape, len: usize) -> Option<Shape> {
    match **shape {
        [1, 1] => None,
        [1, _] => Some(Shape::matrix(1, len)),
        [_, 1] => Some(Shape::matrix(len, 1)),
        _ if shape.iter().filter(|&&len| len != 1).count() != 1 => None,
        _ => shape.with_dim(shape.first_non_singleton(), len).ok(),
    }
}
