//! Matrices as pictures.

use super::args::{Args, Pairs, pairs, row};
use super::target::{add, apply, flat, handles, new_plot};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::library::io::black_and_white;
use crate::plot::{COLOR_ORDER, Extent, Id, Kind, color_value, colormaps};
use crate::value::{Tensor, Value};
use crate::{builtins, ensure};

/// Reads `(C)` or `(X, Y, C)`, and gives back one more array if there is one.
fn read_image(args: &mut Args) -> Result<(Pairs, Option<Value>)> {
    let (data, extra) = args.data_and_extra()?;
    if let Some(pixels) = data.last() {
        ensure!(
            matches!(pixels.shape()[2..], [] | [3]),
            "{}: the image must be a matrix, or MxNx3 for red, green and blue",
            args.name
        );
    }
    let names: &[&str] = match data.len() {
        0 if !args.rest.is_empty() => &[],
        1 => &["cdata"],
        3 => &["xdata", "ydata", "cdata"],
        _ => return Err(Error::usage()),
    };
    Ok((
        Pairs(names.iter().map(|&name| name.into()).zip(data).collect()),
        extra,
    ))
}

fn draw_image(call: &mut Call, args: &Args, setup: Pairs, image: Pairs) -> Result<(Id, Id)> {
    let axes = new_plot(
        call,
        args,
        flat()
            .then(&pairs!["ydir" => "reverse", "layer" => "top", "tickdir" => "out"])
            .then(&setup),
    )?;
    Ok((axes, add(call, axes, Kind::Image, image)?))
}

builtins!(
    /// H = image (C)
    /// H = image (X, Y, C, PROPERTY, VALUE, ...)
    /// H = imagesc (..., [LOW, HIGH])
    ///
    /// Draw a matrix as pixels, with its first row on top. For `image` its elements are rows of the
    /// colour map; `imagesc` stretches the map over their range. An MxNx3 array is in true colour.
    /// >> imagesc ([1, 2; 3, 4]); disp (xlim ())
    ///    0.5000   2.5000
    #[names("image", "imagesc")]
    fn image(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let (image, limits) = read_image(&mut args)?;
        let mapping =
            pairs!["cdatamapping" => if call.name == "image" { "direct" } else { "scaled" }];
        let image = image.then(&mapping).then(&args.pairs()?);
        let (axes, image) = draw_image(call, &args, Pairs::default(), image)?;
        limits
            .into_iter()
            .try_for_each(|limits| call.graphics().set(axes, "clim", limits))?;
        Ok(handles(call, &[image]))
    }

    /// H = imshow (IMAGE)
    /// H = imshow (IMAGE, [LOW, HIGH] | [] | MAP)
    /// H = imshow (FILE)
    ///
    /// Show a picture with square pixels and no axes. A matrix is grey, from black to white over
    /// the range of its class, the given range, or with [] its own; with MAP it is indexed.
    /// >> imshow (uint8 ([0, 100; 200, 255])); disp (caxis ())
    ///      0   255
    fn imshow(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        if let Some(file) = args.rest.pop_front_if(|first| first.is_char()) {
            let read = call.call_builtin("imread", &mut [file], 2)?;
            read.into_iter()
                .take(2)
                .filter(|part| !part.is_empty())
                .rev()
                .for_each(|part| args.rest.push_front(part));
        }
        let (mut image, extra) = read_image(&mut args)?;
        let (pixels, mut options) = (image.take("cdata").ok_or_else(Error::usage)?, args.pairs()?);
        // These choose the size of a window.
        ["initialmagnification", "border"]
            .into_iter()
            .for_each(|name| _ = options.take(name));
        let extra = extra
            .or(options.take("displayrange"))
            .or(options.take("colormap"));
        let mut look = pairs!["colormap" => colormaps::named("gray", colormaps::DEFAULT_LENGTH)?.unwrap_or_else(Tensor::empty)];
        image.add("cdatamapping", "scaled");
        match extra {
            Some(map) if map.shape().cols() == 3 => {
                look.add("colormap", map);
                image.add("cdatamapping", "direct");
            }
            Some(range) if range.is_empty() => {
                let Extent { low, high, .. } = Extent::of(&pixels.to_tensor::<f64>()?);
                look.add("clim", row(&[low.min(high), high.max(low)]));
            }
            Some(range) => look.add("clim", range),
            None => {
                let (black, white) = black_and_white("imshow", pixels.kind()).unwrap_or((0.0, 1.0));
                look.add("clim", row(&[black, white]));
            }
        }
        image.add("cdata", pixels);
        let (axes, image) = draw_image(
            call,
            &args,
            pairs!["visible" => "off", "dataaspectratio" => row(&[1.0; 3])],
            image.then(&options),
        )?;
        apply(call, axes, look)?;
        Ok(handles(call, &[image]))
    }

    /// spy (A)
    /// spy (A, FORMAT, SIZE)
    ///
    /// Mark where a matrix is not zero.
    /// >> spy ([1, 0, 0; 0, 1, 0; 0, 0, 1]); disp (axis ())
    ///    0   4   0   4
    fn spy(call: &mut Call, matrix: Value, args: Rest) -> Result<()> {
        let (mut args, shape) = (Args::new(call, args), matrix.shape());
        let (early, spec) = (args.numeric(), args.spec());
        let size = early.or(args.numeric()).unwrap_or(
            (600.0 / shape.rows().max(shape.cols()) as f64)
                .clamp(3.0, 16.0)
                .into(),
        );
        args.end()?;
        let found = call.call_builtin("find", &mut [matrix], 2)?;
        let (x, y) = (
            row(&[0.0, shape.cols() as f64 + 1.0]),
            row(&[0.0, shape.rows() as f64 + 1.0]),
        );
        let label = format!("nnz = {}", found[0].numel());
        let axes = new_plot(call, &args, flat().then(&pairs!["xlim" => x, "ylim" => y, "ydir" => "reverse", "xlabel" => label, "dataaspectratio" => row(&[1.0; 3])]))?;
        let dots = pairs!["xdata" => found[1].clone(), "ydata" => found[0].clone(), "marker" => ".", "markersize" => size, "color" => color_value(COLOR_ORDER[0])];
        add(
            call,
            axes,
            Kind::Line,
            dots.then(&spec).then(&pairs!["linestyle" => "none"]),
        )
        .map(drop)
    }
);
