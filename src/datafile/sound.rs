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
            false => reader
                .samples::<i32>()
                .try_for_each(|n| n.map(|n| samples.push(f64::from(n) * step))),
        }
        .map_err(failure)?;
        let channels = usize::from(spec.channels).max(1);
        Ok(Sound {
            samples: Tensor::from_fn(samples.len() / channels, channels, |row, col| {
                samples[row * channels + col]
            })?,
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
        for &x in self.samples.clone().transposed().iter() {
            match self.is_float {
                true => writer.write_sample(x as f32),
                // As in Octave, the low bits of a 32-bit sample are dropped.
                false => writer.write_sample(i32::from_f64(x * scale) >> (32 - self.bits)),
            }
            .map_err(failure)?;
        }
        writer.finalize().map_err(failure)?;
        Ok(out.into_inner())
    }
}
