//! Searching and replacing with regular expressions.

use std::ops::Range;

use super::split::pieces_between;
use super::{map_cells, zip_cells};
use crate::error::Result;
use crate::interp::{Call, Rest, Text};
use crate::text::regex::{self, Match, Options, Pattern};
use crate::value::{Fields, Quote, Shape, Struct, StructArray, Tensor, Value, Values};
use crate::{bail, builtins, ensure};

#[derive(Clone, Copy, PartialEq)]
enum Output {
    Start,
    End,
    TokenExtents,
    Match,
    Tokens,
    Names,
    Split,
}

/// In the order in which they are returned when none is asked for.
const OUTPUTS: [(&str, Output); 7] = [
    ("start", Output::Start),
    ("end", Output::End),
    ("tokenextents", Output::TokenExtents),
    ("match", Output::Match),
    ("tokens", Output::Tokens),
    ("names", Output::Names),
    ("split", Output::Split),
];

/// A word may go on past an option's name, as "matches" does, or stop short if that leaves no doubt.
fn full_option(word: &str) -> Option<&'static str> {
    #[rustfmt::skip]
    const MODES: [&str; 12] = [
        "once", "warnings", "ignorecase", "matchcase", "dotall", "dotexceptnewline", "lineanchors",
        "stringanchors", "freespacing", "literalspacing", "emptymatch", "noemptymatch",
    ];
    let names = || MODES.into_iter().chain(OUTPUTS.map(|output| output.0));
    names().find(|name| word.starts_with(name)).or_else(|| {
        let mut begun = names().filter(|name| name.starts_with(word));
        begun.next().filter(|_| begun.next().is_none())
    })
}

fn parse_options(who: &str, words: &[Value], options: &mut Options) -> Result<Vec<Output>> {
    let mut outputs = Vec::new();
    for word in words {
        let Some(word) = word.as_str() else {
            bail!("{who}: optional arguments must be strings");
        };
        match full_option(&word.to_lowercase()).unwrap_or_default() {
            "once" => options.once = true,
            "warnings" => {}
            word @ ("ignorecase" | "matchcase") => options.ignore_case = word == "ignorecase",
            word @ ("dotall" | "dotexceptnewline") => options.dot_except_newline = word != "dotall",
            word @ ("lineanchors" | "stringanchors") => {
                options.line_anchors = word == "lineanchors"
            }
            word @ ("freespacing" | "literalspacing") => {
                options.free_spacing = word == "freespacing"
            }
            word @ ("emptymatch" | "noemptymatch") => options.empty_matches = word == "emptymatch",
            lower => match OUTPUTS.iter().find(|output| output.0 == lower) {
                Some(output) => outputs.push(output.1),
                None => bail!("{who}: unrecognized option '{word}'"),
            },
        }
    }
    Ok(outputs)
}

fn is_single_quoted(value: &Value) -> bool {
    matches!(value, Value::Char(_, Quote::Single))
}

struct Search<'a> {
    text: &'a [u8],
    pattern: std::rc::Rc<Pattern>,
    matches: Vec<Match>,
    once: bool,
}

