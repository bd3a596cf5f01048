//! Names and values followed by subscripts, each of which is an index or a call.

use std::rc::Rc;

use super::Interpreter;
use super::builtin::Request;
use super::call::only_value;
use super::classes::class_of;
use super::code::{Args, Callee, Expr, ExprKind, Ident, Link, Role};
use super::frame::Slot;
use super::operators::takes_formulas;
use crate::ensure;
use crate::error::{At, Error, Result};
use crate::syntax::{Name, Span};
use crate::value::{Index, Indexes, Shape, Value, Values};

fn is_callable(value: &Value) -> bool {
    matches!(value, Value::Function(_) | Value::Object(_))
}

/// A caught error is a struct, but MATLAB code calls methods on it.
fn has_method(value: &Value, name: &str) -> bool {
    match value {
        Value::Object(object) => object.has_method(name),
        Value::Struct(record)
            if matches!(name, "throw" | "rethrow" | "throwAsCaller" | "getReport") =>
        {
            record.get(name).is_none() && record.get("identifier").is_some()
        }
        _ => false,
    }
}

impl Interpreter {
    /// The one value of `name(args)`.
    #[inline]
    pub(super) fn eval_apply(&mut self, expr: &Expr, ident: &Ident, args: &Args) -> Result<Value> {
        self.eval_held_apply(expr, ident, args)?
            .force()
            .at(expr.span)
    }

    pub(super) fn apply(
        &mut self,
        ident: &Ident,
        args: &Args,
        request: Request,
        values: &mut Values,
    ) -> Result<()> {
        match self.slot(ident.slot).get() {
            Some(variable) => self
                .apply_value(&variable, args, request, values)
                .map_err(|error| error.naming(&ident.name))
                .or_else(|error| {
                    values.push(self.defer(error, &variable, args, request.span)?);
                    Ok(())
                }),
            None => self.call_name(ident, &args.exprs, request, values),
        }
    }

    /// `value(args)`
    #[inline]
    fn apply_value(
        &mut self,
        value: &Value,
        args: &Args,
        request: Request,
        values: &mut Values,
    ) -> Result<()> {
        if !is_callable(value) {
            let indexes = self.eval_indexes(args, &value.shape())?;
            if let Value::Deferred(_) = value {
                return Err(value.wrong_type());
            }
            values.push(value.index(&indexes)?);
            return Ok(());
        }
        if let Some(class) = class_of(value) {
            return self.index_object(class, value, args, request, values);
        }
        let mut list = self.eval_subscripts(args, || Ok(value.shape()))?;
        match value {
            Value::Object(object) if object.as_function().is_none() => {
                values.push(object.index(&list)?)
            }
            _ => self.call_value(value, &mut list, request, values)?,
        }
        Ok(())
    }

    /// In a listing, a scalar read past the end becomes a value that holds the error.
    #[cold]
    fn defer(&mut self, mut error: Error, array: &Value, args: &Args, span: Span) -> Result<Value> {
        let code = self.frame().code.clone();
        let is_own_read = error.identifier == "Octave:index-out-of-bounds"
            && error.span.is_none()
            && error.trace.is_empty();
        if !code.is_listing || self.try_depth > 0 || !is_own_read || !array.kind().is_arithmetic() {
            return Err(error);
        }
        if !std::mem::take(&mut self.read_one_element) || args.exprs.is_empty() {
            return Err(error);
        }
        error.trace = self.backtrace(span);
        let site = (Rc::as_ptr(&code.source) as usize, span.start);
        if !self.deferred_sites.contains(&site) {
            self.deferred_sites.push(site);
            let hint = "the program goes on; whatever is computed from this read raises the error when it is used";
            self.report_warning(&error.clone().hint(hint));
        }
        Ok(Value::Deferred(Rc::new(error)))
    }

    /// Calls the function that a name means.
    pub(super) fn call_name(
        &mut self,
        ident: &Ident,
        args: &[Expr],
        request: Request,
        values: &mut Values,
    ) -> Result<()> {
        let Some(callee) = self.callee(ident)? else {
            return self.call_method(ident, args, request, values);
        };
        if request.nargout <= 1
            && let Some(native) = takes_formulas(&callee, args)
        {
            values.push(self.call_held(native, args, request.span)?.force()?);
            return Ok(());
        }
        let mut list = Values::new();
        let mut handed_over = None;
        for arg in args {
            if let ExprKind::Name(variable) = &arg.kind
                && variable.is_last_use
            {
                handed_over = Some(variable.slot);
            }
            self.eval_item(arg, &mut list)?;
        }
        let callee = self.method_for(&ident.name, &list)?.unwrap_or(callee);
        match &callee {
            Callee::Native(native)
                if let Some(kernel) = native.builtin.kernel
                    && request.nargout <= 1 =>
            {
                let result = match list[..] {
                    [Value::Num(x)] => kernel.call(&[x]),
                    [Value::Num(x), Value::Num(y)] => kernel.call(&[x, y]),
                    _ => None,
                };
                if let Some(result) = result {
                    values.push(result);
                    return Ok(());
                }
            }
            // These give back their argument with one part changed.
            Callee::Native(native)
                if let Some(slot) = handed_over
                    && matches!(*native.name, "setfield" | "subsasgn") =>
            {
                self.release(slot)
            }
            Callee::User(code)
                if let Some(slot) = handed_over
                    && !code.inspects_caller =>
            {
                self.release(slot)
            }
            _ => {}
        }
        self.call_callee(&callee, &mut list, request, values)
    }

