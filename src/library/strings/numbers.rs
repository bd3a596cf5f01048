//! Numbers to text and back.

use super::row;
use super::trim::{Side, trimmed};
use crate::error::{Error, Result};
use crate::format::{self, rational};
use crate::interp::{Call, Rest};
use crate::text::{is_space, number};
use crate::value::{C64, Kind, Tensor, Value, Values, digits, memory};
use crate::{bail, builtins, ensure};

/// The power of ten of the largest finite part, at least 0, and whether all parts are whole.
fn survey(numbers: &[C64], kind: Kind) -> (usize, bool) {
    let parts = || {
        numbers
            .iter()
            .flat_map(|z| [z.re, z.im])
            .filter(|x| x.is_finite())
    };
    let largest = parts().fold(1.0, |largest: f64, x| largest.max(x.abs()));
    let power = match kind.is_single() {
        true => (largest as f32).log10() as usize,
        false => largest.log10() as usize,
    };
    (power, parts().all(|x| x.fract() == 0.0))
}

/// The lines of `text` as a matrix, without the blank columns at its sides.
fn trimmed_lines(text: &[u8]) -> Result<Value> {
    let lines: Vec<&[u8]> = text
        .strip_suffix(b"\n")
        .unwrap_or(text)
        .split(|&byte| byte == b'\n')
        .collect();
    Ok(trimmed(&Value::char_rows(&lines)?, Side::Both, is_space).unwrap_or_default())
}

/// Lays out a matrix with `template` for each element.
fn tabulated(value: &Value, template: &[u8]) -> Result<Value> {
    let numbers = value.clone().into_dense()?;
    let (rows, cols) = (value.shape().rows(), value.shape().folded_dim(1, 2));
    let by_rows = numbers.reshaped((rows, cols).into())?.transposed()?;
    let mut text = Vec::new();
    if !value.kind().is_complex() {
        let mut line = template.repeat(cols);
        line.truncate(line.trim_ascii_end().len());
        line.push(b'\n');
        format::printf(&mut text, "num2str", &line, &[by_rows])?;
        return trimmed_lines(&text);
    }
    let conversion = template
        .iter()
        .position(|&byte| byte == b'%')
        .map_or(0, |at| at + 1);
    let signed = [b"%-+", &template[conversion..]].concat();
    for (k, z) in by_rows.to_tensor::<C64>()?.iter().enumerate() {
        format::printf(
            &mut text,
            "num2str",
            template.trim_ascii_end(),
            &[z.re.into()],
        )?;
        format::printf(&mut text, "num2str", &signed, &[z.im.into()])?;
        text.insert(text.trim_ascii_end().len(), b'i');
        text.extend(((k + 1) % cols == 0).then_some(b'\n'));
    }
    trimmed_lines(&text)
}

fn general_template(width: usize, precision: usize) -> Vec<u8> {
    format!("%{width}.{precision}g").into_bytes()
}

fn whole_template(numbers: &[C64], power: usize) -> Vec<u8> {
    let has_names = numbers.iter().all(|z| z.im == 0.0) && numbers.iter().any(|z| !z.is_finite());
    let width = (power + 3).max(if has_names { 5 } else { 0 });
    general_template(width, width)
}

fn usual_precision(power: usize) -> usize {
    (power + 5).min(16)
}

/// The text of a number in `mat2str`.
fn literal(out: &mut Vec<u8>, z: C64, kind: Kind, precision: [usize; 2]) {
    if kind == Kind::Logical {
        return out.extend((z.re != 0.0).to_string().bytes());
    }
    digits::number(out, z.re, precision[0]);
    if kind.is_complex() {
        out.extend((z.im.is_nan() || z.im.is_sign_positive()).then_some(b'+'));
        digits::number(out, z.im, precision[1]);
        out.push(b'i');
    }
}

