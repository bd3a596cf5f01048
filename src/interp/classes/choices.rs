//! Members of enumerations. Each is an object with two hidden properties: its name, and its number
//! if the class derives from a numeric one.

use super::instance::{Instance, class_of, into_items};
use super::{CHOICE_NAME, CHOICE_NUMBER};
use crate::builtins;
use crate::error::Result;
use crate::interp::{Call, Rest};
use crate::value::{Joining, Object, Value, Values, concat};

pub(super) fn choice_name(value: &Value) -> Option<Value> {
    let instance = value.as_object::<Instance>()?;
    let is_choice = !instance.class.choices.is_empty();
    is_choice.then(|| instance.property(CHOICE_NAME).ok())?
}

/// The numbers that the members in an array stand for, if they do.
pub(super) fn numbers_of(value: &Value) -> Result<Option<Value>> {
    if class_of(value).is_none_or(|class| class.numeric_base().is_none()) {
        return Ok(None);
    }
    let items = into_items(value.clone()).into_tensor::<Value>()?;
    let instances = items.iter().filter_map(Value::as_object::<Instance>);
    let numbers = instances.map(|instance| instance.property(CHOICE_NUMBER));
    let row = concat(1, &numbers.collect::<Result<Values>>()?, Joining::Brackets)?;
    row.reshaped(value.shape()).map(Some)
}

builtins!(
    /// The library function, applied to the members' names.
    #[names("cellstr", "char", "strcmp", "strcmpi")]
    fn with_names(call: &mut Call, mut args: Rest) -> Result<Values> {
        for arg in args.iter_mut().filter(|arg| class_of(arg).is_some()) {
            let items = into_items(arg.clone()).into_tensor::<Value>()?;
            let names = items.map(|item| choice_name(item).unwrap_or_default());
            *arg = choice_name(arg).unwrap_or_else(|| names.into());
        }
        let (name, nargout) = (call.name, call.nargout);
        call.call_builtin(name, &mut args, nargout)
    }

    /// The library function, applied to the members' numbers, or else to their names.
    #[names(
        "double", "single", "logical", "int8", "int16", "int32", "int64", "uint8", "uint16",
        "uint32", "uint64", "fprintf", "printf", "sprintf"
    )]
    fn with_numbers(call: &mut Call, mut args: Rest) -> Result<Values> {
        let (name, nargout) = (call.name, call.nargout);
        for arg in args.iter_mut() {
            let text = choice_name(arg).filter(|_| name.ends_with("printf"));
            if let Some(plain) = numbers_of(arg)?.or(text) {
                *arg = plain;
            }
        }
        call.call_builtin(name, &mut args, nargout)
    }
);
