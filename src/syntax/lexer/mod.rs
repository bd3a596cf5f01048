//! Turns raw tokens into a list that means one thing whatever surrounds it.
//!
//! This settles quote or transpose, the commas and semicolons implied inside `[]` and `{}`, `end`
//! as a subscript, keywords as field names, command syntax and Markdown-escaped names. Text that
//! is wrong still becomes tokens; the parser finds out, and `diagnose` explains.

mod brackets;
mod definitions;
mod trivia;

use rustc_hash::FxHashSet;

use super::token::{Keyword, Kind, Token, raw_token};
use super::{BinaryOp, SyntaxError, literal};
use brackets::{Brackets, Inside};
use definitions::{Variables, defined_by};
use trivia::{Gap, is_blank};

/// Octave reads `pi -1` as a subtraction, never as a command.
const CONSTANTS: [&str; 10] = ["e", "pi", "I", "i", "J", "j", "Inf", "inf", "NaN", "nan"];

#[derive(Default)]
pub struct Lexed {
    /// Ends with `Eof`.
    pub tokens: Vec<Token>,
    pub comments: Vec<Token>,
    /// The marker of a block comment or a continuation that the text ends in.
    pub unfinished: Option<Token>,
    /// An expression is too deep to be parsed safely.
    pub too_deep: Option<SyntaxError>,
    pub has_escaped_name: bool,
    pub has_for_in: bool,
}

/// `is_defined` tells whether a name was a variable before this text.
pub fn lex(text: &str, is_defined: &dyn Fn(&str) -> bool) -> Lexed {
    // Old editors pad a file with NUL bytes or end it with Ctrl-Z.
    let text = text.trim_end_matches(['\0', '\x1a']);
    let lexed = Lexer::run(text, is_defined, &|_| true);
    if !lexed.has_escaped_name {
        return lexed;
    }
    // `a\_b` was read as a name everywhere. Read again, keeping it only where the text defines it
    // (which Octave cannot parse), or `a_b` exists and there is no `_b` to divide.
    let mut defined = FxHashSet::default();
    for at in 0..lexed.tokens.len() {
        defined_by(&lexed.tokens, at, &mut |name, _| {
            _ = defined.insert(name.text(text))
        });
    }
    Lexer::run(text, is_defined, &|spelling| {
        let exists = |part| is_defined(part) || defined.contains(part);
        defined.contains(spelling)
            || is_defined(&literal::name(spelling)) && !spelling.split('\\').skip(1).any(exists)
    })
}

struct Lexer<'a> {
    text: &'a str,
    is_defined: &'a dyn Fn(&str) -> bool,
    is_escaped_name: &'a dyn Fn(&str) -> bool,
    at: usize,
    out: Lexed,
    brackets: Brackets,
    variables: Variables<'a>,
    /// The last token ended a value, so `'` transposes and `(` indexes.
    after_value: bool,
    at_statement_start: bool,
    /// After `if`, `for` and the like, where the body may follow without a separator.
    in_header: bool,
    /// How many blocks are open inside a `classdef`, which is the first of them.
    class_depth: usize,
}

impl<'a> Lexer<'a> {
    fn run(
        text: &'a str,
        is_defined: &'a dyn Fn(&str) -> bool,
        is_escaped_name: &'a dyn Fn(&str) -> bool,
    ) -> Lexed {
        let mut lexer = Lexer {
            text,
            is_defined,
            is_escaped_name,
            at: text.len() - text.trim_start_matches('\u{feff}').len(),
            out: Lexed {
                tokens: Vec::with_capacity(text.len() / 4 + 8),
                ..Lexed::default()
            },
            brackets: Brackets::default(),
            variables: Variables::default(),
            after_value: false,
            at_statement_start: true,
            in_header: false,
            class_depth: 0,
        };
        while lexer.previous(0) != Some(Kind::Eof) {
            lexer.token();
        }
        lexer.out
    }

