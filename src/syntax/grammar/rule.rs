//! The types that all rules share, and the smallest rules.

use chumsky::error::LabelError;
use chumsky::input::{MapExtra, Stream};
use chumsky::inspector::SimpleState;
use chumsky::prelude::*;
use chumsky::util::MaybeRef;

use super::build::Builder;
use crate::syntax::ast::Expr;
use crate::syntax::token::{Keyword, Kind};
use crate::syntax::{Name, Span};

pub type Tokens = Stream<std::vec::IntoIter<Kind>>;
pub type Extra = extra::Full<Stuck, SimpleState<Builder>, ()>;
/// Rules are boxed, which keeps their types and the time to compile them small.
pub type Rule<T> = Boxed<'static, 'static, Tokens, T, Extra>;
pub type Match<'a> = MapExtra<'static, 'a, Tokens, Extra>;

/// The position of the furthest token that no rule accepts. Every alternative that is tried makes
/// one of these, so it is tiny; the explanation is worked out afterwards.
pub struct Stuck(pub usize);

impl chumsky::error::Error<'static, Tokens> for Stuck {}

impl<L> LabelError<'static, Tokens, L> for Stuck {
    fn expected_found<E: IntoIterator<Item = L>>(
        _: E,
        _: Option<MaybeRef<'static, Kind>>,
        span: SimpleSpan,
    ) -> Stuck {
        Stuck(span.start)
    }
}

/// The bytes that a rule has matched.
pub fn span(matched: &mut Match) -> Span {
    let tokens = matched.span();
    matched.state().span(tokens)
}

/// One token whose kind passes `test`.
pub fn token(
    test: impl Fn(Kind) -> bool + Clone,
) -> impl Parser<'static, Tokens, Kind, Extra> + Clone {
    select! { kind if test(kind) => kind }
}

pub fn keyword(keyword: Keyword) -> impl Parser<'static, Tokens, Kind, Extra> + Clone {
    just(Kind::Keyword(keyword))
}

pub fn separators() -> impl Parser<'static, Tokens, (), Extra> + Clone {
    token(Kind::is_separator).repeated()
}

/// One token as an expression.
pub fn atom(test: fn(Kind) -> bool) -> Rule<Expr> {
    token(test)
        .map_with(|kind, matched: &mut Match| {
            let span = span(matched);
            let kind = matched.state().atom(kind, span);
            Expr { kind, span }
        })
        .boxed()
}

pub fn name() -> Rule<Name> {
    just(Kind::Name)
        .map_with(|_, matched: &mut Match| {
            let span = span(matched);
            matched.state().name(span)
        })
        .boxed()
}

/// `open item, item, ... close`
pub fn list<T: 'static>(open: Kind, item: Rule<T>, close: Kind) -> Rule<Vec<T>> {
    item.separated_by(just(Kind::Comma))
        .collect()
        .delimited_by(just(open), just(close))
        .boxed()
}
