//! Functions that are about the running program rather than about data.

mod assertions;
mod calls;
mod errors;
mod evaluation;
mod formulas;
mod handles;
mod help;
mod input_parser;
mod interaction;
mod objects;
mod profiling;
mod program;
mod session;
mod testing;
mod validation;
mod warnings;
mod workspace;

use crate::interp::Builtin;

pub const TABLES: &[&[Builtin]] = &[
    assertions::BUILTINS,
    calls::BUILTINS,
    errors::BUILTINS,
    warnings::BUILTINS,
    evaluation::BUILTINS,
    program::BUILTINS,
    handles::BUILTINS,
    formulas::BUILTINS,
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
