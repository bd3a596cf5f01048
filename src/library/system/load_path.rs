//! The folders that are searched for functions, and packages.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::listing::names_in;
use super::names::{absolute, path_text, user_path};
use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest};
use crate::value::Value;
use crate::{bail, builtins};

/// The packages whose common functions are built in.
const PACKAGES: [&str; 4] = ["io", "optim", "signal", "statistics"];

/// The folders in strings that separate them with colons.
fn folders_in(who: &str, lists: &[Value]) -> Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for list in lists {
        let list = list
            .as_bytes()
            .ok_or_else(|| Error::new(format!("{who}: all arguments must be strings")))?;
        folders.extend(
            list.split(|&byte| byte == b':')
                .filter(|name| !name.is_empty())
                .map(user_path),
        );
    }
    Ok(folders)
}

fn joined<'a>(folders: impl Iterator<Item = &'a Path>) -> Value {
    let names: Vec<OsString> = folders.map(OsString::from).collect();
    path_text(names.join(":".as_ref()))
}

fn path_value(call: &Call) -> Value {
    joined(
        [Path::new(".")]
            .into_iter()
            .chain(call.load_path().iter().map(PathBuf::as_path)),
    )
}

/// The folders that exist, from the root so that they outlast `cd`.
fn existing(call: &mut Call, lists: &[Value]) -> Result<Vec<PathBuf>> {
    let (who, mut found) = (call.name, Vec::new());
    for folder in folders_in(who, lists)? {
        if !folder.is_dir() {
            call.warn(
                "",
                &format!("{who}: {}: No such file or directory", folder.display()),
            )?;
        } else if !found.contains(&absolute(&folder)) {
            found.push(absolute(&folder));
        }
    }
    Ok(found)
}

fn collect_folders(folder: PathBuf, skipped: &[PathBuf], found: &mut Vec<PathBuf>) {
    let Ok(names) = names_in(&folder) else {
        return;
    };
    found.push(folder.clone());
    for name in names {
        let text = name.to_string_lossy();
        let is_special = matches!(&*text, "." | ".." | "private") || text.starts_with(['@', '+']);
        let inner = folder.join(&name);
        let links_back = inner.is_symlink()
            && inner.canonicalize().is_ok_and(|target| {
                found
                    .iter()
                    .any(|seen| seen.canonicalize().is_ok_and(|seen| seen == target))
            });
        if !is_special && !links_back && !skipped.contains(&name) {
            collect_folders(inner, skipped, found);
        }
    }
}

builtins!(
    /// addpath (FOLDER, ...)
    /// OLD = addpath (FOLDER, ..., "-end")
    ///
    /// Search the folders for functions, before those on the path or with "-end" after them.
    /// >> addpath (".")
    fn addpath(call: &mut Call, mut args: Rest) -> Result<Option<Value>> {
        let option = args.last().ok_or_else(Error::usage)?;
        let at_end = match option.as_bytes() {
            Some(b"-end") => Some(true),
            Some(b"-begin") => Some(false),
            Some(_) => None,
            None => option.as_f64().map(|flag| flag != 0.0),
        };
        if at_end.is_some() {
            args.pop();
        }
        let (old, added) = (path_value(call), existing(call, &args)?);
        let mut folders = call.load_path().to_vec();
        folders.retain(|folder| !added.contains(folder));
        let at = if at_end == Some(true) {
            folders.len()
        } else {
            0
        };
        folders.splice(at..at, added);
        call.set_load_path(folders);
        Ok((call.nargout > 0).then_some(old))
    }

    /// OLD = rmpath (FOLDER, ...)
    ///
    /// Stop searching the folders for functions.
    /// >> addpath ("."); rmpath (".")
    fn rmpath(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        if args.is_empty() {
            return Err(Error::usage());
        }
        let (old, mut folders) = (path_value(call), call.load_path().to_vec());
        for folder in folders_in("rmpath", &args)? {
            match folders
                .iter()
                .position(|listed| *listed == absolute(&folder))
            {
                Some(position) => _ = folders.remove(position),
                None => call.warn("", &format!("rmpath: {}: not found", folder.display()))?,
            }
        }
        call.set_load_path(folders);
        Ok((call.nargout > 0).then_some(old))
    }

    /// LIST = path ()
    /// path (LIST, ...)
    ///
    /// The folders that are searched for functions, separated by colons. Arguments replace them.
    /// >> path ()(1)
    /// ans = .
    fn path(call: &mut Call, lists: Rest) -> Result<Option<Value>> {
        if !lists.is_empty() {
            let mut given = folders_in("path", &lists)?;
            given.retain(|folder| folder != Path::new("."));
            let folders = existing(call, &[joined(given.iter().map(PathBuf::as_path))])?;
            call.set_load_path(folders);
        } else if call.nargout == 0 {
            let folders: String = call
                .load_path()
                .iter()
                .map(|folder| format!("{}\n", folder.display()))
                .collect();
            call.print(format!(
                "\nOctave's search path contains the following directories:\n\n.\n{folders}\n"
            ))?;
        }
        Ok((call.nargout > 0).then(|| path_value(call)))
    }

    /// LIST = genpath (FOLDER, SKIP, ...)
    ///
    /// FOLDER and the folders below it, separated by colons, for addpath. Those named SKIP or
    /// private, or starting with @ or +, are left out.
    /// >> isempty (genpath (tempname ()))
    /// ans = 1
    fn genpath(folder: PathBuf, skipped: Rest) -> Result<Value> {
        let mut found = Vec::new();
        collect_folders(folder, &folders_in("genpath", &skipped)?, &mut found);
        Ok(joined(found.iter().map(PathBuf::as_path)))
    }

    /// rehash ()
    ///
    /// Look again for function files that were added or edited.
    /// >> rehash ()
    fn rehash(call: &mut Call) -> Result<()> {
        call.rescan_functions();
        Ok(())
    }

    /// pkg load NAME ...
    /// pkg unload NAME ...
    /// pkg list
    ///
    /// The common functions of the packages io, optim, signal and statistics are built in, so
    /// loading them succeeds and changes nothing. There are no other packages.
    /// >> pkg load statistics
    fn pkg(call: &mut Call, action: String, names: Rest) -> Result<()> {
        match &*action {
            "load" | "unload" => {}
            "list" => return call.print(format!("Built in, in part: {}\n", PACKAGES.join(", "))),
            _ => {
                bail!("pkg: the action '{action}' is not supported; only load, unload and list are")
            }
        }
        for name in names.iter().map(|name| name.as_str().unwrap_or_default()) {
            if !PACKAGES.contains(&&*name) && !matches!(&*name, "all" | "-nodeps") {
                return Err(Error::new(format!("package {name} is not installed"))
                    .hint(format!("the packages here are {}", PACKAGES.join(", "))));
            }
        }
        Ok(())
    }
);
