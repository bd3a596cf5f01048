//! Surfaces and contours.

use std::f64::consts::PI;

use super::args::{Args, Pairs, counted, pairs, row};
use super::lights::{brightness, direction};
use super::target::{add, apply, chosen_axes, flat, handles, new_plot, spatial};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::contour::{Grid, even_levels};
use crate::plot::series::grid_of;
use crate::plot::{Extent, Id, Kind};
use crate::value::{Tensor, Value, Values};
use crate::{bail, builtins, ensure};

/// Reads `(Z)` or `(X, Y, Z)`, and one more array if there is one.
fn read_grid(args: &mut Args) -> Result<(Grid, Option<Value>)> {
    let (mut data, extra) = args.data_and_extra()?;
    if let [z] = &data[..] {
        data = vec![
            counted(z.shape().cols()),
            counted(z.shape().rows()),
            z.clone(),
        ];
    }
    let arrays = data
        .into_iter()
        .map(Value::into_tensor)
        .collect::<Result<Vec<_>>>()?;
    let [x, y, z] = arrays.try_into().map_err(|_| Error::usage())?;
    let grid = Grid { x, y, z };
    if !grid.is_consistent() {
        let message = format!(
            "{}: rows (Z) must be the same as length (Y) and columns (Z) must be the same as length (X)",
            args.name
        );
        return Err(Error::new(message).hint(format!(
            "X is {}, Y is {} and Z is {}",
            grid.x.shape(),
            grid.y.shape(),
            grid.z.shape()
        )));
    }
    Ok((grid, extra))
}

pub fn coordinates(grid: &Grid) -> Pairs {
    pairs!["xdata" => grid.x.clone(), "ydata" => grid.y.clone(), "zdata" => grid.z.clone()]
}

/// The levels that a count or a list stands for.
fn levels(grid: &Grid, given: Option<Value>) -> Result<Vec<f64>> {
    let mut levels = given
        .map_or(Ok(Tensor::scalar(10.0)), Value::into_tensor::<f64>)?
        .to_vec();
    if let [count] = levels[..]
        && count.fract() == 0.0
        && count > 0.0
    {
        ensure!(count <= 1e6, "contour: {count} levels are too many");
        levels = even_levels(&grid.z, count as usize);
    }
    levels.retain(|level| !level.is_nan());
    levels.sort_by(f64::total_cmp);
    levels.dedup();
    Ok(levels)
}

/// Draws a surface in the manner of the function of this name.
fn draw_surface(
    call: &mut Call,
    args: &mut Args,
    manner: &str,
    grid: Grid,
    extra: Option<Value>,
) -> Result<Vec<Id>> {
    let colors = match (manner, extra) {
        ("surfl", light) => match light.map(Value::into_tensor::<f64>).transpose()?.as_deref() {
            None => brightness(&grid, direction(7.5, 30.0))?.into(),
            Some(&[azimuth, elevation]) => brightness(&grid, direction(azimuth, elevation))?.into(),
            Some(&[x, y, z]) => brightness(&grid, [x, y, z])?.into(),
            Some(_) => bail!("surfl: the light must be [AZIMUTH, ELEVATION] or [X, Y, Z]"),
        },
        (_, colors) => colors.unwrap_or_else(|| grid.z.clone().into()),
    };
    let mut surface = coordinates(&grid).then(&pairs!["cdata" => colors]);
    if manner.starts_with("mesh") {
        surface = surface
            .then(&pairs!["facecolor" => "w", "edgecolor" => "flat", "facelighting" => "none"]);
    }
    let surface = surface.then(&args.pairs()?);
    let axes = if manner == "surface" {
        chosen_axes(call, args)
    } else {
        new_plot(call, args, spatial())?
    };
    let mut ids = vec![add(call, axes, Kind::Surface, surface)?];
    if manner.ends_with('c') {
        let floor = call.graphics().get(axes, "zlim")?.into_tensor::<f64>()?[0];
        let style = pairs!["levellist" => row(&levels(&grid, None)?), "zlevelmode" => "manual", "zlevel" => floor];
        ids.push(add(
            call,
            axes,
            Kind::Contour,
            coordinates(&grid).then(&style),
        )?);
    }
    Ok(ids)
}

