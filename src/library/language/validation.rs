//! Checking the arguments of users' functions.

use crate::error::{Error, Result};
use crate::interp::{Call, Rest, convert_arg};
use crate::value::{C64, Tensor, Value};
use crate::{bail, builtins, ensure};

/// The optional function name, variable name and position that both checks put in their messages.
#[derive(Default)]
struct Subject {
    prefix: String,
    variable: Option<String>,
    position: Option<f64>,
}

impl Subject {
    fn new(args: &[Value]) -> Subject {
        let mut names = args.iter().filter_map(Value::as_str);
        Subject {
            prefix: names
                .next()
                .filter(|name| !name.is_empty())
                .map(|name| format!("{name}: "))
                .unwrap_or_default(),
            variable: names.next().map(String::from),
            position: args
                .iter()
                .filter(|arg| !arg.is_char())
                .find_map(Value::as_f64)
                .filter(|&k| k > 0.0),
        }
    }
}

fn texts(who: &str, what: &str, cells: &Tensor<Value>) -> Result<Vec<String>> {
    cells
        .iter()
        .map(|cell| convert_arg(who, what, cell.clone()))
        .collect()
}

/// Whether the value has an attribute that takes no parameter; `None` for an unknown one.
fn has_attribute(value: &Value, attribute: &str) -> Result<Option<bool>> {
    let shape = value.shape();
    let numbers = || value.to_tensor::<f64>();
    let all = |test: fn(f64) -> bool| numbers().map(|all| all.iter().all(|&x| test(x)));
    let steps = |test: fn(f64, f64) -> bool| {
        numbers().map(|all| all.windows(2).all(|pair| test(pair[0], pair[1])))
    };
    Ok(Some(match attribute {
        "2d" => shape.is_matrix(),
        "3d" => shape.ndims() <= 3,
        "column" => shape.is_column(),
        "row" => shape.is_row(),
        "scalar" => shape.is_scalar(),
        "vector" => shape.is_vector(),
        "square" => shape.is_square(),
        "nonempty" => !value.is_empty(),
        "nonsparse" => !value.is_sparse(),
        "real" => value.kind().is_arithmetic() && !value.kind().is_complex(),
        "diag" => {
            let is_allowed = |(k, z): (usize, &C64)| {
                *z == C64::default() || k % shape.rows() == k / shape.rows()
            };
            shape.is_matrix() && value.to_tensor::<C64>()?.iter().enumerate().all(is_allowed)
        }
        "binary" => all(|x| x == 0.0 || x == 1.0)?,
        "even" => all(|x| x % 2.0 == 0.0)?,
        "odd" => all(|x| x.rem_euclid(2.0) == 1.0)?,
        "integer" => all(|x| x == x.trunc())?,
        "finite" => all(f64::is_finite)?,
        "nonnan" => all(|x| !x.is_nan())?,
        "nonnegative" => all(|x| x >= 0.0 || x.is_nan())?,
        "nonzero" => all(|x| x != 0.0)?,
        "positive" => all(|x| x > 0.0 || x.is_nan())?,
        "decreasing" => steps(|a, b| a > b)?,
        "increasing" => steps(|a, b| a < b)?,
        "nondecreasing" => steps(|a, b| a <= b)?,
        "nonincreasing" => steps(|a, b| a >= b)?,
        _ => return Ok(None),
    }))
}

/// The identifier and the demand, if the value fails an attribute that takes a parameter.
fn unmet_demand(
    value: &Value,
    attribute: &str,
    parameter: &[f64],
) -> Result<Option<(String, String)>> {
    let (shape, limit) = (
        value.shape(),
        parameter.first().copied().unwrap_or(f64::NAN),
    );
    let count = |actual: usize, noun: &str| {
        (actual as f64 != limit).then(|| {
            (
                match attribute {
                    "nrows" | "ncols" => format!("incorrect-num{}", &attribute[1..]),
                    _ => format!("incorrect-{attribute}"),
                },
                format!("have {limit} {noun}"),
            )
        })
    };
    let bound = |test: fn(&f64, &f64) -> bool, id: &str, words: &str| {
        let holds = value.to_tensor::<f64>()?.iter().all(|x| test(x, &limit));
        Ok((!holds).then(|| (format!("expected-{id}"), format!("be {words} {limit:.6}"))))
    };
    match attribute {
        "numel" => Ok(count(value.numel(), "elements")),
        "ncols" => Ok(count(shape.cols(), "columns")),
        "nrows" => Ok(count(shape.rows(), "rows")),
        "ndims" => Ok(count(shape.ndims(), "dimensions")),
        ">" => bound(f64::gt, "greater", "greater than"),
        ">=" => bound(f64::ge, "greater-equal", "greater than or equal to"),
        "<" => bound(f64::lt, "less", "less than"),
        "<=" => bound(f64::le, "less-equal", "less than or equal to"),
        "size" => {
            let agrees = |(dim, len): (usize, &f64)| len.is_nan() || *len == shape.dim(dim) as f64;
            let fits = shape.ndims() <= parameter.len() && parameter.iter().enumerate().all(agrees);
            let wanted: Vec<String> = parameter
                .iter()
                .map(|len| len.to_string().replace("NaN", "N"))
                .collect();
            Ok((!fits).then(|| {
                (
                    "incorrect-size".into(),
                    format!("be of size {} but was {shape}", wanted.join("x")),
                )
            }))
        }
        _ => Err(unknown_attribute(attribute)),
    }
}

