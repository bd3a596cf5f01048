//! Sparse matrices in compressed-column storage.

use super::kind::Kind;
use super::memory;
use super::number::{C64, Scalar};
use super::shape::Shape;
use super::tensor::Tensor;
use crate::ensure;
use crate::error::Result;

#[derive(Clone, Debug)]
pub enum Sparse {
    Real(Csc<f64>),
    Complex(Csc<C64>),
    Logical(Csc<bool>),
}

/// Within a column the rows ascend, and no stored value is zero.
#[derive(Clone, Debug)]
pub struct Csc<T> {
    pub rows: usize,
    /// Column `j` is stored at `col_starts[j]..col_starts[j + 1]`.
    pub col_starts: Vec<usize>,
    pub row_indexes: Vec<usize>,
    pub values: Vec<T>,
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

impl Sparse {
    pub fn kind(&self) -> Kind {
        match self {
            Sparse::Real(_) => Kind::Double,
            Sparse::Complex(_) => Kind::Complex,
            Sparse::Logical(_) => Kind::Logical,
        }
    }

    pub fn shape(&self) -> Shape {
        with_csc!(self, |csc| Shape::matrix(csc.rows, csc.cols()))
    }
}

impl<T: Scalar> Csc<T> {
    pub fn cols(&self) -> usize {
        self.col_starts.len() - 1
    }

    /// The rows and values stored in one column.
    pub fn col(&self, col: usize) -> impl Iterator<Item = (usize, T)> {
        let stored = self.col_starts[col]..self.col_starts[col + 1];
        stored.map(|at| (self.row_indexes[at], self.values[at]))
    }

    /// Every stored `(row, col, value)`, in column-major order.
    pub fn entries(&self) -> impl Iterator<Item = (usize, usize, T)> {
        (0..self.cols()).flat_map(|col| self.col(col).map(move |(row, x)| (row, col, x)))
    }

    pub fn from_dense(dense: &Tensor<T>) -> Result<Self> {
        ensure!(
            dense.shape().is_matrix(),
            "sparse: wrong type argument 'N-D array'"
        );
        let mut csc = Csc {
            rows: dense.rows(),
            col_starts: memory::with_capacity(dense.cols().saturating_add(1))?,
            row_indexes: Vec::new(),
            values: Vec::new(),
        };
        csc.col_starts.push(0);
        for col in 0..dense.cols() {
            for (row, &x) in dense.col(col).iter().enumerate() {
                if !x.is_zero_value() {
                    csc.row_indexes.push(row);
                    csc.values.push(x);
                }
            }
            csc.col_starts.push(csc.values.len());
        }
        Ok(csc)
    }

    pub fn to_dense(&self) -> Result<Tensor<T>> {
        let mut dense = Tensor::zeros((self.rows, self.cols()))?;
        let elements = dense.make_mut();
        for (row, col, x) in self.entries() {
            elements[row + col * self.rows] = x;
        }
        Ok(dense)
    }
}
