//! Finding the function that a name means.
//!
//! The order is: nested functions and subfunctions, `private/`, functions defined by scripts, the
//! current folder, the load path, the library, and then what Octave would not find: functions
//! defined further down a running script, and the main script's folder.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use rustc_hash::FxHashMap;

use super::Interpreter;
use super::builtin::{Body, Builtin, Call, Native, NativeFn};
use super::classes::{Classes, helper_named};
use super::code::{Callee, Code, Ident, Role};
use crate::error::{Error, Result};
use crate::syntax::{Name, Source, Span};
use crate::value::{Value, Values};

/// The functions that an interpreter starts with.
#[derive(Clone, Copy, Debug)]
pub struct Library {
    pub topics: &'static [Topic],
    /// Functions that Octave lacks. A program's own function of such a name always wins.
    pub extensions: &'static [&'static str],
    /// Stands between the caller and a function that is given a sparse matrix.
    pub call_with_sparse: fn(NativeFn, &mut Call, &mut [Value], &mut Values) -> Result<()>,
}

/// A heading in the reference, and its functions.
pub type Topic = (&'static str, &'static [&'static [Builtin]]);

impl Library {
    pub fn builtins(&self) -> impl Iterator<Item = &'static Builtin> + use<> {
        self.topics
            .iter()
            .flat_map(|(_, tables)| tables.iter().copied().flatten())
    }
}

#[derive(Debug)]
pub(super) struct Functions {
    pub library: Library,
    natives: FxHashMap<&'static str, Native>,
    defined: FxHashMap<Name, Rc<Code>>,
    pub classes: Classes,
    pub defined_later: FxHashMap<Name, Rc<Code>>,
    load_path: Vec<PathBuf>,
    script_folder: Option<PathBuf>,
    /// Advances whenever a name may have changed its meaning, which empties every cache.
    pub generation: u64,
    found: FxHashMap<Name, Callee>,
    files: FxHashMap<PathBuf, (FileStamp, Rc<Code>)>,
    library_code: FxHashMap<&'static str, Rc<Code>>,
}

type FileStamp = (Option<SystemTime>, u64);

impl Functions {
    pub fn new(library: Library) -> Functions {
        let entries = library.builtins().flat_map(|builtin| {
            builtin
                .names
                .iter()
                .map(move |name| (*name, Native { builtin, name }))
        });
        Functions {
            library,
            natives: entries.collect(),
            defined: FxHashMap::default(),
            classes: Classes::default(),
            defined_later: FxHashMap::default(),
            load_path: Vec::new(),
            script_folder: None,
            generation: 0,
            found: FxHashMap::default(),
            files: FxHashMap::default(),
            library_code: FxHashMap::default(),
        }
    }
}

/// `a.b.f` is the file `+a/+b/f.m`.
fn relative_file(name: &str) -> PathBuf {
    match name.rsplit_once('.') {
        Some((packages, function)) => {
            format!("+{}/{function}.m", packages.replace('.', "/+")).into()
        }
        None => format!("{name}.m").into(),
    }
}

/// `a.C` may be the file `+a/@C/C.m`.
fn in_class_folder(file: &Path) -> PathBuf {
    let class = file.file_stem().unwrap_or_default().to_string_lossy();
    file.with_file_name(format!("@{class}/{class}.m"))
}

fn file_in<'a>(folders: impl IntoIterator<Item = &'a Path>, file: &Path) -> Option<PathBuf> {
    folders
        .into_iter()
        .map(|folder| folder.join(file))
        .find(|path| path.is_file())
}

impl Interpreter {
    pub fn library(&self) -> Library {
        self.functions.library
    }

