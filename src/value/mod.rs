//! Values, and moving their elements about: conversion, indexing and concatenation.
//!
//! Each value has one form. A 1x1 double, logical or struct is always `Num`, `Bool` or `Struct`,
//! and a complex array with no imaginary part is real unless `complex` made it. The `From`
//! conversions see to that, so build values with `.into()` rather than by naming a variant.
//!
//! Code that serves several classes asks for the [`Kind`], opens it with one of the `with_*_type!`
//! macros and takes the elements with [`Value::to_tensor`], which also expands scalars, ranges
//! and sparse matrices.

mod assign;
mod concat;
mod convert;
pub mod digits;
mod element;
mod index;
mod kind;
pub mod memory;
mod number;
mod opaque;
pub mod parallel;
mod path;
mod range;
mod reading;
mod selection;
mod shape;
mod sparse;
mod structs;
mod tensor;

use std::any::Any;
use std::rc::Rc;

pub use concat::{Joining, concat, concat_rows};
pub use element::{Element, Number};
pub use index::{Index, Indexes, position_of};
pub use kind::Kind;
pub use number::{C32, C64, NA, Scalar, is_na};
pub use opaque::{Handle, Lambda, Object};
pub use path::{Change, Subscript, change_variable, selected_block};
pub use range::Range;
pub use shape::{Dims, Lanes, Shape};
pub use sparse::{Csc, Sparse, SparseElement};
pub use structs::{Fields, Struct, StructArray};
pub use tensor::{Structure, Tensor};

use crate::error::Error;
pub use crate::syntax::{Name, Quote};

#[derive(Clone, Debug)]
pub enum Value {
    Num(f64),
    Bool(bool),
    Double(Tensor<f64>),
    Single(Tensor<f32>),
    Complex(Tensor<C64>),
    ComplexSingle(Tensor<C32>),
    I8(Tensor<i8>),
    I16(Tensor<i16>),
    I32(Tensor<i32>),
    I64(Tensor<i64>),
    U8(Tensor<u8>),
    U16(Tensor<u16>),
    U32(Tensor<u32>),
    U64(Tensor<u64>),
    Logical(Tensor<bool>),
    /// Text is bytes, normally UTF-8.
    Char(Tensor<u8>, Quote),
    Cell(Tensor<Value>),
    Struct(Struct),
    Structs(Rc<StructArray>),
    /// At least two elements.
    Range(Rc<Range>),
    Sparse(Rc<Sparse>),
    Function(Rc<Handle>),
    Object(Rc<Box<dyn Object>>),
    /// A failed read in a listing, raised when it is used. It is never inside another value and
    /// never reaches a library function.
    Deferred(Rc<Error>),
}

const _: () = assert!(size_of::<Value>() == 16 && size_of::<Error>() == 8);

/// Arguments, results and other comma-separated lists.
pub type Values = smallvec::SmallVec<[Value; 4]>;

/// What `std::mem::take` leaves behind. It allocates nothing.
impl Default for Value {
    #[inline]
    fn default() -> Value {
        Value::Num(0.0)
    }
}

impl Value {
    /// `[]`
    pub fn empty() -> Value {
        thread_local!(static EMPTY: Tensor<f64> = Tensor::empty());
        Value::Double(EMPTY.with(Tensor::clone))
    }

    /// A row of characters, or the 0x0 string if there are none.
    pub fn text(bytes: impl Into<Vec<u8>>) -> Value {
        Value::quoted(bytes.into(), Quote::Single)
    }

    pub fn quoted(bytes: Vec<u8>, quote: Quote) -> Value {
        let rows = usize::from(!bytes.is_empty());
        Value::Char(Tensor::new((rows, bytes.len()), bytes), quote)
    }

    /// A character array of the tensor's own shape.
    pub fn chars(bytes: Tensor<u8>) -> Value {
        Value::Char(bytes, Quote::Single)
    }

    /// A character matrix whose shorter rows are padded with spaces.
    pub fn char_rows(rows: &[impl AsRef<[u8]>]) -> crate::error::Result<Value> {
        if let [row] = rows {
            return Ok(Value::chars(Tensor::row(row.as_ref().to_vec())));
        }
        let width = rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(0);
        let padded = |row: usize, col: usize| *rows[row].as_ref().get(col).unwrap_or(&b' ');
        Ok(Value::chars(Tensor::from_fn(rows.len(), width, padded)?))
    }

    pub fn object(object: impl Object) -> Value {
        Value::Object(Rc::new(Box::new(object)))
    }

    pub fn as_object<T: Object>(&self) -> Option<&T> {
        match self {
            Value::Object(object) => (&***object as &dyn Any).downcast_ref(),
            _ => None,
        }
    }

