//! Running statements.

use std::cell::RefCell;
use std::rc::Rc;

use super::Interpreter;
use super::builtin::Request;
use super::classes::class_of;
use super::code::{Block, Expr, ExprKind, Ident, Role, SharedCell, Stmt, StmtKind, Target};
use super::frame::Slot;
use crate::error::{At, Error, Result, Warn};
use crate::ops;
use crate::resources::{shielded, stack};
use crate::syntax::BinaryOp;
use crate::value::{Tensor, Value, Values};

/// How a statement ended. Control flow is not an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Next,
    Break,
    Continue,
    Return,
}

impl Flow {
    /// How a loop ends if a pass ends like this; `None` if it goes on.
    #[inline]
    pub fn ends_loop(self) -> Option<Flow> {
        match self {
            Flow::Break => Some(Flow::Next),
            Flow::Return => Some(Flow::Return),
            Flow::Next | Flow::Continue => None,
        }
    }
}

/// Whether a `case` label selects the subject.
fn label_matches(subject: &Value, label: &Value) -> Result<bool> {
    match (subject, label) {
        (Value::Num(x), Value::Num(y)) => Ok(x == y),
        (Value::Deferred(_), _) => Err(subject.wrong_type()),
        (_, Value::Cell(labels)) => {
            stack::descend()?;
            let mut matches = labels.iter().map(|label| label_matches(subject, label));
            matches
                .find(|found| !matches!(found, Ok(false)))
                .unwrap_or(Ok(false))
        }
        _ if subject.shape() != label.shape() => Ok(false),
        _ if subject.is_empty() => Ok(true),
        (Value::Char(text, _), Value::Char(other, _)) => Ok(**text == **other),
        _ => ops::elementwise(BinaryOp::Eq, subject.clone(), label.clone())?.is_true(),
    }
}

