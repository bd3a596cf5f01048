//! Running the `%!` blocks in a user's file.

use std::path::Path;

use crate::error::{Error, Result};
use crate::interp::{Call, Interpreter};
use crate::library::wording::counted;
use crate::syntax::{Name, Source};
use crate::value::{Value, Values};
use crate::{builtins, ensure};

/// A line that starts with `%!` and a word, and the indented `%!` lines after it.
struct Block<'a> {
    kind: &'a str,
    /// Counted from 0.
    first_line: usize,
    /// What follows the word, without the marks.
    body: String,
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let mut found: Vec<Block> = Vec::new();
    for (number, line) in text.lines().enumerate() {
        let line = line
            .strip_prefix("%!")
            .or_else(|| line.strip_prefix("#!"))
            .unwrap_or_default();
        let rest = line.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let kind = if line.starts_with(['#', '%']) {
            "#"
        } else {
            &line[..line.len() - rest.len()]
        };
        match found.last_mut() {
            _ if !kind.is_empty() => found.push(Block {
                kind,
                first_line: number,
                body: rest.into(),
            }),
            Some(block) => block.body += &format!("\n{line}"),
            None => {}
        }
    }
    found
}

/// Splits off a leading `<pattern>`, which may also be the number of a known bug.
fn split_pattern(body: &str) -> (Option<&str>, &str) {
    match body
        .trim_start_matches(' ')
        .strip_prefix('<')
        .and_then(|rest| rest.split_once('>'))
    {
        Some((pattern, code)) => (Some(pattern), code),
        None => (None, body),
    }
}

/// What an `%!error` or `%!warning` block expects.
struct Expectation<'a> {
    pattern: Option<&'a str>,
    identifier: Option<&'a str>,
}

impl<'a> Expectation<'a> {
    fn split(body: &'a str) -> (Expectation<'a>, &'a str) {
        let (pattern, code) = split_pattern(body);
        let (identifier, code) = match code.trim_start_matches(' ').strip_prefix("id=") {
            Some(rest) => {
                let (identifier, code) =
                    rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
                (Some(identifier), code)
            }
            None => (None, code),
        };
        (
            Expectation {
                pattern,
                identifier,
            },
            code,
        )
    }

    /// Why the error or warning that came is not the expected one.
    fn complaint(
        &self,
        interp: &mut Interpreter,
        kind: &str,
        came: Option<Error>,
    ) -> Result<Option<String>> {
        let Some(came) = came else {
            return Ok(Some(format!("expected: {kind}, but there was none")));
        };
        if let Some(identifier) = self.identifier.filter(|&wanted| wanted != came.identifier) {
            return Ok(Some(format!(
                "expected id={identifier}, but got id={}: {came}",
                came.identifier
            )));
        }
        let Some(pattern) = self.pattern.filter(|pattern| !pattern.is_empty()) else {
            return Ok(None);
        };
        let starts = interp.call_builtin(
            "regexp",
            &mut [came.message.as_str().into(), pattern.into()],
            1,
        )?;
        Ok(starts
            .iter()
            .all(Value::is_empty)
            .then(|| format!("expected <{pattern}>, but got <{came}>")))
    }
}

#[derive(Default)]
struct Tally {
    passed: usize,
    run: usize,
    known_failures: usize,
    skipped: usize,
}

impl Tally {
    fn summary(&self) -> String {
        let mut text = format!(
            "PASSES {} out of {}",
            self.passed,
            counted(self.run, "test")
        );
        if self.known_failures > 0 {
            text += &format!(" ({})", counted(self.known_failures, "known failure"));
        }
        if self.skipped > 0 {
            let skipped = counted(self.skipped, "test");
            text += &format!("\nSkipped {skipped} due to missing features");
        }
        text + "\n"
    }
}

struct Session<'a> {
    interp: &'a mut Interpreter,
    path: &'a Path,
    shared: Vec<(Name, Value)>,
}

