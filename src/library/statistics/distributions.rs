//! Densities, cumulative probabilities and quantiles of the common distributions.

use std::f64::consts::{SQRT_2, TAU};

use libm::lgamma;

use crate::adapt;
use crate::error::{Error, Result};
use crate::interp::{Builtin, Call, Rest};
use crate::library::together::map_floats;
use crate::value::Value;

type Formula = fn(f64, f64, f64) -> f64;

/// Each formula takes a point or a probability, and two parameters.
struct Distribution {
    /// `None` for a parameter that must be given.
    defaults: &'static [Option<f64>],
    is_valid: fn(f64, f64) -> bool,
    density: Formula,
    lower_tail: Formula,
    upper_tail: Formula,
    quantile: Formula,
}

impl Distribution {
    /// The function's name ends in "pdf", "cdf" or "inv".
    fn evaluate(&self, who: &str, x: Value, mut args: &[Value]) -> Result<Value> {
        let asks_upper = args
            .last()
            .and_then(Value::as_str)
            .is_some_and(|word| word.eq_ignore_ascii_case("upper"));
        let formula = match &who[who.len() - 3..] {
            "cdf" if asks_upper => {
                args.split_off_last();
                self.upper_tail
            }
            "cdf" => self.lower_tail,
            "pdf" => self.density,
            _ => self.quantile,
        };
        if args.len() > self.defaults.len() || args.iter().any(Value::is_char) {
            return Err(Error::usage());
        }
        let parameter = |k: usize| {
            let default = self.defaults.get(k).copied().unwrap_or(Some(0.0));
            args.get(k)
                .cloned()
                .or(default.map(Value::from))
                .ok_or_else(Error::usage)
        };
        let is_quantile = who.ends_with("inv");
        map_floats(who, &[x, parameter(0)?, parameter(1)?], |[x, a, b]| {
            let in_domain = if is_quantile {
                (0.0..=1.0).contains(&x)
            } else {
                !x.is_nan()
            };
            if in_domain && (self.is_valid)(a, b) {
                formula(x, a, b)
            } else {
                f64::NAN
            }
        })
    }
}

/// `x * log (y)`, which is 0 where `x` is.
fn times_log(x: f64, y: f64) -> f64 {
    if x == 0.0 { 0.0 } else { x * y.ln() }
}

fn normal_tail(x: f64, mean: f64, sigma: f64) -> f64 {
    match sigma {
        0.0 => f64::from(x >= mean),
        _ => 0.5 * libm::erfc((mean - x) / sigma / SQRT_2),
    }
}

const NORMAL: Distribution = Distribution {
    defaults: &[Some(0.0), Some(1.0)],
    is_valid: |_, sigma| sigma >= 0.0,
    density: |x, mean, sigma| (-0.5 * ((x - mean) / sigma).powi(2)).exp() / (TAU.sqrt() * sigma),
    lower_tail: normal_tail,
    upper_tail: |x, mean, sigma| {
        if sigma == 0.0 {
            f64::from(x < mean)
        } else {
            normal_tail(mean, x, sigma)
        }
    },
    quantile: |p, mean, sigma| mean + sigma * xsf::ndtri(p),
};

fn student_tail(x: f64, freedom: f64, _: f64) -> f64 {
    if freedom.is_infinite() || x.is_infinite() {
        normal_tail(x, 0.0, 1.0)
    } else {
        xsf::stdtr(freedom, x)
    }
}

const STUDENT: Distribution = Distribution {
    defaults: &[None],
    is_valid: |freedom, _| freedom > 0.0,
    density: |x, freedom, _| match freedom {
        f64::INFINITY => (NORMAL.density)(x, 0.0, 1.0),
        _ => {
            (-(freedom + 1.0) / 2.0 * (x * x / freedom).ln_1p() - xsf::betaln(freedom / 2.0, 0.5))
                .exp()
                / freedom.sqrt()
        }
    },
    lower_tail: student_tail,
    upper_tail: |x, freedom, _| student_tail(-x, freedom, 0.0),
    quantile: |p, freedom, _| match (p, freedom) {
        (0.0 | 0.5 | 1.0, _) | (_, f64::INFINITY) => xsf::ndtri(p),
        _ => xsf::stdtri(freedom, p),
    },
};

