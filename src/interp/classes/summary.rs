//! How an object is shown: a line for each public property.

use super::{CHOICE_NAME, Class};
use crate::format::{self, Style};
use crate::value::{Index, Quote, Struct, Value};

const MOST_ELEMENTS: usize = 10;
const MOST_CHARACTERS: usize = 50;

fn number(value: &Value, style: &Style) -> String {
    let mut text = Vec::new();
    _ = format::disp(&mut text, value, style);
    String::from_utf8_lossy(&text)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

fn matrix(value: &Value, style: &Style) -> String {
    let (rows, cols) = (value.shape().rows(), value.shape().cols());
    let mut text = String::from("[");
    for position in 0..value.numel() {
        let (row, col) = (position / cols, position % cols);
        text += match (position, col) {
            (0, _) => "",
            (_, 0) => "; ",
            _ => ", ",
        };
        if position == MOST_ELEMENTS {
            return text + "...]";
        }
        let element = value
            .index(&[Index::At(row + col * rows)])
            .unwrap_or_default();
        let is_real_in_complex = value.kind().is_complex() && !element.kind().is_complex();
        text += &number(&element, style);
        text += if is_real_in_complex { " + 0i" } else { "" };
    }
    text + "]"
}

fn brief(value: &Value, style: &Style) -> String {
    match value {
        Value::Char(..) if value.is_empty() => String::new(),
        Value::Char(bytes, quote) if bytes.shape().is_matrix() => {
            let first: Vec<u8> = bytes.iter().step_by(bytes.rows()).copied().collect();
            let shown = String::from_utf8_lossy(&first[..first.len().min(MOST_CHARACTERS)]);
            let mark = if *quote == Quote::Double { '"' } else { '\'' };
            let note = if first.len() > MOST_CHARACTERS {
                " (truncated)"
            } else {
                ""
            };
            format!("{mark}{shown}{mark}{note}")
        }
        Value::Range(range) if range.len > 1 => {
            let last = value.index(&[Index::At(range.len - 1)]).unwrap_or_default();
            let last = last.as_f64().unwrap_or_default();
            match range.step {
                1.0 => format!("{}:{last}", range.start),
                step => format!("{}:{step}:{last}", range.start),
            }
        }
        _ if !value.kind().is_arithmetic() || value.is_sparse() || !value.shape().is_matrix() => {
            format!("[{} {}]", value.shape(), value.class_name())
        }
        _ if value.is_scalar() => number(value, style),
        _ => matrix(value, style),
    }
}

fn heading(class: &Class, noun: &str, style: &Style) -> String {
    let gap = if style.compact { "" } else { "\n" };
    format!("  {} {noun} with properties:\n{gap}", class.name)
}

pub(super) fn describe(class: &Class, values: &Struct, style: &Style) -> String {
    if class.is_folder {
        return describe_array(class, style);
    }
    if let Some(name) = values.get(CHOICE_NAME).and_then(Value::as_str) {
        return format!("    {name}\n");
    }
    let width = class
        .property_names()
        .map(|name| name.len())
        .max()
        .unwrap_or(0);
    let line = |name: &crate::syntax::Name| {
        let value = values
            .get(name)
            .map(|value| brief(value, style))
            .unwrap_or_default();
        format!("      {name:>width$}: {value}\n")
    };
    heading(class, "object", style) + &class.property_names().map(line).collect::<String>()
}

pub(super) fn describe_array(class: &Class, style: &Style) -> String {
    if class.is_folder {
        return format!("  <class {}>\n", class.name);
    }
    let lines = class.property_names().map(|name| format!("      {name}\n"));
    heading(class, "object array", style) + &lines.collect::<String>()
}
