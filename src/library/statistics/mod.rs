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
    &[
        Builtin::source(&["ranks"], include_str!("ranks.m")),
        Builtin::source(&["spearman"], include_str!("spearman.m")),
        Builtin::source(&["kendall"], include_str!("kendall.m")),
        Builtin::source(&["__paired_columns__"], include_str!("paired_columns.m")),
        Builtin::source(&["rescale"], include_str!("rescale.m")),
        Builtin::source(&["ols"], include_str!("ols.m")),
        Builtin::source(&["lscov"], include_str!("lscov.m")),
        Builtin::source(&["statistics"], include_str!("statistics.m")),
        Builtin::source(&["moment"], include_str!("moment.m")),
        Builtin::source(&["discrete_rnd"], include_str!("discrete_rnd.m")),
    ],
    binning::BUILTINS,
    distances::BUILTINS,
    distributions::BUILTINS,
];
