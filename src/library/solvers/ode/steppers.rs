//! Single steps of the methods for differential equations.

use super::system::{Point, State, System, combined, mixed};
use crate::error::Result;
use crate::linalg::lapack::Lu;
use crate::value::{C64, Tensor};

pub struct Step {
    pub end: Point,
    pub error: State,
    /// The solution at the share `s` of the step is the start plus `curve[k] * s^(k + 1)`.
    pub curve: Vec<State>,
    /// The step size is near the method's limit of stability.
    pub looks_stiff: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    DormandPrince,
    BogackiShampine,
    /// Shampine and Reichelt's modified Rosenbrock pair, for stiff problems.
    Rosenbrock,
    /// The linearly implicit Euler method with extrapolation, for stiff problems at high
    /// accuracy. It gives no curve.
    Extrapolation,
}

/// An explicit pair whose last stage is the slope at the end of the step.
struct Tableau {
    times: &'static [f64],
    weights: &'static [&'static [f64]],
    error: &'static [f64],
    /// What `s^2 (1 - s)^2` is multiplied by, to improve on the Hermite cubic.
    bulge: &'static [f64],
}

#[rustfmt::skip]
const DORMAND_PRINCE: Tableau = Tableau {
    times: &[0.2, 0.3, 0.8, 8. / 9., 1., 1.],
    weights: &[
        &[0.2],
        &[3. / 40., 9. / 40.],
        &[44. / 45., -56. / 15., 32. / 9.],
        &[19372. / 6561., -25360. / 2187., 64448. / 6561., -212. / 729.],
        &[9017. / 3168., -355. / 33., 46732. / 5247., 49. / 176., -5103. / 18656.],
        &[35. / 384., 0., 500. / 1113., 125. / 192., -2187. / 6784., 11. / 84.],
    ],
    error: &[71. / 57600., 0., -71. / 16695., 71. / 1920., -17253. / 339200., 22. / 525., -1. / 40.],
    bulge: &[
        -12715105075. / 11282082432., 0., 87487479700. / 32700410799., -10690763975. / 1880347072.,
        701980252875. / 199316789632., -1453857185. / 822651844., 69997945. / 29380423.,
    ],
};

const BOGACKI_SHAMPINE: Tableau = Tableau {
    times: &[0.5, 0.75, 1.],
    weights: &[&[0.5], &[0., 0.75], &[2. / 9., 1. / 3., 4. / 9.]],
    error: &[-5. / 72., 1. / 12., 1. / 9., -1. / 8.],
    bulge: &[],
};

const EXTRAPOLATION_ORDER: usize = 6;

impl Method {
    pub fn order(self) -> f64 {
        match self {
            Method::DormandPrince => 5.0,
            Method::BogackiShampine => 3.0,
            Method::Rosenbrock => 2.0,
            Method::Extrapolation => EXTRAPOLATION_ORDER as f64,
        }
    }

    pub fn step(self, system: &mut System, from: &Point, to: f64) -> Result<Step> {
        match self {
            Method::DormandPrince => explicit_step(&DORMAND_PRINCE, system, from, to),
            Method::BogackiShampine => explicit_step(&BOGACKI_SHAMPINE, system, from, to),
            Method::Rosenbrock => rosenbrock_step(system, from, to),
            Method::Extrapolation => extrapolated_step(system, from, to),
        }
    }
}

fn explicit_step(tableau: &Tableau, system: &mut System, from: &Point, to: f64) -> Result<Step> {
    let (h, n) = (to - from.t, from.y.len());
    let times_h = |weights: &'static [f64]| weights.iter().map(move |weight| weight * h);
    let (mut stages, mut y, mut earlier) = (vec![from.slope.clone()], State::new(), State::new());
    for (&time, weights) in tableau.times.iter().zip(tableau.weights) {
        earlier = std::mem::replace(&mut y, combined(&from.y, times_h(weights).zip(&stages)));
        stages.push(system.slope(if time == 1.0 { to } else { from.t + time * h }, &y)?);
    }
    let (first, last) = (&stages[0], &stages[stages.len() - 1]);
    let distance = |a: &State, b: &State| {
        a.iter()
            .zip(b)
            .map(|(a, b)| (a - b).norm_sqr())
            .sum::<f64>()
            .sqrt()
    };
    let looks_stiff =
        h.abs() * distance(last, &stages[stages.len() - 2]) > 3.25 * distance(&y, &earlier);
    let (rise, bulge) = (
        combined(&y, [(-1.0, &from.y)]),
        mixed(times_h(tableau.bulge).zip(&stages), n),
    );
    let curve = vec![
        mixed([(h, first)], n),
        combined(&bulge, [(3.0, &rise), (-2.0 * h, first), (-h, last)]),
        mixed([(-2.0, &bulge), (-2.0, &rise), (h, first), (h, last)], n),
        bulge,
    ];
    let error = mixed(times_h(tableau.error).zip(&stages), n);
    Ok(Step {
        end: Point {
            t: to,
            y,
            slope: last.clone(),
        },
        error,
        curve,
        looks_stiff,
    })
}

