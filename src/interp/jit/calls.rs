//! Calls of the program's own functions. A function without effects is expanded in place, or
//! becomes a native function if it calls itself. Either way it has no frame, so after a failed
//! guard the tree-walker simply runs the calling statement again.

use std::rc::Rc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Type, Value as Register};

use super::array::Numeric;
use super::emit::{Int, Lowered, Stop, require};
use super::form::{Form, Target};
use super::plan::{Instance, Key, Plan, Routine, Step, VarId};
use super::translator::{Certainty, Operand, Scope, Translator};
use super::variables::{register_type, scalar_in};
use crate::interp::code::{Callee, Code, Expr, Role};

/// How deep calls are expanded.
pub const MOST_NESTED: usize = 12;
/// A recursive function of up to so many statements is expanded into itself twice.
const SHORT_ROUTINE: u32 = 6;

fn statement_count(code: &Code) -> u32 {
    code.body.last().map_or(0, |last| last.end_id)
}

impl Routine {
    fn argument_form(&self, plan: &Plan, position: usize) -> Form {
        form_or_whole(plan, &Key::Argument(self.instance, position))
    }

    fn result_forms(&self, plan: &Plan) -> Vec<Form> {
        let outputs = self.code.outputs.iter().take(self.nargout);
        outputs
            .map(|&slot| form_or_whole(plan, &Key::Local(self.instance, slot)))
            .collect()
    }

    /// The parameters: the shared words, the room for calls, and each argument as one scalar or
    /// as address, rows and columns. The results: 0 if a guard failed, and each output.
    pub fn signature(&self, plan: &Plan) -> (Vec<Type>, Vec<Type>) {
        let passed = (0..self.fixed.len()).filter(|&position| self.fixed[position].is_none());
        let params = passed.flat_map(|position| match self.argument_form(plan, position) {
            Form::Array { .. } => vec![I64; 3],
            scalar => vec![register_type(&scalar)],
        });
        let results = self.result_forms(plan);
        (
            [I64, I64].into_iter().chain(params).collect(),
            std::iter::once(I64)
                .chain(results.iter().map(register_type))
                .collect(),
        )
    }
}

/// What is not known yet is hoped to be whole.
fn form_or_whole(plan: &Plan, key: &Key) -> Form {
    plan.vars
        .get(key)
        .and_then(|var| var.form.clone())
        .unwrap_or(Form::WHOLE)
}

