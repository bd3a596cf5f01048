//! Making text fit to name a variable or a field.

use rustc_hash::FxHashSet;

use super::strings_in;
use crate::error::{Error, Result};
use crate::interp::Rest;
use crate::library::arguments::Named;
use crate::syntax::{is_identifier, is_keyword};
use crate::value::{Index, Tensor, Value};
use crate::{bail, builtins, ensure};

/// The rules for repairing a name.
pub struct Naming {
    /// What becomes of a character that a name cannot have.
    style: String,
    prefix: String,
}

impl Naming {
    pub(in crate::library) fn new(options: &Named) -> Result<Naming> {
        let style = options
            .word("replacementstyle")?
            .unwrap_or("underscore".into());
        let prefix = options.get::<String>("prefix")?.unwrap_or("x".into());
        ensure!(
            ["underscore", "delete", "hex"].contains(&&*style),
            "makeValidName: invalid 'ReplacementStyle' value '{style}'"
        );
        ensure!(
            is_identifier(&prefix) && !is_keyword(&prefix),
            "makeValidName: invalid 'Prefix' value '{prefix}'"
        );
        Ok(Naming { style, prefix })
    }

    pub fn valid_name(&self, text: &str) -> String {
        let Naming { style, prefix } = self;
        if is_keyword(text) {
            return format!("{prefix}{}{}", text[..1].to_uppercase(), &text[1..]);
        }
        let (mut name, mut after_blank) = (String::new(), false);
        for next in text.trim_ascii().bytes() {
            match next {
                _ if next.is_ascii_whitespace() => {}
                b'a'..=b'z' if after_blank => name.push(next.to_ascii_uppercase().into()),
                _ if next.is_ascii_alphanumeric() || next == b'_' => name.push(next.into()),
                _ if style == "hex" => name += &format!("0x{next:02X}"),
                _ if style == "underscore" => name.push('_'),
                _ => {}
            }
            after_blank = next.is_ascii_whitespace();
        }
        match is_identifier(&name) {
            true => name,
            false => format!("{prefix}{name}"),
        }
    }
}

/// `new` in the form of `original`, which holds `old`, and which of the strings changed.
fn with_changes(original: &Value, old: &[&[u8]], new: &[Vec<u8>]) -> Result<(Value, Value)> {
    if !original.is_cell() {
        return Ok((Value::text(&*new[0]), (old[0] != new[0]).into()));
    }
    Ok((
        Tensor::generate(original.shape(), |k| Value::text(&*new[k]))?.into(),
        Tensor::generate(original.shape(), |k| old[k] != new[k])?.into(),
    ))
}

/// Changes the strings at the `chosen` positions, in that order, until none is `taken` or repeated.
fn make_unique(
    strings: &mut [Vec<u8>],
    chosen: &[usize],
    mut taken: FxHashSet<Vec<u8>>,
    longest: usize,
) -> Result<()> {
    let mut clashing = Vec::new();
    for &k in chosen {
        strings[k].truncate(longest);
        if !taken.insert(strings[k].clone()) {
            clashing.push(k);
        }
    }
    for k in clashing {
        for number in 1usize.. {
            let suffix = format!("_{number}");
            ensure!(
                suffix.len() < longest,
                "makeUniqueStrings: cannot create unique elements within MAXLENGTH"
            );
            let stem = &strings[k][..strings[k].len().min(longest - suffix.len())];
            let candidate = [stem, suffix.as_bytes()].concat();
            if taken.insert(candidate.clone()) {
                strings[k] = candidate;
                break;
            }
        }
    }
    Ok(())
}

builtins!(
    /// [NAMES, CHANGED] = matlab.lang.makeValidName (S, "ReplacementStyle", STYLE, "Prefix", PREFIX)
    ///
    /// A string, or each of a cell array, as a valid variable name. STYLE tells what becomes of other
    /// characters: "underscore", "delete" or "hex". PREFIX, by default "x", mends a bad beginning.
    /// >> matlab.lang.makeValidName ("2nd test score")
    /// ans = x2ndTestScore
    #[names("matlab.lang.makeValidName")]
    fn make_valid_name(texts: Value, options: Rest) -> Result<(Value, Value)> {
        let known = ["replacementstyle", "prefix"];
        let naming = Naming::new(&Named::new("makeValidName", &options, &known)?)?;
        let old = strings_in(&texts)
            .ok_or_else(|| Error::new("makeValidName: STR must be a string or cellstr"))?;
        let valid = |text: &&[u8]| {
            naming
                .valid_name(&String::from_utf8_lossy(text))
                .into_bytes()
        };
        with_changes(&texts, &old, &old.iter().map(valid).collect::<Vec<_>>())
    }

    /// [U, CHANGED] = matlab.lang.makeUniqueStrings (S, EXCLUDED, MAXLENGTH)
    /// [U, CHANGED] = matlab.lang.makeUniqueStrings (S, INDEX, MAXLENGTH)
    ///
    /// Append _1, _2 and so on to the strings that repeat an earlier one or one of EXCLUDED. With
    /// INDEX, only S(INDEX) may change.
    /// >> matlab.lang.makeUniqueStrings ("total", {"total", "mean"})
    /// ans = total_1
    #[names("matlab.lang.makeUniqueStrings")]
    fn make_unique_strings(
        texts: Value,
        limit: Option<Value>,
        longest: Option<usize>,
    ) -> Result<(Value, Value)> {
        let Some(old) = strings_in(&texts) else {
            bail!("makeUniqueStrings: STR must be a string or cellstr");
        };
        let mut chosen: Vec<usize> = (0..old.len()).collect();
        let taken = match &limit {
            None => FxHashSet::default(),
            Some(limit) if limit.is_char() || limit.is_cell() => match strings_in(limit) {
                Some(excluded) => excluded.iter().map(|text| text.to_vec()).collect(),
                None => bail!("makeUniqueStrings: EXCLUDED must be a string or cellstr"),
            },
            Some(index) => {
                let positions = Value::from(Tensor::generate((1, old.len()), |k| k as f64)?);
                let picked = positions.index(&Index::parse_all(std::slice::from_ref(index))?)?;
                let mut free: FxHashSet<usize> = chosen.drain(..).collect();
                let picked = picked.into_tensor::<f64>()?;
                chosen.extend(
                    picked
                        .iter()
                        .map(|&k| k as usize)
                        .filter(|k| free.remove(k)),
                );
                free.into_iter().map(|k| old[k].to_vec()).collect()
            }
        };
        let mut new: Vec<Vec<u8>> = old.iter().map(|text| text.to_vec()).collect();
        make_unique(&mut new, &chosen, taken, longest.unwrap_or(usize::MAX))?;
        with_changes(&texts, &old, &new)
    }
);
