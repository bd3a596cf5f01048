//! Element-wise functions of several real arguments.

use crate::ensure;
use crate::error::{Error, Result};
use crate::value::{Kind, Shape, Tensor, Value};

/// `f` of corresponding elements, where lengths of 1 stretch to match.
pub fn map_together<T, const N: usize>(
    who: &str,
    args: &[Value; N],
    mut f: impl FnMut([f64; N]) -> T,
) -> Result<Tensor<T>> {
    let (shape, arrays) = stretched(who, args)?;
    let element = |array: &Tensor<f64>, k: usize| array[if array.len() == 1 { 0 } else { k }];
    Tensor::generate(shape, |k| {
        f(std::array::from_fn(|n| element(&arrays[n], k)))
    })
}

/// The same for a result that is single if any argument is.
pub fn map_floats<const N: usize>(
    who: &str,
    args: &[Value; N],
    f: impl FnMut([f64; N]) -> f64,
) -> Result<Value> {
    Value::from(map_together(who, args, f)?).cast(float_kind(args))
}

/// Single if any argument is, and otherwise double.
pub fn float_kind(args: &[Value]) -> Kind {
    Kind::float(args.iter().any(|arg| arg.kind().is_single()), false)
}

/// The common shape, and each argument in that shape unless it is a scalar.
fn stretched(who: &str, args: &[Value]) -> Result<(Shape, Vec<Tensor<f64>>)> {
    let shape = args
        .iter()
        .try_fold(Shape::SCALAR, |shape, arg| shape.broadcast(&arg.shape()));
    let shape = shape.ok_or_else(|| {
        Error::new(format!(
            "{who}: the arguments must be of common size or scalars"
        ))
    })?;
    let stretch = |arg: &Value| {
        ensure!(
            arg.kind().is_arithmetic() && !arg.kind().is_complex(),
            "{who}: the arguments must be real"
        );
        let array = arg.to_tensor::<f64>()?;
        if array.len() == 1 || *array.shape() == shape {
            return Ok(array);
        }
        Tensor::generate(&shape, |mut k| {
            let (mut position, mut stride) = (0, 1);
            for (&len, &own) in shape.iter().zip(array.shape().iter()) {
                position += k % len % own * stride;
                (k, stride) = (k / len, stride * own);
            }
            array[position]
        })
    };
    let arrays = args.iter().map(stretch).collect::<Result<_>>()?;
    Ok((shape, arrays))
}
