//! Loops. Their progress is plain data, so a loop can be handed over or resumed at any point.

use super::Interpreter;
use super::classes::{class_of, select};
use super::code::{Expr, ExprKind, Loop, LoopHeader, Stmt, Target};
use super::exec::Flow;
use crate::bail;
use crate::error::{At, Result};
use crate::value::{Index, Range, Value};

/// What a `for` loop runs over.
#[derive(Clone, Debug)]
pub(super) enum Columns {
    Range(Range),
    Array(Value),
    /// `while` and `do`
    Endless,
}

#[derive(Clone, Debug)]
pub(super) struct Progress {
    pub columns: Columns,
    pub count: usize,
    /// How many passes have begun.
    pub begun: usize,
}

impl Interpreter {
    pub(super) fn exec_loop(&mut self, stmt: &Stmt, looping: &Loop) -> Result<Flow> {
        let progress = match &looping.header {
            LoopHeader::For(target, values) => self.start_for(target, values)?,
            _ => Progress {
                columns: Columns::Endless,
                count: usize::MAX,
                begun: 0,
            },
        };
        self.continue_loop(stmt, looping, progress, true)
    }

    fn start_for(&mut self, target: &Target, values: &Expr) -> Result<Progress> {
        let evaluated = match &values.kind {
            ExprKind::Range(range) => self.eval_range(range).at(values.span)?,
            _ => match self.eval(values)? {
                Value::Range(range) => Ok(*range),
                other => Err(other.into_dense()?),
            },
        };
        let (count, columns) = match evaluated {
            Ok(range) => (range.len, Columns::Range(range)),
            Err(deferred @ Value::Deferred(_)) => return Err(deferred.wrong_type()),
            Err(ref other @ (Value::Function(_) | Value::Object(_)))
                if class_of(other).is_none() =>
            {
                let (line, column) = self.frame().code.source.position(values.span);
                bail!("invalid type in for loop expression near line {line}, column {column}");
            }
            Err(array) => (array.shape().folded_dim(1, 2), Columns::Array(array)),
        };
        match &columns {
            Columns::Range(range) if count == 0 => self.store(target, (*range).into())?,
            Columns::Array(array) if count == 0 => {
                self.store(target, select(array, &[Index::All, Index::All])?)?
            }
            _ => {}
        }
        Ok(Progress {
            columns,
            count,
            begun: 0,
        })
    }

    /// Starts the next pass, if there is one.
    #[inline]
    pub(super) fn begin_pass(
        &mut self,
        header: &LoopHeader,
        progress: &mut Progress,
    ) -> Result<bool> {
        self.check_interrupt()?;
        let pass = progress.begun;
        progress.begun += 1;
        match (header, &progress.columns) {
            (LoopHeader::While(condition), _) => return self.eval_condition(condition),
            (LoopHeader::DoUntil(condition), _) => {
                return Ok(pass == 0 || !self.eval_condition(condition)?);
            }
            _ if pass >= progress.count => return Ok(false),
            (LoopHeader::For(target, _), Columns::Range(range)) => {
                self.store(target, Value::Num(range.at(pass)))?
            }
            (LoopHeader::For(target, _), Columns::Array(array)) => {
                let column = match array.shape().rows() {
                    1 => select(array, &[Index::At(pass)]),
                    _ => select(array, &[Index::All, Index::At(pass)]),
                };
                self.store(target, column?)?;
            }
            (LoopHeader::For(..), Columns::Endless) => {}
        }
        Ok(true)
    }

    /// Runs the remaining passes. Compiled code may have given up at the start of one, so the
    /// tree-walker then takes a turn before `may_compile` holds again.
    pub(super) fn continue_loop(
        &mut self,
        stmt: &Stmt,
        looping: &Loop,
        mut progress: Progress,
        mut may_compile: bool,
    ) -> Result<Flow> {
        loop {
            if self.echo.is_on {
                may_compile = false;
                if progress.begun < progress.count {
                    self.echo_next_pass(stmt);
                }
            }
            if may_compile && let Some(flow) = self.accelerate_loop(stmt, looping, &mut progress)? {
                return Ok(flow);
            }
            if !self.begin_pass(&looping.header, &mut progress)? {
                return Ok(Flow::Next);
            }
            if let Some(flow) = self.exec_block(&looping.body)?.ends_loop() {
                return Ok(flow);
            }
            may_compile = true;
        }
    }
}
