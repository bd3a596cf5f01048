//! Classes of the older kind: an `@Name` folder whose constructor calls `class (fields, "Name")`.
//!
//! Only the folder's functions see the fields. An object holds each of its parent objects in a
//! field with that parent's name, where the parent's methods find it.

use std::rc::Rc;

use super::instance::{Instance, class_of, from_items};
use super::{Access, Class, Property};
use crate::error::{Error, Result};
use crate::interp::Interpreter;
use crate::syntax::Name;
use crate::value::{Struct, StructArray, Value};
use crate::{bail, ensure};

impl Interpreter {
    /// The name of the `@Name` folder that the running code is in.
    fn running_folder(&self) -> Option<&str> {
        let folder = self.frame().code.source.path.as_ref()?.parent()?;
        folder.file_name()?.to_str()?.strip_prefix('@')
    }

    /// `class (records, name, parents...)`
    pub fn objects_from(
        &mut self,
        records: &StructArray,
        name: &str,
        parents: &[Value],
    ) -> Result<Value> {
        if self.running_folder() != Some(name) {
            let message = format!("class: '{name}' is invalid as a class name in this context");
            return Err(Error::new(message).hint(format!("call it from @{name}/{name}.m")));
        }
        let Some(bases): Option<Vec<_>> = parents.iter().map(class_of).collect() else {
            bail!("class: the parents must be objects");
        };
        let code = self.frame().code.clone();
        let is_current = |class: &&Rc<Class>| {
            class.is_folder && (code.title() != name || Rc::ptr_eq(&class.source, &code.source))
        };
        let class = match self.functions.classes.get(name).filter(is_current) {
            Some(class) => class.clone(),
            None => self.define_folder_class(name, records, &bases)?,
        };
        ensure!(
            records.fields().len() + parents.len() == class.properties.len(),
            "mismatch in number of fields"
        );
        let object = |record: &Struct| {
            let value = |field: &Name| {
                let parent = || {
                    parents
                        .iter()
                        .find(|parent| parent.class_name() == &**field)
                };
                let found = record.get(field).or_else(parent).cloned();
                found.ok_or_else(|| Error::new("mismatch in field names"))
            };
            let values = class.properties.keys().map(value).collect::<Result<_>>()?;
            Ok(Instance::make(class.clone(), values))
        };
        let items = records.records().try_map(object)?;
        Ok(from_items(&class, items.into()))
    }

    fn define_folder_class(
        &mut self,
        name: &str,
        records: &StructArray,
        bases: &[&Rc<Class>],
    ) -> Result<Rc<Class>> {
        let source = &self.frame().code.source;
        let mut class = Class::new(name, source, self.cleanups.clone());
        (class.is_folder, class.constructor) = (true, Some(name.into()));
        bases.iter().for_each(|base| class.inherit(base));
        let field = Property::plain(&class.name, Access::Public);
        let base_names = bases.iter().map(|base| &base.name);
        let names = records.fields().iter().chain(base_names);
        class.properties = names.map(|name| (name.clone(), field.clone())).collect();
        self.add_method_files(&mut class, name)?;
        Ok(self.functions.classes.file(class))
    }

    /// The field that holds the parent object, if the running code is that parent's method.
    pub(super) fn parent_in_charge(&self, class: &Class) -> Option<Name> {
        let running = class.is_folder.then(|| self.running_class())??;
        let holds_running = |field: &&Name| {
            let parent = self.functions.classes.get(field);
            **field != class.name
                && class.is_a(field)
                && parent.is_some_and(|parent| parent.is_a(&running.name))
        };
        class.properties.keys().find(holds_running).cloned()
    }

    /// Makes the methods of the running constructor's class win over those of `other` in calls
    /// that mix their objects, or lose to them.
    pub fn rank_class(&mut self, who: &str, other: &str, is_superior: bool) -> Result<()> {
        let Some(own) = self.running_folder() else {
            bail!("{who}: invalid use from outside class constructor");
        };
        let (high, low) = if is_superior {
            (own, other)
        } else {
            (other, own)
        };
        let ranking = (high.into(), low.into());
        self.functions.classes.rankings.insert(ranking);
        Ok(())
    }
}
