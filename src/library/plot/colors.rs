//! Colour maps and colour bars.

use super::args::{Args, pairs};
use super::target::{add, apply, attachment, chosen_axes, current_figure, handles};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::{Id, Kind, colormaps};
use crate::value::{Tensor, Value};
use crate::{builtins, ensure};

/// The map that a name, or a call such as "jet(16)" in command syntax, stands for.
fn map_named(call: &mut Call, name: &str) -> Result<Value> {
    if name == "default" {
        return Ok(colormaps::default_map().into());
    }
    match colormaps::named(name, colormaps::DEFAULT_LENGTH)? {
        Some(map) => Ok(map.into()),
        None => call
            .eval_isolated(name)
            .map_err(|_| Error::new(format!("colormap: failed to set MAP <{name}>"))),
    }
}

fn set_map(call: &mut Call, holder: Id, map: Value) -> Result<()> {
    ensure!(
        map.kind().is_arithmetic() && map.shape()[1..] == [3],
        "colormap: MAP must be a real-valued N x 3 matrix"
    );
    ensure!(
        map.to_tensor::<f64>()?
            .iter()
            .all(|level| (0.0..=1.0).contains(level)),
        "colormap: all MAP values must be in the range [0,1]"
    );
    let graphics = call.graphics();
    graphics.set(holder, "colormap", map)?;
    graphics[holder]
        .children
        .clone()
        .into_iter()
        .for_each(|axes| graphics.quietly(axes).unset("colormap"));
    Ok(())
}

builtins!(
    /// colormap (MAP)
    /// colormap NAME
    /// colormap (AXES, ...)
    /// MAP = colormap ()
    ///
    /// Set or read the colour map of the current figure, or of some axes: a matrix with a row
    /// [red, green, blue] for each colour. The default is viridis.
    /// >> colormap (gray (4)); rows (colormap ())
    /// ans = 4
    fn colormap(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let figure = args.handle(call, &[Kind::Figure]);
        let map = match args.rest.pop_front() {
            Some(name) if let Some(name) = name.as_str().map(String::from) => {
                Some(map_named(call, &name)?)
            }
            map => map,
        };
        args.end()?;
        let exists = |id: &Id| call.graphics().find(id.handle()).is_some();
        let holder = args
            .axes
            .or(figure)
            .filter(exists)
            .unwrap_or_else(|| current_figure(call));
        let is_wanted = map.is_none() || call.nargout > 0;
        map.into_iter()
            .try_for_each(|map| set_map(call, holder, map))?;
        Ok(is_wanted.then(|| call.graphics().colormap(holder).into()))
    }

    /// MAP = viridis (N)
    /// MAP = jet (N)
    ///
    /// A colour map of N colours, by default as many as the current figure's has. The maps are
    /// autumn, bone, cool, copper, cubehelix, flag, gray, hot, hsv, jet, lines, ocean, parula, pink,
    /// prism, rainbow, spring, summer, turbo, viridis, white and winter.
    /// >> disp (jet (2))
    ///    0   0   1
    ///    0   1   1
    #[names(
        "viridis",
        "autumn",
        "bone",
        "cool",
        "copper",
        "gray",
        "hot",
        "hsv",
        "jet",
        "lines",
        "parula",
        "pink",
        "spring",
        "summer",
        "white",
        "winter",
        "cubehelix",
        "flag",
        "ocean",
        "prism",
        "rainbow",
        "turbo"
    )]
    fn named_map(call: &mut Call, count: Option<f64>) -> Result<Tensor<f64>> {
        let graphics = call.graphics();
        let own = graphics
            .current_figure()
            .and_then(|figure| graphics[figure].given("colormap"))
            .map(|map| map.shape().rows());
        let count = count.map_or(own.unwrap_or(colormaps::DEFAULT_LENGTH), |count| {
            count as usize
        });
        colormaps::named(call.name, count)?.ok_or_else(Error::usage)
    }

    /// H = colorbar ()
    /// H = colorbar (AXES, LOCATION, PROPERTY, VALUE, ...)
    /// colorbar off
    ///
    /// Show what the colours of the axes mean. LOCATION is "eastoutside" by default; the other
    /// sides, and each without "outside", are possible too.
    /// >> imagesc ([1, 2; 3, 4]); get (colorbar ("south"), "location")
    /// ans = south
    fn colorbar(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        if args.flag("peer").is_some() {
            args.axes = args.handle(call, &[Kind::Axes]);
        }
        let owner = args
            .handle(call, &[Kind::Colorbar])
            .map(|bar| call.graphics()[bar].parent);
        let axes = owner.unwrap_or_else(|| chosen_axes(call, &args));
        attachment(call, axes, "colorbar")
            .into_iter()
            .for_each(|old| call.graphics().remove(old));
        if args.flag("off delete hide").is_some() {
            return args.end().map(|()| handles(call, &[]));
        }
        let location = match args.flag("vert vertical horiz horizontal on") {
            Some("horiz" | "horizontal") => Some("southoutside".into()),
            _ => args.unpaired(),
        };
        let bar = add(
            call,
            axes,
            Kind::Colorbar,
            pairs!["tag" => "colorbar", "location" => location.unwrap_or("eastoutside".into())],
        )?;
        call.graphics().quietly(axes).put("colorbar", bar);
        apply(call, bar, args.pairs()?)?;
        Ok(handles(call, &[bar]))
    }
);
