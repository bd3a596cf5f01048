//! PNG and JPEG files. In a file, pixels run along rows with their channels side by side.

use std::io::Cursor;

use png::{BitDepth, ColorType};

use super::parts::cut_short;
use super::raw::{self, Order};
use crate::error::{Error, Result};
use crate::value::{Index, Joining, Kind, Shape, Tensor, Value, concat, memory};
use crate::{bail, ensure};

pub struct Picture {
    /// Rows by columns by 1 or 3 channels, of class logical, uint8 or uint16.
    pub pixels: Value,
    /// If there is one, the pixels count its rows from 0.
    pub palette: Option<Tensor<f64>>,
    pub alpha: Option<Value>,
}

/// No compressed file is smaller than its pixels by more than this factor.
const MAX_EXPANSION: usize = 4096;

fn failure(cause: impl std::fmt::Display) -> Error {
    Error::new(cause.to_string())
}

fn planes(samples: &[u8], kind: Kind, [rows, cols, channels]: [usize; 3]) -> Result<Value> {
    raw::decode(
        samples,
        kind,
        Order::Big,
        &Shape::new(&[channels, cols, rows]),
    )?
    .permuted(&[2, 1, 0])
}

fn interleaved(planes: &Value, kind: Kind) -> Result<Vec<u8>> {
    let mut samples = Vec::new();
    raw::encode(
        &mut samples,
        &planes.clone().permuted(&[2, 1, 0])?,
        kind,
        Order::Big,
    )?;
    Ok(samples)
}

/// Tells the format from the bytes.
pub fn decode(bytes: &[u8]) -> Result<Picture> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => decode_png(bytes),
        [0xff, 0xd8, ..] => decode_jpeg(bytes),
        _ => bail!("only PNG and JPEG pictures are supported"),
    }
}

/// One byte for each sample, from rows that pack several into a byte.
fn unpacked(packed: &[u8], line_len: usize, cols: usize, bits: usize) -> Vec<u8> {
    let sample = |line: &[u8], col: usize| line[col * bits / 8] << (col * bits % 8) >> (8 - bits);
    packed
        .chunks_exact(line_len)
        .flat_map(|line| (0..cols).map(move |col| sample(line, col)))
        .collect()
}

fn decode_png(bytes: &[u8]) -> Result<Picture> {
    let mut reader = png::Decoder::new(Cursor::new(bytes))
        .read_info()
        .map_err(failure)?;
    let len = reader
        .output_buffer_size()
        .filter(|&len| len / MAX_EXPANSION <= bytes.len());
    let mut samples = memory::zeroed(len.ok_or_else(cut_short)?)?;
    let frame = reader.next_frame(&mut samples).map_err(failure)?;
    let (rows, cols, bits) = (
        frame.height as usize,
        frame.width as usize,
        frame.bit_depth as usize,
    );
    let (info, channels) = (reader.info(), frame.color_type.samples());
    let palette = info
        .palette
        .as_ref()
        .filter(|_| frame.color_type == ColorType::Indexed);
    if bits < 8 {
        samples = unpacked(&samples, frame.line_size, cols, bits);
    }
    let kind = match bits {
        16 => Kind::U16,
        1 if palette.is_none() => Kind::Logical,
        2 | 4 if palette.is_none() => {
            samples
                .iter_mut()
                .for_each(|level| *level *= 255 / ((1 << bits) - 1));
            Kind::U8
        }
        _ => Kind::U8,
    };
    let mut pixels = planes(&samples, kind, [rows, cols, channels])?;
    let mut alpha = None;
    if channels.is_multiple_of(2) {
        alpha = Some(pixels.index_along(2, Index::span(channels - 1, 1))?);
        pixels = pixels.index_along(2, Index::span(0, channels - 1))?;
    } else if let (Some(_), Some(opacity)) = (palette, &info.trns) {
        let opacity = |&entry: &u8| *opacity.get(usize::from(entry)).unwrap_or(&255);
        alpha = Some(pixels.to_tensor::<u8>()?.map(opacity).into());
    }
    let colours = |rgb: &[u8]| {
        Tensor::from_fn(rgb.len() / 3, 3, |row, col| {
            f64::from(rgb[3 * row + col]) / 255.0
        })
    };
    let palette = palette.map(|rgb| colours(rgb)).transpose()?;
    Ok(Picture {
        pixels,
        palette,
        alpha,
    })
}

