//! Plots and tools that are written in Octave, in terms of the others.

use crate::interp::Builtin;

pub const SOURCES: &[Builtin] = &[
    Builtin::source(&["__arrows__"], include_str!("arrows.m")),
    Builtin::source(&["brighten"], include_str!("brighten.m")),
    Builtin::source(&["comet"], include_str!("comet.m")),
    Builtin::source(&["comet3"], include_str!("comet3.m")),
    Builtin::source(&["compass"], include_str!("compass.m")),
    Builtin::source(&["datetick"], include_str!("datetick.m")),
    Builtin::source(&["ellipsoid"], include_str!("ellipsoid.m")),
    Builtin::source(&["exportgraphics"], include_str!("exportgraphics.m")),
    Builtin::source(&["feather"], include_str!("feather.m")),
    Builtin::source(&["frame2im"], include_str!("frame2im.m")),
    Builtin::source(&["gplot"], include_str!("gplot.m")),
    Builtin::source(&["hidden"], include_str!("hidden.m")),
    Builtin::source(&["im2frame"], include_str!("im2frame.m")),
    Builtin::source(&["lightangle"], include_str!("lightangle.m")),
    Builtin::source(&["linkaxes"], include_str!("linkaxes.m")),
    Builtin::source(&["material"], include_str!("material.m")),
    Builtin::source(&["movie"], include_str!("movie.m")),
    Builtin::source(&["nexttile"], include_str!("nexttile.m")),
    Builtin::source(&["pareto"], include_str!("pareto.m")),
    Builtin::source(&["rose"], include_str!("rose.m")),
    Builtin::source(&["slice"], include_str!("slice.m")),
    Builtin::source(&["tiledlayout"], include_str!("tiledlayout.m")),
    Builtin::source(&["trimesh"], include_str!("trimesh.m")),
    Builtin::source(&["triplot"], include_str!("triplot.m")),
    Builtin::source(&["trisurf"], include_str!("trisurf.m")),
];
