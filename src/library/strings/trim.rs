//! Taking away, adding and moving the white space around text.

use super::{map_cells, strings_in};
use crate::error::{Error, Result};
use crate::interp::Rest;
use crate::text::is_space;
use crate::value::{Tensor, Value, memory};
use crate::{bail, builtins, ensure};

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
    Both,
}

/// Removes the outer columns that hold nothing but blanks.
pub fn trimmed(value: &Value, side: Side, is_blank: impl Fn(u8) -> bool) -> Option<Value> {
    let Value::Char(bytes, quote) = value else {
        return None;
    };
    let Some(first) = bytes.iter().position(|&byte| !is_blank(byte)) else {
        return Some(Value::Char(Tensor::empty(), *quote));
    };
    let (rows, last) = (
        bytes.rows(),
        bytes.iter().rposition(|&byte| !is_blank(byte))?,
    );
    let start = if side == Side::Right {
        0
    } else {
        first / rows * rows
    };
    let end = if side == Side::Left {
        bytes.len()
    } else {
        (last / rows + 1) * rows
    };
    let kept = Tensor::new((rows, (end - start) / rows), bytes[start..end].to_vec());
    Some(Value::Char(kept, *quote))
}

fn not_text(who: &str) -> Error {
    Error::new(format!("{who}: S argument must be a string or cellstring"))
}

/// The side and the character that `strip` and `pad` may be given.
fn side_and_character(who: &str, args: &[Value], usual: Side) -> Result<(Side, Option<u8>)> {
    let (mut side, mut character) = (usual, None);
    for arg in args {
        match arg.as_bytes().map(<[u8]>::to_ascii_lowercase).as_deref() {
            Some(b"left") => side = Side::Left,
            Some(b"right") => side = Side::Right,
            Some(b"both") => side = Side::Both,
            Some([_]) => character = arg.as_bytes().map(|bytes| bytes[0]),
            _ => bail!("{who}: expected \"left\", \"right\", \"both\" or a single character"),
        }
    }
    Ok((side, character))
}

fn padded(text: &[u8], spare: usize, side: Side, fill: u8) -> Result<Vec<u8>> {
    let before = match side {
        Side::Left => spare,
        Side::Right => 0,
        Side::Both => spare / 2,
    };
    let mut padded = memory::filled(text.len().saturating_add(spare), fill)?;
    padded[before..][..text.len()].copy_from_slice(text);
    Ok(padded)
}

builtins!(
    /// S = strtrim (S)
    ///
    /// Remove white space from both ends of a string, a character matrix or each string of a cell
    /// array.
    /// >> ["<" strtrim("  a b ") ">"]
    /// ans = <a b>
    fn strtrim(text: Value) -> Result<Value> {
        map_cells(&text, &|text| {
            trimmed(text, Side::Both, is_space).ok_or_else(|| not_text("strtrim"))
        })
    }

    /// S = deblank (S)
    ///
    /// Remove white space and zero bytes from the end of a string, a character matrix or each string
    /// of a cell array.
    /// >> ["<" deblank(" a  ") ">"]
    /// ans = < a>
    fn deblank(text: Value) -> Result<Value> {
        map_cells(&text, &|text| {
            if text.is_empty() {
                return Ok(text.clone());
            }
            trimmed(text, Side::Right, |byte| byte == 0 || is_space(byte))
                .ok_or_else(|| not_text("deblank"))
        })
    }

    /// S = strip (S)
    /// S = strip (S, SIDE)
    /// S = strip (..., CHARACTER)
    ///
    /// Remove white space, or CHARACTER, from the "left" of S, the "right" or "both" sides.
    /// >> strip ("00420", "left", "0")
    /// ans = 420
    fn strip(text: Value, options: Rest) -> Result<Value> {
        let (side, character) = side_and_character("strip", &options, Side::Both)?;
        let is_blank = |byte| character.map_or(is_space(byte), |character| byte == character);
        map_cells(&text, &|text| {
            trimmed(text, side, is_blank).ok_or_else(|| not_text("strip"))
        })
    }

    /// S = pad (S)
    /// S = pad (S, WIDTH)
    /// S = pad (..., SIDE, CHARACTER)
    ///
    /// Lengthen strings to WIDTH, or to the longest of them, with spaces or CHARACTER on the
    /// "right", the "left" or "both" sides.
    /// >> pad ("42", 5, "left", "0")
    /// ans = 00042
    fn pad(text: Value, mut options: Rest) -> Result<Value> {
        let width_of = |text: &[u8]| String::from_utf8_lossy(text).chars().count();
        let strings = strings_in(&text).ok_or_else(|| not_text("pad"))?;
        let width = match options.first() {
            Some(first) if !first.is_char() => {
                crate::interp::convert_arg("pad", "WIDTH", options.remove(0))?
            }
            _ => strings.iter().map(|text| width_of(text)).max().unwrap_or(0),
        };
        let (side, character) = side_and_character("pad", &options, Side::Right)?;
        map_cells(&text, &|text| {
            let text = text.as_bytes().unwrap_or_default();
            let spare = usize::saturating_sub(width, width_of(text));
            Ok(Value::text(padded(
                text,
                spare,
                side,
                character.unwrap_or(b' '),
            )?))
        })
    }

    /// S = strjust (S)
    /// S = strjust (S, POSITION)
    ///
    /// Move the text of each row to the "right", the "left" or the "center".
    /// >> ["<" strjust("ab  ") ">"]
    /// ans = <  ab>
    fn strjust(text: Value, position: Option<String>) -> Result<Value> {
        let side = match position.map(|word| word.to_lowercase()).as_deref() {
            None | Some("right") => Side::Left,
            Some("left") => Side::Right,
            Some("center") => Side::Both,
            _ => bail!("strjust: POS must be \"left\", \"right\", or \"center\""),
        };
        ensure!(
            text.is_char() && text.shape().is_matrix(),
            "strjust: S must be a string or 2-D character matrix"
        );
        if text.is_empty() {
            return Ok(text);
        }
        let justified = |row: &Vec<u8>| {
            let is_text = |&byte: &u8| byte != b' ' && byte != 0;
            let start = row.iter().position(is_text).unwrap_or(0);
            let text = &row[start..row.iter().rposition(is_text).map_or(0, |last| last + 1)];
            padded(text, row.len() - text.len(), side, b' ')
        };
        let rows = text.text_rows().unwrap_or_default();
        Value::char_rows(&rows.iter().map(justified).collect::<Result<Vec<_>>>()?)
    }
);
