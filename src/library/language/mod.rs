//! Functions that are about the running program rather than about data.

mod assertions;
mod calls;
mod errors;
mod evaluation;
mod handles;
mod input_parser;
mod interaction;
mod validation;
mod workspace;

use crate::interp::Builtin;

pub const TABLES: &[&[Builtin]] = &[
    assertions::BUILTINS,
    calls::BUILTINS,
    errors::BUILTINS,
    evaluation::BUILTINS,
    handles::BUILTINS,
    input_parser::BUILTINS,
    interaction::BUILTINS,
    validation::BUILTINS,
    workspace::BUILTINS,
];
