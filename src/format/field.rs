//! The width and notation that all the numbers of one displayed value share.

use std::io::Write;

use super::rational;
use super::style::{Mode, Style};
use crate::value::{C64, Range, digits, is_na};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Scalar,
    Matrix,
    Range,
}

/// What decides the layout of some numbers. Sizes count digits before the point, so 0.05 has -1.
pub struct Survey {
    form: Form,
    complex: bool,
    largest: i32,
    smallest: i32,
    whole: bool,
    finite: bool,
}

fn size_of_number(x: f64) -> i32 {
    match x.is_finite() && x != 0.0 {
        true => (x.abs().log10() + 1.0).floor() as i32,
        false => 0,
    }
}

fn is_whole(x: f64) -> bool {
    !x.is_finite() || x.fract() == 0.0
}

impl Survey {
    fn of_pair(form: Form, complex: bool, a: f64, b: f64) -> Survey {
        Survey {
            form,
            complex,
            largest: size_of_number(a).max(size_of_number(b)),
            smallest: size_of_number(a).min(size_of_number(b)),
            whole: is_whole(a) && is_whole(b),
            finite: a.is_finite() && b.is_finite(),
        }
    }

    pub fn scalar(z: C64, complex: bool) -> Survey {
        Survey::of_pair(
            Form::Scalar,
            complex,
            z.re,
            if complex { z.im } else { z.re },
        )
    }

    pub fn range(range: &Range) -> Survey {
        Survey {
            whole: is_whole(range.start) && is_whole(range.step),
            ..Survey::of_pair(Form::Range, false, range.start, range.limit)
        }
    }

    pub fn matrix(numbers: impl Iterator<Item = C64> + Clone, complex: bool) -> Survey {
        let real = Survey::part(numbers.clone().map(|z| z.re));
        if !complex && !real.finite {
            // With Inf or NaN among real numbers, Octave disregards the sizes of the others.
            return Survey {
                largest: 0,
                smallest: 0,
                ..real
            };
        } else if !complex {
            return real;
        }
        let imaginary = Survey::part(numbers.map(|z| z.im));
        Survey {
            form: Form::Matrix,
            complex,
            largest: real.largest.max(imaginary.largest),
            smallest: real.smallest.max(imaginary.smallest),
            whole: real.whole && imaginary.whole,
            finite: real.finite && imaginary.finite,
        }
    }

    fn part(numbers: impl Iterator<Item = f64>) -> Survey {
        let (mut low, mut high, mut whole, mut finite) = (f64::INFINITY, 0.0f64, true, true);
        for x in numbers {
            if x.is_finite() {
                (low, high) = (low.min(x.abs()), high.max(x.abs()));
            }
            // Octave judges this in single precision, so [1 2] + 1e-10 shows as integers.
            whole &= is_whole((x as f32).into());
            finite &= x.is_finite();
        }
        Survey {
            form: Form::Matrix,
            complex: false,
            largest: size_of_number(high),
            smallest: size_of_number(low),
            whole,
            finite,
        }
    }
}

#[derive(Clone, Copy)]
enum Notation {
    Fixed(usize),
    General(usize),
    Scientific(usize),
    Engineering { decimals: usize, exponent: usize },
    Fraction,
    Bytes { binary: bool, native: bool },
    Signs([u8; 3]),
    Free,
}

pub struct Field {
    notation: Notation,
    width: usize,
    /// The width of the imaginary part, if one is shown.
    imaginary: Option<usize>,
    single: bool,
    uppercase: bool,
}

/// The digits before and after the point that a number of this size needs.
fn digits_around_point(size: i32, precision: usize) -> (usize, usize) {
    match size.unsigned_abs() as usize {
        0 => (1, precision - 1),
        zeros if size < 0 => (1, precision + zeros),
        whole if whole < precision => (whole, precision - whole),
        whole => (whole, precision),
    }
}

