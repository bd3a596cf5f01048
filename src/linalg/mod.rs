//! Matrix products, divisions, powers and decompositions, as plain functions on values.
//!
//! Work is done in `f64` or `C64`; single-precision operands are widened and the result is
//! narrowed again. ndarray-linalg supplies the iterative decompositions, and [`lapack`] the rest.

mod eigen;
mod field;
mod inverse;
pub mod lapack;
mod operators;
mod power;
mod product;
mod solve;
pub mod sparse;
mod structure;
mod svd;
mod tiny;

pub use eigen::{Eigen, eigen};
pub use field::{Field, Precision, all_finite, matrix_of};
pub use inverse::inverse;
pub use operators::{invert, left_divide, multiply, right_divide};
pub use power::power;
pub use product::product;
pub use solve::{Conditioning, solve};
pub use structure::{adjoint, diagonal_matrix, diagonal_of, identity, is_hermitian, one_norm};
pub use svd::{Svd, singular_values, svd};
pub use tiny::TINY_PRODUCT_LIMIT;
