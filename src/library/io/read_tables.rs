//! Reading delimited tables.

use super::access::{in_file, located, read_text};
use super::{load, streams};
use crate::builtins;
use crate::datafile::Contents;
use crate::datafile::table::{self, Flaw, Grid, Separator, Table};
use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest, convert_arg};
use crate::library::arguments::Named;
use crate::library::strings::unescaped;
use crate::text::{self, number};
use crate::value::{C64, NA, Struct, Tensor, Value};

/// A separator, given as it is, with escapes or by name.
pub fn text_of(who: &str, what: &str, value: &Value) -> Result<Vec<u8>> {
    let text: crate::interp::Text = convert_arg(who, what, value.clone())?;
    Ok(match &*text {
        b"comma" => b",".into(),
        b"space" => b" ".into(),
        b"tab" => b"\t".into(),
        b"semi" => b";".into(),
        b"bar" => b"|".into(),
        text => unescaped(text, value),
    })
}

fn separator_of(text: Vec<u8>) -> Separator {
    if text == b" " {
        Separator::Blanks
    } else {
        Separator::AnyOf(text)
    }
}

/// The first and last row and column to read, counted from 0.
#[derive(Clone, Copy)]
struct Block {
    first: (usize, usize),
    last: (usize, usize),
}

impl Block {
    const ALL: Block = Block {
        first: (0, 0),
        last: (usize::MAX, usize::MAX),
    };

    /// From a first row and column, from `[R0, C0, R1, C1]` or from a name such as "A2:C9".
    fn new(who: &str, args: &[Value]) -> Result<Block> {
        let corner = |name: &str| {
            let (letters, digits) =
                name.split_at(name.find(|next: char| !next.is_ascii_alphabetic())?);
            let place =
                |col: usize, letter: u8| col.checked_mul(26)?.checked_add(usize::from(letter & 31));
            let col = letters.bytes().try_fold(0, place)?;
            Some((
                digits.parse::<usize>().ok()?.checked_sub(1)?,
                col.checked_sub(1)?,
            ))
        };
        let named = |name: &str| {
            let (first, last) = name
                .split_once(':')
                .or(name.split_once(".."))
                .map_or((name, None), |(a, b)| (a, Some(b)));
            Some(Block {
                first: corner(first)?,
                last: last.map_or(Some(Block::ALL.last), corner)?,
            })
        };
        let numbered = |numbers: &[f64]| match *numbers {
            _ if !numbers.iter().all(|&x| x >= 0.0) => None,
            [row, col] => Some(Block {
                first: (row as usize, col as usize),
                ..Block::ALL
            }),
            [r0, c0, r1, c1] => Some(Block {
                first: (r0 as usize, c0 as usize),
                last: (r1 as usize, c1 as usize),
            }),
            _ => None,
        };
        let block = match args {
            [] => Some(Block::ALL),
            [.., range] if range.is_char() => named(&range.as_str().unwrap_or_default()),
            [row] if row.is_scalar() => row.as_f64().and_then(|row| numbered(&[row, 0.0])),
            [range] | [_, _, range] => numbered(&range.to_tensor()?),
            [row, col] => row
                .as_f64()
                .zip(col.as_f64())
                .and_then(|(row, col)| numbered(&[row, col])),
            _ => return Err(Error::usage()),
        };
        block.ok_or_else(|| Error::new(format!("{who}: error parsing RANGE")))
    }

    /// Cuts a matrix whose first row is already the block's.
    fn cut<T: Copy>(self, matrix: Tensor<T>) -> Result<Tensor<T>> {
        let rows = matrix
            .rows()
            .min(self.last.0.saturating_add(1).saturating_sub(self.first.0));
        let cols = matrix
            .cols()
            .min(self.last.1.saturating_add(1))
            .saturating_sub(self.first.1);
        match (rows, cols) {
            (0, _) | (_, 0) => Ok(Tensor::empty()),
            whole if whole == (matrix.rows(), matrix.cols()) => Ok(matrix),
            _ => Tensor::from_fn(rows, cols, |row, col| *matrix.at(row, self.first.1 + col)),
        }
    }
}

fn report(call: &mut Call, name: &str, stray: &Error) -> Result<()> {
    let message = format!("{}: '{name}', {stray}", call.name);
    call.warn("mini-octave:stray-text", &message)
}