impl Interpreter {
    #[inline]
    pub(super) fn exec_block(&mut self, block: &[Stmt]) -> Result<Flow> {
        for stmt in block {
            if self.echo.is_on {
                self.echo_through(Some(stmt))?;
            }
            match self.exec(stmt)? {
                Flow::Next => {}
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Next)
    }

    pub(super) fn exec(&mut self, stmt: &Stmt) -> Result<Flow> {
        match &stmt.kind {
            StmtKind::Assign(assignment) => shielded(|| self.assign(assignment))
                .at(stmt.span)
                .map(|()| Flow::Next),
            StmtKind::If {
                condition,
                then,
                otherwise,
            } => {
                let branch = if self.eval_condition(condition)? {
                    then
                } else {
                    otherwise
                };
                self.exec_block(branch)
            }
            StmtKind::Break => Ok(Flow::Break),
            StmtKind::Continue => Ok(Flow::Continue),
            StmtKind::Return => Ok(Flow::Return),
            _ => shielded(|| self.exec_rare(stmt)).at(stmt.span),
        }
    }

    /// Kept apart so that the common statements have a small stack frame.
    #[inline(never)]
    fn exec_rare(&mut self, stmt: &Stmt) -> Result<Flow> {
        match &stmt.kind {
            StmtKind::Loop(looping) => return self.exec_loop(stmt, looping),
            StmtKind::Expr { expr, ans, show } => return self.exec_expr(expr, *ans, *show),
            StmtKind::Switch { .. } => {
                let chosen = self.choose_branch(stmt)?;
                return self.exec_block(stmt.branch(chosen));
            }
            StmtKind::ForFields {
                value,
                key,
                record,
                body,
            } => return self.exec_for_fields(value, key, record, body),
            StmtKind::Try {
                body,
                error_slot,
                handler,
            } => return self.exec_try(body, *error_slot, handler),
            StmtKind::UnwindProtect { body, cleanup } => {
                return self.exec_unwind_protect(body, cleanup);
            }
            StmtKind::MultiAssign(assignment) => drop(self.assign_many(assignment, false)?),
            StmtKind::Show(variable) => self.show_variable(variable)?,
            StmtKind::Global(variable, initial) => self.exec_global(variable, initial.as_ref())?,
            StmtKind::Persistent(variable, initial) => {
                self.exec_persistent(variable, initial.as_ref(), stmt)?
            }
            StmtKind::Define(function) => self.define_as(function.title(), function),
            StmtKind::Assign(_)
            | StmtKind::If { .. }
            | StmtKind::Break
            | StmtKind::Continue
            | StmtKind::Return => {
                return self.exec(stmt);
            }
        }
        Ok(Flow::Next)
    }

    fn exec_expr(&mut self, expr: &Expr, ans: usize, show: bool) -> Result<Flow> {
        match &expr.kind {
            ExprKind::Name(variable) if self.slot(variable.slot).is_defined() => {
                if show {
                    self.show_variable(variable)?;
                }
            }
            ExprKind::MultiAssign(assignment) => drop(self.assign_many(assignment, show)?),
            _ => {
                let mut values = Values::new();
                self.eval_many(expr, Request::new(0, expr.span), &mut values)?;
                for value in values {
                    self.slot_mut(ans).set(value.clone());
                    if show {
                        self.display("ans", &value)?;
                    }
                }
                self.run_cleanups();
            }
        }
        Ok(if std::mem::take(&mut self.eval_returned) {
            Flow::Return
        } else {
            Flow::Next
        })
    }

    pub(super) fn show_variable(&mut self, variable: &Ident) -> Result<()> {
        match self.slot(variable.slot).get() {
            Some(value) => self.display(&variable.name, &value),
            None => Ok(()),
        }
    }

    /// Which branch of an `if` or `switch` applies.
    pub(super) fn choose_branch(&mut self, stmt: &Stmt) -> Result<usize> {
        let (subject, cases) = match &stmt.kind {
            StmtKind::If { condition, .. } => {
                return Ok(usize::from(!self.eval_condition(condition)?));
            }
            StmtKind::Switch { subject, cases, .. } => (subject, cases),
            _ => return Ok(0),
        };
        let subject = self.eval(subject)?;
        for (position, (label, _)) in cases.iter().enumerate() {
            let value = self.eval(label)?;
            let matches = match class_of(&subject).or(class_of(&value)) {
                Some(_) => self.object_label_matches(&subject, value),
                None => label_matches(&subject, &value),
            };
            if matches.at(label.span)? {
                return Ok(position);
            }
        }
        Ok(cases.len())
    }

    /// Objects are compared by their `eq`.
    #[cold]
    fn object_label_matches(&mut self, subject: &Value, label: Value) -> Result<bool> {
        let labels = match label {
            Value::Cell(labels) => labels,
            one => Tensor::scalar(one),
        };
        for label in labels.iter() {
            let operands = [subject.clone(), label.clone()];
            if self.object_binary(BinaryOp::Eq, operands)?.is_true()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn exec_for_fields(
        &mut self,
        value: &Target,
        key: &Target,
        record: &Expr,
        body: &Block,
    ) -> Result<Flow> {
        let Some(array) = self.eval(record)?.to_struct_array() else {
            return Err(Error::new(
                "in statement 'for [X, Y] = VAL', VAL must be a structure",
            ));
        };
        for (field, name) in array.fields().iter().enumerate() {
            let values: Tensor<Value> =
                array.records().map(|record| record.values()[field].clone());
            self.store(
                value,
                if values.len() == 1 {
                    values[0].clone()
                } else {
                    values.into()
                },
            )?;
            self.store(key, Value::text(&**name))?;
            if let Some(flow) = self.exec_block(body)?.ends_loop() {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    /// Runs `attempt` as the body of a `try`. A caught error is the inner `Err`.
    pub fn catching<R>(
        &mut self,
        attempt: impl FnOnce(&mut Self) -> Result<R>,
    ) -> Result<std::result::Result<R, Error>> {
        self.try_depth += 1;
        let outcome = shielded(|| attempt(self));
        self.try_depth -= 1;
        match outcome {
            Err(error) if !error.is_catchable() => Err(error),
            Err(error) => {
                self.last_error = Some(error.clone());
                Ok(Err(error))
            }
            Ok(result) => Ok(Ok(result)),
        }
    }

    fn exec_try(
        &mut self,
        body: &Block,
        error_slot: Option<usize>,
        handler: &Block,
    ) -> Result<Flow> {
        self.catching(|interp| interp.exec_block(body))?
            .or_else(|error| {
                if let Some(slot) = error_slot {
                    let caught = self.error_value(&error);
                    self.slot_mut(slot).set(caught);
                }
                self.exec_block(handler)
            })
    }

    fn exec_unwind_protect(&mut self, body: &Block, cleanup: &Block) -> Result<Flow> {
        let fatal = std::mem::replace(&mut self.errors_are_fatal, false);
        let outcome = shielded(|| self.exec_block(body));
        self.errors_are_fatal = fatal;
        if let Err(error) = &outcome
            && error.is_catchable()
        {
            self.last_error = Some(error.clone());
        }
        match self.exec_block(cleanup)? {
            Flow::Next => outcome,
            flow => outcome.map(|_| flow),
        }
    }

    fn initial_value(&mut self, initial: Option<&Expr>) -> Result<Value> {
        initial.map_or_else(|| Ok(Value::empty()), |expr| self.eval(expr))
    }

    pub(super) fn link_global(&mut self, variable: &Ident) -> SharedCell {
        let cell = self
            .globals
            .entry(variable.name.clone())
            .or_default()
            .clone();
        self.slot_mut(variable.slot).link_to(&cell);
        cell
    }

    fn exec_global(&mut self, variable: &Ident, initial: Option<&Expr>) -> Result<()> {
        let cell = self.link_global(variable);
        if cell.borrow().is_none() {
            cell.replace(Some(self.initial_value(initial)?));
        }
        Ok(())
    }

    fn exec_persistent(
        &mut self,
        variable: &Ident,
        initial: Option<&Expr>,
        stmt: &Stmt,
    ) -> Result<()> {
        let code = self.frame().code.clone();
        if code.role == Role::Script {
            self.call_site = stmt.span;
            return self.warn("", "ignoring persistent declaration outside a function");
        }
        let known = code.persistents.borrow().get(&variable.slot).cloned();
        let cell = match known {
            Some(cell) => cell,
            None => Rc::new(RefCell::new(Some(self.initial_value(initial)?))),
        };
        code.persistents
            .borrow_mut()
            .insert(variable.slot, cell.clone());
        *self.slot_mut(variable.slot) = Slot::Shared(cell);
        Ok(())
    }
}
