//! Writes an expression the way Octave's `func2str` does.
//!
//! The text always parses back to the same meaning. So unlike Octave this keeps `[]` (Octave
//! writes `{}`), the doubled quote in `'it''s'`, and the `0x` and suffix of an integer.

use super::ast::{Access, Expr, ExprKind, Param, Target};
use super::{BinaryOp, Quote, UnaryOp, literal};

/// `text` is the source that the spans refer to; numbers keep the spelling they have there.
pub fn unparse(expr: &Expr, text: &str) -> String {
    let mut writer = Writer {
        text,
        out: Vec::new(),
        in_row: false,
    };
    match &expr.kind {
        // Only the outermost function has a space before its body.
        ExprKind::Lambda(params, body) => writer.lambda(params, " ", body),
        _ => writer.expr(expr),
    }
    String::from_utf8_lossy(&writer.out).into_owned()
}

struct Writer<'a> {
    text: &'a str,
    out: Vec<u8>,
    /// Directly inside `[]` or `{}`, where a space before an index would split the element.
    in_row: bool,
}

impl Writer<'_> {
    fn put(&mut self, text: &str) {
        self.out.extend(text.as_bytes());
    }

    fn enclosed(&mut self, [open, close]: [&str; 2], in_row: bool, inside: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.in_row, in_row);
        self.put(open);
        inside(self);
        self.put(close);
        self.in_row = outer;
    }

    fn joined<T>(&mut self, items: &[T], separator: &str, write: impl Fn(&mut Self, &T)) {
        for (position, item) in items.iter().enumerate() {
            if position > 0 {
                self.put(separator);
            }
            write(self, item);
        }
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Number(_) | ExprKind::Imaginary(_) | ExprKind::Integer { .. } => {
                self.put(self.text.get(expr.span.range()).unwrap_or_default());
            }
            // A word of a command may hold a line end, which single quotes cannot.
            ExprKind::Text(bytes, Quote::Single)
                if !bytes.iter().any(|byte| b"\r\n".contains(byte)) =>
            {
                self.put(&format!(
                    "'{}'",
                    String::from_utf8_lossy(bytes).replace('\'', "''")
                ));
            }
            ExprKind::Text(bytes, _) => {
                self.enclosed(["\"", "\""], false, |writer| {
                    literal::write_escaped(bytes, &mut writer.out)
                });
            }
            ExprKind::Name(name) => self.put(name),
            ExprKind::Colon => self.put(":"),
            ExprKind::End => self.put("end"),
            ExprKind::Paren(inner) => self.parenthesized(inner, &[]),
            ExprKind::Unary(op @ (UnaryOp::Transpose | UnaryOp::Adjoint), operand) => {
                match operand.kind {
                    // A quote after the closing one would continue the text.
                    ExprKind::Text(_, Quote::Single) if *op == UnaryOp::Adjoint => {
                        self.parenthesized(operand, &[])
                    }
                    _ => self.expr(operand),
                }
                self.put(op.symbol());
            }
            ExprKind::Unary(op, operand) => {
                self.put(op.symbol());
                // Two signs must not join into `--`.
                if *op != UnaryOp::Not
                    && matches!(operand.kind, ExprKind::Unary(inner, _) if inner == *op)
                {
                    self.put(" ");
                }
                self.expr(operand);
            }
            ExprKind::Binary(op, left, right) => self.infix(left, op.symbol(), right),
            ExprKind::AndAnd(left, right) => self.infix(left, "&&", right),
            ExprKind::OrOr(left, right) => self.infix(left, "||", right),
            ExprKind::Range { start, step, stop } => {
                self.expr(start);
                for part in step.iter().chain([stop]) {
                    self.put(":");
                    self.expr(part);
                }
            }
            ExprKind::Index(base, path) => match &base.kind {
                ExprKind::Paren(inner) if matches!(inner.kind, ExprKind::Index(..)) => {
                    self.parenthesized(inner, path)
                }
                // The dot of a field would join the number.
                ExprKind::Number(_) | ExprKind::Imaginary(_) | ExprKind::Integer { .. }
                    if matches!(
                        path.first(),
                        Some(Access::Field(_) | Access::DynamicField(_))
                    ) =>
                {
                    self.parenthesized(base, &[]);
                    self.path(path);
                }
                _ => {
                    self.expr(base);
                    self.path(path);
                }
            },
            ExprKind::Matrix(rows) => self.rows(expr, rows, [["[", "]"], ["([", "])"]]),
            ExprKind::Cell(rows) => self.rows(expr, rows, [["{", "}"], ["({", "})"]]),
            ExprKind::Handle(name) => self.put(&format!("@{name}")),
            ExprKind::Lambda(params, body) => self.lambda(params, "", body),
            ExprKind::Assign { target, op, value } => {
                self.target(target);
                self.assigned(*op, value);
            }
            ExprKind::MultiAssign { targets, value } => {
                self.enclosed(["[", "]"], true, |writer| {
                    writer.joined(targets, ", ", |writer, target| match target {
                        Some(target) => writer.target(target),
                        None => writer.put("~"),
                    });
                });
                self.assigned(None, value);
            }
            ExprKind::Step { target, op, prefix } => {
                let symbol = op.symbol().repeat(2);
                let around = if *prefix {
                    [&symbol, ""]
                } else {
                    ["", &symbol]
                };
                self.enclosed(around, self.in_row, |writer| writer.target(target));
            }
        }
    }

    /// Octave drops the parentheses around a matrix, and moves an index that continues another
    /// inside them.
    fn parenthesized(&mut self, inner: &Expr, continued: &[Access]) {
        match inner.kind {
            ExprKind::Matrix(_) | ExprKind::Cell(_) if constant(inner).is_none() => {
                self.expr(inner)
            }
            _ => {
                let in_row = self.in_row && !matches!(inner.kind, ExprKind::Index(..));
                self.enclosed(["(", ")"], in_row, |writer| {
                    writer.expr(inner);
                    writer.path(continued);
                });
            }
        }
    }

    fn infix(&mut self, left: &Expr, symbol: &str, right: &Expr) {
        self.expr(left);
        self.put(&format!(" {symbol} "));
        self.expr(right);
    }

    fn assigned(&mut self, op: Option<BinaryOp>, value: &Expr) {
        self.put(&format!(" {}= ", op.map_or("", BinaryOp::symbol)));
        self.expr(value);
    }

    fn target(&mut self, target: &Target) {
        self.put(&target.name);
        self.path(&target.path);
    }

    fn path(&mut self, path: &[Access]) {
        for access in path {
            match access {
                Access::Paren(subscripts) => self.subscripts(["(", ")"], subscripts),
                Access::Brace(subscripts) => self.subscripts(["{", "}"], subscripts),
                Access::Field(name) => self.put(&format!(".{name}")),
                Access::DynamicField(name) => {
                    self.enclosed([".((", "))"], false, |writer| writer.expr(name))
                }
            }
        }
    }

    fn subscripts(&mut self, brackets: [&str; 2], subscripts: &[Expr]) {
        if !self.in_row {
            self.put(" ");
        }
        self.enclosed(brackets, false, |writer| {
            writer.joined(subscripts, ", ", Self::expr)
        });
    }

    fn rows(&mut self, whole: &Expr, rows: &[Vec<Expr>], [plain, folded]: [[&str; 2]; 2]) {
        let brackets = if !rows.is_empty() && constant(whole).is_some() {
            folded
        } else {
            plain
        };
        self.enclosed(brackets, true, |writer| {
            writer.joined(rows, "; ", |writer, row| {
                writer.joined(row, ", ", Self::expr)
            });
        });
    }

    fn lambda(&mut self, params: &[Param], gap: &str, body: &Expr) {
        self.enclosed(["@(", ")"], false, |writer| {
            writer.joined(params, ", ", |writer, param| {
                writer.put(param.name.as_deref().unwrap_or("~"));
                if let Some(default) = &param.default {
                    writer.assigned(None, default);
                }
            });
        });
        self.put(gap);
        self.expr(body);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Constant {
    Numeric,
    Text(Quote),
    Other,
}

/// Octave works out a matrix or a cell of plain literals as it parses, and then writes it in
/// parentheses. It leaves alone a matrix that mixes numbers and kinds of text.
fn constant(expr: &Expr) -> Option<Constant> {
    match &expr.kind {
        ExprKind::Number(_) | ExprKind::Imaginary(_) | ExprKind::Integer { .. } => {
            Some(Constant::Numeric)
        }
        ExprKind::Text(_, quote) => Some(Constant::Text(*quote)),
        ExprKind::Paren(inner) => constant(inner),
        ExprKind::Range { start, step, stop } => (step.iter().chain([start, stop]))
            .all(|part| constant(part).is_some())
            .then_some(Constant::Numeric),
        ExprKind::Cell(rows) => rows
            .iter()
            .flatten()
            .all(|element| constant(element).is_some())
            .then_some(Constant::Other),
        ExprKind::Matrix(rows) => {
            rows.iter()
                .flatten()
                .try_fold(Constant::Other, |whole, element| {
                    match (whole, constant(element)?) {
                        (Constant::Other, class) | (class, Constant::Other) => Some(class),
                        (whole, class) => (whole == class).then_some(class),
                    }
                })
        }
        _ => None,
    }
}
