//! Element-wise functions of several arguments.

use crate::error::{Error, Result};
use crate::interp::{FromArg, convert_arg};
use crate::ops::broadcast::Stretch;
use crate::value::{Kind, Shape, Tensor, Value, memory};

/// `f` of corresponding elements, where lengths of 1 stretch to match.
pub fn zip_together<E: Copy, T, const N: usize>(
    who: &str,
    arrays: [&Tensor<E>; N],
    mut f: impl FnMut([E; N]) -> T,
) -> Result<Tensor<T>> {
    let shapes = arrays.map(Tensor::shape);
    let shape = shapes
        .iter()
        .try_fold(Shape::SCALAR, |all, shape| all.broadcast(shape));
    let shape = shape.ok_or_else(|| {
        Error::new(format!(
            "{who}: the arguments must be of common size or scalars"
        ))
    })?;
    let mut results = memory::with_capacity(shape.numel())?;
    if shape.numel() > 0 {
        Stretch::new(&shape, shapes).runs(0..shape.numel(), &mut |runs, _| {
            let len = runs.iter().map(ExactSizeIterator::len).max().unwrap_or(0);
            let element = |n: usize, k: usize| arrays[n][(runs[n].start + k).min(runs[n].end - 1)];
            results.extend((0..len).map(|k| f(std::array::from_fn(|n| element(n, k)))));
        });
    }
    Ok(Tensor::new(shape, results))
}

/// The same for arguments that are converted to real or to complex numbers.
pub fn map_together<E: Copy, T, const N: usize>(
    who: &str,
    args: &[Value; N],
    f: impl FnMut([E; N]) -> T,
) -> Result<Tensor<T>>
where
    Tensor<E>: FromArg,
{
    let arrays = args
        .iter()
        .map(|arg| convert_arg(who, "each argument", arg.clone()));
    let arrays: Vec<Tensor<E>> = arrays.collect::<Result<_>>()?;
    zip_together(who, std::array::from_fn(|n| &arrays[n]), f)
}

/// The same for real numbers, with a result that is single if any argument is.
pub fn map_floats<const N: usize>(
    who: &str,
    args: &[Value; N],
    mut f: impl FnMut([f64; N]) -> f64,
) -> Result<Value> {
    if args.iter().all(|arg| matches!(arg, Value::Num(_))) {
        return Ok(f(args.each_ref().map(|arg| arg.as_f64().unwrap_or_default())).into());
    }
    Value::from(map_together(who, args, f)?).cast(float_kind(args))
}

/// Single if any argument is, and otherwise double.
pub fn float_kind(args: &[Value]) -> Kind {
    Kind::float(args.iter().any(|arg| arg.kind().is_single()), false)
}