/// Such as "12 kg" or "(4.5)", unlike "n/a" or a label.
fn was_meant_as_number(text: &[u8]) -> bool {
    let starts_word = |first: &u8| first.is_ascii_alphabetic() || *first == b'#';
    !text.first().is_none_or(starts_word) && has_digit(text)
}

fn has_digit(text: &[u8]) -> bool {
    String::from_utf8_lossy(text).contains(char::is_numeric)
}

fn report_lost_number(call: &mut Call, name: &str, grid: &Grid) -> Result<()> {
    if grid.flaws.is_empty() {
        return Ok(());
    }
    let census = grid.census();
    let is_lost = |flaw: &&Flaw| {
        let (numbers, words) = census[flaw.col];
        was_meant_as_number(flaw.text) || numbers > words && has_digit(flaw.text)
    };
    match (grid.flaws.iter().find(is_lost), grid.first_footer_line()) {
        (Some(flaw), _) => {
            let stray = flaw.error("is not a number; it is missing from the result");
            report(call, name, &stray)
        }
        (None, Some(line)) => report(call, name, &without_numbers(line, "missing values")),
        (None, None) => Ok(()),
    }
}

fn without_numbers(line: usize, fill: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "line {line} is not a row of numbers; it was filled with {fill}"
    ))
}

/// `dlmread`: text reads as the empty value, but a word among a column's numbers is reported.
fn read_delimited(
    call: &mut Call,
    source: &Value,
    separator: Option<Separator>,
    mut args: &[Value],
) -> Result<Value> {
    let mut empty = 0.0;
    if let [rest @ .., name, value] = args
        && name.as_bytes() == Some(b"emptyvalue")
    {
        (args, empty) = (rest, convert_arg(call.name, "EMPTYVAL", value.clone())?);
    }
    let block = Block::new(call.name, args)?;
    let (name, text) = match source.as_str() {
        Some(name) => (name.to_string(), read_text(call, &name)?),
        None => {
            let file = streams::input(call, source, &|_| false)?;
            (file.name.clone(), file.read(usize::MAX)?.to_vec())
        }
    };
    table::check_is_text(&text).map_err(|cause| in_file(call, &name, cause))?;
    let lines = table::numbered_lines(&text).skip(block.first.0);
    let separator = match (separator, Separator::of(lines.clone())) {
        // csvread on a file that a spreadsheet saved with another separator.
        (Some(_), found @ Separator::AnyOf(_)) if call.name == "csvread" => found,
        (Some(given), _) => given,
        (None, found) if found.is(b'\t') && !text.contains(&b',') => Separator::Blanks,
        (None, Separator::Blanks)
            if text::split_line(&text).0.contains(&b':') && !text.contains(&b' ') =>
        {
            Separator::AnyOf(b":".into())
        }
        (None, found) => found,
    };
    let mut grid = Grid::new(lines.clone(), &separator, true);
    grid.drop_trailing_separators();
    if let Some(cause) = grid.ambiguity() {
        return Err(in_file(call, &name, cause));
    }
    let matrix = grid.to_matrix(empty)?;
    let is_wanted = |line: &usize| line - 1 <= block.last.0;
    if grid.flaws.iter().all(|flaw| flaw.text.is_empty()) {
        if let Some(line) = grid.first_footer_line().filter(is_wanted) {
            report(call, &name, &without_numbers(line, empty))?;
        }
        return Ok(block.cut(matrix)?.into());
    }
    let (census, heading) = (
        grid.census(),
        block.first.0 + table::heading_len(lines, &separator),
    );
    let (mut matrix, mut stray) = (matrix.map(|&x| C64::from(x)), None);
    let slots = matrix.make_mut();
    for flaw in grid.flaws.iter().filter(|flaw| !flaw.text.is_empty()) {
        let complex =
            number::complex(flaw.text).filter(|_| flaw.text.iter().any(u8::is_ascii_digit));
        let leading =
            || number::real_prefix(flaw.text).filter(|_| !flaw.text[0].is_ascii_alphabetic());
        let value = complex.or_else(|| Some(leading()?.0.into()));
        slots[flaw.row + flaw.col * grid.rows()] = value.unwrap_or(empty.into());
        let (numbers, words) = census[flaw.col];
        let is_read = (block.first.1..=block.last.1).contains(&flaw.col)
            && flaw.row <= block.last.0.saturating_sub(block.first.0);
        let is_stray = numbers >= words
            || table::is_row_of_numbers(flaw.text)
            || value.is_none() && was_meant_as_number(flaw.text);
        if complex.is_none() && is_read && flaw.line > heading && is_stray {
            let cause = format!(
                "is not a number; it was read as {}",
                value.map_or(empty, |z| z.re)
            );
            stray = stray.or_else(|| Some(flaw.error(&cause)));
        }
    }
    let title = grid.flaws.first().filter(|flaw| flaw.line <= heading);
    let blank = title.map(|flaw| flaw.line).or(grid.first_footer_line());
    let blank = blank
        .filter(is_wanted)
        .map(|line| without_numbers(line, empty));
    if let Some(stray) = stray.or(blank) {
        report(call, &name, &stray)?;
    }
    Ok(block.cut(matrix)?.into())
}

