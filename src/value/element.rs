//! The link between a `Value` and the tensor inside it, for each type of element.

use std::rc::Rc;

use super::parallel::Movable;
use super::{C32, C64, Fields, Scalar, Shape, Struct, StructArray, Tensor, Value};
use crate::error::{Error, Result};
use crate::{ensure, with_csc, with_element_type, with_number_type};

pub trait Element: Movable + 'static {
    /// The value in its one proper form. Bytes become `uint8`; see [`Value::like`] for text.
    fn wrap(tensor: Tensor<Self>) -> Value;

    /// The tensor, if the value holds one of this type as it is.
    fn stored(value: &Value) -> Option<&Tensor<Self>>;

    fn stored_mut(value: &mut Value) -> Option<&mut Tensor<Self>>;

    fn into_stored(value: Value) -> std::result::Result<Tensor<Self>, Value>;

    /// The elements of a value that does not hold them in this type.
    fn convert(value: &Value) -> Result<Tensor<Self>>;

    /// What an array such as `value` is padded with.
    fn padding(value: &Value) -> Self;
}

/// An element of a numeric, logical or char array.
pub trait Number: Element + Scalar {}

impl<T: Element + Scalar> Number for T {}

macro_rules! storage {
    ($tensor:ident in $pattern:pat) => {
        #[inline]
        fn stored(value: &Value) -> Option<&Tensor<Self>> {
            if let $pattern = value {
                Some($tensor)
            } else {
                None
            }
        }

        #[inline]
        fn stored_mut(value: &mut Value) -> Option<&mut Tensor<Self>> {
            if let $pattern = value {
                Some($tensor)
            } else {
                None
            }
        }

        #[inline]
        fn into_stored(value: Value) -> std::result::Result<Tensor<Self>, Value> {
            if let $pattern = value {
                Ok($tensor)
            } else {
                Err(value)
            }
        }
    };
}

macro_rules! numbers {
    ($($type:ty: $tensor:ident in $pattern:pat => $wrap:expr;)+) => {$(
        impl Element for $type {
            storage!($tensor in $pattern);

            #[inline]
            fn wrap($tensor: Tensor<Self>) -> Value {
                $wrap
            }

            fn convert(value: &Value) -> Result<Tensor<Self>> {
                convert_numbers(value)
            }

            fn padding(_: &Value) -> Self {
                Self::default()
            }
        }
    )+};
}

numbers! {
    f64: t in Value::Double(t) => if let [x] = *t { Value::Num(x) } else { Value::Double(t) };
    bool: t in Value::Logical(t) => if let [x] = *t { Value::Bool(x) } else { Value::Logical(t) };
    f32: t in Value::Single(t) => Value::Single(t);
    C64: t in Value::Complex(t) => narrowed(t, |z| z.re, Value::Complex);
    C32: t in Value::ComplexSingle(t) => narrowed(t, |z| z.re, Value::ComplexSingle);
    i8: t in Value::I8(t) => Value::I8(t);
    i16: t in Value::I16(t) => Value::I16(t);
    i32: t in Value::I32(t) => Value::I32(t);
    i64: t in Value::I64(t) => Value::I64(t);
    u8: t in Value::U8(t) | Value::Char(t, _) => Value::U8(t);
    u16: t in Value::U16(t) => Value::U16(t);
    u32: t in Value::U32(t) => Value::U32(t);
    u64: t in Value::U64(t) => Value::U64(t);
}

/// Octave drops an all-zero imaginary part, so `isreal(1i * 1i)` is true.
fn narrowed<Z: Scalar, R: Element>(
    tensor: Tensor<Z>,
    real_part: impl Fn(&Z) -> R,
    complex: fn(Tensor<Z>) -> Value,
) -> Value {
    let are_real = |zs: &[Z]| zs.iter().fold(true, |all, z| all & (z.to_c64().im == 0.0));
    if are_real(&tensor[..tensor.len().min(1)]) && tensor.chunks(64).all(are_real) {
        R::wrap(tensor.map(real_part).with_structure(tensor.structure()))
    } else {
        complex(tensor)
    }
}

