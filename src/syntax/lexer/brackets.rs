//! The stack of open brackets, which also bounds the depth of the tree that will be built.

use crate::syntax::token::{Kind, MAX_NESTING};

/// The limit on operators applied one on top of another.
const MAX_DEPTH: usize = 30_000;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Inside {
    #[default]
    Statement,
    /// `(...)`, where line breaks do not count.
    Parens,
    /// `@(...)` or `for (...)`: parentheses that are not a value.
    Header,
    /// The `{...}` of `c{1}`.
    BraceIndex,
    /// `[...]` or `{...}`, where blanks separate elements.
    Row,
    /// The body of an anonymous function in a row, where blanks separate nothing.
    LambdaInRow,
}

#[derive(Clone, Copy, Default)]
pub struct Level {
    pub inside: Inside,
    /// This bracket or one around it is an index, so `end` is a subscript.
    pub indexing: bool,
    /// The position of the opening token.
    pub opener: usize,
    /// The operators so far in the enclosing expressions, and in the current one.
    outer: usize,
    operators: usize,
    /// The depth of the deepest bracket in the current expression.
    inner: usize,
    /// The depth of the deepest expression so far.
    deepest: usize,
}

#[derive(Default)]
pub struct Brackets {
    pub current: Level,
    enclosing: Vec<Level>,
}

impl Brackets {
    pub fn open(&mut self, inside: Inside, is_index: bool, opener: usize) {
        let parent = self.current;
        self.enclosing.push(parent);
        self.current = Level {
            inside,
            indexing: is_index || parent.indexing,
            opener,
            outer: parent.outer + parent.operators,
            ..Level::default()
        };
    }

    pub fn close(&mut self) -> Option<Level> {
        let closed = std::mem::replace(&mut self.current, self.enclosing.pop()?);
        self.current.inner = self.current.inner.max(closed.deepest + 1);
        Some(closed)
    }

    /// Accounts for one token. `Err` says which limit the expression has passed.
    pub fn count(&mut self, kind: Kind) -> Result<(), String> {
        let level = &mut self.current;
        match kind {
            // The parser recurses on these, so they weigh as much as a bracket.
            Kind::Assign | Kind::OpAssign(_) | Kind::At => {
                level.operators += MAX_DEPTH / MAX_NESTING
            }
            Kind::Apostrophe | Kind::Transpose | Kind::PostStep(_) => level.operators += 1,
            _ if kind.is_operator() => level.operators += 1,
            _ if kind.is_separator() => (level.operators, level.inner) = (0, 0),
            _ => {}
        }
        let depth = level.operators + level.inner;
        level.deepest = level.deepest.max(depth);
        if level.outer + depth > MAX_DEPTH {
            Err("this expression chains too many operators".into())
        } else if self.enclosing.len() > MAX_NESTING {
            Err(format!("brackets are nested more than {MAX_NESTING} deep"))
        } else {
            Ok(())
        }
    }
}
