//! Adaptive quadrature with the 7-point Gauss and 15-point Kronrod rules.
//!
//! Each half of a stretch between waypoints is mapped from `u` in [0, 1] by a cubic that is flat
//! at the waypoint, which tames a singularity there. Infinite stretches get a second, rational map.

use crate::error::Result;
use crate::value::C64;

/// A node, its Kronrod weight, and its Gauss weight.
#[rustfmt::skip]
const RULE: [(f64, f64, f64); 8] = [
    (0.0, 0.209_482_141_084_727_82, 0.417_959_183_673_469_4),
    (0.207_784_955_007_898_48, 0.204_432_940_075_298_89, 0.0),
    (0.405_845_151_377_397_2, 0.190_350_578_064_785_42, 0.381_830_050_505_118_9),
    (0.586_087_235_467_691_1, 0.169_004_726_639_267_9, 0.0),
    (0.741_531_185_599_394_5, 0.140_653_259_715_525_92, 0.279_705_391_489_276_64),
    (0.864_864_423_359_769_1, 0.104_790_010_322_250_19, 0.0),
    (0.949_107_912_342_758_5, 0.063_092_092_629_978_56, 0.129_484_966_168_869_7),
    (0.991_455_371_120_812_6, 0.022_935_322_010_529_224, 0.0),
];

fn nodes() -> impl Iterator<Item = (f64, f64, f64)> {
    let mirrored = RULE[1..]
        .iter()
        .rev()
        .map(|&(x, kronrod, gauss)| (-x, kronrod, gauss));
    mirrored.chain(RULE)
}

const NODE_COUNT: usize = 15;

#[derive(Clone, Copy)]
pub struct Goal {
    pub absolute: f64,
    pub relative: f64,
    /// How many panels each half of a stretch starts with. More are less likely to miss a narrow peak.
    pub first_panels: usize,
    pub most_panels: usize,
}

pub struct Estimate {
    /// One for each component of the integrand.
    pub sums: Vec<C64>,
    pub error: f64,
    pub evaluations: usize,
    pub has_converged: bool,
}

/// Gives the components at the first point, then at the second, and so on.
pub type Integrand<'a> = &'a mut dyn FnMut(&[C64]) -> Result<Vec<C64>>;

/// The half of a stretch that lies next to `near`.
#[derive(Clone, Copy)]
struct Half {
    near: C64,
    far: C64,
    /// -1 if the path runs from `far` to `near`.
    direction: f64,
}

impl Half {
    /// The point at `u`, and how fast the path moves there.
    fn locate(self, u: f64) -> (C64, C64) {
        let (Half { near, far, .. }, done) = (self, u * u * (3.0 - u) / 4.0);
        let (point, rate) = match (near.re.is_finite(), far.re.is_finite(), 1.0 - done) {
            (true, true, _) => (near + (far - near) * done, far - near),
            (true, false, left) => (
                near + far.re.signum() * done / left,
                (far.re.signum() / (left * left)).into(),
            ),
            (false, _, left) => (
                far + near.re.signum() * left / done,
                (-near.re.signum() / (done * done)).into(),
            ),
        };
        (point, rate * (0.75 * u * (2.0 - u) * self.direction))
    }
}

struct Panel {
    half: Half,
    middle: f64,
    radius: f64,
    sums: Vec<C64>,
    error: f64,
}

impl Panel {
    fn new(half: Half, middle: f64, radius: f64) -> Panel {
        Panel {
            half,
            middle,
            radius,
            sums: Vec::new(),
            error: 0.0,
        }
    }

    fn places(&self) -> impl Iterator<Item = (C64, C64)> + use<> {
        let Panel {
            half,
            middle,
            radius,
            ..
        } = *self;
        nodes().map(move |(x, ..)| half.locate(middle + radius * x))
    }

    /// Whether the nodes of its halves would still be different numbers.
    fn can_be_split(&self) -> bool {
        let [a, b] = [self.middle, self.middle + self.radius].map(|u| self.half.locate(u).0);
        self.radius > 1e-70 && (a - b).norm() > 1e-13 * a.norm()
    }

