//! `textscan` templates, which read delimited fields into one column each.

use super::{ByteSet, is_space, number, split_line, take, take_count, take_while};
use crate::bail;
use crate::error::{Error, Result};
use crate::value::{C64, Joining, Kind, Scalar, Tensor, Value, concat};

pub struct Options {
    /// Without any, white space separates fields.
    pub delimiters: Vec<Vec<u8>>,
    pub whitespace: Vec<u8>,
    /// Without one, any of the usual line ends.
    pub end_of_line: Option<Vec<u8>>,
    /// What opens a comment, and what closes it if the line's end does not.
    pub comment: Option<(Vec<u8>, Option<Vec<u8>>)>,
    pub treat_as_empty: Vec<Vec<u8>>,
    pub empty_value: C64,
    pub exponent_letters: Vec<u8>,
    pub header_lines: usize,
    pub merge_delimiters: bool,
    pub collect_output: bool,
    pub return_on_error: bool,
    /// As `strread`: a word where a number belongs is an empty field, and text ends at a comment
    /// and loses its trailing blanks.
    pub lenient: bool,
    /// How many times the template is used at most.
    pub repeat: usize,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            delimiters: Vec::new(),
            whitespace: b" \x08\t".to_vec(),
            end_of_line: None,
            comment: None,
            treat_as_empty: Vec::new(),
            empty_value: f64::NAN.into(),
            exponent_letters: b"edED".to_vec(),
            header_lines: 0,
            merge_delimiters: false,
            collect_output: false,
            return_on_error: true,
            lenient: false,
            repeat: usize::MAX,
        }
    }
}

#[derive(Clone)]
enum Target {
    Literal(Vec<u8>),
    Number { kind: Kind, decimals: Option<usize> },
    Word,
    Quoted,
    Characters,
    Set(Box<ByteSet>),
}

#[derive(Clone)]
struct Column {
    target: Target,
    width: Option<usize>,
    keep: bool,
    items: Vec<Item>,
}

#[derive(Clone)]
enum Item {
    Number(C64),
    Integer(i128),
    Text(Value),
}

impl Column {
    fn new(target: Target, width: Option<usize>, keep: bool) -> Column {
        let items = Vec::new();
        Column {
            target,
            width,
            keep,
            items,
        }
    }

    fn parse(template: &mut &[u8]) -> Option<Column> {
        if template.starts_with(b"%%") || !take(template, b"%") {
            let mut text = Vec::new();
            loop {
                text.extend(take_while(template, |byte| byte != b'%' && !is_space(byte)));
                if !take(template, b"%%") {
                    return Some(Column::new(Target::Literal(text), None, false));
                }
                text.push(b'%');
            }
        }
        let (keep, width) = (!take(template, b"*"), take_count(template));
        let decimals = take(template, b".").then(|| take_count(template).unwrap_or(0));
        let target = match *template.split_off_first()? {
            letter @ (b'd' | b'u' | b'f' | b'n') => {
                let mut sizes = ["8", "16", "32", "64"].into_iter();
                let bits = sizes.find(|bits| take(template, bits.as_bytes()));
                let kind = match letter {
                    b'd' => Kind::from_class_name(&format!("int{}", bits.unwrap_or("32")))?,
                    b'u' => Kind::from_class_name(&format!("uint{}", bits.unwrap_or("32")))?,
                    _ => Kind::float(bits == Some("32"), false),
                };
                Target::Number { kind, decimals }
            }
            b's' => Target::Word,
            b'q' => Target::Quoted,
            b'c' => Target::Characters,
            b'[' => Target::Set(Box::new(ByteSet::take_from(template)?)),
            _ => return None,
        };
        Some(Column::new(target, width.filter(|&width| width > 0), keep))
    }

    fn blank(&self, options: &Options) -> Item {
        match self.target {
            Target::Number { .. } => Item::Number(options.empty_value),
            _ => Item::Text(Value::text("")),
        }
    }

    fn into_value(self) -> Result<Value> {
        let items = Tensor::column(self.items);
        let kind = match self.target {
            Target::Number { kind, .. } => kind,
            _ => Kind::Cell,
        };
        let number = |item: &Item| match item {
            Item::Number(z) => *z,
            Item::Integer(n) => C64::from_i128(*n),
            Item::Text(_) => C64::ZERO,
        };
        crate::with_integer_type!(kind, |T| Ok(Value::from(items.map(|item| match item {
            Item::Integer(n) => T::from_i128(*n),
            _ => T::from_c64(number(item)),
        }))), _ => match kind {
            Kind::Cell => Ok(Value::Cell(items.map(|item| match item {
                Item::Text(text) => text.clone(),
                _ => Value::text(""),
            }))),
            _ => Value::from(items.map(number)).cast(kind),
        })
    }
}

