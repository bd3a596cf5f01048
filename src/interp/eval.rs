//! Evaluating expressions: for one value, for a list of values, or as a condition.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Interpreter;
use super::builtin::Request;
use super::call::{no_value, reject_deferred};
use super::classes::class_of;
use super::code::{Assignment, Callee, Expr, ExprKind, Form, Ident, LambdaCode, RangeExpr};
use crate::error::{At, Error, Result};
use crate::syntax::BinaryOp;
use crate::value::{Handle, Joining, Kind, Range, Tensor, Value, Values, concat, concat_rows};
use crate::{bail, ensure, ops};

impl Interpreter {
    /// Exactly one value.
    #[inline(always)]
    pub(super) fn eval(&mut self, expr: &Expr) -> Result<Value> {
        match self.quick_number(expr) {
            Some(x) => Ok(Value::Num(x)),
            None => self.eval_node(expr),
        }
    }

    pub(super) fn eval_node(&mut self, expr: &Expr) -> Result<Value> {
        match &expr.kind {
            ExprKind::Binary(op, operands) => self.eval_binary(*op, operands, expr.span),
            ExprKind::Apply(apply) => self.eval_apply(expr, &apply.0, &apply.1),
            ExprKind::Name(ident) if let Some(value) = self.slot(ident.slot).get() => Ok(value),
            ExprKind::Unary(op, operand) => self.eval_unary(*op, operand, expr.span),
            ExprKind::Constant(value) => Ok(value.clone()),
            _ => self.eval_rare(expr),
        }
    }

    /// Kept apart so that the common nodes have a small stack frame.
    #[inline(never)]
    fn eval_rare(&mut self, expr: &Expr) -> Result<Value> {
        match &expr.kind {
            ExprKind::Name(_) | ExprKind::Chain(..) => self.eval_single(expr),
            ExprKind::Colon => Ok(Value::text(":")),
            ExprKind::End => self.end_value.map(Value::from).ok_or_else(|| {
                Error::new("invalid use of 'end': may only be used to index existing value")
            }),
            ExprKind::AndAnd(_) | ExprKind::OrOr(_) => self.eval_truth(expr).map(Value::Bool),
            ExprKind::Range(range) => self.eval_range(range).and_then(|range| match range {
                Ok(range) => {
                    ensure!(
                        range.len != usize::MAX,
                        "range with infinite number of elements cannot be stored"
                    );
                    Ok(range.into())
                }
                Err(other) => Ok(other),
            }),
            ExprKind::Matrix(rows) => self.eval_matrix(rows),
            ExprKind::Cell(rows) => self.eval_cell(rows),
            ExprKind::Handle(ident) => self.eval_handle(ident),
            ExprKind::Lambda(code, slots) => self.eval_lambda(code, slots),
            ExprKind::Assign(assignment) => self.assign_and_give(assignment),
            ExprKind::MultiAssign(assignment) => self
                .assign_many(assignment, false)
                .and_then(|first| first.ok_or_else(no_value)),
            ExprKind::Step { update, prefix } => self.eval_step(update, *prefix),
            ExprKind::Num(x) => Ok(Value::Num(*x)),
            ExprKind::Binary(..)
            | ExprKind::Apply(_)
            | ExprKind::Unary(..)
            | ExprKind::Constant(_) => self.eval_node(expr),
        }
        .at(expr.span)
    }

    /// One value from an expression that could give a list.
    #[inline(never)]
    pub(super) fn eval_single(&mut self, expr: &Expr) -> Result<Value> {
        let mut values = Values::new();
        self.eval_many(expr, Request::new(1, expr.span), &mut values)?;
        match (values.pop(), values.len()) {
            (Some(value), 0) => Ok(value),
            (None, _) if !matches!(expr.kind, ExprKind::Chain(..)) => Err(no_value().at(expr.span)),
            (last, others) => {
                let count = others + usize::from(last.is_some());
                Err(Error::new(format!(
                    "a comma-separated list of {count} values stands where one value is needed"
                ))
                .hint("put brackets around the list to make an array of it, or pick one element")
                .at(expr.span))
            }
        }
    }

