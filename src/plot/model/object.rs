//! One graphics object. It keeps only the properties that were set, so that one which is worked out
//! automatically, such as `xlim`, is simply absent.

use super::rule::text_lines;
use super::schema::{Kind, Rule};
use crate::plot::color::{Rgb, Rgba};
use crate::value::{Tensor, Value};

/// 0 is the root and a figure has its number. Others count down from -1, and are never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(pub(super) i64);

impl Id {
    pub const ROOT: Id = Id(0);

    /// As in Octave, only figures have whole numbers, so data is rarely mistaken for a handle.
    const FRACTION: f64 = 0.4375;

    pub fn handle(self) -> f64 {
        self.0 as f64 - if self.0 < 0 { Id::FRACTION } else { 0.0 }
    }

    pub fn from_handle(handle: f64) -> Option<Id> {
        Some(Id(handle as i64)).filter(|id| id.handle() == handle)
    }
}

impl From<Id> for Value {
    fn from(id: Id) -> Value {
        Value::Num(id.handle())
    }
}

#[derive(Clone, Debug)]
pub struct Object {
    pub id: Id,
    pub kind: Kind,
    pub parent: Id,
    /// Oldest first, which is the order of drawing.
    pub children: Vec<Id>,
    pub(super) values: Vec<(&'static str, Value)>,
}

impl Object {
    pub(super) fn new(id: Id, kind: Kind, parent: Id) -> Object {
        Object {
            id,
            kind,
            parent,
            children: Vec::new(),
            values: Vec::new(),
        }
    }

    /// The value that was set, if any.
    pub fn given(&self, name: &str) -> Option<&Value> {
        let entry = self.values.iter().find(|(known, _)| *known == name);
        entry.map(|(_, value)| value)
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.given(name).is_some()
    }

    /// Keeps a value without checking it.
    pub fn put(&mut self, name: &'static str, value: impl Into<Value>) {
        match self.values.iter_mut().find(|(known, _)| *known == name) {
            Some((_, place)) => *place = value.into(),
            None => self.values.push((name, value.into())),
        }
    }

    pub fn unset(&mut self, name: &str) {
        self.values.retain(|(known, _)| *known != name);
    }

    fn rule(&self, name: &str) -> Rule {
        let found = self.kind.declared(name);
        found.map_or(Rule::ReadOnly, |(_, rule)| rule)
    }

    pub fn value(&self, name: &str) -> Value {
        let given = self.given(name).cloned();
        given.unwrap_or_else(|| self.rule(name).default_value())
    }

    pub fn given_number(&self, name: &str) -> Option<f64> {
        self.given(name)?.as_f64()
    }

    pub fn number(&self, name: &str) -> f64 {
        self.value(name).as_f64().unwrap_or(0.0)
    }

    pub fn array(&self, name: &str) -> Tensor<f64> {
        self.value(name)
            .into_tensor()
            .unwrap_or_else(|_| Tensor::empty())
    }

    /// The first numbers of an array, with zeros for those that it lacks.
    pub fn numbers<const N: usize>(&self, name: &str) -> [f64; N] {
        let array = self.array(name);
        std::array::from_fn(|k| array.get(k).copied().unwrap_or(0.0))
    }

    /// The chosen word, or "" if the value is no word.
    pub fn word(&self, name: &str) -> &str {
        match self.given(name) {
            Some(value) => value
                .as_bytes()
                .and_then(|bytes| str::from_utf8(bytes).ok())
                .unwrap_or(""),
            None => self.rule(name).default_word(),
        }
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.word(name) == "on"
    }

    /// The colour and its opacity; `None` for a word such as `none`.
    pub fn color(&self, name: &str) -> Option<(Rgb, f64)> {
        match self.value(name) {
            Value::Double(levels) => Some((*levels.first_chunk()?, *levels.get(3).unwrap_or(&1.0))),
            _ => None,
        }
    }

    pub fn paint(&self, name: &str) -> Option<Rgba> {
        self.color(name).map(|(rgb, alpha)| Rgba::new(rgb, alpha))
    }

    pub fn lines(&self, name: &str) -> Vec<String> {
        self.given(name).and_then(text_lines).unwrap_or_default()
    }

    /// The object whose handle a property holds.
    pub fn link(&self, name: &str) -> Option<Id> {
        Id::from_handle(self.given_number(name)?)
    }
}
