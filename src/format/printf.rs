//! `printf` templates. A template is used again until the data runs out, and output stops at the
//! first conversion that finds no data. A value that does not fit its conversion is shown as `%g`.

use std::borrow::Cow;
use std::io::Write;

use crate::error::{Error, Result};
use crate::syntax::expand_escapes;
use crate::value::{Quote, Tensor, Value, digits, memory};
use crate::{bail, ensure};

const WIDEST_FIELD: usize = 1_000_000;
/// The digits of `realmax`, with some to spare.
const LONGEST_NUMBER: usize = 320;

/// The text of a template. Escapes in a single-quoted one are expanded now.
pub fn template_of<'a>(who: &str, template: &'a Value) -> Result<Cow<'a, [u8]>> {
    let Value::Char(bytes, quote) = template else {
        bail!("{who}: format TEMPLATE must be a string");
    };
    let first_row: Cow<[u8]> = match bytes.rows() {
        0 | 1 => Cow::Borrowed(bytes),
        rows => bytes.iter().step_by(rows).copied().collect(),
    };
    Ok(
        match *quote == Quote::Single && first_row.contains(&b'\\') {
            true => expand_escapes(&first_row).into(),
            false => first_row,
        },
    )
}

/// [`printf`] with the template as the program gave it.
pub fn printf_value(out: &mut Vec<u8>, who: &str, template: &Value, args: &[Value]) -> Result<()> {
    printf(out, who, &template_of(who, template)?, args)
}

/// Appends `args` as `template` lays them out. `who` names the function in errors.
pub fn printf(out: &mut Vec<u8>, who: &str, template: &[u8], args: &[Value]) -> Result<()> {
    if let Some(bad) = args.iter().find(|arg| !arg.kind().is_arithmetic()) {
        return Err(match bad {
            Value::Deferred(_) => bad.wrong_type(),
            _ => Error::new(format!("{who}: wrong type argument '{}'", bad.type_name())),
        });
    }
    let mut pieces = smallvec::SmallVec::<[Piece; 8]>::new();
    let mut rest = template;
    while !rest.is_empty() {
        let piece = Piece::parse(&mut rest);
        pieces.push(piece.ok_or_else(|| Error::new(format!("{who}: invalid format specified")))?);
    }
    let repeats = pieces.iter().any(|piece| piece.conversion.is_some());
    let mut data = Data {
        args,
        elements: Elements::Scalar(0.0),
        next: 0,
        len: 0,
    };
    loop {
        for piece in &pieces {
            out.extend_from_slice(piece.text);
            if let Some(conversion) = piece.conversion
                && !conversion.write_next(out, who, &mut data)?
            {
                return Ok(());
            }
        }
        if !repeats || data.is_exhausted() {
            return Ok(());
        }
    }
}

/// Literal text and the conversion after it.
struct Piece<'a> {
    text: &'a [u8],
    conversion: Option<Conversion>,
}

#[derive(Clone, Copy, Default)]
struct Conversion {
    letter: u8,
    left: bool,
    zero: bool,
    alternate: bool,
    /// What stands before a number that is not negative.
    plus: Option<u8>,
    width: usize,
    precision: Option<usize>,
    width_from_data: bool,
    precision_from_data: bool,
}

fn take(rest: &mut &[u8], byte: u8) -> bool {
    rest.strip_prefix(&[byte])
        .map(|tail| *rest = tail)
        .is_some()
}

fn take_count(rest: &mut &[u8]) -> Option<usize> {
    let mut count = 0i32;
    while let [digit @ b'0'..=b'9', tail @ ..] = rest {
        count = count.checked_mul(10)?.checked_add((digit - b'0').into())?;
        *rest = tail;
    }
    Some(count as usize)
}

impl<'a> Piece<'a> {
    fn parse(rest: &mut &'a [u8]) -> Option<Piece<'a>> {
        let all = *rest;
        let literal = |text| Piece {
            text,
            conversion: None,
        };
        let Some(at) = all.iter().position(|&byte| byte == b'%') else {
            *rest = &[];
            return Some(literal(all));
        };
        *rest = &all[at + 1..];
        let conversion = Conversion::parse(rest)?;
        Some(match conversion.letter {
            b'%' => literal(&all[..=at]),
            _ => Piece {
                text: &all[..at],
                conversion: Some(conversion),
            },
        })
    }
}

impl Conversion {
    fn parse(rest: &mut &[u8]) -> Option<Conversion> {
        let mut this = Conversion::default();
        loop {
            match rest.first()? {
                b'-' => this.left = true,
                b'0' => this.zero = true,
                b'#' => this.alternate = true,
                b'+' => this.plus = Some(b'+'),
                b' ' => this.plus = this.plus.or(Some(b' ')),
                _ => break,
            }
            *rest = &rest[1..];
        }
        this.width_from_data = take(rest, b'*');
        this.width = take_count(rest)?;
        if take(rest, b'.') {
            this.precision_from_data = take(rest, b'*');
            this.precision = Some(take_count(rest)?);
        }
        while take(rest, b'l') || take(rest, b'h') || take(rest, b'L') {}
        this.letter = *rest.split_off_first()?;
        b"difgseEGcuxXoF%".contains(&this.letter).then_some(this)
    }

