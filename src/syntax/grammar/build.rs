//! Makes tree nodes for the grammar, and checks what a grammar cannot.

use std::iter::Peekable;

use chumsky::span::SimpleSpan;

use crate::syntax::ast::{Access, Expr, ExprKind, Param, Target};
use crate::syntax::token::{Kind, Token};
use crate::syntax::{BinaryOp, Name, Quote, Span, SyntaxError, UnaryOp, literal};

/// What follows an operand and binds tighter than any prefix.
pub enum Suffix {
    Access(Access),
    Unary(UnaryOp),
    Step(BinaryOp),
    Power(BinaryOp, Expr),
}

/// The parser's state. It owns its text so that the parser borrows nothing and is built once.
pub struct Builder {
    pub text: String,
    pub tokens: Vec<Token>,
    /// The first fault in something that did parse.
    pub error: Option<SyntaxError>,
    last_assignment: Option<Span>,
}

impl Builder {
    pub fn new(text: &str, tokens: Vec<Token>) -> Builder {
        Builder {
            text: text.into(),
            tokens,
            error: None,
            last_assignment: None,
        }
    }

    /// The bytes that a non-empty run of tokens covers.
    pub fn span(&self, tokens: SimpleSpan) -> Span {
        self.tokens[tokens.start]
            .span
            .to(self.tokens[tokens.end - 1].span)
    }

    fn fail(&mut self, error: SyntaxError) {
        self.error.get_or_insert(error);
    }

    pub fn name(&self, span: Span) -> Name {
        literal::name(&self.text[span.range()])
    }

    /// The value of a token that is an expression by itself.
    pub fn atom(&mut self, kind: Kind, span: Span) -> ExprKind {
        let spelling = &self.text[span.range()];
        match kind {
            Kind::Number => literal::number(spelling),
            Kind::Integer => literal::integer(spelling).unwrap_or_else(|| {
                self.fail(SyntaxError::new(
                    "this constant has too many digits for its integer class",
                    span,
                ));
                ExprKind::Number(0.0)
            }),
            Kind::Text => {
                let (bytes, quote) = literal::string(spelling);
                ExprKind::Text(bytes, quote)
            }
            Kind::Word => {
                let (bytes, _) = literal::word(spelling, 0).unwrap_or_default();
                ExprKind::Text(bytes, Quote::Single)
            }
            Kind::LastIndex => ExprKind::End,
            Kind::Colon => ExprKind::Colon,
            _ => ExprKind::Name(self.name(span)),
        }
    }

    pub fn suffix(&mut self, mut operand: Expr, suffix: Suffix, span: Span) -> Expr {
        let kind = match suffix {
            Suffix::Access(access) => match &mut operand.kind {
                ExprKind::Index(_, path) => {
                    path.push(access);
                    operand.kind
                }
                _ => ExprKind::Index(Box::new(operand), vec![access]),
            },
            Suffix::Unary(op) => ExprKind::Unary(op, Box::new(operand)),
            Suffix::Step(op) => self.step(operand, op, false, span),
            Suffix::Power(op, exponent) => {
                ExprKind::Binary(op, Box::new(operand), Box::new(exponent))
            }
        };
        Expr { kind, span }
    }

    pub fn prefix(&mut self, operator: Kind, operand: Expr, span: Span) -> Expr {
        let sign = |op| {
            if op == BinaryOp::Add {
                UnaryOp::Plus
            } else {
                UnaryOp::Negate
            }
        };
        let unary = |op, operand| Expr {
            kind: ExprKind::Unary(op, Box::new(operand)),
            span,
        };
        match operator {
            Kind::Step(op) if is_assignable(&operand) => Expr {
                kind: self.step(operand, op, true, span),
                span,
            },
            // `--2` is two signs, as in MATLAB.
            Kind::Step(op) => unary(sign(op), unary(sign(op), operand)),
            Kind::Binary(op) => unary(sign(op), operand),
            _ => unary(UnaryOp::Not, operand),
        }
    }

    fn step(&mut self, operand: Expr, op: BinaryOp, prefix: bool, span: Span) -> ExprKind {
        self.last_assignment = Some(span);
        let target = self.target(operand);
        ExprKind::Step { target, op, prefix }
    }

    pub fn assignment(&mut self, left: Expr, op: Option<BinaryOp>, value: Expr) -> Expr {
        let span = left.span.to(value.span);
        self.last_assignment = Some(span);
        let (target, value) = (self.target(left), Box::new(value));
        let kind = ExprKind::Assign { target, op, value };
        Expr { kind, span }
    }

