//! Sparse matrices, and the iterative methods that suit them.

mod building;
mod diagonals;
mod dispatch;
mod factorized;
mod incomplete;
mod random;

pub use dispatch::call_with_sparse;

use crate::interp::Builtin;

pub const TABLES: &[&[Builtin]] = &[
    building::BUILTINS,
    factorized::BUILTINS,
    diagonals::BUILTINS,
    random::BUILTINS,
    incomplete::BUILTINS,
    SOURCES,
];

const SOURCES: &[Builtin] = &[
    Builtin::source(&["spfun"], include_str!("spfun.m")),
    Builtin::source(&["spconvert"], include_str!("spconvert.m")),
    Builtin::source(&["svds"], include_str!("svds.m")),
    Builtin::source(&["eigs"], include_str!("eigs.m")),
    Builtin::source(&["gmres"], include_str!("gmres.m")),
    Builtin::source(&["pcg"], include_str!("pcg.m")),
    Builtin::source(&["bicg"], include_str!("bicg.m")),
    Builtin::source(&["bicgstab"], include_str!("bicgstab.m")),
    Builtin::source(&["cgs"], include_str!("cgs.m")),
    Builtin::source(&["__iterate__"], include_str!("iterate.m")),
    Builtin::source(&["__iteration_setup__"], include_str!("iteration_setup.m")),
];
