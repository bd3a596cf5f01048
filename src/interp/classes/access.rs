//! Reading through an object or a class's name: properties, methods and subscripts.

use std::rc::Rc;

use smallvec::smallvec;

use super::general::general_method;
use super::instance::{Instance, Instances, class_of, from_items, into_items, unknown_member};
use super::{Access, Class, Method, Property};
use crate::error::{Error, Result};
use crate::interp::Interpreter;
use crate::interp::builtin::Request;
use crate::interp::call::only_value;
use crate::interp::code::{Args, Callee, Code, Link};
use crate::value::{
    Dims, Fields, Index, Shape, Struct, StructArray, Subscript, Tensor, Value, Values,
};
use crate::{bail, ensure};

/// A path as the struct array that `subsref` and `subsasgn` take.
pub(super) fn described(path: &[Subscript]) -> Value {
    let fields: Fields = ["type", "subs"].into_iter().collect();
    let record = |subscript: &Subscript| {
        let (form, subs) = match subscript {
            Subscript::Paren(args) => ("()", Tensor::row(args.to_vec()).into()),
            Subscript::Brace(args) => ("{}", Tensor::row(args.to_vec()).into()),
            Subscript::Field(name) => (".", Value::text(&**name)),
        };
        Struct::new(fields.clone(), vec![form.into(), subs])
    };
    let records = Tensor::row(path.iter().map(record).collect());
    StructArray::new(fields, records).into()
}

