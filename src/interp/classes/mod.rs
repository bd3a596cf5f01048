//! The classes that programs define, with `classdef` or as folders.
//!
//! A class file yields its constructor, as a function file yields its function, and files a
//! [`Class`] under its name. Nothing here is on the path of code that has no objects.

mod access;
mod changing;
mod choices;
mod definition;
mod dispatch;
mod folders;
mod general;
mod instance;
mod summary;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Interpreter;
use super::cleanup::CleanupQueue;
use super::code::{Callee, Code};
use crate::error::Result;
use crate::syntax::{Name, Source};
use crate::value::{Kind, Value};

pub(super) use definition::helper_named;
pub(super) use instance::class_of;
pub use instance::select;

/// The hidden properties of an enumeration's members.
const CHOICE_NAME: &str = "~name";
const CHOICE_NUMBER: &str = "~number";

#[derive(Debug, Default)]
pub(super) struct Classes {
    loaded: FxHashMap<Name, Rc<Class>>,
    /// Those whose superclasses are being read.
    loading: Vec<Name>,
    /// An object on its way to the constructor of the named superclass.
    unfinished: Option<(Name, Value)>,
    /// The frame of the `display` method that a statement without a semicolon is running, and the
    /// name that it shows.
    pub displayed: Option<(usize, Name)>,
    /// In each pair, the methods of the first class win over those of the second.
    rankings: FxHashSet<(Name, Name)>,
}

impl Classes {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.loaded.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&Rc<Class>> {
        self.loaded.get(name)
    }

    fn file(&mut self, class: Class) -> Rc<Class> {
        let class = Rc::new(class);
        self.loaded.insert(class.name.clone(), class.clone());
        class
    }
}

/// Its properties and methods include the inherited ones.
#[derive(Debug)]
pub struct Class {
    name: Name,
    /// Its own name, and those of all its superclasses.
    lineage: Vec<Name>,
    source: Rc<Source>,
    /// The `@Name` folder, whose function files are methods.
    folder: Option<PathBuf>,
    /// It has no `classdef`.
    is_folder: bool,
    is_abstract: bool,
    /// As its file writes it. It is listed among the methods, but no call is dispatched to it.
    constructor: Option<Name>,
    properties: IndexMap<Name, Property, FxBuildHasher>,
    methods: FxHashMap<Name, Method>,
    /// What gives each member of an enumeration, which it makes only once.
    choices: FxHashMap<Name, Rc<Code>>,
    events: Vec<Name>,
    /// The `delete` methods of a handle class, its own first.
    destructors: Vec<Rc<Code>>,
    cleanups: CleanupQueue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Access {
    Public,
    Protected,
    Private,
    /// Only the constructor may set it.
    Immutable,
}

#[derive(Clone, Debug)]
struct Property {
    /// The class that declares it.
    owner: Name,
    reading: Access,
    writing: Access,
    is_constant: bool,
    is_hidden: bool,
    /// Gives the default value, which it works out only once.
    initial: Option<Rc<Code>>,
    getter: Option<Rc<Code>>,
    setter: Option<Rc<Code>>,
}

impl Property {
    fn plain(owner: &Name, access: Access) -> Property {
        Property {
            owner: owner.clone(),
            reading: access,
            writing: access,
            is_constant: false,
            is_hidden: false,
            initial: None,
            getter: None,
            setter: None,
        }
    }
}

#[derive(Clone, Debug)]
struct Method {
    owner: Name,
    access: Access,
    is_static: bool,
    /// `None` if it is abstract.
    code: Option<Rc<Code>>,
}

fn numeric_kind(class: &str) -> Option<Kind> {
    Kind::from_class_name(class).filter(|&kind| kind.is_numeric() || kind == Kind::Logical)
}

impl Class {
    /// Without members. `source` is the file of its constructor.
    fn new(name: &str, source: &Rc<Source>, cleanups: CleanupQueue) -> Class {
        let short_name = name.rsplit('.').next().unwrap_or(name);
        let folder = source.path.as_deref().and_then(Path::parent);
        Class {
            name: name.into(),
            lineage: vec![name.into()],
            source: source.clone(),
            folder: folder
                .filter(|folder| folder.ends_with(format!("@{short_name}")))
                .map(Path::to_owned),
            is_folder: false,
            is_abstract: false,
            constructor: None,
            properties: Default::default(),
            methods: Default::default(),
            choices: Default::default(),
            events: Vec::new(),
            destructors: Vec::new(),
            cleanups,
        }
    }

