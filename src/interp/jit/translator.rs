//! The state of one pass over a loop or function, and its control flow.

use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use cranelift_codegen::ir::{Block, FuncRef, InstBuilder, Value as Register};
use cranelift_frontend::Variable;
use rustc_hash::FxHashMap;

use super::array::{Array, Numeric};
use super::complex::Complex;
use super::emit::{Emitter, Int, Lowered, Stop};
use super::plan::{Instance, Plan, VarId};
use crate::interp::Interpreter;
use crate::interp::code::Code;

/// What an expression gives.
#[derive(Clone)]
pub enum Operand {
    Numeric(Numeric),
    Complex(Complex),
    /// The elements of a diagonal matrix, zeros included.
    Diagonal(Array),
    /// A place whose value has not been looked at, with the subscripts on its path.
    Place(VarId, Vec<Int>),
}

impl From<super::scalar::Scalar> for Operand {
    fn from(scalar: super::scalar::Scalar) -> Operand {
        Operand::Numeric(Numeric::Scalar(scalar))
    }
}

/// What is certain about a variable at a point in the code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    #[default]
    Unknown,
    Valid,
    Writable,
}

#[derive(Clone, Debug, Default)]
pub struct Known(Vec<Certainty>);

impl Known {
    pub fn get(&self, var: VarId) -> Certainty {
        self.0.get(var).copied().unwrap_or_default()
    }

    pub fn set(&mut self, var: VarId, certainty: Certainty) {
        self.0.resize(self.0.len().max(var + 1), Certainty::Unknown);
        self.0[var] = certainty;
    }

    pub fn vars(&self) -> std::ops::Range<VarId> {
        0..self.0.len()
    }

    fn meet(&mut self, other: &Known) {
        self.0
            .iter_mut()
            .enumerate()
            .for_each(|(var, own)| *own = other.get(var).min(*own));
    }
}

/// A block that is jumped to, by its position in the translator's list.
#[derive(Clone, Copy, Debug)]
pub struct Label(usize);

#[derive(Clone, Copy, Debug)]
pub struct OpenLoop {
    pub stmt: u32,
    /// Where `break` goes.
    pub after: Label,
    /// Where `continue` goes.
    pub again: Label,
    pub branch_depth: usize,
}

/// The code whose statements are being translated.
pub struct Scope {
    pub code: Rc<Code>,
    pub instance: Instance,
    /// Parameters and kept variables that the code never assigns, by slot.
    pub bound: FxHashMap<usize, Operand>,
    /// `nargin` and `nargout` of an expanded function.
    pub counts: Option<(usize, usize)>,
    /// Where `return` goes in an expanded function.
    pub exit: Option<Label>,
    pub loops: Vec<OpenLoop>,
    /// How many `if` and `switch` branches are open.
    pub branch_depth: usize,
}

impl Scope {
    pub fn new(code: Rc<Code>, instance: Instance) -> Scope {
        Scope {
            code,
            instance,
            bound: FxHashMap::default(),
            counts: None,
            exit: None,
            loops: Vec::new(),
            branch_depth: 0,
        }
    }
}

/// The machine's copy of a variable.
#[derive(Clone, Copy, Debug)]
pub struct Registers {
    pub value: Variable,
    pub imaginary: Variable,
    /// For the variables of expanded functions: whether it is set, and an array's rows and columns.
    pub is_set: Variable,
    pub lengths: [Variable; 2],
}

