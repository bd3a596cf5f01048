//! `array(indexes) = value` and `array(indexes) = []`. A failed one leaves the array as it was.

use super::parallel::{Movable, PIECE};
use super::selection::Selection;
use super::{
    Dims, Element, Fields, Index, Kind, Shape, StructArray, Structure, Tensor, Value, memory,
};
use crate::error::{Error, Result};
use crate::{bail, ensure, with_element_type};

fn ambiguous_resize() -> Error {
    Error::with_id(
        "Octave:invalid-resize",
        "Invalid resizing operation or ambiguous assignment to an out-of-bounds array element",
    )
}

fn long_dims(dims: &[usize]) -> impl Iterator<Item = usize> + Clone {
    dims.iter().copied().filter(|&len| len != 1)
}

impl Index {
    /// The shape of an array after `array(indexes) = source`; `None` if there is nothing to do.
    pub fn assigned_shape(
        indexes: &[Index],
        array: &Shape,
        source: &Shape,
    ) -> Result<Option<Shape>> {
        match indexes {
            [] => bail!("invalid empty index list"),
            [index] => linear_assignment(index, array, source).map(Some),
            _ => block_assignment(indexes, array, source),
        }
    }
}

fn linear_assignment(index: &Index, array: &Shape, source: &Shape) -> Result<Shape> {
    let count = index.count(array.numel());
    if count != source.numel() && !source.is_scalar() {
        return Err(Error::nonconformant("=", Shape::matrix(count, 1), source));
    }
    match (index.extent(), &**array) {
        (extent, _) if extent <= array.numel() => Ok(array.clone()),
        (extent, [0 | 1, _]) => Ok(Shape::matrix(1, extent)),
        (extent, [_, 1]) => Ok(Shape::matrix(extent, 1)),
        _ => Err(ambiguous_resize()),
    }
}

fn block_assignment(indexes: &[Index], array: &Shape, source: &Shape) -> Result<Option<Shape>> {
    let old = array.folded(indexes.len());
    let mut new = match array.iter().all(|&len| len == 0) {
        true => lengths_for_colons(indexes, source),
        false => old.clone(),
    };
    let counts: Dims = indexes
        .iter()
        .zip(&new)
        .map(|(index, &len)| index.count(len))
        .collect();
    if !source.is_scalar() && !long_dims(&counts).eq(long_dims(source)) {
        if counts.contains(&0) && source.numel() == 0 {
            return Ok(None);
        }
        let source = match indexes.len() {
            2 => Shape::matrix(source.dim(0), source.dim(1)),
            _ => Shape::new(&long_dims(source).collect::<Dims>()),
        };
        return Err(Error::nonconformant("=", Shape::new(&counts), source));
    }
    for (len, index) in new.iter_mut().zip(indexes) {
        *len = index.extent().max(*len);
    }
    if new == old {
        Ok(Some(array.clone()))
    } else if indexes.len() < array.ndims() {
        Err(ambiguous_resize())
    } else {
        Ok(Some(Shape::new(&new)))
    }
}

/// In an assignment to `[]`, each `:` takes its length from the right side.
fn lengths_for_colons(indexes: &[Index], source: &Shape) -> Dims {
    let is_scalar = |index: &Index| matches!(index, Index::At(_));
    let open = indexes.iter().filter(|index| !is_scalar(index)).count();
    let one_to_one =
        open == source.ndims() || indexes.iter().all(|index| matches!(index, Index::All));
    let mut lengths = source.iter().copied().filter(|&len| one_to_one || len != 1);
    let length = |index: &Index| match index {
        Index::At(_) => 0,
        Index::All => lengths.next().unwrap_or(1),
        _ => lengths.next().map_or(0, |_| 0),
    };
    indexes.iter().map(length).collect()
}

