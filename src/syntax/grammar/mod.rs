//! Tokens to tree. The lexer has settled all context, so the next token picks the rule.

mod build;
mod class;
mod expression;
mod rule;
mod statement;

use chumsky::Parser;
use chumsky::input::Stream;
use chumsky::inspector::SimpleState;

use super::SyntaxError;
use super::ast::Block;
use super::token::{Kind, Token};
use build::Builder;
use rule::Rule;

thread_local! {
    static PROGRAM: Rule<Block> = statement::program();
}

pub enum Failure {
    /// Something parsed but is not allowed.
    Invalid(SyntaxError),
    /// No rule accepts `tokens[at]`.
    Stuck { tokens: Vec<Token>, at: usize },
}

/// Parses the first `count` tokens as if the text ended after them.
pub fn parse(text: &str, tokens: Vec<Token>, count: usize) -> Result<Block, Failure> {
    let kinds: Vec<_> = tokens[..count]
        .iter()
        .map(|token| token.kind)
        .chain([Kind::Eof])
        .collect();
    let mut state = SimpleState(Builder::new(text, tokens));
    let parsed =
        PROGRAM.with(|program| program.parse_with_state(Stream::from_iter(kinds), &mut state));
    let Builder { tokens, error, .. } = state.0;
    match error {
        Some(error) => Err(Failure::Invalid(error)),
        None => parsed.into_result().map_err(|errors| {
            let at = errors.first().map_or(count, |stuck| stuck.0.min(count));
            Failure::Stuck { tokens, at }
        }),
    }
}
