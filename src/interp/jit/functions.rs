//! The library functions that are written out in machine code, because they are exact by
//! definition: rounding, remainders, extremes and sums from left to right.

use super::array::{Array, Numeric};
use super::emit::{Emitter, Int, Lowered, MOST_UNROLLED, Stop, require};
use super::form::Class;
use super::runtime::kernels;
use super::scalar::{Scalar, promoted};
use crate::interp::builtin::Native;
use crate::ops::Kernel;
use crate::syntax::BinaryOp;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I8};
use cranelift_codegen::ir::{InstBuilder, Value as Register};

/// Whether the function gives a single or an integer what it gives a double, in that class.
pub fn keeps_class(name: &str, class: Class, arity: usize) -> bool {
    match (name, arity) {
        ("abs" | "floor" | "ceil" | "fix" | "round", 1) | ("min" | "max", 2) => {
            matches!(class, Class::Single | Class::Integer(_))
        }
        ("sqrt" | "exp" | "log" | "sin" | "cos" | "tanh", 1) => class == Class::Single,
        ("mod" | "rem", 2) => matches!(class, Class::Integer(_)),
        _ => false,
    }
}

impl Emitter<'_> {
    fn call_kernel(&mut self, kernel: Kernel, args: &[Scalar]) -> Lowered<Scalar> {
        let mut passed: Vec<Register> = args.iter().map(|&arg| self.float_of(arg)).collect();
        let (adapter, function, result) = match (kernel, args.len()) {
            (Kernel::Unary(f), 1) => (kernels::unary as *const (), f as *const (), F64),
            (Kernel::Binary(f), 2) => (kernels::binary as *const (), f as *const (), F64),
            (Kernel::Predicate(f), 1) => (kernels::predicate as *const (), f as *const (), I8),
            _ => return Err(Stop::Unsupported),
        };
        passed.push(self.address(function));
        let value = self.call_host(adapter, &passed, result);
        Ok(if result == I8 {
            Scalar::bit(value)
        } else {
            Scalar::float(self.guard_not_nan(value))
        })
    }

    pub fn function_of_one(&mut self, native: Native, arg: Scalar) -> Lowered<Scalar> {
        let (x, whole) = (self.float_of(arg), self.whole_of(arg));
        let rounded = match (*native.name, whole) {
            ("floor" | "ceil" | "fix" | "round", Some(n)) => return Ok(Scalar::whole(n)),
            ("floor", _) => self.ins().floor(x),
            ("ceil", _) => self.ins().ceil(x),
            ("fix", _) => self.ins().trunc(x),
            ("round", _) => self.round(x),
            ("abs", Some(n)) => {
                return Ok(Scalar::whole(Int::new(
                    self.ins().iabs(n.register),
                    (0, n.least.abs().max(n.most.abs()).max(1)),
                )));
            }
            ("abs", _) => return Ok(Scalar::float(self.ins().fabs(x))),
            ("isnan", _) => return Ok(Scalar::bit(self.ins().fcmp(FloatCC::Unordered, x, x))),
            ("sqrt", _) => {
                let root = self.ins().sqrt(x);
                return Ok(Scalar::float(self.guard_not_nan(root)));
            }
            _ => return self.call_kernel(native.builtin.kernel.ok_or(Stop::Unsupported)?, &[arg]),
        };
        let rounded = Scalar::float(rounded);
        Ok(if self.is_careful {
            rounded
        } else {
            Scalar::whole(self.guard_whole(rounded))
        })
    }

    pub fn function_of_two(&mut self, native: Native, a: Scalar, b: Scalar) -> Lowered<Scalar> {
        let name = *native.name;
        let (x, y) = (self.float_of(a), self.float_of(b));
        Ok(match (name, self.whole_of_pair(a, b)) {
            ("max", [Some(a), Some(b)]) => Scalar::whole(self.max(a, b)),
            ("min", [Some(a), Some(b)]) => Scalar::whole(self.min(a, b)),
            ("max" | "min", _) => {
                let relation = if name == "max" {
                    FloatCC::GreaterThanOrEqual
                } else {
                    FloatCC::LessThanOrEqual
                };
                let (y, keeps_first) = (self.guard_not_nan(y), self.ins().fcmp(relation, x, y));
                Scalar::float(self.ins().select(keeps_first, x, y))
            }
            _ => return self.remainder_or_kernel(native, a, b, [x, y]),
        })
    }

    /// A function that [`keeps_class`], of arguments that are first converted to that class.
    pub fn function_in_class(
        &mut self,
        native: Native,
        class: Class,
        args: &[Scalar],
    ) -> Lowered<Scalar> {
        let args: Vec<Scalar> = args
            .iter()
            .map(|&arg| self.convert(arg, class))
            .collect::<Lowered<_>>()?;
        let result = match args[..] {
            [x] => self.function_of_one(native, x)?,
            [a, b] => self.function_of_two(native, a, b)?,
            _ => return Err(Stop::Unsupported),
        };
        require(!class.is_wide() || self.whole_of(result).is_some())?;
        self.convert(result, class)
    }

    /// `idivide`, by a positive whole number.
    pub fn truncated_quotient(&mut self, class: Class, a: Scalar, b: Scalar) -> Lowered<Scalar> {
        let (least, most) = class.bounds();
        let dividend = self.guard_whole_within(a, (least, most));
        let divisor = self.guard_whole_within(b, (1, most));
        let quotient = self.ins().sdiv(dividend.register, divisor.register);
        self.convert(Scalar::whole(Int::new(quotient, (least, most))), class)
    }

    fn whole_of_pair(&mut self, a: Scalar, b: Scalar) -> [Option<Int>; 2] {
        [a, b].map(|scalar| self.whole_of(scalar))
    }

    /// A positive whole divisor leaves no rounding to forgive.
    fn remainder_or_kernel(
        &mut self,
        native: Native,
        a: Scalar,
        b: Scalar,
        [x, y]: [Register; 2],
    ) -> Lowered<Scalar> {
        let [dividend, divisor] = self.whole_of_pair(a, b);
        let is_hopeful = !self.is_careful;
        let divisor = divisor.filter(|n| n.least > 0 || is_hopeful && n.most > 0);
        let (name @ ("mod" | "rem"), Some(divisor)) = (*native.name, divisor) else {
            return self.call_kernel(native.builtin.kernel.ok_or(Stop::Unsupported)?, &[a, b]);
        };
        let divisor = self.guard_within(divisor, (1, divisor.most));
        let bounds = (0, (divisor.most - 1).max(1));
        Ok(match dividend {
            // `rem` of a negative number may be -0.
            Some(n) if name == "mod" || n.least >= 0 || is_hopeful => {
                let n = if name == "rem" {
                    self.guard_within(n, (0, n.most.max(0)))
                } else {
                    n
                };
                if divisor.constant().is_some_and(|d| d.count_ones() == 1) {
                    let mask = self.offset(divisor, -1).register;
                    return Ok(Scalar::whole(Int::new(
                        self.ins().band(n.register, mask),
                        bounds,
                    )));
                }
                let rest = self.ins().srem(n.register, divisor.register);
                let (wrapped, is_negative) = (
                    self.ins().iadd(rest, divisor.register),
                    self.compare_to(rest, IntCC::SignedLessThan, 0),
                );
                Scalar::whole(Int::new(
                    self.ins().select(is_negative, wrapped, rest),
                    bounds,
                ))
            }
            _ => {
                let quotient = self.divide(x, b);
                let whole = if name == "mod" {
                    self.ins().floor(quotient)
                } else {
                    self.ins().trunc(quotient)
                };
                let taken = self.ins().fmul(y, whole);
                let rest = self.ins().fsub(x, taken);
                let signed = if name == "mod" {
                    self.ins().fabs(rest)
                } else {
                    self.ins().fcopysign(rest, x)
                };
                Scalar::float(signed)
            }
        })
    }

    /// The bit operations on whole numbers from 0. Doubles must fit in 32 bits.
    pub fn bit_operation(&mut self, name: &str, a: Scalar, b: Scalar) -> Option<Scalar> {
        let class = if name == "bitshift" {
            a.class
        } else {
            promoted(a.class, b.class).ok()?
        };
        let is_unsigned =
            |class: Class| matches!(class, Class::Integer(_)) && class.bounds().0 == 0;
        let is_plain = |x: Scalar| {
            is_unsigned(x.class)
                || x.class == Class::Double && (!self.is_careful || x.constant().is_some())
        };
        let longest = if class.is_wide() { 62 } else { 20 };
        let by = b.constant().filter(|by| by.abs() < longest);
        if !is_plain(a) || !is_plain(b) || name == "bitshift" && by.is_none() {
            return None;
        }
        let most = if class == Class::Double {
            u32::MAX.into()
        } else {
            class.bounds().1
        };
        // The bits that a wide integer shifts past its bounds must not be lost.
        let largest = match by {
            Some(by @ 1..) if name == "bitshift" && class.is_wide() => most >> by,
            _ => most,
        };
        let mut operand = |x: Scalar| self.guard_whole_within(x, (0, largest)).register;
        let x = operand(a);
        let (bits, most) = match (name, by) {
            ("bitshift", Some(by)) => {
                let count = self.int(by.abs()).register;
                let shifted = if by < 0 {
                    self.ins().ushr(x, count)
                } else {
                    self.ins().ishl(x, count)
                };
                let kept = self.int(if class == Class::Double {
                    (1 << 52) - 1
                } else {
                    most
                });
                (self.ins().band(shifted, kept.register), kept.most)
            }
            _ => {
                let y = operand(b);
                (
                    match name {
                        "bitand" => self.ins().band(x, y),
                        "bitor" => self.ins().bor(x, y),
                        _ => self.ins().bxor(x, y),
                    },
                    most,
                )
            }
        };
        Some(Scalar {
            class,
            ..Scalar::whole(Int::new(bits, (0, most)))
        })
    }

    /// Folds each vector along `dim` from left to right. Gives one array for each accumulator.
    fn reduce(
        &mut self,
        array: Array,
        dim: usize,
        starts: &[f64],
        step: impl Fn(&mut Emitter, Register, Int, Vec<Register>) -> Vec<Register> + 'static,
    ) -> Lowered<Vec<Numeric>> {
        self.small_count(&array)?;
        let (one, along, starts) = (self.int(1), [array.rows, array.cols][dim], starts.to_vec());
        let size = if dim == 0 {
            [one, array.cols]
        } else {
            [array.rows, one]
        };
        let accumulators = starts.len();
        let lane = move |e: &mut Emitter, row, col| {
            let starts = starts
                .iter()
                .map(|&start| e.ins().f64const(start))
                .collect();
            e.fold(along, MOST_UNROLLED, starts, &mut |e, k, totals| {
                let element = if dim == 0 {
                    e.element(&array, k, col)?
                } else {
                    e.element(&array, row, k)?
                };
                let x = e.float_of(element);
                Ok(step(e, x, k, totals))
            })
        };
        if size.iter().all(|len| len.is(1)) {
            let first = self.int(0);
            return Ok(lane(self, first, first)?
                .into_iter()
                .map(|total| Numeric::Scalar(Scalar::float(total)))
                .collect());
        }
        require(accumulators == 1)?;
        Ok(vec![self.build(
            Class::Double,
            size,
            move |e, row, col| Ok(Scalar::float(lane(e, row, col)?[0])),
        )?])
    }

    /// `sum`, `prod`, `mean`, `any`, `all`, `min` and `max` of an array without NaN.
    pub fn reduction(
        &mut self,
        name: &'static str,
        value: Numeric,
        dim: Option<usize>,
        count: usize,
    ) -> Lowered<Vec<Numeric>> {
        let array = self.matrix_of(value)?;
        let is_extreme = matches!(name, "min" | "max");
        require(array.class == Class::Double || array.class == Class::Logical && !is_extreme)?;
        require(count == 1 || is_extreme && count == 2)?;
        let dim = dim.unwrap_or(usize::from(array.rows.is(1)));
        let [along, across] = if dim == 0 {
            [array.rows, array.cols]
        } else {
            [array.cols, array.rows]
        };
        // Empty arrays and a matrix that turns out to be a row have rules of their own.
        if !matches!(name, "sum" | "any") || !across.is(1) {
            self.guard_differs(along, 0);
        }
        if dim == 0 && !across.is(1) && along.constant().is_none() {
            self.guard_differs(along, 1);
        }
        let starts = match name {
            "prod" | "all" => &[1.0][..],
            "min" => &[f64::INFINITY, 1.0][..count],
            "max" => &[f64::NEG_INFINITY, 1.0][..count],
            _ => &[0.0],
        };
        let mut totals = self.reduce(array, dim, starts, move |e, x, k, totals| match name {
            "prod" => vec![e.ins().fmul(totals[0], x)],
            "any" | "all" => {
                let truth = e.truth_of(Scalar::float(x));
                let settled = e.ins().f64const(if name == "any" { 1.0 } else { 0.0 });
                let [yes, no] = if name == "any" {
                    [settled, totals[0]]
                } else {
                    [totals[0], settled]
                };
                vec![e.ins().select(truth, yes, no)]
            }
            "min" | "max" => {
                let relation = if name == "max" {
                    FloatCC::GreaterThan
                } else {
                    FloatCC::LessThan
                };
                let (x, is_better) = (e.guard_not_nan(x), e.ins().fcmp(relation, x, totals[0]));
                let ordinal = Scalar::whole(e.offset(k, 1));
                let news = [x, e.float_of(ordinal)];
                totals
                    .into_iter()
                    .zip(news)
                    .map(|(old, new)| e.ins().select(is_better, new, old))
                    .collect()
            }
            _ => vec![e.ins().fadd(totals[0], x)],
        })?;
        let first = totals.remove(0);
        totals.insert(
            0,
            match name {
                "mean" => {
                    self.operate(BinaryOp::Div, first, Numeric::Scalar(Scalar::whole(along)))?
                }
                "any" | "all" => {
                    self.map(Class::Logical, first, |e, x| e.convert(x, Class::Logical))?
                }
                _ => first,
            },
        );
        Ok(totals)
    }

    /// Whether `if` takes its branch.
    pub fn all_true(&mut self, value: Numeric) -> Lowered<Scalar> {
        match value {
            Numeric::Scalar(scalar) => Ok(scalar),
            array => self.reduction("all", array, None, 1)?[0].scalar(),
        }
    }

    /// The size in the arguments of `zeros` and its kin.
    pub fn asked_size(&mut self, args: &[Numeric]) -> Lowered<[Int; 2]> {
        let mut lengths = Vec::new();
        for arg in args {
            let array = self.matrix_of(arg.clone())?;
            require(
                array.class == Class::Double
                    && array.rows.is(1)
                    && (array.cols.is(1) || array.cols.is(2) && args.len() == 1),
            )?;
            self.for_each(array.rows, array.cols, &mut |e, row, col| {
                let len = e.element(&array, row, col).map(|len| e.guard_whole(len))?;
                lengths.push(e.guard_within(len, (0, i32::MAX.into())));
                Ok(())
            })?;
        }
        match lengths[..] {
            [] => Ok([self.int(1); 2]),
            [side] => Ok([side; 2]),
            [rows, cols] => Ok([rows, cols]),
            _ => Err(Stop::Unsupported),
        }
    }
}
