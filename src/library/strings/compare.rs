//! Comparing strings, whole or in part.

use std::borrow::Cow;

use super::characters::with_case;
use super::{as_cells, strings_in, unpadded};
use crate::error::Result;
use crate::interp::Rest;
use crate::library::arguments::Named;
use crate::text::same_bytes;
use crate::value::{Tensor, Value};
use crate::{bail, builtins, ensure};

#[derive(Clone, Copy)]
struct Comparison {
    who: &'static str,
    ignore_case: bool,
    /// How many characters count, if not all.
    limit: Option<usize>,
}

impl Comparison {
    #[inline(always)]
    fn bytes(self, a: &[u8], b: &[u8]) -> bool {
        let limit = self.limit.unwrap_or(usize::MAX);
        let (a, b) = (&a[..a.len().min(limit)], &b[..b.len().min(limit)]);
        if self.ignore_case {
            a.eq_ignore_ascii_case(b)
        } else {
            same_bytes(a, b)
        }
    }

    #[inline(always)]
    fn strings(self, a: &Value, b: &Value) -> bool {
        let (Value::Char(a, _), Value::Char(b, _)) = (a, b) else {
            return false;
        };
        self.bytes(a, b) && (self.limit.is_some() || a.shape() == b.shape())
    }

    /// Inside cell arrays, all empty strings are alike.
    fn cells(self, a: &Value, b: &Value) -> bool {
        let is_blank = |text: &Value| matches!(text, Value::Char(bytes, _) if bytes.is_empty());
        self.strings(a, b) || is_blank(a) && is_blank(b)
    }

    fn cell_with_text(self, cells: &Tensor<Value>, text: &Value) -> Value {
        let same = |cell: &Value, text: &[u8]| matches!(cell, Value::Char(own, _) if self.bytes(own, text) && cell.as_bytes().is_some());
        if let Some(text) = text.as_bytes().filter(|_| text.shape().rows() <= 1) {
            return cells.map(|cell| same(cell, text)).into();
        }
        let Some(rows) = text.text_rows() else {
            return false.into();
        };
        match &**cells {
            [cell] => Tensor::column(rows.iter().map(|row| same(cell, row)).collect()).into(),
            _ if cells.len() != rows.len() => false.into(),
            _ => {
                let answers = cells.iter().zip(&rows).map(|(cell, row)| same(cell, row));
                Tensor::new(cells.shape(), answers.collect()).into()
            }
        }
    }

    fn values(self, a: &Value, b: &Value) -> Result<Value> {
        Ok(match (a, b) {
            (Value::Cell(a), Value::Cell(b)) => match (a, b) {
                (one, all) | (all, one) if one.len() == 1 => {
                    all.map(|cell| self.cells(cell, &one[0])).into()
                }
                _ if a.shape() != b.shape() => bail!("{}: nonconformant cell arrays", self.who),
                _ => {
                    let answers = a.iter().zip(b.iter()).map(|(a, b)| self.cells(a, b));
                    Tensor::new(a.shape(), answers.collect()).into()
                }
            },
            (Value::Cell(cells), text) | (text, Value::Cell(cells)) => {
                self.cell_with_text(cells, text)
            }
            _ => self.strings(a, b).into(),
        })
    }
}

fn compare(who: &'static str, a: &Value, b: &Value, limit: Option<usize>) -> Result<Value> {
    let ignore_case = who.ends_with('i');
    Comparison {
        who,
        ignore_case,
        limit,
    }
    .values(a, b)
}

/// Whether each string has any of the patterns in the way that `has` looks for.
fn has_pattern(
    who: &str,
    text: &Value,
    patterns: &Value,
    options: &[Value],
    has: fn(&[u8], &[u8]) -> bool,
) -> Result<Tensor<bool>> {
    let ignore_case = Named::new(who, options, &["ignorecase"])?.get("ignorecase")?;
    let folded = |bytes| -> Cow<[u8]> {
        match ignore_case {
            Some(true) => with_case(&Tensor::row(<[u8]>::to_vec(bytes)), false)
                .into_vec()
                .into(),
            _ => Cow::Borrowed(bytes),
        }
    };
    let Some(strings) = as_cells(text) else {
        bail!("{who}: STR must be a string or cell array of strings");
    };
    let patterns = as_cells(patterns).map(Value::Cell);
    let patterns = patterns.as_ref().and_then(strings_in);
    ensure!(
        patterns.is_some(),
        "{who}: PATTERN must be a string or cell array of strings"
    );
    let patterns: Vec<_> = patterns.into_iter().flatten().map(folded).collect();
    Tensor::generate(strings.shape(), |k| {
        let text = folded(strings[k].as_bytes().unwrap_or_default());
        patterns.iter().any(|pattern| has(&text, pattern))
    })
}

