//! Reading text by a template.

use super::access::read_text;
use super::streams;
use crate::error::{Error, Result, Warn};
use crate::format::template_of;
use crate::interp::{Call, Rest, convert_arg};
use crate::library::arguments::Named;
use crate::library::strings::{unescaped, unescaped_strings};
use crate::text::scanf::Template;
use crate::text::textscan::{self, Options};
use crate::value::{Kind, Shape, Tensor, Value, Values};
use crate::{bail, builtins, ensure};

/// How much to read and in what shape. `usize::MAX` stands for Inf.
#[derive(Clone, Copy)]
pub enum Size {
    Count(usize),
    Matrix(usize, usize),
}

impl Size {
    pub fn new(who: &str, size: Option<Value>) -> Result<Size> {
        let lengths = size.unwrap_or(f64::INFINITY.into()).into_tensor::<f64>()?;
        ensure!(
            !lengths.iter().any(|len| len.is_nan()),
            "{who}: NaN invalid as size specification"
        );
        ensure!(
            lengths.iter().all(|&len| len >= 0.0),
            "{who}: negative value invalid as size specification"
        );
        match *lengths {
            [count] => Ok(Size::Count(count as usize)),
            [rows, cols] if rows.is_finite() => Ok(Size::Matrix(rows as usize, cols as usize)),
            _ => bail!("{who}: invalid SIZE specification"),
        }
    }

    pub fn limit(self) -> usize {
        match self {
            Size::Count(count) => count,
            Size::Matrix(rows, cols) => rows.saturating_mul(cols),
        }
    }

    /// Shapes a column of what was read; the last column of a matrix is filled up with zeros.
    pub fn arrange(self, column: Value, if_empty: Shape) -> Result<Value> {
        let shape = match (self, column.numel()) {
            (_, 0) => if_empty,
            (Size::Matrix(rows, _), count) if count > rows => {
                Shape::matrix(rows, count.div_ceil(rows))
            }
            _ => return Ok(column),
        };
        column
            .resized(Shape::matrix(shape.numel(), 1))?
            .reshaped(shape)
    }
}

/// The arguments of `sscanf` and `fscanf` after the first.
struct Request {
    who: &'static str,
    template: Template,
    /// None when each conversion is to give an output of its own.
    size: Option<Size>,
}

impl Request {
    fn new(who: &'static str, template: &Value, size: Option<Value>) -> Result<Request> {
        Ok(Request {
            who,
            template: Template::new(who, &template_of(who, template)?)?,
            size: match size {
                Some(Value::Char(..)) => None,
                size => Some(Size::new(who, size)?),
            },
        })
    }

    fn read(&self, input: &mut &[u8]) -> Result<Values> {
        let message = |failed| {
            if failed {
                format!("{}: format failed to match", self.who)
            } else {
                String::new()
            }
        };
        let Some(size) = self.size else {
            let (values, count) = self.template.scan_once(input);
            let failed = count < values.len();
            return Ok(values
                .into_iter()
                .chain([count.into(), message(failed).into()])
                .collect());
        };
        let scan = self.template.scan(input, size.limit());
        let is_text = self.template.reads_only_text();
        let if_empty = match size {
            Size::Count(0) => Shape::EMPTY,
            Size::Matrix(rows, cols) if size.limit() == 0 => Shape::matrix(rows, cols % usize::MAX),
            _ => Shape::matrix(0, 1),
        };
        let mut values = size.arrange(Tensor::column(scan.values).into(), if_empty)?;
        if is_text {
            values = values.cast(Kind::Char)?;
            if matches!(size, Size::Count(_)) {
                values = values.transposed()?;
            }
        }
        Ok(smallvec::smallvec![
            values,
            scan.count.into(),
            message(scan.failed).into()
        ])
    }
}

const TEXTSCAN_OPTIONS: [&str; 12] = [
    "bufsize",
    "collectoutput",
    "commentstyle",
    "delimiter",
    "emptyvalue",
    "endofline",
    "expchars",
    "headerlines",
    "multipledelimsasone",
    "returnonerror",
    "treatasempty",
    "whitespace",
];

