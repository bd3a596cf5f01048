//! From a plan to machine code: translation passes until the plan is stable, then Cranelift.

use std::cell::{Cell, RefCell};
use std::sync::OnceLock;

use cranelift_codegen::Context;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    AbiParam, FuncRef, Function, Signature, Type, UserFuncName, Value as Register,
};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};

use super::binding::Binding;
use super::emit::{Emitter, Lowered};
use super::looping::Started;
use super::plan::{Caution, Key, Plan, Usage, word, word_of};
use super::runtime::{Compiled, exit};
use super::translator::{Certainty, Known, Scope, Translator};
use crate::interp::Interpreter;
use crate::interp::code::{Stmt, StmtKind};

/// Forms only widen, so passes end; this is a backstop.
const MOST_PASSES: usize = 24;
const EXPANSION_BUDGET: usize = 300;

/// What to compile, from the interpreter's current frame.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// A function's body, or one loop.
    pub region: &'a [Stmt],
    /// For a loop, how it has started.
    pub started: Option<Started>,
    /// The frame is as it will be when the code is entered.
    pub is_entry_sample: bool,
    /// Code that would save fewer nanoseconds a run or pass is not made.
    pub least_gain: i64,
    pub retries: u32,
    pub is_unlucky: bool,
}

fn host_isa() -> Option<OwnedTargetIsa> {
    static ISA: OnceLock<Option<OwnedTargetIsa>> = OnceLock::new();
    let build = || {
        let mut flags = settings::builder();
        flags.set("opt_level", "speed").ok()?;
        flags
            .set(
                "enable_verifier",
                if cfg!(debug_assertions) {
                    "true"
                } else {
                    "false"
                },
            )
            .ok()?;
        flags.set("enable_multi_ret_implicit_sret", "true").ok()?;
        flags.set("unwind_info", "false").ok()?;
        let isa = cranelift_native::builder()
            .ok()?
            .finish(settings::Flags::new(flags))
            .ok()?;
        (isa.pointer_type() == I64).then_some(isa)
    };
    ISA.get_or_init(build).clone()
}

struct Pass<'a> {
    interp: &'a mut Interpreter,
    plan: &'a mut Plan,
    request: Request<'a>,
    module: JITModule,
    routines: Vec<FuncId>,
    functions: Vec<(FuncId, Function)>,
}

