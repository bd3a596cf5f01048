//! Calls of library functions. Apart from sizes and those in `functions`, they run as the
//! tree-walker runs them: through their scalar kernel or their declaration.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::types::F64;

use super::array::{Array, Numeric};
use super::complex::Complex;
use super::emit::{Lowered, Stop, require};
use super::form::{Class, Form};
use super::functions::keeps_class;
use super::plan::{LibraryCall, word};
use super::runtime;
use super::scalar::{Scalar, promoted};
use super::translator::{Certainty, Operand, Translator};
use crate::interp::builtin::Native;
use crate::interp::call::DRAWS;
use crate::interp::code::Callee;
use crate::ops::Kernel;
use crate::syntax::{BinaryOp, UnaryOp};
use crate::value::Kind;

const CONSTANTS: [&str; 12] = [
    "pi", "e", "Inf", "inf", "NaN", "nan", "eps", "realmax", "realmin", "flintmax", "true", "false",
];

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
                let number = self.register_call(name, Vec::new(), Class::Double)?;
                let result = self.complex_call(runtime::call_complex, number, &[z]);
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
            // A number must not be drawn if an error earlier in the statement would have prevented it.
            require(!self.has_formula)?;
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
            ("rand" | "randn", []) => {
                let number = self.register_call(name, Vec::new(), Class::Double)?;
                let is_drawn = self.call_runtime(runtime::draw_number, number);
                self.guard(is_drawn);
                Numeric::Scalar(Scalar::float(self.load_word(F64, word::ARGS)))
            }
            (
                "bitand" | "bitor" | "bitxor" | "bitshift",
                &[Numeric::Scalar(a), Numeric::Scalar(b)],
            ) if let Some(result) = self.bit_operation(name, a, b) => Numeric::Scalar(result),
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
            (_, [x]) if keeps_class(name, x.class(), 1) => {
                let class = x.class();
                self.map(class, x.clone(), move |e, x| {
                    e.function_in_class(native, class, &[x])
                })?
            }
            (_, [x, y])
                if let Ok(class) = promoted(x.class(), y.class())
                    && keeps_class(name, class, 2) =>
            {
                self.zip(class, x.clone(), y.clone(), move |e, x, y| {
                    e.function_in_class(native, class, &[x, y])
                })?
            }
            ("idivide", &[Numeric::Scalar(a), Numeric::Scalar(b)])
                if let Ok(class @ Class::Integer(_)) = promoted(a.class, b.class) =>
            {
                Numeric::Scalar(self.truncated_quotient(class, a, b)?)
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