builtins!(
    /// TF = strcmp (S1, S2)
    ///
    /// Whether two strings are the same. A cell array is compared element by element, and anything
    /// that is not text gives false.
    /// >> strcmp ("on", {"off", "on"})(2)
    /// ans = 1
    fn strcmp(a: Value, b: Value) -> Result<Value> {
        compare("strcmp", &a, &b, None)
    }

    /// TF = strcmpi (S1, S2)
    ///
    /// Like strcmp, without regard to case.
    /// >> strcmpi ("Yes", "YES")
    /// ans = 1
    fn strcmpi(a: Value, b: Value) -> Result<Value> {
        compare("strcmpi", &a, &b, None)
    }

    /// TF = strncmp (S1, S2, N)
    ///
    /// Like strcmp, for the first N characters.
    /// >> strncmp ("linear", "line", 3)
    /// ans = 1
    fn strncmp(a: Value, b: Value, limit: usize) -> Result<Value> {
        compare("strncmp", &a, &b, Some(limit))
    }

    /// TF = strncmpi (S1, S2, N)
    ///
    /// Like strcmp, for the first N characters and without regard to case.
    /// >> strncmpi ("Linear", "LINE", 3)
    /// ans = 1
    fn strncmpi(a: Value, b: Value, limit: usize) -> Result<Value> {
        compare("strncmpi", &a, &b, Some(limit))
    }

    /// TF = startsWith (S, PATTERN)
    /// TF = startsWith (S, PATTERN, "IgnoreCase", true)
    ///
    /// Whether S, or each string of a cell array, begins with PATTERN or one of a cell array of them.
    /// >> startsWith ("run_3.csv", "run")
    /// ans = 1
    #[names("startsWith")]
    fn starts_with(text: Value, patterns: Value, options: Rest) -> Result<Tensor<bool>> {
        has_pattern(
            "startsWith",
            &text,
            &patterns,
            &options,
            <[u8]>::starts_with,
        )
    }

    /// TF = endsWith (S, PATTERN)
    /// TF = endsWith (S, PATTERN, "IgnoreCase", true)
    ///
    /// Whether S, or each string of a cell array, ends with PATTERN or one of a cell array of them.
    /// >> endsWith ("run_3.csv", {".txt", ".csv"})
    /// ans = 1
    #[names("endsWith")]
    fn ends_with(text: Value, patterns: Value, options: Rest) -> Result<Tensor<bool>> {
        has_pattern("endsWith", &text, &patterns, &options, <[u8]>::ends_with)
    }

    /// TF = contains (S, PATTERN)
    /// TF = contains (S, PATTERN, "IgnoreCase", true)
    ///
    /// Whether S, or each string of a cell array, holds PATTERN or one of a cell array of them.
    /// >> contains ("run_3.csv", "_")
    /// ans = 1
    fn contains(text: Value, patterns: Value, options: Rest) -> Result<Tensor<bool>> {
        let has = |text: &[u8], pattern: &[u8]| memchr::memmem::find(text, pattern).is_some();
        has_pattern("contains", &text, &patterns, &options, has)
    }

    /// ROWS = strmatch (S, STRINGS)
    /// ROWS = strmatch (S, STRINGS, "exact")
    ///
    /// Which rows of a character matrix, or strings of a cell array, begin with S or equal it.
    /// >> strmatch ("b", {"apple", "banana"})
    /// ans = 2
    fn strmatch(text: Value, strings: Value, exact: Option<Value>) -> Result<Value> {
        const PADDING: &[u8] = b" \0";
        let texts = strings_in(&text);
        let text = match texts.as_deref() {
            Some(&[text]) => text,
            Some([]) => &[],
            _ => bail!("strmatch: S must be a string"),
        };
        let Some(strings) = as_cells(&strings) else {
            bail!("strmatch: A must be a string or cell array of strings");
        };
        let matches = |other: &[u8]| match exact.is_some() || text.is_empty() {
            true => unpadded(other, PADDING) == unpadded(text, PADDING),
            false if unpadded(text, PADDING).is_empty() => other.starts_with(text),
            false => other.starts_with(unpadded(text, PADDING)),
        };
        let found = (0..strings.len()).filter(|&k| strings[k].as_bytes().is_some_and(matches));
        Ok(match found.map(|k| k as f64 + 1.0).collect::<Vec<_>>() {
            rows if rows.is_empty() => Value::empty(),
            rows => Tensor::column(rows).into(),
        })
    }
);
