//! The extents and values of numbers, strings and the words of command syntax.

use super::ast::ExprKind;
use super::{Name, Quote};

/// The bytes that have an escape of one letter.
const LETTER_ESCAPES: [(u8, u8); 7] = [
    (b'a', 7),
    (b'b', 8),
    (b't', b'\t'),
    (b'n', b'\n'),
    (b'v', 11),
    (b'f', 12),
    (b'r', b'\r'),
];

/// A name without its Markdown escapes.
pub fn name(spelling: &str) -> Name {
    if spelling.bytes().any(|byte| byte == b'\\') {
        spelling.replace('\\', "").into()
    } else {
        spelling.into()
    }
}

pub fn number(spelling: &str) -> ExprKind {
    let digits = spelling.trim_end_matches(['i', 'j', 'I', 'J']);
    let value = digits
        .parse()
        .or_else(|_| digits.replace('_', "").replace(['d', 'D'], "e").parse())
        .unwrap_or(f64::NAN);
    if digits.len() < spelling.len() {
        ExprKind::Imaginary(value)
    } else {
        ExprKind::Number(value)
    }
}

/// A hexadecimal or binary literal, or `None` if it has more digits than its class holds.
/// Without a suffix the number of digits, leading zeros included, picks the class.
pub fn integer(spelling: &str) -> Option<ExprKind> {
    let digit_bits = if spelling[1..].starts_with(['x', 'X']) {
        4
    } else {
        1
    };
    let (digits, suffix) = spelling.split_at(spelling.find(['s', 'u']).unwrap_or(spelling.len()));
    let digits = digits[2..].replace('_', "");
    let needed = digits.len() * digit_bits;
    let bits: usize = match suffix.get(1..) {
        Some(width) => width.parse().ok()?,
        None => needed.next_power_of_two().clamp(8, 64),
    };
    let pattern = u64::from_str_radix(&digits, 1 << digit_bits).ok()?;
    (needed <= bits).then_some(ExprKind::Integer {
        pattern,
        bits: bits as u8,
        signed: suffix.starts_with('s'),
    })
}

/// The end of the string whose opening quote is at `start`; `Err` has the end of its line instead.
pub fn string_end(text: &[u8], start: usize) -> Result<usize, usize> {
    let quote = text[start];
    let mut at = start + 1;
    loop {
        at += match text[at..] {
            [] | [b'\r' | b'\n', ..] => return Err(at),
            [b'\\', b'\r', b'\n', ..] if quote == b'"' => 3,
            [b'\\', _, ..] if quote == b'"' => 2,
            [first, second, ..] if first == quote && second == quote => 2,
            [first, ..] if first == quote => return Ok(at + 1),
            _ => 1,
        };
    }
}

/// The value of a string, given with its quotes.
pub fn string(spelling: &str) -> (Vec<u8>, Quote) {
    let inside = &spelling[1..spelling.len() - 1];
    if spelling.starts_with('"') {
        (expand(inside.as_bytes(), true), Quote::Double)
    } else {
        (inside.replace("''", "'").into_bytes(), Quote::Single)
    }
}

/// Expands backslash escapes, as `printf` does in a single-quoted template.
pub fn expand_escapes(text: &[u8]) -> Vec<u8> {
    expand(text, false)
}

/// A literal also has `""` and continued lines, and its `\x` takes any number of digits.
fn expand(mut rest: &[u8], is_literal: bool) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let (byte, used) = match rest {
            [] => return bytes,
            [b'"', b'"', ..] if is_literal => (Some(b'"'), 2),
            [b'\\', b'\r', b'\n', ..] if is_literal => (None, 3),
            [b'\\', b'\r' | b'\n', ..] if is_literal => (None, 2),
            [b'\\', b'0'..=b'7', ..] => {
                let (byte, digits) = leading_code(&rest[1..], 8, 3);
                (Some(byte), 1 + digits)
            }
            [b'\\', b'x', after @ ..] => {
                let (byte, digits) =
                    leading_code(after, 16, if is_literal { usize::MAX } else { 2 });
                (
                    Some(if is_literal && digits == 0 {
                        b'x'
                    } else {
                        byte
                    }),
                    2 + digits,
                )
            }
            [b'\\', letter, ..] => {
                let escape = LETTER_ESCAPES.iter().find(|escape| escape.0 == *letter);
                (Some(escape.map_or(*letter, |escape| escape.1)), 2)
            }
            [byte, ..] => (Some(*byte), 1),
        };
        bytes.extend(byte);
        rest = &rest[used..];
    }
}

/// The low byte of the number that `text` starts with, and how many digits it has.
fn leading_code(text: &[u8], radix: u8, max_digits: usize) -> (u8, usize) {
    text.iter()
        .take(max_digits)
        .map_while(|&byte| char::from(byte).to_digit(radix.into()))
        .fold((0, 0), |(code, count), digit| {
            (
                code.wrapping_mul(radix).wrapping_add(digit as u8),
                count + 1,
            )
        })
}

/// Writes `text` as it would appear between double quotes.
pub fn write_escaped(text: &[u8], out: &mut Vec<u8>) {
    for &byte in text {
        match (byte, LETTER_ESCAPES.iter().find(|escape| escape.1 == byte)) {
            (_, Some(&(letter, _))) => out.extend([b'\\', letter]),
            (0, _) => out.extend(b"\\0"),
            (b'"' | b'\\', _) => out.extend([b'\\', byte]),
            _ => out.push(byte),
        }
    }
}

/// The value and the end of the command argument at `start`; `Err` has the range of a string
/// that is left open. Inside brackets, blanks, commas and quotes are ordinary characters.
pub fn word(text: &str, start: usize) -> Result<(Vec<u8>, usize), (usize, usize)> {
    let bytes = text.as_bytes();
    let mut value = Vec::new();
    let mut depth = 0isize;
    let mut at = start;
    loop {
        match bytes[at..] {
            [] | [b';' | b'\r' | b'\n' | b'%' | b'#', ..] | [b'.', b'.', b'.', ..] => break,
            [b' ' | b'\t' | b',', ..] if depth == 0 => break,
            [b'\'' | b'"', ..] if depth == 0 => {
                let end = string_end(bytes, at).map_err(|end| (at, end))?;
                value.extend(string(&text[at..end]).0);
                at = end;
            }
            [byte, ..] => {
                depth += isize::from(b"([{".contains(&byte)) - isize::from(b")]}".contains(&byte));
                value.push(byte);
                at += 1;
            }
        }
    }
    Ok((value, at))
}