    /// A name that is no function may still be a method of an argument.
    #[cold]
    fn call_method(
        &mut self,
        ident: &Ident,
        args: &[Expr],
        request: Request,
        values: &mut Values,
    ) -> Result<()> {
        let mut list = Values::new();
        // An argument that is a call may be what reads the class.
        // With `end`, the name was meant as a variable.
        if let Err(error) = self.eval_list(args, &mut list)
            && !error.message.starts_with("invalid use of 'end'")
        {
            return Err(error);
        }
        let method = match self.method_for(&ident.name, &list)? {
            None => self.builtin_class_method(&ident.name, &list)?,
            found => found,
        };
        match method {
            Some(method) => self.call_callee(&method, &mut list, request, values),
            None => Err(self.undefined(&ident.name, request.span)),
        }
    }

    /// Drops a variable that is about to be assigned, unless someone could look at it after an error.
    fn release(&mut self, slot: usize) {
        let dies_with_error =
            self.frame().code.role != Role::Script || self.try_depth == 0 && self.errors_are_fatal;
        if dies_with_error && matches!(self.slot(slot), Slot::Own(_)) {
            *self.slot_mut(slot) = Slot::Empty;
        }
    }

    /// Runs `each` on every subscript, with `end` standing for its dimension of `shape`.
    #[inline]
    fn with_ends(
        &mut self,
        args: &Args,
        shape: &Shape,
        mut each: impl FnMut(&mut Self, &Expr) -> Result<()>,
    ) -> Result<()> {
        let outer = self.end_value;
        let outcome = args.exprs.iter().enumerate().try_for_each(|(dim, arg)| {
            if args.uses_end {
                self.end_value = Some(shape.folded_dim(dim, args.exprs.len()));
            }
            each(self, arg)
        });
        self.end_value = outer;
        outcome
    }

    /// Subscripts as plain values. `shape` is asked for only if they use `end`.
    #[inline]
    pub(super) fn eval_subscripts(
        &mut self,
        args: &Args,
        shape: impl FnOnce() -> Result<Shape>,
    ) -> Result<Values> {
        let shape = if args.uses_end {
            shape()?
        } else {
            Shape::EMPTY
        };
        let mut values = Values::new();
        self.with_ends(args, &shape, |interp, arg| {
            interp.eval_item(arg, &mut values)
        })?;
        Ok(values)
    }

    /// Subscripts into an array of `shape`. Colons and ranges never become values on the way.
    pub(super) fn eval_indexes(&mut self, args: &Args, shape: &Shape) -> Result<Indexes> {
        let mut indexes = Indexes::new();
        let count = args.exprs.len();
        // As in Octave, all subscripts are evaluated before any is refused.
        let mut fault = None;
        self.with_ends(args, shape, |interp, arg| {
            let mut add = |value: &Value| {
                let index = Index::new(value, indexes.len(), count.max(indexes.len() + 1));
                indexes.push(index.unwrap_or_else(|error| {
                    fault.get_or_insert(error);
                    Index::All
                }));
            };
            match &arg.kind {
                _ if let Some(x) = interp.plain_number(arg) => add(&Value::Num(x)),
                ExprKind::Colon => indexes.push(Index::All),
                ExprKind::Range(range) => match interp.eval_range(range).at(arg.span)? {
                    Ok(range) if let Some(index) = Index::from_range(&range) => indexes.push(index),
                    Ok(range) => add(&range.into()),
                    Err(other) => add(&other),
                },
                ExprKind::Chain(..) => {
                    let mut list = Values::new();
                    interp.eval_item(arg, &mut list)?;
                    list.iter().for_each(add);
                }
                _ => add(&interp.eval(arg)?),
            }
            Ok(())
        })?;
        self.read_one_element = indexes.iter().all(|index| matches!(index, Index::At(_)));
        fault.map_or(Ok(indexes), Err)
    }

    pub(super) fn eval_field_name(&mut self, expr: &Expr) -> Result<Name> {
        match self.eval(expr)?.as_str() {
            Some(name) => Ok(Name::from(&*name)),
            None => Err(Error::new("dynamic structure field names must be strings").at(expr.span)),
        }
    }

