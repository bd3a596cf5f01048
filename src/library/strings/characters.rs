//! The case and the class of characters. Every byte of a UTF-8 character gets that character's answer.

use super::map_cells;
use crate::error::Result;
use crate::interp::Builtin;
use crate::value::{Tensor, Value};
use crate::{adapt, bail, builtins};

/// Calls `visit` with each character and the positions of its bytes, row by row.
fn each_character(bytes: &Tensor<u8>, mut visit: impl FnMut(char, &[usize])) {
    let rows = if bytes.shape().is_column() {
        1
    } else {
        bytes.rows()
    };
    for row in 0..rows {
        let positions: Vec<usize> = (row..bytes.len()).step_by(rows).collect();
        let text: Vec<u8> = positions.iter().map(|&at| bytes[at]).collect();
        let mut start = 0;
        for chunk in text.utf8_chunks() {
            for (at, character) in chunk.valid().char_indices() {
                visit(character, &positions[start + at..][..character.len_utf8()]);
            }
            start += chunk.valid().len() + chunk.invalid().len();
        }
    }
}

/// A character whose other case has another length stays as it is.
pub fn with_case(bytes: &Tensor<u8>, upper: bool) -> Tensor<u8> {
    let mut changed = match upper {
        true => bytes.map(u8::to_ascii_uppercase),
        false => bytes.map(u8::to_ascii_lowercase),
    };
    if !bytes.is_ascii() {
        let slots = changed.make_mut();
        each_character(bytes, |character, positions| {
            let other: String = match upper {
                true => character.to_uppercase().collect(),
                false => character.to_lowercase().collect(),
            };
            if other.len() == positions.len() {
                positions
                    .iter()
                    .zip(other.bytes())
                    .for_each(|(&at, byte)| slots[at] = byte);
            }
        });
    }
    changed
}

fn change_case(who: &str, text: &Value, upper: bool) -> Result<Value> {
    map_cells(text, &|text| match text {
        Value::Char(bytes, quote) => Ok(Value::Char(with_case(bytes, upper), *quote)),
        _ if text.kind().is_arithmetic() => Ok(text.clone()),
        _ => bail!("{who}: not defined for {}", text.type_name()),
    })
}

builtins!(
    /// S = upper (S)
    ///
    /// The text in upper case. S may be a cell array.
    /// >> upper ("Volts")
    /// ans = VOLTS
    #[names("upper", "toupper")]
    fn upper(text: Value) -> Result<Value> {
        change_case("toupper", &text, true)
    }

    /// S = lower (S)
    ///
    /// The text in lower case. S may be a cell array.
    /// >> lower ("Volts")
    /// ans = volts
    #[names("lower", "tolower")]
    fn lower(text: Value) -> Result<Value> {
        change_case("tolower", &text, false)
    }
);

fn classify(text: &Value, test: impl Fn(char) -> bool) -> Result<Value> {
    map_cells(text, &|text| {
        let bytes = match text {
            Value::Char(bytes, _) => bytes.clone(),
            _ => text.to_tensor::<f64>()?.map(|&code| {
                if (0.0..128.0).contains(&code) {
                    code as u8
                } else {
                    255
                }
            }),
        };
        let mut answers = bytes.map(|&byte| byte.is_ascii() & test((byte & 127).into()));
        if !bytes.is_ascii() {
            let slots = answers.make_mut();
            each_character(&bytes, |character, positions| {
                positions.iter().for_each(|&at| slots[at] = test(character));
            });
        }
        Ok(answers.into())
    })
}

fn is_white(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}')
}

fn is_visible(character: char) -> bool {
    !character.is_control() && !is_white(character)
}

macro_rules! classes {
    ($([$name:literal $(, $alias:literal)?] $what:literal, $count:literal, $test:expr;)+) => {
        pub const CLASSES: &[Builtin] = &[$(Builtin::new(
            &[$name $(, $alias)?],
            concat!(
                "TF = ", $name, " (S)\n\nWhich characters of S are ", $what, ". S may be a cell array.\n",
                ">> sum (", $name, " (\"Lab 42, ok?\"))\nans = ", $count, "\n"
            ),
            adapt!(|text: Value| classify(&text, $test)),
        )),+];
    };
}

classes! {
    ["isalpha", "isletter"] "letters", 5, char::is_alphabetic;
    ["isdigit"] "decimal digits", 2, |c| c.is_ascii_digit();
    ["isxdigit"] "hexadecimal digits", 4, |c| c.is_ascii_hexdigit();
    ["isalnum"] "letters or digits", 7, |c| c.is_alphabetic() || c.is_ascii_digit();
    ["isupper"] "upper-case letters", 1, char::is_uppercase;
    ["islower"] "lower-case letters", 4, char::is_lowercase;
    ["isspace"] "white space", 2, is_white;
    ["ispunct"] "punctuation or symbols", 2, |c| is_visible(c) && !c.is_alphanumeric();
    ["iscntrl"] "control characters", 0, char::is_control;
    ["isgraph"] "visible", 9, is_visible;
    ["isprint"] "printable, spaces included", 11, |c| !c.is_control();
    ["isascii"] "ASCII", 11, |c| c.is_ascii();
}
