//! Numbers as bytes, in either byte order.

use super::parts::{cut_short, damaged};
use crate::error::Result;
use crate::value::{Kind, Shape, Tensor, Value, memory};
use crate::with_type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Little,
    Big,
}

impl Order {
    pub const NATIVE: Order = if cfg!(target_endian = "big") {
        Order::Big
    } else {
        Order::Little
    };

    fn arrange(self, bytes: &mut [u8], kind: Kind) {
        if self != Order::NATIVE {
            let part = if kind.is_complex() {
                size_of_kind(kind) / 2
            } else {
                size_of_kind(kind)
            };
            bytes.chunks_exact_mut(part).for_each(<[u8]>::reverse);
        }
    }
}

/// Characters and logicals are stored as bytes.
macro_rules! with_stored_type {
    ($kind:expr, |$T:ident| $body:expr) => {
        with_type!($kind, |$T| $body, _ => { type $T = u8; $body };
            Double = f64, Single = f32, Complex = crate::value::C64,
            ComplexSingle = crate::value::C32, I8 = i8, I16 = i16, I32 = i32, I64 = i64,
            U16 = u16, U32 = u32, U64 = u64)
    };
}

pub fn size_of_kind(kind: Kind) -> usize {
    with_stored_type!(kind, |T| size_of::<T>())
}

/// The array that `bytes` begin with.
pub fn decode(bytes: &[u8], kind: Kind, order: Order, shape: &Shape) -> Result<Value> {
    let bytes = bytes.get(..shape.numel().saturating_mul(size_of_kind(kind)));
    let bytes = bytes.ok_or_else(cut_short)?;
    let numbers: Value = with_stored_type!(kind, |T| {
        let mut numbers = memory::zeroed::<T>(shape.numel())?;
        let storage = bytemuck::cast_slice_mut(&mut numbers);
        storage.copy_from_slice(bytes);
        order.arrange(storage, kind);
        Tensor::new(shape, numbers).into()
    });
    match numbers {
        Value::U8(bytes) if kind == Kind::Char => Ok(Value::chars(bytes)),
        _ => numbers.cast(kind),
    }
}

/// Appends the elements of `value`, converted to `kind`.
pub fn encode(out: &mut Vec<u8>, value: &Value, kind: Kind, order: Order) -> Result<()> {
    let start = out.len();
    with_stored_type!(kind, |T| {
        let numbers = value.to_tensor::<T>()?;
        memory::reserve(out, size_of_val::<[T]>(&numbers))?;
        out.extend_from_slice(bytemuck::cast_slice(&numbers));
    });
    order.arrange(&mut out[start..], kind);
    Ok(())
}

/// Appends little-endian 32-bit sizes or indexes.
pub(super) fn put_counts(out: &mut Vec<u8>, counts: &[usize]) -> Result<()> {
    for &count in counts {
        crate::ensure!(
            count <= i32::MAX as usize,
            "it is too large for this format"
        );
        out.extend((count as i32).to_le_bytes());
    }
    Ok(())
}

/// Sizes or indexes, which must not be negative.
pub(super) fn counts_in(numbers: &Value) -> Result<Vec<usize>> {
    let count = |&n: &i64| usize::try_from(n).map_err(|_| damaged("size or index"));
    numbers.to_tensor::<i64>()?.iter().map(count).collect()
}

/// The bytes of a binary file that are still to be read.
pub(super) struct Reader<'a> {
    pub rest: &'a [u8],
    pub order: Order,
}

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, len: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..len).ok_or_else(cut_short)
    }

    pub fn byte(&mut self) -> Result<u8> {
        Ok(self.bytes(1)?[0])
    }

    pub fn word(&mut self) -> Result<u32> {
        let mut word = [0; 4];
        word.copy_from_slice(self.bytes(4)?);
        self.order.arrange(&mut word, Kind::U32);
        Ok(u32::from_ne_bytes(word))
    }

    pub fn count(&mut self) -> Result<usize> {
        usize::try_from(self.word()? as i32).map_err(|_| damaged("size"))
    }

    pub fn counts(&mut self, len: usize) -> Result<Vec<usize>> {
        (0..len).map(|_| self.count()).collect()
    }

    pub fn array(&mut self, kind: Kind, shape: &Shape) -> Result<Value> {
        let bytes = self.bytes(shape.numel().saturating_mul(size_of_kind(kind)))?;
        decode(bytes, kind, self.order, shape)
    }
}
