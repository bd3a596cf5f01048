//! Listing, finding and clearing variables and functions.

use std::fmt::Write;

use crate::error::{Error, Result};
use crate::interp::{Call, Callee, Interpreter, Rest, convert_arg};
use crate::library::system::user_path;
use crate::library::wording::{counted, in_columns};
use crate::syntax::{KEYWORDS, Name, is_identifier, is_keyword};
use crate::value::{Fields, Struct, StructArray, Structure, Tensor, Value, Values};
use crate::{bail, builtins, ensure, with_csc, with_number_type};

/// Each option with its short form. Any other word is a pattern, so a misspelt option clears nothing.
const OPTIONS: [(&str, &str); 7] = [
    ("all", "a"),
    ("classes", "c"),
    ("exclusive", "x"),
    ("functions", "f"),
    ("global", "g"),
    ("regexp", "r"),
    ("variables", "v"),
];

/// The words of a command such as `clear -x a b*`: its options and its name patterns.
struct Selection {
    options: Vec<&'static str>,
    patterns: Vec<Pattern>,
}

enum Pattern {
    Wildcard(glob::Pattern),
    Regex(fancy_regex::Regex),
}

impl Selection {
    fn new(who: &str, words: &[Value]) -> Result<Selection> {
        let mut selection = Selection {
            options: Vec::new(),
            patterns: Vec::new(),
        };
        for word in words {
            let word = word
                .as_str()
                .ok_or_else(|| Error::new(format!("{who}: all arguments must be strings")))?;
            let invalid = |cause: &dyn std::fmt::Display| {
                Error::new(format!("{who}: invalid pattern '{word}': {cause}"))
            };
            let is_option = |(name, letter): &&(&str, &str)| {
                word.strip_prefix('-')
                    .is_some_and(|rest| rest == *name || rest == *letter)
            };
            if let Some((option, _)) = OPTIONS.iter().find(is_option) {
                selection.options.push(option);
            } else if selection.has("regexp") {
                selection.patterns.push(Pattern::Regex(
                    fancy_regex::Regex::new(&word).map_err(|cause| invalid(&cause))?,
                ));
            } else {
                selection.patterns.push(Pattern::Wildcard(
                    glob::Pattern::new(&word).map_err(|cause| invalid(&cause))?,
                ));
            }
        }
        Ok(selection)
    }

    fn has(&self, option: &str) -> bool {
        self.options.contains(&option)
    }

    fn matches(&self, name: &str) -> bool {
        let matches = |pattern: &Pattern| match pattern {
            Pattern::Wildcard(wildcard) => wildcard.matches(name),
            Pattern::Regex(regex) => regex.is_match(name).unwrap_or(false),
        };

        self.patterns.is_empty() || self.patterns.iter().any(matches) != self.has("exclusive")
    }

    fn variables(&self, interp: &Interpreter) -> Vec<Name> {
        interp
            .variable_names()
            .into_iter()
            .filter(|name| self.matches(name))
            .collect()
    }
}

/// The variables that `who` and `whos` list.
fn listed(call: &Call, words: &[Value]) -> Result<Vec<Name>> {
    let first = words.first().and_then(Value::as_str).unwrap_or_default();
    ensure!(
        !matches!(&*first, "-file" | "global"),
        "{}: '{first}' is not supported",
        call.name
    );
    Ok(Selection::new(call.name, words)?.variables(call))
}

fn byte_size(value: &Value) -> usize {
    let (mut total, mut pending) = (0, vec![value.clone()]);
    while let Some(value) = pending.pop() {
        match &value {
            Value::Cell(cells) => pending.extend_from_slice(cells),
            _ if let Some(array) = value.to_struct_array() => {
                pending.extend(array.records().iter().flat_map(Struct::values).cloned())
            }
            _ => total += own_byte_size(&value),
        }
    }
    total
}

