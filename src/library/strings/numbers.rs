//! Numbers to text and back.

use super::row;
use super::trim::{Side, trimmed};
use crate::error::{Error, Result};
use crate::format::{self};
use crate::interp::{Call, Rest};
use crate::text::{is_space, number};
use crate::value::{C64, Kind, Tensor, Value, digits};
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
);
