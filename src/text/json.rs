//! JSON to values and back. Like Octave, both directions allow `NaN` and `Infinity`.

use std::io::Write;

use super::{take, take_while};
use crate::error::{Error, Result};
use crate::value::{Joining, Kind, Scalar, Shape, Struct, Tensor, Value, concat};
use crate::{bail, ensure, with_integer_type};

const MAX_DEPTH: usize = 500;

/// `field_name` turns an object's key into the name of a field.
pub fn decode(text: &[u8], field_name: &dyn Fn(String) -> String) -> Result<Value> {
    let mut parser = Parser {
        rest: text.trim_ascii_start(),
        len: text.len(),
        field_name,
    };
    if parser.rest.is_empty() {
        return Err(parser.error("The document is empty."));
    }
    let value = parser.value(0)?.into_value();
    match parser.rest.trim_ascii_start() {
        [] => Ok(value),
        _ => Err(parser.error("The document root must not be followed by other values.")),
    }
}

/// How an array's items are joined depends on what they were in the text.
enum Node {
    Null,
    Plain(Value),
    Array(Value),
}

impl Node {
    fn into_value(self) -> Value {
        match self {
            Node::Null => Value::empty(),
            Node::Plain(value) | Node::Array(value) => value,
        }
    }
}

struct Parser<'a> {
    rest: &'a [u8],
    len: usize,
    field_name: &'a dyn Fn(String) -> String,
}

impl Parser<'_> {
    fn error(&self, cause: &str) -> Error {
        let offset = self.len - self.rest.len() + 1;
        Error::new(format!(
            "jsondecode: parse error at offset {offset}: {cause}"
        ))
    }

    fn take(&mut self, word: &str) -> bool {
        self.rest = self.rest.trim_ascii_start();
        take(&mut self.rest, word.as_bytes())
    }

    fn expect(&mut self, word: &str, cause: &str) -> Result<()> {
        if self.take(word) {
            Ok(())
        } else {
            Err(self.error(cause))
        }
    }

    fn value(&mut self, depth: usize) -> Result<Node> {
        if depth > MAX_DEPTH {
            return Err(self.error("Nested too deeply."));
        }
        Ok(Node::Plain(match () {
            _ if self.take("null") => return Ok(Node::Null),
            _ if self.take("[") => return self.array(depth + 1).map(Node::Array),
            _ if self.take("{") => self.object(depth + 1)?.into(),
            _ if self.take("\"") => Value::text(self.string()?),
            _ if self.take("true") => true.into(),
            _ if self.take("false") => false.into(),
            _ => {
                let digits = self.rest.strip_prefix(b"-").unwrap_or(self.rest);
                let number = fast_float2::parse_partial(self.rest).ok();
                let number = number.filter(|_| matches!(digits, [b'0'..=b'9' | b'N' | b'I', ..]));
                let (x, len) = number.ok_or_else(|| self.error("Invalid value."))?;
                self.rest = &self.rest[len..];
                Value::Num(x)
            }
        }))
    }

    fn object(&mut self, depth: usize) -> Result<Struct> {
        let mut record = Struct::default();
        while !self.take("}") {
            if !record.fields().is_empty() {
                self.expect(",", "Missing a comma or '}' after an object member.")?;
            }
            self.expect("\"", "Missing a name for object member.")?;
            let name = (self.field_name)(String::from_utf8_lossy(&self.string()?).into_owned());
            self.expect(":", "Missing a colon after a name of object member.")?;
            record.set(name.as_str(), self.value(depth)?.into_value());
        }
        Ok(record)
    }

    fn array(&mut self, depth: usize) -> Result<Value> {
        let mut items = Vec::new();
        while !self.take("]") {
            if !items.is_empty() {
                self.expect(",", "Missing a comma or ']' after an array element.")?;
            }
            items.push(self.value(depth)?);
        }
        joined(items)
    }

    fn code_unit(&mut self) -> Result<u16> {
        let digits = self
            .rest
            .split_off(..4)
            .and_then(|digits| str::from_utf8(digits).ok());
        let unit = digits.and_then(|digits| u16::from_str_radix(digits, 16).ok());
        unit.ok_or_else(|| self.error("Incorrect hex digit after \\u escape in string."))
    }

    fn string(&mut self) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        loop {
            text.extend(take_while(&mut self.rest, |byte| {
                byte != b'"' && byte != b'\\'
            }));
            let mut units = Vec::new();
            while take(&mut self.rest, b"\\u") {
                units.push(self.code_unit()?);
            }
            text.extend(String::from_utf16_lossy(&units).bytes());
            match self.rest {
                [] => return Err(self.error("Missing a closing quotation mark in string.")),
                [b'"', ..] => {
                    self.rest = &self.rest[1..];
                    return Ok(text);
                }
                [b'\\', rest @ ..] => {
                    let escape = ESCAPES
                        .iter()
                        .find(|escape| Some(&escape.0) == rest.first());
                    text.push(
                        escape
                            .ok_or_else(|| self.error("Invalid escape character in string."))?
                            .1,
                    );
                    self.rest = &rest[1..];
                }
                _ => {}
            }
        }
    }
}