/// Gives the coordinates if they are wanted, and otherwise draws them.
fn give_or_draw(call: &mut Call, args: &mut Args, grid: Grid) -> Result<Values> {
    match call.nargout {
        0 => draw_surface(call, args, "surf", grid, None).map(|_| Values::new()),
        _ => Ok([grid.x, grid.y, grid.z]
            .into_iter()
            .map(Value::from)
            .collect()),
    }
}

/// The surface that a profile of radii and heights sweeps out around the z axis.
fn revolved(profile: &[[f64; 2]], facets: usize) -> Result<Grid> {
    let angle = |col: usize| {
        if col == facets {
            2.0 * PI
        } else {
            col as f64 * (2.0 * PI / facets as f64)
        }
    };
    let along = |part: &dyn Fn([f64; 2], f64) -> f64| {
        Tensor::from_fn(profile.len(), facets.saturating_add(1), |row, col| {
            part(profile[row], angle(col))
        })
    };
    Ok(Grid {
        x: along(&|[radius, _], angle| radius * angle.cos())?,
        y: along(&|[radius, _], angle| radius * angle.sin())?,
        z: along(&|[_, z], _| z)?,
    })
}

fn facet_count(args: &mut Args) -> Result<usize> {
    let count = args
        .numeric()
        .map_or(Some(20.0), |count| count.as_f64())
        .filter(|&count| count >= 1.0);
    count
        .map(|count| count as usize)
        .ok_or_else(|| Error::new(format!("{}: N must be a real scalar > 0", args.name)))
}