impl<'a> Search<'a> {
    fn new(
        who: &str,
        text: &'a Value,
        pattern: &Value,
        mut options: Options,
    ) -> Result<Search<'a>> {
        let bytes = |value: &'_ Value| value.as_bytes().is_some() || value.is_empty();
        ensure!(
            bytes(text) && bytes(pattern),
            "{who}: the text and the pattern must be strings or cell arrays of strings"
        );
        let text = text.as_bytes().unwrap_or_default();
        options.single_quoted = is_single_quoted(pattern);
        let pattern = regex::compile(who, pattern.as_bytes().unwrap_or_default(), options, text)?;
        Ok(Search {
            text,
            matches: pattern.matches(who, text)?,
            pattern,
            once: options.once,
        })
    }

    fn part(&self, span: Range<usize>) -> Value {
        Value::text(&self.text[span])
    }

    fn of_match(&self, output: Output, found: &Match) -> Value {
        match output {
            Output::Start => (found.whole.start + 1).into(),
            Output::End => found.whole.end.into(),
            Output::TokenExtents => {
                let ends = found
                    .tokens()
                    .map(|span| span.start + 1)
                    .chain(found.tokens().map(|span| span.end));
                Tensor::new(
                    (found.tokens().count(), 2),
                    ends.map(|at| at as f64).collect(),
                )
                .into()
            }
            Output::Tokens => match found
                .tokens()
                .map(|span| self.part(span))
                .collect::<Vec<_>>()
            {
                tokens if self.once && tokens.is_empty() => Tensor::<Value>::empty().into(),
                tokens if self.once => Tensor::column(tokens).into(),
                tokens => Tensor::row(tokens).into(),
            },
            _ => self.part(found.whole.clone()),
        }
    }

    fn names(&self) -> Value {
        let names = &self.pattern.names;
        let fields: Fields = names.iter().map(|entry| entry.0.as_str()).collect();
        let record = |found: &Match| {
            let value = |field: &crate::value::Name| {
                let mut groups = names.iter().filter(|entry| *entry.0 == **field);
                self.part(
                    groups
                        .find_map(|entry| found.groups.get(entry.1)?.clone())
                        .unwrap_or(0..0),
                )
            };
            Struct::new(fields.clone(), fields.iter().map(value).collect())
        };
        let records = match self.matches.len() {
            0 => Tensor::empty(),
            _ => Tensor::row(self.matches.iter().map(record).collect()),
        };
        StructArray::new(fields, records).into()
    }

    fn output(&self, output: Output) -> Value {
        let all = self
            .matches
            .iter()
            .map(|found| self.of_match(output, found));
        match (output, self.once, self.matches.first()) {
            (Output::Names, ..) => self.names(),
            (Output::Split, true, None) => self.part(0..self.text.len()),
            (Output::Split, ..) => pieces_between(
                self.text,
                self.matches.iter().map(|found| found.whole.clone()),
            )
            .into(),
            (_, true, Some(found)) => self.of_match(output, found),
            (Output::Match, true, None) => "".into(),
            (Output::Tokens, true, None) => Tensor::<Value>::empty().into(),
            (_, true, None) => Value::empty(),
            (Output::Start | Output::End, ..) => {
                Tensor::row(all.filter_map(|at| at.as_f64()).collect()).into()
            }
            _ => Tensor::row(all.collect()).into(),
        }
    }

    /// `$1` to `$9` stand for tokens and `$0` for the whole match.
    fn replaced(&self, replacement: &[u8], escapes: bool) -> Vec<u8> {
        let (mut changed, mut copied) = (Vec::with_capacity(self.text.len()), 0);
        for found in &self.matches {
            changed.extend_from_slice(&self.text[copied.min(found.whole.start)..found.whole.start]);
            copied = found.whole.end;
            let mut rest = replacement;
            while !rest.is_empty() {
                let (part, len): (&[u8], usize) = match rest {
                    [b'$', b'0', ..] => (&self.text[found.whole.clone()], 2),
                    [b'$', digit @ b'1'..=b'9', ..] => (
                        &self.text[found
                            .tokens()
                            .nth(usize::from(digit - b'1'))
                            .unwrap_or(0..0)],
                        2,
                    ),
                    [b'\\', b'$' | b'\\', ..] => (&rest[1..2], 2),
                    [b'\\', _, more @ ..] if escapes => {
                        let is_code = matches!(rest[1], b'x' | b'o' | b'0'..=b'7');
                        let digits = more
                            .iter()
                            .take_while(|byte| is_code && byte.is_ascii_hexdigit())
                            .count();
                        let escape = match rest[1] {
                            b'o' if digits > 0 => &more[..digits],
                            _ => &rest[1..2 + digits],
                        };
                        changed.extend(crate::syntax::expand_escapes(&[b"\\", escape].concat()));
                        (&[], 2 + digits)
                    }
                    _ => (&rest[..1], 1),
                };
                changed.extend_from_slice(part);
                rest = &rest[len..];
            }
        }
        changed.extend_from_slice(&self.text[copied..]);
        changed
    }
}

fn search(call: &Call, args: [Value; 2], words: &[Value], ignore_case: bool) -> Result<Values> {
    let mut options = Options {
        ignore_case,
        ..Options::default()
    };
    let mut outputs = parse_options(call.name, words, &mut options)?;
    let others: Vec<_> = OUTPUTS
        .iter()
        .map(|output| output.1)
        .filter(|other| !outputs.contains(other))
        .collect();
    outputs.extend(others);
    outputs.truncate(call.nargout.max(1));
    let results = |args: &[Value]| -> Result<Values> {
        let search = Search::new(call.name, &args[0], &args[1], options)?;
        Ok(outputs
            .iter()
            .map(|&output| search.output(output))
            .collect())
    };
    if !args.iter().any(Value::is_cell) {
        return results(&args);
    }
    let mut each = Vec::new();
    let placeholders = zip_cells(call.name, &args, &mut |args| {
        each.push(results(args)?);
        Ok(Value::default())
    })?;
    let shape: &Shape = placeholders.shape();
    (0..outputs.len())
        .map(|output| Ok(Tensor::generate(shape, |k| each[k][output].clone())?.into()))
        .collect()
}

