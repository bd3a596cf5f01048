//! Conversion between values and plain Rust types, and between classes.

use std::borrow::Cow;
use std::rc::Rc;

use super::parallel::vectorized;
use super::{
    C64, Element, Handle, Kind, Range, Scalar, Sparse, Struct, StructArray, Tensor, Value, memory,
};
use crate::error::{Error, Result};
use crate::{bail, ensure, with_csc, with_number_type};

impl<T: Element> From<Tensor<T>> for Value {
    #[inline]
    fn from(tensor: Tensor<T>) -> Value {
        T::wrap(tensor)
    }
}

macro_rules! conversions {
    ($($from:ident: $type:ty => $value:expr;)+) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from($from: $type) -> Value {
                $value
            }
        }
    )+};
}

conversions! {
    x: f64 => Value::Num(x);
    x: bool => Value::Bool(x);
    count: usize => Value::Num(count as f64);
    z: C64 => if z.im == 0.0 { Value::Num(z.re) } else { Value::Complex(Tensor::scalar(z)) };
    text: &str => Value::text(text);
    text: String => Value::text(text);
    record: Struct => Value::Struct(record);
    handle: Handle => Value::Function(Rc::new(handle));
    sparse: Sparse => Value::Sparse(Rc::new(sparse));
    array: StructArray => match &*array.records {
        [record] => Value::Struct(record.clone()),
        _ => Value::Structs(Rc::new(array)),
    };
    range: Range => match range.len {
        0 => Value::Double(Tensor::row(Vec::new())),
        1 => Value::Num(range.start),
        _ => Value::Range(Rc::new(range)),
    };
}

fn holds_nan<T: Scalar>(xs: &[T]) -> bool {
    vectorized(
        #[inline(always)]
        || xs.iter().fold(false, |found, x| found | x.is_nan_value()),
    )
}

fn nan_is_not_logical() -> Error {
    Error::new("invalid conversion from NaN to logical")
}

impl Value {
    /// The number in a real 1x1 value of any numeric, logical or char class.
    #[inline]
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Value::Num(x) => Some(*x),
            Value::Bool(x) => Some(x.to_f64()),
            _ if self.kind().is_complex() => None,
            _ => self.as_c64().map(|z| z.re),
        }
    }

    /// The number in a 1x1 value of any numeric, logical or char class.
    pub fn as_c64(&self) -> Option<C64> {
        match self {
            Value::Num(x) => Some(x.to_c64()),
            _ if !self.is_scalar() => None,
            _ => with_number_type!(self.kind(), |T| {
                Some(self.to_tensor::<T>().ok()?[0].to_c64())
            }, _ => None),
        }
    }

    /// The bytes of a string: one row of characters, or an empty character array.
    #[inline]
    pub fn as_bytes(&self) -> Option<&[u8]> {
        match self {
            Value::Char(bytes, _) if bytes.shape().is_row() || bytes.is_empty() => Some(bytes),
            _ => None,
        }
    }

    /// The same as text. Bytes that are not UTF-8 are replaced, so this is for names and options.
    pub fn as_str(&self) -> Option<Cow<'_, str>> {
        self.as_bytes().map(String::from_utf8_lossy)
    }

    /// The rows of a character matrix.
    pub fn text_rows(&self) -> Option<Vec<Vec<u8>>> {
        let Value::Char(bytes, _) = self else {
            return None;
        };
        if bytes.rows() == 1 {
            return Some(vec![bytes.to_vec()]);
        }
        memory::demand::<Vec<u8>>(bytes.rows());
        let row = |row| {
            bytes
                .iter()
                .skip(row)
                .step_by(bytes.rows())
                .copied()
                .collect()
        };
        Some((0..bytes.rows()).map(row).collect())
    }

    /// A struct of any size as an array.
    pub fn to_struct_array(&self) -> Option<StructArray> {
        match self {
            Value::Struct(record) => {
                let records = Tensor::scalar(record.clone());
                Some(StructArray::new(record.fields().clone(), records))
            }
            Value::Structs(array) => Some(StructArray::clone(array)),
            _ => None,
        }
    }

    /// Whether `if` takes its branch: there are elements, and none is zero.
    #[inline]
    pub fn is_true(&self) -> Result<bool> {
        match self {
            Value::Bool(truth) => Ok(*truth),
            Value::Num(x) if !x.is_nan() => Ok(*x != 0.0),
            _ => self.all_true(),
        }
    }

    fn all_true(&self) -> Result<bool> {
        match self {
            Value::Cell(_) => bail!("invalid conversion from cell array to logical value"),
            Value::Struct(_) | Value::Structs(_) | Value::Function(_) => Ok(false),
            _ => {
                let truths = self.to_logical()?;
                Ok(!truths.is_empty() && truths.iter().all(|&truth| truth))
            }
        }
    }

    /// Which elements are not zero. NaN is an error.
    pub fn to_logical(&self) -> Result<Tensor<bool>> {
        let has_nan = match self {
            Value::Num(x) => x.is_nan(),
            Value::Double(t) => holds_nan(t),
            Value::Single(t) => holds_nan(t),
            Value::Complex(t) => holds_nan(t),
            Value::ComplexSingle(t) => holds_nan(t),
            Value::Range(range) => range.start.is_nan(),
            Value::Sparse(sparse) => with_csc!(&**sparse, |csc| holds_nan(&csc.values)),
            _ => false,
        };
        if has_nan {
            return Err(nan_is_not_logical());
        }
        self.to_tensor()
    }

    /// The character codes of a numeric value. A code outside 0 to 255 becomes 0.
    pub fn to_chars(&self) -> Result<Tensor<u8>> {
        if let Value::Char(bytes, _) | Value::U8(bytes) = self {
            return Ok(bytes.clone());
        }
        let codes = self.to_tensor::<f64>()?;
        ensure!(
            !holds_nan(&codes),
            "invalid conversion from NaN to character"
        );
        codes.map_fast(|code| u8::try_from(i32::from_f64(code)).unwrap_or(0))
    }

    /// The same numbers in another class. Real stays real and complex stays complex where the
    /// class has both.
    pub fn cast(self, class: Kind) -> Result<Value> {
        let from = self.kind();
        let to = match class.is_float() {
            true => Kind::float(class.is_single(), from.is_complex()),
            false => class,
        };
        if from == to {
            return Ok(self);
        }
        if let (Value::Sparse(sparse), Kind::Double | Kind::Logical) = (&self, to) {
            return sparse.with_stored(&sparse.stored().cast(to)?);
        }
        let structure = self.structure();
        Ok(match to {
            Kind::Logical => self.to_logical()?.into(),
            Kind::Char => Value::chars(self.to_chars()?),
            _ => with_number_type!(to, |T| Value::from(self.into_tensor::<T>()?), _ => {
                return Err(self.wrong_type());
            })
            .with_structure(structure),
        })
    }
}
