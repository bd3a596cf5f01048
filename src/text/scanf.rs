//! `scanf` templates.

use super::{ByteSet, is_space, number, take, take_count, take_while};
use crate::error::{Error, Result};
use crate::value::{Tensor, Value};

enum Piece {
    Space,
    Literal(u8),
    Conversion {
        target: Target,
        width: Option<usize>,
        keep: bool,
    },
}

enum Target {
    /// A radix of 0 is told by the number's prefix.
    Integer {
        radix: u32,
        signed: bool,
        bits: u32,
    },
    Real,
    Word,
    Characters,
    Set(Box<ByteSet>),
}

enum Item<'a> {
    Number(f64),
    Text(&'a [u8]),
}

pub struct Template(Vec<Piece>);

/// What a template read when it was used over and over.
pub struct Scan {
    /// Numbers and character codes.
    pub values: Vec<f64>,
    /// How many conversions gave them.
    pub count: usize,
    pub failed: bool,
}

impl Template {
    pub fn new(who: &str, mut text: &[u8]) -> Result<Template> {
        let mut pieces = Vec::new();
        while let Some(&next) = text.split_off_first() {
            match next {
                b'%' if take(&mut text, b"%") => {
                    pieces.extend([Piece::Space, Piece::Literal(b'%')])
                }
                b'%' => pieces.push(
                    conversion(&mut text)
                        .ok_or_else(|| Error::new(format!("{who}: invalid format specified")))?,
                ),
                _ if is_space(next) => pieces.push(Piece::Space),
                _ => pieces.push(Piece::Literal(next)),
            }
        }
        Ok(Template(pieces))
    }

    fn targets(&self) -> impl Iterator<Item = &Target> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Conversion { target, .. } => Some(target),
            _ => None,
        })
    }

    /// If so, the result is a string.
    pub fn reads_only_text(&self) -> bool {
        let is_text = |target: &Target| !matches!(target, Target::Integer { .. } | Target::Real);
        !self.0.is_empty() && self.targets().all(is_text)
    }

    /// Reads from the front of `input` until `limit` conversions are made or the text does not fit.
    pub fn scan(&self, input: &mut &[u8], limit: usize) -> Scan {
        let mut scan = Scan {
            values: Vec::new(),
            count: 0,
            failed: false,
        };
        while scan.count < limit {
            let before = input.len();
            for piece in &self.0 {
                if scan.count == limit && matches!(piece, Piece::Conversion { keep: true, .. }) {
                    return scan;
                }
                let had_input = !input.is_empty();
                match piece.read(input) {
                    Some(Some(Item::Number(x))) => scan.values.push(x),
                    Some(Some(Item::Text(text))) => {
                        scan.values.extend(text.iter().map(|&byte| f64::from(byte)));
                    }
                    Some(None) => continue,
                    None => {
                        scan.failed = scan.count < limit && (had_input || scan.count == 0);
                        return scan;
                    }
                }
                scan.count += 1;
            }
            if input.is_empty() || input.len() == before || self.targets().next().is_none() {
                break;
            }
        }
        scan
    }

    /// Uses the template once, as C does. Gives a value for each conversion, and how many were read.
    pub fn scan_once(&self, input: &mut &[u8]) -> (Vec<Value>, usize) {
        let items = self.0.iter().map_while(|piece| piece.read(input)).flatten();
        let value = |item| match item {
            Item::Number(x) => Value::Num(x),
            Item::Text(text) => Value::chars(Tensor::row(text.to_vec())),
        };
        let mut values: Vec<Value> = items.map(value).collect();
        let count = values.len();
        values.resize(self.targets().count(), Value::empty());
        (values, count)
    }
}

