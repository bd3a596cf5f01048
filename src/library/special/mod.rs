//! Special functions, whole numbers, bits and coordinate systems.

mod bessel;
mod bits;
mod coordinates;
mod counting;
mod divisors;
mod gamma;
mod integrals;
mod rotations;

pub use counting::binomial;

use crate::interp::Builtin;

pub const FUNCTIONS: &[&[Builtin]] = &[
    gamma::BUILTINS,
    integrals::BUILTINS,
    integrals::MAPPERS,
    bessel::BUILTINS,
    &[
        Builtin::source(&["legendre"], include_str!("legendre.m")),
        Builtin::source(&["humps"], include_str!("humps.m")),
    ],
    coordinates::BUILTINS,
    rotations::BUILTINS,
];

pub const INTEGERS: &[&[Builtin]] = &[
    divisors::BUILTINS,
    &[Builtin::source(
        &["list_primes"],
        include_str!("list_primes.m"),
    )],
    counting::BUILTINS,
    &[Builtin::source(&["bincoeff"], include_str!("bincoeff.m"))],
    bits::BUILTINS,
];
