//! Feeding inputs to the binary in a scratch folder, under caps on memory, processor time and files.

use std::fmt::Display;
use std::fs;
use std::process::Stdio;

use super::Tally;
use crate::support::capped;

/// Marks on standard error tell which input is running, and which gave no error.
const DRIVER: &str = r#"
warning('off');
for k = str2double(argv(){1}):str2double(argv(){2})
  fprintf(stderr, "\n@input %d\n", k);
  try, attempt(sprintf('inputs/%d', k), k); fputs(stderr, "\n@accepted\n"); end
end
fputs(stderr, "\n@input done\n");
"#;

/// `said` is the number of an input, and then what the binary wrote about it.
fn describe(fate: impl Display, said: &str, inputs: &[Vec<u8>]) -> String {
    let lines: Vec<_> = said
        .lines()
        .filter(|line| !line.is_empty())
        .take(3)
        .collect();
    let input = lines
        .first()
        .and_then(|k| inputs.get(k.parse::<usize>().ok()?));
    let input = input.map_or(&[][..], Vec::as_slice).escape_ascii();
    format!("{fate} at input {}\n    {input}", lines.join(": "))
}

/// Runs `attempt` on each input. It is Octave code that sees the input's `file` and its number `k`.
pub fn try_each(attempt: &str, inputs: &[Vec<u8>], tally: &mut Tally) {
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let write = |name: &str, bytes: &[u8]| {
        fs::write(scratch.path().join(name), bytes).expect("a temporary file")
    };
    fs::create_dir(scratch.path().join("inputs")).expect("a subfolder");
    write("driver.m", DRIVER.as_bytes());
    let function = format!("function attempt(file, k)\n{attempt}\nend\n");
    write("attempt.m", function.as_bytes());
    for (number, input) in inputs.iter().enumerate() {
        write(&format!("inputs/{number}"), input);
    }
    // A long run looks for slow inputs too; the quick sample must pass on any machine.
    let seconds = if super::duration().is_zero() { 120 } else { 3 };
    let mut first = 0;
    while first < inputs.len() {
        let output = capped(&[("-v", 1_000_000), ("-S -t", seconds), ("-f", 100_000)])
            .args(["driver.m".into(), first.to_string()])
            .arg((inputs.len() - 1).to_string())
            .current_dir(scratch.path())
            .envs([("HOME", scratch.path()), ("TMPDIR", scratch.path())])
            .stdout(Stdio::null())
            .output()
            .expect("the binary runs");
        let marks = String::from_utf8_lossy(&output.stderr);
        tally.accepted += marks.matches("\n@accepted\n").count();
        // The interpreter turns a panic into an error and goes on.
        let reports = marks
            .split("\n@input ")
            .filter(|said| said.contains("panicked at"));
        tally
            .findings
            .extend(reports.map(|said| describe("panic", said, inputs)));
        let last = marks.rsplit("\n@input ").next().unwrap_or_default();
        let number = last.lines().next().unwrap_or_default();
        if number == "done" && output.status.success() {
            break;
        }
        let culprit = number.parse().unwrap_or(inputs.len() - 1);
        // The inputs before it may have used up the time.
        if output.status.to_string().contains("SIGXCPU") && culprit > first {
            first = culprit;
            continue;
        }
        tally.findings.push(describe(output.status, last, inputs));
        first = culprit + 1;
    }
    tally.inputs += inputs.len();
}
