//! The methods that objects have without their class defining them.

use std::rc::Rc;

use super::Class;
use super::choices::{self, choice_name};
use super::instance::{Instance, class_of, from_items, into_items};
use crate::error::{Error, Result};
use crate::interp::builtin::{Builtin, Native};
use crate::interp::{Call, Dim, Rest, convert_arg};
use crate::value::{Tensor, Value};
use crate::{builtins, ensure};

pub(super) fn native_in(table: &'static [Builtin], name: &str) -> Option<Native> {
    table.iter().find_map(|builtin| {
        let name = builtin.names.iter().find(|own| **own == name)?;
        Some(Native { builtin, name })
    })
}

pub(super) fn general_method(class: &Class, name: &str) -> Option<Native> {
    let is_choice = !class.choices.is_empty();
    let applies = || match name {
        "eq" | "ne" | "ismember" => is_choice || class.is_handle(),
        "isvalid" | "delete" => class.is_handle(),
        _ => true,
    };
    native_in(BUILTINS, name)
        .filter(|_| applies())
        .or_else(|| native_in(choices::BUILTINS, name).filter(|_| is_choice))
}

fn class_among(args: &[Value]) -> Result<Rc<Class>> {
    let class = args.iter().find_map(class_of);
    class.cloned().ok_or_else(Error::usage)
}

/// What `==` compares one by one: objects, or names of an enumeration's members.
fn comparands(value: Value) -> Result<Tensor<Value>> {
    match value {
        _ if class_of(&value).is_some() => into_items(value).into_tensor(),
        Value::Cell(cells) => Ok(cells),
        _ if value.is_char() => Ok(Tensor::scalar(value)),
        _ => Tensor::generate(&value.shape(), |_| Value::empty()),
    }
}

fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b, choice_name(a), choice_name(b)) {
        (.., Some(x), Some(y)) => a.class_name() == b.class_name() && x.as_bytes() == y.as_bytes(),
        (_, text, Some(name), None) | (text, _, None, Some(name)) => {
            name.as_bytes() == text.as_bytes()
        }
        (Value::Object(a), Value::Object(b), ..) => Rc::ptr_eq(a, b),
        _ => false,
    }
}

builtins!(
    /// The library function, applied to the elements as if they were cells.
    #[names(
        "circshift",
        "ctranspose",
        "flip",
        "fliplr",
        "flipud",
        "ipermute",
        "permute",
        "repmat",
        "reshape",
        "rot90",
        "squeeze",
        "transpose"
    )]
    fn rearrange(call: &mut Call, array: Value, mut args: Rest) -> Result<Value> {
        let (name, class) = (call.name, class_among(std::slice::from_ref(&array))?);
        args.insert(0, into_items(array));
        let items = call.call_builtin(name, &mut args, 1)?.remove(0);
        Ok(from_items(&class, items))
    }

    /// As brackets join objects.
    #[names("cat", "horzcat", "vertcat")]
    fn join(call: &mut Call, mut parts: Rest) -> Result<Value> {
        let (name, class) = (call.name, class_among(&parts)?);
        if parts.iter().any(Value::is_cell) {
            return Ok(call.call_builtin(name, &mut parts, 1)?.remove(0));
        }
        let dim = match name {
            "cat" => convert_arg::<Dim>(name, "DIM", parts.remove(0))?.0,
            _ => usize::from(name == "horzcat"),
        };
        call.join_along(&class, name, dim, &parts)
    }

    /// Each object in a cell.
    fn num2cell(array: Value) -> Result<Value> {
        Ok(into_items(array))
    }

    /// Whether handles are the same object, or members of an enumeration the same member.
    #[names("eq", "ne")]
    fn compare(call: &mut Call, a: Value, b: Value) -> Result<Tensor<bool>> {
        let (a, b, wanted) = (comparands(a)?, comparands(b)?, call.name == "eq");
        match (&a[..], &b[..]) {
            ([only], _) => Ok(b.map(|other| is_same(only, other) == wanted)),
            (_, [only]) => Ok(a.map(|other| is_same(only, other) == wanted)),
            _ => {
                ensure!(
                    a.shape() == b.shape(),
                    "nonconformant arguments (op1 is {}, op2 is {})",
                    a.shape(),
                    b.shape()
                );
                Tensor::generate(a.shape(), |k| is_same(&a[k], &b[k]) == wanted)
            }
        }
    }

    /// In the sense of `==`.
    fn ismember(sought: Value, set: Value) -> Result<(Tensor<bool>, Tensor<f64>)> {
        let set = comparands(set)?;
        let places = comparands(sought)?.map(|item| {
            let position = set.iter().position(|other| is_same(item, other));
            position.map_or(0.0, |position| position as f64 + 1.0)
        });
        Ok((places.map(|&place| place > 0.0), places))
    }

    /// False for handles that `delete` has been called on.
    fn isvalid(handles: Value) -> Result<Tensor<bool>> {
        let is_valid = |item: &Value| item.as_object().is_some_and(Instance::is_valid);
        Ok(comparands(handles)?.map(is_valid))
    }

    /// Every `delete` method starts with this.
    #[names("delete", "delete@handle")]
    fn delete(handles: Value) -> Result<()> {
        let items = comparands(handles)?;
        let instances = items.iter().filter_map(Value::as_object);
        instances.for_each(Instance::invalidate);
        Ok(())
    }

    /// A new object with the same values.
    #[names("copy@handle")]
    fn twin(object: Value) -> Result<Value> {
        let twin = object.as_object().map(Instance::twin);
        twin.ok_or_else(Error::usage)
    }

    /// The names of the class's events.
    #[names("events", "events@handle")]
    fn events(object: Value) -> Result<Tensor<Value>> {
        let class = class_among(&[object])?;
        let names = class.events.iter().map(|name| Value::text(&**name));
        Ok(Tensor::column(names.collect()))
    }
);
