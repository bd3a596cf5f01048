//! Making, choosing and holding axes.

use super::args::{Args, Pairs, pairs, row};
use super::figures::chosen_figure;
use super::target::{
    add, apply, attachment, before_losing, chosen_axes, clear_axes, current_axes, current_figure,
    existing_axes, handles, new_plot, twin_of,
};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::{Id, Kind, Object};
use crate::value::{Tensor, Value};
use crate::{bail, builtins, ensure};

/// The part of a figure that some cells of a grid span, as [left, bottom, width, height].
fn grid_cell(arrays: &[Tensor<f64>]) -> Result<[f64; 4]> {
    let (rows, cols, cells) = match arrays {
        [code] if let [code @ 111.0..1000.0] = code[..] => (
            (code / 100.0).floor(),
            (code / 10.0).floor() % 10.0,
            vec![code % 10.0],
        ),
        [rows, cols, cells] if rows.len() == 1 && cols.len() == 1 && !cells.is_empty() => {
            (rows[0].round(), cols[0].round(), cells.to_vec())
        }
        _ => return Err(Error::usage()),
    };
    ensure!(
        rows >= 1.0 && cols >= 1.0 && (rows * cols).is_finite(),
        "subplot: ROWS, COLS, and INDEX must be positive"
    );
    ensure!(
        cells.iter().all(|cell| (1.0..=rows * cols).contains(cell)),
        "subplot: INDEX value must be >= 1 and <= ROWS*COLS"
    );
    let span = |place: &dyn Fn(f64) -> f64, count: f64| {
        let places = cells.iter().map(|cell| place(cell.round() - 1.0));
        let (first, last) = (
            places.clone().fold(count, f64::min),
            places.fold(0.0, f64::max),
        );
        (first / count, (last + 1.0 - first) / count)
    };
    let ((left, width), (bottom, height)) = (
        span(&|k| k % cols, cols),
        span(&|k| rows - 1.0 - (k / cols).floor(), rows),
    );
    Ok([left, bottom, width, height])
}

/// The part of its figure that axes claim. Those of `subplot` stay in their cell even when moved.
fn claimed(axes: &Object) -> [f64; 4] {
    axes.numbers(
        if axes.is_set("position") && !axes.is_set("outerposition") {
            "position"
        } else {
            "outerposition"
        },
    )
}

/// Reads `on`, `off` or nothing, which stands for the opposite of the present state.
fn switched(args: &mut Args, is_on: bool) -> Result<&'static str> {
    let state = args
        .flag("on off")
        .unwrap_or(if is_on { "off" } else { "on" });
    ensure!(
        args.rest.is_empty(),
        "{}: argument must be \"on\" or \"off\"",
        args.name
    );
    Ok(state)
}

