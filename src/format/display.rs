//! The layout of displayed values: names, blank lines, column blocks, pages and nesting.

use std::io::Write;

use super::field::{self, Field, Survey};
use super::style::{Mode, Style};
use crate::error::Result;
use crate::value::{
    C64, Handle, Index, Kind, Range, Scalar, Shape, Sparse, Struct, StructArray, Structure, Tensor,
    Value, digits, memory,
};
use crate::{ensure, with_csc, with_integer_type};

const LINE_WIDTH: usize = 80;
const MAX_INDENT: usize = 1000;

/// What `name = value` prints without a semicolon.
pub fn display(out: &mut Vec<u8>, name: &str, value: &Value, style: &Style) -> Result<()> {
    let mut printer = Printer::new(out, style);
    if printer.named(name, value)? {
        printer.newline();
    }
    Ok(())
}

/// What `disp` prints.
pub fn disp(out: &mut Vec<u8>, value: &Value, style: &Style) -> Result<()> {
    let mut printer = Printer::new(out, style);
    match value {
        Value::Struct(record) => printer.fields(record),
        _ => printer.body(value),
    }
}

fn shares_line_with_name(value: &Value) -> bool {
    let shape = value.shape();
    match value {
        Value::Char(..) => shape.rows() <= 1,
        Value::Cell(_) => shape.numel() == 0 || !shape.is_matrix(),
        Value::Struct(_) | Value::Structs(_) | Value::Object(_) => false,
        Value::Function(handle) => matches!(**handle, Handle::Named { .. }),
        _ => shape.numel() <= 1,
    }
}

/// `ans(:,:,2,1)`
fn page_name(shape: &Shape, mut page: usize) -> String {
    let mut name = String::from("ans(:,:");
    for len in &shape[2..] {
        name += &format!(",{}", page % len + 1);
        page /= len;
    }
    name + ")"
}

struct Printer<'a> {
    out: &'a mut Vec<u8>,
    style: &'a Style,
    indent: usize,
    /// How many more levels of structs show their values.
    struct_levels: usize,
}

