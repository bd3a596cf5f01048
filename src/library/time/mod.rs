//! Clocks, timers and dates.

mod calendar;
mod clocks;
mod dates;
mod template;

use crate::interp::Builtin;

pub use calendar::Moment;
pub use template::standard_text;

pub const TABLES: &[&[Builtin]] = &[clocks::BUILTINS, dates::BUILTINS];
