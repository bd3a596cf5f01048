//! Elementary mathematics, and the operators as functions.

mod elementary;
mod operators;
mod pairs;

pub(super) use elementary::{help, mapper};

use crate::interp::Builtin;

pub const ELEMENTARY: &[&[Builtin]] = &[elementary::BUILTINS, elementary::MAPPERS, pairs::BUILTINS];

pub const OPERATORS: &[&[Builtin]] = &[operators::BUILTINS, operators::INFIX];
