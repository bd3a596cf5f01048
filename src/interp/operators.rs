//! Evaluating trees of operators. Inside a tree, element-wise work on large arrays is held back as
//! a formula, through slices and calls of elementary functions, and is done when the tree ends.

use super::Interpreter;
use super::builtin::{Native, Request};
use super::call::no_value;
use super::classes::class_of;
use super::code::{Args, Callee, Expr, ExprKind, Ident};
use super::frame::Slot;
use crate::error::{At, Error, Result};
use crate::ops;
use crate::ops::formula::{self, Called, Lazy};
use crate::syntax::{BinaryOp, Span, UnaryOp};
use crate::value::{Shape, Value, Values};

/// An operand of `*`, and the transpose that was written after it.
fn split_transpose(expr: &Expr) -> (&Expr, Option<UnaryOp>) {
    match &expr.kind {
        ExprKind::Unary(op @ (UnaryOp::Transpose | UnaryOp::Adjoint), inner) => (inner, Some(*op)),
        _ => (expr, None),
    }
}

#[inline]
fn is_object(operand: &Lazy) -> bool {
    matches!(operand, Lazy::Ready(value) if class_of(value).is_some())
}

/// The library function, if a call with these arguments may be part of a formula.
#[inline]
pub(super) fn takes_formulas(callee: &Callee, args: &[Expr]) -> Option<Native> {
    let is_single = |arg: &Expr| !matches!(arg.kind, ExprKind::Chain(..));
    match callee {
        Callee::Native(native)
            if (native.builtin.kernel.is_some() || formula::is_consumer(native.name))
                && matches!(args.len(), 1 | 2)
                && args.iter().all(is_single) =>
        {
            Some(*native)
        }
        _ => None,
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
        self.eval_held_binary(op, operands, span)?.force().at(span)
    }

    pub(super) fn eval_unary(&mut self, op: UnaryOp, operand: &Expr, span: Span) -> Result<Value> {
        self.eval_held_unary(op, operand, span)?.force().at(span)
    }

    #[inline(always)]
    fn eval_held(&mut self, expr: &Expr) -> Result<Lazy> {
        match self.plain_number(expr) {
            Some(x) => Ok(Lazy::Ready(Value::Num(x))),
            None => self.eval_held_node(expr),
        }
    }

    fn eval_held_node(&mut self, expr: &Expr) -> Result<Lazy> {
        match &expr.kind {
            ExprKind::Binary(op, operands) => self.eval_held_binary(*op, operands, expr.span),
            ExprKind::Apply(apply) => match self.quick_apply(&apply.0, &apply.1) {
                Some(x) => Ok(Lazy::Ready(Value::Num(x))),
                None => self.eval_held_apply(expr, &apply.0, &apply.1),
            },
            ExprKind::Name(ident) if let Some(value) = self.slot(ident.slot).get() => {
                Ok(Lazy::Ready(value))
            }
            ExprKind::Unary(op, operand) => self.eval_held_unary(*op, operand, expr.span),
            _ => self.eval_node(expr).map(Lazy::Ready),
        }
    }

    #[inline(always)]
    fn eval_held_binary(&mut self, op: BinaryOp, operands: &[Expr; 2], span: Span) -> Result<Lazy> {
        let is_unary = |expr: &Expr| matches!(expr.kind, ExprKind::Unary(..));
        if op == BinaryOp::MatMul && operands.iter().any(is_unary) {
            return self.eval_product(operands, span);
        }
        let left = self.eval_held(&operands[0])?;
        let right = self.eval_held(&operands[1])?;
        if let (&Lazy::Ready(Value::Num(x)), &Lazy::Ready(Value::Num(y))) = (&left, &right)
            && let Some(result) = ops::scalar(op, x, y)
        {
            // Numbers own nothing, and forgetting them spares two calls of the destructor.
            std::mem::forget((left, right));
            return Ok(Lazy::Ready(result));
        }
        self.operate(op, left, right, operands, span)
    }

    #[inline(never)]
    fn operate(
        &mut self,
        op: BinaryOp,
        left: Lazy,
        right: Lazy,
        operands: &[Expr; 2],
        span: Span,
    ) -> Result<Lazy> {
        let (left, right) = match (left, right) {
            (Lazy::Ready(a), Lazy::Ready(b)) => match ops::small::arithmetic(op, a, b) {
                Ok(result) => return Ok(Lazy::Ready(result)),
                Err((a, b)) => (Lazy::Ready(a), Lazy::Ready(b)),
            },
            held => held,
        };
        self.call_site = span;
        if is_object(&left) || is_object(&right) {
            let result = self.object_binary(op, [left.force()?, right.force()?]);
            return result.map(Lazy::Ready).at(span);
        }
        let shapes = [left.shape(), right.shape()];
        Lazy::binary(op, left, right, self)
            .map_err(|error| with_sizes(error, operands, &shapes).at(span))
    }

    #[inline(never)]
    fn eval_held_unary(&mut self, op: UnaryOp, operand: &Expr, span: Span) -> Result<Lazy> {
        match (op, self.eval_held(operand)?) {
            (UnaryOp::Negate, Lazy::Ready(Value::Num(x))) => Ok(Lazy::Ready(Value::Num(-x))),
            (UnaryOp::Not, Lazy::Ready(Value::Bool(truth))) => Ok(Lazy::Ready(Value::Bool(!truth))),
            (_, operand) => self.apply_unary(op, operand, span),
        }
    }

    fn apply_unary(&mut self, op: UnaryOp, operand: Lazy, span: Span) -> Result<Lazy> {
        match is_object(&operand) {
            true => self.object_unary(op, operand.force()?).map(Lazy::Ready),
            false => operand.unary(op),
        }
        .at(span)
    }

    /// `a' * b` makes no transposed copy.
    #[inline(never)]
    fn eval_product(&mut self, operands: &[Expr; 2], span: Span) -> Result<Lazy> {
        let [(left, left_op), (right, right_op)] = operands.each_ref().map(split_transpose);
        let (left, right) = (self.eval_held(left)?, self.eval_held(right)?);
        let is_sparse = |operand: &Lazy| matches!(operand, Lazy::Ready(Value::Sparse(_)));
        let is_held = (left.is_large() || right.is_large()) && !is_sparse(&left);
        if is_held || is_object(&left) || is_object(&right) {
            let mut applied = |operand: Lazy, op: Option<UnaryOp>| match op {
                Some(op) => self.apply_unary(op, operand, span),
                None => Ok(operand),
            };
            let (left, right) = (applied(left, left_op)?, applied(right, right_op)?);
            return self.operate(BinaryOp::MatMul, left, right, operands, span);
        }
        let seen = |operand: &Lazy, op: Option<UnaryOp>| match (operand.shape(), op) {
            (shape, Some(_)) => Shape::matrix(shape.cols(), shape.rows()),
            (shape, None) => shape,
        };
        let shapes = [seen(&left, left_op), seen(&right, right_op)];
        ops::product(left.force()?, left_op, right.force()?, right_op)
            .map(Lazy::Ready)
            .map_err(|error| with_sizes(error, operands, &shapes).at(span))
    }

    /// `name(args)`, as a view of a large array or as a call in a formula where it can be.
    #[inline(never)]
    pub(super) fn eval_held_apply(
        &mut self,
        expr: &Expr,
        ident: &Ident,
        args: &Args,
    ) -> Result<Lazy> {
        let is_span = |arg: &Expr| matches!(arg.kind, ExprKind::Colon | ExprKind::Range(_));
        match self.slot(ident.slot) {
            Slot::Own(array @ Value::Double(_)) if args.exprs.iter().any(is_span) => {
                let array = array.clone();
                let indexes = self.eval_indexes(args, &array.shape());
                return (indexes.and_then(|indexes| Lazy::slice(&array, &indexes)))
                    .map_err(|error| error.naming(&ident.name).at(expr.span));
            }
            Slot::Empty => {
                let callee = self.callee(ident).at(expr.span)?;
                if let Some(native) = callee.and_then(|callee| takes_formulas(&callee, &args.exprs))
                {
                    return self.call_held(native, &args.exprs, expr.span).at(expr.span);
                }
            }
            _ => {}
        }
        self.eval_single(expr).map(Lazy::Ready)
    }

    /// Calls a function that [`takes_formulas`].
    pub(super) fn call_held(&mut self, native: Native, args: &[Expr], span: Span) -> Result<Lazy> {
        let mut first = self.eval_held(&args[0])?;
        let mut second = args.get(1).map(|arg| self.eval_held(arg)).transpose()?;
        let quick = native
            .builtin
            .kernel
            .and_then(|kernel| match (&first, &second) {
                (&Lazy::Ready(Value::Num(x)), None) => kernel.call(&[x]),
                (&Lazy::Ready(Value::Num(x)), &Some(Lazy::Ready(Value::Num(y)))) => {
                    kernel.call(&[x, y])
                }
                _ => None,
            });
        if let Some(result) = quick {
            return Ok(Lazy::Ready(result));
        }
        if first.is_large() || second.as_ref().is_some_and(Lazy::is_large) {
            (first, second) = match Lazy::call(native.name, first, second)? {
                Called::Done(result) => return Ok(result),
                Called::Declined(first, second) => (first, second),
            };
        }
        let mut list = [
            first.force()?,
            second.map_or(Ok(Value::default()), Lazy::force)?,
        ];
        let method = self.method_for(native.name, &list)?;
        let (callee, mut results) = (method.unwrap_or(Callee::Native(native)), Values::new());
        self.call_callee(
            &callee,
            &mut list[..args.len()],
            Request::new(1, span),
            &mut results,
        )?;
        results.pop().map(Lazy::Ready).ok_or_else(no_value)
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
