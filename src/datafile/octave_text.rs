//! Octave's text format: `# keyword: value` lines, each variable's followed by its data.

use std::io::Write;

use super::octave_types::{self as types, ANONYMOUS, Type};
use super::parts::{cut_short, damaged, deeper, sparse_from_entries};
use super::{MakeHandle, Variable};
use crate::error::{Error, Result};
use crate::text::{lines, number, split_line};
use crate::value::{C64, Handle, Kind, Range, Scalar, Shape, Struct, Tensor, Value, digits};
use crate::{with_csc, with_integer_type};

pub const HEADER: &[u8] = b"# Created by mini-octave\n";

pub fn recognises(text: &[u8]) -> bool {
    let mut lines = Lines { rest: text };
    let is_header = |line: &[u8]| line.trim_ascii().starts_with(b"# Created by ");
    let only_header = is_header(text) && split_line(text.trim_ascii()).1.is_empty();
    only_header || lines.find_name().is_some() && lines.keyword("type").is_some()
}

pub fn read(text: &[u8], make_handle: MakeHandle) -> Result<Vec<Variable>> {
    // Strings are stored with their lengths, which do not count carriage returns added since.
    let unix_text;
    let text = match text.get(split_line(text).0.len()) {
        Some(b'\r') => {
            unix_text = lines(text).collect::<Vec<_>>().join(&b'\n');
            &unix_text
        }
        _ => text,
    };
    let mut reader = Reader {
        lines: Lines { rest: text },
        make_handle,
    };
    let mut variables = Vec::new();
    while !reader.lines.rest.trim_ascii_start().is_empty() {
        let variable = reader.variable(0).map_err(|error| {
            let read = &text[..text.len() - reader.lines.rest.len()];
            let line = memchr::memchr_iter(b'\n', read).count() + 1;
            Error::new(format!("{error} (near line {line})"))
        })?;
        variables.extend(variable);
    }
    Ok(variables)
}

struct Lines<'a> {
    rest: &'a [u8],
}

