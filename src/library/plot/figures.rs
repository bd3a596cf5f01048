//! Whole figures: making, clearing, closing and showing them.

use super::args::Args;
use super::target::{apply, before_losing, current_figure, handles};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::{Id, Kind, Occasion};
use crate::value::Value;
use crate::{builtins, ensure};

/// The figure that the arguments begin with, or that of the axes they name, or else the current one.
pub fn chosen_figure(call: &mut Call, args: &mut Args) -> Id {
    let of_axes = args.axes.map(|axes| call.graphics()[axes].parent);
    args.handle(call, &[Kind::Figure])
        .or(of_axes)
        .unwrap_or_else(|| current_figure(call))
}

pub fn figure_numbered(call: &mut Call, handle: f64) -> Option<Id> {
    call.graphics()
        .find(handle)
        .filter(|object| object.kind == Kind::Figure)
        .map(|figure| figure.id)
}

builtins!(
    /// H = figure ()
    /// H = figure (N)
    /// H = figure (..., PROPERTY, VALUE, ...)
    ///
    /// Make a new figure, or make figure N the current one.
    /// >> h = figure (3)
    /// h = 3
    fn figure(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        // `figure 2` passes its number as text.
        let written = args
            .rest
            .front()
            .and_then(|first| first.as_str()?.parse().ok());
        if let Some(number) = written {
            args.rest[0] = Value::Num(number);
        }
        let number = args.numeric().filter(|number| !number.is_empty());
        let number = number.map(|number| {
            number
                .as_f64()
                .filter(|n| n.fract() == 0.0 && (1.0..2e9).contains(n))
        });
        ensure!(
            number != Some(None) && args.axes.is_none(),
            "figure: N must be figure handle or figure number"
        );
        let (number, pairs) = (number.flatten(), args.pairs()?);
        let existing = number.and_then(|number| figure_numbered(call, number));
        let figure = existing.unwrap_or_else(|| {
            call.graphics()
                .add_figure(number.map(|number| number as u32))
        });
        call.graphics().select(figure);
        apply(call, figure, pairs)?;
        Ok(handles(call, &[figure]))
    }

    /// H = gcf ()
    ///
    /// The current figure, which is made if there is none.
    /// >> gcf
    /// ans = 1
    fn gcf(call: &mut Call) -> Result<Value> {
        Ok(current_figure(call).into())
    }

    /// clf
    /// clf reset
    /// H = clf (FIGURE, ...)
    ///
    /// Clear a figure. With "reset", its properties return to their defaults too.
    /// >> plot (1:3); clf; numel (get (gcf, "children"))
    /// ans = 0
    fn clf(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let (figure, resets) = (chosen_figure(call, &mut args), args.flag("reset").is_some());
        args.end()?;
        before_losing(call, figure)?;
        call.graphics().remove_children(figure, |_| true);
        if resets {
            call.graphics()
                .reset(figure, &["position", "units", "visible"]);
        }
        Ok(handles(call, &[figure]))
    }

    /// close
    /// close all
    /// close (FIGURES)
    /// close NAME
    ///
    /// Close the current figure, all figures, or the given ones.
    /// >> figure (1); figure (2); close; gcf
    /// ans = 1
    fn close(call: &mut Call, args: Rest) -> Result<Option<bool>> {
        let mut args = Args::new(call, args);
        let refusal = || {
            Error::new("close: first argument must be \"all\", a figure handle, or a figure name")
        };
        let mut figures = call.graphics()[Id::ROOT].children.clone();
        if let Some(given) = args.numeric() {
            let found: Option<Vec<Id>> = given
                .to_tensor::<f64>()?
                .iter()
                .map(|&handle| figure_numbered(call, handle))
                .collect();
            figures = found.ok_or_else(refusal)?;
        } else if args.flag("force").is_some() || args.rest.is_empty() && args.axes.is_none() {
            figures = call.graphics().current_figure().into_iter().collect();
        } else if args.flag("all").is_none() {
            let name = args.word().ok_or_else(refusal)?;
            figures.retain(|figure| {
                call.graphics()[*figure]
                    .word("name")
                    .eq_ignore_ascii_case(&name)
                    || figure.handle().to_string() == name
            });
        }
        while args.flag("hidden force").is_some() {}
        args.end()?;
        figures.sort();
        figures.dedup();
        for figure in figures {
            before_losing(call, figure)?;
            call.graphics().remove(figure);
        }
        Ok((call.nargout > 0).then_some(true))
    }

    /// drawnow
    ///
    /// Show the figures that have changed.
    /// >> plot (1:3); drawnow
    fn drawnow(call: &mut Call, args: Rest) -> Result<()> {
        let mut args = Args::new(call, args);
        while args.flag("expose update limitrate nocallbacks").is_some() {}
        args.end()?;
        call.show_figures()
    }

    /// shg
    /// refresh
    ///
    /// Show the current figure again.
    /// >> plot (1:3); shg
    #[names("shg", "refresh")]
    fn shg(call: &mut Call, args: Rest) -> Result<()> {
        let mut args = Args::new(call, args);
        let figure = chosen_figure(call, &mut args);
        args.end()?;
        call.graphics().mark_unseen(figure);
        call.offer_figure(figure, Occasion::View)
    }
);
