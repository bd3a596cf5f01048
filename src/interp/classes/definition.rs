//! From a `classdef` to a [`Class`] and its constructor.
//!
//! The constructor is an ordinary function that starts with `obj = @new ("Name")`. A call of a
//! superclass's constructor becomes `obj = @base ("Base", obj, args...)`, which leaves the object
//! where that constructor's `@new` finds it.

use std::rc::Rc;

use super::general::{self, native_in};
use super::instance::Instance;
use super::{Access, CHOICE_NAME, CHOICE_NUMBER, Class, Method, Property, numeric_kind};
use crate::error::{At, Error, Result};
use crate::interp::builtin::{Builtin, Native, Request};
use crate::interp::code::{Code, Scope};
use crate::interp::resolve::Unit;
use crate::interp::{Call, Interpreter, Rest};
use crate::syntax::ast::{self, Expr, ExprKind, MemberKind, StmtKind};
use crate::syntax::{Name, Quote, Source, Span};
use crate::value::{Value, Values};
use crate::{bail, builtins, ensure};

/// Makes syntax that stands at one place in the text.
#[derive(Clone, Copy)]
struct Writer(Span);

impl Writer {
    fn expr(self, kind: ExprKind) -> Expr {
        Expr { kind, span: self.0 }
    }

    fn name(self, name: &str) -> Expr {
        self.expr(ExprKind::Name(name.into()))
    }

    fn assignment(self, variable: &Name, value: Expr) -> ast::Stmt {
        let (name, path, span) = (variable.clone(), Vec::new(), self.0);
        let expr = self.expr(ExprKind::Assign {
            target: ast::Target { name, path, span },
            op: None,
            value: Box::new(value),
        });
        let kind = StmtKind::Expr { expr, show: false };
        ast::Stmt { kind, span }
    }

    fn text(self, text: &str) -> Expr {
        self.expr(ExprKind::Text(text.into(), Quote::Single))
    }

    fn call(self, function: &str, args: Vec<Expr>) -> Expr {
        let args = vec![ast::Access::Paren(args)];
        self.expr(ExprKind::Index(Box::new(self.name(function)), args))
    }

    /// `object = helper ("class", args...)`
    fn step(self, object: &Name, helper: &str, class: &str, mut args: Vec<Expr>) -> ast::Stmt {
        args.insert(0, self.text(class));
        self.assignment(object, self.call(helper, args))
    }

    /// A `delete` method that first marks its object as deleted.
    fn destructor(self, mut method: ast::Function) -> ast::Function {
        if let Some(object) = method.params.first().and_then(|param| param.name.as_ref()) {
            let expr = self.call("delete@handle", vec![self.name(object)]);
            let (kind, span) = (StmtKind::Expr { expr, show: false }, self.0);
            method.body.insert(0, ast::Stmt { kind, span });
        }
        method
    }

    fn function(self, name: &Name, output: Name, body: ast::Block) -> ast::Function {
        ast::Function {
            name: name.clone(),
            params: Vec::new(),
            outputs: vec![output],
            body,
            header: self.0,
        }
    }

    /// A function that evaluates `value` the first time and remembers it.
    fn remembering(self, name: &Name, value: &Expr) -> ast::Function {
        let (kept, output) = (Name::from("~kept"), Name::from("~value"));
        let declaration = ast::Stmt {
            kind: StmtKind::Persistent(vec![ast::Declaration {
                name: kept.clone(),
                initial: Some(value.clone()),
            }]),
            span: self.0,
        };
        let result = self.assignment(&output, self.name(&kept));
        self.function(name, output, vec![declaration, result])
    }
}

/// The superclass and the arguments in `obj = obj@Base (args)` or `obj@Base (args)`.
fn base_call(stmt: &ast::Stmt, object: &str) -> Option<(Name, Vec<Expr>)> {
    let StmtKind::Expr { expr, .. } = &stmt.kind else {
        return None;
    };
    let call = match &expr.kind {
        ExprKind::Assign { value, .. } => value,
        _ => expr,
    };
    let (callee, args) = match &call.kind {
        ExprKind::Index(callee, links) if let [ast::Access::Paren(args)] = &links[..] => {
            (&**callee, args.clone())
        }
        _ => (call, Vec::new()),
    };
    let ExprKind::Name(name) = &callee.kind else {
        return None;
    };
    Some((name.strip_prefix(object)?.strip_prefix('@')?.into(), args))
}

