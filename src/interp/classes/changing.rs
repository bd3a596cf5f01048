//! Assignments whose path goes through an object. A part leaves its place while it is changed, so
//! that a large property is not copied.

use std::mem::take;
use std::rc::Rc;

use smallvec::smallvec;

use super::access::described;
use super::choices::choice_name;
use super::instance::{Instance, class_of, from_items, into_items, unshare};
use super::{Class, Property};
use crate::error::{Error, Result};
use crate::interp::Interpreter;
use crate::interp::builtin::Request;
use crate::interp::call::only_value;
use crate::interp::code::Callee;
use crate::value::{Change, Index, Joining, Subscript, Tensor, Value, Values, concat_rows};
use crate::{bail, ensure};

fn is_handle(value: &Value) -> bool {
    value
        .as_object::<Instance>()
        .is_some_and(|instance| instance.class.is_handle())
}

fn mixed_classes(class: &Class, other: &Value) -> Error {
    let (name, other) = (&class.name, other.class_name());
    Error::new(format!(
        "can't assign {other} object into array of {name} objects"
    ))
    .hint("a cell array can hold objects of different classes")
}

/// The class, if the change stores an object as an element: `x(k) = object`.
fn stored_class<'a>(path: &[Subscript], change: &'a Change) -> Option<&'a Rc<Class>> {
    match (path.last(), change) {
        (Some(Subscript::Paren(_)), Change::Store(new)) => class_of(new),
        _ => None,
    }
}

/// How many subscripts lead to the first object that the rest of the path goes into.
fn depth_of_object(value: &mut Value, path: &[Subscript]) -> Option<usize> {
    (0..path.len()).find(|&depth| {
        value
            .part_mut(&path[..depth])
            .is_some_and(|part| class_of(part).is_some())
    })
}

impl Interpreter {
    /// Whether [`Self::change_value`] has more to do for this change than [`Value::change`] does.
    pub(in crate::interp) fn meets_object(
        variable: Option<&mut Value>,
        path: &[Subscript],
        change: &Change,
    ) -> bool {
        stored_class(path, change).is_some()
            || variable.is_some_and(|value| depth_of_object(value, path).is_some())
    }

    /// `value<path> = ...`, where the path may go through objects.
    pub fn change_value(
        &mut self,
        value: &mut Value,
        path: &[Subscript],
        change: Change,
    ) -> Result<()> {
        if let Some(depth) = depth_of_object(value, path) {
            let (before, rest) = path.split_at(depth);
            let mut object = value.part_mut(before).map(take).unwrap_or_default();
            let outcome = self.change_object(&mut object, rest, change);
            value.change(before, Change::Store(object))?;
            return outcome;
        }
        if let Some(class) = stored_class(path, &change)
            && let Some((_, before)) = path.split_last()
            && value
                .part_mut(before)
                .is_none_or(|part| part.is_empty() && part.kind().is_arithmetic())
            && !matches!(value, Value::Object(_))
        {
            let mut array = from_items(class, Tensor::<Value>::empty().into());
            self.change_object(&mut array, &path[before.len()..], change)?;
            return value.change(before, Change::Store(array));
        }
        value.change(path, change)
    }

    fn change_object(
        &mut self,
        object: &mut Value,
        path: &[Subscript],
        change: Change,
    ) -> Result<()> {
        let (Some(class), [first, rest @ ..]) = (class_of(object).cloned(), path) else {
            return object.change(path, change);
        };
        if let Some(code) = self.index_overload(&class, "subsasgn") {
            let new = match change {
                Change::Store(new) => new,
                Change::Delete => Value::empty(),
                Change::StoreEach(_) => bail!("subsasgn: invalid number of output arguments"),
            };
            *object = self.call_member(&code, &mut [object.clone(), described(path), new])?;
            return Ok(());
        }
        let parent = self.parent_in_charge(&class);
        let (name, rest) = match first {
            Subscript::Field(_) if matches!(change, Change::StoreEach(_)) && rest.is_empty() => {
                let all = Subscript::Paren(smallvec![Value::text(":")]);
                return self.change_object(object, &[all, first.clone()], change);
            }
            Subscript::Field(_) if let Some(parent) = &parent => (parent, path),
            Subscript::Field(name) => (name, rest),
            Subscript::Brace(_) => bail!("object cannot be indexed with '{{'"),
            Subscript::Paren(args) => {
                let mut items = into_items(take(object));
                let outcome = self.change_items(&class, &mut items, args, rest, change);
                *object = from_items(&class, items);
                return outcome;
            }
        };
        ensure!(
            class.choices.is_empty()
                || choice_name(object).is_none_or(|name| name.is_empty())
                || class.is_handle(),
            "subsasgn: a member of the enumeration {} cannot be changed",
            class.name
        );
        let Some((position, _, property)) = class.properties.get_full(name) else {
            let hint = format!(
                "list it under 'properties' in the classdef of {}",
                class.name
            );
            return Err(Error::new(format!("subsasgn: unknown property: {name}")).hint(hint));
        };
        if rest.len() > 1 || matches!(rest, [Subscript::Field(_)]) {
            // A change inside a handle leaves the property that refers to it as it is.
            let mut inner = self.property_value(object, position, property)?;
            if is_handle(&inner) {
                return self.change_object(&mut inner, rest, change);
            }
        }
        ensure!(
            !property.is_constant,
            "subsasgn: cannot assign constant property: {name}"
        );
        ensure!(
            self.may_use(property.writing, &property.owner),
            "subsasgn: property '{name}' has {} access and cannot be set in this context",
            property.writing.word()
        );
        self.change_stored(object, position, property, rest, change)
    }

