//! Statements. A block's first statement may follow its header without a separator, and its last
//! needs none before the closing keyword.

use chumsky::prelude::*;

use super::class::class;
use super::expression::{expression, initial_value, params, target, targets};
use super::rule::{Match, Rule, atom, keyword, list, name, separators, span, token};
use crate::syntax::Name;
use crate::syntax::ast::{Access, Block, Declaration, Expr, ExprKind, Function, Stmt, StmtKind};
use crate::syntax::token::{Keyword, Kind};

pub fn program() -> Rule<Block> {
    let expression = expression();
    recursive(|block| {
        let block: Rule<Block> = block.boxed();
        let closes_block = token(|kind| match kind {
            Kind::Keyword(keyword) => keyword.ends_body(),
            _ => kind == Kind::Eof,
        });
        let terminator = token(Kind::is_separator)
            .then_ignore(separators())
            .or(closes_block.rewind());
        let terminated =
            statement(&expression, &block)
                .then(terminator)
                .map(|(mut stmt, terminator)| {
                    if let StmtKind::Expr { show, .. } = &mut stmt.kind {
                        *show = terminator != Kind::Semicolon;
                    }
                    stmt
                });
        separators().ignore_then(terminated.repeated().collect())
    })
    .then_ignore(just(Kind::Eof))
    .boxed()
}

fn statement(expression: &Rule<Expr>, block: &Rule<Block>) -> Rule<Stmt> {
    let ended = choice([
        if_block(expression, block),
        for_block(expression, block),
        while_block(expression, block),
        switch_block(expression, block),
        try_block(block),
        unwind_protect_block(block),
        spmd_block(block),
        function(expression, block)
            .map(|function| StmtKind::Function(Box::new(function)))
            .boxed(),
        class(
            expression,
            function(expression, block),
            signature(expression),
        )
        .map(|class| StmtKind::Class(Box::new(class)))
        .boxed(),
    ]);
    let by_keyword = choice([
        ended.then_ignore(keyword(Keyword::End)).boxed(),
        do_block(expression, block),
        declarations(Keyword::Global, expression, StmtKind::Global),
        declarations(Keyword::Persistent, expression, StmtKind::Persistent),
        select! {
            Kind::Keyword(Keyword::Break) => StmtKind::Break,
            Kind::Keyword(Keyword::Continue) => StmtKind::Continue,
            Kind::Keyword(Keyword::Return) => StmtKind::Return,
        }
        .boxed(),
    ]);
    let starts_with_keyword = token(|kind| matches!(kind, Kind::Keyword(_))).rewind();
    starts_with_keyword
        .ignore_then(by_keyword)
        .or(expression
            .clone()
            .or(command())
            .map(|expr| StmtKind::Expr { expr, show: true }))
        .map_with(|kind, matched: &mut Match| Stmt {
            kind,
            span: span(matched),
        })
        .boxed()
}

fn command() -> Rule<Expr> {
    atom(|kind| kind == Kind::Command)
        .then(
            atom(|kind| kind == Kind::Word)
                .repeated()
                .collect::<Vec<_>>(),
        )
        .map_with(|(name, mut words), matched: &mut Match| {
            // Octave passes no argument for `''`.
            words
                .retain(|word| !matches!(&word.kind, ExprKind::Text(bytes, _) if bytes.is_empty()));
            let kind = ExprKind::Index(Box::new(name), vec![Access::Paren(words)]);
            Expr {
                kind,
                span: span(matched),
            }
        })
        .boxed()
}

/// `KEYWORD expression block`. As in Octave, the expression may be on a later line.
fn guarded(start: Keyword, expression: &Rule<Expr>, block: &Rule<Block>) -> Rule<(Expr, Block)> {
    keyword(start)
        .then(separators())
        .ignore_then(expression.clone())
        .then(block.clone())
        .boxed()
}

/// `KEYWORD block`
fn clause(start: Keyword, block: &Rule<Block>) -> Rule<Block> {
    keyword(start).ignore_then(block.clone()).boxed()
}

fn optional_clause(start: Keyword, block: &Rule<Block>) -> Rule<Block> {
    clause(start, block)
        .or_not()
        .map(Option::unwrap_or_default)
        .boxed()
}

fn if_block(expression: &Rule<Expr>, block: &Rule<Block>) -> Rule<StmtKind> {
    guarded(Keyword::If, expression, block)
        .then(
            guarded(Keyword::Elseif, expression, block)
                .repeated()
                .collect::<Vec<_>>(),
        )
        .then(optional_clause(Keyword::Else, block))
        .map(|((first, mut branches), otherwise)| {
            branches.insert(0, first);
            StmtKind::If {
                branches,
                otherwise,
            }
        })
        .boxed()
}

fn switch_block(expression: &Rule<Expr>, block: &Rule<Block>) -> Rule<StmtKind> {
    keyword(Keyword::Switch)
        .ignore_then(expression.clone())
        .then_ignore(separators())
        .then(
            guarded(Keyword::Case, expression, block)
                .repeated()
                .collect(),
        )
        .then(optional_clause(Keyword::Otherwise, block))
        .map(|((subject, cases), otherwise)| StmtKind::Switch {
            subject,
            cases,
            otherwise,
        })
        .boxed()
}

