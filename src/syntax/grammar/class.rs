//! `classdef` and its blocks of members.

use chumsky::prelude::*;

use super::expression::initial_value;
use super::rule::{Match, Rule, keyword, list, name, separators, span, token};
use crate::syntax::ast::{Attribute, Class, Expr, Function, Member, MemberKind};
use crate::syntax::token::{Keyword, Kind};
use crate::syntax::{BinaryOp, Name};

/// Without its `end`. `function` reads a definition, and `signature` only a function's first line.
pub fn class(
    expression: &Rule<Expr>,
    function: Rule<Function>,
    signature: Rule<Function>,
) -> Rule<Class> {
    let method = function
        .then_ignore(keyword(Keyword::End))
        .map(MemberKind::Method)
        .or(signature.map(|declared| MemberKind::Declaration(declared.name)))
        .boxed();
    let args = list(Kind::LeftParen, expression.clone(), Kind::RightParen);
    let choices = name()
        .then(args.or_not())
        .map(|(name, args)| MemberKind::Choice(name, args.unwrap_or_default()));
    let event = name().map(MemberKind::Event);
    let sections = choice([
        section(Keyword::Enumeration, choices.boxed(), expression),
        section(Keyword::Events, event.boxed(), expression),
        section(Keyword::Properties, property(expression), expression),
        section(Keyword::Methods, method, expression),
    ]);
    let bases = just(Kind::Binary(BinaryOp::Lt)).ignore_then(
        dotted_name()
            .separated_by(just(Kind::Binary(BinaryOp::And)))
            .at_least(1)
            .collect(),
    );
    keyword(Keyword::Classdef)
        .ignore_then(attributes(expression))
        .then(name())
        .then(bases.or_not().map(Option::unwrap_or_default))
        .map_with(|header, matched: &mut Match| (header, span(matched)))
        .then_ignore(separators())
        .then(sections.repeated().collect::<Vec<_>>())
        .map(|((((attributes, name), bases), header), sections)| Class {
            name,
            attributes,
            bases,
            members: sections.concat(),
            header,
        })
        .boxed()
}

fn dotted_name() -> Rule<Name> {
    name()
        .separated_by(just(Kind::Dot))
        .at_least(1)
        .collect::<Vec<_>>()
        .map(|parts| parts.join(".").into())
        .boxed()
}

/// `(Constant, Access = private, ~Hidden)`, or nothing.
fn attributes(expression: &Rule<Expr>) -> Rule<Vec<Attribute>> {
    let attribute = just(Kind::Not)
        .or_not()
        .then(name())
        .then(initial_value(expression))
        .map(|((not, name), value)| Attribute {
            name,
            value,
            is_negated: not.is_some(),
        });
    list(Kind::LeftParen, attribute.boxed(), Kind::RightParen)
        .or_not()
        .map(Option::unwrap_or_default)
        .boxed()
}

fn section(start: Keyword, member: Rule<MemberKind>, expression: &Rule<Expr>) -> Rule<Vec<Member>> {
    keyword(start)
        .ignore_then(attributes(expression))
        .then_ignore(separators())
        .then(
            member
                .then_ignore(separators())
                .repeated()
                .collect::<Vec<_>>(),
        )
        .then_ignore(keyword(Keyword::End))
        .then_ignore(separators())
        .map(|(attributes, members)| {
            let member = |kind| Member {
                attributes: attributes.clone(),
                kind,
            };
            members.into_iter().map(member).collect()
        })
        .boxed()
}

/// Like Octave, this reads a size, a class and validators after the name, and ignores them.
fn property(expression: &Rule<Expr>) -> Rule<MemberKind> {
    let bracketed = |open: Kind, close: Kind| {
        let inside = token(move |kind| kind != close && kind != Kind::Newline && kind != Kind::Eof);
        just(open)
            .then(inside.repeated())
            .then(just(close))
            .or_not()
    };
    name()
        .then_ignore(bracketed(Kind::LeftParen, Kind::RightParen))
        .then_ignore(dotted_name().or_not())
        .then_ignore(bracketed(Kind::LeftIndexBrace, Kind::RightBrace))
        .then(initial_value(expression))
        .map(|(name, initial)| MemberKind::Property(name, initial))
        .boxed()
}
