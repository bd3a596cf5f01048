//! Small changes to a valid input, aimed at the sizes, counts and delimiters that readers trust.

use crate::support::Random;

#[rustfmt::skip]
const NUMERALS: &[&str] = &[
    "0", "1", "2", "3", "-1", "255", "65536", "2147483647", "2147483648", "4294967296",
    "9223372036854775807", "18446744073709551615", "99999999999999999999", "1e308", "1e999", "0.5",
    "NaN", "Inf", "",
];

#[rustfmt::skip]
const COUNTS: &[u32] = &[
    0, 1, 2, 3, 4, 5, 6, 8, 9, 14, 15, 16, 17, 18, 255, 0xffff, 0x1_0000, 0x1_0001, 0x100_0000,
    0x7fff_ffff, 0x8000_0000, 0xffff_fffd, 0xffff_fffe, 0xffff_ffff,
];

/// The line, or the run of digits or letters, that is at or after `at`.
fn run_at(bytes: &[u8], at: usize, belongs: fn(&u8) -> bool) -> std::ops::Range<usize> {
    let inside = at + bytes[at..].iter().take_while(|b| !belongs(b)).count();
    let before = bytes[..inside].iter().rev().take_while(|b| belongs(b));
    inside - before.count()..inside + bytes[inside..].iter().take_while(|b| belongs(b)).count()
}

fn line_at(bytes: &[u8], at: usize) -> std::ops::Range<usize> {
    let line = run_at(bytes, at, |&byte| byte != b'\n');
    line.start..bytes.len().min(line.end + 1)
}

/// One of `seeds` with a few changes. `words` are the tokens of its format.
pub fn mutant(random: &mut Random, seeds: &[Vec<u8>], words: &[&str]) -> Vec<u8> {
    let mut bytes = random.pick(seeds).clone();
    let is_binary = bytes.contains(&0);
    for _ in 0..*random.pick(&[1, 1, 1, 2, 2, 3, 6]) {
        let (at, other) = (random.below(bytes.len() + 1), random.pick(seeds));
        let span = |len: usize| at..bytes.len().min(at + len);
        let word = random.pick(words).as_bytes().to_vec();
        let from = random.below(other.len() + 1);
        let (place, new) = match random.below(if is_binary { 24 } else { 14 }) {
            0 => (at..bytes.len(), Vec::new()),
            1 => (span(1 + random.below(8)), Vec::new()),
            2 => (span(1), vec![random.below(256) as u8]),
            3 => (at..at, bytes[span(8)].repeat(1 + random.below(40))),
            4 => (at..at, other[from..other.len().min(from + 24)].to_vec()),
            5 => (line_at(&bytes, at), Vec::new()),
            6 => (line_at(&bytes, at), other[line_at(other, from)].to_vec()),
            7..=9 => (
                run_at(&bytes, at, u8::is_ascii_digit),
                random.pick(NUMERALS).as_bytes().to_vec(),
            ),
            10 => (run_at(&bytes, at, u8::is_ascii_alphabetic), word),
            11..=13 => (at..at, word),
            14..=16 => (span(1), vec![*random.pick(COUNTS) as u8]),
            17 => (span(4), random.pick(COUNTS).to_be_bytes().to_vec()),
            18 | 19 => (span(4), random.pick(COUNTS).to_le_bytes().to_vec()),
            _ => (
                at & !3..bytes.len().min((at & !3) + 4),
                random.pick(COUNTS).to_le_bytes().to_vec(),
            ),
        };
        bytes.splice(place, new);
    }
    bytes
}
