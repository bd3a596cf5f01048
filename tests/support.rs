//! Running the binary and comparing what it prints.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use libtest_mimic::Failed;
use mini_octave::interp::STACK_SIZE;

pub fn project_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn run_in(folder: &Path, args: &[&str], stdin: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mini-octave"));
    run_command(command.args(args).current_dir(folder), stdin)
}

pub fn run_command(command: &mut Command, stdin: &str) -> Outcome {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("the binary starts");
    // A program that ends early need not read all of its input.
    _ = child
        .stdin
        .take()
        .expect("stdin is piped")
        .write_all(stdin.as_bytes());
    let output = child.wait_with_output().expect("the binary ends");
    Outcome {
        status: output.status.code(),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

/// Runs the binary in a new folder that holds `files`.
pub fn run_with(files: &[(&str, &str)], args: &[&str], stdin: &str) -> Outcome {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().expect("it is in the folder")).expect("a subfolder");
        std::fs::write(path, text).expect("a temporary file");
    }
    run_in(folder.path(), args, stdin)
}

pub fn expect_text(expected: &str, actual: &str) -> Result<(), Failed> {
    if expected == actual {
        return Ok(());
    }
    let diff = similar::TextDiff::from_lines(expected, actual);
    Err(diff
        .unified_diff()
        .header("expected", "actual")
        .to_string()
        .into())
}

/// Compares with a file of the project, which `BLESS=1` rewrites instead.
pub fn expect_file(relative: &str, actual: &str) -> Result<(), Failed> {
    let path = project_path(relative);
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&path, actual)?;
    }
    expect_text(&std::fs::read_to_string(path)?, actual)
}

impl Outcome {
    /// It succeeded and printed exactly `expected`.
    pub fn expect(&self, expected: &str) -> Result<(), Failed> {
        if self.status != Some(0) {
            return Err(format!("status {:?}\n{}", self.status, self.stderr).into());
        }
        expect_text(expected, &self.stdout)
    }
}

/// A trial for each function, named `group/function`.
#[macro_export]
macro_rules! trials_of {
    ($group:literal: $($test:ident),+ $(,)?) => {
        vec![$(libtest_mimic::Trial::test(concat!($group, "/", stringify!($test)), $test)),+]
    };
}

/// The binary, to be run under these options of the shell's `ulimit`.
pub fn capped(caps: &[(&str, u64)]) -> Command {
    let limit = |(option, size): &(&str, u64)| format!("ulimit {option} {size} && ");
    let limits: String = caps.iter().map(limit).collect();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -c 0 && {limits}exec \"$@\""), "sh"]);
    shell.arg(env!("CARGO_BIN_EXE_mini-octave"));
    shell
}

/// Runs a test that uses the library directly, on a stack as large as the binary's.
pub fn on_interpreter_thread(
    test: impl FnOnce() -> Result<(), Failed> + Send + 'static,
) -> Result<(), Failed> {
    let thread = std::thread::Builder::new().stack_size(STACK_SIZE);
    thread.spawn(test)?.join().map_err(|_| "it panicked")?
}

/// A number from the environment.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

/// Random choices that are the same on every machine.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 11) as usize % count
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }
}
