//! Damaged programs, which are highlighted, parsed, resolved and printed back, but never run.

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use libtest_mimic::Failed;
use mini_octave::diagnostic::{Severity, render};
use mini_octave::interp::{Interpreter, Recorder};
use mini_octave::library::LIBRARY;
use mini_octave::syntax::ast::{Expr, StmtKind};
use mini_octave::syntax::{self, KEYWORDS};

use super::campaign;
use super::mutate::mutant;
use crate::golden::sections;
use crate::support::{on_interpreter_thread, project_path};

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "(", ")", "[", "]", "{", "}", "'", "\"", "\\", "...", "\n", "\r\n", "\r", "\t", " ", ",", ";", ":",
    ".", "@", "@(", "@(x) ", "~", "!", "=", "==", "+=", "++", "--", "-", "+", "^", ".^", ".'", "&&", "|",
    "%", "#", "\n%{\n", "\n%}\n", ".(", "0x", "0b1", "1e", "i", "u8", "é", "“", "\u{feff}", "\u{a0}", "\0",
    "\\x", "\\777", "varargin", "varargout", "nargin", " in ", "\\_", "arguments",
];

/// A few lines at a time from the golden programs, and their shorter cases whole.
fn seeds() -> Vec<Vec<u8>> {
    let pattern = project_path("tests/golden/**/*.m");
    let files = glob::glob(&pattern.to_string_lossy()).expect("a pattern");
    let mut seeds = Vec::new();
    for text in files.flatten().flat_map(fs::read_to_string) {
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        seeds.extend(lines.chunks(2).map(<[&str]>::concat));
        seeds.extend(sections(&text).into_iter().map(|(_, case)| case));
        seeds.push(text);
    }
    seeds.retain(|seed| seed.len() < 800);
    seeds.into_iter().map(String::into_bytes).collect()
}

fn expressions(text: &str) -> Vec<Expr> {
    let body = syntax::parse(text, &|_| false).map_or(Vec::new(), |program| program.body);
    let expression = |kind| match kind {
        StmtKind::Expr { expr, .. } => Some(expr),
        _ => None,
    };
    body.into_iter()
        .filter_map(|stmt| expression(stmt.kind))
        .collect()
}

/// Whether the text is a program. Its expressions must print as text that prints the same again,
/// but for the parentheses that Octave's style adds.
fn examine(bytes: &[u8], folder: &Path) -> bool {
    fs::write(folder.join("mutant.m"), bytes).expect("a temporary file");
    let text = String::from_utf8_lossy(bytes);
    syntax::classify(&text);
    for expr in expressions(&text) {
        let printed = format!("x = {}", syntax::unparse(&expr, &text));
        let [again] = &expressions(&printed)[..] else {
            panic!("{printed} does not parse");
        };
        let bare = |text: &str| text.replace(['(', ')', ' '], "");
        assert_eq!(bare(&printed), bare(&syntax::unparse(again, &printed)));
    }
    thread_local!(static INTERPRETER: std::cell::RefCell<Interpreter> =
        Interpreter::new(LIBRARY, Box::new(Recorder::default())).into());
    INTERPRETER.with_borrow_mut(|interp| {
        interp.needs_more_input(&text);
        interp.set_load_path(vec![folder.into()]);
        interp.clear_functions(&|_| true);
        let found = interp.find_function("mutant");
        found
            .map_err(|error| render(&error, Severity::Error, false))
            .is_ok()
    })
}

pub fn source_text() -> Result<(), Failed> {
    on_interpreter_thread(|| {
        let (seeds, scratch) = (seeds(), tempfile::tempdir()?);
        let words = [TOKENS, KEYWORDS].concat();
        campaign(|random, tally| {
            for _ in 0..400 {
                let input = mutant(random, &seeds, &words);
                tally.inputs += 1;
                match catch_unwind(|| examine(&input, scratch.path())) {
                    Ok(is_program) => tally.accepted += usize::from(is_program),
                    Err(_) => tally.findings.push(input.escape_ascii().to_string()),
                }
            }
        })
    })
}
