//! Matches each block with its `end` before parsing. That tells whether functions have an `end`
//! at all, and lets the indentation say which block lost one.

use super::token::{Keyword, Kind, MAX_NESTING, Token};
use super::{Span, SyntaxError};

const END: Kind = Kind::Keyword(Keyword::End);

pub struct BlockError {
    pub error: SyntaxError,
    /// How many tokens before the error are safe to parse.
    pub sound_tokens: usize,
}

#[derive(Clone, Copy)]
struct Opener {
    token: Token,
    /// This is the `if` of `else if`.
    follows_else: bool,
}

struct Block {
    opener: Opener,
    /// Blocks around this one, within its function.
    depth: usize,
    in_loop: bool,
    /// The `else`, `otherwise` or `catch` after which only `end` may come.
    last_clause: Option<Token>,
    /// An inner block that was closed by an `end` which looks meant for an outer one.
    suspect: Option<Opener>,
}

struct Matcher<'a> {
    text: &'a str,
    open: Vec<Block>,
    a_function_has_ended: bool,
}

/// Checks the blocks, and leaves `tokens` with an `end` for every function and without
/// `arguments` blocks. Functions may all do without an `end` unless `ends_required`.
pub fn match_blocks(
    tokens: &mut Vec<Token>,
    text: &str,
    ends_required: bool,
) -> Result<(), Box<BlockError>> {
    drop_arguments_blocks(tokens, text);
    let mut matcher = Matcher {
        text,
        open: Vec::new(),
        a_function_has_ended: false,
    };
    for (at, token) in tokens.iter().enumerate() {
        let checked = match token.kind {
            Kind::Keyword(keyword) => matcher.keyword(keyword, tokens, at),
            Kind::Eof => matcher.finish(token.span, ends_required),
            _ => continue,
        };
        let sound_tokens = if matcher.open.len() > MAX_NESTING {
            0
        } else {
            at
        };
        checked.map_err(|error| {
            Box::new(BlockError {
                error,
                sound_tokens,
            })
        })?;
    }
    if !matcher.open.is_empty() {
        end_functions(tokens);
    }
    Ok(())
}

impl Matcher<'_> {
    fn keyword(
        &mut self,
        keyword: Keyword,
        tokens: &[Token],
        at: usize,
    ) -> Result<(), SyntaxError> {
        use Keyword::*;
        let token = tokens[at];
        let word = token.text(self.text);
        let error = |message: String| Err(SyntaxError::new(message, token.span));
        match keyword {
            _ if tokens[at + 1].kind == Kind::Assign => error(format!(
                "'{word}' is a keyword, so it cannot name a variable"
            )),
            Classdef if tokens[..at].iter().any(|token| !token.kind.is_separator()) => {
                error("classdef must be the first statement of a file".into())
            }
            Break | Continue if !self.open.last().is_some_and(|block| block.in_loop) => {
                let error =
                    SyntaxError::new(format!("{word} must appear within a loop"), token.span);
                Err(error.hint("'return' leaves a function or a script"))
            }
            _ if keyword.opens_block() => {
                let follows_else =
                    keyword == If && at > 0 && tokens[at - 1].kind == Kind::Keyword(Else);
                self.begin(
                    keyword,
                    Opener {
                        token,
                        follows_else,
                    },
                )
            }
            End | Until => self.close(token),
            Else | Elseif => self.clause(token, "if", keyword == Else),
            Case | Otherwise => self.clause(token, "switch", keyword == Otherwise),
            Catch => self.clause(token, "try", true),
            Cleanup => self.clause(token, "unwind_protect", true),
            _ => Ok(()),
        }
    }

    fn begin(&mut self, keyword: Keyword, opener: Opener) -> Result<(), SyntaxError> {
        let parent = self.open.last().filter(|_| keyword != Keyword::Function);
        let depth = parent.map_or(0, |parent| parent.depth + 1);
        let in_loop = matches!(keyword, Keyword::For | Keyword::While | Keyword::Do)
            || parent.is_some_and(|parent| parent.in_loop);
        self.open.push(Block {
            opener,
            depth,
            in_loop,
            last_clause: None,
            suspect: None,
        });
        check_nesting(depth, opener.token)
    }

    fn close(&mut self, token: Token) -> Result<(), SyntaxError> {
        let word = token.text(self.text);
        let owner = match word {
            "until" => Some("do"),
            "end_try_catch" => Some("try"),
            "end" => None,
            _ => Some(word["end".len()..].trim_start_matches('_')),
        };
        let block = self.innermost(token, owner)?;
        let (opener, suspect) = (block.opener, block.suspect);
        if opener.token.kind == Kind::Keyword(Keyword::Do) && word != "until" {
            return Err(self.missing_end(opener, token.span));
        }
        if opener.token.kind == Kind::Keyword(Keyword::Function) {
            // Until now the open functions could have been siblings.
            check_nesting(self.open.len(), opener.token)?;
            self.a_function_has_ended = true;
        }
        self.open.pop();
        if let Some(parent) = self.open.last_mut()
            && (opener.follows_else || indent(self.text, token) < indent(self.text, opener.token))
        {
            parent.suspect = parent.suspect.or(suspect).or(Some(opener));
        }
        Ok(())
    }

    fn clause(&mut self, token: Token, owner: &str, is_last: bool) -> Result<(), SyntaxError> {
        let text = self.text;
        let block = self.innermost(token, Some(owner))?;
        if let Some(last) = block.last_clause {
            let (word, last_word) = (token.text(text), last.text(text));
            let error = SyntaxError::new(
                format!("'{word}' cannot come after '{last_word}'"),
                token.span,
            );
            let hint =
                format!("'{last_word}' is the last part of its '{owner}'; is an 'end' missing?");
            return Err(error.opened(block.opener.token.span).hint(hint));
        }
        block.last_clause = is_last.then_some(token);
        Ok(())
    }

    /// The innermost open block, which `token` requires to start with the keyword `owner`.
    fn innermost(&mut self, token: Token, owner: Option<&str>) -> Result<&mut Block, SyntaxError> {
        let text = self.text;
        let word = token.text(text);
        let fits = |block: &Block| owner.is_none_or(|owner| block.opener.token.text(text) == owner);
        let error = |message: String| SyntaxError::new(message, token.span);
        match (self.open.iter().rposition(fits), self.open.last(), owner) {
            (Some(at), ..) if at + 1 == self.open.len() => Ok(&mut self.open[at]),
            (Some(_), Some(block), _) => Err(self.missing_end(block.culprit(), token.span)),
            (_, Some(Block { opener, .. }), _) if token.kind == END => {
                let opening = opener.token.text(text);
                Err(error(format!("'{word}' cannot close '{opening}'"))
                    .opened(opener.token.span)
                    .hint(format!("close it with '{}'", closing_word(opener.token))))
            }
            (.., Some(owner)) => Err(error(format!("'{word}' has no '{owner}' to belong to"))
                .hint("look for an 'end' too many above it")),
            _ => Err(error("'end' has no block to close".into())
                .hint("remove it, or look for an 'end' too many above it")),
        }
    }

    fn finish(&self, eof: Span, ends_required: bool) -> Result<(), SyntaxError> {
        let needs_end = |block: &&Block| {
            ends_required
                || self.a_function_has_ended
                || block.opener.token.kind != Kind::Keyword(Keyword::Function)
        };
        let Some(block) = self.open.iter().rfind(needs_end) else {
            return Ok(());
        };
        let end = self.text[..eof.end as usize].trim_end().len() as u32;
        Err(self
            .missing_end(block.culprit(), Span { start: end, end })
            .incomplete(true))
    }

    fn missing_end(&self, opener: Opener, span: Span) -> SyntaxError {
        let (word, closing) = (opener.token.text(self.text), closing_word(opener.token));
        let error = SyntaxError::new(format!("'{word}' is missing its '{closing}'"), span)
            .opened(opener.token.span);
        if opener.follows_else {
            error.hint(
                "'else if' starts a new block that needs its own 'end'; write 'elseif' as one word",
            )
        } else if word == "function" && self.a_function_has_ended {
            error.hint("when one function in a file has an 'end', all of them need one")
        } else {
            error
        }
    }
}