fn parsed(text: &[u8]) -> C64 {
    let number = match text.contains(&b',') {
        true => number::complex(
            &text
                .iter()
                .copied()
                .filter(|&byte| byte != b',')
                .collect::<Vec<_>>(),
        ),
        false => number::complex(text),
    };
    number.unwrap_or(f64::NAN.into())
}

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
    /// S = sprintf (TEMPLATE, ...)
    ///
    /// The text that printf would print.
    /// >> sprintf ("%s = %.2f", "pi", pi)
    /// ans = pi = 3.14
    fn sprintf(template: Value, args: Rest) -> Result<(Value, Value)> {
        let mut text = Vec::with_capacity(32);
        format::printf_value(&mut text, "sprintf", &template, &args)?;
        thread_local!(static NO_MESSAGE: Value = "".into());
        Ok((
            template.like(Tensor::row(text)),
            NO_MESSAGE.with(Value::clone),
        ))
    }

    /// S = num2str (X)
    /// S = num2str (X, PRECISION)
    /// S = num2str (X, TEMPLATE)
    ///
    /// A number or matrix as text, with about four decimals, PRECISION significant digits or a
    /// printf TEMPLATE.
    /// >> num2str (pi, 8)
    /// ans = 3.1415927
    fn num2str(value: Value, layout: Option<Value>) -> Result<Value> {
        if let (&Value::Num(x), None) = (&value, &layout) {
            let (power, whole) = survey(&[x.into()], Kind::Double);
            let mut text = Vec::with_capacity(24);
            digits::number(
                &mut text,
                x,
                if whole { 16 } else { usual_precision(power) },
            );
            return Ok(row(text));
        }
        ensure!(
            value.kind().is_arithmetic(),
            "num2str: X must be a numeric, logical, or character array"
        );
        if value.is_char() {
            return Ok(value);
        }
        if value.is_empty() {
            return Ok("".into());
        }
        let template = match &layout {
            Some(template @ Value::Char(..)) => {
                format::template_of("num2str", template)?.into_owned()
            }
            Some(precision) => match precision.as_f64() {
                Some(count @ 0.0..1e6) if count.fract() == 0.0 && !value.kind().is_float() => {
                    format!("%{count}d").into_bytes()
                }
                Some(count @ 0.0..1e6) if count.fract() == 0.0 => {
                    general_template(count as usize + 7, count as usize)
                }
                _ => bail!("num2str: PRECISION must be a scalar integer >= 0"),
            },
            None => {
                let numbers = value.to_tensor::<C64>()?;
                match survey(&numbers, value.kind()) {
                    (power, true) if power < 16 || value.kind().is_complex() => {
                        whole_template(&numbers, power)
                    }
                    (power, _) => {
                        general_template(usual_precision(power) + 7, usual_precision(power))
                    }
                }
            }
        };
        tabulated(&value, &template)
    }

    /// S = int2str (X)
    ///
    /// A number or matrix as text, rounded to integers.
    /// >> int2str (2.7)
    /// ans = 3
    fn int2str(value: Value) -> Result<Value> {
        ensure!(
            value.kind().is_arithmetic(),
            "int2str: N must be a numeric, logical, or character array"
        );
        if value.is_char() {
            return Ok(value);
        }
        if value.is_empty() {
            return Ok("".into());
        }
        let numbers = value.to_tensor::<f64>()?.map(|x| C64::from(x.round()));
        tabulated(
            &numbers.clone().into(),
            &whole_template(&numbers, survey(&numbers, value.kind()).0),
        )
    }

    /// S = mat2str (X)
    /// S = mat2str (X, PRECISION)
    /// S = mat2str (..., "class")
    ///
    /// A matrix as the code that makes it, with 15 or PRECISION significant digits, and with its
    /// class if asked.
    /// >> mat2str ([1 0.5; 2 pi], 3)
    /// ans = [1 0.5;2 3.14]
    fn mat2str(value: Value, options: Rest) -> Result<Value> {
        let (kind, shape) = (value.kind(), value.shape());
        let with_class = options.last().and_then(Value::as_bytes) == Some(b"class");
        let options = &options[..options.len() - usize::from(with_class)];
        if !kind.is_arithmetic() || options.len() > 1 || options.iter().any(Value::is_char) {
            return Err(Error::usage());
        }
        ensure!(shape.is_matrix(), "mat2str: X must be two dimensional");
        let precision = match options
            .first()
            .map(Value::to_tensor::<f64>)
            .transpose()?
            .as_deref()
        {
            None | Some([]) => [15; 2],
            Some(&[both]) => [both as usize; 2],
            Some(&[re, im]) => [re as usize, im as usize],
            _ => bail!("mat2str: N must have only one or two elements"),
        };
        let mut text = Vec::new();
        let bracketed = if let Some(rows) = value.text_rows() {
            let quoted = |row: &Vec<u8>| {
                format!(
                    "\"{}\"",
                    String::from_utf8_lossy(row)
                        .replace('\\', r"\\")
                        .replace('"', "\\\"")
                )
            };
            let rows: Vec<String> = if value.is_empty() {
                vec!["\"\"".into()]
            } else {
                rows.iter().map(quoted).collect()
            };
            text = rows.join(";").into_bytes();
            rows.len() > 1
        } else {
            let numbers = value.to_tensor::<C64>()?;
            for k in 0..numbers.len() {
                let (row, col) = (k / shape.cols(), k % shape.cols());
                text.extend((k > 0).then_some(if col == 0 { b';' } else { b' ' }));
                literal(
                    &mut text,
                    *numbers.at(row, col),
                    kind,
                    precision.map(|count| count.min(1000)),
                );
            }
            numbers.len() != 1
        };
        if bracketed {
            text = [b"[", &*text, b"]"].concat();
        }
        if with_class {
            text = [value.class_name().as_bytes(), b"(", &text, b")"].concat();
        }
        Ok(row(text))
    }

    /// X = str2double (S)
    ///
    /// The real or complex number that a string spells, or NaN. Commas are ignored. S may be a
    /// character matrix or a cell array.
    /// >> str2double ("1.5e3")
    /// ans = 1500
    fn str2double(text: Value) -> Result<Value> {
        let one = |text: &Value| text.as_bytes().map_or(f64::NAN.into(), parsed);
        Ok(match &text {
            Value::Cell(cells) => cells.map(one).into(),
            Value::Char(bytes, _) if bytes.rows() > 1 && !bytes.is_empty() => Tensor::column(
                text.text_rows()
                    .iter()
                    .flatten()
                    .map(|row| parsed(row))
                    .collect(),
            )
            .into(),
            _ => one(&text).into(),
        })
    }

    /// [X, OK] = str2num (S)
    ///
    /// Evaluate S as the inside of a matrix, giving [] if that fails. S can run any code; str2double
    /// is safe and faster for single numbers.
    /// >> sum (str2num ("1 2 3"))
    /// ans = 6
    fn str2num(call: &mut Call, text: Value) -> Result<(Value, bool)> {
        let Some(rows) = text.text_rows() else {
            bail!("str2num: S must be a string or string array");
        };
        if let [only] = &*rows
            && only.last().is_some_and(u8::is_ascii_digit)
            && let Ok(x) = fast_float2::parse::<f64, _>(only.trim_ascii())
        {
            return Ok((x.into(), true));
        }
        match call.eval_isolated(&format!(
            "[{}\n]",
            String::from_utf8_lossy(&rows.join(&b'\n'))
        )) {
            Ok(value) => Ok((value, true)),
            Err(error) if error.is_catchable() => Ok((Value::empty(), false)),
            Err(error) => Err(error),
        }
    }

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
                nearest_fraction(z.im, imaginary),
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
