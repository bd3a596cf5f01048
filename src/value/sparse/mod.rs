//! Sparse matrices in compressed-column storage.
//!
//! Code that knows nothing of them gets a dense copy from [`Value::to_tensor`]. Code that does
//! either works on the [`Csc`], or hands the stored elements to a dense function as one column.

mod csc;
mod subscripts;

use std::borrow::Cow;
use std::rc::Rc;

pub use csc::Csc;

use super::{C64, Index, Kind, Number, Scalar, Shape, Tensor, Value};
use crate::error::Result;
use crate::{bail, ensure};

#[derive(Clone, Debug)]
pub enum Sparse {
    Real(Csc<f64>),
    Complex(Csc<C64>),
    Logical(Csc<bool>),
}

/// Runs `$body` on the storage of a [`Sparse`], whatever its elements are.
#[macro_export]
macro_rules! with_csc {
    ($sparse:expr, |$csc:ident| $body:expr) => {
        match $sparse {
            $crate::value::Sparse::Real($csc) => $body,
            $crate::value::Sparse::Complex($csc) => $body,
            $crate::value::Sparse::Logical($csc) => $body,
        }
    };
}

/// Runs `$body` with `$T` as the type that a sparse matrix stores elements of this kind in.
#[macro_export]
macro_rules! with_sparse_type {
    ($kind:expr, |$T:ident| $body:expr) => {
        $crate::with_type!($kind, |$T| $body, _ => {
            type $T = f64;
            $body
        }; Logical = bool, Complex | ComplexSingle = $crate::value::C64)
    };
}

pub trait SparseElement: Number {
    fn stored_csc(sparse: &Sparse) -> Option<&Csc<Self>>;
    fn stored_csc_mut(sparse: &mut Sparse) -> Option<&mut Csc<Self>>;
    fn wrap_csc(csc: Csc<Self>) -> Sparse;
}

macro_rules! sparse_elements {
    ($($type:ty => $variant:ident),+) => {$(
        impl SparseElement for $type {
            fn stored_csc(sparse: &Sparse) -> Option<&Csc<Self>> {
                if let Sparse::$variant(csc) = sparse { Some(csc) } else { None }
            }

            fn stored_csc_mut(sparse: &mut Sparse) -> Option<&mut Csc<Self>> {
                if let Sparse::$variant(csc) = sparse { Some(csc) } else { None }
            }

            fn wrap_csc(csc: Csc<Self>) -> Sparse {
                Sparse::$variant(csc)
            }
        }
    )+};
}

sparse_elements!(f64 => Real, C64 => Complex, bool => Logical);

/// Drops an all-zero imaginary part, and the room that was left over from building.
impl<T: SparseElement> From<Csc<T>> for Value {
    fn from(mut csc: Csc<T>) -> Value {
        csc.row_indexes.shrink_to_fit();
        csc.values.shrink_to_fit();
        match T::wrap_csc(csc) {
            Sparse::Complex(csc) if csc.values.iter().all(|z| z.im == 0.0) => {
                Sparse::Real(csc.map(|z| z.re)).into()
            }
            sparse => sparse.into(),
        }
    }
}

impl Sparse {
    pub fn kind(&self) -> Kind {
        match self {
            Sparse::Real(_) => Kind::Double,
            Sparse::Complex(_) => Kind::Complex,
            Sparse::Logical(_) => Kind::Logical,
        }
    }

    pub fn shape(&self) -> Shape {
        with_csc!(self, |csc| csc.shape())
    }

    pub fn nnz(&self) -> usize {
        with_csc!(self, |csc| csc.values.len())
    }

    /// The stored elements as a dense column.
    pub fn stored(&self) -> Value {
        with_csc!(self, |csc| Tensor::column(csc.values.clone()).into())
    }

    /// The same places with other elements, one for each that is stored.
    pub fn with_stored(&self, elements: &Value) -> Result<Value> {
        with_csc!(self, |csc| csc.with_stored(elements))
    }

    /// The linear position of each stored element.
    pub fn positions(&self) -> Vec<usize> {
        let mut positions = Vec::with_capacity(self.nnz());
        with_csc!(self, |csc| csc
            .positions()
            .for_each(|at| positions.push(at)));
        positions
    }

    pub(super) fn index(&self, indexes: &[Index]) -> Result<Value> {
        with_csc!(self, |csc| Ok(csc.index(indexes)?.into()))
    }

