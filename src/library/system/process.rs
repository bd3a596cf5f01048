//! The environment, and running other programs.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use super::names::{path_text, reason};
use crate::error::{Error, Result};
use crate::interp::{Call, Text};
use crate::value::Value;
use crate::{bail, builtins, ensure};

/// The program's changes to the environment; `None` is a removal. The process's own environment
/// stays as it is, because other threads may be reading it.
#[derive(Default)]
struct Changes(HashMap<OsString, Option<OsString>>);

pub fn variable(call: &mut Call, name: &OsStr) -> Option<OsString> {
    let changed = call.state::<Changes>().0.get(name).cloned();
    changed.unwrap_or_else(|| std::env::var_os(name))
}

/// A program to run in the changed environment.
pub fn command(call: &mut Call, program: &str) -> Command {
    let mut command = Command::new(program);
    for (name, value) in &call.state::<Changes>().0 {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    command
}

fn os(text: &Text) -> &OsStr {
    OsStr::from_bytes(text)
}

builtins!(
    /// VALUE = getenv (NAME)
    ///
    /// The value of an environment variable, or "" if it is not set.
    /// >> setenv ("GREETING", "hello"); getenv ("GREETING")
    /// ans = hello
    fn getenv(call: &mut Call, name: Text) -> Result<Value> {
        Ok(path_text(variable(call, os(&name)).unwrap_or_default()))
    }

    /// TF = isenv (NAME)
    ///
    /// True if the environment variable is set.
    /// >> isenv ("no such name")
    /// ans = 0
    fn isenv(call: &mut Call, name: Text) -> Result<bool> {
        Ok(variable(call, os(&name)).is_some())
    }

    /// setenv (NAME, VALUE)
    ///
    /// Set an environment variable, for getenv and for the programs that system runs.
    /// >> setenv ("GREETING", "hello")
    #[names("setenv", "putenv")]
    fn setenv(call: &mut Call, name: Text, value: Option<Text>) -> Result<()> {
        ensure!(
            !name.is_empty() && !name.contains(&b'='),
            "{}: NAME must not be empty or hold '='",
            call.name
        );
        let value = value.map(|value| os(&value).into()).unwrap_or_default();
        call.state::<Changes>()
            .0
            .insert(os(&name).into(), Some(value));
        Ok(())
    }

    /// STATUS = unsetenv (NAME)
    ///
    /// Remove an environment variable. STATUS is 0.
    /// >> unsetenv ("GREETING")
    /// ans = 0
    fn unsetenv(call: &mut Call, name: Text) -> Result<f64> {
        call.state::<Changes>().0.insert(os(&name).into(), None);
        Ok(0.0)
    }

    /// STATUS = system (COMMAND)
    /// [STATUS, OUTPUT] = system (COMMAND)
    /// PID = system (COMMAND, false, "async")
    ///
    /// Run COMMAND in the shell and give its exit status. With two outputs, or if the second
    /// argument is true, what it prints is returned instead of shown.
    /// >> [status, output] = system ("printf hello"); output
    /// output = hello
    fn system(
        call: &mut Call,
        line: Text,
        captures: Option<bool>,
        mode: Option<String>,
    ) -> Result<(f64, Value)> {
        let failure = |error| Error::new(format!("system: {}", reason(&error)));
        let mut shell = command(call, "/bin/sh");
        shell.arg("-c").arg(os(&line));
        let captures = captures == Some(true) || call.nargout > 1;
        match mode.as_deref() {
            None | Some("sync") => {}
            Some("async") => ensure!(
                !captures,
                "system: can't return output from commands run asynchronously"
            ),
            Some(_) => bail!("system: TYPE must be \"sync\" or \"async\""),
        }
        if captures {
            shell.stdout(Stdio::piped());
        }
        call.host.flush();
        let mut child = shell.spawn().map_err(failure)?;
        if mode.as_deref() == Some("async") {
            let id = child.id();
            std::thread::spawn(move || child.wait());
            return Ok((id.into(), Value::text("")));
        }
        let output = child.wait_with_output().map_err(failure)?;
        call.rescan_functions();
        Ok((
            output.status.code().unwrap_or(127).into(),
            Value::text(output.stdout),
        ))
    }

    /// [STATUS, OUTPUT] = unix (COMMAND)
    ///
    /// Run COMMAND in the shell, like system.
    /// >> [status, output] = unix ("exit 3"); status
    /// status = 3
    fn unix(call: &mut Call, line: Text) -> Result<(f64, Value)> {
        system(call, line, None, None)
    }

    /// N = nproc ()
    ///
    /// The number of processors that this program may use.
    /// >> nproc () >= 1
    /// ans = 1
    fn nproc(query: Option<String>) -> Result<usize> {
        ensure!(
            query.is_none_or(|query| matches!(
                &*query.to_lowercase(),
                "all" | "current" | "overridable"
            )),
            "nproc: invalid value for QUERY"
        );
        static COUNT: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        Ok(*COUNT)
    }

    /// PID = getpid ()
    ///
    /// The number of this process.
    /// >> getpid () > 0
    /// ans = 1
    fn getpid() -> Result<f64> {
        Ok(std::process::id().into())
    }
);
