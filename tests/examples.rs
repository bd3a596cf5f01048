//! The examples in the library's help. Blank lines and trailing spaces do not count.

use std::collections::HashSet;

use libtest_mimic::{Failed, Trial};
use mini_octave::interp::Builtin;
use mini_octave::library::LIBRARY;

use crate::support::{expect_text, run_with};

fn compact<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let lines = lines.map(str::trim_end).filter(|line| !line.is_empty());
    lines.flat_map(|line| [line, "\n"]).collect()
}

fn check_example(builtin: &Builtin) -> Result<(), Failed> {
    let example = || {
        builtin
            .help_lines()
            .skip_while(|line| !line.starts_with(">> "))
    };
    let code = compact(example().filter_map(|line| line.strip_prefix(">> ")));
    if code.is_empty() {
        return Err("the help has no example".into());
    }
    let outcome = run_with(&[], &["--eval", &code], "");
    if outcome.status != Some(0) {
        return Err(outcome.stderr.into());
    }
    let expected = compact(example().filter(|line| !line.starts_with(">> ")));
    expect_text(&expected, &compact(outcome.stdout.lines()))
}

fn each_name_is_declared_once() -> Result<(), Failed> {
    let mut seen = HashSet::new();
    let names = LIBRARY.builtins().flat_map(|builtin| builtin.names);
    let repeated: Vec<_> = names.filter(|name| !seen.insert(**name)).collect();
    if repeated.is_empty() {
        Ok(())
    } else {
        Err(format!("declared twice: {repeated:?}").into())
    }
}

pub fn trials() -> Vec<Trial> {
    let example = |builtin: &'static Builtin| {
        Trial::test(format!("example/{}", builtin.names[0]), || {
            check_example(builtin)
        })
    };
    let once = Trial::test(
        "library/each-name-is-declared-once",
        each_name_is_declared_once,
    );
    LIBRARY.builtins().map(example).chain([once]).collect()
}
