//! A Jupyter kernel.
//!
//! `wire` signs and frames messages, `network` owns the sockets on a thread of its own, so that
//! interrupts and heartbeats are answered while code runs, `cell` is the interpreter's host, and
//! `kernel` answers the requests.

mod cell;
mod install;
mod kernel;
mod network;
mod wire;

pub use install::install;
pub use kernel::serve;