fn constructor(name: &str, syntax: &ast::Class, bases: &[Rc<Class>]) -> Result<ast::Function> {
    let writer = Writer(syntax.header);
    let own = syntax.members.iter().find_map(|member| match &member.kind {
        MemberKind::Method(function) if function.name == syntax.name => Some(function.clone()),
        _ => None,
    });
    // Without a constructor of its own, a class passes the arguments on.
    let mut passed = Vec::new();
    let mut function = own.unwrap_or_else(|| {
        let all = ast::Access::Brace(vec![writer.expr(ExprKind::Colon)]);
        passed.push(writer.expr(ExprKind::Index(
            Box::new(writer.name("varargin")),
            vec![all],
        )));
        let mut function = writer.function(&syntax.name, "obj".into(), Vec::new());
        function.params.push(ast::Param {
            name: Some("varargin".into()),
            default: None,
        });
        function
    });
    let Some(object) = function.outputs.first().cloned() else {
        return Err(
            Error::new(format!("{name}: invalid constructor output arguments"))
                .hint(format!("write 'function obj = {} (...)'", syntax.name))
                .at(function.header),
        );
    };
    let mut uncalled: Vec<&Name> = bases.iter().map(|base| &base.name).collect();
    let base_step = |writer: Writer, base: &str, args: &[Expr]| {
        writer.step(
            &object,
            "@base",
            base,
            [&[writer.name(&object)], args].concat(),
        )
    };
    for stmt in &mut function.body {
        if let Some((base, args)) = base_call(stmt, &object) {
            uncalled.retain(|name| **name != base);
            *stmt = base_step(Writer(stmt.span), &base, &args);
        }
    }
    let implied = uncalled.iter().map(|base| base_step(writer, base, &passed));
    let start = writer.step(&object, "@new", name, Vec::new());
    function
        .body
        .splice(..0, [start].into_iter().chain(implied));
    Ok(function)
}

struct Attributes<'a>(&'a [ast::Attribute]);

impl Attributes<'_> {
    /// In lower case. An attribute without a value is "true".
    fn word(&self, name: &str) -> Option<String> {
        let attribute = self
            .0
            .iter()
            .rfind(|attribute| attribute.name.eq_ignore_ascii_case(name))?;
        Some(match attribute.value.as_ref().map(|value| &value.kind) {
            None => (!attribute.is_negated).to_string(),
            Some(ExprKind::Name(word)) => word.to_lowercase(),
            Some(ExprKind::Text(bytes, _)) => String::from_utf8_lossy(bytes).to_lowercase(),
            Some(ExprKind::Number(x)) => (*x != 0.0).to_string(),
            Some(_) => String::new(),
        })
    }

    fn has(&self, name: &str) -> bool {
        self.word(name).is_some_and(|word| word == "true")
    }

    fn access(&self, name: &str) -> Result<Access> {
        Ok(
            match self.word(name).or_else(|| self.word("Access")).as_deref() {
                None | Some("public") => Access::Public,
                Some("protected") => Access::Protected,
                Some("private") => Access::Private,
                Some("immutable") => Access::Immutable,
                Some(_) => bail!("classdef: access must be public, protected or private"),
            },
        )
    }
}

impl Class {
    pub(super) fn inherit(&mut self, base: &Class) {
        self.lineage.extend(base.lineage.iter().cloned());
        for (name, property) in &base.properties {
            self.properties
                .entry(name.clone())
                .or_insert_with(|| property.clone());
        }
        for (name, method) in &base.methods {
            if self
                .methods
                .get(name)
                .is_none_or(|known| known.code.is_none())
            {
                self.methods.insert(name.clone(), method.clone());
            }
        }
        self.events.extend(base.events.iter().cloned());
        self.destructors.extend(base.destructors.iter().cloned());
    }

    fn add_method(
        &mut self,
        name: &Name,
        attributes: &Attributes,
        code: Option<Rc<Code>>,
    ) -> Result<()> {
        if &**name == "delete" && self.is_handle() {
            self.destructors.splice(..0, code.clone());
        }
        let method = Method {
            owner: self.name.clone(),
            access: attributes.access("Access")?,
            is_static: attributes.has("Static"),
            code,
        };
        self.methods.insert(name.clone(), method);
        Ok(())
    }

