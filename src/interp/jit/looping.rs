//! Translating loops.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value as Register};
use cranelift_frontend::Variable;

use super::emit::{Int, Lowered, Stop, require};
use super::form::{Class, Form};
use super::plan::{Caution, Job, Key, VarId, field, flag, word, word_of};
use super::runtime::{self, exit};
use super::scalar::Scalar;
use super::slice::Span;
use super::translator::{Certainty, Label, OpenLoop, Translator};
use crate::interp::code::{Expr, ExprKind, Loop, LoopHeader, Stmt, Target};

/// How the outermost loop of a region has started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Started {
    /// Over small whole numbers within these bounds, with this step if it is 1 or -1.
    Whole(Option<i64>, (i64, i64)),
    Fractional,
    /// The tree-walker gives each pass its column.
    Other,
}

/// The values of a `for` loop over a range.
#[derive(Clone, Copy)]
enum Values {
    /// With the bounds of its elements.
    Whole(Span, (i64, i64)),
    /// Start, step and last element.
    Fractional([Register; 3], Int),
}

impl Values {
    fn count(self) -> Int {
        match self {
            Values::Whole(span, _) => span.count,
            Values::Fractional(_, count) => count,
        }
    }
}

#[derive(Clone, Copy)]
struct Counting {
    target: VarId,
    values: Values,
    begun: Variable,
    /// The variable whose words tell the tree-walker how far the loop has come.
    progress: Option<VarId>,
}

/// The bounds of the elements of a range that is not empty.
fn bounds_between(first: Int, step: Int, stop: Int) -> (i64, i64) {
    let least = if step.least > 0 {
        first.least
    } else {
        first.least.min(stop.least)
    };
    let most = if step.most < 0 {
        first.most
    } else {
        first.most.max(stop.most)
    };
    if step.least > 0 {
        (least, stop.most.max(least))
    } else {
        (least, most)
    }
}

const ANY_COUNT: (i64, i64) = (0, i64::MAX);

