//! Checks that tests are written with.

use super::errors::message_from;
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::library::wording::subscripts;
use crate::value::{C64, Kind, Scalar, Shape, Tensor, Value, is_na};
use crate::{bail, builtins, ensure, format, with_integer_type};

/// A row of the report.
struct Mismatch {
    location: String,
    observed: String,
    expected: String,
    reason: String,
}

/// The report stops here; one wrong element in a million is enough to go on.
const MOST_ROWS: usize = 50;

fn whole(location: &str, reason: impl Into<String>) -> Vec<Mismatch> {
    described(location, "O", "E", reason)
}

fn described(
    location: &str,
    observed: &str,
    expected: &str,
    reason: impl Into<String>,
) -> Vec<Mismatch> {
    vec![Mismatch {
        location: location.into(),
        observed: observed.into(),
        expected: expected.into(),
        reason: reason.into(),
    }]
}

fn printed(template: &str, x: f64) -> String {
    let mut text = Vec::new();
    _ = format::printf(&mut text, "assert", template.as_bytes(), &[x.into()]);
    String::from_utf8_lossy(&text).into_owned()
}

fn number_text(z: C64) -> String {
    let part = |x: f64| printed(if x.fract() == 0.0 { "%.15g" } else { "%.5g" }, x);
    match z.im {
        0.0 => part(z.re),
        im => format!(
            "{}{}{}i",
            part(z.re),
            if im < 0.0 { "-" } else { "+" },
            part(im.abs())
        ),
    }
}

fn location_of(shape: &Shape, position: usize) -> String {
    match shape.is_scalar() {
        true => "()".into(),
        false => format!("({})", subscripts(shape, position)),
    }
}

/// Why two numbers differ, if they do. A negative tolerance is relative.
fn number_fault(observed: C64, expected: C64, tolerance: f64) -> Option<String> {
    let parts = [(observed.re, expected.re), (observed.im, expected.im)];
    let special = if is_na(observed.re) != is_na(expected.re) {
        "NA"
    } else if observed.is_nan() != expected.is_nan() {
        "NaN"
    } else if parts
        .iter()
        .any(|(a, b)| (a.is_infinite() || b.is_infinite()) && a != b)
    {
        "Inf"
    } else {
        let finite = |(a, b): (f64, f64)| {
            if a.is_finite() && b.is_finite() {
                a - b
            } else {
                0.0
            }
        };
        let distance = finite(parts[0]).hypot(finite(parts[1]));
        let is_relative = tolerance < 0.0 && expected.norm() != 0.0;
        let (kind, error) = if is_relative {
            ("Rel", distance / expected.norm())
        } else {
            ("Abs", distance)
        };
        return (error > tolerance.abs()).then(|| {
            let (shown, limit) = (printed("%.5g", error), printed("%.5g", tolerance.abs()));
            let excess = printed("%.1g", error - tolerance.abs());
            format!("{kind} err {shown} exceeds tol {limit} by {excess}")
        });
    };
    Some(format!("'{special}' mismatch"))
}

