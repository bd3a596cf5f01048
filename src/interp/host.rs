//! What the interpreter needs from the program that runs it: a terminal, a notebook or a test.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use crate::error::{Error, Result};
use crate::plot::{Figure, Occasion};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

pub trait Host {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()>;

    fn flush(&mut self) {}

    /// Shows a warning, which has a message and a call stack like an error.
    fn warn(&mut self, warning: &Error) {
        _ = self.write(Stream::Error, format!("warning: {warning}\n").as_bytes());
    }

    /// Shows the prompt and reads a line without its end. `None` when the input is over.
    fn read_line(&mut self, prompt: &str) -> Option<String> {
        _ = self.write(Stream::Output, prompt.as_bytes());
        None
    }

    /// Waits for a key, if there is someone to press one.
    fn wait_for_key(&mut self) {}

    fn clear_screen(&mut self) {}

    /// Offers a figure that has changed since the last such occasion. Nothing is drawn unless the
    /// host asks the figure for a picture.
    fn show_figure(&mut self, _figure: Figure, _occasion: Occasion) -> Result<()> {
        Ok(())
    }
}

/// A host that keeps what is written. Its clones share the text.
#[derive(Clone, Debug, Default)]
pub struct Recorder(Rc<RefCell<[Vec<u8>; 2]>>);

impl Recorder {
    /// What was written to a stream since the last call.
    pub fn take(&self, stream: Stream) -> Vec<u8> {
        std::mem::take(&mut self.0.borrow_mut()[stream as usize])
    }
}

impl Host for Recorder {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut()[stream as usize].extend_from_slice(bytes);
        Ok(())
    }
}
