//! Runs the stages in order, and picks the earliest of their errors.

use super::ast::{Program, StmtKind};
use super::blocks::match_blocks;
use super::diagnose::Scene;
use super::grammar::{self, Failure};
use super::lexer::lex;
use super::token::{Kind, Token};
use super::{Span, SyntaxError};

/// Parses a file or the text given to `eval`. The end of the text also ends a block comment, a
/// continued line, and functions if none has an `end`.
///
/// `is_defined` tells whether a name is a variable already.
pub fn parse(text: &str, is_defined: &dyn Fn(&str) -> bool) -> Result<Program, SyntaxError> {
    parse_text(text, is_defined, false)
}

/// Like [`parse`], for text that is still being typed: whatever is left open, a function
/// included, is an `incomplete` error.
pub fn parse_interactive(
    text: &str,
    is_defined: &dyn Fn(&str) -> bool,
) -> Result<Program, SyntaxError> {
    parse_text(text, is_defined, true)
}

fn parse_text(
    text: &str,
    is_defined: &dyn Fn(&str) -> bool,
    interactive: bool,
) -> Result<Program, SyntaxError> {
    if u32::try_from(text.len()).is_err() {
        return Err(SyntaxError::new(
            "a program cannot be larger than 4 GB",
            Span::default(),
        ));
    }
    let lexed = lex(text, is_defined);
    if let Some(error) = lexed.too_deep {
        return Err(error);
    }
    let mut tokens = lexed.tokens;
    let block_error = match_blocks(&mut tokens, text, interactive).err();
    let eof = tokens.len() - 1;
    let count = block_error.as_ref().map_or(eof, |error| error.sound_tokens);
    let body = match (
        grammar::parse(text, tokens, count),
        block_error,
        lexed.unfinished,
    ) {
        (Err(Failure::Invalid(error)), ..) => Err(error),
        (Err(Failure::Stuck { at, .. }), _, Some(marker)) if at == eof => Err(unfinished(marker)),
        (Err(Failure::Stuck { tokens, at }), block_error, _) => {
            let scene = Scene::new(text, &tokens, at);
            match block_error {
                Some(block_error) if at == count && !scene.in_brackets() => Err(block_error.error),
                _ => Err(scene.explain()),
            }
        }
        (Ok(_), Some(block_error), _) => Err(block_error.error),
        (Ok(_), None, Some(marker)) if interactive => Err(unfinished(marker)),
        (Ok(body), None, _) => Ok(body),
    }?;
    Ok(Program {
        is_function_file: !body.is_empty()
            && body
                .iter()
                .all(|stmt| matches!(stmt.kind, StmtKind::Function(_))),
        is_listing: lexed.has_for_in || lexed.has_escaped_name,
        body,
    })
}

fn unfinished(marker: Token) -> SyntaxError {
    let message = match marker.kind {
        Kind::Comment => "this block comment is missing its '%}'",
        _ => "nothing follows this '...'",
    };
    SyntaxError::new(message, marker.span).incomplete(true)
}
