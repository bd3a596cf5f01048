//! Whole figures: making, clearing, showing and saving them.

use std::path::PathBuf;

use super::args::{Args, pairs, row};
use super::target::{add, apply, before_losing, current_figure, handles};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::{COLOR_ORDER, Figure, Format, Id, Kind, Occasion, color_value};
use crate::value::{Struct, Tensor, Value};
use crate::{bail, builtins, ensure};

/// The figure that the arguments begin with, or that of the axes they name, or else the current one.
pub fn chosen_figure(call: &mut Call, args: &mut Args) -> Id {
    let of_axes = args.axes.map(|axes| call.graphics()[axes].parent);
    args.handle(call, &[Kind::Figure])
        .or(of_axes)
        .unwrap_or_else(|| current_figure(call))
}

fn figure_numbered(call: &mut Call, handle: f64) -> Option<Id> {
    call.graphics()
        .find(handle)
        .filter(|object| object.kind == Kind::Figure)
        .map(|figure| figure.id)
}

fn format_named(function: &str, name: &str) -> Result<Format> {
    Format::named(name.trim_end_matches("cairo")).ok_or_else(|| {
        Error::new(format!("{function}: format {name} is not supported"))
            .hint("figures can be saved as png, svg, pdf, jpg or eps")
    })
}

/// What `print` has been asked for.
#[derive(Default)]
struct Printing {
    file: Option<PathBuf>,
    format: Option<Format>,
    resolution: Option<f64>,
    pixels: Option<[f64; 2]>,
}

impl Printing {
    fn read_option(&mut self, option: &str) -> Result<()> {
        const WITHOUT_EFFECT: &str = "-color -painters -opengl -vector -image -noui -tight -loose -bestfit -fillpage \
            -portrait -landscape -svgconvert -nosvgconvert";
        let numbers = |text: &str| {
            text.split([',', 'x'])
                .map(|number| number.trim().parse::<u16>().map(f64::from).ok())
                .collect::<Option<Vec<_>>>()
        };
        match option
            .split_at_checked(2)
            .map(|(letter, rest)| (letter, rest, numbers(rest)))
        {
            _ if WITHOUT_EFFECT
                .split_whitespace()
                .any(|known| known == option) => {}
            Some(("-d", device, _)) => self.format = Some(format_named("print", device)?),
            Some(("-r", _, Some(numbers))) => {
                self.resolution = Some(if numbers[0] == 0.0 { 96.0 } else { numbers[0] })
            }
            Some(("-S", _, Some(numbers)))
                if let [width, height] = numbers[..]
                    && width.min(height) >= 40.0 =>
            {
                self.pixels = Some([width, height])
            }
            _ => bail!("print: option {option} is not supported"),
        }
        Ok(())
    }

    fn write(self, call: &mut Call, id: Id) -> Result<()> {
        let name = call.name;
        let Some(mut file) = self.file else {
            bail!("{name}: a file name is needed, since there is no printer")
        };
        let format = match (self.format, file.extension()) {
            (Some(format), _) => format,
            (None, Some(extension)) => format_named(name, &extension.to_string_lossy())?,
            (None, None) => Format::Pdf,
        };
        if file.extension().is_none() {
            file.set_extension(format.extension());
        }
        let mut figure = Figure::new(call.graphics(), id);
        figure = self
            .resolution
            .map_or(figure, |dots| figure.with_resolution(dots));
        figure = self
            .pixels
            .map_or(figure, |[width, height]| figure.with_pixels(width, height));
        let written = std::fs::write(&file, figure.render(format)?);
        written.map_err(|cause| {
            Error::new(format!("{name}: cannot write {}: {cause}", file.display()))
        })?;
        call.graphics().mark_printed(id);
        Ok(())
    }
}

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

    /// print (FILE)
    /// print (FIGURE, FILE, OPTION, ...)
    ///
    /// Save a figure. The options are -dpng, -dsvg, -dpdf, -djpg and -depsc for the format, -rDPI for
    /// the resolution (150 by default), -SWIDTH,HEIGHT for a size in pixels, and -fN for figure N.
    /// >> plot (1:3); print -dsvg line; exist ("line.svg", "file")
    /// ans = 2
    fn print(call: &mut Call, args: Rest) -> Result<()> {
        let (mut printing, mut figure) = (Printing::default(), call.graphics().current_figure());
        for arg in args.iter() {
            match arg.as_str() {
                None => {
                    figure = arg
                        .as_f64()
                        .and_then(|handle| figure_numbered(call, handle))
                }
                Some(text) if let Some(Ok(number)) = text.strip_prefix("-f").map(str::parse) => {
                    figure = figure_numbered(call, number)
                }
                Some(text) if text.starts_with('-') => printing.read_option(&text)?,
                Some(text) => printing.file = Some(text.into_owned().into()),
            }
        }
        printing.write(
            call,
            figure.ok_or_else(|| Error::new("print: no figure to print"))?,
        )
    }

    /// saveas (H, FILE)
    /// saveas (H, FILE, FORMAT)
    ///
    /// Save the figure of H as "png", "svg", "pdf", "jpg" or "eps".
    /// >> plot (1:3); saveas (gcf, "line.png"); exist ("line.png", "file")
    /// ans = 2
    fn saveas(call: &mut Call, handle: f64, file: String, format: Option<String>) -> Result<()> {
        let graphics = call.graphics();
        let Some(figure) = graphics
            .find(handle)
            .and_then(|object| graphics.ancestor(object.id, Kind::Figure))
        else {
            bail!("saveas: H must be a graphics handle");
        };
        let format = format
            .map(|name| format_named("saveas", &name))
            .transpose()?;
        Printing {
            file: Some(file.into()),
            format,
            ..Printing::default()
        }
        .write(call, figure)
    }

    /// FRAME = getframe ()
    /// FRAME = getframe (H)
    ///
    /// A picture of the whole figure, as a struct whose field cdata is an RGB image.
    /// >> plot (1:3); disp (size (getframe (gcf).cdata))
    ///    420   560     3
    fn getframe(call: &mut Call, args: Rest) -> Result<Struct> {
        let mut args = Args::new(call, args);
        let figure = chosen_figure(call, &mut args);
        args.end()?;
        let image = Figure::new(call.graphics(), figure)
            .with_resolution(96.0)
            .image()?;
        Ok([("cdata", image.into()), ("colormap", Value::empty())]
            .into_iter()
            .collect())
    }

    /// orient portrait
    /// orient landscape
    /// orient tall
    /// ORIENTATION = orient ()
    ///
    /// The orientation of a printed figure. "landscape" and "tall" fill a letter page.
    /// >> orient landscape; orient
    /// ans = landscape
    fn orient(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let figure = chosen_figure(call, &mut args);
        let page = |side: &str, size: [f64; 2]| pairs!["paperorientation" => side, "paperunits" => "inches", "paperposition" => row(&[0.25, 0.25, size[0], size[1]])];
        let setup = match args.word().as_deref() {
            None => {
                return args
                    .end()
                    .and_then(|()| call.graphics().get(figure, "paperorientation"))
                    .map(Some);
            }
            Some("portrait") => {
                pairs!["paperorientation" => "portrait", "paperpositionmode" => "auto"]
            }
            Some("landscape") => page("landscape", [10.5, 8.0]),
            Some("tall") => page("portrait", [8.0, 10.5]),
            Some(_) => bail!("orient: unknown ORIENTATION"),
        };
        apply(call, figure, setup).map(|()| None)
    }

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
        let message = if args.rest.len() % 2 == 1 {
            args.rest.pop_front()
        } else {
            None
        };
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
