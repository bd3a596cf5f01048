//! Integers written in other bases.

use super::as_cells;
use crate::error::Result;
use crate::text::is_space;
use crate::value::{Scalar, Tensor, Value, memory};
use crate::{bail, builtins, ensure, with_integer_type};

const SYMBOLS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The digits of a base that is given as a number or as its symbols.
fn symbols_of(who: &str, base: &Value) -> Result<Vec<u8>> {
    let Some(symbols) = base.as_bytes() else {
        return match base.as_f64() {
            Some(base @ 2.0..=36.0) if base.fract() == 0.0 => Ok(SYMBOLS[..base as usize].to_vec()),
            _ => bail!("{who}: BASE must be an integer between 2 and 36, or a string of symbols"),
        };
    };
    let unique = symbols
        .iter()
        .enumerate()
        .all(|(k, symbol)| !symbols[..k].contains(symbol));
    ensure!(
        unique && symbols.len() > 1,
        "{who}: symbols representing digits must be unique"
    );
    ensure!(
        !symbols.iter().copied().any(is_space),
        "{who}: whitespace characters are not valid symbols"
    );
    Ok(symbols.to_vec())
}

/// The numbers times `scale`, rounded towards zero.
fn scaled_integers(numbers: &Value, scale: f64) -> Result<Vec<i128>> {
    if let Value::Cell(cells) = numbers {
        crate::resources::stack::descend()?;
        return Ok(cells.try_map(|cell| scaled_integers(cell, scale))?.concat());
    }
    let kind = numbers.kind();
    ensure!(
        kind.is_arithmetic() && !kind.is_complex() && !numbers.is_char(),
        "dec2base: input must be real numbers"
    );
    let reals = numbers.to_tensor::<f64>()?;
    ensure!(
        reals.iter().all(|x| (x.abs() + 1.0) * scale < 1e36),
        "dec2base: input must be finite and below 1e36"
    );
    Ok(with_integer_type!(kind, |T| {
        numbers.to_tensor::<T>()?.iter().map(|n| n.to_i128() * scale as i128).collect()
    }, _ => reals.iter().map(|x| (x * scale) as i128).collect()))
}

/// How many digits Octave uses: if a number is negative, it often adds one for the complement.
fn digits_needed(numbers: &[i128], base: i128) -> usize {
    let largest = numbers.iter().map(|n| n.abs()).max().unwrap_or(0).max(1);
    match numbers.iter().any(|&n| n < 0) {
        true => (largest as f64).log(base as f64).round() as usize + 1,
        false => largest.ilog(base) as usize + 1,
    }
}

/// One row for each number. Negative ones are written as complements.
fn written(numbers: &[i128], symbols: &[u8], len: usize, decimals: usize) -> Result<Value> {
    let base = symbols.len() as i128;
    let row = |&(mut n): &i128| {
        let mut row = memory::filled(len, 0)?;
        for slot in row.iter_mut().rev() {
            *slot = symbols[n.rem_euclid(base) as usize];
            n = n.div_euclid(base);
        }
        if decimals > 0 {
            row.insert(len - decimals, b'.');
        }
        Ok(row)
    };
    Value::char_rows(&numbers.iter().map(row).collect::<Result<Vec<_>>>()?)
}

/// With a negative number among them, all take the 8, 16, 32 or 64 bits of an integer class.
fn written_in_bits(numbers: &Value, bits_per_digit: usize, least: Option<usize>) -> Result<Value> {
    let numbers = scaled_integers(numbers, 1.0)?;
    let fits = |bits: &usize| numbers.iter().all(|&n| matches!(n >> (bits - 1), 0 | -1));
    let bits = match numbers.iter().any(|&n| n < 0) {
        true => [8, 16, 32, 64].into_iter().find(fits).unwrap_or(128),
        false => digits_needed(&numbers, 2),
    };
    let len = bits.div_ceil(bits_per_digit).max(least.unwrap_or(0));
    written(&numbers, &SYMBOLS[..1 << bits_per_digit], len, 0)
}

