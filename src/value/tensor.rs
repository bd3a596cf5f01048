//! Dense arrays. They read as one column-major slice, so a linear index is a slice index.
//! Copies share storage until one of them is written to.

mod reordering;
mod storage;

use std::cell::OnceCell;
use std::ops::Deref;
use std::rc::Rc;

use bytemuck::Zeroable;
use ndarray::{Array, Array1, Axis, Dimension};

use super::memory;
use super::shape::Shape;
use crate::error::Result;
use storage::Layout;

#[derive(Debug)]
pub struct Tensor<T>(Rc<Dense<T>>);

/// The elements are a flat ndarray, because one with a run-time number of dimensions is several
/// times dearer to create.
#[derive(Debug)]
struct Dense<T> {
    shape: Shape,
    structure: Structure,
    /// The last change of shape added rows.
    is_growing: bool,
    /// With a spaced layout, this is a copy that is made on demand and dropped by any write.
    packed: OnceCell<Array1<T>>,
    layout: Option<Box<Layout<T>>>,
}

impl<T: Clone> Clone for Dense<T> {
    fn clone(&self) -> Self {
        memory::demand::<T>(self.shape.numel());
        Dense {
            shape: self.shape.clone(),
            // The array's own `clone` would copy the room in front too.
            packed: self.packed.get().map_or_else(OnceCell::new, |packed| {
                Array1::from_vec(elements_of(packed).to_vec()).into()
            }),
            layout: self.layout.clone(),
            ..*self
        }
    }
}

impl<T> Drop for Dense<T> {
    #[inline]
    fn drop(&mut self) {
        if std::mem::needs_drop::<T>() {
            crate::resources::release((self.packed.take(), self.layout.take()));
        }
    }
}

/// Octave remembers that a matrix came from `eye`, `diag` or a pivoting, and shows it differently.
/// Here that is a mark on a full matrix, which any write but one to a single element of the
/// diagonal removes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Structure {
    Full,
    Diagonal,
    Permutation,
}

impl<T> Tensor<T> {
    /// `elements` are in column-major order and must fill the shape exactly.
    #[inline]
    pub fn new(shape: impl Into<Shape>, elements: Vec<T>) -> Self {
        let shape = shape.into();
        assert_eq!(shape.numel(), elements.len());
        Tensor(Rc::new(Dense {
            shape,
            structure: Structure::Full,
            is_growing: false,
            packed: Array1::from_vec(elements).into(),
            layout: None,
        }))
    }

    pub fn scalar(element: T) -> Self {
        Tensor::new(Shape::SCALAR, vec![element])
    }

    pub fn row(elements: Vec<T>) -> Self {
        Tensor::new((1, elements.len()), elements)
    }

    pub fn column(elements: Vec<T>) -> Self {
        Tensor::new((elements.len(), 1), elements)
    }

    pub fn empty() -> Self {
        Tensor::new(Shape::EMPTY, Vec::new())
    }

    /// Fills the shape with `element(k)` for each linear position `k`.
    pub fn generate(shape: impl Into<Shape>, element: impl FnMut(usize) -> T) -> Result<Self> {
        let shape = shape.into();
        let mut elements = memory::with_capacity(shape.numel())?;
        elements.extend((0..shape.numel()).map(element));
        Ok(Tensor::new(shape, elements))
    }

