//! Evaluating trees of binary operators.

use super::Interpreter;
use super::code::{Expr, ExprKind};
use crate::error::{At, Error, Result};
use crate::ops;
use crate::syntax::{BinaryOp, Span, UnaryOp};
use crate::value::{Shape, Value};

/// An operand of `*`, and the transpose that was written after it.
fn split_transpose(expr: &Expr) -> (&Expr, Option<UnaryOp>) {
    match &expr.kind {
        ExprKind::Unary(op @ (UnaryOp::Transpose | UnaryOp::Adjoint), inner) => (inner, Some(*op)),
        _ => (expr, None),
    }
}

impl Interpreter {
    #[inline]
    pub(super) fn eval_binary(
        &mut self,
        op: BinaryOp,
        operands: &[Expr; 2],
        span: Span,
    ) -> Result<Value> {
        let is_unary = |expr: &Expr| matches!(expr.kind, ExprKind::Unary(..));
        if op == BinaryOp::MatMul && operands.iter().any(is_unary) {
            return self.eval_product(operands, span);
        }
        let left = self.eval(&operands[0])?;
        let right = self.eval(&operands[1])?;
        if let (&Value::Num(x), &Value::Num(y)) = (&left, &right)
            && let Some(result) = ops::scalar(op, x, y)
        {
            // Numbers own nothing, and forgetting them spares two calls of the destructor.
            std::mem::forget((left, right));
            return Ok(result);
        }
        self.operate(op, left, right, operands, span)
    }

    #[inline(never)]
    fn operate(
        &mut self,
        op: BinaryOp,
        left: Value,
        right: Value,
        operands: &[Expr; 2],
        span: Span,
    ) -> Result<Value> {
        let shapes = [left.shape(), right.shape()];
        self.call_site = span;
        ops::binary(op, left, right, self)
            .map_err(|error| with_sizes(error, operands, &shapes).at(span))
    }

    /// `a' * b` makes no transposed copy.
    #[inline(never)]
    fn eval_product(&mut self, operands: &[Expr; 2], span: Span) -> Result<Value> {
        let [(left, left_op), (right, right_op)] = operands.each_ref().map(split_transpose);
        let (left, right) = (self.eval(left)?, self.eval(right)?);
        let seen = |value: &Value, op: Option<UnaryOp>| match (value.shape(), op) {
            (shape, Some(_)) => Shape::matrix(shape.cols(), shape.rows()),
            (shape, None) => shape,
        };
        let shapes = [seen(&left, left_op), seen(&right, right_op)];
        ops::product(left, left_op, right, right_op)
            .map_err(|error| with_sizes(error, operands, &shapes))
            .at(span)
    }
}

/// Labels each operand of a size mismatch with its size.
#[cold]
fn with_sizes(error: Error, operands: &[Expr; 2], shapes: &[Shape; 2]) -> Error {
    if error.identifier != "Octave:nonconformant-args" {
        return error;
    }
    error
        .label(operands[0].span, shapes[0].to_string())
        .label(operands[1].span, shapes[1].to_string())
}
