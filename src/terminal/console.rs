//! The host that uses the process's standard streams.

use std::io::{self, BufRead, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use crate::diagnostic::{Severity, render};
use crate::error::Error;
use crate::interp::{Host, Stream};

/// How long output may wait in the buffer, so that progress shows while a program computes.
const FLUSH_INTERVAL: Duration = Duration::from_millis(30);

fn output() -> MutexGuard<'static, BufWriter<Stdout>> {
    static OUTPUT: LazyLock<Mutex<BufWriter<Stdout>>> =
        LazyLock::new(|| Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout())));
    OUTPUT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn flush() {
    // A failure shows again at the next write, which can report it.
    _ = output().flush();
}

fn start_flushing() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        _ = std::thread::Builder::new().spawn(|| {
            loop {
                std::thread::sleep(FLUSH_INTERVAL);
                flush();
            }
        });
    });
}

pub fn uses_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

pub fn report(error: &Error, severity: Severity) {
    let text = render(error, severity, uses_colour(&io::stderr()));
    _ = Console.write(Stream::Error, text.as_bytes());
}

/// A line of standard input without its end; `None` when the input is over.
pub fn next_line() -> Option<String> {
    let mut line = Vec::new();
    io::stdin()
        .lock()
        .read_until(b'\n', &mut line)
        .ok()
        .filter(|&count| count > 0)?;
    Some(
        encoding_rs::UTF_8
            .decode(&line)
            .0
            .trim_end_matches(['\r', '\n'])
            .to_owned(),
    )
}

pub struct Console;

impl Host for Console {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        match stream {
            Stream::Output => {
                start_flushing();
                output().write_all(bytes)
            }
            Stream::Error => {
                flush();
                io::stderr().write_all(bytes)
            }
        }
    }

    fn flush(&mut self) {
        flush();
    }

    fn warn(&mut self, warning: &Error) {
        report(warning, Severity::Warning);
    }

    fn read_line(&mut self, prompt: &str) -> Option<String> {
        self.write(Stream::Output, prompt.as_bytes()).ok()?;
        flush();
        next_line()
    }

    fn wait_for_key(&mut self) {
        flush();
        if io::stdin().is_terminal() {
            next_line();
        }
    }

    fn clear_screen(&mut self) {
        if io::stdout().is_terminal() {
            _ = self.write(Stream::Output, b"\x1b[H\x1b[2J");
        }
    }
}
