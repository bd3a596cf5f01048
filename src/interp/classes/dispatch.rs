//! Calls, operators and display that an object's class takes over.

use std::rc::Rc;

use super::choices::{choice_name, numbers_of};
use super::general::general_method;
use super::instance::{Instances, class_of};
use super::summary::{describe, describe_array};
use super::{CHOICE_NAME, Class};
use crate::error::{Error, Result};
use crate::interp::Interpreter;
use crate::interp::builtin::Request;
use crate::interp::call::no_value;
use crate::interp::code::{Callee, Code};
use crate::ops;
use crate::syntax::{BinaryOp, Name, UnaryOp};
use crate::value::{Handle, Struct, Value, Values};

fn method_name(op: BinaryOp) -> &'static str {
    use BinaryOp::*;
    match op {
        Add => "plus",
        Sub => "minus",
        MatMul => "mtimes",
        MatDiv => "mrdivide",
        MatLeftDiv => "mldivide",
        MatPow => "mpower",
        Mul => "times",
        Div => "rdivide",
        LeftDiv => "ldivide",
        Pow => "power",
        Lt => "lt",
        Le => "le",
        Gt => "gt",
        Ge => "ge",
        Eq => "eq",
        Ne => "ne",
        And => "and",
        Or => "or",
    }
}

impl Interpreter {
    /// Calls code of a class for one result.
    pub(super) fn call_member(&mut self, code: &Rc<Code>, args: &mut [Value]) -> Result<Value> {
        self.call_for_value(&Callee::User(code.clone()), args)
    }

    fn call_for_value(&mut self, callee: &Callee, args: &mut [Value]) -> Result<Value> {
        let mut results = Values::new();
        self.call_callee(callee, args, Request::new(1, self.call_site), &mut results)?;
        results.pop().ok_or_else(no_value)
    }

    /// The method of this name that the first object among the arguments has.
    #[inline]
    pub(in crate::interp) fn method_for(
        &mut self,
        name: &str,
        args: &[Value],
    ) -> Result<Option<Callee>> {
        match self.functions.classes.is_empty() {
            true => Ok(None),
            false => self.find_method(name, args),
        }
    }

    fn find_method(&mut self, name: &str, args: &[Value]) -> Result<Option<Callee>> {
        let classes = || args.iter().filter_map(class_of);
        let rankings = &self.functions.classes.rankings;
        let outranks = |a: &Class, b: &Class| rankings.contains(&(a.name.clone(), b.name.clone()));
        let chosen = classes()
            .filter_map(|class| Some((class, class.methods.get(name)?)))
            .reduce(|best, next| if outranks(next.0, best.0) { next } else { best });
        if let Some((_, method)) = chosen {
            return self.method_callee(name, method).map(Some);
        }
        let Some(general) = classes().find_map(|class| general_method(class, name)) else {
            return Ok(None);
        };
        // The program's own function of that name wins.
        Ok(match self.find_function(name)? {
            Some(Callee::User(code) | Callee::Closure(code, _)) if !code.source.is_library => None,
            _ => Some(Callee::Native(general)),
        })
    }

    /// The file `@double/name.m`, or its like for the class of the first argument.
    pub(in crate::interp) fn builtin_class_method(
        &mut self,
        name: &str,
        args: &[Value],
    ) -> Result<Option<Callee>> {
        let file = |first: &Value| self.find_file(format!("@{}/{name}.m", first.class_name()));
        let path = args.first().and_then(file);
        let code = path.map(|path| self.load_file(&path, name)).transpose()?;
        Ok(code.map(Callee::User))
    }

    /// `@variable.method`, if the variable is an object that has the method.
    pub(in crate::interp) fn bound_method(&mut self, name: &Name) -> Result<Option<Value>> {
        let (variable, member) = name.split_once('.').unwrap_or_default();
        let object = self.variable(variable).unwrap_or_default();
        let Some(method) = class_of(&object).and_then(|class| class.methods.get(member)) else {
            return Ok(None);
        };
        let handle = Value::from(Handle::Named {
            name: name.clone(),
            target: Some(Rc::new(self.method_callee(member, method)?)),
        });
        if method.is_static {
            return Ok(Some(handle));
        }
        let binder = "@(method, object) @(varargin) method (object, varargin{:})";
        let binder = self.eval_isolated(binder)?;
        self.call1(&binder, &mut [handle, object]).map(Some)
    }

