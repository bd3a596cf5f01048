//! Why a text is not a program.

use super::Span;

#[derive(Clone, Debug)]
pub struct SyntaxError {
    pub message: String,
    pub span: Span,
    /// How to mend it.
    pub hint: Option<String>,
    /// The block or bracket that the error is about, when that starts somewhere else.
    pub opened: Option<Span>,
    /// More input could finish the text.
    pub incomplete: bool,
}

impl SyntaxError {
    pub(super) fn new(message: impl Into<String>, span: Span) -> SyntaxError {
        SyntaxError {
            message: message.into(),
            span,
            hint: None,
            opened: None,
            incomplete: false,
        }
    }

    pub(super) fn hint(mut self, hint: impl Into<String>) -> SyntaxError {
        self.hint = Some(hint.into());
        self
    }

    pub(super) fn opened(mut self, opened: Span) -> SyntaxError {
        self.opened = Some(opened);
        self
    }

    pub(super) fn incomplete(mut self, incomplete: bool) -> SyntaxError {
        self.incomplete = incomplete;
        self
    }
}

impl std::fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for SyntaxError {}