    fn add_members(
        &mut self,
        syntax: &ast::Class,
        compile: &dyn Fn(&ast::Function) -> Rc<Code>,
    ) -> Result<()> {
        let mut accessors = Vec::new();
        for member in &syntax.members {
            let attributes = Attributes(&member.attributes);
            match &member.kind {
                MemberKind::Property(name, initial) => {
                    let remembering =
                        |value: &Expr| compile(&Writer(value.span).remembering(name, value));
                    let property = Property {
                        owner: self.name.clone(),
                        reading: attributes.access("GetAccess")?,
                        writing: attributes.access("SetAccess")?,
                        is_constant: attributes.has("Constant"),
                        is_hidden: attributes.has("Hidden"),
                        initial: initial.as_ref().map(remembering),
                        getter: None,
                        setter: None,
                    };
                    self.properties.insert(name.clone(), property);
                }
                MemberKind::Declaration(name) => self.add_method(name, &attributes, None)?,
                MemberKind::Event(name) => self.events.push(name.clone()),
                MemberKind::Choice(name, args) => {
                    let writer = Writer(syntax.header);
                    let names = [writer.text(&self.name), writer.text(name)];
                    let making = writer.call("@choice", [&names, &args[..]].concat());
                    let code = compile(&writer.remembering(name, &making));
                    self.choices.insert(name.clone(), code);
                    for hidden in [CHOICE_NAME, CHOICE_NUMBER] {
                        let property = Property::plain(&self.name, Access::Private);
                        self.properties.insert(hidden.into(), property);
                    }
                }
                MemberKind::Method(function) => match function.name.split_once('.') {
                    Some((verb, name)) => accessors.push((verb, name, function)),
                    None if function.name == syntax.name => {
                        self.constructor = Some(function.name.clone())
                    }
                    None if &*function.name == "delete" && self.is_handle() => {
                        let marking = Writer(function.header).destructor(function.clone());
                        self.add_method(&function.name, &attributes, Some(compile(&marking)))?
                    }
                    None => {
                        self.add_method(&function.name, &attributes, Some(compile(function)))?
                    }
                },
            }
        }
        for (verb, name, function) in accessors {
            let Some(property) = self.properties.get_mut(name) else {
                let message = format!("classdef: {} has no property '{name}'", self.name);
                return Err(Error::new(message).at(function.header));
            };
            let accessor = if verb == "get" {
                &mut property.getter
            } else {
                &mut property.setter
            };
            *accessor = Some(compile(function));
        }
        Ok(())
    }
}

impl Interpreter {
    /// Files the class that a file defines under `name`, and gives its constructor. `functions`
    /// follow the `classdef` in the file.
    pub(in crate::interp) fn define_class(
        &mut self,
        name: &str,
        syntax: &ast::Class,
        functions: &[ast::Stmt],
        source: &Rc<Source>,
        scope: Rc<Scope>,
    ) -> Result<Rc<Code>> {
        let bases = self.superclasses(name, syntax).at(syntax.header)?;
        let mut class = Class::new(name, source, self.cleanups.clone());
        class.lineage.extend(syntax.bases.iter().cloned());
        class.is_abstract = Attributes(&syntax.attributes).has("Abstract");
        bases.iter().for_each(|base| class.inherit(base));
        let unit = Unit {
            source: source.clone(),
            is_listing: false,
            field_names: &self.field_names,
        };

        unit.local_functions(functions, &scope);
        class.add_members(syntax, &|function| {
            unit.function(function, function.name.clone(), &scope, &[])
        })?;
        let code = unit.function(
            &constructor(name, syntax, &bases)?,
            name.into(),
            &scope,
            &[],
        );
        self.add_method_files(&mut class, &syntax.name)?;
        self.functions.classes.file(class);
        Ok(code)
    }

    fn superclasses(&mut self, name: &str, syntax: &ast::Class) -> Result<Vec<Rc<Class>>> {
        let loading = &mut self.functions.classes.loading;
        ensure!(
            !loading.iter().any(|other| &**other == name),
            "classdef: {name} inherits from itself"
        );
        loading.push(name.into());
        let has = |test: fn(&MemberKind) -> bool| syntax.members.iter().any(|m| test(&m.kind));
        let is_enumeration = has(|kind| matches!(kind, MemberKind::Choice(..)));
        let has_no_file =
            |base: &str| base == "handle" || is_enumeration && numeric_kind(base).is_some();
        let bases = syntax.bases.iter().filter(|base| !has_no_file(base));
        let bases: Result<Vec<_>> = bases.map(|base| self.superclass(base)).collect();
        self.functions.classes.loading.pop();
        let mut bases = bases?;
        let is_handle = syntax.bases.iter().any(|base| &**base == "handle")
            || bases.iter().any(|base| base.is_handle());
        if is_handle && has(|kind| matches!(kind, MemberKind::Event(_))) {
            bases.push(self.superclass("event.Notifier")?);
        }
        Ok(bases)
    }

    fn superclass(&mut self, name: &str) -> Result<Rc<Class>> {
        let class = self.class_named(name)?;
        class.ok_or_else(|| Error::new(format!("class not found: {name}")))
    }

    pub(super) fn add_method_files(&mut self, class: &mut Class, own_file: &str) -> Result<()> {
        let entries = class
            .folder
            .iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten();
        for path in entries.map(|entry| entry.path()).collect::<Vec<_>>() {
            let file = path
                .file_name()
                .and_then(|file| file.to_str()?.strip_suffix(".m"));
            let Some(name) = file.filter(|&name| name != own_file) else {
                continue;
            };
            let code = Some(self.load_file(&path, name)?);
            match class.methods.get_mut(name) {
                Some(declared) if declared.owner == class.name => declared.code = code,
                _ => class.add_method(&name.into(), &Attributes(&[]), code)?,
            }
        }
        Ok(())
    }

