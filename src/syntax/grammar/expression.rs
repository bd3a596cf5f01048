//! Expressions, from the loosest binding to the tightest:
//!
//! ```text
//! expression = targets "=" expression | infix [("=" | "+=" | ...) expression]
//! infix      = unary {operator unary}       ||  &&  |  &  comparisons  :  + -  * / \
//! unary      = {prefix} operand {index | "'" | ".'" | "++" | "^" exponent}
//! exponent   = {prefix} operand {index | "++"}
//! operand    = name | literal | "(" expression ")" | matrix | cell | "@" name | "@" params expression
//! ```

use chumsky::prelude::*;

use super::build::{self, Suffix};
use super::rule::{Match, Rule, atom, list, name, span, token};
use crate::syntax::ast::{Access, Expr, ExprKind, Param, Target};
use crate::syntax::token::Kind;
use crate::syntax::{BinaryOp, UnaryOp};

pub fn expression() -> Rule<Expr> {
    recursive(|expression| {
        let expression: Rule<Expr> = expression.boxed();
        let assign = select! { Kind::Assign => None, Kind::OpAssign(op) => Some(op) };
        let single = infix(&expression)
            .then(assign.then(expression.clone()).or_not())
            .map_with(|(left, assigned), matched: &mut Match| match assigned {
                Some((op, value)) => matched.state().assignment(left, op, value),
                None => left,
            });
        let multiple = targets(&expression)
            .then_ignore(just(Kind::Assign))
            .then(expression)
            .map_with(|(targets, value), matched: &mut Match| {
                let span = span(matched);
                let kind = matched.state().multi_assignment(targets, value, span);
                Expr { kind, span }
            });
        single.or(multiple)
    })
    .boxed()
}

/// A variable or a part of one.
pub fn target(expression: &Rule<Expr>) -> Rule<Target> {
    suffixed(operand(expression), access(expression))
        .map_with(|expr, matched: &mut Match| matched.state().target(expr))
        .boxed()
}

/// The `[a, ~, c]` before an `=`.
pub fn targets(expression: &Rule<Expr>) -> Rule<Vec<Option<Target>>> {
    just(Kind::Not)
        .map(|_| None)
        .or(target(expression).map(Some))
        .then_ignore(just(Kind::Comma).or_not())
        .repeated()
        .collect()
        .delimited_by(just(Kind::LeftTargets), just(Kind::RightBracket))
        .boxed()
}

/// `= value`, if it is there.
pub fn initial_value(expression: &Rule<Expr>) -> Rule<Option<Expr>> {
    just(Kind::Assign)
        .ignore_then(expression.clone())
        .or_not()
        .boxed()
}

pub fn params(expression: &Rule<Expr>) -> Rule<Vec<Param>> {
    let param = name()
        .map(Some)
        .or(just(Kind::Not).to(None))
        .then(initial_value(expression))
        .map(|(name, default)| Param { name, default });
    list(Kind::LeftParen, param.boxed(), Kind::RightParen)
        .map_with(|params, matched: &mut Match| {
            let span = span(matched);
            let names = params.iter().filter_map(|param| param.name.as_ref());
            matched.state().check_distinct(names, span);
            params
        })
        .boxed()
}

fn is_infix(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Binary(_) | AndAnd | OrOr | Colon)
}

fn starts_access(kind: Kind) -> bool {
    matches!(kind, Kind::LeftParen | Kind::LeftIndexBrace | Kind::Dot)
}

fn starts_suffix(kind: Kind) -> bool {
    use Kind::*;
    starts_access(kind) || matches!(kind, Apostrophe | Transpose | PostStep(_) | Power(_))
}

/// Fails if `rule` has stopped at a token that `continues` it, so what follows is faulty. The rule
/// around it would parse that again, which doubles the time with each level of nesting.
fn whole(rule: Rule<Expr>, continues: fn(Kind) -> bool) -> Rule<Expr> {
    rule.then_ignore(token(continues).not()).boxed()
}

fn infix(expression: &Rule<Expr>) -> Rule<Expr> {
    let unary = unary(expression);
    let operator = token(is_infix);
    unary
        .clone()
        .then(operator.then(unary).repeated().collect())
        .map(|(first, rest)| build::infix(first, rest))
        .boxed()
}