fn own_byte_size(value: &Value) -> usize {
    match value {
        Value::Range(_) => 3 * size_of::<f64>(),
        Value::Sparse(sparse) => with_csc!(&**sparse, |csc| {
            size_of_val(&*csc.values)
                + size_of_val(&*csc.row_indexes)
                + size_of_val(&*csc.col_starts)
        }),
        _ => {
            // Octave stores one element for each row of a diagonal or permutation matrix.
            let count = match value.structure() {
                Structure::Full => value.numel(),
                _ => value.shape().rows().min(value.shape().cols()),
            };
            with_number_type!(value.kind(), |T| count * size_of::<T>(), _ => 0)
        }
    }
}

fn variable_table(interp: &Interpreter, variables: &[(Name, Value)]) -> String {
    let scope = interp
        .function_frame(interp.workspace())
        .map_or("top scope", |frame| frame.code.title());
    let width = variables
        .iter()
        .map(|(name, _)| name.len())
        .fold(6, usize::max);
    let digits = variables
        .iter()
        .map(|(_, value)| value.shape().rows().to_string().len())
        .fold(6, usize::max);
    let heading = width + digits;
    let mut text =
        format!("Variables visible from the current scope:\n\nvariables in scope: {scope}\n\n");
    _ = writeln!(
        text,
        "  Attr   {:heading$}Size                     Bytes  Class",
        "Name"
    );
    _ = writeln!(
        text,
        "  ====   {:heading$}====                     =====  ===== ",
        "===="
    );
    for (name, value) in variables {
        let complex = if value.kind().is_complex() { 'c' } else { ' ' };
        let global = if interp.is_global(name) { 'g' } else { ' ' };
        let size = value.shape().to_string();
        let (rows, others) = size.split_once('x').unwrap_or_default();
        let (bytes, class) = (byte_size(value), value.class_name());
        _ = writeln!(
            text,
            "   {complex} {global}   {name:width$} {rows:>digits$}x{others:<16} {bytes:>11}  {class}"
        );
    }

    let elements = counted(
        variables.iter().map(|(_, value)| value.numel()).sum(),
        "element",
    );
    let bytes = counted(
        variables.iter().map(|(_, value)| byte_size(value)).sum(),
        "byte",
    );
    text + &format!("\nTotal is {elements} using {bytes}\n\n")
}

/// The code that `exist` gives for a function. A file that cannot be parsed is still a file.
fn function_code(call: &mut Call, name: &str) -> usize {
    if call.defined_functions().any(|defined| **defined == *name) {
        return 103;
    }
    match call.find_function(name) {
        Ok(None) => 0,
        Ok(Some(Callee::Native(_))) => 5,
        _ => 2,
    }
}

