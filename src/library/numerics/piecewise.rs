//! Piecewise polynomials, and the cubics that pass through given points.

use super::lanes::map_lanes;
use crate::error::{Error, Result};
use crate::interp::Call;
use crate::library::arguments::check_arithmetic;
use crate::linalg::{Field, Precision};
use crate::ops::order::count_up_to;
use crate::value::parallel::{PIECE, produce};
use crate::value::{C64, Dims, Shape, Struct, Tensor, Value, Values};
use crate::{bail, builtins, ensure, with_field};

pub(super) struct Piecewise<T> {
    /// Ascending or descending.
    pub breaks: Vec<f64>,
    /// A row for each component of each piece, in powers of the distance from its first break.
    pub coefficients: Tensor<T>,
    /// The shape of the value at one point.
    pub dims: Dims,
    /// Whether results have the points' dimensions before those of the value.
    pub points_first: bool,
}

/// The interval between `breaks` that holds `x`, or the nearest. An interval includes its start.
#[inline]
pub(super) fn interval_of(breaks: &[f64], x: f64) -> usize {
    let inner = &breaks[1..breaks.len() - 1];
    match breaks[0] <= breaks[breaks.len() - 1] {
        true if x.is_nan() => 0,
        true => count_up_to(breaks, x).saturating_sub(1).min(inner.len()),
        false => inner.partition_point(|&at| at >= x),
    }
}

impl<T: Field> Piecewise<T> {
    /// `piece(interval, component)` gives `ORDER` coefficients.
    pub fn build<const ORDER: usize>(
        breaks: Vec<f64>,
        dims: Dims,
        piece: impl Fn(usize, usize) -> [T; ORDER],
    ) -> Result<Self> {
        let width: usize = dims.iter().product();
        let rows = width * (breaks.len() - 1);
        let mut coefficients = Tensor::zeros((rows, ORDER))?;
        let elements = coefficients.make_mut();
        for (row, (k, component)) in (0..breaks.len() - 1)
            .flat_map(|k| (0..width).map(move |c| (k, c)))
            .enumerate()
        {
            for (power, c) in piece(k, component).into_iter().enumerate() {
                elements[row + power * rows] = c;
            }
        }
        Ok(Piecewise {
            breaks,
            coefficients,
            dims,
            points_first: false,
        })
    }

    /// The cubics with these values and slopes, which have a column for each break.
    pub fn hermite(x: &[f64], y: &Tensor<T>, slopes: &Tensor<T>, dims: Dims) -> Result<Self> {
        Piecewise::build(x.to_vec(), dims, |k, c| {
            hermite_piece(
                x[k + 1] - x[k],
                [*y.at(c, k), *y.at(c, k + 1)],
                [*slopes.at(c, k), *slopes.at(c, k + 1)],
            )
        })
    }

    /// `outside` may replace the value at a point.
    pub fn evaluate(
        &self,
        points: &Tensor<f64>,
        outside: &(dyn Fn(f64) -> Option<T> + Sync),
    ) -> Result<Tensor<T>> {
        let (width, rows) = (
            self.dims.iter().product::<usize>(),
            self.coefficients.rows(),
        );
        let (coefficients, breaks, xs): (&[T], &[f64], &[f64]) =
            (&self.coefficients, &self.breaks, points);
        let (order, piece) = (
            self.coefficients.cols(),
            (PIECE / 16).next_multiple_of(width.max(1)),
        );
        let values = produce(width.saturating_mul(xs.len()), piece, &|at, out| {
            for &x in &xs[at.start / width..at.end / width] {
                if let Some(fill) = outside(x).or((order == 0).then(T::default)) {
                    out.generate(width, |_| fill);
                    continue;
                }
                let k = interval_of(breaks, x);
                let (terms, offset) = (&coefficients[k * width..], x - breaks[k]);
                out.generate(width, |component| {
                    let step =
                        |sum: T, power: usize| sum.scaled(offset) + terms[component + power * rows];
                    (1..order).fold(terms[component], step)
                });
            }
        })?;
        let values = Tensor::new((width, xs.len()), values);
        let point_dims = match points.shape().is_vector() {
            true => &[points.len()],
            false => &points.shape()[..],
        };
        Ok(match (width, self.points_first) {
            (1, _) => values.reshaped(points.shape()),
            (_, true) => values
                .transposed()
                .reshaped(Shape::new(&[point_dims, &self.dims].concat())),
            (_, false) => values.reshaped(Shape::new(&[&self.dims, point_dims].concat())),
        })
    }