builtins!(
    /// H = surf (Z)
    /// H = surf (X, Y, Z, C, PROPERTY, VALUE, ...)
    /// H = mesh (...)
    /// H = surfl (X, Y, Z, [AZIMUTH, ELEVATION])
    ///
    /// Draw a surface over a grid, coloured by C or by height; `mesh` colours only its lines.
    /// `surfc` and `meshc` add contours beneath, `surfl` colours it by the light from a direction,
    /// and `surface` adds it to the axes as they are.
    /// >> surf ([1, 2; 3, 9]); disp (caxis ())
    ///    1   9
    #[names("surf", "mesh", "surfc", "meshc", "surfl", "surface")]
    fn surf(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let (mut args, name) = (Args::new(call, args), call.name);
        let (grid, extra) = read_grid(&mut args)?;
        ensure!(
            grid.z.rows() != 1 && grid.z.cols() != 1,
            "{name}: Z must be a matrix, not a {} vector",
            grid.z.shape()
        );
        let ids = draw_surface(call, &mut args, name, grid, extra)?;
        Ok(handles(call, &ids))
    }

    /// H = pcolor (C)
    /// H = pcolor (X, Y, C)
    ///
    /// Draw a grid from above, with each cell in the colour of its first corner.
    /// >> pcolor ([1, 2; 3, 9]); disp (axis ())
    ///    1   2   1   2
    fn pcolor(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let (grid, None) = read_grid(&mut args)? else {
            return Err(Error::usage());
        };
        let level =
            pairs!["zdata" => Tensor::<f64>::zeros(grid.z.shape())?, "cdata" => grid.z.clone()]
                .then(&args.pairs()?);
        let axes = new_plot(
            call,
            &args,
            flat().then(&pairs!["xlimitmethod" => "tight", "ylimitmethod" => "tight"]),
        )?;
        let surface = add(call, axes, Kind::Surface, coordinates(&grid).then(&level))?;
        Ok(handles(call, &[surface]))
    }

    /// H = waterfall (Z)
    /// H = waterfall (X, Y, Z, C, PROPERTY, VALUE, ...)
    ///
    /// Draw each row of a grid as a curtain.
    /// >> waterfall ([1, 2; 3, 9]); disp (caxis ())
    ///    1   9
    fn waterfall(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let (grid, colors) = read_grid(&mut args)?;
        let colors = colors.map_or(Ok(grid.z.clone()), Value::into_tensor)?;
        ensure!(
            colors.shape() == grid.z.shape() && !colors.is_empty(),
            "waterfall: Z must not be empty, and C must have its size"
        );
        let (cols, floor) = (grid.z.cols(), Extent::of(&grid.z).low);
        let curtains = |at: &dyn Fn(usize, usize, bool) -> f64| {
            Tensor::from_fn(cols + 2, grid.z.rows(), |k, row| {
                at(row, k.clamp(1, cols) - 1, k == 0 || k > cols)
            })
        };
        let along = |dim: usize| {
            curtains(&|row, col, is_foot| {
                if is_foot && dim == 2 {
                    floor
                } else {
                    grid.point(row, col)[dim]
                }
            })
        };
        let shape = coordinates(&Grid {
            x: along(0)?,
            y: along(1)?,
            z: along(2)?,
        });
        let style = pairs!["cdata" => curtains(&|row, col, _| *colors.at(row, col))?, "facecolor" => "w", "edgecolor" => "flat", "linewidth" => 0.8];
        let style = style.then(&args.pairs()?);
        let axes = new_plot(call, &args, spatial())?;
        let patch = add(call, axes, Kind::Patch, shape.then(&style))?;
        Ok(handles(call, &[patch]))
    }

    /// [C, H] = contour (Z, LEVELS)
    /// [C, H] = contour (X, Y, Z, LEVELS, FORMAT, PROPERTY, VALUE, ...)
    /// [C, LEVELS] = contourc (X, Y, Z, LEVELS)
    ///
    /// Draw the curves along which Z is level. LEVELS is their number (10 by default) or their
    /// values; [V, V] is the one value V. `contourf` fills the bands between them, `contour3` draws
    /// each at its height, and `contourc` draws nothing. For each curve, C has a column
    /// [level; count] and then its points.
    /// >> c = contour ([0, 2; 0, 2], [1, 1]); disp (c(2, :))
    ///    2   1   2
    #[names("contour", "contourf", "contour3", "contourc")]
    fn contour(call: &mut Call, args: Rest) -> Result<Values> {
        let (mut args, name) = (Args::new(call, args), call.name);
        let (grid, given) = read_grid(&mut args)?;
        ensure!(
            grid.z.rows() > 1 && grid.z.cols() > 1,
            "{name}: Z must be at least 2x2"
        );
        let is_counted = given.as_ref().is_none_or(Value::is_scalar);
        let mut levels = levels(&grid, given)?;
        if name == "contourc" {
            return args.end().map(|()| {
                [grid.matrix(&levels, false).into(), row(&levels)]
                    .into_iter()
                    .collect()
            });
        }
        if is_counted && !levels.is_empty() {
            levels.insert(0, Extent::of(&grid.z).low.min(levels[0]));
            levels.dedup();
        }
        let (setup, manner) = match name {
            "contourf" => (flat(), pairs!["fill" => "on", "linecolor" => "k"]),
            "contour3" => (spatial(), pairs!["zlevelmode" => "auto"]),
            _ => (flat(), Pairs::default()),
        };
        let style = pairs!["levellist" => row(&levels)]
            .then(&manner)
            .then(&args.style()?);
        let axes = new_plot(call, &args, setup)?;
        let series = add(call, axes, Kind::Contour, coordinates(&grid).then(&style))?;
        match call.nargout {
            0 => Ok(Values::new()),
            _ => Ok(
                [call.graphics().get(series, "contourmatrix")?, series.into()]
                    .into_iter()
                    .collect(),
            ),
        }
    }

    /// clabel (C, H, LEVELS, PROPERTY, VALUE, ...)
    /// clabel (C)
    ///
    /// Write the levels, or only the given ones, along the curves of a contour plot.
    /// >> [c, h] = contour (peaks (9)); clabel (c, h); get (h, "showtext")
    /// ans = on
    fn clabel(call: &mut Call, _matrix: Value, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let axes = chosen_axes(call, &args);
        let newest = call
            .graphics()
            .children(axes)
            .rfind(|child| child.kind == Kind::Contour && grid_of(child).is_some())
            .map(|child| child.id);
        let Some(series) = args.handle(call, &[Kind::Contour]).or(newest) else {
            bail!("clabel: there is no contour plot to label")
        };
        let chosen =
            pairs!["showtext" => "on", "textlist" => args.numeric().unwrap_or_else(Value::empty)];
        let mut style = args.pairs()?;
        style
            .take("color")
            .into_iter()
            .for_each(|color| style.add("labelcolor", color));
        apply(call, series, chosen.then(&style))?;
        Ok(handles(call, &[series]))
    }

    /// [X, Y, Z] = sphere (N)
    ///
    /// The unit sphere as N by N faces (20 by default). Without outputs, draw it.
    /// >> [x, y, z] = sphere (2); disp (z(:, 1)')
    ///   -1   0   1
    fn sphere(call: &mut Call, args: Rest) -> Result<Values> {
        let mut args = Args::new(call, args);
        let facets = facet_count(&mut args)?;
        let latitude = |k: usize| (k as f64 / facets as f64 - 0.5) * PI;
        let profile = Tensor::generate((facets.saturating_add(1), 1), |k| {
            [latitude(k).cos(), latitude(k).sin()]
        })?;
        give_or_draw(call, &mut args, revolved(&profile, facets)?)
    }

    /// [X, Y, Z] = cylinder (RADII, N)
    ///
    /// A surface of height 1 with these radii and N faces around. Without outputs, draw it.
    /// >> [x, y, z] = cylinder ([1, 2], 4); disp (x(:, 1)')
    ///    1   2
    fn cylinder(call: &mut Call, args: Rest) -> Result<Values> {
        let mut args = Args::new(call, args);
        let mut radii = args
            .numeric()
            .unwrap_or(1.0.into())
            .into_tensor::<f64>()?
            .to_vec();
        radii.extend(radii.first().copied().filter(|_| radii.len() == 1));
        let profile: Vec<_> = radii
            .iter()
            .enumerate()
            .map(|(k, &radius)| [radius, k as f64 / (radii.len() - 1) as f64])
            .collect();
        let grid = revolved(&profile, facet_count(&mut args)?)?;
        give_or_draw(call, &mut args, grid)
    }

    /// Z = peaks (N)
    /// Z = peaks (X, Y)
    /// [X, Y, Z] = peaks (...)
    ///
    /// A sample surface of hills and hollows on an N by N grid (49 by default) from -3 to 3, or at
    /// the given points. Without outputs, draw it.
    /// >> z = peaks (0, 0)
    /// z = 0.9810
    fn peaks(call: &mut Call, args: Rest) -> Result<Values> {
        let mut args = Args::new(call, args);
        let spaced = |count: f64| {
            ensure!(count > 1.0, "peaks: N must be a scalar > 1 or a vector");
            Tensor::generate((1, count as usize), |k| {
                (k as f64 * 2.0 - (count.floor() - 1.0)) * 3.0 / (count.floor() - 1.0)
            })
        };
        let (mut x, mut y) = match &args.arrays()?[..] {
            [] => (spaced(49.0)?, spaced(49.0)?),
            [count] if count.len() == 1 => (spaced(count[0])?, spaced(count[0])?),
            [both] => (both.clone(), both.clone()),
            [x, y] => (x.clone(), y.clone()),
            _ => return Err(Error::usage()),
        };
        if x.shape().is_vector() && y.shape().is_vector() {
            (x, y) = (
                Tensor::from_fn(y.len(), x.len(), |_, col| x[col])?,
                Tensor::from_fn(y.len(), x.len(), |row, _| y[row])?,
            );
        }
        ensure!(
            x.shape() == y.shape(),
            "peaks: X and Y must have the same size"
        );
        let height = |x: f64, y: f64| {
            let bump = |right: f64, up: f64| (-(x + right).powi(2) - (y + up).powi(2)).exp();
            3.0 * (1.0 - x).powi(2) * bump(0.0, 1.0)
                - 10.0 * (x / 5.0 - x.powi(3) - y.powi(5)) * bump(0.0, 0.0)
                - bump(1.0, 0.0) / 3.0
        };
        let z = Tensor::generate(x.shape(), |k| height(x[k], y[k]))?;
        match call.nargout {
            1 => Ok([z.into()].into_iter().collect()),
            _ => give_or_draw(call, &mut args, Grid { x, y, z }),
        }
    }
);