/// The letter after a backslash, and the byte that it stands for.
const ESCAPES: [(u8, u8); 8] = [
    (b'/', b'/'),
    (b'"', b'"'),
    (b'\\', b'\\'),
    (b'b', 8),
    (b'f', 12),
    (b'n', b'\n'),
    (b'r', b'\r'),
    (b't', b'\t'),
];

/// Items that are alike become the rows of one array; others become a cell column.
fn joined(items: Vec<Node>) -> Result<Value> {
    if items.is_empty() {
        return Ok(Value::empty());
    }
    let number = |item: &Node| match item {
        Node::Null => Some(f64::NAN),
        Node::Plain(Value::Num(x)) => Some(*x),
        _ => None,
    };
    if let Some(numbers) = items.iter().map(number).collect() {
        return Ok(Tensor::<f64>::column(numbers).into());
    }
    let all_arrays = items.iter().all(|item| matches!(item, Node::Array(_)));
    let all_plain = items.iter().all(|item| matches!(item, Node::Plain(_)));
    let values: Vec<Value> = items.into_iter().map(Node::into_value).collect();
    let (first, shape) = (&values[0], values[0].shape());
    let alike = |value: &Value| {
        let same_fields = value
            .fields()
            .zip(first.fields())
            .is_none_or(|(a, b)| a.iter().eq(b.iter()));
        value.kind() == first.kind() && value.shape() == shape && same_fields
    };
    let joinable = !first.is_empty() && !first.is_char() && !first.is_cell();
    if !(joinable && (all_arrays || all_plain) && values.iter().all(alike)) {
        return Ok(Tensor::column(values).into());
    }
    let row_shape = Shape::new(&[&[1], &shape[..]].concat());
    let rows = values
        .into_iter()
        .map(|value| value.reshaped(row_shape.clone()));
    concat(0, &rows.collect::<Result<Vec<_>>>()?, Joining::Sides)
}

pub struct Encoder<'a> {
    pub out: Vec<u8>,
    pub pretty: bool,
    /// Whether numbers that are not finite become `null`.
    pub finite_only: bool,
    /// The members of an object, if it has a form in JSON.
    pub members_of: &'a mut dyn FnMut(&Value) -> Result<Struct>,
}

