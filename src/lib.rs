//! An interpreter for GNU Octave programs.
//!
//! The modules are layers: each uses only those listed before it in `docs/architecture.md`.

pub mod datafile;
pub mod diagnostic;
pub mod error;
pub mod format;
pub mod interp;
pub mod library;
pub mod linalg;
pub mod ops;
pub mod plot;
pub mod syntax;
pub mod terminal;
pub mod text;
pub mod value;
