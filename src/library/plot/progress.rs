//! The progress bar.

use super::args::{Args, pairs, row};
use super::target::{add, apply, handles};
use crate::error::Result;
use crate::interp::{Call, Rest};
use crate::plot::{COLOR_ORDER, Id, Kind, Occasion, color_value};
use crate::value::{Tensor, Value};
use crate::{builtins, ensure};

const PROGRESS_TAG: &str = "waitbar";

fn new_progress_bar(call: &mut Call) -> Result<Id> {
    let figure = call.graphics().add_figure(None);
    apply(
        call,
        figure,
        pairs!["handlevisibility" => "callback", "tag" => PROGRESS_TAG, "position" => row(&[250.0, 500.0, 400.0, 80.0])],
    )?;
    let unit = row(&[0.0, 1.0]);
    let setup = pairs!["box" => "on", "xlim" => unit.clone(), "ylim" => unit, "xtick" => Value::empty(), "ytick" => Value::empty()];
    let axes = add(call, figure, Kind::Axes, setup)?;
    add(
        call,
        axes,
        Kind::Patch,
        pairs!["ydata" => row(&[0.0, 0.0, 1.0, 1.0]), "facecolor" => color_value(COLOR_ORDER[0])],
    )?;
    Ok(figure)
}

builtins!(
    /// H = waitbar (FRACTION, MESSAGE)
    /// waitbar (FRACTION, H)
    /// waitbar (FRACTION, H, MESSAGE)
    ///
    /// Show progress in a small figure of its own, which `close (H)` removes.
    /// >> h = waitbar (0, "Working"); waitbar (0.5, h); close (h); ishandle (h)
    /// ans = 0
    fn waitbar(call: &mut Call, fraction: f64, args: Rest) -> Result<Option<Value>> {
        ensure!(
            (0.0..=1.0).contains(&fraction),
            "waitbar: FRAC must be between 0 and 1"
        );
        let mut args = Args::new(call, args);
        let mut bars = call
            .graphics()
            .children(Id::ROOT)
            .filter(|figure| figure.word("tag") == PROGRESS_TAG)
            .map(|figure| figure.id)
            .collect::<Vec<_>>();
        let given = args.handle(call, &[Kind::Figure]);
        ensure!(
            given.is_none_or(|given| bars.contains(&given)),
            "waitbar: H must be a handle to a waitbar object"
        );
        let message = args.unpaired();
        let figure = match given.or(bars.pop().filter(|_| message.is_none())) {
            Some(figure) => figure,
            None => new_progress_bar(call)?,
        };
        apply(call, figure, args.pairs()?)?;
        let graphics = call.graphics();
        let axes = graphics.current_axes(figure);
        if let Some((axes, &bar)) =
            axes.and_then(|axes| Some((axes, graphics[axes].children.first()?)))
        {
            // Whole per cents are enough, and spare a terminal thousands of pictures.
            let end = (fraction * 100.0).round() / 100.0;
            if graphics[bar].array("xdata").get(1) != Some(&end) {
                graphics.set(bar, "xdata", Tensor::row(vec![0.0, end, end, 0.0]).into())?;
            }
            if let Some(message) = message {
                graphics.set(axes, "title", message)?;
            }
        }
        call.offer_figure(figure, Occasion::View)?;
        Ok(handles(call, &[figure]))
    }
);
