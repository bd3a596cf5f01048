//! The global allocator: mimalloc, with a count of what is in use.

use std::alloc::{GlobalAlloc, Layout};

use mimalloc::MiMalloc;

use super::heap::count;

/// Without it, [`heap`](super::heap) judges each request alone.
pub struct Allocator;

// SAFETY: every call goes to mimalloc unchanged, and counting does not unwind.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        counted(unsafe { MiMalloc.alloc(layout) }, layout.size() as isize)
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let block = unsafe { MiMalloc.alloc_zeroed(layout) };
        counted(block, layout.size() as isize)
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let block = unsafe { MiMalloc.realloc(block, layout, size) };
        counted(block, size as isize - layout.size() as isize)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { MiMalloc.dealloc(block, layout) }
    }
}

#[inline(always)]
fn counted(block: *mut u8, growth: isize) -> *mut u8 {
    if !block.is_null() {
        count(growth);
    }
    block
}