fn conversion(text: &mut &[u8]) -> Option<Piece> {
    let keep = !take(text, b"*");
    let width = take_count(text).filter(|&width| width > 0);
    if take(text, b".") {
        take_count(text);
    }
    let bits = match take_while(text, |byte| matches!(byte, b'h' | b'l' | b'L')) {
        [] => 32,
        [b'h', ..] => 16,
        _ => 64,
    };
    let integer = |radix, signed| Target::Integer {
        radix,
        signed,
        bits,
    };
    let target = match text.split_off_first()? {
        b'd' => integer(10, true),
        b'i' => integer(0, true),
        b'u' => integer(10, false),
        b'o' => integer(8, false),
        b'x' | b'X' => integer(16, false),
        b'f' | b'e' | b'g' | b'E' | b'G' => Target::Real,
        b's' => Target::Word,
        b'c' => Target::Characters,
        b'[' => Target::Set(Box::new(ByteSet::take_from(text)?)),
        _ => return None,
    };
    Some(Piece::Conversion {
        target,
        width,
        keep,
    })
}

impl Piece {
    /// `None` if the text does not fit, otherwise the item to keep, if any.
    fn read<'a>(&self, input: &mut &'a [u8]) -> Option<Option<Item<'a>>> {
        let (target, width, keep) = match self {
            Piece::Space => {
                take_while(input, is_space);
                return Some(None);
            }
            Piece::Literal(byte) => return take(input, &[*byte]).then_some(None),
            Piece::Conversion {
                target,
                width,
                keep,
            } => (target, width, keep),
        };
        if !matches!(target, Target::Characters | Target::Set(_)) {
            take_while(input, is_space);
        }
        let usual = if matches!(target, Target::Characters) {
            1
        } else {
            usize::MAX
        };
        let len = width.unwrap_or(usual).min(input.len());
        let mut field = &input[..len];
        let item = match *target {
            Target::Integer {
                radix,
                signed,
                bits,
            } => Item::Number(integer(&mut field, radix, signed, bits)?),
            Target::Real => Item::Number(real(&mut field)?),
            Target::Word => Item::Text(take_while(&mut field, |byte| !is_space(byte))),
            Target::Characters => Item::Text(std::mem::take(&mut field)),
            Target::Set(ref set) => Item::Text(take_while(&mut field, |byte| set.has(byte))),
        };
        *input = &input[len - field.len()..];
        (field.len() < len).then_some(keep.then_some(item))
    }
}

fn real(field: &mut &[u8]) -> Option<f64> {
    let (x, len) = number::real_prefix(field)?;
    // Only the first three letters of "infinity" are read.
    let len = if field[len - 1].eq_ignore_ascii_case(&b'y') {
        len - 5
    } else {
        len
    };
    // An exponent without digits spoils the number.
    let spoilt = matches!(field[len..], [b'e' | b'E', ..])
        && !field[..len].iter().any(u8::is_ascii_alphabetic);
    *field = &field[len..];
    (!spoilt).then_some(x)
}

/// Too large a number saturates, and a negative unsigned one wraps.
fn integer(field: &mut &[u8], radix: u32, signed: bool, bits: u32) -> Option<f64> {
    let negative = take(field, b"-");
    if !negative {
        take(field, b"+");
    }
    let radix = match (radix, *field) {
        (0 | 16, [b'0', b'x' | b'X', digit, ..]) if digit.is_ascii_hexdigit() => {
            *field = &field[2..];
            16
        }
        (0, [b'0', ..]) => 8,
        (0, _) => 10,
        _ => radix,
    };
    let digit = |byte: &u8| char::from(*byte).to_digit(radix).map(i128::from);
    let digits = take_while(field, |byte| digit(&byte).is_some())
        .iter()
        .filter_map(digit);
    let size = digits.reduce(|n, digit| (n * i128::from(radix) + digit).min(1 << 65))?;
    let limit = 1i128 << (bits - u32::from(signed));
    Some(match (negative, signed) {
        (true, true) => -size.min(limit),
        (true, false) if size < limit => (limit - size) % limit,
        _ => size.min(limit - 1),
    } as f64)
}
