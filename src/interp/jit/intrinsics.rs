//! Library functions in compiled code.
//!
//! Most run as the tree-walker runs them: through their scalar kernel or their declaration. Only
//! what is exact by definition is written out: sizes, rounding, comparisons and plain sums.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I8};
use cranelift_codegen::ir::{InstBuilder, Value as Register};

use super::array::{Array, Numeric};
use super::complex::Complex;
use super::emit::{Emitter, Int, Lowered, MOST_UNROLLED, Stop, require};
use super::form::{Class, Form};
use super::plan::{LibraryCall, word};
use super::runtime::{self, kernels};
use super::scalar::Scalar;
use super::translator::{Certainty, Operand, Translator};
use crate::interp::builtin::Native;
use crate::interp::code::Callee;
use crate::ops::Kernel;
use crate::syntax::{BinaryOp, UnaryOp};
use crate::value::Kind;

const CONSTANTS: [&str; 12] = [
    "pi", "e", "Inf", "inf", "NaN", "nan", "eps", "realmax", "realmin", "flintmax", "true", "false",
];

/// The functions that the tree-walker replays after a failed guard instead of running them again.
pub const DRAWS: [&str; 3] = ["rand", "randn", "randi"];

/// The size that a library function's result is expected to have. The runtime checks it.
#[derive(Clone, Copy)]
enum Size {
    Scalar,
    /// A scalar, provided that every argument is a vector.
    OfVectors,
    OfArgument(usize),
    /// That of `a \ b`.
    Solution,
    /// That of `a / b`.
    Quotient,
    /// Given by constant arguments from this one on, as in `rand (1, 3)`.
    Asked(usize),
}