impl<T: Movable> Tensor<T> {
    pub fn assign(
        &mut self,
        indexes: &[Index],
        source: &Tensor<T>,
        padding: impl FnOnce() -> T,
    ) -> Result<()> {
        let Some(shape) = Index::assigned_shape(indexes, self.shape(), source.shape())? else {
            return Ok(());
        };
        let selection = Selection::new(indexes, &shape)?;
        if self.len() >= PIECE
            && &shape == self.shape()
            && indexes.iter().all(|index| matches!(index, Index::All))
        {
            // None of the old elements survives, so they need no copying.
            match &**source {
                [_] if !self.is_shared() => {}
                [only] => return Tensor::filled(shape, only.clone()).map(|new| *self = new),
                _ => {
                    *self = source
                        .clone()
                        .reshaped(shape)
                        .with_structure(Structure::Full);
                    return Ok(());
                }
            }
        }
        if &shape != self.shape() {
            self.resize(shape, padding())?;
        }
        match (indexes, self.storage().1) {
            ([_], _) => selection.scatter(self.make_mut(), source),
            (_, step) if step == self.rows() => selection.scatter(self.storage_mut(), source),
            (_, step) => Selection::in_storage(indexes, self.shape(), step)?
                .scatter(self.storage_mut(), source),
        }
        Ok(())
    }
}

/// The class of an array after elements of another are stored in it. Unlike in concatenation,
/// the array usually keeps its own.
fn assigned_kind(array: Kind, source: Kind) -> Kind {
    match array {
        _ if source.is_complex() && array.is_integer() => source,
        _ if source.is_complex() => Kind::float(array.is_single(), true),
        Kind::Logical if source == Kind::Single => Kind::Double,
        Kind::Char if source == Kind::Single || source.is_integer() => Kind::Double,
        _ => array,
    }
}

impl Value {
    /// `self(indexes) = source`
    pub fn assign(&mut self, indexes: &[Index], source: Value) -> Result<()> {
        if let (Value::Double(array), Value::Num(x)) = (&mut *self, &source)
            && let Some(position) = Index::single_position(indexes, array.shape())
        {
            match indexes.len() {
                1 | 2 => array.set(position, *x),
                _ => array.make_mut()[position] = *x,
            }
            return Ok(());
        }
        match (self.kind(), source.kind()) {
            _ if matches!(self, Value::Deferred(_)) => Err(self.wrong_type()),
            _ if matches!(source, Value::Deferred(_)) => Err(source.wrong_type()),
            (Kind::Cell, Kind::Cell) => self.store(Kind::Cell, indexes, &source),
            (Kind::Cell, _) => self.store(Kind::Cell, indexes, &Tensor::scalar(source).into()),
            (Kind::Struct, Kind::Struct) => self.assign_records(indexes, &source),
            (Kind::Struct, _) => bail!("invalid structure assignment"),
            (Kind::Function | Kind::Object, _) => {
                bail!(
                    "can't perform indexed assignment for {} type",
                    self.type_name()
                )
            }
            (array, from) if from.is_arithmetic() => {
                let kind = assigned_kind(array, from);
                let stays_diagonal =
                    kind == array && self.names_diagonal_element(indexes) && !source.is_sparse();
                let source = match kind {
                    Kind::Logical | Kind::Char => source.cast(kind)?,
                    _ => source,
                };
                match self {
                    Value::Sparse(_) => self.store_sparse(kind, indexes, &source)?,
                    _ => self.store(kind, indexes, &source)?,
                }
                if stays_diagonal {
                    *self = std::mem::take(self).with_structure(Structure::Diagonal);
                }
                Ok(())
            }
            // MATLAB lets `x = []` start an array of cells or structs.
            (_, Kind::Cell | Kind::Struct) if self.shape() == Shape::EMPTY => {
                *self = Value::assigned_to_nothing(indexes, source)?;
                Ok(())
            }
            _ => bail!(
                "operator =: no conversion for assignment of '{}' to indexed '{}'",
                source.type_name(),
                self.operand_name()
            ),
        }
    }

