//! From a `classdef` to a [`Class`] and its constructor.
//!
//! The constructor is an ordinary function that starts with `obj = @new ("Name")`. A call of a
//! superclass's constructor becomes `obj = @base ("Base", obj, args...)`, which leaves the object
//! where that constructor's `@new` finds it.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use super::instance::Instance;
use super::{Access, Class, Method, Property};
use crate::error::{At, Error, Result};
use crate::interp::builtin::{Native, Request};
use crate::interp::code::{Callee, Code, Scope};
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

    /// `object = helper ("class", args...)`
    fn step(self, object: &Name, helper: &str, class: &str, mut args: Vec<Expr>) -> ast::Stmt {
        args.insert(0, self.expr(ExprKind::Text(class.into(), Quote::Single)));
        let call = ExprKind::Index(Box::new(self.name(helper)), vec![ast::Access::Paren(args)]);
        self.assignment(object, self.expr(call))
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
    fn inherit(&mut self, base: &Class) {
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
                MemberKind::Method(function) => match function.name.split_once('.') {
                    Some((verb, name)) => accessors.push((verb, name, function)),
                    None if function.name == syntax.name => {
                        self.constructor = Some(function.name.clone())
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
        let is_class_folder = |folder: &&Path| folder.ends_with(format!("@{}", syntax.name));
        let folder = source
            .path
            .as_deref()
            .and_then(Path::parent)
            .filter(is_class_folder);
        let mut class = Class {
            name: name.into(),
            lineage: [name.into()]
                .into_iter()
                .chain(syntax.bases.iter().cloned())
                .collect(),
            source: source.clone(),
            folder: folder.map(Path::to_owned),
            is_abstract: Attributes(&syntax.attributes).has("Abstract"),
            constructor: None,
            properties: Default::default(),
            methods: Default::default(),
            destructors: Vec::new(),
            cleanups: self.cleanups.clone(),
        };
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
        self.functions
            .classes
            .loaded
            .insert(name.into(), Rc::new(class));
        Ok(code)
    }

    fn superclasses(&mut self, name: &str, syntax: &ast::Class) -> Result<Vec<Rc<Class>>> {
        let loading = &mut self.functions.classes.loading;
        ensure!(
            !loading.iter().any(|other| &**other == name),
            "classdef: {name} inherits from itself"
        );
        loading.push(name.into());
        let bases = syntax.bases.iter().filter(|base| &***base != "handle");
        let missing = |base| Error::new(format!("class not found: {base}"));
        let bases = bases
            .map(|base| self.class_named(base)?.ok_or_else(|| missing(base)))
            .collect();
        self.functions.classes.loading.pop();
        bases
    }

    fn add_method_files(&mut self, class: &mut Class, own_file: &str) -> Result<()> {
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
        let values = class
            .properties
            .values()
            .map(|property| call.default_value(property));
        let values = RefCell::new(values.collect::<Result<_>>()?);
        Ok(Value::object(Instance {
            class,
            values,
            is_deleted: false,
        }))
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

/// `@new` or `@base`.
pub fn helper_named(name: &str) -> Option<Callee> {
    let builtin = BUILTINS.iter().find(|builtin| builtin.names[0] == name)?;
    Some(Callee::Native(Native {
        builtin,
        name: &builtin.names[0],
    }))
}
