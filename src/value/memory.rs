//! Allocation that fails with an error instead of ending the process.

use std::sync::OnceLock;

use bytemuck::Zeroable;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::error::{Error, Result};

/// Smaller requests are not worth a look at the machine.
const ALWAYS_PLAUSIBLE: usize = 1 << 28;

/// The system grants more address space than it can back and kills the process later,
/// so a request beyond the machine's memory has to be refused here.
#[inline]
fn check_fits<T>(len: usize) -> Result<()> {
    let bytes = len.saturating_mul(size_of::<T>());
    if bytes <= ALWAYS_PLAUSIBLE || bytes as u64 <= machine_memory() {
        Ok(())
    } else {
        Err(Error::out_of_memory())
    }
}

#[cold]
fn machine_memory() -> u64 {
    static BYTES: OnceLock<u64> = OnceLock::new();
    *BYTES.get_or_init(|| {
        let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::everything());
        let Ok(system) = System::new_with_specifics(memory) else {
            return u64::MAX;
        };
        let installed = system.total_memory();
        let allowed = system.cgroup_limits().map_or(installed, |c| c.total_memory);
        allowed.min(installed) + system.total_swap()
    })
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
    check_fits::<T>(items.len().saturating_add(more))?;
    items.try_reserve(more).map_err(|_| Error::out_of_memory())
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
