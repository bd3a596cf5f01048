//! Errors are values that pick up a location and a call stack on their way out.
//!
//! The identifier and message follow Octave, because programs read them in `catch`.
//! Labels and hints are ours, and appear only when an error is shown.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use crate::syntax::{Name, Source, Span};

pub type Result<T> = std::result::Result<T, Error>;

/// One word wide, so that success stays cheap.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default)]
pub struct Details {
    pub identifier: String,
    pub message: String,
    pub cause: Cause,
    /// Where the error stands in the code that it has not left yet.
    pub span: Option<Span>,
    /// The code that it has left, innermost first.
    pub trace: Vec<Location>,
    /// Remarks on parts of the innermost location's source.
    pub labels: Vec<(Span, String)>,
    pub hints: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cause {
    #[default]
    Raised,
    /// A bad subscript, whose message still lacks the variable's name.
    Subscript,
    /// Wrong arguments to a library function, which still lacks the function's usage.
    Usage,
    Interrupt,
    Exit(i32),
}

#[derive(Clone, Debug)]
pub struct Location {
    pub source: Rc<Source>,
    pub span: Span,
    /// The function or script file; `None` for typed or evaluated code.
    pub name: Option<Name>,
}

impl Error {
    #[cold]
    pub fn new(message: impl Into<String>) -> Error {
        Error::with_id("", message)
    }

    #[cold]
    pub fn with_id(identifier: impl Into<String>, message: impl Into<String>) -> Error {
        Error(Box::new(Details {
            identifier: identifier.into(),
            message: message.into(),
            ..Details::default()
        }))
    }

    /// A library function was called with the wrong arguments. The caller adds its usage.
    pub fn usage() -> Error {
        Error::with_id("Octave:invalid-fun-call", "Invalid call").because(Cause::Usage)
    }

    pub fn out_of_memory() -> Error {
        Error::with_id(
            "Octave:bad-alloc",
            "out of memory or dimension too large for Octave's index type",
        )
    }

    pub fn nonconformant(what: &str, left: impl fmt::Display, right: impl fmt::Display) -> Error {
        Error::with_id(
            "Octave:nonconformant-args",
            format!("{what}: nonconformant arguments (op1 is {left}, op2 is {right})"),
        )
    }

    pub fn because(mut self, cause: Cause) -> Error {
        self.cause = cause;
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Error {
        self.hints.push(hint.into());
        self
    }

    pub fn label(mut self, span: Span, text: impl Into<String>) -> Error {
        self.labels.push((span, text.into()));
        self
    }

    /// Sets the span unless a narrower one is set already.
    #[cold]
    pub fn at(mut self, span: Span) -> Error {
        self.span.get_or_insert(span);
        self
    }

    /// Records that the error leaves the code of `source`.
    #[cold]
    pub fn leaving(mut self, source: &Rc<Source>, name: Option<&Name>) -> Error {
        if let Some(span) = self.span.take() {
            self.trace.push(Location {
                source: source.clone(),
                span,
                name: name.cloned(),
            });
        }
        self
    }

    /// Turns "index (4): out of bound" into "x(4): out of bound".
    #[cold]
    pub fn naming(mut self, variable: &str) -> Error {
        if self.cause == Cause::Subscript {
            self.message = self.message.replacen("index ", variable, 1);
            self.cause = Cause::Raised;
        }
        self
    }

    /// Ctrl-C and `exit` pass through `try`.
    pub fn is_catchable(&self) -> bool {
        !matches!(self.cause, Cause::Interrupt | Cause::Exit(_))
    }
}

impl Deref for Error {
    type Target = Details;
    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Error {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Adds a span to the error of a result.
pub trait At {
    fn at(self, span: Span) -> Self;
}

impl<T> At for Result<T> {
    #[inline]
    fn at(self, span: Span) -> Self {
        self.map_err(|error| error.at(span))
    }
}

/// Receives warnings. It fails when the program has turned that warning into an error.
pub trait Warn {
    fn warn(&mut self, identifier: &str, message: &str) -> Result<()>;
}

/// Returns an error with a formatted message and an optional identifier:
/// `bail!("bad {x}")`, `bail!(id: "Octave:some-id", "bad {x}")`.
#[macro_export]
macro_rules! bail {
    (id: $id:expr, $($message:tt)+) => {
        return Err($crate::error::Error::with_id($id, format!($($message)+)))
    };
    ($($message:tt)+) => {
        return Err($crate::error::Error::new(format!($($message)+)))
    };
}

/// [`bail!`] unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            $crate::bail!($($message)+);
        }
    }};
}
