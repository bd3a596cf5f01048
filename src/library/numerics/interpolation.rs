//! Interpolation in tables of one and two dimensions.

use super::piecewise::{
    Piecewise, Slopes, hermite_piece, interval_of, picked_points, sorted_points, spline_through,
};
use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest, convert_arg};
use crate::library::arguments::{check_arithmetic, trailing_word, word_of};
use crate::linalg::{Field, Precision};
use crate::value::{C64, Dims, Kind, NA, Scalar, Tensor, Value};
use crate::{bail, builtins, ensure, with_field};

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Nearest,
    Previous,
    Next,
    Linear,
    Cubic,
    Pchip,
    Spline,
}

impl Method {
    /// A star promises evenly spaced points, which makes no difference here.
    fn named(function: &str, name: &str) -> Result<Method> {
        Ok(match name.trim_start_matches('*') {
            "nearest" => Method::Nearest,
            "previous" if function == "interp1" => Method::Previous,
            "next" if function == "interp1" => Method::Next,
            "linear" | "bilinear" => Method::Linear,
            "cubic" | "bicubic" => Method::Cubic,
            "pchip" => Method::Pchip,
            "spline" => Method::Spline,
            _ => bail!("{function}: invalid METHOD '{name}'"),
        })
    }
}

struct Options {
    method: Method,
    /// The value outside the table, or `None` to extrapolate.
    fill: Option<C64>,
    wants_pp: bool,
    /// Which side's value a jump takes.
    takes_right: Option<bool>,
}

impl Options {
    /// Takes the options off the end of the arguments.
    fn split_off(args: &mut Rest) -> Result<Options> {
        let mut options = Options {
            method: Method::Linear,
            fill: Some(NA.into()),
            wants_pp: false,
            takes_right: None,
        };
        let count = (2..args.len())
            .find(|&k| k > 2 || args[k].is_char())
            .unwrap_or(args.len());
        for option in args.drain(count..).filter(|option| !option.is_empty()) {
            match word_of(&option).as_deref() {
                Some("extrap") => options.fill = None,
                Some("pp") => options.wants_pp = true,
                Some("left" | "-left") => options.takes_right = Some(false),
                Some("right" | "-right") => options.takes_right = Some(true),
                Some(name) => options.method = Method::named("interp1", name)?,
                None => options.fill = Some(convert_arg("interp1", "EXTRAP", option)?),
            }
        }
        Ok(options)
    }
}

fn reversed<T: Field>(x: &[f64], y: &Tensor<T>) -> Result<(Vec<f64>, Tensor<T>)> {
    picked_points(x, y, &Vec::from_iter((0..x.len()).rev()))
}

/// `y` has a column for each `x`. A piece includes its first break, so the direction of the breaks
/// settles which side wins at a jump.
fn interpolant<T: Field>(
    call: &mut Call,
    x: Vec<f64>,
    y: Tensor<T>,
    dims: Dims,
    options: &Options,
) -> Result<Piecewise<T>> {
    let descends = !x.is_sorted() && x.is_sorted_by(|a, b| a >= b);
    let (x, y) = match descends {
        true => reversed(&x, &y)?,
        false if x.is_sorted() => (x, y),
        false => sorted_points(&x, &y)?,
    };
    let has_jumps = x.windows(2).any(|pair| pair[0] == pair[1]);
    let allows_jumps = matches!(options.method, Method::Linear | Method::Nearest);
    ensure!(
        !has_jumps || allows_jumps,
        "interp1: discontinuities are supported only for the linear and nearest methods"
    );
    if has_jumps && x.windows(3).any(|three| three[0] == three[2]) {
        call.warn(
            "interp1:multiple_discontinuities",
            "interp1: multiple discontinuities at the same X value",
        )?;
    }
    let goes_left = allows_jumps && !options.takes_right.unwrap_or(!descends);
    // "Previous" and "next" go by the order in which the points were given.
    let looks_ahead = options.method
        == if descends {
            Method::Previous
        } else {
            Method::Next
        };
    let (x, y) = if goes_left || looks_ahead {
        reversed(&x, &y)?
    } else {
        (x, y)
    };
    let last = x.len() - 1;
    match options.method {
        Method::Nearest => {
            let middles = x.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0);
            let breaks = [x[0]].into_iter().chain(middles).chain([x[last]]).collect();
            Piecewise::build(breaks, dims, |k, c| [*y.at(c, k)])
        }
        Method::Previous | Method::Next => {
            let breaks = [&x[..], &[2.0 * x[last] - x[last - 1]]].concat();
            Piecewise::build(breaks, dims, |k, c| [*y.at(c, k)])
        }
        Method::Linear => {
            let starts: Vec<usize> = (0..last).filter(|&k| x[k] != x[k + 1]).collect();
            ensure!(
                !starts.is_empty(),
                "interp1: minimum of 2 points required in each dimension"
            );
            let breaks = starts.iter().map(|&k| x[k]).chain([x[last]]).collect();
            Piecewise::build(breaks, dims, |piece, c| {
                let k = starts[piece];
                [
                    (*y.at(c, k + 1) - *y.at(c, k)) / T::from_f64(x[k + 1] - x[k]),
                    *y.at(c, k),
                ]
            })
        }
        Method::Cubic | Method::Pchip => {
            Piecewise::hermite(&x, &y, &Slopes::Monotone.along(&x, &y, 1)?, dims)
        }
        Method::Spline => spline_through(&x, &y, dims),
    }
}

