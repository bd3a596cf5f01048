//! Figures as files and as arrays of pixels.

use super::args::{Args, pairs, row};
use super::figures::{chosen_figure, figure_numbered};
use super::target::apply;
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::library::io::write_file;
use crate::plot::{Figure, Format, Id, Kind};
use crate::value::{Struct, Value};
use crate::{bail, builtins};
use std::path::PathBuf;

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
        let picture = figure.render(format)?;
        write_file(call, &file.to_string_lossy(), &picture)?;
        call.graphics().mark_printed(id);
        Ok(())
    }
}

builtins!(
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
);
