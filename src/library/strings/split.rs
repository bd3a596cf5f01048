//! Cutting strings into pieces.

use std::ops::Range;

use super::{row, unescaped_strings};
use crate::error::Result;
use crate::interp::{Call, Rest, Text};
use crate::library::arguments::Named;
use crate::text::{is_space, regex};
use crate::value::{Tensor, Value};
use crate::{bail, builtins, ensure};

/// Where the delimiters are. Of those that fit at one place, the first listed is taken.
fn literal_spans(text: &[u8], delimiters: &[Vec<u8>]) -> Vec<Range<usize>> {
    let (mut spans, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let fits = |delimiter: &&Vec<u8>| {
            delimiter.first() == Some(&text[at]) && text[at..].starts_with(delimiter)
        };
        let len = delimiters.iter().find(fits).map(Vec::len);
        spans.extend(len.map(|len| at..at + len));
        at += len.unwrap_or(1);
    }
    spans
}

fn delimiter_spans(
    text: &[u8],
    delimiters: Option<&Value>,
    kind: &str,
) -> Result<Vec<Range<usize>>> {
    let Some(delimiters) = delimiters else {
        return Ok((0..text.len())
            .filter(|&at| is_space(text[at]))
            .map(|at| at..at + 1)
            .collect());
    };
    let Some(patterns) = super::strings_in(delimiters) else {
        bail!("strsplit: S and DEL must be string values");
    };
    if "simple".starts_with(kind) {
        return Ok(literal_spans(
            text,
            &unescaped_strings(delimiters).unwrap_or_default(),
        ));
    }
    ensure!(
        "regularexpression".starts_with(kind),
        "strsplit: Invalid DELIMITERTYPE"
    );
    let pattern = regex::compile("strsplit", &patterns.join(&b'|'), Default::default(), text)?;
    Ok(pattern
        .matches("strsplit", text)?
        .into_iter()
        .map(|found| found.whole)
        .collect())
}

/// The text before, between and after the spans.
pub fn pieces_between(text: &[u8], spans: impl Iterator<Item = Range<usize>>) -> Tensor<Value> {
    let (mut pieces, mut start) = (Vec::with_capacity(spans.size_hint().0 + 1), 0);
    for span in spans {
        pieces.push(Value::text(&text[start.min(span.start)..span.start]));
        start = span.end;
    }
    pieces.push(Value::text(&text[start..]));
    Tensor::row(pieces)
}

fn token_and_rest(text: &Value, is_delimiter: &dyn Fn(&u8) -> bool) -> Result<(Value, Value)> {
    ensure!(
        text.is_char(),
        "strtok: STR must be a string or cell array of strings"
    );
    let column = text.shape().is_column() && !text.is_scalar();
    ensure!(
        column || text.as_bytes().is_some(),
        "strtok: STR cannot be a 2-D character array"
    );
    let text = &*text.to_chars()?;
    let start = text.iter().take_while(|byte| is_delimiter(byte)).count();
    let end = start
        + text[start..]
            .iter()
            .take_while(|byte| !is_delimiter(byte))
            .count();
    let token = if text.is_empty() {
        "".into()
    } else {
        row(&text[start..end])
    };
    let rest = Value::text(&text[end..]);
    if column {
        Ok((token.transposed()?, rest.transposed()?))
    } else {
        Ok((token, rest))
    }
}

