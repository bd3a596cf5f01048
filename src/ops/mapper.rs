//! Element-wise library functions. One definition serves scalars, arrays, fused formulas and
//! compiled loops, so they cannot disagree.

use super::Kernel;
use super::broadcast::{Operand, zip_widened, zip_with};
use super::exact::with_narrow_type;
use crate::bail;
use crate::error::Result;
use crate::value::parallel::{PIECE, Writer, produce, vectorized};
use crate::value::{C64, Kind, Structure, Tensor, Value};

type Block = fn(&[f64], &mut Writer<f64>);

/// A function of one number.
#[derive(Debug)]
pub struct Mapper {
    pub name: &'static str,
    /// NaN outside `domain`.
    pub scalar: fn(f64) -> f64,
    /// The same for many, where that is faster than calling `scalar` for each.
    pub block: Option<Block>,
    /// Arrays of up to this many elements use `scalar`, since `block` may differ in the last bit.
    pub most_by_scalar: usize,
    /// The least and greatest real arguments that have a real result.
    pub domain: (f64, f64),
    pub complex: Option<fn(C64) -> C64>,
    /// Whether integers give integers. Otherwise they give doubles.
    pub integer: Option<fn(i128) -> i128>,
    /// The result for the arrays whose elements need no arithmetic.
    shortcut: fn(&Value) -> Option<Result<Value>>,
}

impl Mapper {
    pub const fn new(name: &'static str, scalar: fn(f64) -> f64) -> Mapper {
        Mapper {
            name,
            scalar,
            block: None,
            most_by_scalar: 0,
            domain: (f64::NEG_INFINITY, f64::INFINITY),
            complex: None,
            integer: None,
            shortcut: |_| None,
        }
    }

    pub const fn block(mut self, block: Block) -> Mapper {
        self.block = Some(block);
        self
    }

    /// The arrays that compiled code handles, one element at a time, are left to `scalar`.
    pub const fn approximate_block(mut self, block: Block) -> Mapper {
        self.most_by_scalar = crate::linalg::TINY_PRODUCT_LIMIT;
        self.block(block)
    }

    pub const fn domain(mut self, least: f64, greatest: f64) -> Mapper {
        self.domain = (least, greatest);
        self
    }

    pub const fn complex(mut self, complex: fn(C64) -> C64) -> Mapper {
        self.complex = Some(complex);
        self
    }

    pub const fn integer(mut self, integer: fn(i128) -> i128) -> Mapper {
        self.integer = Some(integer);
        self
    }

    pub const fn shortcut(mut self, shortcut: fn(&Value) -> Option<Result<Value>>) -> Mapper {
        self.shortcut = shortcut;
        self
    }

    pub const fn kernel(&self) -> Kernel {
        Kernel::Unary(self.scalar)
    }

    /// Roughly, in additions for each element.
    pub(super) fn cost(&self) -> usize {
        if self.block.is_some() { 6 } else { 30 }
    }

    #[inline]
    pub fn write(&self, xs: &[f64], out: &mut Writer<f64>) {
        match self.block {
            Some(block) => block(xs, out),
            None => out.map(xs, self.scalar),
        }
    }

    /// Whether every result is real.
    #[inline]
    pub(super) fn stays_real(&self, xs: &[f64]) -> bool {
        let (least, greatest) = self.domain;
        least == f64::NEG_INFINITY
            || !vectorized(
                #[inline(always)]
                || (xs.iter()).fold(false, |any, &x| any | (x < least) | (x > greatest)),
            )
    }