/// A matrix, or a struct if there is text above or beside the numbers.
fn imported(table: &Table) -> Result<Value> {
    let Table {
        heading,
        separator,
        grid,
    } = table;
    let cells = |texts: &[&[u8]]| {
        texts
            .iter()
            .map(|&text| Value::text(text))
            .collect::<Vec<_>>()
    };
    if grid.rows() == 0 {
        return Ok(if heading.is_empty() {
            Value::empty()
        } else {
            Tensor::column(cells(heading)).into()
        });
    }
    let census = grid.census();
    let label_cols = census
        .iter()
        .take_while(|&&(numbers, words)| numbers == 0 && words > 0)
        .count();
    let mut matrix = grid.to_matrix(NA)?.map(|&x| C64::from(x));
    let slots = matrix.make_mut();
    for flaw in &grid.flaws {
        slots[flaw.row + flaw.col * grid.rows()] = number::complex(flaw.text).unwrap_or(NA.into());
    }
    let label_cols = (0..label_cols)
        .take_while(|&col| matrix.col(col).iter().all(|z| z.is_nan()))
        .count();
    let is_remark = |row| (0..matrix.cols()).all(|col| matrix.at(row, col).is_nan());
    let remarks: Vec<bool> = (0..matrix.rows()).map(is_remark).collect();
    let data = Value::from(
        Block {
            first: (0, label_cols),
            ..Block::ALL
        }
        .cut(matrix)?,
    );
    let labels: Vec<&[u8]> = grid
        .flaws
        .iter()
        .filter(|flaw| flaw.col < label_cols || flaw.col == 0 && remarks[flaw.row])
        .map(|flaw| flaw.text)
        .collect();
    if heading.is_empty() && labels.is_empty() {
        return Ok(data);
    }
    let text = Tensor::column(cells(&[&heading[..], &labels].concat()));
    let mut record = Struct::from_iter([("data", data), ("textdata", text.into())]);
    let names: Vec<&[u8]> = heading
        .last()
        .into_iter()
        .flat_map(|line| separator.split(line))
        .collect();
    if label_cols == 1 {
        record.set("rowheaders", Tensor::column(cells(&labels)));
    } else if label_cols == 0 && names.len() == grid.cols() {
        record.set("colheaders", Tensor::row(cells(&names)));
    }
    Ok(record.into())
}

