//! What the compiler has learnt about one loop or function, and the layout of the words that
//! compiled code shares with the runtime.
//!
//! Translation runs on a plan, and records each assumption that proves too narrow. It is repeated
//! until a pass changes nothing; only then is machine code made.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::form::{Class, Form};
use crate::interp::builtin::Native;
use crate::interp::code::Code;
use crate::syntax::Name;
use crate::value::{Handle, Index, Shape, Value};

/// The position of a [`Var`] in the plan.
pub type VarId = usize;
/// One expansion of a function's body. 0 is the region's own frame.
pub type Instance = usize;

/// The shared words: these, then [`WORDS_PER_VAR`] for each variable.
pub mod word {
    /// The address of the runtime's `Activation`.
    pub const ACTIVATION: usize = 0;
    /// How many more calls may nest.
    pub const CALL_ROOM: usize = 1;
    /// How many random numbers the current statement has drawn.
    pub const DRAWS: usize = 2;
    /// Counts guards, when some are made to fail.
    pub const GUARDS: usize = 3;
    /// Operands for the runtime.
    pub const ARGS: usize = 4;
    pub const MOST_ARGS: usize = 12;
    pub const VARS: usize = ARGS + MOST_ARGS;
}

/// The words of a variable.
pub mod field {
    pub const FLAG: usize = 0;
    /// A scalar, or the address of an array's elements.
    pub const PAYLOAD: usize = 1;
    /// Rows, columns and pages.
    pub const LENGTHS: usize = 2;
    /// For `Class::Either`, 1 if it is logical; a complex number's imaginary part; the element of
    /// a 1x1 array.
    pub const EXTRA: usize = 5;
    /// How far apart the columns of an array are.
    pub const COLUMN_STEP: usize = 6;

    /// The words of a `for` loop hold its range and progress instead.
    pub const START: usize = 0;
    pub const STEP: usize = 1;
    pub const LAST: usize = 2;
    pub const COUNT: usize = 3;
    pub const BEGUN: usize = 4;
    /// Set in `BEGUN` beside a variable's number, if the progress follows from that variable.
    pub const FOLLOWS_VARIABLE: u64 = 1 << 63;
}

pub mod flag {
    /// The variable's slot holds something that does not have the planned form.
    pub const INVALID: u64 = 0;
    pub const VALID: u64 = 1;
    /// Valid, and an array that nothing else shares.
    pub const WRITABLE: u64 = 3;
    /// Not valid: a loop without passes has made the variable a 1x0 array.
    pub const EMPTY_RANGE: u64 = 2;
}

pub const WORDS_PER_VAR: usize = 7;

pub fn word_of(var: VarId, field: usize) -> usize {
    word::VARS + var * WORDS_PER_VAR + field
}

/// One step from a value to a part of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Field(Name),
    /// A variable that an anonymous function keeps.
    Captured(usize),
    /// `{...}` with so many scalar subscripts. `site` keeps different reads apart.
    Cell {
        subscripts: usize,
        site: u32,
    },
    /// `(...)` on a struct array.
    Record {
        subscripts: usize,
        site: u32,
        field: Name,
    },
}

/// A variable of the frame, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub slot: usize,
    pub path: Vec<Step>,
}

/// Takes `count` positions off the front of `subscripts`.
#[inline]
fn position(shape: &Shape, count: usize, subscripts: &mut &[u64]) -> Option<usize> {
    let (own, rest) = subscripts.split_at_checked(count)?;
    *subscripts = rest;
    match *own {
        [only] => Some(only as usize).filter(|&at| at < shape.numel()),
        [row, col] => {
            Index::single_position(&[Index::At(row as usize), Index::At(col as usize)], shape)
        }
        _ => None,
    }
}

impl Place {
    /// It has subscripts, so it is looked up each time it is used.
    pub fn is_computed(&self) -> bool {
        self.path
            .iter()
            .any(|step| matches!(step, Step::Cell { .. } | Step::Record { .. }))
    }