    pub(super) fn loaded_class(&mut self, name: &str) -> Result<Rc<Class>> {
        let class = self.functions.classes.get(name).cloned();
        class.ok_or_else(|| Error::new(format!("class not found: {name}")))
    }

    fn is_running(&self, code: &Rc<Code>) -> bool {
        self.frames
            .iter()
            .any(|frame| Rc::ptr_eq(&frame.code, code))
    }

    pub(super) fn default_value(&mut self, property: &Property) -> Result<Value> {
        match &property.initial {
            Some(code) => self.call_member(code, &mut []),
            None => Ok(Value::empty()),
        }
    }
}

builtins!(
    /// The object that a constructor starts with.
    #[names("@new")]
    fn new_object(call: &mut Call, name: String) -> Result<Value> {
        let unfinished = &mut call.functions.classes.unfinished;
        if let Some((_, object)) = unfinished.take_if(|(base, _)| **base == name) {
            return Ok(object);
        }
        let class = call.loaded_class(&name)?;
        let unwritten = class
            .methods
            .iter()
            .filter(|(_, method)| method.code.is_none());
        let unwritten = unwritten.map(|(name, _)| name).min();
        if class.is_abstract || unwritten.is_some() {
            let error = Error::new(format!(
                "cannot instantiate object for abstract class '{name}'"
            ));
            return Err(match unwritten {
                Some(method) => error.hint(format!("its method '{method}' has no definition")),
                None => error,
            });
        }
        if !class.choices.is_empty() && !class.choices.values().any(|code| call.is_running(code)) {
            let error = Error::new(format!("{name}: an enumeration has only its own members"));
            return Err(error.hint(format!("name one, as in {name}.Member")));
        }
        let values = class.properties.values().map(|property| {
            // A constant may be an object of its own class, which cannot hold itself.
            match property.initial.as_ref().filter(|_| property.is_constant) {
                Some(code) if call.is_running(code) => Ok(Value::empty()),
                _ => call.default_value(property),
            }
        });
        let values = values.collect::<Result<_>>()?;
        Ok(Instance::make(class, values))
    }

    /// A member of an enumeration.
    #[names("@choice")]
    fn new_choice(call: &mut Call, name: String, member: Value, mut args: Rest) -> Result<Value> {
        let class = call.loaded_class(&name)?;
        let number = match (class.numeric_base(), &args[..]) {
            (None, _) => Value::empty(),
            (Some(kind), [number]) if number.is_scalar() => args.remove(0).cast(kind)?,
            _ => bail!("{name}: each member needs one number"),
        };
        let object = call.call1(&Value::text(name), &mut args)?;
        for (hidden, value) in [(CHOICE_NAME, member), (CHOICE_NUMBER, number)] {
            if let Some(instance) = object.as_object::<Instance>()
                && let Some(position) = instance.class.properties.get_index_of(hidden)
            {
                instance.values.borrow_mut()[position] = value;
            }
        }
        Ok(object)
    }

    /// The object after a superclass's constructor has worked on it.
    #[names("@base")]
    fn construct_base(call: &mut Call, name: String, object: Value, args: Rest) -> Result<Values> {
        let (mut args, mut results) = (args.0, Values::new());
        if name == "handle" {
            return Ok(smallvec::smallvec![object]);
        }
        let is_base = super::class_of(&object).is_some_and(|class| class.is_a(&name));
        let Some(callee) = call.find_function(&name)?.filter(|_| is_base) else {
            bail!(
                "no direct superclass '{name}' found in class '{}'",
                object.class_name()
            );
        };
        call.functions.classes.unfinished = Some((name.into(), object));
        let request = Request::new(1, call.call_site);
        let outcome = call.call_callee(&callee, &mut args, request, &mut results);
        call.functions.classes.unfinished = None;
        outcome.map(|()| results)
    }
);

/// The superclasses that MATLAB provides.
#[rustfmt::skip]
const STOCK: &[Builtin] = &[
    Builtin::source(&["event.EventData"], include_str!("stock/EventData.m")),
    Builtin::source(&["event.Notifier"], include_str!("stock/Notifier.m")),
    Builtin::source(&["event.listener"], include_str!("stock/listener.m")),
    Builtin::source(&["matlab.mixin.Copyable"], include_str!("stock/Copyable.m")),
];

/// A step of a constructor such as `@new`, a method such as `delete@handle`, or a stock class.
pub fn helper_named(name: &str) -> Option<Native> {
    let of_handle = || native_in(general::BUILTINS, name).filter(|_| name.ends_with("@handle"));
    native_in(BUILTINS, name)
        .or_else(|| native_in(STOCK, name))
        .or_else(of_handle)
}
