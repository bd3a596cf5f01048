//! Operands, pieces and assigned values whose sizes do not fit.

use super::{Scene, counted, describe};
use crate::interp::code::{Assignment, Expr, ExprKind, Form, Link};
use crate::syntax::BinaryOp;
use crate::value::{Shape, Value};

/// More pieces than this would bury the line in labels.
const MOST_LABELS: usize = 4;

fn transposed(shape: &Shape) -> Shape {
    Shape::matrix(shape.cols(), shape.rows())
}

/// Whether the operator takes matrices of these sizes as they are, with no stretching.
fn fits(op: BinaryOp, left: &Shape, right: &Shape) -> bool {
    match op {
        BinaryOp::MatMul => left.cols() == right.rows(),
        BinaryOp::MatDiv => left.cols() == right.cols(),
        BinaryOp::MatLeftDiv => left.rows() == right.rows(),
        _ => left == right,
    }
}

fn is_literal(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Num(_))
}

impl Scene<'_> {
    /// The two sizes that the message names, as in "(op1 is 2x3, op2 is 4x5)" or "(1x3 vs 1x2)".
    fn mismatched_sizes(&self) -> Option<[Shape; 2]> {
        let size = |word: &str| {
            let dims: Vec<usize> = word
                .split('x')
                .map(str::parse)
                .collect::<Result<_, _>>()
                .ok()?;
            (dims.len() >= 2).then(|| Shape::new(&dims))
        };
        let words = self.error.message.split([' ', '(', ')', ',']);
        words.filter_map(size).collect::<Vec<_>>().try_into().ok()
    }

    /// An operand as it can stand beside any operator, with or without one more transpose.
    fn operand(&self, expr: &Expr, stand_in: &'static str, turned: bool) -> String {
        let text = self.quote(expr, stand_in);
        let is_compound = matches!(expr.kind, ExprKind::Binary(..) | ExprKind::Range(_));
        match (&expr.kind, text.strip_suffix('\'')) {
            (ExprKind::Unary(..), Some(plain)) if turned => plain.trim_end_matches('.').into(),
            _ => {
                let quote = if turned { "'" } else { "" };
                match is_compound && !is_enclosed(text) {
                    true => format!("({text}){quote}"),
                    false => format!("{text}{quote}"),
                }
            }
        }
    }

    fn rewritten(&self, operands: &[Expr; 2], op: BinaryOp, turned: [bool; 2]) -> String {
        let left = self.operand(&operands[0], "A", turned[0]);
        format!(
            "{left} {} {}",
            op.symbol(),
            self.operand(&operands[1], "B", turned[1])
        )
    }

    pub(super) fn explain_operator(&mut self, op: BinaryOp, operands: &[Expr; 2]) {
        if self.is("Octave:nonconformant-args")
            && let Some(shapes) = self.mismatched_sizes()
        {
            return self.explain_mismatch(op, operands, shapes);
        }
        for operand in operands.iter().filter(|operand| !is_literal(operand)) {
            if let Some(value) = self.peek(operand) {
                self.label(operand.span, describe(&value));
            }
        }
        if op == BinaryOp::MatPow && self.says("square") {
            let mended = self.rewritten(operands, BinaryOp::Pow, [false; 2]);
            self.hint(format!(
                "^ is the matrix power; {mended} raises each element"
            ));
        }
    }

    fn explain_mismatch(&mut self, op: BinaryOp, operands: &[Expr; 2], [left, right]: [Shape; 2]) {
        let mut is_text = |operand| self.peek(operand).as_ref().is_some_and(Value::is_char);
        if matches!(op, BinaryOp::Eq | BinaryOp::Ne) && operands.iter().any(&mut is_text) {
            let (a, b) = (self.quote(&operands[0], "a"), self.quote(&operands[1], "b"));
            let not = if op == BinaryOp::Ne { "~" } else { "" };
            return self.hint(format!(
                "{} compares character by character; {not}strcmp({a}, {b}) compares whole strings",
                op.symbol()
            ));
        }
        let each = op.elementwise();
        if each != op && (left == right || left.is_scalar() || right.is_scalar()) {
            let mended = self.rewritten(operands, each, [false; 2]);
            self.hint(format!(
                "{} is a matrix operation; {mended} works element by element",
                op.symbol()
            ));
        }
        if !left.is_matrix() || !right.is_matrix() || left.is_scalar() || right.is_scalar() {
            return;
        }
        let result = |left: &Shape, right: &Shape| match op {
            BinaryOp::MatMul => Shape::matrix(left.rows(), right.cols()),
            BinaryOp::MatDiv => Shape::matrix(left.rows(), right.rows()),
            BinaryOp::MatLeftDiv => Shape::matrix(left.cols(), right.cols()),
            _ => left.clone(),
        };
        let mut mends = Vec::new();
        for (a, b, turned) in [
            (&left, &transposed(&right), [false, true]),
            (&transposed(&left), &right, [true, false]),
        ] {
            if fits(op, a, b) {
                mends.push(format!(
                    "{} (which is {})",
                    self.rewritten(operands, op, turned),
                    result(a, b)
                ));
            }
        }
        if op == BinaryOp::MatMul && fits(op, &right, &left) {
            let (a, b) = (
                self.operand(&operands[0], "A", false),
                self.operand(&operands[1], "B", false),
            );
            mends.push(format!("{b} * {a} (which is {})", result(&right, &left)));
        }
        let rule = match op {
            BinaryOp::MatMul => "a product needs as many columns on the left as rows on the right",
            BinaryOp::MatDiv => "/ needs the same number of columns on both sides",
            BinaryOp::MatLeftDiv => "\\ needs the same number of rows on both sides",
            _ => {
                "an element-wise operation needs equal lengths in each dimension, or a length of 1"
            }
        };
        match mends.is_empty() {
            true => self.hint(rule),
            false => self.hint(format!("{rule}\nthese sizes fit in {}", mends.join(" or "))),
        }
    }

    pub(super) fn explain_concatenation(&mut self, rows: &[Vec<Expr>]) {
        let Some([first, second]) = self.mismatched_sizes() else {
            return;
        };
        let is_vertical = self.says("vert");
        let values: Vec<Vec<Option<Value>>> = rows
            .iter()
            .map(|row| row.iter().map(|piece| self.peek(piece)).collect())
            .collect();
        let mut labels = Vec::new();
        for (row, values) in rows.iter().zip(&values) {
            let width: Option<usize> = values
                .iter()
                .map(|value| Some(value.as_ref()?.shape().cols()))
                .sum();
            match (&row[..], width) {
                ([start, .., end], Some(width)) if is_vertical => {
                    labels.push((start.span.to(end.span), counted(width, "column")))
                }
                _ => labels.extend(row.iter().zip(values).filter_map(|(piece, value)| {
                    Some((piece.span, value.as_ref()?.shape().to_string()))
                })),
            }
        }
        if labels.len() <= MOST_LABELS {
            self.error.labels.extend(labels);
        }
        let has_text = values.iter().flatten().flatten().any(Value::is_char);
        let turned = transposed(&second);
        let (rule, turning_fits) = match is_vertical {
            true if has_text => (
                "strings of different lengths go in a cell array: write { } in place of [ ]",
                false,
            ),
            true => (
                "every row of a matrix needs the same number of columns",
                turned.cols() == first.cols(),
            ),
            false => (
                "pieces side by side need the same number of rows",
                turned.rows() == first.rows(),
            ),
        };
        match turning_fits && second.is_vector() && !second.is_scalar() && !first.is_scalar() {
            true => self.hint(format!(
                "{rule}; a transpose (') makes the {second} piece {turned}"
            )),
            false => self.hint(rule),
        }
    }

    pub(super) fn explain_assignment(&mut self, assignment: &Assignment) {
        let Assignment {
            target,
            form,
            value,
        } = assignment;
        let [Link::Paren(args)] = &target.path[..] else {
            return;
        };
        let name = &target.variable.name;
        let Some([places, given]) = self
            .mismatched_sizes()
            .filter(|_| *form == Form::Plain && self.is("Octave:nonconformant-args"))
        else {
            let array = self.variable(&target.variable).unwrap_or_else(Value::empty);
            return self.explain_index(&target.variable, &array, args);
        };
        self.label(target.span, counted(places.numel(), "place"));
        self.label(value.span, counted(given.numel(), "value"));
        let index = args
            .exprs
            .first()
            .map_or("k", |index| self.quote(index, "k"));
        let is_text = self.peek(value).is_some_and(|value| value.is_char());
        self.hint(match places.is_scalar() {
            _ if given.numel() == 0 => "the right side is empty, so there is nothing to store".into(),
            true if is_text => format!("each character takes one place; keep strings in a cell array, with {name} = {{}} and {name}{{{index}}} = ..."),
            true => format!("one element holds one number; store a row with {name}({index}, :) = ..., or anything in a cell with {name}{{{index}}} = ..."),
            false => format!("the right side must be {places}, or a single number"),
        });
    }
}

/// Whether one pair of parentheses holds all of the text.
fn is_enclosed(text: &str) -> bool {
    let mut depth = 0;
    let closing = text.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    });
    text.starts_with('(') && closing == Some(text.len() - 1)
}
