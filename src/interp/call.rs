//! Calling functions.

use std::any::Any;
use std::mem::take;
use std::rc::Rc;

use super::Interpreter;
use super::builtin::{Body, Call, Native, Request};
use super::code::{Callee, Code, Environment, LambdaCode, Role, StmtKind};
use super::frame::{Frame, Slot, Workspace};
use super::profiler::{name_of, name_of_code};
use crate::error::{At, Error, Result};
use crate::resources::{shielded, stack};
use crate::syntax::Name;
use crate::value::{Handle, Tensor, Value, Values};
use crate::{bail, ensure};

/// The functions that the tree-walker replays after a failed guard instead of running them again.
pub(super) const DRAWS: [&str; 3] = ["rand", "randn", "randi"];

/// The value in the middle of a chain.
pub(super) fn only_value(mut values: Values) -> Result<Value> {
    ensure!(values.len() <= 1, "a cs-list cannot be further indexed");
    match values.pop() {
        Some(value) => Ok(value),
        None => bail!("indexing undefined value"),
    }
}

pub(super) fn no_value() -> Error {
    Error::new("value on right hand side of assignment is undefined")
        .hint("the function did not set its output")
}

/// A deferred error may be passed to a function of the program's own, and to nothing else.
#[inline]
pub(super) fn reject_deferred(values: &[Value]) -> Result<()> {
    match values
        .iter()
        .find(|value| matches!(value, Value::Deferred(_)))
    {
        Some(deferred) => Err(deferred.wrong_type()),
        None => Ok(()),
    }
}

pub(super) fn lambda_code(handle: &Handle) -> Option<(&LambdaCode, &[Option<Value>])> {
    match handle {
        Handle::Anonymous { code, captured } => {
            Some(((&**code as &dyn Any).downcast_ref()?, captured))
        }
        Handle::Named { .. } => None,
    }
}

impl Interpreter {
    /// Calls a function handle, an inline function or the function that a string names. The
    /// arguments are moved out of `args`.
    pub fn call(&mut self, function: &Value, args: &mut [Value], nargout: usize) -> Result<Values> {
        let mut results = Values::new();
        let call_site = self.call_site;
        self.call_value(
            function,
            args,
            Request::new(nargout, call_site),
            &mut results,
        )?;
        self.call_site = call_site;
        reject_deferred(&results)?;
        Ok(results)
    }

    /// The same for exactly one result.
    pub fn call1(&mut self, function: &Value, args: &mut [Value]) -> Result<Value> {
        self.call(function, args, 1)?
            .into_iter()
            .next()
            .ok_or_else(no_value)
    }

    /// Calls a library function, whatever the program has defined under its name.
    pub fn call_builtin(
        &mut self,
        name: &str,
        args: &mut [Value],
        nargout: usize,
    ) -> Result<Values> {
        let Some(callee) = self.find_builtin(name)? else {
            bail!(id: "Octave:undefined-function", "'{name}' undefined");
        };
        let mut results = Values::new();
        self.call_callee(
            &callee,
            args,
            Request::new(nargout, self.call_site),
            &mut results,
        )?;
        Ok(results)
    }

    /// `@name`, bound to what the name means in the running code.
    pub fn named_handle(&mut self, name: &Name) -> Result<Value> {
        let target = self
            .find_function(name)?
            .map(|callee| Rc::new(callee) as Rc<dyn Any>);
        Ok(Handle::Named {
            name: name.clone(),
            target,
        }
        .into())
    }

    /// The function behind a handle.
    pub fn handle_target(&mut self, handle: &Handle) -> Result<Callee> {
        if let Some((lambda, _)) = lambda_code(handle) {
            return Ok(Callee::User(lambda.code.clone()));
        }
        if let Handle::Named {
            target: Some(target),
            ..
        } = handle
            && let Some(callee) = target.downcast_ref::<Callee>()
        {
            return Ok(callee.clone());
        }
        let name = handle.text();
        let missing = || {
            Error::new(format!(
                "invalid function handle, unable to find function for @{name}"
            ))
        };
        self.find_function(&name)?.ok_or_else(missing)
    }

