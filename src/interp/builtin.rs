//! A library function, and the context of a call to one.

use std::ops::{Deref, DerefMut};

use super::Interpreter;
use crate::error::{Cause, Error, Result};
use crate::ops::Kernel;
use crate::syntax::{Name, Span};
use crate::value::{Value, Values};

/// Takes the arguments, which it may move out of, and appends the results.
pub type NativeFn = fn(&mut Call, &mut [Value], &mut Values) -> Result<()>;

#[derive(Debug)]
pub struct Builtin {
    /// The name, then its aliases.
    pub names: &'static [&'static str],
    /// See [`Builtin::help_lines`].
    pub help: &'static str,
    pub body: Body,
    /// The function on real scalars, for callers that can skip the general path.
    pub kernel: Option<Kernel>,
    /// The random number that a call without arguments gives, for the same callers.
    pub draw: Option<fn(&mut Call) -> f64>,
}

#[derive(Clone, Copy, Debug)]
pub enum Body {
    Native(NativeFn),
    /// The text of a function file, whose opening comment is the help.
    Source(&'static str),
}

impl Builtin {
    /// A row for a table of related functions. [`adapt!`](crate::adapt) makes `run`.
    pub const fn new(names: &'static [&'static str], help: &'static str, run: NativeFn) -> Builtin {
        Builtin {
            names,
            help,
            body: Body::Native(run),
            kernel: None,
            draw: None,
        }
    }

    /// A function written in Octave: `Builtin::source(&["fzero"], include_str!("fzero.m"))`.
    pub const fn source(names: &'static [&'static str], text: &'static str) -> Builtin {
        Builtin {
            names,
            help: text,
            body: Body::Source(text),
            kernel: None,
            draw: None,
        }
    }

    pub const fn with_kernel(self, kernel: Kernel) -> Builtin {
        Builtin {
            kernel: Some(kernel),
            ..self
        }
    }

    pub const fn with_draw(self, draw: fn(&mut Call) -> f64) -> Builtin {
        Builtin {
            draw: Some(draw),
            ..self
        }
    }

    /// The ways to call it, a blank line, a description, and examples: each `>> code` line is
    /// followed by what it prints.
    pub fn help_lines(&self) -> impl Iterator<Item = &'static str> {
        let is_source = matches!(self.body, Body::Source(_));
        let lines = self.help.lines().map_while(move |line| match is_source {
            true => line.strip_prefix('%'),
            false => Some(line),
        });
        lines.map(|line| line.strip_prefix(' ').unwrap_or(line))
    }

    /// The part of the help between the ways to call it and the examples.
    pub fn description(&self) -> String {
        let lines = self
            .help_lines()
            .skip_while(|line| !line.is_empty())
            .skip(1);
        lines
            .take_while(|line| !line.starts_with(">> "))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// The error for a call with the wrong arguments.
    pub fn usage_error(&self, name: &str) -> Error {
        let forms = self.help_lines().take_while(|line| !line.is_empty());
        let forms: String = forms.map(|form| format!("\n -- {form}")).collect();
        let message = format!("Invalid call to {name}.  Correct usage is:\n{forms}");
        Error::with_id("Octave:invalid-fun-call", message)
    }
}

/// A library function under one of its names.
#[derive(Clone, Copy, Debug)]
pub struct Native {
    pub builtin: &'static Builtin,
    pub name: &'static &'static str,
}

/// What a caller wants from a call.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request<'a> {
    pub nargout: usize,
    /// In `[a, ~] = f()`, the variables on the left.
    pub targets: &'a [Option<Name>],
    pub span: Span,
}

impl Request<'_> {
    #[inline]
    pub fn new(nargout: usize, span: Span) -> Self {
        Request {
            nargout,
            targets: &[],
            span,
        }
    }
}

/// The context of a call to a library function. It dereferences to the interpreter.
pub struct Call<'a> {
    pub interp: &'a mut Interpreter,
    /// The name by which the function was called, for messages.
    pub name: &'static str,
    pub nargout: usize,
    /// In `[a, ~] = f()`, the variables on the left.
    pub targets: &'a [Option<Name>],
}

impl Deref for Call<'_> {
    type Target = Interpreter;

    #[inline]
    fn deref(&self) -> &Interpreter {
        self.interp
    }
}

impl DerefMut for Call<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Interpreter {
        self.interp
    }
}

impl Native {
    #[inline]
    pub(super) fn explain(self, error: Error) -> Error {
        match error.cause {
            Cause::Usage => self.builtin.usage_error(self.name),
            // A subscript that failed in here is not the caller's to name.
            Cause::Subscript => error.because(Cause::Raised),
            _ => error,
        }
    }
}
