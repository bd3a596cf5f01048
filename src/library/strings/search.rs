//! Finding and replacing literal text.

use memchr::memmem::Finder;

use super::{as_cells, zip_cells};
use crate::error::Result;
use crate::interp::{Rest, Text};
use crate::library::arguments::Named;
use crate::value::{Index, Tensor, Value};
use crate::{bail, builtins, ensure};

/// Where `pattern` starts, counted from 0. An empty pattern is nowhere.
fn occurrences(text: &[u8], pattern: &[u8], overlaps: bool) -> Vec<usize> {
    if let [letter] = *pattern {
        // Where matches are dense, a search for each would start up all the time.
        return Index::mask_positions(&Vec::from_iter(text.iter().map(|&own| own == letter)));
    }
    let (finder, mut found, mut from) = (Finder::new(pattern), Vec::new(), 0);
    while !pattern.is_empty()
        && let Some(at) = finder.find(&text[from..])
    {
        found.push(from + at);
        from += at + if overlaps { 1 } else { pattern.len() };
    }
    found
}

fn positions(text: &[u8], pattern: &[u8], overlaps: bool) -> Value {
    match occurrences(text, pattern, overlaps) {
        found if found.is_empty() => Value::empty(),
        found => Tensor::row(found.iter().map(|&at| at as f64 + 1.0).collect()).into(),
    }
}

fn replaced(args: &[Value], overlaps: bool) -> Result<Value> {
    let [
        Value::Char(text, quote),
        Value::Char(pattern, _),
        Value::Char(replacement, _),
    ] = args
    else {
        bail!("strrep: STR, PTN, and REP arguments must be strings or cell arrays of strings");
    };
    if text.rows() > 1 {
        let row = |row: Vec<u8>| {
            replaced(
                &[Value::text(row), args[1].clone(), args[2].clone()],
                overlaps,
            )?
            .to_chars()
        };
        let rows = args[0]
            .text_rows()
            .unwrap_or_default()
            .into_iter()
            .map(|text| Ok(row(text)?.into_vec()));
        return Value::char_rows(&rows.collect::<Result<Vec<_>>>()?);
    }
    let found = occurrences(text, pattern, overlaps);
    if found.is_empty() {
        return Ok(args[0].clone());
    }
    let (mut changed, mut copied) = (Vec::with_capacity(text.len()), 0);
    crate::value::memory::reserve(&mut changed, found.len().saturating_mul(replacement.len()))?;
    for at in found {
        changed.extend_from_slice(&text[copied.min(at)..at]);
        changed.extend_from_slice(replacement);
        copied = at + pattern.len();
    }
    changed.extend_from_slice(&text[copied..]);
    Ok(Value::quoted(changed, *quote))
}

fn end_occurrence(text: &Value, pattern: &[u8], last: bool) -> Result<Tensor<f64>> {
    let Some(strings) = as_cells(text) else {
        bail!("index: S must be a string, string array, or cellstr");
    };
    Ok(strings.map(|text| {
        let found = occurrences(text.as_bytes().unwrap_or_default(), pattern, true);
        (if last { found.last() } else { found.first() }).map_or(0.0, |&at| at as f64 + 1.0)
    }))
}

builtins!(
    /// POSITIONS = strfind (S, PATTERN)
    /// POSITIONS = strfind (S, PATTERN, "overlaps", false, "forcecelloutput", true)
    ///
    /// Where PATTERN starts in S. For a cell array of strings the result is a cell array.
    /// >> mat2str (strfind ("banana", "an"))
    /// ans = [2 4]
    fn strfind(text: Value, pattern: Value, options: Rest) -> Result<Value> {
        let options = Named::new("strfind", &options, &["overlaps", "forcecelloutput"])?;
        let overlaps = options.get("overlaps")?.unwrap_or(true);
        ensure!(
            text.is_char() || text.is_cell(),
            "strfind: first argument must be a string or cell array of strings"
        );
        let mut search = |args: &[Value]| match args {
            [Value::Char(text, _), Value::Char(pattern, _)] => {
                Ok(positions(text, pattern, overlaps))
            }
            [Value::Char(..), _] => {
                bail!("strfind: PATTERN must be a string or cell array of strings")
            }
            _ => bail!("strfind: each element of CELLSTR must be a string"),
        };
        let args = [text, pattern];
        match args.iter().any(Value::is_cell) || options.get("forcecelloutput")? == Some(true) {
            true => Ok(zip_cells("strfind", &args, &mut search)?.into()),
            false => search(&args),
        }
    }

    /// POSITIONS = findstr (S1, S2)
    /// POSITIONS = findstr (S1, S2, OVERLAP)
    ///
    /// Where the shorter of two strings starts in the longer.
    /// >> findstr ("n", "one")
    /// ans = 2
    fn findstr(a: Value, b: Value, overlaps: Option<bool>) -> Result<Value> {
        ensure!(
            [&a, &b]
                .iter()
                .all(|arg| arg.is_empty() || arg.shape().is_vector()),
            "findstr: arguments must have only one non-singleton dimension"
        );
        let (a, b) = (a.to_chars()?, b.to_chars()?);
        let (text, pattern) = if a.len() < b.len() { (b, a) } else { (a, b) };
        Ok(positions(&text, &pattern, overlaps.unwrap_or(true)))
    }

    /// S = strrep (S, PATTERN, REPLACEMENT)
    /// S = strrep (S, PATTERN, REPLACEMENT, "overlaps", false)
    ///
    /// Replace each occurrence of PATTERN in S, which may be a cell array of strings.
    /// >> strrep ("a_b_c", "_", "-")
    /// ans = a-b-c
    fn strrep(text: Value, pattern: Value, replacement: Value, options: Rest) -> Result<Value> {
        let overlaps = Named::new("strrep", &options, &["overlaps"])?.get("overlaps")?;
        let mut replace = |args: &[Value]| replaced(args, overlaps.unwrap_or(true));
        let args = [text, pattern, replacement];
        match args.iter().any(Value::is_cell) {
            true => Ok(zip_cells("strrep", &args, &mut replace)?.into()),
            false => replace(&args),
        }
    }

    /// N = index (S, PATTERN)
    /// N = index (S, PATTERN, DIRECTION)
    ///
    /// Where the "first" or the "last" occurrence of PATTERN starts in S, or 0.
    /// >> index ("banana", "an")
    /// ans = 2
    fn index(text: Value, pattern: Text, direction: Option<String>) -> Result<Tensor<f64>> {
        match direction.map(|word| word.to_lowercase()).as_deref() {
            None | Some("first") => end_occurrence(&text, &pattern, false),
            Some("last") => end_occurrence(&text, &pattern, true),
            _ => bail!("index: DIRECTION must be either \"first\" or \"last\""),
        }
    }

    /// N = rindex (S, PATTERN)
    ///
    /// Where the last occurrence of PATTERN starts in S, or 0.
    /// >> rindex ("banana", "an")
    /// ans = 4
    fn rindex(text: Value, pattern: Text) -> Result<Tensor<f64>> {
        end_occurrence(&text, &pattern, true)
    }
);