/// One point in an ascending table of real numbers, as a simulation asks for it at every step.
fn linear_lookup(args: &[Value]) -> Option<f64> {
    let [x, Value::Double(y), Value::Num(at)] = args else {
        return None;
    };
    let x = x
        .to_tensor::<f64>()
        .ok()
        .filter(|_| x.kind() == Kind::Double)?;
    let ascends = x
        .iter()
        .zip(x.get(1..)?)
        .fold(true, |all, (a, b)| all & (a < b));
    let fits = ascends && y.shape().is_vector() && x.len() == y.len() && x.len() > 1;
    (fits && (x[0]..=x[x.len() - 1]).contains(at)).then(|| {
        let k = interval_of(&x, *at);
        (y[k + 1] - y[k]) / (x[k + 1] - x[k]) * (at - x[k]) + y[k]
    })
}

/// A result in the class of the table's values, or in single precision if any argument is.
fn in_class_of(values: &Value, args: &[Value], result: Value) -> Result<Value> {
    match values.kind().is_integer() {
        true => result.cast(values.kind()),
        false => Precision::of(&Vec::from_iter(args)).narrow(result),
    }
}

/// Values on a grid that ascends both ways, with a row for each `y`.
struct Surface<T> {
    x: Vec<f64>,
    y: Vec<f64>,
    z: Tensor<T>,
    method: Method,
    /// For the cubic methods, the derivatives by x, by y and by both.
    slopes: Option<[Tensor<T>; 3]>,
}

impl<T: Field> Surface<T> {
    fn new(x: &[f64], y: &[f64], z: Tensor<T>, method: Method) -> Result<Self> {
        let is_monotonic = |v: &[f64]| v.is_sorted_by(|a, b| a < b) || v.is_sorted_by(|a, b| a > b);
        ensure!(
            is_monotonic(x) && is_monotonic(y),
            "interp2: X and Y must be strictly monotonic"
        );
        let (x, z) = if x[0] > x[1] {
            reversed(x, &z)?
        } else {
            (x.to_vec(), z)
        };
        let (y, z) = match y[0] > y[1] {
            true => reversed(y, &z.transposed()).map(|(y, z)| (y, z.transposed()))?,
            false => (y.to_vec(), z),
        };
        let rule = match method {
            Method::Cubic => Slopes::Parabolic,
            Method::Pchip => Slopes::Monotone,
            Method::Spline => Slopes::Spline,
            _ => {
                return Ok(Surface {
                    x,
                    y,
                    z,
                    method,
                    slopes: None,
                });
            }
        };
        let (by_x, by_y) = (rule.along(&x, &z, 1)?, rule.along(&y, &z, 0)?);
        let (one_way, other_way) = (rule.along(&y, &by_x, 0)?, rule.along(&x, &by_y, 1)?);
        let by_both = Tensor::generate(z.shape(), |k| (one_way[k] + other_way[k]).scaled(0.5))?;
        Ok(Surface {
            x,
            y,
            z,
            method,
            slopes: Some([by_x, by_y, by_both]),
        })
    }