    /// As in Octave, NaN is left out, because `Inf / Inf` far along a tail is common. So is a lone
    /// Inf, which is taken for an integrable singularity.
    fn measure(&mut self, values: &[C64]) {
        let width = values.len() / NODE_COUNT;
        for component in 0..width {
            let values = || values[component..].iter().step_by(width);
            let is_unbounded = values().all(|y| y.is_infinite());
            let (mut fine, mut coarse) = (C64::ZERO, C64::ZERO);
            for (((_, kronrod, gauss), (_, rate)), y) in nodes().zip(self.places()).zip(values()) {
                let term = if y.im == 0.0 && rate.im == 0.0 {
                    (y.re * rate.re).into()
                } else {
                    y * rate
                };
                if term.is_finite() || is_unbounded {
                    (fine, coarse) = (fine + term * kronrod, coarse + term * gauss);
                }
            }
            self.sums.push(fine * self.radius);
            self.error = self.error.max((fine - coarse).norm() * self.radius);
        }
    }
}

/// Along straight lines through `path`, whose ends may be infinite.
pub fn integrate(f: Integrand, path: &[C64], goal: Goal) -> Result<Estimate> {
    let mut path = path.to_vec();
    if let [a, b] = path[..]
        && a.re.is_infinite()
        && b.re.is_infinite()
    {
        path.insert(1, C64::ZERO);
    }
    let radius = 0.5 / goal.first_panels as f64;
    let halves = path.windows(2).flat_map(|ends| {
        [(0, 1.0), (1, -1.0)].map(|(k, direction)| Half {
            near: ends[k],
            far: ends[1 - k],
            direction,
        })
    });
    let first = |half| {
        (0..goal.first_panels).map(move |k| Panel::new(half, (2 * k + 1) as f64 * radius, radius))
    };
    let mut fresh: Vec<Panel> = halves.flat_map(first).collect();
    let (mut panels, mut evaluations) = (Vec::<Panel>::new(), 0);
    loop {
        let points: Vec<C64> = fresh
            .iter()
            .flat_map(Panel::places)
            .map(|place| place.0)
            .collect();
        let values = f(&points)?;
        evaluations += points.len();
        let is_undefined = panels.is_empty() && values.iter().all(|y| y.is_nan());
        let share = (values.len() / fresh.len()).max(1);
        fresh
            .iter_mut()
            .zip(values.chunks(share))
            .for_each(|(panel, values)| panel.measure(values));
        panels.append(&mut fresh);
        let total = |k: usize| {
            panels
                .iter()
                .filter_map(|panel| panel.sums.get(k))
                .sum::<C64>()
        };
        let mut sums: Vec<C64> = (0..panels[0].sums.len()).map(total).collect();
        if is_undefined {
            sums.fill(f64::NAN.into());
        }
        let error: f64 = panels.iter().map(|panel| panel.error).sum();
        let size = sums.iter().fold(0.0, |most, sum| sum.norm().max(most));
        let magnitude: f64 = panels
            .iter()
            .flat_map(|panel| &panel.sums)
            .map(|sum| sum.norm())
            .sum();
        let allowed = goal
            .absolute
            .max(goal.relative * size)
            .max(8.0 * f64::EPSILON * magnitude);
        let has_converged = error <= allowed && sums.iter().all(|sum| sum.is_finite());
        let (threshold, has_room) = (
            error.max(allowed) / panels.len() as f64,
            panels.len() < goal.most_panels,
        );
        if !has_converged && has_room && magnitude.is_finite() {
            for panel in panels.extract_if(.., |panel| {
                panel.error >= threshold * 0.99 && panel.can_be_split()
            }) {
                let radius = panel.radius / 2.0;
                fresh.extend(
                    [-radius, radius]
                        .map(|side| Panel::new(panel.half, panel.middle + side, radius)),
                );
            }
        }
        if fresh.is_empty() {
            return Ok(Estimate {
                sums,
                error,
                evaluations,
                has_converged,
            });
        }
    }
}
