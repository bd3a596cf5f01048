//! Variables. Each running piece of code has a frame: a window of slots on one stack.
//!
//! A function's frame owns a workspace. A script or `eval` string has a frame too, but it borrows
//! the variables that it names from its caller's workspace and gives them back when it ends. So
//! all code reaches its variables by slot, and only `exist`, `load` and the like go by name.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Interpreter;
use super::code::{Code, Environment, Role, SharedCell};
use crate::error::Location;
use crate::syntax::{self, Name, Span, ast};
use crate::value::Value;

#[derive(Clone, Debug, Default)]
pub enum Slot {
    #[default]
    Empty,
    Own(Value),
    Shared(SharedCell),
}

const _: () = assert!(size_of::<Slot>() == 16);

impl Slot {
    #[inline]
    pub fn get(&self) -> Option<Value> {
        match self {
            Slot::Empty => None,
            Slot::Own(value) => Some(value.clone()),
            Slot::Shared(cell) => cell.borrow().clone(),
        }
    }

    #[inline]
    pub fn is_defined(&self) -> bool {
        match self {
            Slot::Empty => false,
            Slot::Own(_) => true,
            Slot::Shared(cell) => cell.borrow().is_some(),
        }
    }

    #[inline]
    pub fn set(&mut self, value: Value) {
        match self {
            Slot::Shared(cell) => drop(cell.replace(Some(value))),
            _ => *self = Slot::Own(value),
        }
    }

    #[inline]
    pub fn set_number(&mut self, x: f64) {
        match self {
            Slot::Own(Value::Num(old)) => *old = x,
            _ => self.set(Value::Num(x)),
        }
    }

    /// Lends the variable out for a change in place.
    #[inline]
    pub fn update<R>(&mut self, change: impl FnOnce(&mut Option<Value>) -> R) -> R {
        let mut variable = match std::mem::take(self) {
            Slot::Empty => None,
            Slot::Own(value) => Some(value),
            Slot::Shared(cell) => {
                *self = Slot::Shared(cell.clone());
                cell.take()
            }
        };
        let result = change(&mut variable);
        if let Some(value) = variable {
            self.set(value);
        }
        result
    }

    /// Makes the slot stand for a global, which takes the slot's value if it has none.
    pub fn link_to(&mut self, global: &SharedCell) {
        if let Slot::Own(local) = std::mem::replace(self, Slot::Shared(global.clone())) {
            global.borrow_mut().get_or_insert(local);
        }
    }

    /// Turns the slot into one that others can share.
    pub fn share(&mut self) -> SharedCell {
        let cell = match std::mem::take(self) {
            Slot::Shared(cell) => cell,
            own => Rc::new(RefCell::new(own.get())),
        };
        *self = Slot::Shared(cell.clone());
        cell
    }
}

#[derive(Debug)]
pub struct Frame {
    pub code: Rc<Code>,
    pub base: usize,
    pub workspace: Workspace,
    /// Where the frame below made this call.
    pub call_site: Span,
    pub nargin: usize,
    pub nargout: usize,
    /// Bit `k` is set if the caller has `~` for output `k`.
    pub ignored_outputs: u64,
    pub environment: Option<Rc<Environment>>,
    /// Counts the changes by name to the workspace that it owns, which compiled code cannot foresee.
    pub named_changes: u32,
    /// Variables that the owner's code does not name.
    pub overflow: Option<Box<IndexMap<Name, Slot, FxBuildHasher>>>,
}

impl Frame {
    #[inline]
    pub fn new(code: Rc<Code>, base: usize, workspace: Workspace, call_site: Span) -> Frame {
        Frame {
            code,
            base,
            workspace,
            call_site,
            nargin: 0,
            nargout: 0,
            ignored_outputs: 0,
            environment: None,
            named_changes: 0,
            overflow: None,
        }
    }
}

/// A set of variables, known by the position of the frame that owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Workspace(pub(super) usize);

impl Workspace {
    pub const BASE: Workspace = Workspace(0);
}

/// Few programs ask for this, so the call is parsed again instead of being kept.
fn written_arguments(code: &Code, call: Span) -> Vec<String> {
    let text = code.source.text.get(call.range()).unwrap_or_default();
    let body = syntax::parse(text, &|_| false)
        .map(|program| program.body)
        .unwrap_or_default();
    if let Some(ast::StmtKind::Expr { expr, .. }) = body.first().map(|stmt| &stmt.kind)
        && let ast::ExprKind::Index(_, path) = &expr.kind
        && let Some(ast::Access::Paren(args)) = path.last()
    {
        return args.iter().map(|arg| syntax::unparse(arg, text)).collect();
    }
    Vec::new()
}

impl Interpreter {
    #[inline]
    pub(super) fn slot(&self, slot: usize) -> &Slot {
        &self.stack[self.base + slot]
    }

    #[inline]
    pub(super) fn slot_mut(&mut self, slot: usize) -> &mut Slot {
        &mut self.stack[self.base + slot]
    }

    #[inline]
    pub(super) fn frame(&self) -> &Frame {
        self.frames.last().expect("the base frame is never popped")
    }

    pub fn workspace(&self) -> Workspace {
        self.frame().workspace
    }

    /// The workspace from which the current function was called.
    pub fn caller_workspace(&self) -> Workspace {
        self.frames[self.workspace().0.saturating_sub(1)].workspace
    }

    /// The frame of the function that owns a workspace; `None` for the base workspace.
    pub fn function_frame(&self, workspace: Workspace) -> Option<&Frame> {
        (workspace != Workspace::BASE).then(|| &self.frames[workspace.0])
    }

    /// The arguments of the library call that is running, as text.
    pub fn argument_texts(&self) -> Vec<String> {
        written_arguments(&self.frame().code, self.call_site)
    }

