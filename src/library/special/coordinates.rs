//! Converting between Cartesian, polar and spherical coordinates.

use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::library::together::{float_kind, map_together};
use crate::ops::elementary::{COS, SIN};
use crate::value::{Index, Value, Values};
use crate::{builtins, ensure};

/// The coordinates come as separate arguments, or as the columns of one matrix.
fn convert(
    call: &Call,
    mut args: Values,
    least: usize,
    f: fn([f64; 3]) -> [f64; 3],
) -> Result<Values> {
    if let [points] = &args[..] {
        let shape = points.shape();
        ensure!(
            shape.is_matrix() && (least..=3).contains(&shape.cols()),
            "{}: matrix input must have a column for each coordinate",
            call.name
        );
        let columns = (0..shape.cols()).map(|col| points.index_along(1, Index::At(col)));
        args = columns.collect::<Result<_>>()?;
    }
    if !(least..=3).contains(&args.len()) {
        return Err(Error::usage());
    }
    let points = map_together(
        call.name,
        &std::array::from_fn(|k| args.get(k).cloned().unwrap_or_default()),
        f,
    )?;
    let coordinate = |k: usize| Value::from(points.map(|point| point[k])).cast(float_kind(&args));
    (0..args.len()).map(coordinate).collect()
}

fn to_polar([x, y, z]: [f64; 3]) -> [f64; 3] {
    [y.atan2(x), (x * x + y * y).sqrt(), z]
}

fn from_polar([angle, radius, z]: [f64; 3]) -> [f64; 3] {
    [
        radius * (COS.scalar)(angle),
        radius * (SIN.scalar)(angle),
        z,
    ]
}

builtins!(
    /// [THETA, RHO, Z] = cart2pol (X, Y, Z)
    /// [THETA, RHO, Z] = cart2pol (POINTS)
    ///
    /// Polar coordinates, or cylindrical ones if there is a Z.
    /// >> cart2pol (1, 1)
    /// ans = 0.7854
    fn cart2pol(call: &mut Call, args: Rest) -> Result<Values> {
        convert(call, args.0, 2, to_polar)
    }

    /// [X, Y, Z] = pol2cart (THETA, RHO, Z)
    /// [X, Y, Z] = pol2cart (POINTS)
    ///
    /// Cartesian coordinates from polar ones, or from cylindrical ones if there is a Z.
    /// >> pol2cart (0, 2)
    /// ans = 2
    fn pol2cart(call: &mut Call, args: Rest) -> Result<Values> {
        convert(call, args.0, 2, from_polar)
    }

    /// [AZIMUTH, ELEVATION, R] = cart2sph (X, Y, Z)
    /// [AZIMUTH, ELEVATION, R] = cart2sph (POINTS)
    ///
    /// Spherical coordinates, with the elevation measured from the x-y plane.
    /// >> cart2sph (1, 1, 0)
    /// ans = 0.7854
    fn cart2sph(call: &mut Call, args: Rest) -> Result<Values> {
        convert(call, args.0, 3, |[x, y, z]| {
            let [azimuth, across, _] = to_polar([x, y, z]);
            [azimuth, z.atan2(across), (x * x + y * y + z * z).sqrt()]
        })
    }

    /// [X, Y, Z] = sph2cart (AZIMUTH, ELEVATION, R)
    /// [X, Y, Z] = sph2cart (POINTS)
    ///
    /// Cartesian coordinates from spherical ones.
    /// >> sph2cart (0, 0, 2)
    /// ans = 2
    fn sph2cart(call: &mut Call, args: Rest) -> Result<Values> {
        convert(call, args.0, 3, |[azimuth, elevation, radius]| {
            let [across, z, _] = from_polar([elevation, radius, 0.0]);
            from_polar([azimuth, across, z])
        })
    }
);
