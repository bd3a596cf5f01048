//! Reading code a block at a time, from a person or from a pipe.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Cmd, ColorMode, CompletionType, Config, Editor, KeyCode, KeyEvent, Modifiers};

use super::console::{finish_line, next_line, report, screen_has_moved, uses_colour};
use super::editing::Editing;
use super::options::Options;
use crate::diagnostic::Severity;
use crate::error::{Cause, Error, Result};
use crate::interp::Interpreter;

const HISTORY_SIZE: usize = 5000;

const GREETING: &str = concat!(
    "mini-octave ",
    env!("CARGO_PKG_VERSION"),
    ". Type help for help, and Ctrl-D to leave.\n"
);

fn history_file() -> Option<PathBuf> {
    let folder = dirs::data_dir()?.join("mini-octave");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

/// Shows an error and goes on; only `exit` ends the session.
pub fn survive(outcome: Result<()>) -> Result<()> {
    match outcome {
        Err(error) if !matches!(error.cause, Cause::Exit(_)) => {
            finish_line();
            report(&error, Severity::Error);
            Ok(())
        }
        other => other,
    }
}

pub fn run(interp: &mut Interpreter, options: &Options) -> Result<()> {
    if io::stdin().is_terminal() {
        return run_on_terminal(interp, options);
    }
    let settle = |outcome| match options.persist || options.interactive {
        true => survive(outcome),
        false => outcome,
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

fn new_editor(interp: &mut Interpreter) -> rustyline::Result<Editor<Editing<'_>, FileHistory>> {
    let has_colour = uses_colour(&io::stdout());
    let config = Config::builder()
        .max_history_size(HISTORY_SIZE)?
        .completion_type(CompletionType::List)
        .color_mode(if has_colour {
            ColorMode::Enabled
        } else {
            ColorMode::Disabled
        });
    let mut editor = Editor::with_config(config.build())?;
    editor.set_helper(Some(Editing::new(interp, has_colour)));
    editor.bind_sequence(KeyEvent(KeyCode::Enter, Modifiers::ALT), Cmd::Newline);
    Ok(editor)
}

fn run_on_terminal(interp: &mut Interpreter, options: &Options) -> Result<()> {
    if !options.quiet && !options.persist {
        interp.print(GREETING)?;
    }
    let broken = |cause| Error::new(format!("cannot use the terminal: {cause}"));
    let mut editor = new_editor(interp).map_err(broken)?;
    let history = (!options.no_history).then(history_file).flatten();
    history
        .iter()
        .for_each(|file| _ = editor.load_history(file));
    let mut block = String::new();
    while let Some(Editing { interp, .. }) = editor.helper_mut() {
        // A terminal that cannot edit gives a block line by line.
        if !interp.needs_more_input(&block) {
            survive(interp.run_typed(&std::mem::take(&mut block)))?;
        }
        finish_line();
        survive(interp.show_figures())?;
        screen_has_moved();
        interp.host.flush();
        match editor.readline(if block.is_empty() { ">> " } else { ".. " }) {
            Ok(lines) => {
                _ = editor.add_history_entry(lines.trim_end());
                history
                    .iter()
                    .for_each(|file| _ = editor.append_history(file));
                block += &(lines + "\n");
            }
            Err(ReadlineError::Interrupted) => block.clear(),
            Err(ReadlineError::Eof) => break,
            Err(cause) => return Err(broken(cause)),
        }
    }
    Ok(())
}
