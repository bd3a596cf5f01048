//! Allocation that fails with an error instead of ending the process.

use bytemuck::Zeroable;

use crate::error::{Error, Result};
use crate::resources::{give_up_for_lack_of_memory, heap};

/// Fails unless `len` more elements fit. It goes before work that cannot itself fail for lack of them.
#[inline]
pub fn check_fits<T>(len: usize) -> Result<()> {
    match heap::allows(len.saturating_mul(size_of::<T>())) {
        true => Ok(()),
        false => Err(Error::out_of_memory()),
    }
}

/// An empty vector with room for `len` elements.
#[inline]
pub fn with_capacity<T>(len: usize) -> Result<Vec<T>> {
    if len.saturating_mul(size_of::<T>()) <= 4096 {
        return Ok(Vec::with_capacity(len));
    }
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    Ok(items)
}

/// Makes room for `more` elements, with spare room so that repeated growth is cheap.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    match items.capacity() - items.len() >= more {
        true => Ok(()),
        false => grow(items, more),
    }
}

/// Near the limit, it settles for less spare room.
fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    let len = items.len();
    let grown = [len, len / 8, 0].into_iter().any(|spare| {
        let more = more.max(spare);
        check_fits::<T>(len.saturating_add(more)).is_ok() && items.try_reserve_exact(more).is_ok()
    });
    grown.then_some(()).ok_or_else(Error::out_of_memory)
}

/// For code that is about to allocate `len` elements and cannot return an error.
#[inline]
pub fn demand<T>(len: usize) {
    if len.saturating_mul(size_of::<T>()) > heap::BATCH && !is_available::<T>(len) {
        give_up_for_lack_of_memory();
    }
}

/// There may be enough memory and yet no gap that is long enough.
#[cold]
fn is_available<T>(len: usize) -> bool {
    std::hint::black_box(with_capacity::<T>(len)).is_ok()
}

pub fn filled<T: Clone>(len: usize, fill: T) -> Result<Vec<T>> {
    let mut items = with_capacity(len)?;
    items.resize(len, fill);
    Ok(items)
}

/// Zeros from the system, which cost no memory until they are written to.
#[inline]
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    check_fits::<T>(len)?;
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::out_of_memory())
}
