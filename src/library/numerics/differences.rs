//! Derivatives and integrals of sampled data.

use std::f64::consts::{PI, TAU};

use super::lanes::map_lanes;
use crate::error::{Error, Result};
use crate::interp::{Call, Dim, Rest, convert_arg};
use crate::library::arguments::{any_complex, check_arithmetic, dim_or_first, given};
use crate::library::arrays::along::sparse_if;
use crate::linalg::{Field, Precision};
use crate::ops::elementwise;
use crate::syntax::BinaryOp::{Add, Div, Sub};
use crate::value::{Lanes, Shape, Tensor, Value, Values, memory};
use crate::{builtins, ensure, with_field};

/// Where the samples along one dimension are.
enum Spacing<T> {
    Even(T),
    Points(Tensor<T>),
}

impl<T: Field> Spacing<T> {
    /// From sample `from` to sample `to`.
    #[inline]
    fn distance(&self, from: usize, to: usize) -> T {
        match self {
            Spacing::Even(step) => step.scaled((to - from) as f64),
            Spacing::Points(x) => x[to] - x[from],
        }
    }
}

/// The spacing along `dim`. `given` has one for all dimensions or one for each, with x (the
/// columns) before y (the rows).
fn spacing_along<T: Field>(
    name: &str,
    given: &[Value],
    shape: &Shape,
    dim: usize,
) -> Result<Spacing<T>> {
    let spacing = match given {
        [] => return Ok(Spacing::Even(T::one())),
        [only] => only.to_tensor::<T>()?,
        _ => {
            ensure!(
                given.len() == shape.ndims(),
                "{name}: there must be one spacing, or one for each dimension"
            );
            given[if dim < 2 { 1 - dim } else { dim }].to_tensor::<T>()?
        }
    };
    if let [step] = *spacing {
        return Ok(Spacing::Even(step));
    }
    ensure!(
        spacing.len() == shape.dim(dim),
        "{name}: the coordinates do not match the size of the data"
    );
    Ok(Spacing::Points(spacing))
}

fn slopes_along<T: Field>(y: &Tensor<T>, dim: usize, spacing: &Spacing<T>) -> Result<Tensor<T>> {
    let Lanes { stride, len, .. } = y.shape().lanes(dim);
    if len < 2 || y.is_empty() {
        return Tensor::zeros(y.shape());
    }
    let mut slopes = memory::with_capacity(y.len())?;
    for block in y.chunks_exact(stride * len) {
        let mut write = |from: usize, to: usize, rows: usize| {
            let (distance, below) = (
                spacing.distance(from, to),
                &block[from * stride..][..rows * stride],
            );
            slopes.extend(
                below
                    .iter()
                    .zip(&block[to * stride..])
                    .map(|(&a, &b)| (b - a) / distance),
            );
        };
        write(0, 1, 1);
        match spacing {
            Spacing::Even(_) => write(0, 2, len - 2),
            Spacing::Points(_) => (2..len).for_each(|to| write(to - 2, to, 1)),
        }
        write(len - 2, len - 1, 1);
    }
    Ok(Tensor::new(y.shape(), slopes))
}

fn bends_along<T: Field>(y: &Tensor<T>, dim: usize, spacing: &Spacing<T>) -> Result<Tensor<T>> {
    let last = y.shape().dim(dim) - 1;
    let step = |k| spacing.distance(k, k + 1);
    map_lanes(y, dim, last + 1, &mut |y, bends: &mut [T]| {
        for k in 1..last {
            let turn = (y[k + 1] - y[k]) / step(k) - (y[k] - y[k - 1]) / step(k - 1);
            bends[k] = turn.scaled(2.0) / spacing.distance(k - 1, k + 1);
        }
        (bends[0], bends[last]) = (bends[1], bends[last - 1]);
        if last > 2 {
            bends[0] += (bends[1] - bends[2]) * step(0) / step(1);
            bends[last] += (bends[last - 1] - bends[last - 2]) * step(last - 1) / step(last - 2);
        }
        Ok(())
    })
}

