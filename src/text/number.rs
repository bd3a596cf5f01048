//! Numbers written as text.

use super::{is_space, take, take_while};
use crate::value::{C64, NA};

/// The number that `text` begins with, and its length.
#[inline]
pub fn real_prefix(text: &[u8]) -> Option<(f64, usize)> {
    fast_float2::parse_partial(text).ok().or(match text {
        [b'N', b'A', ..] => Some((NA, 2)),
        [b'+' | b'-', b'N', b'A', ..] => Some((NA, 3)),
        _ => None,
    })
}

/// The number that is the whole of `text`.
#[inline]
pub fn real(text: &[u8]) -> Option<f64> {
    match real_prefix(text)? {
        (x, len) if len == text.len() => Some(x),
        (_, len) if matches!(text[len], b'd' | b'D') => with_fortran_exponent(text, len),
        _ => None,
    }
}

#[cold]
fn with_fortran_exponent(text: &[u8], at: usize) -> Option<f64> {
    let mut text = text.to_vec();
    text[at] = b'e';
    fast_float2::parse(text).ok()
}

/// A real or complex number such as `-1.5`, `2i`, `i*2` or `1 + 2*j`, with spaces anywhere between
/// its parts. One too large for a double is refused.
pub fn complex(mut text: &[u8]) -> Option<C64> {
    let (first, imaginary) = term(&mut text)?;
    let second = match text {
        [] => 0.0,
        [b'+' | b'-', ..] => term(&mut text).filter(|second| second.1 != imaginary)?.0,
        _ => return None,
    };
    let (re, im) = if imaginary {
        (second, first)
    } else {
        (first, second)
    };
    text.is_empty().then_some(C64::new(re, im))
}

/// One part of a complex number, and whether it is imaginary.
fn term(text: &mut &[u8]) -> Option<(f64, bool)> {
    let symbol = |text: &mut &[u8], symbol: &[u8]| {
        take_while(text, is_space);
        take(text, symbol)
    };
    let unit = |text: &mut &[u8]| symbol(text, b"i") || symbol(text, b"j");
    let mut sign = 1.0;
    for _ in 0..2 {
        if symbol(text, b"-") {
            sign = -sign;
        } else {
            symbol(text, b"+");
        }
    }
    let (size, imaginary) = match magnitude(text) {
        Some(size) if symbol(text, b"*") => unit(text).then_some((size, true))?,
        Some(size) => (size, unit(text)),
        None if !unit(text) => return None,
        None if symbol(text, b"*") => (magnitude(text)?, true),
        None => (1.0, true),
    };
    take_while(text, is_space);
    Some((if size.is_nan() { size } else { sign * size }, imaginary))
}

fn magnitude(text: &mut &[u8]) -> Option<f64> {
    take_while(text, is_space);
    let (x, len) = real_prefix(text)?;
    let overflowed = x.is_infinite() && text[len - 1].is_ascii_digit();
    *text = &text[len..];
    (!overflowed).then_some(x)
}

/// The start of some text from a file, fit for a message.
pub fn excerpt(text: &[u8]) -> String {
    let start = String::from_utf8_lossy(&text[..text.len().min(40)]);
    start.replace(char::is_control, "?") + if text.len() > 40 { "..." } else { "" }
}
