//! Matrix products, divisions, powers and decompositions, as plain functions on values.
//!
//! Work is done in `f64` or `C64`; except in large products, single-precision operands are
//! widened and the result is narrowed again.
//! ndarray-linalg supplies the iterative decompositions, and [`lapack`] the rest.

mod banded;
mod eigen;
mod field;
mod functions;
mod inverse;
pub mod lapack;
mod norm;
mod operators;
mod power;
mod product;
mod solve;
pub mod sparse;
mod square;
mod structure;
mod svd;
mod tiny;

pub use eigen::{Eigen, eigen};
pub use field::{Field, Precision, all_finite, matrix_of};
pub use functions::{ComplexSchur, exponential};
pub use inverse::inverse;
pub use norm::{matrix_norm, vector_norm};
pub use operators::{invert, left_divide, multiply, right_divide};
pub use power::power;
pub use product::product;
pub use solve::{Conditioning, solve};
pub use square::Factors;
pub use structure::{
    adjoint, diagonal_matrix, diagonal_of, identity, is_hermitian, largest, one_norm,
    permutation_matrix, upper_part,
};
pub use svd::{Svd, pseudoinverse, singular_values, svd};
pub use tiny::TINY_PRODUCT_LIMIT;
