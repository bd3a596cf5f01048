//! Running loops with the widest vector instructions and on all cores.
//!
//! Work is cut into pieces whose size depends on the work alone, so no result depends on the
//! number of threads. The `unsafe` here spares new arrays from being zeroed before they are filled.

use std::mem::MaybeUninit;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, Once, PoisonError};

use multiversion::multiversion;

use super::memory;
use crate::error::Result;

/// Elements per piece of the cheapest work. Less than two pieces are not worth waking a thread for.
pub const PIECE: usize = 1 << 16;

/// Runs `work` compiled for this processor. Only what is inlined into it gains, so mark the
/// closure `#[inline(always)]`.
#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512dq+avx512vl+avx512vbmi2+avx2+fma+bmi2+popcnt",
    "x86_64+avx2+fma+bmi2+popcnt"
))]
#[inline]
pub fn vectorized<R, F: FnOnce() -> R>(work: F) -> R {
    work()
}

/// The part of an array that is still to be written, from left to right.
pub struct Writer<'a, T>(&'a mut [MaybeUninit<T>]);

impl<'a, T: Copy> Writer<'a, T> {
    #[inline]
    pub fn over(elements: &'a mut [T]) -> Self {
        // SAFETY: the layouts are the same, and a writer stores only initialised values.
        Writer(unsafe { &mut *(std::ptr::from_mut(elements) as *mut [MaybeUninit<T>]) })
    }

    #[inline(always)]
    pub fn extend(&mut self, items: impl Iterator<Item = T>) {
        let slots = std::mem::take(&mut self.0);
        let mut count = 0;
        for (slot, item) in slots.iter_mut().zip(items) {
            slot.write(item);
            count += 1;
        }
        self.0 = &mut slots[count..];
    }

    /// Writes `f` of each item. Unlike an iterator's `map`, this is sure to be inlined.
    #[inline(always)]
    pub fn map<A: Copy>(&mut self, items: &[A], f: impl Fn(A) -> T) {
        let (slots, rest) = std::mem::take(&mut self.0).split_at_mut(items.len());
        for (slot, &item) in slots.iter_mut().zip(items) {
            slot.write(f(item));
        }
        self.0 = rest;
    }
}

type Fill<'a, T> = dyn Fn(Range<usize>, &mut Writer<T>) + Sync + 'a;

/// A new array. `fill` must write exactly the positions that it is given, `piece` at a time.
#[inline]
pub fn produce<T: Copy + Send>(len: usize, piece: usize, fill: &Fill<T>) -> Result<Vec<T>> {
    let mut elements = memory::with_capacity(len)?;
    let slots = &mut elements.spare_capacity_mut()[..len];
    for_pieces(slots, piece, &|start, slots| {
        let positions = start..start + slots.len();
        let mut writer = Writer(slots);
        fill(positions, &mut writer);
        assert!(writer.0.is_empty());
    });
    // SAFETY: the pieces cover `len` elements, and each writer has reached its end.
    unsafe { elements.set_len(len) };
    Ok(elements)
}

/// Calls `work` with each piece of `elements` and the position where it starts.
#[inline]
pub fn for_pieces<T: Send>(
    elements: &mut [T],
    piece: usize,
    work: &(dyn Fn(usize, &mut [T]) + Sync),
) {
    if elements.len() / 2 >= piece {
        let count = elements.len().div_ceil(piece);
        let pieces = Mutex::new(elements.chunks_mut(piece).enumerate());
        let next = || pieces.lock().unwrap_or_else(PoisonError::into_inner).next();
        on_cores(count, &|| {
            std::iter::from_fn(next).for_each(|(k, part)| work(k * piece, part))
        });
    } else if !elements.is_empty() {
        work(0, elements);
    }
}

/// Calls `work` with the ranges of length `piece` that cover `0..len`.
pub fn for_ranges(len: usize, piece: usize, work: &(dyn Fn(Range<usize>) + Sync)) {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(piece, Ordering::Relaxed)).filter(|&start| start < len);
    on_cores(len.div_ceil(piece), &|| {
        std::iter::from_fn(take).for_each(|start| work(start..len.min(start + piece)))
    });
}

/// The number of threads that share work. Ask this before using rayon directly.
pub fn cores() -> usize {
    static START: Once = Once::new();
    // As a member of the pool, this thread takes back the jobs that no other has woken for.
    // An embedding program may have made the pool already, and then that one serves.
    START.call_once(|| {
        _ = rayon::ThreadPoolBuilder::new()
            .use_current_thread()
            .build_global()
    });
    rayon::current_num_threads()
}

/// Runs `worker` on up to `most` threads. This one takes part, so work starts while others wake.
fn on_cores(most: usize, worker: &(dyn Fn() + Sync)) {
    let threads = cores().min(most);
    rayon::in_place_scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|_| worker());
        }
        worker();
    });
}
