//! Finds the names that a text defines, from its tokens alone.

use rustc_hash::FxHashSet;

use crate::syntax::token::{Keyword, Kind, Token};

/// Reports each name that `tokens[at]` defines, and whether it is a variable of the enclosing
/// function or script, which a field, a function or an anonymous function's parameter is not.
pub fn defined_by(tokens: &[Token], at: usize, found: &mut impl FnMut(Token, bool)) {
    let (before, after) = (&tokens[..at], &tokens[at + 1..]);
    match tokens[at].kind {
        Kind::Assign | Kind::OpAssign(_) | Kind::In => match before.split_last() {
            Some((last, list)) if last.kind == Kind::RightBracket => targets(list, found),
            _ => _ = target(before, found),
        },
        Kind::Keyword(Keyword::Global | Keyword::Persistent) => after
            .iter()
            .take_while(|token| token.kind == Kind::Name)
            .for_each(|&name| found(name, true)),
        Kind::Keyword(Keyword::Function) => {
            let assign = after
                .iter()
                .take_while(|token| !ends_outputs(token.kind))
                .count();
            let header = match after.get(assign) {
                Some(token) if token.kind == Kind::Assign => &after[assign + 1..],
                _ => after,
            };
            if let [name, rest @ ..] = header
                && name.kind == Kind::Name
            {
                found(*name, false);
                parameters(rest, &mut |name| found(name, true));
            }
        }
        Kind::At => parameters(after, &mut |name| found(name, false)),
        _ => {}
    }
}

fn ends_outputs(kind: Kind) -> bool {
    !matches!(
        kind,
        Kind::Name | Kind::Comma | Kind::LeftTargets | Kind::RightBracket
    )
}

/// The names in the parameter list that `tokens` starts with, up to the first default value.
fn parameters(tokens: &[Token], found: &mut impl FnMut(Token)) {
    if let [open, list @ ..] = tokens
        && open.kind == Kind::LeftParen
    {
        list.iter()
            .take_while(|token| matches!(token.kind, Kind::Name | Kind::Comma | Kind::Not))
            .filter(|token| token.kind == Kind::Name)
            .for_each(|&name| found(name));
    }
}

fn targets(mut tokens: &[Token], found: &mut impl FnMut(Token, bool)) {
    while let [rest @ .., last] = target(tokens, found)
        && matches!(last.kind, Kind::Comma | Kind::Not)
    {
        tokens = rest;
    }
}

/// Reads the target that `tokens` ends with, backwards, and returns what is before it.
fn target<'a>(mut tokens: &'a [Token], found: &mut impl FnMut(Token, bool)) -> &'a [Token] {
    let mut depth = 0usize;
    while let [rest @ .., last] = tokens {
        match last.kind {
            kind if kind.closes_bracket() => depth += 1,
            kind if depth > 0 => depth -= usize::from(kind.opens_bracket()),
            Kind::Dot => {}
            Kind::Name => {
                let is_field = rest.last().is_some_and(|token| token.kind == Kind::Dot);
                found(*last, !is_field);
                if !is_field {
                    return rest;
                }
            }
            _ => break,
        }
        tokens = rest;
    }
    tokens
}

/// The variables of the function or script being read. Only command syntax asks, so the tokens
/// are looked at on demand.
#[derive(Default)]
pub struct Variables<'a> {
    seen: usize,
    names: FxHashSet<&'a str>,
    /// For each open block, the variables outside it if it is a function.
    blocks: Vec<Option<FxHashSet<&'a str>>>,
    open_functions: usize,
}

impl<'a> Variables<'a> {
    /// Takes in the statements that were added to `tokens` since the last call.
    pub fn catch_up(&mut self, tokens: &[Token], text: &'a str) {
        for at in std::mem::replace(&mut self.seen, tokens.len())..tokens.len() {
            match tokens[at].kind {
                Kind::Keyword(Keyword::Function) => {
                    self.blocks.push(Some(std::mem::take(&mut self.names)));
                    self.open_functions += 1;
                }
                Kind::Keyword(Keyword::End | Keyword::Until) => {
                    if let Some(Some(outer)) = self.blocks.pop() {
                        self.names = outer;
                        self.open_functions -= 1;
                    }
                }
                Kind::Keyword(keyword) if keyword.opens_block() => self.blocks.push(None),
                _ => {}
            }
            defined_by(tokens, at, &mut |name, is_variable| {
                if is_variable {
                    self.names.insert(name.text(text));
                }
            });
        }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn in_function(&self) -> bool {
        self.open_functions > 0
    }
}
