//! Complex arithmetic that treats infinities as C99's annex G does, and Octave with it.

use std::cmp::Ordering;
use std::f64::consts::PI;
use std::hint::select_unpredictable;

use crate::value::C64;

#[inline(always)]
fn is_infinite(z: C64) -> bool {
    z.re.is_infinite() | z.im.is_infinite()
}

#[inline(always)]
fn is_lost(z: C64) -> bool {
    z.re.is_nan() & z.im.is_nan()
}

/// The direction of an infinite number, or a finite one with its NaN parts zeroed.
#[inline(always)]
fn direction(z: C64) -> C64 {
    let part = |x: f64| {
        let unit = select_unpredictable(x.is_infinite(), 1f64, 0.0).copysign(x);
        select_unpredictable(is_infinite(z) | x.is_nan(), unit, x)
    };
    C64::new(part(z.re), part(z.im))
}

#[inline]
pub fn multiply(z: C64, w: C64) -> C64 {
    let product = z * w;
    if is_lost(product) {
        std::hint::cold_path();
        return multiply_evenly(z, w);
    }
    product
}

/// The same with no branch, so that it becomes vector instructions.
#[inline(always)]
pub fn multiply_evenly(z: C64, w: C64) -> C64 {
    let (product, infinite) = (z * w, direction(z) * direction(w) * f64::INFINITY);
    let recovers = is_lost(product) & (is_infinite(z) | is_infinite(w));
    C64::new(
        select_unpredictable(recovers, infinite.re, product.re),
        select_unpredictable(recovers, infinite.im, product.im),
    )
}

