//! Sparse matrices, and the iterative methods that suit them.

mod building;
mod dispatch;

pub use dispatch::call_with_sparse;

use crate::interp::Builtin;

pub const TABLES: &[&[Builtin]] = &[building::BUILTINS, SOURCES];

const SOURCES: &[Builtin] = &[
    Builtin::source(&["eigs"], include_str!("eigs.m")),
    Builtin::source(&["gmres"], include_str!("gmres.m")),
    Builtin::source(&["pcg"], include_str!("pcg.m")),
    Builtin::source(&["__iteration_setup__"], include_str!("iteration_setup.m")),
];
