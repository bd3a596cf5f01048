//! Program text and positions in it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of `self` to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span {
            start: self.start,
            end: last.end,
        }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The text of a file, or of code that was typed or passed to `eval`.
#[derive(Debug)]
pub struct Source {
    pub path: Option<PathBuf>,
    pub text: String,
    /// It is a library function that is written in Octave.
    pub is_library: bool,
}

impl Source {
    pub fn inline(text: impl Into<String>) -> Source {
        Source {
            path: None,
            text: text.into(),
            is_library: false,
        }
    }

    pub fn read(path: &Path) -> std::io::Result<Source> {
        let bytes = std::fs::read(path)?;
        Ok(Source {
            path: Some(path.to_owned()),
            text: encoding_rs::UTF_8.decode(&bytes).0.into_owned(),
            is_library: false,
        })
    }

    /// The text with a line feed for each lone carriage return, so that spans stay right.
    pub fn text_with_line_feeds(&self) -> Cow<'_, str> {
        if !self.text.contains('\r') {
            return Cow::Borrowed(&self.text);
        }
        let lines: Vec<String> = self
            .text
            .split("\r\n")
            .map(|part| part.replace('\r', "\n"))
            .collect();
        lines.join("\r\n").into()
    }

    /// The line and column where `span` starts, both counted from 1.
    pub fn position(&self, span: Span) -> (usize, usize) {
        let before = &self.text.as_bytes()[..self.text.len().min(span.start as usize)];
        let line_start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1);
        let line_breaks = memchr::memchr2_iter(b'\n', b'\r', before)
            .filter(|&at| !before[at..].starts_with(b"\r\n"));
        let line = line_breaks.count() + 1;
        (line, before.len() - line_start + 1)
    }
}
