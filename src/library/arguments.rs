//! Reading what typed parameters leave open: defaults, words and named options.

use crate::error::{Error, Result};
use crate::interp::{Dim, FromArg, convert_arg};
use crate::value::{Shape, Value, Values};
use crate::{bail, ensure};

/// A string in lower case.
pub fn word_of(argument: &Value) -> Option<String> {
    Some(argument.as_str()?.to_lowercase())
}

/// `[]` stands for an argument that was left out.
pub fn given(argument: Option<Value>) -> Option<Value> {
    argument.filter(|value| !value.is_empty())
}

/// Takes the last argument off if it is a string, and gives it in lower case.
pub fn trailing_word(arguments: &mut Values) -> Option<String> {
    let word = word_of(arguments.last()?)?;
    arguments.pop();
    Some(word)
}

pub fn any_complex(values: &[&Value]) -> bool {
    values.iter().any(|value| value.kind().is_complex())
}

pub fn check_arithmetic(who: &str, values: &[&Value]) -> Result<()> {
    match values.iter().find(|value| !value.kind().is_arithmetic()) {
        Some(value) => bail!("{who}: wrong type argument '{}'", value.type_name()),
        None => Ok(()),
    }
}

/// The dimension that was given, or else the first whose length is not 1.
pub fn dim_or_first(dim: Option<Dim>, shape: &Shape) -> usize {
    dim.map_or_else(|| shape.first_non_singleton(), |dim| dim.0)
}

/// Changes a setting if a value is given, and gives the old one if the call asks for it.
pub fn exchange<T: Copy>(setting: &mut T, wanted: Option<T>, nargout: usize) -> Option<T> {
    let old = std::mem::replace(setting, wanted.unwrap_or(*setting));
    (wanted.is_none() || nargout > 0).then_some(old)
}

/// Options given as names and values. A name may be in any case, and shortened if it stays clear.
pub struct Named<'a> {
    who: &'a str,
    pairs: Vec<(&'static str, &'a Value)>,
}

impl<'a> Named<'a> {
    /// `known` is in lower case.
    pub fn new(who: &'a str, args: &'a [Value], known: &[&'static str]) -> Result<Named<'a>> {
        let pair = |pair: &'a [Value]| {
            let Some(name) = pair[0].as_str() else {
                bail!("{who}: the name of an option must be a string");
            };
            let lower = name.to_lowercase();
            let mut begun = known.iter().filter(|option| option.starts_with(&lower));
            let only_begun = begun.next().filter(|_| begun.next().is_none());
            let Some(&option) = known.iter().find(|&&option| option == lower).or(only_begun) else {
                let error = Error::new(format!("{who}: unknown option '{name}'"));
                return Err(error.hint(format!("the options are: {}", known.join(", "))));
            };
            ensure!(pair.len() == 2, "{who}: option '{name}' needs a value");
            Ok((option, &pair[1]))
        };
        let pairs = args.chunks(2).map(pair).collect::<Result<_>>()?;
        Ok(Named { who, pairs })
    }

    pub fn get<T: FromArg>(&self, name: &str) -> Result<Option<T>> {
        let pair = self.pairs.iter().rfind(|pair| pair.0 == name);
        pair.map(|pair| convert_arg(self.who, name, pair.1.clone()))
            .transpose()
    }

    /// A string's value in lower case.
    pub fn word(&self, name: &str) -> Result<Option<String>> {
        Ok(self.get::<String>(name)?.map(|word| word.to_lowercase()))
    }
}
