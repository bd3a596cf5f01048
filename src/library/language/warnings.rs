//! Giving warnings, and switching them on and off.

use super::errors::message_from;
use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Interpreter, Rest, WarningState};
use crate::value::{Fields, Struct, StructArray, Tensor, Value};
use crate::{bail, builtins, ensure};

const STATES: [(&str, WarningState); 3] = [
    ("on", WarningState::On),
    ("off", WarningState::Off),
    ("error", WarningState::Error),
];

fn state_named(name: &str) -> Option<WarningState> {
    STATES
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, state)| *state)
}

fn state_of(interp: &Interpreter, id: &str) -> (String, &'static str) {
    (id.to_owned(), STATES[interp.warnings.state(id) as usize].0)
}

/// The identifiers that `identifier` covers, each with the name of its state.
fn states_of(interp: &Interpreter, identifier: &str) -> Vec<(String, &'static str)> {
    let entry = |id: &str| state_of(interp, id);
    match identifier {
        "all" => interp.warnings.states.keys().map(|id| entry(id)).collect(),
        _ => vec![entry(identifier)],
    }
}

fn states_value(states: Vec<(String, &str)>) -> Value {
    let fields: Fields = ["identifier", "state"].into_iter().collect();
    let record =
        |(id, state): (String, &str)| Struct::new(fields.clone(), vec![id.into(), state.into()]);
    let records = Tensor::row(states.into_iter().map(record).collect());
    StructArray::new(fields, records).into()
}

fn set_state(interp: &mut Interpreter, identifier: &str, state: WarningState) {
    if identifier == "all" {
        interp.warnings.states.clear();
    }
    interp.warnings.states.insert(identifier.into(), state);
}

/// `warning ("on" | "off" | "error" | "query", ID, "local")`
fn control_warnings(call: &mut Call, command: &str, args: &[Value]) -> Result<Option<Value>> {
    let words: Option<Vec<_>> = args.iter().map(Value::as_str).collect();
    let words = words.ok_or_else(|| Error::new("warning: ID must be a string"))?;
    let is_local = words.last().is_some_and(|word| word == "local");
    let identifier = match words[..words.len() - usize::from(is_local)].first() {
        Some(last) if last == "last" => call.warnings.last_identifier.clone(),
        Some(identifier) => identifier.to_string(),
        None => "all".into(),
    };
    let before = states_of(call, &identifier);
    match state_named(command) {
        Some(WarningState::Error) if identifier == "all" => {
            bail!("warning: cannot specify \"all\" warning ID")
        }
        Some(state) => {
            if is_local {
                let restore = call.eval_isolated("@(states) @() warning (states)")?;
                let restore = call.call1(&restore, &mut [states_value(before.clone())])?;
                call.at_function_exit(restore);
            }
            set_state(call, &identifier, state);
        }
        None if call.nargout == 0 => {
            for (identifier, state) in &before {
                call.print(format!("\"{identifier}\" warning state is \"{state}\"\n"))?;
            }
        }
        None => {}
    }
    Ok((call.nargout > 0).then(|| states_value(before)))
}

/// Gives the states that the same identifiers had before.
fn restore_warnings(call: &mut Call, saved: &StructArray) -> Result<Value> {
    let identifiers = saved
        .records()
        .iter()
        .filter_map(|record| record.get("identifier")?.as_str());
    let before = states_value(identifiers.map(|id| state_of(call, &id)).collect());
    for record in saved.records().iter() {
        let text = |name| record.get(name).and_then(Value::as_str);
        match (
            text("identifier"),
            text("state").and_then(|state| state_named(&state)),
        ) {
            (Some(identifier), Some(state)) => set_state(call, &identifier, state),
            _ => bail!("warning: STATE structure must have fields 'identifier' and 'state'"),
        }
    }
    before.reshaped(saved.shape().clone())
}

builtins!(
    /// warning (TEMPLATE, ...)
    /// warning (ID, TEMPLATE, ...)
    /// warning ("on" | "off" | "error" | "query", ID)
    /// warning (STATE, ID, "local")
    /// warning (SAVED)
    ///
    /// Print a warning on standard error, or control the warnings with an identifier ("all" by
    /// default). An output gets the earlier states, which `warning (SAVED)` restores; with
    /// "local" they are restored when the function returns.
    /// >> warning ("off", "app:slow"); warning ("query", "app:slow")
    /// "app:slow" warning state is "off"
    fn warning(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let Some((first, rest)) = args.split_first() else {
            return control_warnings(call, "query", &[]);
        };
        if let Some(saved) = first.to_struct_array() {
            let before = restore_warnings(call, &saved)?;
            return Ok((call.nargout > 0).then_some(before));
        }
        if let Some(command) = first
            .as_str()
            .filter(|word| word == "query" || state_named(word).is_some())
        {
            return control_warnings(call, &command, rest);
        }
        ensure!(first.is_char(), "warning: format TEMPLATE must be a string");
        let warning = message_from("warning", &args)?;
        call.warn(&warning.identifier, &warning.message)
            .map(|()| None)
    }

    /// [MESSAGE, ID] = lastwarn ()
    /// lastwarn (MESSAGE, ID)
    ///
    /// Get or set the latest warning.
    /// >> warning ("careful"); disp (lastwarn ())
    /// careful
    fn lastwarn(
        call: &mut Call,
        message: Option<String>,
        id: Option<String>,
    ) -> Result<Option<(String, String)>> {
        let answers = message.is_none() || call.nargout > 0;
        let warnings = &mut call.warnings;
        let last = (
            warnings.last_message.clone(),
            warnings.last_identifier.clone(),
        );
        if let Some(message) = message {
            (warnings.last_message, warnings.last_identifier) = (message, id.unwrap_or_default());
        }
        Ok(answers.then_some(last))
    }
);