/// The functions without effects that compiled code calls through their declarations.
fn expected_result(name: &str) -> Option<(Class, Size)> {
    Some(match name {
        "norm" | "det" | "trace" | "nnz" | "nchoosek" | "rank" | "cond" => {
            (Class::Double, Size::Scalar)
        }
        "dot" | "median" | "std" | "var" | "mode" | "sumsq" | "trapz" => {
            (Class::Double, Size::OfVectors)
        }
        "inv" | "cross" | "sort" | "cumsum" | "cumprod" | "fliplr" | "flipud" | "flip"
        | "circshift" | "factorial" | "gcd" | "lcm" | "bitand" | "bitor" | "bitxor"
        | "bitshift" | "bitget" | "nthroot" | "power" | "expm" | "chol" => {
            (Class::Double, Size::OfArgument(0))
        }
        "polyval" => (Class::Double, Size::OfArgument(1)),
        "interp1" => (Class::Double, Size::OfArgument(2)),
        "isequal" | "strcmp" | "strcmpi" | "isprime" | "ismember" | "xor" | "isspace"
        | "isdigit" | "isletter" | "isalpha" | "isupper" | "islower" => {
            (Class::Logical, Size::Scalar)
        }
        "mldivide" => (Class::Double, Size::Solution),
        "mrdivide" => (Class::Double, Size::Quotient),
        "rand" | "randn" => (Class::Double, Size::Asked(0)),
        "randi" => (Class::Double, Size::Asked(1)),
        _ => return None,
    })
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

    fn function_of_one(&mut self, native: Native, arg: Scalar) -> Lowered<Scalar> {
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

    fn function_of_two(&mut self, native: Native, a: Scalar, b: Scalar) -> Lowered<Scalar> {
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
    fn reduction(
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
    fn asked_size(&mut self, args: &[Numeric]) -> Lowered<[Int; 2]> {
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

impl Translator<'_> {
    pub fn call_builtin(
        &mut self,
        native: Native,
        args: Vec<Operand>,
        count: usize,
    ) -> Lowered<Vec<Operand>> {
        self.gain(20);
        let results = match (*native.name, self.scope().counts) {
            ("deal", _) if args.len() == count => return Ok(args),
            ("numel" | "length" | "size" | "isempty" | "rows" | "columns" | "isscalar", _) => {
                self.measure(native.name, args, count)?
            }
            (name @ ("nargin" | "nargout"), Some((nargin, nargout))) if args.is_empty() => {
                vec![Numeric::Scalar(self.number(
                    if name == "nargin" { nargin } else { nargout } as f64,
                ))]
            }
            (name, _) => {
                let args: Vec<Operand> = args
                    .into_iter()
                    .map(|arg| self.loaded(arg))
                    .collect::<Lowered<_>>()?;
                if let Some(result) = self.unusual_result(name, &args)? {
                    return require(count == 1).map(|()| vec![result]);
                }
                let args = args
                    .into_iter()
                    .map(|arg| self.numeric(arg))
                    .collect::<Lowered<_>>()?;
                self.compute(native, args, count)?
            }
        };
        require(results.len() == count)
            .map(|()| results.into_iter().map(Operand::Numeric).collect())
    }

    /// The calls that take or give a complex number or a diagonal matrix.
    fn unusual_result(&mut self, name: &str, args: &[Operand]) -> Lowered<Option<Operand>> {
        Ok(Some(match (name, args) {
            ("i" | "j", []) => Operand::Complex(Complex {
                re: self.ins().f64const(0.0),
                im: self.ins().f64const(1.0),
            }),
            ("eye", [Operand::Numeric(Numeric::Scalar(side))])
                if side.constant().is_some_and(|side| side > 1) =>
            {
                let size = [self.guard_whole(*side); 2];
                let identity = self.build(Class::Double, size, |e, row, col| {
                    let is_on_diagonal =
                        e.binary(BinaryOp::Eq, Scalar::whole(row), Scalar::whole(col))?;
                    e.convert(is_on_diagonal, Class::Double)
                })?;
                Operand::Diagonal(self.array_of(identity))
            }
            (_, &[Operand::Complex(z)]) if let Some(result) = self.real_function(name, z) => {
                result.into()
            }
            ("conj", &[Operand::Complex(z)]) => {
                Operand::Complex(self.complex_unary(UnaryOp::Adjoint, z)?)
            }
            ("exp" | "log" | "sqrt" | "sin" | "cos" | "angle", &[Operand::Complex(z)]) => {
                let function = self.complex_function(name, 1)?;
                let (succeeded, result) = self.complex_call(function, [z, z]);
                self.guard(succeeded);
                if name == "angle" {
                    Scalar::float(result.re).into()
                } else {
                    Operand::Complex(result)
                }
            }
            _ => return Ok(None),
        }))
    }

    /// The number by which the runtime knows a call of a library function.
    fn register_call(&mut self, name: &str, args: Vec<Class>, result: Class) -> Lowered<usize> {
        let Ok(Some(Callee::Native(native))) = self.interp.find_builtin(name) else {
            return Err(Stop::Unsupported);
        };
        let is_draw = DRAWS.contains(&name);
        if is_draw {
            self.plan.is_changed |= self.plan.draft.drawing.insert(self.statement);
        }
        self.plan.draft.library_calls.push(LibraryCall {
            native,
            args,
            result,
            is_draw,
        });
        Ok(self.plan.draft.library_calls.len() - 1)
    }

    pub fn complex_function(&mut self, name: &str, arity: usize) -> Lowered<usize> {
        self.register_call(name, vec![Class::Double; arity], Class::Double)
    }

    fn measure(&mut self, name: &str, args: Vec<Operand>, count: usize) -> Lowered<Vec<Numeric>> {
        let mut args = args.into_iter();
        let lengths = match args.next().ok_or(Stop::Unsupported)? {
            Operand::Place(var, subscripts) if self.form(var)? == Form::Container => {
                self.check(var, &subscripts, Certainty::Valid)?;
                self.lengths(var, &Form::Container)
            }
            operand => {
                let array = self.numeric(operand).map(|value| self.array_of(value))?;
                let array = self.evaluated(array)?;
                [array.rows, array.cols, array.pages]
            }
        };
        let dims: Vec<Scalar> = args
            .map(|dim| self.numeric(dim)?.scalar())
            .collect::<Lowered<_>>()?;
        let whole = |len| Numeric::Scalar(Scalar::whole(len));
        let numel = self.extent(lengths, 0, 1);
        Ok(vec![match (name, &dims[..]) {
            ("size", []) if count > 1 => {
                return Ok((0..count)
                    .map(|dim| whole(self.extent(lengths, dim, count)))
                    .collect());
            }
            ("size", []) if lengths[2].is(1) => {
                self.concatenated(vec![vec![whole(lengths[0]), whole(lengths[1])]])?
            }
            ("size", [dim]) if let Some(dim @ 1..=3) = dim.constant() => {
                whole(lengths[dim as usize - 1])
            }
            ("rows", []) => whole(lengths[0]),
            ("columns", []) => whole(lengths[1]),
            ("numel", []) => whole(numel),
            ("length", []) if numel.least > 0 => {
                whole(lengths.into_iter().fold(lengths[0], |a, b| self.max(a, b)))
            }
            ("length", []) => {
                let (longest, none) = (
                    lengths.into_iter().fold(lengths[0], |a, b| self.max(a, b)),
                    self.int(0),
                );
                whole(self.select(numel.register, longest, none))
            }
            ("isempty" | "isscalar", []) => {
                let wanted = self.number(if name == "isempty" { 0.0 } else { 1.0 });
                Numeric::Scalar(self.binary(BinaryOp::Eq, Scalar::whole(numel), wanted)?)
            }
            _ => return Err(Stop::Unsupported),
        }])
    }

    fn compute(
        &mut self,
        native: Native,
        args: Vec<Numeric>,
        count: usize,
    ) -> Lowered<Vec<Numeric>> {
        let name = *native.name;
        let are_doubles = args.iter().all(|arg| arg.class() == Class::Double);
        let dim_of = |dim: &Numeric| {
            dim.scalar()?
                .constant()
                .filter(|dim| matches!(dim, 1 | 2))
                .map(|dim| dim as usize - 1)
                .ok_or(Stop::Unsupported)
        };
        let is_kernel = |arity| match native.builtin.kernel {
            Some(Kernel::Binary(_)) => arity == 2,
            Some(_) => arity == 1,
            None => false,
        };
        Ok(vec![match (name, &args[..]) {
            (_, []) if CONSTANTS.contains(&name) => {
                let value = self
                    .interp
                    .call_builtin(name, &mut [], 1)
                    .ok()
                    .and_then(|mut values| values.pop());
                self.constant(
                    &value
                        .filter(|value| value.is_scalar())
                        .ok_or(Stop::Unsupported)?,
                )?
            }
            ("zeros" | "ones" | "true" | "false", _) => {
                let size = self.asked_size(&args)?;
                let fill = match name {
                    "zeros" | "ones" => self.number(f64::from(name == "ones")),
                    _ => self.logical(name == "true"),
                };
                self.build(fill.class, size, move |_, _, _| Ok(fill))?
            }
            ("sum" | "prod" | "mean" | "any" | "all" | "min" | "max", [array]) => {
                return self.reduction(name, array.clone(), None, count);
            }
            ("sum" | "prod" | "mean" | "any" | "all", [array, dim]) => {
                return self.reduction(name, array.clone(), Some(dim_of(dim)?), count);
            }
            (_, [value])
                if let Some(class) = Kind::from_class_name(name).and_then(Class::of_kind) =>
            {
                require(class != Class::Logical || !matches!(value.class(), Class::Char(_)))?;
                self.map(class, value.clone(), move |e, x| e.convert(x, class))?
            }
            (_, [x]) if are_doubles && is_kernel(1) => {
                let class = if let Some(Kernel::Predicate(_)) = native.builtin.kernel {
                    Class::Logical
                } else {
                    Class::Double
                };
                self.map(class, x.clone(), move |e, x| e.function_of_one(native, x))?
            }
            (_, [x, y]) if are_doubles && (is_kernel(2) || matches!(name, "min" | "max")) => {
                self.zip(Class::Double, x.clone(), y.clone(), move |e, x, y| {
                    e.function_of_two(native, x, y)
                })?
            }
            _ => self.library_call(name, args)?,
        }])
    }

    pub fn library_call(&mut self, name: &str, args: Vec<Numeric>) -> Lowered<Numeric> {
        let (class, size) = expected_result(name).ok_or(Stop::Unsupported)?;
        let arrays: Vec<Array> = args
            .iter()
            .map(|arg| self.matrix_of(arg.clone()))
            .collect::<Lowered<_>>()?;
        let is_plain = |array: &Array| {
            class == Class::Logical && array.class != Class::Either || array.class == Class::Double
        };
        require(3 * (arrays.len() + 1) <= word::MOST_ARGS && arrays.iter().all(is_plain))?;
        let (arg, one) = (
            |position: usize| arrays.get(position).ok_or(Stop::Unsupported),
            self.int(1),
        );
        let [rows, cols] = match size {
            Size::Scalar
                if class == Class::Logical && !name.starts_with("str") && name != "isequal" =>
            {
                require(args.first().is_some_and(|first| first.scalar().is_ok()))
                    .map(|()| [one; 2])?
            }
            Size::Scalar => [one; 2],
            Size::OfVectors => require(arrays.iter().all(Array::is_vector)).map(|()| [one; 2])?,
            Size::OfArgument(position) => [arg(position)?.rows, arg(position)?.cols],
            Size::Solution => [arg(0)?.cols, arg(1)?.cols],
            Size::Quotient => [arg(0)?.rows, arg(1)?.rows],
            Size::Asked(from) => self.asked_size(args.get(from..).ok_or(Stop::Unsupported)?)?,
        };
        let mut result = Array {
            rows,
            cols,
            ..self.array_of(Numeric::Scalar(Scalar::whole(one)))
        };
        let room = self.small_count(&result)?.most;
        let address = self.scratch(room);
        result = self.packed(class, address, [rows, cols, one]);
        // All addresses come first, since a formula may make library calls of its own.
        let mut described = Vec::new();
        for array in arrays.iter().chain([&result]) {
            self.small_count(array)?;
            described.extend([
                self.packed_address(array)?,
                array.rows.register,
                array.cols.register,
            ]);
        }
        described
            .into_iter()
            .enumerate()
            .for_each(|(k, value)| self.store_word(word::ARGS + k, value));
        let number = self.register_call(
            name,
            arrays.iter().map(|array| array.class).collect(),
            class,
        )?;
        let fits = self.call_runtime(runtime::call_library, number);
        self.guard(fits);
        self.collapsed(result)
    }
}
