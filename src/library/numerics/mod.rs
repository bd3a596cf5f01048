//! Transforms, filters, polynomials, interpolation and plane geometry.

mod convolution;
mod design;
mod differences;
mod filters;
mod fourier;
mod geometry;
mod interpolation;
mod lanes;
mod nearest;
mod piecewise;
mod polynomials;
mod triangles;
mod windows;

use crate::interp::Builtin;

pub const SIGNALS: &[&[Builtin]] = &[
    fourier::BUILTINS,
    convolution::BUILTINS,
    filters::BUILTINS,
    &[
        Builtin::source(&["interpft"], include_str!("interpft.m")),
        Builtin::source(&["detrend"], include_str!("detrend.m")),
        Builtin::source(&["fftfilt"], include_str!("fftfilt.m")),
        Builtin::source(&["periodogram"], include_str!("periodogram.m")),
        Builtin::source(&["bartlett"], include_str!("bartlett.m")),
    ],
    design::BUILTINS,
    windows::BUILTINS,
];

pub const CURVES: &[&[Builtin]] = &[
    polynomials::BUILTINS,
    &[
        Builtin::source(&["polyout"], include_str!("polyout.m")),
        Builtin::source(&["polyreduce"], include_str!("polyreduce.m")),
        Builtin::source(&["cplxpair"], include_str!("cplxpair.m")),
        Builtin::source(&["polygcd"], include_str!("polygcd.m")),
        Builtin::source(&["padecoef"], include_str!("padecoef.m")),
    ],
    &[Builtin::source(&["residue"], include_str!("residue.m"))],
    piecewise::BUILTINS,
    &[
        Builtin::source(&["ppder"], include_str!("ppder.m")),
        Builtin::source(&["ppint"], include_str!("ppint.m")),
    ],
    interpolation::BUILTINS,
    &[
        Builtin::source(&["interp3"], include_str!("interp3.m")),
        Builtin::source(&["interpn"], include_str!("interpn.m")),
        Builtin::source(&["griddata"], include_str!("griddata.m")),
    ],
    differences::BUILTINS,
    &[
        Builtin::source(&["divergence"], include_str!("divergence.m")),
        Builtin::source(&["curl"], include_str!("curl.m")),
        Builtin::source(&["__field_slopes__"], include_str!("field_slopes.m")),
    ],
    geometry::BUILTINS,
    triangles::BUILTINS,
    nearest::BUILTINS,
    &[Builtin::source(&["rectint"], include_str!("rectint.m"))],
];
