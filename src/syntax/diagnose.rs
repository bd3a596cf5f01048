//! Explains why the parser stopped at a token, by what its author most likely meant.

use super::token::{Keyword, Kind, Token};
use super::{BinaryOp, Span, SyntaxError};

pub struct Scene<'a> {
    text: &'a str,
    tokens: &'a [Token],
    at: usize,
    found: Token,
    /// The token before, or a line break at the start of the text.
    previous: Token,
    /// The position of the innermost open bracket.
    bracket: Option<usize>,
}

impl<'a> Scene<'a> {
    pub fn new(text: &'a str, tokens: &'a [Token], at: usize) -> Scene<'a> {
        let mut open = Vec::new();
        for (position, token) in tokens[..at].iter().enumerate() {
            if token.kind.opens_bracket() {
                open.push(position);
            } else if token.kind.closes_bracket() {
                open.pop();
            }
        }
        Scene {
            text,
            tokens,
            at,
            found: tokens[at],
            previous: tokens[..at]
                .last()
                .copied()
                .unwrap_or(Token::new(Kind::Newline, 0, 0)),
            bracket: open.pop(),
        }
    }

    pub fn in_brackets(&self) -> bool {
        self.bracket.is_some()
    }

    pub fn explain(&self) -> SyntaxError {
        self.bad_token()
            .or_else(|| self.foreign_habit())
            .or_else(|| self.unbalanced_bracket())
            .unwrap_or_else(|| self.out_of_place())
    }

    fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(message, self.found.span)
    }

    fn touches_previous(&self) -> bool {
        self.previous.span.end == self.found.span.start
    }

    fn bad_token(&self) -> Option<SyntaxError> {
        let spelling = self.found.text(self.text);
        let first = spelling.chars().next()?;
        match self.found.kind {
            Kind::OpenText => {
                let continued =
                    first == '"' && spelling.trim_end_matches(['\r', '\n']).ends_with('\\');
                let hint = if self.previous.kind == Kind::Comma
                    && self.previous.span.range().is_empty()
                {
                    "inside brackets, a quote after a space starts a string; to transpose, remove the space".into()
                } else if first == '"' && spelling.ends_with("\\\"") {
                    r#"\" is a quote inside the string; write \\ for a backslash"#.into()
                } else {
                    format!("close it with {first} on the same line")
                };
                let at_end = self.found.span.end as usize == self.text.len();
                Some(
                    self.error("this string is never closed")
                        .hint(hint)
                        .incomplete(continued && at_end),
                )
            }
            Kind::Invalid => {
                let message = if first.is_ascii_graphic() {
                    format!("invalid character '{first}'")
                } else if first.is_control() || first.is_whitespace() {
                    format!("invalid character U+{:04X}", first as u32)
                } else {
                    format!("invalid character '{first}' (U+{:04X})", first as u32)
                };
                Some(SyntaxError {
                    hint: character_hint(first),
                    ..self.error(message)
                })
            }
            _ => None,
        }
    }

    /// Syntax of Python, C or mathematics.
    fn foreign_habit(&self) -> Option<SyntaxError> {
        use Kind::*;
        let (previous, found) = (self.previous, self.found);
        let both = previous.span.to(found.span);
        let rest = &self.text[found.span.start as usize..];
        let joined = if self.touches_previous() {
            &self.text[both.range()]
        } else {
            ""
        };
        let not_an_operator = |instead: &str| {
            SyntaxError::new(format!("'{joined}' is not an operator"), both)
                .hint(format!("write '{instead}'"))
        };
        let comment = |span| {
            SyntaxError::new("a comment starts with '%' or '#'", span)
                .hint("a block comment is '%{' and '%}', each on a line of its own")
        };
        let colon = |span| {
            SyntaxError::new("a block does not start with ':'", span)
                .hint("remove the ':' and close the block with 'end'")
        };
        Some(match (joined, previous.kind, found.kind) {
            ("!==" | "~==" | "<>", ..) => not_an_operator("!="),
            ("===", ..) => not_an_operator("=="),
            ("=<", ..) => not_an_operator("<="),
            ("=>", ..) => not_an_operator(">="),
            (".+" | ".-", ..) => not_an_operator(&joined[1..]),
            ("//" | "/*", ..) => comment(both),
            _ if rest.starts_with("//") || rest.starts_with("/*") => comment(found.span),
            (_, Colon, Newline | Eof) if self.starts_block() => colon(previous.span),
            (_, Keyword(_) | RightParen, Colon) if self.starts_block() => colon(found.span),
            (_, LeftIndexBrace, Newline) if self.starts_block() => {
                SyntaxError::new("a block is not written in braces", previous.span)
                    .hint("remove the '{' and write 'end' for its '}'")
            }
            (
                _,
                Name | RightParen | RightBrace | RightBracket,
                LeftBracket | LeftIndexBracket | LeftTargets,
            ) if self.touches_previous() => self
                .error("an index is written in parentheses")
                .hint("write x(1), not x[1]; the first element is number 1"),
            (_, _, Semicolon) if self.in_for_parentheses() => self
                .error("a 'for' loop runs over a range")
                .hint("write 'for k = 1:n'"),
            (_, Keyword(self::Keyword::End), Keyword(keyword)) if keyword.opens_block() => {
                SyntaxError::new(
                    format!("'{}' is written as one word", &self.text[both.range()]),
                    both,
                )
                .hint("or write just 'end'")
            }
            (_, Keyword(self::Keyword::Return), _) if !self.in_brackets() => self
                .error("'return' takes no value")
                .hint("assign the result to the function's output variable first"),
            (_, Number | RightParen, Name | Number) if self.touches_previous() => self
                .error("an operator is missing here")
                .hint("a product needs '*', as in 2*x"),
            (_, Text, Name) if self.touches_previous() => self
                .error("the string ends before this text")
                .hint("write a quote twice to put it in a string, as in 'it''s'"),
            _ => return self.operator_as_word(),
        })
    }

    fn operator_as_word(&self) -> Option<SyntaxError> {
        [self.previous, self.found].into_iter().find_map(|token| {
            let word = token.text(self.text);
            let instead = match word {
                "and" => "a && b",
                "or" => "a || b",
                "not" => "!a",
                "mod" => "mod(a, b)",
                _ => return None,
            };
            let error = SyntaxError::new(format!("'{word}' is not an operator"), token.span);
            (self.found.kind == Kind::Name || self.found.kind == Kind::Number)
                .then(|| error.hint(format!("write {instead}")))
        })
    }

    /// Whether the current line starts with a keyword.
    fn starts_block(&self) -> bool {
        let line = self.tokens[..self.at]
            .iter()
            .rev()
            .take_while(|token| token.kind != Kind::Newline);
        matches!(
            line.last(),
            Some(Token {
                kind: Kind::Keyword(_),
                ..
            })
        )
    }

    fn in_for_parentheses(&self) -> bool {
        self.bracket
            .and_then(|open| self.tokens[..open].last())
            .is_some_and(|token| token.kind == Kind::Keyword(Keyword::For))
    }

    fn unbalanced_bracket(&self) -> Option<SyntaxError> {
        let found = self.found.text(self.text);
        let closes = self.found.kind.closes_bracket();
        let Some(position) = self.bracket else {
            return closes.then(|| self.error(format!("'{found}' has no opening bracket")));
        };
        let open = self.tokens[position];
        let opening = open.text(self.text);
        let closing = match open.kind {
            Kind::LeftParen => ")",
            Kind::LeftBrace | Kind::LeftIndexBrace => "}",
            _ => "]",
        };
        if closes {
            let error = self.error(format!("'{found}' cannot close '{opening}'"));
            return (found != closing).then(|| {
                error
                    .opened(open.span)
                    .hint(format!("'{closing}' is needed first"))
            });
        }
        let mut depth = 1isize;
        let closer = self.tokens[self.at..].iter().find(|token| {
            depth +=
                isize::from(token.kind.opens_bracket()) - isize::from(token.kind.closes_bracket());
            depth == 0
        });
        if closer.is_some_and(|closer| closer.text(self.text) == closing) {
            return None;
        }
        // Point after the last thing that was inside the bracket, not at the next line.
        let last = self.tokens[..self.at]
            .iter()
            .rfind(|token| token.kind != Kind::Newline)?;
        let span = Span {
            start: last.span.end,
            end: last.span.end,
        };
        let error = SyntaxError::new(format!("'{opening}' is missing its '{closing}'"), span);
        Some(
            error
                .opened(open.span)
                .incomplete(self.found.kind == Kind::Eof),
        )
    }

    fn out_of_place(&self) -> SyntaxError {
        use Kind::*;
        let before = self.previous.text(self.text);
        let found = match self.found.kind {
            Newline => "the end of the line".into(),
            Eof => "the end of the text".into(),
            Text => "a string".into(),
            Comma if self.found.span.range().is_empty() => "a space".into(),
            _ => format!("'{}'", self.found.text(self.text)),
        };
        let expected =
            |what: &str| self.error(format!("expected {what} after '{before}', found {found}"));
        match (self.previous.kind, self.found.kind) {
            (_, Keyword(_)) if self.in_brackets() || self.previous.kind.is_operator() => {
                self.error(format!("{found} is a keyword, so it cannot be used as a value"))
            }
            (previous, Newline) if previous.is_operator() => {
                expected("a value").hint("end the line with '...' to continue on the next")
            }
            (previous, _) if previous.is_operator() => expected("a value"),
            (Dot, _) => expected("a field name"),
            (At, _) => expected("a function's name or a parameter list"),
            (Keyword(self::Keyword::Function), _) => expected("the function's name"),
            (Keyword(self::Keyword::Global | self::Keyword::Persistent), _) => expected("a name"),
            (Keyword(keyword), _) if takes_expression(keyword) => expected("an expression"),
            (Keyword(_), _) => expected("',', ';' or a new line"),
            _ => match self.statement_keyword() {
                Some(self::Keyword::Function) => self
                    .error(format!("unexpected {found} in a function's first line"))
                    .hint("write 'function [out1, out2] = name(in1, in2)', with only names in the lists"),
                Some(self::Keyword::For) if !self.has_loop_variable() => {
                    expected("'='").hint("write 'for k = 1:n'")
                }
                _ => self.out_of_place_in_expression(&found),
            },
        }
    }

    fn out_of_place_in_expression(&self, found: &str) -> SyntaxError {
        use Kind::*;
        let starts_value = matches!(
            self.found.kind,
            Name | Command | Number | Integer | Text | LeftBracket | At
        );
        let unexpected = self.error(format!("unexpected {found}"));
        let last_keyword = self.tokens[..self.at]
            .iter()
            .rfind(|token| matches!(token.kind, Keyword(_)));
        match (self.previous.kind, self.found.kind) {
            (previous, _)
                if previous.is_separator()
                    && !self.in_brackets()
                    && last_keyword
                        .is_some_and(|token| token.kind == Keyword(self::Keyword::Switch)) =>
            {
                self.error(format!("expected 'case' in a 'switch', found {found}"))
            }
            (Comma, _) if self.in_brackets() => {
                self.error(format!("expected a value after ',', found {found}"))
            }
            (_, Semicolon) if self.in_brackets() => {
                unexpected.hint("arguments and subscripts are separated by ','")
            }
            (_, Comma) if self.in_brackets() => {
                unexpected.hint("a vector is written in square brackets, as in [1, 2]")
            }
            _ if self
                .statement()
                .first()
                .is_some_and(|first| first.kind == Not) =>
            {
                unexpected.hint("'!' means 'not'; run a shell command with system(\"...\")")
            }
            (Name, _)
                if starts_value && !self.touches_previous() && self.statement().len() == 1 =>
            {
                let name = self.previous.text(self.text);
                self.error(format!(
                    "'{name}' is a value here, so it cannot be used as a command"
                ))
                .hint("put an operator after it, or give the variable another name")
            }
            (previous, _) if previous.ends_value() && starts_value => {
                let separator = if self.in_brackets() { "','" } else { "';'" };
                self.error(format!(
                    "expected an operator or {separator} before {found}"
                ))
            }
            (previous, Binary(BinaryOp::Gt)) if previous.is_separator() => {
                unexpected.hint("if this was copied from a terminal, remove the '>>' prompt")
            }
            (Newline, Binary(_) | AndAnd | OrOr) => {
                unexpected.hint("to continue a line, end it with '...'")
            }
            _ => unexpected,
        }
    }

    /// The tokens of the current statement, up to the one found.
    fn statement(&self) -> &[Token] {
        let outside = self.bracket.unwrap_or(self.at);
        let start = self.tokens[..outside]
            .iter()
            .rposition(|token| token.kind.is_separator());
        &self.tokens[start.map_or(0, |at| at + 1)..self.at]
    }

    fn statement_keyword(&self) -> Option<Keyword> {
        match self.statement().first()?.kind {
            Kind::Keyword(keyword) => Some(keyword),
            _ => None,
        }
    }

    fn has_loop_variable(&self) -> bool {
        self.statement()
            .iter()
            .any(|token| matches!(token.kind, Kind::Assign | Kind::In))
    }
}

