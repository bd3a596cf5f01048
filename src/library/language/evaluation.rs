//! Running text and files.

use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::interp::{Call, Interpreter, Workspace};
use crate::library::system::user_path;
use crate::syntax::is_identifier;
use crate::value::{Value, Values};
use crate::{bail, builtins, ensure};

fn code_text(who: &str, code: &Value) -> Result<String> {
    code.as_str()
        .map(String::from)
        .ok_or_else(|| Error::new(format!("{who}: TRY must be a string")))
}

fn evaluate(
    interp: &mut Interpreter,
    workspace: Workspace,
    code: &str,
    fallback: Option<String>,
    nargout: usize,
) -> Result<Values> {
    let Some(fallback) = fallback else {
        return interp.eval_text(code, workspace, nargout);
    };
    let attempt = interp.catching(|interp| interp.eval_text(code, workspace, nargout))?;
    attempt.or_else(|_| interp.eval_text(&fallback, workspace, nargout))
}

fn workspace_named(call: &Call, context: &str) -> Result<Workspace> {
    match context {
        "base" => Ok(Workspace::BASE),
        "caller" => Ok(call.caller_workspace()),
        _ => bail!("{}: CONTEXT must be \"caller\" or \"base\"", call.name),
    }
}

fn script_path(call: &Call, name: &str) -> Result<PathBuf> {
    let path = user_path(name.as_bytes());
    let found = call
        .find_file(&path)
        .or_else(|| call.find_file(path.with_added_extension("m")));
    let absolute = found.and_then(|path| std::path::absolute(path).ok());
    absolute.ok_or_else(|| Error::new(format!("{}: could not open file '{name}'", call.name)))
}

builtins!(
    /// eval (CODE)
    /// eval (CODE, FALLBACK)
    /// [...] = eval (EXPRESSION)
    ///
    /// Run text as code. If it fails, run FALLBACK instead of raising the error.
    /// >> x = eval ("6 * 7")
    /// x = 42
    fn eval(call: &mut Call, code: Value, fallback: Option<String>) -> Result<Values> {
        let (workspace, nargout) = (call.workspace(), call.nargout);
        evaluate(
            call,
            workspace,
            &code_text("eval", &code)?,
            fallback,
            nargout,
        )
    }

    /// TEXT = evalc (CODE)
    /// TEXT = evalc (CODE, FALLBACK)
    ///
    /// Run text as `eval` does, and give what it prints.
    /// >> numel (evalc ("x = 1"))
    /// ans = 6
    fn evalc(call: &mut Call, code: Value, fallback: Option<String>) -> Result<Value> {
        let (workspace, code) = (call.workspace(), code_text("evalc", &code)?);
        Ok(Value::text(call.capture(|interp| {
            evaluate(interp, workspace, &code, fallback, 0).map(drop)
        })?))
    }

    /// [...] = evalin (CONTEXT, CODE)
    /// [...] = evalin (CONTEXT, CODE, FALLBACK)
    ///
    /// Run text as `eval` does, with the variables of the "caller" or of the "base" workspace.
    /// >> x = 5; evalin ("base", "x + 1")
    /// ans = 6
    fn evalin(
        call: &mut Call,
        context: String,
        code: Value,
        fallback: Option<String>,
    ) -> Result<Values> {
        let (workspace, nargout) = (workspace_named(call, &context)?, call.nargout);
        evaluate(
            call,
            workspace,
            &code_text("evalin", &code)?,
            fallback,
            nargout,
        )
    }

    /// assignin (CONTEXT, NAME, VALUE)
    ///
    /// Set a variable of the "caller" or of the "base" workspace.
    /// >> assignin ("base", "x", 3); x
    /// x = 3
    fn assignin(call: &mut Call, context: String, name: String, value: Value) -> Result<()> {
        let workspace = workspace_named(call, &context)?;
        ensure!(
            is_identifier(&name),
            "assignin: invalid variable name '{name}'"
        );
        call.set_variable_in(workspace, &name, value);
        Ok(())
    }

    /// source (FILE)
    ///
    /// Run a file of any name with the current variables.
    /// >> f = fopen ("setup.txt", "w"); fputs (f, "x = 4;"); fclose (f); source setup.txt; x
    /// x = 4
    fn source(call: &mut Call, name: String) -> Result<()> {
        let path = script_path(call, &name)?;
        call.run_file(&path)
    }

    /// run (FILE)
    ///
    /// Run a script with the current variables, from the script's own folder.
    /// >> f = fopen ("setup.m", "w"); fputs (f, "x = 4;"); fclose (f); run setup; x
    /// x = 4
    fn run(call: &mut Call, name: String) -> Result<()> {
        let path = script_path(call, &name)?;
        let lost = |cause| Error::new(format!("run: cannot change the folder: {cause}"));
        let home = std::env::current_dir().map_err(lost)?;
        std::env::set_current_dir(path.parent().unwrap_or(&home)).map_err(lost)?;
        let visited = std::env::current_dir().ok();
        call.rescan_functions();
        let outcome = call.run_file(&path);
        // A script that changes the folder means to stay there.
        if std::env::current_dir().ok() == visited {
            std::env::set_current_dir(home).map_err(lost)?;
            call.rescan_functions();
        }
        outcome
    }
);
