//! Reading and writing parts of a sparse matrix, in time that follows the stored elements.

use std::ops::Range;

use super::Csc;
use crate::ensure;
use crate::error::Result;
use crate::value::{Index, Scalar, Shape, memory};

/// A subscript turned around: from a position to the places in the subscript that name it.
enum Lookup {
    Stretch(Range<usize>),
    /// `(position, place)`, ascending.
    Sorted(Vec<(usize, usize)>),
    /// For a subscript that names much of its dimension: each position's last place from 1, or 0.
    Table(Vec<usize>),
}

impl Lookup {
    fn new(index: &Index, len: usize) -> Result<Lookup> {
        Ok(match *index {
            Index::All => Lookup::Stretch(0..len),
            Index::At(position) => Lookup::Stretch(position..position + 1),
            Index::Stepped {
                start,
                step: 1,
                len,
            } => Lookup::Stretch(start..start + len),
            _ => {
                let mut pairs = memory::with_capacity(index.count(len))?;
                pairs.extend(index.positions(len).zip(0..));
                pairs.sort_unstable();
                Lookup::Sorted(pairs)
            }
        })
    }

    /// The same where only the last place counts.
    fn for_assignment(index: &Index, len: usize) -> Result<Lookup> {
        match index {
            Index::Listed { positions, extent } if positions.len() >= len / 16 => {
                let mut table = memory::zeroed(*extent)?;
                (positions.iter().zip(1..)).for_each(|(&position, place)| table[position] = place);
                Ok(Lookup::Table(table))
            }
            _ => Lookup::new(index, len),
        }
    }

    /// Every position that is named lies in this range.
    fn bounds(&self) -> Range<usize> {
        match self {
            Lookup::Stretch(range) => range.clone(),
            Lookup::Table(table) => 0..table.len(),
            Lookup::Sorted(pairs) => match (pairs.first(), pairs.last()) {
                (Some(first), Some(last)) => first.0..last.0 + 1,
                _ => 0..0,
            },
        }
    }

    /// The place that has the last word in an assignment.
    fn last_place(&self, position: usize) -> Option<usize> {
        match self {
            Lookup::Stretch(range) => range.contains(&position).then(|| position - range.start),
            Lookup::Table(table) => table.get(position)?.checked_sub(1),
            Lookup::Sorted(pairs) => {
                let last = pairs[..pairs.partition_point(|pair| pair.0 <= position)].last()?;
                (last.0 == position).then_some(last.1)
            }
        }
    }
}

impl<T: Scalar> Csc<T> {
    pub(super) fn index(&self, indexes: &[Index]) -> Result<Self> {
        let shape = Index::result_shape(indexes, &self.shape())?;
        match indexes {
            [Index::All] => self.reshaped(shape.rows(), 1),
            [index] => {
                let (rows, cols) = (shape.rows(), shape.folded_dim(1, 2));
                let entries = index.positions(0).enumerate().map(|(k, position)| {
                    let x = self.get(position % self.rows, position / self.rows);
                    (k % rows, k / rows, x)
                });
                Csc::from_ordered(rows, cols, entries.filter(|entry| !entry.2.is_zero_value()))
            }
            _ => {
                ensure!(shape.is_matrix(), "sparse indexing needs 1 or 2 indices");
                self.block(&indexes[0], &indexes[1], &shape)
            }
        }
    }

