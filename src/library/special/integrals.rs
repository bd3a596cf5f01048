//! Error functions, and elliptic and exponential integrals.

use crate::error::Result;
use crate::interp::Builtin;
use crate::library::math::{help, mapper};
use crate::library::together::{float_kind, map_floats, map_together};
use crate::ops::Mapper;
use crate::ops::complex::system;
use crate::value::Value;
use crate::{adapt, builtins, ensure};

#[rustfmt::skip]
pub const MAPPERS: &[Builtin] = &[
    mapper!("erf", Mapper::new("erf", |x| system::erf(x)).complex(xsf::erf),
        "The error function: 2 / sqrt (pi) times the integral of exp (-t^2) from 0 to X.", "erf (1)" => "ans = 0.8427"),
    mapper!("erfc", Mapper::new("erfc", |x| system::erfc(x)).complex(xsf::erfc),
        "1 - erf (X), accurate also for large X.", "erfc (1)" => "ans = 0.1573"),
    mapper!("erfcx", Mapper::new("erfcx", xsf::erfcx).complex(xsf::erfcx),
        "exp (X^2) * erfc (X), which does not underflow.", "erfcx (1)" => "ans = 0.4276"),
    mapper!("erfi", Mapper::new("erfi", xsf::erfi).complex(xsf::erfi),
        "The imaginary error function, -i * erf (i * X).", "erfi (1)" => "ans = 1.6504"),
    mapper!("dawson", Mapper::new("dawson", xsf::dawsn).complex(xsf::dawsn),
        "Dawson's integral, sqrt (pi) / 2 * exp (-X^2) * erfi (X).", "dawson (1)" => "ans = 0.5381"),
    mapper!("erfinv", Mapper::new("erfinv", xsf::erfinv), "The inverse of erf.", "erfinv (0.5)" => "ans = 0.4769"),
    mapper!("erfcinv", Mapper::new("erfcinv", xsf::erfcinv), "The inverse of erfc.", "erfcinv (0.5)" => "ans = 0.4769"),
    mapper!("expint", Mapper::new("expint", xsf::exp1).domain(0.0, f64::INFINITY).complex(xsf::exp1),
        "The integral of exp (-t) / t from X to infinity.", "expint (1)" => "ans = 0.2194"),
];

builtins!(
    /// [K, E] = ellipke (M, TOLERANCE)
    ///
    /// The complete elliptic integrals of the first and second kind, for M up to 1. They have full
    /// precision whatever the TOLERANCE.
    /// >> ellipke (0)
    /// ans = 1.5708
    fn ellipke(m: Value, _tolerance: Option<f64>) -> Result<(Value, Value)> {
        ensure!(
            !m.to_tensor::<f64>()?.iter().any(|&m| m > 1.0),
            "ellipke: M must be <= 1"
        );
        let integral =
            |f: fn(f64) -> f64| map_floats("ellipke", std::array::from_ref(&m), |[m]| f(m));
        let second = |m: f64| {
            if m == f64::NEG_INFINITY {
                f64::INFINITY
            } else {
                xsf::ellipe(m)
            }
        };
        Ok((integral(xsf::ellipk)?, integral(second)?))
    }

    /// [SN, CN, DN] = ellipj (U, M)
    ///
    /// Jacobi's elliptic functions of real U, for M from 0 to 1.
    /// >> ellipj (1, 0)
    /// ans = 0.8415
    fn ellipj(u: Value, m: Value) -> Result<(Value, Value, Value)> {
        let args = [u, m];
        let all = map_together("ellipj", &args, |[u, m]| {
            <[f64; 4]>::from(xsf::ellipj(u, m))
        })?;
        let part = |k: usize| Value::from(all.map(|parts| parts[k])).cast(float_kind(&args));
        Ok((part(0)?, part(1)?, part(2)?))
    }
);
