//! Resolving expressions and the targets of assignments.

use super::Resolver;
use crate::interp::code::*;
use crate::interp::wide_literal::keep_all_digits;
use crate::syntax::{Name, Span, UnaryOp, ast};
use crate::value::{C64, Kind, Scalar, Tensor, Value};
use crate::with_integer_type;
use std::rc::Rc;

impl Resolver<'_> {
    fn pair(&mut self, left: &ast::Expr, right: &ast::Expr) -> Box<[Expr; 2]> {
        Box::new([self.expr(left), self.expr(right)])
    }

    fn rows(&mut self, rows: &[Vec<ast::Expr>]) -> Vec<Vec<Expr>> {
        rows.iter()
            .map(|row| row.iter().map(|item| self.expr(item)).collect())
            .collect()
    }

    pub(super) fn expr(&mut self, expr: &ast::Expr) -> Expr {
        use ast::ExprKind as Syntax;
        let kind = match &expr.kind {
            Syntax::Number(x) => ExprKind::Num(*x),
            Syntax::Imaginary(x) => ExprKind::Constant(C64::new(0.0, *x).into()),
            &Syntax::Integer {
                pattern,
                bits,
                signed,
            } => ExprKind::Constant(integer_literal(pattern, bits, signed)),
            Syntax::Text(bytes, quote) => ExprKind::Constant(Value::quoted(bytes.clone(), *quote)),
            Syntax::Name(name) if &**name == "__LINE__" => {
                ExprKind::Num(self.unit.source.position(expr.span).0 as f64)
            }
            Syntax::Name(name) if &**name == "__FILE__" => {
                let path = self.unit.source.path.as_ref();
                ExprKind::Constant(
                    path.map_or("stdin".into(), |path| path.display().to_string())
                        .into(),
                )
            }
            Syntax::Name(name) => ExprKind::Name(Box::new(self.ident(name))),
            Syntax::Colon => ExprKind::Colon,
            Syntax::End => {
                self.ends_seen += 1;
                ExprKind::End
            }
            Syntax::Paren(inner) => self.expr(inner).kind,
            Syntax::Unary(op, operand) => match (op, self.expr(operand)) {
                (
                    UnaryOp::Negate,
                    Expr {
                        kind: ExprKind::Num(x),
                        ..
                    },
                ) => ExprKind::Num(-x),
                (_, operand) => ExprKind::Unary(*op, Box::new(operand)),
            },
            Syntax::Binary(op, left, right) => ExprKind::Binary(*op, self.pair(left, right)),
            Syntax::AndAnd(left, right) => ExprKind::AndAnd(self.pair(left, right)),
            Syntax::OrOr(left, right) => ExprKind::OrOr(self.pair(left, right)),
            Syntax::Range { start, step, stop } => ExprKind::Range(Box::new(RangeExpr {
                start: self.expr(start),
                step: step.as_ref().map(|step| self.expr(step)),
                stop: self.expr(stop),
            })),
            Syntax::Index(base, path) => match (&base.kind, &path[..]) {
                (Syntax::Name(name), [ast::Access::Paren(args)]) => {
                    let mut args = self.args(args);
                    if let ("int64" | "uint64", [only]) = (&**name, &mut args.exprs[..]) {
                        keep_all_digits(only, &self.unit.source);
                    }
                    ExprKind::Apply(Box::new((self.ident(name), args)))
                }
                _ => ExprKind::Chain(Box::new(self.expr(base)), self.links(path)),
            },
            Syntax::Matrix(rows) => matrix_literal(self.rows(rows)),
            Syntax::Cell(rows) => ExprKind::Cell(self.rows(rows)),
            Syntax::Handle(name) => ExprKind::Handle(Box::new(self.ident(name))),
            Syntax::Lambda(params, body) => self.lambda(params, body, expr),
            Syntax::Assign { target, op, value } => {
                let form = op.map_or_else(|| self.plain_form(target, value), Form::Update);
                let (target, value) = (self.target(target), self.expr(value));
                ExprKind::Assign(Box::new(Assignment {
                    target,
                    form,
                    value,
                }))
            }
            Syntax::MultiAssign { targets, value } => {
                ExprKind::MultiAssign(Box::new(MultiAssignment {
                    names: targets
                        .iter()
                        .map(|target| Some(target.as_ref()?.name.clone()))
                        .collect(),
                    targets: targets
                        .iter()
                        .map(|target| Some(self.target(target.as_ref()?)))
                        .collect(),
                    value: self.expr(value),
                }))
            }
            Syntax::Step { target, op, prefix } => {
                let value = Expr {
                    kind: ExprKind::Num(1.0),
                    span: expr.span,
                };
                let update = Assignment {
                    target: self.target(target),
                    form: Form::Update(*op),
                    value,
                };
                ExprKind::Step {
                    update: Box::new(update),
                    prefix: *prefix,
                }
            }
        };
        Expr {
            kind,
            span: expr.span,
        }
    }

    fn plain_form(&self, target: &ast::Target, value: &ast::Expr) -> Form {
        let text = |span: Span| self.unit.source.text.get(span.range());
        let is_target = |expr: &ast::Expr| text(expr.span) == text(target.span);
        let is_indexed = matches!(target.path.last(), Some(ast::Access::Paren(_)));
        match &value.kind {
            ast::ExprKind::Paren(inner) if is_indexed => self.plain_form(target, inner),
            ast::ExprKind::Text(text, _) if is_indexed && text.is_empty() => Form::Delete,
            ast::ExprKind::Matrix(rows) if is_indexed && rows.is_empty() => Form::Delete,
            ast::ExprKind::Matrix(rows) if !is_indexed => match &rows[..] {
                [row] if row.len() > 1 && is_target(&row[0]) => Form::Append(1),
                [head, _] if head.len() == 1 && is_target(&head[0]) => Form::Append(0),
                _ => Form::Plain,
            },
            _ => Form::Plain,
        }
    }

    fn args(&mut self, args: &[ast::Expr]) -> Args {
        let ends_before = self.ends_seen;
        let exprs = args.iter().map(|arg| self.expr(arg)).collect();
        Args {
            exprs,
            uses_end: self.ends_seen > ends_before,
        }
    }

    fn links(&mut self, path: &[ast::Access]) -> Vec<Link> {
        let link = |access: &ast::Access| match access {
            ast::Access::Paren(args) => Link::Paren(self.args(args)),
            ast::Access::Brace(args) => Link::Brace(self.args(args)),
            ast::Access::DynamicField(name) => Link::DynamicField(self.expr(name)),
            ast::Access::Field(name) => {
                let mut interned = self.unit.field_names.borrow_mut();
                let name = interned.get(name).unwrap_or(name).clone();
                interned.insert(name.clone());
                Link::Field(name)
            }
        };
        path.iter().map(link).collect()
    }

    pub(super) fn target(&mut self, target: &ast::Target) -> Target {
        Target {
            variable: self.mention(&target.name, true),
            path: self.links(&target.path),
            span: target.span,
        }
    }

    fn lambda(&mut self, params: &[ast::Param], body: &ast::Expr, whole: &ast::Expr) -> ExprKind {
        let mut inner = Resolver::new(
            self.unit,
            Role::Lambda,
            Some("@<anonymous>".into()),
            self.code.scope.clone(),
        );
        inner.code.header = whole.span;
        inner.params(params);
        inner.defaults(params);
        let stmt = inner.numbered(body.span, |r| StmtKind::Expr {
            expr: r.expr(body),
            ans: 0,
            show: false,
        });
        inner.code.body.push(stmt);
        let free_names: Vec<Name> = inner
            .code
            .names
            .iter()
            .skip(params.len())
            .cloned()
            .collect();
        let slots = free_names.iter().map(|name| self.slot(name)).collect();
        let code = LambdaCode {
            code: Rc::new(inner.code),
            free_names,
            syntax: whole.clone(),
        };
        ExprKind::Lambda(Rc::new(code), slots)
    }
}

fn integer_literal(pattern: u64, bits: u8, signed: bool) -> Value {
    let width = bits.ilog2() as usize - 3;
    let kind = Kind::INTEGERS[width + if signed { 0 } else { 4 }];
    let unused = 128 - u32::from(bits);
    let number = if signed {
        i128::from(pattern) << unused >> unused
    } else {
        pattern.into()
    };
    with_integer_type!(kind, |T| Tensor::scalar(T::from_i128(number)).into(), _ => Value::default())
}

/// A table of plain numbers is built once.
fn matrix_literal(rows: Vec<Vec<Expr>>) -> ExprKind {
    let cols = rows.first().map_or(0, Vec::len);
    let number = |item: &Expr| match item.kind {
        ExprKind::Num(x) => Some(x),
        _ => None,
    };
    match rows
        .iter()
        .flatten()
        .map(number)
        .collect::<Option<Vec<f64>>>()
    {
        Some(numbers) if rows.iter().all(|row| row.len() == cols) => {
            ExprKind::Constant(Tensor::new((cols, rows.len()), numbers).transposed().into())
        }
        _ => ExprKind::Matrix(rows),
    }
}
