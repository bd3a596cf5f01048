//! Calling a function for each element of a container.

use smallvec::smallvec;

use super::structs::struct2cell;
use crate::error::{Error, Result};
use crate::interp::{Call, Callee, Rest, select};
use crate::ops::Kernel;
use crate::value::{Index, Shape, Struct, StructArray, Tensor, Value, Values, memory};
use crate::{bail, builtins, ensure};

/// A function, and the options that say how to call it and gather its results.
struct Application {
    function: Value,
    kernel: Option<Kernel>,
    uniform: bool,
    handler: Option<Value>,
}

/// Only `arrayfun` gives its errors an identifier.
fn failure(call: &Call, identifier: &str, message: &str) -> Error {
    let is_named = call.name == "arrayfun";
    let identifier = if is_named { identifier } else { "" };
    Error::with_id(identifier, format!("{}: {message}", call.name))
}

/// A handle, a function's name or a formula, as something to call.
fn callable(call: &mut Call, function: Value) -> Result<Value> {
    let invalid = |call: &Call, message: &str| failure(call, "Octave:invalid-input-arg", message);
    let Some(name) = function.as_str().map(String::from) else {
        return match function {
            Value::Function(_) | Value::Object(_) => Ok(function),
            _ => Err(invalid(
                call,
                "argument NAME must be a string or function handle",
            )),
        };
    };
    if call.find_function(&name)?.is_some() {
        call.named_handle(&name.as_str().into())
    } else if name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        Err(invalid(call, &format!("invalid function NAME: {name}")))
    } else {
        Ok(call.call_builtin("inline", &mut [function], 1)?.remove(0))
    }
}

impl Application {
    /// Takes the options off the end of `args`, leaving at least one input.
    fn new(call: &mut Call, function: Value, args: &mut Values) -> Result<Application> {
        let function = callable(call, function)?;
        let kernel = match &function {
            Value::Function(handle) => match call.handle_target(handle) {
                Ok(Callee::Native(native)) if call.nargout <= 1 => native.builtin.kernel,
                _ => None,
            },
            _ => None,
        };
        let (mut uniform, mut handler) = (true, None);
        while let [_, .., name, setting] = &args[..]
            && let Some(name) = name.as_str()
        {
            let abbreviates =
                |option: &str| name.len() > 1 && option.starts_with(&name.to_lowercase());
            if abbreviates("uniformoutput") {
                uniform = setting.is_true()?;
            } else if abbreviates("errorhandler") {
                handler = Some(callable(call, setting.clone())?);
            } else if call.name == "arrayfun" {
                break;
            } else {
                bail!("{}: unrecognized parameter {name}", call.name);
            }
            args.truncate(args.len() - 2);
        }
        Ok(Application {
            function,
            kernel,
            uniform,
            handler,
        })
    }

    /// One array for each output. An input with one element serves every call.
    fn run(
        &self,
        call: &mut Call,
        inputs: &[Value],
        element: impl Fn(&Value, usize) -> Result<Value>,
    ) -> Result<Values> {
        let shape = common_shape(call, inputs)?;
        let steps: Vec<usize> = inputs.iter().map(|x| usize::from(!x.is_scalar())).collect();
        let arguments = |args: &mut Values, k: usize| -> Result<()> {
            args.clear();
            for (input, step) in inputs.iter().zip(&steps) {
                args.push(element(input, k * step)?);
            }
            Ok(())
        };
        let (count, nargout) = (shape.numel(), call.nargout);
        let outputs = (0..nargout.max(1)).map(|_| memory::with_capacity(count));
        let mut outputs: Vec<Vec<Value>> = outputs.collect::<Result<_>>()?;
        let mut args = Values::new();
        for k in 0..count {
            arguments(&mut args, k)?;
            if let Some(result) = self.by_kernel(&args) {
                outputs[0].push(result);
                continue;
            }
            let results = match (call.call(&self.function, &mut args, nargout), &self.handler) {
                (Err(error), Some(handler)) if error.is_catchable() => {
                    arguments(&mut args, k)?;
                    args.insert(0, error_record(&error, k));
                    call.call(handler, &mut args, nargout)?
                }
                (outcome, _) => outcome?,
            };
            self.gather(call, results, &mut outputs)?;
        }
        if nargout == 0 && outputs[0].is_empty() {
            return Ok(Values::new());
        }
        if outputs[0].len() < count {
            return Err(too_few_results(call));
        }
        let arrays = outputs.into_iter().map(|all| Tensor::new(&shape, all));
        match self.uniform {
            true => arrays
                .map(|all| call.array_of_objects(&all).map_or_else(|| packed(all), Ok))
                .collect(),
            false => Ok(arrays.map(Value::from).collect()),
        }
    }

