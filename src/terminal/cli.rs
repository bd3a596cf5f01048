//! The command line.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use clap::Parser;

use super::console::{Console, FIGURES, report};
use super::figures::Figures;
use super::repl;
use crate::diagnostic::Severity;
use crate::error::{Cause, Error, Result};
use crate::interp::{Interpreter, STACK_SIZE, Tier};
use crate::library::LIBRARY;
use crate::plot::Format;

/// Runs GNU Octave programs, fast. With no file, it reads code from standard input.
#[derive(Debug, Parser)]
#[command(name = "mini-octave", version)]
struct Options {
    /// Run CODE
    #[arg(long, value_name = "CODE", allow_hyphen_values = true)]
    eval: Vec<String>,

    /// Go on to the prompt afterwards
    #[arg(long)]
    persist: bool,

    /// Search DIR for functions and data
    #[arg(long, short, value_name = "DIR")]
    path: Vec<PathBuf>,

    /// Run everything in the tree-walker
    #[arg(long)]
    no_jit: bool,

    /// When to compile to machine code
    #[arg(long, value_enum, default_value_t, hide = true)]
    jit: Tier,

    /// Save each figure in DIR before it is cleared, replaced or closed, and at exit
    #[arg(long, value_name = "DIR")]
    figures: Option<PathBuf>,

    /// The format of those files: png, svg or pdf
    #[arg(
        long,
        value_name = "FORMAT",
        default_value = "png",
        requires = "figures"
    )]
    #[arg(value_parser = |name: &str| Format::named(name).ok_or("it must be png, svg or pdf"))]
    figure_format: Format,

    /// A script, and the arguments that it finds in `argv ()`
    #[arg(value_name = "FILE [ARGS]", trailing_var_arg = true)]
    program: Vec<String>,
}

fn run_program(interp: &mut Interpreter, options: &Options) -> Result<()> {
    for code in &options.eval {
        interp.run_text(code)?;
    }
    let Some(file) = options.program.first() else {
        return Ok(());
    };
    let path = std::path::absolute(file).unwrap_or_else(|_| PathBuf::from(file));
    if !path.is_file() {
        return Err(Error::new(format!("could not open file {file}")));
    }
    interp.set_script_folder(path.parent().map(Path::to_owned).unwrap_or_default());
    interp.run_file(&path)
}

fn run(interp: &mut Interpreter, options: &Options) -> Result<()> {
    let has_program = !options.eval.is_empty() || !options.program.is_empty();
    if has_program && !options.persist {
        interp.errors_are_fatal = true;
        return run_program(interp, options);
    }
    let interrupt = interp.interrupt_flag();
    _ = ctrlc::set_handler(move || interrupt.store(true, Ordering::Relaxed));
    repl::survive(run_program(interp, options))?;
    repl::run(interp, !options.persist)
}

fn session(options: &Options) -> ExitCode {
    let mut interp = Interpreter::new(LIBRARY, Box::new(Console));
    interp.arguments.clone_from(&options.program);
    interp.set_load_path(options.path.iter().flat_map(std::path::absolute).collect());
    interp.tier = if options.no_jit {
        Tier::Off
    } else {
        options.jit
    };
    // The program may change its folder.
    let folder = options.figures.iter().flat_map(std::path::absolute).next();
    FIGURES.set(Figures::new(
        folder.map(|folder| (folder, options.figure_format)),
    ));
    let mut status = match run(&mut interp, options) {
        Ok(()) => 0,
        Err(error) if let Cause::Exit(status) = error.cause => status,
        Err(error) => {
            report(&error, Severity::Error);
            1
        }
    };
    if let Err(error) = interp.release_figures() {
        report(&error, Severity::Error);
        status = status.max(1);
    }
    interp.finish();
    // The process is about to end, which frees everything faster.
    std::mem::forget(interp);
    ExitCode::from(status as u8)
}

pub fn main() -> ExitCode {
    let options = Options::parse();
    let thread = std::thread::Builder::new().stack_size(STACK_SIZE);
    match thread.spawn(move || session(&options)) {
        Ok(running) => running.join().unwrap_or(ExitCode::FAILURE),
        Err(cause) => {
            report(
                &Error::new(format!("cannot start: {cause}")),
                Severity::Error,
            );
            ExitCode::FAILURE
        }
    }
}
