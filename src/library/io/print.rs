//! Printing to the screen and to open files.

use super::streams;
use crate::error::{Error, Result};
use crate::format;
use crate::interp::{Call, Rest};
use crate::library::strings::row;
use crate::value::Value;
use crate::{builtins, ensure};

const STDOUT: Value = Value::Num(1.0);

fn print_to(
    call: &mut Call,
    id: &Value,
    template: &Value,
    args: &[Value],
) -> Result<Option<usize>> {
    let mut text = Vec::with_capacity(64);
    format::printf_value(&mut text, call.name, template, args)?;
    let written = streams::write(call, id, &text)?;
    Ok((call.nargout > 0).then_some(if written { text.len() } else { 0 }))
}

fn put(call: &mut Call, id: &Value, text: &Value) -> Result<f64> {
    let written = text.is_char() && streams::write(call, id, &text.to_chars()?)?;
    Ok(if written { 0.0 } else { -1.0 })
}

fn shown(call: &mut Call, value: &Value) -> Result<Vec<u8>> {
    if let Some(text) = call.object_text(value)? {
        return Ok(text.into());
    }
    let mut text = Vec::new();
    format::disp(&mut text, value, &call.style)?;
    Ok(text)
}

builtins!(
    /// printf (TEMPLATE, ...)
    ///
    /// Print values as TEMPLATE lays them out: %d for integers, %f, %e and %g for numbers, %s for
    /// text, with C's flags, widths and precisions. The template is used again while values remain.
    /// >> printf ("%d squared is %d\n", 3, 9)
    /// 3 squared is 9
    fn printf(call: &mut Call, template: Value, args: Rest) -> Result<Option<usize>> {
        print_to(call, &STDOUT, &template, &args)
    }

    /// fprintf (TEMPLATE, ...)
    /// BYTES = fprintf (FID, TEMPLATE, ...)
    ///
    /// Like printf, to the screen or to an open file.
    /// >> fprintf ("%.3f\n", pi)
    /// 3.142
    fn fprintf(call: &mut Call, first: Value, args: Rest) -> Result<Option<usize>> {
        match (&first, args.split_first()) {
            (Value::Char(..), _) => print_to(call, &STDOUT, &first, &args),
            (_, Some((template, args))) => print_to(call, &first, template, args),
            (_, None) => Err(Error::usage()),
        }
    }

    /// STATUS = puts (S)
    ///
    /// Print a string as it is.
    /// >> puts ("100%\n");
    /// 100%
    fn puts(call: &mut Call, text: Value) -> Result<f64> {
        put(call, &STDOUT, &text)
    }

    /// STATUS = fputs (FID, S)
    ///
    /// Write a string as it is to an open file. STATUS is -1 if that is not possible.
    /// >> fputs (stdout, "done\n");
    /// done
    fn fputs(call: &mut Call, id: Value, text: Value) -> Result<f64> {
        put(call, &id, &text)
    }

    /// disp (X)
    /// S = disp (X)
    ///
    /// Show a value without its name, or give that text.
    /// >> disp (1 / 3)
    /// 0.3333
    fn disp(call: &mut Call, value: Value) -> Result<Option<Value>> {
        let text = shown(call, &value)?;
        if call.nargout > 0 {
            return Ok(Some(row(text)));
        }
        call.print(text).map(|()| None)
    }

    /// fdisp (FID, X)
    ///
    /// Like disp, to an open file.
    /// >> fdisp (stdout, 2.5)
    /// 2.5000
    fn fdisp(call: &mut Call, id: Value, value: Value) -> Result<()> {
        let text = shown(call, &value)?;
        ensure!(
            streams::write(call, &id, &text)?,
            "fdisp: stream FID not open for writing"
        );
        Ok(())
    }

    /// display (X)
    ///
    /// Show a variable with its name, or any other value as disp does.
    /// >> rate = 0.5; display (rate)
    /// rate = 0.5000
    fn display(call: &mut Call, value: Value) -> Result<()> {
        match call.argument_texts().pop() {
            Some(name) if call.variable(&name).is_some() => call.display(&name, &value),
            _ => shown(call, &value).and_then(|text| call.print(text)),
        }
    }
);
