//! Running loops with the widest vector instructions and on all cores.
//!
//! Work is cut into pieces whose size depends on the work alone, so no result depends on the
//! number of threads. The `unsafe` here spares new arrays from being zeroed before they are filled.

use std::mem::MaybeUninit;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, Once, PoisonError};

use multiversion::multiversion;
use num_complex::Complex;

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
}

impl<'a, T: Clone> Writer<'a, T> {
    #[inline(always)]
    fn take(&mut self, len: usize) -> &'a mut [MaybeUninit<T>] {
        let (slots, rest) = std::mem::take(&mut self.0).split_at_mut(len);
        self.0 = rest;
        slots
    }

    #[inline(always)]
    pub fn copy(&mut self, items: &[T]) {
        self.take(items.len()).write_clone_of_slice(items);
    }

    /// Writes `item(k)` for each `k` below `len`, and gives those elements for further work.
    #[inline(always)]
    pub fn generate(&mut self, len: usize, mut item: impl FnMut(usize) -> T) -> &'a mut [T] {
        let slots = self.take(len);
        #[expect(
            clippy::needless_range_loop,
            reason = "no iterator is sure to be inlined"
        )]
        for k in 0..len {
            slots[k].write(item(k));
        }
        // SAFETY: each has just been written.
        unsafe { slots.assume_init_mut() }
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
        self.generate(
            items.len(),
            #[inline(always)]
            |k| f(items[k]),
        );
    }
}

type Fill<'a, T> = dyn Fn(Range<usize>, &mut Writer<T>) + Sync + 'a;

/// A new array. `fill` must write exactly the positions that it is given, `piece` at a time.
#[inline]
pub fn produce<T: Copy + Send>(len: usize, piece: usize, fill: &Fill<T>) -> Result<Vec<T>> {
    let mut elements = memory::with_capacity(len)?;
    let slots = &mut elements.spare_capacity_mut()[..len];
    for_pieces(slots, piece, &|start, slots| write_all(start, slots, fill));
    // SAFETY: the pieces cover `len` elements, and each is written to its end.
    unsafe { elements.set_len(len) };
    Ok(elements)
}

#[inline]
fn write_all<T>(
    start: usize,
    slots: &mut [MaybeUninit<T>],
    fill: impl FnOnce(Range<usize>, &mut Writer<T>),
) {
    let (positions, mut writer) = (start..start + slots.len(), Writer(slots));
    fill(positions, &mut writer);
    assert!(writer.0.is_empty());
}

/// Like the `fill` of [`produce`], but handed the arrays that it reads.
pub type Rearrangement<'a, T> = dyn Fn(&[&[T]], Range<usize>, &mut Writer<T>) + Sync + 'a;

/// An element that can be copied to another place. Numbers are copied on all cores, and what
/// counts its references on this one.
pub trait Movable: Clone {
    /// [`produce`] for an array of elements of `sources`.
    #[inline]
    fn rearranged(
        sources: &[&[Self]],
        len: usize,
        _piece: usize,
        fill: &Rearrangement<Self>,
    ) -> Result<Vec<Self>> {
        let mut elements = memory::with_capacity(len)?;
        if len > 0 {
            let slots = &mut elements.spare_capacity_mut()[..len];
            write_all(0, slots, |at, out| fill(sources, at, out));
        }
        // SAFETY: all `len` elements are written.
        unsafe { elements.set_len(len) };
        Ok(elements)
    }
}

macro_rules! shareable {
    ($($type:ty),+) => {$(
        impl Movable for $type {
            #[inline]
            fn rearranged(
                sources: &[&[Self]],
                len: usize,
                piece: usize,
                fill: &Rearrangement<Self>,
            ) -> Result<Vec<Self>> {
                produce(len, piece, &|at, out| fill(sources, at, out))
            }
        }
    )+};
}

shareable!(
    f64,
    f32,
    Complex<f64>,
    Complex<f32>,
    bool,
    i8,
    i16,
    i32,
    i64,
    u8,
    u16,
    u32,
    u64,
    usize
);

/// Elements per piece of plain copying.
pub const fn copying_piece<T>() -> usize {
    8 * PIECE / size_of::<T>()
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
