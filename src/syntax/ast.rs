//! The syntax tree. Every statement and expression has a span.

use super::{BinaryOp, Name, Quote, Span, UnaryOp};

/// A parsed file or piece of typed code.
#[derive(Clone, Debug)]
pub struct Program {
    pub body: Block,
    /// The first token is `function` and nothing but definitions follows.
    pub is_function_file: bool,
    /// The text uses `for NAME in` or a Markdown-escaped name, so Octave cannot parse it.
    pub is_listing: bool,
}

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// `show` is false when a semicolon follows. Command syntax is a call with string arguments.
    Expr {
        expr: Expr,
        show: bool,
    },
    If {
        branches: Vec<(Expr, Block)>,
        otherwise: Block,
    },
    Switch {
        subject: Expr,
        cases: Vec<(Expr, Block)>,
        otherwise: Block,
    },
    For {
        target: Target,
        values: Expr,
        body: Block,
    },
    /// `for [value, key] = record`
    ForFields {
        value: Target,
        key: Target,
        record: Expr,
        body: Block,
    },
    While {
        condition: Expr,
        body: Block,
    },
    DoUntil {
        body: Block,
        condition: Expr,
    },
    Try {
        body: Block,
        error_name: Option<Name>,
        handler: Block,
    },
    UnwindProtect {
        body: Block,
        cleanup: Block,
    },
    Global(Vec<Declaration>),
    Persistent(Vec<Declaration>),
    Function(Box<Function>),
    Class(Box<Class>),
    Break,
    Continue,
    Return,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: Name,
    pub initial: Option<Expr>,
}

/// A definition. Nested functions are `Function` statements in its body.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: Name,
    pub params: Vec<Param>,
    pub outputs: Vec<Name>,
    pub body: Block,
    /// From `function` to the end of the parameter list.
    pub header: Span,
}

#[derive(Clone, Debug)]
pub struct Class {
    pub name: Name,
    pub attributes: Vec<Attribute>,
    pub bases: Vec<Name>,
    pub members: Vec<Member>,
    pub header: Span,
}

#[derive(Clone, Debug)]
pub struct Member {
    /// Those of the block that it is in.
    pub attributes: Vec<Attribute>,
    pub kind: MemberKind,
}

#[derive(Clone, Debug)]
pub enum MemberKind {
    Property(Name, Option<Expr>),
    /// An accessor's name is `get.x` or `set.x`.
    Method(Function),
    /// A method that is abstract or has a file of its own.
    Declaration(Name),
    Event(Name),
    /// A member of an enumeration, and the arguments for its constructor.
    Choice(Name, Vec<Expr>),
}

/// `Static`, `~Hidden` or `Access = private`
#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Name,
    pub value: Option<Expr>,
    pub is_negated: bool,
}

#[derive(Clone, Debug)]
pub struct Param {
    /// `None` for `~`.
    pub name: Option<Name>,
    pub default: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(f64),
    Imaginary(f64),
    /// A hexadecimal or binary literal: its bit pattern and the integer class it names.
    Integer {
        pattern: u64,
        bits: u8,
        signed: bool,
    },
    /// A string with its escapes expanded.
    Text(Vec<u8>, Quote),
    Name(Name),
    /// A lone `:` as a subscript.
    Colon,
    /// `end` inside a subscript.
    End,
    Paren(Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    AndAnd(Box<Expr>, Box<Expr>),
    OrOr(Box<Expr>, Box<Expr>),
    Range {
        start: Box<Expr>,
        step: Option<Box<Expr>>,
        stop: Box<Expr>,
    },
    /// A whole chain such as `s(2).a{k}`. The base is never itself an `Index`.
    Index(Box<Expr>, Vec<Access>),
    Matrix(Vec<Vec<Expr>>),
    Cell(Vec<Vec<Expr>>),
    /// `@name` or `@package.name`
    Handle(Name),
    Lambda(Vec<Param>, Box<Expr>),
    /// `target = value`, or `target += value` when there is an operator.
    Assign {
        target: Target,
        op: Option<BinaryOp>,
        value: Box<Expr>,
    },
    /// `[a, ~, c] = value`; `None` stands for `~`.
    MultiAssign {
        targets: Vec<Option<Target>>,
        value: Box<Expr>,
    },
    /// `++x` or `x--`: `op` is `Add` or `Sub`.
    Step {
        target: Target,
        op: BinaryOp,
        prefix: bool,
    },
}

/// One link in a chain of indexes.
#[derive(Clone, Debug)]
pub enum Access {
    Paren(Vec<Expr>),
    Brace(Vec<Expr>),
    Field(Name),
    DynamicField(Expr),
}

/// Something that can be assigned to.
#[derive(Clone, Debug)]
pub struct Target {
    pub name: Name,
    pub path: Vec<Access>,
    pub span: Span,
}
