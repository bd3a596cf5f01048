//! Checking a value against the rule of its property.

use super::schema::{Kind, Rule};
use crate::error::{Error, Result};
use crate::plot::color::{color_value, parse_color};
use crate::value::{Tensor, Value, digits};

/// Longer ranges are expanded at once, so that a lack of memory shows where the range was given.
const LONGEST_LAZY_RANGE: usize = 1 << 26;

/// A number as labels show it.
pub fn number_text(x: f64, precision: usize) -> String {
    let mut text = Vec::new();
    digits::number(&mut text, x, precision);
    String::from_utf8_lossy(&text).into_owned()
}

/// The lines of a character matrix, the numbers of an array, or those of each cell.
pub fn text_lines(value: &Value) -> Option<Vec<String>> {
    Some(match value {
        Value::Cell(cells) => {
            let of_cell = |cell: &Value| match cell.is_empty() {
                true => Some(vec![String::new()]),
                false => text_lines(cell).filter(|_| !cell.is_cell()),
            };
            cells
                .iter()
                .map(of_cell)
                .collect::<Option<Vec<_>>>()?
                .concat()
        }
        Value::Char(bytes, _) => {
            let padding: &[char] = if bytes.rows() > 1 { &[' '] } else { &[] };
            let line = |row: &Vec<u8>| {
                String::from_utf8_lossy(row)
                    .trim_end_matches(padding)
                    .into()
            };
            value.text_rows()?.iter().map(line).collect()
        }
        _ => real_array(value)?
            .iter()
            .map(|&x| number_text(x, 5))
            .collect(),
    })
}

fn is_real(value: &Value) -> bool {
    value.kind().is_arithmetic() && !value.kind().is_complex()
}

fn real_array(value: &Value) -> Option<Tensor<f64>> {
    value.to_tensor().ok().filter(|_| is_real(value))
}

fn word_among(words: &'static str, text: &str) -> Option<&'static str> {
    words
        .split_whitespace()
        .find(|word| word.eq_ignore_ascii_case(text))
}

/// The word itself, or the only one that begins so.
fn choice_among(words: &'static str, value: &Value) -> Option<&'static str> {
    let Some(text) = value.as_str() else {
        return word_among(words, if value.as_f64()? == 0.0 { "off" } else { "on" });
    };
    word_among(words, &text).or_else(|| {
        let text = text.to_ascii_lowercase();
        let mut begun = words
            .split_whitespace()
            .filter(|word| word.starts_with(&text));
        begun.next().filter(|_| begun.next().is_none())
    })
}

fn color_among(words: &'static str, value: &Value) -> Option<Value> {
    if let Some(text) = value.as_str() {
        let word = word_among(words, &text).map(Value::from);
        return word.or_else(|| parse_color(&text).map(color_value));
    }
    // MATLAB takes a fourth number as the opacity.
    let levels = real_array(value).filter(|levels| matches!(levels.len(), 3 | 4))?;
    let in_range = levels.iter().all(|level| (0.0..=1.0).contains(level));
    in_range.then(|| Tensor::row(levels.to_vec()).into())
}

impl Kind {
    pub fn accepts(self, name: &str, value: &Value) -> bool {
        self.property(name)
            .is_some_and(|(name, rule)| rule.accept(name, value.clone()).is_ok())
    }
}

impl Rule {
    pub fn default_value(self) -> Value {
        match self {
            Rule::Number(x) => x.into(),
            Rule::Numbers(numbers) => Tensor::row(numbers.to_vec()).into(),
            Rule::Color(Some(rgb), _) => color_value(rgb),
            Rule::Choice(_) | Rule::Color(..) => self.default_word().into(),
            Rule::Lines => "".into(),
            Rule::Stored(text) if !text.is_empty() => text.parse().map_or(text.into(), Value::Num),
            _ => Value::empty(),
        }
    }

    pub fn default_word(self) -> &'static str {
        match self {
            Rule::Choice(words) | Rule::Color(None, words) => words.split(' ').next().unwrap_or(""),
            _ => "",
        }
    }

    /// The value in the form in which it is kept.
    pub fn accept(self, name: &str, value: Value) -> Result<Value> {
        let row_if = |suits: &dyn Fn(&[f64]) -> bool| {
            let numbers = real_array(&value).filter(|numbers| !value.is_char() && suits(numbers));
            numbers.map(|numbers| Tensor::row(numbers.to_vec()).into())
        };
        let accepted = match self {
            Rule::Stored(_) => return Ok(value),
            Rule::Array | Rule::Row if is_real(&value) => {
                let expand = value.is_sparse() || value.numel() > LONGEST_LAZY_RANGE;
                return if expand {
                    value.into_dense()
                } else {
                    Ok(value)
                };
            }
            Rule::Array | Rule::Row | Rule::ReadOnly => None,
            Rule::Number(_) => value
                .as_f64()
                .filter(|x| x.is_finite() && !value.is_char())
                .map(Value::Num),
            Rule::Numbers(default) => {
                row_if(&|given| given.len() == default.len() && given.iter().all(|x| x.is_finite()))
            }
            Rule::Limits => row_if(&|given| matches!(given, [low, high] if low <= high)),
            Rule::Choice(words) => choice_among(words, &value).map(Value::from),
            Rule::Mode => choice_among("auto manual", &value).map(Value::from),
            Rule::Color(_, words) => color_among(words, &value),
            Rule::Palette => {
                let suits = |map: &Tensor<f64>| map.rows() > 0 && map.shape()[1..] == [3];
                real_array(&value).filter(suits).map(Value::from)
            }
            Rule::Lines | Rule::Label if value.is_char() || value.is_cellstr() => return Ok(value),
            Rule::Lines | Rule::Label => text_lines(&value).map(|lines| match &lines[..] {
                [] => "".into(),
                [line] if !value.is_cell() => line.as_str().into(),
                _ => Tensor::column(lines.into_iter().map(Value::from).collect()).into(),
            }),
        };
        accepted.ok_or_else(|| self.refusal(name, &value))
    }

    #[cold]
    fn refusal(self, name: &str, value: &Value) -> Error {
        let given = value.as_str().unwrap_or_else(|| value.type_name().into());
        let listed = |words: &str| words.split_whitespace().collect::<Vec<_>>().join(", ");
        let array = || format!("invalid value for array property \"{name}\"");
        let other = || format!("invalid value for property \"{name}\"");
        let (message, wanted) = match self {
            Rule::ReadOnly => return Error::new(format!("set: \"{name}\" is read-only")),
            Rule::Choice(words) => (
                format!("invalid value = {given}"),
                format!("one of {}", listed(words)),
            ),
            Rule::Color(_, words) => (
                format!("invalid value for color property \"{name}\" (value = {given})"),
                format!(
                    "[red, green, blue] from 0 to 1, a name such as \"red\", \"#rrggbb\", {}",
                    listed(words)
                ),
            ),
            Rule::Numbers(default) => (array(), format!("{} finite numbers", default.len())),
            Rule::Limits => (array(), "[low, high]".into()),
            Rule::Palette => (
                array(),
                "a matrix with a row [red, green, blue] for each colour".into(),
            ),
            Rule::Array | Rule::Row => (array(), "real numbers".into()),
            Rule::Mode => (other(), "auto or manual".into()),
            Rule::Number(_) => (other(), "one finite number".into()),
            _ => (other(), "text".into()),
        };
        Error::new(message).hint(format!(
            "\"{name}\" takes {}",
            wanted.trim_end_matches([',', ' '])
        ))
    }
}