impl Session<'_> {
    /// Runs code with the line numbers that it has in the file, and gives its error.
    fn attempt(&mut self, block: &Block, code: &str) -> Result<Option<Error>> {
        let source = Source {
            path: Some(self.path.to_owned()),
            ..Source::inline("\n".repeat(block.first_line) + code)
        };
        Ok(self
            .interp
            .catching(|interp| interp.run_apart(source, &mut self.shared))?
            .err())
    }

    /// Runs a block, and says what went wrong.
    fn complaint(&mut self, block: &Block) -> Result<Option<String>> {
        let (kind, body) = (block.kind, &*block.body);
        let failure = match kind {
            "test" | "xtest" => self.attempt(block, split_pattern(body).1)?,
            "assert" | "fail" => {
                self.attempt(block, &format!("{kind}{}", split_pattern(body).1))?
            }
            "function" => self.attempt(block, &format!("function{body}\nendfunction"))?,
            "shared" => {
                let names = body.split(['\n', '%', '#']).next().unwrap_or_default();
                let names = names
                    .split([' ', '\t', ','])
                    .filter(|name| !name.is_empty());
                self.shared = names.map(|name| (name.into(), Value::empty())).collect();
                self.attempt(block, body.find('\n').map_or("", |end| &body[end..]))?
            }
            "error" => {
                let (expected, code) = Expectation::split(body);
                let error = self.attempt(block, code)?;
                return expected.complaint(self.interp, kind, error);
            }
            "warning" => return self.expect_warning(block),
            _ => return Ok(Some(format!("there is no kind of block named '{kind}'"))),
        };
        Ok(failure.map(|error| error.to_string()))
    }

    fn expect_warning(&mut self, block: &Block) -> Result<Option<String>> {
        let (expected, code) = Expectation::split(&block.body);
        self.interp.warnings.last_message.clear();
        let (path, shared, mut failure) = (self.path, self.shared.clone(), None);
        self.interp.capture(|interp| {
            failure = Session {
                interp,
                path,
                shared,
            }
            .attempt(block, code)?;
            Ok(())
        })?;
        if let Some(error) = failure {
            return Ok(Some(error.to_string()));
        }
        let last = &self.interp.warnings;
        let warning = (!last.last_message.is_empty())
            .then(|| Error::with_id(&last.last_identifier, &last.last_message));
        expected.complaint(self.interp, "warning", warning)
    }

    fn run(&mut self, text: &str, verbosity: &str) -> Result<Tally> {
        let mut tally = Tally::default();
        for block in blocks(text) {
            match block.kind {
                "#" | "demo" | "endfunction" => continue,
                "testif" => {
                    tally.skipped += 1;
                    continue;
                }
                _ => {}
            }
            let shown = format!("***** {}{}\n", block.kind, block.body.trim_end());
            if verbosity == "verbose" {
                self.interp.print(&shown)?;
            }
            let complaint = self.complaint(&block)?;
            // A block that only prepares counts if it fails, so that the failure is not lost.
            if complaint.is_some() || !matches!(block.kind, "shared" | "function") {
                tally.run += 1;
                tally.passed += usize::from(complaint.is_none());
            }
            let Some(complaint) = complaint else { continue };
            let is_known = block.kind == "xtest";
            tally.known_failures += usize::from(is_known);
            if verbosity != "quiet" {
                let shown = if verbosity == "verbose" { "" } else { &shown };
                let verdict = if is_known {
                    "known failure"
                } else {
                    "test failed"
                };
                self.interp.print(format!(
                    "{shown}!!!!! {verdict} at line {}\n{complaint}\n",
                    block.first_line + 1
                ))?;
            }
        }
        Ok(tally)
    }
}

builtins!(
    /// test NAME
    /// test NAME quiet | normal | verbose
    /// OK = test (NAME)
    /// [PASSED, RUN] = test (NAME)
    ///
    /// Run the blocks `%!test`, `%!assert`, `%!error`, `%!warning`, `%!fail` and `%!xtest` of a
    /// file, each with variables of its own. `%!shared` declares variables for the blocks after it
    /// and `%!function` defines a function. `%!testif` is skipped. With results, nothing is shown
    /// unless "normal" or "verbose" is given.
    /// >> f = fopen ("sums.m", "w"); fputs (f, "%!assert (1 + 1, 2)\n"); fclose (f); test sums
    /// PASSES 1 out of 1 test
    #[names("test")]
    fn run_tests(call: &mut Call, name: String, verbosity: Option<String>) -> Result<Values> {
        let nargout = call.nargout;
        let verbosity =
            verbosity
                .as_deref()
                .unwrap_or(if nargout == 0 { "normal" } else { "quiet" });
        ensure!(
            matches!(verbosity, "quiet" | "normal" | "verbose"),
            "test: unknown flag '{verbosity}'"
        );
        let path = call
            .find_file(format!("{name}.m"))
            .or_else(|| call.find_file(&name));
        let path =
            path.ok_or_else(|| Error::new(format!("test: there is no file '{name}' on the path")))?;
        let source = Source::read(&path)
            .map_err(|cause| Error::new(format!("test: cannot read '{name}': {cause}")))?;
        let known: Vec<Name> = call.defined_functions().cloned().collect();
        let mut session = Session {
            interp: call,
            path: &path,
            shared: Vec::new(),
        };
        let tally = session.run(&source.text_with_line_feeds(), verbosity);
        let added: Vec<Name> = call
            .defined_functions()
            .filter(|name| !known.contains(name))
            .cloned()
            .collect();
        call.forget_functions(&added);
        let tally = tally?;
        let results: &[Value] = match nargout {
            0 if tally.run + tally.skipped == 0 => {
                return call
                    .print(format!("????? {} has no tests available\n", path.display()))
                    .map(|()| Values::new());
            }
            0 => return call.print(tally.summary()).map(|()| Values::new()),
            1 => &[(tally.passed + tally.known_failures == tally.run).into()],
            _ => &[tally.passed.into(), tally.run.into()],
        };
        Ok(results.iter().cloned().collect())
    }
);