fn decode_jpeg(bytes: &[u8]) -> Result<Picture> {
    use jpeg_decoder::PixelFormat;
    let mut decoder = jpeg_decoder::Decoder::new(bytes);
    decoder.read_info().map_err(failure)?;
    let info = decoder.info().ok_or_else(cut_short)?;
    let size = [
        info.height.into(),
        info.width.into(),
        info.pixel_format.pixel_bytes(),
    ];
    ensure!(
        info.pixel_format != PixelFormat::L16,
        "16-bit JPEG pictures are not supported"
    );
    if size[0] * size[1] / MAX_EXPANSION > bytes.len() {
        return Err(super::parts::cut_short());
    }
    Ok(Picture {
        pixels: planes(&decoder.decode().map_err(failure)?, Kind::U8, size)?,
        palette: None,
        alpha: None,
    })
}

impl Picture {
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut all = self.pixels.clone();
        if let Some(alpha) = &self.alpha {
            all = concat(2, &[all, alpha.clone()], Joining::Cat)?;
        }
        let (shape, mut out) = (all.shape(), Vec::new());
        let length = |len: usize| u32::try_from(len).map_err(failure);
        let mut encoder = png::Encoder::new(&mut out, length(shape.cols())?, length(shape.rows())?);
        encoder.set_color(match shape.dim(2) {
            1 if self.palette.is_some() => ColorType::Indexed,
            1 => ColorType::Grayscale,
            2 => ColorType::GrayscaleAlpha,
            3 => ColorType::Rgb,
            _ => ColorType::Rgba,
        });
        if let Some(palette) = &self.palette {
            let levels = Value::from(palette.map(|level| level * 255.0).transposed());
            encoder.set_palette(levels.into_tensor::<u8>()?.into_vec());
        }
        let mut samples = interleaved(&all, all.kind())?;
        match all.kind() {
            Kind::U16 => encoder.set_depth(BitDepth::Sixteen),
            Kind::Logical => {
                encoder.set_depth(BitDepth::One);
                let byte = |bits: &[u8]| {
                    bits.iter()
                        .zip((0..8).rev())
                        .map(|(bit, place)| bit << place)
                        .sum()
                };
                samples = samples
                    .chunks(shape.cols())
                    .flat_map(|line| line.chunks(8).map(byte))
                    .collect();
            }
            _ => encoder.set_depth(BitDepth::Eight),
        }
        let mut writer = encoder.write_header().map_err(failure)?;
        writer
            .write_image_data(&samples)
            .and_then(|()| writer.finish())
            .map_err(failure)?;
        Ok(out)
    }

    /// The pixels must be uint8, without a palette.
    pub fn to_jpeg(&self, quality: u8) -> Result<Vec<u8>> {
        use jpeg_encoder::{ColorType, Encoder};
        let (shape, mut out) = (self.pixels.shape(), Vec::new());
        let length = |len: usize| {
            u16::try_from(len).map_err(|_| failure("the picture is too large for JPEG"))
        };
        let colours = if shape.dim(2) == 1 {
            ColorType::Luma
        } else {
            ColorType::Rgb
        };
        let samples = interleaved(&self.pixels, Kind::U8)?;
        let encoder = Encoder::new(&mut out, quality);
        encoder
            .encode(
                &samples,
                length(shape.cols())?,
                length(shape.rows())?,
                colours,
            )
            .map_err(failure)?;
        Ok(out)
    }
}