    #[inline]
    fn by_kernel(&self, args: &[Value]) -> Option<Value> {
        match (self.kernel?, args) {
            (kernel, &[Value::Num(x)]) => kernel.call(&[x]),
            (kernel, &[Value::Num(x), Value::Num(y)]) => kernel.call(&[x, y]),
            _ => None,
        }
    }

    #[inline]
    fn gather(&self, call: &Call, results: Values, outputs: &mut [Vec<Value>]) -> Result<()> {
        if results.len() < call.nargout {
            return Err(too_few_results(call));
        }
        for (output, result) in outputs.iter_mut().zip(results) {
            if self.uniform && !result.is_scalar() {
                let message = "all values must be scalars when UniformOutput = true";
                return Err(failure(call, "Octave:invalid-fun-call", message).hint(format!(
                    "result {} is {}; add \"UniformOutput\", false to get the results in a cell array",
                    output.len() + 1,
                    result.shape()
                )));
            }
            output.push(result);
        }
        Ok(())
    }
}

fn too_few_results(call: &Call) -> Error {
    let message = "function returned fewer than nargout values";
    failure(call, "Octave:invalid-fun-call", message)
}

fn common_shape(call: &Call, inputs: &[Value]) -> Result<Shape> {
    let mut shapes = inputs.iter().map(Value::shape).filter(|s| !s.is_scalar());
    let first = shapes.next().unwrap_or(Shape::SCALAR);
    match shapes.find(|other| *other != first) {
        None => Ok(first),
        Some(other) => Err(
            failure(call, "Octave:invalid-input-arg", "dimensions mismatch")
                .hint(format!("the inputs are {first} and {other}")),
        ),
    }
}

fn error_record(error: &Error, position: usize) -> Value {
    let fields = [
        ("identifier", Value::text(&*error.identifier)),
        ("message", Value::text(&*error.message)),
        ("index", (position + 1).into()),
    ];
    Struct::from_iter(fields).into()
}

/// Scalars as one array, whose class is what assigning them in turn gives.
pub(super) fn packed(scalars: Tensor<Value>) -> Result<Value> {
    if scalars.iter().all(|x| matches!(x, Value::Num(_))) {
        return Ok(scalars.map(|x| x.as_f64().unwrap_or_default()).into());
    }
    if scalars.iter().all(|x| matches!(x, Value::Bool(_))) {
        return Ok(scalars.map(|x| matches!(x, Value::Bool(true))).into());
    }
    let mut array = scalars[0].clone().resized(scalars.shape().clone())?;
    for (k, scalar) in scalars.iter().enumerate().skip(1) {
        array.assign(&[Index::At(k)], scalar.clone())?;
    }
    Ok(array)
}

fn content(cells: &Value, position: usize) -> Result<Value> {
    match cells {
        Value::Cell(cells) => Ok(cells[position].clone()),
        other => Err(other.wrong_type()),
    }
}

/// The names that `cellfun` answers without a call, whatever options follow.
fn by_name(name: &str, cells: &Tensor<Value>, extra: Option<&Value>) -> Result<Option<Value>> {
    let test = |f: &dyn Fn(&Value) -> bool| Value::from(cells.map(f));
    let measure = |f: &dyn Fn(Shape) -> usize| Value::from(cells.map(|x| f(x.shape()) as f64));
    Ok(Some(match name {
        "isempty" => test(&Value::is_empty),
        "islogical" => test(&|x| x.class_name() == "logical"),
        "isnumeric" => test(&|x| x.kind().is_numeric()),
        "isreal" => test(&|x| x.kind().is_arithmetic() && !x.kind().is_complex()),
        "numel" | "prodofsize" => {
            let count = |x: &Value| match x {
                Value::Object(map) if map.has_method("keys") => 1,
                _ => x.numel(),
            };
            cells.map(|x| count(x) as f64).into()
        }
        "ndims" => measure(&|shape| shape.ndims()),
        "length" => measure(&|shape| shape.numel().min(shape.iter().copied().max().unwrap_or(0))),
        "size" => match extra.and_then(Value::as_f64) {
            Some(dim) if dim >= 1.0 => measure(&|shape| shape.dim(dim as usize - 1)),
            Some(_) => bail!("cellfun: K must be a positive integer"),
            None => return Ok(None),
        },
        "isclass" => match extra.and_then(Value::as_str) {
            Some(class) => test(&|x| x.class_name() == class),
            None => bail!("cellfun: not enough arguments for \"isclass\""),
        },
        _ => return Ok(None),
    }))
}