    /// `base` followed by any links.
    pub(super) fn eval_chain(
        &mut self,
        base: &Expr,
        links: &[Link],
        request: Request,
        values: &mut Values,
    ) -> Result<()> {
        let ExprKind::Name(ident) = &base.kind else {
            let value = self.eval(base)?;
            return self
                .follow(value, links, request, values)
                .map_err(|error| error.naming("index "));
        };
        match self.slot(ident.slot).get() {
            Some(variable) => self
                .follow(variable, links, request, values)
                .map_err(|error| error.naming(&ident.name)),
            None => {
                if let [Link::Paren(args), rest @ ..] = links {
                    let mut results = Values::new();
                    self.call_name(
                        ident,
                        &args.exprs,
                        Request::new(1, request.span),
                        &mut results,
                    )?;
                    return self
                        .follow(only_value(results)?, rest, request, values)
                        .map_err(|error| error.naming("index "));
                }
                let (callee, rest) = self.chain_callee(ident, links, base.span)?;
                match rest {
                    [Link::Field(name), rest @ ..]
                        if let Some(class) = self.class_made_by(&callee) =>
                    {
                        self.follow_class(&class, name, rest, request, values)
                    }
                    _ => self.call_then_follow(&callee, Values::new(), rest, request, values),
                }
            }
        }
    }

    /// The function at the start of a chain, which may be in a package, and the links after it.
    fn chain_callee<'a>(
        &mut self,
        ident: &Ident,
        links: &'a [Link],
        span: Span,
    ) -> Result<(Callee, &'a [Link])> {
        let mut names: Vec<String> = Vec::new();
        for link in links {
            let (Link::Field(field), None) = (link, self.functions.classes.get(&ident.name)) else {
                break;
            };
            names.push(format!(
                "{}.{field}",
                names.last().map_or(&*ident.name, String::as_str)
            ));
        }
        // The packages around a known function would be searched for in vain.
        let known = names.iter().position(|name| self.was_found(name));
        for (position, name) in names.iter().enumerate().skip(known.unwrap_or(0)) {
            if let Some(callee) = self.find_function(name)? {
                return Ok((callee, &links[position + 1..]));
            }
        }
        match self.callee(ident)? {
            Some(callee) => Ok((callee, links)),
            None => Err(self.undefined(&ident.name, span)),
        }
    }

    /// Calls a function with `args` and those in a leading `(...)` link, then indexes the result.
    pub(super) fn call_then_follow(
        &mut self,
        callee: &Callee,
        mut args: Values,
        links: &[Link],
        request: Request,
        values: &mut Values,
    ) -> Result<()> {
        let rest = match links {
            [Link::Paren(more), rest @ ..] => {
                self.eval_list(&more.exprs, &mut args)?;
                rest
            }
            _ => links,
        };
        if rest.is_empty() {
            return self.call_callee(callee, &mut args, request, values);
        }
        let mut results = Values::new();
        self.call_callee(
            callee,
            &mut args,
            Request::new(1, request.span),
            &mut results,
        )?;
        self.follow(only_value(results)?, rest, request, values)
            .map_err(|error| error.naming("index "))
    }

    pub(super) fn follow(
        &mut self,
        mut value: Value,
        mut links: &[Link],
        request: Request,
        values: &mut Values,
    ) -> Result<()> {
        while let [link, rest @ ..] = links {
            if let Some(class) = class_of(&value) {
                return self.follow_object(class, &value, links, request, values);
            }
            if let Link::Field(name) = link
                && has_method(&value, name)
                && let Some(method) = self.find_builtin(name)?
            {
                return self.call_then_follow(
                    &method,
                    smallvec::smallvec![value],
                    rest,
                    request,
                    values,
                );
            }
            if rest.is_empty() {
                return self.follow_link(&value, link, request, values);
            }
            value = match (&value, link) {
                (Value::Struct(record), Link::Field(name))
                    if let Some(field) = record.get(name) =>
                {
                    field.clone()
                }
                _ => {
                    let mut results = Values::new();
                    self.follow_link(&value, link, Request::new(1, request.span), &mut results)?;
                    ensure!(
                        !results.is_empty() || matches!(link, Link::Paren(_)),
                        "a cs-list cannot be further indexed"
                    );
                    only_value(results)?
                }
            };
            links = rest;
        }
        values.push(value);
        Ok(())
    }

    #[inline]
    fn follow_link(
        &mut self,
        value: &Value,
        link: &Link,
        request: Request,
        values: &mut Values,
    ) -> Result<()> {
        match link {
            Link::Paren(args) => self.apply_value(value, args, request, values),
            Link::Brace(_) if !value.is_cell() => Err(value.cannot_index('{')),
            Link::Brace(args) => {
                value.read_cells(&self.eval_indexes(args, &value.shape())?, values)
            }
            Link::Field(name) => self.read_field(value, name, values),
            Link::DynamicField(name) => {
                let name = self.eval_field_name(name)?;
                self.read_field(value, &name, values)
            }
        }
    }
}