    fn block(&self, rows: &Index, cols: &Index, shape: &Shape) -> Result<Self> {
        if let Index::All = rows {
            return self.columns(cols, shape.cols());
        }
        // Rows in any order are found faster as columns, if most of the matrix is wanted anyway.
        let is_large = |wanted: usize, len: usize| wanted >= len / 8;
        if let Index::Listed { .. } = rows
            && is_large(shape.rows(), self.rows)
            && is_large(shape.cols(), self.cols())
        {
            let flipped = self.columns(cols, shape.cols())?.transposed()?;
            return flipped.columns(rows, shape.rows())?.transposed();
        }
        let lookup = Lookup::new(rows, self.rows)?;
        let bounds = lookup.bounds();
        let mut block = Csc::begin(shape.rows(), shape.cols())?;
        let mut column = Vec::new();
        for col in cols.positions(self.cols()) {
            let span = self.span_of_rows(col, &bounds);
            match &lookup {
                _ if span.is_empty() => {}
                Lookup::Sorted(pairs) => {
                    for (&row, &x) in self.row_indexes[span.clone()]
                        .iter()
                        .zip(&self.values[span])
                    {
                        let from = &pairs[pairs.partition_point(|pair| pair.0 < row)..];
                        let same = from.iter().take_while(|pair| pair.0 == row);
                        column.extend(same.map(|pair| (pair.1, x)));
                    }
                    column.sort_unstable_by_key(|entry| entry.0);
                    block.extend(column.drain(..))?;
                }
                _ => {
                    block.reserve(span.len())?;
                    block.copy_from(self, span, -(bounds.start as isize));
                }
            }
            block.end_column();
        }
        Ok(block)
    }

    /// Where some rows of one column are stored.
    #[inline(always)]
    fn span_of_rows(&self, col: usize, rows: &Range<usize>) -> Range<usize> {
        let span = self.span(col);
        let stored = &self.row_indexes[span.clone()];
        let place = |row: usize| match stored {
            [first, ..] if row <= *first => span.start,
            [.., last] if row > *last => span.end,
            _ => span.start + stored.partition_point(|&own| own < row),
        };
        place(rows.start)..place(rows.end)
    }

    fn columns(&self, cols: &Index, count: usize) -> Result<Self> {
        let mut chosen = Csc::begin(self.rows, count)?;
        let spans = || cols.positions(self.cols()).map(|col| self.span(col));
        chosen.reserve(spans().fold(0, |total, span| span.len().saturating_add(total)))?;
        for span in spans() {
            chosen.copy_from(self, span, 0);
            chosen.end_column();
        }
        Ok(chosen)
    }

    /// `shape` is what [`Index::assigned_shape`] gave for these subscripts and this source.
    pub(super) fn assign(&mut self, indexes: &[Index], shape: &Shape, source: &Self) -> Result<()> {
        self.resize(shape.rows(), shape.cols())?;
        match indexes {
            &[Index::At(k)] => {
                self.assign_block(&Index::At(k % self.rows), &Index::At(k / self.rows), source)
            }
            [index] => {
                let mut column = self.reshaped(shape.numel(), 1)?;
                column.assign_block(index, &Index::At(0), source)?;
                *self = column.reshaped(shape.rows(), shape.cols())?;
                Ok(())
            }
            _ if indexes[2..].iter().any(|index| index.count(1) == 0) => Ok(()),
            _ => self.assign_block(&indexes[0], &indexes[1], source),
        }
    }

