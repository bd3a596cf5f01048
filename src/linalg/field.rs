//! The two element types that linear algebra computes in, and the way back to a value's class.

use std::ops::{AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use ndarray::{Array2, ShapeBuilder};
use ndarray_linalg::error::LinalgError;
use num_traits::{One, Zero};

use crate::error::{Error, Result};
use crate::value::{C64, Kind, SparseElement, Tensor, Value};

/// `f64` or `C64`.
pub trait Field:
    SparseElement
    + Zero
    + One
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
    + DivAssign
    + Send
    + Sync
{
    const IS_COMPLEX: bool;

    /// The same type, as ndarray-linalg knows it. Keeping its traits off `Self` keeps their many
    /// method names from clashing with ours.
    type Lapack: ndarray_linalg::Lapack
        + ndarray_linalg::Scalar<Real = f64, Complex = C64>
        + Into<Self>
        + From<Self>;

    fn conjugate(self) -> Self;
    fn modulus(self) -> f64;
    fn modulus_squared(self) -> f64;
    fn scaled(self, factor: f64) -> Self;
    fn is_finite_value(self) -> bool;
}

impl Field for f64 {
    const IS_COMPLEX: bool = false;
    type Lapack = f64;

    #[inline]
    fn conjugate(self) -> f64 {
        self
    }

    #[inline]
    fn modulus(self) -> f64 {
        self.abs()
    }

    #[inline]
    fn modulus_squared(self) -> f64 {
        self * self
    }

    #[inline]
    fn scaled(self, factor: f64) -> f64 {
        self * factor
    }

    #[inline]
    fn is_finite_value(self) -> bool {
        self.is_finite()
    }
}

impl Field for C64 {
    const IS_COMPLEX: bool = true;
    type Lapack = C64;

    #[inline]
    fn conjugate(self) -> C64 {
        self.conj()
    }

    #[inline]
    fn modulus(self) -> f64 {
        self.norm()
    }

    #[inline]
    fn modulus_squared(self) -> f64 {
        self.norm_sqr()
    }

    #[inline]
    fn scaled(self, factor: f64) -> C64 {
        self * factor
    }

    #[inline]
    fn is_finite_value(self) -> bool {
        self.is_finite()
    }
}

/// Runs `$body` with `$T` as `C64` if `$complex` holds, and as `f64` if not.
#[macro_export]
macro_rules! with_field {
    ($complex:expr, |$T:ident| $body:expr) => {
        if $complex {
            type $T = $crate::value::C64;
            $body
        } else {
            type $T = f64;
            $body
        }
    };
}

/// The class that a result is given in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Double,
    Single,
}

impl Precision {
    #[inline]
    pub fn of(operands: &[&Value]) -> Precision {
        match operands.iter().any(|value| value.kind().is_single()) {
            true => Precision::Single,
            false => Precision::Double,
        }
    }

    pub fn epsilon(self) -> f64 {
        match self {
            Precision::Double => f64::EPSILON,
            Precision::Single => f32::EPSILON.into(),
        }
    }

    #[inline]
    pub fn narrow(self, result: impl Into<Value>) -> Result<Value> {
        match self {
            Precision::Double => Ok(result.into()),
            Precision::Single => result.into().cast(Kind::Single),
        }
    }
}

/// The elements as a matrix that keeps its structure. Further dimensions fold into the columns.
#[inline]
pub fn matrix_of<T: Field>(value: &Value) -> Result<Tensor<T>> {
    let tensor = value.to_tensor::<T>()?;
    if tensor.shape().is_matrix() {
        return Ok(tensor.with_structure(value.structure()));
    }
    let shape = (tensor.rows(), tensor.shape().folded_dim(1, 2));
    Ok(tensor.reshaped(shape))
}

pub fn all_finite<T: Field>(elements: &[T]) -> bool {
    let finite = |all, x: &T| all & x.is_finite_value();
    elements.iter().fold(true, finite)
}

/// A column-major copy for ndarray-linalg to overwrite.
pub(super) fn to_array<T: Field>(matrix: &Tensor<T>) -> Array2<T::Lapack> {
    crate::value::memory::demand::<T>(matrix.len());
    let elements = matrix.iter().map(|&x| x.into()).collect();
    Array2::from_shape_vec((matrix.rows(), matrix.cols()).f(), elements)
        .expect("elements fill the shape")
}

pub(super) fn from_array<T: Field>(array: Array2<T::Lapack>) -> Tensor<T> {
    let tensor = Tensor::from_ndarray(array);
    let shape = tensor.shape().clone();
    Tensor::new(
        shape,
        tensor.into_vec().into_iter().map(Into::into).collect(),
    )
}

pub(super) fn failed_to_converge(_: LinalgError) -> Error {
    Error::new("failed to converge")
}
