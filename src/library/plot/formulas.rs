//! Plots of functions, which choose their own points.

use std::f64::consts::TAU;

use super::args::{Args, pairs, row};
use super::lines::draw;
use super::surfaces::draw_surface;
use super::target::{add_series, apply, chosen_axes, flat, handles, new_legend, new_plot};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::contour::Grid;
use crate::plot::{Extent, Kind};
use crate::value::{C64, Tensor, Value, Values};
use crate::{builtins, ensure};

struct Formula {
    function: Value,
    /// How many variables it has.
    arity: usize,
    /// As TeX shows it.
    label: String,
}

impl Formula {
    /// Takes a function handle, an inline function, a function's name or an expression.
    fn read(call: &mut Call, args: &mut Args) -> Result<Option<Formula>> {
        let Some(mut function) = args.rest.pop_front_if(|next| !next.kind().is_numeric()) else {
            return Ok(None);
        };
        if let Some(text) = function.as_str().map(String::from) {
            function = match (call.find_function(&text)?, text.split_once('=')) {
                (Some(_), _) => call.named_handle(&text.as_str().into())?,
                (None, sides) => {
                    let equation = sides.filter(|(left, _)| !left.ends_with(['<', '>', '!', '~']));
                    let text = equation.map_or(text.clone(), |(left, right)| {
                        format!("{left} - ({})", right.trim_start_matches('='))
                    });
                    call.call_builtin("inline", &mut [text.into()], 1)?
                        .swap_remove(0)
                }
            };
        }
        if let Value::Object(object) = &function {
            function = object.as_function().ok_or_else(Error::usage)?;
        }
        let Value::Function(handle) = &function else {
            return Err(Error::usage());
        };
        let text = handle.text();
        let (parameters, body) = text.split_once(')').unwrap_or(("", &text));
        let label = body
            .trim()
            .replace(" .^ ", "^")
            .replace(" ^ ", "^")
            .replace(".*", "*")
            .replace("./", "/")
            .replace('_', "\\_");
        Ok(Some(Formula {
            arity: parameters.split(',').count(),
            label,
            function,
        }))
    }

    /// The values at points, as a column for each result. Complex values count as missing.
    fn values(&self, call: &mut Call, points: &[&[f64]]) -> Result<Tensor<f64>> {
        let real = |value: Value| {
            Ok(value
                .into_tensor::<C64>()?
                .map(|z| if z.im == 0.0 { z.re } else { f64::NAN }))
        };
        let count = points[0].len();
        let mut at = |k: usize| {
            real(
                call.call1(
                    &self.function,
                    &mut points
                        .iter()
                        .map(|along| along[k].into())
                        .collect::<Values>(),
                )?,
            )
        };
        // One point at a time also suits functions that are not written for arrays.
        let each = (0..count).map(&mut at).collect::<Result<Vec<_>>>()?;
        let results = each.first().map_or(0, |first| first.len());
        ensure!(
            results > 0 && each.iter().all(|one| one.len() == results),
            "{}: the function must give the same number of values at each point",
            call.name
        );
        Tensor::from_fn(count, results, |k, result| each[k][result])
    }

    fn grid(
        &self,
        call: &mut Call,
        [left, right, bottom, top]: [f64; 4],
        count: usize,
    ) -> Result<Grid> {
        let (x, y) = (spaced(left, right, count)?, spaced(bottom, top, count)?);
        let nodes = [
            Tensor::from_fn(count, count, |_, col| x[col])?,
            Tensor::from_fn(count, count, |row, _| y[row])?,
        ];
        let z = self.values(call, &[&nodes[0], &nodes[1]])?;
        ensure!(
            z.cols() == 1,
            "{}: the function must give one value at each point",
            call.name
        );
        Ok(Grid {
            x,
            y,
            z: z.reshaped((count, count)),
        })
    }
}

fn spaced(from: f64, to: f64, count: usize) -> Result<Tensor<f64>> {
    Tensor::generate((count, 1), |k| {
        from + (to - from) * (k as f64 / (count - 1) as f64)
    })
}

/// Reads a domain of two or four numbers and a number of points, in any order. A lone fraction is a
/// tolerance, which the dense sampling makes needless.
fn read_domain(
    args: &mut Args,
    default: [f64; 2],
    mut count: usize,
) -> Result<([f64; 4], bool, usize)> {
    let (mut domain, mut has_height) = ([default[0], default[1], default[0], default[1]], false);
    for array in args.arrays()? {
        match array[..] {
            [number] if number >= 2.0 => count = number as usize,
            [_] => {}
            [low, high] => domain = [low, high, low, high],
            [left, right, bottom, top] => (domain, has_height) = ([left, right, bottom, top], true),
            _ => return Err(Error::usage()),
        }
    }
    ensure!(
        domain.iter().all(|end| end.is_finite()) && domain[0] < domain[1],
        "{}: the limits must be finite and increasing",
        args.name
    );
    Ok((domain, has_height, count))
}

/// Limits that leave out the spikes at poles, if there are any, and gaps where the curve leaps across.
fn tame_poles(values: &mut [f64]) -> Option<[f64; 2]> {
    let mut sorted: Vec<f64> = values.iter().copied().filter(|y| y.is_finite()).collect();
    sorted.sort_by(f64::total_cmp);
    let (low, high) = (
        *sorted.get(sorted.len() / 20)?,
        sorted[sorted.len() - 1 - sorted.len() / 20],
    );
    let (all, room) = (Extent::of(&sorted), (high - low) / 2.0);
    let leaps =
        |pair: &[f64]| pair[0].min(pair[1]) < low - room && pair[0].max(pair[1]) > high + room;
    let gaps: Vec<usize> = (1..values.len())
        .filter(|&k| leaps(&values[k - 1..=k]))
        .collect();
    gaps.iter().for_each(|&k| values[k] = f64::NAN);
    (!gaps.is_empty() && room > 0.0).then_some([all.low.max(low - room), all.high.min(high + room)])
}