    /// Appends all the values of an expression: a call's results, or a comma-separated list.
    pub(super) fn eval_many(
        &mut self,
        expr: &Expr,
        request: Request,
        values: &mut Values,
    ) -> Result<()> {
        match &expr.kind {
            ExprKind::Name(ident) => match self.slot(ident.slot).get() {
                Some(value) => {
                    values.push(value);
                    Ok(())
                }
                None => self.call_name(ident, &[], request, values),
            },
            ExprKind::Apply(apply) => self.apply(&apply.0, &apply.1, request, values),
            ExprKind::Chain(base, links) => self.eval_chain(base, links, request, values),
            _ => self.eval(expr).map(|value| values.push(value)),
        }
        .at(expr.span)
    }

    /// Appends the values of one argument or one element of a literal.
    #[inline]
    pub(super) fn eval_item(&mut self, expr: &Expr, values: &mut Values) -> Result<()> {
        match self.quick_number(expr) {
            Some(x) => values.push(Value::Num(x)),
            None if expr.is_single() => values.push(self.eval_node(expr)?),
            None => self.eval_many(expr, Request::new(1, expr.span), values)?,
        }
        Ok(())
    }

    #[inline]
    pub(super) fn eval_list(&mut self, exprs: &[Expr], values: &mut Values) -> Result<()> {
        exprs
            .iter()
            .try_for_each(|expr| self.eval_item(expr, values))
    }

