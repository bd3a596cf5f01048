//! Functions that are about the running program rather than about data.

mod assertions;
mod calls;
mod errors;
mod evaluation;
mod handles;
mod help;
mod input_parser;
mod interaction;
mod objects;
mod profiling;
mod session;
mod testing;
mod validation;
mod workspace;

use crate::interp::Builtin;

pub const TABLES: &[&[Builtin]] = &[
    assertions::BUILTINS,
    calls::BUILTINS,
    errors::BUILTINS,
    evaluation::BUILTINS,
    handles::BUILTINS,
    help::BUILTINS,
    input_parser::BUILTINS,
    interaction::BUILTINS,
    objects::BUILTINS,
    profiling::BUILTINS,
    session::BUILTINS,
    testing::BUILTINS,
    validation::BUILTINS,
    workspace::BUILTINS,
];