fn compare_numbers(
    observed: &Value,
    expected: &Value,
    tolerance: Option<&Tensor<f64>>,
) -> Result<Vec<Mismatch>> {
    let either = |test: bool, yes, no| if test { yes } else { no };
    let traits = |value: &Value| {
        [
            either(value.is_sparse(), "sparse", "non-sparse"),
            either(value.kind().is_complex(), "complex", "real"),
        ]
    };
    if tolerance.is_none() && observed.class_name() != expected.class_name()
        || !observed.kind().is_arithmetic()
    {
        return Ok(whole(
            "()",
            format!(
                "Class {} != {}",
                observed.class_name(),
                expected.class_name()
            ),
        ));
    }
    if tolerance.is_none()
        && let Some((own, other)) = traits(observed)
            .into_iter()
            .zip(traits(expected))
            .find(|(a, b)| a != b)
    {
        return Ok(whole("()", format!("{own} != {other}")));
    }
    // Octave's arithmetic between single and double is in single.
    let rounded = |value: &Value| match observed.kind().is_single() || expected.kind().is_single() {
        true => value.clone().cast(Kind::Single)?.to_tensor::<C64>(),
        false => value.to_tensor::<C64>(),
    };
    let (mut seen, mut wanted) = (rounded(observed)?, rounded(expected)?);
    if observed.kind() == expected.kind() {
        // Integers beyond 2^53 differ where their doubles do not.
        with_integer_type!(observed.kind(), |T| {
            let pairs = observed.to_tensor::<T>()?.into_vec().into_iter().zip(expected.to_tensor::<T>()?.into_vec());
            for (k, (a, b)) in pairs.enumerate().filter(|(_, (a, b))| a != b && a.to_f64() == b.to_f64()) {
                (seen.make_mut()[k], wanted.make_mut()[k]) = (((a.to_i128() - b.to_i128()) as f64).into(), 0.0.into());
            }
        }, _ => {});
    }
    let tolerances = tolerance.map_or(&[0.0][..], |given| given);
    ensure!(
        tolerances.len() == 1 || tolerances.len() == seen.len(),
        "assert: TOL must be a scalar or the size of EXPECTED"
    );
    let mismatch = |k: usize| {
        let reason = (seen[k] != wanted[k])
            .then(|| number_fault(seen[k], wanted[k], tolerances[k % tolerances.len()]))??;
        Some(Mismatch {
            location: location_of(seen.shape(), k),
            observed: number_text(seen[k]),
            expected: number_text(wanted[k]),
            reason,
        })
    };
    Ok((0..seen.len())
        .filter_map(mismatch)
        .take(MOST_ROWS)
        .collect())
}

fn compare_all<'a>(
    pairs: impl Iterator<Item = (&'a Value, &'a Value)>,
    tolerance: Option<&Tensor<f64>>,
) -> Result<Vec<Mismatch>> {
    crate::resources::stack::descend()?;
    let mut found = pairs.map(|(observed, expected)| compare(observed, expected, tolerance));
    found
        .find(|rows| !rows.as_ref().is_ok_and(Vec::is_empty))
        .unwrap_or(Ok(Vec::new()))
}

fn compare(
    observed: &Value,
    expected: &Value,
    tolerance: Option<&Tensor<f64>>,
) -> Result<Vec<Mismatch>> {
    let quoted = |text: &[u8]| format!("'{}'", String::from_utf8_lossy(text));
    let (own, other) = (observed.shape(), expected.shape());
    // Inside cells and structs, numbers are compared as if with a tolerance, so classes may differ.
    let exact = Tensor::scalar(0.0);
    let inner = tolerance.or(Some(&exact));
    Ok(match (observed, expected) {
        (Value::Char(a, _), Value::Char(b, _)) if own == other && **a == **b => Vec::new(),
        (Value::Char(a, _), Value::Char(b, _)) => {
            described("[]", &quoted(a), &quoted(b), "Strings don't match")
        }
        (_, Value::Char(text, _)) => {
            let what = if observed.kind().is_numeric() {
                "number"
            } else {
                observed.class_name()
            };
            described(
                ".",
                "O",
                &quoted(text),
                format!("Expected string, but observed {what}"),
            )
        }
        _ if !expected.kind().is_arithmetic() && observed.kind() != expected.kind() => whole(
            ".",
            format!(
                "Expected {}, but observed {}",
                expected.class_name(),
                observed.class_name()
            ),
        ),
        _ if own != other => described(
            ".",
            &format!("O({own})"),
            &format!("E({other})"),
            "Dimensions don't match",
        ),
        (Value::Cell(a), Value::Cell(b)) => compare_all(a.iter().zip(b.iter()), inner)?,
        (Value::Function(a), Value::Function(b)) if a.text() == b.text() => Vec::new(),
        (Value::Function(_), _) => whole("@", "Function handles don't match"),
        (Value::Object(a), Value::Object(b)) if std::rc::Rc::ptr_eq(a, b) => Vec::new(),
        _ if let (Some(a), Some(b)) = (observed.to_struct_array(), expected.to_struct_array()) => {
            if !a.fields().same_names(b.fields()) {
                return Ok(whole(".", "Structure fieldname mismatch"));
            }
            let a = a.records().map(|record| record.conformed(b.fields()));
            let records = a.iter().zip(b.records().iter());
            compare_all(
                records.flat_map(|(a, b)| a.values().iter().zip(b.values())),
                inner,
            )?
        }
        _ => compare_numbers(observed, expected, tolerance)?,
    })
}

