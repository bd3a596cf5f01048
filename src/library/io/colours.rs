//! Converting pictures between classes and colour spaces.

use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest};
use crate::value::memory;
use crate::value::{Index, Joining, Kind, Shape, Tensor, Value, Values, concat};
use crate::{bail, builtins, ensure};

/// The levels of black and of white in a class.
pub fn black_and_white(who: &str, kind: Kind) -> Result<(f64, f64)> {
    Ok(match kind {
        Kind::Double | Kind::Single | Kind::Logical => (0.0, 1.0),
        Kind::U8 => (0.0, 255.0),
        Kind::U16 => (0.0, 65535.0),
        Kind::I8 => (-128.0, 127.0),
        Kind::I16 => (-32768.0, 32767.0),
        _ => bail!(
            "{who}: IMG is of unsupported class \"{}\"",
            kind.class_name()
        ),
    })
}

/// The same shades in another class.
pub fn levels_as(who: &str, picture: &Value, kind: Kind) -> Result<Value> {
    if picture.kind() == kind {
        return Ok(picture.clone());
    }
    let (from, to) = (
        black_and_white(who, picture.kind())?,
        black_and_white(who, kind)?,
    );
    let level = |x: &f64| (x - from.0) / (from.1 - from.0) * (to.1 - to.0) + to.0;
    Value::from(picture.to_tensor::<f64>()?.map(level)).cast(kind)
}

/// The row, from 0, that each pixel has in a palette, and whether any had to be moved into it.
pub fn palette_rows(
    who: &str,
    indexed: &Value,
    palette: &Tensor<f64>,
) -> Result<(Tensor<usize>, bool)> {
    let (kind, shape) = (indexed.kind(), indexed.shape());
    let is_real =
        kind.is_arithmetic() && !kind.is_complex() && kind != Kind::Char && !indexed.is_sparse();
    ensure!(
        is_real
            && shape.dim(2) == 1
            && shape.ndims() <= 4
            && indexed.to_tensor::<f64>()?.iter().all(|x| x.fract() == 0.0),
        "{who}: X must be an indexed image"
    );
    ensure!(
        is_palette(&palette.clone().into()),
        "{who}: MAP must be a valid colormap"
    );
    let (first, last) = (
        f64::from(u8::from(kind.is_float())),
        palette.rows() as f64 - 1.0,
    );
    let rows = indexed.to_tensor::<f64>()?.map(|x| x - first);
    let outside = rows.iter().any(|row| !(0.0..=last).contains(row));
    Ok((rows.map(|row| row.clamp(0.0, last) as usize), outside))
}

pub fn with_palette(rows: &Tensor<usize>, palette: &Tensor<f64>) -> Result<Tensor<f64>> {
    let plane = rows.rows() * rows.cols();
    let shape = rows.shape().with_dim(2, 3)?;
    let mut levels = memory::with_capacity(shape.numel())?;
    for picture in rows.chunks_exact(plane.max(1)) {
        for channel in [0, 1, 2].map(|channel| palette.col(channel)) {
            levels.extend(picture.iter().map(|&row| channel[row]));
        }
    }
    Ok(Tensor::new(shape, levels))
}

fn is_palette(value: &Value) -> bool {
    let shape = value.shape();
    value.kind().is_float() && shape.is_matrix() && shape.cols() == 3 && shape.rows() > 0
}

/// Changes each colour of a palette or picture into `N` numbers.
fn recoloured<const N: usize>(
    colours: &Tensor<f64>,
    change: impl Fn([f64; 3]) -> [f64; N],
) -> Result<Value> {
    let dim = if colours.shape().is_matrix() { 1 } else { 2 };
    let lanes = colours.shape().lanes(dim);
    let mut changed = Tensor::<f64>::zeros(colours.shape().with_dim(dim, N)?)?;
    let plane = lanes.stride.max(1);
    let pictures = colours.chunks_exact(3 * plane);
    for (picture, slots) in pictures.zip(changed.make_mut().chunks_exact_mut(N * plane)) {
        let [red, green, blue] = [0, 1, 2].map(|channel| &picture[channel * plane..][..plane]);
        for k in 0..plane {
            let levels = change([red[k], green[k], blue[k]]);
            (0..N).for_each(|channel| slots[k + channel * plane] = levels[channel]);
        }
    }
    Ok(changed.into())
}

