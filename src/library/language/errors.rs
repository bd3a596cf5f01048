//! Raising errors and warnings.

use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Interpreter, Rest, WarningState};
use crate::value::{Fields, Struct, StructArray, Tensor, Value};
use crate::{bail, builtins, ensure, format};

fn looks_like_identifier(text: &str) -> bool {
    text.contains(':')
        && !text.ends_with(':')
        && !text.contains(|c: char| c == '%' || c.is_whitespace())
}

fn formatted(who: &str, template: &Value, args: &[Value]) -> Result<String> {
    let mut text = Vec::new();
    format::printf_value(&mut text, who, template, args)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// The arguments of `error` or `warning`: a message, or an optional identifier and a template.
pub(super) fn message_from(who: &str, args: &[Value]) -> Result<Error> {
    let (first, rest) = args.split_first().ok_or_else(Error::usage)?;
    let text = first.as_str().unwrap_or_default();
    let (identifier, mut message) = match rest {
        [] if looks_like_identifier(&text) => (
            "",
            format!("call to {who} with message identifier '{text}' requires message"),
        ),
        [] => ("", text.to_string()),
        [template, values @ ..] if looks_like_identifier(&text) => {
            (&*text, formatted(who, template, values)?)
        }
        values => ("", formatted(who, first, values)?),
    };
    if message.ends_with('\n') {
        message.pop();
    }
    Ok(Error::with_id(identifier, message))
}

fn error_from_struct(record: &Struct) -> Error {
    let text = |name| record.get(name).and_then(Value::as_str).unwrap_or_default();
    Error::with_id(text("identifier"), text("message"))
}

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

/// The identifiers that `identifier` covers, each with the name of its state.
fn state_of(interp: &Interpreter, id: &str) -> (String, &'static str) {
    (id.to_owned(), STATES[interp.warnings.state(id) as usize].0)
}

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
    /// error (MESSAGE)
    /// error (TEMPLATE, ...)
    /// error (ID, TEMPLATE, ...)
    /// error (ERR)
    ///
    /// Stop with an error, which `try` can catch. TEMPLATE is as for `sprintf`, ID has the form
    /// "topic:cause", and ERR is a struct such as `catch` gives. An empty message raises nothing.
    /// >> try, error ("app:size", "need %d", 3); catch err, disp (err.message), end
    /// need 3
    fn error(args: Rest) -> Result<()> {
        let error = match args.first() {
            Some(Value::Struct(record)) => error_from_struct(record),
            _ => message_from("error", &args)?,
        };
        if error.message.is_empty() {
            Ok(())
        } else {
            Err(error)
        }
    }

    /// rethrow (ERR)
    ///
    /// Raise an error that `catch` gave or `MException` made.
    /// >> try, throw (MException ("app:id", "oops")); catch err, disp (err.identifier), end
    /// app:id
    #[names("rethrow", "throw", "throwAsCaller")]
    fn rethrow(call: &mut Call, record: Struct) -> Result<()> {
        ensure!(
            record.get("message").is_some() && record.get("identifier").is_some(),
            "{}: ERR struct must contain the fields 'message' and 'identifier'",
            call.name
        );
        let error = error_from_struct(&record);
        // The error that was just caught keeps the place where it was first raised.
        let is_same =
            |last: &&Error| last.message == error.message && last.identifier == error.identifier;
        match call.last_error.as_ref().filter(is_same) {
            Some(last) if call.name == "rethrow" => Err(last.clone()),
            _ => Err(error),
        }
    }

    /// ERR = MException (ID, TEMPLATE, ...)
    ///
    /// Make an error to `throw` later. It is the same kind of struct that `catch` gives.
    /// >> err = MException ("app:id", "got %d", 2); disp (err.message)
    /// got 2
    #[names("MException")]
    fn exception(
        call: &mut Call,
        identifier: String,
        template: Value,
        values: Rest,
    ) -> Result<Value> {
        let message = formatted("MException", &template, &values)?;
        Ok(call.error_value(&Error::with_id(identifier, message)))
    }

    /// TEXT = getReport (ERR)
    /// TEXT = getReport (ERR, "basic")
    ///
    /// The message of an error and, unless "basic" is given, the calls that led to it.
    /// >> disp (getReport (MException ("app:id", "oops"), "basic"))
    /// error: oops
    #[names("getReport")]
    fn report(record: Struct, detail: Option<String>, _links: Rest) -> Result<String> {
        let mut text = format!("error: {}", error_from_struct(&record));
        let stack = record.get("stack").and_then(Value::to_struct_array);
        let stack = stack.filter(|_| detail.as_deref() != Some("basic"));
        for entry in stack.iter().flat_map(|stack| stack.records().iter()) {
            let name = entry
                .get("name")
                .and_then(Value::as_str)
                .unwrap_or_default();
            let line = entry
                .get("line")
                .and_then(Value::as_f64)
                .unwrap_or_default();
            text += &format!("\n    in {name} at line {line}");
        }
        Ok(text)
    }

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

    /// [MESSAGE, ID] = lasterr ()
    /// lasterr (MESSAGE, ID)
    ///
    /// Get or set the latest error.
    /// >> try, error ("oops"); end, disp (lasterr ())
    /// oops
    fn lasterr(
        call: &mut Call,
        message: Option<String>,
        id: Option<String>,
    ) -> Result<Option<(String, String)>> {
        let last = call.last_error.clone().unwrap_or_else(|| Error::new(""));
        let answers = message.is_none() || call.nargout > 0;
        if let Some(message) = message {
            call.last_error = Some(Error::with_id(id.unwrap_or_default(), message));
        }
        Ok(answers.then(|| (last.message.clone(), last.identifier.clone())))
    }

    /// ERR = lasterror ()
    ///
    /// The latest error, as the struct that `catch` gives.
    /// >> try, error ("oops"); end, disp (lasterror ().message)
    /// oops
    fn lasterror(call: &mut Call) -> Result<Value> {
        Ok(call.error_value(&call.last_error.clone().unwrap_or_else(|| Error::new(""))))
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

    /// print_usage ()
    ///
    /// Raise an error that shows how to call the running function: the first paragraph of its
    /// help comment, or else its header.
    /// >> function f (x), print_usage (); end
    /// >> try, f (); catch err, disp (err.identifier), end
    /// Octave:invalid-fun-call
    fn print_usage(call: &mut Call) -> Result<()> {
        let Some(frame) = call.function_frame(call.workspace()) else {
            bail!(id: "Octave:invalid-context", "print_usage: only valid inside functions");
        };
        let code = &frame.code;
        let help = code.help_text();
        let forms = match help.split("\n\n").next() {
            Some(paragraph) if !paragraph.trim().is_empty() => paragraph.trim_end(),
            _ => code.source.text[code.header.range()].trim_start_matches("function"),
        };
        bail!(id: "Octave:invalid-fun-call", "Invalid call to {}.  Correct usage is:\n\n{forms}", code.title())
    }
);
