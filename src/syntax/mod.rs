//! Text to syntax tree. This layer knows nothing of values.
//!
//! `token` has the raw tokens, `lexer` settles their context, `blocks` matches each `end`,
//! `grammar` builds the tree, and `diagnose` explains a failure.

pub mod ast;
mod blocks;
mod classify;
mod diagnose;
mod error;
mod grammar;
mod lexer;
mod literal;
mod operator;
mod parse;
mod source;
#[cfg(test)]
mod tests;
mod token;
mod unparse;

pub use classify::{TokenClass, classify};
pub use error::SyntaxError;
pub use literal::expand_escapes;
pub use operator::{BinaryOp, UnaryOp};
pub use parse::{parse, parse_interactive};
pub use source::{Source, Span};
pub use token::{KEYWORDS, is_identifier, is_keyword};
pub use unparse::unparse;

/// An identifier or a field name.
pub type Name = std::rc::Rc<str>;

/// How a string was written. Escapes in a single-quoted template are expanded by `printf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quote {
    Single,
    Double,
}
