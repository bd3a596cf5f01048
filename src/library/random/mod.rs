//! Random numbers. After the same seed, `rand`, `randn`, `randi` and `randperm` give Octave's.

mod generators;
mod sampling;
mod twister;
mod variates;

use crate::interp::Builtin;

pub const TABLES: &[&[Builtin]] = &[generators::BUILTINS, sampling::BUILTINS];