impl Interpreter {
    /// An accessor that is not the running code: inside its own, a property is plain storage.
    pub(super) fn outside_of<'a>(&self, accessor: &'a Option<Rc<Code>>) -> Option<&'a Rc<Code>> {
        accessor
            .as_ref()
            .filter(|code| !Rc::ptr_eq(code, &self.frame().code))
    }

    /// `subsref` or `subsasgn`, which a class's own code is not subject to.
    pub(super) fn index_overload(&self, class: &Class, name: &str) -> Option<Rc<Code>> {
        let code = class.methods.get(name)?.code.clone()?;
        let is_inside = self
            .running_class()
            .is_some_and(|running| class.is_a(&running.name));
        (!is_inside).then_some(code)
    }

    pub(super) fn property_value(
        &mut self,
        object: &Value,
        position: usize,
        property: &Property,
    ) -> Result<Value> {
        match (
            self.outside_of(&property.getter),
            object.as_object::<Instance>(),
        ) {
            (Some(getter), _) => self.call_member(getter, &mut [object.clone()]),
            (None, Some(instance)) => {
                let stored = instance.values.borrow()[position].clone();
                // An object that is itself a constant was made before that constant was known.
                match property.is_constant && stored.is_empty() {
                    true => self.default_value(property),
                    false => Ok(stored),
                }
            }
            (None, None) => Err(object.cannot_index('.')),
        }
    }

    fn check_reading(&self, name: &str, property: &Property) -> Result<()> {
        ensure!(
            self.may_use(property.reading, &property.owner),
            "subsref: property '{name}' has {} access and cannot be obtained in this context",
            property.reading.word()
        );
        Ok(())
    }

    /// Appends `object.name`: one value for each element.
    pub fn read_property(
        &mut self,
        class: &Class,
        object: &Value,
        name: &str,
        list: &mut Values,
    ) -> Result<()> {
        if !class.is_folder {
            return self.read_own_property(class, object, name, list);
        }
        let Some(field) = self.parent_in_charge(class) else {
            if !self.may_use(Access::Private, &class.name) {
                let hint = format!("only the functions in @{} see its fields", class.name);
                return Err(Error::new("invalid index for class").hint(hint));
            }
            return self.read_own_property(class, object, name, list);
        };
        let mut parents = Values::new();
        self.read_own_property(class, object, &field, &mut parents)?;
        let read = |parent| self.read_field(parent, name, list);
        parents.iter().try_for_each(read)
    }

    fn read_own_property(
        &mut self,
        class: &Class,
        object: &Value,
        name: &str,
        list: &mut Values,
    ) -> Result<()> {
        let Some((position, _, property)) = class.properties.get_full(name) else {
            let known: Vec<&str> = class.property_names().map(|name| &**name).collect();
            let hint = format!("the properties of {} are: {}", class.name, known.join(", "));
            return Err(unknown_member(name).hint(hint));
        };
        self.check_reading(name, property)?;
        let Some(array) = object.as_object::<Instances>() else {
            list.push(self.property_value(object, position, property)?);
            return Ok(());
        };
        let items = array.items.borrow().to_tensor::<Value>()?;
        for item in items.iter() {
            list.push(self.property_value(item, position, property)?);
        }
        Ok(())
    }

    pub(super) fn method_callee(&self, name: &str, method: &Method) -> Result<Callee> {
        ensure!(
            self.may_use(method.access, &method.owner),
            "subsref: method '{name}' has {} access and cannot be run in this context",
            method.access.word()
        );
        let missing = || {
            Error::new(format!(
                "no definition found for method '{name}' of class '{}'",
                method.owner
            ))
        };
        method.code.clone().map(Callee::User).ok_or_else(missing)
    }

    /// `Name.method`, if that is public and static, or `method@Name`.
    pub(in crate::interp) fn qualified_method(&mut self, name: &str) -> Result<Option<Callee>> {
        let (class, method, is_static) = match (name.split_once('@'), name.rsplit_once('.')) {
            (Some((method, class)), _) => (class, method, false),
            (None, Some((class, method))) => (class, method, true),
            (None, None) => return Ok(None),
        };
        let Some(class) = self.class_named(class)? else {
            return Ok(None);
        };
        let suits =
            |found: &&Method| !is_static || found.is_static && found.access == Access::Public;
        Ok(class
            .methods
            .get(method)
            .filter(suits)
            .and_then(|found| found.code.clone().map(Callee::User)))
    }

    /// `Name.member` and the links after it.
    pub(in crate::interp) fn follow_class(
        &mut self,
        class: &Class,
        name: &str,
        rest: &[Link],
        request: Request,
        values: &mut Values,
    ) -> Result<()> {
        if let Some(method) = class.methods.get(name) {
            ensure!(method.is_static, "method '{name}' is not static");
            let callee = self.method_callee(name, method)?;
            return self.call_then_follow(&callee, Values::new(), rest, request, values);
        }
        let value = match class.properties.get(name) {
            Some(property) if property.is_constant => {
                self.check_reading(name, property)?;
                self.default_value(property)?
            }
            Some(_) => bail!("property '{name}' is not constant"),
            None if let Some(choice) = class.choices.get(name) => {
                self.call_member(choice, &mut [])?
            }
            None if name == "empty" => {
                let mut size = Values::new();
                if let [Link::Paren(args), ..] = rest {
                    self.eval_list(&args.exprs, &mut size)?;
                }
                let items = self.call_builtin("cell", &mut size, 1)?.remove(0);
                ensure!(
                    items.is_empty(),
                    "{}.empty: one dimension must be 0",
                    class.name
                );
                values.push(from_items(&self.loaded_class(&class.name)?, items));
                return Ok(());
            }
            None => bail!("no such method or property '{name}'"),
        };
        self.follow(value, rest, request, values)
    }

    /// What `end` stands for among the subscripts of an object.
    pub(in crate::interp) fn index_shape(&mut self, value: &Value, args: &Args) -> Result<Shape> {
        let overload = class_of(value).and_then(|class| class.methods.get("end")?.code.clone());
        let Some(code) = overload.filter(|_| args.uses_end) else {
            return Ok(value.shape());
        };
        let count = args.exprs.len();
        let last = |dim: usize| {
            let last = self.call_member(&code, &mut [value.clone(), dim.into(), count.into()])?;
            crate::interp::convert_arg::<usize>("end", "the result", last)
        };
        let mut dims = (1..=count).map(last).collect::<Result<Dims>>()?;
        dims.push(1);
        Ok(Shape::new(&dims))
    }

    /// `object(args)`
    pub(in crate::interp) fn index_object(
        &mut self,
        class: &Rc<Class>,
        object: &Value,
        args: &Args,
        request: Request,
        values: &mut Values,
    ) -> Result<()> {
        let shape = self.index_shape(object, args)?;
        let list = self.eval_subscripts(args, || Ok(shape))?;
        if let Some(code) = self.index_overload(class, "subsref") {
            let args = &mut [object.clone(), described(&[Subscript::Paren(list)])];
            return self.call_callee(&Callee::User(code), args, request, values);
        }
        let items = into_items(object.clone()).index(&Index::parse_all(&list)?)?;
        values.push(from_items(class, items));
        Ok(())
    }

    /// `object` followed by at least one link.
    pub(in crate::interp) fn follow_object(
        &mut self,
        class: &Rc<Class>,
        object: &Value,
        links: &[Link],
        request: Request,
        values: &mut Values,
    ) -> Result<()> {
        if let Some(code) = self.index_overload(class, "subsref") {
            let mut path = Vec::new();
            for link in links {
                path.push(self.eval_link(link, |interp, args| match path.is_empty() {
                    true => interp.index_shape(object, args),
                    false => {
                        let args = &mut [object.clone(), described(&path)];
                        Ok(interp.call_member(&code, args)?.shape())
                    }
                })?);
            }
            let args = &mut [object.clone(), described(&path)];
            return self.call_callee(&Callee::User(code), args, request, values);
        }
        let (rest, mut parts) = (&links[1..], Values::new());
        let name = match &links[0] {
            Link::Field(name) => name.clone(),
            Link::DynamicField(name) => self.eval_field_name(name)?,
            Link::Brace(_) => bail!("object cannot be indexed with '{{'"),
            Link::Paren(args) => {
                self.index_object(class, object, args, request, &mut parts)?;
                return self.follow(only_value(parts)?, rest, request, values);
            }
        };
        if let Some(method) = class.methods.get(&name).filter(|_| !class.is_folder) {
            let callee = self.method_callee(&name, method)?;
            let args = if method.is_static {
                Values::new()
            } else {
                smallvec![object.clone()]
            };
            return self.call_then_follow(&callee, args, rest, request, values);
        }
        if !class.has_property(&name)
            && !class.is_folder
            && let Some(general) = general_method(class, &name)
        {
            let (callee, args) = (Callee::Native(general), smallvec![object.clone()]);
            return self.call_then_follow(&callee, args, rest, request, values);
        }
        if rest.is_empty() {
            return self.read_property(class, object, &name, values);
        }
        self.read_property(class, object, &name, &mut parts)?;
        self.follow(only_value(parts)?, rest, request, values)
    }
}
