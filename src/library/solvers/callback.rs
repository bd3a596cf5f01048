//! The function that a program hands to a solver.

use crate::error::Result;
use crate::interp::Call;
use crate::syntax::is_identifier;
use crate::value::{Kind, Value, Values};
use crate::{bail, ensure};

pub struct Callback {
    function: Value,
    /// Passed after the solver's own arguments, as MATLAB's older programs expect.
    extra: Values,
}

/// A handle or inline function as it is, and one made from a name or a formula.
pub fn callable(call: &mut Call, solver: &str, function: Value) -> Result<Value> {
    match function.as_str() {
        Some(name) if is_identifier(&name) && call.find_function(&name)?.is_some() => {
            call.named_handle(&(*name).into())
        }
        Some(name) if is_identifier(&name) && name.len() > 1 => {
            bail!(id: "Octave:undefined-function", "{solver}: function '{name}' not found")
        }
        Some(_) => Ok(call
            .call_builtin("inline", &mut [function], 1)?
            .swap_remove(0)),
        None if matches!(function.kind(), Kind::Function | Kind::Object) => Ok(function),
        None => bail!("{solver}: FCN must be a function handle, inline function, or string"),
    }
}

impl Callback {
    pub fn new(call: &mut Call, function: Value, extra: &[Value]) -> Result<Callback> {
        let function = callable(call, call.name, function)?;
        Ok(Callback {
            function,
            extra: extra.into(),
        })
    }

    pub fn results<const N: usize>(
        &self,
        call: &mut Call,
        own: [Value; N],
        nargout: usize,
    ) -> Result<Values> {
        let mut arguments: Values = own.into_iter().chain(self.extra.iter().cloned()).collect();
        let results = call.call(&self.function, &mut arguments, nargout)?;
        ensure!(
            results.len() >= nargout,
            "{}: the function returned too few values",
            call.name
        );
        Ok(results)
    }

    pub fn value<const N: usize>(&self, call: &mut Call, own: [Value; N]) -> Result<Value> {
        let result = self.results(call, own, 1)?.swap_remove(0);
        let (name, class) = (call.name, result.class_name());
        ensure!(
            result.kind().is_arithmetic(),
            "{name}: the function must return numbers, not a {class}"
        );
        Ok(result)
    }
}
