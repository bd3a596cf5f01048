//! The program as a whole: its name, its arguments and its end.

use crate::builtins;
use crate::error::{Cause, Error, Result};
use crate::interp::Call;
use crate::value::{Tensor, Value};
use std::path::Path;

builtins!(
    /// NAME = mfilename ()
    /// PATH = mfilename ("fullpath")
    /// PATH = mfilename ("fullpathext")
    ///
    /// The name of the running file, or its path without or with the extension.
    /// >> isempty (mfilename ())
    /// ans = 1
    fn mfilename(call: &mut Call, form: Option<String>) -> Result<String> {
        let Some(path) = call
            .running_code()
            .find_map(|code| code.source.path.as_deref())
        else {
            return Ok(String::new());
        };
        let shown = match form.as_deref() {
            Some("fullpathext") => path.to_owned(),
            Some("fullpath") => path.with_extension(""),
            _ => path.file_stem().unwrap_or_default().into(),
        };
        Ok(shown.display().to_string())
    }

    /// ARGS = argv ()
    ///
    /// The command-line arguments after the script's name, in a cell column.
    /// >> numel (argv ())
    /// ans = 0
    fn argv(call: &mut Call) -> Result<Tensor<Value>> {
        let args: Vec<Value> = call
            .arguments
            .iter()
            .skip(1)
            .map(|arg| arg.as_str().into())
            .collect();
        Ok(if args.is_empty() {
            Tensor::empty()
        } else {
            Tensor::column(args)
        })
    }

    /// NAME = program_name ()
    ///
    /// The file name of the script that was run, or else the interpreter's name.
    /// >> disp (program_name ())
    /// mini-octave
    fn program_name(call: &mut Call) -> Result<String> {
        let name = call
            .arguments
            .first()
            .and_then(|script| Path::new(script).file_name());
        Ok(name.map_or(env!("CARGO_PKG_NAME").into(), |name| {
            name.display().to_string()
        }))
    }

    /// exit ()
    /// exit (STATUS)
    ///
    /// End the program, with status 0 by default. "force" is accepted and changes nothing.
    /// >> disp ("bye"); exit; disp ("not reached")
    /// bye
    #[names("exit", "quit")]
    fn exit(status: Option<Value>, _force: Option<String>) -> Result<()> {
        let status = match status {
            Some(word) if word.as_str().as_deref() == Some("force") => 0.0,
            Some(number) => number
                .as_f64()
                .ok_or_else(|| Error::new("quit: STATUS must be an integer"))?,
            None => 0.0,
        };
        Err(Error::new("").because(Cause::Exit(status as i32)))
    }
);