    /// The part of `value` that the path leads to, with subscripts counted from 0.
    #[inline]
    pub fn find<'a>(&self, mut value: &'a Value, mut subscripts: &[u64]) -> Option<&'a Value> {
        for step in &self.path {
            value = match (step, value) {
                (Step::Field(name), Value::Struct(record)) => record.get(name)?,
                (Step::Captured(k), Value::Function(handle)) => match &**handle {
                    Handle::Anonymous { captured, .. } => captured.get(*k)?.as_ref()?,
                    Handle::Named { .. } => return None,
                },
                (
                    Step::Cell {
                        subscripts: count, ..
                    },
                    Value::Cell(cells),
                ) => cells.element(position(cells.shape(), *count, &mut subscripts)?),
                (
                    Step::Record {
                        subscripts: count,
                        field,
                        ..
                    },
                    Value::Structs(array),
                ) => {
                    array.records()[position(array.shape(), *count, &mut subscripts)?].get(field)?
                }
                _ => return None,
            };
        }
        Some(value)
    }

    /// The same for writing: every container on the way is made unshared.
    #[inline]
    pub fn find_mut<'a>(
        &self,
        mut value: &'a mut Value,
        mut subscripts: &[u64],
    ) -> Option<&'a mut Value> {
        for step in &self.path {
            value = match (step, value) {
                (Step::Field(name), Value::Struct(record)) => record.get_mut(name)?,
                (
                    Step::Cell {
                        subscripts: count, ..
                    },
                    Value::Cell(cells),
                ) => {
                    let at = position(cells.shape(), *count, &mut subscripts)?;
                    cells.element_mut(at)
                }
                (
                    Step::Record {
                        subscripts: count,
                        field,
                        ..
                    },
                    Value::Structs(array),
                ) => {
                    let at = position(array.shape(), *count, &mut subscripts)?;
                    let field = array.fields().position(field)?;
                    Rc::make_mut(array).value_mut(at, field)
                }
                _ => return None,
            };
        }
        Some(value)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Place(Place),
    /// A variable of an expanded function. It exists only in registers and on the machine stack.
    Local(Instance, usize),
    /// What a native function is passed.
    Argument(Instance, usize),
    /// The progress of a `for` loop of the frame, by statement.
    Loop(u32),
}

#[derive(Clone, Debug, Default)]
pub struct Var {
    /// `None` until a value has been seen or assigned.
    pub form: Option<Form>,
    pub usage: Usage,
}

/// How the code that is being made uses a variable.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub is_used: bool,
    /// Compiled code gives it a new scalar value, which has to be copied to its slot.
    pub is_assigned: bool,
    /// Compiled code writes to its elements.
    pub is_written: bool,
    /// The runtime changes its words while the code runs.
    pub is_reloaded: bool,
    /// The code is entered only when it is valid.
    pub is_required: bool,
    /// It is global or shared with nested functions, so any call may change it.
    pub is_shared: bool,
}

/// How a statement is compiled. Failed guards move it down this list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Caution {
    /// Whole numbers are expected to stay small, and a failed guard leaves the compiled code.
    #[default]
    Optimistic,
    /// Arithmetic is in floating point, and after a failed guard the tree-walker runs the
    /// statement and the compiled code goes on.
    Careful,
    /// The tree-walker always runs it.
    Interpreted,
}

/// A function that has machine code of its own, because it calls itself.
#[derive(Clone, Debug)]
pub struct Routine {
    pub code: Rc<Code>,
    /// For each argument, the struct, cell or handle that it always is; `None` if it is passed.
    pub fixed: Vec<Option<VarId>>,
    pub nargout: usize,
    pub instance: Instance,
    pub is_unsupported: bool,
    pub first_caller: u32,
}

