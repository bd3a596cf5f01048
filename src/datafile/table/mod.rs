//! Tables of numbers as people save them. One splitter serves every reader; they differ in what
//! they do about a heading and about a cell that is not a number.

mod fields;
mod numerals;

pub use fields::Separator;

use crate::bail;
use crate::error::{Error, Result};
use crate::text::{self, number};
use crate::value::{Tensor, memory};
use numerals::Marks;

/// How many lines are looked at to find the separator and the usual number of fields.
const SAMPLE: usize = 100;

/// A line with its number, counted from 1.
pub type Line<'a> = (usize, &'a [u8]);

pub fn numbered_lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text::lines(text.strip_suffix(b"\x1a").unwrap_or(text)))
}

/// The lines without their `%` and `#` comments. A spreadsheet's `#N/A` is a cell, not a comment.
fn uncommented(text: &[u8]) -> impl Iterator<Item = Line<'_>> + Clone {
    numbered_lines(text).map(|(number, line)| {
        let mut marks = memchr::memchr2_iter(b'%', b'#', line);
        let comment = marks.find(|&at| match (&line[..at], &line[at..]) {
            // As in "5%,6", which would otherwise lose its later cells.
            ([.., b'0'..=b'9'], [b'%', b',' | b';' | b'\t' | b'"', ..]) => false,
            ([.., b'"'], _) => false,
            (_, rest) => !is_spreadsheet_error(rest),
        });
        (number, &line[..comment.unwrap_or(line.len())])
    })
}

fn is_spreadsheet_error(text: &[u8]) -> bool {
    let Some(name) = text.strip_prefix(b"#") else {
        return false;
    };
    let len = name
        .iter()
        .take_while(|byte| matches!(byte, b'A'..=b'Z' | b'/' | b'0'))
        .count();
    name.starts_with(b"N/A") || len >= 3 && matches!(name.get(len), Some(b'!' | b'?'))
}

/// A cell that does not hold a number.
pub struct Flaw<'a> {
    pub line: usize,
    pub row: usize,
    pub col: usize,
    pub text: &'a [u8],
}

struct Row {
    line: usize,
    /// Where it lies in [`Grid::values`].
    cells: std::ops::Range<usize>,
}

/// Rows of numbers, which need not be equally long.
pub struct Grid<'a> {
    /// Row after row, with NaN for each flaw.
    values: Vec<f64>,
    rows: Vec<Row>,
    pub flaws: Vec<Flaw<'a>>,
    marks: Marks,
}

