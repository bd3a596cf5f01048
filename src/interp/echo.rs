//! `echo on`: listing the lines of script files as they run.

use super::Interpreter;
use super::code::{Role, Stmt};
use crate::error::Result;
use crate::syntax::Span;

#[derive(Debug, Default)]
pub(super) struct Echo {
    pub is_on: bool,
    /// The first line not yet listed, if the innermost script is being listed.
    pub next_line: Option<usize>,
}

impl Interpreter {
    /// `None` switches to the other state.
    pub fn set_echo(&mut self, wanted: Option<bool>) {
        let is_on = wanted.unwrap_or(!self.echo.is_on);
        let here = self.script_line(self.call_site);
        self.echo = Echo {
            is_on,
            next_line: self.echo.next_line.or(here).filter(|_| is_on),
        };
    }

    /// The line of `span`, if a script file is running.
    fn script_line(&self, span: Span) -> Option<usize> {
        let code = &self.frame().code;
        let is_script_file = code.role == Role::Script && code.source.path.is_some();
        is_script_file.then(|| code.source.position(span).0)
    }

    /// Lists the lines that are due, up to the first of a statement, or else to the end.
    #[cold]
    pub(super) fn echo_through(&mut self, stmt: Option<&Stmt>) -> Result<()> {
        let line = self.script_line(stmt.map(|stmt| stmt.span).unwrap_or_default());
        let (Some(first), Some(line)) = (self.echo.next_line, line) else {
            return Ok(());
        };
        let last = stmt.map_or(usize::MAX, |_| line);
        let source = self.frame().code.source.clone();
        let text = source.text_with_line_feeds();
        for line in text.split('\n').take(last).skip(first - 1) {
            self.print(format!("+ {}\n", line.trim_end_matches('\r')))?;
        }
        self.echo.next_line = Some(first.max(last.saturating_add(1)));
        Ok(())
    }

    /// Each pass lists the loop's body again.
    #[cold]
    pub(super) fn echo_next_pass(&mut self, looping: &Stmt) {
        if let (Some(_), Some(header)) = (self.echo.next_line, self.script_line(looping.span)) {
            self.echo.next_line = Some(header + 1);
        }
    }
}
