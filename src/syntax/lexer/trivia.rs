//! What lies between tokens: blanks, comments and continuations.

use crate::syntax::token::{Kind, Token, raw_token};

/// A stretch of text without tokens.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    pub end: usize,
    /// A line that holds only a comment was passed over, line break and all.
    pub has_comment_line: bool,
    /// The text ends in a block comment or after a continuation; this is its marker.
    pub unfinished: Option<Token>,
}

pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// Reads the gap at `at`, and reports each comment and continuation in it.
pub fn gap(text: &str, mut at: usize, mut on_comment: impl FnMut(Token)) -> Gap {
    let bytes = text.as_bytes();
    let mut gap = Gap::default();
    loop {
        let start = at;
        match bytes[at..] {
            [b' ' | b'\t', ..] => at += 1,
            [b'.', b'.', b'.', ..] => {
                let end = line_end(bytes, at);
                on_comment(Token::new(Kind::Comment, start, end));
                at = raw_token(text, end).1;
                if at == text.len() {
                    gap.unfinished = Some(Token::new(Kind::Continuation, start, start + 3));
                }
            }
            [b'%' | b'#', ..] => {
                let before = bytes[..at].iter().rfind(|&&byte| !is_blank(byte));
                let starts_line = matches!(before, None | Some(b'\r' | b'\n'));
                at = line_end(bytes, at);
                if block_marker(&bytes[start..at]) == Some(b'{') {
                    at = block_comment_end(bytes, at).unwrap_or_else(|| {
                        gap.unfinished = Some(Token::new(Kind::Comment, start, start + 2));
                        text.len()
                    });
                }
                on_comment(Token::new(Kind::Comment, start, at));
                // Such a line does not end a statement or a row that `...` has continued.
                if starts_line {
                    gap.has_comment_line = true;
                    at = raw_token(text, at).1;
                }
            }
            _ => return Gap { end: at, ..gap },
        }
    }
}

fn line_end(text: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |length| at + length)
}

/// The brace of a line that holds just `%{` or `%}`.
fn block_marker(line: &[u8]) -> Option<u8> {
    match line.trim_ascii() {
        [b'%' | b'#', brace @ (b'{' | b'}')] => Some(*brace),
        _ => None,
    }
}

/// The end of the line that closes the block comment whose first line ends at `at`.
fn block_comment_end(text: &[u8], mut at: usize) -> Option<usize> {
    let mut depth = 1;
    while depth > 0 {
        if at == text.len() {
            return None;
        }
        let start = at + 1;
        at = line_end(text, start);
        match block_marker(&text[start..at]) {
            Some(b'{') => depth += 1,
            Some(_) => depth -= 1,
            None => {}
        }
    }
    Some(at)
}
