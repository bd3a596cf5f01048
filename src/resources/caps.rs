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
const WORKER_STACK: usize = 3 * MIB;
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

fn blas_threads(cap: usize) -> usize {
    (cap / (2048 * MIB)).clamp(1, cores())
}

/// OpenBLAS starts its threads before `main`. Where it is linked statically, this runs earlier.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[used]
#[unsafe(link_section = ".init_array.00200")]
static BEFORE_LIBRARIES: extern "C" fn() = {
    extern "C" fn restrain_libraries() {
        if let Some(cap) = memory_cap() {
            let threads = [b'0' + blas_threads(cap) as u8, 0];
            // SAFETY: there is no other thread yet, and both texts end with 0.
            unsafe {
                libc::setenv(c"OPENBLAS_NUM_THREADS".as_ptr(), threads.as_ptr().cast(), 1);
                libc::mallopt(libc::M_ARENA_MAX, 1);
            }
        }
    }
    restrain_libraries
};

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

/// Gives the size for the interpreter's stack. Call it before anything is allocated.
pub fn fit_process() -> usize {
    // SAFETY: ignoring a signal runs no code. A write past `ulimit -f` now fails as on a full disk.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    let Some((cap, mapped)) = memory_cap().and_then(|cap| Some((cap, mapped()?))) else {
        return STACK_SIZE;
    };
    let stack = (cap / 8).clamp(SMALLEST_PART, STACK_SIZE);
    let libraries = blas_threads(cap) * BLAS_BUFFER + cores() * WORKER_STACK + ODDS_AND_ENDS;
    let rest = cap.saturating_sub(mapped + stack + libraries);
    let heap = rest.max(SMALLEST_PART) / (32 * MIB) * (32 * MIB);
    // SAFETY: these take plain numbers, and no other thread uses the allocator yet.
    unsafe {
        if mi_reserve_os_memory(heap, true, false) == 0 {
            mi_option_set(mi_option_arena_max_object_size, (heap / 1024) as _);
            mi_option_set(mi_option_disallow_os_alloc, 1);
        }
    }
    heap::confine(heap);
    stack
}