    fn names_diagonal_element(&self, indexes: &[Index]) -> bool {
        self.structure() == Structure::Diagonal && indexes.len() <= 2 && {
            let shape = self.shape();
            Index::single_position(indexes, &shape).is_some_and(|at| shape.is_on_diagonal(at))
        }
    }

    /// The value of `x` after `x(indexes) = source`, where `x` did not exist.
    pub fn assigned_to_nothing(indexes: &[Index], source: Value) -> Result<Value> {
        let mut fresh = with_element_type!(source.kind(), |T| match source.kind() {
            Kind::Complex | Kind::ComplexSingle => Value::empty().cast(source.kind())?,
            _ => source.like(Tensor::<T>::empty()),
        }, _ => source.clone());
        if source.is_sparse() {
            fresh = fresh.into_sparse()?;
        }
        fresh.assign(indexes, source)?;
        Ok(fresh)
    }

    fn store(&mut self, kind: Kind, indexes: &[Index], source: &Value) -> Result<()> {
        let (in_place, sample) = (self.kind() == kind, self.class_sample());
        with_element_type!(kind, |T| {
            let elements = source.to_tensor::<T>()?;
            let padding = || T::padding(&sample);
            if in_place && let Some(array) = T::stored_mut(self) {
                array.assign(indexes, &elements, padding)?;
                // The result may now be 1x1, or have lost its last imaginary part.
                if array.len() == 1 || kind.is_complex() && !source.kind().is_complex() {
                    *self = sample.like(array.clone());
                }
            } else {
                let mut array = self.to_tensor::<T>()?;
                array.assign(indexes, &elements, padding)?;
                *self = sample.like(array);
            }
            Ok(())
        }, _ => Err(self.wrong_type()))
    }

    fn assign_records(&mut self, indexes: &[Index], source: &Value) -> Result<()> {
        let fields_of = |value: &Value| value.fields().cloned().unwrap_or_default();
        let conformed = |value: &Value, fields: &Fields| -> Result<Value> {
            Ok(StructArray::new(fields.clone(), value.to_tensor()?).into())
        };
        let (own, new) = (fields_of(self), fields_of(source));
        if own.is_empty() && !new.is_empty() {
            let mut widened = conformed(self, &new)?;
            widened.store(Kind::Struct, indexes, source)?;
            *self = widened;
            return Ok(());
        }
        ensure!(
            own.same_names(&new),
            "incompatible fields in struct assignment"
        );
        self.store(Kind::Struct, indexes, &conformed(source, &own)?)
    }

    /// `self(indexes) = []`
    pub fn delete(&mut self, indexes: &[Index]) -> Result<()> {
        let shape = self.shape();
        let (dim, len, form) = match indexes {
            [] => bail!("invalid empty index list"),
            [Index::All] => {
                *self = self.index(&[Index::listed(Tensor::empty())])?;
                return Ok(());
            }
            [_] => (0, shape.numel(), "I"),
            _ => match deleted_dimension(indexes, &shape)? {
                Some(dim) => (dim, shape.dim(dim), "..,I,.."),
                None => return Ok(()),
            },
        };
        let doomed = &indexes[dim];
        ensure!(
            doomed.extent() <= len,
            id: "Octave:index-out-of-bounds",
            "A({form}) = []: index out of bounds: value {} out of bound {len}",
            doomed.extent()
        );
        if doomed.count(len) == 0 {
            return Ok(());
        }
        let is_vector = len == shape.numel() && matches!(*shape, [1, _] | [_, 1]);
        if let (&Index::At(position), true) = (doomed, len > 2 && is_vector)
            && self.remove_element(position, &shape)?
        {
            return Ok(());
        }
        let mut keep = memory::filled(len, true)?;
        Selection::new(std::slice::from_ref(doomed), &Shape::matrix(len, 1))?
            .scatter(&mut keep, &[false]);
        if is_vector && len > 1 && self.keep_elements(&keep, &shape)? {
            return Ok(());
        }
        *self = match (indexes, doomed) {
            // Octave makes a row of a matrix that loses one stretch, and a column otherwise.
            ([_], Index::At(_) | Index::Stepped { step: 1, .. }) => {
                let kept = self.index(&[Index::from_mask(&Tensor::row(keep))])?;
                let row = Shape::matrix(1, kept.numel());
                match shape.is_matrix() {
                    true => kept,
                    false => kept.reshaped(row)?,
                }
            }
            ([_], _) if !shape.is_scalar() => {
                self.index(&[Index::from_mask(&Tensor::column(keep))])?
            }
            ([_], _) => self.index(&[Index::span(0, 0)])?,
            _ => self.index_along(dim, Index::from_mask(&Tensor::row(keep)))?,
        };
        if indexes.len() == 1 && shape.is_scalar() {
            let rows = usize::from(doomed.count(len) == 1);
            *self = self.clone().reshaped(Shape::matrix(rows, 1 - rows))?;
        }
        Ok(())
    }

