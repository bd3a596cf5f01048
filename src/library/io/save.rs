//! `save`.

use super::access::{cannot_write, path_of, write_file};
use super::load::{matches, words_of};
use crate::datafile::{self, Format, Variable};
use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest};
use crate::value::{Struct, Value, digits};
use crate::{bail, builtins, ensure};

#[derive(Default)]
struct Request {
    format: Option<Format>,
    ascii: bool,
    double: bool,
    tabs: bool,
    append: bool,
    zip: bool,
    /// The struct whose fields are saved instead of variables.
    record: Option<String>,
    /// The file's name, then the patterns.
    names: Vec<String>,
}

impl Request {
    fn new(words: Vec<String>) -> Result<Request> {
        let mut this = Request::default();
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            match &*word.to_lowercase() {
                "-text" | "-t" => this.format = Some(Format::Text),
                "-binary" | "-b" => this.format = Some(Format::Binary),
                "-v4" | "-4" | "-mat4-binary" => this.format = Some(Format::Mat4),
                "-v6" | "-6" | "-mat" | "-mat-binary" | "-m" => {
                    this.format = Some(Format::Mat5 { compressed: false })
                }
                "-v7" | "-7" | "-mat7-binary" => {
                    this.format = Some(Format::Mat5 { compressed: true })
                }
                "-v7.3" | "-7.3" | "-hdf5" => {
                    bail!("save: MAT v7.3 and HDF5 files are not supported; use -v7")
                }
                "-ascii" | "-a" => this.ascii = true,
                "-double" => this.double = true,
                "-tabs" => this.tabs = true,
                "-append" => this.append = true,
                "-zip" | "-z" => this.zip = true,
                "-struct" => {
                    this.record = Some(
                        words
                            .next()
                            .ok_or_else(|| Error::new("save: missing struct name"))?,
                    )
                }
                option if option.starts_with('-') && option != "-" => {
                    bail!("save: Unrecognized option '{word}'")
                }
                _ => this.names.push(word),
            }
        }
        Ok(this)
    }

    fn variables(&self, call: &mut Call) -> Result<Vec<Variable>> {
        let all: Struct = match self.record.as_ref().map(|name| (name, call.variable(name))) {
            Some((_, Some(Value::Struct(record)))) => record,
            Some((name, _)) => bail!("save: '{name}' is not a scalar structure"),
            None => {
                let mut names = call.variable_names();
                names.sort();
                names
                    .into_iter()
                    .filter_map(|name| Some((name.clone(), call.variable(&name)?)))
                    .collect()
            }
        };
        let everything = ["*".to_owned()];
        let mut chosen = Vec::new();
        for pattern in if self.names.len() > 1 {
            &self.names[1..]
        } else {
            &everything
        } {
            let before = chosen.len();
            for (name, value) in all.iter().filter(|(name, _)| matches(pattern, name)) {
                if let Value::Deferred(_) = value {
                    return Err(value.wrong_type());
                }
                chosen.push(Variable {
                    name: name.clone(),
                    value: value.clone(),
                    global: self.record.is_none() && call.is_global(name),
                });
            }
            if chosen.len() == before && self.names.len() > 1 {
                call.warn("", &format!("save: no such variable '{pattern}'"))?;
            }
        }
        // Replacing a file with nothing because of a misspelt name would lose its data.
        ensure!(
            !chosen.is_empty() || self.names.len() == 1,
            "save: no variable matches, so '{}' was not written",
            self.names[0]
        );
        Ok(chosen)
    }

    fn numbers_only(&self, call: &mut Call, variables: &[Variable]) -> Result<Vec<u8>> {
        let mut out = Vec::new();
        for Variable { name, value, .. } in variables {
            if !value.kind().is_arithmetic() || !value.shape().is_matrix() {
                call.warn(
                    "",
                    &format!("save: skipping variable '{name}', which is not a 2-D matrix"),
                )?;
                continue;
            }
            if value.kind().is_complex() {
                call.warn("", "save: omitting imaginary part for ASCII file")?;
            }
            let numbers = value.to_tensor::<f64>()?;
            for k in 0..numbers.len() {
                let (row, col) = (k / numbers.cols(), k % numbers.cols());
                out.extend(if self.tabs {
                    (col > 0).then_some(b'\t')
                } else {
                    Some(b' ')
                });
                match *numbers.at(row, col) {
                    x if x.is_finite() => {
                        digits::scientific(&mut out, x, if self.double { 16 } else { 8 }, false)
                    }
                    x => digits::number(&mut out, x, 1),
                }
                out.extend((col + 1 == numbers.cols()).then_some(b'\n'));
            }
        }
        Ok(out)
    }
}

builtins!(
    /// save FILE
    /// save OPTION ... FILE NAME ...
    /// save OPTION ... FILE -struct S FIELD ...
    /// TEXT = save ("-", NAME, ...)
    ///
    /// Write variables, all or those that match the NAMEs, to a file. The formats are -text (the
    /// default), -binary, -v7, -v6 and -v4 (for MATLAB), and -ascii (bare numbers, with -double and
    /// -tabs). -append adds to the file and -zip compresses it. A failure leaves the old file whole.
    /// >> rate = 0.25; save ("-v7", "run.mat", "rate"); load ("run.mat").rate
    /// ans = 0.2500
    fn save(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let request = Request::new(words_of("save", &args)?)?;
        let name = request.names.first().ok_or_else(Error::usage)?;
        let variables = request.variables(call)?;
        let old = match request.append.then(|| std::fs::read(path_of(name))) {
            Some(Ok(old)) => old,
            Some(Err(cause)) if cause.kind() != std::io::ErrorKind::NotFound => {
                return Err(cannot_write(call, name, &cause));
            }
            _ => Vec::new(),
        };
        let refused = |cause| Error::new(format!("save: '{name}' was not written: {cause}"));
        let mut bytes = datafile::decompressed(&old).map_err(refused)?.into_owned();
        let zip = request.zip || bytes.len() != old.len();
        if request.ascii {
            bytes.extend(request.numbers_only(call, &variables)?);
        } else {
            datafile::encode(&mut bytes, &variables, request.format).map_err(refused)?;
        }
        if name == "-" && call.nargout > 0 {
            return Ok(Some(Value::text(bytes)));
        }
        if zip {
            bytes = datafile::gzipped(&bytes).map_err(|cause| cannot_write(call, name, &cause))?;
        }
        if name == "-" {
            call.print(bytes)
        } else {
            write_file(call, name, &bytes)
        }
        .map(|()| None)
    }
);
