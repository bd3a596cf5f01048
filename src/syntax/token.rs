//! Raw tokens. A token is only a kind and a span; its value is read from the text when needed.

use logos::Logos;

use super::{BinaryOp, Span};

/// The limit on brackets within brackets, and on blocks within blocks.
pub const MAX_NESTING: usize = 500;

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Name,
    #[regex(r"([0-9][0-9_]*(\.([0-9][0-9_]*)?)?|\.[0-9][0-9_]*)([eEdD][+-]?[0-9][0-9_]*)?[ijIJ]?")]
    Number,
    #[regex("0([xX][0-9a-fA-F][0-9a-fA-F_]*|[bB][01][01_]*)([su](8|16|32|64))?")]
    Integer,

    #[token("+", |_| BinaryOp::Add)]
    #[token("-", |_| BinaryOp::Sub)]
    #[token("*", |_| BinaryOp::MatMul)]
    #[token("/", |_| BinaryOp::MatDiv)]
    #[token("\\", |_| BinaryOp::MatLeftDiv)]
    #[token(".*", |_| BinaryOp::Mul)]
    #[token("./", |_| BinaryOp::Div)]
    #[token(".\\", |_| BinaryOp::LeftDiv)]
    #[token("<", |_| BinaryOp::Lt)]
    #[token("<=", |_| BinaryOp::Le)]
    #[token(">", |_| BinaryOp::Gt)]
    #[token(">=", |_| BinaryOp::Ge)]
    #[token("==", |_| BinaryOp::Eq)]
    #[regex("[!~]=", |_| BinaryOp::Ne)]
    #[token("&", |_| BinaryOp::And)]
    #[token("|", |_| BinaryOp::Or)]
    Binary(BinaryOp),
    #[regex(r"\^|\*\*", |_| BinaryOp::MatPow)]
    #[regex(r"\.(\^|\*\*)", |_| BinaryOp::Pow)]
    Power(BinaryOp),
    #[token("+=", |_| BinaryOp::Add)]
    #[token("-=", |_| BinaryOp::Sub)]
    #[token("*=", |_| BinaryOp::MatMul)]
    #[token("/=", |_| BinaryOp::MatDiv)]
    #[token("\\=", |_| BinaryOp::MatLeftDiv)]
    #[regex(r"(\^|\*\*)=", |_| BinaryOp::MatPow)]
    #[token(".*=", |_| BinaryOp::Mul)]
    #[token("./=", |_| BinaryOp::Div)]
    #[token(".\\=", |_| BinaryOp::LeftDiv)]
    #[regex(r"\.(\^|\*\*)=", |_| BinaryOp::Pow)]
    #[token("&=", |_| BinaryOp::And)]
    #[token("|=", |_| BinaryOp::Or)]
    OpAssign(BinaryOp),
    #[token("++", |_| BinaryOp::Add)]
    #[token("--", |_| BinaryOp::Sub)]
    Step(BinaryOp),
    #[token("=")]
    Assign,
    #[token("&&")]
    AndAnd,
    #[token("||")]
    OrOr,
    #[regex("[!~]")]
    Not,
    #[token(":")]
    Colon,
    #[token("'")]
    Apostrophe,
    #[token(".'")]
    Transpose,
    #[token(".")]
    Dot,
    #[token("@")]
    At,

    #[token("(")]
    LeftParen,
    #[token(")")]
    RightParen,
    #[token("[")]
    LeftBracket,
    #[token("]")]
    RightBracket,
    #[token("{")]
    LeftBrace,
    #[token("}")]
    RightBrace,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[regex("\r\n|\r|\n")]
    Newline,

    // Each of these three only starts something, which the lexer reads to its end.
    #[token("\"")]
    DoubleQuote,
    #[regex("[%#]")]
    Comment,
    #[token("...")]
    Continuation,

    // The lexer decides on the rest from their context.
    Keyword(Keyword),
    Text,
    /// A string whose line ends before its closing quote.
    OpenText,
    /// The name in command syntax, and each argument after it.
    Command,
    Word,
    /// `++` or `--` after its operand.
    PostStep(BinaryOp),
    /// The `[` of `[a, b] = ...`.
    LeftTargets,
    /// The `{` of `c{1}`.
    LeftIndexBrace,
    /// The `[` of `x[1]`. No rule takes it; Octave would read `if x[1] > 0` as `if x, [1] > 0`.
    LeftIndexBracket,
    /// `end` as a subscript.
    LastIndex,
    /// The `in` of `for NAME in`.
    In,
    Invalid,
    Eof,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keyword {
    Break,
    Case,
    Catch,
    Classdef,
    Cleanup,
    Continue,
    Do,
    Else,
    Elseif,
    /// `end`, `endif` and all their relatives.
    End,
    Enumeration,
    Events,
    /// Also `parfor`.
    For,
    Function,
    Global,
    If,
    /// Like `Enumeration`, `Events` and `Properties`, a keyword only directly inside a `classdef`.
    Methods,
    Otherwise,
    Persistent,
    Properties,
    Return,
    Spmd,
    Switch,
    Try,
    Until,
    UnwindProtect,
    While,
}

