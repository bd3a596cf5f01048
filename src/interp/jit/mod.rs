//! The native tier: hot loops and functions become machine code through Cranelift.
//!
//! The tree-walker defines the language. Compiled code handles the cases that it can prove or
//! guard, and hands every other statement to the tree-walker, so all errors come from there.
//!
//! | Layer | Files |
//! |---|---|
//! | What is assumed | `form`, `plan` |
//! | Running | `resume`, `binding`, `runtime` |
//! | Values in registers | `emit`, `scalar`, `complex`, `array`, `slice`, `operators`, `functions` |
//! | Translation | `translator`, `variables`, `assigning`, `expressions`, `intrinsics`, `calls`, `targets`, `statements`, `looping` |
//! | Driving | `compile`, and this file, which decides when |

mod array;
mod assigning;
mod binding;
mod calls;
mod compile;
mod complex;
mod emit;
mod expressions;
mod form;
mod functions;
mod intrinsics;
mod looping;
mod operators;
mod plan;
mod resume;
mod runtime;
mod scalar;
mod slice;
mod statements;
mod targets;
mod translator;
mod variables;

use std::cell::RefMut;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Interpreter;
use super::code::{Code, Hot, Loop, Stmt};
use super::exec::Flow;
use super::loops::{Columns, Progress};
use crate::error::Result;
use compile::{Request, compile};
use form::{Class, small_whole};
use looping::Started;
use plan::{Caution, Plan};
use resume::{Point, Resumption};
use runtime::{Compiled, Ending};

/// When code is compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Tier {
    Off,
    /// Once it is hot.
    #[default]
    Auto,
    /// From the first pass or call, for tests.
    Eager,
    /// The same, with guards that fail now and then.
    Unlucky,
}

/// Compiling takes about as long as this many passes or calls in the tree-walker.
const HOT: u32 = 1500;
/// Passes that run first even in a loop that is known to be long, so that its variables settle.
const WARM_UP: usize = 8;
const FAILURES_BEFORE_RECOMPILING: u32 = 100;
const MOST_COMPILATIONS: u32 = 24;
const NEVER: u32 = u32::MAX;

#[derive(Debug, Default)]
struct State {
    plan: Plan,
    compiled: Option<(Rc<Compiled>, Option<Started>)>,
    /// By statement; `None` counts refusals at the entry.
    failures: FxHashMap<Option<u32>, u32>,
    compilations: u32,
}

fn started(progress: &Progress) -> Started {
    let Columns::Range(range) = &progress.columns else {
        return Started::Other;
    };
    match [range.start, range.step, range.last].map(small_whole) {
        [Some(start), Some(step), Some(last)] => {
            let bounds = (start.min(last), start.max(last));
            Started::Whole(Some(step).filter(|step| step.abs() == 1), bounds)
        }
        _ => Started::Fractional,
    }
}