/// The system's `hypot` with no branch, by the correction in Borges's "An Improved Algorithm for
/// hypot(a,b)".
#[inline(always)]
pub fn hypotenuse(x: f64, y: f64) -> f64 {
    const UP: f64 = f64::from_bits((1023 + 600) << 52);
    let (x, y) = (x.abs(), y.abs());
    let (large, small) = (
        select_unpredictable(x < y, y, x),
        select_unpredictable(x < y, x, y),
    );
    let choose = |if_huge, if_tiny| {
        select_unpredictable(
            large > 1e120,
            if_huge,
            select_unpredictable(large < 1e-120, if_tiny, 1.0),
        )
    };
    let (scale, unscale) = (choose(1.0 / UP, UP), choose(UP, 1.0 / UP));
    let (a, b) = (large * scale, small * scale);
    let root = (a * a + b * b).sqrt();
    let (over_a, over_b) = (root - a, root - b);
    let excess = select_unpredictable(
        root <= 2.0 * b,
        a * (2.0 * over_b - a) + (over_b - 2.0 * (a - b)) * over_b,
        2.0 * over_a * (a - 2.0 * b) + ((4.0 * over_a - b) * b + over_a * over_a),
    );
    let length = (root - excess / (2.0 * root)) * unscale;
    let length = select_unpredictable(small == 0.0, large, length);
    select_unpredictable(x.is_infinite() | y.is_infinite(), f64::INFINITY, length)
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
    if z.im == 0.0 && z.re < 0.0 {
        return C64::new((-z.re).ln(), PI.copysign(z.im));
    }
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
#[inline]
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

/// In (-pi, pi], whatever the sign of a zero imaginary part.
pub fn angle(z: C64) -> f64 {
    if z.arg() == -PI { PI } else { z.arg() }
}

/// By modulus, then by angle.
pub fn order(z: C64, w: C64) -> Option<Ordering> {
    match z.norm().partial_cmp(&w.norm())? {
        Ordering::Equal => angle(z).partial_cmp(&angle(w)),
        order => Some(order),
    }
}

fn times_i(z: C64) -> C64 {
    C64::new(-z.im, z.re)
}

fn over_i(z: C64) -> C64 {
    C64::new(z.im, -z.re)
}

pub fn sqrt(z: C64) -> C64 {
    if z.im.is_infinite() {
        return C64::new(f64::INFINITY, z.im);
    }
    if z.im == 0.0 && z.re < 0.0 {
        return C64::new(0.0, (-z.re).sqrt().copysign(z.im));
    }
    let scale = if z.l1_norm() > 1e300 { 0.25f64 } else { 1.0 };
    let large = ((z.re.abs() * scale + (z * scale).norm()) / 2.0).sqrt() / scale.sqrt();
    let small = if z.im == 0.0 {
        0.0
    } else {
        z.im.abs() / large / 2.0
    };
    match z.re >= 0.0 {
        true => C64::new(large, small.copysign(z.im)),
        false => C64::new(small, large.copysign(z.im)),
    }
}

pub fn exp_m1(z: C64) -> C64 {
    if z.re.abs() >= 1.0 {
        return exp(z) - 1.0;
    }
    let (growth, dip) = (z.re.exp_m1(), -2.0 * (z.im / 2.0).sin().powi(2));
    C64::new(growth * dip + growth + dip, (growth + 1.0) * z.im.sin())
}

pub fn ln_1p(z: C64) -> C64 {
    if z.norm() >= 0.5 {
        return ln(z + 1.0);
    }
    let excess = 2.0 * z.re + z.norm_sqr();
    C64::new(excess.ln_1p() / 2.0, z.im.atan2(1.0 + z.re))
}

/// A product in which zero wins over an overflow.
fn scaled(bounded: f64, growing: f64) -> f64 {
    match bounded == 0.0 || growing == 0.0 {
        true => 0f64.copysign(bounded) * 1f64.copysign(growing),
        false => bounded * growing,
    }
}

pub fn sinh(z: C64) -> C64 {
    let (sin, cos) = z.im.sin_cos();
    C64::new(scaled(cos, z.re.sinh()), scaled(sin, z.re.cosh()))
}

pub fn cosh(z: C64) -> C64 {
    let (sin, cos) = z.im.sin_cos();
    C64::new(scaled(cos, z.re.cosh()), scaled(sin, z.re.sinh()))
}

pub fn tanh(z: C64) -> C64 {
    let (sin, cos) = z.im.sin_cos();
    if z.re.abs() > 300.0 {
        return C64::new(z.re.signum(), 4.0 * sin * cos * (-2.0 * z.re.abs()).exp());
    }
    let sinh = z.re.sinh();
    C64::new(sinh * z.re.cosh(), sin * cos) / (sinh * sinh + cos * cos)
}

pub fn sin(z: C64) -> C64 {
    over_i(sinh(times_i(z)))
}

pub fn cos(z: C64) -> C64 {
    cosh(times_i(z))
}

pub fn tan(z: C64) -> C64 {
    over_i(tanh(times_i(z)))
}

/// Evaluates an inverse function, one part of which grows like `log |z|`, without overflow.
fn far_out(z: C64, inverse: impl Fn(C64) -> C64) -> C64 {
    const FAR: f64 = 1e150;
    if z.is_nan() || z.l1_norm() <= FAR {
        return inverse(z);
    }
    let size = z.re.abs().max(z.im.abs());
    let near = inverse(
        if is_infinite(z) {
            direction(z)
        } else {
            z / size
        } * FAR,
    );
    let grown = |x: f64| {
        if x.abs() > 4.0 {
            x + (size / FAR).ln().copysign(x)
        } else {
            x
        }
    };
    C64::new(grown(near.re), grown(near.im))
}

/// The inverse functions follow Kahan's formulas, which respect the sign of zero on a branch cut.
fn roots_about_one(z: C64) -> (C64, C64) {
    (sqrt(C64::new(1.0 - z.re, -z.im)), sqrt(z + 1.0))
}

fn principal_asin(z: C64) -> C64 {
    far_out(z, |z| {
        let (a, b) = roots_about_one(z);
        C64::new(z.re.atan2((a * b).re), system::asinh((a.conj() * b).im))
    })
}

/// Octave puts real numbers above 1 on the lower side of the cut.
fn on_cut(z: C64) -> C64 {
    if z.im == 0.0 && z.re > 1.0 {
        z.conj()
    } else {
        z
    }
}

pub fn asin(z: C64) -> C64 {
    principal_asin(on_cut(z))
}

pub fn acos(z: C64) -> C64 {
    far_out(on_cut(z), |z| {
        let (a, b) = roots_about_one(z);
        C64::new(2.0 * a.re.atan2(b.re), system::asinh((b.conj() * a).im))
    })
}

pub fn asinh(z: C64) -> C64 {
    times_i(principal_asin(over_i(z)))
}

pub fn acosh(z: C64) -> C64 {
    far_out(z, |z| {
        let (a, b) = (sqrt(z - 1.0), sqrt(z + 1.0));
        C64::new(system::asinh((a.conj() * b).re), 2.0 * a.im.atan2(b.re))
    })
}

pub fn atanh(z: C64) -> C64 {
    if z.l1_norm() > 1e150 {
        return C64::new(divide(1.0.into(), z).re, (PI / 2.0).copysign(z.im));
    }
    let (x, y) = (z.re.abs(), z.im);
    let re = (4.0 * x / ((1.0 - x).powi(2) + y * y)).ln_1p() / 4.0;
    let im = (2.0 * y).atan2((1.0 - x) * (1.0 + x) - y * y) / 2.0;
    C64::new(re.copysign(z.re), im)
}

pub fn atan(z: C64) -> C64 {
    over_i(atanh(times_i(z)))
}

/// The C library's functions, where Rust's own are less accurate.
pub mod system {
    use std::ffi::c_int;

    // SAFETY: these are pure functions, defined for every argument.
    unsafe extern "C" {
        pub safe fn asinh(x: f64) -> f64;
        pub safe fn acosh(x: f64) -> f64;
        pub safe fn atanh(x: f64) -> f64;
        pub safe fn erf(x: f64) -> f64;
        pub safe fn erfc(x: f64) -> f64;
        pub safe fn tgamma(x: f64) -> f64;
        pub safe fn lgamma_r(x: f64, sign: &mut c_int) -> f64;
        pub safe fn jn(order: c_int, x: f64) -> f64;
        pub safe fn yn(order: c_int, x: f64) -> f64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hypotenuse_is_within_a_bit_of_the_systems() {
        let sizes = (-322..309).step_by(7).map(|power| 1.37 * 10f64.powi(power));
        let numbers: Vec<f64> = sizes
            .chain([0.0, 3.0, -4.0, f64::MAX, f64::INFINITY, f64::NAN])
            .collect();
        for (&x, &y) in numbers
            .iter()
            .flat_map(|x| numbers.iter().map(move |y| (x, y)))
        {
            let (own, system) = (hypotenuse(x, y), x.hypot(y));
            assert!(
                own.to_bits().abs_diff(system.to_bits()) <= 1 || own.is_nan() && system.is_nan(),
                "{x} {y}"
            );
        }
    }
}
