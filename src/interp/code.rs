//! The tree that runs: the syntax tree with a slot for every name and a cache at every call.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::builtin::Native;
use crate::syntax::{BinaryOp, Name, Source, Span, UnaryOp, ast, unparse};
use crate::value::{Lambda, Value};

/// A script, a function or an anonymous function.
#[derive(Debug)]
pub struct Code {
    pub role: Role,
    /// `None` for typed or evaluated text.
    pub name: Option<Name>,
    pub source: Rc<Source>,
    pub header: Span,
    pub scope: Rc<Scope>,
    /// The name of each slot. Parameters come first, in order.
    pub names: IndexSet<Name, FxBuildHasher>,
    /// One entry for each named parameter: its default, if it has one.
    pub params: Vec<Option<Expr>>,
    /// The slot after the parameters is `varargin`.
    pub has_varargin: bool,
    pub outputs: Vec<usize>,
    pub varargout: Option<usize>,
    pub body: Block,
    /// Octave cannot parse this text, so a read past the end may be deferred.
    pub is_listing: bool,
    /// It may look at its caller's variables.
    pub inspects_caller: bool,
    /// The slots that its nested functions see.
    pub lent_slots: Vec<usize>,
    /// The slots that it shares with the functions around it.
    pub borrowed_slots: Vec<usize>,
    pub persistents: RefCell<FxHashMap<usize, SharedCell>>,
    /// Every use of a name, in source order, and where each statement's uses start.
    pub mentions: Vec<Mention>,
    pub mention_starts: Vec<usize>,
    /// The slots that `global` or `persistent` declares.
    pub declared_shared: Vec<usize>,
    pub hot: Hot,
}

/// Where the native tier counts the runs of one loop or function, and keeps what it has made of it.
#[derive(Debug, Default)]
pub struct Hot {
    pub heat: Cell<u32>,
    pub state: RefCell<Option<Box<dyn Any>>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub slot: usize,
    pub is_write: bool,
    pub is_in_loop: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Runs in the workspace of its caller.
    Script,
    Function,
    /// Defined inside another function, whose variables it shares.
    Nested,
    /// The body is one expression statement.
    Lambda,
}

/// The functions that only some code can see: those of a file, or those nested in a function.
#[derive(Debug, Default)]
pub struct Scope {
    pub functions: OnceCell<FxHashMap<Name, Rc<Code>>>,
    pub outer: Option<Rc<Scope>>,
    /// The `private` folder that its file may use, if there is one.
    pub private: Option<PathBuf>,
}

/// A global or persistent variable, or one that nested functions share.
pub type SharedCell = Rc<RefCell<Option<Value>>>;

/// The variables that one call of a function lends to the functions nested in it.
#[derive(Debug)]
pub struct Environment {
    /// The scope that holds those nested functions.
    pub scope: Rc<Scope>,
    pub cells: FxHashMap<Name, SharedCell>,
    pub outer: Option<Rc<Environment>>,
}

impl Environment {
    /// This environment and those around it, innermost first.
    pub fn chain(self: &Rc<Self>) -> impl Iterator<Item = &Rc<Environment>> {
        std::iter::successors(Some(self), |environment| environment.outer.as_ref())
    }
}

#[derive(Clone, Debug)]
pub enum Callee {
    Native(Native),
    User(Rc<Code>),
    /// A nested function with the variables of the calls around it.
    Closure(Rc<Code>, Rc<Environment>),
}

/// A name in code: a variable while its slot is filled, and otherwise a function.
#[derive(Debug)]
pub struct Ident {
    pub slot: usize,
    pub name: Name,
    /// The function it last meant, and the lookup generation in which it did.
    pub callee: RefCell<Option<(u64, Callee)>>,
    /// It is the `x` in the call of `x = f(x)`, so the callee may take the value without a copy.
    pub is_last_use: bool,
}

pub type Block = Vec<Stmt>;

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
    /// Statements are numbered in source order. This one and those inside it are `id..end_id`.
    pub id: u32,
    pub end_id: u32,
}

#[derive(Debug)]
pub enum StmtKind {
    Assign(Assignment),
    MultiAssign(MultiAssignment),
    /// Displays a variable after an assignment without a semicolon.
    Show(Ident),
    Expr {
        expr: Expr,
        ans: usize,
        show: bool,
    },
    /// An `elseif` is an `If` alone in `otherwise`.
    If {
        condition: Expr,
        then: Block,
        otherwise: Block,
    },
    Switch {
        subject: Expr,
        cases: Vec<(Expr, Block)>,
        otherwise: Block,
    },
    Loop(Box<Loop>),
    ForFields {
        value: Target,
        key: Target,
        record: Expr,
        body: Block,
    },
    Try {
        body: Block,
        error_slot: Option<usize>,
        handler: Block,
    },
    UnwindProtect {
        body: Block,
        cleanup: Block,
    },
    Global(Ident, Option<Expr>),
    Persistent(Ident, Option<Expr>),
    Define(Rc<Code>),
    Break,
    Continue,
    Return,
}

#[derive(Debug)]
pub struct Loop {
    pub header: LoopHeader,
    pub hot: Hot,
    pub body: Block,
}