fn takes_expression(keyword: Keyword) -> bool {
    use Keyword::*;
    matches!(keyword, If | Elseif | While | Until | Switch | Case | For)
}

fn character_hint(character: char) -> Option<String> {
    let plain = match character {
        '?' => return Some("there is no '? :' operator; use 'if'".into()),
        '\u{fffd}' => return Some("the file is not UTF-8; retype this character".into()),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => {
            return Some(
                "it is invisible, and often comes with text copied from a web page; delete it"
                    .into(),
            );
        }
        '‘' | '’' | '′' | '´' | '`' => "a straight quote (')",
        '“' | '”' | '„' | '″' => "a straight double quote (\")",
        '−' | '–' | '—' | '‐' | '‑' => "'-'",
        '×' | '·' | '∗' | '⋅' => "'*'",
        '÷' => "'/'",
        'ˆ' => "'^'",
        '∼' | '˜' => "'~'",
        '≤' => "'<='",
        '≥' => "'>='",
        '≠' => "'!='",
        '…' => "'...'",
        'π' => "'pi'",
        '\u{ff01}'..='\u{ff5e}' => &format!("'{}'", char::from((character as u32 - 0xfee0) as u8)),
        _ if character.is_whitespace() => "an ordinary space",
        _ if character.is_alphanumeric() => {
            return Some("a name is made of the letters A to Z, digits and '_'".into());
        }
        _ => return None,
    };
    Some(format!(
        "type {plain} instead; text copied from a web page or a PDF often has such characters"
    ))
}
