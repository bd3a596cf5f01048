//! Reading text: numbers, `scanf` and `textscan` templates, regular expressions and JSON.

pub mod json;
pub mod number;
pub mod regex;
pub mod scanf;
pub mod textscan;

/// As C's `isspace`, which unlike Rust's includes the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The first line, and what follows its `\n`, `\r\n` or `\r`.
pub fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    match memchr::memchr2(b'\n', b'\r', text) {
        Some(end) if text[end..].starts_with(b"\r\n") => (&text[..end], &text[end + 2..]),
        Some(end) => (&text[..end], &text[end + 1..]),
        None => (text, &[]),
    }
}

pub fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let (line, rest) = split_line(Some(text).filter(|text| !text.is_empty())?);
        text = rest;
        Some(line)
    })
}

/// Takes the longest run of wanted bytes off the front.
fn take_while<'a>(text: &mut &'a [u8], wanted: impl Fn(u8) -> bool) -> &'a [u8] {
    let (run, rest) = text.split_at(text.iter().take_while(|&&byte| wanted(byte)).count());
    *text = rest;
    run
}

/// Takes `prefix` off the front, if it is there.
fn take(text: &mut &[u8], prefix: &[u8]) -> bool {
    text.strip_prefix(prefix).map(|rest| *text = rest).is_some()
}

fn take_count(text: &mut &[u8]) -> Option<usize> {
    str::from_utf8(take_while(text, |byte| byte.is_ascii_digit()))
        .ok()?
        .parse()
        .ok()
}

#[derive(Clone)]
struct ByteSet([bool; 256]);

impl ByteSet {
    fn of(bytes: &[u8]) -> ByteSet {
        ByteSet(std::array::from_fn(|byte| bytes.contains(&(byte as u8))))
    }

    /// Takes the rest of a `%[...]` conversion off a template.
    fn take_from(template: &mut &[u8]) -> Option<ByteSet> {
        let negated = take(template, b"^");
        let len = 1 + template.get(1..)?.iter().position(|&byte| byte == b']')?;
        let mut listed = &template.split_off(..=len)?[..len];
        let mut set = [negated; 256];
        while let [first, rest @ ..] = listed {
            let (last, rest) = match rest {
                [b'-', last, rest @ ..] if last >= first => (last, rest),
                _ => (first, rest),
            };
            set[usize::from(*first)..=usize::from(*last)].fill(!negated);
            listed = rest;
        }
        Some(ByteSet(set))
    }

    fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }
}

/// `a == b`, for a search. Most strings differ in length or at an end, which needs no call.
#[inline(always)]
pub fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    (a.len() == b.len()) & (a.first() == b.first()) & (a.last() == b.last()) && a == b
}
