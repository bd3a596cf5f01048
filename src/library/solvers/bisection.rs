//! Quadrature of a real function over a finite interval, by bisection with the 10-point Gauss and
//! 21-point Kronrod rules. The sums and the error estimate follow Piessens' QUADPACK, on which
//! Octave's `quad` is built, so smooth integrands give the same digits and counts.

use super::kronrod::{Estimate, Goal};
use crate::error::Result;

/// A node, its Kronrod weight and its Gauss weight, in the order of summation.
#[rustfmt::skip]
const RULE: [(f64, f64, f64); 10] = [
    (0.9739065285171717, 0.032558162307964725, 0.06667134430868814),
    (0.8650633666889845, 0.07503967481091996, 0.1494513491505806),
    (0.6794095682990244, 0.10938715880229764, 0.21908636251598204),
    (0.4333953941292472, 0.13470921731147334, 0.26926671930999635),
    (0.14887433898163122, 0.14773910490133849, 0.29552422471475287),
    (0.9956571630258081, 0.011694638867371874, 0.0),
    (0.9301574913557082, 0.054755896574351995, 0.0),
    (0.7808177265864169, 0.0931254545836976, 0.0),
    (0.5627571346686047, 0.12349197626206584, 0.0),
    (0.2943928627014602, 0.14277593857706009, 0.0),
];
const MIDDLE_WEIGHT: f64 = 0.1494455540029169;
const NODE_COUNT: usize = 21;

/// A panel this much shorter than the interval lies at a singularity, where bisection is slow.
const FINEST_SHARE: f64 = 1.0 / 128.0;

/// Gives NaN for a value that is no real number.
type Integrand<'a> = &'a mut dyn FnMut(f64) -> Result<f64>;

struct Panel {
    ends: [f64; 2],
    sum: f64,
    error: f64,
}

fn measure(f: Integrand, ends @ [a, b]: [f64; 2]) -> Result<Panel> {
    let (middle, radius) = (0.5 * (a + b), 0.5 * (b - a));
    let centre = f(middle)?;
    let (mut fine, mut coarse) = (MIDDLE_WEIGHT * centre, 0.0);
    let mut pairs = [[0.0; 2]; RULE.len()];
    for (pair, (x, kronrod, gauss)) in pairs.iter_mut().zip(RULE) {
        *pair = [f(middle - radius * x)?, f(middle + radius * x)?];
        fine += kronrod * (pair[0] + pair[1]);
        coarse += gauss * (pair[0] + pair[1]);
    }
    let distance_from = |level: f64| {
        let terms = pairs.iter().zip(RULE);
        let terms = terms.map(|([y, z], rule)| rule.1 * ((y - level).abs() + (z - level).abs()));
        (MIDDLE_WEIGHT * (centre - level).abs() + terms.sum::<f64>()) * radius.abs()
    };
    let (spread, mut error) = (distance_from(fine / 2.0), ((fine - coarse) * radius).abs());
    if spread != 0.0 {
        error = spread * (200.0 * error / spread).powf(1.5).min(1.0);
    }
    Ok(Panel {
        ends,
        sum: fine * radius,
        error: error.max(50.0 * f64::EPSILON * distance_from(0.0)),
    })
}

/// `None` if the function is not smooth, real and finite enough for this method.
pub fn integrate_smooth(f: Integrand, ends: [f64; 2], goal: Goal) -> Result<Option<Estimate>> {
    let mut panels = vec![measure(f, ends)?];
    loop {
        let sum: f64 = panels.iter().map(|panel| panel.sum).sum();
        let error: f64 = panels.iter().map(|panel| panel.error).sum();
        if !sum.is_finite() {
            return Ok(None);
        }
        if error <= goal.absolute.max(goal.relative * sum.abs()) {
            return Ok(Some(Estimate {
                sums: vec![sum.into()],
                error,
                evaluations: NODE_COUNT * (2 * panels.len() - 1),
                has_converged: true,
            }));
        }
        let by_error = |&i: &usize, &j: &usize| panels[j].error.total_cmp(&panels[i].error);
        let worst = (0..panels.len()).min_by(by_error).unwrap_or_default();
        let [a, b] = panels[worst].ends;
        if (b - a).abs() <= FINEST_SHARE * (ends[1] - ends[0]).abs() {
            return Ok(None);
        }
        let middle = 0.5 * (a + b);
        let (mut kept, mut added) = (measure(f, [a, middle])?, measure(f, [middle, b])?);
        if added.error > kept.error {
            std::mem::swap(&mut kept, &mut added);
        }
        panels[worst] = kept;
        panels.push(added);
    }
}