    #[inline]
    pub fn kind(&self) -> Kind {
        match self {
            Value::Num(_) | Value::Double(_) | Value::Range(_) => Kind::Double,
            Value::Bool(_) | Value::Logical(_) => Kind::Logical,
            Value::Single(_) => Kind::Single,
            Value::Complex(_) => Kind::Complex,
            Value::ComplexSingle(_) => Kind::ComplexSingle,
            Value::I8(_) => Kind::I8,
            Value::I16(_) => Kind::I16,
            Value::I32(_) => Kind::I32,
            Value::I64(_) => Kind::I64,
            Value::U8(_) => Kind::U8,
            Value::U16(_) => Kind::U16,
            Value::U32(_) => Kind::U32,
            Value::U64(_) => Kind::U64,
            Value::Char(..) => Kind::Char,
            Value::Cell(_) => Kind::Cell,
            Value::Struct(_) | Value::Structs(_) => Kind::Struct,
            Value::Sparse(sparse) => sparse.kind(),
            Value::Function(_) => Kind::Function,
            Value::Object(_) | Value::Deferred(_) => Kind::Object,
        }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        match self {
            Value::Num(_) | Value::Bool(_) | Value::Struct(_) => Shape::SCALAR,
            Value::Function(_) | Value::Deferred(_) => Shape::SCALAR,
            Value::Double(t) => t.shape().clone(),
            Value::Single(t) => t.shape().clone(),
            Value::Complex(t) => t.shape().clone(),
            Value::ComplexSingle(t) => t.shape().clone(),
            Value::I8(t) => t.shape().clone(),
            Value::I16(t) => t.shape().clone(),
            Value::I32(t) => t.shape().clone(),
            Value::I64(t) => t.shape().clone(),
            Value::U8(t) | Value::Char(t, _) => t.shape().clone(),
            Value::U16(t) => t.shape().clone(),
            Value::U32(t) => t.shape().clone(),
            Value::U64(t) => t.shape().clone(),
            Value::Logical(t) => t.shape().clone(),
            Value::Cell(t) => t.shape().clone(),
            Value::Structs(array) => array.shape().clone(),
            Value::Range(range) => Shape::matrix(1, range.len),
            Value::Sparse(sparse) => sparse.shape(),
            Value::Object(object) => object.shape(),
        }
    }

    #[inline]
    pub fn numel(&self) -> usize {
        self.shape().numel()
    }

    pub fn is_empty(&self) -> bool {
        self.numel() == 0
    }

    pub fn is_scalar(&self) -> bool {
        self.shape().is_scalar()
    }

    pub fn is_char(&self) -> bool {
        matches!(self, Value::Char(..))
    }

    pub fn is_cell(&self) -> bool {
        matches!(self, Value::Cell(_))
    }

    pub fn is_sparse(&self) -> bool {
        matches!(self, Value::Sparse(_))
    }

    /// A cell array of character arrays.
    pub fn is_cellstr(&self) -> bool {
        matches!(self, Value::Cell(cells) if cells.iter().all(Value::is_char))
    }

    pub fn structure(&self) -> Structure {
        match self {
            Value::Double(t) => t.structure(),
            Value::Single(t) => t.structure(),
            Value::Complex(t) => t.structure(),
            Value::ComplexSingle(t) => t.structure(),
            _ => Structure::Full,
        }
    }

    /// Marks a floating-point matrix that the caller knows to have this structure.
    pub fn with_structure(self, structure: Structure) -> Value {
        match self {
            Value::Double(t) => Value::Double(t.with_structure(structure)),
            Value::Single(t) => Value::Single(t.with_structure(structure)),
            Value::Complex(t) => Value::Complex(t.with_structure(structure)),
            Value::ComplexSingle(t) => Value::ComplexSingle(t.with_structure(structure)),
            other => other,
        }
    }

    /// The field names of a struct or struct array.
    pub fn fields(&self) -> Option<&Fields> {
        match self {
            Value::Struct(record) => Some(record.fields()),
            Value::Structs(array) => Some(array.fields()),
            _ => None,
        }
    }

    /// As `class` gives it.
    pub fn class_name(&self) -> &str {
        match self {
            Value::Object(object) => object.class_name(),
            _ => self.kind().class_name(),
        }
    }

    /// Octave tries an operand as a full array of doubles before it gives up, and names what it
    /// tried last.
    pub fn operand_name(&self) -> String {
        match self.kind() {
            Kind::Char | Kind::Logical if self.is_scalar() => "scalar".into(),
            Kind::Char | Kind::Logical if !self.is_sparse() => "matrix".into(),
            _ if matches!(self, Value::Range(_)) => "matrix".into(),
            _ => self.clone().with_structure(Structure::Full).type_name(),
        }
    }

    /// The name that Octave's messages use, such as "complex matrix" or "int8 scalar".
    pub fn type_name(&self) -> String {
        let kind = self.kind();
        let form = match self.structure() {
            Structure::Diagonal => "diagonal matrix",
            Structure::Permutation => "permutation matrix",
            Structure::Full if self.is_scalar() => "scalar",
            Structure::Full => "matrix",
        };
        let float = if kind.is_single() { "float " } else { "" };
        let complex = if kind.is_complex() { "complex " } else { "" };
        match self {
            Value::Bool(_) => "bool".into(),
            Value::Logical(_) => "bool matrix".into(),
            Value::Char(_, Quote::Single) => "sq_string".into(),
            Value::Char(_, Quote::Double) => "string".into(),
            Value::Struct(_) => "scalar struct".into(),
            Value::Range(_) => "double_range".into(),
            Value::Function(_) => "function handle".into(),
            Value::Sparse(_) if kind == Kind::Logical => "sparse bool matrix".into(),
            Value::Sparse(_) => format!("sparse {complex}matrix"),
            _ if kind.is_float() => format!("{float}{complex}{form}"),
            _ if kind.is_integer() => format!("{} {form}", kind.class_name()),
            _ => kind.class_name().into(),
        }
    }
}