fn convert_numbers<T: Number>(value: &Value) -> Result<Tensor<T>> {
    Ok(match value {
        Value::Num(x) => Tensor::scalar(T::from_f64(*x)),
        Value::Bool(x) => Tensor::scalar(T::from_f64(x.to_f64())),
        Value::Double(t) => t.map_fast(T::from_f64)?,
        Value::Single(t) => t.map_fast(|x| T::from_f64(x.into()))?,
        Value::U8(t) | Value::Char(t, _) => t.map_fast(|n| T::from_i128(n.into()))?,
        Value::I32(t) => t.map_fast(|n| T::from_i128(n.into()))?,
        Value::Logical(t) => t.map_fast(|truth| T::from_i128(truth.into()))?,
        Value::Complex(t) => t.map_fast(T::from_c64)?,
        Value::ComplexSingle(t) => t.map(|z| T::from_c64(z.to_c64())),
        Value::I64(t) => t.map(|&n| T::from_i128(n.into())),
        Value::U64(t) => t.map(|&n| T::from_i128(n.into())),
        // A double holds each of the remaining types exactly.
        _ => return exact_doubles(value)?.into_tensor(),
    })
}

fn exact_doubles(value: &Value) -> Result<Value> {
    Ok(match value {
        Value::Range(range) => Value::Double(range.to_tensor()?),
        Value::Sparse(sparse) => with_csc!(&**sparse, |csc| csc.to_dense()?.into()),
        _ => with_number_type!(value.kind(), |T| {
            let stored = T::stored(value).ok_or_else(|| value.wrong_type())?;
            Value::Double(stored.map_fast(T::to_f64)?)
        }, _ => return Err(value.wrong_type())),
    })
}

impl Movable for Value {}

impl Movable for Struct {}

impl Element for Value {
    storage!(t in Value::Cell(t));

    fn wrap(tensor: Tensor<Value>) -> Value {
        Value::Cell(tensor)
    }

    fn convert(value: &Value) -> Result<Tensor<Value>> {
        Err(value.wrong_type())
    }

    fn padding(_: &Value) -> Value {
        Value::empty()
    }
}

impl Element for Struct {
    fn wrap(tensor: Tensor<Struct>) -> Value {
        let fields = tensor
            .first()
            .map_or_else(Fields::default, |first| first.fields().clone());
        StructArray::new(fields, tensor).into()
    }

    fn stored(value: &Value) -> Option<&Tensor<Struct>> {
        match value {
            Value::Structs(array) => Some(array.records()),
            _ => None,
        }
    }

    fn stored_mut(value: &mut Value) -> Option<&mut Tensor<Struct>> {
        match value {
            Value::Structs(array) => Some(&mut Rc::make_mut(array).records),
            _ => None,
        }
    }

    fn into_stored(value: Value) -> std::result::Result<Tensor<Struct>, Value> {
        match value {
            Value::Structs(array) => Ok(Rc::unwrap_or_clone(array).records),
            other => Err(other),
        }
    }

    fn convert(value: &Value) -> Result<Tensor<Struct>> {
        match value {
            Value::Struct(record) => Ok(Tensor::scalar(record.clone())),
            _ => Err(value.wrong_type()),
        }
    }

    fn padding(value: &Value) -> Struct {
        value.fields().map(Struct::blank).unwrap_or_default()
    }
}

/// Moves the elements of an array of any class: `$body` turns `$tensor: Tensor<_>` into another
/// of the same type, and the result keeps the class. It may use `?` and name the type as `T`.
#[macro_export]
macro_rules! map_tensor {
    ($value:expr, |$tensor:ident| $body:expr) => {{
        let value: $crate::value::Value = $value;
        let class = value.class_sample();
        $crate::with_element_type!(value.kind(), |T| {
            let $tensor = value.into_tensor::<T>()?;
            class.like::<T>($body)
        }, _ => return Err(value.wrong_type()))
    }};
}

