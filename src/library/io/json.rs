//! JSON.

use crate::error::Result;
use crate::interp::{Call, Rest, Text};
use crate::library::arguments::Named;
use crate::library::strings::Naming;
use crate::text::json;
use crate::value::{Struct, Value};
use crate::{builtins, ensure};

/// A map's keys and values.
fn members_of(call: &mut Call, map: &Value) -> Result<Struct> {
    ensure!(
        map.class_name() == "containers.Map",
        "jsonencode: unsupported type"
    );
    let mut listed = |what| {
        call.call_builtin(what, &mut [map.clone()], 1)?
            .remove(0)
            .into_tensor::<Value>()
    };
    let name = |key: &Value| match key.as_str() {
        Some(text) => text.into_owned(),
        None => key.as_f64().unwrap_or(f64::NAN).to_string(),
    };
    let (keys, values) = (listed("keys")?, listed("values")?);
    Ok(keys.iter().map(name).zip(values.iter().cloned()).collect())
}

builtins!(
    /// X = jsondecode (TEXT)
    /// X = jsondecode (TEXT, "makeValidName", false, "ReplacementStyle", STYLE, "Prefix", PREFIX)
    ///
    /// The value that JSON text stands for. Objects become structs; arrays become matrices or struct
    /// arrays if their items are alike, and cell arrays otherwise.
    /// >> sum (jsondecode ('{"rates": [1, 2.5]}').rates)
    /// ans = 3.5000
    fn jsondecode(text: Text, options: Rest) -> Result<Value> {
        let options = Named::new(
            "jsondecode",
            &options,
            &["makevalidname", "replacementstyle", "prefix"],
        )?;
        let naming = Naming::new(&options)?;
        let text = crate::datafile::without_mark(&text);
        match options.get("makevalidname")? {
            Some(false) => json::decode(&text, &|key| key),
            _ => json::decode(&text, &|key| naming.valid_name(&key)),
        }
    }

    /// TEXT = jsonencode (X)
    /// TEXT = jsonencode (X, "PrettyPrint", true, "ConvertInfAndNaN", false)
    ///
    /// A value as JSON text. Inf and NaN become null unless told otherwise.
    /// >> jsonencode (struct ("rates", [1 2.5]))
    /// ans = {"rates":[1,2.5]}
    fn jsonencode(call: &mut Call, value: Value, options: Rest) -> Result<Value> {
        let options = Named::new("jsonencode", &options, &["prettyprint", "convertinfandnan"])?;
        let mut encoder = json::Encoder {
            out: Vec::new(),
            pretty: options.get("prettyprint")?.unwrap_or(false),
            finite_only: options.get("convertinfandnan")?.unwrap_or(true),
            members_of: &mut |map| members_of(call, map),
        };
        encoder.value(&value, 0)?;
        Ok(Value::text(encoder.out))
    }
);