fn check_colours(who: &str, what: &str, colours: &Value) -> Result<()> {
    use Kind::*;
    ensure!(
        matches!(colours.kind(), Double | Single | U8 | U16 | I8 | I16),
        "{who}: {what} of invalid data type '{}'",
        colours.class_name()
    );
    let shape = colours.shape();
    ensure!(
        is_palette(colours) || shape.dim(2) == 3 && shape.ndims() <= 4,
        "{who}: {what} must be a colormap or {what} image"
    );
    Ok(())
}

fn converted(
    who: &str,
    what: &str,
    colours: &Value,
    change: fn([f64; 3]) -> [f64; 3],
) -> Result<Value> {
    check_colours(who, what, colours)?;
    let levels = levels_as(who, colours, Kind::Double)?.into_tensor()?;
    recoloured(&levels, change)?.cast(Kind::float(colours.kind().is_single(), false))
}

fn hsv_of([red, green, blue]: [f64; 3]) -> [f64; 3] {
    let (high, low) = (red.max(green).max(blue), red.min(green).min(blue));
    let (base, lean) = match high {
        _ if high == low => return [0.0, 0.0, high],
        _ if high == blue => (2.0 / 3.0, red - green),
        _ if high == green => (1.0 / 3.0, blue - red),
        _ => (0.0, green - blue),
    };
    let hue = base + 1.0 / 6.0 * lean / (high - low);
    [
        if hue < 0.0 { hue + 1.0 } else { hue },
        1.0 - low / high,
        high,
    ]
}

fn rgb_of([hue, saturation, value]: [f64; 3]) -> [f64; 3] {
    [2.0 / 3.0, 0.0, 1.0 / 3.0].map(|shift| {
        let share = match (hue - shift).rem_euclid(1.0) {
            turn if turn < 1.0 / 6.0 => 6.0 * turn,
            turn if turn < 0.5 => 1.0,
            turn if turn < 2.0 / 3.0 => 4.0 - 6.0 * turn,
            _ => 0.0,
        };
        value * (1.0 - saturation) + value * saturation * share
    })
}

fn is_indexed(who: &str, option: Option<String>) -> Result<bool> {
    ensure!(
        option
            .as_ref()
            .is_none_or(|word| word.eq_ignore_ascii_case("indexed")),
        "{who}: second input argument must be the string \"indexed\""
    );
    Ok(option.is_some())
}

