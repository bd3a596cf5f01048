//! Moving the elements of an array to other places in it.

use super::along::take;
use super::equality::equal;
use crate::error::{Error, Result};
use crate::interp::{Call, Dim, convert_arg};
use crate::library::arguments::dim_or_first;
use crate::value::{Dims, Index, Joining, Tensor, Value, concat, memory};
use crate::{bail, builtins, ensure};

pub fn flipped(value: Value, dim: usize) -> Result<Value> {
    match value.shape().dim(dim) {
        0 | 1 => Ok(value),
        len => value.index_along(
            dim,
            Index::Stepped {
                start: len - 1,
                step: -1,
                len,
            },
        ),
    }
}

pub fn rotated(value: Value, dim: usize, shift: f64) -> Result<Value> {
    let len = value.shape().dim(dim);
    if len <= 1 || value.is_empty() {
        return Ok(value);
    }
    let split = len - shift.rem_euclid(len as f64) as usize;
    if value.numel() == len && len >= 64 {
        let part = |start, count| value.index_along(dim, Index::span(start, count));
        return concat(
            dim,
            &[part(split, len - split)?, part(0, split)?],
            Joining::Cat,
        );
    }
    let positions = Tensor::generate((1, len), |k| {
        if split + k < len {
            split + k
        } else {
            split + k - len
        }
    })?;
    value.index_along(dim, Index::listed(positions))
}

/// Steps to the arrangement before this one in dictionary order, if there is one.
fn previous_arrangement(items: &mut [usize]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] > pair[1]) else {
        return false;
    };
    let smaller = items.iter().rposition(|&item| item < items[pivot]);
    items.swap(pivot, smaller.unwrap_or(pivot));
    items[pivot + 1..].reverse();
    true
}

/// The matrix of the orders of `0..len`, descending. After each first number come the orders of the rest.
fn all_orders(len: u8) -> Vec<u8> {
    let (mut table, mut rows) = (Vec::new(), 1);
    for len in 1..=len {
        let mut larger = Vec::with_capacity(rows * usize::from(len).pow(2));
        (0..len)
            .rev()
            .for_each(|first| larger.resize(larger.len() + rows, first));
        for column in table.chunks_exact(rows) {
            for first in (0..len).rev() {
                larger.extend(column.iter().map(|&k: &u8| k + u8::from(k >= first)));
            }
        }
        (table, rows) = (larger, rows * usize::from(len));
    }
    table
}

builtins!(
    /// B = flip (A)
    /// B = flip (A, DIM)
    ///
    /// Reverse the order of the elements along a dimension.
    /// >> disp (flip ([1, 2, 3]))
    ///    3   2   1
    #[names("flip", "flipdim")]
    fn flip(value: Value, dim: Option<Value>) -> Result<Value> {
        let dim = match dim.map(|dim| convert_arg("flip", "DIM", dim)) {
            None => value.shape().first_non_singleton(),
            Some(Ok(Dim(dim))) => dim,
            Some(Err(_)) => bail!("flip: DIM must be a positive integer"),
        };
        flipped(value, dim)
    }

    /// B = fliplr (A)
    ///
    /// Reverse the order of the columns.
    /// >> disp (fliplr ([1, 2; 3, 4]))
    ///    2   1
    ///    4   3
    fn fliplr(value: Value) -> Result<Value> {
        flipped(value, 1)
    }

    /// B = flipud (A)
    ///
    /// Reverse the order of the rows.
    /// >> disp (flipud ([1, 2; 3, 4]))
    ///    3   4
    ///    1   2
    fn flipud(value: Value) -> Result<Value> {
        flipped(value, 0)
    }

    /// B = rot90 (A)
    /// B = rot90 (A, K)
    ///
    /// Turn A anticlockwise by K right angles, one by default.
    /// >> disp (rot90 ([1, 2; 3, 4]))
    ///    2   4
    ///    1   3
    fn rot90(value: Value, turns: Option<Value>) -> Result<Value> {
        let Ok(turns) = turns.map_or(Ok(1), |turns| convert_arg::<isize>("rot90", "K", turns))
        else {
            bail!("rot90: K must be a single real integer");
        };
        let swapped = |value: Value| match value.shape().ndims() {
            2 => value.transposed(),
            ndims => value.permuted(&[1, 0].into_iter().chain(2..ndims).collect::<Dims>()),
        };
        match turns.rem_euclid(4) {
            0 => Ok(value),
            1 => flipped(swapped(value)?, 0),
            2 => flipped(flipped(value, 0)?, 1),
            _ => flipped(swapped(value)?, 1),
        }
    }

    /// B = circshift (A, N)
    /// B = circshift (A, N, DIM)
    ///
    /// Move the elements N places along a dimension; those that fall off the end come in at the
    /// start. A vector N has a shift for each dimension.
    /// >> disp (circshift ([1, 2, 3], 1))
    ///    3   1   2
    fn circshift(mut value: Value, shifts: Tensor<f64>, dim: Option<Dim>) -> Result<Value> {
        let shape = value.shape();
        ensure!(
            dim.is_none() || shifts.len() == 1,
            "circshift: N must be a scalar if DIM is also specified"
        );
        ensure!(
            shifts.shape().is_vector() && shifts.len() <= shape.ndims(),
            "circshift: N must be a vector, no longer than the number of dimensions in X"
        );
        ensure!(
            shifts.iter().all(|shift| shift.fract() == 0.0),
            "circshift: all values of N must be integers"
        );
        if let [shift] = *shifts {
            return rotated(value, dim_or_first(dim, &shape), shift);
        }
        for (dim, &shift) in shifts.iter().enumerate() {
            value = rotated(value, dim, shift)?;
        }
        Ok(value)
    }

    /// P = perms (V)
    /// P = perms (V, "unique")
    ///
    /// Every ordering of the elements of V, one to a row. With "unique", equal rows appear once.
    /// >> disp (perms ([1, 2]))
    ///    2   1
    ///    1   2
    fn perms(call: &mut Call, value: Value, option: Option<String>) -> Result<Value> {
        ensure!(
            option.as_ref().is_none_or(|word| word == "unique"),
            "perms: option must be the string \"unique\""
        );
        let mut items: Vec<usize> = memory::with_capacity(value.numel())?;
        let mut count = 1usize;
        for position in 0..value.numel() {
            let mut first = if option.is_some() { 0 } else { position };
            while first < position
                && !equal(
                    call,
                    &value.element(first)?,
                    &value.element(position)?,
                    false,
                )?
            {
                first += 1;
            }
            items.push(first);
            let copies = items.iter().filter(|&&item| item == first).count();
            count = count
                .checked_mul(position + 1)
                .ok_or_else(Error::out_of_memory)?
                / copies;
        }
        if option.is_none() {
            memory::check_fits::<usize>(count.saturating_mul(items.len()))?;
            let table = Tensor::new((count, items.len()), all_orders(items.len() as u8));
            return take(&value, table.map_fast(usize::from)?);
        }
        items.sort_unstable_by(|a, b| b.cmp(a));
        let mut positions = Tensor::<usize>::zeros((count, items.len()))?;
        let table = positions.make_mut();
        for row in 0..count {
            items
                .iter()
                .enumerate()
                .for_each(|(col, &item)| table[row + col * count] = item);
            previous_arrangement(&mut items);
        }
        take(&value, positions)
    }
);
