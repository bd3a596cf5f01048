//! Scalars in registers, and the operators on them.
//!
//! A double that is known to be whole is held as an integer. That is only done where the integer
//! result is exactly the floating-point one: below 2^53, and never where that would be -0.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F32, F64, I8, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value as Register};

use super::emit::{Emitter, Int, Lowered, Stop, require};
use super::form::{Class, Form};
use crate::ops;
use crate::syntax::{BinaryOp, UnaryOp};
use crate::value::Kind;

pub const EXACT: (i64, i64) = (-1 << 52, 1 << 52);
/// Added before truncation, this rounds halves away from zero.
const ALMOST_HALF: f64 = 0.499_999_999_999_999_94;

#[derive(Clone, Copy, Debug)]
pub enum Repr {
    Float(Register),
    Whole(Int),
    /// The byte that a comparison gives.
    Bit(Register),
}

#[derive(Clone, Copy, Debug)]
pub struct Scalar {
    pub class: Class,
    pub repr: Repr,
}

impl Scalar {
    pub fn float(x: Register) -> Scalar {
        Scalar {
            class: Class::Double,
            repr: Repr::Float(x),
        }
    }

    pub fn whole(n: Int) -> Scalar {
        Scalar {
            class: Class::Double,
            repr: Repr::Whole(n),
        }
    }

    pub fn bit(truth: Register) -> Scalar {
        Scalar {
            class: Class::Logical,
            repr: Repr::Bit(truth),
        }
    }

    pub fn constant(self) -> Option<i64> {
        match self.repr {
            Repr::Whole(n) => n.constant(),
            _ => None,
        }
    }
}

extern "C" fn real_power(x: f64, y: f64) -> f64 {
    ops::real_power(x, y)
}

/// The class of arithmetic between two classes.
pub fn promoted(a: Class, b: Class) -> Lowered<Class> {
    a.kind()
        .promote(b.kind())
        .and_then(Class::of_kind)
        .ok_or(Stop::Unsupported)
}