builtins!(
    /// [START, END, EXTENTS, MATCH, TOKENS, NAMES, SPLIT] = regexp (S, PATTERN)
    /// [...] = regexp (S, PATTERN, OPTION, ...)
    ///
    /// Find the matches of a regular expression. The options "start", "end", "tokenExtents",
    /// "match", "tokens", "names" and "split" choose the order of the outputs. "once" gives only the
    /// first match, not wrapped in a cell. Others are "ignorecase", "lineanchors",
    /// "dotexceptnewline", "freespacing" and "emptymatch". S and PATTERN may be cell arrays.
    /// >> regexp ("width = 80", '\d+', "match", "once")
    /// ans = 80
    fn regexp(call: &mut Call, text: Value, pattern: Value, options: Rest) -> Result<Values> {
        search(call, [text, pattern], &options, false)
    }

    /// [START, END, EXTENTS, MATCH, TOKENS, NAMES, SPLIT] = regexpi (S, PATTERN, OPTION, ...)
    ///
    /// Like regexp, without regard to case.
    /// >> regexpi ("Total: 3", "total")
    /// ans = 1
    fn regexpi(call: &mut Call, text: Value, pattern: Value, options: Rest) -> Result<Values> {
        search(call, [text, pattern], &options, true)
    }

    /// S = regexprep (S, PATTERN, REPLACEMENT, OPTION, ...)
    ///
    /// Replace the matches of a regular expression. In REPLACEMENT, $1 stands for the first token.
    /// The options are those of regexp. S may be a cell array, and a cell array of patterns is
    /// applied one after another.
    /// >> regexprep ("2024-05", '(\d+)-(\d+)', "$2/$1")
    /// ans = 05/2024
    fn regexprep(text: Value, patterns: Value, replacements: Value, words: Rest) -> Result<Value> {
        fn listed(value: &Value) -> &[Value] {
            if let Value::Cell(cells) = value {
                cells
            } else {
                std::slice::from_ref(value)
            }
        }
        let mut options = Options::default();
        parse_options("regexprep", &words, &mut options)?;
        let (patterns, replacements) = (listed(&patterns), listed(&replacements));
        ensure!(
            replacements.len() == 1 || replacements.len() == patterns.len(),
            "regexprep: inconsistent cell array dimensions"
        );
        map_cells(&text, &|text| {
            let mut steps = patterns.iter().zip(replacements.iter().cycle());
            steps.try_fold(text.clone(), |text, (pattern, replacement)| {
                let search = Search::new("regexprep", &text, pattern, options)?;
                Ok(match search.matches.is_empty() {
                    true => text.clone(),
                    false => Value::text(
                        search.replaced(&replacement.to_chars()?, is_single_quoted(replacement)),
                    ),
                })
            })
        })
    }

    /// PATTERN = regexptranslate ("escape", S)
    /// PATTERN = regexptranslate ("wildcard", S)
    ///
    /// A regular expression that matches S literally, or that matches what the wildcards * and ? in
    /// S would.
    /// >> regexptranslate ("wildcard", "*.m")
    /// ans = .*\.m
    fn regexptranslate(operation: String, text: Text) -> Result<Value> {
        let wildcard = match &*operation.to_lowercase() {
            "escape" => false,
            "wildcard" => true,
            _ => bail!("regexptranslate: invalid operation OP"),
        };
        let mut pattern = Vec::new();
        for &byte in text.iter() {
            match byte {
                b'*' if wildcard => pattern.extend(b".*"),
                b'?' if wildcard => pattern.push(b'.'),
                b'.' => pattern.extend(b"\\."),
                _ if !wildcard && br"[](){}*+?^$|\".contains(&byte) => {
                    pattern.extend([b'\\', byte])
                }
                _ => pattern.push(byte),
            }
        }
        Ok(Value::text(pattern))
    }
);