    pub fn into_struct(self, precision: Precision) -> Result<Value> {
        let (pieces, order) = (self.breaks.len() - 1, self.coefficients.cols());
        let mut pp = Struct::default();
        pp.set("form", "pp");
        pp.set("breaks", Tensor::row(self.breaks));
        pp.set("coefs", precision.narrow(self.coefficients)?);
        pp.set("pieces", pieces);
        pp.set("order", order);
        pp.set(
            "dim",
            Tensor::row(self.dims.iter().map(|&len| len as f64).collect()),
        );
        if self.points_first {
            pp.set("orient", "first");
        }
        Ok(pp.into())
    }

    fn new(name: &str, breaks: &Value, coefficients: &Value, dims: Option<&Value>) -> Result<Self> {
        let breaks = breaks.to_tensor::<f64>()?.into_vec();
        ensure!(breaks.len() > 1, "{name}: at least one interval is needed");
        let dims: Dims = match dims {
            Some(dims) => dims
                .to_tensor::<f64>()?
                .iter()
                .map(|&len| len as usize)
                .collect(),
            None => Dims::from_slice(&[1]),
        };
        let (rows, count) = (
            Shape::new(&dims).numel().saturating_mul(breaks.len() - 1),
            coefficients.numel(),
        );
        ensure!(
            rows > 0 && count.is_multiple_of(rows),
            "{name}: the number of coefficients does not fit the number of pieces"
        );
        let coefficients = coefficients.to_tensor()?.reshaped((rows, count / rows));
        Ok(Piecewise {
            breaks,
            coefficients,
            dims,
            points_first: false,
        })
    }
}

#[inline]
pub(super) fn hermite_piece<T: Field>(width: f64, [y0, y1]: [T; 2], [d0, d1]: [T; 2]) -> [T; 4] {
    let h = T::from_f64(width);
    let chord = (y1 - y0) / h;
    let (before, after) = ((d0 - chord) / h, (d1 - chord) / h);
    [
        (before + after) / h,
        T::zero() - before - before - after,
        d0,
        y0,
    ]
}

/// How a cubic's slopes at the points are chosen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slopes {
    /// Two continuous derivatives, and a third at the second and the last but one point.
    Spline,
    /// The same, with the end slopes given before and after the values.
    Clamped,
    /// No overshoot.
    Monotone,
    /// Those of the parabola through each point and its neighbours.
    Parabolic,
}

impl Slopes {
    /// The slopes along one dimension of `y`. `x` ascends strictly and has two points or more.
    pub fn along<T: Field>(self, x: &[f64], y: &Tensor<T>, dim: usize) -> Result<Tensor<T>> {
        let h: Vec<f64> = x.windows(2).map(|pair| pair[1] - pair[0]).collect();
        map_lanes(y, dim, x.len(), &mut |y, slopes| {
            let (ends, y) = match self {
                Slopes::Clamped => (Some([y[0], y[y.len() - 1]]), &y[1..y.len() - 1]),
                _ => (None, y),
            };
            let chord = |k: usize| (y[k + 1] - y[k]) / T::from_f64(h[k]);
            let chords: Vec<T> = (0..h.len()).map(chord).collect();
            match (self, x.len()) {
                (Slopes::Clamped, _) | (Slopes::Spline, 4..) => {
                    spline_slopes(&h, &chords, ends, slopes)
                }
                (_, 2) => slopes.fill(chords[0]),
                (Slopes::Monotone, _) => {
                    let part = |k, pick: fn(C64) -> f64| {
                        monotone_slope(&h, k, |j| pick(chords[j].to_c64()))
                    };
                    for (k, slope) in slopes.iter_mut().enumerate() {
                        let im = if T::IS_COMPLEX {
                            part(k, |z| z.im)
                        } else {
                            0.0
                        };
                        *slope = T::from_c64(C64::new(part(k, |z| z.re), im));
                    }
                }
                _ => (0..x.len()).for_each(|k| slopes[k] = parabolic_slope(&h, k, |j| chords[j])),
            }
            Ok(())
        })
    }
}