    fn covers(&self, x: f64, y: f64) -> bool {
        let within = |axis: &[f64], at| (axis[0]..=axis[axis.len() - 1]).contains(&at);
        within(&self.x, x) && within(&self.y, y)
    }

    fn at(&self, x: f64, y: f64) -> T {
        let (col, row) = (interval_of(&self.x, x), interval_of(&self.y, y));
        let (width, height) = (self.x[col + 1] - self.x[col], self.y[row + 1] - self.y[row]);
        let (dx, dy) = (x - self.x[col], y - self.y[row]);
        let pair = |m: &Tensor<T>, row| [*m.at(row, col), *m.at(row, col + 1)];
        if let Some([by_x, by_y, by_both]) = &self.slopes {
            let cubic = |h, values, slopes, at| {
                let terms = hermite_piece::<T>(h, values, slopes).into_iter();
                terms.fold(T::zero(), |sum, c| sum.scaled(at) + c)
            };
            let across = |values, slopes| {
                [row, row + 1].map(|i| cubic(width, pair(values, i), pair(slopes, i), dx))
            };
            return cubic(height, across(&self.z, by_x), across(by_y, by_both), dy);
        }
        if self.method == Method::Nearest {
            return *self.z.at(
                row + usize::from(2.0 * dy >= height),
                col + usize::from(2.0 * dx >= width),
            );
        }
        let blend = |[a, b]: [T; 2], share: f64| a + (b - a).scaled(share);
        blend(
            [row, row + 1].map(|i| blend(pair(&self.z, i), dx / width)),
            dy / height,
        )
    }
}

fn counting(len: usize) -> Result<Tensor<f64>> {
    Tensor::generate((1, len), |k| k as f64 + 1.0)
}

/// The coordinates along a dimension of the table, from a vector or a matrix as `meshgrid` makes.
fn axis(coordinates: &Value, z: &Value, dim: usize) -> Result<Vec<f64>> {
    let (grid, len) = (coordinates.to_tensor::<f64>()?, z.shape().dim(dim));
    if grid.shape().is_vector() && grid.len() == len {
        return Ok(grid.into_vec());
    }
    ensure!(
        *grid.shape() == z.shape(),
        "interp2: X and Y size must match the dimensions of Z"
    );
    Ok(grid
        .iter()
        .step_by(grid.shape().lanes(dim).stride)
        .take(len)
        .copied()
        .collect())
}

/// The points that halve each interval `times` times.
fn refined(len: usize, times: usize) -> Result<Tensor<f64>> {
    let parts = 1_usize
        .checked_shl(times.min(64) as u32)
        .ok_or_else(Error::out_of_memory)?;
    Tensor::generate(
        (1, (len - 1).saturating_mul(parts).saturating_add(1)),
        |k| 1.0 + k as f64 / parts as f64,
    )
}

