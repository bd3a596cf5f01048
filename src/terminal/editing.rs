//! What the line editor knows about the language: colours, completion and unfinished blocks.

use std::borrow::Cow;
use std::cell::Cell;

use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hinter, HistoryHinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};

use crate::interp::Interpreter;
use crate::syntax::{Span, TokenClass, classify};

const MATCHED: &str = "1;4";
const FAINT: &str = "2";

pub struct Editing<'a> {
    pub interp: &'a mut Interpreter,
    has_colour: bool,
    /// The line is being drawn for the last time, so no bracket stays marked.
    is_final: Cell<bool>,
}

impl Editing<'_> {
    pub fn new(interp: &mut Interpreter, has_colour: bool) -> Editing<'_> {
        Editing {
            interp,
            has_colour,
            is_final: Cell::new(false),
        }
    }
}

fn painted(text: &str, style: &str) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}

fn style_of(class: TokenClass) -> Option<&'static str> {
    match class {
        TokenClass::Keyword => Some("35"),
        TokenClass::Number => Some("36"),
        TokenClass::String => Some("32"),
        TokenClass::Comment => Some(FAINT),
        TokenClass::Name | TokenClass::Operator | TokenClass::Bracket => None,
    }
}

/// The bracket at or just before the cursor, and its partner.
fn bracket_pair(text: &str, pieces: &[(Span, TokenClass)], cursor: usize) -> Option<[Span; 2]> {
    let mut open = Vec::new();
    let touches = |span: &Span| (span.start as usize..=span.end as usize).contains(&cursor);
    let brackets = pieces
        .iter()
        .filter(|(_, class)| *class == TokenClass::Bracket);
    let pairs =
        brackets.filter_map(
            |&(span, _)| match text[span.range()].ends_with(['(', '[', '{']) {
                true => {
                    open.push(span);
                    None
                }
                false => Some([open.pop()?, span]),
            },
        );
    pairs.into_iter().find(|pair| pair.iter().any(touches))
}

impl Highlighter for Editing<'_> {
    fn highlight<'l>(&self, text: &'l str, cursor: usize) -> Cow<'l, str> {
        let pieces = classify(text);
        let pair = bracket_pair(text, &pieces, cursor).filter(|_| !self.is_final.get());
        let (mut shown, mut done) = (String::new(), 0);
        for (span, class) in pieces {
            let is_matched = pair.is_some_and(|pair| pair.contains(&span));
            if let Some(style) = if is_matched {
                Some(MATCHED)
            } else {
                style_of(class)
            } {
                shown += &text[done..span.start as usize];
                shown += &painted(&text[span.range()], style);
                done = span.end as usize;
            }
        }
        (shown + &text[done..]).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        painted(hint, FAINT).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.is_final.set(kind == CmdKind::ForcedRefresh);
        true
    }
}

impl Hinter for Editing<'_> {
    type Hint = String;

    /// Without colour a hint would look like typed text.
    fn hint(&self, text: &str, cursor: usize, context: &Context) -> Option<String> {
        let hint = HistoryHinter::new().hint(text, cursor, context);
        hint.filter(|hint| self.has_colour && !hint.contains('\n'))
    }
}

impl Completer for Editing<'_> {
    type Candidate = String;

    fn complete(
        &self,
        text: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = &text[..cursor];
        if typed
            .rsplit('\n')
            .next()
            .is_some_and(|line| line.trim().is_empty())
        {
            return Ok((cursor, vec!["  ".into()]));
        }
        let found = self.interp.complete(typed);
        Ok((found.start, found.words))
    }
}

impl Validator for Editing<'_> {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(
            match self
                .interp
                .needs_more_input(&format!("{}\n", context.input()))
            {
                true => ValidationResult::Incomplete,
                false => ValidationResult::Valid(None),
            },
        )
    }
}

impl Helper for Editing<'_> {}