/// The interval at the end point `k`, and its neighbour; `None` for an inner point.
fn end_intervals(count: usize, k: usize) -> Option<(usize, usize)> {
    match k {
        0 => Some((0, 1)),
        _ => (k == count).then(|| (k - 1, k - 2)),
    }
}

fn parabolic_slope<T: Field>(h: &[f64], k: usize, chord: impl Fn(usize) -> T) -> T {
    let (near, far) = end_intervals(h.len(), k).unwrap_or_else(|| (k - 1, k));
    let share = h[near] / (h[near] + h[far]);
    let sign = if end_intervals(h.len(), k).is_some() {
        1.0
    } else {
        -1.0
    };
    chord(near) + (chord(near) - chord(far)).scaled(sign * share)
}

/// Fritsch and Butland's weighted harmonic mean.
fn monotone_slope(h: &[f64], k: usize, chord: impl Fn(usize) -> f64 + Copy) -> f64 {
    if let Some((near, far)) = end_intervals(h.len(), k) {
        return match (parabolic_slope(h, k, chord), chord(near)) {
            (slope, own) if slope * own <= 0.0 => 0.0,
            (slope, own) if own * chord(far) < 0.0 && slope.abs() > 3.0 * own.abs() => 3.0 * own,
            (slope, _) => slope,
        };
    }
    let (before, after) = (2.0 * h[k] + h[k - 1], h[k] + 2.0 * h[k - 1]);
    match chord(k - 1) * chord(k) > 0.0 {
        true => (before + after) / (before / chord(k - 1) + after / chord(k)),
        false => 0.0,
    }
}

/// De Boor's tridiagonal system, which needs no pivoting.
fn spline_slopes<T: Field>(h: &[f64], chords: &[T], ends: Option<[T; 2]>, slopes: &mut [T]) {
    let last = h.len();
    let equation = |k: usize| match (
        end_intervals(last.max(2), if k == last { last.max(2) } else { k }),
        ends,
    ) {
        (None, _) => {
            let right = (chords[k - 1].scaled(h[k]) + chords[k].scaled(h[k - 1])).scaled(3.0);
            (h[k], 2.0 * (h[k - 1] + h[k]), h[k - 1], right)
        }
        (Some(_), Some(ends)) => (0.0, 1.0, 0.0, ends[usize::from(k > 0)]),
        (Some((near, far)), None) => {
            let both = h[near] + h[far];
            let right = chords[near].scaled((h[near] + 2.0 * both) * h[far])
                + chords[far].scaled(h[near] * h[near]);
            (both, h[far], both, right / T::from_f64(both))
        }
    };
    let mut ratios = vec![0.0; last + 1];
    for k in 0..=last {
        let (below, mut diagonal, above, mut right) = equation(k);
        if k > 0 {
            diagonal -= below * ratios[k - 1];
            right -= slopes[k - 1].scaled(below);
        }
        (ratios[k], slopes[k]) = (above / diagonal, right / T::from_f64(diagonal));
    }
    for k in (0..last).rev() {
        slopes[k] -= slopes[k + 1].scaled(ratios[k]);
    }
}

