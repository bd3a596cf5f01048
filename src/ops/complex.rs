//! Complex arithmetic that treats infinities as C99's annex G does, and Octave with it.

use std::cmp::Ordering;
use std::f64::consts::PI;

use crate::value::C64;

fn is_infinite(z: C64) -> bool {
    z.re.is_infinite() || z.im.is_infinite()
}

fn is_lost(z: C64) -> bool {
    z.re.is_nan() && z.im.is_nan()
}

/// The direction of an infinite number, or a finite one with its NaN parts zeroed.
fn direction(z: C64) -> C64 {
    let part = |x: f64| match is_infinite(z) || x.is_nan() {
        true => f64::from(u8::from(x.is_infinite())).copysign(x),
        false => x,
    };
    C64::new(part(z.re), part(z.im))
}

#[inline]
pub fn multiply(z: C64, w: C64) -> C64 {
    let product = z * w;
    if is_lost(product) && (is_infinite(z) || is_infinite(w)) {
        return direction(z) * direction(w) * f64::INFINITY;
    }
    product
}

/// Smith's method, which does not overflow on the way.
pub fn divide(z: C64, w: C64) -> C64 {
    let quotient = if w.re.abs() < w.im.abs() {
        let ratio = w.re / w.im;
        C64::new(z.re * ratio + z.im, z.im * ratio - z.re) / (w.re * ratio + w.im)
    } else {
        let ratio = w.im / w.re;
        C64::new(z.im * ratio + z.re, z.im - z.re * ratio) / (w.im * ratio + w.re)
    };
    if !is_lost(quotient) {
        quotient
    } else if w.re == 0.0 && w.im == 0.0 {
        z * f64::INFINITY.copysign(w.re)
    } else if is_infinite(z) && w.is_finite() {
        direction(z) * w.conj() * f64::INFINITY
    } else if is_infinite(w) && z.is_finite() {
        z * direction(w).conj() * 0.0
    } else {
        quotient
    }
}

pub fn exp(z: C64) -> C64 {
    match (z.re, z.im) {
        (_, 0.0) => C64::new(z.re.exp(), z.im),
        (f64::NEG_INFINITY, im) if !im.is_finite() => C64::new(0.0, 0.0),
        (f64::INFINITY, im) if !im.is_finite() => C64::new(z.re, f64::NAN),
        (re, im) => C64::from_polar(re.exp(), im),
    }
}

pub fn ln(z: C64) -> C64 {
    let (large, small) = (z.re.abs().max(z.im.abs()), z.re.abs().min(z.im.abs()));
    let re = match (0.5..2.0).contains(&large) && !z.is_nan() {
        // Near the unit circle the logarithm of the rounded modulus has few correct digits.
        true => small.mul_add(small, large.mul_add(large, -1.0)).ln_1p() / 2.0,
        false => z.norm().ln(),
    };
    C64::new(re, z.arg())
}

pub fn polar_power(z: C64, y: f64) -> C64 {
    if z.im == 0.0 && z.re >= 0.0 {
        return z.re.powf(y).into();
    }
    let logarithm = ln(z);
    C64::from_polar((y * logarithm.re).exp(), y * logarithm.im)
}

/// Whole powers are multiplied out, so that `1i ^ 2` is exactly -1.
pub fn real_power(z: C64, y: f64) -> C64 {
    if f64::from(y as i32) != y {
        return polar_power(z, y);
    }
    let one = C64::new(1.0, 0.0);
    let (mut square, mut bits) = (z, (y as i32).unsigned_abs());
    let mut result = if bits % 2 == 1 { z } else { one };
    while bits > 1 {
        bits /= 2;
        square = multiply(square, square);
        if bits % 2 == 1 {
            result = multiply(result, square);
        }
    }
    if y < 0.0 { divide(one, result) } else { result }
}

pub fn power_of_real(x: f64, z: C64) -> C64 {
    match x > 0.0 {
        true => C64::from_polar(x.powf(z.re), z.im * x.ln()),
        false => power(x.into(), z),
    }
}

pub fn power(z: C64, w: C64) -> C64 {
    match w.im {
        0.0 => real_power(z, w.re),
        _ => exp(multiply(w, ln(z))),
    }
}

/// By modulus, then by angle in (-pi, pi].
pub fn order(z: C64, w: C64) -> Option<Ordering> {
    let angle = |z: C64| if z.arg() == -PI { PI } else { z.arg() };
    match z.norm().partial_cmp(&w.norm())? {
        Ordering::Equal => angle(z).partial_cmp(&angle(w)),
        order => Some(order),
    }
}