    pub fn builtin(&self, name: &str) -> Option<&'static Builtin> {
        Some(self.functions.natives.get(name)?.builtin)
    }

    /// Makes the next call of each function look for it again, and reread it if it was edited.
    pub fn rescan_functions(&mut self) {
        self.functions.generation += 1;
        self.functions.found.clear();
    }

    pub fn load_path(&self) -> &[PathBuf] {
        &self.functions.load_path
    }

    pub fn set_load_path(&mut self, folders: Vec<PathBuf>) {
        self.functions.load_path = folders;
        self.rescan_functions();
    }

    /// The folder that is searched last for functions and data.
    pub fn set_script_folder(&mut self, folder: PathBuf) {
        self.functions.script_folder = Some(folder);
        self.rescan_functions();
    }

    /// Every folder that is searched, in order.
    pub fn search_folders(&self) -> impl Iterator<Item = &Path> {
        self.path_folders()
            .chain(self.functions.script_folder.as_deref())
    }

    fn path_folders(&self) -> impl Iterator<Item = &Path> {
        std::iter::once(Path::new("")).chain(self.load_path().iter().map(PathBuf::as_path))
    }

    /// A file to read: in the current folder, on the load path or beside the main script.
    pub fn find_file(&self, name: impl AsRef<Path>) -> Option<PathBuf> {
        file_in(self.search_folders(), name.as_ref())
    }

    /// The functions that scripts and typed code have defined.
    pub fn defined_functions(&self) -> impl Iterator<Item = &Name> {
        self.functions.defined.keys()
    }

    pub(super) fn define_as(&mut self, name: &str, code: &Rc<Code>) {
        self.functions.defined.insert(name.into(), code.clone());
        self.rescan_functions();
    }

    /// Removes functions that scripts or typed code have defined.
    pub fn forget_functions(&mut self, names: &[Name]) {
        for name in names {
            self.functions.defined.remove(name);
            self.functions.defined_later.remove(name);
        }
        self.rescan_functions();
    }

    /// Forgets the functions whose names match, and so their persistent variables.
    pub fn clear_functions(&mut self, matches: &dyn Fn(&str) -> bool) {
        let functions = &mut self.functions;
        // A script that starts with `clear all` still finds the functions that it defines.
        for code in functions
            .defined_later
            .values()
            .filter(|code| matches(code.title()))
        {
            code.persistents.borrow_mut().clear();
        }
        functions.defined.retain(|name, _| !matches(name));
        functions
            .files
            .retain(|_, (_, code)| !matches(code.title()));
        self.rescan_functions();
    }

    /// The function that a name in the running code means.
    #[inline]
    pub(super) fn callee(&mut self, ident: &Ident) -> Result<Option<Callee>> {
        if let Some((generation, callee)) = &*ident.callee.borrow()
            && *generation == self.functions.generation
        {
            return Ok(Some(callee.clone()));
        }
        let found = self.find_function(&ident.name)?;
        // A closure depends on the call that is running.
        if let Some(callee @ (Callee::Native(_) | Callee::User(_))) = &found {
            ident
                .callee
                .replace(Some((self.functions.generation, callee.clone())));
        }
        Ok(found)
    }

    pub fn find_function(&mut self, name: &str) -> Result<Option<Callee>> {
        self.find_function_for(&self.frame().code.clone(), name)
    }

    /// Whether finding it again needs no search of the folders.
    pub(super) fn was_found(&self, name: &str) -> bool {
        self.functions.found.contains_key(name)
    }

    /// The function that a name means in `caller`.
    pub(super) fn find_function_for(
        &mut self,
        caller: &Code,
        name: &str,
    ) -> Result<Option<Callee>> {
        let scope = &caller.scope;
        for scope in std::iter::successors(Some(scope), |scope| scope.outer.as_ref()) {
            let Some(code) = scope
                .functions
                .get()
                .and_then(|functions| functions.get(name))
            else {
                continue;
            };
            let mut environments = self
                .frame()
                .environment
                .iter()
                .flat_map(|inner| inner.chain());
            return Ok(Some(
                match environments.find(|around| Rc::ptr_eq(&around.scope, scope)) {
                    Some(around) if code.role == Role::Nested => {
                        Callee::Closure(code.clone(), around.clone())
                    }
                    _ => Callee::User(code.clone()),
                },
            ));
        }
        if caller.source.is_library
            && let Some(callee) = self.find_builtin(name)?
        {
            return Ok(Some(callee));
        }
        if let Some(folder) = &scope.private
            && let Some(file) = file_in([folder.as_path()], &relative_file(name))
        {
            return self
                .load_file(&file, name)
                .map(|code| Some(Callee::User(code)));
        }
        if let Some(callee) = self.functions.found.get(name) {
            return Ok(Some(callee.clone()));
        }
        let found = self.find_global_function(name)?;
        self.functions
            .found
            .extend(found.clone().map(|callee| (name.into(), callee)));
        Ok(found)
    }

    fn find_global_function(&mut self, name: &str) -> Result<Option<Callee>> {
        if let Some(code) = self.functions.defined.get(name) {
            return Ok(Some(Callee::User(code.clone())));
        }
        if let Some(helper) = helper_named(name) {
            return self.library_function(helper).map(Some);
        }
        if !name.split('.').all(crate::syntax::is_identifier) {
            return if name.contains('@') {
                self.qualified_method(name)
            } else {
                Ok(None)
            };
        }
        let file = relative_file(name);
        let native = self.functions.natives.get(name).copied();
        let mut path = file_in(self.path_folders(), &file);
        if path.is_none() && (native.is_none() || self.library().extensions.contains(&name)) {
            if let Some(code) = self.functions.defined_later.get(name) {
                return Ok(Some(Callee::User(code.clone())));
            }
            path = file_in(self.functions.script_folder.as_deref(), &file);
        }
        if path.is_none() && native.is_none() {
            path = file_in(self.search_folders(), &in_class_folder(&file));
        }
        // A script named after a function that only we have must not end up calling itself.
        let code = path.map(|path| self.load_file(&path, name)).transpose()?;
        match (code, native) {
            (Some(code), Some(_))
                if code.role == Role::Script && self.library().extensions.contains(&name) => {}
            (Some(code), _) => return Ok(Some(Callee::User(code))),
            (None, None) => return self.qualified_method(name),
            (None, _) => {}
        }
        native
            .map(|native| self.library_function(native))
            .transpose()
    }

    /// A library function, whatever the program has defined under its name.
    pub fn find_builtin(&mut self, name: &str) -> Result<Option<Callee>> {
        let native = self.functions.natives.get(name).copied();
        native
            .map(|native| self.library_function(native))
            .transpose()
    }

    fn library_function(&mut self, native: Native) -> Result<Callee> {
        let Body::Source(text) = native.builtin.body else {
            return Ok(Callee::Native(native));
        };
        if let Some(code) = self.functions.library_code.get(native.name) {
            return Ok(Callee::User(code.clone()));
        }
        let code = self.compile_file(
            Source {
                is_library: true,
                ..Source::inline(text)
            },
            native.name,
        )?;
        self.functions
            .library_code
            .insert(native.name, code.clone());
        Ok(Callee::User(code))
    }

    /// The code of a file, which is read again only if it has changed.
    pub(super) fn load_file(&mut self, path: &Path, name: &str) -> Result<Rc<Code>> {
        let unreadable = |cause| Error::new(format!("cannot read '{}': {cause}", path.display()));
        let path = std::path::absolute(path).map_err(unreadable)?;
        let metadata = path.metadata().map_err(unreadable)?;
        let stamp = (metadata.modified().ok(), metadata.len());
        if let Some((known, code)) = self.functions.files.get(&path)
            && *known == stamp
        {
            return Ok(code.clone());
        }
        let code = self.compile_file(Source::read(&path).map_err(unreadable)?, name)?;
        self.functions.files.insert(path, (stamp, code.clone()));
        Ok(code)
    }

    #[cold]
    pub(super) fn undefined(&self, name: &str, span: Span) -> Error {
        let (line, column) = self.frame().code.source.position(span);
        let message = format!("'{name}' undefined near line {line}, column {column}");
        let end = span.end.min(span.start + name.len() as u32);
        Error::with_id("Octave:undefined-function", message).at(Span { end, ..span })
    }
}