    /// The arguments with which the running function was called, as text.
    pub fn caller_argument_texts(&self) -> Vec<String> {
        let owner = self.workspace().0;
        if let Some((frame, name)) = &self.functions.classes.displayed
            && *frame == owner
        {
            return vec![name.to_string()];
        }
        written_arguments(
            &self.frames[owner.saturating_sub(1)].code,
            self.frames[owner].call_site,
        )
    }

    /// The running code, innermost first.
    pub fn running_code(&self) -> impl Iterator<Item = &Rc<Code>> {
        self.frames.iter().rev().map(|frame| &frame.code)
    }

    /// The call stack, innermost first, when the current frame is at `span`.
    pub fn backtrace(&self, mut span: Span) -> Vec<Location> {
        let location = |frame: &Frame| Location {
            source: frame.code.source.clone(),
            span: std::mem::replace(&mut span, frame.call_site),
            name: frame.code.name.clone(),
        };
        self.frames[1..].iter().rev().map(location).collect()
    }

    /// Where on the stack the newest frame that names the variable keeps it.
    fn stack_position(&self, workspace: Workspace, name: &str) -> Option<usize> {
        let members = self.frames[workspace.0..].iter().rev();
        members
            .filter(|frame| frame.workspace == workspace)
            .find_map(|frame| Some(frame.base + frame.code.names.get_index_of(name)?))
    }

    fn named_slot(&self, workspace: Workspace, name: &str) -> Option<&Slot> {
        match self.stack_position(workspace, name) {
            Some(position) => Some(&self.stack[position]),
            None => self.frames[workspace.0].overflow.as_ref()?.get(name),
        }
    }

    pub(super) fn named_slot_mut(&mut self, workspace: Workspace, name: &Name) -> &mut Slot {
        let owner = &mut self.frames[workspace.0];
        owner.named_changes = owner.named_changes.wrapping_add(1);
        match self.stack_position(workspace, name) {
            Some(position) => &mut self.stack[position],
            None => {
                let overflow = self.frames[workspace.0].overflow.get_or_insert_default();
                overflow.entry(name.clone()).or_default()
            }
        }
    }

    pub fn variable_in(&self, workspace: Workspace, name: &str) -> Option<Value> {
        self.named_slot(workspace, name)?.get()
    }

    pub fn set_variable_in(&mut self, workspace: Workspace, name: &str, value: Value) {
        self.named_slot_mut(workspace, &name.into()).set(value);
    }

    /// A variable of the current workspace.
    pub fn variable(&self, name: &str) -> Option<Value> {
        self.variable_in(self.workspace(), name)
    }

    pub fn set_variable(&mut self, name: &str, value: Value) {
        self.set_variable_in(self.workspace(), name, value);
    }

    /// Removes a variable. A global lives on for those who declare it.
    pub fn clear_variable(&mut self, name: &str) {
        *self.named_slot_mut(self.workspace(), &name.into()) = Slot::Empty;
    }

    /// The variables of the current workspace, sorted.
    pub fn variable_names(&self) -> Vec<Name> {
        let workspace = self.workspace();
        let members = self
            .frames
            .iter()
            .filter(|frame| frame.workspace == workspace);
        let overflow = self.frames[workspace.0]
            .overflow
            .iter()
            .flat_map(|more| more.keys());
        let is_variable = |name: &&Name| {
            !name.starts_with('~')
                && self
                    .named_slot(workspace, name)
                    .is_some_and(Slot::is_defined)
        };
        let candidates = members.flat_map(|frame| &frame.code.names).chain(overflow);
        let mut names: Vec<Name> = candidates.filter(is_variable).cloned().collect();
        names.sort();
        names.dedup();
        names
    }

    pub fn is_global(&self, name: &str) -> bool {
        match (
            self.named_slot(self.workspace(), name),
            self.globals.get(name),
        ) {
            (Some(Slot::Shared(own)), Some(global)) => Rc::ptr_eq(own, global),
            _ => false,
        }
    }

    /// Links a name of the current workspace to the global of that name. If that is new, it takes
    /// the local value if there is one.
    pub fn declare_global(&mut self, name: &Name) -> SharedCell {
        let cell = self.globals.entry(name.clone()).or_default().clone();
        self.named_slot_mut(self.workspace(), name).link_to(&cell);
        cell
    }

    pub fn global_names(&self) -> Vec<Name> {
        self.globals.keys().cloned().collect()
    }

    pub fn clear_global(&mut self, name: &str) {
        if self.is_global(name) {
            self.clear_variable(name);
        }
        if let Some(cell) = self.globals.remove(name) {
            cell.take();
        }
    }

    /// Starts a script's frame with the variables that it borrows.
    pub(super) fn enter_script(&mut self, code: &Rc<Code>, workspace: Workspace, call_site: Span) {
        debug_assert_eq!(code.role, Role::Script);
        let base = self.stack.len();
        for name in &code.names {
            let borrowed = std::mem::take(self.named_slot_mut(workspace, name));
            self.stack.push(borrowed);
        }
        let mut frame = Frame::new(code.clone(), base, workspace, call_site);
        frame.environment = self.frames[workspace.0].environment.clone();
        self.frames.push(frame);
        self.base = base;
    }

    pub(super) fn leave_script(&mut self) {
        let frame = self.frames.pop().expect("a script is running");
        for (slot, name) in frame.code.names.iter().enumerate() {
            let returned = std::mem::take(&mut self.stack[frame.base + slot]);
            *self.named_slot_mut(frame.workspace, name) = returned;
        }
        self.stack.truncate(frame.base);
        self.base = self.frame().base;
    }
}
