//! Translating statements. Each checks all its guards and then commits, so the tree-walker can
//! always take over at a statement's start.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::Value as Register;
use cranelift_codegen::ir::condcodes::IntCC;

use super::array::Numeric;
use super::emit::{Lowered, Stop};
use super::form::Form;
use super::plan::{Caution, Job, Task, VarId, word};
use super::runtime::{self, LEAVE, exit};
use super::translator::{Certainty, Label, Translator};
use crate::interp::code::{Expr, ExprKind, Stmt, StmtKind};
use crate::interp::exec::Flow;
use crate::syntax::BinaryOp;

impl Translator<'_> {
    pub fn block(&mut self, block: &[Stmt]) -> Lowered<()> {
        // What follows a jump, or a test that is decided already, is left out.
        block.iter().try_for_each(|stmt| {
            if self.known.is_some() {
                self.statement(stmt)
            } else {
                Ok(())
            }
        })
    }

    fn statement(&mut self, stmt: &Stmt) -> Lowered<()> {
        let next = self.label();
        match &stmt.kind {
            StmtKind::Break => self.follow_flow(Flow::Break, next),
            StmtKind::Continue => self.follow_flow(Flow::Continue, next),
            StmtKind::Return => self.follow_flow(Flow::Return, next),
            StmtKind::Loop(looping) => self.looping(stmt, looping, next)?,
            StmtKind::If { .. } | StmtKind::Switch { .. } => self.branching(stmt, next)?,
            _ => self.attempt(
                stmt,
                exit::BEFORE_STATEMENT,
                |t| t.simple(stmt).map(|()| t.jump(next)),
                |t, is_retry| t.interpret(stmt, is_retry, next),
            )?,
        }
        self.land(next);
        Ok(())
    }

    fn follow_flow(&mut self, flow: Flow, next: Label) {
        match (flow, self.scope().loops.last().copied(), self.scope().exit) {
            (Flow::Next, ..) => self.jump(next),
            (Flow::Break, Some(open), _) => self.jump(open.after),
            (Flow::Continue, Some(open), _) => self.jump(open.again),
            (_, _, Some(exit)) => self.jump(exit),
            _ => self.exit_with(exit::RETURNED),
        }
    }

    /// Translates one step of a statement with `native`, and arranges for when that is impossible
    /// or a guard fails: by `fallback`, or by leaving with `exit`. Both must end their block.
    pub fn attempt(
        &mut self,
        stmt: &Stmt,
        exit: u64,
        native: impl FnOnce(&mut Self) -> Lowered<()>,
        fallback: impl FnOnce(&mut Self, bool),
    ) -> Lowered<()> {
        let blocks_before = self.builder.func.dfg.num_blocks();
        if !self.is_in_frame() {
            // A branch that cannot be compiled is probably an error check, and is never taken.
            return match native(self) {
                Err(stop) if stop == Stop::Unreached || self.scope().branch_depth > 0 => {
                    self.abandon(blocks_before);
                    Ok(())
                }
                outcome => outcome,
            };
        }
        let caution = self.plan.caution(stmt.id);
        if caution == Caution::Interpreted {
            fallback(self, false);
            return Ok(());
        }
        let (known_before, is_drawing) = (
            self.known.clone(),
            self.plan.draft.drawing.contains(&stmt.id),
        );
        (self.statement, self.emitter.bail, self.emitter.is_careful) =
            (stmt.id, None, caution == Caution::Careful);
        self.emitter.has_formula = false;
        if is_drawing {
            self.store_constant(word::DRAWS, 0);
        }
        let outcome = native(self);
        if outcome.is_err() {
            self.abandon(blocks_before);
        }
        if outcome == Err(Stop::Unsupported) {
            self.plan.is_changed |= self.plan.draft.unsupported.insert(stmt.id);
        }
        let Some(bail) = self.emitter.bail.take() else {
            return Ok(());
        };
        self.enter(bail);
        self.known = known_before;
        if is_drawing {
            self.call_runtime(runtime::replay_draws, 0);
        }
        match caution == Caution::Careful || outcome.is_err() {
            true if outcome == Err(Stop::Unreached) && caution == Caution::Optimistic => {
                self.exit_at(stmt, exit)
            }
            true => fallback(self, true),
            false => self.exit_at(stmt, exit),
        }
        Ok(())
    }

    pub fn exit_at(&mut self, stmt: &Stmt, exit: u64) {
        self.exit_with(exit + exit::STATEMENT * u64::from(stmt.id));
    }

    /// Has the tree-walker do a job, and gives the outcome.
    pub fn task(&mut self, stmt: &Stmt, job: Job, is_retry: bool) -> Register {
        let code = self.scope().code.clone();
        let mentions = code.mentions_in(if job == Job::Run {
            stmt.id..stmt.end_id
        } else {
            stmt.id..stmt.id + 1
        });
        let is_affected = |&var: &VarId| {
            let (usage, place) = (self.plan.vars[var].usage, self.plan.place(var));
            let is_bound = usage.is_used && self.plan.vars[var].form.is_some();
            let place = place.filter(|place| is_bound && !place.is_computed());
            // Merely reading an array may leave it shared.
            let affects =
                |mention: &crate::interp::code::Mention| mention.is_write || usage.is_written;
            // Reading a spaced array, even by name, leaves a packed copy that a write must drop.
            let is_spaced = self.plan.vars[var]
                .form
                .as_ref()
                .is_some_and(Form::is_spaced);
            place.is_some_and(|place| {
                usage.is_shared
                    || is_spaced && usage.is_written
                    || mentions
                        .iter()
                        .any(|mention| mention.slot == place.slot && affects(mention))
            })
        };
        let reloads: Vec<VarId> = (0..self.plan.vars.len()).filter(is_affected).collect();
        let number = self.plan.draft.tasks.len();
        self.plan.draft.tasks.push(Task {
            stmt: stmt.id,
            job,
            reloads: reloads.clone(),
            is_retry,
        });
        // What lies in a branch, such as a progress report, is hoped to be rare.
        if !is_retry && self.scope().branch_depth == 0 {
            self.gain(-20 - 4 * reloads.len() as i64);
        }
        let (outcome, leave) = (
            self.call_runtime(runtime::run_task, number),
            self.builder.create_block(),
        );
        let (goes_on, next) = (
            self.compare_to(outcome, IntCC::NotEqual, LEAVE as i64),
            self.builder.create_block(),
        );
        self.ins().brif(goes_on, next, &[], leave, &[]);
        self.builder.set_cold_block(leave);
        self.enter(leave);
        self.exit_with(exit::ORDERED);
        self.enter(next);
        for var in reloads {
            self.plan.note(var, |usage| usage.is_reloaded = true);
            self.learn(var, Certainty::Unknown);
            self.refresh(var);
            for open in &self.scopes[0].loops {
                self.plan.is_changed |= self.plan.draft.clobbers.insert((0, open.stmt, var));
            }
        }
        outcome
    }

    /// Jumps to `labels[outcome]`.
    fn dispatch(&mut self, outcome: Register, labels: &[Label]) {
        let Some((&last, others)) = labels.split_last() else {
            return;
        };
        for (k, &label) in others.iter().enumerate() {
            let (is_chosen, further) = (
                self.compare_to(outcome, IntCC::Equal, k as i64),
                self.label(),
            );
            self.branch(is_chosen, label, further);
            self.land(further);
        }
        self.jump(last);
    }

    /// Has the tree-walker run a whole statement.
    pub fn interpret(&mut self, stmt: &Stmt, is_retry: bool, next: Label) {
        let outcome = self.task(stmt, Job::Run, is_retry);
        let flows = [Flow::Next, Flow::Break, Flow::Continue, Flow::Return];
        let labels = flows.map(|_| self.label());
        self.dispatch(outcome, &labels);
        for (flow, label) in flows.into_iter().zip(labels) {
            self.land(label);
            // Only a block can hold `break` or `continue`, which spares the others two edges.
            let is_possible =
                stmt.end_id > stmt.id + 1 || matches!(flow, Flow::Next | Flow::Return);
            self.follow_flow(if is_possible { flow } else { Flow::Return }, next);
        }
    }

    /// `if` and `switch`
    fn branching(&mut self, stmt: &Stmt, next: Label) -> Lowered<()> {
        let labels: Vec<Label> = (0..stmt.branch_count()).map(|_| self.label()).collect();
        let is_constant =
            |label: &Expr| matches!(label.kind, ExprKind::Num(_) | ExprKind::Constant(_));
        if let StmtKind::Switch { cases, .. } = &stmt.kind
            && !cases.iter().all(|(label, _)| is_constant(label) || matches!(&label.kind, ExprKind::Cell(rows) if rows.iter().flatten().all(is_constant)))
        {
            return self.attempt(stmt, exit::BEFORE_STATEMENT, |_| Err(Stop::Unsupported), |t, is_retry| t.interpret(stmt, is_retry, next));
        }
        let choose = |t: &mut Self| match &stmt.kind {
            StmtKind::If { condition, .. } => t.condition(condition, labels[0], labels[1]),
            StmtKind::Switch { subject, cases, .. } => {
                t.choose_case(subject, cases.iter().map(|(label, _)| label), &labels)
            }
            _ => Err(Stop::Unsupported),
        };
        self.attempt(stmt, exit::BEFORE_STATEMENT, choose, |t, is_retry| {
            let outcome = t.task(stmt, Job::Choose, is_retry);
            t.dispatch(outcome, &labels);
        })?;
        self.scope_mut().branch_depth += 1;
        for (k, &label) in labels.iter().enumerate() {
            self.land(label);
            self.block(stmt.branch(k))?;
            self.jump(next);
        }
        self.scope_mut().branch_depth -= 1;
        Ok(())
    }

    fn choose_case<'e>(
        &mut self,
        subject: &Expr,
        cases: impl Iterator<Item = &'e Expr>,
        labels: &[Label],
    ) -> Lowered<()> {
        let subject = self.scalar(subject)?;
        for (case, &label) in cases.zip(labels) {
            let choices = match &case.kind {
                ExprKind::Cell(rows) => rows.iter().flatten().collect(),
                _ => vec![case],
            };
            for choice in choices {
                // A label of another size matches no scalar.
                let Numeric::Scalar(choice) = self.value(choice)? else {
                    continue;
                };
                let (is_equal, further) =
                    (self.binary(BinaryOp::Eq, subject, choice)?, self.label());
                let is_equal = self.truth_of(is_equal);
                self.branch(is_equal, label, further);
                self.land(further);
            }
        }
        self.jump(*labels.last().ok_or(Stop::Unsupported)?);
        Ok(())
    }
}