impl<'a> Lines<'a> {
    fn line(&mut self) -> &'a [u8] {
        let (line, rest) = split_line(self.rest);
        self.rest = rest;
        line.trim_ascii()
    }

    fn at_comment(&mut self) -> bool {
        self.rest = self.rest.trim_ascii_start();
        matches!(self.rest, [b'#' | b'%', ..])
    }

    /// The value of the next line, if that has this keyword.
    fn keyword(&mut self, keyword: &str) -> Option<String> {
        let comment = self.at_comment().then(|| &self.rest[1..])?;
        let value = comment
            .trim_ascii_start()
            .strip_prefix(keyword.as_bytes())?;
        self.rest = value.strip_prefix(b":")?;
        Some(String::from_utf8_lossy(self.line()).into_owned())
    }

    /// Passes over other comments.
    fn find_name(&mut self) -> Option<String> {
        while self.at_comment() {
            if let name @ Some(_) = self.keyword("name") {
                return name;
            }
            self.line();
        }
        None
    }

    fn optional_count(&mut self, keyword: &str) -> Result<Option<usize>> {
        let count = |text: String| {
            text.parse()
                .map_err(|_| damaged(&format!("'{keyword}' line")))
        };
        self.keyword(keyword).map(count).transpose()
    }

    fn count(&mut self, keyword: &str) -> Result<usize> {
        self.optional_count(keyword)?
            .ok_or_else(|| damaged(&format!("'{keyword}' line")))
    }

    fn word(&mut self) -> Result<&'a [u8]> {
        let is_gap = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, b'(' | b',' | b')');
        let start = self.rest.iter().position(|byte| !is_gap(byte));
        self.rest = &self.rest[start.ok_or_else(cut_short)?..];
        let len = self.rest.iter().position(is_gap).unwrap_or(self.rest.len());
        self.rest.split_off(..len).ok_or_else(cut_short)
    }

    fn parsed<T>(&mut self, parse: impl Fn(&[u8]) -> Option<T>) -> Result<T> {
        let word = self.word()?;
        parse(word).ok_or_else(|| damaged(&format!("number '{}'", number::excerpt(word))))
    }

    fn integer<T: std::str::FromStr>(&mut self) -> Result<T> {
        self.parsed(|word| str::from_utf8(word).ok()?.parse().ok())
    }

    fn complex(&mut self) -> Result<C64> {
        let paired = self.rest.trim_ascii_start().starts_with(b"(");
        let re = self.parsed(number::real)?;
        let im = if paired {
            self.parsed(number::real)?
        } else {
            0.0
        };
        self.rest = self.rest.strip_prefix(b")").unwrap_or(self.rest);
        Ok(C64::new(re, im))
    }

    fn several<T>(&mut self, len: usize, one: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if len > self.rest.len() {
            return Err(cut_short());
        }
        (0..len).map(|_| one(self)).collect()
    }

    fn numbers(&mut self, kind: Kind, shape: &Shape) -> Result<Value> {
        let len = shape.numel();
        let numbers: Value = match kind {
            Kind::I64 => Tensor::<i64>::new(shape, self.several(len, Self::integer)?).into(),
            Kind::U64 => Tensor::<u64>::new(shape, self.several(len, Self::integer)?).into(),
            _ if kind.is_complex() => Tensor::new(shape, self.several(len, Self::complex)?).into(),
            _ => Tensor::new(shape, self.several(len, |this| this.parsed(number::real))?).into(),
        };
        numbers.cast(kind)
    }

    fn dimensions(&mut self) -> Result<Option<Shape>> {
        let Some(ndims) = self.optional_count("ndims")? else {
            return Ok(None);
        };
        let dims = self.several(ndims, Self::integer)?;
        self.line();
        Ok(Some(Shape::new(&dims)))
    }

    fn rows_and_columns(&mut self) -> Result<(usize, usize)> {
        Ok((self.count("rows")?, self.count("columns")?))
    }

    fn matrix(&mut self, kind: Kind) -> Result<Value> {
        if let Some(shape) = self.dimensions()? {
            return self.numbers(kind, &shape);
        }
        let (rows, cols) = self.rows_and_columns()?;
        self.numbers(kind, &Shape::matrix(cols, rows))?.transposed()
    }

    fn text(&mut self) -> Result<Tensor<u8>> {
        if let Some(shape) = self.dimensions()? {
            let bytes = self.rest.split_off(..shape.numel()).ok_or_else(cut_short)?;
            return Ok(Tensor::new(shape, bytes.to_vec()));
        }
        let count = self.optional_count("elements")?.unwrap_or(1);
        let rows = self.several(count, |this| {
            let len = this.count("length")?;
            this.rest.split_off(..len).ok_or_else(cut_short)
        })?;
        Value::char_rows(&rows)?.to_chars()
    }

    fn sparse(&mut self, kind: Kind) -> Result<Value> {
        let stored = self.count("nnz")?;
        let (rows, cols) = self.rows_and_columns()?;
        let entries: Vec<(usize, usize, C64)> = self.several(stored, |this| {
            Ok((this.integer()?, this.integer()?, this.complex()?))
        })?;
        sparse_from_entries(rows, cols, &entries, kind)
    }
}

struct Reader<'a, 'b> {
    lines: Lines<'a>,
    make_handle: MakeHandle<'b>,
}

impl Reader<'_, '_> {
    /// The next variable, or nothing at the end of the file.
    fn variable(&mut self, depth: usize) -> Result<Option<Variable>> {
        let Some(name) = self.lines.find_name() else {
            return match self.lines.rest {
                [] => Ok(None),
                _ => Err(damaged("data, or more than was declared")),
            };
        };
        let full = self
            .lines
            .keyword("type")
            .ok_or_else(|| damaged("'type' line"))?;
        let type_name = full.strip_prefix("global ").unwrap_or(&full);
        Ok(Some(Variable {
            name: name.as_str().into(),
            global: type_name != full,
            value: self.value(Type::named(type_name)?, deeper(depth)?)?,
        }))
    }

