//! Which Octave this follows, and on what machine.

use std::cmp::Ordering;
use std::env::consts::{ARCH, OS};

use smallvec::smallvec;

use crate::error::{Error, Result};
use crate::interp::Call;
use crate::value::Values;
use crate::{bail, builtins, ensure};

const VERSION: &str = "10.3.0";
const RELEASE_DATE: &str = "2025-09-23";

/// The numbers without trailing zeros, and what follows them, as in 1.2.0+.
fn version_key(text: &str) -> Result<(Vec<u64>, &str)> {
    let (numbers, suffix) = text.split_at(
        text.find(|c: char| !c.is_ascii_digit() && c != '.')
            .unwrap_or(text.len()),
    );
    let numbers = numbers
        .split_terminator('.')
        .map(|number| number.parse().ok());
    let Some(mut numbers) = numbers.collect::<Option<Vec<u64>>>() else {
        bail!("compare_versions: '{text}' is not a valid version string");
    };
    while numbers.pop_if(|number| *number == 0).is_some() {}
    Ok((numbers, suffix))
}

builtins!(
    /// V = OCTAVE_VERSION ()
    ///
    /// The version of GNU Octave whose behaviour this interpreter follows.
    /// >> OCTAVE_VERSION ()
    /// ans = 10.3.0
    #[names("OCTAVE_VERSION")]
    fn octave_version() -> Result<&'static str> {
        Ok(VERSION)
    }

    /// [V, DATE] = version ()
    /// TEXT = version (FEATURE)
    ///
    /// The version of GNU Octave whose behaviour this interpreter follows, and its date. FEATURE
    /// is "-date", "-description" or "-release".
    /// >> version ()
    /// ans = 10.3.0
    fn version(feature: Option<String>) -> Result<Values> {
        Ok(
            match feature.map(|feature| feature.to_lowercase()).as_deref() {
                None => smallvec![VERSION.into(), RELEASE_DATE.into()],
                Some("-date") => smallvec![RELEASE_DATE.into()],
                Some("-description" | "-release") => smallvec!["".into()],
                Some(_) => bail!("version: invalid FEATURE"),
            },
        )
    }

    /// TF = compare_versions (A, B, OPERATOR)
    ///
    /// Compare two version strings with "==", "!=", "<", "<=", ">" or ">=".
    /// >> compare_versions ("1.10", "1.9", ">")
    /// ans = 1
    fn compare_versions(a: String, b: String, operator: String) -> Result<bool> {
        let holds = match &*operator {
            "==" => Ordering::is_eq,
            "!=" | "~=" => Ordering::is_ne,
            "<" => Ordering::is_lt,
            "<=" | "=<" => Ordering::is_le,
            ">" => Ordering::is_gt,
            ">=" | "=>" => Ordering::is_ge,
            "=" => bail!("compare_versions: equality OPERATOR is \"==\", not \"=\""),
            _ => bail!("compare_versions: invalid OPERATOR \"{operator}\""),
        };
        Ok(holds(version_key(&a)?.cmp(&version_key(&b)?)))
    }

    /// TF = verLessThan ("Octave", V)
    ///
    /// True if the version is older than V.
    /// >> verLessThan ("Octave", "6")
    /// ans = 0
    #[names("verLessThan")]
    fn ver_less_than(package: String, version: String) -> Result<bool> {
        ensure!(
            package.eq_ignore_ascii_case("octave") || package.eq_ignore_ascii_case("matlab"),
            "verLessThan: package \"{package}\" is not installed"
        );
        compare_versions(VERSION.into(), version, "<".into())
    }

    /// [NAME, MOST, ENDIAN] = computer ()
    /// NAME = computer ("arch")
    ///
    /// The kind of machine, the most elements that an array can have, and "L" or "B" for the
    /// byte order.
    /// >> ischar (computer ())
    /// ans = 1
    fn computer(call: &mut Call, query: Option<String>) -> Result<Values> {
        let (name, architecture) = match OS {
            "macos" => (format!("{ARCH}-apple-darwin"), format!("darwin-{ARCH}")),
            _ => (format!("{ARCH}-pc-{OS}-gnu"), format!("gnu-{OS}-{ARCH}")),
        };
        let endian = if cfg!(target_endian = "little") {
            "L"
        } else {
            "B"
        };
        match query.as_deref() {
            Some("arch") => Ok(smallvec![architecture.into()]),
            Some(_) => Err(Error::usage()),
            None if call.nargout == 0 => call.print(name + "\n").map(|()| Values::new()),
            None => Ok(smallvec![
                name.into(),
                (isize::MAX as f64).into(),
                endian.into()
            ]),
        }
    }

    /// TF = usejava (FEATURE)
    /// TF = isdeployed ()
    /// TF = isguirunning ()
    /// TF = isdebugmode ()
    /// TF = isstudent ()
    ///
    /// False: there is no Java, compiler, window or debugger, and there is one edition.
    /// >> usejava ("desktop")
    /// ans = 0
    #[names("usejava", "isdeployed", "isguirunning", "isdebugmode", "isstudent")]
    fn usejava(_feature: Option<String>) -> Result<bool> {
        Ok(false)
    }

    /// TF = license ("test", PACKAGE)
    /// TF = license ("checkout", PACKAGE)
    ///
    /// Whether a package may be used, which is true only of "Octave" itself.
    /// >> license ("test", "signal")
    /// ans = 0
    fn license(action: String, package: String) -> Result<bool> {
        match &*action.to_lowercase() {
            "test" | "checkout" => Ok(package.eq_ignore_ascii_case("octave")),
            _ => Err(Error::usage()),
        }
    }

    /// TF = isunix ()
    /// TF = ismac ()
    /// TF = ispc ()
    ///
    /// True on a Unix-like system, on macOS and on Windows, respectively.
    /// >> isunix () != ispc ()
    /// ans = 1
    #[names("isunix", "ismac", "ispc")]
    fn is_system(call: &mut Call) -> Result<bool> {
        Ok(match call.name {
            "isunix" => cfg!(unix),
            "ismac" => OS == "macos",
            _ => cfg!(windows),
        })
    }
);
