//! A way out of code that returns no `Result`, such as the copy that a write to a shared array makes.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::error::{Error, Result};

struct OutOfMemory;

/// Leaves for the nearest [`shielded`], which gives the error for lack of memory.
#[cold]
pub fn give_up_for_lack_of_memory() -> ! {
    resume_unwind(Box::new(OutOfMemory))
}

/// Runs `work`. If that gives up or panics, the result is an error like any other.
#[inline(always)]
pub fn shielded<R>(work: impl FnOnce() -> Result<R>) -> Result<R> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|cause| Err(explain(cause)))
}

#[cold]
fn explain(cause: Box<dyn Any + Send>) -> Error {
    match cause.is::<OutOfMemory>() {
        true => Error::out_of_memory(),
        false => Error::new("internal error")
            .hint("this is a fault in mini-octave, not in your code; please report it"),
    }
}