    fn members(&mut self, count: usize, depth: usize) -> Result<Vec<Variable>> {
        (0..count)
            .map(|_| self.variable(depth)?.ok_or_else(cut_short))
            .collect()
    }

    fn value(&mut self, stored: Type, depth: usize) -> Result<Value> {
        let lines = &mut self.lines;
        match stored {
            Type::Scalar(kind) => lines.numbers(kind, &Shape::SCALAR),
            Type::Matrix(kind) => lines.matrix(kind),
            Type::Sparse(kind) => lines.sparse(kind),
            Type::Text(quote) => Ok(Value::Char(lines.text()?, quote)),
            Type::Diagonal(kind) => {
                let (rows, cols) = lines.rows_and_columns()?;
                let entries = lines.numbers(kind, &Shape::matrix(rows.min(cols), 1))?;
                types::diagonal_from(rows, cols, &entries)
            }
            Type::Permutation => {
                let len = lines.count("size")?;
                let by_column = lines.keyword("orient").as_deref() != Some("r");
                let order = lines.several(len, |this| Ok(this.integer::<usize>()?.wrapping_sub(1)));
                types::permutation_from(&order?, by_column)
            }
            Type::Range => {
                if lines.at_comment() {
                    lines.line();
                }
                let ends = lines.several(3, |this| this.parsed(number::real))?;
                types::range_from(&ends)
            }
            Type::Cell => {
                let shape = match lines.dimensions()? {
                    Some(shape) => shape,
                    None => lines.rows_and_columns()?.into(),
                };
                Ok(types::cell_from(
                    &shape,
                    self.members(shape.numel(), depth)?,
                ))
            }
            Type::Struct | Type::StructArray => {
                let (shape, count) = (lines.dimensions()?, lines.count("length")?);
                let members = self.members(count, depth)?;
                match stored {
                    Type::Struct => Ok(types::struct_from(members).into()),
                    _ => types::struct_array_from(shape, members),
                }
            }
            Type::Handle => {
                while lines.at_comment() {
                    lines.line();
                }
                let name = String::from_utf8_lossy(lines.line());
                if name != ANONYMOUS {
                    return (self.make_handle)(&format!("@{name}"), Struct::default());
                }
                let text = String::from_utf8_lossy(lines.line());
                let count = lines.optional_count("length")?.unwrap_or(0);
                let kept = types::struct_from(self.members(count, depth)?);
                (self.make_handle)(&text, kept)
            }
        }
    }
}

macro_rules! put {
    ($out:expr, $($text:tt)+) => {{
        let _ = write!($out, $($text)+);
    }};
}