builtins!(
    /// PICTURE = im2double (PICTURE)
    /// PICTURE = im2double (PICTURE, "indexed")
    ///
    /// A picture as doubles from 0 to 1. An indexed one counts from 1 instead.
    /// >> im2double (uint8 (51))
    /// ans = 0.2000
    fn im2double(picture: Value, option: Option<String>) -> Result<Value> {
        match is_indexed("im2double", option)? && picture.kind().is_integer() {
            true => Ok(picture.to_tensor::<f64>()?.map(|row| row + 1.0).into()),
            false => levels_as("im2double", &picture, Kind::Double),
        }
    }

    /// PICTURE = im2uint8 (PICTURE)
    /// PICTURE = im2uint8 (PICTURE, "indexed")
    ///
    /// A picture as integers from 0 to 255. An indexed one counts from 0.
    /// >> im2uint8 (0.2)
    /// ans = 51
    fn im2uint8(picture: Value, option: Option<String>) -> Result<Value> {
        if !is_indexed("im2uint8", option)? {
            return levels_as("im2uint8", &picture, Kind::U8);
        }
        let rows = picture
            .to_tensor::<f64>()?
            .map(|row| row - f64::from(u8::from(picture.kind().is_float())));
        ensure!(
            rows.iter().all(|&row| row < 256.0),
            "im2uint8: too many colors for 8-bit integer storage"
        );
        Value::from(rows).cast(Kind::U8)
    }

    /// GRAY = rgb2gray (RGB)
    ///
    /// The brightness of each colour of a picture or colour map, in the same class.
    /// >> rgb2gray (uint8 (cat (3, 255, 100, 7)))
    /// ans = 136
    fn rgb2gray(colours: Value) -> Result<Value> {
        check_colours("rgb2gray", "RGB", &colours)?;
        let brightness =
            |[red, green, blue]: [f64; 3]| [0.298936 * red + 0.587043 * green + 0.114021 * blue];
        recoloured(&colours.to_tensor()?, brightness)?.cast(colours.kind())
    }

    /// HSV = rgb2hsv (RGB)
    ///
    /// The hue, saturation and value, each from 0 to 1, of a picture or colour map.
    /// >> mat2str (rgb2hsv ([0 0.5 0.5]))
    /// ans = [0.5 1 0.5]
    fn rgb2hsv(colours: Value) -> Result<Value> {
        converted("rgb2hsv", "RGB", &colours, hsv_of)
    }

    /// RGB = hsv2rgb (HSV)
    ///
    /// The red, green and blue of a picture or colour map of hue, saturation and value.
    /// >> mat2str (hsv2rgb ([0.5 1 0.5]), 3)
    /// ans = [0 0.5 0.5]
    fn hsv2rgb(colours: Value) -> Result<Value> {
        converted("hsv2rgb", "HSV", &colours, rgb_of)
    }

    /// RGB = ind2rgb (X, MAP)
    /// [R, G, B] = ind2rgb (X, MAP)
    ///
    /// The colours of an indexed picture. Floating-point X counts the rows of MAP from 1, and integer
    /// X from 0.
    /// >> ind2rgb (2, [0 0 0; 1 0.5 0])(2)
    /// ans = 0.5000
    fn ind2rgb(call: &mut Call, indexed: Value, map: Value) -> Result<Values> {
        ensure!(is_palette(&map), "ind2rgb: MAP must be a valid colormap");
        let palette = map.to_tensor()?;
        let (rows, outside) = palette_rows("ind2rgb", &indexed, &palette)?;
        if outside {
            call.warn(
                "Octave:ind2rgb:invalid-idx-img",
                "ind2rgb: indexed image contains colors outside of colormap",
            )?;
        }
        let colours = Value::from(with_palette(&rows, &palette)?).cast(map.kind())?;
        match call.nargout {
            0 | 1 => Ok(smallvec::smallvec![colours]),
            _ => (0..3)
                .map(|channel| colours.index_along(2, Index::span(channel, 1)))
                .collect(),
        }
    }

    /// [X, MAP] = rgb2ind (RGB)
    /// [X, MAP] = rgb2ind (R, G, B)
    ///
    /// A picture as the sorted list MAP of its colours and each pixel's place in it.
    /// >> [x, map] = rgb2ind (ones (4, 4, 3)); rows (map)
    /// ans = 1
    fn rgb2ind(channels: Rest) -> Result<(Value, Value)> {
        let picture = match &channels[..] {
            [picture] => picture.clone(),
            [red, green, blue] => {
                ensure!(
                    red.shape() == green.shape() && red.shape() == blue.shape(),
                    "rgb2ind: R, G, and B must have the same size"
                );
                concat(2, &channels, Joining::Cat)?
            }
            _ => return Err(Error::usage()),
        };
        let shape: Shape = picture.shape();
        ensure!(
            shape.dim(2) == 3 && shape.ndims() <= 4,
            "rgb2ind: argument is not an RGB image"
        );
        let (levels, lanes) = (
            levels_as("rgb2ind", &picture, Kind::Double)?.into_tensor::<f64>()?,
            shape.lanes(2),
        );
        let pixels: Vec<[f64; 3]> = lanes
            .starts()
            .map(|start| [0, 1, 2].map(|channel| levels[start + channel * lanes.stride]))
            .collect();
        let order = |a: &[f64; 3], b: &[f64; 3]| {
            (0..3).fold(std::cmp::Ordering::Equal, |order, k| {
                order.then(a[k].total_cmp(&b[k]))
            })
        };
        let mut colours = pixels.clone();
        colours.sort_unstable_by(order);
        colours.dedup_by(|a, b| order(a, b).is_eq());
        let (kind, first) = match colours.len() {
            ..=256 => (Kind::U8, 0),
            257..=65536 => (Kind::U16, 0),
            _ => (Kind::Double, 1),
        };
        let place = |k: usize| {
            (first + colours.partition_point(|colour| order(colour, &pixels[k]).is_lt())) as f64
        };
        let map = Value::from(Tensor::from_fn(colours.len(), 3, |row, col| {
            colours[row][col]
        })?);
        Ok((
            Value::from(Tensor::generate(shape.with_dim(2, 1)?, place)?).cast(kind)?,
            map.cast(Kind::float(picture.kind().is_single(), false))?,
        ))
    }
);
