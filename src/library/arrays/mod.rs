//! Making arrays, rearranging them, and reducing, ordering and searching their elements.

mod accumulating;
pub mod along;
pub mod averages;
mod constants;
mod diagonals;
mod equality;
mod extremes;
mod grids;
pub mod rearranging;
pub mod reductions;
mod searching;
mod sets;
mod shaping;
pub mod sorting;

pub use constants::requested_shape;

use crate::interp::Builtin;

pub const MAKING: &[&[Builtin]] = &[constants::BUILTINS, constants::FILLED, grids::BUILTINS];

pub const REARRANGING: &[&[Builtin]] = &[
    shaping::BUILTINS,
    rearranging::BUILTINS,
    diagonals::BUILTINS,
    &[
        Builtin::source(&["rotdim"], include_str!("rotdim.m")),
        Builtin::source(&["pagetranspose"], include_str!("pagetranspose.m")),
        Builtin::source(&["repelems"], include_str!("repelems.m")),
        Builtin::source(&["common_size"], include_str!("common_size.m")),
    ],
];

pub const REDUCING: &[&[Builtin]] = &[
    reductions::BUILTINS,
    extremes::BUILTINS,
    averages::BUILTINS,
    accumulating::BUILTINS,
];

pub const ORDERING: &[&[Builtin]] = &[
    sorting::BUILTINS,
    searching::BUILTINS,
    sets::BUILTINS,
    &[
        Builtin::source(&["uniquetol"], include_str!("uniquetol.m")),
        Builtin::source(&["powerset"], include_str!("powerset.m")),
        Builtin::source(&["runlength"], include_str!("runlength.m")),
    ],
    equality::BUILTINS,
];
