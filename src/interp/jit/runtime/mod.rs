//! Running compiled code.
//!
//! Compiled code never touches a `Value`. It sees an array of words: scalars are copied in and
//! out, and arrays are described by address and size. Every assignment is written through to its
//! word, so the code can stop anywhere without saving registers.
//!
//! This is the one module of the native tier that is `unsafe`, for these reasons:
//! - An array's address stays good because nothing but the functions here runs while compiled code
//!   does, and each of them reloads the variables that it may have changed. If the tree-walker
//!   reached a variable by name, which cannot be foreseen, the code is left instead.
//! - Compiled code writes only to arrays that were unshared when they were loaded.
//! - Every subscript is guarded against the lengths in the words.

mod entry_points;

use std::cell::RefCell;
use std::rc::Rc;

use cranelift_jit::JITModule;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::binding::{Binding, complex_value, scalar_value, with_variable};
use super::form::{Class, Form};
use super::plan::{Job, LibraryCall, Place, Task, VarId, field, flag, word, word_of};
use super::resume::{Point, Stage, find_statement};
use crate::error::{At, Result};
use crate::interp::Interpreter;
use crate::interp::code::{Code, Stmt, StmtKind};
use crate::interp::exec::Flow;
use crate::interp::frame::Slot;
use crate::interp::loops::{Columns, Progress};
use crate::resources::shielded;
use crate::value::{Range, Tensor, Value};
pub use entry_points::*;

/// How compiled code ends: one of these, plus `STATEMENT` times a statement's number.
pub mod exit {
    pub const FINISHED: u64 = 0;
    pub const RETURNED: u64 = 1;
    /// A task has said where to go on.
    pub const ORDERED: u64 = 2;
    pub const BEFORE_STATEMENT: u64 = 3;
    pub const BEFORE_PASS: u64 = 4;
    pub const STATEMENT: u64 = 8;
}

/// What a task gives when compiled code must end with [`exit::ORDERED`].
pub const LEAVE: u64 = u64::MAX;

pub struct Compiled {
    pub module: Option<JITModule>,
    pub entry: *const u8,
    pub word_count: usize,
    /// By variable; `None` for those that are no places.
    pub bindings: Vec<Option<Binding>>,
    pub loaded_at_entry: Vec<VarId>,
    pub assigned: Vec<VarId>,
    /// The variable whose words hold the progress of each `for` loop.
    pub loops: FxHashMap<u32, VarId>,
    pub tasks: Vec<Task>,
    pub library_calls: Vec<LibraryCall>,
    /// Keeps alive the constants that the code points into.
    pub _expanded: Vec<Rc<Code>>,
    /// How many more failures each statement with a call may have before the code is made again.
    pub retries_left: RefCell<FxHashMap<u32, u32>>,
    pub generation: u64,
}

impl std::fmt::Debug for Compiled {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Compiled").finish_non_exhaustive()
    }
}

impl Drop for Compiled {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: whoever runs the code holds a reference to `self`.
            unsafe { module.free_memory() }
        }
    }
}

pub enum Ending {
    /// A variable that the code requires does not have its form.
    Refused,
    Finished(Flow),
    /// The tree-walker goes on at this point. With `true`, a guard failed there.
    Paused(Point, bool),
}

pub struct Activation<'a> {
    interp: &'a mut Interpreter,
    compiled: &'a Compiled,
    /// The statements that were compiled.
    region: &'a [Stmt],
    words: &'a mut [u64],
    /// The outermost loop's, if it is not over a range.
    progress: Option<&'a mut Progress>,
    order: Option<Result<Ending>>,
    draws: Vec<Value>,
    /// The expanded ranges in use. A recursive call may replace those that the bindings remember.
    ranges: FxHashMap<VarId, Tensor<f64>>,
}

