//! Numbers with decimal commas, grouped digits or a typographic minus.

use crate::text::number;

/// What the decimal mark of a table is.
#[derive(Clone, Copy, PartialEq)]
pub enum Marks {
    Point,
    Comma,
    /// Nothing tells whether 1,234 is about one or about a thousand.
    Unknown,
    /// Some cells have decimal points and others decimal commas.
    Both,
}

/// Typographic spaces and signs as plain ones.
fn plain(cell: &[u8]) -> Option<String> {
    let text = str::from_utf8(cell).ok()?.replace('\u{2212}', "-");
    Some(
        text.replace(['\u{a0}', '\u{202f}', '\u{2009}', '\u{2019}'], "'")
            .trim_matches('\'')
            .into(),
    )
}

/// The number, if `decimal` is its decimal mark and the other mark only groups thousands.
fn with_decimal(text: &str, decimal: char) -> Option<f64> {
    let grouping = [if decimal == '.' { ',' } else { '.' }, '\''];
    let (whole, fraction) = text.split_at(text.find(decimal).unwrap_or(text.len()));
    if whole.contains(grouping) {
        let mut groups = whole.trim_start_matches(['+', '-']).split(grouping);
        let first = groups.next()?;
        let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
        let is_group =
            |group: &str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
        if !leads || !groups.all(is_group) {
            return None;
        }
    }
    number::real((whole.replace(grouping, "") + &fraction.replacen(decimal, ".", 1)).as_bytes())
}

/// What the cell means with a decimal point, and with a decimal comma.
fn readings(cell: &[u8]) -> (Option<f64>, Option<f64>) {
    let is_possible = cell
        .first()
        .is_some_and(|first| !first.is_ascii_alphabetic());
    // In "1,\t2" the comma belongs to the separator.
    let text = is_possible
        .then(|| plain(cell))
        .flatten()
        .filter(|text| !text.ends_with(','));
    text.map_or((None, None), |text| {
        (with_decimal(&text, '.'), with_decimal(&text, ','))
    })
}

pub fn is_numeral(cell: &[u8]) -> bool {
    readings(cell) != (None, None)
}

impl Marks {
    /// Spreadsheets separate cells with semicolons where the comma is the decimal mark.
    pub fn of<'a>(cells: impl Iterator<Item = &'a [u8]>, semicolons: bool) -> Marks {
        let (mut point, mut comma, mut has_comma) = (false, false, false);
        for cell in cells {
            match readings(cell) {
                (Some(_), None) => point = true,
                (None, Some(_)) => comma |= cell.contains(&b','),
                (Some(_), Some(_)) => has_comma |= cell.contains(&b','),
                (None, None) => {}
            }
        }
        match (point, comma) {
            (true, true) => Marks::Both,
            (false, true) => Marks::Comma,
            (false, false) if has_comma && semicolons => Marks::Comma,
            (false, false) if has_comma => Marks::Unknown,
            _ => Marks::Point,
        }
    }

    pub fn read(self, cell: &[u8]) -> Option<f64> {
        match (self, readings(cell)) {
            (_, (None, None)) => number::real(cell),
            (Marks::Point, (point, _)) => point,
            (Marks::Comma, (_, comma)) => comma,
            _ if self.is_unsure_of(cell) => None,
            (_, (point, comma)) => point.or(comma),
        }
    }

    pub fn is_unsure_of(self, cell: &[u8]) -> bool {
        matches!(self, Marks::Unknown | Marks::Both)
            && matches!(readings(cell), (Some(point), Some(comma)) if point != comma)
    }
}
