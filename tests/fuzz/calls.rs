//! Every library function, called with the wrong counts, classes, shapes and sizes.
//!
//! Half of the calls are made up. The others are the example in the function's help with one
//! argument changed, which gets past the first checks.

use libtest_mimic::Trial;
use mini_octave::interp::Builtin;
use mini_octave::library::LIBRARY;

use super::{campaign, sandbox};
use crate::support::Random;

/// No text here can name a file outside the scratch folder.
#[rustfmt::skip]
const ARGUMENTS: &[&str] = &[
    "[]", "[]", "0", "1", "1", "2", "2", "3", "-1", "0.5", "NaN", "Inf", "-Inf", "1e10", "-1e10", "2^63", "1e300",
    "[1 2 3]", "[1;2]", "[1 2;3 4]", "magic(3)", "[1 2 3;4 5 6]", "[3 1]", "[0 0]", "[-1 2]", "[1 1 1 1]",
    "[1 NaN 3]", "[NaN 1;Inf 2]", "[0 Inf]", "[1e10 1e10]", "[-1e308 1e308]", "1:4", "eye(2)", "zeros(2)",
    "zeros(0,3)", "zeros(3,0)", "zeros(1,0)", "zeros(0,1)", "zeros(2,0,2)", "ones(2,2,2)", "ones(1,1,3)",
    "'a'", "''", "'abc'", "'é'", "char(200)", "['ab';'cd']", "char(zeros(0,3))", "repmat('a',[1 2 2])",
    "{}", "{1,2}", "{[]}", "{'a','b'}", "{'';['a';'b']}", "cell(0,2)", "{{1}}",
    "struct()", "struct('a',1)", "struct('a',{})", "struct('a',{1,'b'})", "containers.Map()",
    "@sin", "@(varargin) []", "@(varargin) NaN", "@(varargin) [1 2 3]", "@(varargin) 'a'",
    "true", "false", "[true false]", "int8([1 -128])", "uint8(3)", "int32([])", "intmax('int64')",
    "intmin('int64')", "intmax('uint64')", "single(2)", "single([1 2;3 4])", "1+2i", "[1i 2;3 4]",
    "zeros(0,1e10)", "zeros(1e10,0)", "1:1e10", "sparse(1e5,1e5)", "sparse(1e10,1)",
    "complex(NaN,Inf)", "sparse([1 0;0 2])", "sparse(2,3)", "sparse(0,0)", "sparse([1i NaN])", "sparse(true)",
];

/// These wait, end the program or run files. Of the system's functions only [`HARMLESS`] are called.
#[rustfmt::skip]
const UNRULY: &[&str] = &["exit", "quit", "atexit", "pause", "keyboard", "diary", "run", "source", "test", "max_recursion_depth"];

#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "OCTAVE_VERSION", "version", "compare_versions", "verLessThan", "computer", "isunix", "getenv", "isenv",
    "setenv", "unsetenv", "nproc", "getpid", "pwd", "isfile", "isfolder", "confirm_recursive_rmdir",
    "fullfile", "fileparts", "filesep", "pathsep", "tempdir", "tempname", "is_absolute_filename",
    "make_absolute_filename", "canonicalize_file_name", "tilde_expand", "addpath", "rmpath", "path",
    "genpath", "rehash", "pkg", "dir", "glob", "readdir", "stat",
];

/// With a changed limit their examples diverge, and three nested integrals take long to give up.
const SLOW_EXAMPLES: &[&str] = &["integral3", "triplequad"];

fn left_out() -> Vec<&'static str> {
    let system = LIBRARY.topics.iter().find(|topic| topic.0 == "The system");
    let builtins = system.expect("the topic").1.iter().copied().flatten();
    let names = builtins.flat_map(|builtin| builtin.names);
    let risky = names.filter(|name| !HARMLESS.contains(name));
    risky.chain(UNRULY).copied().collect()
}

/// Where the arguments are in the call whose bracket opens `code[open..]`.
fn argument_spans(code: &str, open: usize) -> Vec<std::ops::Range<usize>> {
    let (mut spans, mut start, mut depth, mut in_text) = (Vec::new(), open + 1, 0, false);
    for (at, byte) in code.bytes().enumerate().skip(open) {
        match byte {
            b'"' => in_text = !in_text,
            _ if in_text => {}
            b'(' | b'[' | b'{' => depth += 1,
            b',' | b')' if depth == 1 => {
                spans.push(std::mem::replace(&mut start, at + 1)..at);
                if byte == b')' {
                    break;
                }
            }
            b')' | b']' | b'}' => depth -= 1,
            _ => {}
        }
    }
    spans
}