const GAMMA: Distribution = Distribution {
    defaults: &[None, Some(1.0)],
    is_valid: |shape, scale| shape > 0.0 && scale > 0.0,
    density: |x, shape, scale| match x / scale {
        ..0.0 | f64::INFINITY => 0.0,
        x => (times_log(shape - 1.0, x) - x - lgamma(shape)).exp() / scale,
    },
    lower_tail: |x, shape, scale| xsf::gammainc(shape, x.max(0.0) / scale),
    upper_tail: |x, shape, scale| xsf::gammaincc(shape, x.max(0.0) / scale),
    quantile: |p, shape, scale| scale * xsf::gammaincinv(shape, p),
};

/// The gamma distribution whose shape and scale come from one parameter.
macro_rules! special_gamma {
    ($default:expr, |$parameter:ident| $shape:expr, $scale:expr) => {
        Distribution {
            defaults: &[$default],
            is_valid: |$parameter, _| $parameter > 0.0,
            density: |x, $parameter, _| (GAMMA.density)(x, $shape, $scale),
            lower_tail: |x, $parameter, _| (GAMMA.lower_tail)(x, $shape, $scale),
            upper_tail: |x, $parameter, _| (GAMMA.upper_tail)(x, $shape, $scale),
            quantile: |p, $parameter, _| (GAMMA.quantile)(p, $shape, $scale),
        }
    };
}

const CHI_SQUARE: Distribution = special_gamma!(None, |freedom| freedom / 2.0, 2.0);
const EXPONENTIAL: Distribution = special_gamma!(Some(1.0), |mean| 1.0, mean);

const BETA: Distribution = Distribution {
    defaults: &[None, None],
    is_valid: |a, b| a > 0.0 && b > 0.0,
    density: |x, a, b| match x {
        0.0..=1.0 => {
            (times_log(a - 1.0, x) + times_log(b - 1.0, 1.0 - x) - xsf::betaln(a, b)).exp()
        }
        _ => 0.0,
    },
    lower_tail: |x, a, b| xsf::betainc(a, b, x.clamp(0.0, 1.0)),
    upper_tail: |x, a, b| xsf::betaincc(a, b, x.clamp(0.0, 1.0)),
    quantile: |p, a, b| xsf::betaincinv(a, b, p),
};

const FISHER: Distribution = Distribution {
    density: |x, m, n| match m * x + n {
        total if x >= 0.0 && x.is_finite() => {
            (BETA.density)(m * x / total, m / 2.0, n / 2.0) * m * n / (total * total)
        }
        _ => 0.0,
    },
    lower_tail: |x, m, n| xsf::betainc(m / 2.0, n / 2.0, (1.0 + n / (m * x.max(0.0))).recip()),
    upper_tail: |x, m, n| xsf::betainc(n / 2.0, m / 2.0, n / (n + m * x.max(0.0))),
    quantile: |p, m, n| {
        if p == 1.0 {
            f64::INFINITY
        } else {
            xsf::fdtri(m, n, p)
        }
    },
    ..BETA
};

const UNIFORM: Distribution = Distribution {
    defaults: &[Some(0.0), Some(1.0)],
    is_valid: |low, high| low < high,
    density: |x, low, high| f64::from((low..=high).contains(&x)) / (high - low),
    lower_tail: |x, low, high| ((x - low) / (high - low)).clamp(0.0, 1.0),
    upper_tail: |x, low, high| ((high - x) / (high - low)).clamp(0.0, 1.0),
    quantile: |p, low, high| low + p * (high - low),
};

/// The least count whose lower tail reaches `p`, up to `most`.
fn least_count(p: f64, most: f64, lower_tail: impl Fn(f64) -> f64) -> f64 {
    let (mut short, mut enough) = (-1.0, most.min(2f64.powi(53)));
    if p < 1.0 && lower_tail(enough) < p {
        return f64::NAN;
    }
    while enough - short > 1.0 && p < 1.0 {
        let middle = f64::midpoint(short, enough).floor();
        *(if lower_tail(middle) >= p * (1.0 - 4.0 * f64::EPSILON) {
            &mut enough
        } else {
            &mut short
        }) = middle;
    }
    if p < 1.0 { enough } else { most }
}

