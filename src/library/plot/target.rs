//! Where plots go: the current figure and axes, made and cleared as needed.

use super::args::{Args, Pairs, pairs, row};
use crate::error::Result;
use crate::interp::Call;
use crate::plot::{COLOR_ORDER, Id, Kind, Occasion, color_value};
use crate::value::{Tensor, Value};

/// What axes keep when a new plot replaces their contents.
const LASTING: &[&str] = &[
    "position",
    "outerposition",
    "units",
    "colormap",
    "twin",
    "nextplot",
    "userdata",
];

pub fn current_figure(call: &mut Call) -> Id {
    let graphics = call.graphics();
    graphics
        .current_figure()
        .unwrap_or_else(|| graphics.add_figure(None))
}

/// The current axes, if there are any.
pub fn existing_axes(call: &mut Call) -> Option<Id> {
    let graphics = call.graphics();
    graphics.current_axes(graphics.current_figure()?)
}

pub fn current_axes(call: &mut Call) -> Id {
    existing_axes(call).unwrap_or_else(|| {
        let figure = current_figure(call);
        call.graphics().add(figure, Kind::Axes)
    })
}

/// The axes that the arguments name, or else the current ones.
pub fn chosen_axes(call: &mut Call, args: &Args) -> Id {
    // A function that is being plotted may have deleted them meanwhile.
    let named = args
        .axes
        .filter(|axes| call.graphics().find(axes.handle()).is_some());
    named.unwrap_or_else(|| current_axes(call))
}

/// Lets the host keep a figure before what a part of it shows is lost.
pub fn before_losing(call: &mut Call, id: Id) -> Result<()> {
    let graphics = call.graphics();
    match graphics
        .ancestor(id, Kind::Figure)
        .filter(|_| graphics.has_content(id))
    {
        Some(figure) => call.offer_figure(figure, Occasion::Discard),
        None => Ok(()),
    }
}

/// Empties axes. With `reset` their labels and properties go too.
pub fn clear_axes(call: &mut Call, axes: Id, reset: bool) -> Result<()> {
    before_losing(call, axes)?;
    let graphics = call.graphics();
    let has_twin = graphics.linked(&graphics[axes], "twin").is_some();
    graphics.remove_children(axes, |child| {
        reset && !has_twin || child.kind.is_content() && child.is_on("handlevisibility")
    });
    // Twins keep their sides and colours.
    if reset && !has_twin {
        graphics.reset(axes, LASTING);
    }
    graphics.quietly(axes).unset("colororderindex");
    Ok(())
}

pub fn apply(call: &mut Call, id: Id, pairs: Pairs) -> Result<()> {
    let graphics = call.graphics();
    pairs
        .0
        .into_iter()
        .try_for_each(|(name, value)| graphics.set(id, &name, value))
}

/// The axes for a new plot. Unless they are held, they are cleared and then given `setup`.
pub fn new_plot(call: &mut Call, args: &Args, setup: Pairs) -> Result<Id> {
    let axes = chosen_axes(call, args);
    let graphics = call.graphics();
    let next_plot = graphics[axes].word("nextplot");
    let (is_held, resets) = (next_plot == "add", next_plot == "replace");
    if !is_held {
        clear_axes(call, axes, resets)?;
    }
    if resets {
        apply(call, axes, setup)?;
    }
    Ok(axes)
}

pub fn flat() -> Pairs {
    pairs!["box" => "on"]
}

pub fn spatial() -> Pairs {
    pairs!["view" => row(&[-37.5, 30.0]), "xgrid" => "on", "ygrid" => "on", "zgrid" => "on"]
}

/// The number of coordinates and the setup, for a function and its sibling whose name ends in 3.
pub fn flat_or_spatial(call: &Call) -> (usize, Pairs) {
    match call.name.ends_with('3') {
        true => (3, spatial()),
        false => (2, flat()),
    }
}

/// A new object. If one of its properties is refused, it does not stay.
pub fn add(call: &mut Call, parent: Id, kind: Kind, pairs: Pairs) -> Result<Id> {
    let id = call.graphics().add(parent, kind);
    apply(call, id, pairs).inspect_err(|_| call.graphics().remove(id))?;
    Ok(id)
}

/// The next colour in the order of the axes.
pub fn next_color(call: &mut Call, axes: Id) -> Value {
    let axes = call.graphics().quietly(axes);
    let (index, order) = (
        axes.given_number("colororderindex").unwrap_or(1.0),
        axes.given("colororder").map(|_| axes.array("colororder")),
    );
    let count = order.as_ref().map_or(COLOR_ORDER.len(), Tensor::rows);
    let place = (index - 1.0) as usize % count;
    axes.put("colororderindex", (place + 1) % count + 1);
    color_value(order.map_or_else(
        || COLOR_ORDER[place],
        |order| [0, 1, 2].map(|c| *order.at(place, c)),
    ))
}

/// A new series, whose property `color` takes the next colour unless `pairs` give it one.
pub fn add_series(
    call: &mut Call,
    axes: Id,
    kind: Kind,
    color: &'static str,
    mut pairs: Pairs,
) -> Result<Id> {
    if !pairs.has(color) {
        pairs.0.insert(0, (color.into(), next_color(call, axes)));
    }
    add(call, axes, kind, pairs)
}

pub fn column_of(ids: &[Id]) -> Value {
    Tensor::column(ids.iter().map(|id| id.handle()).collect()).into()
}

/// Handles as a result, which plotting functions give only when asked.
pub fn handles(call: &Call, ids: &[Id]) -> Option<Value> {
    (call.nargout > 0).then(|| column_of(ids))
}

/// A new legend of these series, in place of any that the axes have.
pub fn new_legend(call: &mut Call, axes: Id, entries: &[Id]) -> Id {
    let graphics = call.graphics();
    graphics.remove_children(axes, |child| child.kind == Kind::Legend);
    let legend = graphics.add(axes, Kind::Legend);
    graphics.quietly(legend).put("entries", column_of(entries));
    graphics.quietly(legend).put("tag", "legend");
    graphics.quietly(axes).put("legend", legend);
    legend
}

/// The legend or colour bar of axes, if they have one.
pub fn attachment(call: &mut Call, axes: Id, name: &str) -> Option<Id> {
    let graphics = call.graphics();
    graphics
        .linked(&graphics[axes], name)
        .map(|object| object.id)
}

/// Axes that lie over these and have their ruler on the right.
pub fn twin_of(call: &mut Call, left: Id) -> Result<Id> {
    if let Some(twin) = attachment(call, left, "twin") {
        return Ok(twin);
    }
    let graphics = call.graphics();
    let mut setup = pairs!["color" => "none", "yaxislocation" => "right", "ycolor" => color_value(COLOR_ORDER[1])];
    setup.add("colororder", color_value(COLOR_ORDER[1]));
    for name in [
        "units",
        "outerposition",
        "position",
        "nextplot",
        "xscale",
        "fontsize",
    ] {
        graphics[left]
            .given(name)
            .into_iter()
            .for_each(|value| setup.add(name, value.clone()));
    }
    let figure = graphics[left].parent;
    let right = add(call, figure, Kind::Axes, setup)?;
    call.graphics().quietly(right).put("twin", left);
    call.graphics().quietly(left).put("twin", right);
    apply(
        call,
        left,
        pairs!["box" => "on", "ycolor" => color_value(COLOR_ORDER[0]), "colororder" => color_value(COLOR_ORDER[0])],
    )?;
    call.graphics().select(left);
    Ok(right)
}
