//! Reading variables in compiled code: places of the frame, whose words the runtime
//! fills, and locals of expanded functions.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{InstBuilder, StackSlotData, StackSlotKind, Type, Value as Register};

use super::array::{Array, Elements, MOST_ELEMENTS, Numeric};
use super::complex::Complex;
use super::emit::{Int, Lowered, Stop, require};
use super::form::{Class, Form, Lengths, small_whole};
use super::plan::{Key, Place, Step, VarId, field, flag, word, word_of};
use super::runtime;
use super::scalar::{Repr, Scalar};
use super::slice::Subscript;
use super::translator::{Certainty, Operand, Registers, Translator};
use crate::interp::code::Args;
use crate::interp::frame::Slot;
use crate::value::Value;

const ANY_LENGTH: (i64, i64) = (0, 1 << 48);

pub fn register_type(form: &Form) -> Type {
    if matches!(form, Form::Scalar { whole: false, .. } | Form::Complex) {
        F64
    } else {
        I64
    }
}

pub fn scalar_in(register: Register, class: Class, whole: bool) -> Scalar {
    Scalar {
        class,
        repr: if whole {
            Repr::Whole(Int::new(register, class.bounds()))
        } else {
            Repr::Float(register)
        },
    }
}

impl Translator<'_> {
    /// What the name in a slot stands for: a variable, or `None` for a function.
    pub fn variable(&mut self, slot: usize) -> Lowered<Option<Operand>> {
        let (instance, is_assigned) = (self.scope().instance, self.scope().code.is_assigned(slot));
        let operand = match self.scope().bound.get(&slot) {
            Some(bound) => bound.clone(),
            None if instance == 0 => Operand::Place(
                self.place(Place {
                    slot,
                    path: Vec::new(),
                }),
                Vec::new(),
            ),
            None if is_assigned => {
                Operand::Place(self.plan.var(Key::Local(instance, slot)), Vec::new())
            }
            None => return Ok(None),
        };
        match operand {
            Operand::Place(var, ref subscripts)
                if self.plan.vars[var].form == Some(Form::Absent) =>
            {
                self.check(var, subscripts, Certainty::Valid).map(|_| None)
            }
            operand => Ok(Some(operand)),
        }
    }

    /// The variable for a place. At its first use, its form takes in what the frame holds now.
    pub fn place(&mut self, place: Place) -> VarId {
        let key = Key::Place(place.clone());
        let is_new = self
            .plan
            .vars
            .get(&key)
            .is_none_or(|var| !var.usage.is_used);
        let var = self.plan.var(key);
        if is_new {
            let slot = self.interp.slot(place.slot);
            let is_shared = matches!(slot, Slot::Shared(_));
            let sample = self.sample(&place).map(|form| match form {
                // The other elements need not be like the first.
                Form::Scalar {
                    class: Class::Double,
                    ..
                } if place.is_computed() => Form::FLOAT,
                form => form,
            });
            let known = &mut self.plan.vars[var].form;
            *known = match (known.take(), sample) {
                (Some(known), Some(sample)) => Some(known.revised(sample)),
                (known, sample) => known.or(sample),
            };
            let is_shared = is_shared
                || self
                    .interp
                    .frame()
                    .code
                    .declared_shared
                    .contains(&place.slot);
            self.plan.note(var, |usage| {
                (usage.is_shared, usage.is_reloaded) = (is_shared, place.is_computed())
            });
        }
        var
    }

    /// The place is likely to hold the same number whenever the code is entered.
    fn is_fixed(&self, place: &Place) -> bool {
        let is_own = matches!(self.interp.slot(place.slot), Slot::Own(_));
        self.is_entry_sample
            && is_own
            && !place.is_computed()
            && self.interp.frame().code.is_settled(place.slot)
    }

    fn sample(&self, place: &Place) -> Option<Form> {
        let variable = self.interp.slot(place.slot).get();
        match variable
            .as_ref()
            .and_then(|variable| place.find(variable, &[0; word::MOST_ARGS]))
        {
            Some(&Value::Num(x))
                if let Some(n) = small_whole(x)
                    && self.is_fixed(place) =>
            {
                Some(Form::Constant(n))
            }
            Some(value) => Form::of(value),
            None => match place.path.last() {
                None => (!self.interp.frame().code.is_assigned(place.slot)).then_some(Form::Absent),
                Some(step) => matches!(step, Step::Captured(_)).then_some(Form::Absent),
            },
        }
    }

    /// A part of a place, with the subscripts of this step added.
    pub fn part(&mut self, var: VarId, step: Step, subscripts: Vec<Int>) -> Lowered<Operand> {
        require(subscripts.len() + 3 <= word::MOST_ARGS)?;
        let mut place = self.plan.place(var).ok_or(Stop::Unsupported)?.clone();
        place.path.push(step);
        Ok(Operand::Place(self.place(place), subscripts))
    }

    pub fn form(&self, var: VarId) -> Lowered<Form> {
        self.plan.vars[var].form.clone().ok_or_else(|| {
            let holds_other = |place: &Place| {
                let variable = self.interp.slot(place.slot).get();
                variable
                    .is_some_and(|variable| place.find(&variable, &[0; word::MOST_ARGS]).is_some())
            };
            if self.plan.place(var).is_some_and(holds_other) {
                Stop::Unsupported
            } else {
                Stop::Unreached
            }
        })
    }

    pub fn registers_of(&mut self, var: VarId, form: &Form) -> Registers {
        let builder = &mut self.emitter.builder;
        let mut declare = |kind| builder.declare_var(kind);
        let fresh = || Registers {
            value: declare(register_type(form)),
            imaginary: declare(F64),
            is_set: declare(I64),
            lengths: [declare(I64), declare(I64)],
        };
        // The form may widen during a pass, whose code is then thrown away.
        let key = 2 * var + usize::from(register_type(form) == F64);
        *self.registers.entry(key).or_insert_with(fresh)
    }

    pub fn is_computed(&self, var: VarId) -> bool {
        self.plan.place(var).is_some_and(Place::is_computed)
    }

    pub fn word(&mut self, kind: Type, var: VarId, field: usize) -> Register {
        let usage = self.plan.vars[var].usage;
        match usage.is_reloaded || usage.is_assigned {
            true => self.load_word(kind, word_of(var, field)),
            false => self.load_fixed_word(kind, word_of(var, field)),
        }
    }

    pub fn pass_subscripts(&mut self, subscripts: &[Int]) {
        for (k, subscript) in subscripts.iter().enumerate() {
            self.store_word(word::ARGS + k, subscript.register);
        }
    }

    /// Guards that the variable has its planned form, unless that is certain.
    pub fn check(&mut self, var: VarId, subscripts: &[Int], needed: Certainty) -> Lowered<Form> {
        let form = self.form(var)?;
        if self.is_computed(var) {
            self.pass_subscripts(subscripts);
            let is_expected = self.call_runtime(runtime::load_place, var);
            self.guard(is_expected);
        } else if self.certainty(var) >= needed {
            return Ok(form);
        }
        let holds = match self.plan.place(var).cloned() {
            None => {
                let is_set = self.registers_of(var, &form).is_set;
                self.builder.use_var(is_set)
            }
            Some(place) => {
                if !place.is_computed() {
                    self.hoist_check(var, needed);
                }
                let is_valid_now = self
                    .sample(&place)
                    .is_some_and(|now| form.join(&now).as_ref() == Some(&form));
                if is_valid_now && self.is_entry_sample && !place.is_computed() {
                    self.plan.note(var, |usage| usage.is_required = true);
                }
                let (state, mask) = (
                    self.word(I64, var, field::FLAG),
                    self.int(flag::VALID as i64).register,
                );
                match needed {
                    Certainty::Writable => {
                        self.compare_to(state, IntCC::Equal, flag::WRITABLE as i64)
                    }
                    _ => self.ins().band(state, mask),
                }
            }
        };
        self.guard(holds);
        self.learn(var, needed);
        Ok(form)
    }

    /// Asks for a check that each pass of a loop makes to be made once before the loop.
    fn hoist_check(&mut self, var: VarId, needed: Certainty) {
        let frame = &self.scopes[0];
        if let Some(open) = frame
            .loops
            .last()
            .filter(|open| frame.instance == 0 && open.branch_depth == frame.branch_depth)
        {
            self.plan.is_changed |=
                self.plan
                    .draft
                    .hoisted
                    .insert((open.stmt, var, needed == Certainty::Writable));
        }
    }

    /// Takes a scalar's register from its word, if compiled code keeps it in one.
    pub fn refresh(&mut self, var: VarId) {
        let known = self.plan.vars[var].clone();
        if let Some(form) = known
            .form
            .filter(|_| known.usage.is_assigned && self.plan.place(var).is_some())
        {
            let (value, variable) = (
                self.word(register_type(&form), var, field::PAYLOAD),
                self.registers_of(var, &form).value,
            );
            self.builder.def_var(variable, value);
            if form == Form::Complex {
                let (im, variable) = (
                    self.word(F64, var, field::EXTRA),
                    self.registers_of(var, &form).imaginary,
                );
                self.builder.def_var(variable, im);
            }
        }
    }

    pub fn lengths(&mut self, var: VarId, form: &Form) -> [Int; 3] {
        let planned: Lengths = match form {
            Form::Array { lengths, .. } => *lengths,
            Form::Container | Form::ComplexArray => [None; 3],
            _ => [Some(1); 3],
        };
        std::array::from_fn(|dim| match planned[dim] {
            Some(len) => self.int(len as i64),
            None if self.plan.place(var).is_some() => {
                Int::new(self.word(I64, var, field::LENGTHS + dim), ANY_LENGTH)
            }
            None => {
                let variable = self.registers_of(var, form).lengths[dim.min(1)];
                Int::new(self.builder.use_var(variable), ANY_LENGTH)
            }
        })
    }

    fn elements_address(&mut self, var: VarId, lengths: Lengths) -> Register {
        if self.plan.place(var).is_some() {
            return self.word(I64, var, field::PAYLOAD);
        }
        let room = lengths
            .iter()
            .try_fold(1, |count, len| Some(count * (*len)?))
            .unwrap_or(MOST_ELEMENTS as usize);
        let data = StackSlotData::new(
            StackSlotKind::ExplicitSlot,
            8 * room.clamp(1, MOST_ELEMENTS as usize) as u32,
            3,
        );
        let builder = &mut self.emitter.builder;
        let slot = *self
            .storage
            .entry(var)
            .or_insert_with(|| builder.create_sized_stack_slot(data));
        self.ins().stack_addr(I64, slot, 0)
    }

    pub fn array_in(&mut self, var: VarId, form: &Form) -> Lowered<Array> {
        let Form::Array {
            class,
            lengths,
            is_spaced,
        } = *form
        else {
            return Err(Stop::Unsupported);
        };
        let (address, lengths) = (self.elements_address(var, lengths), self.lengths(var, form));
        let mut array = self.packed(class, address, lengths);
        if let (Elements::Stored(memory), true) = (&mut array.elements, is_spaced) {
            memory.col_step = Int::new(self.word(I64, var, field::COLUMN_STEP), ANY_LENGTH);
            memory.is_packed = false;
        }
        Ok(array)
    }

    /// The variable's value. A container or a handle stays a place.
    pub fn read(&mut self, var: VarId, subscripts: Vec<Int>) -> Lowered<Operand> {
        let form = self.check(var, &subscripts, Certainty::Valid)?;
        let is_place = self.plan.place(var).is_some();
        let is_in_register =
            !is_place || self.plan.vars[var].usage.is_assigned && self.scopes[0].instance == 0;
        let registers = self.registers_of(var, &form);
        let counted = self.counted_bounds.get(&var).copied();
        let mut part = |variable, field| match is_in_register {
            true => self.builder.use_var(variable),
            false => self.word(register_type(&form), var, field),
        };
        Ok(match form {
            Form::Constant(n) => self.number(n as f64).into(),
            Form::Scalar {
                class: Class::Double,
                whole: true,
            } if let Some(bounds) = counted => {
                Scalar::whole(Int::new(part(registers.value, field::PAYLOAD), bounds)).into()
            }
            Form::Scalar { class, whole } => {
                scalar_in(part(registers.value, field::PAYLOAD), class, whole).into()
            }
            Form::Complex => Operand::Complex(Complex {
                re: part(registers.value, field::PAYLOAD),
                im: part(registers.imaginary, field::EXTRA),
            }),
            Form::Array { .. } => Operand::Numeric(Numeric::Array(self.array_in(var, &form)?)),
            Form::Diagonal(size) => {
                let full = Form::packed(Class::Double, [size, size, 1].map(Some));
                Operand::Diagonal(self.array_in(var, &full)?)
            }
            _ => Operand::Place(var, subscripts),
        })
    }

    /// The variable's array, for writing to its elements.
    pub fn writable(&mut self, var: VarId, subscripts: &[Int]) -> Lowered<Array> {
        require(matches!(self.form(var)?, Form::Array { .. }))?;
        let needed = if self.plan.place(var).is_some() {
            Certainty::Writable
        } else {
            Certainty::Valid
        };
        self.plan.note(var, |usage| usage.is_written = true);
        let form = self.check(var, subscripts, needed)?;
        self.array_in(var, &form)
    }

    /// The address of `array(args)`, which must be one element of a complex array.
    pub fn complex_element(
        &mut self,
        var: VarId,
        path: &[Int],
        args: &Args,
        needed: Certainty,
    ) -> Lowered<Register> {
        self.plan.note(var, |usage| {
            usage.is_written |= needed == Certainty::Writable
        });
        let form = self.check(var, path, needed)?;
        let (address, lengths) = (
            self.word(I64, var, field::PAYLOAD),
            self.lengths(var, &form),
        );
        let subscripts = self.subscripts(args, lengths)?;
        require(!subscripts.is_empty())?;
        let mut position = self.int(0);
        for (dim, subscript) in subscripts.iter().enumerate().rev() {
            let Subscript::Value(Numeric::Scalar(scalar)) = subscript else {
                return Err(Stop::Unsupported);
            };
            let (own, len) = (
                self.position_of(*scalar)?,
                self.extent(lengths, dim, subscripts.len()),
            );
            let (own, skipped) = (self.guard_position(own, len), self.mul(position, len));
            position = self.add(skipped, own);
        }
        let parts = self.add(position, position);
        self.gain(50);
        Ok(self.advanced(Class::Double, address, parts))
    }
}
