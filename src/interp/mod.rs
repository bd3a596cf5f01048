//! The tree-walker, which defines the language. It is handed its library and its host.

mod advice;
mod apply;
mod assign;
mod builtin;
mod call;
mod classes;
mod cleanup;
mod code;
mod completion;
mod declare;
mod echo;
mod eval;
mod exec;
mod figures;
mod frame;
mod host;
mod jit;
mod lookup;
mod loops;
mod messages;
mod operators;
mod profiler;
mod quick;
mod resolve;
mod run;
mod signature;
mod wide_literal;

use crate::value::Value;
use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustc_hash::{FxHashMap, FxHashSet};

pub use crate::resources::stack::STACK_SIZE;
pub use builtin::{Body, Builtin, Call, NativeFn};
pub use classes::select;
pub use code::{Callee, Code, Role};
pub use completion::Completions;
pub use frame::{Frame, Workspace};
pub use host::{Host, Recorder, Stream};
pub use jit::Tier;
pub use lookup::{Library, Topic};
pub use messages::{WarningState, Warnings};
pub use profiler::{Profiler, Timing};
pub use signature::{Adapter, Dim, FromArg, IntoResults, Rest, Text, convert_arg};

use crate::error::{Cause, Error, Result};
use crate::format::Style;
use crate::resources::heap;
use crate::syntax::{Name, Source, Span};
use code::SharedCell;
use frame::Slot;

pub struct Interpreter {
    stack: Vec<Slot>,
    /// Where the slots of the running code start.
    base: usize,
    frames: Vec<Frame>,
    globals: FxHashMap<Name, SharedCell>,
    functions: lookup::Functions,
    field_names: RefCell<FxHashSet<Name>>,
    /// What `end` stands for in the subscript that is being evaluated.
    end_value: Option<usize>,
    /// The library call or operator that is running.
    call_site: Span,
    try_depth: usize,
    /// The text that `eval` just ran ended in `return`.
    eval_returned: bool,
    /// The latest subscripts were all scalars.
    read_one_element: bool,
    /// The reads in listings that have been warned about, by source and offset.
    deferred_sites: Vec<(usize, u32)>,
    /// Compiled code is making a library call that the tree-walker repeats if it fails or warns.
    is_speculating: bool,
    /// The random numbers that compiled code drew for a statement before it gave up on it.
    replayed_draws: VecDeque<Value>,
    /// Where output goes during `evalc`.
    captured: Option<Vec<u8>>,
    echo: echo::Echo,
    interrupt: Arc<AtomicBool>,
    cleanups: cleanup::CleanupQueue,
    library_state: FxHashMap<TypeId, Box<dyn Any>>,

    pub host: Box<dyn Host>,
    pub tier: Tier,
    pub profiler: Profiler,
    pub style: Style,
    pub warnings: Warnings,
    pub last_error: Option<Error>,
    pub max_recursion_depth: usize,
    /// An uncaught error ends the program, so nobody looks at the variables after one.
    pub errors_are_fatal: bool,
    /// The program's name, then its arguments.
    pub arguments: Vec<String>,
}

impl Interpreter {
    pub fn new(library: Library, host: Box<dyn Host>) -> Interpreter {
        let field_names = RefCell::default();
        let unit = resolve::Unit {
            source: Rc::new(Source::inline("")),
            is_listing: false,
            field_names: &field_names,
        };
        let base_frame = Frame::new(
            unit.script(&[], None, Rc::default()),
            0,
            Workspace::BASE,
            Span::default(),
        );
        Interpreter {
            stack: Vec::new(),
            base: 0,
            frames: vec![base_frame],
            globals: FxHashMap::default(),
            functions: lookup::Functions::new(library),
            field_names,
            end_value: None,
            call_site: Span::default(),
            try_depth: 0,
            eval_returned: false,
            read_one_element: false,
            deferred_sites: Vec::new(),
            is_speculating: false,
            replayed_draws: VecDeque::new(),
            captured: None,
            echo: echo::Echo::default(),
            tier: Tier::default(),
            interrupt: Arc::default(),
            cleanups: Rc::default(),
            library_state: FxHashMap::default(),
            host,
            profiler: Profiler::default(),
            style: Style::default(),
            warnings: Warnings::default(),
            last_error: None,
            max_recursion_depth: 256,
            errors_are_fatal: false,
            arguments: Vec::new(),
        }
    }

    /// State that a part of the library keeps between calls, such as its open files.
    /// It is dropped with the interpreter.
    pub fn state<T: Any + Default>(&mut self) -> &mut T {
        let entry = self.library_state.entry(TypeId::of::<T>());
        let state = entry.or_insert_with(|| Box::new(T::default()));
        state.downcast_mut().expect("state is filed under its type")
    }

    /// Setting this flag, from any thread, stops the running code.
    pub fn interrupt_flag(&self) -> Arc<AtomicBool> {
        self.interrupt.clone()
    }

    /// Long-running library functions call this now and then.
    #[inline]
    pub fn check_interrupt(&self) -> Result<()> {
        match self.interrupt.load(Ordering::Relaxed) {
            true => self.heed_interrupt(),
            false => Ok(()),
        }
    }

    /// The heap's alarm uses the same flag as Ctrl-C.
    #[cold]
    fn heed_interrupt(&self) -> Result<()> {
        self.interrupt.store(false, Ordering::Relaxed);
        match heap::take_alarm() {
            true if heap::has_room(0) => Ok(()),
            true => Err(Error::out_of_memory()),
            false => Err(Error::new("interrupted").because(Cause::Interrupt)),
        }
    }

    /// Ends the program: the variables go, their cleanups run, and the output is flushed.
    pub fn finish(&mut self) {
        self.frames[0].overflow = None;
        self.globals.clear();
        self.run_cleanups();
        self.library_state.clear();
        self.host.flush();
    }
}
