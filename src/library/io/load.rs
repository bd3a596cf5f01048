//! `load`.

use std::path::{Path, PathBuf};

use super::access::{in_file, path_of};
use crate::datafile::{self, Contents, Variable};
use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Interpreter, Rest};
use crate::library::system::reason;
use crate::syntax::{is_identifier, is_keyword};
use crate::value::{Struct, Tensor, Value, Values};
use crate::{bail, builtins, ensure};

/// The format is told from a file's bytes, so these change nothing.
const FORMAT_OPTIONS: [&str; 18] = [
    "-ascii",
    "-binary",
    "-text",
    "-force",
    "-import",
    "-mat",
    "-mat-binary",
    "-mat7-binary",
    "-mat4-binary",
    "-v4",
    "-v6",
    "-v7",
    "-4",
    "-6",
    "-7",
    "-a",
    "-b",
    "-t",
];

/// The arguments of `load` or `save`.
pub fn words_of(who: &str, args: &[Value]) -> Result<Vec<String>> {
    let word = |arg: &Value| arg.as_str().map(String::from);
    args.iter()
        .map(word)
        .collect::<Option<_>>()
        .ok_or_else(|| Error::new(format!("{who}: all arguments must be strings")))
}

pub fn matches(pattern: &str, name: &str) -> bool {
    pattern == name || glob::Pattern::new(pattern).is_ok_and(|pattern| pattern.matches(name))
}

fn find(call: &Call, name: &str) -> Result<PathBuf> {
    let path = path_of(name);
    let with_extension = || call.find_file(path.with_added_extension("mat"));
    let device = || Some(path.clone()).filter(|path| path.exists() && !path.is_dir());
    call.find_file(&path)
        .or_else(with_extension)
        .or_else(device)
        .ok_or_else(|| {
            let folder = std::env::current_dir().unwrap_or_default();
            Error::new(format!("load: unable to find file {name}"))
                .hint(format!("the current folder is {}", folder.display()))
        })
}

/// Makes a stored function handle without running any code from the file.
fn make_handle(interp: &mut Interpreter, text: &str, kept: Struct) -> Result<Value> {
    let rest = text.strip_prefix('@').unwrap_or_default().trim_start();
    if rest.split('.').all(is_identifier) {
        return interp.named_handle(&rest.into());
    }
    let names: Vec<&str> = kept.fields().iter().map(|name| &**name).collect();
    ensure!(
        rest.starts_with('(') && names.iter().all(|name| is_identifier(name)),
        "it is damaged: invalid function handle"
    );
    let maker = interp.eval_isolated(&format!("@({}) @{rest}", names.join(", ")))?;
    interp.call1(&maker, &mut kept.values().to_vec())
}

pub fn read(call: &mut Call, name: &str, path: &Path) -> Result<Contents> {
    let contents = match std::fs::read(path) {
        Ok(bytes) => datafile::decode(&bytes, &mut |text, kept| make_handle(call, text, kept)),
        Err(cause) => Err(Error::new(reason(&cause))),
    };
    contents.map_err(|cause| in_file(call, name, cause))
}

/// Leaves out, with a warning, the variables that could not be read.
pub fn readable(
    call: &mut Call,
    name: &str,
    mut variables: Vec<Variable>,
) -> Result<Vec<Variable>> {
    for variable in &variables {
        if let Value::Deferred(cause) = &variable.value {
            let message = format!(
                "{}: skipping '{}' in '{name}': {cause}",
                call.name, variable.name
            );
            call.warn(&cause.identifier, &message)?;
        }
    }
    variables.retain(|variable| !matches!(variable.value, Value::Deferred(_)));
    Ok(variables)
}

/// The variable that a table goes to: its file's name, made valid.
fn name_for_table(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.replace(|next: char| !next.is_ascii_alphanumeric(), "_");
    match is_keyword(&name)
        || !name.starts_with(|first: char| first.is_ascii_alphabetic()) && !is_identifier(&stem)
    {
        true => format!("X{name}"),
        false => name,
    }
}

