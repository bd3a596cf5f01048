//! Limits, ticks, proportions and the point of view.

use super::args::{Args, Pairs, pairs, row};
use super::target::{apply, chosen_axes};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::{AXIS, Id, Kind};
use crate::value::{Tensor, Value, Values};
use crate::{bail, builtins, ensure};

/// The dimension that a function such as `xlim` is named after.
fn dimension(call: &Call) -> usize {
    usize::from(call.name.as_bytes()[0] - b'x')
}

/// Reads or sets one property of axes, or its mode.
fn access(call: &mut Call, args: Rest, property: &'static str) -> Result<Option<Value>> {
    let mut args = Args::new(call, args);
    let axes = args
        .handle(call, &[Kind::Colorbar])
        .unwrap_or_else(|| chosen_axes(call, &args));
    let (mode, name) = (args.flag("mode auto manual"), call.name);
    let is_limits = property.ends_with("lim");
    let method = if is_limits {
        args.flag("tight padded tickaligned")
    } else {
        None
    };
    let value = args.rest.pop_front();
    args.end()?;
    let (graphics, mode_name) = (call.graphics(), format!("{property}mode"));
    match (mode, method, value) {
        (None, None, None) => return graphics.get(axes, property).map(Some),
        (Some("mode"), None, None) => return graphics.get(axes, &mode_name).map(Some),
        (Some(mode), None, None) => graphics.set(axes, &mode_name, mode.into())?,
        (None, Some(method), None) => apply(
            call,
            axes,
            pairs![mode_name => "auto", format!("{property}itmethod") => method],
        )?,
        (None, None, Some(value)) => {
            if is_limits {
                ensure!(
                    value.numel() == 2 && !value.is_char(),
                    "{name}: LIMITS must be a 2-element vector"
                );
                ensure!(
                    value.to_tensor::<f64>()?.is_sorted(),
                    "{name}: axis limits must be increasing"
                );
            }
            if property.ends_with("ticklabel") {
                graphics.set(axes, &property.replace("label", "mode"), "manual".into())?;
            }
            graphics.set(axes, property, value)?;
        }
        _ => return Err(Error::usage()),
    }
    Ok(None)
}

/// What a word given to `axis` sets.
fn axis_option(word: &str) -> Result<Pairs> {
    let each = |letters: &str, suffix: &str, value: Value| {
        Pairs(
            letters
                .chars()
                .map(|x| (format!("{x}{suffix}").into(), value.clone()))
                .collect(),
        )
    };
    let method = |method: &str| {
        each("xyz", "limmode", "auto".into()).then(&each("xyz", "limitmethod", method.into()))
    };
    let only = |letters: &str, suffix: &str| {
        let shown = if letters.is_empty() { "xyz" } else { letters };
        each("xyz", suffix, Value::empty()).then(&each(
            shown,
            &format!("{suffix}mode"),
            "auto".into(),
        ))
    };
    let letters_after = |prefix| {
        word.strip_prefix(prefix)
            .map(str::trim)
            .filter(|rest| rest.chars().all(|x| "xyz".contains(x)))
    };
    let ones = row(&[1.0; 3]);
    Ok(match word {
        "on" | "off" => pairs!["visible" => word],
        "ij" => pairs!["ydir" => "reverse"],
        "xy" => pairs!["ydir" => "normal"],
        "equal" => pairs!["dataaspectratio" => ones],
        "image" => pairs!["dataaspectratio" => ones].then(&method("tight")),
        "square" => pairs!["dataaspectratiomode" => "auto", "plotboxaspectratio" => ones],
        "vis3d" => pairs!["plotboxaspectratiomode" => "manual"],
        "normal" | "fill" => {
            pairs!["dataaspectratiomode" => "auto", "plotboxaspectratiomode" => "auto"]
        }
        "tight" | "padded" | "tickaligned" => method(word),
        "auto" => method("tickaligned"),
        "manual" => each("xyz", "limmode", word.into()),
        "nolabel" => each("xyz", "ticklabel", Value::empty()),
        _ if let Some(letters) = letters_after("auto") => each(letters, "limmode", "auto".into()),
        _ if let Some(letters) = letters_after("tic") => only(letters, "tick"),
        _ if let Some(letters) = letters_after("label") => only(letters, "ticklabel"),
        _ => return Err(Error::new(format!("unknown option '{word}'"))),
    })
}