pub fn write(out: &mut Vec<u8>, variable: &Variable, depth: usize) -> Result<()> {
    let (value, depth) = (&variable.value, deeper(depth)?);
    let (stored, shape) = (Type::of(value)?, value.shape());
    let global = if variable.global { "global " } else { "" };
    put!(
        out,
        "# name: {}\n# type: {global}{}\n",
        variable.name,
        value.type_name()
    );
    let members = types::members_of(value);
    match (value, stored) {
        (Value::Range(range), _) => {
            put!(out, "# base, limit, increment\n");
            let Range {
                start, limit, step, ..
            } = **range;
            write_rows(
                out,
                &Tensor::row(vec![start, limit, step]).into(),
                Kind::Double,
                "",
            )?;
        }
        (Value::Sparse(sparse), _) => with_csc!(&**sparse, |csc| {
            put!(out, "# nnz: {}\n", csc.values.len());
            write_size(out, &shape, true);
            for (row, col, x) in csc.entries() {
                put!(out, "{} {} ", row + 1, col + 1);
                write_number(out, x.to_c64(), value.kind());
                out.push(b'\n');
            }
        }),
        (Value::Char(bytes, _), _)
            if !shape.is_matrix() || shape.rows() == 0 && shape.cols() > 0 =>
        {
            write_size(out, &shape, false);
            out.extend(bytes.iter().chain(b"\n"));
        }
        (Value::Function(handle), _) => match **handle {
            Handle::Named { .. } => put!(out, "# subtype: simple\n{}\n", handle.text()),
            _ if members.is_empty() => put!(out, "{ANONYMOUS}\n{}\n", handle.text()),
            _ => put!(
                out,
                "{ANONYMOUS}\n{}\n# length: {}\n",
                handle.text(),
                members.len()
            ),
        },
        (_, Type::Text(_)) => {
            put!(out, "# elements: {}\n", shape.rows());
            for row in value.text_rows().unwrap_or_default() {
                put!(out, "# length: {}\n", row.len());
                out.extend(row.iter().chain(b"\n"));
            }
        }
        (_, Type::Scalar(kind)) => write_rows(out, value, kind, "")?,
        (_, Type::Matrix(kind)) if shape.is_matrix() && !kind.is_integer() => {
            write_size(out, &shape, true);
            write_rows(out, value, kind, " ")?;
        }
        (_, Type::Matrix(kind)) => {
            write_size(out, &shape, false);
            let column = value.clone().reshaped(Shape::matrix(shape.numel(), 1))?;
            write_rows(out, &column, kind, " ")?;
        }
        (_, Type::Diagonal(kind)) => {
            write_size(out, &shape, true);
            write_rows(out, &types::diagonal_of(value)?, kind, "")?;
        }
        (_, Type::Permutation) => {
            put!(out, "# size: {}\n# orient: c\n", shape.rows());
            for row in types::permutation_of(value)? {
                put!(out, "{}\n", row + 1);
            }
        }
        (_, Type::Cell) => write_size(out, &shape, shape.is_matrix()),
        _ => {
            write_size(out, &shape, false);
            put!(out, "# length: {}\n", members.len());
        }
    }
    for (k, member) in members.iter().enumerate() {
        write(out, member, depth)?;
        if value.is_cell() && shape.is_matrix() && (k + 1) % shape.rows() == 0 {
            out.push(b'\n');
        }
    }
    out.extend_from_slice(b"\n\n");
    Ok(())
}

fn write_size(out: &mut Vec<u8>, shape: &Shape, as_matrix: bool) {
    match as_matrix {
        true => put!(
            out,
            "# rows: {}\n# columns: {}\n",
            shape.rows(),
            shape.cols()
        ),
        false => put!(
            out,
            "# ndims: {}\n {}\n",
            shape.ndims(),
            shape.to_string().replace('x', " ")
        ),
    }
}

fn write_number(out: &mut Vec<u8>, z: C64, kind: Kind) {
    if !kind.is_complex() {
        return digits::number(out, z.re, 17);
    }
    out.push(b'(');
    digits::number(out, z.re, 17);
    out.push(b',');
    digits::number(out, z.im, 17);
    out.push(b')');
}

/// One line for each row of a matrix. `indent` stands before its first number.
fn write_rows(out: &mut Vec<u8>, value: &Value, kind: Kind, indent: &str) -> Result<()> {
    type WriteElement = Box<dyn Fn(&mut Vec<u8>, usize)>;
    let write_one: WriteElement = with_integer_type!(kind, |T| {
        let numbers = value.to_tensor::<T>()?;
        Box::new(move |out, k| put!(out, "{}", numbers[k]))
    }, _ => {
        let numbers = value.to_tensor::<C64>()?;
        Box::new(move |out, k| write_number(out, numbers[k], kind))
    });
    let shape = value.shape();
    for row in 0..if value.is_empty() { 0 } else { shape.rows() } {
        for col in 0..shape.cols() {
            out.extend_from_slice(if col == 0 { indent.as_bytes() } else { b" " });
            write_one(out, row + col * shape.rows());
        }
        out.push(b'\n');
    }
    Ok(())
}
