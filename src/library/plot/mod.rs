//! Plotting. These functions only build the model in [`crate::plot`]; nothing is drawn until a
//! picture is wanted.

mod args;
mod axes;
mod bars;
mod colors;
mod derived;
mod figures;
mod formulas;
mod handles;
mod histograms;
mod images;
mod labels;
mod lights;
mod limits;
mod lines;
mod pies;
mod points;
mod printing;
mod progress;
mod shapes;
mod surfaces;
mod target;

use crate::interp::Builtin;

pub const TABLES: &[&[Builtin]] = &[
    figures::BUILTINS,
    progress::BUILTINS,
    printing::BUILTINS,
    axes::BUILTINS,
    handles::BUILTINS,
    limits::BUILTINS,
    labels::BUILTINS,
    lines::BUILTINS,
    points::BUILTINS,
    bars::BUILTINS,
    pies::BUILTINS,
    histograms::BUILTINS,
    shapes::BUILTINS,
    surfaces::BUILTINS,
    images::BUILTINS,
    formulas::BUILTINS,
    colors::BUILTINS,
    lights::BUILTINS,
    derived::SOURCES,
];
