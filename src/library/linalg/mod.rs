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
    spectral::BUILTINS,
    functions::BUILTINS,
    special::BUILTINS,
];
