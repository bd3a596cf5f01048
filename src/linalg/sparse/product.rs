//! Products whose inner lengths agree.

use crate::error::Result;
use crate::linalg::Field;
use crate::linalg::lapack::Op;
use crate::value::{Csc, Tensor, memory};

pub fn sparse_by_full<T: Field>(a: &Csc<T>, op: Op, b: &Tensor<T>) -> Result<Tensor<T>> {
    if op != Op::Plain {
        let mut result = Tensor::zeros((a.cols(), b.cols()))?;
        for (col, sums) in result.make_mut().chunks_mut(a.cols().max(1)).enumerate() {
            let right = b.col(col);
            for (row, sum) in sums.iter_mut().enumerate() {
                a.col(row).for_each(|(k, x)| *sum += op.apply(x) * right[k]);
            }
        }
        return Ok(result);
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