    /// Closes the gaps in a stored vector in place, unless at most one element would be left.
    fn keep_elements(&mut self, keep: &[bool], shape: &Shape) -> Result<bool> {
        let count = Index::mask_count(keep);
        if count < 2 || self.kind().is_complex() {
            return Ok(false);
        }
        let shorter = shape.with_dim(shape.first_non_singleton(), count)?;
        with_element_type!(self.kind(), |T| {
            let Some(vector) = T::stored_mut(self) else {
                return Ok(false);
            };
            let (items, mut next) = (vector.make_mut(), 0);
            // A branch on each truth value would be a guess.
            for (at, &is_kept) in keep.iter().enumerate() {
                match std::mem::needs_drop::<T>() {
                    true => items.swap(next, at),
                    false => items[next] = Clone::clone(&items[at]),
                }
                next += usize::from(is_kept);
            }
            vector.regrow(shorter, |items| items.truncate(items.len() + count - keep.len())).map(|()| true)
        }, _ => Ok(false))
    }

    /// Shortens a stored vector in place, as stacks and queues do all the time.
    fn remove_element(&mut self, position: usize, shape: &Shape) -> Result<bool> {
        let shorter = shape.with_dim(shape.first_non_singleton(), shape.numel() - 1)?;
        if self.kind().is_complex() {
            return Ok(false);
        }
        let sample = self.class_sample();
        with_element_type!(self.kind(), |T| match T::stored_mut(self) {
            Some(vector) if vector.is_shared() && [0, shorter.numel()].contains(&position)
                && let Some(rest) = vector.window(usize::from(position == 0), &shorter) => {
                *vector = rest;
                Ok(true)
            }
            Some(vector) => vector.remove(position, shorter, T::padding(&sample)).map(|()| true),
            None => Ok(false),
        }, _ => Ok(false))
    }
}

/// The one dimension that loses slices, or `None` if the subscripts select nothing.
fn deleted_dimension(indexes: &[Index], shape: &Shape) -> Result<Option<usize>> {
    let mut partial = (0..indexes.len()).filter(|&dim| !matches!(indexes[dim], Index::All));
    match (partial.next(), partial.next()) {
        (None, _) => Ok(Some(0)),
        (Some(dim), None) => Ok(Some(dim)),
        _ if (0..indexes.len()).any(|dim| indexes[dim].count(shape.dim(dim)) == 0) => Ok(None),
        _ => {
            // MATLAB accepts a subscript that covers its whole dimension in place of `:`.
            let covers = |dim: usize| indexes[dim].positions(shape.dim(dim)).eq(0..shape.dim(dim));
            let mut partial = (0..indexes.len()).filter(|&dim| !covers(dim));
            match (partial.next(), partial.next()) {
                (Some(dim), None) if indexes[dim].extent() <= shape.dim(dim) => Ok(Some(dim)),
                _ => bail!("a null assignment can only have one non-colon index"),
            }
        }
    }
}
