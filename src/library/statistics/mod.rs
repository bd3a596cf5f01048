//! Describing data, and probability distributions.

mod binning;
mod correlation;
mod distances;
mod distributions;
mod moving;
mod quantiles;
mod spread;
mod vectors;

use crate::interp::Builtin;

pub const TABLES: &[&[Builtin]] = &[
    spread::BUILTINS,
    quantiles::BUILTINS,
    moving::BUILTINS,
    correlation::BUILTINS,
    binning::BUILTINS,
    distances::BUILTINS,
    distributions::BUILTINS,
];
