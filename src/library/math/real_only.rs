//! Functions that refuse to give a complex result.

use crate::error::Result;
use crate::interp::Call;
use crate::ops::elementary::{LOG, SQRT};
use crate::syntax::BinaryOp;
use crate::value::Value;
use crate::{builtins, ensure, ops};

fn real(call: &Call, result: Value) -> Result<Value> {
    ensure!(
        !result.kind().is_complex(),
        "{}: produced complex result",
        call.name
    );
    Ok(result)
}

builtins!(
    /// Y = realsqrt (X)
    /// Y = reallog (X)
    ///
    /// As sqrt and log, but a complex result is an error.
    /// >> realsqrt (9)
    /// ans = 3
    #[names("realsqrt", "reallog")]
    fn realsqrt(call: &mut Call, x: Value) -> Result<Value> {
        let function = if call.name == "reallog" { &LOG } else { &SQRT };
        real(call, function.apply(x)?)
    }

    /// Z = realpow (X, Y)
    ///
    /// X .^ Y, but a complex result is an error.
    /// >> realpow (2, 3)
    /// ans = 8
    fn realpow(call: &mut Call, x: Value, y: Value) -> Result<Value> {
        real(call, ops::elementwise(BinaryOp::Pow, x, y)?)
    }
);
