//! Making strings and character matrices.

use super::{row, strings_in, unpadded, zip_cells};
use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest, Text};
use crate::syntax::expand_escapes;
use crate::value::{Handle, Joining, Tensor, Value, concat, memory};
use crate::{bail, builtins, ensure};

fn characters(call: &mut Call, value: &Value) -> Result<Value> {
    match value {
        Value::Char(..) => return Ok(value.clone()),
        Value::Function(handle) => {
            let at = if matches!(**handle, Handle::Named { .. }) {
                "@"
            } else {
                ""
            };
            return Ok(format!("{at}{}", handle.text()).into());
        }
        Value::Object(object) if let Some(text) = object.as_text() => return Ok(text.into()),
        _ if !value.kind().is_arithmetic() || value.kind().is_complex() => {
            bail!("{}: {}", call.name, value.wrong_type())
        }
        _ => {}
    }
    if value
        .to_tensor::<f64>()?
        .iter()
        .any(|code| code.round() < 0.0 || code.round() > 255.0)
    {
        call.warn("", "range error for conversion to character value")?;
    }
    Ok(Value::chars(value.to_chars()?))
}

fn gather_rows(
    call: &mut Call,
    value: &Value,
    keep_empty: bool,
    rows: &mut Vec<Vec<u8>>,
) -> Result<()> {
    match value {
        _ if value.is_empty() => rows.extend(keep_empty.then(Vec::new)),
        Value::Cell(cells) => {
            crate::resources::stack::descend()?;
            for cell in cells.iter() {
                gather_rows(call, cell, keep_empty, rows)?;
            }
        }
        _ => rows.extend(characters(call, value)?.text_rows().unwrap_or_default()),
    }
    Ok(())
}

fn stacked(call: &mut Call, args: &[Value], keep_empty: bool) -> Result<Value> {
    let mut rows = Vec::new();
    match args {
        [only] if !only.is_cell() => return characters(call, only),
        [only] if only.is_empty() => {}
        _ => args
            .iter()
            .try_for_each(|arg| gather_rows(call, arg, keep_empty, &mut rows))?,
    }
    Value::char_rows(&rows)
}

/// Joins character matrices row by row, without the spaces that end each row.
fn joined_rows(args: &[Value]) -> Result<Value> {
    let mut rows = vec![Vec::new()];
    for arg in args.iter().filter(|arg| !arg.is_empty()) {
        let parts = Value::chars(arg.to_chars()?)
            .text_rows()
            .unwrap_or_default();
        if rows.len() == 1 {
            rows = vec![rows[0].clone(); parts.len()];
        }
        ensure!(
            parts.len() == 1 || parts.len() == rows.len(),
            "strcat: arguments must be the same size, or be scalars"
        );
        for (row, part) in rows.iter_mut().zip(parts.iter().cycle()) {
            row.extend(unpadded(part, b" "));
        }
    }
    Value::char_rows(&rows)
}