/// The template, if one is given, and the options of `textscan`, `strread` and `textread`.
fn column_request(who: &str, mut args: &[Value]) -> Result<(Option<Vec<u8>>, Options)> {
    let is_option = |name: &str| TEXTSCAN_OPTIONS.contains(&&*name.to_lowercase());
    let template = match args.first() {
        Some(first) if first.is_empty() || first.as_str().is_some_and(|text| !is_option(&text)) => {
            args = &args[1..];
            Some(unescaped(first.as_bytes().unwrap_or_default(), first))
        }
        _ => None,
    };
    let mut options = Options::default();
    if let Some(repeat) = args.first().filter(|arg| arg.kind().is_numeric()) {
        options.repeat = repeat
            .as_f64()
            .filter(|&count| count >= 0.0)
            .map_or(usize::MAX, |count| count as usize);
        args = &args[1..];
    }
    let named = Named::new(who, args, &TEXTSCAN_OPTIONS)?;
    let strings = |name| -> Result<Option<Vec<Vec<u8>>>> {
        let wrong = || {
            Error::new(format!(
                "{who}: {name} must be a string or a cell array of strings"
            ))
        };
        named
            .get::<Value>(name)?
            .map(|value| unescaped_strings(&value).ok_or_else(wrong))
            .transpose()
    };
    let string = |name| strings(name).map(|found| found.map(|all| all.concat()));
    options.delimiters = match named.get::<Value>("delimiter")? {
        Some(empty) if empty.is_char() && empty.is_empty() && who == "textscan" => {
            vec![b"\n".into()]
        }
        Some(Value::Cell(_)) => strings("delimiter")?.unwrap_or_default(),
        _ => string("delimiter")?
            .into_iter()
            .flatten()
            .map(|byte| vec![byte])
            .collect(),
    };
    options.whitespace = string("whitespace")?.unwrap_or(options.whitespace);
    options.exponent_letters = string("expchars")?.unwrap_or(options.exponent_letters);
    options.end_of_line = string("endofline")?.filter(|end| end != b"\r\n");
    options.treat_as_empty = strings("treatasempty")?.unwrap_or_default();
    options.comment = match strings("commentstyle")?.as_deref() {
        None => None,
        Some([open, close]) => Some((open.clone(), Some(close.clone()))),
        Some([style]) => Some(match &style[..] {
            b"c" if who != "textscan" => (b"/*".into(), Some(b"*/".into())),
            b"c++" => (b"//".into(), None),
            b"shell" => (b"#".into(), None),
            b"matlab" => (b"%".into(), None),
            open => (open.into(), None),
        }),
        _ => bail!(
            "{who}: CommentStyle must be either a string or a cell array of one or two strings"
        ),
    };
    options.empty_value = named.get("emptyvalue")?.unwrap_or(options.empty_value);
    options.header_lines = named.get("headerlines")?.unwrap_or(0);
    options.merge_delimiters = named.get("multipledelimsasone")?.unwrap_or(false);
    options.collect_output = named.get("collectoutput")?.unwrap_or(false);
    options.return_on_error = named.get("returnonerror")?.unwrap_or(true);
    Ok((template, options))
}

fn report_stop(call: &mut Call, message: Option<String>) -> Result<()> {
    message.map_or(Ok(()), |message| {
        call.warn("mini-octave:stray-text", &message)
    })
}

/// The columns as separate outputs.
fn separate_columns(call: &mut Call, mut text: &[u8], args: &[Value]) -> Result<Values> {
    let (template, options) = column_request(call.name, args)?;
    let whole_table = template.as_ref().is_some_and(Vec::is_empty)
        && call.nargout <= 1
        && call.name == "textread";
    let options = Options {
        collect_output: whole_table,
        lenient: true,
        empty_value: if whole_table && options.empty_value.is_nan() {
            0.0.into()
        } else {
            options.empty_value
        },
        ..options
    };
    let template = template.filter(|template| whole_table || !template.is_empty());
    let template = template.unwrap_or_else(|| b"%f".repeat(call.nargout.max(1)));
    if text.is_empty() {
        return Ok(std::iter::repeat_n(Value::empty(), call.nargout.max(1)).collect());
    }
    let mut stop = None;
    let columns = textscan::read(call.name, &mut text, &template, &options, &mut |message| {
        stop = Some(message)
    })?;
    report_stop(call, stop)?;
    ensure!(
        columns.len() == call.nargout.max(1),
        "{}: the number of output variables must match that specified by FORMAT",
        call.name
    );
    Ok(columns.into())
}

