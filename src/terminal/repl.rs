//! Reading code a block at a time, from a person or from a pipe.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::console::{next_line, report, screen_has_moved};
use crate::diagnostic::Severity;
use crate::error::{Cause, Error, Result};
use crate::interp::Interpreter;

fn history_file() -> Option<PathBuf> {
    let folder = dirs::data_dir()?.join("mini-octave");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

/// Shows an error and goes on; only `exit` ends the session.
pub fn survive(outcome: Result<()>) -> Result<()> {
    match outcome {
        Err(error) if !matches!(error.cause, Cause::Exit(_)) => {
            report(&error, Severity::Error);
            Ok(())
        }
        other => other,
    }
}

pub fn run(interp: &mut Interpreter, stop_at_error: bool) -> Result<()> {
    if io::stdin().is_terminal() {
        return run_on_terminal(interp);
    }
    let settle = |outcome| {
        if stop_at_error {
            outcome
        } else {
            survive(outcome)
        }
    };
    let mut block = String::new();
    while let Some(line) = next_line() {
        block += &line;
        block.push('\n');
        if !interp.needs_more_input(&block) {
            settle(interp.run_text(&std::mem::take(&mut block)))?;
        }
    }
    settle(interp.run_text(&block))
}

fn run_on_terminal(interp: &mut Interpreter) -> Result<()> {
    let broken = |cause| Error::new(format!("cannot use the terminal: {cause}"));
    let mut editor = DefaultEditor::new().map_err(broken)?;
    let history = history_file();
    history
        .iter()
        .for_each(|file| _ = editor.load_history(file));
    let mut block = String::new();
    loop {
        survive(interp.show_figures())?;
        screen_has_moved();
        interp.host.flush();
        match editor.readline(if block.is_empty() { ">> " } else { ".. " }) {
            Ok(line) => block += &(line + "\n"),
            Err(ReadlineError::Interrupted) => block.clear(),
            Err(ReadlineError::Eof) => return Ok(()),
            Err(cause) => return Err(broken(cause)),
        }
        if !interp.needs_more_input(&block) {
            _ = editor.add_history_entry(block.trim_end());
            history
                .iter()
                .for_each(|file| _ = editor.append_history(file));
            survive(interp.run_text(&std::mem::take(&mut block)))?;
        }
    }
}