builtins!(
    /// H = axes (PROPERTY, VALUE, ...)
    /// axes (H)
    ///
    /// Make new axes in the current figure, or make H the current axes.
    /// >> h = axes ("position", [0.6, 0.6, 0.3, 0.3]); h == gca
    /// ans = 1
    fn axes(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let figure = chosen_figure(call, &mut args);
        let pairs = args.pairs()?;
        let axes = match args.axes {
            Some(axes) => apply(call, axes, pairs).map(|()| axes)?,
            None => add(call, figure, Kind::Axes, pairs)?,
        };
        call.graphics().select(axes);
        Ok(handles(call, &[axes]))
    }

    /// H = gca ()
    ///
    /// The current axes, which are made if there are none.
    /// >> get (gca, "type")
    /// ans = axes
    fn gca(call: &mut Call) -> Result<Value> {
        Ok(current_axes(call).into())
    }

    /// cla
    /// cla reset
    /// cla (AXES, ...)
    ///
    /// Clear axes. With "reset", their labels and properties go too.
    /// >> plot (1:3); cla; numel (get (gca, "children"))
    /// ans = 0
    fn cla(call: &mut Call, args: Rest) -> Result<()> {
        let mut args = Args::new(call, args);
        let (axes, resets) = (chosen_axes(call, &args), args.flag("reset").is_some());
        args.end()?;
        if resets {
            call.graphics().quietly(axes).unset("nextplot");
        }
        clear_axes(call, axes, resets)
    }

    /// H = newplot ()
    ///
    /// The current axes, cleared unless they are held.
    /// >> plot (1:3); numel (get (newplot (), "children"))
    /// ans = 0
    fn newplot(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        args.rest.pop_front_if(|first| first.is_empty());
        args.end()?;
        let axes = new_plot(call, &args, Pairs::default())?;
        Ok(handles(call, &[axes]))
    }

    /// H = subplot (ROWS, COLS, INDEX)
    /// H = subplot (RCI)
    /// H = subplot ("position", [LEFT, BOTTOM, WIDTH, HEIGHT])
    /// H = subplot (..., "replace", PROPERTY, VALUE, ...)
    ///
    /// Make the axes in a cell of a grid current, counting along the rows. Several indexes span
    /// several cells. Other axes in that place are deleted.
    /// >> subplot (2, 1, 1); subplot (212); numel (get (gcf, "children"))
    /// ans = 2
    fn subplot(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        if let Some(axes) = args.axes {
            call.graphics().select(axes);
            return args.end().map(|()| handles(call, &[axes]));
        }
        let mut arrays = args.arrays()?;
        if let Some(Ok(code)) = args
            .rest
            .front()
            .and_then(Value::as_str)
            .map(|text| text.parse())
        {
            args.rest.pop_front();
            arrays.push(Tensor::scalar(code));
        }
        let replaces =
            std::iter::from_fn(|| args.flag("replace align")).any(|flag| flag == "replace");
        let mut pairs = args.pairs()?;
        let position = if arrays.is_empty() {
            pairs.take("position")
        } else {
            None
        };
        let (name, place) = match position.map(Value::into_tensor::<f64>).transpose()? {
            Some(position) => (
                "position",
                position[..].try_into().map_err(|_| Error::usage())?,
            ),
            None => ("outerposition", grid_cell(&arrays)?),
        };
        let figure = current_figure(call);
        let overlaps = |other: [f64; 4]| {
            (0..2).all(|k| {
                other[k] + 1e-6 < place[k] + place[k + 2]
                    && place[k] + 1e-6 < other[k] + other[k + 2]
            })
        };
        let all = call
            .graphics()
            .children(figure)
            .filter(|child| child.kind == Kind::Axes);
        let there: Vec<(Id, [f64; 4])> = all
            .map(|axes| (axes.id, claimed(axes)))
            .filter(|(_, other)| overlaps(*other))
            .collect();
        let same = there
            .iter()
            .find(|(_, other)| !replaces && (0..4).all(|k| (other[k] - place[k]).abs() < 1e-6));
        let axes = match same {
            Some(&(axes, _)) => axes,
            None => {
                for &(axes, _) in &there {
                    before_losing(call, axes)?;
                }
                there
                    .iter()
                    .for_each(|&(axes, _)| call.graphics().remove(axes));
                add(call, figure, Kind::Axes, pairs![name => row(&place)])?
            }
        };
        call.graphics().select(axes);
        apply(call, axes, pairs)?;
        Ok(handles(call, &[axes]))
    }

    /// hold on
    /// hold off
    /// hold (AXES, ...)
    ///
    /// Whether new plots are added to the axes or replace their contents. Without a word, toggle.
    /// >> plot (1:3); hold on; plot (3:-1:1); numel (get (gca, "children"))
    /// ans = 2
    fn hold(call: &mut Call, args: Rest) -> Result<()> {
        let mut args = Args::new(call, args);
        let axes = chosen_axes(call, &args);
        let holds = match args.flag("on all off") {
            Some(state) => state != "off",
            None => call.graphics()[axes].word("nextplot") != "add",
        };
        ensure!(args.rest.is_empty(), "hold: invalid hold STATE");
        for axes in attachment(call, axes, "twin").into_iter().chain([axes]) {
            call.graphics()
                .quietly(axes)
                .put("nextplot", if holds { "add" } else { "replace" });
        }
        Ok(())
    }

    /// TF = ishold ()
    /// TF = ishold (AXES)
    ///
    /// True if new plots are added to the axes.
    /// >> hold on; ishold
    /// ans = 1
    fn ishold(call: &mut Call, args: Rest) -> Result<bool> {
        let args = Args::new(call, args);
        args.end()?;
        let axes = args.axes.or_else(|| existing_axes(call));
        Ok(axes.is_some_and(|axes| call.graphics()[axes].word("nextplot") == "add"))
    }

    /// grid on
    /// grid off
    /// grid minor
    /// grid (AXES, ...)
    ///
    /// Show or hide grid lines. Without "on" or "off", toggle them.
    /// >> grid on; get (gca, "xgrid")
    /// ans = on
    fn grid(call: &mut Call, args: Rest) -> Result<()> {
        const MAJOR: [&str; 3] = ["xgrid", "ygrid", "zgrid"];
        const MINOR: [&str; 3] = ["xminorgrid", "yminorgrid", "zminorgrid"];
        let mut args = Args::new(call, args);
        let (axes, is_minor) = (chosen_axes(call, &args), args.flag("minor").is_some());
        let names = if is_minor { MINOR } else { MAJOR };
        let state = switched(&mut args, call.graphics()[axes].is_on(names[0]))?;
        let axes = call.graphics().edit(axes);
        names.into_iter().for_each(|name| axes.put(name, state));
        match (is_minor, state) {
            (true, "on") => MAJOR.into_iter().for_each(|name| axes.put(name, state)),
            (false, "off") => MINOR.into_iter().for_each(|name| axes.unset(name)),
            _ => {}
        }
        Ok(())
    }

    /// box on
    /// box off
    /// box (AXES, ...)
    ///
    /// Show or hide the frame around axes. Without a word, toggle it.
    /// >> plot (1:3); box off; get (gca, "box")
    /// ans = off
    #[names("box")]
    fn frame(call: &mut Call, args: Rest) -> Result<()> {
        let mut args = Args::new(call, args);
        let axes = chosen_axes(call, &args);
        let state = switched(&mut args, call.graphics()[axes].is_on("box"))?;
        apply(call, axes, pairs!["box" => state])
    }

    /// yyaxis left
    /// yyaxis right
    ///
    /// Give the axes a y axis on each side, and choose the side that later commands act on.
    /// >> yyaxis right; plot (1:3); get (gca, "yaxislocation")
    /// ans = right
    fn yyaxis(call: &mut Call, args: Rest) -> Result<()> {
        let mut args = Args::new(call, args);
        let Some(side) = args.flag("left right") else {
            bail!("yyaxis: the side must be \"left\" or \"right\"")
        };
        let axes = chosen_axes(call, &args);
        let twin = twin_of(call, axes)?;
        let graphics = call.graphics();
        graphics.select(if graphics[axes].word("yaxislocation") == side {
            axes
        } else {
            twin
        });
        Ok(())
    }
);