builtins!(
    /// PARTS = strsplit (S)
    /// PARTS = strsplit (S, DELIMITER)
    /// [PARTS, MATCHES] = strsplit (..., "CollapseDelimiters", false, "DelimiterType", TYPE)
    ///
    /// Split S at white space, at DELIMITER or at any of a cell array of delimiters. Delimiters in a
    /// row count as one unless told otherwise. TYPE is "simple" or "regularexpression".
    /// >> strsplit ("10,20,30", ","){2}
    /// ans = 20
    fn strsplit(
        call: &mut Call,
        text: Value,
        args: Rest,
    ) -> Result<(Tensor<Value>, Option<Tensor<Value>>)> {
        const OPTIONS: [&str; 2] = ["collapsedelimiters", "delimitertype"];
        ensure!(text.is_char(), "strsplit: S and DEL must be string values");
        let Some(text) = text.as_bytes() else {
            bail!("strsplit: S must be a char row vector");
        };
        let mut args = &args[..];
        let is_option = |name: &[u8]| {
            OPTIONS
                .iter()
                .any(|option| name.eq_ignore_ascii_case(option.as_bytes()))
        };
        let at_option = args.len() > 1 && args[0].as_bytes().is_some_and(is_option)
            || matches!(args, [Value::Bool(_), ..]);
        let delimiters = if at_option {
            None
        } else {
            args.split_off_first()
        };
        let flag = args
            .first()
            .filter(|flag| !flag.is_char())
            .and_then(Value::as_f64);
        let options = Named::new("strsplit", &args[usize::from(flag.is_some())..], &OPTIONS)?;
        let kind = options.word("delimitertype")?.unwrap_or_default();
        let mut spans = delimiter_spans(text, delimiters, &kind)?;
        if options
            .get("collapsedelimiters")?
            .unwrap_or(flag != Some(0.0))
        {
            spans.dedup_by(|next, kept| {
                let adjoins = next.start == kept.end;
                kept.end = if adjoins { next.end } else { kept.end };
                adjoins
            });
        }
        let matches = || {
            Tensor::row(
                spans
                    .iter()
                    .map(|span| Value::text(&text[span.clone()]))
                    .collect(),
            )
        };
        Ok((
            pieces_between(text, spans.iter().cloned()),
            (call.nargout > 1).then(matches),
        ))
    }

    /// PARTS = ostrsplit (S, SEPARATORS)
    /// PARTS = ostrsplit (S, SEPARATORS, STRIP_EMPTY)
    ///
    /// Split S at each character that is among SEPARATORS.
    /// >> numel (ostrsplit ("a:b;c", ":;"))
    /// ans = 3
    fn ostrsplit(
        text: Value,
        separators: Text,
        strip_empty: Option<bool>,
    ) -> Result<Tensor<Value>> {
        ensure!(text.is_char(), "ostrsplit: S and SEP must be string values");
        if text.is_empty() {
            return Ok(Tensor::empty());
        }
        let rows = text.text_rows().unwrap_or_default();
        let pieces = rows
            .iter()
            .flat_map(|line| line.split(|byte| separators.contains(byte)));
        let kept = pieces.filter(|piece| !piece.is_empty() || strip_empty != Some(true));
        Ok(Tensor::row(kept.map(row).collect()))
    }

    /// [TOKEN, REST] = strtok (S)
    /// [TOKEN, REST] = strtok (S, DELIMITERS)
    ///
    /// The first run of characters that are not white space or DELIMITERS, and what follows it.
    /// S may be a cell array of strings.
    /// >> strtok ("  first second")
    /// ans = first
    fn strtok(text: Value, delimiters: Option<Value>) -> Result<(Value, Value)> {
        let listed = match &delimiters {
            Some(Value::Cell(cells)) => Some(
                cells
                    .try_map(Value::to_chars)?
                    .iter()
                    .flat_map(|bytes| bytes.to_vec())
                    .collect(),
            ),
            Some(other) => Some(other.to_chars()?.to_vec()),
            None => None,
        };
        let is_delimiter = |byte: &u8| {
            listed
                .as_ref()
                .map_or(is_space(*byte), |all| all.contains(byte))
        };
        let Value::Cell(cells) = &text else {
            return token_and_rest(&text, &is_delimiter);
        };
        let pairs = cells.try_map(|text| token_and_rest(text, &is_delimiter))?;
        Ok((
            pairs.map(|pair| pair.0.clone()).into(),
            pairs.map(|pair| pair.1.clone()).into(),
        ))
    }
);
