//! Linear algebra.

mod factorizations;
mod functions;
mod norms;
mod operand;
mod products;
mod solving;
mod special;
mod spectral;

pub use special::{companion, vandermonde};

use crate::interp::Builtin;

pub const TABLES: &[&[Builtin]] = &[
    solving::BUILTINS,
    norms::BUILTINS,
    products::BUILTINS,
    factorizations::BUILTINS,
    &[
        Builtin::source(&["givens"], include_str!("givens.m")),
        Builtin::source(&["planerot"], include_str!("planerot.m")),
        Builtin::source(&["chol2inv"], include_str!("chol2inv.m")),
    ],
    spectral::BUILTINS,
    functions::BUILTINS,
    special::BUILTINS,
    &[
        Builtin::source(&["wilkinson"], include_str!("wilkinson.m")),
        Builtin::source(&["bandwidth"], include_str!("bandwidth.m")),
    ],
];
