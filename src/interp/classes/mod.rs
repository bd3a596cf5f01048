//! The classes that programs define with `classdef`.
//!
//! A class file yields its constructor, as a function file yields its function, and files a
//! [`Class`] under its name. Nothing here is on the path of code that has no objects.

mod access;
mod changing;
mod definition;
mod dispatch;
mod instance;
mod summary;

use std::path::PathBuf;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Interpreter;
use super::cleanup::CleanupQueue;
use super::code::{Callee, Code};
use crate::error::Result;
use crate::syntax::{Name, Source};
use crate::value::Value;

pub(super) use definition::helper_named;
pub(super) use instance::class_of;

#[derive(Debug, Default)]
pub(super) struct Classes {
    loaded: FxHashMap<Name, Rc<Class>>,
    /// Those whose superclasses are being read.
    loading: Vec<Name>,
    /// An object on its way to the constructor of the named superclass.
    unfinished: Option<(Name, Value)>,
}

impl Classes {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.loaded.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&Rc<Class>> {
        self.loaded.get(name)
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
    is_abstract: bool,
    /// As its file writes it. It is listed among the methods, but no call is dispatched to it.
    constructor: Option<Name>,
    properties: IndexMap<Name, Property, FxBuildHasher>,
    methods: FxHashMap<Name, Method>,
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

#[derive(Clone, Debug)]
struct Method {
    owner: Name,
    access: Access,
    is_static: bool,
    /// `None` if it is abstract.
    code: Option<Rc<Code>>,
}

impl Class {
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
        let mut classes = self.functions.classes.loaded.values();
        // By path, since the class may have been read again since this code started.
        classes.find(|class| {
            Rc::ptr_eq(&class.source, source)
                || class.source.path == source.path
                || class.folder.as_ref().is_some_and(is_in)
        })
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
