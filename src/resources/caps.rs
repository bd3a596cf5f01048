//! Fitting the process under the caps that `ulimit` sets.
//!
//! Left alone, the stack, mimalloc, the C library and OpenBLAS reserve gigabytes of addresses, and
//! OpenBLAS waits for ever if it cannot have its share. Under a cap each gets a fixed part.

use mimalloc::sys::{mi_option_arena_max_object_size, mi_option_disallow_os_alloc};
use mimalloc::sys::{mi_option_set, mi_reserve_os_memory};
use nix::libc;
use nix::sys::resource::{Resource, getrlimit};

use super::heap;
use super::stack::STACK_SIZE;

const MIB: usize = 1 << 20;
/// A cap above this leaves room for everything.
const AMPLE: u64 = 16 << 30;
const BLAS_BUFFER: usize = 130 * MIB;
/// Compiled code and the C library's own heap.
const ODDS_AND_ENDS: usize = 32 * MIB;
const WORKER_STACK: usize = 9 * MIB;
const CAP_PER_THREAD: usize = 1536 * MIB;
const SMALLEST_PART: usize = 64 * MIB;

fn memory_cap() -> Option<usize> {
    let caps = [Resource::RLIMIT_AS, Resource::RLIMIT_DATA].map(getrlimit);
    let lowest = caps.into_iter().flatten().map(|(soft, _)| soft).min()?;
    (lowest < AMPLE).then_some(lowest as usize)
}

fn cores() -> usize {
    // SAFETY: it only reads. Unlike the standard library's way, it does not allocate.
    unsafe { libc::sysconf(libc::_SC_NPROCESSORS_ONLN) }.max(1) as usize
}

/// The addresses that are taken already.
fn mapped() -> Option<usize> {
    use std::io::Read;
    let mut text = [0; 32];
    let mut file = std::fs::File::open("/proc/self/statm").ok()?;
    let len = file.read(&mut text).ok()?;
    let pages = str::from_utf8(&text[..len]).ok()?.split(' ').next()?;
    // SAFETY: it only reads.
    let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) };
    Some(pages.parse::<usize>().ok()? * page as usize)
}

/// Shares out the addresses. It has to run before `main`: by then the first allocation has made
/// mimalloc take its gigabyte, and OpenBLAS, where it is linked statically, has started its threads.
///
/// # Safety
/// No other thread may be running.
pub unsafe extern "C" fn fit_process() {
    // SAFETY: ignoring a signal runs no code. A write past `ulimit -f` now fails as on a full disk.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    let Some((cap, mapped)) = memory_cap().and_then(|cap| Some((cap, mapped()?))) else {
        return;
    };
    let threads = cores().min(1 + cap / CAP_PER_THREAD);
    // The workers of OpenBLAS and those of rayon, which call it too, each need a buffer.
    let libraries = (2 * threads - 1) * (BLAS_BUFFER + WORKER_STACK) + ODDS_AND_ENDS;
    let rest = cap.saturating_sub(mapped + stack_size() + libraries);
    let heap = rest.max(SMALLEST_PART) / (32 * MIB) * (32 * MIB);
    // SAFETY: no other thread uses an allocator or the environment.
    unsafe {
        #[cfg(target_env = "gnu")]
        libc::mallopt(libc::M_ARENA_MAX, 1);
        if mi_reserve_os_memory(heap, true, false) == 0 {
            mi_option_set(mi_option_arena_max_object_size, (heap / 1024) as _);
            mi_option_set(mi_option_disallow_os_alloc, 1);
        }
        for name in ["OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"] {
            let asked = std::env::var(name).ok().and_then(|text| text.parse().ok());
            std::env::set_var(name, asked.unwrap_or(threads).clamp(1, threads).to_string());
        }
    }
    heap::confine(heap);
}

/// The size for the interpreter's stack.
pub fn stack_size() -> usize {
    memory_cap().map_or(STACK_SIZE, |cap| (cap / 8).clamp(SMALLEST_PART, STACK_SIZE))
}
