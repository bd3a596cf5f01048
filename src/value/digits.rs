//! The digits of a finite number, exactly as C's `%f`, `%e` and `%g` round them.

use std::io::Write;

/// A double has no nonzero decimal beyond this place.
const EXACT_DECIMALS: usize = 1100;

/// The largest power of ten whose product with a mantissa fits in 128 bits.
const MAX_SCALE: usize = 22;

pub fn unsigned(out: &mut Vec<u8>, mut n: u64) {
    let mut digits = [0; 20];
    let mut start = digits.len();
    loop {
        start -= 1;
        digits[start] = b'0' + (n % 10) as u8;
        n /= 10;
        if n == 0 {
            break;
        }
    }
    out.extend_from_slice(&digits[start..]);
}

/// `|x| * 10^scale` rounded to the nearest integer, ties to even, where integer arithmetic can do
/// it. That covers everyday numbers and is several times faster than the general method.
fn scaled(x: f64, scale: usize) -> Option<u64> {
    let bits = x.abs().to_bits();
    if bits == 0 {
        return Some(0);
    }
    let shift = 1075 - (bits >> 52) as i32;
    if scale > MAX_SCALE || !(1..128).contains(&shift) {
        return None;
    }
    let product = u128::from(bits & ((1 << 52) - 1) | 1 << 52) * 10u128.pow(scale as u32);
    let (whole, rest, half) = (
        product >> shift,
        product & ((1 << shift) - 1),
        1 << (shift - 1),
    );
    u64::try_from(whole + u128::from(rest > half || rest == half && whole & 1 == 1)).ok()
}

fn sign(out: &mut Vec<u8>, x: f64) {
    if x.is_sign_negative() {
        out.push(b'-');
    }
}

fn zeros(out: &mut Vec<u8>, count: usize) {
    out.resize(out.len() + count, b'0');
}

/// `%.{decimals}f`
pub fn fixed(out: &mut Vec<u8>, x: f64, decimals: usize) {
    sign(out, x);
    let Some(n) = scaled(x, decimals) else {
        let exact = decimals.min(EXACT_DECIMALS);
        let _ = write!(out, "{:.exact$}", x.abs());
        return zeros(out, decimals - exact);
    };
    let start = out.len();
    unsigned(out, n);
    for _ in out.len() - start..=decimals {
        out.insert(start, b'0');
    }
    if decimals > 0 {
        out.insert(out.len() - decimals, b'.');
    }
}

/// Appends the first `count` significant digits and gives the power of ten of the first.
fn significant(out: &mut Vec<u8>, x: f64, count: usize) -> i32 {
    if x == 0.0 {
        zeros(out, count);
        return 0;
    }
    let power = x.abs().log10().floor() as i32;
    if count <= 17
        && let Ok(scale) = usize::try_from(count as i32 - 1 - power)
        && let Some(n) = scaled(x, scale)
    {
        // The logarithm may be one too large just under a power of ten, which gives `lowest`.
        let lowest = 10u64.pow(count as u32 - 1);
        if (lowest + u64::from(count > 12)..lowest * 10).contains(&n) {
            unsigned(out, n);
            return power;
        }
    }
    let exact = count.min(EXACT_DECIMALS);
    let text = format!("{:.*e}", exact - 1, x.abs());
    let (mantissa, power) = text.split_once('e').unwrap_or((&text, "0"));
    out.extend(mantissa.bytes().filter(|&byte| byte != b'.'));
    zeros(out, count - exact);
    power.parse().unwrap_or(0)
}

/// `e+05`, with at least `width` digits.
pub fn exponent(out: &mut Vec<u8>, power: i32, width: usize) {
    out.extend_from_slice(if power < 0 { b"e-" } else { b"e+" });
    let power = power.unsigned_abs();
    zeros(
        out,
        width.saturating_sub(power.max(1).ilog10() as usize + 1),
    );
    unsigned(out, power.into());
}

/// `%.{decimals}e`. With `point`, as with C's `#` flag, the decimal point is always there.
pub fn scientific(out: &mut Vec<u8>, x: f64, decimals: usize, point: bool) {
    sign(out, x);
    let start = out.len();
    let power = significant(out, x, decimals + 1);
    if decimals > 0 || point {
        out.insert(start + 1, b'.');
    }
    exponent(out, power, 2);
}

/// `%.{precision}g`. With `point`, trailing zeros stay.
pub fn general(out: &mut Vec<u8>, x: f64, precision: usize, point: bool) {
    sign(out, x);
    let (start, count) = (out.len(), precision.max(1));
    let power = significant(out, x, count);
    let plain = power >= -4 && i64::from(power) < count as i64;
    if plain && power < 0 {
        let leading = &b"0.000"[..1 + power.unsigned_abs() as usize];
        out.splice(start..start, leading.iter().copied());
    } else {
        out.insert(start + 1 + if plain { power as usize } else { 0 }, b'.');
    }
    if !point {
        while out.pop_if(|last| *last == b'0').is_some() {}
        out.pop_if(|last| *last == b'.');
    }
    if !plain {
        exponent(out, power, 2);
    }
}

/// How Octave spells a number that is not finite.
pub fn special(x: f64) -> Option<&'static str> {
    match x {
        _ if x.is_finite() => None,
        f64::INFINITY => Some("Inf"),
        f64::NEG_INFINITY => Some("-Inf"),
        _ if super::is_na(x) => Some("NA"),
        _ => Some("NaN"),
    }
}

/// `%.{precision}g` of any number.
pub fn number(out: &mut Vec<u8>, x: f64, precision: usize) {
    match special(x) {
        Some(name) => out.extend_from_slice(name.as_bytes()),
        None => general(out, x, precision, false),
    }
}

/// C's plain `%g`, which Octave's messages use.
pub fn six_digits(x: f64) -> String {
    if !x.is_finite() {
        return x.to_string().to_lowercase();
    }
    let mut text = Vec::new();
    general(&mut text, x, 6, false);
    text.into_iter().map(char::from).collect()
}

/// Puts spaces before the text that begins at `start`, until it is `width` long.
pub fn right_align(out: &mut Vec<u8>, start: usize, width: usize) {
    pad_at(out, start, width.saturating_sub(out.len() - start), b' ');
}

pub fn pad_at(out: &mut Vec<u8>, at: usize, count: usize, fill: u8) {
    if count > 0 {
        let end = out.len();
        out.resize(end + count, fill);
        out.copy_within(at..end, at + count);
        out[at..at + count].fill(fill);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integer_arithmetic_rounds_like_the_general_method() {
        let near_powers = (-9..17).flat_map(|k| {
            let x = 10f64.powi(k);
            [x, x.next_down(), x.next_up(), x * 0.999_999_5, x * 2.5]
        });
        let spread = (1..2000).map(|k| f64::from(k).sin() * 1.02f64.powi(k - 800));
        for x in near_powers.chain(spread).chain([0.5, 1.5, 0.125, 2.675]) {
            for decimals in 0..19 {
                let mut out = Vec::new();
                fixed(&mut out, x, decimals);
                assert_eq!(out, format!("{x:.decimals$}").as_bytes());
                out.clear();
                let power = significant(&mut out, x, decimals + 1);
                let ours = format!("{}e{power}", String::from_utf8_lossy(&out));
                assert_eq!(ours, format!("{:.decimals$e}", x.abs()).replace('.', ""));
            }
        }
    }
}
