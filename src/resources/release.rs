//! Freeing values inside values, however deep, on a small stack.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;

const DEEPEST: usize = 64;

trait Anything {}
impl<T> Anything for T {}

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static HAS_POSTPONED: Cell<bool> = const { Cell::new(false) };
    // Without a destructor, it is still there for the values of other thread-locals.
    static POSTPONED: ManuallyDrop<RefCell<Vec<Box<dyn Anything>>>> =
        const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// Drops the contents of a container. Deep inside others, it leaves that to the outermost.
/// Call it only from the container's `Drop`.
#[inline]
pub(crate) fn release<T>(contents: T) {
    let depth = DEPTH.get();
    if depth == DEEPEST {
        return postpone(Box::new(contents));
    }
    DEPTH.set(depth + 1);
    drop(contents);
    if depth == 0 && HAS_POSTPONED.get() {
        drop_postponed();
    }
    DEPTH.set(depth);
}

#[cold]
fn postpone<'a>(contents: Box<dyn Anything + 'a>) {
    // SAFETY: the outermost container owned these contents, so whatever they borrow outlives its
    // call of `release`, which drops them before it returns.
    let contents =
        unsafe { std::mem::transmute::<Box<dyn Anything + 'a>, Box<dyn Anything>>(contents) };
    POSTPONED.with(|postponed| postponed.borrow_mut().push(contents));
    HAS_POSTPONED.set(true);
}

#[cold]
fn drop_postponed() {
    while let Some(contents) = POSTPONED.with(|postponed| postponed.borrow_mut().pop()) {
        drop(contents);
    }
    POSTPONED.with(|postponed| postponed.take());
    HAS_POSTPONED.set(false);
}
