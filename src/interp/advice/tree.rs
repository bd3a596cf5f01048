//! The parts of the running code, listed so that one can be found by its span.

use crate::interp::code::{Assignment, Expr, ExprKind, Link, LoopHeader, Stmt, StmtKind, Target};
use crate::syntax::Span;

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Expr(&'a Expr),
    Assignment(&'a Assignment, Span),
    Target(&'a Target),
}

impl Node<'_> {
    pub fn span(&self) -> Span {
        match self {
            Node::Expr(expr) => expr.span,
            Node::Assignment(_, span) => *span,
            Node::Target(target) => target.span,
        }
    }
}

/// Each node comes before those inside it. Functions inside the block are left out.
pub fn nodes(block: &[Stmt]) -> Vec<Node<'_>> {
    let mut list = Listing::default();
    list.block(block);
    list.0
}

/// An expression and all those inside it.
pub fn subexpressions(expr: &Expr) -> Vec<&Expr> {
    let mut list = Listing::default();
    list.expr(expr);
    let expression = |node| match node {
        Node::Expr(expr) => Some(expr),
        _ => None,
    };
    list.0.into_iter().filter_map(expression).collect()
}

#[derive(Default)]
struct Listing<'a>(Vec<Node<'a>>);

impl<'a> Listing<'a> {
    fn block(&mut self, block: &'a [Stmt]) {
        block.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Assign(assignment) => self.assignment(assignment, stmt.span),
            StmtKind::MultiAssign(assignment) => {
                assignment
                    .targets
                    .iter()
                    .flatten()
                    .for_each(|target| self.target(target));
                self.expr(&assignment.value);
            }
            StmtKind::Expr { expr, .. } => self.expr(expr),
            StmtKind::If {
                condition,
                then,
                otherwise,
            } => {
                self.expr(condition);
                self.block(then);
                self.block(otherwise);
            }
            StmtKind::Switch {
                subject,
                cases,
                otherwise,
            } => {
                self.expr(subject);
                for (label, body) in cases {
                    self.expr(label);
                    self.block(body);
                }
                self.block(otherwise);
            }
            StmtKind::Loop(looping) => {
                match &looping.header {
                    LoopHeader::For(target, values) => {
                        self.target(target);
                        self.expr(values);
                    }
                    LoopHeader::While(condition) | LoopHeader::DoUntil(condition) => {
                        self.expr(condition)
                    }
                }
                self.block(&looping.body);
            }
            StmtKind::ForFields { body, .. } => self.block(body),
            StmtKind::Try {
                body,
                handler: after,
                ..
            }
            | StmtKind::UnwindProtect {
                body,
                cleanup: after,
            } => {
                self.block(body);
                self.block(after);
            }
            _ => {}
        }
    }

    fn assignment(&mut self, assignment: &'a Assignment, span: Span) {
        self.0.push(Node::Assignment(assignment, span));
        self.target(&assignment.target);
        self.expr(&assignment.value);
    }

    fn target(&mut self, target: &'a Target) {
        self.0.push(Node::Target(target));
        self.links(&target.path);
    }

    fn links(&mut self, links: &'a [Link]) {
        for link in links {
            match link {
                Link::Paren(args) | Link::Brace(args) => self.exprs(&args.exprs),
                Link::DynamicField(name) => self.expr(name),
                Link::Field(_) => {}
            }
        }
    }

    fn exprs(&mut self, exprs: &'a [Expr]) {
        exprs.iter().for_each(|expr| self.expr(expr));
    }

    fn expr(&mut self, expr: &'a Expr) {
        self.0.push(Node::Expr(expr));
        match &expr.kind {
            ExprKind::Unary(_, operand) => self.expr(operand),
            ExprKind::Binary(_, operands)
            | ExprKind::AndAnd(operands)
            | ExprKind::OrOr(operands) => self.exprs(&**operands),
            ExprKind::Range(range) => {
                let parts = [Some(&range.start), range.step.as_ref(), Some(&range.stop)];
                parts.into_iter().flatten().for_each(|part| self.expr(part));
            }
            ExprKind::Apply(apply) => self.exprs(&apply.1.exprs),
            ExprKind::Chain(base, links) => {
                self.expr(base);
                self.links(links);
            }
            ExprKind::Matrix(rows) | ExprKind::Cell(rows) => {
                rows.iter().for_each(|row| self.exprs(row))
            }
            ExprKind::Assign(assignment) => self.assignment(assignment, expr.span),
            _ => {}
        }
    }
}