    /// The kind of the token `back` places before the last one.
    fn previous(&self, back: usize) -> Option<Kind> {
        self.out
            .tokens
            .iter()
            .nth_back(back)
            .map(|token| token.kind)
    }

    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(b'\n')
    }

    fn inside(&self) -> Inside {
        self.brackets.current.inside
    }

    /// Adds the token that runs from the current position to `end`.
    fn push(&mut self, kind: Kind, end: usize) {
        let token = Token::new(kind, self.at, end);
        self.out.tokens.push(token);
        self.at = end;
        self.after_value = kind.ends_value();
        self.at_statement_start = false;
        if kind.is_separator() {
            match self.inside() {
                Inside::Statement => (self.at_statement_start, self.in_header) = (true, false),
                Inside::LambdaInRow => self.brackets.current.inside = Inside::Row,
                _ => {}
            }
        }
        if let Err(message) = self.brackets.count(kind) {
            let error =
                SyntaxError::new(message, token.span).hint("split it into several statements");
            self.out.too_deep.get_or_insert(error);
        }
    }

    fn skip_gap(&mut self) -> Gap {
        let gap = trivia::gap(self.text, self.at, |comment| {
            self.out.comments.push(comment)
        });
        self.at = gap.end;
        self.out.unfinished = self.out.unfinished.or(gap.unfinished);
        gap
    }

    fn token(&mut self) {
        let previous_end = self.at;
        let gap = self.skip_gap();
        let spaced = self.at > previous_end;
        let (kind, end) = raw_token(self.text, self.at);
        if spaced && self.after_value {
            if self.starts_element(kind, end) {
                self.push(Kind::Comma, self.at);
            } else if gap.has_comment_line
                && kind == Kind::Name
                && self.inside() == Inside::Statement
            {
                // MATLAB ends a continued statement at a comment line; here nothing else would parse.
                self.push(Kind::Newline, self.at);
            }
        }
        match kind {
            Kind::Name => self.name(end),
            Kind::Apostrophe if self.after_value => self.push(kind, end),
            Kind::Apostrophe | Kind::DoubleQuote => {
                match literal::string_end(self.text.as_bytes(), self.at) {
                    Ok(end) => self.push(Kind::Text, end),
                    Err(end) => self.push(Kind::OpenText, end),
                }
            }
            Kind::Step(op) if self.after_value => self.step_after_value(op, spaced, end),
            Kind::Newline => match self.inside() {
                Inside::Parens | Inside::Header => self.at = end,
                _ => self.push(kind, end),
            },
            _ if kind.opens_bracket() => self.open(kind, end),
            _ if kind.closes_bracket() => self.close(kind, end),
            _ => self.push(kind, end),
        }
    }

    /// Whether a token that follows a value and a blank starts another element of a row.
    fn starts_element(&self, kind: Kind, end: usize) -> bool {
        use Kind::*;
        match (self.inside(), kind) {
            (
                Inside::Row | Inside::LambdaInRow,
                Name | Number | Integer | DoubleQuote | At | LeftBracket | Not,
            ) => true,
            (Inside::Row, Apostrophe | LeftParen | LeftBrace) => true,
            (Inside::Row, Binary(BinaryOp::Add | BinaryOp::Sub) | Step(_)) => {
                !is_blank(self.byte(end))
            }
            _ => false,
        }
    }

    fn step_after_value(&mut self, op: BinaryOp, spaced: bool, end: usize) {
        use Kind::*;
        if !matches!(
            raw_token(self.text, end).0,
            Name | Number | Integer | LeftParen | LeftBracket
        ) {
            self.push(PostStep(op), end);
        } else if spaced && self.in_header && self.inside() == Inside::Statement {
            // `if (ok) ++count`
            self.push(Step(op), end);
        } else {
            // MATLAB's `a--b`, which Octave refuses.
            self.push(Binary(op), end - 1);
            self.push(Binary(op), end);
        }
    }

    fn open(&mut self, kind: Kind, end: usize) {
        let is_index = self.after_value && kind != Kind::LeftBracket;
        let inside = match (kind, self.previous(0)) {
            (Kind::LeftParen, Some(Kind::At | Kind::Keyword(Keyword::For))) => Inside::Header,
            (Kind::LeftParen, _) => Inside::Parens,
            _ if is_index => Inside::BraceIndex,
            _ => Inside::Row,
        };
        self.brackets.open(inside, is_index, self.out.tokens.len());
        let touches_name = self
            .out
            .tokens
            .last()
            .is_some_and(|last| last.kind == Kind::Name && last.span.end as usize == self.at);
        let kind = match kind {
            Kind::LeftBrace if is_index => Kind::LeftIndexBrace,
            Kind::LeftBracket if touches_name => Kind::LeftIndexBracket,
            _ => kind,
        };
        self.push(kind, end);
    }

    fn close(&mut self, kind: Kind, end: usize) {
        let closed = self.brackets.close();
        self.push(kind, end);
        let Some(closed) = closed else { return };
        if closed.inside == Inside::Header {
            self.after_value = false;
            if self.inside() == Inside::Row {
                self.brackets.current.inside = Inside::LambdaInRow;
            }
        } else if matches!(
            self.out.tokens[closed.opener].kind,
            Kind::LeftBracket | Kind::LeftIndexBracket
        ) && self.peek(end).kind == Kind::Assign
        {
            self.out.tokens[closed.opener].kind = Kind::LeftTargets;
        }
    }

    /// The raw token after the gap at `at`.
    fn peek(&self, at: usize) -> Token {
        let start = trivia::gap(self.text, at, |_| {}).end;
        let (kind, end) = raw_token(self.text, start);
        Token::new(kind, start, end)
    }

    fn name(&mut self, end: usize) {
        if let Some(end) = self.escaped_name_end(end) {
            self.out.has_escaped_name = true;
            return self.push(Kind::Name, end);
        }
        let name = &self.text[self.at..end];
        // A class overloads the subscript with `function n = end(...)`.
        let is_end_method = || {
            name == "end"
                && self.previous(0) == Some(Kind::Assign)
                && self.previous(2) == Some(Kind::Keyword(Keyword::Function))
        };
        if self.previous(0) == Some(Kind::Dot) || is_end_method() {
            self.push(Kind::Name, end);
        } else if let Some(keyword) = self.section(name) {
            self.keyword(keyword, end);
        } else if let Some(end) = self.member_name_end(end) {
            self.push(Kind::Name, end);
        } else if name == "end" && self.brackets.current.indexing {
            self.push(Kind::LastIndex, end);
        } else if let Some(keyword) = Keyword::of(name) {
            self.keyword(keyword, end);
        } else if name == "in" && self.follows_loop_variable() {
            self.out.has_for_in = true;
            self.push(Kind::In, end);
        } else if self.is_command(name, end) {
            self.command(end);
        } else {
            self.push(Kind::Name, end);
        }
    }

    fn section(&self, name: &str) -> Option<Keyword> {
        match name {
            _ if self.class_depth != 1 || !self.at_statement_start => None,
            "methods" => Some(Keyword::Methods),
            "properties" => Some(Keyword::Properties),
            "events" => Some(Keyword::Events),
            "enumeration" => Some(Keyword::Enumeration),
            _ => None,
        }
    }

    /// In a class, `method@Superclass` is one name, and so is `get.x` or `set.x` in a header.
    fn member_name_end(&self, mut end: usize) -> Option<usize> {
        let is_header = self.in_header && self.class_depth == 3;
        match (self.byte(end), &self.text[self.at..end]) {
            (b'@', _) if self.class_depth > 2 => {}
            (b'.', "get" | "set") if is_header => {}
            _ => return None,
        }
        while matches!(self.byte(end), b'@' | b'.')
            && let (Kind::Name, next) = raw_token(self.text, end + 1)
        {
            end = next;
        }
        Some(end)
    }

    fn escaped_name_end(&self, plain_end: usize) -> Option<usize> {
        let mut end = plain_end;
        while self.text[end..].starts_with("\\_") {
            end = raw_token(self.text, end + 1).1;
        }
        (end > plain_end && (self.is_escaped_name)(&self.text[self.at..end])).then_some(end)
    }

    fn follows_loop_variable(&self) -> bool {
        let parens = usize::from(self.previous(1) == Some(Kind::LeftParen));
        self.previous(0) == Some(Kind::Name)
            && self.previous(1 + parens) == Some(Kind::Keyword(Keyword::For))
    }

    fn keyword(&mut self, keyword: Keyword, end: usize) {
        use Keyword::*;
        self.push(Kind::Keyword(keyword), end);
        if keyword == Classdef || self.class_depth > 0 {
            self.class_depth += usize::from(keyword.opens_block());
            self.class_depth -= usize::from(matches!(keyword, End | Until));
        }
        self.in_header = matches!(keyword, If | Elseif | For | While | Case | Function);
        self.at_statement_start = self.inside() == Inside::Statement
            && matches!(
                keyword,
                Else | Otherwise | Try | Catch | Do | UnwindProtect | Cleanup | Spmd
            );
    }

    fn is_command(&mut self, name: &str, end: usize) -> bool {
        let follows_header = self.in_header
            && self.inside() == Inside::Statement
            && self.previous(0) == Some(Kind::RightParen);
        if !self.at_statement_start && !follows_header || self.class_depth == 2 {
            return false;
        }
        let next = self.peek(end);
        let has_arguments = match next.kind {
            _ if next.span.start as usize == end => false,
            // MATLAB's `if (x) hold on`, which Octave refuses.
            kind if follows_header => {
                kind == Kind::Name
                    && Keyword::of(next.text(self.text)).is_none()
                    && !matches!(name, "and" | "or" | "then")
            }
            Kind::Assign | Kind::LeftParen | Kind::LeftBrace | Kind::Transpose | Kind::Eof => false,
            Kind::Binary(BinaryOp::MatLeftDiv) => false,
            kind if kind.is_operator() => !is_blank(self.byte(next.span.end as usize)),
            kind => !kind.is_separator() && !kind.closes_bracket(),
        };
        if !has_arguments || CONSTANTS.contains(&name) {
            return false;
        }
        // Octave refuses a variable as a command; MATLAB reads `x -1` as an expression.
        self.variables.catch_up(&self.out.tokens, self.text);
        let is_variable = self.variables.contains(name)
            || next.kind.is_operator() && !self.variables.in_function() && (self.is_defined)(name);
        !is_variable
    }

    fn command(&mut self, name_end: usize) {
        self.push(Kind::Command, name_end);
        loop {
            self.skip_gap();
            match literal::word(self.text, self.at) {
                Ok((_, end)) if end == self.at => return,
                Ok((_, end)) => self.push(Kind::Word, end),
                Err((start, end)) => {
                    self.at = start;
                    return self.push(Kind::OpenText, end);
                }
            }
        }
    }
}