/// Solves with `I - factor * jacobian`.
fn implicit_solver(jacobian: &Tensor<C64>, factor: f64) -> Result<impl Fn(State) -> Result<State>> {
    let n = jacobian.rows();
    let lu = Lu::new(Tensor::from_fn(n, n, |i, j| {
        f64::from(i == j) - jacobian.at(i, j) * factor
    })?)?;
    Ok(move |right: State| Ok(lu.solve(Tensor::column(right))?.into_vec()))
}

fn rosenbrock_step(system: &mut System, from: &Point, to: f64) -> Result<Step> {
    use std::f64::consts::SQRT_2;
    let (h, n, d) = (to - from.t, from.y.len(), 1.0 / (2.0 + SQRT_2));
    let (jacobian, by_time) = system.linearize(from, h)?;
    let solve = implicit_solver(&jacobian, h * d)?;
    let k1 = solve(combined(&from.slope, [(h * d, &by_time)]))?;
    let middle = system.slope(from.t + h / 2.0, &combined(&from.y, [(h / 2.0, &k1)]))?;
    let k2 = combined(&solve(combined(&middle, [(-1.0, &k1)]))?, [(1.0, &k1)]);
    let y = combined(&from.y, [(h, &k2)]);
    let (slope, e) = (system.slope(to, &y)?, 6.0 + SQRT_2);
    let terms = [
        (-e, &k2),
        (e, &middle),
        (-2.0, &k1),
        (2.0, &from.slope),
        (h * d, &by_time),
    ];
    let k3 = solve(combined(&slope, terms))?;
    let error = mixed([(h / 6.0, &k1), (-h / 3.0, &k2), (h / 6.0, &k3)], n);
    let c = h / (1.0 - 2.0 * d);
    let curve = vec![
        mixed([(c, &k1), (-2.0 * d * c, &k2)], n),
        mixed([(-c, &k1), (c, &k2)], n),
    ];
    Ok(Step {
        end: Point { t: to, y, slope },
        error,
        curve,
        looks_stiff: false,
    })
}

fn extrapolated_step(system: &mut System, from: &Point, to: f64) -> Result<Step> {
    let (jacobian, by_time) = system.linearize(from, to - from.t)?;
    let mut row: Vec<State> = Vec::new();
    for count in 1..=EXTRAPOLATION_ORDER {
        let h = (to - from.t) / count as f64;
        let (solve, mut y) = (implicit_solver(&jacobian, h)?, from.y.clone());
        for k in 0..count {
            let slope = if k == 0 {
                from.slope.clone()
            } else {
                system.slope(from.t + k as f64 * h, &y)?
            };
            y = combined(&y, [(h, &solve(combined(&slope, [(h, &by_time)]))?)]);
        }
        // The next row of Aitken and Neville's table.
        let mut next = vec![y];
        for (k, above) in row.iter().enumerate() {
            let change = combined(&next[k], [(-1.0, above)]);
            next.push(combined(
                &next[k],
                [((count - k - 1) as f64 / (k + 1) as f64, &change)],
            ));
        }
        row = next;
    }
    let y = row.swap_remove(EXTRAPOLATION_ORDER - 1);
    let error = combined(&y, [(-1.0, &row[EXTRAPOLATION_ORDER - 2])]);
    let end = Point {
        t: to,
        slope: system.slope(to, &y)?,
        y,
    };
    Ok(Step {
        end,
        error,
        curve: Vec::new(),
        looks_stiff: false,
    })
}

impl Step {
    /// The solution at a time within the step that began at `from`.
    pub fn at(&self, from: &Point, t: f64) -> State {
        if t == self.end.t {
            return self.end.y.clone();
        }
        let share = (t - from.t) / (self.end.t - from.t);
        combined(
            &from.y,
            (1..).map(|power| share.powi(power)).zip(&self.curve),
        )
    }
}