impl Encoder<'_> {
    pub fn value(&mut self, value: &Value, depth: usize) -> Result<()> {
        ensure!(
            depth < MAX_DEPTH,
            "jsonencode: the value is nested too deeply"
        );
        match value {
            Value::Struct(record) => {
                let members: Vec<_> = record.iter().collect();
                self.list(*b"{}", members.len(), depth, &mut |this, k| {
                    this.string(members[k].0.as_bytes());
                    this.out
                        .extend(if this.pretty { ": " } else { ":" }.bytes());
                    this.value(members[k].1, depth + 1)
                })
            }
            Value::Object(_) => {
                let members = (self.members_of)(value)?;
                self.value(&members.into(), depth + 1)
            }
            Value::Char(bytes, _) if bytes.is_empty() || bytes.shape().is_vector() => {
                self.string(bytes);
                Ok(())
            }
            Value::Char(..) => {
                let rows = value
                    .text_rows()
                    .unwrap_or_default()
                    .into_iter()
                    .map(Value::text);
                self.value(&Tensor::column(rows.collect()).into(), depth)
            }
            Value::Function(_) => bail!("jsonencode: unsupported type"),
            _ if value.kind().is_complex() => {
                bail!("jsonencode: complex numbers have no form in JSON")
            }
            _ if value.is_scalar() && !value.is_cell() => self.number(value),
            _ => {
                let (value, shape) = (value.clone().into_dense()?, value.shape());
                let flat = !value.kind().is_arithmetic()
                    || shape.numel() == 0
                    || shape.contains(&shape.numel());
                match flat {
                    true => self.nested(&value, &[shape.numel()], 0, 1, depth),
                    false => self.nested(&value, &shape, 0, 1, depth),
                }
            }
        }
    }

    /// The elements from `start` along `dims`, the first dimension outermost.
    fn nested(
        &mut self,
        array: &Value,
        dims: &[usize],
        start: usize,
        stride: usize,
        depth: usize,
    ) -> Result<()> {
        match (dims, array) {
            ([], Value::Cell(cells)) => self.value(&cells[start], depth),
            ([], Value::Double(xs)) => self.number(&xs[start].into()),
            ([], _) => self.value(&array.element(start)?, depth),
            ([len, inner @ ..], _) => self.list(*b"[]", *len, depth, &mut |this, k| {
                this.nested(array, inner, start + k * stride, stride * len, depth + 1)
            }),
        }
    }

    fn list(
        &mut self,
        [open, close]: [u8; 2],
        len: usize,
        depth: usize,
        item: &mut dyn FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        self.out.push(open);
        for k in 0..len {
            self.out.extend((k > 0).then_some(b','));
            self.new_line(depth + 1);
            item(self, k)?;
        }
        if len > 0 {
            self.new_line(depth);
        }
        self.out.push(close);
        Ok(())
    }

    fn new_line(&mut self, depth: usize) {
        if self.pretty {
            self.out.push(b'\n');
            self.out.resize(self.out.len() + 2 * depth, b' ');
        }
    }

    fn number(&mut self, value: &Value) -> Result<()> {
        if let &Value::Num(x) = value
            && x == f64::from(x as i32)
        {
            _ = write!(self.out, "{}", x as i32);
            return Ok(());
        }
        let x = value.to_tensor::<f64>()?[0];
        let text = with_integer_type!(value.kind(), |T| value.to_tensor::<T>()?[0].to_i128().to_string(), _ => match x {
            _ if value.kind() == Kind::Logical => (x != 0.0).to_string(),
            _ if !x.is_finite() && (self.finite_only || crate::value::is_na(x)) => "null".into(),
            _ if x.is_infinite() => x.to_string().replace("inf", "Infinity"),
            _ if x != 0.0 && (x.abs() < 1e-6 || x.abs() >= 1e21) => format!("{x:e}"),
            _ => (x + 0.0).to_string(),
        });
        self.out.extend(text.bytes());
        Ok(())
    }

    fn string(&mut self, text: &[u8]) {
        self.out.push(b'"');
        for &byte in text {
            match ESCAPES[1..].iter().find(|escape| escape.1 == byte) {
                Some(escape) => self.out.extend([b'\\', escape.0]),
                None if byte < b' ' => drop(write!(self.out, "\\u{byte:04X}")),
                None => self.out.push(byte),
            }
        }
        self.out.push(b'"');
    }
}
