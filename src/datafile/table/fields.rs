//! Finding a table's separator, and splitting lines at it.

use super::{Line, SAMPLE};

#[derive(Clone, PartialEq)]
pub enum Separator {
    /// Runs of spaces and tabs.
    Blanks,
    /// Runs of spaces, tabs and commas.
    Mixed,
    /// Each of these bytes ends a cell, so cells may be empty.
    AnyOf(Vec<u8>),
}

/// A line without the semicolon that may end it, as it ends a row in code.
fn without_terminator(line: &[u8]) -> &[u8] {
    line.trim_ascii_end().strip_suffix(b";").unwrap_or(line)
}

impl Separator {
    /// The first candidate that at least half of the lines with numbers have outside quotes.
    pub fn of<'a>(lines: impl Iterator<Item = Line<'a>>) -> Separator {
        let has_digit = |line: &&[u8]| line.iter().any(u8::is_ascii_digit);
        let all: Vec<&[u8]> = lines
            .map(|line| line.1)
            .filter(has_digit)
            .take(SAMPLE)
            .collect();
        let is_wordy = |line: &[u8]| {
            line.trim_ascii_start()
                .first()
                .is_some_and(u8::is_ascii_alphabetic)
        };
        let plain: Vec<&[u8]> = all.iter().copied().filter(|line| !is_wordy(line)).collect();
        let sample = if plain.is_empty() { all } else { plain };
        let is_common = |candidate: &u8| {
            let has = |line: &[u8]| {
                let outside = without_terminator(line)
                    .trim_ascii()
                    .split(|&byte| byte == b'"');
                outside.step_by(2).any(|part| part.contains(candidate))
            };
            2 * sample.iter().filter(|line| has(line)).count() >= sample.len().max(1)
        };
        let found = b";\t|,".iter().copied().find(is_common);
        found.map_or(Separator::Blanks, |byte| Separator::AnyOf(vec![byte]))
    }

    pub fn is(&self, byte: u8) -> bool {
        matches!(self, Separator::AnyOf(bytes) if **bytes == [byte])
    }

    pub fn text(&self) -> &[u8] {
        match self {
            Separator::AnyOf(bytes) => bytes,
            _ => b" ",
        }
    }

    fn find(&self, text: &[u8]) -> Option<usize> {
        match self {
            Separator::Blanks => text.iter().position(u8::is_ascii_whitespace),
            Separator::Mixed => text
                .iter()
                .position(|&byte| byte == b',' || byte.is_ascii_whitespace()),
            Separator::AnyOf(bytes) => match **bytes {
                [only] => text.iter().position(|&byte| byte == only),
                _ => text.iter().position(|byte| bytes.contains(byte)),
            },
        }
    }

    /// The cells of a line, without their quotes and the spaces around them.
    pub fn split<'a>(&self, line: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + Clone {
        let keeps_empty = matches!(self, Separator::AnyOf(_));
        let mut rest = Some(if self.text().contains(&b';') {
            line
        } else {
            without_terminator(line)
        });
        let cells = std::iter::from_fn(move || {
            let text = rest?;
            let indent = text
                .iter()
                .take_while(|&&byte| byte == b' ' && keeps_empty)
                .count();
            let quoted = match &text[indent..] {
                [b'"', inside @ ..] => closing_quote(inside).map_or(0, |at| indent + at + 2),
                _ => 0,
            };
            let end = self.find(&text[quoted..]).map(|at| quoted + at);
            rest = end.map(|end| &text[end + 1..]);
            Some(text[..end.unwrap_or(text.len())].trim_ascii())
        });
        cells
            .filter(move |cell| keeps_empty || !cell.is_empty())
            .map(|cell| match cell {
                [b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\''] => inside.trim_ascii(),
                _ => cell,
            })
    }
}

/// A doubled quote stands for one.
fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut quotes = memchr::memchr_iter(b'"', text);
    loop {
        let at = quotes.next()?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        quotes.next();
    }
}
