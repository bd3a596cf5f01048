//! Plots of functions, which choose their own points.

use std::f64::consts::TAU;

use super::args::{Args, Pairs, pairs, row};
use super::handles::objects;
use super::lines::draw;
use super::surfaces::coordinates;
use super::target::{add_series, apply, chosen_axes, flat, handles, new_legend, new_plot, spatial};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::contour::Grid;
use crate::plot::{AXIS, Extent, Kind};
use crate::value::{C64, Tensor, Value, Values};
use crate::{bail, builtins, ensure};

/// MATLAB's option for the number of points.
const DENSITY: &str = "MeshDensity";

struct Formula {
    function: Value,
    variables: Vec<String>,
    body: String,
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
            variables: parameters
                .trim_start_matches("@(")
                .split(',')
                .map(|name| name.trim().into())
                .collect(),
            body: body.into(),
            label,
            function,
        }))
    }

    /// Takes up to three formulas. They end at the domain or at a property.
    fn read_all(call: &mut Call, args: &mut Args) -> Result<Vec<Formula>> {
        let mut formulas = Vec::new();
        while formulas.len() < 3
            && let Some(next) = args.rest.front()
            && (formulas.is_empty() || !next.as_str().is_some_and(|text| is_property(&text)))
            && let Some(formula) = Formula::read(call, args)?
        {
            formulas.push(formula);
        }
        Ok(formulas)
    }

    /// Makes the coordinates of a surface functions of the same two variables, although an
    /// expression such as "u^2" names only one.
    fn share_variables(call: &mut Call, formulas: &mut [Formula]) -> Result<()> {
        let mut names: Vec<String> = formulas
            .iter()
            .flat_map(|formula| formula.variables.clone())
            .collect();
        names.sort();
        names.dedup();
        for formula in formulas
            .iter_mut()
            .filter(|formula| formula.variables.len() < 2)
        {
            ensure!(
                names.len() == 2,
                "{}: the functions must have two variables",
                call.name
            );
            formula.function =
                call.eval_isolated(&format!("@({}) {}", names.join(", "), formula.body))?;
        }
        Ok(())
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

/// Whether the text names a property, and so is no formula.
fn is_property(text: &str) -> bool {
    let names = [Kind::Line, Kind::Surface, Kind::Contour]
        .into_iter()
        .flat_map(Kind::properties);
    names
        .map(|(name, _)| name)
        .chain([DENSITY])
        .any(|name| name.eq_ignore_ascii_case(text))
}

fn whole_domain(function: &str) -> [f64; 2] {
    if function.starts_with("ez") {
        [-TAU, TAU]
    } else {
        [-5.0, 5.0]
    }
}

/// The title and the names of the axes.
fn labels_of(formulas: &[Formula]) -> Pairs {
    let equation = |(name, formula): (&str, &Formula)| format!("{name} = {}", formula.label);
    let title = match formulas {
        [only] => only.label.clone(),
        _ => ["x", "y", "z"]
            .into_iter()
            .zip(formulas)
            .map(equation)
            .collect::<Vec<_>>()
            .join(", "),
    };
    pairs!["title" => title, "xlabel" => "x", "ylabel" => "y"]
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
    let arrays = args.arrays()?;
    for (k, array) in arrays.iter().enumerate() {
        match array[..] {
            [low, high] if k > 0 && arrays[k - 1].len() == 2 => {
                (domain[2], domain[3], has_height) = (low, high, true)
            }
            [number] if number >= 2.0 => count = number as usize,
            [_] => {}
            [low, high] => domain = [low, high, low, high],
            [left, right, bottom, top] => (domain, has_height) = ([left, right, bottom, top], true),
            _ => return Err(Error::usage()),
        }
    }
    let names_density = |arg: &Value| {
        arg.as_str()
            .is_some_and(|name| name.eq_ignore_ascii_case(DENSITY))
    };
    if let Some(at) = args.rest.iter().position(names_density) {
        let density = args
            .rest
            .remove(at + 1)
            .and_then(|density| density.as_f64());
        args.rest.remove(at);
        let Some(density @ 2.0..) = density else {
            bail!("{}: {DENSITY} must be a number from 2", args.name);
        };
        count = density as usize;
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
    /// H = ezplot3 (FX, FY, FZ, [T_LO, T_HI])
    /// H = ezpolar (F, [T_LO, T_HI])
    ///
    /// Plot a function or expression with a title, from -2 pi to 2 pi by default, or a curve from
    /// 0 to 2 pi. With two variables, `ezplot` and `fimplicit` draw where it is zero.
    /// >> ezplot ("x^2", [0, 3]); get (get (gca, "title"), "string")
    /// ans = x^2
    #[names("ezplot", "ezplot3", "ezpolar", "fimplicit")]
    fn ezplot(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let (mut args, name) = (Args::new(call, args), call.name);
        let formulas = Formula::read_all(call, &mut args)?;
        let (domain, count) = match (name, &formulas[..]) {
            ("ezplot" | "fimplicit", [only]) if only.variables.len() == 2 => {
                (whole_domain(name), 150)
            }
            ("ezplot", [_]) => (whole_domain(name), 501),
            ("ezplot", [_, _]) | ("ezplot3", [_, _, _]) | ("ezpolar", [_]) => ([0.0, TAU], 501),
            _ => return Err(Error::usage()),
        };
        let (domain, has_height, count) = read_domain(&mut args, domain, count)?;
        let style = args.style()?;
        let mut labels = labels_of(&formulas);
        let t = spaced(domain[0], domain[1], count)?;
        let ids = match &formulas[..] {
            [radius] if name == "ezpolar" => {
                labels = pairs!["title" => format!("r = {}", radius.label)];
                let mut data = vec![t.clone().into(), radius.values(call, &[&t])?.into()];
                data.splice(0..0, args.axes.map(Value::from));
                let line = call.call_builtin("polar", &mut data, 1)?.swap_remove(0);
                let lines = objects(call, &line)?;
                lines
                    .iter()
                    .try_for_each(|&id| apply(call, id, style.clone()))?;
                lines
            }
            [only] if only.variables.len() == 2 => {
                let grid = only.grid(call, domain, count)?;
                labels.add("title", format!("{} = 0", only.label));
                let curve = coordinates(&grid).then(&pairs!["levellist" => 0.0]);
                let axes = new_plot(call, &args, flat())?;
                vec![add_series(
                    call,
                    axes,
                    Kind::Contour,
                    "linecolor",
                    curve.then(&style),
                )?]
            }
            [only] => {
                let mut y = only.values(call, &[&t])?;
                labels = labels.then(&pairs!["ylabel" => "", "xlimitmethod" => "tight"]);
                let limits = has_height
                    .then_some([domain[2], domain[3]])
                    .or(tame_poles(y.make_mut()));
                limits
                    .into_iter()
                    .for_each(|limits| labels.add("ylim", row(&limits)));
                let curve = pairs!["xdata" => t, "ydata" => y].then(&style);
                draw(call, &args, flat(), Kind::Line, vec![curve])?
            }
            _ => {
                let mut curve = Pairs::default();
                for (axis, formula) in AXIS.iter().zip(&formulas) {
                    curve.add(axis.data, formula.values(call, &[&t])?);
                }
                let setup = if name == "ezplot3" { spatial() } else { flat() };
                draw(call, &args, setup, Kind::Line, vec![curve.then(&style)])?
            }
        };
        let axes = chosen_axes(call, &args);
        apply(call, axes, labels)?;
        Ok(handles(call, &ids))
    }

    /// H = ezsurf (F_XY, [X_LO, X_HI, Y_LO, Y_HI], N)
    /// H = ezsurf (FX, FY, FZ, [U_LO, U_HI, V_LO, V_HI], N)
    /// H = ezcontour (F_XY, ...)
    ///
    /// Plot a function or expression of two variables with a title, from -2 pi to 2 pi by default.
    /// Each of these draws as the function named after its `ez` or `f` does.
    /// >> get (ezmesh ("x * y", [0, 1], 5), "type")
    /// ans = surface
    #[names(
        "ezsurf",
        "ezmesh",
        "ezsurfc",
        "ezmeshc",
        "ezcontour",
        "ezcontourf",
        "fsurf",
        "fmesh",
        "fcontour"
    )]
    fn ezsurf(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let (mut args, name) = (Args::new(call, args), call.name);
        let manner = name.strip_prefix("ez").unwrap_or(&name[1..]);
        let mut formulas = Formula::read_all(call, &mut args)?;
        let (domain, _, count) = read_domain(&mut args, whole_domain(name), 60)?;
        let mut labels = labels_of(&formulas);
        let grid = match &formulas[..] {
            [only] if only.variables.len() == 2 => only.grid(call, domain, count)?,
            [_, _, _] if !manner.starts_with("contour") => {
                Formula::share_variables(call, &mut formulas)?;
                let mut along =
                    |dim: usize| formulas[dim].grid(call, domain, count).map(|grid| grid.z);
                Grid {
                    x: along(0)?,
                    y: along(1)?,
                    z: along(2)?,
                }
            }
            _ => bail!("{name}: F must be one function of two variables, or three"),
        };
        let mut data: Vec<Value> = [grid.x, grid.y, grid.z].map(Value::from).into();
        data.splice(0..0, args.axes.map(Value::from));
        data.extend(args.rest.drain(..));
        let results = 1 + usize::from(manner.starts_with("contour"));
        let handle = call.call_builtin(manner, &mut data, results)?.pop();
        if name.starts_with('f') {
            labels = Pairs::default();
        }
        let axes = chosen_axes(call, &args);
        apply(call, axes, labels)?;
        Ok(handle.filter(|_| call.nargout > 0))
    }
);
