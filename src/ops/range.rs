//! `start:step:stop` in each class.

use super::exact::{self, Exact};
use crate::error::{Error, Result};
use crate::value::{C64, Kind, Quote, Range, Scalar, Tensor, Value};
use crate::{bail, ensure, with_integer_type};

/// A range of doubles stays lazy, and may have no end; the other classes give arrays.
#[inline]
pub fn range(start: &Value, step: Option<&Value>, stop: &Value) -> Result<Value> {
    match [start, step.unwrap_or(&Value::Num(1.0)), stop] {
        [Value::Num(start), Value::Num(step), Value::Num(stop)] => {
            Ok(Range::new(*start, *step, *stop).into())
        }
        parts => of_any_class(parts),
    }
}

fn of_any_class(parts: [&Value; 3]) -> Result<Value> {
    let mut kind = Kind::Double;
    for part in parts {
        if let Value::Deferred(_) = part {
            return Err(part.wrong_type());
        }
        ensure!(
            part.kind().is_arithmetic(),
            "invalid types found in range expression"
        );
        let Some(promoted) = kind.promote(part.kind()) else {
            bail!("incompatible types found in range expression");
        };
        kind = promoted;
    }
    let has_text = parts.iter().any(|part| part.is_char());
    let has_single = parts.iter().any(|part| part.kind().is_single());
    ensure!(
        !(has_text || has_single) || !kind.is_integer(),
        "incompatible types found in range expression"
    );
    if has_text && !kind.is_single() {
        kind = Kind::Char;
    }
    if parts.iter().any(|part| part.is_empty()) {
        let rows = usize::from(kind != Kind::Char);
        return Value::from(Tensor::<f64>::new((rows, 0), Vec::new())).cast(kind);
    }
    if kind.is_integer() {
        return of_integers(kind, parts);
    }
    let first = |part: &Value| Ok::<_, Error>(part.to_tensor::<C64>()?[0].re);
    let bounds = [first(parts[0])?, first(parts[1])?, first(parts[2])?];
    if kind.is_single() {
        return of_singles(bounds.map(|x| x as f32));
    }
    let range = Value::from(Range::new(bounds[0], bounds[1], bounds[2]));
    if !has_text {
        return Ok(range);
    }
    let double_quoted = |part: &&Value| matches!(part, Value::Char(_, Quote::Double));
    let quote = match parts.iter().any(double_quoted) {
        true => Quote::Double,
        false => Quote::Single,
    };
    Ok(Value::Char(range.to_chars()?, quote))
}

fn of_singles([start, step, stop]: [f32; 3]) -> Result<Value> {
    let range = Range::with_tolerance(start, step, stop);
    let element = |k: usize| match k == 0 || k + 1 == range.len {
        true => range.at(k) as f32,
        false => start + k as f32 * step,
    };
    Ok(Tensor::generate((1, range.len), element)?.into())
}

fn of_integers(kind: Kind, [start, step, stop]: [&Value; 3]) -> Result<Value> {
    let whole = |part: &Value| Ok::<_, Error>(Exact::operand(part.clone())?[0].whole());
    let fits = |&n: &i128| with_integer_type!(kind, |T| T::from_i128(n).to_i128() == n, _ => true);
    let bound = |part: &Value, which: &str| match whole(part)?.filter(fits) {
        Some(n) => Ok(n),
        None => bail!(
            "colon operator {which} bound invalid (not an integer or out of range for given integer type)"
        ),
    };
    let (start, stop) = (bound(start, "lower")?, bound(stop, "upper")?);
    let Some(step) = whole(step)? else {
        bail!("colon operator increment invalid (not an integer)");
    };
    let len = match step == 0 || (stop - start).signum() == -step.signum() {
        true => 0,
        false => usize::try_from((stop - start) / step + 1).unwrap_or(usize::MAX),
    };
    let elements = Tensor::generate((1, len), |k| start + k as i128 * step)?;
    Ok(exact::saturated(&elements, kind))
}
