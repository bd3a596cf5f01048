//! Making, moving and removing files and folders.

use std::ffi::OsStr;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use smallvec::smallvec;

use super::names::{matching, name_list, path_text, reason};
use super::process::variable;
use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest};
use crate::value::{Tensor, Value, Values};
use crate::{bail, builtins, ensure};

/// `[OK, MESSAGE, ID]`, where `outcome` holds a remark. With no outputs a failure is an error.
fn report(call: &mut Call, outcome: io::Result<&str>) -> Result<Values> {
    call.rescan_functions();
    let (succeeded, message) = match outcome {
        Ok(_) if call.nargout == 0 => return Ok(Values::new()),
        Err(error) if call.nargout == 0 => {
            let from_system = if error.raw_os_error().is_some() {
                "operation failed: "
            } else {
                ""
            };
            bail!("{}: {from_system}{}", call.name, reason(&error))
        }
        Ok(remark) => (true, remark.into()),
        Err(error) => (false, reason(&error)),
    };
    let identifier = if message.is_empty() { "" } else { call.name };
    Ok(smallvec![
        succeeded.into(),
        message.into(),
        identifier.into()
    ])
}

/// `[STATUS, MESSAGE]`, with 0 for success and -1 for failure as in C.
fn report_status(call: &mut Call, outcome: io::Result<()>) -> Result<Values> {
    let status = if outcome.is_ok() { 0.0 } else { -1.0 };
    let mut results = report(call, outcome.map(|()| ""))?;
    results.truncate(2);
    if let Some(first) = results.first_mut() {
        *first = status.into();
    }
    Ok(results)
}

fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    let source = from.metadata()?;
    // Copying a file onto itself would empty it.
    if to
        .metadata()
        .is_ok_and(|target| (target.dev(), target.ino()) == (source.dev(), source.ino()))
    {
        return Err(io::Error::other(
            "the source and the destination are the same file",
        ));
    }
    if !source.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    let parent = to.parent().filter(|parent| !parent.as_os_str().is_empty());
    if parent
        .unwrap_or(Path::new("."))
        .canonicalize()?
        .starts_with(from.canonicalize()?)
    {
        return Err(io::Error::other("cannot copy a folder into itself"));
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        match entry.file_type()?.is_symlink() {
            true => std::os::unix::fs::symlink(fs::read_link(entry.path())?, target)?,
            false => copy_tree(&entry.path(), &target)?,
        }
    }
    Ok(())
}

fn move_tree(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            copy_tree(from, to)?;
            if from.is_dir() {
                fs::remove_dir_all(from)
            } else {
                fs::remove_file(from)
            }
        }
        outcome => outcome,
    }
}

/// Copies or moves the files that match to a new name, or into a folder.
fn transfer(
    call: &mut Call,
    patterns: &Value,
    to: &Path,
    each: fn(&Path, &Path) -> io::Result<()>,
) -> Result<Values> {
    let sources: Vec<PathBuf> = name_list(call.name, patterns)?
        .iter()
        .flat_map(|name| matching(name))
        .collect();
    let into_folder = |from: &PathBuf| each(from, &to.join(from.file_name().unwrap_or_default()));
    let outcome = match &sources[..] {
        [] => Err(io::Error::other("no files to move")),
        _ if to.is_dir() => sources.iter().try_for_each(into_folder),
        [only] => each(only, to),
        _ => Err(io::Error::other(
            "when there are multiple files, F2 must be a directory",
        )),
    };
    report(call, outcome.map(|()| ""))
}

fn temporary_folder(call: &mut Call) -> PathBuf {
    let chosen = variable(call, OsStr::new("TMPDIR")).filter(|folder| !folder.is_empty());
    chosen.map_or_else(|| "/tmp".into(), PathBuf::from)
}

fn current_folder() -> Result<Value> {
    let folder =
        std::env::current_dir().map_err(|error| Error::new(format!("pwd: {}", reason(&error))))?;
    Ok(path_text(folder))
}