builtins!(
    /// clear
    /// clear NAME ...
    /// clear -all | -global | -functions | -variables | -regexp | -x ...
    ///
    /// Remove all variables, or those that match patterns such as `temp*`. The options widen this
    /// to globals and functions, read the patterns as regular expressions, or keep the matches.
    /// >> a = 1; b = 2; clear a; disp (who (){:})
    /// b
    fn clear(call: &mut Call, mut words: Rest) -> Result<()> {
        // MATLAB's spelling has no dash.
        if let Some(word) = words.first().and_then(Value::as_str)
            && ["all", "global", "functions", "variables", "classes"].contains(&&*word)
            && call.variable(&word).is_none()
        {
            words[0] = format!("-{word}").into();
        }
        let selection = Selection::new("clear", &words)?;
        let everything = selection.has("all") || selection.has("classes");
        if everything || selection.has("global") {
            let globals = call.global_names();
            globals
                .iter()
                .filter(|name| selection.matches(name))
                .for_each(|name| call.clear_global(name));
        }
        let variables = selection.variables(call);
        let names_function =
            selection.options.is_empty() && !selection.patterns.is_empty() && variables.is_empty();
        if everything || selection.has("functions") || names_function {
            call.clear_functions(&|name| selection.matches(name));
        }
        if everything || !selection.has("global") && !selection.has("functions") {
            variables.iter().for_each(|name| call.clear_variable(name));
        }
        Ok(())
    }

    /// clearvars NAME ... -except NAME ...
    ///
    /// Remove the variables that match the first patterns (all by default) and not the second.
    /// `-regexp` and `-global` are as for `clear`.
    /// >> a = 1; b = 2; clearvars -except a; disp (who (){:})
    /// a
    fn clearvars(call: &mut Call, words: Rest) -> Result<()> {
        let split = words
            .iter()
            .position(|word| word.as_bytes() == Some(b"-except"));
        let doomed = Selection::new("clearvars", &words[..split.unwrap_or(words.len())])?;
        let kept = Selection::new(
            "clearvars",
            &words[split.map_or(words.len(), |at| at + 1)..],
        )?;
        let names = if doomed.has("global") {
            call.global_names()
        } else {
            call.variable_names()
        };
        for name in names.iter().filter(|name| {
            doomed.matches(name) && (kept.patterns.is_empty() || !kept.matches(name))
        }) {
            if doomed.has("global") {
                call.clear_global(name)
            } else {
                call.clear_variable(name)
            }
        }
        Ok(())
    }

    /// who PATTERN ...
    /// NAMES = who (PATTERN, ...)
    ///
    /// List the variables, or those that match.
    /// >> speed = 1; disp (who ("s*"){1})
    /// speed
    fn who(call: &mut Call, words: Rest) -> Result<Option<Tensor<Value>>> {
        let names = listed(call, &words)?;
        if call.nargout == 0 && !names.is_empty() {
            call.print(format!(
                "Variables visible from the current scope:\n\n{}\n",
                in_columns(&names)
            ))?;
        }
        let shape = (names.len(), usize::from(!names.is_empty()));
        Ok((call.nargout > 0).then(|| {
            Tensor::new(
                shape,
                names.iter().map(|name| Value::text(&**name)).collect(),
            )
        }))
    }

    /// N = sizeof (X)
    ///
    /// The number of bytes that the elements of X take.
    /// >> sizeof (int16 ([1, 2, 3]))
    /// ans = 6
    fn sizeof(value: Value) -> Result<usize> {
        Ok(byte_size(&value))
    }

    /// whos PATTERN ...
    /// INFO = whos (PATTERN, ...)
    ///
    /// List the variables with their sizes and classes.
    /// >> x = [1, 2, 3]; disp (whos ("x").bytes)
    /// 24
    fn whos(call: &mut Call, words: Rest) -> Result<Option<StructArray>> {
        let names = listed(call, &words)?;
        let variables: Vec<_> = names
            .into_iter()
            .filter_map(|name| Some((name.clone(), call.variable(&name)?)))
            .collect();
        if call.nargout == 0 {
            let table = if variables.is_empty() {
                String::new()
            } else {
                variable_table(call, &variables)
            };
            return call.print(table).map(|()| None);
        }
        let fields: Fields = [
            "name", "size", "bytes", "class", "global", "sparse", "complex",
        ]
        .into_iter()
        .collect();
        let describe = |(name, value): &(Name, Value)| {
            let size = Tensor::row(value.shape().iter().map(|&len| len as f64).collect());
            let facts = [
                call.is_global(name),
                value.is_sparse(),
                value.kind().is_complex(),
            ]
            .map(Value::from);
            let basics = [
                Value::text(&**name),
                size.into(),
                byte_size(value).into(),
                value.class_name().into(),
            ];
            Struct::new(fields.clone(), basics.into_iter().chain(facts).collect())
        };
        let records = Tensor::column(variables.iter().map(describe).collect());
        Ok(Some(StructArray::new(fields, records)))
    }

    /// CODE = exist (NAME)
    /// CODE = exist (NAME, "var" | "builtin" | "file" | "dir")
    ///
    /// What NAME is: 1 a variable, 2 a file, 5 a built-in function, 7 a folder, 103 a function
    /// that a script defined, 0 nothing.
    /// >> x = 1; exist ("x", "var")
    /// ans = 1
    fn exist(call: &mut Call, name: Value, kind: Option<Value>) -> Result<usize> {
        if name.is_empty() || kind.as_ref().is_some_and(Value::is_empty) {
            return Ok(0);
        }
        let name: String = convert_arg("exist", "NAME", name)?;
        let kind: String = convert_arg("exist", "TYPE", kind.unwrap_or("any".into()))?;
        let kind = kind.as_str();
        let is_variable = call.variable(&name).is_some();
        let is_folder = || user_path(name.as_bytes()).is_dir();
        let function = match kind {
            "var" => return Ok(is_variable.into()),
            "any" if is_variable => return Ok(1),
            "dir" => return Ok(if is_folder() { 7 } else { 0 }),
            "class" => {
                return Ok(if call.class_named(&name)?.is_some() {
                    8
                } else {
                    0
                });
            }
            "builtin" => return Ok(if call.builtin(&name).is_some() { 5 } else { 0 }),
            "any" | "file" => function_code(call, &name),
            _ => bail!("exist: unrecognized type argument \"{kind}\""),
        };
        // Programs test for library functions with "file", since many are files in Octave.
        Ok(match function {
            5 | 103 if kind == "any" => function,
            2 | 5 => 2,
            _ if call.find_file(user_path(name.as_bytes())).is_some() => 2,
            _ if is_folder() => 7,
            _ => 0,
        })
    }

    /// which NAME ...
    /// FILE = which (NAME)
    ///
    /// Say what a name means, or give the file of a function.
    /// >> which sin
    /// 'sin' is a built-in function
    fn which(call: &mut Call, names: Rest) -> Result<Values> {
        let mut files = Values::new();
        for name in names.iter() {
            let name = name
                .as_str()
                .ok_or_else(|| Error::new("which: all input arguments must be strings"))?;
            let (what, file) = match call.find_function(&name)? {
                _ if call.variable(&name).is_some() => ("a variable".into(), "variable".into()),
                Some(Callee::User(code) | Callee::Closure(code, _)) if !code.source.is_library => {
                    match &code.source.path {
                        Some(path) => (
                            format!("a function from the file {}", path.display()),
                            path.display().to_string(),
                        ),
                        None => (
                            "a command-line function".into(),
                            "command-line function".into(),
                        ),
                    }
                }
                Some(_) => ("a built-in function".into(), "built-in function".into()),
                None => (
                    String::new(),
                    call.find_file(&*name)
                        .unwrap_or_default()
                        .display()
                        .to_string(),
                ),
            };
            if call.nargout > 0 {
                files.push(file.into());
            } else if !what.is_empty() {
                call.print(format!("'{name}' is {what}\n"))?;
            }
        }
        Ok(files)
    }

    /// TF = isglobal (NAME)
    ///
    /// True if NAME is declared global here.
    /// >> global g; isglobal ("g")
    /// ans = 1
    fn isglobal(call: &mut Call, name: String) -> Result<bool> {
        Ok(call.is_global(&name))
    }

    /// TF = isvarname (TEXT)
    ///
    /// True if TEXT could be the name of a variable.
    /// >> isvarname ("2x")
    /// ans = 0
    fn isvarname(text: Value) -> Result<bool> {
        Ok(text
            .as_str()
            .is_some_and(|name| is_identifier(&name) && !is_keyword(&name)))
    }

    /// TF = iskeyword (TEXT)
    /// WORDS = iskeyword ()
    ///
    /// True if TEXT is a reserved word, or the list of them.
    /// >> iskeyword ("while")
    /// ans = 1
    fn iskeyword(text: Option<Value>) -> Result<Value> {
        Ok(match text {
            Some(text) => text.as_str().is_some_and(|word| is_keyword(&word)).into(),
            None => Tensor::column(KEYWORDS.iter().map(|&word| Value::from(word)).collect()).into(),
        })
    }
);
