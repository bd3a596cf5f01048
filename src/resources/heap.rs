//! How much memory is in use, and how much may be.
//!
//! The system grants more memory than it has and kills the process later, and most allocations in
//! Rust cannot fail. So the limit lies short of the real end. Large requests ask [`has_room`]
//! first; when the others pass the limit, an alarm stops the program at its next call or loop pass.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize};
use std::sync::{Arc, OnceLock};

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// A thread reports its allocations in batches of this many bytes.
pub const BATCH: usize = 1 << 20;
/// Less than this is not worth a look at the machine.
const ALWAYS_AVAILABLE: usize = 1 << 25;

static USED: AtomicIsize = AtomicIsize::new(0);
/// 0 until it is known.
static LIMIT: AtomicUsize = AtomicUsize::new(0);
/// What was in use at the latest alarm, while that is still over the limit.
static USED_AT_ALARM: AtomicUsize = AtomicUsize::new(0);
static IS_ALARMED: AtomicBool = AtomicBool::new(false);
static BELL: OnceLock<Arc<AtomicBool>> = OnceLock::new();

thread_local!(static UNREPORTED: Cell<isize> = const { Cell::new(0) });

#[inline(always)]
pub(super) fn count(growth: isize) {
    UNREPORTED.with(|unreported| {
        let total = unreported.get() + growth;
        if -(BATCH as isize) < total && total < BATCH as isize {
            unreported.set(total);
        } else {
            unreported.set(0);
            report(total);
        }
    });
}

#[cold]
fn report(growth: isize) {
    USED.fetch_add(growth, Relaxed);
    if has_room(0) {
        USED_AT_ALARM.store(0, Relaxed);
    // After an alarm the program may use a little more, to deal with it.
    } else if used() > USED_AT_ALARM.load(Relaxed) + limit() / 64 {
        USED_AT_ALARM.store(used(), Relaxed);
        IS_ALARMED.store(true, Relaxed);
        BELL.get().inspect(|bell| bell.store(true, Relaxed));
    }
}

fn used() -> usize {
    USED.load(Relaxed).max(0) as usize
}

fn limit() -> usize {
    if LIMIT.load(Relaxed) == 0 {
        // Looking at the machine allocates, which may lead back here.
        LIMIT.store(usize::MAX, Relaxed);
        let memory = machine_memory();
        LIMIT.store(memory - memory / 10, Relaxed);
    }
    LIMIT.load(Relaxed)
}

fn machine_memory() -> usize {
    let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::everything());
    let Ok(system) = System::new_with_specifics(memory) else {
        return usize::MAX;
    };
    let installed = system.total_memory();
    let bytes = match system.cgroup_limits() {
        Some(container) if container.total_memory < installed => container.total_memory,
        _ => installed + system.total_swap(),
    };
    bytes.try_into().unwrap_or(usize::MAX)
}

/// Says that the heap cannot grow beyond `bytes`. Gaps between blocks will waste some of that.
pub(super) fn confine(bytes: usize) {
    LIMIT.store(
        limit().min((bytes - bytes / 5).saturating_sub(16 << 20)),
        Relaxed,
    );
}

/// Whether `bytes` more stay within the limit.
pub fn has_room(bytes: usize) -> bool {
    let total = used().saturating_add(bytes);
    total <= ALWAYS_AVAILABLE || total <= limit()
}

/// Whether a request may go to the allocator. A small one always may.
#[inline]
pub fn allows(bytes: usize) -> bool {
    bytes <= BATCH || has_room(bytes)
}

/// Has the alarm set `flag`, which running code polls.
pub fn ring_on_alarm(flag: Arc<AtomicBool>) {
    _ = BELL.set(flag);
}

/// Whether the limit has been passed since the last call.
pub fn take_alarm() -> bool {
    IS_ALARMED.swap(false, Relaxed)
}