    pub(super) fn call_value(
        &mut self,
        function: &Value,
        args: &mut [Value],
        request: Request,
        results: &mut Values,
    ) -> Result<()> {
        let callee = match function {
            _ if let Some(method) = self.method_behind(function, args)? => method,
            Value::Function(handle) => match lambda_code(handle) {
                Some((lambda, captured)) if self.profiler.is_on() => {
                    return self.timed(name_of_code(&lambda.code), &mut |interp| {
                        interp.call_lambda(&lambda.code, captured, args, request, results)
                    });
                }
                Some((lambda, captured)) => {
                    return self.call_lambda(&lambda.code, captured, args, request, results);
                }
                None => self.handle_target(handle)?,
            },
            Value::Object(object) if let Some(inner) = object.as_function() => {
                return self.call_value(&inner, args, request, results);
            }
            _ => {
                let Some(name) = function.as_str() else {
                    bail!(
                        "feval: first argument must be a string, inline function, or a function handle"
                    );
                };
                let missing = || Error::new(format!("feval: function '{name}' not found"));
                self.find_function(&name)?.ok_or_else(missing)?
            }
        };
        self.call_callee(&callee, args, request, results)
    }

    /// Appends at most the results that are wanted, or one if none is.
    #[inline]
    pub(super) fn call_callee(
        &mut self,
        callee: &Callee,
        args: &mut [Value],
        request: Request,
        results: &mut Values,
    ) -> Result<()> {
        match self.profiler.is_on() {
            true => self.call_timed(callee, args, request, results),
            false => self.dispatch(callee, args, request, results),
        }
    }

    #[cold]
    fn call_timed(
        &mut self,
        callee: &Callee,
        args: &mut [Value],
        request: Request,
        results: &mut Values,
    ) -> Result<()> {
        self.timed(name_of(callee), &mut |interp| {
            interp.dispatch(callee, args, request, results)
        })
    }

    #[inline(always)]
    fn dispatch(
        &mut self,
        callee: &Callee,
        args: &mut [Value],
        request: Request,
        results: &mut Values,
    ) -> Result<()> {
        match callee {
            Callee::Native(native) => self.call_native(*native, args, request, results),
            Callee::User(code) => self.call_user(code, None, args, request, results),
            Callee::Closure(code, around) => {
                self.call_user(code, Some(around), args, request, results)
            }
        }
    }

    fn call_native(
        &mut self,
        native: Native,
        args: &mut [Value],
        request: Request,
        results: &mut Values,
    ) -> Result<()> {
        let Body::Native(run) = native.builtin.body else {
            unreachable!("a library function in Octave is looked up as user code");
        };
        reject_deferred(args)?;
        if !self.replayed_draws.is_empty() && DRAWS.contains(native.name) {
            results.extend(self.replayed_draws.pop_front());
            return Ok(());
        }
        self.call_site = request.span;
        let wanted = results.len() + request.nargout.max(1);
        let mut call = Call {
            interp: self,
            name: native.name,
            nargout: request.nargout,
            targets: request.targets,
        };
        let outcome = shielded(|| match args.iter().any(Value::is_sparse) {
            true => (call.library().call_with_sparse)(run, &mut call, args, results),
            false => run(&mut call, args, results),
        });
        outcome.map_err(|error| native.explain(error))?;
        results.truncate(wanted);
        Ok(())
    }

    #[inline]
    pub(super) fn check_call(&self) -> Result<()> {
        ensure!(
            self.frames.len() <= self.max_recursion_depth && stack::has_room(),
            "max_recursion_depth exceeded"
        );
        self.check_interrupt()
    }

    /// Starts a function's frame with the arguments in its first slots.
    #[inline]
    fn enter_function(
        &mut self,
        code: &Rc<Code>,
        args: &mut [Value],
        request: Request,
    ) -> Result<()> {
        self.check_call()?;
        let (base, named) = (self.stack.len(), code.params.len());
        let (own, extra) = args.split_at_mut(named.min(args.len()));
        if !extra.is_empty() {
            ensure!(
                code.has_varargin,
                id: "Octave:invalid-fun-call",
                "{}: function called with too many inputs", code.title()
            );
            reject_deferred(extra)?;
        }
        self.stack
            .extend(own.iter_mut().map(|arg| Slot::Own(take(arg))));
        self.stack
            .resize_with(base + code.names.len(), Slot::default);
        if code.has_varargin {
            let shape = (usize::from(!extra.is_empty()), extra.len());
            self.stack[base + named] =
                Slot::Own(Tensor::new(shape, extra.iter_mut().map(take).collect()).into());
        }
        let mut frame = Frame::new(
            code.clone(),
            base,
            Workspace(self.frames.len()),
            request.span,
        );
        (frame.nargin, frame.nargout) = (args.len(), request.nargout);
        for (position, target) in request.targets.iter().enumerate().take(64) {
            frame.ignored_outputs |= u64::from(target.is_none()) << position;
        }
        self.frames.push(frame);
        self.base = base;
        Ok(())
    }