    pub fn multi_assignment(
        &mut self,
        targets: Vec<Option<Target>>,
        value: Expr,
        span: Span,
    ) -> ExprKind {
        self.last_assignment = Some(span);
        if targets.is_empty() {
            self.fail(SyntaxError::new(
                "invalid empty left hand side of assignment",
                span,
            ));
        }
        let value = Box::new(value);
        ExprKind::MultiAssign { targets, value }
    }

    pub fn target(&mut self, expr: Expr) -> Target {
        let span = expr.span;
        match expr.kind {
            ExprKind::Name(name) => Target {
                name,
                path: Vec::new(),
                span,
            },
            ExprKind::Paren(inner) => self.target(*inner),
            ExprKind::Index(base, path) => {
                let mut target = self.target(*base);
                if target.path.is_empty() {
                    target.path = path;
                } else {
                    target.path.extend(path);
                }
                Target { span, ..target }
            }
            _ => {
                let hint =
                    "only a variable or a part of one can be assigned to; '==' compares two values";
                self.fail(
                    SyntaxError::new("invalid left hand side of assignment", span).hint(hint),
                );
                Target {
                    name: "".into(),
                    path: Vec::new(),
                    span,
                }
            }
        }
    }

    pub fn lambda(&mut self, params: Vec<Param>, body: Expr) -> ExprKind {
        if let Some(assignment) = self
            .last_assignment
            .filter(|span| span.start >= body.span.start)
        {
            let error = SyntaxError::new(
                "an anonymous function cannot assign to a variable",
                assignment,
            );
            self.fail(error.hint("its body is one expression, whose value is the result"));
        }
        ExprKind::Lambda(params, Box::new(body))
    }

    pub fn check_distinct<'a>(&mut self, names: impl Iterator<Item = &'a Name>, span: Span) {
        let mut names: Vec<_> = names.collect();
        names.sort_unstable();
        if let Some([name, _]) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            self.fail(SyntaxError::new(
                format!("'{name}' appears more than once in parameter list"),
                span,
            ));
        }
    }

    /// The variables of a `for`: one, or a value and a key.
    pub fn loop_targets(
        &mut self,
        targets: Vec<Option<Target>>,
        span: Span,
    ) -> Option<(Target, Option<Target>)> {
        let mut targets = targets.into_iter();
        match (targets.next(), targets.next(), targets.next()) {
            (Some(Some(value)), key @ (None | Some(Some(_))), None) => Some((value, key.flatten())),
            _ => {
                self.fail(SyntaxError::new(
                    "a loop over a struct is written 'for [value, key] = s'",
                    span,
                ));
                None
            }
        }
    }
}

fn is_assignable(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Paren(inner) | ExprKind::Index(inner, _) => is_assignable(inner),
        kind => matches!(kind, ExprKind::Name(_)),
    }
}

/// Groups `first op operand op operand ...` by precedence. Every level groups from the left.
pub fn infix(first: Expr, rest: Vec<(Kind, Expr)>) -> Expr {
    climb(first, &mut rest.into_iter().peekable(), 0)
}

type Operands = Peekable<std::vec::IntoIter<(Kind, Expr)>>;

/// Extends `left` with the operators that bind tighter than `above`.
fn climb(mut left: Expr, rest: &mut Operands, above: u8) -> Expr {
    while let Some((operator, right)) = rest.next_if(|(next, _)| precedence(*next) > above) {
        let level = precedence(operator);
        let (start, right) = (Box::new(left), Box::new(climb(right, rest, level)));
        let mut span = start.span.to(right.span);
        let kind = match operator {
            Kind::Binary(op) => ExprKind::Binary(op, start, right),
            Kind::AndAnd => ExprKind::AndAnd(start, right),
            Kind::OrOr => ExprKind::OrOr(start, right),
            _ => {
                let (step, stop) = match rest.next_if(|(next, _)| *next == Kind::Colon) {
                    Some((_, third)) => (Some(right), Box::new(climb(third, rest, level))),
                    None => (None, right),
                };
                span = span.to(stop.span);
                ExprKind::Range { start, step, stop }
            }
        };
        left = Expr { kind, span };
    }
    left
}

fn precedence(operator: Kind) -> u8 {
    match operator {
        Kind::OrOr => 1,
        Kind::AndAnd => 2,
        Kind::Binary(BinaryOp::Or) => 3,
        Kind::Binary(BinaryOp::And) => 4,
        Kind::Binary(op) if op.is_comparison() => 5,
        Kind::Colon => 6,
        Kind::Binary(BinaryOp::Add | BinaryOp::Sub) => 7,
        _ => 8,
    }
}
