//! Transforms, filters, polynomials, interpolation and plane geometry.

mod convolution;
mod design;
mod differences;
mod filters;
mod fourier;
mod geometry;
mod interpolation;
mod lanes;
mod piecewise;
mod polynomials;

use crate::interp::Builtin;

pub const SIGNALS: &[&[Builtin]] = &[
    fourier::BUILTINS,
    convolution::BUILTINS,
    filters::BUILTINS,
    design::BUILTINS,
];

pub const CURVES: &[&[Builtin]] = &[
    polynomials::BUILTINS,
    &[Builtin::source(&["residue"], include_str!("residue.m"))],
    piecewise::BUILTINS,
    interpolation::BUILTINS,
    differences::BUILTINS,
    geometry::BUILTINS,
];