builtins!(
    /// [A, ...] = cellfun (FCN, C, ...)
    /// [A, ...] = cellfun (..., "UniformOutput", false, "ErrorHandler", HANDLER)
    /// A = cellfun ("size", C, DIM)
    /// A = cellfun ("isclass", C, CLASS)
    ///
    /// Call FCN on the contents of each cell, and gather the scalar results in arrays, or any
    /// results in cell arrays if "UniformOutput" is false. When a call fails, HANDLER is called
    /// in its place with a struct (identifier, message, index) before the same arguments.
    /// >> sum (cellfun (@numel, {"ab", "cde"}))
    /// ans = 5
    fn cellfun(call: &mut Call, function: Value, mut inputs: Rest) -> Result<Values> {
        let cells = match inputs.first() {
            Some(Value::Cell(cells)) => cells,
            Some(_) => {
                return Err(Error::new("cellfun: C must be a cell array")
                    .hint("arrayfun does the same for other arrays"));
            }
            None => return Err(Error::usage()),
        };
        if let Some(name) = function.as_str()
            && let Some(answers) = by_name(&name, cells, inputs.get(1))?
        {
            return Ok(smallvec![answers]);
        }
        // Handles to the same functions need no calls either.
        if let (Value::Function(handle), [_], 0 | 1) = (&function, &inputs[..], call.nargout)
            && let Ok(Callee::Native(native)) = call.handle_target(handle)
            && !cells.is_empty()
            && matches!(
                *native.name,
                "isempty" | "numel" | "length" | "ndims" | "isnumeric"
            )
            && let Some(answers) = by_name(native.name, cells, None)?
        {
            return Ok(smallvec![answers]);
        }
        let application = Application::new(call, function, &mut inputs)?;
        ensure!(
            inputs.iter().all(Value::is_cell),
            "cellfun: arguments must be cells"
        );
        application.run(call, &inputs, content)
    }

    /// [B, ...] = arrayfun (FCN, A, ...)
    /// [B, ...] = arrayfun (..., "UniformOutput", false, "ErrorHandler", HANDLER)
    ///
    /// Call FCN on each element of the arrays. The options are those of cellfun.
    /// >> sum (arrayfun (@(n) n ^ 2, 1:3))
    /// ans = 14
    fn arrayfun(call: &mut Call, function: Value, mut inputs: Rest) -> Result<Values> {
        if inputs.is_empty() {
            return Err(Error::usage());
        }
        let element = |array: &Value, position| match array {
            Value::Object(_) if !array.is_scalar() => select(array, &[Index::At(position)]),
            _ => array.element(position),
        };
        Application::new(call, function, &mut inputs)?.run(call, &inputs, element)
    }

    /// [A, ...] = structfun (FCN, S)
    /// [A, ...] = structfun (..., "UniformOutput", false, "ErrorHandler", HANDLER)
    ///
    /// Call FCN on each field of S, and gather the results in a column, or in a struct with the
    /// same fields if "UniformOutput" is false.
    /// >> sum (structfun (@numel, struct ("a", 1:3, "b", 0)))
    /// ans = 4
    fn structfun(
        call: &mut Call,
        function: Value,
        array: StructArray,
        options: Rest,
    ) -> Result<Values> {
        let (mut inputs, fields) = (options.0, array.fields().clone());
        inputs.insert(0, struct2cell(array.clone().into())?.into());
        let application = Application::new(call, function, &mut inputs)?;
        ensure!(inputs.len() == 1, "structfun: invalid options");
        let outputs = application.run(call, &inputs, content)?;
        if application.uniform {
            return Ok(outputs);
        }
        let records = |output: Value| {
            let values = output.into_tensor::<Value>()?;
            let record = |k| values[k * fields.len()..][..fields.len()].to_vec();
            let records =
                Tensor::generate(array.shape(), |k| Struct::new(fields.clone(), record(k)))?;
            Ok(StructArray::new(fields.clone(), records).into())
        };
        outputs.into_iter().map(records).collect()
    }
);
