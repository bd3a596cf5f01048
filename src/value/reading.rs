//! Reading the elements that subscripts select.

use super::parallel::Movable;
use super::selection::Selection;
use super::{Element, Index, Indexes, Structure, Tensor, Value, memory};
use crate::error::Result;
use crate::{bail, with_element_type};

impl<T: Movable> Tensor<T> {
    pub fn index(&self, indexes: &[Index]) -> Result<Tensor<T>> {
        let shape = Index::result_shape(indexes, self.shape())?;
        if indexes.iter().all(|index| matches!(index, Index::All)) {
            return Ok(self.clone().reshaped(shape));
        }
        memory::check_fits::<T>(shape.numel())?;
        let (from, step) = match indexes {
            [_] => (&**self, self.rows()),
            _ => self.storage(),
        };
        let selection = Selection::in_storage(indexes, self.shape(), step)?;
        if let Some(window) = selection
            .as_stretch()
            .and_then(|start| self.window(start, &shape))
        {
            return Ok(window);
        }
        Ok(Tensor::new(shape, selection.gather(from)?))
    }
}

impl Value {
    /// `self(indexes)`
    pub fn index(&self, indexes: &[Index]) -> Result<Value> {
        if indexes.is_empty() {
            return Ok(self.clone());
        }
        if let Some(position) = Index::single_position(indexes, &self.shape()) {
            return self.element(position);
        }
        if let Value::Sparse(sparse) = self {
            return sparse.index(indexes);
        }
        if self.structure() != Structure::Full && self.is_permuted_identity(indexes) {
            let rows = self.to_tensor::<f64>()?.index(indexes)?;
            return Ok(rows.with_structure(Structure::Permutation).into());
        }
        if let (Value::Range(range), [index]) = (self, indexes) {
            let shape = Index::result_shape(indexes, &self.shape())?;
            return Ok(Tensor::generate(shape, |k| range.at(index.position(k)))?.into());
        }
        with_element_type!(self.kind(), |T| Ok(self.like(match T::stored(self) {
            Some(tensor) => tensor.index(indexes)?,
            None => T::convert(self)?.index(indexes)?,
        })), _ => bail!("{} cannot be indexed with (", self.type_name()))
    }

    /// The element at a linear position within bounds, as a 1x1 array.
    #[inline]
    pub fn element(&self, position: usize) -> Result<Value> {
        Ok(match self {
            Value::Double(t) => Value::Num(*t.element(position)),
            Value::Logical(t) => Value::Bool(*t.element(position)),
            Value::Range(range) => Value::Num(range.at(position)),
            Value::Structs(array) => Value::Struct(array.records()[position].clone()),
            Value::Sparse(sparse) => sparse.index(&[Index::At(position)])?,
            _ if self.is_scalar() && !self.kind().is_complex() => self.clone(),
            _ => return self.boxed_element(position),
        })
    }

    fn boxed_element(&self, position: usize) -> Result<Value> {
        with_element_type!(self.kind(), |T| {
            let element = Clone::clone(self.to_tensor::<T>()?.element(position));
            Ok(self.like(Tensor::scalar(element)))
        }, _ => Err(self.wrong_type()))
    }

    /// The subscripts along one dimension, with `:` for the others.
    pub fn index_along(&self, dim: usize, index: Index) -> Result<Value> {
        let mut indexes = Indexes::from_elem(Index::All, self.shape().ndims().max(dim + 1));
        indexes[dim] = index;
        self.index(&indexes)
    }

    /// `eye(n)(order, :)` is a permutation matrix in Octave.
    fn is_permuted_identity(&self, indexes: &[Index]) -> bool {
        let (Value::Double(matrix), [Index::All, order] | [order, Index::All]) = (self, indexes)
        else {
            return false;
        };
        let size = matrix.rows();
        let mut seen = vec![false; size];
        let is_new = |k: usize| k < size && !std::mem::replace(&mut seen[k], true);
        matrix.shape().is_square()
            && !matches!(order, Index::All)
            && (matrix.structure() == Structure::Permutation
                || (0..size).all(|k| *matrix.at(k, k) == 1.0))
            && order.count(size) == size
            && order.positions(size).all(is_new)
    }
}