/// The spline through `y`, which has a column for each ascending `x`. Two or three points give a
/// line or a parabola, in one piece.
pub(super) fn spline_through<T: Field>(
    x: &[f64],
    y: &Tensor<T>,
    dims: Dims,
) -> Result<Piecewise<T>> {
    let slopes = Slopes::Spline.along(x, y, 1)?;
    match *x {
        [a, b] => Piecewise::build(vec![a, b], dims, |_, c| [*slopes.at(c, 0), *y.at(c, 0)]),
        [a, _, b] => Piecewise::build(vec![a, b], dims, |_, c| {
            let bend = (*slopes.at(c, 2) - *slopes.at(c, 0)) / T::from_f64(2.0 * (b - a));
            [bend, *slopes.at(c, 0), *y.at(c, 0)]
        }),
        _ => Piecewise::hermite(x, y, &slopes, dims),
    }
}

/// The points in ascending order of `x`, with `y`'s columns to match.
pub(super) fn sorted_points<T: Field>(x: &[f64], y: &Tensor<T>) -> Result<(Vec<f64>, Tensor<T>)> {
    let mut order: Vec<usize> = (0..x.len()).collect();
    order.sort_by(|&i, &j| x[i].total_cmp(&x[j]));
    picked_points(x, y, &order)
}

pub(super) fn picked_points<T: Field>(
    x: &[f64],
    y: &Tensor<T>,
    order: &[usize],
) -> Result<(Vec<f64>, Tensor<T>)> {
    let columns = Tensor::from_fn(y.rows(), order.len(), |i, j| *y.at(i, order[j]))?;
    Ok((order.iter().map(|&k| x[k]).collect(), columns))
}

/// Leaves out the points that have a NaN, which would otherwise spread along the curve.
fn without_gaps<T: Field>(x: Vec<f64>, y: Tensor<T>) -> Result<(Vec<f64>, Tensor<T>)> {
    let is_known = |&k: &usize| !x[k].is_nan() && !y.col(k).iter().any(|y| y.is_nan_value());
    picked_points(&x, &y, &Vec::from_iter((0..x.len()).filter(is_known)))
}

fn cubic_through<T: Field>(name: &str, x: &[f64], y: &Value) -> Result<Piecewise<T>> {
    ensure!(x.len() > 1, "{name}: requires at least 2 points");
    let mut dims = y.shape().dims();
    if y.shape().is_vector() {
        dims = Dims::from_slice(&[1, y.numel()]);
    }
    let count = dims.pop().unwrap_or_default();
    let y = y.to_tensor::<T>()?.reshaped((dims.iter().product(), count));
    let is_clamped = name == "spline" && count == x.len() + 2;
    ensure!(
        count == x.len() || is_clamped,
        "{name}: length of X and last dimension of Y must match"
    );
    let inner = Tensor::from_fn(y.rows(), x.len(), |i, j| {
        *y.at(i, j + usize::from(is_clamped))
    })?;
    let (x, inner) = sorted_points(x, &inner)?;
    let (x, inner) = without_gaps(x, inner)?;
    ensure!(
        x.len() > 1,
        "{name}: requires at least 2 points that are not NaN"
    );
    ensure!(
        x.is_sorted_by(|a, b| a < b),
        "{name}: X must not repeat a value"
    );
    let slopes = match name {
        "pchip" => Slopes::Monotone.along(&x, &inner, 1)?,
        _ if is_clamped => {
            let padded = Tensor::new(
                (y.rows(), x.len() + 2),
                [y.col(0), &inner, y.col(count - 1)].concat(),
            );
            Slopes::Clamped.along(&x, &padded, 1)?
        }
        _ => return spline_through(&x, &inner, dims),
    };
    Piecewise::hermite(&x, &inner, &slopes, dims)
}

fn cubic(call: &Call, x: &Value, y: &Value, points: Option<Value>) -> Result<Value> {
    let all = [x, y, points.as_ref().unwrap_or(x)];
    check_arithmetic(call.name, &all)?;
    with_field!(y.kind().is_complex(), |T| {
        let pp = cubic_through::<T>(call.name, &x.to_tensor()?, y)?;
        match &points {
            Some(points) => {
                Precision::of(&all).narrow(pp.evaluate(&points.to_tensor()?, &|_| None)?)
            }
            None => pp.into_struct(Precision::of(&all)),
        }
    })
}