#[derive(Debug)]
pub enum LoopHeader {
    For(Target, Expr),
    While(Expr),
    DoUntil(Expr),
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Num(f64),
    Constant(Value),
    Name(Box<Ident>),
    Colon,
    End,
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<[Expr; 2]>),
    AndAnd(Box<[Expr; 2]>),
    OrOr(Box<[Expr; 2]>),
    Range(Box<RangeExpr>),
    /// `name(args)`: an index or a call.
    Apply(Box<(Ident, Args)>),
    /// Any other chain of indexes.
    Chain(Box<Expr>, Vec<Link>),
    Matrix(Vec<Vec<Expr>>),
    Cell(Vec<Vec<Expr>>),
    Handle(Box<Ident>),
    /// The code, and the slot that each of its free names has here.
    Lambda(Rc<LambdaCode>, Vec<usize>),
    Assign(Box<Assignment>),
    MultiAssign(Box<MultiAssignment>),
    /// `++x` or `x--`, as the assignment that it makes.
    Step {
        update: Box<Assignment>,
        prefix: bool,
    },
}

#[derive(Debug)]
pub struct RangeExpr {
    pub start: Expr,
    pub step: Option<Expr>,
    pub stop: Expr,
}

#[derive(Debug)]
pub struct Args {
    pub exprs: Vec<Expr>,
    pub uses_end: bool,
}

#[derive(Debug)]
pub enum Link {
    Paren(Args),
    Brace(Args),
    Field(Name),
    DynamicField(Expr),
}

#[derive(Debug)]
pub struct Target {
    pub variable: Ident,
    pub path: Vec<Link>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Assignment {
    pub target: Target,
    pub form: Form,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Plain,
    /// `x += v`
    Update(BinaryOp),
    /// `x(k) = []`
    Delete,
    /// `x = [x, a, b]` (dimension 1) or `x = [x; a]` (dimension 0), which may grow `x` in place.
    Append(usize),
}

#[derive(Debug)]
pub struct MultiAssignment {
    /// `None` stands for `~`.
    pub targets: Vec<Option<Target>>,
    pub names: Vec<Option<Name>>,
    pub value: Expr,
}

#[derive(Debug)]
pub struct LambdaCode {
    /// Its slots are the parameters, then the free names.
    pub code: Rc<Code>,
    pub free_names: Vec<Name>,
    pub syntax: ast::Expr,
}

impl Lambda for LambdaCode {
    fn text(&self) -> String {
        unparse(&self.syntax, &self.code.source.text)
    }

    fn free_names(&self) -> &[Name] {
        &self.free_names
    }
}

impl Code {
    /// The name in messages.
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or("")
    }

    /// The uses of names in the statements with these numbers.
    pub fn mentions_in(&self, ids: std::ops::Range<u32>) -> &[Mention] {
        let start = |id: u32| {
            self.mention_starts
                .get(id as usize)
                .copied()
                .unwrap_or(self.mentions.len())
        };
        &self.mentions[start(ids.start)..start(ids.end)]
    }

    pub fn is_assigned(&self, slot: usize) -> bool {
        self.mentions
            .iter()
            .any(|mention| mention.is_write && mention.slot == slot)
    }

    /// No loop of this code assigns the variable.
    pub fn is_settled(&self, slot: usize) -> bool {
        !self
            .mentions
            .iter()
            .any(|mention| mention.is_write && mention.is_in_loop && mention.slot == slot)
    }

    /// The comment block after a function's header, or else the one that opens its file.
    pub fn help_text(&self) -> String {
        let comments = |text: &str| -> String {
            let is_blank = |line: &&str| line.trim().is_empty() || line.starts_with("#!");
            let mut lines = text.lines().skip_while(is_blank).peekable();
            if lines
                .next_if(|line| matches!(line.trim(), "%{" | "#{"))
                .is_some()
            {
                let block = lines.take_while(|line| !matches!(line.trim(), "%}" | "#}"));
                return block.flat_map(|line| [line, "\n"]).collect();
            }
            let lines = lines
                .map(str::trim_start)
                .take_while(|line| line.starts_with(['%', '#']) && !line.starts_with("%!"));
            lines
                .flat_map(|line| [line.trim_start_matches(['%', '#']), "\n"])
                .collect()
        };
        let text = self.source.text_with_line_feeds();
        let (before, after) = text.split_at(self.header.end as usize);
        let is_first = !before[..self.header.start as usize]
            .lines()
            .any(|line| line.trim_start().starts_with(char::is_alphanumeric));
        let opening = if is_first {
            comments(&text)
        } else {
            String::new()
        };
        match after.split_once('\n') {
            Some((_, body)) if opening.is_empty() || opening.contains("Copyright") => {
                comments(body)
            }
            _ => opening,
        }
    }

    /// The expression that is an anonymous function's body.
    pub fn lambda_body(&self) -> Option<&Expr> {
        match (self.role, self.body.first().map(|stmt| &stmt.kind)) {
            (Role::Lambda, Some(StmtKind::Expr { expr, .. })) => Some(expr),
            _ => None,
        }
    }
}

impl Stmt {
    /// How many blocks an `if`, `switch` or loop has.
    pub fn branch_count(&self) -> usize {
        match &self.kind {
            StmtKind::If { .. } => 2,
            StmtKind::Switch { cases, .. } => cases.len() + 1,
            _ => 1,
        }
    }

    #[inline]
    pub fn branch(&self, position: usize) -> &[Stmt] {
        match &self.kind {
            StmtKind::If {
                then, otherwise, ..
            } => {
                if position == 0 {
                    then
                } else {
                    otherwise
                }
            }
            StmtKind::Switch {
                cases, otherwise, ..
            } => cases.get(position).map_or(otherwise, |(_, body)| body),
            StmtKind::Loop(looping) => &looping.body,
            _ => &[],
        }
    }
}

impl Expr {
    /// It cannot give a comma-separated list or no value.
    #[inline]
    pub fn is_single(&self) -> bool {
        !matches!(
            self.kind,
            ExprKind::Name(_) | ExprKind::Apply(_) | ExprKind::Chain(..)
        )
    }
}
