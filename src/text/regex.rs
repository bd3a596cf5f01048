//! Regular expressions in Octave's dialect, translated for fancy-regex and compiled once.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use fancy_regex::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::error::{Error, Result};

const MAX_CACHED: usize = 256;
const MAX_BACKTRACKS: usize = 10_000_000;
const MAX_COUNT: f64 = 65_535.0;
/// With more, the length of the shortest match could overflow.
const MAX_REPEATS: f64 = 1e12;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Options {
    pub ignore_case: bool,
    pub dot_except_newline: bool,
    pub line_anchors: bool,
    pub free_spacing: bool,
    pub empty_matches: bool,
    pub once: bool,
    /// `\b` is a backspace in a single-quoted pattern and a word boundary in any other.
    pub single_quoted: bool,
}

pub struct Match {
    pub whole: Range<usize>,
    /// One entry for each pair of parentheses; `None` where it took no part.
    pub groups: SmallVec<[Option<Range<usize>>; 2]>,
}

impl Match {
    /// Octave leaves out a group that took no part, or that spans the same text as the one before.
    pub fn tokens(&self) -> impl Iterator<Item = Range<usize>> {
        let repeats = |k: usize| k > 0 && self.groups[k] == self.groups[k - 1];
        (0..self.groups.len()).filter_map(move |k| self.groups[k].clone().filter(|_| !repeats(k)))
    }
}

pub struct Pattern {
    regex: Regex,
    options: Options,
    /// Each name with the place of its group in [`Match::groups`]. A name may come twice.
    pub names: Vec<(String, usize)>,
}

type Cache = FxHashMap<(Options, bool), FxHashMap<Box<[u8]>, Rc<Pattern>>>;

/// The pattern, fit for searching `subject`.
pub fn compile(who: &str, pattern: &[u8], options: Options, subject: &[u8]) -> Result<Rc<Pattern>> {
    thread_local!(static CACHE: RefCell<Cache> = RefCell::default());
    // `$` also matches before a final newline. Only such a subject needs the slower look-ahead.
    let final_newline = subject.ends_with(b"\n") && pattern.contains(&b'$');
    CACHE.with_borrow_mut(|cache| {
        let cache = cache.entry((options, final_newline)).or_default();
        if let Some(compiled) = cache.get(pattern) {
            return Ok(compiled.clone());
        }
        let text = str::from_utf8(pattern)
            .map_err(|_| Error::new(format!("{who}: the pattern is invalid UTF-8")))?;
        let (translated, names) = translate(text, options, final_newline)
            .ok_or_else(|| Error::new(format!("{who}: number too big in {{}} quantifier")))?;
        let regex = RegexBuilder::new(&translated)
            .case_insensitive(options.ignore_case)
            .dot_matches_new_line(!options.dot_except_newline)
            .multi_line(options.line_anchors)
            .ignore_whitespace(options.free_spacing)
            .backtrack_limit(MAX_BACKTRACKS)
            .build()
            .map_err(|cause| Error::new(format!("{who}: invalid pattern '{text}': {cause}")))?;
        if cache.len() == MAX_CACHED {
            cache.clear();
        }
        let compiled = Rc::new(Pattern {
            regex,
            options,
            names,
        });
        cache.insert(pattern.into(), compiled.clone());
        Ok(compiled)
    })
}

impl Pattern {
    pub fn matches(&self, who: &str, subject: &[u8]) -> Result<Vec<Match>> {
        let text = str::from_utf8(subject)
            .map_err(|_| Error::new(format!("{who}: the input string is invalid UTF-8")))?;
        let (mut matches, mut start) = (Vec::new(), 0);
        while start <= text.len() {
            let found = self.first_from(text, start).map_err(|cause| {
                Error::new(format!("{who}: the search was given up: {cause}"))
                    .hint("repetitions inside repetitions, such as (a+)+, can take forever")
            })?;
            let Some(found) = found else { break };
            start = found.whole.end;
            if found.whole.is_empty() {
                start += text[start..].chars().next().map_or(1, char::len_utf8);
                if !self.options.empty_matches {
                    continue;
                }
            }
            matches.push(found);
            if self.options.once {
                break;
            }
        }
        Ok(matches)
    }

    fn first_from(&self, text: &str, start: usize) -> fancy_regex::Result<Option<Match>> {
        if self.regex.captures_len() == 1 {
            return Ok(self.regex.find_from_pos(text, start)?.map(|found| Match {
                whole: found.range(),
                groups: SmallVec::new(),
            }));
        }
        Ok(self
            .regex
            .captures_from_pos(text, start)?
            .and_then(|captures| {
                let mut spans = captures.iter().map(|group| Some(group?.range()));
                Some(Match {
                    whole: spans.next()??,
                    groups: spans.collect(),
                })
            }))
    }
}

/// Octave's shorthand classes cover only ASCII.
fn shorthand_class(letter: char) -> Option<&'static str> {
    Some(match letter {
        'w' => "[0-9A-Za-z_]",
        'W' => "[^0-9A-Za-z_]",
        'd' => "[0-9]",
        'D' => "[^0-9]",
        's' => r"[\x09-\x0d\x20]",
        'S' => r"[^\x09-\x0d\x20]",
        _ => return None,
    })
}

struct Translation<'a> {
    rest: &'a str,
    out: String,
    names: Vec<(String, usize)>,
    groups: usize,
    /// The product of the least counts of repeated groups, which may lie inside each other.
    repeats: f64,
    options: Options,
}

