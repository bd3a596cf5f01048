//! Recursion that ends with an error before the stack does.

use std::cell::Cell;

use crate::error::{Error, Result};

/// The stack that a thread should have to run an interpreter. Only the part in use takes memory.
pub const STACK_SIZE: usize = 1 << 30;

// The middle of the stack, which grows downwards. The half below is for recursion that does not
// check, such as that over the deepest expression which the parser allows.
thread_local!(static MIDDLE: Cell<usize> = const { Cell::new(usize::MAX) });

#[inline]
pub fn has_room() -> bool {
    let marker = 0u8;
    let here = (&raw const marker).addr();
    here > MIDDLE.get() || here > find_middle(here)
}

#[cold]
fn find_middle(here: usize) -> usize {
    if MIDDLE.get() == usize::MAX {
        MIDDLE.set(stacker::remaining_stack().map_or(0, |left| here - left / 2));
    }
    MIDDLE.get()
}

/// A function that follows values into values calls this at each level.
#[inline]
pub fn descend() -> Result<()> {
    match has_room() {
        true => Ok(()),
        false => Err(Error::new("value is nested too deeply")),
    }
}