impl Hot {
    fn state(&self) -> RefMut<'_, State> {
        RefMut::map(self.state.borrow_mut(), |state| {
            let state = state.get_or_insert_with(|| Box::new(State::default()));
            state.downcast_mut().expect("only this module fills it")
        })
    }

    /// Counts a pass or call, and says whether to try native code.
    #[inline]
    fn warm(&self, tier: Tier, expected: usize) -> bool {
        let heat = self.heat.get();
        if heat < HOT {
            self.heat.set(heat + 1);
            return tier != Tier::Off
                && (tier != Tier::Auto
                    || heat as usize + expected >= HOT as usize && expected > 0);
        }
        heat != NEVER && tier != Tier::Off
    }

    /// The code for this start, made now if there is none. The frame is the sample.
    fn code(
        &self,
        interp: &mut Interpreter,
        region: &[Stmt],
        started: Option<Started>,
        is_entry_sample: bool,
    ) -> Option<Rc<Compiled>> {
        let state = &mut *self.state();
        match &state.compiled {
            Some((compiled, _)) if compiled.generation != interp.functions.generation => {
                // A function may have changed. The code is made again if it stays hot.
                (*state, _) = (State::default(), self.heat.replace(0));
                return None;
            }
            Some((compiled, made_for)) if suits(*made_for, started) => {
                return Some(compiled.clone());
            }
            _ => {}
        }
        let started = match (
            state.compiled.take().and_then(|(_, made_for)| made_for),
            started,
        ) {
            (Some(Started::Whole(before, _)), Some(Started::Whole(step, _))) => Some(
                Started::Whole(step.filter(|_| step == before), Class::Double.bounds()),
            ),
            (_, Some(Started::Whole(step, _)))
                if !has_fixed_range(&interp.frame().code, &region[0]) =>
            {
                Some(Started::Whole(step, Class::Double.bounds()))
            }
            _ => started,
        };
        let is_forced = interp.tier != Tier::Auto;
        let request = Request {
            region,
            started,
            is_entry_sample,
            least_gain: if is_forced { i64::MIN } else { 4 },
            retries: FAILURES_BEFORE_RECOMPILING,
            is_unlucky: interp.tier == Tier::Unlucky,
        };
        state.compilations += 1;
        state.failures.clear();
        let compiled = (state.compilations <= MOST_COMPILATIONS)
            .then(|| compile(interp, &mut state.plan, request))
            .flatten();
        self.heat.set(if compiled.is_some() { HOT } else { NEVER });
        state.compiled = compiled.map(|compiled| (Rc::new(compiled), started));
        Some(state.compiled.as_ref()?.0.clone())
    }

    fn is_compiled(&self) -> bool {
        self.state().compiled.is_some()
    }

    /// Counts a failure at a statement or at the entry. After many, the plan is loosened and the
    /// code is dropped.
    fn note_failure(&self, compiled: &Rc<Compiled>, point: Option<Point>, tier: Tier) {
        let state = &mut *self.state();
        if !matches!(&state.compiled, Some((own, _)) if Rc::ptr_eq(own, compiled)) {
            return;
        }
        let stmt = point.map(|point| point.id);
        let is_hopeless =
            stmt.is_some_and(|stmt| compiled.retries_left.borrow().get(&stmt) == Some(&0));
        let failures = state.failures.entry(stmt).or_default();
        *failures += 1;
        if *failures
            < if tier == Tier::Auto {
                FAILURES_BEFORE_RECOMPILING
            } else {
                3
            }
            && !is_hopeless
        {
            return;
        }
        let mut is_explained = false;
        for binding in compiled.bindings.iter().flatten() {
            let revised = binding.seen.take().map(|seen| binding.form.revised(seen));
            // A form that is replaced and not widened may change back for ever.
            is_explained |= revised
                .as_ref()
                .is_some_and(|new| *new != binding.form && binding.form.join(new).is_some());
            state.plan.vars[binding.var].form = revised.or(Some(binding.form.clone()));
        }
        let has_first_values = state
            .plan
            .vars
            .values()
            .any(|var| var.usage.is_used && var.form.is_none());
        if let Some(stmt) = stmt.filter(|_| is_hopeless || !is_explained) {
            let caution = state.plan.cautions.get(&stmt).copied();
            let next = match caution {
                None if has_first_values && !is_hopeless => Caution::Optimistic,
                None | Some(Caution::Optimistic) if !is_hopeless => Caution::Careful,
                _ => Caution::Interpreted,
            };
            // The tree-walker ran it already, and still the code had to stop.
            if caution == Some(Caution::Interpreted) {
                self.heat.set(NEVER);
            }
            state.plan.cautions.insert(stmt, next);
        }
        state.compiled = None;
    }
}

fn suits(made_for: Option<Started>, started: Option<Started>) -> bool {
    match (made_for, started) {
        (Some(Started::Whole(planned, (least, most))), Some(Started::Whole(step, own))) => {
            (planned.is_none() || planned == step) && least <= own.0 && own.1 <= most
        }
        (Some(Started::Fractional), Some(Started::Whole(..))) => true,
        _ => made_for == started,
    }
}

/// The loop's range is likely to be the same each time it starts.
fn has_fixed_range(code: &Code, stmt: &Stmt) -> bool {
    let header = code.mentions_in(stmt.id..stmt.id + 1);
    header
        .iter()
        .all(|mention| mention.is_write || code.is_settled(mention.slot))
}

