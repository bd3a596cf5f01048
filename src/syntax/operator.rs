//! The operators that act on values. `&&`, `||` and `:` are control flow and have their own nodes.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    /// `*`
    MatMul,
    /// `/`
    MatDiv,
    /// `\`
    MatLeftDiv,
    /// `^`
    MatPow,
    /// `.*`
    Mul,
    /// `./`
    Div,
    /// `.\`
    LeftDiv,
    /// `.^`
    Pow,
    Lt,
    Le,
    Gt,
    Ge,
    Eq,
    Ne,
    And,
    Or,
}

impl BinaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            BinaryOp::Add => "+",
            BinaryOp::Sub => "-",
            BinaryOp::MatMul => "*",
            BinaryOp::MatDiv => "/",
            BinaryOp::MatLeftDiv => "\\",
            BinaryOp::MatPow => "^",
            BinaryOp::Mul => ".*",
            BinaryOp::Div => "./",
            BinaryOp::LeftDiv => ".\\",
            BinaryOp::Pow => ".^",
            BinaryOp::Lt => "<",
            BinaryOp::Le => "<=",
            BinaryOp::Gt => ">",
            BinaryOp::Ge => ">=",
            BinaryOp::Eq => "==",
            BinaryOp::Ne => "!=",
            BinaryOp::And => "&",
            BinaryOp::Or => "|",
        }
    }

    /// The element-wise operator that this one equals on scalars.
    #[inline]
    pub fn elementwise(self) -> BinaryOp {
        match self {
            BinaryOp::MatMul => BinaryOp::Mul,
            BinaryOp::MatDiv => BinaryOp::Div,
            BinaryOp::MatLeftDiv => BinaryOp::LeftDiv,
            BinaryOp::MatPow => BinaryOp::Pow,
            other => other,
        }
    }

    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Lt | Le | Gt | Ge | Eq | Ne)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
    /// `.'`
    Transpose,
    /// `'`
    Adjoint,
}

impl UnaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            UnaryOp::Plus => "+",
            UnaryOp::Negate => "-",
            UnaryOp::Not => "!",
            UnaryOp::Transpose => ".'",
            UnaryOp::Adjoint => "'",
        }
    }
}
