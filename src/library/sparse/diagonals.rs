//! Sparse matrices as lists of their diagonals.

use super::building::length;
use crate::error::{Error, Result};
use crate::interp::{Rest, convert_arg};
use crate::linalg::{Field, matrix_of};
use crate::value::{Csc, Tensor, Value, Values};
use crate::{builtins, ensure, with_field};
use smallvec::smallvec;

/// The places on diagonal `k`, each with its row in the matrix that lists the diagonals.
fn diagonal_places(
    rows: usize,
    cols: usize,
    k: isize,
) -> impl Iterator<Item = (usize, usize, usize)> + Clone {
    let (top, left) = if k < 0 {
        (k.unsigned_abs(), 0)
    } else {
        (0, k as usize)
    };
    (top..rows)
        .zip(left..cols)
        .map(move |(i, j)| (i, j, if rows >= cols { j } else { i }))
}

fn offsets(list: &Value) -> Result<Vec<isize>> {
    let offset = |&k: &f64| convert_arg::<isize>("spdiags", "each diagonal's number", k.into());
    list.to_tensor::<f64>()?.iter().map(offset).collect()
}

fn read_diagonals<T: Field>(a: &Csc<T>, chosen: Option<&Value>) -> Result<Values> {
    let offsets = match chosen {
        Some(chosen) => offsets(chosen)?,
        None => {
            let present = a.entries().map(|(i, j, _)| j as isize - i as isize);
            Vec::from_iter(present.collect::<std::collections::BTreeSet<_>>())
        }
    };
    let len = a.rows.min(a.cols());
    let mut diagonals = Tensor::<T>::zeros((len, offsets.len()))?;
    for (column, &k) in diagonals.make_mut().chunks_mut(len.max(1)).zip(&offsets) {
        diagonal_places(a.rows, a.cols(), k).for_each(|(i, j, at)| column[at] = a.get(i, j));
    }
    Ok(smallvec![
        diagonals.into(),
        Tensor::column(offsets.iter().map(|&k| k as f64).collect()).into()
    ])
}

fn write_diagonals<T: Field>(diagonals: &Value, chosen: &Value, a: &Csc<T>) -> Result<Value> {
    let (offsets, mut diagonals) = (offsets(chosen)?, matrix_of::<T>(diagonals)?);
    if offsets.len() == 1 && diagonals.rows() == 1 {
        diagonals = diagonals.transposed();
    }
    let (listed, rows, cols) = (&diagonals, a.rows, a.cols());
    ensure!(
        listed.cols() >= offsets.len() || listed.len() == 1,
        "spdiags: B must have a column for each diagonal"
    );
    let kept = a
        .entries()
        .filter(|&(i, j, _)| !offsets.contains(&(j as isize - i as isize)));
    // As in MATLAB, a single row stands for constant diagonals.
    let new = offsets.iter().enumerate().flat_map(|(column, &k)| {
        let (own, step) = (
            listed.col(column % listed.cols().max(1)),
            usize::from(listed.rows() != 1),
        );
        let places = diagonal_places(rows, cols, k).filter(move |place| place.2 * step < own.len());
        places.map(move |(i, j, at)| (i, j, own[at * step]))
    });
    Ok(Csc::from_entries(rows, cols, kept.chain(new), |a, b| a + b)?.into())
}

builtins!(
    /// S = spdiags (B, d, m, n)
    /// S = spdiags (B, d, A)
    /// [B, d] = spdiags (A)
    /// B = spdiags (A, d)
    ///
    /// Put the columns of B on the diagonals d of a new sparse matrix or of A, or read them. An
    /// element's row in B is its column in S, or its row if S is wider than tall.
    /// >> nnz (spdiags (ones (4, 3), -1:1, 4, 4))
    /// ans = 10
    fn spdiags(first: Value, rest: Rest) -> Result<Values> {
        let is_complex = rest.iter().chain([&first]).any(|x| x.kind().is_complex());
        with_field!(is_complex, |T| match &rest[..] {
            [] | [_] => read_diagonals(&*first.to_csc::<T>()?, rest.first()),
            [chosen, a] => Ok(smallvec![write_diagonals(
                &first,
                chosen,
                &*a.to_csc::<T>()?
            )?]),
            [chosen, m, n] => {
                let zeros = Csc::<T>::zeros(length("spdiags", m)?, length("spdiags", n)?)?;
                Ok(smallvec![write_diagonals(&first, chosen, &zeros)?])
            }
            _ => Err(Error::usage()),
        })
    }
);
