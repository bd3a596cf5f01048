//! Output, warnings, and errors as programs see them.

use std::fs::File;
use std::io::{ErrorKind, Write};

use indexmap::IndexMap;

use super::Interpreter;
use super::classes::class_of;
use super::host::Stream;
use crate::error::{Cause, Error, Location, Result, Warn};
use crate::format;
use crate::value::{Fields, Struct, StructArray, Tensor, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarningState {
    On,
    Off,
    Error,
}

#[derive(Debug)]
pub struct Warnings {
    /// By identifier. The entry "all" comes first and covers the rest.
    pub states: IndexMap<String, WarningState>,
    pub last_message: String,
    pub last_identifier: String,
}

impl Default for Warnings {
    fn default() -> Warnings {
        Warnings {
            states: IndexMap::from([("all".into(), WarningState::On)]),
            last_message: String::new(),
            last_identifier: String::new(),
        }
    }
}

impl Warnings {
    pub fn state(&self, identifier: &str) -> WarningState {
        *self.states.get(identifier).unwrap_or(&self.states[0])
    }
}

/// Where `diary` copies the standard output.
pub struct Diary {
    pub name: String,
    pub file: Option<File>,
}

impl Default for Diary {
    fn default() -> Diary {
        Diary {
            name: "diary".into(),
            file: None,
        }
    }
}

/// A warning points at the library call or operator that is running.
impl Warn for Interpreter {
    fn warn(&mut self, identifier: &str, message: &str) -> Result<()> {
        let mut warning = Error::with_id(identifier, message);
        match self.warnings.state(identifier) {
            WarningState::Off => {}
            WarningState::Error => return Err(warning),
            WarningState::On if self.is_speculating => return Err(warning),
            WarningState::On => {
                self.warnings.last_message = message.into();
                self.warnings.last_identifier = identifier.into();
                warning.trace = self.backtrace(self.call_site);
                self.report_warning(&warning);
            }
        }
        Ok(())
    }
}

impl Interpreter {
    pub(super) fn report_warning(&mut self, warning: &Error) {
        match &mut self.captured {
            Some(text) => text.extend(format!("warning: {warning}\n").bytes()),
            None => self.host.warn(warning),
        }
    }

    pub fn diary(&mut self) -> &mut Diary {
        self.state()
    }

    pub fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<()> {
        if let Some(text) = &mut self.captured {
            text.extend_from_slice(bytes);
            return Ok(());
        }
        if stream == Stream::Output
            && let Some(file) = &mut self.diary().file
        {
            file.write_all(bytes)
                .map_err(|cause| Error::new(format!("cannot write the diary: {cause}")))?;
        }
        self.host
            .write(stream, bytes)
            .map_err(|cause| match cause.kind() {
                // The reader has seen enough, as `head` does.
                ErrorKind::BrokenPipe => Error::new("").because(Cause::Exit(0)),
                _ => Error::new(format!("cannot write the output: {cause}")),
            })
    }

    /// Writes to standard output.
    pub fn print(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.write(Stream::Output, bytes.as_ref())
    }

    /// Shows `name = value`.
    pub fn display(&mut self, name: &str, value: &Value) -> Result<()> {
        if class_of(value).is_some() {
            return self.display_object(name, value);
        }
        let mut text = Vec::new();
        format::display(&mut text, name, value, &self.style)?;
        self.print(text)
    }

    /// Runs `action` and gives what it printed.
    pub fn capture(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) -> Result<Vec<u8>> {
        let outer = self.captured.replace(Vec::new());
        let outcome = action(self);
        let text = std::mem::replace(&mut self.captured, outer);
        outcome.map(|()| text.unwrap_or_default())
    }

    /// The calls that an error has left, then those that are still running.
    pub fn call_stack(&self, error: &Error) -> StructArray {
        let here = self.backtrace(error.span.unwrap_or(self.call_site));
        let fields: Fields = ["file", "name", "line", "column"].into_iter().collect();
        let entry = |location: &Location| {
            let (line, column) = location.source.position(location.span);
            let file = location
                .source
                .path
                .as_ref()
                .map(|path| path.to_string_lossy().into_owned());
            let name = Value::text(location.name.as_deref()?);
            Some(Struct::new(
                fields.clone(),
                vec![
                    file.unwrap_or_default().into(),
                    name,
                    line.into(),
                    column.into(),
                ],
            ))
        };
        let stack = Tensor::column(error.trace.iter().chain(&here).filter_map(entry).collect());
        StructArray::new(fields, stack)
    }

    /// The struct that `catch` gives, for an error that has reached the running code.
    pub fn error_value(&self, error: &Error) -> Value {
        let parts: [(&str, Value); 3] = [
            ("message", error.message.as_str().into()),
            ("identifier", error.identifier.as_str().into()),
            ("stack", self.call_stack(error).into()),
        ];
        parts.into_iter().collect::<Struct>().into()
    }
}
