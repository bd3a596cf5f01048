//! Printing to the screen and to open files.

use super::streams;
use crate::error::{Error, Result, Warn};
use crate::format;
use crate::interp::{Call, Rest};
use crate::library::strings::row;
use crate::value::{Value, Values};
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

    /// format
    /// format OPTION ...
    /// [NUMBERS, SPACING, CASE] = format ()
    ///
    /// Choose how values are shown: short or long, each alone or with e, g or eng; bank, rat, hex,
    /// bit, + or free; compact or loose; uppercase or lowercase. With no option, restore the default.
    /// >> format long; pi
    /// ans = 3.141592653589793
    #[names("format")]
    fn set_format(call: &mut Call, words: Rest) -> Result<Values> {
        let mut old = Values::new();
        if call.nargout > 0 {
            old.push(call.style.name().into());
            old.push(
                if call.style.compact {
                    "compact"
                } else {
                    "loose"
                }
                .into(),
            );
            old.push(
                if call.style.uppercase {
                    "uppercase"
                } else {
                    "lowercase"
                }
                .into(),
            );
        }
        if call.nargout > 0 && !words.is_empty() {
            call.warn(
                "",
                "format: cannot query and set format at the same time, ignoring set operation",
            )?;
        }
        if call.nargout == 0 {
            let words: Option<Vec<_>> = words.iter().map(Value::as_str).collect();
            call.style.apply(&words.ok_or_else(Error::usage)?)?;
        }
        Ok(old)
    }

    /// DIGITS = output_precision ()
    /// OLD = output_precision (DIGITS)
    ///
    /// How many significant digits are shown, from 1 to 16.
    /// >> output_precision (3); pi
    /// ans = 3.14
    fn output_precision(call: &mut Call, digits: Option<usize>) -> Result<Option<usize>> {
        let old = call.style.precision;
        ensure!(
            digits != Some(0),
            "output_precision: arg must be greater than 1"
        );
        ensure!(
            digits <= Some(16),
            "output_precision: arg must be less than or equal to 16"
        );
        call.style.precision = digits.unwrap_or(old);
        Ok((digits.is_none() || call.nargout > 0).then_some(old))
    }

    /// LEVELS = struct_levels_to_print ()
    /// OLD = struct_levels_to_print (LEVELS)
    ///
    /// How many levels of nested structs are shown with their values.
    /// >> struct_levels_to_print ()
    /// ans = 2
    fn struct_levels_to_print(call: &mut Call, levels: Option<usize>) -> Result<Option<usize>> {
        let old = call.style.struct_levels;
        call.style.struct_levels = levels.unwrap_or(old);
        Ok((levels.is_none() || call.nargout > 0).then_some(old))
    }
);