fn read(text: &Value, symbols: &[u8], any_case: bool) -> Result<Tensor<f64>> {
    let Some(strings) = as_cells(text) else {
        bail!("base2dec: STR must be a string or cellstring");
    };
    let number = |text: &Value| {
        let digits = text.as_bytes()?.iter().filter(|&&byte| !is_space(byte));
        let mut digits = digits.map(|&byte| {
            if any_case {
                byte.to_ascii_uppercase()
            } else {
                byte
            }
        });
        let (rough, exact) = digits.try_fold((0.0, Some(0u128)), |(rough, exact), digit| {
            let (base, digit) = (
                symbols.len(),
                symbols.iter().position(|&symbol| symbol == digit)?,
            );
            let exact = exact.and_then(|n| n.checked_mul(base as u128)?.checked_add(digit as u128));
            Some((rough * base as f64 + digit as f64, exact))
        })?;
        Some(exact.map_or(rough, |n| n as f64))
    };
    let strings = if text.is_empty() { &[] } else { &*strings };
    Ok(Tensor::column(
        strings
            .iter()
            .map(|text| number(text).unwrap_or(f64::NAN))
            .collect(),
    ))
}

builtins!(
    /// S = dec2base (N, BASE)
    /// S = dec2base (N, BASE, LEN, DECIMALS)
    ///
    /// The digits of each number in a row of its own, at least LEN before the point and DECIMALS
    /// after it. BASE is from 2 to 36, or a string of symbols.
    /// >> dec2base (11, 3)
    /// ans = 102
    fn dec2base(
        numbers: Value,
        base: Value,
        least: Option<usize>,
        decimals: Option<usize>,
    ) -> Result<Value> {
        let (symbols, decimals) = (symbols_of("dec2base", &base)?, decimals.unwrap_or(0));
        let numbers = scaled_integers(&numbers, (symbols.len() as f64).powf(decimals as f64))?;
        let least = least.unwrap_or(0).max(1).saturating_add(decimals);
        written(
            &numbers,
            &symbols,
            digits_needed(&numbers, symbols.len() as i128).max(least),
            decimals,
        )
    }

    /// S = dec2bin (N)
    /// S = dec2bin (N, LEN)
    ///
    /// The binary digits of each integer, at least LEN of them. A negative one is in two's complement.
    /// >> dec2bin (5, 4)
    /// ans = 0101
    fn dec2bin(numbers: Value, least: Option<usize>) -> Result<Value> {
        written_in_bits(&numbers, 1, least)
    }

    /// S = dec2hex (N)
    /// S = dec2hex (N, LEN)
    ///
    /// The hexadecimal digits of each integer, at least LEN of them.
    /// >> dec2hex (254)
    /// ans = FE
    fn dec2hex(numbers: Value, least: Option<usize>) -> Result<Value> {
        written_in_bits(&numbers, 4, least)
    }

    /// N = base2dec (S, BASE)
    ///
    /// The number that each row or cell of S spells in BASE, or NaN.
    /// >> base2dec ("102", 3)
    /// ans = 11
    fn base2dec(text: Value, base: Value) -> Result<Tensor<f64>> {
        read(&text, &symbols_of("base2dec", &base)?, !base.is_char())
    }

    /// N = bin2dec (S)
    ///
    /// The number that each row or cell of S spells in binary, or NaN.
    /// >> bin2dec ("1010")
    /// ans = 10
    fn bin2dec(text: Value) -> Result<Tensor<f64>> {
        read(&text, &SYMBOLS[..2], true)
    }

    /// N = hex2dec (S)
    ///
    /// The number that each row or cell of S spells in hexadecimal, or NaN.
    /// >> hex2dec ("ff")
    /// ans = 255
    fn hex2dec(text: Value) -> Result<Tensor<f64>> {
        read(&text, &SYMBOLS[..16], true)
    }
);
