//! Objects, and arrays of them. Copies share one allocation; that of a value class, and any array,
//! is copied before it changes, and that of a handle class never is.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::Class;
use super::summary::{describe, describe_array};
use crate::error::{Error, Result};
use crate::format::Style;
use crate::interp::code::Callee;
use crate::value::{Handle, Index, Object, Shape, Struct, Tensor, Value};

#[derive(Debug)]
pub(super) struct Instance {
    pub class: Rc<Class>,
    /// In the order of the class's properties.
    pub values: RefCell<Vec<Value>>,
    life: Cell<Life>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Life {
    Valid,
    /// The program has called `delete` on it.
    Deleted,
    /// It exists only to be handed to its destructors.
    Remains,
}

impl Instance {
    pub fn make(class: Rc<Class>, values: Vec<Value>) -> Value {
        Value::object(Instance {
            class,
            values: RefCell::new(values),
            life: Cell::new(Life::Valid),
        })
    }

    pub fn twin(&self) -> Value {
        Instance::make(self.class.clone(), self.values.borrow().clone())
    }

    pub fn is_valid(&self) -> bool {
        self.life.get() == Life::Valid
    }

    pub fn invalidate(&self) {
        if self.is_valid() {
            self.life.set(Life::Deleted);
        }
    }
}

/// An array that has not exactly one element.
#[derive(Debug)]
pub(super) struct Instances {
    pub class: Rc<Class>,
    /// A cell array of [`Instance`]s.
    pub items: RefCell<Value>,
}

#[inline]
pub fn class_of(value: &Value) -> Option<&Rc<Class>> {
    match value {
        Value::Object(_) => match value.as_object::<Instance>() {
            Some(instance) => Some(&instance.class),
            None => value.as_object::<Instances>().map(|array| &array.class),
        },
        _ => None,
    }
}

fn is_shared(value: &Value) -> bool {
    matches!(value, Value::Object(object) if Rc::strong_count(object) > 1)
}

/// Gives an object of a value class storage of its own.
pub(super) fn unshare(value: &mut Value) {
    if let Some(instance) = value.as_object::<Instance>()
        && is_shared(value)
        && !instance.class.is_handle()
    {
        *value = instance.twin();
    }
}

/// The elements of an object or an array, as a cell array. An unshared array gives them up.
pub(super) fn into_items(value: Value) -> Value {
    match value.as_object::<Instances>() {
        Some(array) if is_shared(&value) => array.items.borrow().clone(),
        Some(array) => array.items.take(),
        None => Tensor::scalar(value).into(),
    }
}

pub(super) fn from_items(class: &Rc<Class>, items: Value) -> Value {
    match &items {
        Value::Cell(cells) if let [only] = &cells[..] => only.clone(),
        _ => Value::object(Instances {
            class: class.clone(),
            items: RefCell::new(items),
        }),
    }
}

/// `array(indexes)`, also for an array of objects, whose `subsref` it bypasses.
#[inline]
pub fn select(array: &Value, indexes: &[Index]) -> Result<Value> {
    match class_of(array) {
        Some(class) => Ok(from_items(class, into_items(array.clone()).index(indexes)?)),
        None => array.index(indexes),
    }
}

pub(super) fn unknown_member(name: &str) -> Error {
    Error::new(format!("subsref: unknown method or property: {name}"))
}

impl Object for Instance {
    fn class_name(&self) -> &str {
        &self.class.name
    }

    fn describe(&self) -> String {
        describe(&self.class, &self.properties(), &Style::default())
    }

    fn property(&self, name: &str) -> Result<Value> {
        let position = self.class.properties.get_index_of(name);
        Ok(self.values.borrow()[position.ok_or_else(|| unknown_member(name))?].clone())
    }

    fn properties(&self) -> Struct {
        let names = self.class.properties.keys().cloned();
        names.zip(self.values.borrow().iter().cloned()).collect()
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        if self.life.get() == Life::Remains || self.class.destructors.is_empty() {
            return crate::resources::release(self.values.take());
        }
        let remains = Value::object(Instance {
            class: self.class.clone(),
            values: RefCell::new(self.values.take()),
            life: Cell::new(Life::Remains),
        });
        for code in &self.class.destructors {
            let destructor = Handle::Named {
                name: "delete".into(),
                target: Some(Rc::new(Callee::User(code.clone()))),
            };
            let action = (destructor.into(), Some(remains.clone()));
            self.class.cleanups.borrow_mut().push(action);
        }
    }
}

impl Object for Instances {
    fn class_name(&self) -> &str {
        &self.class.name
    }

    fn describe(&self) -> String {
        describe_array(&self.class, &Style::default())
    }

    fn shape(&self) -> Shape {
        self.items.borrow().shape()
    }

    fn properties(&self) -> Struct {
        Struct::from_iter([("elements", self.items.borrow().clone())])
    }

    fn index(&self, args: &[Value]) -> Result<Value> {
        let items = self.items.borrow().index(&Index::parse_all(args)?)?;
        Ok(from_items(&self.class, items))
    }
}