    pub fn apply(&self, x: Value) -> Result<Value> {
        let kind = x.kind();
        if !kind.is_arithmetic() || kind.is_complex() && self.complex.is_none() {
            bail!("{}: not defined for {}", self.name, x.type_name());
        }
        if let Some(sparse) = x.as_sparse() {
            return super::sparse::map(sparse, &mut |x| self.apply(x));
        }
        if x.structure() == Structure::Full
            && let Some(result) = (self.shortcut)(&x)
        {
            return result;
        }
        let keeps_class = match kind {
            Kind::Single => self.domain.0 == f64::NEG_INFINITY,
            _ => kind.is_integer() && self.integer.is_some(),
        };
        if keeps_class && x.numel() > self.most_by_scalar {
            with_narrow_type!(kind, |T| {
                let (xs, unused) = (Operand::<T>::new(x)?, Operand::One([T::default()]));
                let run = |xs: &[f64], _: &[f64], out: &mut Writer<f64>| self.write(xs, out);
                return Ok(zip_widened(self.name, &xs, &unused, self.piece(), &run)?.into());
            }, _ => {});
        }
        if let (Some(integer), true) = (self.integer, kind.is_integer()) {
            let numbers = super::exact::integers(x)?;
            return Ok(super::exact::saturated(&numbers.map(|&n| integer(n)), kind));
        }
        let result = match self.complex {
            Some(complex) if kind.is_complex() => x.into_tensor()?.map_costly(complex)?.into(),
            _ => self.of_reals(&x.into_tensor()?)?,
        };
        narrowed(result, kind)
    }

    fn piece(&self) -> usize {
        2 * PIECE / self.cost()
    }

    fn of_reals(&self, tensor: &Tensor<f64>) -> Result<Value> {
        if let (false, Some(complex)) = (self.stays_real(tensor), self.complex) {
            let either = |x: f64| match x < self.domain.0 || x > self.domain.1 {
                true => complex(x.into()),
                false => (self.scalar)(x).into(),
            };
            return Ok(tensor.map_costly(either)?.into());
        }
        if tensor.len() <= self.most_by_scalar {
            return Ok(tensor.map(|&x| (self.scalar)(x)).into());
        }
        let xs: &[f64] = tensor;
        let elements = produce(xs.len(), self.piece(), &|at, out| self.write(&xs[at], out))?;
        Ok(Tensor::new(tensor.shape(), elements).into())
    }
}

/// Singles are computed as doubles and rounded afterwards.
fn narrowed(result: Value, kind: Kind) -> Result<Value> {
    match kind.is_single() {
        true => result.cast(Kind::Single),
        false => Ok(result),
    }
}

/// A function of two real numbers.
#[derive(Debug)]
pub struct Pairing {
    pub name: &'static str,
    pub scalar: fn(f64, f64) -> f64,
    /// A side with one element is repeated.
    pub block: fn(&[f64], &[f64], &mut Writer<f64>),
}

impl Pairing {
    pub const fn kernel(&self) -> Kernel {
        Kernel::Binary(self.scalar)
    }

    /// The result is single if either argument is, and otherwise double.
    pub fn apply(&self, a: Value, b: Value) -> Result<Value> {
        for x in [&a, &b] {
            if !x.kind().is_arithmetic() {
                bail!("{}: wrong type argument '{}'", self.name, x.type_name());
            } else if x.kind().is_complex() {
                bail!("{}: not defined for complex numbers", self.name);
            }
        }
        if a.is_sparse() || b.is_sparse() {
            return super::sparse::combine(a, b, &mut |a, b| self.apply(a, b));
        }
        let kind = Kind::float(a.kind().is_single() || b.kind().is_single(), false);
        self.in_class(kind, a, b)
    }

    /// The result for arguments that are first converted to `kind`, which a double holds exactly.
    pub fn in_class(&self, kind: Kind, a: Value, b: Value) -> Result<Value> {
        let (name, piece) = (self.name, PIECE / 2);
        with_narrow_type!(kind, |T| {
            let (a, b) = (Operand::<T>::new(a)?, Operand::new(b)?);
            Ok(zip_widened(name, &a, &b, piece, &self.block)?.into())
        }, _ => Ok(zip_with(name, &Operand::new(a)?, &Operand::new(b)?, piece, &self.block)?.into()))
    }
}
