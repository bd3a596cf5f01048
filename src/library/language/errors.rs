//! Raising errors, and asking about the latest.

use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::value::{Struct, Value};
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