/// Central differences of a function of as many variables as `points` has columns.
fn function_gradient(call: &mut Call, f: &Value, options: &[Value]) -> Result<Values> {
    let (points, steps) = options.split_first().ok_or_else(Error::usage)?;
    let points: Tensor<f64> = convert_arg("gradient", "X0", points.clone())?;
    let columns: Vec<Value> = match points.shape().is_vector() && steps.len() < 2 {
        true => vec![points.into()],
        false => (0..points.cols())
            .map(|k| Tensor::column(points.col(k).to_vec()).into())
            .collect(),
    };
    let partial = |k: usize| {
        let step = steps
            .get(k)
            .or(steps.first())
            .cloned()
            .unwrap_or(Value::Num(1.0));
        let mut moved = |op| {
            let mut arguments = columns.clone();
            arguments[k] = elementwise(op, columns[k].clone(), step.clone())?;
            call.call1(f, &mut arguments)
        };
        let rise = elementwise(Sub, moved(Add)?, moved(Sub)?)?;
        elementwise(Div, rise, elementwise(Add, step.clone(), step)?)
    };
    (0..columns.len()).map(partial).collect()
}

fn trapezoids<T: Field>(name: &str, x: Option<&Value>, y: &Value, dim: usize) -> Result<Tensor<T>> {
    let (x, y) = (
        x.map_or(Ok(Tensor::scalar(T::one())), Value::to_tensor::<T>)?,
        y.to_tensor::<T>()?,
    );
    let (len, is_running) = (y.shape().dim(dim), name == "cumtrapz");
    let is_shared = x.shape().is_vector() && x.shape() != y.shape();
    ensure!(
        !is_shared || x.len() == len || x.len() == 1,
        "{name}: length of X and length of Y along DIM must match"
    );
    ensure!(
        is_shared || x.shape() == y.shape(),
        "{name}: X and Y must have same shape"
    );
    let lanes = y.shape().lanes(dim);
    let mut starts = lanes.starts();
    map_lanes(
        &y,
        dim,
        if is_running { len } else { 1 },
        &mut |y, areas| {
            let start = starts.next().unwrap_or_default();
            let (start, stride) = if is_shared {
                (0, 1)
            } else {
                (start, lanes.stride)
            };
            let (x, y, mut sum): (&[T], _, _) = (&x, &y[..len], T::zero());
            let area = |sum: T| if let [step] = *x { sum * step } else { sum }.scaled(0.5);
            for k in 1..len {
                sum += match x {
                    [_] => y[k] + y[k - 1],
                    _ => (x[start + k * stride] - x[start + (k - 1) * stride]) * (y[k] + y[k - 1]),
                };
                if is_running {
                    areas[k] = area(sum);
                }
            }
            if len > 1 {
                areas[areas.len() - 1] = area(sum);
            }
            Ok(())
        },
    )
}

fn trapezoid_rule(name: &str, args: &[Value]) -> Result<Value> {
    let (x, y, dim) = match args {
        [y] => (None, y, None),
        [y, dim] if dim.is_scalar() && !y.is_scalar() => (None, y, Some(dim)),
        [x, y] => (Some(x), y, None),
        [x, y, dim] => (Some(x), y, Some(dim)),
        _ => return Err(Error::usage()),
    };
    let all = [y, x.unwrap_or(y)];
    check_arithmetic(name, &all)?;
    let dim = match dim {
        Some(dim) => convert_arg::<Dim>(name, "DIM", dim.clone())?.0,
        None if name == "trapz" && y.shape() == Shape::EMPTY => return Ok(0.0.into()),
        None => y.shape().first_non_singleton(),
    };
    let areas = with_field!(any_complex(&all), |T| Precision::of(&all)
        .narrow(trapezoids::<T>(name, x, y, dim)?)?);
    sparse_if(y.is_sparse(), areas)
}