/// Work that compiled code asks of the tree-walker.
#[derive(Clone, Debug)]
pub struct Task {
    pub stmt: u32,
    pub job: Job,
    /// What may have changed afterwards.
    pub reloads: Vec<VarId>,
    /// It stands in for compiled code whose guard failed.
    pub is_retry: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// Run the statement. Gives its `Flow`.
    Run,
    /// Choose the branch of an `if` or `switch`. Gives its position.
    Choose,
    /// Begin a loop's next pass. Gives 1 if there is one.
    Pass,
    /// Store a scalar, which compiled code has computed, in the assignment's target.
    /// Without a class, it is complex.
    Store(Option<Class>),
}

/// A call of a library function that has no effects, or that draws random numbers.
#[derive(Clone, Debug)]
pub struct LibraryCall {
    pub native: Native,
    pub args: Vec<Class>,
    pub result: Class,
    pub is_draw: bool,
}

#[derive(Debug, Default)]
pub struct Plan {
    pub vars: IndexMap<Key, Var, FxBuildHasher>,
    pub cautions: FxHashMap<u32, Caution>,
    /// Each expansion, by the expansion and the offset where it is called.
    pub instances: IndexSet<(Instance, u32), FxBuildHasher>,
    pub draft: Draft,
    /// Set when an assumption changes during a pass.
    pub is_changed: bool,
}

/// The part of a plan that is worked out afresh for each compilation.
#[derive(Debug, Default)]
pub struct Draft {
    pub unsupported: FxHashSet<u32>,
    pub drawing: FxHashSet<u32>,
    /// Where the indexed assignments start whose right side draws a random number.
    pub drawing_on_the_right: FxHashSet<u32>,
    /// The variables that may stop being valid inside each loop.
    pub clobbers: FxHashSet<(Instance, u32, VarId)>,
    /// The variables to check before each loop of the frame, and whether for writing.
    pub hoisted: IndexSet<(u32, VarId, bool), FxBuildHasher>,
    pub routines: Vec<Routine>,
    /// The addresses of the functions that are known to call themselves.
    pub recursive: FxHashSet<*const Code>,
    pub tasks: Vec<Task>,
    pub library_calls: Vec<LibraryCall>,
    /// The expanded functions, whose constants compiled code points into.
    pub expanded: Vec<Rc<Code>>,
    /// The statements that expand a function, and so may waste much work when a guard fails.
    pub calling: FxHashSet<u32>,
    /// Roughly the nanoseconds that one pass saves over the tree-walker.
    pub gain: i64,
}

impl Plan {
    pub fn var(&mut self, key: Key) -> VarId {
        let entry = self.vars.entry(key);
        let var = entry.index();
        entry.or_default();
        self.note(var, |usage| usage.is_used = true);
        var
    }

    pub fn place(&self, var: VarId) -> Option<&Place> {
        match self.vars.get_index(var)?.0 {
            Key::Place(place) => Some(place),
            _ => None,
        }
    }

    pub fn note(&mut self, var: VarId, change: impl FnOnce(&mut Usage)) {
        let before = self.vars[var].usage;
        change(&mut self.vars[var].usage);
        self.is_changed |= before != self.vars[var].usage;
    }

    /// Widens a variable to hold `form` too, and gives the result; `None` if no form covers both.
    pub fn admit(&mut self, var: VarId, form: Form) -> Option<Form> {
        let known = &mut self.vars[var].form;
        let joined = match known {
            Some(known) => known.join(&form)?,
            None => form,
        };
        self.is_changed |= known.replace(joined.clone()).as_ref() != Some(&joined);
        Some(joined)
    }

    pub fn instance(&mut self, caller: Instance, site: u32) -> Instance {
        self.instances.insert_full((caller, site)).0 + 1
    }

    pub fn caution(&self, stmt: u32) -> Caution {
        match self.draft.unsupported.contains(&stmt) {
            true => Caution::Interpreted,
            false => self.cautions.get(&stmt).copied().unwrap_or_default(),
        }
    }
}