impl Value {
    /// The elements as `T`, converted if need be. Complex values lose their imaginary part.
    #[inline]
    pub fn to_tensor<T: Element>(&self) -> Result<Tensor<T>> {
        T::stored(self).map_or_else(|| T::convert(self), |tensor| Ok(tensor.clone()))
    }

    /// The same, leaving the tensor unshared if the value was.
    #[inline]
    pub fn into_tensor<T: Element>(self) -> Result<Tensor<T>> {
        T::into_stored(self).or_else(|value| T::convert(&value))
    }

    /// Wraps elements that came from this value, so that text stays text and an empty struct
    /// array keeps its fields.
    pub fn like<T: Element>(&self, tensor: Tensor<T>) -> Value {
        match (T::wrap(tensor), self) {
            (Value::U8(bytes), Value::Char(_, quote)) => Value::Char(bytes, *quote),
            (Value::Structs(array), _) if array.records.is_empty() => {
                let fields = self.fields().unwrap_or(&array.fields).clone();
                StructArray::new(fields, array.records.clone()).into()
            }
            (value, _) => value,
        }
    }

    /// A stand-in for [`Value::like`] that does not share this value's storage.
    pub fn class_sample(&self) -> Value {
        thread_local!(static NO_BYTES: Tensor<u8> = Tensor::empty());
        match (self, self.fields()) {
            (Value::Char(_, quote), _) => Value::Char(NO_BYTES.with(Tensor::clone), *quote),
            (_, Some(fields)) => StructArray::empty(fields.clone()).into(),
            _ => Value::default(),
        }
    }

    /// Whether both are copies of one stored array.
    pub fn shares_storage(&self, other: &Value) -> bool {
        with_element_type!(self.kind(), |T| match (T::stored(self), T::stored(other)) {
            (Some(own), Some(others)) => std::ptr::eq(own.shape(), others.shape()),
            _ => false,
        }, _ => false)
    }

    pub fn wrong_type(&self) -> Error {
        match self {
            Value::Deferred(error) => Error::clone(error),
            Value::Cell(_) => Error::new("wrong type argument 'cell array'"),
            _ => Error::new(format!("wrong type argument '{}'", self.type_name())),
        }
    }

    /// Expands a range or a sparse matrix.
    #[inline]
    pub fn into_dense(self) -> Result<Value> {
        match self {
            Value::Range(_) | Value::Sparse(_) => exact_doubles(&self),
            other => Ok(other),
        }
    }

    pub fn reshaped(self, shape: Shape) -> Result<Value> {
        let old = self.shape();
        ensure!(
            old.numel() == shape.numel(),
            "reshape: can't reshape {old} array to {shape} array"
        );
        if let Value::Sparse(sparse) = self {
            return sparse.reshaped(&shape);
        }
        Ok(map_tensor!(self, |t| t.reshaped(shape)))
    }

    /// Another shape, with each element at its subscripts and padding in new places.
    pub fn resized(self, shape: Shape) -> Result<Value> {
        if let (Value::Sparse(sparse), true) = (&self, shape.is_matrix()) {
            return sparse.resized(&shape);
        }
        let sample = self.class_sample();
        Ok(map_tensor!(self, |t| {
            let mut resized = t;
            resized.resize(shape, Element::padding(&sample))?;
            resized
        }))
    }

    /// See [`Tensor::permuted`].
    pub fn permuted(self, order: &[usize]) -> Result<Value> {
        match (&self, order) {
            (Value::Sparse(_), [0, 1, ..]) => Ok(self),
            (Value::Sparse(sparse), [1, 0, ..]) => sparse.transposed(),
            _ => Ok(map_tensor!(self, |t| t.permuted(order))),
        }
    }

    /// The transpose, without conjugation.
    pub fn transposed(self) -> Result<Value> {
        ensure!(
            self.shape().is_matrix(),
            "transpose not defined for N-D objects"
        );
        if let Value::Sparse(sparse) = self {
            return sparse.transposed();
        }
        Ok(map_tensor!(self, |t| t.transposed()))
    }
}