/// Reads columns from the front of `input`. An empty template reads as many numbers as the first
/// line has.
pub fn read(
    who: &str,
    input: &mut &[u8],
    mut template: &[u8],
    options: &Options,
    warn: &mut dyn FnMut(String),
) -> Result<Vec<Value>> {
    let mut columns = Vec::new();
    loop {
        take_while(&mut template, is_space);
        if template.is_empty() {
            break;
        }
        let column = Column::parse(&mut template);
        columns.push(column.ok_or_else(|| Error::new(format!("{who}: bad format string")))?);
    }
    crate::ensure!(
        columns.is_empty()
            || !columns
                .iter()
                .all(|column| matches!(column.target, Target::Literal(_))),
        "{who}: no valid format conversion specifiers"
    );
    let mut scanner = Scanner::new(input, options);
    for _ in 0..options.header_lines.min(input.len()) {
        scanner.skip_line();
    }
    if columns.is_empty() {
        let target = Target::Number {
            kind: Kind::Double,
            decimals: None,
        };
        let column = Column::new(target, None, true);
        columns = vec![column.clone(); scanner.count_on_first_line(&column)];
    }
    let complete = scanner.fill(who, &mut columns, warn)?;
    let ends_line = matches!(input.last(), Some(b'\n' | b'\r'));
    *input = &input[input.len() - scanner.rest.len()..];
    columns.retain(|column| column.keep);
    if complete && ends_line || options.collect_output {
        for column in &mut columns {
            column.items.resize(scanner.records, column.blank(options));
        }
    }
    let values = columns
        .into_iter()
        .map(Column::into_value)
        .collect::<Result<Vec<_>>>()?;
    if !options.collect_output {
        return Ok(values);
    }
    let alike = values.chunk_by(|a, b| a.class_name() == b.class_name());
    alike
        .map(|columns| concat(1, columns, Joining::Sides))
        .collect()
}

#[derive(Clone)]
struct Scanner<'a> {
    rest: &'a [u8],
    options: &'a Options,
    /// White space that is passed over: spaces, and the rest unless it is a delimiter.
    blanks: ByteSet,
    /// The bytes at which a field may end.
    stops: ByteSet,
    /// How many times the template has read something.
    records: usize,
}

