//! Files, folders, the load path, other programs and the version.

mod files;
mod listing;
mod load_path;
mod names;
mod process;
mod version;

use crate::interp::Builtin;

pub use names::{reason, user_path};

pub const TABLES: &[&[Builtin]] = &[
    names::BUILTINS,
    files::BUILTINS,
    listing::BUILTINS,
    load_path::BUILTINS,
    process::BUILTINS,
    version::BUILTINS,
    &[Builtin::source(&["ver"], include_str!("ver.m"))],
];
