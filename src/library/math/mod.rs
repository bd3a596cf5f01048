//! Elementary mathematics, and the operators as functions.

mod elementary;
mod operators;
mod pairs;
mod real_only;

pub(super) use elementary::{help, mapper};

use crate::interp::Builtin;

pub const ELEMENTARY: &[&[Builtin]] = &[
    elementary::BUILTINS,
    elementary::MAPPERS,
    pairs::BUILTINS,
    real_only::BUILTINS,
];

pub const OPERATORS: &[&[Builtin]] = &[operators::BUILTINS, operators::INFIX];