impl Pass<'_> {
    fn declare(&mut self, (params, results): (Vec<Type>, Vec<Type>)) -> Option<FuncId> {
        let mut signature: Signature = self.module.make_signature();
        signature
            .params
            .extend(params.into_iter().map(AbiParam::new));
        signature
            .returns
            .extend(results.into_iter().map(AbiParam::new));
        self.module.declare_anonymous_function(&signature).ok()
    }

    /// Builds one function, whose first parameter is the shared words.
    fn translate(
        &mut self,
        id: FuncId,
        scope: Scope,
        body: impl FnOnce(&mut Translator, &[Register]) -> Lowered<()>,
    ) -> Lowered<()> {
        let signature = self
            .module
            .declarations()
            .get_function_decl(id)
            .signature
            .clone();
        let mut function = Function::with_name_signature(UserFuncName::default(), signature);
        let routines: Vec<FuncRef> = self
            .routines
            .iter()
            .map(|&id| self.module.declare_func_in_func(id, &mut function))
            .collect();
        let mut context = FunctionBuilderContext::new();
        let mut builder = FunctionBuilder::new(&mut function, &mut context);
        let entry = builder.create_block();
        builder.append_block_params_for_function_params(entry);
        let params = builder.block_params(entry).to_vec();
        let mut emitter = Emitter {
            builder,
            words: params[0],
            bail: None,
            is_careful: false,
            has_formula: false,
            is_unlucky: self.request.is_unlucky,
        };
        emitter.enter(entry);
        let mut translator = Translator {
            call_room: params
                .get(1)
                .copied()
                .unwrap_or_else(|| emitter.load_fixed_word(I64, word::CALL_ROOM)),
            emitter,
            interp: self.interp,
            plan: self.plan,
            routines: &routines,
            scopes: vec![scope],
            known: Some(Known::default()),
            labels: Vec::new(),
            registers: Default::default(),
            storage: Default::default(),
            statement: 0,
            counted_bounds: Default::default(),
            end_value: None,
            is_entry_sample: self.request.is_entry_sample,
            budget: EXPANSION_BUDGET,
        };
        body(&mut translator, &params)?;
        if !translator.plan.is_changed {
            translator.builder.seal_all_blocks();
            translator
                .emitter
                .builder
                .finalize(self.module.target_config());
            self.functions.push((id, function));
        }
        Ok(())
    }

    fn run(&mut self) -> Option<FuncId> {
        let draft = &mut self.plan.draft;
        (draft.tasks, draft.library_calls, draft.expanded, draft.gain) =
            (Vec::new(), Vec::new(), Vec::new(), 0);
        self.plan.is_changed = false;
        for position in 0..self.plan.draft.routines.len() {
            let id = self.declare(self.plan.draft.routines[position].signature(self.plan))?;
            self.routines.push(id);
        }
        let (entry, code, request) = (
            self.declare((vec![I64], vec![I64]))?,
            self.interp.frame().code.clone(),
            self.request,
        );
        self.translate(entry, Scope::new(code.clone(), 0), |translator, _| {
            translator.region(request)
        })
        .ok()?;
        for (position, id) in self.routines.clone().into_iter().enumerate() {
            let routine = self.plan.draft.routines[position].clone();
            let body = |translator: &mut Translator, params: &[Register]| {
                // Whatever made a calling statement careful may be in here.
                let cautions = &translator.plan.cautions;
                translator.emitter.is_careful = cautions
                    .values()
                    .any(|&caution| caution == Caution::Careful);
                translator.statement = routine.first_caller;
                translator.routine(&routine, &params[2..])
            };
            // Its signature may be out of date once the plan has changed.
            if !routine.is_unsupported
                && !self.plan.is_changed
                && self
                    .translate(id, Scope::new(code.clone(), routine.instance), body)
                    .is_err()
            {
                (
                    self.plan.draft.routines[position].is_unsupported,
                    self.plan.is_changed,
                ) = (true, true);
            }
        }
        Some(entry)
    }

    fn finish(mut self, entry: FuncId) -> Option<Compiled> {
        let mut context = Context::new();
        for (id, function) in std::mem::take(&mut self.functions) {
            context.clear();
            context.func = function;
            let defined = self.module.define_function(id, &mut context);
            debug_assert!(defined.is_ok(), "{defined:?}\n{}", context.func);
            defined.ok()?;
        }
        self.module.finalize_definitions().ok()?;
        let (vars, draft) = (&self.plan.vars, std::mem::take(&mut self.plan.draft));
        let bind =
            |(var, (key, known)): (usize, (&Key, &super::plan::Var))| match (key, &known.form) {
                (Key::Place(place), Some(form)) if known.usage.is_used => Some(Binding {
                    var,
                    place: place.clone(),
                    form: form.clone(),
                    usage: known.usage,
                    is_unshared_early: Cell::new(false),
                    seen: RefCell::new(None),
                    expanded_range: RefCell::new(None),
                }),
                _ => None,
            };
        let bindings: Vec<Option<Binding>> = vars.iter().enumerate().map(bind).collect();
        let chosen = |test: fn(&Binding) -> bool| {
            bindings
                .iter()
                .flatten()
                .filter(|binding| test(binding))
                .map(|binding| binding.var)
                .collect()
        };
        let as_loop = |(var, (key, known)): (usize, (&Key, &super::plan::Var))| match key {
            Key::Loop(id) if known.usage.is_used => Some((*id, var)),
            _ => None,
        };
        Some(Compiled {
            entry: self.module.get_finalized_function(entry),
            word_count: word_of(vars.len(), 0),
            loaded_at_entry: chosen(|binding| !binding.place.is_computed()),
            assigned: chosen(|binding| binding.usage.is_assigned),
            loops: vars.iter().enumerate().filter_map(as_loop).collect(),
            retries_left: RefCell::new(
                draft
                    .calling
                    .iter()
                    .map(|&stmt| (stmt, self.request.retries))
                    .collect(),
            ),
            tasks: draft.tasks,
            library_calls: draft.library_calls,
            _expanded: draft.expanded,
            generation: self.interp.functions.generation,
            module: Some(self.module),
            bindings,
        })
    }
}

impl Translator<'_> {
    fn region(&mut self, request: Request) -> Lowered<()> {
        for var in 0..self.plan.vars.len() {
            if self.plan.vars[var].usage.is_required {
                self.learn(var, Certainty::Valid);
            }
            self.refresh(var);
        }
        match (request.region, request.started) {
            (
                [
                    stmt @ Stmt {
                        kind: StmtKind::Loop(looping),
                        ..
                    },
                ],
                Some(started),
            ) => {
                let after = self.label();
                self.resumed_loop(stmt, looping, started, after)?;
                self.land(after);
            }
            (body, _) => {
                self.block(body)?;
                let places = self
                    .plan
                    .vars
                    .values()
                    .filter(|var| var.usage.is_used)
                    .count();
                self.gain(-6 * places as i64);
            }
        }
        self.exit_with(exit::FINISHED);
        Ok(())
    }
}

/// `None` if the code would not be worth running, or this machine has no backend.
pub fn compile(interp: &mut Interpreter, plan: &mut Plan, request: Request) -> Option<Compiled> {
    plan.draft = Default::default();
    for (key, var) in &mut plan.vars {
        var.usage = Usage::default();
        // Only places have a history. The forms of the rest follow from theirs.
        if !matches!(key, Key::Place(_)) {
            var.form = None;
        }
    }
    for _ in 0..MOST_PASSES {
        let module = JITModule::new(JITBuilder::with_isa(host_isa()?, default_libcall_names()));
        let mut pass = Pass {
            interp,
            plan,
            request,
            module,
            routines: Vec::new(),
            functions: Vec::new(),
        };
        let entry = pass.run()?;
        if !pass.plan.is_changed {
            return if pass.plan.draft.gain >= request.least_gain {
                pass.finish(entry)
            } else {
                None
            };
        }
    }
    None
}