    /// Further dimensions fold into the columns.
    pub(super) fn reshaped(&self, shape: &Shape) -> Result<Value> {
        let (rows, cols) = (shape.rows(), shape.folded_dim(1, 2));
        with_csc!(self, |csc| Ok(csc.reshaped(rows, cols)?.into()))
    }

    pub(super) fn transposed(&self) -> Result<Value> {
        with_csc!(self, |csc| Ok(csc.transposed()?.into()))
    }

    pub(super) fn resized(&self, shape: &Shape) -> Result<Value> {
        with_csc!(self, |csc| {
            let mut resized = csc.clone();
            resized.resize(shape.rows(), shape.cols())?;
            Ok(resized.into())
        })
    }
}

impl Value {
    pub fn as_sparse(&self) -> Option<&Sparse> {
        match self {
            Value::Sparse(sparse) => Some(sparse),
            _ => None,
        }
    }

    /// The elements of a sparse or dense matrix in compressed storage.
    pub fn to_csc<T: SparseElement>(&self) -> Result<Cow<'_, Csc<T>>> {
        let Value::Sparse(sparse) = self else {
            return Ok(Cow::Owned(Csc::from_dense(&self.to_tensor()?)?));
        };
        Ok(match T::stored_csc(sparse) {
            Some(csc) => Cow::Borrowed(csc),
            None => Cow::Owned(with_csc!(&**sparse, |csc| csc.map(|x| T::from_c64(x.to_c64())))),
        })
    }

    /// A double or logical matrix in sparse storage. What cannot be sparse is left as it is.
    pub fn into_sparse(self) -> Result<Value> {
        let fits = matches!(self.kind(), Kind::Double | Kind::Complex | Kind::Logical);
        if self.is_sparse() || !fits || !self.shape().is_matrix() {
            return Ok(self);
        }
        // `complex` may have kept a zero imaginary part on purpose.
        with_sparse_type!(self.kind(), |T| {
            Ok(T::wrap_csc(self.to_csc::<T>()?.into_owned()).into())
        })
    }

    /// `self(indexes) = source`, where `self` is sparse and gets elements of `kind`.
    pub(super) fn store_sparse(
        &mut self,
        kind: Kind,
        indexes: &[Index],
        source: &Value,
    ) -> Result<()> {
        let (old, from) = (self.shape(), source.shape());
        let Some(shape) = Index::assigned_shape(indexes, &old, &from)? else {
            return Ok(());
        };
        ensure!(shape.is_matrix(), "sparse indexing needs 1 or 2 indices");
        let source = match from.is_matrix() {
            true => source.clone(),
            false => source.clone().reshaped((from.numel(), 1).into())?,
        };
        with_sparse_type!(kind, |T| {
            let elements = source.to_csc::<T>()?;
            let may_turn_real = kind.is_complex() && !source.kind().is_complex();
            if let Value::Sparse(sparse) = self
                && !may_turn_real
                && let Some(csc) = T::stored_csc_mut(Rc::make_mut(sparse))
            {
                return csc.assign(indexes, &shape, &elements);
            }
            let mut csc = self.to_csc::<T>()?.into_owned();
            csc.assign(indexes, &shape, &elements)?;
            *self = csc.into();
            Ok(())
        })
    }
}

/// Joins parts that are known to make up `shape` along `dim`.
pub(super) fn join(kind: Kind, shape: &Shape, dim: usize, parts: &[Value]) -> Result<Value> {
    if !shape.is_matrix() {
        bail!("cat: invalid dimension for sparse concatenation");
    }
    with_sparse_type!(kind, |T| {
        let present = parts.iter().filter(|part| !part.is_empty());
        let parts: Vec<_> = present.map(Value::to_csc::<T>).collect::<Result<_>>()?;
        let mut joined = Csc::<T>::begin(shape.rows(), shape.cols())?;
        joined.reserve(parts.iter().map(|part| part.values.len()).sum())?;
        if dim == 0 || parts.is_empty() {
            for col in 0..shape.cols() {
                let mut above = 0;
                for part in &parts {
                    joined.copy_from(part, part.span(col), above as isize);
                    above += part.rows;
                }
                joined.end_column();
            }
        } else {
            for part in &parts {
                let before = joined.values.len();
                joined
                    .col_starts
                    .extend(part.col_starts[1..].iter().map(|end| before + end));
                joined.copy_from(part, 0..part.values.len(), 0);
            }
        }
        Ok(joined.into())
    })
}
