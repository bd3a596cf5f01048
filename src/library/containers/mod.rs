//! Cell arrays, structs and `containers.Map`.

mod apply;
mod cells;
mod map;
mod paths;
mod structs;

use crate::interp::Builtin;

pub const TABLES: &[&[Builtin]] = &[
    cells::BUILTINS,
    structs::BUILTINS,
    apply::BUILTINS,
    paths::BUILTINS,
    map::BUILTINS,
];
