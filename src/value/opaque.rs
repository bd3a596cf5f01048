//! Values whose behaviour is defined in higher layers: function handles and objects.

use std::any::Any;
use std::fmt::Debug;
use std::rc::Rc;

use super::{Shape, Struct, Value};
use crate::bail;
use crate::error::Result;
use crate::resources::release;
use crate::syntax::Name;

#[derive(Debug)]
pub enum Handle {
    Named {
        name: Name,
        /// What the name meant where the handle was made, if anything. The interpreter owns the type.
        target: Option<Rc<dyn Any>>,
    },
    Anonymous {
        code: Rc<dyn Lambda>,
        /// One entry for each of the code's free names; `None` where that was no variable.
        captured: Box<[Option<Value>]>,
    },
}

/// The code of an anonymous function.
pub trait Lambda: Any + Debug {
    /// As `func2str` gives it.
    fn text(&self) -> String;
    fn free_names(&self) -> &[Name];
}

impl Drop for Handle {
    fn drop(&mut self) {
        match self {
            Handle::Named { target, .. } => release(target.take()),
            Handle::Anonymous { captured, .. } => release(std::mem::take(captured)),
        }
    }
}

impl Handle {
    /// `sin` or `@(x) x + 1`
    pub fn text(&self) -> String {
        match self {
            Handle::Named { name, .. } => name.to_string(),
            Handle::Anonymous { code, .. } => code.text(),
        }
    }

    /// The variables that an anonymous function keeps.
    pub fn variables(&self) -> Vec<(&Name, &Value)> {
        let Handle::Anonymous { code, captured } = self else {
            return Vec::new();
        };
        let pairs = code.free_names().iter().zip(captured);
        pairs
            .filter_map(|(name, value)| Some((name, value.as_ref()?)))
            .collect()
    }
}

/// An instance of a class. Copies refer to the same instance, so it changes through `&self`.
pub trait Object: Any + Debug {
    fn class_name(&self) -> &str;

    /// What `disp` prints.
    fn describe(&self) -> String;

    fn shape(&self) -> Shape {
        Shape::SCALAR
    }

    /// If so, `object.name(args)` is the library call `name(object, args)`.
    fn has_method(&self, _name: &str) -> bool {
        false
    }

    /// The function that `object(args)` calls instead of indexing.
    fn as_function(&self) -> Option<Value> {
        None
    }

    /// What `char` turns it into.
    fn as_text(&self) -> Option<&str> {
        None
    }

    fn property(&self, name: &str) -> Result<Value> {
        bail!(
            "invalid use of a {} object: unknown property '{name}'",
            self.class_name()
        )
    }

    /// All its state, as `struct`, `fieldnames` and `isequal` see it.
    fn properties(&self) -> Struct {
        Struct::default()
    }

    /// `[parts{:}]`, where this object is the first part.
    fn joined(&self, _parts: &[Value]) -> Result<Value> {
        bail!("{} objects cannot be concatenated", self.class_name())
    }

    fn set_property(&self, name: &str, _value: Value) -> Result<()> {
        bail!(
            "invalid use of a {} object: cannot set property '{name}'",
            self.class_name()
        )
    }

    /// `object(args)`
    fn index(&self, _args: &[Value]) -> Result<Value> {
        bail!(
            "'()' undefined for arguments of type '{}'",
            self.class_name()
        )
    }

    /// `object(args) = value`
    fn assign(&self, _args: &[Value], _value: Value) -> Result<()> {
        bail!(
            "can't perform indexed assignment for {} type",
            self.class_name()
        )
    }
}