builtins!(
    /// X = dlmread (FILE)
    /// X = dlmread (FILE, SEPARATOR, R0, C0)
    /// X = dlmread (FILE, SEPARATOR, RANGE)
    /// X = dlmread (..., "emptyvalue", VALUE)
    ///
    /// Read a table, without its first R0 rows and C0 columns, or only a RANGE such as "A2:C9" or
    /// [R0, C0, R1, C1]. Text and missing cells read as 0 or VALUE; a word among numbers is reported.
    /// >> csvwrite ("t.csv", [1 2; 3 4]); dlmread ("t.csv", ",", 1, 1)
    /// ans = 4
    fn dlmread(call: &mut Call, source: Value, args: Rest) -> Result<Value> {
        match args.split_first() {
            Some((first, rest)) if first.as_bytes() != Some(b"emptyvalue") => {
                let separator = (!first.is_empty())
                    .then(|| text_of("dlmread", "SEP", first))
                    .transpose()?;
                read_delimited(call, &source, separator.map(Separator::AnyOf), rest)
            }
            _ => read_delimited(call, &source, None, &args),
        }
    }

    /// X = csvread (FILE)
    /// X = csvread (FILE, R0, C0)
    ///
    /// Read a comma-separated table, as dlmread does.
    /// >> csvwrite ("t.csv", [1 2; 3 4]); sum (csvread ("t.csv", 1, 0))
    /// ans = 7
    fn csvread(call: &mut Call, source: Value, args: Rest) -> Result<Value> {
        read_delimited(call, &source, Some(Separator::AnyOf(b",".into())), &args)
    }

    /// X = readmatrix (FILE)
    /// X = readmatrix (FILE, "Delimiter", SEPARATOR, "NumHeaderLines", N, "Range", RANGE)
    ///
    /// Read the numbers of a table. The separator and any heading are found by themselves, and a
    /// cell that is not a number is NaN.
    /// >> csvwrite ("t.csv", [1 2; 3 4]); sum (readmatrix ("t.csv")(:))
    /// ans = 10
    fn readmatrix(call: &mut Call, name: String, options: Rest) -> Result<Tensor<f64>> {
        let known = [
            "delimiter",
            "numheaderlines",
            "headerlines",
            "range",
            "filetype",
        ];
        let options = Named::new("readmatrix", &options, &known)?;
        let separator = options
            .get("delimiter")?
            .map(|value| text_of("readmatrix", "Delimiter", &value))
            .transpose()?;
        let block = match options.get::<Value>("range")? {
            Some(name @ Value::Char(..)) => Some(Block::new("readmatrix", &[name])?),
            Some(corners) => Some(Block::new(
                "readmatrix",
                &[corners.to_tensor::<f64>()?.map(|x| x - 1.0).into()],
            )?),
            None => None,
        };
        let heading = options
            .get("numheaderlines")?
            .or(options.get("headerlines")?);
        let text = read_text(call, &name)?;
        let table = Table::read(
            &text,
            separator.map(separator_of),
            block.map(|block| block.first.0).or(heading),
        );
        let grid = table
            .map_err(|cause| in_file(call, &name, cause))?
            .trimmed()
            .grid;
        report_lost_number(call, &name, &grid)?;
        block.unwrap_or(Block::ALL).cut(grid.to_matrix(f64::NAN)?)
    }

    /// [A, SEPARATOR, HEADER_ROWS] = importdata (FILE)
    /// [A, SEPARATOR, HEADER_ROWS] = importdata (FILE, SEPARATOR, HEADER_ROWS)
    ///
    /// Read a table, a MAT file, a picture or a WAV file. A table with text above or beside its
    /// numbers gives a struct with data, textdata, and colheaders or rowheaders.
    /// >> csvwrite ("t.csv", [1 2; 3 4]); sum (importdata ("t.csv")(:))
    /// ans = 10
    fn importdata(
        call: &mut Call,
        name: String,
        separator: Option<Value>,
        heading: Option<usize>,
    ) -> Result<(Value, Value, usize)> {
        let path = located(call, &name);
        let whole = |value| Ok((value, f64::NAN.into(), 0));
        match &*path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
        {
            "mat" => {
                return whole(match load::read(call, &name, &path)? {
                    Contents::Table(table) => table.into(),
                    Contents::Variables(all) => match &*load::readable(call, &name, all)? {
                        [only] => only.value.clone(),
                        all => Struct::from_iter(
                            all.iter().map(|one| (one.name.clone(), one.value.clone())),
                        )
                        .into(),
                    },
                });
            }
            "png" | "jpg" | "jpeg" => {
                return whole(
                    call.call_builtin("imread", &mut [name.into()], 1)?
                        .remove(0),
                );
            }
            "wav" => {
                let sound = call.call_builtin("audioread", &mut [name.into()], 2)?;
                return whole(Struct::from_iter(["data", "fs"].into_iter().zip(sound)).into());
            }
            _ => {}
        }
        let separator = separator
            .filter(|given| !given.is_empty())
            .map(|given| text_of("importdata", "DELIMITER", &given));
        let text = read_text(call, &name)?;
        let table = Table::read(&text, separator.transpose()?.map(separator_of), heading);
        let table = table
            .map_err(|cause| in_file(call, &name, cause))?
            .trimmed();
        report_lost_number(call, &name, &table.grid)?;
        let separator = if table.grid.rows() == 0 {
            b""
        } else {
            table.separator.text()
        };
        Ok((
            imported(&table)?,
            Value::text(separator),
            table.heading.len(),
        ))
    }
);