/// `^` binds tighter than a sign on its left, yet takes one on its right: `-2^-1` is `-(2^(-1))`.
fn unary(expression: &Rule<Expr>) -> Rule<Expr> {
    let operand = operand(expression);
    let tight = access(expression)
        .or(select! { Kind::PostStep(op) => Suffix::Step(op) })
        .boxed();
    let exponent = whole(
        prefixed(suffixed(operand.clone(), tight.clone())),
        starts_access,
    );
    let suffix = choice((
        tight,
        select! {
            Kind::Apostrophe => Suffix::Unary(UnaryOp::Adjoint),
            Kind::Transpose => Suffix::Unary(UnaryOp::Transpose),
        },
        select! { Kind::Power(op) => op }
            .then(exponent)
            .map(|(op, exponent)| Suffix::Power(op, exponent)),
    ));
    prefixed(suffixed(operand, suffix.boxed()))
}

fn prefixed(operand: Rule<Expr>) -> Rule<Expr> {
    token(|kind| {
        matches!(
            kind,
            Kind::Binary(BinaryOp::Add | BinaryOp::Sub) | Kind::Not | Kind::Step(_)
        )
    })
    .repeated()
    .foldr_with(operand, |operator, operand, matched: &mut Match| {
        let span = span(matched);
        matched.state().prefix(operator, operand, span)
    })
    .boxed()
}

fn suffixed(operand: Rule<Expr>, suffix: Rule<Suffix>) -> Rule<Expr> {
    // Most operands have no suffix, and one look at the next token finds that out.
    let suffixes = token(starts_suffix).rewind().ignore_then(suffix).repeated();
    operand
        .foldl_with(suffixes, |operand, suffix, matched: &mut Match| {
            let span = span(matched);
            matched.state().suffix(operand, suffix, span)
        })
        .boxed()
}

fn access(expression: &Rule<Expr>) -> Rule<Suffix> {
    let subscript = atom(|kind| kind == Kind::Colon)
        .or(expression.clone())
        .boxed();
    let field = name()
        .map(Access::Field)
        .or(parenthesized(expression).map(Access::DynamicField));
    choice((
        list(Kind::LeftParen, subscript.clone(), Kind::RightParen).map(Access::Paren),
        list(Kind::LeftIndexBrace, subscript, Kind::RightBrace).map(Access::Brace),
        just(Kind::Dot).ignore_then(field),
    ))
    .map(Suffix::Access)
    .boxed()
}

fn parenthesized(expression: &Rule<Expr>) -> Rule<Expr> {
    expression
        .clone()
        .delimited_by(just(Kind::LeftParen), just(Kind::RightParen))
        .boxed()
}

fn operand(expression: &Rule<Expr>) -> Rule<Expr> {
    let handle = name()
        .separated_by(just(Kind::Dot))
        .at_least(1)
        .collect::<Vec<_>>()
        .map(|parts| ExprKind::Handle(parts.join(".").into()));
    let body = whole(expression.clone(), |kind| {
        is_infix(kind) || starts_suffix(kind) || matches!(kind, Kind::Assign | Kind::OpAssign(_))
    });
    let lambda = params(expression)
        .then(body)
        .map_with(|(params, body), matched: &mut Match| matched.state().lambda(params, body));
    let compound = choice((
        parenthesized(expression).map(|inner| ExprKind::Paren(Box::new(inner))),
        rows(Kind::LeftBracket, expression, Kind::RightBracket).map(ExprKind::Matrix),
        rows(Kind::LeftBrace, expression, Kind::RightBrace).map(ExprKind::Cell),
        just(Kind::At).ignore_then(handle.or(lambda)).boxed(),
    ));
    atom(|kind| {
        matches!(
            kind,
            Kind::Name | Kind::Number | Kind::Integer | Kind::Text | Kind::LastIndex
        )
    })
    .or(compound.map_with(|kind, matched: &mut Match| Expr {
        kind,
        span: span(matched),
    }))
    .boxed()
}

/// A row may start and end with a comma, and an empty row is no row.
fn rows(open: Kind, expression: &Rule<Expr>, close: Kind) -> Rule<Vec<Vec<Expr>>> {
    expression
        .clone()
        .separated_by(just(Kind::Comma))
        .allow_leading()
        .allow_trailing()
        .collect::<Vec<_>>()
        .separated_by(token(|kind| {
            matches!(kind, Kind::Semicolon | Kind::Newline)
        }))
        .collect::<Vec<_>>()
        .delimited_by(just(open), just(close))
        .map(|mut rows| {
            rows.retain(|row| !row.is_empty());
            rows
        })
        .boxed()
}
