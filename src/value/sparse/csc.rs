//! The storage, and the ways to build and rearrange it.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::error::{Error, Result};
use crate::value::{Scalar, Shape, Structure, Tensor, Value, memory};
use crate::{ensure, with_sparse_type};

/// Within a column the rows ascend, and no stored value is zero.
#[derive(Clone, Debug)]
pub struct Csc<T> {
    pub rows: usize,
    /// Column `j` is stored at `col_starts[j]..col_starts[j + 1]`.
    pub col_starts: Vec<usize>,
    pub row_indexes: Vec<usize>,
    pub values: Vec<T>,
}

impl<T: Scalar> Csc<T> {
    /// A matrix with no columns yet, which [`Csc::push`] and [`Csc::end_column`] add.
    pub fn begin(rows: usize, cols: usize) -> Result<Self> {
        check_size(rows, cols)?;
        let mut col_starts = memory::with_capacity(cols.saturating_add(1))?;
        col_starts.push(0);
        Ok(Csc {
            rows,
            col_starts,
            row_indexes: Vec::new(),
            values: Vec::new(),
        })
    }

    /// Makes room for `more` elements.
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        memory::reserve(&mut self.row_indexes, more)?;
        memory::reserve(&mut self.values, more)
    }

    /// Adds an element below the last of the open column, unless it is zero.
    #[inline]
    pub fn push(&mut self, row: usize, x: T) {
        if !x.is_zero_value() {
            self.row_indexes.push(row);
            self.values.push(x);
        }
    }

    pub fn extend(&mut self, entries: impl Iterator<Item = (usize, T)>) -> Result<()> {
        self.reserve(entries.size_hint().0)?;
        entries.for_each(|(row, x)| self.push(row, x));
        Ok(())
    }

    /// Adds the stored elements at `span` of another matrix, moved down by `shift` rows.
    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &Self, span: Range<usize>, shift: isize) {
        /// Copying this many and dropping the excess spares a loop whose length is a guess.
        const SHORT: usize = 8;
        let (rows, values) = (
            &other.row_indexes[span.start..],
            &other.values[span.start..],
        );
        let (moved, end) = (
            |row: &usize| row.wrapping_add_signed(shift),
            self.values.len() + span.len(),
        );
        let room = self.values.capacity().min(self.row_indexes.capacity()) - self.values.len();
        if span.len() <= SHORT
            && room >= SHORT
            && let (Some(rows), Some(values)) =
                (rows.first_chunk::<SHORT>(), values.first_chunk::<SHORT>())
        {
            self.row_indexes
                .extend_from_slice(&rows.each_ref().map(moved));
            self.values.extend_from_slice(values);
            self.row_indexes.truncate(end);
            return self.values.truncate(end);
        }
        self.row_indexes
            .extend(rows[..span.len()].iter().map(moved));
        self.values.extend_from_slice(&values[..span.len()]);
    }

    #[inline]
    pub fn end_column(&mut self) {
        self.col_starts.push(self.values.len());
    }

    pub fn zeros(rows: usize, cols: usize) -> Result<Self> {
        Csc::from_ordered(rows, cols, std::iter::empty())
    }

    /// From `(row, col, value)` in column-major order.
    pub fn from_ordered(
        rows: usize,
        cols: usize,
        entries: impl Iterator<Item = (usize, usize, T)>,
    ) -> Result<Self> {
        let mut csc = Csc::begin(rows, cols)?;
        csc.reserve(entries.size_hint().0)?;
        entries.for_each(|(row, col, x)| {
            while csc.col_starts.len() <= col {
                csc.end_column();
            }
            csc.push(row, x);
        });
        csc.col_starts.resize(cols + 1, csc.values.len());
        Ok(csc)
    }

    /// From `(row, col, value)` within bounds, in any order. `merge(earlier, later)` settles a
    /// place that is named twice.
    pub fn from_entries(
        rows: usize,
        cols: usize,
        entries: impl Iterator<Item = (usize, usize, T)> + Clone,
        merge: fn(T, T) -> T,
    ) -> Result<Self> {
        let mut csc = Csc::begin(rows, cols)?;
        let mut next = memory::zeroed::<usize>(cols + 1)?;
        let next = &mut next[..];
        entries.clone().for_each(|(_, col, _)| next[col + 1] += 1);
        (0..cols).for_each(|col| next[col + 1] += next[col]);
        let (mut places, mut values) = (memory::zeroed(next[cols])?, memory::zeroed(next[cols])?);
        entries.for_each(|(row, col, x)| {
            let at = next[col];
            (places[at], values[at], next[col]) = (row, x, at + 1);
        });
        let (mut start, mut count, mut unordered) = (0, 0, Vec::new());
        for &end in &next[..cols] {
            if !places[start..end].is_sorted() {
                sort_column(
                    &mut places[start..end],
                    &mut values[start..end],
                    &mut unordered,
                );
            }
            while start < end {
                let (row, mut x) = (places[start], values[start]);
                start += 1;
                while start < end && places[start] == row {
                    (x, start) = (merge(x, values[start]), start + 1);
                }
                (places[count], values[count]) = (row, x);
                count += usize::from(!x.is_zero_value());
            }
            csc.col_starts.push(count);
        }
        places.truncate(count);
        values.truncate(count);
        (csc.row_indexes, csc.values) = (places, values);
        Ok(csc)
    }

    pub fn from_dense(dense: &Tensor<T>) -> Result<Self> {
        ensure!(
            dense.shape().is_matrix(),
            "sparse: wrong type argument 'N-D array'"
        );
        if dense.structure() == Structure::Diagonal {
            let diagonal = (0..dense.rows().min(dense.cols())).map(|k| (k, k, *dense.at(k, k)));
            return Csc::from_ordered(dense.rows(), dense.cols(), diagonal);
        }
        let mut csc = Csc::begin(dense.rows(), dense.cols())?;
        csc.reserve(dense.iter().filter(|x| !x.is_zero_value()).count())?;
        for col in 0..dense.cols() {
            for (row, &x) in dense.col(col).iter().enumerate() {
                csc.push(row, x);
            }
            csc.end_column();
        }
        Ok(csc)
    }

    pub fn to_dense(&self) -> Result<Tensor<T>> {
        let mut dense = Tensor::zeros(self.shape())?;
        let elements = dense.make_mut();
        for (row, col, x) in self.entries() {
            elements[row + col * self.rows] = x;
        }
        Ok(dense)
    }

    pub fn cols(&self) -> usize {
        self.col_starts.len() - 1
    }

    pub fn shape(&self) -> Shape {
        Shape::matrix(self.rows, self.cols())
    }

    /// Where one column is stored.
    #[inline]
    pub fn span(&self, col: usize) -> Range<usize> {
        self.col_starts[col]..self.col_starts[col + 1]
    }

    /// The rows and values stored in one column.
    #[inline]
    pub fn col(&self, col: usize) -> impl DoubleEndedIterator<Item = (usize, T)> + Clone {
        let rows = self.row_indexes[self.span(col)].iter().copied();
        rows.zip(self.values[self.span(col)].iter().copied())
    }

    /// Every stored `(row, col, value)`, in column-major order.
    pub fn entries(&self) -> impl Iterator<Item = (usize, usize, T)> + Clone {
        (0..self.cols()).flat_map(|col| self.col(col).map(move |(row, x)| (row, col, x)))
    }

    /// The linear position of each stored element.
    pub fn positions(&self) -> impl Iterator<Item = usize> {
        self.entries().map(|(row, col, _)| row + col * self.rows)
    }

    /// Where an element is stored, if it is.
    pub fn place(&self, row: usize, col: usize) -> Option<usize> {
        let found = self.row_indexes[self.span(col)].binary_search(&row).ok()?;
        Some(self.col_starts[col] + found)
    }

    pub fn get(&self, row: usize, col: usize) -> T {
        self.place(row, col)
            .map_or_else(T::default, |at| self.values[at])
    }

    /// Applies `f(row, col, value)` to what is stored, and drops the zeros that result.
    pub fn map_entries<U: Scalar>(&self, mut f: impl FnMut(usize, usize, T) -> U) -> Csc<U> {
        let mut mapped = Csc {
            rows: self.rows,
            col_starts: Vec::with_capacity(self.col_starts.len()),
            row_indexes: Vec::with_capacity(self.values.len()),
            values: Vec::with_capacity(self.values.len()),
        };
        mapped.end_column();
        for col in 0..self.cols() {
            for (row, x) in self.col(col) {
                mapped.push(row, f(row, col, x));
            }
            mapped.end_column();
        }
        mapped
    }

    pub fn map<U: Scalar>(&self, mut f: impl FnMut(T) -> U) -> Csc<U> {
        self.map_entries(|_, _, x| f(x))
    }

    /// `f` of the elements of two matrices of one shape, wherever either stores one.
    pub fn merged<U: Scalar>(&self, other: &Self, f: impl Fn(T, T) -> U) -> Result<Csc<U>> {
        let mut merged = Csc::begin(self.rows, self.cols())?;
        let most = self.values.len() + other.values.len();
        let (mut rows, mut values) = (memory::zeroed(most)?, memory::zeroed::<U>(most)?);
        let next = |csc: &Self, at: usize, end: usize| {
            let row = csc.row_indexes.get(at).copied().unwrap_or_default();
            let x = csc.values.get(at).copied().unwrap_or_default();
            (select_unpredictable(at < end, row, usize::MAX), x)
        };
        let (mut i, mut j, mut count) = (0, 0, 0);
        for (&left_end, &right_end) in self.col_starts.iter().zip(&other.col_starts).skip(1) {
            // A branch on which side is next would be a guess.
            while (i < left_end) | (j < right_end) {
                let ((own, x), (others, y)) = (next(self, i, left_end), next(other, j, right_end));
                let (has_x, has_y) = (own <= others, others <= own);
                let result = f(
                    [T::default(), x][usize::from(has_x)],
                    [T::default(), y][usize::from(has_y)],
                );
                (rows[count], values[count]) = (own.min(others), result);
                count += usize::from(!result.is_zero_value());
                (i, j) = (i + usize::from(has_x), j + usize::from(has_y));
            }
            merged.col_starts.push(count);
        }
        rows.truncate(count);
        values.truncate(count);
        rows.shrink_to_fit();
        values.shrink_to_fit();
        (merged.row_indexes, merged.values) = (rows, values);
        Ok(merged)
    }

    /// What is stored in each column.
    #[inline]
    pub fn column_values(&self) -> impl ExactSizeIterator<Item = &[T]> {
        let spans = self.col_starts.windows(2);
        spans.map(|span| &self.values[span[0]..span[1]])
    }

    /// The same places with other elements, one for each that is stored.
    pub fn with_stored(&self, elements: &Value) -> Result<Value> {
        with_sparse_type!(elements.kind(), |U| {
            let elements = elements.to_tensor::<U>()?;
            if elements.len() == self.values.len()
                && !elements
                    .iter()
                    .fold(false, |any, x| any | x.is_zero_value())
            {
                let (col_starts, row_indexes) = (self.col_starts.clone(), self.row_indexes.clone());
                return Ok(Csc {
                    rows: self.rows,
                    col_starts,
                    row_indexes,
                    values: elements.to_vec(),
                }
                .into());
            }
            let mut next = elements.iter().copied();
            Ok(self.map(|_| next.next().unwrap_or_default()).into())
        })
    }

    pub fn transposed(&self) -> Result<Self> {
        // Each column's start moves on to its end, where the next one's then stands.
        let mut col_starts = memory::zeroed::<usize>(self.rows.saturating_add(2))?;
        self.row_indexes
            .iter()
            .for_each(|&row| col_starts[row + 2] += 1);
        (1..self.rows).for_each(|row| col_starts[row + 1] += col_starts[row]);
        let mut row_indexes = memory::zeroed(self.values.len())?;
        let mut values = memory::zeroed(self.values.len())?;
        for col in 0..self.cols() {
            for (row, x) in self.col(col) {
                let at = col_starts[row + 1];
                (row_indexes[at], values[at], col_starts[row + 1]) = (col, x, at + 1);
            }
        }
        col_starts.pop();
        Ok(Csc {
            rows: self.cols(),
            col_starts,
            row_indexes,
            values,
        })
    }

    /// The number of elements must stay the same.
    pub fn reshaped(&self, rows: usize, cols: usize) -> Result<Self> {
        let mut reshaped = Csc::begin(rows, cols)?;
        reshaped.reserve(self.values.len())?;
        reshaped.values.extend_from_slice(&self.values);
        // Each stored element learns its column from a running sum of marks, since a loop over
        // each column would have a length that is a guess.
        let places = &mut reshaped.row_indexes;
        places.resize(self.values.len(), 0);
        for &start in self.col_starts[1..]
            .iter()
            .take_while(|&&start| start < self.values.len())
        {
            places[start] += self.rows;
        }
        let (mut passed, mut top) = (0, 0);
        for (at, (place, row)) in places.iter_mut().zip(&self.row_indexes).enumerate() {
            passed += *place;
            while passed + row - top >= rows {
                reshaped.col_starts.push(at);
                top += rows;
            }
            *place = passed + row - top;
        }
        reshaped.col_starts.resize(cols + 1, self.values.len());
        Ok(reshaped)
    }

    /// Keeps each element at its subscripts.
    pub fn resize(&mut self, rows: usize, cols: usize) -> Result<()> {
        check_size(rows, cols)?;
        if rows < self.rows || cols < self.cols() {
            let kept = self.entries().filter(|&(i, j, _)| i < rows && j < cols);
            *self = Csc::from_ordered(rows, cols, kept)?;
        } else {
            let more = cols - self.cols();
            memory::reserve(&mut self.col_starts, more)?;
            self.col_starts.resize(cols + 1, self.values.len());
            self.rows = rows;
        }
        Ok(())
    }
}

/// For a column that is out of order. Elements in one row keep their order.
fn sort_column<T: Copy>(rows: &mut [usize], values: &mut [T], pairs: &mut Vec<(usize, T)>) {
    if let ([upper, lower], [first, second]) = (&mut *rows, &mut *values) {
        std::mem::swap(upper, lower);
        return std::mem::swap(first, second);
    }
    pairs.clear();
    pairs.extend(rows.iter().copied().zip(values.iter().copied()));
    pairs.sort_by_key(|pair| pair.0);
    for ((row, x), &pair) in rows.iter_mut().zip(values).zip(&*pairs) {
        (*row, *x) = pair;
    }
}

/// Every element must have a linear position.
fn check_size(rows: usize, cols: usize) -> Result<()> {
    match i64::try_from(rows.max(1).saturating_mul(cols.max(1))) {
        Ok(_) => Ok(()),
        Err(_) => Err(Error::out_of_memory()),
    }
}