impl Emitter<'_> {
    pub fn number(&mut self, x: f64) -> Scalar {
        let whole = self.int(x as i64);
        match whole.is_within(EXACT) && (x as i64 as f64).to_bits() == x.to_bits() {
            true => Scalar::whole(whole),
            false => Scalar::float(self.ins().f64const(x)),
        }
    }

    pub fn logical(&mut self, truth: bool) -> Scalar {
        Scalar {
            class: Class::Logical,
            repr: Repr::Whole(self.int(truth.into())),
        }
    }

    /// The narrowest form of variable that should hold the scalar.
    pub fn form_of(&self, scalar: Scalar) -> Form {
        let whole = match scalar.repr {
            Repr::Float(_) => false,
            Repr::Whole(n) => {
                n.is_within(scalar.class.bounds()) || !self.is_careful && n.constant().is_none()
            }
            Repr::Bit(_) => true,
        };
        Form::Scalar {
            class: scalar.class,
            whole,
        }
    }

    pub fn float_of(&mut self, scalar: Scalar) -> Register {
        match (scalar.repr, self.whole_of(scalar)) {
            (Repr::Float(x), _) => x,
            (_, Some(n)) if let Some(n) = n.constant() => self.ins().f64const(n as f64),
            (_, n) => {
                let n = n.expect("only floats are not whole");
                self.ins().fcvt_from_sint(F64, n.register)
            }
        }
    }

    pub fn whole_of(&mut self, scalar: Scalar) -> Option<Int> {
        match scalar.repr {
            Repr::Float(_) => None,
            Repr::Whole(n) => Some(n),
            Repr::Bit(truth) => Some(Int::new(self.ins().uextend(I64, truth), (0, 1))),
        }
    }

    /// Guards that the scalar is a small whole number, and not -0.
    pub fn guard_whole(&mut self, scalar: Scalar) -> Int {
        self.guard_whole_within(scalar, Class::Double.bounds())
    }

    pub fn guard_whole_within(&mut self, scalar: Scalar, bounds: (i64, i64)) -> Int {
        let n = self.whole_of(scalar).unwrap_or_else(|| {
            let x = self.float_of(scalar);
            let n = self.ins().fcvt_to_sint_sat(I64, x);
            let back = self.ins().fcvt_from_sint(F64, n);
            let [x, back] =
                [x, back].map(|float| self.ins().bitcast(I64, MemFlagsData::new(), float));
            let same = self.ins().icmp(IntCC::Equal, x, back);
            self.guard(same);
            Int::new(n, (i64::MIN, i64::MAX))
        });
        self.guard_within(n, bounds)
    }

    /// The position from 0 that a subscript names. It is not checked against any length.
    pub fn position_of(&mut self, subscript: Scalar) -> Lowered<Int> {
        require(!matches!(subscript.class, Class::Logical | Class::Either))?;
        let n = self
            .whole_of(subscript)
            .unwrap_or_else(|| self.guard_whole(subscript));
        if let Class::Char(_) = subscript.class {
            self.guard_differs(n, b':'.into());
        }
        Ok(self.offset(n, -1))
    }

    /// Whether `if` takes its branch, as a byte.
    pub fn truth_of(&mut self, scalar: Scalar) -> Register {
        match scalar.repr {
            Repr::Bit(truth) => truth,
            Repr::Whole(n) if let Some(n) = n.constant() => {
                self.ins().iconst(I8, i64::from(n != 0))
            }
            Repr::Whole(n) => self.compare_to(n.register, IntCC::NotEqual, 0),
            Repr::Float(x) => {
                let (x, zero) = (self.guard_not_nan(x), self.ins().f64const(0.0));
                self.ins().fcmp(FloatCC::NotEqual, x, zero)
            }
        }
    }

    pub fn round(&mut self, x: Register) -> Register {
        let half = self.ins().f64const(ALMOST_HALF);
        let half = self.ins().fcopysign(half, x);
        let nudged = self.ins().fadd(x, half);
        self.ins().trunc(nudged)
    }

    /// The same number in another class.
    pub fn convert(&mut self, scalar: Scalar, class: Class) -> Lowered<Scalar> {
        let repr = match class {
            Class::Double => match self.whole_of(scalar) {
                Some(n) if n.is_within(EXACT) => Repr::Whole(n),
                _ => Repr::Float(self.float_of(scalar)),
            },
            Class::Single if scalar.class == Class::Single => scalar.repr,
            Class::Single => {
                let x = self.float_of(scalar);
                let narrow = self.ins().fdemote(F32, x);
                Repr::Float(self.ins().fpromote(F64, narrow))
            }
            Class::Logical => Repr::Bit(self.truth_of(scalar)),
            Class::Char(_) if matches!(scalar.class, Class::Char(_)) => scalar.repr,
            Class::Char(_) | Class::Either => return Err(Stop::Unsupported),
            Class::Integer(_) => {
                let n = self.whole_of(scalar).unwrap_or_else(|| {
                    let x = self.float_of(scalar);
                    let rounded = self.round(x);
                    Int::new(
                        self.ins().fcvt_to_sint_sat(I64, rounded),
                        (i64::MIN, i64::MAX),
                    )
                });
                if class.is_wide() {
                    let repr = Repr::Whole(self.guard_within(n, class.bounds()));
                    return Ok(Scalar { class, repr });
                }
                let (least, most) = class.bounds();
                let (least, most) = (self.int(least), self.int(most));
                let raised = self.max(n, least);
                Repr::Whole(self.min(raised, most))
            }
        };
        Ok(Scalar { class, repr })
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Scalar) -> Lowered<Scalar> {
        let class = promoted(operand.class, Class::Double)?;
        match op {
            UnaryOp::Transpose | UnaryOp::Adjoint => Ok(operand),
            UnaryOp::Plus => self.convert(operand, class),
            UnaryOp::Not => {
                let truth = self.truth_of(operand);
                Ok(Scalar::bit(self.compare_to(truth, IntCC::Equal, 0)))
            }
            UnaryOp::Negate if class.is_wide() => {
                let zero = self.number(0.0);
                self.binary(BinaryOp::Sub, zero, operand)
            }
            UnaryOp::Negate if let Some(n) = operand.constant() => {
                let negated = self.number(-(n as f64));
                self.convert(negated, class)
            }
            UnaryOp::Negate => {
                let x = self.float_of(operand);
                let negated = Scalar::float(self.ins().fneg(x));
                self.convert(negated, class)
            }
        }
    }

    pub fn binary(&mut self, op: BinaryOp, a: Scalar, b: Scalar) -> Lowered<Scalar> {
        let op = op.elementwise();
        let (a, b) = match promoted(a.class, b.class) {
            Ok(Class::Single) if !matches!(op, BinaryOp::And | BinaryOp::Or) => (
                self.convert(a, Class::Single)?,
                self.convert(b, Class::Single)?,
            ),
            _ => (a, b),
        };
        if op.is_comparison() {
            return Ok(self.comparison(op, a, b));
        }
        let class = promoted(a.class, b.class)?;
        if let BinaryOp::And | BinaryOp::Or = op {
            let (a, b) = (self.truth_of(a), self.truth_of(b));
            return Ok(Scalar::bit(if op == BinaryOp::And {
                self.ins().band(a, b)
            } else {
                self.ins().bor(a, b)
            }));
        }
        require(!class.kind().is_integer() || op != BinaryOp::Pow)?;
        if class.is_wide() {
            let result = self.wide_arithmetic(op, a, b)?;
            return self.convert(Scalar::whole(result), class);
        }
        let exact = match (self.whole_of(a), self.whole_of(b)) {
            (Some(a), Some(b)) => self.whole_arithmetic(op, a, b),
            _ => None,
        };
        let result = match exact {
            Some(result) => result,
            None => Scalar::float(self.float_arithmetic(op, a, b)),
        };
        self.convert(result, class)
    }

    fn comparison(&mut self, op: BinaryOp, a: Scalar, b: Scalar) -> Scalar {
        let (on_integers, on_floats) = match op {
            BinaryOp::Lt => (IntCC::SignedLessThan, FloatCC::LessThan),
            BinaryOp::Le => (IntCC::SignedLessThanOrEqual, FloatCC::LessThanOrEqual),
            BinaryOp::Gt => (IntCC::SignedGreaterThan, FloatCC::GreaterThan),
            BinaryOp::Ge => (IntCC::SignedGreaterThanOrEqual, FloatCC::GreaterThanOrEqual),
            BinaryOp::Eq => (IntCC::Equal, FloatCC::Equal),
            _ => (IntCC::NotEqual, FloatCC::NotEqual),
        };
        let is_wide = a.class.is_wide() || b.class.is_wide();
        if let (Some(a), Some(b), false) = (a.constant(), b.constant(), is_wide)
            && let Some(crate::value::Value::Bool(truth)) = ops::scalar(op, a as f64, b as f64)
        {
            return self.logical(truth);
        }
        Scalar::bit(match (self.whole_of(a), self.whole_of(b)) {
            (Some(a), Some(b)) => self.ins().icmp(on_integers, a.register, b.register),
            (m, n) => {
                if let Some(whole) = m.or(n) {
                    self.guard_within(whole, EXACT);
                }
                let (x, y) = (self.float_of(a), self.float_of(b));
                self.ins().fcmp(on_floats, x, y)
            }
        })
    }

    /// Fractions, overflow and the quotients of negative numbers are left to the tree-walker.
    fn wide_arithmetic(&mut self, op: BinaryOp, a: Scalar, b: Scalar) -> Lowered<Int> {
        let (_, most) = Class::Integer(Kind::I64).bounds();
        let [m, n] = [a, b].map(|x| self.guard_whole_within(x, (-most, most)));
        Ok(match op {
            BinaryOp::Add => self.add(m, n),
            BinaryOp::Sub => self.sub(m, n),
            BinaryOp::Mul => {
                let (product, overflows) = self.ins().smul_overflow(m.register, n.register);
                let fits = self.compare_to(overflows, IntCC::Equal, 0);
                self.guard(fits);
                Int::new(product, (i64::MIN, i64::MAX))
            }
            _ => {
                require(op == BinaryOp::Div && a.class.is_wide() && m.most >= 0 && n.most > 0)?;
                let (m, n) = (
                    self.guard_within(m, (0, most)),
                    self.guard_within(n, (1, most)),
                );
                let one = self.int(1).register;
                let half = self.ins().ushr(n.register, one);
                let nudged = self.ins().iadd(m.register, half);
                Int::new(self.ins().udiv(nudged, n.register), (0, most))
            }
        })
    }

    fn whole_arithmetic(&mut self, op: BinaryOp, a: Int, b: Int) -> Option<Scalar> {
        if let (Some(a), Some(b)) = (a.constant(), b.constant()) {
            return Some(self.number(ops::scalar(op, a as f64, b as f64)?.as_f64()?));
        }
        let result = match op {
            BinaryOp::Add => self.add(a, b),
            BinaryOp::Sub => self.sub(a, b),
            BinaryOp::Mul => self.whole_product(a, b)?,
            BinaryOp::Pow if b.is(2) => self.whole_product(a, a)?,
            _ => return None,
        };
        result.is_within(EXACT).then_some(Scalar::whole(result))
    }

    fn whole_product(&mut self, a: Int, b: Int) -> Option<Int> {
        let mut product = self.mul(a, b);
        let meets =
            |zero: Int, negative: Int| zero.least <= 0 && zero.most >= 0 && negative.least < 0;
        let may_be_negative_zero = a.register != b.register && (meets(a, b) || meets(b, a));
        let may_overflow = product.least == i64::MIN || product.most == i64::MAX;
        if may_overflow || self.is_careful && (may_be_negative_zero || !product.is_within(EXACT)) {
            return None;
        }
        if !product.is_within(EXACT) {
            product = self.guard_within(product, Class::Double.bounds());
        }
        if may_be_negative_zero {
            let signs = self.ins().bor(a.register, b.register);
            let has_no_negative = self.compare_to(signs, IntCC::SignedGreaterThanOrEqual, 0);
            let is_nonzero = self.compare_to(product.register, IntCC::NotEqual, 0);
            let is_safe = self.ins().bor(has_no_negative, is_nonzero);
            self.guard(is_safe);
        }
        Some(product)
    }

    pub fn divide(&mut self, x: Register, divisor: Scalar) -> Register {
        // Halving and the like are exact, and multiplying is faster.
        if let Some(n) = divisor
            .constant()
            .filter(|n| n.unsigned_abs().is_power_of_two())
        {
            let reciprocal = self.ins().f64const(1.0 / n as f64);
            return self.ins().fmul(x, reciprocal);
        }
        let y = self.float_of(divisor);
        self.ins().fdiv(x, y)
    }

    fn float_arithmetic(&mut self, op: BinaryOp, a: Scalar, b: Scalar) -> Register {
        let (x, y) = (self.float_of(a), self.float_of(b));
        match op {
            BinaryOp::Add => self.ins().fadd(x, y),
            BinaryOp::Sub => self.ins().fsub(x, y),
            BinaryOp::Mul => self.ins().fmul(x, y),
            BinaryOp::Div => self.divide(x, b),
            BinaryOp::LeftDiv => self.divide(y, a),
            _ if b.constant() == Some(2) => self.ins().fmul(x, x),
            _ => {
                let power = self.call_host(real_power as *const (), &[x, y], F64);
                self.guard_not_nan(power)
            }
        }
    }
}
