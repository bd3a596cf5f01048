//! An interpreter for GNU Octave programs.

pub mod syntax;
