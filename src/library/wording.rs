//! Pieces of text that several listings and reports share.

use std::fmt::Display;

use crate::value::Shape;

/// Names down columns that fit 80 characters.
pub fn in_columns(names: impl IntoIterator<Item: Display>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| name.to_string()).collect();
    let width = 2 + names
        .iter()
        .map(|name| name.chars().count())
        .max()
        .unwrap_or(0);
    let rows = names.len().div_ceil((80 / width).max(1));
    let line = |row: usize| {
        let padded = names[row..]
            .iter()
            .step_by(rows)
            .map(|name| format!("{name:width$}"));
        padded.collect::<String>().trim_end().to_owned() + "\n"
    };
    (0..rows).map(line).collect()
}

/// "1 byte" or "2 bytes".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "2,3" for a linear position, or one number in a vector.
pub fn subscripts(shape: &Shape, mut position: usize) -> String {
    let lengths = if shape.is_vector() {
        shape.folded(1)
    } else {
        shape.dims()
    };
    let subscript = |&len: &usize| {
        let own = position % len + 1;
        position /= len;
        own.to_string()
    };
    lengths.iter().map(subscript).collect::<Vec<_>>().join(",")
}
