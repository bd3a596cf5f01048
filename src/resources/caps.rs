//! Fitting the process under the caps that `ulimit` sets.
//!
//! Left alone, the stack, mimalloc, the C library and OpenBLAS reserve gigabytes of addresses, and
//! OpenBLAS waits for ever if it cannot have its share. Under a cap each gets a fixed part.

use mimalloc::sys as mi;
use nix::libc;
use nix::sys::resource::{Resource, getrlimit};

use super::heap;
use super::stack::STACK_SIZE;

const MIB: usize = 1 << 20;
/// A cap above this leaves room for everything.
const AMPLE: u64 = 16 << 30;
const LEAST_FOR_BLAS: usize = 350 * MIB;
const FIRST_ARENA: usize = 32 * MIB;
const LATER_ARENAS: usize = 256 * MIB;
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
    let (threads, buffers) = threads_and_buffers(cap);
    // SAFETY: no other thread uses an allocator or the environment.
    unsafe {
        #[cfg(target_env = "gnu")]
        libc::mallopt(libc::M_ARENA_MAX, 1);
        // An arena keeps its addresses for good, and the largest arrays need some outside any.
        mi::mi_reserve_os_memory(FIRST_ARENA, true, false);
        mi::mi_option_set(mi::mi_option_arena_reserve, (LATER_ARENAS / 1024) as _);
        mi::mi_option_set(mi::mi_option_remap_threshold, 0);
        for name in ["OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"] {
            let asked = std::env::var(name).ok().and_then(|text| text.parse().ok());
            std::env::set_var(name, asked.unwrap_or(threads).clamp(1, threads).to_string());
        }
    }
    let libraries = buffers * (BLAS_BUFFER + WORKER_STACK) + ODDS_AND_ENDS;
    let heap = cap.saturating_sub(mapped + stack_size() + libraries);
    heap::confine(heap.max(SMALLEST_PART));
}

/// The workers of OpenBLAS and those of rayon, which call it too, each need one of its buffers.
fn threads_and_buffers(cap: usize) -> (usize, usize) {
    let threads = cores().min(1 + cap / CAP_PER_THREAD);
    (threads, 2 * threads - 1)
}

/// Has OpenBLAS take its buffers, which it keeps, before the heap can take their addresses.
pub fn reserve_blas_buffers() {
    #[cfg(target_os = "linux")]
    if let Some(cap) = memory_cap().filter(|&cap| cap >= LEAST_FOR_BLAS) {
        unsafe extern "C" {
            safe fn blas_memory_alloc(position: libc::c_int) -> *mut libc::c_void;
            fn blas_memory_free(buffer: *mut libc::c_void);
        }
        let buffers = 0..threads_and_buffers(cap).1;
        for buffer in buffers.map(|_| blas_memory_alloc(0)).collect::<Vec<_>>() {
            // SAFETY: it came from there, and nothing uses it.
            unsafe { blas_memory_free(buffer) };
        }
    }
}

/// The size for the interpreter's stack.
pub fn stack_size() -> usize {
    memory_cap().map_or(STACK_SIZE, |cap| (cap / 8).clamp(SMALLEST_PART, STACK_SIZE))
}