struct Subject {
    names: &'static [&'static str],
    example: String,
    /// The quoted words in its help.
    options: Vec<String>,
}

impl Subject {
    fn new(builtin: &Builtin, left_out: &[&str]) -> Option<Subject> {
        let is_safe = |text: &str| {
            let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
            !words.any(|word| left_out.contains(&word))
        };
        let is_word = |text: &str| text.chars().all(|c| c.is_alphanumeric() || c == '-');
        let quoted = builtin.help.split('"').skip(1).step_by(2);
        let lines = builtin.help_lines();
        let example = lines.filter_map(|line| line.strip_prefix(">> "));
        is_safe(&builtin.names.join(" ")).then(|| Subject {
            names: builtin.names,
            example: Some(example.collect::<Vec<_>>().join("\n"))
                .filter(|code| is_safe(code) && !SLOW_EXAMPLES.contains(&builtin.names[0]))
                .unwrap_or_default(),
            options: quoted
                .filter(|text| is_word(text) && is_safe(text))
                .map(|word| format!("'{word}'"))
                .collect(),
        })
    }

    fn argument(&self, random: &mut Random) -> String {
        match random.below(5) {
            0 if !self.options.is_empty() => random.pick(&self.options).clone(),
            _ => random.pick(ARGUMENTS).to_string(),
        }
    }

    fn made_up_call(&self, random: &mut Random) -> String {
        let mut arguments = Vec::new();
        for _ in 0..*random.pick(&[0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6]) {
            // Many functions go no further unless their arguments agree in size.
            arguments.push(match arguments.last() {
                Some(last) if random.below(4) == 0 => String::clone(last),
                _ => self.argument(random),
            });
        }
        let outputs = [
            "",
            "",
            "x = ",
            "x = ",
            "[x, y] = ",
            "[x, y, z] = ",
            "[x{1:7}] = ",
        ];
        let (outputs, name) = (random.pick(&outputs), random.pick(self.names));
        format!("{outputs}{name} ({})", arguments.join(", "))
    }

    fn changed_example(&self, random: &mut Random) -> Option<String> {
        let call = format!("{} (", self.names[0]);
        let open = self.example.find(&call)? + call.len() - 1;
        let spans = argument_spans(&self.example, open);
        let (last, mut code) = (spans.last()?.end, self.example.clone());
        let (span, new) = (random.pick(&spans).clone(), self.argument(random));
        match random.below(6) {
            0 => code.insert_str(last, &format!(", {new}")),
            1 => code.insert_str(last, &format!(", {new}, {}", self.argument(random))),
            _ => code.replace_range(span, &new),
        }
        Some(code)
    }

    /// They depend on the name and the round alone, so a new function leaves the others' calls alone.
    fn calls(&self, round: u64) -> [Vec<u8>; 6] {
        let mix = |seed: u64, byte| seed.wrapping_mul(31).wrapping_add(u64::from(byte));
        let random = &mut Random::new(self.names[0].bytes().fold(round, mix));
        std::array::from_fn(|k| {
            let changed = (k % 2 == 0).then(|| self.changed_example(random)).flatten();
            changed.unwrap_or_else(|| self.made_up_call(random)).into()
        })
    }
}

/// A figure is only laid out when it is drawn.
const DRAWING: &str = "close all; eval(fileread(file));
    if ~isempty(get(0, 'children')), print('-dsvg', 'figure.svg'); end";

pub fn trials() -> Vec<Trial> {
    let trial = |&(title, tables): &(&'static str, &'static [&'static [Builtin]])| {
        let name = title.to_lowercase().replace(',', "").replace(' ', "-");
        Trial::test(format!("fuzz/calls/{name}"), move || {
            let (left_out, builtins) = (left_out(), tables.iter().copied().flatten());
            let subjects: Vec<_> = builtins
                .filter_map(|builtin| Subject::new(builtin, &left_out))
                .collect();
            let attempt = match title {
                "Plotting" => DRAWING,
                _ => "eval(fileread(file));",
            };
            campaign(|random, tally| {
                let round = random.below(usize::MAX) as u64;
                let calls: Vec<_> = subjects
                    .iter()
                    .flat_map(|subject| subject.calls(round))
                    .collect();
                sandbox::try_each(attempt, &calls, tally);
            })
        })
    };
    LIBRARY.topics.iter().map(trial).collect()
}
