//! Linear algebra.

mod factorizations;
mod functions;
mod norms;
mod operand;
mod products;
mod solving;
mod special;
mod spectral;
mod symmetry;
mod updating;

pub use special::{companion, vandermonde};

use crate::interp::Builtin;

pub const TABLES: &[&[Builtin]] = &[
    solving::BUILTINS,
    norms::BUILTINS,
    &[
        Builtin::source(&["normest"], include_str!("normest.m")),
        Builtin::source(&["condest"], include_str!("condest.m")),
        Builtin::source(&["condeig"], include_str!("condeig.m")),
        Builtin::source(&["subspace"], include_str!("subspace.m")),
    ],
    products::BUILTINS,
    symmetry::BUILTINS,
    factorizations::BUILTINS,
    updating::BUILTINS,
    &[
        Builtin::source(&["givens"], include_str!("givens.m")),
        Builtin::source(&["planerot"], include_str!("planerot.m")),
        Builtin::source(&["chol2inv"], include_str!("chol2inv.m")),
    ],
    spectral::BUILTINS,
    &[Builtin::source(&["polyeig"], include_str!("polyeig.m"))],
    functions::BUILTINS,
    special::BUILTINS,
    &[
        Builtin::source(&["wilkinson"], include_str!("wilkinson.m")),
        Builtin::source(&["bandwidth"], include_str!("bandwidth.m")),
        Builtin::source(&["isbanded"], include_str!("isbanded.m")),
        Builtin::source(&["vech"], include_str!("vech.m")),
        Builtin::source(&["hadamard"], include_str!("hadamard.m")),
        Builtin::source(&["rosser"], include_str!("rosser.m")),
        Builtin::source(&["gallery"], include_str!("gallery.m")),
    ],
];