    /// A matrix of `element(row, col)`.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut element: impl FnMut(usize, usize) -> T,
    ) -> Result<Self> {
        let mut elements = memory::with_capacity(rows.saturating_mul(cols))?;
        for col in 0..if rows == 0 { 0 } else { cols } {
            elements.extend((0..rows).map(|row| element(row, col)));
        }
        Ok(Tensor::new((rows, cols), elements))
    }

    pub fn zeros(shape: impl Into<Shape>) -> Result<Self>
    where
        T: Zeroable,
    {
        let shape = shape.into();
        let elements = memory::zeroed(shape.numel())?;
        Ok(Tensor::new(shape, elements))
    }

    #[inline]
    pub fn shape(&self) -> &Shape {
        &self.0.shape
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.shape().rows()
    }

    #[inline]
    pub fn cols(&self) -> usize {
        self.shape().cols()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0
            .packed
            .get()
            .map_or_else(|| self.shape().numel(), Array1::len)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn structure(&self) -> Structure {
        self.0.structure
    }

    #[inline]
    pub fn at(&self, row: usize, col: usize) -> &T {
        &self[row + col * self.rows()]
    }

    pub fn col(&self, col: usize) -> &[T] {
        &self[col * self.rows()..][..self.rows()]
    }

    pub fn map<U>(&self, f: impl FnMut(&T) -> U) -> Tensor<U> {
        memory::demand::<U>(self.len());
        Tensor::new(self.shape(), self.iter().map(f).collect())
    }

    pub fn try_map<U>(&self, f: impl FnMut(&T) -> Result<U>) -> Result<Tensor<U>> {
        // This is how most functions go into the cells inside cells.
        crate::resources::stack::descend()?;
        let mut elements = memory::with_capacity(self.len())?;
        for element in self.iter().map(f) {
            elements.push(element?);
        }
        Ok(Tensor::new(self.shape(), elements))
    }
}

impl<T: Clone> Tensor<T> {
    pub fn filled(shape: impl Into<Shape>, fill: T) -> Result<Self> {
        let shape = shape.into();
        let elements = memory::filled(shape.numel(), fill)?;
        Ok(Tensor::new(shape, elements))
    }

    /// Takes an ndarray of any layout. One with a single dimension becomes a column.
    pub fn from_ndarray<D: Dimension>(array: Array<T, D>) -> Self {
        let (shape, len) = (Shape::new(array.shape()), array.len());
        let reversed = array.reversed_axes();
        if !reversed.is_standard_layout() {
            return Tensor::new(shape, reversed.iter().cloned().collect());
        }
        let (mut elements, offset) = reversed.into_raw_vec_and_offset();
        elements.drain(..offset.unwrap_or(0));
        elements.truncate(len);
        Tensor::new(shape, elements)
    }

    #[inline]
    fn dense_mut(&mut self) -> &mut Dense<T> {
        let dense = Rc::make_mut(&mut self.0);
        dense.structure = Structure::Full;
        dense
    }

    /// The elements for writing, copied first if they are shared.
    #[inline]
    pub fn make_mut(&mut self) -> &mut [T] {
        let elements = self.dense_mut().packed_mut().as_slice_mut();
        elements.expect("storage is contiguous")
    }

    /// Changes one element. A diagonal matrix stays one if the element is on its diagonal.
    #[inline]
    pub fn set(&mut self, position: usize, element: T) {
        let stays_diagonal =
            self.structure() == Structure::Diagonal && self.shape().is_on_diagonal(position);
        *self.element_mut(position) = element;
        if stays_diagonal {
            self.dense_mut().structure = Structure::Diagonal;
        }
    }

    pub fn to_vec(&self) -> Vec<T> {
        memory::demand::<T>(self.len());
        (**self).to_vec()
    }

    pub fn into_vec(self) -> Vec<T> {
        let mut dense = Rc::unwrap_or_clone(self.0);
        let (mut elements, start) = take_storage(dense.packed_mut());
        elements.drain(..start);
        elements
    }

    pub fn with_structure(mut self, structure: Structure) -> Self {
        if self.structure() != structure {
            self.dense_mut().structure = structure;
        }
        self
    }

    /// The same elements in a shape of the same size.
    pub fn reshaped(mut self, shape: impl Into<Shape>) -> Self {
        let shape = shape.into();
        assert_eq!(shape.numel(), self.len());
        if &shape != self.shape() {
            if self.is_shared()
                && let Some(window) = self.window(0, &shape)
            {
                return window;
            }
            let dense = self.dense_mut();
            dense.packed_mut();
            dense.shape = shape;
        }
        self
    }

    /// Takes on `shape` by changing the end of the storage: `edit` adds or removes the difference.
    /// Spare capacity is kept, so appending takes amortised constant time.
    pub fn regrow(&mut self, shape: Shape, edit: impl FnOnce(&mut Vec<T>)) -> Result<()> {
        let dense = self.dense_mut();
        let (mut elements, mut start) = take_storage(dense.packed_mut());
        let len = elements.len() - start;
        if start > len {
            elements.drain(..std::mem::take(&mut start));
        }
        let outcome = memory::reserve(&mut elements, shape.numel().saturating_sub(len));
        if outcome.is_ok() {
            edit(&mut elements);
            assert_eq!(shape.numel(), elements.len() - start);
            dense.shape = shape;
        }
        dense.packed = storage_from(elements, start).into();
        outcome
    }