    /// The same for a call through a handle or a string.
    #[inline]
    pub(in crate::interp) fn method_behind(
        &mut self,
        function: &Value,
        args: &[Value],
    ) -> Result<Option<Callee>> {
        match function {
            _ if self.functions.classes.is_empty() => Ok(None),
            Value::Function(handle) if let Handle::Named { name, .. } = &**handle => {
                self.method_for(name, args)
            }
            _ => function
                .as_str()
                .map_or(Ok(None), |name| self.method_for(&name, args)),
        }
    }

    pub(in crate::interp) fn call_operator(
        &mut self,
        name: &str,
        symbol: &str,
        operands: &mut [Value],
    ) -> Result<Value> {
        if let Some(method) = self.method_for(name, operands)? {
            return self.call_for_value(&method, operands);
        }
        let class = operands
            .iter()
            .find_map(class_of)
            .map_or("", |class| class.name());
        Err(
            Error::new(format!("{name} method not defined for {class} class")).hint(format!(
                "'{symbol}' calls the method '{name}'; define it in the classdef"
            )),
        )
    }

    /// One operand is an object.
    #[cold]
    pub(in crate::interp) fn object_binary(
        &mut self,
        op: BinaryOp,
        mut operands: [Value; 2],
    ) -> Result<Value> {
        let name = method_name(op);
        let has_own = |class: &Rc<Class>| class.methods.contains_key(name);
        if let [a, b] = &operands
            && !operands.iter().filter_map(class_of).any(has_own)
            && !operands.iter().any(Value::is_char)
            && let (x, y) = (numbers_of(a)?, numbers_of(b)?)
            && (x.is_some() || y.is_some())
        {
            let [a, b] = operands;
            return ops::binary(op, x.unwrap_or(a), y.unwrap_or(b), self);
        }
        self.call_operator(name, op.symbol(), &mut operands)
    }

    #[cold]
    pub(in crate::interp) fn object_unary(&mut self, op: UnaryOp, operand: Value) -> Result<Value> {
        let name = match op {
            UnaryOp::Plus => "uplus",
            UnaryOp::Negate => "uminus",
            UnaryOp::Not => "not",
            UnaryOp::Transpose => "transpose",
            UnaryOp::Adjoint => "ctranspose",
        };
        self.call_operator(name, op.symbol(), &mut [operand])
    }

    /// What `disp` prints for an object without a method of that name. `None` for other values.
    pub fn object_text(&mut self, object: &Value) -> Result<Option<String>> {
        let Some(class) = class_of(object) else {
            return Ok(None);
        };
        if class.is_folder || object.as_object::<Instances>().is_some() {
            return Ok(Some(describe_array(class, &self.style)));
        }
        let mut shown = Struct::default();
        if let Some(name) = choice_name(object) {
            shown.set(CHOICE_NAME, name);
        }
        for name in class.property_names() {
            let mut values = Values::new();
            self.read_property(class, object, name, &mut values)?;
            shown.set(name.clone(), values.remove(0));
        }
        Ok(Some(describe(class, &shown, &self.style)))
    }

    /// Shows `name = object`, through the class's `display` or `disp` if it has one.
    pub(in crate::interp) fn display_object(&mut self, name: &str, object: &Value) -> Result<()> {
        let (args, request) = (&mut [object.clone()], Request::new(0, self.call_site));
        if let Some(method) = self.method_for("display", args)?
            && self.running_code().all(|code| code.title() != "display")
        {
            self.functions.classes.displayed = Some((self.frames.len(), name.into()));
            let outcome = self.call_callee(&method, args, request, &mut Values::new());
            self.functions.classes.displayed = None;
            return outcome;
        }
        let gap = if self.style.compact { "" } else { "\n" };
        self.print(format!("{name} =\n{gap}"))?;
        match self.method_for("disp", args)? {
            Some(method) => self.call_callee(&method, args, request, &mut Values::new())?,
            None => {
                let text = self.object_text(object)?;
                self.print(text.unwrap_or_default())?;
            }
        }
        self.print("\n")
    }
}
