//! Initial value problems.

mod controller;
mod events;
mod integration;
pub mod lsode;
pub mod lsode_options;
pub mod ode45;
mod steppers;
mod system;
mod track;
