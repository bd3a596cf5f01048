//! Translating assignment statements: to variables, parts and elements, and past an array's end.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::Value as Register;
use cranelift_codegen::ir::condcodes::IntCC;

use super::array::Numeric;
use super::emit::{Lowered, Stop, require};
use super::form::{Class, Form};
use super::plan::{Job, Key, VarId, word};
use super::runtime;
use super::slice::Subscript;
use super::translator::{Certainty, Operand, Translator};
use crate::interp::code::{
    Args, Assignment, Expr, ExprKind, Form as AssignmentForm, Link, MultiAssignment, Stmt,
    StmtKind, Target,
};
use crate::syntax::BinaryOp;

impl Translator<'_> {
    pub fn simple(&mut self, stmt: &Stmt) -> Lowered<()> {
        self.gain(4);
        match &stmt.kind {
            StmtKind::Assign(assignment) => self.assignment(stmt, assignment),
            StmtKind::MultiAssign(assignment) => self.multiple_assignment(assignment),
            StmtKind::Expr {
                expr:
                    Expr {
                        kind: ExprKind::Step { update, prefix },
                        ..
                    },
                ans,
                show: false,
            } => {
                let AssignmentForm::Update(op) = update.form else {
                    return Err(Stop::Unsupported);
                };
                let (var, ans) = (self.plain_target(&update.target)?, self.variable_at(*ans));
                require(var != ans)?;
                let (before, one) = (
                    self.numeric(Operand::Place(var, Vec::new()))?,
                    self.number(1.0),
                );
                let after = Numeric::Scalar(self.binary(op, before.scalar()?, one)?);
                self.assign_together(vec![
                    (
                        ans,
                        Operand::Numeric(if *prefix { after.clone() } else { before }),
                    ),
                    (var, Operand::Numeric(after)),
                ])
            }
            _ => Err(Stop::Unsupported),
        }
    }

    fn variable_at(&mut self, slot: usize) -> VarId {
        match self.scope().instance {
            0 => self.place(super::plan::Place {
                slot,
                path: Vec::new(),
            }),
            instance => self.plan.var(Key::Local(instance, slot)),
        }
    }

    pub fn plain_target(&mut self, target: &Target) -> Lowered<VarId> {
        require(target.path.is_empty()).map(|()| self.variable_at(target.variable.slot))
    }

    fn assign_together(&mut self, pairs: Vec<(VarId, Operand)>) -> Lowered<()> {
        let prepared = pairs
            .into_iter()
            .map(|(var, value)| self.prepare(var, Vec::new(), value));
        let prepared: Vec<_> = prepared.collect::<Lowered<_>>()?;
        prepared
            .into_iter()
            .try_for_each(|prepared| self.commit(prepared))
    }

    fn multiple_assignment(&mut self, assignment: &MultiAssignment) -> Lowered<()> {
        let results = self.results(&assignment.value, assignment.targets.len())?;
        let mut pairs = Vec::new();
        for (target, result) in assignment.targets.iter().zip(results) {
            let value = self.loaded(result)?;
            match target {
                Some(target) => pairs.push((self.plain_target(target)?, value)),
                None => drop(self.numeric(value)?.scalar()?),
            }
        }
        self.assign_together(pairs)
    }

    fn assignment(
        &mut self,
        stmt: &Stmt,
        Assignment {
            target,
            form,
            value,
        }: &Assignment,
    ) -> Lowered<()> {
        let update = match *form {
            AssignmentForm::Plain => None,
            AssignmentForm::Update(op) => Some(op),
            AssignmentForm::Append(dim) => return self.append(target, dim, value),
            AssignmentForm::Delete => return Err(Stop::Unsupported),
        };
        if self
            .plan
            .draft
            .drawing_on_the_right
            .contains(&stmt.span.start)
        {
            self.check_subscripts(target)?;
        }
        let draws_before = self.draw_count();
        let mut value = self.loaded_value(value)?;
        if self.draw_count() > draws_before && !target.path.is_empty() {
            self.plan.is_changed |= self.plan.draft.drawing_on_the_right.insert(stmt.span.start);
        }
        // New parts and complex elements are the tree-walker's to store, but not to compute.
        let stored = match value {
            _ if update.is_some() || !self.is_in_frame() => None,
            Operand::Complex(z)
                if matches!(target.path.last(), Some(Link::Paren(_)))
                    && !self.is_complex_element(target) =>
            {
                Some((None, z.re, z.im))
            }
            Operand::Numeric(Numeric::Scalar(scalar))
                if scalar.class != Class::Either
                    && !scalar.class.is_wide()
                    && self.creates_part(target) =>
            {
                let x = self.float_of(scalar);
                Some((Some(scalar.class), x, x))
            }
            _ => None,
        };
        if let Some((class, re, im)) = stored {
            self.check_subscripts(target)?;
            self.store_word(word::ARGS, re);
            self.store_word(word::ARGS + 1, im);
            self.task(stmt, Job::Store(class), false);
            return Ok(());
        }
        let root = Operand::Place(self.variable_at(target.variable.slot), Vec::new());
        let (Operand::Place(var, subscripts), rest) =
            self.descend(root, &target.path, target.span.start)?
        else {
            return Err(Stop::Unsupported);
        };
        match rest {
            [] => {
                if let Some(op) = update {
                    value =
                        self.apply_operator(op, Operand::Place(var, subscripts.clone()), value)?;
                }
                self.prepare(var, subscripts, value)
                    .and_then(|prepared| self.commit(prepared))
            }
            [Link::Paren(args)] if self.form(var)? == Form::ComplexArray => {
                let address = self.complex_element(var, &subscripts, args, Certainty::Writable)?;
                if let Some(op) = update {
                    let old = Operand::Complex(self.load_complex(address));
                    value = self.apply_operator(op, old, value)?;
                }
                self.complex(value).map(|z| self.store_complex(address, z))
            }
            [Link::Paren(args)]
                if update.is_none()
                    && subscripts.is_empty()
                    && self.may_grow(var, args, &value) =>
            {
                self.numeric(value)
                    .and_then(|value| self.store_or_push(var, args, value))
            }
            [Link::Paren(args)] => {
                let array = self.writable(var, &subscripts)?;
                let subscripts = self.subscripts(args, [array.rows, array.cols, array.pages])?;
                if let Some(op) = update {
                    let old = self.index(array.clone(), &subscripts)?;
                    value = self.apply_operator(op, Operand::Numeric(old), value)?;
                }
                let value = self.numeric(value)?;
                let selection = self.select_from(&array, &subscripts)?;
                let value = self.fit(&selection, value)?;
                self.gain(if selection.rows.is(1) && selection.cols.is(1) {
                    3
                } else {
                    40
                });
                self.scatter(&selection, &value)
            }
            _ => Err(Stop::Unsupported),
        }
    }

    fn draw_count(&self) -> usize {
        let calls = self.plan.draft.library_calls.iter();
        calls.filter(|call| call.is_draw).count()
    }

    /// The tree-walker evaluates a target's subscripts before the right side, and compiled code
    /// after it. That is the same if they have no effects and cannot fail, which this guards.
    fn check_subscripts(&mut self, target: &Target) -> Lowered<()> {
        let draws_before = self.draw_count();
        // The lengths only give `end` a value, which is not used.
        let lengths = [self.int(1); 3];
        for link in &target.path {
            match link {
                Link::Paren(args) | Link::Brace(args) => drop(self.subscripts(args, lengths)?),
                Link::Field(_) => {}
                Link::DynamicField(_) => return Err(Stop::Unsupported),
            }
        }
        require(self.draw_count() == draws_before)
    }

    /// An element of a complex array that has not shown signs of growing.
    fn is_complex_element(&mut self, target: &Target) -> bool {
        let var = self.variable_at(target.variable.slot);
        !self.is_careful
            && target.path.len() == 1
            && self.plan.vars[var].form == Some(Form::ComplexArray)
    }

    /// Whether the target has shown that it often does not exist yet.
    fn creates_part(&self, target: &Target) -> bool {
        let is_element = matches!(target.path[..], [Link::Paren(_)]);
        let past_end = |link: &Link| matches!(link, Link::Paren(args) | Link::Brace(args) if is_past_end(args));
        !is_element
            && (target.path.iter().any(past_end) || self.is_careful && !target.path.is_empty())
    }

    fn may_grow(&self, var: VarId, args: &Args, value: &Operand) -> bool {
        let is_vector_of_doubles = matches!(
            self.plan.vars[var].form,
            Some(Form::Array {
                class: Class::Double,
                ..
            })
        );
        let is_number =
            matches!(value, Operand::Numeric(Numeric::Scalar(x)) if x.class == Class::Double);
        let is_frame_variable = self.plan.place(var).is_some();
        is_vector_of_doubles
            && is_number
            && is_frame_variable
            && args.exprs.len() == 1
            && (self.is_careful || is_past_end(args))
    }

    /// `x(k) = number`, where `k` may be one past the end.
    fn store_or_push(&mut self, var: VarId, args: &Args, value: Numeric) -> Lowered<()> {
        let array = self.growing(var)?;
        let subscripts = self.subscripts(args, [array.rows, array.cols, array.pages])?;
        let [Subscript::Value(Numeric::Scalar(subscript))] = subscripts[..] else {
            return Err(Stop::Unsupported);
        };
        let (position, count) = (self.position_of(subscript)?, self.count(&array));
        let ([inside, beyond, done], is_inside) = (
            [(); 3].map(|()| self.label()),
            self.ins()
                .icmp(IntCC::UnsignedLessThan, position.register, count.register),
        );
        self.branch(is_inside, inside, beyond);
        self.land(inside);
        let array = self.writable(var, &[])?;
        let selection = self.select_from(&array, &subscripts)?;
        self.scatter(&selection, &value)?;
        self.jump(done);
        self.land(beyond);
        self.push(var, position.register, &value)?;
        self.jump(done);
        self.land(done);
        Ok(())
    }

    /// `x = [x, number]` or `x = [x; number]`
    fn append(&mut self, target: &Target, dim: usize, literal: &Expr) -> Lowered<()> {
        let var = self.plain_target(target)?;
        let ExprKind::Matrix(rows) = &literal.kind else {
            return Err(Stop::Unsupported);
        };
        let items: Vec<&Expr> = rows.iter().flatten().collect();
        let [_, tail] = items[..] else {
            return Err(Stop::Unsupported);
        };
        let value = self.value(tail)?;
        let array = self.growing(var)?;
        require(
            value.class() == Class::Double
                && array.class == Class::Double
                && self.plan.place(var).is_some(),
        )?;
        let (one, count) = (self.int(1), self.count(&array));
        self.guard_same([array.cols, array.rows][dim], one)?;
        self.guard_same(array.pages, one)?;
        // A 1x1 or empty array would grow into a row.
        if dim == 0 {
            self.guard_within(count, (2, i64::MAX));
        }
        self.push(var, count.register, &value)
    }

    /// The variable's array, with the length along which it grows no longer fixed.
    fn growing(&mut self, var: VarId) -> Lowered<super::array::Array> {
        let Form::Array {
            class, mut lengths, ..
        } = self.form(var)?
        else {
            return Err(Stop::Unsupported);
        };
        lengths[usize::from(lengths[1] != Some(1))] = None;
        self.plan.admit(var, Form::packed(class, lengths));
        self.plan.note(var, |usage| {
            (usage.is_written, usage.is_reloaded) = (true, true)
        });
        self.numeric(Operand::Place(var, Vec::new()))
            .map(|value| self.array_of(value))
    }

    fn push(&mut self, var: VarId, position: Register, value: &Numeric) -> Lowered<()> {
        let x = self.float_of(value.scalar()?);
        self.store_word(word::ARGS, position);
        self.store_word(word::ARGS + 1, x);
        let is_pushed = self.call_runtime(runtime::push_element, var);
        // This is not a guard that tests may fail, since the element is in already.
        let bail = self.bail_block();
        self.continue_if(is_pushed, bail);
        self.learn(var, Certainty::Unknown);
        self.gain(30);
        Ok(())
    }
}

/// `(end + 1)`
fn is_past_end(args: &Args) -> bool {
    let adds_to_end = |arg: &Expr| matches!(&arg.kind, ExprKind::Binary(BinaryOp::Add, terms) if matches!(terms[0].kind, ExprKind::End));
    args.exprs.iter().any(adds_to_end)
}
