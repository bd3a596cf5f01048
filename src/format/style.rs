//! The state that `format` and `output_precision` set.

use crate::error::Result;
use crate::{bail, ensure};

#[derive(Clone, Debug)]
pub struct Style {
    /// Significant digits, from 1 to 16.
    pub precision: usize,
    /// Fewer blank lines.
    pub compact: bool,
    pub uppercase: bool,
    /// How many levels of nested structs show their values.
    pub struct_levels: usize,
    /// A wide matrix is shown in blocks of columns.
    pub splits_rows: bool,
    pub shows_empty_size: bool,
    pub(super) mode: Mode,
    name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// Fixed point where it fits, otherwise exponents.
    Automatic,
    Exponent,
    General,
    Engineering,
    Bank,
    Rational,
    /// The stored bytes, in hexadecimal or binary.
    Bytes {
        binary: bool,
        native: bool,
    },
    /// One mark each for positive, negative and zero.
    Signs([u8; 3]),
    /// No alignment.
    Free,
}

impl Default for Style {
    fn default() -> Style {
        Style {
            precision: 5,
            compact: false,
            uppercase: false,
            struct_levels: 2,
            splits_rows: true,
            shows_empty_size: true,
            mode: Mode::Automatic,
            name: "short".into(),
        }
    }
}

impl Style {
    /// The number format as `format` reports it, such as "longg".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Obeys the words of a `format` command. None restores the default; an error changes nothing.
    pub fn apply(&mut self, words: &[impl AsRef<str>]) -> Result<()> {
        let mut next = self.clone();
        if words.is_empty() {
            next.apply_word("default")?;
        }
        let mut words = words.iter().map(AsRef::as_ref).peekable();
        while let Some(word) = words.next() {
            let mut word = word.to_lowercase();
            let is_suffix = |next: &&str| matches!(&*next.to_lowercase(), "e" | "g" | "eng");
            match &*word {
                "short" | "long" => word += &words.next_if(is_suffix).unwrap_or("").to_lowercase(),
                "+" => word += words.next().unwrap_or("+- "),
                _ => {}
            }
            next.apply_word(&word)?;
        }
        *self = next;
        Ok(())
    }

    fn apply_word(&mut self, word: &str) -> Result<()> {
        match word {
            "default" => {
                *self = Style {
                    struct_levels: self.struct_levels,
                    splits_rows: self.splits_rows,
                    shows_empty_size: self.shows_empty_size,
                    ..Style::default()
                };
            }
            "compact" | "loose" => self.compact = word == "compact",
            "uppercase" | "lowercase" => self.uppercase = word == "uppercase",
            _ => {
                self.mode = Mode::named(word)?;
                self.name = word.into();
                if word.starts_with("short") {
                    self.precision = 5;
                } else if word.starts_with("long") {
                    self.precision = 16;
                }
            }
        }
        Ok(())
    }
}

impl Mode {
    fn named(word: &str) -> Result<Mode> {
        if let Some(marks) = word.strip_prefix('+') {
            let marks = marks.as_bytes();
            ensure!(marks.len() == 3, "format: invalid option for plus format");
            return Ok(Mode::Signs([marks[0], marks[1], marks[2]]));
        }
        Ok(match word {
            "short" | "long" => Mode::Automatic,
            "shorte" | "longe" => Mode::Exponent,
            "shortg" | "longg" => Mode::General,
            "shorteng" | "longeng" => Mode::Engineering,
            "bank" => Mode::Bank,
            "rat" | "rational" => Mode::Rational,
            "hex" | "native-hex" | "bit" | "native-bit" => Mode::Bytes {
                binary: word.ends_with("bit"),
                native: word.starts_with("native"),
            },
            "free" | "none" => Mode::Free,
            _ => bail!("format: unrecognized format state '{word}'"),
        })
    }
}