impl<'a> Grid<'a> {
    /// Blank lines are left out, and so are lines of empty cells unless `keep_gaps`.
    pub fn new(
        lines: impl Iterator<Item = Line<'a>> + Clone,
        separator: &Separator,
        keep_gaps: bool,
    ) -> Grid<'a> {
        let mut grid = Grid {
            values: Vec::new(),
            rows: Vec::new(),
            flaws: Vec::new(),
            marks: Marks::Point,
        };
        for (line, text) in lines.clone() {
            let (start, flaws) = (grid.values.len(), grid.flaws.len());
            for text in separator.split(text) {
                let (row, col) = (grid.rows.len(), grid.values.len() - start);
                grid.values.push(number::real(text).unwrap_or_else(|| {
                    grid.flaws.push(Flaw {
                        line,
                        row,
                        col,
                        text,
                    });
                    f64::NAN
                }));
            }
            let empty = grid.flaws[flaws..]
                .iter()
                .filter(|flaw| flaw.text.is_empty());
            if empty.count() == grid.values.len() - start
                && (!keep_gaps || text.trim_ascii().is_empty())
            {
                grid.values.truncate(start);
                grid.flaws.truncate(flaws);
            } else {
                let cells = start..grid.values.len();
                grid.rows.push(Row { line, cells });
            }
        }
        if grid
            .flaws
            .iter()
            .any(|flaw| numerals::is_numeral(flaw.text))
        {
            grid.read_numerals(lines, separator);
        }
        grid
    }

    /// Reads again, now that some numbers have decimal commas or grouped digits.
    fn read_numerals(
        &mut self,
        lines: impl Iterator<Item = Line<'a>> + Clone,
        separator: &Separator,
    ) {
        let cells = lines.flat_map(|(_, line)| separator.split(line));
        self.marks = Marks::of(cells.clone(), separator.is(b';'));
        let mut filled = cells.filter(|cell| !cell.is_empty());
        let mut flaws = std::mem::take(&mut self.flaws).into_iter().peekable();
        for row in 0..self.rows.len() {
            for (col, at) in self.span(row).enumerate() {
                let flaw = flaws.next_if(|flaw| (flaw.row, flaw.col) == (row, col));
                let text = match flaw {
                    Some(Flaw { text: [], .. }) => &[],
                    _ => filled.next().unwrap_or_default(),
                };
                let (number, line) = (self.marks.read(text), self.rows[row].line);
                self.values[at] = number.unwrap_or(f64::NAN);
                self.flaws.extend(number.is_none().then_some(Flaw {
                    line,
                    row,
                    col,
                    text,
                }));
            }
        }
    }

    /// Takes a separator at the end of a line not to begin another cell.
    pub fn drop_trailing_separators(&mut self) {
        let mut flaws = std::mem::take(&mut self.flaws);
        flaws.retain(|flaw| {
            let trailing = flaw.text.is_empty() && flaw.col + 1 == self.span(flaw.row).len();
            self.rows[flaw.row].cells.end -= usize::from(trailing);
            !trailing
        });
        self.flaws = flaws;
    }

    fn span(&self, row: usize) -> std::ops::Range<usize> {
        self.rows[row].cells.clone()
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    pub fn cols(&self) -> usize {
        (0..self.rows())
            .map(|row| self.span(row).len())
            .max()
            .unwrap_or(0)
    }

    /// For each column, how many of its cells are numbers and how many are words.
    pub fn census(&self) -> Vec<(usize, usize)> {
        let mut counts = vec![(0, 0); self.cols()];
        for row in 0..self.rows() {
            counts[..self.span(row).len()]
                .iter_mut()
                .for_each(|count| count.0 += 1);
        }
        for flaw in &self.flaws {
            counts[flaw.col].0 -= 1;
            counts[flaw.col].1 += usize::from(!flaw.text.is_empty());
        }
        counts
    }

    /// Where the rows without a digit start, if the table ends with such rows.
    pub fn first_footer_line(&self) -> Option<usize> {
        let by_row = self.flaws.chunk_by(|a, b| a.row == b.row).rev();
        let footer = by_row
            .zip((0..self.rows()).rev())
            .take_while(|(flaws, row)| {
                let has_digit = |flaw: &Flaw| flaw.text.iter().any(u8::is_ascii_digit);
                let is_all = flaws[0].row == *row && flaws.len() == self.span(*row).len();
                is_all && !flaws.iter().any(has_digit)
            });
        footer.last().map(|(flaws, _)| flaws[0].line)
    }

    /// `fill` stands for flaws and for what short rows lack.
    pub fn to_matrix(&self, fill: f64) -> Result<Tensor<f64>> {
        let (rows, cols) = (self.rows(), self.cols());
        let mut elements = memory::filled(rows.saturating_mul(cols), fill)?;
        for row in 0..rows {
            for (col, &x) in self.values[self.span(row)].iter().enumerate() {
                elements[row + col * rows] = x;
            }
        }
        for flaw in &self.flaws {
            elements[flaw.row + flaw.col * rows] = fill;
        }
        Ok(Tensor::new((rows, cols), elements))
    }

    /// A number such as 1,234 where nothing tells what the comma means.
    pub fn ambiguity(&self) -> Option<Error> {
        let flaw = self
            .flaws
            .iter()
            .find(|flaw| self.marks.is_unsure_of(flaw.text))?;
        Some(flaw.error("could have a decimal mark or a thousands separator; save the numbers without grouping and with decimal points"))
    }

    /// The matrix, if every cell is a number. Columns that are empty throughout are left out,
    /// unless the heading names them.
    fn complete(&self, all_named: bool) -> Result<Tensor<f64>> {
        if let Some(error) = self.ambiguity() {
            return Err(error);
        }
        let census = self.census();
        let used: Vec<usize> = (0..census.len())
            .filter(|&col| census[col] != (0, 0))
            .collect();
        let flaw = self
            .flaws
            .iter()
            .find(|flaw| all_named || census[flaw.col] != (0, 0));
        let width = |row| self.span(row).len();
        let ragged = (0..self.rows()).find(|&row| width(row) != width(0));
        if let Some(row) = ragged.filter(|&row| flaw.is_none_or(|flaw| row < flaw.row)) {
            let (line, first) = (self.rows[row].line, self.rows[0].line);
            bail!(
                "line {line}, column {}: this row has length {} but line {first} has length {}",
                width(row).min(width(0)) + 1,
                width(row),
                width(0)
            );
        }
        if let Some(flaw) = flaw {
            return Err(flaw.error("is not a number"));
        }
        let matrix = self.to_matrix(0.0)?;
        match used.len() == matrix.cols() {
            true => Ok(matrix),
            false => Tensor::from_fn(matrix.rows(), used.len(), |row, k| *matrix.at(row, used[k])),
        }
    }
}

impl Flaw<'_> {
    pub fn error(&self, cause: &str) -> Error {
        let place = format!("line {}, column {}", self.line, self.col + 1);
        Error::new(match self.text {
            [] => format!("{place}: the cell is empty"),
            text => format!("{place}: '{}' {cause}", number::excerpt(text)),
        })
    }
}

fn is_number(cell: &[u8]) -> bool {
    number::real(cell).is_some() || numerals::is_numeral(cell)
}

