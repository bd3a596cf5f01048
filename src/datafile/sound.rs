//! WAV files.

use std::io::Cursor;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

use crate::ensure;
use crate::error::{Error, Result};
use crate::value::{Scalar, Tensor};

pub struct Sound {
    /// From -1 to 1, with a column for each channel.
    pub samples: Tensor<f64>,
    pub rate: u32,
    pub bits: u16,
    pub is_float: bool,
}

fn failure(cause: hound::Error) -> Error {
    Error::new(cause.to_string())
}

fn full_scale(bits: u16) -> f64 {
    f64::from(bits - 1).exp2()
}

/// The samples of a file that has two bytes for each, which the reader is slow to give one by one.
fn byte_pairs(bytes: &[u8]) -> Option<&[[u8; 2]]> {
    let reader = WavReader::new(bytes).ok()?;
    let (count, data) = (reader.len() as usize, reader.into_inner());
    let size = u32::from_le_bytes(*bytes[..bytes.len() - data.len()].last_chunk()?);
    data.as_chunks()
        .0
        .get(..count)
        .filter(|_| size as usize == 2 * count)
}

impl Sound {
    pub fn decode(bytes: &[u8]) -> Result<Sound> {
        ensure!(bytes.starts_with(b"RIFF"), "only WAV files are supported");
        let mut reader = WavReader::new(bytes).map_err(failure)?;
        let spec = reader.spec();
        let (bits, is_float) = (
            spec.bits_per_sample,
            spec.sample_format == SampleFormat::Float,
        );
        let (mut samples, step) = (Vec::new(), full_scale(bits).recip());
        match is_float {
            true => reader
                .samples::<f32>()
                .try_for_each(|x| x.map(|x| samples.push(x.into()))),
            false
                if bits == 16
                    && let Some(pairs) = byte_pairs(bytes) =>
            {
                samples.extend(
                    pairs
                        .iter()
                        .map(|&pair| f64::from(i16::from_le_bytes(pair)) * step),
                );
                Ok(())
            }
            false => reader
                .samples::<i32>()
                .try_for_each(|n| n.map(|n| samples.push(f64::from(n) * step))),
        }
        .map_err(failure)?;
        let channels = usize::from(spec.channels).max(1);
        let frames = samples.len() / channels;
        samples.truncate(frames * channels);
        Ok(Sound {
            samples: Tensor::new((channels, frames), samples).transposed(),
            rate: spec.sample_rate,
            bits,
            is_float,
        })
    }

    /// Integer samples are clipped.
    pub fn encode(&self) -> Result<Vec<u8>> {
        let (channels, scale) = (self.samples.cols(), full_scale(32));
        let bytes_per_second = channels as f64 * f64::from(self.rate) * f64::from(self.bits / 8);
        ensure!(
            (1..=1024).contains(&channels)
                && bytes_per_second < 4e9
                && self.samples.len() < 1 << 29,
            "a WAV file cannot hold so many channels or samples"
        );
        let spec = WavSpec {
            channels: channels as u16,
            sample_rate: self.rate,
            bits_per_sample: self.bits,
            sample_format: if self.is_float {
                SampleFormat::Float
            } else {
                SampleFormat::Int
            },
        };
        let mut out = Cursor::new(Vec::new());
        let mut writer = WavWriter::new(&mut out, spec).map_err(failure)?;
        let samples = self.samples.clone().transposed();
        // As in Octave, the low bits of a 32-bit sample are dropped.
        let dropped = 32 - self.bits;
        let level = move |x: f64| i32::from_f64(x * scale) >> dropped;
        match (self.is_float, self.bits) {
            (true, _) => samples
                .iter()
                .try_for_each(|&x| writer.write_sample(x as f32)),
            (_, 16) => {
                let mut writer = writer.get_i16_writer(samples.len() as u32);
                samples
                    .map_fast(level)?
                    .iter()
                    .for_each(|&n| writer.write_sample(n as i16));
                writer.flush()
            }
            _ => samples
                .iter()
                .try_for_each(|&x| writer.write_sample(level(x))),
        }
        .map_err(failure)?;
        writer.finalize().map_err(failure)?;
        Ok(out.into_inner())
    }
}