impl Block {
    /// Which block to blame when this one is never closed.
    fn culprit(&self) -> Opener {
        self.suspect.unwrap_or(self.opener)
    }
}

fn closing_word(opener: Token) -> &'static str {
    if opener.kind == Kind::Keyword(Keyword::Do) {
        "until"
    } else {
        "end"
    }
}

fn check_nesting(depth: usize, opener: Token) -> Result<(), SyntaxError> {
    if depth > MAX_NESTING {
        let message = format!("blocks are nested more than {MAX_NESTING} deep");
        return Err(SyntaxError::new(message, opener.span));
    }
    Ok(())
}

/// The indentation of the line that `token` is on. A very long line is not searched to its start.
fn indent(text: &str, token: Token) -> usize {
    let start = token.span.start as usize;
    let before = &text.as_bytes()[start.saturating_sub(256)..start];
    let line_start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1);
    let width = |byte: &u8| match byte {
        b' ' => Some(1),
        b'\t' => Some(4),
        _ => None,
    };
    before[line_start..].iter().map_while(width).sum()
}

/// Ends each function where the next one starts, and the last at the end of the text.
fn end_functions(tokens: &mut Vec<Token>) {
    let mut in_function = false;
    for token in std::mem::take(tokens) {
        if matches!(token.kind, Kind::Keyword(Keyword::Function) | Kind::Eof)
            && std::mem::replace(&mut in_function, true)
        {
            let at = tokens.last().map_or(0, |last| last.span.end as usize);
            tokens.extend([END, Kind::Newline].map(|kind| Token::new(kind, at, at)));
        }
        tokens.push(token);
    }
}

/// Octave reads MATLAB's `arguments ... end` at the top of a function and does nothing with it.
fn drop_arguments_blocks(tokens: &mut [Token], text: &str) {
    #[derive(PartialEq)]
    enum Place {
        Header,
        Top,
        Arguments,
        Body,
    }
    let mut place = Place::Body;
    let mut block_start = 0;
    let mut dropped = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        place = match (place, token.kind) {
            (_, Kind::Keyword(Keyword::Function)) => Place::Header,
            (Place::Header, Kind::Newline | Kind::Semicolon) => Place::Top,
            (Place::Top, Kind::Name)
                if token.text(text) == "arguments" && opens_arguments(&tokens[at + 1..]) =>
            {
                block_start = at;
                Place::Arguments
            }
            (Place::Top, kind) if !kind.is_separator() => Place::Body,
            (Place::Arguments, END) => {
                dropped.push(block_start..=at);
                Place::Top
            }
            (place, _) => place,
        };
    }
    for range in dropped {
        tokens[range]
            .iter_mut()
            .for_each(|token| token.kind = Kind::Newline);
    }
}

/// Whether the tokens after `arguments` are nothing or an attribute such as `(Input)`.
fn opens_arguments(after: &[Token]) -> bool {
    let attribute = if after[0].kind == Kind::LeftParen {
        3
    } else {
        0
    };
    after
        .get(attribute)
        .is_some_and(|token| token.kind.is_separator())
}
