//! Element-wise functions of several arguments.

use crate::error::{Error, Result};
use crate::interp::{FromArg, convert_arg};
use crate::ops::broadcast::Stretch;
use crate::value::parallel::produce;
use crate::value::{Kind, Shape, Tensor, Value};

/// Most of these functions take tens of nanoseconds or more.
const PIECE: usize = 2048;

/// The shape that all of these stretch to.
pub fn common_shape(who: &str, shapes: &[&Shape]) -> Result<Shape> {
    let shape = shapes
        .iter()
        .try_fold(Shape::SCALAR, |all, shape| all.broadcast(shape));
    shape.ok_or_else(|| {
        Error::new(format!(
            "{who}: the arguments must be of common size or scalars"
        ))
    })
}

/// `f` of corresponding elements, where lengths of 1 stretch to match.
pub fn zip_together<E: Copy + Sync, T: Copy + Send, const N: usize>(
    who: &str,
    arrays: [&Tensor<E>; N],
    f: impl Fn([E; N]) -> T + Sync,
) -> Result<Tensor<T>> {
    let shapes = arrays.map(Tensor::shape);
    let shape = common_shape(who, &shapes)?;
    let (stretch, arrays) = (Stretch::new(&shape, shapes), arrays.map(|array| &**array));
    let results = produce(shape.numel(), PIECE, &|at, out| {
        stretch.runs(at, &mut |runs, len| {
            let parts: [&[E]; N] = std::array::from_fn(|n| &arrays[n][runs[n].clone()]);
            out.extend((0..len).map(|k| f(parts.map(|part| part[k.min(part.len() - 1)]))));
        });
    })?;
    Ok(Tensor::new(shape, results))
}

/// The same for arguments that are converted to real or to complex numbers.
pub fn map_together<E: Copy + Sync, T: Copy + Send, const N: usize>(
    who: &str,
    args: &[Value; N],
    f: impl Fn([E; N]) -> T + Sync,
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
    f: impl Fn([f64; N]) -> f64 + Sync,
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
