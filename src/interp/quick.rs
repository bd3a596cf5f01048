//! Arithmetic on real scalars, without building values. Nothing here has an effect or raises an
//! error: it declines, and the general path evaluates the expression again.

use super::Interpreter;
use super::code::{Args, Callee, Expr, ExprKind, Ident};
use super::frame::Slot;
use crate::ops;
use crate::syntax::{BinaryOp, UnaryOp};
use crate::value::{Tensor, Value, position_of};

/// The linear position that one or two numbers select within the bounds of a matrix.
#[inline(always)]
pub(super) fn element_position<T>(
    array: &Tensor<T>,
    first: f64,
    second: Option<f64>,
) -> Option<usize> {
    let row = position_of(first)?;
    let position = match second {
        None => row,
        Some(_) if row >= array.rows() => return None,
        Some(col) => position_of(col)?
            .checked_mul(array.rows())?
            .checked_add(row)?,
    };
    (position < array.len()).then_some(position)
}

/// Takes the number out of a scalar result without running a destructor.
#[inline(always)]
fn number_in(result: Option<Value>) -> Option<f64> {
    match *std::mem::ManuallyDrop::new(result) {
        Some(Value::Num(x)) => Some(x),
        _ => None,
    }
}

impl Interpreter {
    /// The value of a literal or a variable, if that is a real scalar.
    #[inline(always)]
    pub(super) fn plain_number(&self, expr: &Expr) -> Option<f64> {
        match &expr.kind {
            ExprKind::Num(x) => Some(*x),
            ExprKind::Name(ident) => match self.slot(ident.slot) {
                Slot::Own(Value::Num(x)) => Some(*x),
                _ => None,
            },
            _ => None,
        }
    }

    /// The same for arithmetic on those, on elements of arrays, and through scalar kernels.
    #[inline(always)]
    pub(super) fn quick_number(&self, expr: &Expr) -> Option<f64> {
        self.plain_number(expr).or_else(|| self.quick_node(expr))
    }

    fn quick_node(&self, expr: &Expr) -> Option<f64> {
        match &expr.kind {
            ExprKind::Binary(op, operands) => {
                let (x, y) = (
                    self.quick_number(&operands[0])?,
                    self.quick_number(&operands[1])?,
                );
                number_in(ops::scalar(*op, x, y))
            }
            ExprKind::Apply(apply) => self.quick_apply(&apply.0, &apply.1),
            ExprKind::Unary(UnaryOp::Negate, operand) => self.quick_number(operand).map(|x| -x),
            _ => None,
        }
    }

    /// One or two arguments that are such numbers.
    #[inline(always)]
    pub(super) fn quick_args(&self, args: &Args) -> Option<(f64, Option<f64>)> {
        match &args.exprs[..] {
            [only] => Some((self.quick_number(only)?, None)),
            [first, second] => Some((self.quick_number(first)?, Some(self.quick_number(second)?))),
            _ => None,
        }
    }

    #[inline(never)]
    pub(super) fn quick_apply(&self, ident: &Ident, args: &Args) -> Option<f64> {
        match self.slot(ident.slot) {
            Slot::Own(Value::Double(array)) => {
                let (first, second) = self.quick_args(args)?;
                Some(*array.element(element_position(array, first, second)?))
            }
            Slot::Empty => {
                let kernel = match *ident.callee.borrow() {
                    Some((generation, Callee::Native(native)))
                        if generation == self.functions.generation =>
                    {
                        native.builtin.kernel?
                    }
                    _ => return None,
                };
                number_in(match self.quick_args(args)? {
                    (x, None) => kernel.call(&[x]),
                    (x, Some(y)) => kernel.call(&[x, y]),
                })
            }
            _ => None,
        }
    }

    /// A comparison of two such numbers.
    #[inline(always)]
    pub(super) fn quick_comparison(&self, op: BinaryOp, operands: &[Expr; 2]) -> Option<bool> {
        if !op.is_comparison() {
            return None;
        }
        let (x, y) = (
            self.quick_number(&operands[0])?,
            self.quick_number(&operands[1])?,
        );
        Some(matches!(
            *std::mem::ManuallyDrop::new(ops::scalar(op, x, y)),
            Some(Value::Bool(true))
        ))
    }
}
