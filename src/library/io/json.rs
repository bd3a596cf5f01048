//! JSON.

use crate::error::Result;
use crate::interp::{Call, Rest, Text};
use crate::library::strings::Named;
use crate::syntax::{is_identifier, is_keyword};
use crate::text::json;
use crate::value::{Struct, Value};
use crate::{bail, builtins, ensure};

/// `style` tells what becomes of a character that a name cannot have.
fn valid_name(key: String, style: &str, prefix: &str) -> String {
    if is_keyword(&key) {
        return format!("{prefix}{}{}", key[..1].to_uppercase(), &key[1..]);
    }
    let (mut name, mut rest) = (String::new(), key.as_bytes());
    while let Some(&next) = rest.split_off_first() {
        match rest.trim_ascii_start() {
            [letter, after @ ..] if next.is_ascii_whitespace() && letter.is_ascii_alphabetic() => {
                name.push(letter.to_ascii_uppercase().into());
                rest = after;
            }
            _ if next.is_ascii_alphanumeric() || next == b'_' => name.push(next.into()),
            _ if style == "hex" => name += &format!("0x{next:02X}"),
            _ if style == "underscore" => name.push('_'),
            _ => {}
        }
    }
    if is_identifier(&name) {
        name
    } else {
        format!("{prefix}{name}")
    }
}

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
        let style = options
            .get::<String>("replacementstyle")?
            .map_or("underscore".into(), |style| style.to_lowercase());
        let prefix = options.get::<String>("prefix")?.unwrap_or("x".into());
        if !["underscore", "delete", "hex"].contains(&&*style) {
            bail!("makeValidName: invalid 'ReplacementStyle' value '{style}'");
        }
        ensure!(
            is_identifier(&prefix) && !is_keyword(&prefix),
            "makeValidName: invalid 'Prefix' value '{prefix}'"
        );
        let text = crate::datafile::without_mark(&text);
        match options.get("makevalidname")? {
            Some(false) => json::decode(&text, &|key| key),
            _ => json::decode(&text, &|key| valid_name(key, &style, &prefix)),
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
