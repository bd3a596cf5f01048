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
    &[
        Builtin::source(&["interpft"], include_str!("interpft.m")),
        Builtin::source(&["detrend"], include_str!("detrend.m")),
    ],
    design::BUILTINS,
];

pub const CURVES: &[&[Builtin]] = &[
    polynomials::BUILTINS,
    &[
        Builtin::source(&["polyout"], include_str!("polyout.m")),
        Builtin::source(&["polyreduce"], include_str!("polyreduce.m")),
        Builtin::source(&["cplxpair"], include_str!("cplxpair.m")),
    ],
    &[Builtin::source(&["residue"], include_str!("residue.m"))],
    piecewise::BUILTINS,
    &[
        Builtin::source(&["ppder"], include_str!("ppder.m")),
        Builtin::source(&["ppint"], include_str!("ppint.m")),
    ],
    interpolation::BUILTINS,
    differences::BUILTINS,
    geometry::BUILTINS,
];