fn unknown_attribute(attribute: &str) -> Error {
    Error::with_id(
        "Octave:invalid-input-arg",
        format!("validateattributes: unknown ATTRIBUTE {attribute}"),
    )
}

builtins!(
    /// validateattributes (X, CLASSES, ATTRIBUTES)
    /// validateattributes (X, CLASSES, ATTRIBUTES, FUNCTION, VARIABLE, POSITION)
    ///
    /// Raise an error unless X is of one of the CLASSES and has all the ATTRIBUTES: shapes such as
    /// "scalar", "vector" or "square", properties such as "positive", "integer", "finite" or
    /// "increasing", and, each followed by a value, "size", "numel", "nrows", "ncols", "ndims",
    /// ">", ">=", "<" and "<=".
    /// >> try, validateattributes (-1, {"numeric"}, {"positive"}); catch e, disp (e.message), end
    /// input must be positive
    fn validateattributes(
        call: &mut Call,
        value: Value,
        classes: Value,
        attributes: Value,
        about: Rest,
    ) -> Result<()> {
        let (true, Value::Cell(classes)) = (classes.is_cellstr(), classes) else {
            bail!(id: "Octave:invalid-type", "validateattributes: CLASSES must be a cell array of strings");
        };
        let Value::Cell(attributes) = attributes else {
            bail!(id: "Octave:invalid-type", "validateattributes: ATTRIBUTES must be a cell array");
        };
        let Subject {
            prefix,
            variable,
            position,
        } = Subject::new(&about);
        let subject = match (variable, position) {
            (Some(name), Some(position)) => format!("{prefix}{name} (argument #{position})"),
            (Some(name), None) => format!("{prefix}{name}"),
            (None, Some(position)) => format!("{prefix}input {position}"),
            (None, None) => format!("{prefix}input"),
        };
        let mut names = texts(call.name, "each of CLASSES", &classes)?;
        let is_member =
            call.call_builtin("isa", &mut [value.clone(), classes.into()], 1)?[0].to_logical()?;
        if !names.is_empty() && !is_member.contains(&true) {
            names.sort();
            let (wanted, actual) = (names.join(" "), value.class_name());
            bail!(id: "Octave:invalid-type", "{subject} must be of class:\n\n  {wanted}\n\nbut was of class {actual}");
        }
        let mut attributes = attributes.iter();
        while let Some(attribute) = attributes.next() {
            let attribute =
                convert_arg::<String>(call.name, "an attribute", attribute.clone())?.to_lowercase();
            let unmet = match has_attribute(&value, &attribute)? {
                Some(holds) => {
                    (!holds).then(|| (format!("expected-{attribute}"), format!("be {attribute}")))
                }
                None => {
                    let parameter = attributes
                        .next()
                        .ok_or_else(|| unknown_attribute(&attribute))?;
                    unmet_demand(&value, &attribute, &parameter.to_tensor::<f64>()?)?
                }
            };
            if let Some((identifier, demand)) = unmet {
                bail!(id: format!("Octave:{identifier}"), "{subject} must {demand}");
            }
        }
        Ok(())
    }

    /// CHOICE = validatestring (TEXT, CHOICES)
    /// CHOICE = validatestring (TEXT, CHOICES, FUNCTION, VARIABLE, POSITION)
    ///
    /// The one of CHOICES that starts with TEXT, in any case. It is an error if none does, or if
    /// several do and the shortest does not start the others.
    /// >> disp (validatestring ("r", {"red", "green"}))
    /// red
    fn validatestring(text: String, choices: Tensor<Value>, about: Rest) -> Result<String> {
        let Subject {
            prefix,
            variable,
            position,
        } = Subject::new(&about);
        let prefix = if prefix.is_empty() {
            "validatestring: "
        } else {
            &prefix
        };
        let details = variable
            .map(|name| format!("variable {name}"))
            .into_iter()
            .chain(position.map(|k| format!("argument #{k}")));
        let subject = match details.collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => format!("{prefix}'{text}'"),
            details => format!("{prefix}'{text}' ({details})"),
        };
        let starts =
            |whole: &str, start: &str| whole.to_lowercase().starts_with(&start.to_lowercase());
        let choices = texts("validatestring", "each of STRARRAY", &choices)?;
        let matches: Vec<String> = choices
            .iter()
            .filter(|choice| starts(choice, &text))
            .cloned()
            .collect();
        let Some(shortest) = matches.iter().min_by_key(|choice| choice.len()) else {
            bail!(
                "{subject} does not match any of\n'{}'",
                choices.join("', '")
            );
        };
        ensure!(
            matches.iter().all(|choice| starts(choice, shortest)),
            "{subject} matches multiple possible values:\n'{}'",
            matches.join("', '")
        );
        Ok(shortest.clone())
    }
);
