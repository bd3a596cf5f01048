//! Subscripts and fields that do not exist.

use super::{Scene, counted, describe, nearest};
use crate::interp::code::{Args, Expr, ExprKind, Ident, Link};
use crate::syntax::Span;
use crate::value::Value;

/// A struct with more fields than this does not have them listed.
const MOST_FIELDS: usize = 12;

impl Scene<'_> {
    fn name_span(&self, name: &str) -> Span {
        Span {
            end: self.span.end.min(self.span.start + name.len() as u32),
            ..self.span
        }
    }

    pub(super) fn explain_index(&mut self, ident: &Ident, array: &Value, args: &Args) {
        let is_past_end = self.is("Octave:index-out-of-bounds");
        let name = &*ident.name;
        if matches!(array, Value::Function(_) | Value::Object(_))
            || !is_past_end && !self.says("subscripts must be")
        {
            return;
        }
        if self.variable(ident).is_some() {
            self.label(self.name_span(name), describe(array));
        }
        if self.explain_hidden_function(ident, array) {
            return;
        }
        let mut numbers = Vec::new();
        for arg in &args.exprs {
            let number = self
                .peek(arg)
                .filter(|value| value.kind().is_numeric())
                .and_then(|value| value.as_f64());
            if let Some(x) = number.filter(|_| self.text(arg.span).parse::<f64>().is_err()) {
                self.label(arg.span, format!("this is {}", (x * 1e6).round() / 1e6));
            }
            numbers.push(number);
        }
        let hint = match is_past_end {
            true => past_end(
                name,
                array,
                &numbers,
                args.exprs.first().map_or("k", |arg| self.quote(arg, "k")),
            ),
            false => self.not_a_position(name),
        };
        self.hint(hint);
    }

    fn not_a_position(&self, name: &str) -> String {
        let subscripts = self
            .error
            .message
            .split(['(', ')'])
            .nth(1)
            .unwrap_or_default();
        match subscripts.split(',').find_map(|shown| shown.parse::<f64>().ok()) {
            Some(0.0) => format!("indexes are positions, and start at 1: the first element is {name}(1)"),
            Some(x) if x < 0.0 => format!("indexes start at 1; to count from the back, write {name}(end) or {name}(end - 1)"),
            _ => "an index is a position: 1, 2, 3 and so on; round it, or count the positions in a variable of their own".into(),
        }
    }

    /// A variable that is assigned as a whole may have taken the name of the function that was meant.
    fn explain_hidden_function(&mut self, ident: &Ident, array: &Value) -> bool {
        let name = &*ident.name;
        let is_constant = matches!(name, "e" | "i" | "j" | "I" | "J");
        if is_constant
            || self.variable(ident).is_none()
            || !matches!(self.interp.find_function(name), Ok(Some(_)))
        {
            return false;
        }
        let mut places = self.assignments_of(name).into_iter();
        let place = places.rfind(|place| place.end <= self.span.start && self.text(*place) == name);
        let mend = match place {
            Some(place) => {
                self.label(place, "the variable is assigned here");
                "rename the variable".into()
            }
            None if ident.slot < self.code.params.len() => "rename the parameter".into(),
            None => format!("remove the variable with `clear {name}`"),
        };
        self.hint(format!(
            "the variable {name} hides the function {name}; to call the function, {mend}"
        ));
        array.is_scalar()
    }

    pub(super) fn explain_chain(&mut self, base: &Expr, links: &[Link]) {
        let ExprKind::Name(ident) = &base.kind else {
            return;
        };
        let Some(mut value) = self.variable(ident) else {
            return;
        };
        let (mut path, mut links) = (ident.name.to_string(), links);
        while let [Link::Field(field), rest @ ..] = links
            && let Value::Struct(record) = &value
            && let Some(inner) = record.get(field)
        {
            (value, links) = (inner.clone(), rest);
            path = format!("{path}.{field}");
        }
        if let [Link::Paren(_), Link::Field(_), ..] = links
            && self.is("Octave:invalid-indexing")
        {
            links = &links[1..];
        }
        let what = describe(&value);
        match (links.first(), value.fields()) {
            (Some(Link::Field(field)), Some(fields)) if fields.position(field).is_none() => {
                let names: Vec<&str> = fields.iter().map(|name| &**name).collect();
                match nearest(field, &names) {
                    Some(near) => self.hint(format!("did you mean {near}?")),
                    None if (1..=MOST_FIELDS).contains(&names.len()) => {
                        self.hint(format!("the fields of {path} are {}", names.join(", ")))
                    }
                    None => self.hint(format!("fieldnames({path}) lists its fields")),
                }
            }
            (Some(Link::Field(field)), None) if self.says("indexed with .") => {
                let mend = match self.interp.builtin(field) {
                    Some(_) => format!("; the function is called as {field}({path})"),
                    None => String::new(),
                };
                self.hint(format!(
                    "only a struct has fields, and {path} is {what}{mend}"
                ));
            }
            (Some(Link::Brace(_)), _) if !value.is_cell() => {
                self.hint(format!(
                    "braces are for cell arrays, and {path} is {what}; write {path}(...)"
                ));
            }
            (Some(Link::Paren(args) | Link::Brace(args)), _)
                if path == *ident.name
                    && self.error.message.starts_with(&path)
                    && links[1..].iter().all(|link| matches!(link, Link::Field(_))) =>
            {
                self.explain_index(ident, &value, args);
            }
            (Some(Link::Paren(_) | Link::Brace(_)), _) if self.says("subscripts must be") => {
                self.hint(self.not_a_position(&path));
            }
            _ => {}
        }
    }
}

fn past_end(name: &str, array: &Value, subscripts: &[Option<f64>], first: &str) -> String {
    let shape = array.shape();
    let (rows, cols) = (shape.rows(), shape.cols());
    match *subscripts {
        _ if array.is_empty() => format!("{name} has no elements; isempty({name}) tests for that"),
        [_] if array.is_scalar() && array.kind().is_numeric() => {
            format!(
                "parentheses after a variable index it; a product is written {name} * ({first})"
            )
        }
        [_] => format!(
            "the elements of {name} are numbered 1 to {}; the last is {name}(end)",
            shape.numel()
        ),
        [row, col] if shape.is_matrix() => {
            let swapped = row
                .zip(col)
                .is_some_and(|(row, col)| row <= cols as f64 && col <= rows as f64);
            let order = if swapped {
                "; the row comes first, then the column"
            } else {
                ""
            };
            format!(
                "{name} has {} and {}, numbered from 1{order}",
                counted(rows, "row"),
                counted(cols, "column")
            )
        }
        _ => {
            format!("{name} is {shape}, and each index runs from 1 to the length of its dimension")
        }
    }
}
