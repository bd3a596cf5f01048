//! The operators as functions, for handles such as `@plus`.

use crate::error::Result;
use crate::interp::{Builtin, Call, Rest};
use crate::syntax::BinaryOp::{self, *};
use crate::syntax::UnaryOp;
use crate::value::Value;
use crate::{adapt, builtins, ensure, ops};

/// Applies the operator from left to right.
fn chained(
    call: &mut Call,
    op: BinaryOp,
    first: Value,
    second: Value,
    others: Rest,
) -> Result<Value> {
    let mut operands = [second].into_iter().chain(others.0);
    operands.try_fold(first, |total, operand| {
        ops::binary(op, total, operand, call.interp)
    })
}

macro_rules! infix {
    ($name:literal, $op:expr, $symbol:literal, $example:literal => $shown:literal) => {
        Builtin::new(
            &[$name],
            concat!(
                "C = ",
                $name,
                " (A, B)\n\nThe same as A ",
                $symbol,
                " B.\n>> ",
                $example,
                "\n",
                $shown
            ),
            adapt!(|call: &mut Call, a: Value, b: Value| ops::binary($op, a, b, call.interp)),
        )
    };
}

macro_rules! chain {
    ($name:literal, $op:expr, $symbol:literal, $example:literal => $shown:literal) => {
        Builtin::new(
            &[$name],
            concat!(
                "C = ",
                $name,
                " (A, B, ...)\n\nThe same as A ",
                $symbol,
                " B ",
                $symbol,
                " ...\n>> ",
                $example,
                "\n",
                $shown
            ),
            adapt!(|call: &mut Call, a: Value, b: Value, others: Rest| chained(
                call, $op, a, b, others
            )),
        )
    };
}

macro_rules! unary {
    ($name:literal, $op:ident, $form:literal, $example:literal => $shown:literal) => {
        Builtin::new(
            &[$name],
            concat!(
                "B = ",
                $name,
                " (A)\n\nThe same as ",
                $form,
                ".\n>> ",
                $example,
                "\n",
                $shown
            ),
            adapt!(|a: Value| ops::unary(UnaryOp::$op, a)),
        )
    };
}

#[rustfmt::skip]
pub const INFIX: &[Builtin] = &[
    chain!("plus", Add, "+", "plus (1, 2, 3)" => "ans = 6"),
    infix!("minus", Sub, "-", "minus (5, 2)" => "ans = 3"),
    chain!("times", Mul, ".*", "times (2, 3)" => "ans = 6"),
    infix!("rdivide", Div, "./", "rdivide (6, 2)" => "ans = 3"),
    infix!("ldivide", LeftDiv, ".\\", "ldivide (2, 6)" => "ans = 3"),
    infix!("power", Pow, ".^", "power (2, 3)" => "ans = 8"),
    chain!("mtimes", MatMul, "*", "mtimes ([1, 2], [3; 4])" => "ans = 11"),
    infix!("mrdivide", MatDiv, "/", "mrdivide (6, 2)" => "ans = 3"),
    infix!("mldivide", MatLeftDiv, "\\", "mldivide (2, 6)" => "ans = 3"),
    infix!("mpower", MatPow, "^", "mpower (2, 3)" => "ans = 8"),
    infix!("lt", Lt, "<", "lt (1, 2)" => "ans = 1"),
    infix!("le", Le, "<=", "le (2, 2)" => "ans = 1"),
    infix!("gt", Gt, ">", "gt (1, 2)" => "ans = 0"),
    infix!("ge", Ge, ">=", "ge (2, 2)" => "ans = 1"),
    infix!("eq", Eq, "==", "eq (1, 2)" => "ans = 0"),
    infix!("ne", Ne, "!=", "ne (1, 2)" => "ans = 1"),
    chain!("and", And, "&", "and (1, 0)" => "ans = 0"),
    chain!("or", Or, "|", "or (1, 0)" => "ans = 1"),
    unary!("not", Not, "!A", "not (0)" => "ans = 1"),
    unary!("uminus", Negate, "-A", "uminus (2)" => "ans = -2"),
    unary!("uplus", Plus, "+A", "uplus (2)" => "ans = 2"),
    unary!("transpose", Transpose, "A.', which turns rows into columns", "transpose (2i)" => "ans =  0 + 2i"),
    unary!("ctranspose", Adjoint, "A', the transpose with each element conjugated", "ctranspose (1 + 2i)" => "ans =  1 - 2i"),
];

builtins!(
    /// C = xor (A, B, ...)
    ///
    /// True where exactly one of A and B is not zero.
    /// >> disp (xor ([1, 1], [0, 1]))
    ///   1  0
    fn xor(first: Value, second: Value, others: Rest) -> Result<Value> {
        [second]
            .into_iter()
            .chain(others.0)
            .try_fold(first, |a, b| {
                ensure!(
                    a.shape().broadcast(&b.shape()).is_some(),
                    "xor: X and Y must be of compatible size or scalars"
                );
                let truths = |x: Value| x.cast(crate::value::Kind::Logical);
                ops::elementwise(Ne, truths(a)?, truths(b)?)
            })
    }
);