impl<'a> Scanner<'a> {
    fn new(rest: &'a [u8], options: &'a Options) -> Scanner<'a> {
        let mut stops = options.end_of_line.clone().unwrap_or(b"\r\n".to_vec());
        stops.extend(
            options
                .delimiters
                .iter()
                .filter_map(|delimiter| delimiter.first()),
        );
        let mut blanks = options.whitespace.clone();
        match options.delimiters.is_empty() {
            true => stops.extend(&blanks),
            false => {
                blanks.retain(|&blank| blank == b' ' || !options.delimiters.contains(&vec![blank]))
            }
        }
        Scanner {
            rest,
            options,
            blanks: ByteSet::of(&blanks),
            stops: ByteSet::of(&stops),
            records: 0,
        }
    }

    fn take_line_end(&self, text: &mut &[u8]) -> bool {
        match &self.options.end_of_line {
            Some(end) => !end.is_empty() && take(text, end),
            None => take(text, b"\r\n") || take(text, b"\n") || take(text, b"\r"),
        }
    }

    fn skip_line_end(&mut self) -> bool {
        let mut rest = self.rest;
        let found = self.take_line_end(&mut rest);
        self.rest = rest;
        found
    }

    fn skip_line(&mut self) {
        while !self.skip_line_end() && self.rest.split_off_first().is_some() {}
    }

    /// Takes a line's end or the longest delimiter.
    fn take_delimiter(&self, text: &mut &[u8]) -> bool {
        let present = self
            .options
            .delimiters
            .iter()
            .filter(|delimiter| text.starts_with(delimiter));
        let longest = present.map(Vec::len).max().unwrap_or(0);
        self.take_line_end(text) || longest > 0 && text.split_off(..longest).is_some()
    }

    fn ends_field(&self, mut text: &[u8]) -> bool {
        if self.options.lenient
            && let Some((open, _)) = &self.options.comment
            && !open.is_empty()
            && text.starts_with(open)
        {
            return true;
        }
        text.first().is_none_or(|&next| {
            self.stops.has(next)
                && (self.options.delimiters.is_empty() && self.blanks.has(next)
                    || self.take_delimiter(&mut text))
        })
    }

    /// Passes white space and comments. A comment at the start of a line takes that line's end too.
    fn skip_blanks(&mut self, whole_lines: bool) {
        loop {
            take_while(&mut self.rest, |byte| self.blanks.has(byte));
            match &self.options.comment {
                Some((open, close)) if !open.is_empty() && take(&mut self.rest, open) => {
                    let end = match close {
                        Some(close) => {
                            memchr::memmem::find(self.rest, close).map(|at| at + close.len())
                        }
                        None => Some(split_line(self.rest).0.len()),
                    };
                    self.rest = &self.rest[end.unwrap_or(self.rest.len())..];
                    if close.is_none() && whole_lines {
                        self.skip_line_end();
                    }
                }
                _ if whole_lines && self.options.delimiters.is_empty() && self.skip_line_end() => {}
                _ => return,
            }
        }
    }

    /// Tells whether there was one that does not end the line.
    fn skip_delimiter(&mut self) -> bool {
        let mut within_line = false;
        loop {
            self.skip_blanks(false);
            let mut rest = self.rest;
            let ends_line = self.take_line_end(&mut { rest });
            // `strread` does not merge a line end that was named with the delimiters around it.
            let apart = ends_line && self.options.lenient && self.options.end_of_line.is_some();
            if apart && within_line || !self.take_delimiter(&mut rest) {
                return within_line;
            }
            (self.rest, within_line) = (rest, !ends_line);
            if apart || !self.options.merge_delimiters {
                return within_line;
            }
        }
    }

    fn count_on_first_line(&self, column: &Column) -> usize {
        let mut scanner = self.clone();
        scanner.skip_blanks(true);
        scanner.rest = split_line(scanner.rest).0;
        let fields = std::iter::from_fn(|| {
            let before = scanner.rest.len();
            scanner.item(column)?;
            scanner.skip_delimiter();
            (scanner.rest.len() < before).then_some(())
        });
        fields.count().max(1)
    }

    fn is_at_new_line(&self, whole: &[u8]) -> bool {
        let passed = whole[..whole.len() - self.rest.len()].iter();
        let last = passed.rev().find(|byte| !b" \t".contains(byte));
        last.is_none_or(|byte| b"\r\n".contains(byte))
    }

    /// Tells whether all the text that it reached fitted the template.
    fn fill(
        &mut self,
        who: &str,
        columns: &mut [Column],
        warn: &mut dyn FnMut(String),
    ) -> Result<bool> {
        let whole = self.rest;
        if self.options.merge_delimiters {
            self.skip_delimiter();
        }
        for row in 0..self.options.repeat {
            let before = self.rest.len();
            self.skip_blanks(true);
            // Taken as one empty field, an empty line would shift all later fields along.
            while columns.len() > 1 && self.skip_line_end() {
                self.skip_blanks(true);
            }
            let mut field_follows = false;
            for k in 0..columns.len() {
                self.skip_blanks(true);
                if self.rest.is_empty() && !field_follows {
                    return Ok(true);
                }
                let Some(item) = self.item(&columns[k]) else {
                    if self.options.return_on_error {
                        // Stopping at a new line is how programs read a file block by block.
                        if k > 0 || row == 0 || !self.is_at_new_line(whole) {
                            let text = number::excerpt(split_line(self.rest).0);
                            warn(format!(
                                "{who}: stopped at '{text}', which does not fit field {} of row {}",
                                k + 1,
                                row + 1
                            ));
                        }
                        return Ok(false);
                    }
                    bail!("{who}: Read error in field {} of row {}", k + 1, row + 1);
                };
                self.records = row + 1;
                field_follows = false;
                if columns[k].keep {
                    columns[k].items.push(item);
                }
                match (
                    &columns[k].target,
                    columns.get(k + 1).map(|next| &next.target),
                ) {
                    (_, Some(Target::Literal(next)))
                        if self.rest.trim_ascii_start().starts_with(next) => {}
                    (Target::Literal(text), Some(_)) if self.options.delimiters.contains(text) => {}
                    _ => field_follows = self.skip_delimiter(),
                }
            }
            if self.rest.len() == before {
                break;
            }
        }
        Ok(true)
    }

    fn item(&mut self, column: &Column) -> Option<Item> {
        let mut len = column.width.unwrap_or(usize::MAX).min(self.rest.len());
        // With a precision, a number's width does not count its decimal point.
        if len < self.rest.len()
            && matches!(
                column.target,
                Target::Number {
                    decimals: Some(_),
                    ..
                }
            )
            && self.rest[..len].contains(&b'.')
        {
            len += 1;
        }
        let field = &self.rest[..len];
        let len = match &column.target {
            Target::Literal(text) => return take(&mut self.rest, text).then_some(Item::Integer(0)),
            Target::Number { kind, decimals } => return self.number(field, *kind, *decimals),
            Target::Quoted if take(&mut self.rest, b"\"") => return Some(self.quoted()),
            Target::Word | Target::Quoted => (0..len)
                .find(|&at| self.ends_field(&self.rest[at..]))
                .unwrap_or(len),
            Target::Characters => column.width.unwrap_or(1).min(len),
            Target::Set(set) => field.iter().take_while(|&&byte| set.has(byte)).count(),
        };
        let text = self.rest.split_off(..len)?;
        let trim = self.options.lenient && self.blanks.has(b' ');
        Some(Item::Text(Value::text(if trim {
            text.trim_ascii_end()
        } else {
            text
        })))
    }

    fn quoted(&mut self) -> Item {
        let mut text = Vec::new();
        loop {
            text.extend(take_while(&mut self.rest, |byte| byte != b'"'));
            if !take(&mut self.rest, b"\"\"") {
                take(&mut self.rest, b"\"");
                return Item::Text(Value::text(text));
            }
            text.push(b'"');
        }
    }

    fn number(&mut self, field: &[u8], kind: Kind, decimals: Option<usize>) -> Option<Item> {
        let empty = Item::Number(self.options.empty_value);
        let marks = self
            .options
            .treat_as_empty
            .iter()
            .filter(|mark| self.rest.starts_with(mark));
        let mark = marks.map(Vec::len).max();
        let real = self.real(field, decimals);
        let Some((x, mut len)) = real.filter(|real| mark.is_none_or(|mark| mark < real.1)) else {
            self.rest = &self.rest[mark.unwrap_or(0)..];
            while self.options.lenient && !self.ends_field(self.rest) {
                self.rest = &self.rest[1..];
            }
            return (mark.is_some() || self.ends_field(self.rest)).then_some(empty);
        };
        let is_unit = |at: usize| matches!(field.get(at), Some(b'i' | b'j'));
        let item = if kind.is_integer() {
            let exact = str::from_utf8(&field[..len])
                .ok()
                .and_then(|text| text.parse().ok());
            exact.map_or(Item::Number(x.into()), Item::Integer)
        } else if is_unit(len) && !field.get(len + 1).is_some_and(u8::is_ascii_alphabetic) {
            len += 1;
            Item::Number(C64::new(0.0, x))
        } else if matches!(field.get(len), Some(b'+' | b'-'))
            && let Some((im, more)) = self.real(&field[len..], decimals)
            && is_unit(len + more)
        {
            len += more + 1;
            Item::Number(C64::new(x, im))
        } else {
            Item::Number(x.into())
        };
        self.rest = &self.rest[len..];
        Some(item)
    }

    /// The number that `field` begins with, and its length. Digits beyond `decimals` are dropped.
    fn real(&self, field: &[u8], decimals: Option<usize>) -> Option<(f64, usize)> {
        let (x, len) = number::real_prefix(field)?;
        let is_mantissa = |byte: &&u8| byte.is_ascii_digit() || matches!(byte, b'+' | b'-' | b'.');
        let mantissa = field[..len].iter().take_while(is_mantissa).count();
        let mut after = &field[mantissa..];
        let has_letter = after
            .split_off_first()
            .is_some_and(|letter| self.options.exponent_letters.contains(letter));
        if !x.is_finite() && len > mantissa && !has_letter
            || decimals.is_none() && !has_letter && len == mantissa
        {
            return Some((x, len));
        }
        let point = field[..mantissa].iter().position(|&byte| byte == b'.');
        let kept = point.zip(decimals).map_or(mantissa, |(point, decimals)| {
            mantissa.min(point.saturating_add(decimals).saturating_add(1))
        });
        let sign = usize::from(matches!(after, [b'+' | b'-', ..]));
        let digits = after[sign..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        if !has_letter || digits == 0 {
            return Some((number::real(&field[..kept])?, mantissa));
        }
        let text = [&field[..kept], b"e", &after[..sign + digits]].concat();
        Some((number::real(&text)?, mantissa + 1 + sign + digits))
    }
}