    /// The condition of `if`, `while` or `until`.
    #[inline]
    pub(super) fn eval_condition(&mut self, expr: &Expr) -> Result<bool> {
        match &expr.kind {
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, _) => {
                self.eval_lazy_logic(expr)?.is_true().at(expr.span)
            }
            _ => self.eval_truth(expr),
        }
    }

    /// In a condition, `|` and `&` with a scalar on the left stop early, as they do in MATLAB.
    fn eval_lazy_logic(&mut self, expr: &Expr) -> Result<Value> {
        let ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), operands) = &expr.kind else {
            return self.eval(expr);
        };
        let left = self.eval_lazy_logic(&operands[0])?;
        if left.is_scalar() {
            let decisive = *op == BinaryOp::Or;
            if left.is_true().at(operands[0].span)? == decisive {
                return Ok(Value::Bool(decisive));
            }
            return self
                .eval_lazy_logic(&operands[1])?
                .is_true()
                .at(operands[1].span)
                .map(Value::Bool);
        }
        let right = self.eval_lazy_logic(&operands[1])?;
        ops::elementwise(*op, left, right).at(expr.span)
    }

    fn eval_truth(&mut self, expr: &Expr) -> Result<bool> {
        match &expr.kind {
            ExprKind::AndAnd(operands) => {
                Ok(self.eval_truth(&operands[0])? && self.eval_truth(&operands[1])?)
            }
            ExprKind::OrOr(operands) => {
                Ok(self.eval_truth(&operands[0])? || self.eval_truth(&operands[1])?)
            }
            ExprKind::Binary(op, operands)
                if let Some(truth) = self.quick_comparison(*op, operands) =>
            {
                Ok(truth)
            }
            _ => self.eval(expr)?.is_true().at(expr.span),
        }
    }

    /// A range of doubles, which needs no storage, or else the array of another class.
    #[inline]
    pub(super) fn eval_range(
        &mut self,
        range: &RangeExpr,
    ) -> Result<std::result::Result<Range, Value>> {
        let start = self.eval(&range.start)?;
        let step = range
            .step
            .as_ref()
            .map(|step| self.eval(step))
            .transpose()?;
        let stop = self.eval(&range.stop)?;
        Ok(match (&start, &step, &stop) {
            (&Value::Num(start), None, &Value::Num(stop)) => Ok(Range::new(start, 1.0, stop)),
            (&Value::Num(start), &Some(Value::Num(step)), &Value::Num(stop)) => {
                Ok(Range::new(start, step, stop))
            }
            _ if [&start, &stop]
                .into_iter()
                .any(|bound| class_of(bound).is_some()) =>
            {
                let mut bounds: Values = [Some(start), step, Some(stop)]
                    .into_iter()
                    .flatten()
                    .collect();
                Err(self.call_operator("colon", ":", &mut bounds)?)
            }
            _ => match ops::range(&start, step.as_ref(), &stop)? {
                Value::Range(range) => Ok(*range),
                other => Err(other),
            },
        })
    }

    fn eval_matrix(&mut self, rows: &[Vec<Expr>]) -> Result<Value> {
        let mut items = Values::new();
        let mut row_ends = SmallVec::<[usize; 8]>::new();
        for row in rows {
            self.eval_list(row, &mut items)?;
            row_ends.push(items.len());
        }
        self.matrix_of(&items, &row_ends)
    }

    fn eval_cell(&mut self, rows: &[Vec<Expr>]) -> Result<Value> {
        let mut cell_rows = Values::new();
        for row in rows {
            let mut items = Values::new();
            self.eval_list(row, &mut items)?;
            reject_deferred(&items)?;
            if !items.is_empty() {
                cell_rows.push(Tensor::row(items.into_vec()).into());
            }
        }
        match cell_rows.len() {
            0 => Ok(Tensor::<Value>::empty().into()),
            1 => Ok(cell_rows.remove(0)),
            _ => concat(0, &cell_rows, Joining::Brackets)
                .map_err(|_| Error::new("number of columns must match")),
        }
    }

    fn eval_handle(&mut self, ident: &Ident) -> Result<Value> {
        if ident.name.contains('.')
            && let Some(bound) = self.bound_method(&ident.name)?
        {
            return Ok(bound);
        }
        let target = self
            .callee(ident)?
            .map(|callee| Rc::new(callee) as Rc<dyn std::any::Any>);
        Ok(Handle::Named {
            name: ident.name.clone(),
            target,
        }
        .into())
    }

    fn eval_lambda(&mut self, code: &Rc<LambdaCode>, slots: &[usize]) -> Result<Value> {
        let mut captured: Box<[Option<Value>]> =
            slots.iter().map(|&slot| self.slot(slot).get()).collect();
        // A nested function needs the variables around it, so it is kept like a variable.
        if self.frame().environment.is_some() {
            for (value, name) in captured.iter_mut().zip(&code.free_names) {
                if value.is_none() && matches!(self.find_function(name)?, Some(Callee::Closure(..)))
                {
                    *value = Some(self.named_handle(name)?);
                }
            }
        }
        Ok(Handle::Anonymous {
            code: code.clone(),
            captured,
        }
        .into())
    }

    fn eval_step(&mut self, update: &Assignment, prefix: bool) -> Result<Value> {
        ensure!(
            self.slot(update.target.variable.slot).is_defined(),
            "in x++ or ++x, x must be defined first"
        );
        let before = self.read_target(&update.target)?;
        if let Form::Update(op) = update.form
            && matches!(before.kind(), Kind::Cell | Kind::Struct | Kind::Function)
        {
            let (symbol, operand) = (op.symbol(), before.type_name());
            bail!("unary operator '{symbol}{symbol}' not implemented for '{operand}' operands");
        }
        let after = self.assign_and_give(update)?;
        Ok(if prefix { after } else { before })
    }

    /// The matrix literal whose row `k` is `items[row_ends[k - 1]..row_ends[k]]`.
    pub(super) fn matrix_of(&mut self, items: &[Value], row_ends: &[usize]) -> Result<Value> {
        let (rows, cols) = (row_ends.len(), row_ends.first().copied().unwrap_or(0));
        let is_table = cols > 0
            && row_ends
                .iter()
                .enumerate()
                .all(|(row, &end)| end == (row + 1) * cols);
        if is_table && items.iter().all(|item| matches!(item, Value::Num(_))) {
            let number =
                |row: usize, col: usize| items[row * cols + col].as_f64().unwrap_or_default();
            return Ok(Tensor::from_fn(rows, cols, number)?.into());
        }
        let starts = std::iter::once(&0).chain(row_ends);
        let rows: SmallVec<[&[Value]; 4]> = starts
            .zip(row_ends)
            .map(|(&start, &end)| &items[start..end])
            .collect();
        if !self.functions.classes.is_empty()
            && let Some(array) = self.join_objects(&rows)?
        {
            return Ok(array);
        }
        concat_rows(&rows)
    }
}
