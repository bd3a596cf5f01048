//! Small changes to strings, each of which may be a row of a matrix or an element of a cell array.

use super::{map_cells, strings_in};
use crate::error::Result;
use crate::interp::Rest;
use crate::value::{Index, Joining, Value, concat, memory};
use crate::{bail, builtins, ensure};

/// Applies `change` to each row of text.
fn map_rows(text: &Value, change: &dyn Fn(&[u8]) -> Result<Vec<u8>>) -> Result<Value> {
    map_cells(text, &|text| match text.as_bytes() {
        Some(own) => Ok(match change(own)? {
            changed if changed == own => text.clone(),
            changed => Value::text(changed),
        }),
        None => {
            let rows = text.text_rows().ok_or_else(|| text.wrong_type())?;
            Value::char_rows(
                &rows
                    .iter()
                    .map(|row| change(row))
                    .collect::<Result<Vec<_>>>()?,
            )
        }
    })
}

fn is_text(value: &Value) -> bool {
    value.is_char() || value.is_cellstr()
}

/// Where several patterns start in one place, the first counts.
fn without(mut text: &[u8], patterns: &[&[u8]]) -> Vec<u8> {
    let mut kept = Vec::with_capacity(text.len());
    while let [letter, rest @ ..] = text {
        let matches =
            |pattern: &&&[u8]| pattern.first() == Some(letter) && text.starts_with(pattern);
        text = match patterns.iter().find(matches) {
            Some(pattern) => &text[pattern.len()..],
            None => {
                kept.push(*letter);
                rest
            }
        };
    }
    kept
}

builtins!(
    /// C = newline ()
    ///
    /// The line feed character.
    /// >> double (newline)
    /// ans = 10
    fn newline() -> Result<Value> {
        Ok(Value::text("\n"))
    }

    /// S = cstrcat (A, B, ...)
    ///
    /// Join strings side by side, and keep their trailing spaces.
    /// >> cstrcat ("a ", "b")
    /// ans = a b
    fn cstrcat(parts: Rest) -> Result<Value> {
        ensure!(
            parts.iter().all(Value::is_char),
            "cstrcat: arguments must be character strings"
        );
        match parts.is_empty() {
            true => Ok(Value::text("")),
            false => concat(1, &parts, Joining::Brackets),
        }
    }

    /// S = strtrunc (S, N)
    ///
    /// Cut a string, each row of a matrix or each string of a cell array to at most N characters.
    /// >> strtrunc ("kilometre", 4)
    /// ans = kilo
    fn strtrunc(text: Value, len: Value) -> Result<Value> {
        let Some(len) = len.as_f64().filter(|&len| len >= 0.0) else {
            bail!("strtrunc: length N must be a positive integer (N >= 0)");
        };
        ensure!(
            is_text(&text),
            "strtrunc: S must be a character string or a cell array of strings"
        );
        map_cells(&text, &|text| match text.shape().cols() > len as usize {
            true => text.index(&[Index::All, Index::span(0, len as usize)]),
            false => Ok(text.clone()),
        })
    }

    /// S = untabify (T, WIDTH)
    ///
    /// Replace each tab with spaces up to the next multiple of WIDTH (8) columns. T may be a cell array.
    /// >> untabify ("a\tb", 4)
    /// ans = a   b
    fn untabify(text: Value, width: Option<usize>) -> Result<Value> {
        ensure!(is_text(&text), "untabify: T must be a string or cellstring");
        let width = width.unwrap_or(8);
        map_rows(&text, &|row| {
            let mut parts = row.split(|&letter| letter == b'\t');
            let mut spaced = parts.next().unwrap_or_default().to_vec();
            for part in parts {
                let gap = width - spaced.len().checked_rem(width).unwrap_or(0);
                memory::reserve(&mut spaced, gap.saturating_add(part.len()))?;
                spaced.resize(spaced.len() + gap, b' ');
                spaced.extend_from_slice(part);
            }
            Ok(spaced)
        })
    }

    /// S = erase (S, PATTERN)
    ///
    /// Remove every occurrence of PATTERN from S. Either may be a cell array of strings.
    /// >> erase ("12 kg", " kg")
    /// ans = 12
    fn erase(text: Value, pattern: Value) -> Result<Value> {
        let rows = pattern
            .text_rows()
            .filter(|_| pattern.is_char())
            .unwrap_or_default();
        let patterns = match pattern.is_char() {
            true => Some(rows.iter().map(Vec::as_slice).collect()),
            false => strings_in(&pattern),
        };
        let Some(patterns) = patterns.filter(|_| is_text(&text)) else {
            bail!("erase: STR and PTN must be strings or cell arrays of strings");
        };
        let is_padded = text.is_char() && text.shape().rows() > 1;
        map_rows(&text, &|row| {
            Ok(without(
                if is_padded { row.trim_ascii_end() } else { row },
                &patterns,
            ))
        })
    }
);