    /// Only the columns from the first to the last that are named are built anew.
    fn assign_block(&mut self, rows: &Index, cols: &Index, source: &Self) -> Result<()> {
        let counts = Shape::matrix(rows.count(self.rows), cols.count(self.cols()));
        let fill = source.shape().is_scalar().then(|| source.get(0, 0));
        if let (&Index::At(row), &Index::At(col), &[x]) = (rows, cols, &*source.values)
            && let Some(at) = self.place(row, col)
        {
            self.values[at] = x;
            return Ok(());
        }
        if counts.numel() == 0 {
            return Ok(());
        }
        let reshaped;
        let source = match fill.is_some() || source.shape() == counts {
            true => source,
            false => {
                reshaped = source.reshaped(counts.rows(), counts.cols())?;
                &reshaped
            }
        };
        let row_lookup = Lookup::for_assignment(rows, self.rows)?;
        let col_lookup = Lookup::for_assignment(cols, self.cols())?;
        let changed = col_lookup.bounds();
        let mut fresh = Csc::begin(self.rows, changed.len())?;
        let mut column = Vec::new();
        let placed = |(k, x): (usize, T)| {
            let row = rows.position(k);
            (row_lookup.last_place(row) == Some(k)).then_some((row, x))
        };
        fresh.reserve(self.col_starts[changed.end] - self.col_starts[changed.start])?;
        let bounds = row_lookup.bounds();
        for col in changed.clone() {
            let whole = self.span(col);
            let from = col_lookup.last_place(col);
            let named = from.map_or(whole.end..whole.end, |_| self.span_of_rows(col, &bounds));
            let is_cleared = fill.is_some_and(T::is_zero_value);
            let Some(from) = from.filter(|_| !(is_cleared && named.is_empty())) else {
                fresh.copy_from(self, whole, 0);
                fresh.end_column();
                continue;
            };
            fresh.copy_from(self, whole.start..named.start, 0);
            match (&row_lookup, fill) {
                (Lookup::Stretch(_), _) if is_cleared => {}
                (_, Some(_)) if is_cleared => {
                    for at in named.clone() {
                        if row_lookup.last_place(self.row_indexes[at]).is_none() {
                            fresh.push(self.row_indexes[at], self.values[at]);
                        }
                    }
                }
                (Lookup::Sorted(pairs), Some(x)) => {
                    fresh.reserve(named.len() + pairs.len())?;
                    let mut at = named.start;
                    for row in pairs.chunk_by(|a, b| a.0 == b.0).map(|same| same[0].0) {
                        while at < named.end && self.row_indexes[at] <= row {
                            if self.row_indexes[at] < row {
                                fresh.push(self.row_indexes[at], self.values[at]);
                            }
                            at += 1;
                        }
                        fresh.push(row, x);
                    }
                }
                (Lookup::Stretch(_), Some(x)) => {
                    fresh.reserve(bounds.len())?;
                    fresh.row_indexes.extend(bounds.clone());
                    fresh.values.resize(fresh.row_indexes.len(), x);
                }
                (Lookup::Stretch(_), None) => {
                    fresh.reserve(source.span(from).len())?;
                    fresh.copy_from(source, source.span(from), bounds.start as isize);
                }
                _ => {
                    let old = named
                        .clone()
                        .map(|at| (self.row_indexes[at], self.values[at]));
                    column.extend(old.filter(|entry| row_lookup.last_place(entry.0).is_none()));
                    match fill {
                        None => column.extend(source.col(from).filter_map(placed)),
                        Some(x) => {
                            memory::reserve(&mut column, counts.rows())?;
                            column.extend((0..counts.rows()).filter_map(|k| placed((k, x))));
                        }
                    }
                    column.sort_by_key(|entry| entry.0);
                    fresh.extend(column.drain(..))?;
                }
            }
            fresh.copy_from(self, named.end..whole.end, 0);
            fresh.end_column();
        }
        self.replace_columns(changed, fresh)
    }

    fn replace_columns(&mut self, cols: Range<usize>, fresh: Self) -> Result<()> {
        if cols.len() == self.cols() && fresh.values.capacity() >= self.values.capacity() {
            *self = fresh;
            return Ok(());
        }
        let old = self.col_starts[cols.start]..self.col_starts[cols.end];
        let new_end = old.start + fresh.values.len();
        self.reserve(new_end.saturating_sub(old.end))?;
        for (start, offset) in self.col_starts[cols.clone()]
            .iter_mut()
            .zip(fresh.col_starts)
        {
            *start = old.start + offset;
        }
        if new_end != old.end {
            let later = self.col_starts[cols.end..].iter_mut();
            later.for_each(|start| *start = *start - old.end + new_end);
        }
        self.row_indexes.splice(old.clone(), fresh.row_indexes);
        self.values.splice(old, fresh.values);
        Ok(())
    }
}
