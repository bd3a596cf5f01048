//! The LU factors themselves, which faer keeps to itself, by Gilbert and Peierls's method.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::sparse::SymbolicSparseColMatRef;
use faer::sparse::linalg::{amd, colamd};

use crate::error::{Error, Result};
use crate::linalg::Field;
use crate::value::Csc;

/// `A(row_order, col_order) = lower * upper`, for a square matrix.
pub struct SparseLu<T> {
    pub lower: Csc<T>,
    pub upper: Csc<T>,
    pub row_order: Vec<usize>,
    pub col_order: Vec<usize>,
}

/// Whether the pattern is symmetric and has the whole diagonal, as that of a mesh does.
fn suits_diagonal_pivots<T: Field>(a: &Csc<T>) -> bool {
    (0..a.rows).all(|k| a.place(k, k).is_some())
        && a.entries().all(|(row, col, _)| a.place(col, row).is_some())
}

/// An order of the columns that keeps the factors sparse.
fn sparing_order<T: Field>(a: &Csc<T>, is_symmetric: bool) -> Result<Vec<usize>> {
    let n = a.rows;
    let pattern = SymbolicSparseColMatRef::new_checked(n, n, &a.col_starts, None, &a.row_indexes);
    let needed = match is_symmetric {
        true => amd::order_scratch::<usize>(n, a.values.len()),
        false => colamd::order_scratch::<usize>(n, n, a.values.len()),
    };
    let mut scratch = MemBuffer::try_new(needed).map_err(|_| Error::out_of_memory())?;
    let (mut order, mut inverse, stack) = (vec![0; n], vec![0; n], MemStack::new(&mut scratch));
    match is_symmetric {
        true => amd::order(&mut order, &mut inverse, pattern, Default::default(), stack).map(drop),
        false => colamd::order(&mut order, &mut inverse, pattern, Default::default(), stack),
    }
    .map_err(|_| Error::out_of_memory())?;
    Ok(order)
}

/// One column while the earlier steps of the elimination are applied to it.
struct Column<T> {
    values: Vec<T>,
    is_present: Vec<bool>,
    /// The steps whose pivot rows hold something, earliest first.
    due: BinaryHeap<Reverse<usize>>,
    /// The other rows that hold something.
    candidates: Vec<usize>,
}

impl<T: Field> Column<T> {
    #[inline]
    fn add(&mut self, row: usize, x: T, steps: &[Option<usize>]) {
        self.values[row] += x;
        if !std::mem::replace(&mut self.is_present[row], true) {
            match steps[row] {
                Some(step) => self.due.push(Reverse(step)),
                None => self.candidates.push(row),
            }
        }
    }

    fn take(&mut self, row: usize) -> T {
        self.is_present[row] = false;
        std::mem::take(&mut self.values[row])
    }
}

impl<T: Field> SparseLu<T> {
    pub fn new(a: &Csc<T>, reorders_columns: bool) -> Result<Self> {
        let n = a.rows;
        let is_symmetric = reorders_columns && suits_diagonal_pivots(a);
        let col_order = if reorders_columns {
            sparing_order(a, is_symmetric)?
        } else {
            (0..n).collect()
        };
        // Until the end, `below` has the original rows, in no order.
        let (mut below, mut upper) = (Csc::<T>::begin(n, n)?, Csc::begin(n, n)?);
        let (mut steps, mut row_order) = (vec![None; n], Vec::with_capacity(n));
        let mut column = Column {
            values: vec![T::zero(); n],
            is_present: vec![false; n],
            due: BinaryHeap::new(),
            candidates: Vec::new(),
        };
        let mut spare_rows = 0..n;
        for (step, &col) in col_order.iter().enumerate() {
            a.col(col).for_each(|(row, x)| column.add(row, x, &steps));
            while let Some(Reverse(earlier)) = column.due.pop() {
                let known = column.take(row_order[earlier]);
                upper.extend([(earlier, known)].into_iter())?;
                below
                    .col(earlier)
                    .for_each(|(row, x)| column.add(row, -x * known, &steps));
            }
            let candidates = std::mem::take(&mut column.candidates);
            let size = |&row: &usize| column.values[row].modulus();
            let largest = candidates
                .iter()
                .copied()
                .max_by(|i, j| size(i).total_cmp(&size(j)).then(j.cmp(i)));
            // The symmetric order spares the factors only while the pivots stay on the diagonal.
            let will_do = |largest: usize| {
                is_symmetric && steps[col].is_none() && size(&col) > 0.1 * size(&largest)
            };
            let pivot_row = largest
                .map(|largest| if will_do(largest) { col } else { largest })
                .or_else(|| spare_rows.find(|&row| steps[row].is_none()))
                .unwrap_or(step);
            let pivot = column.take(pivot_row);
            let divisor = if pivot.is_zero() { T::one() } else { pivot };
            below.extend(
                candidates
                    .into_iter()
                    .map(|row| (row, column.take(row) / divisor)),
            )?;
            below.end_column();
            upper.push(step, pivot);
            upper.end_column();
            steps[pivot_row] = Some(step);
            row_order.push(pivot_row);
        }
        let moved = below
            .entries()
            .map(|(row, col, x)| (steps[row].unwrap_or(col), col, x));
        let lower = Csc::from_entries(
            n,
            n,
            moved.chain((0..n).map(|k| (k, k, T::one()))),
            |x, _| x,
        )?;
        Ok(SparseLu {
            lower,
            upper,
            row_order,
            col_order,
        })
    }

    pub fn determinant(&self) -> T {
        let pivots = (0..self.upper.rows).map(|k| self.upper.get(k, k)).collect();
        crate::linalg::square::guarded_product(pivots)
            .scaled(sign(&self.row_order) * sign(&self.col_order))
    }
}

/// The determinant of a permutation.
fn sign(order: &[usize]) -> f64 {
    let (mut order, mut sign) = (order.to_vec(), 1.0);
    for k in 0..order.len() {
        while order[k] != k {
            let home = order[k];
            order.swap(k, home);
            sign = -sign;
        }
    }
    sign
}
