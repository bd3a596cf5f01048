//! The arguments that plotting functions share: axes first, then data, a line specification and
//! property pairs.

use std::borrow::Cow;
use std::collections::VecDeque;

use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::{Id, Kind, color_value, parse_color};
use crate::value::{C64, Range, Tensor, Value};
use crate::{bail, ensure};

/// Property names and values, to be set in order.
#[derive(Clone, Debug, Default)]
pub struct Pairs(pub Vec<(Cow<'static, str>, Value)>);

/// `pairs!["color" => "r", "xdata" => x]`
macro_rules! pairs {
    ($($name:expr => $value:expr),* $(,)?) => {
        $crate::library::plot::args::Pairs(vec![$(($name.into(), $value.into())),*])
    };
}
pub(super) use pairs;

impl Pairs {
    pub fn add(&mut self, name: &'static str, value: impl Into<Value>) {
        self.0.push((name.into(), value.into()));
    }

    pub fn then(mut self, later: &Pairs) -> Pairs {
        self.0.extend(later.0.iter().cloned());
        self
    }

    pub fn has(&self, name: &str) -> bool {
        self.0
            .iter()
            .any(|(given, _)| given.eq_ignore_ascii_case(name))
    }

    /// Removes a property and gives its last value.
    pub fn take(&mut self, name: &str) -> Option<Value> {
        let taken = self
            .0
            .extract_if(.., |(given, _)| given.eq_ignore_ascii_case(name));
        taken.last().map(|(_, value)| value)
    }
}

/// What a string such as `"r--o;name;"` sets, if it is a line specification.
pub fn line_spec(mut text: &str) -> Option<Pairs> {
    #[rustfmt::skip]
    const WORDS: [&str; 39] = [
        "--", "-.", "-", ":",
        "red", "green", "blue", "black", "cyan", "magenta", "yellow", "white",
        "square", "diamond", "pentagram", "hexagram",
        "r", "g", "b", "k", "c", "m", "y", "w",
        "+", "o", "*", ".", "x", "|", "_", "s", "d", "^", "v", ">", "<", "p", "h",
    ];
    let mut spec = Pairs::default();
    while !text.is_empty() {
        if let Some(named) = text.strip_prefix(';') {
            let name;
            (name, text) = named.split_once(';')?;
            spec.add("displayname", name);
            continue;
        }
        let begins = |word: &&str| {
            text.get(..word.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        let word = WORDS.into_iter().find(begins)?;
        match parse_color(word) {
            Some(rgb) => spec.add("color", color_value(rgb)),
            None if word.starts_with(['-', ':']) => spec.add("linestyle", word),
            None => spec.add("marker", word),
        }
        text = text[word.len()..].trim_start();
    }
    if spec.has("marker") && !spec.has("linestyle") {
        spec.add("linestyle", "none");
    }
    Some(spec)
}

pub fn row(numbers: &[f64]) -> Value {
    Tensor::row(numbers.to_vec()).into()
}

/// `1:count`
pub fn counted(count: usize) -> Value {
    Range::new(1.0, 1.0, count as f64).into()
}

/// The real or imaginary part. Real data is kept as it is, sharing its storage.
pub fn part_of(value: Value, imaginary: bool) -> Result<Value> {
    if !value.kind().is_complex() {
        return Ok(value);
    }
    Ok(value
        .into_tensor::<C64>()?
        .map(|z| if imaginary { z.im } else { z.re })
        .into())
}

/// The vectors that arrays hold side by side: their columns, or the rows of a matrix if only those
/// are as long as the vectors among the arrays. A vector serves every series.
pub fn columns<const N: usize>(name: &str, arrays: [Value; N]) -> Result<Vec<[Value; N]>> {
    let lengths = arrays
        .iter()
        .filter(|array| array.shape().is_vector())
        .map(Value::numel);
    let length = lengths.max();
    let split = |array: &Value| -> Result<Vec<Value>> {
        if array.shape().is_vector() {
            return Ok(vec![array.clone()]);
        }
        let mut matrix = array.to_tensor::<f64>()?;
        let long: Vec<usize> = matrix
            .shape()
            .iter()
            .copied()
            .filter(|&len| len != 1)
            .collect();
        ensure!(
            long.len() <= 2,
            "{name}: data must have at most two dimensions"
        );
        matrix = matrix.reshaped((long[0], long.get(1).copied().unwrap_or(1)));
        if length.is_some_and(|length| matrix.rows() != length && matrix.cols() == length) {
            matrix = matrix.transposed();
        }
        Ok((0..matrix.cols()).map(|col| row(matrix.col(col))).collect())
    };
    if arrays.iter().all(Value::is_empty) {
        return Ok(Vec::new());
    }
    let mismatch = || {
        let sizes: Vec<_> = arrays
            .iter()
            .map(|array| array.shape().to_string())
            .collect();
        let what = if arrays.iter().all(|array| array.shape().is_vector()) {
            "vector lengths"
        } else {
            "matrix dimensions"
        };
        Error::new(format!("{name}: {what} must match"))
            .hint(format!("the coordinates are {}", sizes.join(" and ")))
    };
    if arrays.iter().any(Value::is_empty) {
        return Err(mismatch());
    }
    let lists = arrays.iter().map(split).collect::<Result<Vec<_>>>()?;
    let count = lists.iter().map(Vec::len).max().unwrap_or(0);
    if lists.iter().any(|list| {
        list.len() != count && list.len() != 1 || list[0].numel() != lists[0][0].numel()
    }) {
        return Err(mismatch());
    }
    Ok((0..count)
        .map(|k| std::array::from_fn(|dim| lists[dim][k.min(lists[dim].len() - 1)].clone()))
        .collect())
}

/// `[x, y]` from `(y)` or `(x, y)`.
pub fn abscissas(mut data: Vec<Value>) -> Result<[Value; 2]> {
    if let [y] = &data[..] {
        let count = if y.shape().is_vector() || y.is_empty() {
            y.numel()
        } else {
            y.shape().iter().copied().find(|&len| len != 1).unwrap_or(1)
        };
        data.insert(0, counted(count));
    }
    data.try_into().map_err(|_| Error::usage())
}

/// The coordinates of the elements of a matrix, from vectors along its columns and rows.
pub fn gridded(mut coordinates: Vec<Tensor<f64>>, like: &Tensor<f64>) -> Result<Vec<Tensor<f64>>> {
    let (rows, cols) = (like.rows(), like.cols());
    if coordinates.len() < 2 {
        coordinates.splice(
            0..0,
            [counted(cols).into_tensor()?, counted(rows).into_tensor()?],
        );
    }
    if coordinates[0].len() != like.len()
        && (coordinates[0].len(), coordinates[1].len()) == (cols, rows)
    {
        coordinates[0] = Tensor::from_fn(rows, cols, |_, col| coordinates[0][col])?;
        coordinates[1] = Tensor::from_fn(rows, cols, |row, _| coordinates[1][row])?;
    }
    Ok(coordinates)
}

pub struct Args {
    pub name: &'static str,
    /// The axes that were named, first or as `"parent"`.
    pub axes: Option<Id>,
    pub rest: VecDeque<Value>,
}

impl Args {
    pub fn new(call: &mut Call, args: Rest) -> Args {
        let mut args = Args {
            name: call.name,
            axes: None,
            rest: args.0.into_iter().collect(),
        };
        args.axes = args.handle(call, &[Kind::Axes]);
        let is_parent = |value: &Value| {
            value
                .as_bytes()
                .is_some_and(|name| name.eq_ignore_ascii_case(b"parent"))
        };
        if let Some(at) = args.rest.iter().position(is_parent)
            && let Some(&Value::Num(handle)) = args.rest.get(at + 1)
            && let Some(axes) = call
                .graphics()
                .find(handle)
                .filter(|object| object.kind == Kind::Axes)
        {
            args.axes = Some(axes.id);
            args.rest.drain(at..at + 2);
        }
        args
    }

    /// Takes the next argument if it is a handle of one of these kinds.
    pub fn handle(&mut self, call: &mut Call, kinds: &[Kind]) -> Option<Id> {
        let &Value::Num(handle) = self.rest.front()? else {
            return None;
        };
        let id = call
            .graphics()
            .find(handle)
            .filter(|object| kinds.contains(&object.kind))?
            .id;
        self.rest.pop_front();
        Some(id)
    }

    /// Takes the next argument if it holds numbers.
    pub fn numeric(&mut self) -> Option<Value> {
        self.rest
            .pop_front_if(|value| value.kind().is_arithmetic() && !value.is_char())
    }

    /// Takes the numeric arguments that come next, without their imaginary parts.
    pub fn data(&mut self) -> Result<Vec<Value>> {
        std::iter::from_fn(|| self.numeric())
            .map(|value| part_of(value, false))
            .collect()
    }

    /// The data, without the last array if their number is even, and that array.
    pub fn data_and_extra(&mut self) -> Result<(Vec<Value>, Option<Value>)> {
        let mut data = self.data()?;
        let is_even = data.len().is_multiple_of(2);
        let extra = data.pop_if(|_| is_even);
        Ok((data, extra))
    }

    pub fn arrays(&mut self) -> Result<Vec<Tensor<f64>>> {
        self.data()?.into_iter().map(Value::into_tensor).collect()
    }

    /// Takes the next argument if it is one of these words.
    pub fn flag(&mut self, words: &'static str) -> Option<&'static str> {
        let given = self.rest.front()?.as_str()?;
        let word = words
            .split_whitespace()
            .find(|word| word.eq_ignore_ascii_case(&given))?;
        self.rest.pop_front();
        Some(word)
    }

    /// Takes the next argument, in lower case, if it is a string.
    pub fn word(&mut self) -> Option<String> {
        let word = self.rest.front()?.as_str()?.to_ascii_lowercase();
        self.rest.pop_front();
        Some(word)
    }

    /// Takes the next argument if it is a line specification.
    pub fn spec(&mut self) -> Pairs {
        let spec = self
            .rest
            .front()
            .and_then(|value| line_spec(&value.as_str()?));
        spec.inspect(|_| _ = self.rest.pop_front())
            .unwrap_or_default()
    }

    /// Takes the next argument if what follows it could be property pairs.
    pub fn unpaired(&mut self) -> Option<Value> {
        let is_odd = self.rest.len() % 2 == 1;
        self.rest.pop_front_if(|_| is_odd)
    }

    /// Takes names with their values, and structs of them, up to the next data.
    pub fn leading_pairs(&mut self) -> Result<Pairs> {
        let mut pairs = Pairs::default();
        while let Some(next) = self
            .rest
            .pop_front_if(|value| value.is_char() || matches!(value, Value::Struct(_)))
        {
            if let Value::Struct(record) = next {
                pairs.0.extend(
                    record
                        .iter()
                        .map(|(name, value)| (name.to_string().into(), value.clone())),
                );
                continue;
            }
            let name = next.as_str().unwrap_or_default().into_owned();
            let Some(value) = self.rest.pop_front() else {
                let error = Error::new(format!(
                    "{}: properties must appear followed by a value",
                    self.name
                ));
                return Err(error.hint(format!(
                    "\"{name}\" is no option here, so it was read as the name of a property"
                )));
            };
            pairs.0.push((name.into(), value));
        }
        Ok(pairs)
    }

    /// All that is left, which must be property pairs.
    pub fn pairs(&mut self) -> Result<Pairs> {
        let pairs = self.leading_pairs()?;
        if let Some(extra) = self.rest.front() {
            bail!(
                "{}: expected the name of a property, but found a {}",
                self.name,
                extra.type_name()
            );
        }
        Ok(pairs)
    }

    /// All that is left: a line specification and property pairs.
    pub fn style(&mut self) -> Result<Pairs> {
        Ok(self.spec().then(&self.pairs()?))
    }

    pub fn end(&self) -> Result<()> {
        if self.rest.is_empty() {
            Ok(())
        } else {
            Err(Error::usage())
        }
    }
}
