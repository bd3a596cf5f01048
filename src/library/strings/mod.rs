//! Text: building, comparing, searching and converting strings.

mod base64;
mod bases;
mod build;
mod bytes;
mod characters;
mod compare;
mod editing;
mod fractions;
mod names;
mod numbers;
mod regexp;
mod search;
mod split;
mod texts;
mod trim;

pub(super) use names::Naming;
use texts::map_cells;
pub(super) use texts::{
    as_cells, row, strings_in, unescaped, unescaped_strings, unpadded, zip_cells,
};

use crate::interp::Builtin;

pub const TABLES: &[&[Builtin]] = &[
    build::BUILTINS,
    trim::BUILTINS,
    characters::BUILTINS,
    characters::CLASSES,
    compare::BUILTINS,
    search::BUILTINS,
    split::BUILTINS,
    regexp::BUILTINS,
    numbers::BUILTINS,
    fractions::BUILTINS,
    bases::BUILTINS,
    base64::BUILTINS,
    names::BUILTINS,
    bytes::BUILTINS,
    editing::BUILTINS,
    &[
        Builtin::source(&["split"], include_str!("split.m")),
        Builtin::source(&["strlength"], include_str!("strlength.m")),
        Builtin::source(&["strchr"], include_str!("strchr.m")),
        Builtin::source(&["isstrprop"], include_str!("isstrprop.m")),
        Builtin::source(&["genvarname"], include_str!("genvarname.m")),
    ],
];