    #[inline]
    fn leave_function(&mut self, code: &Code, outcome: Result<()>) -> Result<()> {
        let outcome = outcome.map_err(|error| self.advise(error));
        self.stack.truncate(self.base);
        self.frames.pop();
        self.base = self.frame().base;
        self.run_cleanups();
        outcome.map_err(|error| error.leaving(&code.source, code.name.as_ref()))
    }

    fn call_lambda(
        &mut self,
        code: &Rc<Code>,
        captured: &[Option<Value>],
        args: &mut [Value],
        request: Request,
        results: &mut Values,
    ) -> Result<()> {
        self.enter_function(code, args, request)?;
        let first_free = self.stack.len() - captured.len();
        for (slot, value) in self.stack[first_free..].iter_mut().zip(captured) {
            if let Some(value) = value {
                *slot = Slot::Own(value.clone());
            }
        }
        let wanted = results.len() + request.nargout.max(1);
        let outcome = shielded(|| match code.lambda_body() {
            Some(body) => self.fill_defaults(code, args.len()).and_then(|()| {
                self.eval_many(
                    body,
                    Request {
                        span: body.span,
                        ..request
                    },
                    results,
                )
            }),
            None => Ok(()),
        });
        results.truncate(wanted);
        self.leave_function(code, outcome)
    }

    fn call_user(
        &mut self,
        code: &Rc<Code>,
        around: Option<&Rc<Environment>>,
        args: &mut [Value],
        request: Request,
        results: &mut Values,
    ) -> Result<()> {
        if code.role == Role::Script {
            ensure!(
                args.is_empty() && request.nargout == 0,
                "invalid call to script {}",
                code.title()
            );
            return self
                .run_script(code, self.workspace(), request.span)
                .map(drop);
        }
        ensure!(
            request.nargout <= code.outputs.len() || code.varargout.is_some(),
            id: "Octave:invalid-fun-call",
            "{}: function called with too many outputs", code.title()
        );
        self.enter_function(code, args, request)?;
        if around.is_some() || !code.lent_slots.is_empty() || code.scope.outer.is_some() {
            self.link_nested(code, around);
        }
        let outcome = shielded(|| {
            self.fill_defaults(code, args.len())?;
            self.run_body(code)?;
            self.collect_outputs(code, request, results).at(code.header)
        });
        self.leave_function(code, outcome)
    }

    #[inline]
    fn fill_defaults(&mut self, code: &Code, given: usize) -> Result<()> {
        for (slot, default) in code.params.iter().enumerate().skip(given) {
            if let Some(default) = default {
                let value = self.eval(default)?;
                self.slot_mut(slot).set(value);
            }
        }
        Ok(())
    }

    /// Shares variables with the functions around this one and with those inside it.
    fn link_nested(&mut self, code: &Code, around: Option<&Rc<Environment>>) {
        for &slot in &code.borrowed_slots {
            let mut environments = around.into_iter().flat_map(Environment::chain);
            if let Some(cell) = environments.find_map(|outer| outer.cells.get(&code.names[slot])) {
                *self.slot_mut(slot) = Slot::Shared(cell.clone());
            }
        }
        // A variable that will be declared global must be lent as that global.
        for stmt in &code.body {
            if let StmtKind::Global(variable, _) = &stmt.kind
                && code.lent_slots.contains(&variable.slot)
            {
                self.link_global(variable);
            }
        }
        let lend = |&slot: &usize| (code.names[slot].clone(), self.slot_mut(slot).share());
        let cells = code.lent_slots.iter().map(lend).collect();
        let environment = match around {
            Some(around) if Rc::ptr_eq(&around.scope, &code.scope) => around.clone(),
            _ => Rc::new(Environment {
                scope: code.scope.clone(),
                cells,
                outer: around.cloned(),
            }),
        };
        if let Some(frame) = self.frames.last_mut() {
            frame.environment = Some(environment);
        }
    }

    /// Stops at the first output that is wanted but was not set; the caller reports it.
    #[inline]
    fn collect_outputs(
        &mut self,
        code: &Code,
        request: Request,
        results: &mut Values,
    ) -> Result<()> {
        let wanted = request.nargout.max(1);
        for (position, &slot) in code.outputs.iter().enumerate().take(wanted) {
            match self.slot(slot).get() {
                Some(value) => results.push(value),
                None if request.targets.get(position) == Some(&None) => {
                    results.push(Value::empty())
                }
                None => return Ok(()),
            }
        }
        match code.varargout.and_then(|slot| self.slot(slot).get()) {
            Some(Value::Cell(more)) => results.extend(
                more.iter()
                    .take(wanted.saturating_sub(code.outputs.len()))
                    .cloned(),
            ),
            Some(_) => bail!("varargout must be a cell array object"),
            None => {}
        }
        Ok(())
    }
}
