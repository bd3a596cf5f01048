//! The dimensions of an array: at least two, and no trailing 1 beyond the second.

use std::fmt;
use std::ops::Deref;

use smallvec::SmallVec;

use crate::error::{Error, Result};

/// A list of lengths while it is being worked on.
pub type Dims = SmallVec<[usize; 4]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape(Lengths);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Lengths {
    Two([usize; 2]),
    Many(Box<[usize]>),
}

/// An array seen as vectors along one dimension. Element `k` of the vector `(before, after)` is at
/// `before + stride * (k + len * after)`, for `before < stride` and `after < blocks`.
#[derive(Clone, Copy, Debug)]
pub struct Lanes {
    pub stride: usize,
    pub len: usize,
    pub blocks: usize,
}

impl Lanes {
    /// The position of each vector's first element, in the order of a reduced result.
    pub fn starts(self) -> impl Iterator<Item = usize> {
        (0..self.stride * self.blocks)
            .map(move |lane| lane % self.stride + lane / self.stride * self.stride * self.len)
    }
}

impl Shape {
    pub const SCALAR: Shape = Shape::matrix(1, 1);
    pub const EMPTY: Shape = Shape::matrix(0, 0);

    #[inline]
    pub const fn matrix(rows: usize, cols: usize) -> Shape {
        Shape(Lengths::Two([rows, cols]))
    }

    pub fn new(mut dims: &[usize]) -> Shape {
        while let [rest @ .., 1] = dims {
            dims = rest;
        }
        match *dims {
            [] => Shape::SCALAR,
            [rows] => Shape::matrix(rows, 1),
            [rows, cols] => Shape::matrix(rows, cols),
            _ => Shape(Lengths::Many(dims.into())),
        }
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self[0]
    }

    #[inline]
    pub fn cols(&self) -> usize {
        self[1]
    }

    pub fn ndims(&self) -> usize {
        self.len()
    }

    /// The length of dimension `dim`, counted from 0; 1 past the last.
    #[inline]
    pub fn dim(&self, dim: usize) -> usize {
        self.get(dim).copied().unwrap_or(1)
    }

    pub fn dims(&self) -> Dims {
        Dims::from_slice(self)
    }

    /// Saturates, so that an impossible size fails where it is allocated.
    #[inline]
    pub fn numel(&self) -> usize {
        match &self.0 {
            Lengths::Two([rows, cols]) => rows.saturating_mul(*cols),
            Lengths::Many(dims) => product(dims),
        }
    }

    #[inline]
    pub fn is_matrix(&self) -> bool {
        matches!(self.0, Lengths::Two(_))
    }

    #[inline]
    pub fn is_scalar(&self) -> bool {
        matches!(self.0, Lengths::Two([1, 1]))
    }

    #[inline]
    pub fn is_row(&self) -> bool {
        matches!(self.0, Lengths::Two([1, _]))
    }

    #[inline]
    pub fn is_column(&self) -> bool {
        matches!(self.0, Lengths::Two([_, 1]))
    }

    /// A row or a column, of any length.
    pub fn is_vector(&self) -> bool {
        self.is_row() || self.is_column()
    }

    pub fn is_square(&self) -> bool {
        self.is_matrix() && self.rows() == self.cols()
    }

    /// Whether the element of a matrix at this linear position has equal row and column.
    pub fn is_on_diagonal(&self, position: usize) -> bool {
        position % self.rows() == position / self.rows()
    }

    /// The dimension that `sum` and its kin work along by default.
    pub fn first_non_singleton(&self) -> usize {
        self.iter().position(|&len| len != 1).unwrap_or(0)
    }

    /// This shape with one length changed.
    pub fn with_dim(&self, dim: usize, len: usize) -> Result<Shape> {
        if len == self.dim(dim) {
            return Ok(self.clone());
        }
        if dim >= MAX_DIMS {
            return Err(Error::out_of_memory());
        }
        let mut dims = self.folded(self.ndims().max(dim + 1));
        dims[dim] = len;
        Ok(Shape::new(&dims))
    }

    /// The lengths that `count` subscripts see: the last takes in all further dimensions.
    pub fn folded(&self, count: usize) -> Dims {
        (0..count).map(|k| self.folded_dim(k, count)).collect()
    }

    #[inline]
    pub fn folded_dim(&self, dim: usize, count: usize) -> usize {
        if dim + 1 == count {
            product(self.get(dim..).unwrap_or(&[]))
        } else {
            self.dim(dim)
        }
    }

    pub fn lanes(&self, dim: usize) -> Lanes {
        Lanes {
            stride: product(&self[..dim.min(self.ndims())]),
            len: self.dim(dim),
            blocks: product(self.get(dim.saturating_add(1)..).unwrap_or(&[])),
        }
    }

    /// The shape of an element-wise result, where lengths of 1 stretch to match.
    pub fn broadcast(&self, other: &Shape) -> Option<Shape> {
        let dims =
            (0..self.ndims().max(other.ndims())).map(|k| match (self.dim(k), other.dim(k)) {
                (a, b) if a == b => Some(a),
                (1, len) | (len, 1) => Some(len),
                _ => None,
            });
        Some(Shape::new(&dims.collect::<Option<Dims>>()?))
    }
}

const MAX_DIMS: usize = 1 << 16;

#[inline]
fn product(dims: &[usize]) -> usize {
    dims.iter().fold(1, |all, &len| all.saturating_mul(len))
}

impl Deref for Shape {
    type Target = [usize];

    #[inline]
    fn deref(&self) -> &[usize] {
        match &self.0 {
            Lengths::Two(dims) => dims,
            Lengths::Many(dims) => dims,
        }
    }
}

impl From<(usize, usize)> for Shape {
    #[inline]
    fn from((rows, cols): (usize, usize)) -> Shape {
        Shape::matrix(rows, cols)
    }
}

impl From<&Shape> for Shape {
    #[inline]
    fn from(shape: &Shape) -> Shape {
        shape.clone()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self[0])?;
        self[1..].iter().try_for_each(|len| write!(f, "x{len}"))
    }
}