impl Translator<'_> {
    pub fn call_name(
        &mut self,
        name: &str,
        args: &[Expr],
        site: u32,
        count: usize,
    ) -> Lowered<Vec<Operand>> {
        let code = self.scope().code.clone();
        let callee = self
            .interp
            .find_function_for(&code, name)
            .ok()
            .flatten()
            .ok_or(Stop::Unsupported)?;
        let args = self.operands(args)?;
        self.call(&callee, args, site, count)
    }

    fn call(
        &mut self,
        callee: &Callee,
        args: Vec<Operand>,
        site: u32,
        count: usize,
    ) -> Lowered<Vec<Operand>> {
        match callee {
            Callee::Native(native) => self.call_builtin(*native, args, count),
            Callee::User(code) if code.role == Role::Function => {
                self.call_user(code, args, site, count)
            }
            _ => Err(Stop::Unsupported),
        }
    }

    /// `handle` is the place that holds it, where its kept variables are found.
    pub fn call_handle(
        &mut self,
        target: &Target,
        handle: (VarId, &[Int]),
        args: Vec<Operand>,
        site: u32,
        count: usize,
    ) -> Lowered<Vec<Operand>> {
        let code = match target {
            Target::Named(callee) => return self.call(callee, args, site, count),
            Target::Lambda(code) => code,
        };
        let mut kept = Vec::new();
        for position in 0..code.names.len().saturating_sub(code.params.len()) {
            kept.push(self.part(handle.0, Step::Captured(position), handle.1.to_vec())?);
        }
        let body = code.lambda_body().ok_or(Stop::Unsupported)?;
        let instance = self.plan.instance(self.scope().instance, site);
        self.expanding(code, instance, args, count, |translator| {
            translator
                .scope_mut()
                .bound
                .extend((code.params.len()..).zip(kept));
            translator.results(body, count)
        })
    }

    fn call_user(
        &mut self,
        code: &Rc<Code>,
        args: Vec<Operand>,
        site: u32,
        count: usize,
    ) -> Lowered<Vec<Operand>> {
        require(count <= code.outputs.len() && code.lent_slots.is_empty())?;
        let open = self
            .scopes
            .iter()
            .filter(|scope| scope.instance != 0 && Rc::ptr_eq(&scope.code, code))
            .count();
        if open > 0 {
            self.plan.is_changed |= self.plan.draft.recursive.insert(Rc::as_ptr(code));
        }
        let is_unrolled = (1..3).contains(&open)
            && self.scopes[0].instance != 0
            && statement_count(code) <= SHORT_ROUTINE;
        if self.plan.draft.recursive.contains(&Rc::as_ptr(code)) && !is_unrolled {
            return self.call_routine(code, args, count);
        }
        let instance = self.plan.instance(self.scope().instance, site);
        self.expanding(code, instance, args, count, |translator| {
            translator.function_body(count)
        })
    }

    /// Runs `translate` in a new scope where the parameters have their values.
    fn expanding(
        &mut self,
        code: &Rc<Code>,
        instance: Instance,
        args: Vec<Operand>,
        nargout: usize,
        translate: impl FnOnce(&mut Self) -> Lowered<Vec<Operand>>,
    ) -> Lowered<Vec<Operand>> {
        let has_default = code.params.iter().skip(args.len()).any(Option::is_some);
        require(
            !code.has_varargin
                && !has_default
                && args.len() <= code.params.len()
                && self.scopes.len() < MOST_NESTED,
        )?;
        self.budget = self
            .budget
            .checked_sub(statement_count(code) as usize)
            .ok_or(Stop::Unsupported)?;
        self.plan.draft.expanded.push(code.clone());
        self.plan.draft.calling.insert(self.statement);
        self.gain(40);
        let outer_end = self.end_value.take();
        self.scopes.push(Scope {
            counts: Some((args.len(), nargout)),
            ..Scope::new(code.clone(), instance)
        });
        let results = self
            .bind(code, instance, args)
            .and_then(|()| translate(self));
        self.scopes.pop();
        self.end_value = outer_end;
        results
    }

    fn bind(&mut self, code: &Code, instance: Instance, args: Vec<Operand>) -> Lowered<()> {
        for slot in (0..code.names.len()).filter(|&slot| code.is_assigned(slot)) {
            let var = self.plan.var(Key::Local(instance, slot));
            self.unset(var);
        }
        for (slot, arg) in args.into_iter().enumerate() {
            let arg = self.settled(arg)?;
            if code.is_assigned(slot) {
                let var = self.plan.var(Key::Local(instance, slot));
                self.assign_variable(var, arg)?;
            } else {
                self.scope_mut().bound.insert(slot, arg);
            }
        }
        Ok(())
    }

    /// An argument with all its guards behind it, even if the function never looks at it.
    fn settled(&mut self, operand: Operand) -> Lowered<Operand> {
        Ok(match self.loaded(operand)? {
            Operand::Numeric(Numeric::Array(array)) => {
                Operand::Numeric(Numeric::Array(self.evaluated(array)?))
            }
            other => other,
        })
    }

    fn function_body(&mut self, count: usize) -> Lowered<Vec<Operand>> {
        let (code, exit) = (self.scope().code.clone(), self.label());
        self.scope_mut().exit = Some(exit);
        self.block(&code.body)?;
        self.jump(exit);
        self.land(exit);
        let output = |&slot: &usize| {
            self.variable(slot)?
                .ok_or(Stop::Unsupported)
                .and_then(|value| self.settled(value))
        };
        code.outputs.iter().take(count).map(output).collect()
    }

    fn call_routine(
        &mut self,
        code: &Rc<Code>,
        args: Vec<Operand>,
        nargout: usize,
    ) -> Lowered<Vec<Operand>> {
        let args: Vec<Operand> = args
            .into_iter()
            .map(|arg| self.settled(arg))
            .collect::<Lowered<_>>()?;
        let fixed_of = |arg: &Operand| match arg {
            Operand::Place(var, subscripts) => require(subscripts.is_empty()).map(|()| Some(*var)),
            Operand::Numeric(_) => Ok(None),
            _ => Err(Stop::Unsupported),
        };
        let fixed: Vec<_> = args.iter().map(fixed_of).collect::<Lowered<_>>()?;
        let is_same = |known: &Routine| {
            Rc::ptr_eq(&known.code, code) && known.fixed == fixed && known.nargout == nargout
        };
        let position = self
            .plan
            .draft
            .routines
            .iter()
            .position(is_same)
            .unwrap_or_else(|| {
                let position = self.plan.draft.routines.len();
                let instance = self.plan.instance(Instance::MAX, position as u32);
                self.plan.draft.routines.push(Routine {
                    code: code.clone(),
                    fixed,
                    nargout,
                    instance,
                    is_unsupported: false,
                    first_caller: self.statement,
                });
                self.plan.is_changed = true;
                position
            });
        let routine = self.plan.draft.routines[position].clone();
        require(!routine.is_unsupported && position < 8 && nargout <= 2)?;
        self.plan.draft.calling.insert(self.statement);
        self.gain(200);

        let (depth, call_room) = (self.scopes.len() as i64, self.call_room);
        let mut passed = vec![self.words, self.ins().iadd_imm_s(call_room, -depth)];
        for (position, arg) in args.into_iter().enumerate() {
            let Operand::Numeric(arg) = arg else { continue };
            let var = self.plan.var(Key::Argument(routine.instance, position));
            match arg {
                Numeric::Scalar(scalar) => {
                    let own = self.form_of(scalar);
                    let form = self.plan.admit(var, own).ok_or(Stop::Unsupported)?;
                    passed.push(self.coerce(scalar, &form));
                }
                Numeric::Array(array) => {
                    require(array.pages.is(1) && self.plan.admit(var, array.form()).is_some())?;
                    passed.extend([
                        self.packed_address(&array)?,
                        array.rows.register,
                        array.cols.register,
                    ]);
                }
            }
        }
        let forms = routine.result_forms(self.plan);
        let returned: Vec<Register> = match self.routines.get(position) {
            Some(&function) if !self.plan.is_changed => {
                let call = self.ins().call(function, &passed);
                self.builder.inst_results(call).to_vec()
            }
            // This pass will be repeated, so only the types matter.
            _ => routine
                .signature(self.plan)
                .1
                .into_iter()
                .map(|kind| self.load_word(kind, 0))
                .collect(),
        };
        self.guard(returned[0]);
        let result = |(form, &register): (&Form, &Register)| match *form {
            Form::Scalar { class, whole } => Ok(scalar_in(register, class, whole).into()),
            _ => Err(Stop::Unsupported),
        };
        forms.iter().zip(&returned[1..]).map(result).collect()
    }

    /// The whole of a native function, whose parameters follow [`Routine::signature`].
    pub fn routine(&mut self, routine: &Routine, params: &[Register]) -> Lowered<()> {
        let call_room = self.call_room;
        let has_room = self.compare_to(
            call_room,
            IntCC::SignedGreaterThanOrEqual,
            MOST_NESTED as i64,
        );
        self.guard(has_room);
        self.guard_not_interrupted();
        let mut params = params.iter().copied();
        let mut next = || params.next().ok_or(Stop::Unsupported);
        let mut args = Vec::new();
        for (position, fixed) in routine.fixed.iter().enumerate() {
            args.push(match (fixed, routine.argument_form(self.plan, position)) {
                (Some(var), _) => {
                    self.learn(*var, Certainty::Valid);
                    Operand::Place(*var, Vec::new())
                }
                (None, Form::Scalar { class, whole }) => scalar_in(next()?, class, whole).into(),
                (None, Form::Array { class, lengths, .. }) => {
                    let (address, given) = (next()?, [next()?, next()?]);
                    let length = |dim: usize| match lengths[dim] {
                        Some(len) => self.int(len as i64),
                        None => Int::new(given[dim.min(1)], (0, 1 << 48)),
                    };
                    let lengths = std::array::from_fn(length);
                    Operand::Numeric(Numeric::Array(self.packed(class, address, lengths)))
                }
                (None, _) => return Err(Stop::Unsupported),
            });
        }
        let count = routine.nargout;
        let results =
            self.expanding(&routine.code, routine.instance, args, count, |translator| {
                translator.function_body(count)
            })?;
        let mut returned = vec![self.int(1).register];
        for (result, &slot) in results.into_iter().zip(&routine.code.outputs) {
            // An output may be a parameter that is never assigned.
            let (scalar, var) = (
                self.numeric(result)?.scalar()?,
                self.plan.var(Key::Local(routine.instance, slot)),
            );
            let own = self.form_of(scalar);
            let form = self.plan.admit(var, own).ok_or(Stop::Unsupported)?;
            returned.push(self.coerce(scalar, &form));
        }
        self.ins().return_(&returned);
        let bail = self.bail_block();
        self.enter(bail);
        let types = routine.signature(self.plan).1;
        let zero = |kind| {
            if kind == I64 {
                self.ins().iconst(I64, 0)
            } else {
                self.ins().f64const(0.0)
            }
        };
        let failure: Vec<Register> = types.into_iter().map(zero).collect();
        self.ins().return_(&failure);
        Ok(())
    }
}