impl Compiled {
    /// Runs the code on the current frame. Afterwards `loop_progress` can read the words.
    pub fn run(
        &self,
        interp: &mut Interpreter,
        region: &[Stmt],
        words: &mut [u64],
        progress: Option<&mut Progress>,
    ) -> Result<Ending> {
        words[word::CALL_ROOM] = interp
            .max_recursion_depth
            .saturating_sub(interp.frames.len()) as u64;
        let mut activation = Activation {
            interp,
            compiled: self,
            region,
            words,
            progress,
            order: None,
            draws: Vec::new(),
            ranges: FxHashMap::default(),
        };
        for &var in &self.loaded_at_entry {
            let is_expected = activation.load(var);
            let is_required = activation.binding(var).usage.is_required;
            if !is_expected
                || is_required && activation.words[word_of(var, field::FLAG)] == flag::INVALID
            {
                return Ok(Ending::Refused);
            }
        }
        // SAFETY: `entry` was compiled with this signature and for these bindings, and the
        // activation outlives the call.
        let code = unsafe {
            let entry =
                std::mem::transmute::<*const u8, extern "C" fn(*mut u64) -> u64>(self.entry);
            let activation = &raw mut activation;
            let words = (*activation).words.as_mut_ptr();
            words.add(word::ACTIVATION).write(activation as u64);
            entry(words)
        };
        if let Some(order) = activation.order.take() {
            return order;
        }
        activation.spill();
        let id = (code / exit::STATEMENT) as u32;
        let stage = match code % exit::STATEMENT {
            exit::FINISHED => return Ok(Ending::Finished(Flow::Next)),
            exit::RETURNED => return Ok(Ending::Finished(Flow::Return)),
            exit::BEFORE_STATEMENT => Stage::Start,
            _ => Stage::BeforePass,
        };
        Ok(Ending::Paused(
            Point { id, stage },
            !activation.excuse_shared_arrays(),
        ))
    }

    pub fn new_words(&self) -> SmallVec<[u64; 128]> {
        smallvec![0; self.word_count]
    }

    /// How far a loop had come when the code ended.
    pub fn loop_progress(&self, words: &[u64], id: u32) -> Progress {
        let Some(&var) = self.loops.get(&id) else {
            return Progress {
                columns: Columns::Endless,
                count: usize::MAX,
                begun: 1,
            };
        };
        let word = |field| words[word_of(var, field)];
        let [start, step, last] =
            [field::START, field::STEP, field::LAST].map(|field| f64::from_bits(word(field)));
        let count = word(field::COUNT) as usize;
        let begun = match word(field::BEGUN) {
            begun if begun & field::FOLLOWS_VARIABLE == 0 => begun as usize,
            marked => {
                let current = words
                    [word_of((marked ^ field::FOLLOWS_VARIABLE) as VarId, field::PAYLOAD)]
                    as i64;
                ((current - start as i64) / step as i64) as usize + 1
            }
        };
        Progress {
            columns: Columns::Range(Range {
                start,
                step,
                last,
                limit: last,
                len: count,
            }),
            count,
            begun,
        }
    }
}

pub fn write_range(words: &mut [u64], var: VarId, range: &Range, begun: usize) {
    let fields = [
        range.start.to_bits(),
        range.step.to_bits(),
        range.last.to_bits(),
        range.len as u64,
        begun as u64,
    ];
    words[word_of(var, field::START)..][..fields.len()].copy_from_slice(&fields);
}

impl<'a> Activation<'a> {
    /// # Safety
    /// `words` must be those of running compiled code, which is the caller.
    unsafe fn of(words: *mut u64) -> &'a mut Activation<'a> {
        // SAFETY: `Compiled::run` put its address there, and does not use it meanwhile.
        unsafe { &mut *(words.add(word::ACTIVATION).read() as *mut Activation) }
    }

