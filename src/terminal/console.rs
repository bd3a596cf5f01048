//! The host that uses the process's standard streams.

use std::cell::{Cell, RefCell};
use std::io::{self, BufRead, BufWriter, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use super::figures::Figures;
use super::keyboard::{await_input, take_key};
use crate::diagnostic::{Severity, render};
use crate::error::{Error, Result};
use crate::interp::{Host, Stream};
use crate::plot::{Figure, Occasion};

/// How long output may wait in the buffer, so that progress shows while a program computes.
const FLUSH_INTERVAL: Duration = Duration::from_millis(30);

thread_local!(pub static FIGURES: RefCell<Figures> = RefCell::default());

/// Something has been written or typed below the last figure, so the next may not replace it.
pub fn screen_has_moved() {
    FIGURES.with_borrow_mut(Figures::screen_has_moved);
}

thread_local!(static IS_MID_LINE: Cell<bool> = const { Cell::new(false) });

/// Ends a line that a program has left open on a terminal, since the prompt would erase it.
pub fn finish_line() {
    if IS_MID_LINE.get() && io::stdout().is_terminal() {
        _ = Console.write(Stream::Output, b"\n");
    }
}

fn output() -> MutexGuard<'static, BufWriter<Stdout>> {
    static OUTPUT: LazyLock<Mutex<BufWriter<Stdout>>> =
        LazyLock::new(|| Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout())));
    OUTPUT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A flush has failed, which the next write has to report.
static IS_STUCK: AtomicBool = AtomicBool::new(false);

fn flush() {
    IS_STUCK.store(output().flush().is_err(), Ordering::Relaxed);
}

/// Why some output could not be written, unless its reader has just gone.
pub fn output_failure() -> Option<io::Error> {
    let failure = output().flush().err();
    failure.filter(|cause| cause.kind() != io::ErrorKind::BrokenPipe)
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
    screen_has_moved();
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
        screen_has_moved();
        if let Some(&last) = bytes.last() {
            IS_MID_LINE.set(last != b'\n');
        }
        match stream {
            Stream::Output => {
                start_flushing();
                let mut output = output();
                if IS_STUCK.load(Ordering::Relaxed) {
                    output.flush()?;
                }
                output.write_all(bytes)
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
        let line = await_input().then(next_line)??;
        IS_MID_LINE.set(false);
        Some(line)
    }

    fn wait_for_key(&mut self) {
        take_key(flush);
    }

    fn show_figure(&mut self, figure: Figure, occasion: Occasion) -> Result<()> {
        let in_color = uses_colour(&io::stdout());
        match occasion {
            Occasion::View => {
                if let Some(picture) =
                    FIGURES.with_borrow_mut(|figures| figures.picture(figure, in_color))?
                {
                    _ = output().write_all(picture.as_bytes());
                    flush();
                }
            }
            Occasion::Discard => {
                if let Some(note) = FIGURES.with_borrow_mut(|figures| figures.keep(figure))? {
                    _ = self.write(Stream::Error, note.as_bytes());
                }
            }
        }
        Ok(())
    }

    fn clear_screen(&mut self) {
        if io::stdout().is_terminal() {
            _ = self.write(Stream::Output, b"\x1b[H\x1b[2J");
            IS_MID_LINE.set(false);
        }
    }
}
