//! Staying within the memory and the stack that the process has, so that running out is an error.

mod allocator;
pub mod caps;
pub mod heap;
mod release;
pub mod stack;

pub use allocator::Allocator;
pub(crate) use release::release;
