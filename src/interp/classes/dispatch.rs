//! Calls, operators and display that an object's class takes over.

use std::rc::Rc;

use super::instance::{Instances, class_of};
use super::summary::{describe, describe_array};
use crate::error::{Error, Result};
use crate::interp::Interpreter;
use crate::interp::builtin::Request;
use crate::interp::call::no_value;
use crate::interp::code::{Callee, Code};
use crate::syntax::{BinaryOp, UnaryOp};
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
        &self,
        name: &str,
        args: &[Value],
    ) -> Result<Option<Callee>> {
        if self.functions.classes.is_empty() {
            return Ok(None);
        }
        let mut classes = args.iter().filter_map(class_of);
        let method = classes.find_map(|class| class.methods.get(name));
        method
            .map(|method| self.method_callee(name, method))
            .transpose()
    }

    /// The same for a call through a handle or a string.
    #[inline]
    pub(in crate::interp) fn method_behind(
        &self,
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

    fn call_operator(&mut self, name: &str, symbol: &str, operands: &mut [Value]) -> Result<Value> {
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
        if let (BinaryOp::Eq | BinaryOp::Ne, [Value::Object(a), Value::Object(b)]) = (op, &operands)
            && operands.iter().all(|operand| {
                operand.is_scalar() && class_of(operand).is_some_and(|class| class.is_handle())
            })
            && self.method_for(name, &operands)?.is_none()
        {
            return Ok((Rc::ptr_eq(a, b) == (op == BinaryOp::Eq)).into());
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
        if object.as_object::<Instances>().is_some() {
            return Ok(Some(describe_array(class, &self.style)));
        }
        let mut shown = Struct::default();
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
            return self.call_callee(&method, args, request, &mut Values::new());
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
