//! What the class of an object has.

use crate::error::{Error, Result};
use crate::interp::{Call, Rest, convert_arg};
use crate::library::wording::in_columns;
use crate::syntax::Name;
use crate::value::{Tensor, Value};
use crate::{builtins, ensure};

/// The class's name, and the names of its public methods or properties.
fn members(
    call: &mut Call,
    subject: &Value,
    wants_methods: bool,
) -> Result<Option<(String, Vec<Name>)>> {
    let class = match subject.as_str() {
        Some(name) => call.class_named(&name)?,
        None => call.class_of(subject),
    };
    Ok(class.map(|class| {
        let names = match wants_methods {
            true => class.method_names(),
            false => class.property_names().cloned().collect(),
        };
        (class.name().into(), names)
    }))
}

builtins!(
    /// properties (X)
    /// NAMES = properties (X)
    /// NAMES = methods (X)
    ///
    /// List the public properties, or methods, of an object or of the class with the name X.
    /// >> try, properties (5); catch, disp ("not an object"), end
    /// not an object
    #[names("properties", "methods")]
    fn properties(call: &mut Call, subject: Value) -> Result<Option<Tensor<Value>>> {
        let (who, wants_methods) = (call.name, call.name == "methods");
        let invalid = || {
            Error::new(format!(
                "{who}: X must be an object of a classdef, or the name of one"
            ))
        };
        let (class, names) = members(call, &subject, wants_methods)?.ok_or_else(invalid)?;
        if call.nargout > 0 {
            return Ok(Some(Tensor::column(
                names.iter().map(|name| Value::text(&**name)).collect(),
            )));
        }
        let text = if wants_methods {
            format!("Methods for class {class}:\n{}\n", in_columns(&names))
        } else {
            let lines: String = names.iter().map(|name| format!("  {name}\n")).collect();
            format!("properties for class {class}:\n\n{lines}\n")
        };
        call.print(text).map(|()| None)
    }

    /// superiorto (CLASS, ...)
    /// inferiorto (CLASS, ...)
    ///
    /// In a constructor in an @ folder, make its class's methods win over those of these classes in
    /// calls that mix their objects, or lose to them. Otherwise the first object decides.
    /// >> try, superiorto ("double"); catch, disp ("not in a constructor"), end
    /// not in a constructor
    #[names("superiorto", "inferiorto")]
    fn superiorto(call: &mut Call, classes: Rest) -> Result<()> {
        let who = call.name;
        classes.0.into_iter().try_for_each(|class| {
            let class: String = convert_arg(who, "CLASS", class)?;
            call.rank_class(who, &class, who == "superiorto")
        })
    }

    /// TF = ismethod (X, NAME)
    ///
    /// True if an object, or the class with the name X, has this public method.
    /// >> ismethod (containers.Map (), "keys")
    /// ans = 1
    fn ismethod(call: &mut Call, subject: Value, name: String) -> Result<bool> {
        Ok(match members(call, &subject, true)? {
            Some((_, names)) => names.iter().any(|known| **known == name),
            None => matches!(&subject, Value::Object(object) if object.has_method(&name)),
        })
    }

    /// TF = isprop (X, NAME)
    ///
    /// True if an object or a graphics handle has this property.
    /// >> isprop (containers.Map (), "Count")
    /// ans = 1
    fn isprop(call: &mut Call, subject: Value, name: Value) -> Result<bool> {
        ensure!(name.is_char(), "isprop: PROP name must be a string");
        let text = name.as_str().unwrap_or_default();
        Ok(match (call.class_of(&subject), &subject) {
            (Some(class), _) => class.has_property(&text),
            (_, Value::Object(object)) => object.property(&text).is_ok(),
            (_, Value::Num(_)) => call
                .call_builtin("get", &mut [subject, name.clone()], 1)
                .is_ok(),
            _ => false,
        })
    }
);