fn limits_of(call: &mut Call, axes: Id, dim: usize) -> Result<Tensor<f64>> {
    call.graphics().get(axes, AXIS[dim].lim)?.into_tensor()
}

builtins!(
    /// axis ([X_LO, X_HI, Y_LO, Y_HI, Z_LO, Z_HI])
    /// axis OPTION ...
    /// axis (AXES, ...)
    /// LIMITS = axis ()
    ///
    /// Set or read the limits of axes. The options are equal, square, image, normal, tight, padded,
    /// auto, manual, ij, xy, on, off, nolabel, and auto, tic or label followed by x, y or z.
    /// >> plot ([2, 7.3, 11]); disp (axis ())
    ///     1    3    2   12
    fn axis(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let is_handles = |value: &mut Value| matches!(value, Value::Double(all) if !all.is_empty() && all.iter().all(|&x| call.graphics().find(x).is_some_and(|found| found.kind == Kind::Axes)));
        let all = match args.rest.pop_front_if(is_handles) {
            Some(several) => super::handles::objects(call, &several)?,
            None => vec![chosen_axes(call, &args)],
        };
        if args.rest.is_empty() {
            let dims = if call.graphics()[all[0]].numbers::<2>("view")[1] == 90.0 {
                2
            } else {
                3
            };
            let limits = (0..dims)
                .map(|dim| Ok(limits_of(call, all[0], dim)?.to_vec()))
                .collect::<Result<Vec<_>>>()?;
            return Ok(Some(row(&limits.concat())));
        }
        let mut setup = Pairs::default();
        while !args.rest.is_empty() {
            if let Some(word) = args.word() {
                match axis_option(&word) {
                    Ok(option) => setup = setup.then(&option),
                    Err(unknown) => {
                        crate::error::Warn::warn(call.interp, "", &format!("axis: {unknown}"))?
                    }
                }
                continue;
            }
            let limits = args
                .numeric()
                .ok_or_else(Error::usage)?
                .into_tensor::<f64>()?;
            ensure!(
                matches!(limits.len(), 2 | 4 | 6 | 8),
                "axis: LIMITS vector must have 2, 4, 6, or 8 elements"
            );
            for (k, (pair, name)) in limits
                .chunks(2)
                .zip(["xlim", "ylim", "zlim", "clim"])
                .enumerate()
            {
                ensure!(
                    pair[0] < pair[1],
                    "axis: LIMITS({}) must be less than LIMITS({})",
                    2 * k + 1,
                    2 * k + 2
                );
                setup.add(name, row(pair));
            }
        }
        all.into_iter()
            .try_for_each(|axes| apply(call, axes, setup.clone()))
            .map(|()| None)
    }

    /// xlim ([LOW, HIGH])
    /// xlim ("auto")
    /// xlim (AXES, ...)
    /// LIMITS = xlim ()
    ///
    /// Set or read the limits of the x axis; `ylim` and `zlim` do so for the others. An infinite
    /// limit follows the data.
    /// >> plot (1:3); xlim ([-Inf, 5]); disp (xlim ())
    ///    1   5
    #[names("xlim", "ylim", "zlim")]
    fn xlim(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        access(call, args, AXIS[dimension(call)].lim)
    }

    /// caxis ([LOW, HIGH])
    /// caxis ("auto")
    /// LIMITS = caxis ()
    ///
    /// Set or read the values that the ends of the colour map stand for.
    /// >> imagesc ([1, 2; 3, 8]); disp (caxis ())
    ///    1   8
    #[names("caxis", "clim")]
    fn caxis(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        access(call, args, "clim")
    }

    /// xticks (VALUES)
    /// xticks ("auto")
    /// VALUES = xticks ()
    ///
    /// Set or read where the x axis has ticks; `yticks` and `zticks` do so for the others.
    /// >> plot (0:10, 0:10); disp (xticks ())
    ///     0    2    4    6    8   10
    #[names("xticks", "yticks", "zticks")]
    fn xticks(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        access(call, args, AXIS[dimension(call)].tick)
    }

    /// xticklabels (LABELS)
    /// xticklabels ("auto")
    /// LABELS = xticklabels ()
    ///
    /// Set or read the labels of the ticks on the x axis; likewise for y and z.
    /// >> plot (1:3); xticklabels (){2}
    /// ans = 1.5
    #[names("xticklabels", "yticklabels", "zticklabels")]
    fn xticklabels(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        access(call, args, AXIS[dimension(call)].tick_label)
    }

    /// xtickangle (DEGREES)
    /// DEGREES = xtickangle ()
    ///
    /// Set or read how far the labels of the ticks on the x axis are turned; likewise for y and z.
    /// >> xtickangle (45); xtickangle
    /// ans = 45
    #[names("xtickangle", "ytickangle", "ztickangle")]
    fn xtickangle(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        access(call, args, AXIS[dimension(call)].rotation)
    }

    /// daspect ([X, Y, Z])
    /// pbaspect ([X, Y, Z])
    /// RATIO = daspect ()
    ///
    /// `daspect` sets how many data units are equally long on each axis, and `pbaspect` the
    /// proportions of the box. "auto" lets the box fill its room.
    /// >> axis equal; disp (daspect ())
    ///    1   1   1
    #[names("daspect", "pbaspect")]
    fn daspect(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        access(
            call,
            args,
            if call.name == "daspect" {
                "dataaspectratio"
            } else {
                "plotboxaspectratio"
            },
        )
    }

    /// view (AZIMUTH, ELEVATION)
    /// view ([X, Y, Z])
    /// view (2)
    /// view (3)
    /// [AZIMUTH, ELEVATION] = view ()
    ///
    /// Set or read the direction from which axes are seen, in degrees.
    /// >> view (3); [azimuth, elevation] = view ()
    /// azimuth = -37.500
    /// elevation = 30
    fn view(call: &mut Call, args: Rest) -> Result<Values> {
        let mut args = Args::new(call, args);
        let (axes, numbers) = (
            chosen_axes(call, &args),
            args.arrays()?
                .iter()
                .flat_map(|array| array.to_vec())
                .collect::<Vec<_>>(),
        );
        args.end()?;
        let angles = match numbers[..] {
            [] if call.nargout < 2 => {
                return Ok([call.graphics()[axes].value("view")].into_iter().collect());
            }
            [] => {
                return Ok(call.graphics()[axes]
                    .numbers::<2>("view")
                    .into_iter()
                    .map(Value::from)
                    .collect());
            }
            [2.0] => [0.0, 90.0],
            [3.0] => [-37.5, 30.0],
            [azimuth, elevation] => [azimuth, elevation],
            [x, y, z] => [x.atan2(0.0 - y), z.atan2(x.hypot(y))].map(f64::to_degrees),
            _ => return Err(Error::usage()),
        };
        apply(call, axes, pairs!["view" => row(&angles)]).map(|()| Values::new())
    }

    /// zoom (FACTOR)
    /// zoom out
    /// zoom on
    /// rotate3d on
    ///
    /// Magnify the middle of the axes, or return to automatic limits. Figures are still pictures,
    /// so "on" and "off", which are for the mouse, change nothing.
    /// >> plot (0:4, 0:4); zoom (2); disp (xlim ())
    ///    1   3
    #[names("zoom", "rotate3d", "pan")]
    fn zoom(call: &mut Call, args: Rest) -> Result<()> {
        let mut args = Args::new(call, args);
        args.handle(
            call,
            if args.rest.len() > 1 {
                &[Kind::Figure]
            } else {
                &[]
            },
        );
        if args.rest.is_empty() || args.flag("on off xon yon reset").is_some() {
            return args.end();
        }
        let axes = chosen_axes(call, &args);
        match (
            call.name,
            args.flag("out"),
            args.numeric().and_then(|factor| factor.as_f64()),
        ) {
            ("zoom", Some(_), None) => apply(call, axes, axis_option("autoxy")?),
            ("zoom", None, Some(factor)) if factor > 0.0 => (0..2).try_for_each(|dim| {
                let limits = limits_of(call, axes, dim)?;
                let middle = limits[0].midpoint(limits[1]);
                call.graphics().set(
                    axes,
                    AXIS[dim].lim,
                    limits
                        .map(|limit| middle + (limit - middle) / factor)
                        .into(),
                )
            }),
            (name, ..) => bail!("{name}: unrecognized option"),
        }
    }
);