builtins!(
    /// [dx, dy, ...] = gradient (F)
    /// [dx, dy, ...] = gradient (F, hx, hy, ...)
    /// [dx, dy, ...] = gradient (f, points, h)
    ///
    /// Slopes by central differences, and one-sided ones at the ends: dx along the rows, dy down
    /// the columns. Each spacing is a step or a vector of coordinates. For a function, the
    /// slopes at the rows of points.
    /// >> gradient ([1 4 9])(2)
    /// ans = 4
    fn gradient(call: &mut Call, y: Value, spacings: Rest) -> Result<Values> {
        if !y.kind().is_arithmetic() || y.is_char() {
            return function_gradient(call, &y, &spacings);
        }
        let (shape, all) = (y.shape(), Vec::from_iter(spacings.iter().chain([&y])));
        check_arithmetic("gradient", &all)?;
        let dims = match shape.is_vector() && call.nargout < 2 {
            true => vec![shape.first_non_singleton()],
            false => [1, 0].into_iter().chain(2..shape.ndims()).collect(),
        };
        let along = |dim| {
            with_field!(any_complex(&all), |T| {
                let spacing = spacing_along::<T>("gradient", &spacings, &shape, dim)?;
                Precision::of(&all).narrow(slopes_along(&y.to_tensor()?, dim, &spacing)?)
            })
        };
        dims.into_iter()
            .take(call.nargout.max(1))
            .map(along)
            .collect()
    }

    /// L = del2 (U)
    /// L = del2 (U, hx, hy, ...)
    ///
    /// The discrete Laplacian divided by twice the number of dimensions: for a matrix, the mean
    /// of each element's neighbours minus the element. Each spacing is a step or a vector of
    /// coordinates.
    /// >> del2 ([1 4 9 16])(2)
    /// ans = 0.5000
    fn del2(u: Value, spacings: Rest) -> Result<Value> {
        let (shape, all) = (u.shape(), Vec::from_iter(spacings.iter().chain([&u])));
        check_arithmetic("del2", &all)?;
        let mut sum = Value::from(Tensor::<f64>::zeros(&shape)?);
        for dim in (0..shape.ndims()).filter(|&dim| shape[dim] > 2) {
            let bends = with_field!(any_complex(&all), |T| {
                let spacing = spacing_along::<T>("del2", &spacings, &shape, dim)?;
                bends_along(&u.to_tensor()?, dim, &spacing)?.into()
            });
            sum = elementwise(Add, sum, bends)?;
        }
        Precision::of(&all).narrow(elementwise(Div, sum, (2 * shape.ndims()).into())?)
    }

    /// q = trapz (y)
    /// q = trapz (x, y, dim)
    ///
    /// The integral of samples by the trapezoidal rule. x is their spacing or their coordinates.
    /// >> trapz ([0 2], [1 3])
    /// ans = 4
    fn trapz(args: Rest) -> Result<Value> {
        trapezoid_rule("trapz", &args)
    }

    /// q = cumtrapz (y)
    /// q = cumtrapz (x, y, dim)
    ///
    /// The integral up to each sample by the trapezoidal rule. x is their spacing or their
    /// coordinates.
    /// >> cumtrapz ([1 3 5])(3)
    /// ans = 6
    fn cumtrapz(args: Rest) -> Result<Value> {
        trapezoid_rule("cumtrapz", &args)
    }

    /// q = unwrap (p)
    /// q = unwrap (p, tol, dim)
    ///
    /// Add multiples of 2 * pi to phase angles where they jump by more than tol, which is pi by
    /// default. Inf and NaN are passed over.
    /// >> unwrap ([0, 2 * pi + 0.5])(2)
    /// ans = 0.5000
    fn unwrap(phases: Value, tolerance: Option<Value>, dim: Option<Dim>) -> Result<Value> {
        let precision = Precision::of(&[&phases]);
        let phases: Tensor<f64> = convert_arg("unwrap", "X", phases)?;
        let tolerance: f64 =
            given(tolerance).map_or(Ok(PI), |x| convert_arg("unwrap", "TOL", x))?;
        let dim = dim_or_first(dim, phases.shape());
        precision.narrow(map_lanes(
            &phases,
            dim,
            phases.shape().dim(dim),
            &mut |phases, smooth| {
                let (mut previous, mut shift) = (f64::NAN, 0.0);
                for (&phase, y) in phases.iter().zip(smooth) {
                    if phase.is_finite() {
                        let jump = phase - std::mem::replace(&mut previous, phase);
                        if jump.abs() > tolerance.abs() {
                            shift -= TAU * (jump / TAU).round();
                        }
                    }
                    *y = phase + shift;
                }
                Ok(())
            },
        )?)
    }
);