/// The breaks, coefficients, number of pieces, order and dimensions.
fn parts<'a>(name: &str, pp: &'a Value) -> Result<[&'a Value; 5]> {
    let found = || {
        let Value::Struct(pp) = pp else { return None };
        pp.get("form")?.as_str().filter(|form| form == "pp")?;
        Some([
            pp.get("breaks")?,
            pp.get("coefs")?,
            pp.get("pieces")?,
            pp.get("order")?,
            pp.get("dim")?,
        ])
    };
    found().ok_or_else(|| {
        Error::new(format!(
            "{name}: first argument must be a pp-form structure"
        ))
    })
}

builtins!(
    /// yi = spline (x, y, xi)
    /// pp = spline (x, y)
    ///
    /// The cubic spline through the points, at xi or as a piecewise polynomial. Its ends are
    /// not-a-knot, unless y has two more values than x: then the first and last are end slopes.
    /// The last dimension of y runs along x.
    /// >> spline (0:3, [0 1 8 27], 1.5)
    /// ans = 3.3750
    fn spline(call: &mut Call, x: Value, y: Value, points: Option<Value>) -> Result<Value> {
        cubic(call, &x, &y, points)
    }

    /// yi = pchip (x, y, xi)
    /// pp = pchip (x, y)
    ///
    /// The piecewise cubic through the points that does not overshoot them, at xi or as a
    /// piecewise polynomial. The last dimension of y runs along x.
    /// >> pchip (0:3, [0 0 1 1], 1.5)
    /// ans = 0.5000
    fn pchip(call: &mut Call, x: Value, y: Value, points: Option<Value>) -> Result<Value> {
        cubic(call, &x, &y, points)
    }

    /// pp = mkpp (breaks, coefs)
    /// pp = mkpp (breaks, coefs, dim)
    ///
    /// A piecewise polynomial. Each row of coefs is a polynomial in the distance from the start
    /// of its piece; with values of size dim, each piece has prod (dim) rows.
    /// >> ppval (mkpp ([1 2], [3 0]), 1.5)
    /// ans = 1.5000
    fn mkpp(breaks: Value, coefficients: Value, dims: Option<Value>) -> Result<Value> {
        with_field!(coefficients.kind().is_complex(), |T| {
            let pp = Piecewise::<T>::new("mkpp", &breaks, &coefficients, dims.as_ref())?;
            pp.into_struct(Precision::of(&[&coefficients]))
        })
    }

    /// [breaks, coefs, pieces, order, dim] = unmkpp (pp)
    ///
    /// The parts of a piecewise polynomial.
    /// >> [~, ~, pieces] = unmkpp (spline (1:5, [1 0 1 0 1]))
    /// pieces = 4
    fn unmkpp(pp: Value) -> Result<Values> {
        Ok(parts("unmkpp", &pp)?.into_iter().cloned().collect())
    }

    /// y = ppval (pp, x)
    ///
    /// A piecewise polynomial at the points x. The outer pieces go on beyond the breaks.
    /// >> ppval (mkpp ([0 1 2], [1 0; -1 1]), 1.25)
    /// ans = 0.7500
    fn ppval(pp: Value, points: Value) -> Result<Value> {
        let [breaks, coefficients, _, _, dims] = parts("ppval", &pp)?;
        if !points.kind().is_arithmetic() || points.kind().is_complex() {
            bail!("ppval: XI must be real");
        }
        let orient = if let Value::Struct(pp) = &pp {
            pp.get("orient")
        } else {
            None
        };
        with_field!(coefficients.kind().is_complex(), |T| {
            let mut pp = Piecewise::<T>::new("ppval", breaks, coefficients, Some(dims))?;
            pp.points_first = orient
                .and_then(Value::as_str)
                .is_some_and(|side| side == "first");
            Precision::of(&[coefficients, &points])
                .narrow(pp.evaluate(&points.to_tensor()?, &|_| None)?)
        })
    }
);