impl Interpreter {
    #[inline]
    fn has_room_for_native_calls(&self) -> bool {
        self.frames.len() + calls::MOST_NESTED <= self.max_recursion_depth
    }

    /// Between two passes: runs the loop natively if it is hot. Gives its flow if it has ended.
    #[inline]
    pub(super) fn accelerate_loop(
        &mut self,
        stmt: &Stmt,
        looping: &Loop,
        progress: &mut Progress,
    ) -> Result<Option<Flow>> {
        let is_counted = !matches!(progress.columns, Columns::Endless);
        let left = if is_counted && progress.begun >= WARM_UP {
            progress.count - progress.begun
        } else {
            0
        };
        let is_testable =
            progress.begun > 0 || !matches!(looping.header, super::code::LoopHeader::DoUntil(_));
        match looping.hot.warm(self.tier, left.min(HOT as usize))
            && is_testable
            && self.has_room_for_native_calls()
        {
            true => self.run_native_loop(stmt, looping, progress),
            false => Ok(None),
        }
    }

    #[inline(never)]
    fn run_native_loop(
        &mut self,
        stmt: &Stmt,
        looping: &Loop,
        progress: &mut Progress,
    ) -> Result<Option<Flow>> {
        let region = std::slice::from_ref(stmt);
        let Some(compiled) = looping
            .hot
            .code(self, region, Some(started(progress)), true)
        else {
            return Ok(None);
        };
        let mut words = compiled.new_words();
        let counted = compiled.loops.get(&stmt.id);
        if let (Some(&var), Columns::Range(range)) = (counted, &progress.columns) {
            runtime::write_range(&mut words, var, range, progress.begun);
        }
        let point = match compiled.run(self, region, &mut words, Some(progress))? {
            Ending::Finished(flow) => return Ok(Some(flow)),
            Ending::Refused => {
                looping.hot.note_failure(&compiled, None, self.tier);
                return Ok(None);
            }
            Ending::Paused(point, is_failure) => {
                if is_failure {
                    looping.hot.note_failure(&compiled, Some(point), self.tier);
                }
                point
            }
        };
        let progress_of = |id| compiled.loop_progress(&words, id);
        if counted.is_some() {
            progress.begun = progress_of(stmt.id).begun;
        }
        Ok(self
            .resume_pass(
                stmt,
                looping,
                &Resumption {
                    point,
                    progress_of: &progress_of,
                },
            )?
            .ends_loop())
    }

    /// Runs a function's body, natively if it is hot.
    #[inline]
    pub(super) fn run_body(&mut self, code: &Code) -> Result<Flow> {
        match code.hot.warm(self.tier, 0) && self.has_room_for_native_calls() {
            true => self.run_native_body(code),
            false => self.exec_block(&code.body),
        }
    }

    #[inline(never)]
    fn run_native_body(&mut self, code: &Code) -> Result<Flow> {
        // The variables have their values only at the end, so that is when to compile.
        let compiled = (code.hot.is_compiled() || self.tier != Tier::Auto)
            .then(|| code.hot.code(self, &code.body, None, false));
        let Some(compiled) = compiled.flatten() else {
            let flow = self.exec_block(&code.body)?;
            if code.hot.heat.get() == HOT {
                code.hot.code(self, &code.body, None, false);
            }
            return Ok(flow);
        };
        let mut words = compiled.new_words();
        match compiled.run(self, &code.body, &mut words, None)? {
            Ending::Finished(flow) => Ok(flow),
            Ending::Refused => {
                code.hot.note_failure(&compiled, None, self.tier);
                self.exec_block(&code.body)
            }
            Ending::Paused(point, is_failure) => {
                if is_failure {
                    code.hot.note_failure(&compiled, Some(point), self.tier);
                }
                self.resume_block(
                    &code.body,
                    &Resumption {
                        point,
                        progress_of: &|id| compiled.loop_progress(&words, id),
                    },
                )
            }
        }
    }
}