impl Translator<'_> {
    fn is_interrupted(&mut self) -> Register {
        let flag = self.interp.interrupt.as_ptr();
        let flag = self.address(flag);
        self.ins().atomic_load(I8, MemFlagsData::trusted(), flag)
    }

    pub fn guard_not_interrupted(&mut self) {
        let (is_interrupted, bail, next) = (
            self.is_interrupted(),
            self.bail_block(),
            self.builder.create_block(),
        );
        self.ins().brif(is_interrupted, bail, &[], next, &[]);
        self.enter(next);
    }

    /// A loop inside the region, from its start.
    pub fn looping(&mut self, stmt: &Stmt, looping: &Loop, next: Label) -> Lowered<()> {
        let LoopHeader::For(target, values) = &looping.header else {
            return self.passes(stmt, looping, None, false, next);
        };
        let (mut counting, started) = (None, self.label());
        let start = |t: &mut Self| {
            counting = Some(t.start_counting(stmt, target, values, next)?);
            t.jump(started);
            Ok(())
        };
        self.attempt(stmt, exit::BEFORE_STATEMENT, start, |t, is_retry| {
            t.interpret(stmt, is_retry, next)
        })?;
        self.land(started);
        match counting {
            Some(_) => self.passes(stmt, looping, counting, false, next),
            None => {
                self.jump(next);
                Ok(())
            }
        }
    }

    /// The region's own loop, between two passes.
    pub fn resumed_loop(
        &mut self,
        stmt: &Stmt,
        looping: &Loop,
        started: Started,
        next: Label,
    ) -> Lowered<()> {
        let counting = match &looping.header {
            LoopHeader::For(target, _) if started != Started::Other => {
                self.resume_counting(stmt, target, started).ok()
            }
            _ => None,
        };
        self.passes(stmt, looping, counting, true, next)
    }

    fn counting(
        &mut self,
        stmt: &Stmt,
        target: &Target,
        values: Values,
        begun: Register,
    ) -> Lowered<Counting> {
        let target = self.plain_target(target)?;
        let form = if let Values::Whole(..) = values {
            Form::WHOLE
        } else {
            Form::FLOAT
        };
        require(self.plan.admit(target, form).is_some())?;
        let progress = self
            .is_in_frame()
            .then(|| self.plan.var(Key::Loop(stmt.id)));
        let counting = Counting {
            target,
            values,
            begun: self.builder.declare_var(I64),
            progress,
        };
        self.builder.def_var(counting.begun, begun);
        Ok(counting)
    }

    fn stored_range(&mut self, var: VarId) -> ([Register; 3], Int) {
        let ends = [field::START, field::STEP, field::LAST]
            .map(|field| self.load_word(F64, word_of(var, field)));
        (
            ends,
            Int::new(self.load_word(I64, word_of(var, field::COUNT)), ANY_COUNT),
        )
    }

    fn resume_counting(
        &mut self,
        stmt: &Stmt,
        target: &Target,
        started: Started,
    ) -> Lowered<Counting> {
        let var = self.plan.var(Key::Loop(stmt.id));
        let ((ends, count), begun) = (
            self.stored_range(var),
            self.load_word(I64, word_of(var, field::BEGUN)),
        );
        let values = match started {
            Started::Whole(unit_step, bounds) => {
                let [first, step] = [ends[0], ends[1]]
                    .map(|x| Int::new(self.ins().fcvt_to_sint_sat(I64, x), Class::Double.bounds()));
                Values::Whole(
                    Span {
                        first,
                        step: unit_step.map_or(step, |step| self.int(step)),
                        count: Int {
                            most: bounds.1 - bounds.0 + 1,
                            ..count
                        },
                    },
                    bounds,
                )
            }
            _ => Values::Fractional(ends, count),
        };
        let counting = self.counting(stmt, target, values, begun);
        if counting.is_err() {
            self.plan.note(var, |usage| usage.is_used = false);
            self.plan.is_changed = self.plan.draft.unsupported.insert(stmt.id);
        }
        counting
    }

    /// Evaluates the range, and goes to `next` at once if it is empty.
    fn start_counting(
        &mut self,
        stmt: &Stmt,
        target: &Target,
        values: &Expr,
        next: Label,
    ) -> Lowered<Counting> {
        let ExprKind::Range(range) = &values.kind else {
            return Err(Stop::Unsupported);
        };
        let ends = self.range_ends(range)?;
        let var = self.plain_target(target)?;
        let small = |t: &mut Self, end: Scalar| {
            t.whole_of(end)
                .filter(|n| n.is_within(Class::Double.bounds()) || !t.is_careful)
        };
        let values = match ends.map(|end| small(self, end)) {
            [Some(_), Some(_), Some(_)] => {
                let [first, step, stop] = ends.map(|end| self.guard_whole(end));
                let span = self.span(first, step, stop);
                self.skip_if_empty(span.count, var, next);
                Values::Whole(span, bounds_between(first, step, stop))
            }
            [first, step, _] => {
                // The words of this variable are only scratch space, unless it is the frame's loop.
                let words = self.plan.var(Key::Loop(if self.is_in_frame() {
                    stmt.id
                } else {
                    u32::MAX
                }));
                for (k, end) in ends.into_iter().enumerate() {
                    let x = self.float_of(end);
                    self.store_word(word::ARGS + k, x);
                }
                self.call_runtime(runtime::start_range, words);
                let (stored, count) = self.stored_range(words);
                self.skip_if_empty(count, var, next);
                // As in `1:n/2` or `x(k):n`, the elements are probably whole all the same.
                let looks_whole = first.is_some() || self.plan.vars[var].form != Some(Form::FLOAT);
                if step.is_some() && looks_whole && (self.is_in_frame() || !self.is_careful) {
                    let [first, step, last] = [ends[0], ends[1], Scalar::float(stored[2])]
                        .map(|end| self.guard_whole(end));
                    Values::Whole(
                        Span { first, step, count },
                        bounds_between(first, step, last),
                    )
                } else {
                    Values::Fractional(stored, count)
                }
            }
        };
        let none = self.int(0).register;
        let counting = self.counting(stmt, target, values, none)?;
        if let (Some(words), Values::Whole(span, _)) = (counting.progress, values) {
            let last_step = self.offset(span.count, -1);
            let last = self.span_at(span, last_step);
            for (field, n) in [
                (field::START, span.first),
                (field::STEP, span.step),
                (field::LAST, last),
            ] {
                let x = self.float_of(Scalar::whole(n));
                self.store_word(word_of(words, field), x);
            }
            self.store_word(word_of(words, field::COUNT), span.count.register);
            self.store_word(word_of(words, field::BEGUN), none);
        }
        Ok(counting)
    }

    fn skip_if_empty(&mut self, count: Int, target: VarId, next: Label) {
        if count.least == 0 {
            let (some, empty) = (self.label(), self.label());
            self.branch(count.register, some, empty);
            self.land(empty);
            self.unset(target);
            self.jump(next);
            self.land(some);
        }
    }

    /// Makes, once, the checks that every pass would make. After a failure the tree-walker begins.
    fn make_hoisted_checks(&mut self, stmt: &Stmt) {
        let draft = &self.plan.draft;
        let is_lasting = |&(id, var, _): &(u32, VarId, bool)| {
            id == stmt.id && !draft.clobbers.contains(&(0, id, var))
        };
        let hoisted: Vec<_> = draft.hoisted.iter().copied().filter(is_lasting).collect();
        let is_plain = self.is_in_frame() && self.plan.caution(stmt.id) == Caution::Optimistic;
        if is_plain && !hoisted.is_empty() {
            self.emitter.bail = None;
            for (_, var, is_written) in hoisted {
                _ = self.check(
                    var,
                    &[],
                    if is_written {
                        Certainty::Writable
                    } else {
                        Certainty::Valid
                    },
                );
            }
            if let Some(bail) = self.emitter.bail.take() {
                let go_on = self.builder.create_block();
                self.ins().jump(go_on, &[]);
                self.enter(bail);
                self.exit_at(stmt, exit::BEFORE_PASS);
                self.enter(go_on);
            }
        }
    }

    /// Goes to `after` if the range is used up, and else sets the loop's variable.
    fn count_pass(&mut self, counting: Counting, is_tested: bool, after: Label) -> Lowered<()> {
        let count = counting.values.count();
        let pass = self.builder.use_var(counting.begun);
        if !is_tested {
            let (more, go_on) = (
                self.ins()
                    .icmp(IntCC::UnsignedLessThan, pass, count.register),
                self.label(),
            );
            self.branch(more, go_on, after);
            self.land(go_on);
        }
        let begun = self.ins().iadd_imm_s(pass, 1);
        self.builder.def_var(counting.begun, begun);
        if let Some(var) = counting.progress {
            self.store_word(word_of(var, field::BEGUN), begun);
        }
        let value = match counting.values {
            Values::Whole(span, _) => {
                let value = self.span_at(span, Int::new(pass, ANY_COUNT));
                Scalar::whole(Int::new(value.register, Class::Double.bounds()))
            }
            // As `Range::at` has it.
            Values::Fractional([start, step, last], _) => {
                let passes = self.ins().fcvt_from_sint(F64, pass);
                let distance = self.ins().fmul(passes, step);
                let (between, is_last) = (
                    self.ins().fadd(start, distance),
                    self.ins().icmp(IntCC::Equal, begun, count.register),
                );
                let later = self.ins().select(is_last, last, between);
                Scalar::float(self.ins().select(pass, later, start))
            }
        };
        self.assign_variable(counting.target, value.into())
    }

    /// Tests whether a loop that does not count has another pass.
    fn test_pass(
        &mut self,
        stmt: &Stmt,
        header: &LoopHeader,
        body: Label,
        after: Label,
    ) -> Lowered<()> {
        let test = |t: &mut Self| match header {
            LoopHeader::While(condition) => t.condition(condition, body, after),
            LoopHeader::DoUntil(condition) => t.condition(condition, after, body),
            LoopHeader::For(..) => Err(Stop::Unsupported),
        };
        self.attempt(stmt, exit::BEFORE_PASS, test, |t, is_retry| {
            let more = t.task(stmt, Job::Pass, is_retry);
            t.branch(more, body, after);
        })
    }

    fn passes(
        &mut self,
        stmt: &Stmt,
        looping: &Loop,
        mut counting: Option<Counting>,
        is_resumed: bool,
        after: Label,
    ) -> Lowered<()> {
        let instance = self.scope().instance;
        // A loop that has a first pass for certain is tested at its end.
        let is_tested_last =
            !is_resumed && (counting.is_some() || matches!(looping.header, LoopHeader::DoUntil(_)));
        if is_resumed || !matches!(looping.header, LoopHeader::DoUntil(_)) {
            self.make_hoisted_checks(stmt);
        }
        // The first pass is certain, and assigns the variable at once.
        if let Some(counting) = counting.filter(|_| !is_resumed && self.is_in_frame()) {
            self.store_constant(word_of(counting.target, field::FLAG), flag::VALID);
            self.learn(counting.target, Certainty::Valid);
        }
        if let Some(Counting {
            target,
            values: Values::Whole(_, bounds),
            ..
        }) = counting
            && let LoopHeader::For(Target { variable, .. }, _) = &looping.header
        {
            let mentions = self.scope().code.mentions_in(stmt.id + 1..stmt.end_id);
            let is_assigned = mentions
                .iter()
                .any(|mention| mention.is_write && mention.slot == variable.slot);
            if !is_assigned && !self.plan.vars[target].usage.is_shared {
                self.counted_bounds.insert(target, bounds);
                // The variable then tells the progress, which spares each pass a store.
                if !is_resumed
                    && self.plan.vars[target].form == Some(Form::WHOLE)
                    && let Some(words) = counting
                        .as_mut()
                        .and_then(|counting| counting.progress.take())
                {
                    self.store_constant(
                        word_of(words, field::BEGUN),
                        field::FOLLOWS_VARIABLE | target as u64,
                    );
                }
            }
        }
        let vars = self.known.as_ref().map_or(0..0, |known| known.vars());
        for var in vars.clone() {
            if self.plan.draft.clobbers.contains(&(instance, stmt.id, var)) {
                self.learn(var, Certainty::Unknown);
            }
        }
        let (top, at_top, again) = (
            self.builder.create_block(),
            self.known.clone(),
            self.label(),
        );
        self.ins().jump(top, &[]);
        self.builder.switch_to_block(top);
        match counting {
            Some(counting) => self.count_pass(counting, is_tested_last, after)?,
            None if is_tested_last => {}
            None => {
                let body = self.label();
                self.test_pass(stmt, &looping.header, body, after)?;
                self.land(body);
            }
        }
        self.gain(if is_resumed { 3 } else { 60 });
        let branch_depth = self.scope().branch_depth;
        self.scope_mut().loops.push(OpenLoop {
            stmt: stmt.id,
            after,
            again,
            branch_depth,
        });
        let body = self.block(&looping.body);
        if let Some(counting) = counting {
            self.counted_bounds.remove(&counting.target);
        }
        body?;
        self.scope_mut().loops.pop();
        self.jump(again);

        self.land(again);
        self.poll_interrupt(stmt, counting);
        let back = self.label();
        match counting {
            _ if !is_tested_last => self.jump(back),
            None => self.test_pass(stmt, &looping.header, back, after)?,
            Some(Counting { values, begun, .. }) => {
                let count = values.count();
                let begun = self.builder.use_var(begun);
                let more = self
                    .ins()
                    .icmp(IntCC::UnsignedLessThan, begun, count.register);
                self.branch(more, back, after);
            }
        }
        self.land(back);
        if let (Some(at_top), Some(at_end)) = (&at_top, &self.known) {
            for var in vars.filter(|&var| at_end.get(var) < at_top.get(var)) {
                self.plan.is_changed |= self.plan.draft.clobbers.insert((instance, stmt.id, var));
            }
        }
        self.ins().jump(top, &[]);
        self.builder.seal_block(top);
        Ok(())
    }

    /// Lets Ctrl-C stop the loop, unless it is known to be short.
    fn poll_interrupt(&mut self, stmt: &Stmt, counting: Option<Counting>) {
        if counting.is_some_and(|counting| counting.values.count().most <= 1000) {
            return;
        }
        if !self.is_in_frame() {
            return self.guard_not_interrupted();
        }
        let (is_interrupted, stop, go_on) = (
            self.is_interrupted(),
            self.builder.create_block(),
            self.builder.create_block(),
        );
        self.ins().brif(is_interrupted, stop, &[], go_on, &[]);
        self.builder.set_cold_block(stop);
        self.enter(stop);
        self.exit_at(stmt, exit::BEFORE_PASS);
        self.enter(go_on);
    }
}