fn while_block(expression: &Rule<Expr>, block: &Rule<Block>) -> Rule<StmtKind> {
    keyword(Keyword::While)
        .ignore_then(expression.clone())
        .then(block.clone())
        .map(|(condition, body)| StmtKind::While { condition, body })
        .boxed()
}

fn do_block(expression: &Rule<Expr>, block: &Rule<Block>) -> Rule<StmtKind> {
    clause(Keyword::Do, block)
        .then_ignore(keyword(Keyword::Until))
        .then(expression.clone())
        .map(|(body, condition)| StmtKind::DoUntil { body, condition })
        .boxed()
}

fn for_block(expression: &Rule<Expr>, block: &Rule<Block>) -> Rule<StmtKind> {
    let pair = targets(expression).map_with(|targets, matched: &mut Match| {
        let span = span(matched);
        matched.state().loop_targets(targets, span)
    });
    let header = pair
        .or(target(expression).map(|target| Some((target, None))))
        .then_ignore(token(|kind| matches!(kind, Kind::Assign | Kind::In)))
        .then(expression.clone())
        .boxed();
    // `parfor (k = 1:n, workers)` runs in order like any other loop.
    let workers = just(Kind::Comma).then(expression.clone()).or_not();
    let parenthesized = header
        .clone()
        .then_ignore(workers)
        .delimited_by(just(Kind::LeftParen), just(Kind::RightParen));
    keyword(Keyword::For)
        .ignore_then(parenthesized.or(header))
        .then(block.clone())
        .map(|((targets, values), body)| match targets {
            Some((target, None)) => StmtKind::For {
                target,
                values,
                body,
            },
            Some((value, Some(key))) => StmtKind::ForFields {
                value,
                key,
                record: values,
                body,
            },
            // The builder has recorded the error, so this tree is thrown away.
            None => StmtKind::Return,
        })
        .boxed()
}

fn try_block(block: &Rule<Block>) -> Rule<StmtKind> {
    let handler = keyword(Keyword::Catch)
        .ignore_then(token(Kind::is_separator).or_not())
        .then(block.clone())
        .map(|(separator, mut handler)| {
            // A lone name right after `catch` names the error; anything else is a statement.
            let error_name = match (separator, handler.first().map(|stmt| &stmt.kind)) {
                (None, Some(StmtKind::Expr { expr, .. })) => lone_name(expr),
                _ => None,
            };
            if error_name.is_some() {
                handler.remove(0);
            }
            (error_name, handler)
        });
    clause(Keyword::Try, block)
        .then(handler.or_not().map(Option::unwrap_or_default))
        .map(|(body, (error_name, handler))| StmtKind::Try {
            body,
            error_name,
            handler,
        })
        .boxed()
}

fn lone_name(expr: &Expr) -> Option<Name> {
    match &expr.kind {
        ExprKind::Name(name) => Some(name.clone()),
        ExprKind::Paren(inner) => lone_name(inner),
        _ => None,
    }
}

fn unwind_protect_block(block: &Rule<Block>) -> Rule<StmtKind> {
    clause(Keyword::UnwindProtect, block)
        .then(optional_clause(Keyword::Cleanup, block))
        .map(|(body, cleanup)| StmtKind::UnwindProtect { body, cleanup })
        .boxed()
}

/// Octave runs the body of `spmd` once, in place.
fn spmd_block(block: &Rule<Block>) -> Rule<StmtKind> {
    clause(Keyword::Spmd, block)
        .map(|otherwise| StmtKind::If {
            branches: Vec::new(),
            otherwise,
        })
        .boxed()
}

fn declarations(
    start: Keyword,
    expression: &Rule<Expr>,
    make: fn(Vec<Declaration>) -> StmtKind,
) -> Rule<StmtKind> {
    let declaration = name()
        .then(initial_value(expression))
        .map(|(name, initial)| Declaration { name, initial });
    keyword(start)
        .ignore_then(declaration.repeated().at_least(1).collect())
        .map(make)
        .boxed()
}

/// `outputs = name (params)`, as a function without a body.
fn signature(expression: &Rule<Expr>) -> Rule<Function> {
    let outputs = list(Kind::LeftTargets, name(), Kind::RightBracket)
        .or(name().map(|name| vec![name]))
        .then_ignore(just(Kind::Assign))
        .or_not()
        .map(Option::unwrap_or_default);
    outputs
        .then(name())
        .then(
            params(expression).or(token(|kind| kind != Kind::LeftParen)
                .rewind()
                .to(Vec::new())),
        )
        .map_with(|((outputs, name), params), matched: &mut Match| Function {
            name,
            params,
            outputs,
            body: Vec::new(),
            header: span(matched),
        })
        .boxed()
}

fn function(expression: &Rule<Expr>, block: &Rule<Block>) -> Rule<Function> {
    keyword(Keyword::Function)
        .ignore_then(signature(expression))
        .map_with(|function, matched: &mut Match| {
            let header = span(matched);
            matched
                .state()
                .check_distinct(function.outputs.iter(), header);
            Function { header, ..function }
        })
        .then(block.clone())
        .map(|(function, body)| Function { body, ..function })
        .boxed()
}