pub struct Translator<'a> {
    pub emitter: Emitter<'a>,
    pub interp: &'a mut Interpreter,
    pub plan: &'a mut Plan,
    /// The native functions, in the order of the plan's routines.
    pub routines: &'a [FuncRef],
    /// The region's own code or the native function comes first, then those expanded inside it.
    pub scopes: Vec<Scope>,
    /// `None` where the code cannot be reached.
    pub known: Option<Known>,
    pub labels: Vec<(Block, Option<Known>)>,
    pub registers: FxHashMap<VarId, Registers>,
    /// The stack space of the array variables of expanded functions.
    pub storage: FxHashMap<VarId, cranelift_codegen::ir::StackSlot>,
    /// How many more calls may nest below the first scope.
    pub call_room: Register,
    /// The statement of the region that is being translated.
    pub statement: u32,
    /// The bounds of the variables of the open `for` loops, which spare most checks of subscripts.
    pub counted_bounds: FxHashMap<VarId, (i64, i64)>,
    pub end_value: Option<Int>,
    /// The frame is as it will be when the code is entered, so what is valid now can be required.
    pub is_entry_sample: bool,
    /// How many more statements may be expanded.
    pub budget: usize,
}

impl<'a> Deref for Translator<'a> {
    type Target = Emitter<'a>;

    fn deref(&self) -> &Emitter<'a> {
        &self.emitter
    }
}

impl<'a> DerefMut for Translator<'a> {
    fn deref_mut(&mut self) -> &mut Emitter<'a> {
        &mut self.emitter
    }
}

impl Translator<'_> {
    pub fn scope(&self) -> &Scope {
        self.scopes.last().expect("there is always a scope")
    }

    pub fn scope_mut(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("there is always a scope")
    }

    /// The statements belong to the interpreter's frame, so the tree-walker can run any of them.
    pub fn is_in_frame(&self) -> bool {
        self.scope().instance == 0
    }

    pub fn certainty(&self, var: VarId) -> Certainty {
        self.known
            .as_ref()
            .map_or(Certainty::Unknown, |known| known.get(var))
    }

    pub fn learn(&mut self, var: VarId, certainty: Certainty) {
        if let Some(known) = &mut self.known {
            known.set(var, certainty);
        }
    }

    pub fn gain(&mut self, nanoseconds: i64) {
        self.plan.draft.gain += nanoseconds;
    }

    pub fn label(&mut self) -> Label {
        let block = self.builder.create_block();
        self.labels.push((block, None));
        Label(self.labels.len() - 1)
    }

    /// The label's block, for a jump from here.
    pub fn edge_to(&mut self, label: Label) -> Block {
        let (block, at_label) = &mut self.labels[label.0];
        match (at_label.as_mut(), &self.known) {
            (Some(at_label), Some(here)) => at_label.meet(here),
            (None, here) => at_label.clone_from(here),
            (Some(_), None) => {}
        }
        *block
    }

    pub fn jump(&mut self, label: Label) {
        let block = self.edge_to(label);
        self.ins().jump(block, &[]);
    }

    pub fn branch(&mut self, condition: Register, yes: Label, no: Label) {
        let (yes, no) = (self.edge_to(yes), self.edge_to(no));
        self.ins().brif(condition, yes, &[], no, &[]);
    }

    /// Goes on at a label, after the last jump to it. The current block must have ended.
    pub fn land(&mut self, label: Label) {
        let (block, known) = &mut self.labels[label.0];
        let block = *block;
        self.known = known.take();
        self.enter(block);
    }

    /// Ends the compiled code with one of the runtime's exit codes.
    pub fn exit_with(&mut self, code: u64) {
        let code = self.int(code as i64).register;
        self.ins().return_(&[code]);
    }

    /// The operand's value. A container or a handle stays a place.
    pub fn loaded(&mut self, operand: Operand) -> Lowered<Operand> {
        match operand {
            Operand::Place(var, subscripts) => self.read(var, subscripts),
            value => Ok(value),
        }
    }

    pub fn numeric(&mut self, operand: Operand) -> Lowered<Numeric> {
        match self.loaded(operand)? {
            Operand::Numeric(numeric) => Ok(numeric),
            _ => Err(Stop::Unsupported),
        }
    }

    pub fn complex(&mut self, operand: Operand) -> Lowered<Complex> {
        match self.loaded(operand)? {
            Operand::Complex(z) => Ok(z),
            real => self
                .numeric(real)?
                .scalar()
                .and_then(|scalar| self.complex_of(scalar)),
        }
    }
}
