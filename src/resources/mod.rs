//! Staying within the memory and the stack that the process has, so that running out is an error.

mod allocator;
pub mod caps;
pub mod heap;
mod release;
pub mod stack;
mod unwinding;

pub use allocator::Allocator;
pub(crate) use release::release;
pub use unwinding::{give_up_for_lack_of_memory, shielded};
