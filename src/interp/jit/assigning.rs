//! Giving a variable a new value in compiled code, in two steps: all the guards, then the change.

use super::array::{Array, Numeric};
use super::complex::Complex;
use super::emit::{Int, Lowered, Stop, require};
use super::form::{Class, Form};
use super::plan::{VarId, field, flag, word, word_of};
use super::runtime;
use super::scalar::Scalar;
use super::translator::{Certainty, Operand, Translator};
use super::variables::{register_type, scalar_in};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value as Register};

/// An assignment whose guards have all passed.
pub struct Prepared {
    var: VarId,
    subscripts: Vec<Int>,
    form: Form,
    value: Operand,
}

impl Translator<'_> {
    /// The scalar as a variable of this form holds it.
    pub fn coerce(&mut self, scalar: Scalar, form: &Form) -> Register {
        match (self.whole_of(scalar), form) {
            (Some(n), Form::Scalar { class, whole: true }) => {
                self.guard_within(n, class.bounds()).register
            }
            _ => self.float_of(scalar),
        }
    }

    /// Makes all the checks for `variable = value`.
    pub fn prepare(
        &mut self,
        var: VarId,
        subscripts: Vec<Int>,
        value: Operand,
    ) -> Lowered<Prepared> {
        let is_part = self.plan.place(var).map(|place| !place.path.is_empty());
        let value = self.loaded(value)?;
        let is_complex =
            matches!(value, Operand::Complex(_)) || self.plan.vars[var].form == Some(Form::Complex);
        let (form, value) = match value {
            _ if is_complex => {
                let z = self.complex(value)?;
                require(!self.is_computed(var))?;
                (
                    self.plan
                        .admit(var, Form::Complex)
                        .ok_or(Stop::Unsupported)?,
                    Operand::Complex(z),
                )
            }
            Operand::Numeric(Numeric::Scalar(scalar)) => {
                // Which of its two classes it has is not in a register.
                require(scalar.class != Class::Either || is_part.is_none())?;
                let own = self.form_of(scalar);
                let form = self.plan.admit(var, own).ok_or(Stop::Unsupported)?;
                require(
                    !self.is_computed(var)
                        || matches!(form, Form::Scalar { class, .. } if class == scalar.class),
                )?;
                let whole = register_type(&form) == I64;
                (
                    form.clone(),
                    scalar_in(self.coerce(scalar, &form), scalar.class, whole).into(),
                )
            }
            Operand::Numeric(Numeric::Array(array)) => {
                let array = self.snapshot(array)?;
                let count = self.count(&array);
                if is_part.is_some() {
                    self.guard_differs(count, 1);
                }
                (
                    self.plan
                        .admit(var, array.form())
                        .ok_or(Stop::Unsupported)?,
                    Operand::Numeric(Numeric::Array(array)),
                )
            }
            _ => return Err(Stop::Unsupported),
        };
        if let (Some(_), Operand::Numeric(Numeric::Array(_))) = (is_part, &value) {
            self.plan.note(var, |usage| {
                (usage.is_written, usage.is_reloaded) = (true, true)
            });
        }
        // A new field is the tree-walker's to add.
        if is_part == Some(true) {
            self.check(var, &subscripts, Certainty::Valid)?;
        }
        Ok(Prepared {
            var,
            subscripts,
            form,
            value,
        })
    }

    /// Carries out an assignment. It cannot fail at run time.
    pub fn commit(
        &mut self,
        Prepared {
            var,
            subscripts,
            form,
            value,
        }: Prepared,
    ) -> Lowered<()> {
        let (is_place, registers) = (
            self.plan.place(var).is_some(),
            self.registers_of(var, &form),
        );
        let certainty = match value {
            Operand::Complex(Complex { re, im }) => {
                self.builder.def_var(registers.value, re);
                self.builder.def_var(registers.imaginary, im);
                if is_place {
                    self.store_word(word_of(var, field::EXTRA), im);
                    self.write_through(var, &subscripts, &form, Class::Double, re);
                }
                Certainty::Valid
            }
            Operand::Diagonal(_) | Operand::Place(..) => return Err(Stop::Unsupported),
            Operand::Numeric(Numeric::Scalar(scalar)) => {
                let value = self.coerce(scalar, &form);
                self.builder.def_var(registers.value, value);
                if is_place {
                    self.write_through(var, &subscripts, &form, scalar.class, value);
                }
                Certainty::Valid
            }
            Operand::Numeric(Numeric::Array(array)) if is_place => {
                self.replace_array(var, &subscripts, &form, &array)?;
                Certainty::Writable
            }
            Operand::Numeric(Numeric::Array(array)) => {
                self.builder
                    .def_var(registers.lengths[0], array.rows.register);
                self.builder
                    .def_var(registers.lengths[1], array.cols.register);
                let own = self.array_in(var, &form)?;
                let memory = self.memory_of(&own)?;
                self.copy_into(memory, array.class, &array)?;
                Certainty::Valid
            }
        };
        let one = self.int(1).register;
        self.builder.def_var(registers.is_set, one);
        self.learn(var, certainty);
        Ok(())
    }

    fn write_through(
        &mut self,
        var: VarId,
        subscripts: &[Int],
        form: &Form,
        class: Class,
        value: Register,
    ) {
        self.store_word(word_of(var, field::PAYLOAD), value);
        if self.is_computed(var) {
            self.pass_subscripts(subscripts);
            self.call_runtime(runtime::store_place, var);
            return;
        }
        self.plan.note(var, |usage| usage.is_assigned = true);
        if let Form::Scalar {
            class: Class::Either,
            ..
        } = form
        {
            self.store_constant(word_of(var, field::EXTRA), (class == Class::Logical).into());
        }
        if self.certainty(var) == Certainty::Unknown {
            self.store_constant(word_of(var, field::FLAG), flag::VALID);
        }
    }

    /// Overwrites the old elements if they are unshared and as many, and else has the runtime allocate.
    fn replace_array(
        &mut self,
        var: VarId,
        subscripts: &[Int],
        form: &Form,
        array: &Array,
    ) -> Lowered<()> {
        let (allocate, done) = (self.builder.create_block(), self.builder.create_block());
        self.builder.set_cold_block(allocate);
        let state = self.word(I64, var, field::FLAG);
        let is_writable = self.compare_to(state, IntCC::Equal, flag::WRITABLE as i64);
        self.continue_if(is_writable, allocate);
        let own = self.array_in(var, form)?;
        for (old, new) in [
            (own.rows, array.rows),
            (own.cols, array.cols),
            (own.pages, array.pages),
        ] {
            if old.constant().is_none() {
                let same = self.ins().icmp(IntCC::Equal, old.register, new.register);
                self.continue_if(same, allocate);
            }
        }
        let memory = self.memory_of(&own)?;
        self.copy_into(memory, array.class, array)?;
        self.ins().jump(done, &[]);

        self.enter(allocate);
        let address = self.packed_address(array)?;
        self.pass_subscripts(subscripts);
        for (k, value) in [address, array.rows.register, array.cols.register]
            .into_iter()
            .enumerate()
        {
            self.store_word(word::VARS - 3 + k, value);
        }
        self.call_runtime(runtime::store_array, var);
        self.ins().jump(done, &[]);
        self.enter(done);
        Ok(())
    }

    pub fn assign_variable(&mut self, var: VarId, value: Operand) -> Lowered<()> {
        self.prepare(var, Vec::new(), value)
            .and_then(|prepared| self.commit(prepared))
    }

    /// Makes a variable unset: a local at the start of a call, or that of a loop without passes.
    pub fn unset(&mut self, var: VarId) {
        match self.plan.vars[var].form.clone() {
            _ if self.plan.place(var).is_some() => {
                self.store_constant(word_of(var, field::FLAG), flag::EMPTY_RANGE)
            }
            Some(form) => {
                let (is_set, zero) = (self.registers_of(var, &form).is_set, self.int(0).register);
                self.builder.def_var(is_set, zero);
            }
            None => {}
        }
        self.learn(var, Certainty::Unknown);
    }
}
