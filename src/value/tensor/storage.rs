//! Where a tensor's elements lie. They are nearly always packed into an array of its own; the two
//! other layouts each spare a common kind of program from copying them again and again.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use ndarray::Array1;

use super::{Dense, Structure, Tensor, elements_of, storage_from, take_storage};
use crate::error::Result;
use crate::value::{Shape, memory};

/// Fewer elements are cheaper to copy than to reach through a window.
const SHORTEST_WINDOW: usize = 4096;

#[derive(Clone, Debug)]
pub(super) enum Layout<T> {
    /// A matrix that grows row by row has spare room below each column, so that adding a row
    /// takes constant time on average.
    Spaced {
        elements: Vec<T>,
        /// The distance from the top of one column to the top of the next.
        step: usize,
        /// Kept here because a tensor is read as a slice whether or not its elements are `Clone`.
        append: fn(&mut Vec<T>, &[T]),
    },
    /// At least half of another tensor, which is no window, until the first write.
    Window(Tensor<T>, Range<usize>),
}

impl<T> Dense<T> {
    #[inline(never)]
    pub(super) fn unpacked_elements(&self) -> &[T] {
        match self.layout.as_deref().expect("the elements are somewhere") {
            Layout::Window(base, range) => &base[range.clone()],
            Layout::Spaced {
                elements,
                step,
                append,
            } => {
                let mut packed = Vec::with_capacity(self.shape.numel());
                let columns = elements.chunks_exact(*step);
                columns.for_each(|column| append(&mut packed, &column[..self.shape.rows()]));
                elements_of(self.packed.get_or_init(|| packed.into()))
            }
        }
    }
}

impl<T: Clone> Dense<T> {
    #[inline]
    pub(super) fn packed_mut(&mut self) -> &mut Array1<T> {
        if self.layout.is_some() {
            self.pack();
        }
        self.is_growing = false;
        self.packed.get_mut().expect("the elements are packed")
    }

    #[cold]
    fn pack(&mut self) {
        if self.packed.get().is_none() {
            self.unpacked_elements();
        }
        if let Some(Layout::Window(mut base, range)) = self.layout.take().map(|layout| *layout) {
            // After `queue = queue(2:end)`, nothing else needs the base.
            self.packed = match Rc::get_mut(&mut base.0) {
                Some(base) => {
                    let (mut elements, start) = take_storage(base.packed_mut());
                    elements.truncate(start + range.end);
                    storage_from(elements, start + range.start)
                }
                None => {
                    memory::demand::<T>(range.len());
                    Array1::from_vec(base[range].to_vec())
                }
            }
            .into();
        }
    }
}

impl<T> Tensor<T> {
    /// Whether it has been gaining rows. Reading such a matrix as a slice may copy it, which
    /// [`Tensor::element`] and [`Tensor::storage`] avoid.
    #[inline]
    pub fn is_growing(&self) -> bool {
        self.0.is_growing
    }

    /// Whether writing to it would copy the elements first.
    #[inline]
    pub fn is_shared(&self) -> bool {
        Rc::strong_count(&self.0) > 1
            || matches!(self.0.layout.as_deref(), Some(Layout::Window(..)))
    }

    /// The element at a linear position within bounds.
    #[inline]
    pub fn element(&self, position: usize) -> &T {
        &self.storage().0[self.offset(position)]
    }

    #[inline]
    fn offset(&self, position: usize) -> usize {
        match self.0.layout.as_deref() {
            Some(Layout::Spaced { step, .. }) => {
                position / self.rows() * step + position % self.rows()
            }
            _ => position,
        }
    }

    /// The elements as they lie, and the distance between the tops of two columns.
    #[inline]
    pub fn storage(&self) -> (&[T], usize) {
        match self.0.layout.as_deref() {
            Some(Layout::Spaced { elements, step, .. }) => (elements, *step),
            _ => (self, self.rows()),
        }
    }

    /// The elements from `start` on in the given shape, if they are worth sharing and would not
    /// keep many others alive.
    #[inline]
    pub(in crate::value) fn window(&self, start: usize, shape: &Shape) -> Option<Tensor<T>> {
        let len = Some(shape.numel()).filter(|&len| len >= SHORTEST_WINDOW)?;
        let (base, start) = match self.0.layout.as_deref() {
            None => (self, start),
            Some(Layout::Window(base, range)) => (base, range.start + start),
            Some(Layout::Spaced { .. }) => return None,
        };
        (len >= base.len() / 2).then(|| {
            Tensor(Rc::new(Dense {
                shape: shape.clone(),
                structure: Structure::Full,
                is_growing: false,
                packed: OnceCell::new(),
                layout: Some(Box::new(Layout::Window(base.clone(), start..start + len))),
            }))
        })
    }
}

impl<T: Clone> Tensor<T> {
    /// [`Tensor::storage`] for writing, copied first if it is shared.
    #[inline]
    pub fn storage_mut(&mut self) -> &mut [T] {
        let dense = self.dense_mut();
        if let Some(Layout::Window(..)) = dense.layout.as_deref() {
            dense.pack();
        }
        if let Some(Layout::Spaced { elements, .. }) = dense.layout.as_deref_mut() {
            dense.packed.take();
            return elements;
        }
        let elements = dense.packed.get_mut().and_then(Array1::as_slice_mut);
        elements.expect("storage is packed and contiguous")
    }

    #[inline]
    pub fn element_mut(&mut self, position: usize) -> &mut T {
        let offset = self.offset(position);
        &mut self.storage_mut()[offset]
    }

    /// Takes on `shape`, which has more rows and the same columns.
    pub(super) fn add_rows(&mut self, shape: Shape, fill: T) -> Result<()> {
        let (old, new) = (self.rows(), shape.rows());
        let (cramped, old_step) = self.storage();
        if old_step < new {
            let step = new.saturating_add(new / 2);
            let mut elements = memory::with_capacity(step.saturating_mul(shape.cols()))?;
            for column in cramped.chunks_exact(old_step) {
                elements.extend_from_slice(&column[..old]);
                elements.resize(elements.len() + step - old, fill.clone());
            }
            let append = Vec::extend_from_slice;
            self.dense_mut().layout = Some(Box::new(Layout::Spaced {
                elements,
                step,
                append,
            }));
        }
        let step = self.storage().1;
        for column in self.storage_mut().chunks_exact_mut(step) {
            column[old..new].fill(fill.clone());
        }
        self.dense_mut().shape = shape;
        Ok(())
    }
}