    fn change_stored(
        &mut self,
        object: &mut Value,
        position: usize,
        property: &Property,
        rest: &[Subscript],
        change: Change,
    ) -> Result<()> {
        if let Some(setter) = self.outside_of(&property.setter) {
            let mut part = match rest {
                [] => Value::empty(),
                _ => self.property_value(object, position, property)?,
            };
            self.change_value(&mut part, rest, change)?;
            let (nargout, mut results) = (usize::from(!is_handle(object)), Values::new());
            let request = Request::new(nargout, self.call_site);
            self.call_callee(
                &Callee::User(setter.clone()),
                &mut [object.clone(), part],
                request,
                &mut results,
            )?;
            if nargout > 0 {
                *object = only_value(results)?;
            }
            return Ok(());
        }
        unshare(object);
        let Some(instance) = object.as_object::<Instance>() else {
            bail!("invalid number of output arguments for expression X.name = VAL");
        };
        let mut part = take(&mut instance.values.borrow_mut()[position]);
        let outcome = self.change_value(&mut part, rest, change);
        instance.values.borrow_mut()[position] = part;
        outcome
    }

    fn default_object(&mut self, class: &Class) -> Result<Value> {
        let hint = "the gaps in an array of objects are filled by calling the constructor without arguments";
        self.call1(&Value::text(&*class.name), &mut [])
            .map_err(|error| error.hint(hint))
    }

    /// `array(args)<rest> = ...`, on the cell array of its elements.
    fn change_items(
        &mut self,
        class: &Class,
        items: &mut Value,
        args: &Values,
        rest: &[Subscript],
        change: Change,
    ) -> Result<()> {
        let (indexes, count) = (Index::parse_all(args)?, items.numel());
        let new = match (rest, change) {
            ([], Change::Delete) => return items.delete(&indexes),
            ([], Change::Store(new)) if new.class_name() == class.name() => new,
            ([], Change::Store(new)) => return Err(mixed_classes(class, &new)),
            ([Subscript::Field(_)], Change::StoreEach(values)) => {
                let places = Tensor::generate(&items.shape(), |k| (k + 1) as f64)?;
                let places = Value::from(places).index(&indexes)?.into_tensor::<f64>()?;
                return places.iter().zip(values).try_for_each(|(&place, value)| {
                    self.change_items(
                        class,
                        items,
                        &smallvec![place.into()],
                        rest,
                        Change::Store(value),
                    )
                });
            }
            (_, change) => {
                if let Some(item) = items.part_mut(&[Subscript::Brace(args.clone())]) {
                    return self.change_object(item, rest, change);
                }
                ensure!(
                    indexes.iter().all(|index| matches!(index, Index::At(_))),
                    "subsasgn: invalid indexing for object array assignment, the index must reference a single object in the array"
                );
                let mut new = self.default_object(class)?;
                self.change_object(&mut new, rest, change)?;
                new
            }
        };
        items.assign(&indexes, into_items(new))?;
        if let Value::Cell(cells) = items
            && cells.len() > count + 1
        {
            let gaps = cells
                .make_mut()
                .iter_mut()
                .filter(|item| class_of(item).is_none());
            for gap in gaps {
                *gap = self.default_object(class)?;
            }
        }
        Ok(())
    }

    /// These values as one array, if they are objects of one class.
    pub fn array_of_objects(&self, items: &Tensor<Value>) -> Option<Value> {
        let class = class_of(items.first()?)?;
        let is_alike = items.iter().all(|item| item.class_name() == class.name());
        is_alike.then(|| from_items(class, items.clone().into()))
    }

    /// The matrix literal of these rows, if it has an object in it.
    pub(in crate::interp) fn join_objects(&mut self, rows: &[&[Value]]) -> Result<Option<Value>> {
        let parts = || rows.iter().copied().flatten();
        let Some(class) = parts()
            .find_map(class_of)
            .filter(|_| !parts().any(Value::is_cell))
        else {
            return Ok(None);
        };
        let mut lines = Values::new();
        for row in rows {
            lines.push(self.join_along(class, "horzcat", 1, row)?);
        }
        self.join_along(class, "vertcat", 0, &lines).map(Some)
    }

    pub(super) fn join_along(
        &mut self,
        class: &Rc<Class>,
        method: &str,
        dim: usize,
        parts: &[Value],
    ) -> Result<Value> {
        if parts.len() < 2 || parts.iter().all(|part| class_of(part).is_none()) {
            return match parts {
                [only] => Ok(only.clone()),
                _ => concat_rows(&[parts]),
            };
        }
        if let Some(code) = class
            .methods
            .get(method)
            .and_then(|method| method.code.clone())
        {
            return self.call_member(&code, &mut parts.to_vec());
        }
        let items = |part: &Value| match part.class_name() == class.name() {
            true => Ok(into_items(part.clone())),
            false => Err(mixed_classes(class, part)),
        };
        let parts = parts.iter().filter(|part| !part.is_empty()).map(items);
        let joined =
            crate::value::concat(dim, &parts.collect::<Result<Values>>()?, Joining::Brackets)?;
        Ok(from_items(class, joined))
    }
}
