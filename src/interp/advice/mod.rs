//! Hints and labels that name the cause of an error.
//!
//! They are added once, when an error that no `try` will catch is about to leave the code that
//! raised it. The variables are still there then, so nothing is prepared on the paths that succeed.
//! The identifier and the message are never changed.

mod calls;
mod indexing;
mod names;
mod sizes;
mod tree;

use std::rc::Rc;

use super::Interpreter;
use super::code::{Code, Expr, ExprKind, Ident};
use crate::error::Error;
use crate::syntax::Span;
use crate::value::{Kind, Value};
use tree::Node;

/// Library functions that are quick and have no effects, beside those that have a scalar form.
const HARMLESS: &[&str] = &[
    "columns", "eye", "length", "linspace", "num2str", "numel", "ones", "rows", "size", "zeros",
];

/// A longer piece of code is not repeated in a hint.
const LONGEST_QUOTE: usize = 40;

/// An error, and the code and variables among which it arose.
struct Scene<'a> {
    interp: &'a mut Interpreter,
    code: &'a Code,
    error: &'a mut Error,
    span: Span,
}

impl Interpreter {
    #[cold]
    pub(super) fn advise(&mut self, mut error: Error) -> Error {
        let code = Rc::clone(&self.frame().code);
        let is_first_seen = error.trace.is_empty() && !code.source.is_library;
        if let Some(span) = error.span
            && is_first_seen
            && self.try_depth == 0
            && error.is_catchable()
        {
            let mut scene = Scene {
                interp: self,
                code: &code,
                error: &mut error,
                span,
            };
            match tree::nodes(&code.body)
                .into_iter()
                .rfind(|node| node.span() == span)
            {
                Some(node) => scene.explain(node),
                None => scene.explain_undefined(),
            }
        }
        error
    }
}

/// "a 2x3 matrix", "a string" and the like.
fn describe(value: &Value) -> String {
    let shape = value.shape();
    let noun = match value.kind() {
        _ if matches!(value, Value::Function(_)) => return "a function handle".into(),
        _ if matches!(value, Value::Object(_)) => return format!("a {}", value.class_name()),
        _ if matches!(value, Value::Struct(_)) => return "a struct".into(),
        _ if value.is_empty() => return format!("empty ({shape})"),
        Kind::Char if shape.is_row() => "string",
        Kind::Cell => "cell array",
        _ if value.fields().is_some() => "struct array",
        _ if shape.is_scalar() => return "a single number".into(),
        _ if shape.is_row() => "row",
        _ if shape.is_column() => "column",
        _ if shape.is_matrix() => "matrix",
        _ => "array",
    };
    format!("a {shape} {noun}")
}

/// "1 row", "2 rows"
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The candidate that `name` is most likely a misspelling of. The first of equals wins.
fn nearest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let (lower, most) = (name.to_lowercase(), (name.len() / 3).min(2));
    let distance = |other: &S| strsim::osa_distance(&lower, &other.as_ref().to_lowercase());
    (candidates.into_iter())
        .filter(|other| other.as_ref() != name && distance(other) <= most)
        .min_by_key(distance)
}

impl<'a> Scene<'a> {
    fn explain(&mut self, node: Node) {
        let expr = match node {
            Node::Assignment(assignment, _) => return self.explain_assignment(assignment),
            Node::Target(_) => return,
            Node::Expr(expr) => expr,
        };
        match &expr.kind {
            ExprKind::Name(ident) if self.is_unset_variable(ident) => {
                self.explain_name(&ident.name)
            }
            _ if self.is("Octave:undefined-function") => self.explain_undefined(),
            ExprKind::Binary(op, operands) => self.explain_operator(*op, operands),
            ExprKind::Matrix(rows) => self.explain_concatenation(rows),
            ExprKind::Chain(base, links) => self.explain_chain(base, links),
            ExprKind::Apply(apply) => match self.variable(&apply.0) {
                Some(array) => self.explain_index(&apply.0, &array, &apply.1),
                None => self.explain_call(&apply.0),
            },
            ExprKind::Name(ident) => self.explain_call(ident),
            _ => {}
        }
    }

    fn is(&self, identifier: &str) -> bool {
        self.error.identifier == identifier
    }

    fn says(&self, words: &str) -> bool {
        self.error.message.contains(words)
    }

    fn hint(&mut self, hint: impl Into<String>) {
        self.error.hints.push(hint.into());
    }

    fn label(&mut self, span: Span, text: impl Into<String>) {
        self.error.labels.push((span, text.into()));
    }

    fn text(&self, span: Span) -> &'a str {
        self.code.source.text.get(span.range()).unwrap_or_default()
    }

    /// The code of an expression, or a stand-in if it is long.
    fn quote(&self, expr: &Expr, stand_in: &'a str) -> &'a str {
        let text = self.text(expr.span);
        let is_short = text.len() <= LONGEST_QUOTE && !text.contains(['\n', '\r']);
        if is_short { text } else { stand_in }
    }

    fn variable(&self, ident: &Ident) -> Option<Value> {
        self.interp.slot(ident.slot).get()
    }

    /// The value of an expression, if evaluating it again can have no effect.
    fn peek(&mut self, expr: &Expr) -> Option<Value> {
        let mut is_harmless = |ident: &Ident| match self.variable(ident) {
            Some(value) => !matches!(value, Value::Function(_) | Value::Object(_)),
            None => matches!(self.interp.callee(ident), Ok(Some(super::Callee::Native(native)))
                if native.builtin.kernel.is_some() || HARMLESS.contains(native.name)),
        };
        let is_pure = tree::subexpressions(expr)
            .iter()
            .all(|part| match &part.kind {
                ExprKind::Name(ident) => is_harmless(ident),
                ExprKind::Apply(apply) => is_harmless(&apply.0),
                // A field or a cell may hold a handle, which parentheses would call.
                ExprKind::Chain(_, links) => !links
                    .iter()
                    .skip(1)
                    .any(|link| matches!(link, super::code::Link::Paren(_))),
                ExprKind::Assign(_) | ExprKind::MultiAssign(_) | ExprKind::Step { .. } => false,
                _ => true,
            });
        let mut value = None;
        if is_pure {
            self.interp.end_value = None;
            // Its warnings have been shown once already.
            _ = self
                .interp
                .capture(|interp| interp.eval(expr).map(|result| value = Some(result)));
        }
        value
    }

    /// Where this code assigns to a variable, in source order.
    fn assignments_of(&self, name: &str) -> Vec<Span> {
        let span_of = |node| match node {
            Node::Target(target) if &*target.variable.name == name => Some(target.span),
            _ => None,
        };
        tree::nodes(&self.code.body)
            .into_iter()
            .filter_map(span_of)
            .collect()
    }
}
