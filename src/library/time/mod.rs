//! Clocks, timers and dates.

mod broken_down;
mod calendar;
mod clocks;
mod dates;
mod template;

use crate::interp::Builtin;

pub use calendar::Moment;
pub use template::standard_text;

pub const TABLES: &[&[Builtin]] = &[
    clocks::BUILTINS,
    dates::BUILTINS,
    broken_down::BUILTINS,
    &[Builtin::source(&["calendar"], include_str!("calendar.m"))],
];