    /// The class of the numbers that an enumeration's members stand for.
    fn numeric_base(&self) -> Option<Kind> {
        self.lineage.iter().find_map(|name| numeric_kind(name))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_a(&self, name: &str) -> bool {
        self.lineage.iter().any(|own| &**own == name)
    }

    fn is_handle(&self) -> bool {
        self.is_a("handle")
    }

    pub fn has_property(&self, name: &str) -> bool {
        self.properties.contains_key(name)
    }

    /// Those that are public and not hidden.
    pub fn property_names(&self) -> impl Iterator<Item = &Name> {
        let listed = self.properties.iter();
        listed
            .filter(|(_, property)| property.reading == Access::Public && !property.is_hidden)
            .map(|(name, _)| name)
    }

    /// The public ones, sorted.
    pub fn method_names(&self) -> Vec<Name> {
        let public = self
            .methods
            .iter()
            .filter(|(_, method)| method.access == Access::Public);
        let mut names: Vec<Name> = public.map(|(name, _)| name.clone()).collect();
        names.extend(self.constructor.clone());
        names.sort();
        names
    }
}

impl Interpreter {
    /// The class of an object that a `classdef` describes.
    pub fn class_of(&self, value: &Value) -> Option<Rc<Class>> {
        class_of(value).cloned()
    }

    /// Reads its file if need be.
    pub fn class_named(&mut self, name: &str) -> Result<Option<Rc<Class>>> {
        Ok(self
            .find_function(name)?
            .and_then(|callee| self.class_made_by(&callee)))
    }

    /// The class whose constructor this is.
    pub(super) fn class_made_by(&self, callee: &Callee) -> Option<Rc<Class>> {
        let Callee::User(code) = callee else {
            return None;
        };
        let class = self.functions.classes.get(code.title())?;
        Rc::ptr_eq(&class.source, &code.source).then(|| class.clone())
    }

    /// The class that the running code belongs to.
    fn running_class(&self) -> Option<&Rc<Class>> {
        let source = &self.frame().code.source;
        let is_in = |folder: &PathBuf| {
            source
                .path
                .as_ref()
                .is_some_and(|path| path.starts_with(folder))
        };
        let classes = || self.functions.classes.loaded.values();
        // The class may have been read again since this code started.
        let by_path = |class: &&Rc<Class>| {
            source.path.is_some() && class.source.path == source.path
                || class.folder.as_ref().is_some_and(is_in)
        };
        classes()
            .find(|class| Rc::ptr_eq(&class.source, source))
            .or_else(|| classes().find(by_path))
    }

    /// Whether the running code may use a member that `owner` declares.
    #[inline]
    fn may_use(&self, access: Access, owner: &str) -> bool {
        access == Access::Public
            || self.running_class().is_some_and(|running| match access {
                Access::Protected => {
                    let owner_class = self.functions.classes.get(owner);
                    running.is_a(owner)
                        || owner_class.is_some_and(|class| class.is_a(&running.name))
                }
                Access::Immutable => self.frame().code.title() == owner,
                _ => &*running.name == owner,
            })
    }
}

impl Access {
    fn word(self) -> &'static str {
        match self {
            Access::Public => "public",
            Access::Protected => "protected",
            Access::Private => "private",
            Access::Immutable => "immutable",
        }
    }
}