    /// Converts the next item, if there is one.
    fn write_next(mut self, out: &mut Vec<u8>, who: &str, data: &mut Data) -> Result<bool> {
        if self.width_from_data {
            let Some(width) = data.count(who)? else {
                return Ok(false);
            };
            self.width = width.unsigned_abs() as usize;
            self.left |= width < 0;
        }
        if self.precision_from_data {
            let Some(precision) = data.count(who)? else {
                return Ok(false);
            };
            self.precision = usize::try_from(precision).ok();
        }
        let Some(item) = data.next()? else {
            return Ok(false);
        };
        let start = out.len();
        let is_text = matches!(self.letter, b's' | b'c')
            && (matches!(item, Item::Empty) || item.write_character(out));
        // The precision of text only cuts it short.
        let asked = self
            .width
            .max(self.precision.filter(|_| !is_text).unwrap_or(0));
        crate::ensure!(
            asked <= WIDEST_FIELD,
            "{who}: a width or precision of {asked} is above the limit of {WIDEST_FIELD}"
        );
        memory::reserve(out, asked + LONGEST_NUMBER)?;
        match (self.letter, item) {
            (b's' | b'c', Item::Empty) => {}
            (_, Item::Empty) => return Ok(true),
            _ if is_text => {
                if self.letter == b's' {
                    data.write_rest_of_text(out);
                }
                out.truncate(self.precision.map_or(out.len(), |most| start + most));
            }
            (b'd' | b'i' | b'u' | b'x' | b'X' | b'o', _) => match self.whole(item) {
                Some(n) => self.write_integer(out, n),
                None => self.write_real(out, item.to_f64()),
            },
            (b'g' | b'G', Item::Integer(n))
                if !self.alternate
                    && (n.abs().max(1).ilog10() as usize) < self.precision.unwrap_or(6) =>
            {
                // A double would lose the last digits of a 64-bit integer.
                Conversion {
                    letter: b'd',
                    precision: None,
                    ..self
                }
                .write_integer(out, n);
            }
            _ => self.write_real(out, item.to_f64()),
        }
        match self.left {
            true => out.resize(out.len().max(start + self.width), b' '),
            false => digits::right_align(out, start, self.width),
        }
        Ok(true)
    }

    fn is_signed(&self) -> bool {
        matches!(self.letter, b'd' | b'i')
    }

    /// The item as an integer that this conversion can show.
    fn whole(&self, item: Item) -> Option<i128> {
        let (lowest, highest): (i128, i128) = match self.is_signed() {
            true => (i64::MIN.into(), i64::MAX.into()),
            false => (0, u64::MAX.into()),
        };
        let n = match item {
            Item::Real(x) if x.abs() < 1e18 && x as i64 as f64 == x => (x as i64).into(),
            Item::Real(x) if x == highest as f64 => highest,
            Item::Real(x) if x.abs() >= 1e18 => x as i128,
            Item::Integer(n) => n,
            _ => return None,
        };
        (lowest..=highest).contains(&n).then_some(n)
    }

    fn write_integer(&self, out: &mut Vec<u8>, n: i128) {
        let start = out.len();
        let magnitude = n.unsigned_abs() as u64;
        if self.is_signed() {
            out.extend(if n < 0 { Some(b'-') } else { self.plus });
        } else if self.alternate && n != 0 && matches!(self.letter, b'x' | b'X') {
            out.extend([b'0', self.letter]);
        }
        let first = out.len();
        let _ = match self.letter {
            _ if n == 0 && self.precision == Some(0) => Ok(()),
            b'x' => write!(out, "{magnitude:x}"),
            b'X' => write!(out, "{magnitude:X}"),
            b'o' if self.alternate && n != 0 => write!(out, "0{magnitude:o}"),
            b'o' => write!(out, "{magnitude:o}"),
            _ => {
                digits::unsigned(out, magnitude);
                Ok(())
            }
        };
        match self.precision {
            Some(least) => {
                digits::pad_at(out, first, least.saturating_sub(out.len() - first), b'0');
            }
            None => self.fill_with_zeros(out, start, first),
        }
    }