    #[inline]
    fn binding(&self, var: VarId) -> &'a Binding {
        self.compiled.bindings[var]
            .as_ref()
            .expect("only places are loaded and stored")
    }

    /// Sets a place's words from the frame. False if it has become shared against the plan.
    #[inline]
    fn load(&mut self, var: VarId) -> bool {
        let binding = self.binding(var);
        let (args, own) = self.words.split_at_mut(word_of(var, 0));
        let (subscripts, slot) = (
            &args[word::ARGS..word::VARS],
            self.interp.slot_mut(binding.place.slot),
        );
        let is_expected = binding.usage.is_shared || !matches!(slot, Slot::Shared(_));
        own[field::FLAG] = with_variable(slot, |variable| {
            let Some(value) = variable
                .as_deref()
                .and_then(|variable| binding.place.find(variable, subscripts))
            else {
                return u64::from(binding.form == Form::Absent);
            };
            let Some(valid) = binding.describe(value, own) else {
                binding.note_misfit(value, own);
                return flag::INVALID;
            };
            if let (Value::Range(_), Some((_, elements))) =
                (value, &*binding.expanded_range.borrow())
            {
                self.ranges.insert(var, elements.clone());
            }
            let part = variable
                .filter(|_| binding.usage.is_written)
                .and_then(|variable| binding.place.find_mut(variable, subscripts));
            part.and_then(|part| binding.claim(part))
                .map_or(valid, |address| {
                    own[field::PAYLOAD] = address;
                    flag::WRITABLE
                })
        });
        is_expected
    }

    /// Replaces what a place holds. A part of a variable must exist already.
    #[inline]
    fn put(&mut self, place: &Place, value: Value) -> bool {
        let slot = self.interp.slot_mut(place.slot);
        match value {
            Value::Num(x) if place.path.is_empty() => slot.set_number(x),
            _ if place.path.is_empty() => slot.set(value),
            _ => {
                let subscripts = &self.words[word::ARGS..word::VARS];
                let replace = |variable: Option<&mut Value>| {
                    place
                        .find_mut(variable?, subscripts)
                        .map(|part| *part = value)
                };
                return with_variable(slot, replace).is_some();
            }
        }
        true
    }

    /// Copies the scalars that compiled code assigns to the frame.
    fn spill(&mut self) {
        for &var in &self.compiled.assigned {
            let (binding, own) = (self.binding(var), &self.words[word_of(var, 0)..]);
            let value = match (own[field::FLAG], &binding.form) {
                (flag::EMPTY_RANGE, _) => Tensor::<f64>::row(Vec::new()).into(),
                (flag::VALID, Form::Complex) => {
                    complex_value(own[field::PAYLOAD], own[field::EXTRA])
                }
                (
                    flag::VALID,
                    Form::Scalar {
                        class: Class::Either,
                        ..
                    },
                ) if own[field::EXTRA] == 1 => {
                    scalar_value(Class::Logical, false, own[field::PAYLOAD])
                }
                (flag::VALID, &Form::Scalar { class, whole }) => {
                    scalar_value(class, whole, own[field::PAYLOAD])
                }
                _ => continue,
            };
            self.put(&binding.place, value);
        }
    }

    /// Whether a shared array may be why a guard failed. It will be copied in time from now on.
    fn excuse_shared_arrays(&self) -> bool {
        let is_shared = |binding: &&Binding| {
            binding.usage.is_written && self.words[word_of(binding.var, field::FLAG)] == flag::VALID
        };
        let shared = self.compiled.bindings.iter().flatten().filter(is_shared);
        shared
            .filter(|binding| !binding.is_unshared_early.replace(true))
            .count()
            > 0
    }

    fn perform(&mut self, task: &Task) -> Result<Stage> {
        let stmt = find_statement(self.region, task.stmt);
        let interp = &mut *self.interp;
        Ok(match (task.job, &stmt.kind) {
            (Job::Choose, _) => Stage::Chose(interp.choose_branch(stmt)?),
            (Job::Pass, StmtKind::Loop(looping)) => {
                let mut endless = Progress {
                    columns: Columns::Endless,
                    count: usize::MAX,
                    begun: 1,
                };
                let outermost = self
                    .progress
                    .as_deref_mut()
                    .filter(|_| self.region[0].id == stmt.id);
                Stage::Began(
                    interp
                        .begin_pass(&looping.header, outermost.unwrap_or(&mut endless))
                        .at(stmt.span)?,
                )
            }
            (Job::Store(class), StmtKind::Assign(assignment)) => {
                let (re, im) = (self.words[word::ARGS], self.words[word::ARGS + 1]);
                let value = class.map_or_else(
                    || complex_value(re, im),
                    |class| scalar_value(class, false, re),
                );
                interp.store(&assignment.target, value).at(stmt.span)?;
                Stage::Ran(Flow::Next)
            }
            _ => Stage::Ran(interp.exec(stmt)?),
        })
    }

    fn run_task(&mut self, task: &Task) -> std::result::Result<u64, Result<Ending>> {
        self.spill();
        let named_changes =
            |interp: &Interpreter| interp.frames[interp.workspace().0].named_changes;
        let named_before = named_changes(self.interp);
        let stage = shielded(|| self.perform(task)).map_err(Err)?;
        let mut is_sound = named_changes(self.interp) == named_before
            && self.interp.functions.generation == self.compiled.generation;
        if task.is_retry {
            self.excuse_shared_arrays();
            if let Some(left) = self.compiled.retries_left.borrow_mut().get_mut(&task.stmt) {
                *left = left.saturating_sub(1);
                is_sound &= *left > 0;
            }
        }
        if !is_sound || !task.reloads.iter().all(|&var| self.load(var)) {
            return Err(Ok(Ending::Paused(
                Point {
                    id: task.stmt,
                    stage,
                },
                true,
            )));
        }
        Ok(match stage {
            Stage::Ran(flow) => flow as u64,
            Stage::Chose(branch) => branch as u64,
            Stage::Began(more) => more.into(),
            Stage::Start | Stage::BeforePass => 0,
        })
    }
}
