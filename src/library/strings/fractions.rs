//! Numbers as fractions.

use crate::error::Result;
use crate::format::rational;
use crate::interp::Call;
use crate::value::{C64, Value, Values, digits, memory};
use crate::{builtins, ensure};

/// The steps of the continued fraction of `x`, until it is within `tolerance`.
fn expansion(x: f64, tolerance: f64) -> Vec<rational::Convergent> {
    let mut close = false;
    let steps = rational::convergents(x).take_while(|step| {
        let near = (x - step.numerator / step.denominator).abs();
        !std::mem::replace(&mut close, near < tolerance || near == 0.0)
    });
    steps.collect()
}

fn nearest_fraction(x: f64, tolerance: f64) -> (f64, f64) {
    match expansion(x, tolerance).last() {
        Some(step) => (step.numerator, step.denominator),
        None if x.is_nan() => (x, 1.0),
        None => (x.signum(), 0.0),
    }
}

/// `3 + 1/(7 + 1/16)`
fn continued_fraction(x: f64, tolerance: f64) -> String {
    let terms: Vec<f64> = expansion(x, tolerance)
        .iter()
        .map(|step| step.term + 0.0)
        .collect();
    let Some((&last, outer)) = terms.split_last() else {
        return digits::special(x).unwrap_or_default().into();
    };
    if outer.is_empty() && x != 0.0 {
        return format!("{last} ");
    }
    let (mut text, mut is_plain) = (last.to_string(), last >= 0.0);
    for term in outer.iter().rev() {
        text = if is_plain {
            format!("{term} + 1/{text}")
        } else {
            format!("{term} + 1/({text})")
        };
        is_plain = false;
    }
    text
}

builtins!(
    /// S = rat (X)
    /// [N, D] = rat (X, TOLERANCE)
    ///
    /// A continued fraction near X, as text, or the numerator and denominator that it comes to.
    /// >> rat (pi)
    /// ans = 3 + 1/(7 + 1/16)
    fn rat(call: &mut Call, value: Value, tolerance: Option<f64>) -> Result<Values> {
        ensure!(
            value.kind().is_float(),
            "rat: X must be a single or double array"
        );
        ensure!(
            tolerance.is_none_or(|tolerance| tolerance >= 0.0),
            "rat: TOL must be a numeric scalar >= 0"
        );
        let (numbers, complex) = (value.to_tensor::<C64>()?, value.kind().is_complex());
        let tolerance_of = |part: fn(&C64) -> f64| {
            let sizes = numbers
                .iter()
                .map(|z| part(z).abs())
                .filter(|size| size.is_finite());
            tolerance.unwrap_or_else(|| 1e-6 * sizes.sum::<f64>())
        };
        let (real, imaginary) = (tolerance_of(|z| z.re), tolerance_of(|z| z.im));
        if call.nargout < 2 {
            let text = |z: &C64| match (
                continued_fraction(z.re, real),
                continued_fraction(z.im, imaginary),
            ) {
                (re, im) if complex => format!("complex ({re}, {im})"),
                (re, _) => re,
            };
            return Ok(smallvec::smallvec![Value::char_rows(&numbers.map(text))?]);
        }
        let fractions = numbers.map(|z| {
            let (re, im) = (
                nearest_fraction(z.re, real),
                if complex {
                    nearest_fraction(z.im, imaginary)
                } else {
                    (0.0, 1.0)
                },
            );
            if complex && !z.is_finite() {
                return (*z, 1.0);
            } else if !complex {
                return (re.0.into(), re.1);
            }
            let (mut divisor, mut rest) = (re.1, im.1);
            while rest > 0.0 {
                (divisor, rest) = (rest, divisor % rest);
            }
            (
                C64::new(re.0 * (im.1 / divisor), im.0 * (re.1 / divisor)),
                re.1 / divisor * im.1,
            )
        });
        let (tops, bottoms) = (fractions.map(|pair| pair.0), fractions.map(|pair| pair.1));
        let tops = if complex && !value.kind().is_single() {
            Value::Complex(tops)
        } else {
            Value::from(tops).cast(value.kind())?
        };
        Ok(smallvec::smallvec![tops, bottoms.into()])
    }

    /// S = rats (X)
    /// S = rats (X, LEN)
    ///
    /// The fractions nearest to the elements of X that fit in LEN characters, 13 by default.
    /// >> strtrim (rats (0.75))
    /// ans = 3/4
    fn rats(value: Value, len: Option<usize>) -> Result<Value> {
        ensure!(value.kind().is_numeric(), "rats: X must be numeric");
        let (numbers, len) = (value.to_tensor::<C64>()?, len.unwrap_or(13));
        if numbers.is_empty() || value.as_f64() == Some(0.0) {
            return Ok(if numbers.is_empty() { "" } else { "0" }.into());
        }
        let mut rows = vec![Vec::new(); numbers.rows()];
        for (k, z) in numbers.iter().enumerate() {
            let out = &mut rows[k % numbers.rows()];
            memory::reserve(out, len.saturating_mul(2))?;
            let write = |out: &mut Vec<u8>, x: f64, width: usize| {
                let start = out.len();
                out.extend(rational::fitted(x, len).bytes());
                digits::right_align(out, start, width);
            };
            write(out, z.re, if numbers.len() == 1 { len } else { len + 2 });
            if value.kind().is_complex() {
                out.extend(if z.im < 0.0 { b" - " } else { b" + " });
                write(out, z.im.abs(), len);
                out.push(b'i');
            }
        }
        Value::char_rows(&rows)
    }
);