builtins!(
    /// [X, COUNT, MESSAGE, NEXT] = sscanf (S, TEMPLATE)
    /// [X, COUNT, MESSAGE, NEXT] = sscanf (S, TEMPLATE, SIZE)
    /// [V1, V2, ..., COUNT] = sscanf (S, TEMPLATE, "C")
    ///
    /// Read values from a string, using TEMPLATE (%d, %f, %s, %c, %[...]) over and over. X is a column,
    /// or has SIZE, or is a string if only text is read. With "C", each conversion is an output.
    /// >> sum (sscanf ("3 4.5", "%f"))
    /// ans = 7.5000
    fn sscanf(text: Value, template: Value, size: Option<Value>) -> Result<Values> {
        let Value::Char(text, _) = &text else {
            bail!("sscanf: argument STRING must be a string");
        };
        let mut rest = &**text;
        let mut results = Request::new("sscanf", &template, size)?.read(&mut rest)?;
        results.push((text.len() - rest.len() + 1).into());
        Ok(results)
    }

    /// [X, COUNT, MESSAGE] = fscanf (FID, TEMPLATE)
    /// [X, COUNT, MESSAGE] = fscanf (FID, TEMPLATE, SIZE)
    /// [V1, V2, ..., COUNT] = fscanf (FID, TEMPLATE, "C")
    ///
    /// Like sscanf, from an open file.
    /// >> csvwrite ("t.csv", [1 2; 3 4]); sum (fscanf (fopen ("t.csv"), "%d,%d"))
    /// ans = 10
    fn fscanf(call: &mut Call, id: Value, template: Value, size: Option<Value>) -> Result<Values> {
        let request = Request::new("fscanf", &template, size)?;
        let enough = |mut ahead: &[u8]| match request.size.map(Size::limit) {
            Some(usize::MAX) => false,
            Some(limit) => {
                request.template.scan(&mut ahead, limit).count == limit || !ahead.is_empty()
            }
            None => !ahead.trim_ascii().is_empty(),
        };
        streams::input(call, &id, &enough)?.scan(|rest| request.read(rest))?
    }

    /// [C, POSITION] = textscan (SOURCE, TEMPLATE)
    /// [C, POSITION] = textscan (SOURCE, TEMPLATE, REPEAT, OPTION, VALUE, ...)
    ///
    /// Read columns from a string or an open file into a cell array, one for each conversion: %f, %d,
    /// %u8, %s, %q (quoted text), %c, %[...], or %* to skip. The options are Delimiter, HeaderLines,
    /// CommentStyle, EmptyValue, TreatAsEmpty, MultipleDelimsAsOne, CollectOutput, Whitespace,
    /// EndOfLine, ExpChars and ReturnOnError.
    /// >> C = textscan ("a,1\nb,2", "%s %f", "Delimiter", ","); sum (C{2})
    /// ans = 3
    #[names("textscan")]
    fn scan_columns(
        call: &mut Call,
        source: Value,
        args: Rest,
    ) -> Result<(Tensor<Value>, usize, &'static str)> {
        let (template, options) = column_request("textscan", &args)?;
        let template = template.unwrap_or(b"%f".into());
        let mut stop = None;
        let mut read = |rest: &mut &[u8]| {
            *rest = rest.strip_prefix(b"\xef\xbb\xbf").unwrap_or(rest);
            textscan::read("textscan", rest, &template, &options, &mut |message| {
                stop = Some(message)
            })
        };
        let (columns, position) = if let Value::Char(text, _) = &source {
            let mut rest = &**text;
            (read(&mut rest)?, text.len() - rest.len())
        } else {
            let file = streams::input(call, &source, &|_| false)?;
            (file.scan(read)??, file.position().unwrap_or(0) as usize)
        };
        report_stop(call, stop)?;
        Ok((Tensor::row(columns), position, ""))
    }

    /// [A, B, ...] = strread (S, TEMPLATE, REPEAT, OPTION, VALUE, ...)
    ///
    /// Like textscan, with each column as an output of its own.
    /// >> [name, count] = strread ("a 1 b 2", "%s %f"); sum (count)
    /// ans = 3
    fn strread(call: &mut Call, text: Value, args: Rest) -> Result<Values> {
        let text: crate::interp::Text = convert_arg("strread", "STR", text)?;
        separate_columns(call, &text, &args)
    }

    /// [A, B, ...] = textread (NAME, TEMPLATE, REPEAT, OPTION, VALUE, ...)
    ///
    /// Like strread, from the file NAME.
    /// >> csvwrite ("t.csv", [1 2; 3 4]); [x, y] = textread ("t.csv", "%f,%f"); sum (y)
    /// ans = 6
    fn textread(call: &mut Call, name: String, args: Rest) -> Result<Values> {
        let text = read_text(call, &name)?;
        separate_columns(call, &text, &args)
    }
);
