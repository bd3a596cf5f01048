//! Equations, minima, integrals and differential equations, for functions that a program supplies.

mod bisection;
mod callback;
mod kronrod;
mod ode;
mod options;
mod quadrature;
mod scalar;

use crate::interp::Builtin;

pub const TABLES: &[&[Builtin]] = &[
    scalar::BUILTINS,
    SOURCES,
    options::BUILTINS,
    quadrature::BUILTINS,
    ode::ode45::BUILTINS,
    ode::lsode::BUILTINS,
    ode::lsode_options::BUILTINS,
];

const SOURCES: &[Builtin] = &[
    Builtin::source(&["integral3"], include_str!("integral3.m")),
    Builtin::source(&["triplequad"], include_str!("triplequad.m")),
    Builtin::source(&["fminsearch"], include_str!("fminsearch.m")),
    Builtin::source(&["fminunc"], include_str!("fminunc.m")),
    Builtin::source(&["fsolve"], include_str!("fsolve.m")),
    Builtin::source(&["lsqnonneg"], include_str!("lsqnonneg.m")),
    Builtin::source(&["qp"], include_str!("qp.m")),
    Builtin::source(&["sqp"], include_str!("sqp.m")),
    Builtin::source(&["glpk"], include_str!("glpk.m")),
    Builtin::source(&["linprog"], include_str!("linprog.m")),
    Builtin::source(&["quadprog"], include_str!("quadprog.m")),
    Builtin::source(&["fmincon"], include_str!("fmincon.m")),
    Builtin::source(
        &["__linear_constraints__"],
        include_str!("linear_constraints.m"),
    ),
    Builtin::source(&["__dogleg__"], include_str!("dogleg.m")),
    Builtin::source(&["__jacobian__"], include_str!("jacobian.m")),
];