impl Field {
    pub fn new(survey: &Survey, style: &Style, single: bool) -> Field {
        let most = if single { 8 } else { 16 };
        let precision = style.precision.clamp(1, most);
        let alone = survey.form == Form::Scalar && !survey.complex;
        let sign = usize::from(!alone);
        let margin = sign + usize::from(survey.form == Form::Range);
        let whole_digits = survey.largest.max(survey.smallest).max(1) as usize;
        let long_exponent = match survey.complex {
            // An engineering exponent is a multiple of 3, so the first long one is 102.
            _ if style.mode == Mode::Engineering && survey.form != Form::Range => {
                let is_tiny = survey.form == Form::Scalar && survey.smallest < -98;
                !alone && (survey.largest > 102 || is_tiny)
            }
            true => !(-98..100).contains(&survey.largest),
            false => survey.largest > 100,
        };
        let exponent_width = precision + 5 + margin + usize::from(long_exponent);
        let scientific = (Notation::Scientific(precision - 1), exponent_width);
        let longest = (precision * 3 / 2).min(most);
        let (notation, width) = match style.mode {
            Mode::Automatic if survey.whole => {
                let width = sign + whole_digits.max(if survey.finite { 1 } else { 3 });
                match width <= longest || alone && !survey.finite {
                    true => (Notation::General(width), width),
                    false => scientific,
                }
            }
            Mode::Automatic => {
                let large = digits_around_point(survey.largest, precision);
                let small = digits_around_point(survey.smallest, precision);
                let (before, after) = (large.0.max(small.0), large.1.max(small.1));
                match before + after <= longest {
                    true => (Notation::Fixed(after), before + after + 1 + margin),
                    false => scientific,
                }
            }
            Mode::Exponent | Mode::Engineering if alone && !survey.finite => (scientific.0, 3),
            Mode::Exponent => scientific,
            Mode::General => (Notation::General(precision), precision + 6 * sign),
            Mode::Engineering => {
                let (decimals, exponent) = (precision - 1, 2 + usize::from(alone || long_exponent));
                (
                    Notation::Engineering { decimals, exponent },
                    exponent_width + 1 + sign,
                )
            }
            Mode::Bank if alone => (Notation::Fixed(2), 3),
            Mode::Bank if survey.form == Form::Range => {
                (Notation::Fixed(2), survey.largest.max(0) as usize + 4)
            }
            Mode::Bank => (Notation::Fixed(2), whole_digits + 4),
            Mode::Rational if survey.form == Form::Scalar => (Notation::Fraction, 0),
            Mode::Rational => (Notation::Fraction, 9),
            Mode::Bytes { binary, native } => {
                let width = if binary { most * 4 } else { most };
                (Notation::Bytes { binary, native }, width)
            }
            Mode::Signs(marks) => (Notation::Signs(marks), 0),
            Mode::Free => (Notation::Free, 0),
        };
        let imaginary = match style.mode {
            _ if !survey.complex => None,
            Mode::Bank | Mode::Signs(_) => None,
            Mode::General | Mode::Rational | Mode::Bytes { .. } | Mode::Free => Some(width),
            _ => Some(width - 1),
        };
        Field {
            notation,
            width,
            imaginary,
            single,
            uppercase: style.uppercase,
        }
    }

    pub fn width(&self) -> usize {
        self.width + self.imaginary.map_or(0, |width| width + 4)
    }

    /// What a column counts for when lines are split: a complex one, a space more than it takes,
    /// or only its two parts if they are fractions.
    pub fn claimed_width(&self) -> usize {
        match (self.notation, self.imaginary) {
            (_, None) => self.width,
            (Notation::Fraction, Some(imaginary)) => self.width + imaginary,
            _ => self.width() + 1,
        }
    }

    pub fn write(&self, out: &mut Vec<u8>, z: C64) {
        let Some(imaginary) = self.imaginary else {
            return self.write_part(out, z.re, self.width);
        };
        let (open, between, close, im): (&[u8], &[u8], u8, f64) = match self.notation {
            Notation::Free => (b"(", b",", b')', z.im),
            Notation::Bytes { .. } => (b"", b"  ", b'i', z.im),
            _ if z.im.is_sign_negative() => (b"", b" - ", b'i', -z.im),
            _ => (b"", b" + ", b'i', z.im),
        };
        out.extend_from_slice(open);
        self.write_part(out, z.re, self.width);
        out.extend_from_slice(between);
        self.write_part(out, im, imaginary);
        out.push(close);
    }

    fn write_part(&self, out: &mut Vec<u8>, x: f64, mut width: usize) {
        let start = out.len();
        match self.notation {
            Notation::Bytes { binary, native } => match self.single {
                true => write_bytes(out, &(x as f32).to_be_bytes(), binary, native),
                false => write_bytes(out, &x.to_be_bytes(), binary, native),
            },
            Notation::Signs(marks) => out.push(sign_mark(marks, x)),
            Notation::Fraction if is_na(x) => out.extend(b"NA"),
            Notation::Fraction => out.extend(
                match width {
                    0 => rational::fraction(x, if x < 0.0 { 9 } else { 10 }),
                    _ => rational::fitted(x, width),
                }
                .bytes(),
            ),
            _ if x == 0.0 => out.push(b'0'),
            _ if !x.is_finite() => digits::number(out, x, 1),
            Notation::Fixed(decimals) => digits::fixed(out, x, decimals),
            Notation::General(precision) => digits::general(out, x, precision, false),
            Notation::Free => digits::general(out, x, 6, false),
            Notation::Scientific(decimals) => digits::scientific(out, x, decimals, true),
            Notation::Engineering { decimals, exponent } => {
                let power = (size_of_number(x) - 1).div_euclid(3) * 3;
                digits::fixed(out, x / 10f64.powf(power.into()), decimals);
                digits::exponent(out, power, exponent);
                // An exponent that is longer than planned sticks out of the column.
                width += usize::from(exponent == 2 && power.abs() >= 100);
            }
        }
        if self.uppercase && x.is_finite() {
            out[start..].make_ascii_uppercase();
        }
        digits::right_align(out, start, width);
    }
}

pub fn sign_mark(marks: [u8; 3], x: f64) -> u8 {
    marks[if x > 0.0 {
        0
    } else if x < 0.0 {
        1
    } else {
        2
    }]
}

/// `bytes` has the most significant first.
pub fn write_bytes(out: &mut Vec<u8>, bytes: &[u8], binary: bool, native: bool) {
    let mut bytes = bytes.to_vec();
    if native && cfg!(target_endian = "little") {
        bytes.reverse();
    }
    for byte in bytes {
        let _ = match (binary, native) {
            (true, true) => write!(out, "{:08b}", byte.reverse_bits()),
            (true, false) => write!(out, "{byte:08b}"),
            (false, _) => write!(out, "{byte:02x}"),
        };
    }
}