builtins!(
    /// fplot (F, [X_LO, X_HI], N, FORMAT, PROPERTY, VALUE, ...)
    /// [X, Y] = fplot (...)
    ///
    /// Plot a function of one variable, from -5 to 5 by default, at 501 points or at N if that is
    /// more; or only give the points. Four limits set those of the y axis too.
    /// >> [x, y] = fplot (@(x) x ^ 2, [0, 3]); y(end)
    /// ans = 9
    fn fplot(call: &mut Call, args: Rest) -> Result<Values> {
        let mut args = Args::new(call, args);
        let formula = Formula::read(call, &mut args)?.ok_or_else(Error::usage)?;
        let (domain, has_height, count) = read_domain(&mut args, [-5.0, 5.0], 0)?;
        let x = spaced(domain[0], domain[1], count.max(501))?;
        let mut y = formula.values(call, &[&x])?;
        if call.nargout == 2 {
            return Ok([x, y].into_iter().map(Value::from).collect());
        }
        let tamed = if y.cols() == 1 {
            tame_poles(y.make_mut())
        } else {
            None
        };
        let mut setup = flat().then(&pairs!["xlimitmethod" => "tight"]);
        has_height
            .then_some([domain[2], domain[3]])
            .or(tamed)
            .into_iter()
            .for_each(|limits| setup.add("ylim", row(&limits)));
        let style = args.style()?;
        let name = |col: usize| {
            if y.cols() == 1 {
                formula.label.clone()
            } else {
                format!("{}(:,{})", formula.label, col + 1)
            }
        };
        let series = (0..y.cols()).map(|col| {
            pairs!["xdata" => x.clone(), "ydata" => row(y.col(col)), "displayname" => name(col)]
                .then(&style)
        });

        let lines = draw(call, &args, setup, Kind::Line, series.collect())?;
        let axes = chosen_axes(call, &args);
        if super::target::attachment(call, axes, "legend").is_none() {
            new_legend(call, axes, &lines);
        }
        Ok(handles(call, &lines).into_iter().collect())
    }

    /// H = ezplot (F, [X_LO, X_HI], N)
    /// H = ezplot (F_XY, [X_LO, X_HI, Y_LO, Y_HI])
    /// H = ezplot (FX, FY, [T_LO, T_HI])
    /// H = ezmesh (F_XY, [X_LO, X_HI, Y_LO, Y_HI], N)
    ///
    /// Plot a function or expression with a title, from -2 pi to 2 pi by default. With two
    /// variables, `ezplot` draws where it is zero, and `ezmesh` and `ezsurf` draw its surface.
    /// >> ezplot ("x^2", [0, 3]); get (get (gca, "title"), "string")
    /// ans = x^2
    #[names("ezplot", "ezmesh", "ezsurf")]
    fn ezplot(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let (mut args, name) = (Args::new(call, args), call.name);
        let first = Formula::read(call, &mut args)?.ok_or_else(Error::usage)?;
        let second = Formula::read(call, &mut args)?;
        let is_flat = name == "ezplot";
        ensure!(
            is_flat || second.is_none() && first.arity == 2,
            "{name}: F must be one function of two variables"
        );
        let default_count = if !is_flat {
            60
        } else if first.arity == 2 {
            150
        } else {
            501
        };
        let (domain, has_height, count) = read_domain(
            &mut args,
            [if second.is_some() { 0.0 } else { -TAU }, TAU],
            default_count,
        )?;
        args.end()?;
        let mut labels = pairs!["title" => first.label.clone(), "xlabel" => "x", "ylabel" => "y"];
        let ids = if first.arity == 2 {
            let grid = first.grid(call, domain, count)?;
            if is_flat {
                labels.add("title", format!("{} = 0", first.label));
                let curve = pairs!["xdata" => grid.x, "ydata" => grid.y, "zdata" => grid.z, "levellist" => 0.0];
                let axes = new_plot(call, &args, flat())?;
                vec![add_series(call, axes, Kind::Contour, "linecolor", curve)?]
            } else {
                draw_surface(call, &mut args, &name[2..], grid, None)?
            }
        } else {
            let t = spaced(domain[0], domain[1], count)?;
            let (mut x, mut y) = (t.clone(), first.values(call, &[&t])?);
            if let Some(second) = second {
                (x, y) = (y, second.values(call, &[&t])?);
                labels.add(
                    "title",
                    format!("x = {}, y = {}", first.label, second.label),
                );
            } else {
                labels = labels.then(&pairs!["ylabel" => "", "xlimitmethod" => "tight"]);
                let limits = has_height
                    .then_some([domain[2], domain[3]])
                    .or(tame_poles(y.make_mut()));
                limits
                    .into_iter()
                    .for_each(|limits| labels.add("ylim", row(&limits)));
            }
            draw(
                call,
                &args,
                flat(),
                Kind::Line,
                vec![pairs!["xdata" => x, "ydata" => y]],
            )?
        };
        let axes = chosen_axes(call, &args);
        apply(call, axes, labels)?;
        Ok(handles(call, &ids))
    }
);
