//! Text to syntax tree. This layer knows nothing of values.

pub mod ast;
mod operator;
mod source;

pub use operator::{BinaryOp, UnaryOp};
pub use source::{Source, Span};

/// An identifier or a field name.
pub type Name = std::rc::Rc<str>;

/// How a string was written. Escapes in a single-quoted template are expanded by `printf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quote {
    Single,
    Double,
}
