//! Comparing whole values.

use crate::builtins;
use crate::error::Result;
use crate::interp::{Call, Rest};
use crate::ops::elementwise;
use crate::syntax::BinaryOp::{And, Ne};
use crate::value::{C64, Index, Kind, Value};

/// Whether the two have the same size and content, whatever their numeric classes.
pub fn equal(call: &mut Call, a: &Value, b: &Value, nan_is_equal: bool) -> Result<bool> {
    if a.shape() != b.shape() {
        return Ok(false);
    }
    match (a, b) {
        (Value::Num(x), Value::Num(y)) if !nan_is_equal => Ok(x == y),
        (Value::Double(a), Value::Double(b)) if !nan_is_equal => Ok(**a == **b),
        (Value::Char(a, _), Value::Char(b, _)) => Ok(**a == **b),
        (Value::Cell(a), Value::Cell(b)) => all_equal(call, a, b, nan_is_equal),
        (Value::Function(f), Value::Function(g)) => {
            let captured = |handle: &crate::value::Handle| -> Vec<Value> {
                handle
                    .variables()
                    .into_iter()
                    .map(|(_, value)| value.clone())
                    .collect()
            };
            Ok(f.text() == g.text() && all_equal(call, &captured(f), &captured(g), nan_is_equal)?)
        }
        (Value::Object(x), Value::Object(y)) if std::rc::Rc::ptr_eq(x, y) => Ok(true),
        (Value::Object(x), Value::Object(y)) if x.class_name() != y.class_name() => Ok(false),
        (Value::Object(x), Value::Object(_)) if x.has_method("keys") => {
            let mut content = |map: &Value| -> Result<Vec<Value>> {
                let mut ask = |name| call.call_builtin(name, &mut [map.clone()], 1);
                Ok(ask("keys")?.into_iter().chain(ask("values")?).collect())
            };
            let (a, b) = (content(a)?, content(b)?);
            all_equal(call, &a, &b, nan_is_equal)
        }
        (Value::Object(x), Value::Object(y)) if call.class_of(a).is_some() => all_equal(
            call,
            x.properties().values(),
            y.properties().values(),
            nan_is_equal,
        ),
        (Value::Object(x), Value::Object(y)) => Ok(x.describe() == y.describe()),
        _ if a.kind().is_arithmetic() && b.kind().is_arithmetic() => {
            equal_numbers(a, b, nan_is_equal)
        }
        _ => match (a.to_struct_array(), b.to_struct_array()) {
            (Some(a), Some(b)) if a.fields().same_names(b.fields()) => {
                for (left, right) in a.records().iter().zip(b.records().iter()) {
                    if !all_equal(
                        call,
                        left.values(),
                        right.conformed(a.fields()).values(),
                        nan_is_equal,
                    )? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            _ => Ok(false),
        },
    }
}

fn all_equal(call: &mut Call, a: &[Value], b: &[Value], nan_is_equal: bool) -> Result<bool> {
    crate::resources::stack::descend()?;
    for (a, b) in a.iter().zip(b) {
        if !equal(call, a, b, nan_is_equal)? {
            return Ok(false);
        }
    }
    Ok(a.len() == b.len())
}

fn equal_numbers(a: &Value, b: &Value, nan_is_equal: bool) -> Result<bool> {
    if a.kind().promote(b.kind()).is_none() && (a.kind().is_complex() || b.kind().is_complex()) {
        return Ok(*a.to_tensor::<C64>()? == *b.to_tensor::<C64>()?);
    }
    let count = |truths: Value| match truths.as_sparse() {
        Some(sparse) => Ok(sparse.nnz()),
        None => truths.to_logical().map(|all| Index::mask_count(&all)),
    };
    let differ = |a: &Value, b: &Value| elementwise(Ne, a.clone(), b.clone());
    let excused = match nan_is_equal && a.kind() != Kind::Logical {
        true => count(elementwise(And, differ(a, a)?, differ(b, b)?)?)?,
        false => 0,
    };
    Ok(count(differ(a, b)?)? == excused)
}

builtins!(
    /// TF = isequal (A, B, ...)
    /// TF = isequaln (A, B, ...)
    ///
    /// True if all the arguments have the same size and content. Numeric classes and the order of
    /// fields do not matter. NaN equals NaN only for isequaln.
    /// >> isequal ({1, "a"}, {true, 97})
    /// ans = 1
    #[names("isequal", "isequaln")]
    fn isequal(call: &mut Call, first: Value, second: Value, others: Rest) -> Result<bool> {
        for other in [&second].into_iter().chain(others.iter()) {
            if !equal(call, &first, other, call.name == "isequaln")? {
                return Ok(false);
            }
        }
        Ok(true)
    }
);