/// `None` if a count is too large.
fn translate(
    pattern: &str,
    options: Options,
    final_newline: bool,
) -> Option<(String, Vec<(String, usize)>)> {
    let mut this = Translation {
        rest: pattern,
        out: String::new(),
        names: Vec::new(),
        groups: 0,
        repeats: 1.0,
        options,
    };
    while let Some(next) = this.next() {
        match next {
            '\\' => this.escape(false),
            '[' => this.class(),
            '(' => this.group(),
            '$' if final_newline => this.out += r"(?:$|(?=\n\z))",
            '{' if !this.at_count() => this.literal('{'),
            '{' => this.count()?,
            _ => this.out.push(next),
        }
    }
    Some((this.out, this.names))
}

impl Translation<'_> {
    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn take(&mut self, prefix: &str) -> bool {
        self.rest
            .strip_prefix(prefix)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn take_until(&mut self, end: &str) -> String {
        let (text, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        text.into()
    }

    fn literal(&mut self, code: impl Into<u32>) {
        self.out += &format!("\\x{{{:x}}}", code.into());
    }

    /// Whether a `{` begins a count such as `{2,5}`.
    fn at_count(&self) -> bool {
        let after = self
            .rest
            .trim_start_matches(|next: char| next.is_ascii_digit() || next == ',');
        self.rest.starts_with(|first: char| first.is_ascii_digit()) && after.starts_with('}')
    }

    fn count(&mut self) -> Option<()> {
        let counts = self.take_until("}");
        let mut numbers = counts
            .split(',')
            .map(|count| count.parse::<f64>().unwrap_or(0.0));
        if self.out.ends_with(')') {
            self.repeats *= numbers.clone().next()?.max(1.0);
        }
        self.out += &format!("{{{counts}}}");
        (numbers.all(|count| count <= MAX_COUNT) && self.repeats <= MAX_REPEATS).then_some(())
    }

    fn digits(&mut self, radix: u32, most: usize) -> u32 {
        if self.take("{") {
            return u32::from_str_radix(&self.take_until("}"), radix).unwrap_or(0);
        }
        let len = self
            .rest
            .chars()
            .take(most)
            .take_while(|next| next.is_digit(radix))
            .count();
        let (digits, rest) = self.rest.split_at(len);
        self.rest = rest;
        u32::from_str_radix(digits, radix).unwrap_or(0)
    }

    fn escape(&mut self, in_class: bool) {
        let Some(letter) = self.next() else {
            return self.out.push('\\');
        };
        if let Some(class) = shorthand_class(letter) {
            return self.out += class;
        }
        match letter {
            'b' if in_class || self.options.single_quoted => self.literal('\x08'),
            '<' if !in_class => self.out += "(?<![0-9A-Za-z_])",
            '>' if !in_class => self.out += "(?![0-9A-Za-z_])",
            'o' | '0' | 'x' => {
                let (radix, most) = match letter {
                    'o' => (8, 3),
                    '0' => (8, 2),
                    _ => (16, 2),
                };
                let code = self.digits(radix, most);
                self.literal(code);
            }
            'Q' => self
                .take_until(r"\E")
                .chars()
                .for_each(|next| self.literal(next)),
            'k' if self.take("<") => {
                let name = self.take_until(">");
                let named = self.names.iter().find(|entry| entry.0 == name);
                self.out += &format!(
                    r"\k<{}>",
                    named.map_or(name, |entry| (entry.1 + 1).to_string())
                );
            }
            'p' | 'P' if self.take("{") => {
                let property = self.take_until("}");
                self.out += &format!("\\{letter}{{{property}}}");
            }
            _ if letter.is_ascii_digit() || "abefghnrtvzABGHKNRVZ".contains(letter) => {
                self.out.extend(['\\', letter])
            }
            _ => self.literal(letter),
        }
    }

    /// Inside brackets nothing nests and there are no set operators.
    fn class(&mut self) {
        self.out.push('[');
        if self.take("^") {
            self.out.push('^');
        }
        let (mut first, mut can_start_range) = (true, false);
        while let Some(next) = self.next() {
            let at_shorthand = |rest: &str| rest.chars().next().and_then(shorthand_class).is_some();
            let ends_range = self.out.ends_with('-');
            let mut single = true;
            match next {
                ']' if !first => return self.out.push(']'),
                '[' if self.rest.starts_with(':') && self.rest.contains(":]") => {
                    let name = self.take_until(":]");
                    self.out += &format!("[{name}:]");
                    single = false;
                }
                '\\' => {
                    single = !at_shorthand(self.rest);
                    self.escape(true);
                }
                '-' if can_start_range
                    && !self.rest.starts_with(']')
                    && !self.rest.strip_prefix('\\').is_some_and(at_shorthand) =>
                {
                    self.out.push('-');
                    single = false;
                }
                _ => self.literal(next),
            }
            (first, can_start_range) = (false, single && !ends_range);
        }
    }

    fn group(&mut self) {
        if self.take("?#") {
            self.take_until(")");
            return;
        }
        self.out.push('(');
        if self.take("?(") {
            return self.out += "?(";
        }
        let looks_behind = self.rest.starts_with("?<=") || self.rest.starts_with("?<!");
        if !looks_behind && (self.take("?<") || self.take("?P<")) {
            let name = self.take_until(">");
            self.names.push((name, self.groups));
        } else if self.rest.starts_with('?') {
            return;
        }
        self.groups += 1;
    }
}
