//! A factored matrix as an object, for the solvers written in Octave.

use super::building::check_elements;
use crate::error::Result;
use crate::linalg::sparse;
use crate::value::{Kind, Value};
use crate::{bail, builtins};

struct Factorized(sparse::Factorization);

impl std::fmt::Debug for Factorized {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("factorized matrix")
    }
}

impl crate::value::Object for Factorized {
    fn class_name(&self) -> &str {
        "decomposition"
    }

    fn describe(&self) -> String {
        format!("{self:?}\n")
    }

    fn index(&self, args: &[Value]) -> Result<Value> {
        match args {
            [b] if b.shape().rows() == self.0.rows() => Ok(self.0.solve(b)?.0),
            _ => bail!("the right-hand side must have {} rows", self.0.rows()),
        }
    }
}

builtins!(
    /// solve = __factorized__ (A)
    ///
    /// For the solvers written in Octave: factor a sparse matrix once, so that solve (b) is A \ b.
    /// >> solve = __factorized__ (2 * speye (1)); solve (6)
    /// ans = 3
    fn __factorized__(a: Value) -> Result<Value> {
        check_elements(&a)?;
        Ok(Value::object(Factorized(sparse::Factorization::new(
            &a.cast(Kind::Double)?.into_sparse()?,
        )?)))
    }
);
