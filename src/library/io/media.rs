//! Reading and writing pictures and sound.

use super::access::{in_file, located, read_file, write_file};
use super::colours::{levels_as, palette_rows, with_palette};
use crate::datafile::picture::{self, Picture};
use crate::datafile::sound::Sound;
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::library::arguments::Named;
use crate::value::{Index, Kind, Tensor, Value};
use crate::{bail, builtins, ensure};

fn extension(name: &str) -> String {
    std::path::Path::new(name)
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// The pixels in a class that the format can hold, with their palette if it can hold that too.
fn storable(
    pixels: Value,
    palette: Option<Tensor<f64>>,
    alpha: Option<Value>,
    png: bool,
) -> Result<Picture> {
    let pixels = match palette {
        Some(palette) if png && palette.rows() <= 256 && alpha.is_none() => {
            let rows = palette_rows("imwrite", &pixels, &palette)?
                .0
                .map(|&row| row as u8);
            return Ok(Picture {
                pixels: rows.into(),
                palette: Some(palette),
                alpha,
            });
        }
        Some(palette) => {
            with_palette(&palette_rows("imwrite", &pixels, &palette)?.0, &palette)?.into()
        }
        None => pixels,
    };
    let shape = pixels.shape();
    ensure!(
        shape.numel() > 0 && shape.ndims() <= 3 && matches!(shape.dim(2), 1 | 3),
        "imwrite: the picture must be a non-empty MxN or MxNx3 array"
    );
    ensure!(
        alpha
            .as_ref()
            .is_none_or(|alpha| png && *alpha.shape() == shape[..2]),
        "imwrite: Alpha needs a PNG file, and must be a matrix of the picture's size"
    );
    let kind = match pixels.kind() {
        Kind::Logical if png && shape.is_matrix() && alpha.is_none() => Kind::Logical,
        Kind::U16 if png => Kind::U16,
        _ => Kind::U8,
    };
    Ok(Picture {
        pixels: levels_as("imwrite", &pixels, kind)?,
        palette: None,
        alpha: alpha
            .map(|alpha| levels_as("imwrite", &alpha, kind))
            .transpose()?,
    })
}

builtins!(
    /// [PICTURE, MAP, ALPHA] = imread (FILE)
    /// [PICTURE, MAP, ALPHA] = imread (FILE, EXTENSION)
    ///
    /// Read a PNG or JPEG file as rows by columns by channels. An indexed picture gives its colour
    /// MAP, whose rows it counts from 0.
    /// >> imwrite (uint8 ([10 20]), "p.png"); imread ("p.png")(2)
    /// ans = 20
    fn imread(
        call: &mut Call,
        name: String,
        extension: Option<String>,
    ) -> Result<(Value, Value, Value)> {
        let exists = |name: &String| located(call, name).exists();
        let extended = extension.map(|extension| format!("{name}.{extension}"));
        let Some(name) = [Some(&name), extended.as_ref()]
            .into_iter()
            .flatten()
            .find(|name| exists(name))
        else {
            bail!("imread: unable to find file '{name}'");
        };
        let picture =
            picture::decode(&read_file(call, name)?).map_err(|cause| in_file(call, name, cause))?;
        let palette = picture.palette.map_or_else(Value::empty, Value::from);
        Ok((
            picture.pixels,
            palette,
            picture.alpha.unwrap_or_else(Value::empty),
        ))
    }

    /// imwrite (PICTURE, FILE)
    /// imwrite (PICTURE, MAP, FILE)
    /// imwrite (..., FORMAT, "Quality", PERCENT, "Alpha", ALPHA)
    ///
    /// Write a PNG or JPEG file, by FORMAT or the file's extension. Floating-point levels run from
    /// 0 to 1.
    /// >> imwrite ([0 0.5], "p.png"); imread ("p.png")(2)
    /// ans = 128
    fn imwrite(call: &mut Call, pixels: Value, args: Rest) -> Result<()> {
        let (palette, name, mut options) = match &args[..] {
            [name @ Value::Char(..), options @ ..] => (None, name, options),
            [palette, name @ Value::Char(..), options @ ..] => {
                (Some(palette.to_tensor()?), name, options)
            }
            _ => return Err(Error::usage()),
        };
        let name = name.as_str().unwrap_or_default();
        let given = if options.len() % 2 == 1 {
            options.split_off_first()
        } else {
            None
        };
        let png = match &*given
            .and_then(Value::as_str)
            .map_or_else(|| extension(&name), |format| format.to_lowercase())
        {
            "png" => true,
            "jpg" | "jpeg" => false,
            other => bail!("imwrite: the format '{other}' is not supported; use png or jpg"),
        };
        let options = Named::new("imwrite", options, &["quality", "alpha"])?;
        let picture = storable(pixels, palette, options.get("alpha")?, png)?;
        let quality = options
            .get::<f64>("quality")?
            .unwrap_or(75.0)
            .clamp(1.0, 100.0);
        let bytes = if png {
            picture.to_png()
        } else {
            picture.to_jpeg(quality as u8)
        };
        write_file(
            call,
            &name,
            &bytes.map_err(|cause| Error::new(format!("imwrite: {cause}")))?,
        )
    }

    /// [Y, RATE] = audioread (FILE)
    /// [Y, RATE] = audioread (FILE, [FIRST, LAST], "native")
    ///
    /// Read a WAV file, or some of its samples, with a column for each channel. The values run from
    /// -1 to 1, or with "native" are those that the file stores.
    /// >> audiowrite ("s.wav", [0 0.5], 8000); audioread ("s.wav")(2)
    /// ans = 0.5000
    fn audioread(call: &mut Call, name: String, options: Rest) -> Result<(Value, f64)> {
        let sound =
            Sound::decode(&read_file(call, &name)?).map_err(|cause| in_file(call, &name, cause))?;
        let (mut samples, len) = (
            Value::from(sound.samples.clone()),
            sound.samples.rows() as f64,
        );
        for option in options.iter() {
            let scaled = |offset: f64, scale: f64, kind| {
                Value::from(samples.to_tensor::<f64>()?.map(|x| (x + offset) * scale)).cast(kind)
            };
            samples = match (option.as_bytes(), sound.bits) {
                (Some(b"double"), _) => samples,
                (Some(b"native"), _) if sound.is_float => samples.cast(Kind::Single)?,
                (Some(b"native"), ..=8) => scaled(1.0, 128.0, Kind::U8)?,
                (Some(b"native"), ..=16) => scaled(0.0, 32768.0, Kind::I16)?,
                (Some(b"native"), _) => scaled(0.0, 31f64.exp2(), Kind::I32)?,
                (Some(_), _) => bail!("audioread: DATATYPE must be \"double\" or \"native\""),
                (None, _) => match *option
                    .to_tensor::<f64>()?
                    .map(|&at| if at == f64::INFINITY { len } else { at })
                {
                    [first, last] if 1.0 <= first && first <= last && last <= len => samples
                        .index_along(
                            0,
                            Index::span(first as usize - 1, (last - first) as usize + 1),
                        )?,
                    _ => bail!("audioread: invalid RANGE"),
                },
            };
        }
        Ok((samples, sound.rate.into()))
    }

    /// audiowrite (FILE, Y, RATE)
    /// audiowrite (FILE, Y, RATE, "BitsPerSample", BITS)
    ///
    /// Write a WAV file, with a column of Y for each channel. BITS is 8, 16 (the default), 24 or 32;
    /// below 32, values beyond -1 and 1 are clipped.
    /// >> audiowrite ("s.wav", [0 0.5], 8000); [y, rate] = audioread ("s.wav"); rate
    /// rate = 8000
    fn audiowrite(
        call: &mut Call,
        name: String,
        data: Value,
        rate: f64,
        options: Rest,
    ) -> Result<()> {
        ensure!(
            extension(&name) == "wav",
            "audiowrite: only WAV files are supported"
        );
        ensure!(
            (1.0..4e9).contains(&rate),
            "audiowrite: sample rate FS must be a positive scalar integer"
        );
        ensure!(data.shape().is_matrix(), "audiowrite: Y must be a matrix");
        let bits = Named::new("audiowrite", &options, &["bitspersample"])?
            .get("bitspersample")?
            .unwrap_or(16usize);
        ensure!(
            [8, 16, 24, 32].contains(&bits),
            "audiowrite: BitsPerSample must be 8, 16, 24 or 32"
        );
        let (offset, scale) = match data.kind() {
            Kind::U8 => (128.0, 128.0),
            Kind::I16 => (0.0, 32768.0),
            Kind::I32 => (0.0, 31f64.exp2()),
            _ => (0.0, 1.0),
        };
        let samples = data.to_tensor::<f64>()?.map(|x| (x - offset) / scale);
        let sound = Sound {
            samples: if samples.rows() == 1 {
                samples.transposed()
            } else {
                samples
            },
            rate: rate.round() as u32,
            bits: bits as u16,
            is_float: bits == 32 && data.kind() != Kind::I32,
        };
        write_file(
            call,
            &name,
            &sound
                .encode()
                .map_err(|cause| Error::new(format!("audiowrite: {cause}")))?,
        )
    }
);
