//! Making arrays, rearranging them, and reducing, ordering and searching their elements.

mod accumulating;
pub mod along;
pub mod averages;
mod constants;
mod diagonals;
mod equality;
mod extremes;
mod grids;
mod rearranging;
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
    equality::BUILTINS,
];