fn report(arguments: &str, rows: &[Mismatch]) -> String {
    let centred = |text: &str| {
        format!(
            "{0:1$}{text}{0:2$}",
            "",
            6usize.saturating_sub(text.len().div_ceil(2)),
            6usize.saturating_sub(text.len() / 2)
        )
    };
    let row = |row: &Mismatch| {
        format!(
            "\n{} {} {}   {}",
            centred(&row.location),
            centred(&row.observed),
            centred(&row.expected),
            row.reason
        )
    };
    let rows: String = rows.iter().map(row).collect();
    format!(
        "ASSERT errors for:  assert ({arguments})\n\n  Location  |  Observed  |  Expected  |  Reason{rows}"
    )
}

builtins!(
    /// assert (CONDITION)
    /// assert (CONDITION, ID, TEMPLATE, ...)
    /// assert (OBSERVED, EXPECTED)
    /// assert (OBSERVED, EXPECTED, TOL)
    ///
    /// Raise an error unless CONDITION holds everywhere, or unless the two values agree. Without
    /// TOL their classes must agree too. A positive TOL is absolute and a negative one relative.
    /// >> assert (0.1 + 0.2, 0.3, 1e-12); disp ("close enough")
    /// close enough
    fn assert(call: &mut Call, observed: Value, rest: Rest) -> Result<()> {
        if rest.is_empty() || observed.kind() == Kind::Logical && rest[0].is_char() {
            let is_number = observed.kind().is_numeric() || observed.kind() == Kind::Logical;
            let holds = is_number
                && !observed.is_empty()
                && observed.to_tensor::<bool>()?.iter().all(|&x| x);
            return match &rest[..] {
                _ if holds => Ok(()),
                [] => bail!("assert ({}) failed", call.argument_texts().join(",")),
                message => Err(message_from("assert", message)?),
            };
        }
        if rest.len() > 2 {
            return Err(Error::usage());
        }
        let tolerance = rest.get(1).map(Value::to_tensor).transpose()?;
        let rows = compare(&observed, &rest[0], tolerance.as_ref())?;
        ensure!(
            rows.is_empty(),
            "{}",
            report(&call.argument_texts().join(","), &rows)
        );
        Ok(())
    }

    /// fail (CODE)
    /// fail (CODE, PATTERN)
    /// fail (CODE, "warning", PATTERN)
    ///
    /// Raise an error unless running CODE raises an error, or gives a warning, whose message
    /// matches the regular expression PATTERN.
    /// >> fail ("[1, 2] * [3, 4]", "nonconformant"); disp ("it failed")
    /// it failed
    fn fail(
        call: &mut Call,
        code: String,
        second: Option<String>,
        third: Option<String>,
    ) -> Result<Option<bool>> {
        let (kind, pattern) = match second {
            Some(word) if word == "warning" => ("warning", third),
            _ if third.is_some() => return Err(Error::usage()),
            pattern => ("error", pattern),
        };
        let pattern = pattern
            .filter(|pattern| !pattern.is_empty())
            .unwrap_or_else(|| ".".into());
        call.warnings.last_message.clear();
        let workspace = call.workspace();
        let outcome = call.catching(|interp| {
            interp.capture(|interp| {
                interp
                    .eval_text(&format!("{code};"), workspace, 0)
                    .map(drop)
            })
        })?;
        let message = match outcome {
            Err(error) if kind == "warning" => {
                bail!("expected warning <{pattern}> but got error <{error}>")
            }
            Err(error) => error.message.clone(),
            Ok(_) if kind == "warning" => call.warnings.last_message.clone(),
            Ok(_) => String::new(),
        };
        ensure!(
            !message.is_empty(),
            "expected {kind} <{pattern}> but got none"
        );
        let found = call.call_builtin(
            "regexp",
            &mut [message.as_str().into(), pattern.as_str().into()],
            1,
        )?;
        ensure!(
            !found[0].is_empty(),
            "expected {kind} <{pattern}>\nbut got <{message}>"
        );
        Ok((call.nargout > 0).then_some(true))
    }
);