builtins!(
    /// yi = interp1 (x, y, xi)
    /// yi = interp1 (y, xi)
    /// yi = interp1 (..., method, extrap)
    /// pp = interp1 (x, y, method, "pp")
    ///
    /// Interpolate y, or each of its columns, at xi. method is "linear" (the default), "nearest",
    /// "previous", "next", "pchip", "cubic" (the same) or "spline". Points outside x give NA, or
    /// the number extrap; "extrap" extrapolates. A repeated x is a jump, where "left" or "right"
    /// chooses the value.
    /// >> interp1 ([1 2], [10 20], 1.5)
    /// ans = 15
    fn interp1(call: &mut Call, mut args: Rest) -> Result<Value> {
        if let Some(y) = linear_lookup(&args) {
            return Ok(y.into());
        }
        let options = Options::split_off(&mut args)?;
        check_arithmetic("interp1", &Vec::from_iter(args.iter()))?;
        let (x, y, points) = match (&args[..], options.wants_pp) {
            ([x, y] | [x, y, _], true) => (Some(x), y, x),
            ([x, y, points], false) => (Some(x), y, points),
            ([y, points], false) => (None, y, points),
            _ => return Err(Error::usage()),
        };
        let mut dims = if y.shape().is_vector() {
            Dims::from_slice(&[y.numel(), 1])
        } else {
            y.shape().dims()
        };
        let count = dims.remove(0);
        let x = x.map_or_else(|| counting(count), Value::to_tensor)?;
        ensure!(
            x.len() > 1 && count > 1,
            "interp1: minimum of 2 points required in each dimension"
        );
        ensure!(
            x.len() == count,
            "interp1: X and Y must have the same length"
        );
        let (least, most) = x
            .iter()
            .fold((f64::INFINITY, f64::NEG_INFINITY), |(a, b), &x| {
                (a.min(x), b.max(x))
            });
        with_field!(
            y.kind().is_complex() || options.fill.is_some_and(|z| z.im != 0.0),
            |T| {
                let columns = y
                    .to_tensor::<T>()?
                    .reshaped((count, y.numel() / count))
                    .transposed();
                let mut pp = interpolant(call, x.into_vec(), columns, dims, &options)?;
                pp.points_first = true;
                if options.wants_pp {
                    return pp.into_struct(Precision::of(&[y]));
                }
                let fill = options.fill.map(T::from_c64);
                let values = pp.evaluate(&points.to_tensor()?, &|x| {
                    fill.filter(|_| !(least..=most).contains(&x))
                })?;
                in_class_of(y, &args, values.into())
            }
        )
    }

    /// zi = interp2 (x, y, Z, xi, yi)
    /// zi = interp2 (Z, xi, yi)
    /// zi = interp2 (Z, n)
    /// zi = interp2 (..., method, extrap)
    ///
    /// Interpolate Z, which has a row for each y and a column for each x, at the points (xi, yi);
    /// a row and a column of them make a grid. With n, halve each interval n times. method is
    /// "linear" (the default), "nearest", "cubic", "pchip" or "spline". Points outside give NA, or
    /// the number extrap.
    /// >> interp2 ([0 2; 4 6], 1.5, 1.5)
    /// ans = 3
    fn interp2(mut args: Rest) -> Result<Value> {
        let has_fill = args.len() > 2 && args[args.len() - 2].is_char();
        let fill = has_fill.then(|| args.pop()).flatten();
        let fill: Option<C64> = fill
            .map(|fill| convert_arg("interp2", "EXTRAP", fill))
            .transpose()?;
        let method = trailing_word(&mut args)
            .map_or(Ok(Method::Linear), |name| Method::named("interp2", &name))?;
        check_arithmetic("interp2", &Vec::from_iter(args.iter()))?;
        let z = args
            .get(if args.len() == 5 { 2 } else { 0 })
            .ok_or_else(Error::usage)?;
        let (rows, cols) = (z.shape().rows(), z.shape().cols());
        ensure!(
            z.shape().is_matrix() && rows > 1 && cols > 1,
            "interp2: Z must be a 2-D matrix"
        );
        let (x, y) = match &args[..] {
            [x, y, _, _, _] => (axis(x, z, 1)?, axis(y, z, 0)?),
            _ => (counting(cols)?.into_vec(), counting(rows)?.into_vec()),
        };
        let (xi, yi) = match &args[..] {
            [_, xi, yi] | [_, _, _, xi, yi] => (xi.to_tensor::<f64>()?, yi.to_tensor::<f64>()?),
            [_] | [_, _] => {
                let times = args
                    .get(1)
                    .map_or(Ok(1), |n| convert_arg("interp2", "N", n.clone()))?;
                (refined(cols, times)?, refined(rows, times)?.transposed())
            }
            _ => return Err(Error::usage()),
        };
        let is_grid = xi.shape() != yi.shape();
        ensure!(
            !is_grid || xi.shape().is_vector() && yi.shape().is_vector(),
            "interp2: XI and YI must be matrices of equal size"
        );
        with_field!(z.kind().is_complex(), |T| {
            let surface = Surface::<T>::new(&x, &y, z.to_tensor()?, method)?;
            let value = |x, y| match surface.covers(x, y) {
                true => surface.at(x, y),
                false => Scalar::from_c64(fill.unwrap_or(NA.into())),
            };
            in_class_of(
                z,
                &args,
                Value::from(match is_grid {
                    true => Tensor::from_fn(yi.len(), xi.len(), |i, j| value(xi[j], yi[i]))?,
                    false => Tensor::generate(xi.shape(), |k| value(xi[k], yi[k]))?,
                }),
            )
        })
    }
);
