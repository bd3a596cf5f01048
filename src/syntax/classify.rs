//! Sorts the pieces of a text for syntax colouring.

use super::Span;
use super::lexer::lex;
use super::token::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenClass {
    Keyword,
    Number,
    String,
    Comment,
    Name,
    Operator,
    Bracket,
}

/// The pieces of any text, in order and without overlap. Blanks and invalid characters are left out.
pub fn classify(text: &str) -> Vec<(Span, TokenClass)> {
    let lexed = lex(text, &|_| false);
    let mut pieces: Vec<_> = (lexed.tokens.iter().chain(&lexed.comments))
        .filter(|token| !token.span.range().is_empty())
        .filter_map(|token| Some((token.span, class(token.kind)?)))
        .collect();
    pieces.sort_by_key(|(span, _)| span.start);
    pieces
}

fn class(kind: Kind) -> Option<TokenClass> {
    Some(match kind {
        Kind::Newline | Kind::Invalid => return None,
        Kind::Keyword(_) | Kind::LastIndex | Kind::In => TokenClass::Keyword,
        Kind::Number | Kind::Integer => TokenClass::Number,
        Kind::Text | Kind::OpenText | Kind::Word => TokenClass::String,
        Kind::Comment => TokenClass::Comment,
        Kind::Name | Kind::Command => TokenClass::Name,
        _ if kind.opens_bracket() || kind.closes_bracket() => TokenClass::Bracket,
        _ => TokenClass::Operator,
    })
}
