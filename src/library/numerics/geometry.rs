//! Polygons in the plane.

use super::lanes::map_lanes;
use crate::error::Result;
use crate::interp::{Dim, Rest, convert_arg};
use crate::library::arguments::dim_or_first;
use crate::value::{C64, Tensor, Value};
use crate::{builtins, ensure};

/// Positive if `c` lies left of the line from `a` to `b`.
pub(super) fn turn(a: C64, b: C64, c: C64) -> f64 {
    (b.re - a.re) * (c.im - a.im) - (c.re - a.re) * (b.im - a.im)
}

fn edges(corners: &[C64]) -> impl Iterator<Item = (C64, C64)> {
    corners
        .iter()
        .copied()
        .zip(corners.iter().copied().cycle().skip(1))
}

fn area(corners: &[C64]) -> f64 {
    edges(corners)
        .map(|(a, b)| turn(corners[0], a, b))
        .sum::<f64>()
        .abs()
        / 2.0
}

pub(super) fn points(x: &Tensor<f64>, y: &[f64]) -> Result<Tensor<C64>> {
    Tensor::generate(x.shape(), |k| C64::new(x[k], y[k]))
}

/// Finite points, from two arrays of coordinates or from two columns. Options are passed over.
pub(super) fn given_points(who: &str, x: &Tensor<f64>, rest: &[Value]) -> Result<Tensor<C64>> {
    let points = match rest.first().filter(|y| y.kind().is_numeric()) {
        Some(y) => {
            let y: Tensor<f64> = convert_arg(who, "Y", y.clone())?;
            ensure!(x.len() == y.len(), "{who}: X and Y must have the same size");
            ensure!(
                rest.get(1).is_none_or(|z| !z.kind().is_numeric()),
                "{who}: only points in the plane are supported"
            );
            points(x, &y)?
        }
        None => {
            ensure!(
                x.cols() == 2,
                "{who}: P must have two columns; only points in the plane are supported"
            );
            points(&Tensor::column(x.col(0).to_vec()), x.col(1))?
        }
    };
    ensure!(
        points.iter().all(|z| z.is_finite()),
        "{who}: input points contain Inf or NaN"
    );
    Ok(points)
}

/// Andrew's monotone chain: anticlockwise, without repeating the first point.
fn hull(points: &[C64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by(|&i, &j| {
        points[i]
            .re
            .total_cmp(&points[j].re)
            .then(points[i].im.total_cmp(&points[j].im))
    });
    order.dedup_by_key(|k| points[*k]);
    let mut hull: Vec<usize> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &next in &order {
            while let [.., a, b] = hull[start..]
                && turn(points[a], points[b], points[next]) <= 0.0
            {
                hull.pop();
            }
            hull.push(next);
        }
        hull.pop();
        order.reverse();
    }
    hull
}

builtins!(
    /// a = polyarea (x, y)
    /// a = polyarea (X, Y, dim)
    ///
    /// The area of the polygon with these corners, or of each along a dimension.
    /// >> polyarea ([0 4 0], [0 0 3])
    /// ans = 6
    fn polyarea(x: Tensor<f64>, y: Tensor<f64>, dim: Option<Dim>) -> Result<Tensor<f64>> {
        ensure!(
            x.shape() == y.shape(),
            "polyarea: X and Y must have the same shape"
        );
        let dim = dim_or_first(dim, x.shape());
        map_lanes(&points(&x, &y)?, dim, 1, &mut |corners, result| {
            result[0] = area(corners);
            Ok(())
        })
    }

    /// [inside, on] = inpolygon (x, y, xv, yv)
    ///
    /// Which points lie in or on the polygon with corners (xv, yv), and which on its edge. NaN
    /// separates the loops of a polygon; a hole runs the other way round.
    /// >> inpolygon (1, 1, [0 4 0], [0 0 3])
    /// ans = 1
    fn inpolygon(
        x: Tensor<f64>,
        y: Tensor<f64>,
        xv: Tensor<f64>,
        yv: Tensor<f64>,
    ) -> Result<(Tensor<bool>, Tensor<bool>)> {
        ensure!(
            x.shape() == y.shape(),
            "inpolygon: X and Y must be real arrays of the same size"
        );
        ensure!(
            xv.len() == yv.len(),
            "inpolygon: XV and YV must be real vectors of the same size"
        );
        let corners = points(&xv, &yv)?;
        let sides: Vec<(C64, C64)> = corners.split(|z| z.is_nan()).flat_map(edges).collect();
        let places = points(&x, &y)?.map(|&p| {
            let (mut winding, mut is_on) = (0, false);
            for &(a, b) in &sides {
                let side = turn(a, b, p);
                winding += i32::from(a.im <= p.im && p.im < b.im && side > 0.0);
                winding -= i32::from(b.im <= p.im && p.im < a.im && side < 0.0);
                is_on |= side == 0.0 && ((p - a) * (p - b).conj()).re <= 0.0;
            }
            (winding != 0 || is_on, is_on)
        });
        Ok((places.map(|place| place.0), places.map(|place| place.1)))
    }

    /// [k, area] = convhull (x, y)
    /// [k, area] = convhull (P)
    ///
    /// The points on the convex hull, anticlockwise and back to the first, and its area. P has
    /// the columns x and y.
    /// >> [k, area] = convhull ([0 4 1 0], [0 0 1 3]); area
    /// area = 6
    fn convhull(x: Tensor<f64>, rest: Rest) -> Result<(Tensor<f64>, f64)> {
        let points = given_points("convhull", &x, &rest)?;
        let mut hull = hull(&points);
        ensure!(
            hull.len() > 2,
            "convhull: the points must not all lie on one line"
        );
        let first = (0..hull.len()).min_by_key(|&k| hull[k]).unwrap_or_default();
        hull.rotate_left(first);
        let corners: Vec<C64> = hull.iter().map(|&k| points[k]).collect();
        let closed = hull.iter().chain(&hull[..1]).map(|&k| k as f64 + 1.0);
        Ok((Tensor::column(closed.collect()), area(&corners)))
    }
);