/// How many lines at the top are titles, column names or empty.
pub fn heading_len<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    separator: &Separator,
) -> usize {
    let cells = |(_, line): Line<'a>| separator.split(line);
    let with_numbers = lines.clone().filter(|&line| cells(line).any(is_number));
    let mut widths: Vec<usize> = with_numbers
        .take(SAMPLE)
        .map(|line| cells(line).count())
        .collect();
    let last = widths.last().copied();
    widths.sort_unstable();
    let runs = widths.chunk_by(|a, b| a == b);
    let usual = runs
        .max_by_key(|run| (run.len(), Some(run[0]) == last))
        .map(|run| run[0]);
    let is_word = |cell: &[u8]| {
        let starts_like_number = matches!(
            cell,
            [] | [b'0'..=b'9', ..] | [b'+' | b'-' | b'.', b'0'..=b'9', ..]
        );
        !starts_like_number && !is_number(cell) && !is_spreadsheet_error(cell)
    };
    let is_heading = |&line: &Line<'a>| {
        let count =
            |wanted: &dyn Fn(&[u8]) -> bool| cells(line).filter(|cell| wanted(cell)).count();
        let (filled, numbers, words) = (
            count(&|cell| !cell.is_empty()),
            count(&is_number),
            count(&is_word),
        );
        let is_title = Some(cells(line).count()) != usual && words >= numbers;
        filled == 0 || words > 0 && (numbers == 0 || is_title)
    };
    lines.clone().take_while(is_heading).count()
}

/// A table whose flaws its reader deals with, and the lines above it.
pub struct Table<'a> {
    pub heading: Vec<&'a [u8]>,
    pub separator: Separator,
    pub grid: Grid<'a>,
}

impl<'a> Table<'a> {
    /// What is not given is worked out from the text.
    pub fn read(
        text: &'a [u8],
        separator: Option<Separator>,
        heading: Option<usize>,
    ) -> Result<Table<'a>> {
        check_is_text(text)?;
        let lines = uncommented(text);
        let separator =
            separator.unwrap_or_else(|| Separator::of(lines.clone().skip(heading.unwrap_or(0))));
        let heading = heading.unwrap_or_else(|| heading_len(lines.clone(), &separator));
        let grid = Grid::new(lines.skip(heading), &separator, false);
        if let Some(error) = grid.ambiguity() {
            return Err(error);
        }
        let heading = text::lines(text).take(heading).collect();
        Ok(Table {
            heading,
            separator,
            grid,
        })
    }

    fn names_every_column(&self) -> bool {
        let names = |line: &&[u8]| {
            self.separator
                .split(line)
                .filter(|name| !name.is_empty())
                .count()
        };
        self.heading.last().map(names) == Some(self.grid.cols())
    }

    /// Without the empty cells that end lines, unless the heading names their column.
    pub fn trimmed(mut self) -> Table<'a> {
        if !self.names_every_column() {
            self.grid.drop_trailing_separators();
        }
        self
    }
}

/// Whether only blanks separate the numbers in the text, if commas are taken as parts of them.
pub fn is_row_of_numbers(text: &[u8]) -> bool {
    Separator::Blanks.split(text).all(is_number)
}

pub fn check_is_text(text: &[u8]) -> Result<()> {
    if text.starts_with(b"PK\x03\x04") || text.starts_with(b"\xd0\xcf\x11\xe0") {
        bail!("it is a spreadsheet or a zip archive; export the table as CSV");
    }
    if text[..text.len().min(4096)].contains(&0) {
        bail!("it is not text, or is UTF-16 without a byte order mark; save it as UTF-8");
    }
    Ok(())
}

/// The numbers of a table in which, below any heading, every cell must be one.
pub fn read_strictly(text: &[u8]) -> Result<Tensor<f64>> {
    let table = Table::read(text, None, None)?;
    let Table {
        heading,
        separator,
        grid,
    } = &table;
    crate::ensure!(grid.rows() > 0, "it holds no numbers");
    let mut above = uncommented(text).take(heading.len());
    if grid.rows() == 1
        && let Some((line, text)) = above.find(|(_, line)| line.iter().any(u8::is_ascii_alphabetic))
    {
        bail!(
            "line {line}, column 1: '{}' is not a number, and above a single row it is not taken \
             for a heading; start the line with % or use readmatrix",
            number::excerpt(text)
        );
    }
    grid.complete(table.names_every_column()).or_else(|error| {
        // Octave lets commas, tabs and spaces be mixed and repeated to line the numbers up.
        let same_widths = (0..grid.rows()).all(|row| grid.span(row).len() == grid.cols());
        let has_gap = same_widths && grid.flaws.iter().all(|flaw| flaw.text.is_empty());
        if has_gap || separator.is(b';') || grid.marks != Marks::Point {
            return Err(error);
        }
        let body = uncommented(text).skip(heading.len());
        let mixed = Grid::new(body.clone(), &Separator::Mixed, false);
        let matrix = mixed.complete(false).map_err(|_| error)?;
        if separator.is(b',')
            && body.clone().all(|(_, line)| is_row_of_numbers(line))
            && let Some((line, text)) = body.clone().find(|(_, line)| line.contains(&b','))
        {
            bail!(
                "line {line}: in '{}' the commas may be decimal marks or separators; put semicolons \
                 or tabs between numbers with decimal commas, or else a space after each comma",
                number::excerpt(text)
            );
        }
        Ok(matrix)
    })
}