macro_rules! keywords {
    ($($word:literal => $keyword:ident,)*) => {
        /// The reserved words, in the order `iskeyword` lists them.
        pub const KEYWORDS: &[&str] = &["__FILE__", "__LINE__", $($word),*];

        impl Keyword {
            pub fn of(word: &str) -> Option<Keyword> {
                match word {
                    $($word => Some(Keyword::$keyword),)*
                    _ => None,
                }
            }
        }
    };
}

keywords! {
    "break" => Break, "case" => Case, "catch" => Catch, "classdef" => Classdef,
    "continue" => Continue, "do" => Do, "else" => Else, "elseif" => Elseif, "end" => End,
    "end_try_catch" => End, "end_unwind_protect" => End, "endarguments" => End,
    "endclassdef" => End, "endenumeration" => End, "endevents" => End, "endfor" => End,
    "endfunction" => End, "endif" => End, "endmethods" => End, "endparfor" => End,
    "endproperties" => End, "endspmd" => End, "endswitch" => End, "endwhile" => End,
    "for" => For, "function" => Function, "global" => Global, "if" => If,
    "otherwise" => Otherwise, "parfor" => For, "persistent" => Persistent, "return" => Return,
    "spmd" => Spmd, "switch" => Switch, "try" => Try, "until" => Until,
    "unwind_protect" => UnwindProtect, "unwind_protect_cleanup" => Cleanup, "while" => While,
}

impl Keyword {
    pub fn opens_block(self) -> bool {
        use Keyword::*;
        matches!(
            self,
            Classdef
                | Do
                | Enumeration
                | Events
                | For
                | Function
                | If
                | Methods
                | Properties
                | Spmd
                | Switch
                | Try
                | UnwindProtect
                | While
        )
    }

    /// Whether the statements before this keyword stop there.
    pub fn ends_body(self) -> bool {
        use Keyword::*;
        matches!(
            self,
            Case | Catch | Cleanup | Else | Elseif | End | Otherwise | Until
        )
    }
}

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(&word)
}

/// Whether `word` is spelt like a name. Keywords are, so a variable's name must also fail
/// [`is_keyword`].
pub fn is_identifier(word: &str) -> bool {
    raw_token(word, 0) == (Kind::Name, word.len())
}

impl Kind {
    pub fn opens_bracket(self) -> bool {
        matches!(
            self,
            Kind::LeftParen
                | Kind::LeftBracket
                | Kind::LeftTargets
                | Kind::LeftBrace
                | Kind::LeftIndexBrace
                | Kind::LeftIndexBracket
        )
    }

    pub fn closes_bracket(self) -> bool {
        matches!(
            self,
            Kind::RightParen | Kind::RightBracket | Kind::RightBrace
        )
    }

    pub fn is_separator(self) -> bool {
        matches!(self, Kind::Comma | Kind::Semicolon | Kind::Newline)
    }

    /// Whether this is an operator that takes a value on its right.
    pub fn is_operator(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Binary(_) | Power(_) | OpAssign(_) | Step(_) | Assign | AndAnd | OrOr | Not | Colon
        )
    }

    /// Whether a value can end with this token.
    pub fn ends_value(self) -> bool {
        use Kind::*;
        self.closes_bracket()
            || matches!(
                self,
                Name | Number | Integer | Text | LastIndex | Apostrophe | Transpose | PostStep(_)
            )
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

impl Token {
    pub fn new(kind: Kind, start: usize, end: usize) -> Token {
        let span = Span {
            start: start as u32,
            end: end as u32,
        };
        Token { kind, span }
    }

    pub fn text(self, text: &str) -> &str {
        &text[self.span.range()]
    }
}

/// The kind and the end of the token that starts at `at`, with no regard to context.
pub fn raw_token(text: &str, at: usize) -> (Kind, usize) {
    let rest = &text[at..];
    let mut lexer = Kind::lexer(rest);
    match lexer.next() {
        None => (Kind::Eof, at),
        Some(Err(())) => (Kind::Invalid, at + rest.ceil_char_boundary(1)),
        Some(Ok(kind)) => {
            // The dot in `1./x` and `1...` belongs to what follows.
            let lends_dot = kind == Kind::Number
                && lexer.slice().ends_with('.')
                && matches!(
                    lexer.remainder().as_bytes(),
                    [b'*' | b'/' | b'\\' | b'^' | b'\'', ..] | [b'.', b'.', ..]
                );
            (kind, at + lexer.span().end - usize::from(lends_dot))
        }
    }
}
