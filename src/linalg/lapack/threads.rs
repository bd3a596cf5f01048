//! How many threads OpenBLAS uses. Left alone, it shares out work so small that this takes up to
//! four times as long as one thread would.

use std::ffi::{c_int, c_void};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicI32, Ordering};

unsafe extern "C" {
    safe fn openblas_get_num_threads() -> c_int;
    safe fn openblas_set_num_threads(count: c_int);
}

/// The elements of the smallest matrix whose factoring gains from several threads.
pub(super) const WORTH_THREADS: usize = 512 * 512;

/// Chooses the threads for the calls that follow, whose largest matrix has `len` elements.
pub fn fit_threads_to(len: usize) {
    static ALL: LazyLock<c_int> = LazyLock::new(|| openblas_get_num_threads());
    static IN_USE: AtomicI32 = AtomicI32::new(0);
    let all = *ALL;
    let wanted = if len < WORTH_THREADS { 1 } else { all };
    if IN_USE.load(Ordering::Relaxed) != wanted {
        IN_USE.store(wanted, Ordering::Relaxed);
        openblas_set_num_threads(wanted);
    }
}

/// OpenBLAS starts its workers when it is loaded, and they spin for a tenth of a second, which
/// slows a short program by up to half. This stops them; it starts them again when it needs them.
/// Call it before any other thread can be using OpenBLAS.
pub fn stop_idle_workers() {
    // Setting the count starts the workers, so it cannot wait for the first small matrix.
    fit_threads_to(0);
    // SAFETY: the symbol, which only builds with a thread pool have, is `int f(void)`. It is what
    // OpenBLAS itself calls before a `fork`.
    unsafe {
        let shutdown = nix::libc::dlsym(nix::libc::RTLD_DEFAULT, c"blas_thread_shutdown_".as_ptr());
        if !shutdown.is_null() {
            std::mem::transmute::<*mut c_void, extern "C" fn() -> i32>(shutdown)();
        }
    }
}