/// `[X, y] = load (file)` on a table: the last column, and those before it.
fn features_and_target(name: &str, table: &Tensor<f64>, count: usize) -> Result<Values> {
    ensure!(
        count == 2 && table.cols() >= 2,
        "load: '{name}' is a {} table; [X, y] = load (...) takes two outputs and at least two columns",
        table.shape()
    );
    let (features, target) = table.split_at(table.len() - table.rows());
    let features = Tensor::new((table.rows(), table.cols() - 1), features.to_vec());
    Ok(smallvec::smallvec![
        features.into(),
        Tensor::column(target.to_vec()).into()
    ])
}

fn listed(variables: &[Variable]) -> String {
    let names: Vec<&str> = variables.iter().map(|variable| &*variable.name).collect();
    if names.is_empty() {
        "nothing".into()
    } else {
        names.join(", ")
    }
}

/// `[a, b] = load (file)`: each target gets the variable of its own name.
fn by_target(call: &Call, name: &str, variables: &[Variable]) -> Result<Values> {
    let value = |k: usize| match call.targets.get(k) {
        Some(Some(target)) => match variables.iter().rfind(|variable| variable.name == *target) {
            Some(variable) => Ok(variable.value.clone()),
            None => bail!(
                "load: '{name}' has no variable '{target}'; it holds {}",
                listed(variables)
            ),
        },
        _ => bail!("load: with several outputs, each must be the name of a variable in the file"),
    };
    (0..call.nargout).map(value).collect()
}

builtins!(
    /// load FILE
    /// load FILE NAME ...
    /// S = load (FILE, NAME, ...)
    /// [X, y] = load (FILE)
    ///
    /// Read variables, all or those that match the NAMEs, from a file that save or MATLAB wrote; with
    /// an output they are the fields of a struct. A table of numbers gives one matrix, named after the
    /// file. Two outputs split a table before its last column, or take the variables of their own names.
    /// >> csvwrite ("t.csv", [1 2; 3 4]); sum (load ("t.csv")(:))
    /// ans = 10
    fn load(call: &mut Call, args: Rest) -> Result<Values> {
        let words = words_of("load", &args)?;
        let (options, words): (Vec<_>, Vec<_>) =
            words.iter().partition(|word| word.starts_with('-'));
        if let Some(option) = options
            .iter()
            .find(|option| !FORMAT_OPTIONS.contains(&&*option.to_lowercase()))
        {
            bail!("load: unsupported option '{option}'");
        }
        let (name, patterns) = words.split_first().ok_or_else(Error::usage)?;
        let path = find(call, name)?;
        let mut variables = match (read(call, name, &path)?, call.nargout) {
            (Contents::Variables(variables), _) => variables,
            (Contents::Table(table), 0) => {
                call.set_variable(&name_for_table(&path), table.into());
                return Ok(Values::new());
            }
            (Contents::Table(table), 1) => return Ok(smallvec::smallvec![table.into()]),
            (Contents::Table(table), count) => return features_and_target(name, &table, count),
        };
        if !patterns.is_empty() {
            let held = listed(&variables);
            variables.retain(|variable| {
                patterns
                    .iter()
                    .any(|pattern| matches(pattern, &variable.name))
            });
            ensure!(
                !variables.is_empty(),
                "load: '{name}' has no variable '{}'; it holds {held}",
                patterns[0]
            );
        }
        let variables = readable(call, name, variables)?;
        if call.nargout > 1 {
            return by_target(call, name, &variables);
        }
        if call.nargout == 1 {
            let record: Struct = variables
                .into_iter()
                .map(|variable| (variable.name, variable.value))
                .collect();
            return Ok(smallvec::smallvec![record.into()]);
        }
        for Variable {
            name,
            value,
            global,
        } in variables
        {
            if global {
                call.declare_global(&name);
            }
            call.set_variable(&name, value);
        }
        Ok(Values::new())
    }
);