    /// Removes one element of a vector, which then has `shape`. At either end that takes constant
    /// time on average: the storage keeps room in front, with `filler` in it.
    pub fn remove(&mut self, position: usize, shape: Shape, filler: T) -> Result<()> {
        let from_end = self.len() - position;
        if position >= from_end {
            return self.regrow(shape, |elements| {
                _ = elements.remove(elements.len() - from_end)
            });
        }
        let front = &mut self.make_mut()[..=position];
        front[position] = filler;
        front.rotate_right(1);
        let dense = self.dense_mut();
        let (elements, start) = take_storage(dense.packed_mut());
        (dense.packed, dense.shape) = (storage_from(elements, start + 1).into(), shape);
        Ok(())
    }

    /// Changes the shape, keeping each element at its subscripts and padding with `fill`.
    pub fn resize(&mut self, shape: Shape, fill: T) -> Result<()> {
        let old = self.shape();
        let last_long = old.iter().rposition(|&len| len != 1).unwrap_or(0);
        let same_layout = (0..last_long).all(|k| old[k] == shape.dim(k))
            && (shape.dim(last_long) >= old[last_long]
                || shape.ndims() <= (last_long + 1).max(2) && shape.dim(last_long + 1) == 1);
        if self.is_empty() || shape.numel() == 0 || same_layout {
            let (old, new) = (self.len(), shape.numel());
            return self.regrow(shape, |elements| {
                elements.resize(elements.len() - old + new, fill)
            });
        }
        let is_growing = matches!((&**old, &*shape), (&[a, m], &[b, n]) if a < b && m == n);
        if is_growing && self.is_growing() && !self.is_shared() {
            return self.add_rows(shape, fill);
        }
        let mut elements = memory::filled(shape.numel(), fill)?;
        let kept = old.rows().min(shape.rows());
        for (from, to) in common_columns(old, &shape) {
            elements[to..][..kept].clone_from_slice(&self[from..][..kept]);
        }
        *self = Tensor::new(shape, elements);
        self.dense_mut().is_growing = is_growing;
        Ok(())
    }
}

#[inline]
fn elements_of<T>(array: &Array1<T>) -> &[T] {
    array.as_slice().expect("storage is contiguous")
}

/// The vector behind the array, and where the array starts in it. It always reaches to the end.
#[inline]
fn take_storage<T>(array: &mut Array1<T>) -> (Vec<T>, usize) {
    let array = std::mem::replace(array, Array1::from_vec(Vec::new()));
    let len = array.len();
    let elements = array.into_raw_vec_and_offset().0;
    let start = elements.len() - len;
    (elements, start)
}

#[inline]
fn storage_from<T>(elements: Vec<T>, start: usize) -> Array1<T> {
    let mut array = Array1::from_vec(elements);
    if start > 0 {
        array.slice_axis_inplace(Axis(0), (start..).into());
    }
    array
}

/// Where each column that both shapes have starts in the one and in the other.
fn common_columns(old: &Shape, new: &Shape) -> Vec<(usize, usize)> {
    let mut starts = vec![(0, 0)];
    let (mut old_stride, mut new_stride) = (old.rows(), new.rows());
    for dim in 1..old.ndims().max(new.ndims()) {
        let inner = starts.len();
        for k in 1..old.dim(dim).min(new.dim(dim)) {
            for at in 0..inner {
                let (from, to) = starts[at];
                starts.push((from + k * old_stride, to + k * new_stride));
            }
        }
        old_stride *= old.dim(dim);
        new_stride *= new.dim(dim);
    }
    starts
}

impl<T> Clone for Tensor<T> {
    #[inline]
    fn clone(&self) -> Self {
        Tensor(self.0.clone())
    }
}

impl<T> Deref for Tensor<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self.0.packed.get() {
            Some(packed) => elements_of(packed),
            None => self.0.unpacked_elements(),
        }
    }
}