builtins!(
    /// S = char (X, ...)
    ///
    /// Characters from their codes. Several arguments, or the elements of a cell array, become the
    /// rows of a matrix that is padded with spaces.
    /// >> char ([72 105])
    /// ans = Hi
    #[names("char")]
    fn to_char(call: &mut Call, args: Rest) -> Result<Value> {
        if args.is_empty() {
            return Err(Error::usage());
        }
        stacked(call, &args, true)
    }

    /// S = strvcat (S1, S2, ...)
    ///
    /// Stack strings as the rows of a matrix, like char, but leave out the empty ones.
    /// >> rows (strvcat ("one", "", "three"))
    /// ans = 2
    fn strvcat(call: &mut Call, args: Rest) -> Result<Value> {
        stacked(call, &args, false)
    }

    /// S = strcat (S1, S2, ...)
    ///
    /// Join strings end to end, row by row. Character arrays lose their trailing spaces. If an
    /// argument is a cell array, so is the result, and the strings in cells keep their spaces.
    /// >> strcat ("data ", ".txt")
    /// ans = data.txt
    fn strcat(args: Rest) -> Result<Value> {
        ensure!(
            args.iter()
                .all(|arg| arg.is_cell() || arg.kind().is_arithmetic()),
            "strcat: inputs must be strings or cells of strings"
        );
        if args.is_empty() {
            return Ok("".into());
        }
        if !args.iter().any(Value::is_cell) {
            return joined_rows(&args);
        }
        let cells = args.iter().map(|arg| match arg.text_rows() {
            Some(rows) if !rows.is_empty() => Tensor::column(
                rows.iter()
                    .map(|row| Value::text(unpadded(row, b" ")))
                    .collect(),
            )
            .into(),
            _ => arg.clone(),
        });
        let joined = zip_cells("strcat", &cells.collect::<Vec<_>>(), &mut |parts| {
            concat(1, parts, Joining::Sides)
        });
        Ok(joined?.into())
    }

    /// S = strjoin (CSTR)
    /// S = strjoin (CSTR, DELIMITER)
    ///
    /// Join the strings of a cell array with DELIMITER, a space by default, between them. A cell
    /// array gives one delimiter for each gap.
    /// >> strjoin ({"a", "b", "c"}, ", ")
    /// ans = a, b, c
    fn strjoin(strings: Value, delimiter: Option<Value>) -> Result<Value> {
        let delimiter = delimiter.unwrap_or_else(|| " ".into());
        let parts = strings_in(&strings).filter(|_| strings.is_cell());
        let (parts, gaps) = parts.zip(strings_in(&delimiter)).ok_or_else(Error::usage)?;
        let gaps: Vec<_> = gaps.into_iter().map(expand_escapes).collect();
        ensure!(
            gaps.len() == 1 || gaps.len() + 1 == parts.len().max(1),
            id: "Octave:strjoin:cellstring_delimiter_mismatch",
            "strjoin: the number of delimiters does not match the number of strings"
        );
        let mut text = Vec::new();
        for (k, part) in parts.iter().enumerate() {
            if k > 0 {
                text.extend_from_slice(&gaps[(k - 1) % gaps.len()]);
            }
            text.extend_from_slice(part);
        }
        Ok(Value::text(text))
    }

    /// S = blanks (N)
    ///
    /// A string of N spaces.
    /// >> ["a" blanks(3) "b"]
    /// ans = a   b
    fn blanks(count: usize) -> Result<Value> {
        Ok(Value::text(memory::filled(count, b' ')?))
    }

    /// PART = substr (S, OFFSET)
    /// PART = substr (S, OFFSET, LEN)
    ///
    /// LEN characters of S from OFFSET on, or all the rest. A negative LEN leaves that many off the
    /// end.
    /// >> substr ("gradient", 2, 3)
    /// ans = rad
    fn substr(text: Text, offset: isize, len: Option<isize>) -> Result<Value> {
        let all = text.len() as isize;
        ensure!(
            (1..=all).contains(&offset),
            "substr: OFFSET = {offset} out of range"
        );
        let end = match len {
            Some(len @ 0..) => (offset - 1).saturating_add(len),
            len => all + len.unwrap_or(0),
        };
        ensure!(
            (offset - 1..=all).contains(&end),
            "substr: length LEN = {} out of range",
            len.unwrap_or(0)
        );
        Ok(row(&text[offset as usize - 1..end as usize]))
    }

    /// S = do_string_escapes (S)
    ///
    /// Turn escapes such as \n into the characters that they stand for.
    /// >> double (do_string_escapes ('\t'))
    /// ans = 9
    fn do_string_escapes(text: Text) -> Result<Value> {
        Ok(Value::text(expand_escapes(&text)))
    }

    /// S = undo_string_escapes (S)
    ///
    /// Spell special characters as escapes.
    /// >> undo_string_escapes ("a\tb")
    /// ans = a\tb
    fn undo_string_escapes(text: Text) -> Result<Value> {
        let mut spelled = Vec::new();
        for &byte in text.iter() {
            match b"\0\x07\x08\x0c\n\r\t\x0b\\\""
                .iter()
                .position(|&special| special == byte)
            {
                Some(k) => spelled.extend([b'\\', b"0abfnrtv\\\""[k]]),
                None => spelled.push(byte),
            }
        }
        Ok(Value::text(spelled))
    }

    /// TF = isstring (X)
    ///
    /// Whether X is one of MATLAB's string objects. There are none here: double quotes make
    /// character arrays.
    /// >> isstring ("text")
    /// ans = 0
    fn isstring(_value: Value) -> Result<bool> {
        Ok(false)
    }
);
