//! The command line.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;

use clap::Parser;

use super::console::{Console, FIGURES, output_failure, report};
use super::figures::Figures;
use super::keyboard::{INTERRUPTED, catch_interrupts};
use super::options::Options;
use super::repl;
use crate::diagnostic::Severity;
use crate::error::{Cause, Error, Result};
use crate::interp::{Host, Interpreter, Stream, Tier};
use crate::library::LIBRARY;
use crate::notebook;
use crate::resources::{caps, heap};
use crate::syntax::Source;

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

/// Reports the first syntax error of each file.
fn check(interp: &Interpreter, files: &[PathBuf]) -> Result<()> {
    let mut outcome = Ok(());
    for file in files {
        let unreadable = |cause| Error::new(format!("cannot read '{}': {cause}", file.display()));
        let source = Source::read(file).map_err(unreadable);
        if let Err(error) = source.and_then(|source| interp.parse(&Rc::new(source), None)) {
            report(&error, Severity::Error);
            outcome = Err(Error::new("").because(Cause::Exit(1)));
        }
    }
    outcome
}

/// A second Ctrl-C ends a program that is stuck in one long operation.
fn give_up() {
    std::process::exit(INTERRUPTED);
}

fn run(interp: &mut Interpreter, options: &Options) -> Result<()> {
    if options.install_kernel {
        let folder = notebook::install()?;
        return interp.print(format!("Installed the kernel in {}\n", folder.display()));
    }
    if !options.check.is_empty() {
        return check(interp, &options.check);
    }
    let has_program = !options.eval.is_empty() || !options.program.is_empty();
    let has_prompt = options.persist || !has_program;
    let keeps_workspace = options.kernel.is_some() || has_prompt && io::stdin().is_terminal();
    catch_interrupts(
        interp.interrupt_flag(),
        if keeps_workspace { || {} } else { give_up },
    );
    if let Some(connection_file) = &options.kernel {
        return notebook::serve(interp, connection_file);
    }
    if !has_prompt {
        interp.errors_are_fatal = true;
        return run_program(interp, options);
    }
    repl::survive(run_program(interp, options))?;
    repl::run(interp, options)
}

fn session(options: &Options) -> ExitCode {
    let mut interp = Interpreter::new(LIBRARY, Box::new(Console));
    heap::ring_on_alarm(interp.interrupt_flag());
    interp.arguments.clone_from(&options.program);
    interp.tier = if options.no_jit {
        Tier::Off
    } else {
        options.jit
    };
    interp.set_load_path(options.path.iter().flat_map(std::path::absolute).collect());
    // The program may change its folder.
    let folder = options.figures.iter().flat_map(std::path::absolute).next();
    FIGURES.set(Figures::new(
        folder.map(|folder| (folder, options.figure_format)),
    ));
    if options.profile {
        interp.profiler.resume();
    }
    let mut status = match run(&mut interp, options) {
        Ok(()) => 0,
        Err(error) if let Cause::Exit(status) = error.cause => status,
        Err(error) => {
            report(&error, Severity::Error);
            if error.cause == Cause::Interrupt {
                INTERRUPTED
            } else {
                1
            }
        }
    };
    if options.profile {
        _ = Console.write(Stream::Error, interp.profiler.report(None).as_bytes());
    }
    if let Err(error) = interp.release_figures() {
        report(&error, Severity::Error);
        status = status.max(1);
    }
    interp.finish();
    if let Some(cause) = output_failure() {
        let lost = Error::new(format!("cannot write the output: {cause}"));
        report(&lost, Severity::Error);
        status = status.max(1);
    }
    // The process is about to end, which frees everything faster.
    std::mem::forget(interp);
    ExitCode::from(status as u8)
}

pub fn main() -> ExitCode {
    crate::linalg::lapack::stop_idle_workers();
    caps::reserve_blas_buffers();
    let options = Options::parse();
    let thread = std::thread::Builder::new().stack_size(caps::stack_size());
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