fn binomial_tail(x: f64, n: f64, p: f64, tail: Formula, [below, above]: [f64; 2]) -> f64 {
    match x.floor() {
        ..0.0 => below,
        k if k >= n => above,
        k => tail(k + 1.0, n - k, p),
    }
}

fn binomial_lower_tail(x: f64, n: f64, p: f64) -> f64 {
    binomial_tail(x, n, p, xsf::betaincc, [0.0, 1.0])
}

const BINOMIAL: Distribution = Distribution {
    defaults: &[None, None],
    is_valid: |n, p| n >= 0.0 && n.fract() == 0.0 && (0.0..=1.0).contains(&p),
    density: |k, n, p| match (0.0..=n).contains(&k) && k.fract() == 0.0 {
        true => (BETA.density)(p, k + 1.0, n - k + 1.0) / (n + 1.0),
        false => 0.0,
    },
    lower_tail: binomial_lower_tail,
    upper_tail: |x, n, p| binomial_tail(x, n, p, xsf::betainc, [1.0, 0.0]),
    quantile: |chance, n, p| least_count(chance, n, |k| binomial_lower_tail(k, n, p)),
};

fn poisson_lower_tail(x: f64, mean: f64, _: f64) -> f64 {
    if x < 0.0 {
        0.0
    } else {
        xsf::gammaincc(x.floor() + 1.0, mean)
    }
}

const POISSON: Distribution = Distribution {
    defaults: &[None],
    is_valid: |mean, _| mean >= 0.0,
    density: |k, mean, _| {
        if k >= 0.0 && k.fract() == 0.0 {
            (GAMMA.density)(mean, k + 1.0, 1.0)
        } else {
            0.0
        }
    },
    lower_tail: poisson_lower_tail,
    upper_tail: |x, mean, _| {
        if x < 0.0 {
            1.0
        } else {
            xsf::gammainc(x.floor() + 1.0, mean)
        }
    },
    quantile: |p, mean, _| least_count(p, f64::INFINITY, |k| poisson_lower_tail(k, mean, 0.0)),
};

macro_rules! family {
    ($prefix:literal, $distribution:expr, $what:literal, $parameters:literal, $example:literal => $shown:literal) => {
        Builtin::new(
            &[concat!($prefix, "pdf"), concat!($prefix, "cdf"), concat!($prefix, "inv")],
            concat!(
                "Y = ", $prefix, "pdf (X, ", $parameters, ")\n",
                "P = ", $prefix, "cdf (X, ", $parameters, ", \"upper\")\n",
                "X = ", $prefix, "inv (P, ", $parameters, ")\n\n",
                "The density, the probability up to X (or beyond it with \"upper\") and the quantiles of\nthe ",
                $what, ".\n>> ", $example, "\nans = ", $shown
            ),
            adapt!(|call: &mut Call, x: Value, args: Rest| $distribution.evaluate(call.name, x, &args)),
        )
    };
}

#[rustfmt::skip]
pub const BUILTINS: &[Builtin] = &[
    family!("norm", NORMAL, "normal distribution, by default the standard one", "MEAN, SIGMA", "norminv (0.975)" => "1.9600"),
    family!("t", STUDENT, "t distribution of Student", "DF", "tinv (0.975, 10)" => "2.2281"),
    family!("chi2", CHI_SQUARE, "chi-square distribution", "DF", "chi2inv (0.95, 1)" => "3.8415"),
    family!("f", FISHER, "F distribution", "DF1, DF2", "finv (0.95, 5, 10)" => "3.3258"),
    family!("exp", EXPONENTIAL, "exponential distribution", "MEAN", "expcdf (2, 2)" => "0.6321"),
    family!("gam", GAMMA, "gamma distribution", "SHAPE, SCALE", "gampdf (1, 2, 1)" => "0.3679"),
    family!("beta", BETA, "beta distribution", "A, B", "betacdf (0.5, 1, 2)" => "0.7500"),
    family!("unif", UNIFORM, "uniform distribution", "LOW, HIGH", "unifcdf (1, 0, 4)" => "0.2500"),
    family!("bino", BINOMIAL, "binomial distribution", "TRIALS, CHANCE", "binopdf (2, 4, 0.5)" => "0.3750"),
    family!("poiss", POISSON, "Poisson distribution", "MEAN", "poissinv (0.5, 3)" => "3"),
];