builtins!(
    /// FOLDER = pwd ()
    ///
    /// The current folder.
    /// >> isfolder (pwd ())
    /// ans = 1
    fn pwd() -> Result<Value> {
        current_folder()
    }

    /// cd FOLDER
    /// OLD = cd (FOLDER)
    ///
    /// Change the current folder. `cd` alone goes to the home folder.
    /// >> cd .
    #[names("cd", "chdir")]
    fn cd(call: &mut Call, folder: Option<PathBuf>) -> Result<Option<Value>> {
        let old = (call.nargout > 0).then(current_folder).transpose()?;
        let folder = folder.or_else(|| dirs::home_dir().filter(|_| old.is_none()));
        if let Some(folder) = folder.filter(|folder| !folder.as_os_str().is_empty()) {
            std::env::set_current_dir(&folder)
                .map_err(|error| Error::new(format!("{}: {}", folder.display(), reason(&error))))?;
            call.rescan_functions();
        }
        Ok(old)
    }

    /// TF = isfile (NAME)
    ///
    /// True if NAME, which may be a cell array of names, is an ordinary file.
    /// >> isfile (".")
    /// ans = 0
    fn isfile(names: Value) -> Result<Tensor<bool>> {
        Ok(name_list("isfile", &names)?.map(|path| path.is_file()))
    }

    /// TF = isfolder (NAME)
    ///
    /// True if NAME, which may be a cell array of names, is a folder.
    /// >> isfolder (".")
    /// ans = 1
    #[names("isfolder", "isdir")]
    fn isfolder(names: Value) -> Result<Tensor<bool>> {
        Ok(name_list("isfolder", &names)?.map(|path| path.is_dir()))
    }

    /// [OK, MESSAGE, ID] = mkdir (FOLDER)
    /// [OK, MESSAGE, ID] = mkdir (PARENT, FOLDER)
    ///
    /// Make a folder, and those above it.
    /// >> ok = mkdir (".")
    /// ok = 1
    fn mkdir(call: &mut Call, first: PathBuf, second: Option<PathBuf>) -> Result<Values> {
        let folder = match second {
            Some(name) => first.join(name.strip_prefix("/").unwrap_or(&name)),
            None => first,
        };
        let remark = if folder.is_dir() {
            "directory exists"
        } else {
            ""
        };
        report(call, fs::create_dir_all(folder).map(|()| remark))
    }

    /// [OK, MESSAGE, ID] = rmdir (FOLDER)
    /// [OK, MESSAGE, ID] = rmdir (FOLDER, "s")
    ///
    /// Remove an empty folder, or with "s" a folder and all that it holds.
    /// >> ok = rmdir (tempname ())
    /// ok = 0
    fn rmdir(call: &mut Call, folder: PathBuf, recursive: Option<String>) -> Result<Values> {
        let outcome = match recursive.as_deref() {
            None => fs::remove_dir(folder),
            Some("s") => fs::remove_dir_all(folder),
            Some(_) => bail!("rmdir: second argument must be \"s\" for recursive deletion"),
        };
        report(call, outcome.map(|()| ""))
    }

    /// OLD = confirm_recursive_rmdir (false)
    ///
    /// Whether rmdir (FOLDER, "s") asks first, which it never does here.
    /// >> confirm_recursive_rmdir ()
    /// ans = 0
    fn confirm_recursive_rmdir(
        call: &mut Call,
        asks: Option<bool>,
        _local: Option<String>,
    ) -> Result<Option<bool>> {
        ensure!(
            asks != Some(true),
            "confirm_recursive_rmdir: asking is not supported"
        );
        Ok((asks.is_none() || call.nargout > 0).then_some(false))
    }

    /// delete FILE ...
    /// delete (HANDLE)
    ///
    /// Remove the files that match the patterns, or a graphics object.
    /// >> delete ({})
    fn delete(call: &mut Call, mut names: Rest) -> Result<()> {
        match names.first() {
            None => return Err(Error::usage()),
            Some(handle) if handle.kind().is_numeric() => {
                return call
                    .call_builtin("__delete_graphics__", &mut names, 0)
                    .map(drop);
            }
            Some(_) => call.rescan_functions(),
        }
        for list in names.iter() {
            for pattern in name_list("delete", list)?.iter() {
                let files = matching(pattern);
                if files.is_empty() {
                    call.warn("", &format!("delete: no such file: {}", pattern.display()))?;
                }
                for file in files {
                    if let Err(error) = fs::remove_file(&file) {
                        call.warn(
                            "",
                            &format!("delete: {}: {}", file.display(), reason(&error)),
                        )?;
                    }
                }
            }
        }
        Ok(())
    }

    /// [STATUS, MESSAGE] = unlink (FILE)
    ///
    /// Remove one file. STATUS is 0, or -1 on failure.
    /// >> status = unlink (tempname ())
    /// status = -1
    fn unlink(call: &mut Call, file: PathBuf) -> Result<Values> {
        report_status(call, fs::remove_file(file))
    }

    /// [STATUS, MESSAGE] = rename (OLD, NEW)
    ///
    /// Rename one file. STATUS is 0, or -1 on failure.
    /// >> status = rename (tempname (), "b")
    /// status = -1
    fn rename(call: &mut Call, old: PathBuf, new: PathBuf) -> Result<Values> {
        report_status(call, fs::rename(old, new))
    }

    /// [OK, MESSAGE, ID] = copyfile (FROM, TO)
    ///
    /// Copy the files or folders that match FROM to a new name, or into the folder TO.
    /// >> ok = copyfile (tempname (), "b")
    /// ok = 0
    fn copyfile(
        call: &mut Call,
        from: Value,
        to: PathBuf,
        _force: Option<String>,
    ) -> Result<Values> {
        transfer(call, &from, &to, copy_tree)
    }

    /// [OK, MESSAGE, ID] = movefile (FROM, TO)
    ///
    /// Move the files or folders that match FROM to a new name, or into the folder TO, by default
    /// the current one.
    /// >> ok = movefile (tempname (), "b")
    /// ok = 0
    fn movefile(
        call: &mut Call,
        from: Value,
        to: Option<PathBuf>,
        _force: Option<String>,
    ) -> Result<Values> {
        transfer(call, &from, &to.unwrap_or_else(|| ".".into()), move_tree)
    }

    /// FOLDER = tempdir ()
    ///
    /// The folder for temporary files, with a final separator.
    /// >> isfolder (tempdir ())
    /// ans = 1
    fn tempdir(call: &mut Call) -> Result<Value> {
        Ok(path_text(temporary_folder(call).join("")))
    }

    /// NAME = tempname ()
    /// NAME = tempname (FOLDER, PREFIX)
    ///
    /// A name that no file has yet, in FOLDER if that exists and otherwise in tempdir.
    /// >> isfile (tempname ())
    /// ans = 0
    fn tempname(call: &mut Call, folder: Option<PathBuf>, prefix: Option<String>) -> Result<Value> {
        let folder = folder
            .filter(|folder| folder.is_dir())
            .unwrap_or_else(|| temporary_folder(call));
        let unused = |path: &Path| match path.symlink_metadata() {
            Ok(_) => Err(io::ErrorKind::AlreadyExists.into()),
            Err(_) => Ok(folder.join(path.file_name().unwrap_or_default())),
        };
        let prefix = prefix.unwrap_or_else(|| "oct-".into());
        let named = tempfile::Builder::new()
            .prefix(&prefix)
            .disable_cleanup(true)
            .make_in(&folder, unused);
        Ok(path_text(
            named
                .map_err(|error| Error::new(format!("tempname: {}", reason(&error))))?
                .as_file(),
        ))
    }
);