impl<'a> Printer<'a> {
    fn new(out: &'a mut Vec<u8>, style: &'a Style) -> Printer<'a> {
        Printer {
            out,
            style,
            indent: 0,
            struct_levels: style.struct_levels,
        }
    }

    fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    fn newline(&mut self) {
        self.out.push(b'\n');
    }

    /// A blank line, unless the format is compact.
    fn gap(&mut self) {
        if !self.style.compact {
            self.newline();
        }
    }

    fn begin_line(&mut self) {
        if self.out.last().is_none_or(|&last| last == b'\n') {
            self.out.resize(self.out.len() + self.indent, b' ');
        }
    }

    fn line(&mut self, text: &str) {
        self.begin_line();
        self.text(text);
        self.newline();
    }

    fn empty(&mut self, brackets: &str, shape: &Shape) {
        match self.style.shows_empty_size {
            true => self.line(&format!("{brackets}({shape})")),
            false => self.line(brackets),
        }
    }

    fn indented(&mut self, by: usize, print: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        ensure!(
            self.indent < MAX_INDENT,
            "value is nested too deeply to display"
        );
        self.indent += by;
        print(self)?;
        self.indent -= by;
        Ok(())
    }

    /// Tells whether the value took lines of its own, which a blank line should follow.
    fn named(&mut self, name: &str, value: &Value) -> Result<bool> {
        if let Value::Deferred(_) = value {
            return Err(value.wrong_type());
        }
        let own_lines = !shares_line_with_name(value);
        self.begin_line();
        self.text(name);
        self.text(if own_lines { " =\n" } else { " = " });
        if own_lines && !value.is_cell() {
            self.gap();
        }
        self.body(value)?;
        Ok(own_lines)
    }

    fn member(&mut self, name: &str, value: &Value) -> Result<()> {
        if self.named(name, value)? {
            self.gap();
        }
        Ok(())
    }

    fn body(&mut self, value: &Value) -> Result<()> {
        let shape = value.shape();
        match value {
            Value::Deferred(_) => return Err(value.wrong_type()),
            Value::Cell(cells) => self.cells(cells)?,
            Value::Struct(record) => {
                self.line("  scalar structure containing the fields:");
                self.gap();
                self.fields(record)?;
            }
            Value::Structs(array) => self.struct_array(array),
            Value::Function(handle) => {
                let at = if shares_line_with_name(value) {
                    "@"
                } else {
                    ""
                };
                self.text(&format!("{at}{}\n", handle.text()));
            }
            Value::Object(object) => self.description(&object.describe()),
            Value::Sparse(sparse) => self.sparse(sparse),
            Value::Char(..) if shape.is_matrix() => self.characters(value),
            _ if shape.numel() == 0 => self.empty("[]", &shape),
            _ if value.kind().is_integer() => self.integers(value)?,
            _ if !shape.is_matrix() => self.pages(value)?,
            Value::Bool(_) | Value::Logical(_) => self.integers(value)?,
            Value::Range(range) => self.range(range)?,
            _ => self.floats(value)?,
        }
        Ok(())
    }

    fn description(&mut self, text: &str) {
        for line in text.lines() {
            match line {
                "" => self.newline(),
                _ => self.line(line),
            }
        }
    }

    fn characters(&mut self, value: &Value) {
        if let Some(bytes) = value.as_bytes().filter(|_| value.shape().rows() <= 1) {
            self.out.extend_from_slice(bytes);
            return self.newline();
        }
        for row in value.text_rows().unwrap_or_default() {
            self.out.extend(row);
            self.newline();
        }
    }

    fn cells(&mut self, cells: &Tensor<Value>) -> Result<()> {
        if !cells.shape().is_matrix() {
            self.line(&format!("{{{} Cell Array}}", cells.shape()));
        } else if cells.is_empty() {
            self.empty("{}", cells.shape());
        } else {
            self.line("{");
            for (k, cell) in cells.iter().enumerate() {
                let name = format!("[{},{}]", k % cells.rows() + 1, k / cells.rows() + 1);
                self.indented(2, |this| this.member(&name, cell))?;
            }
            self.line("}");
        }
        Ok(())
    }

    fn fields(&mut self, record: &Struct) -> Result<()> {
        let levels = self.struct_levels;
        self.struct_levels = levels.saturating_sub(1);
        for (name, value) in record.iter() {
            match levels {
                0 => self.line(&format!(
                    "    {name}: {} {}",
                    value.shape(),
                    value.type_name()
                )),
                _ => self.indented(4, |this| this.member(name, value))?,
            }
        }
        self.struct_levels = levels;
        Ok(())
    }

    fn struct_array(&mut self, array: &StructArray) {
        self.line(&format!(
            "  {} struct array containing the fields:",
            array.shape()
        ));
        self.gap();
        for name in array.fields().iter() {
            self.line(&format!("    {name}"));
        }
    }

    fn sparse(&mut self, sparse: &Sparse) {
        let (shape, stored) = (sparse.shape(), with_csc!(sparse, |csc| csc.values.len()));
        let (rows, cols) = (shape.rows(), shape.cols());
        self.text(&format!(
            "Compressed Column Sparse (rows = {rows}, cols = {cols}, nnz = {stored}"
        ));
        if shape.numel() > 0 {
            let (percent, precision) = match stored as f64 / (rows as f64 * cols as f64) * 100.0 {
                100.0 => (100.0, 3),
                percent if percent > 99.9 => (percent.min(99.99), 4),
                percent => (percent, 2 + usize::from(percent > 99.0)),
            };
            self.text(" [");
            digits::number(self.out, percent, precision);
            self.text("%]");
        }
        self.text(")\n\n");
        with_csc!(sparse, |csc| for (row, col, x) in csc.entries() {
            self.text(&format!("  ({}, {}) -> ", row + 1, col + 1));
            self.scalar(x.to_c64(), sparse.kind());
        });
    }

    /// Each page is laid out as a value of its own.
    fn pages(&mut self, value: &Value) -> Result<()> {
        let shape = value.shape();
        let count = shape.folded_dim(2, 3);
        for page in 0..count {
            let (rows, cols) = (Index::span(0, shape.rows()), Index::span(0, shape.cols()));
            let numbers = value.index(&[rows, cols, Index::span(page, 1)])?;
            if self.named(&page_name(&shape, page), &numbers)? && page + 1 < count {
                self.gap();
            }
        }
        Ok(())
    }

    fn scalar(&mut self, z: C64, kind: Kind) {
        let survey = Survey::scalar(z, kind.is_complex());
        match self.style.mode {
            Mode::Signs(_) if z.re != 0.0 && z.im != 0.0 => self.text("c"),
            _ => Field::new(&survey, self.style, kind.is_single()).write(self.out, z),
        }
        self.newline();
    }

    fn range(&mut self, range: &Range) -> Result<()> {
        let field = Field::new(&Survey::range(range), self.style, false);
        self.grid(
            (1, range.len),
            field.width() + 2,
            LINE_WIDTH,
            &|out, _, col| {
                field.write(out, range.at(col).into());
            },
        )
    }

    fn floats(&mut self, value: &Value) -> Result<()> {
        let kind = value.kind();
        if let Some(z) = value.as_c64() {
            self.scalar(z, kind);
            return Ok(());
        }
        let numbers = value.to_tensor::<C64>()?;
        let size = (numbers.rows(), numbers.cols());
        let aligned = !matches!(self.style.mode, Mode::Signs(_) | Mode::Free);
        let structure = if aligned {
            value.structure()
        } else {
            Structure::Full
        };
        let diagonal = structure == Structure::Diagonal;
        let survey = match diagonal {
            true => {
                let entries = (0..size.0.min(size.1)).map(|k| *numbers.at(k, k));
                Survey::matrix(entries, kind.is_complex())
            }
            false => Survey::matrix(numbers.iter().copied(), kind.is_complex()),
        };
        if structure != Structure::Full {
            self.text(if diagonal {
                "Diagonal Matrix\n"
            } else {
                "Permutation Matrix\n"
            });
            self.gap();
        }
        let field = Field::new(&survey, self.style, kind.is_single());
        self.grid(
            size,
            field.claimed_width() + 2,
            self.room(),
            &|out, row, col| {
                if diagonal && row != col {
                    out.push(b'0');
                    digits::right_align(out, out.len() - 1, field.width());
                } else {
                    field.write(out, *numbers.at(row, col));
                }
            },
        )
    }

    /// Integer and logical arrays. All pages share one width.
    fn integers(&mut self, value: &Value) -> Result<()> {
        let (numbers, bytes) = with_integer_type!(value.kind(), |T| {
            (value.to_tensor::<T>()?.map(|n| n.to_i128()), size_of::<T>())
        }, _ => (value.to_tensor::<bool>()?.map(|&truth| i128::from(truth)), 1));
        let mode = self.style.mode;
        let write = |out: &mut Vec<u8>, n: i128| match mode {
            Mode::Bytes { binary, native } => {
                field::write_bytes(out, &n.to_be_bytes()[16 - bytes..], binary, native);
            }
            Mode::Signs(marks) => out.push(field::sign_mark(marks, n as f64)),
            _ => {
                let _ = write!(out, "{n}{}", if mode == Mode::Bank { ".00" } else { "" });
            }
        };
        if let [n] = *numbers {
            write(self.out, n);
            self.newline();
            return Ok(());
        }
        // Octave overlooks the lowest number of a signed class when it works out the width.
        let measured = || numbers.iter().filter(|&&n| n != -1 << (8 * bytes - 1));
        let mut widest = Vec::new();
        write(&mut widest, measured().map(|n| n.abs()).max().unwrap_or(0));
        let signed = !matches!(mode, Mode::Bytes { .. } | Mode::Signs(_));
        let width = widest.len() + usize::from(signed && measured().any(|&n| n < 0));
        // In `format rat`, Octave splits lines as if the columns had no space between them.
        let pitch = width + if mode == Mode::Rational { 0 } else { 2 };
        let (rows, cols) = (numbers.rows(), numbers.cols());
        for (page, page_numbers) in numbers.chunks(rows * cols).enumerate() {
            if !numbers.shape().is_matrix() {
                let before = if page > 0 { "\n" } else { "" };
                self.text(&format!("{before}{} =\n", page_name(numbers.shape(), page)));
                self.gap();
            }
            self.grid((rows, cols), pitch, self.room(), &|out, row, col| {
                let start = out.len();
                write(out, page_numbers[row + col * rows]);
                digits::right_align(out, start, width);
            })?;
        }
        Ok(())
    }

    fn room(&self) -> usize {
        LINE_WIDTH.saturating_sub(self.indent)
    }

    /// Rows of entries, in blocks of as many columns as fit in `room` if each takes `pitch`.
    fn grid(
        &mut self,
        (rows, cols): (usize, usize),
        pitch: usize,
        room: usize,
        entry: &dyn Fn(&mut Vec<u8>, usize, usize),
    ) -> Result<()> {
        memory::reserve(self.out, rows.saturating_mul(cols).saturating_mul(pitch))?;
        let (separator, per_block) = match self.style.mode {
            Mode::Signs(_) => ("", cols),
            Mode::Free => (" ", cols),
            _ if !self.style.splits_rows => ("  ", cols),
            _ => ("  ", (room / pitch).max(1)),
        };
        let split = self.style.splits_rows
            && separator.len() == 2
            && cols.saturating_mul(pitch) > self.room();
        for first in (0..cols).step_by(per_block) {
            let end = cols.min(first + per_block);
            if split {
                if first > 0 {
                    self.gap();
                }
                self.line(&match end - first {
                    1 => format!(" Column {end}:"),
                    2 => format!(" Columns {} and {end}:", first + 1),
                    _ => format!(" Columns {} through {end}:", first + 1),
                });
                self.gap();
            }
            for row in 0..rows {
                if !separator.is_empty() {
                    self.begin_line();
                }
                for col in first..end {
                    self.text(separator);
                    entry(self.out, row, col);
                }
                self.newline();
            }
        }
        Ok(())
    }
}
