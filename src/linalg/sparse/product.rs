//! Products whose inner lengths agree.

use crate::error::Result;
use crate::linalg::Field;
use crate::linalg::lapack::Op;
use crate::value::parallel::{PIECE, produce};
use crate::value::{Csc, Tensor, memory};

pub fn sparse_by_full<T: Field>(a: &Csc<T>, op: Op, b: &Tensor<T>) -> Result<Tensor<T>> {
    if op != Op::Plain {
        let (right, rows, cols): (&[T], _, _) = (b, a.cols(), b.cols());
        let piece = (PIECE / 4).saturating_mul(rows) / (a.values.len() + rows).max(1) + 1;
        let sums = produce(rows.saturating_mul(cols), piece, &|at, out| {
            for col in at.start / rows..at.end.div_ceil(rows) {
                let right = &right[col * a.rows..][..a.rows];
                let wanted = at.start.saturating_sub(col * rows)..rows.min(at.end - col * rows);
                let add = |sum: T, (k, x): (usize, T)| sum + op.apply(x) * right[k];
                out.extend(wanted.map(|row| a.col(row).fold(T::zero(), add)));
            }
        })?;
        return Ok(Tensor::new((rows, cols), sums));
    }
    let mut result = Tensor::zeros((a.rows, b.cols()))?;
    for (col, sums) in result.make_mut().chunks_mut(a.rows.max(1)).enumerate() {
        for (k, &factor) in b.col(col).iter().enumerate() {
            a.col(k).for_each(|(row, x)| sums[row] += x * factor);
        }
    }
    Ok(result)
}

pub fn full_by_sparse<T: Field>(a: &Tensor<T>, b: &Csc<T>) -> Result<Tensor<T>> {
    if a.rows() == 1 {
        return Ok(sparse_by_full(b, Op::Transpose, &a.clone().transposed())?.transposed());
    }
    let mut result = Tensor::zeros((a.rows(), b.cols()))?;
    for (col, sums) in result.make_mut().chunks_mut(a.rows().max(1)).enumerate() {
        for (k, factor) in b.col(col) {
            for (sum, &x) in sums.iter_mut().zip(a.col(k)) {
                *sum += x * factor;
            }
        }
    }
    Ok(result)
}

/// Gustavson's method: each column of the result is gathered in one dense column.
pub fn sparse_by_sparse<T: Field>(a: &Csc<T>, b: &Csc<T>) -> Result<Csc<T>> {
    let mut result = Csc::begin(a.rows, b.cols())?;
    let mut sums = memory::zeroed::<T>(a.rows)?;
    let mut is_touched = memory::zeroed::<bool>(a.rows)?;
    let mut touched = Vec::new();
    for col in 0..b.cols() {
        for (k, factor) in b.col(col) {
            for (row, x) in a.col(k) {
                sums[row] += x * factor;
                if !std::mem::replace(&mut is_touched[row], true) {
                    touched.push(row);
                }
            }
        }
        touched.sort_unstable();
        result.extend(touched.drain(..).map(|row| {
            is_touched[row] = false;
            (row, std::mem::take(&mut sums[row]))
        }))?;
        result.end_column();
    }
    Ok(result)
}