    fn write_real(&self, out: &mut Vec<u8>, x: f64) {
        if let Some(name) = digits::special(x) {
            out.extend(
                self.plus
                    .filter(|&plus| plus == b'+' && x != f64::NEG_INFINITY),
            );
            return out.extend_from_slice(name.as_bytes());
        }
        let start = out.len();
        out.extend(if x.is_sign_negative() {
            Some(b'-')
        } else {
            self.plus
        });
        let (first, precision) = (out.len(), self.precision.unwrap_or(6));
        match self.letter {
            b'f' | b'F' => {
                digits::fixed(out, x.abs(), precision);
                out.extend((self.alternate && precision == 0).then_some(b'.'));
            }
            b'e' | b'E' => digits::scientific(out, x.abs(), precision, self.alternate),
            _ => digits::general(out, x.abs(), precision, self.alternate),
        }
        if matches!(self.letter, b'E' | b'G') {
            out[first..].make_ascii_uppercase();
        }
        self.fill_with_zeros(out, start, first);
    }

    /// The field begins at `start` and its digits at `first`.
    fn fill_with_zeros(&self, out: &mut Vec<u8>, start: usize, first: usize) {
        if self.zero && !self.left {
            digits::pad_at(
                out,
                first,
                self.width.saturating_sub(out.len() - start),
                b'0',
            );
        }
    }
}

#[derive(Clone, Copy)]
enum Item {
    /// An empty argument uses up one conversion.
    Empty,
    Real(f64),
    Integer(i128),
}

impl Item {
    fn to_f64(self) -> f64 {
        match self {
            Item::Empty => f64::NAN,
            Item::Real(x) => x,
            Item::Integer(n) => n as f64,
        }
    }

    /// Writes a byte or a Unicode character, if the item is the code of one.
    fn write_character(self, out: &mut Vec<u8>) -> bool {
        let code = self.to_f64() as u32;
        match char::from_u32(code) {
            _ if f64::from(code) != self.to_f64() => return false,
            _ if code < 256 => out.push(code as u8),
            Some(wide) => out.extend_from_slice(wide.encode_utf8(&mut [0; 4]).as_bytes()),
            None => return false,
        }
        true
    }
}

/// The elements of all arguments, one after another.
struct Data<'a> {
    /// The arguments after the current one.
    args: &'a [Value],
    elements: Elements<'a>,
    next: usize,
    len: usize,
}

enum Elements<'a> {
    Scalar(f64),
    Bytes(&'a [u8]),
    Signed(&'a [i64]),
    Unsigned(&'a [u64]),
    Reals(Tensor<f64>),
}

impl Data<'_> {
    fn is_exhausted(&self) -> bool {
        self.next == self.len && self.args.is_empty()
    }

    fn peek(&self) -> Item {
        match &self.elements {
            Elements::Scalar(x) => Item::Real(*x),
            Elements::Bytes(bytes) => Item::Real(bytes[self.next].into()),
            Elements::Signed(all) => Item::Integer(all[self.next].into()),
            Elements::Unsigned(all) => Item::Integer(all[self.next].into()),
            Elements::Reals(all) => Item::Real(all[self.next]),
        }
    }

    fn next(&mut self) -> Result<Option<Item>> {
        if self.next == self.len {
            let Some(arg) = self.args.split_off_first() else {
                return Ok(None);
            };
            self.elements = match arg {
                Value::Num(x) => Elements::Scalar(*x),
                Value::Char(bytes, _) => Elements::Bytes(bytes),
                Value::I64(all) => Elements::Signed(all),
                Value::U64(all) => Elements::Unsigned(all),
                _ => Elements::Reals(arg.to_tensor()?),
            };
            (self.next, self.len) = (0, arg.numel());
            if self.len == 0 {
                return Ok(Some(Item::Empty));
            }
        }
        let item = self.peek();
        self.next += 1;
        Ok(Some(item))
    }

    /// `%s` goes on through the current argument for as long as it holds characters.
    fn write_rest_of_text(&mut self, out: &mut Vec<u8>) {
        if let Elements::Bytes(bytes) = self.elements {
            out.extend_from_slice(&bytes[self.next..]);
            self.next = self.len;
        }
        while self.next < self.len && self.peek().write_character(out) {
            self.next += 1;
        }
    }

    /// The value of a `*`.
    fn count(&mut self, who: &str) -> Result<Option<i32>> {
        let Some(x) = self.next()?.map(Item::to_f64) else {
            return Ok(None);
        };
        ensure!(
            f64::from(x as i32) == x,
            "{who}: invalid field width, must be integer >= 0 and <= INT_MAX"
        );
        Ok(Some(x as i32))
    }
}
