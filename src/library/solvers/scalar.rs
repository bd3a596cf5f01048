//! Zeros and minima of a function of one variable, by the two methods in Brent's "Algorithms for
//! Minimization without Derivatives".

use super::callback::Callback;
use super::options::Options;
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::linalg::Precision;
use crate::value::{Struct, Tensor, Value};
use crate::{bail, builtins, ensure};

#[derive(Clone, Copy)]
struct Point {
    x: f64,
    y: f64,
}

/// The exit flags.
const CONVERGED: f64 = 1.0;
const OUT_OF_STEPS: f64 = 0.0;
const STOPPED: f64 = -1.0;
const AT_A_POLE: f64 = -5.0;

/// The function, the options and the counts of one run.
struct Search<'a, 'b> {
    call: &'a mut Call<'b>,
    function: Callback,
    watcher: Option<Callback>,
    options: Options,
    precision: Precision,
    tolerance: f64,
    limits: (f64, f64),
    evaluations: usize,
    iterations: usize,
}

impl<'a, 'b> Search<'a, 'b> {
    fn new(call: &'a mut Call<'b>, f: Value, rest: &[Value], precision: Precision) -> Result<Self> {
        let (name, extra) = (call.name, rest.get(1..).unwrap_or_default());
        let options = Options::new(name, rest.first().cloned())?;
        let watcher = options
            .get("OutputFcn")
            .map(|f| Callback::new(call, f.clone(), extra));
        Ok(Search {
            function: Callback::new(call, f, extra)?,
            watcher: watcher.transpose()?,
            tolerance: options.number(name, "TolX", 0.0)?,
            limits: (
                options.number(name, "MaxIter", 0.0)?,
                options.number(name, "MaxFunEvals", 0.0)?,
            ),
            call,
            options,
            precision,
            evaluations: 0,
            iterations: 0,
        })
    }

    /// A complex value counts as NaN.
    fn at(&mut self, x: f64) -> Result<Point> {
        let (name, value) = (
            self.call.name,
            self.function
                .value(self.call, [self.precision.narrow(x)?])?,
        );
        ensure!(
            value.is_scalar(),
            "{name}: the function must return one number, not {}",
            value.shape()
        );
        self.evaluations += 1;
        let y = value.as_f64().unwrap_or(f64::NAN);
        if y.is_nan() && self.options.is("FunValCheck", "on") {
            let (id, what) = if value.kind().is_complex() {
                ("notreal", "non-real")
            } else {
                ("isnan", "NaN")
            };
            bail!(id: format!("Octave:{name}:{id}"), "{name}: {what} value encountered");
        }
        Ok(Point { x, y })
    }

    /// Reports the best point so far, and gives the exit flag if the search must end here.
    fn must_stop(&mut self, best: Point) -> Result<Option<f64>> {
        if self.options.is("Display", "iter") {
            if self.iterations == 0 {
                self.call
                    .print(" Fcn-count              x           f(x)\n")?;
            }
            self.call.print(format!(
                "{:10} {:14.6e} {:14.6e}\n",
                self.evaluations, best.x, best.y
            ))?;
        }
        if let Some(watcher) = &self.watcher {
            let mut progress = Struct::default();
            progress.set("funccount", self.evaluations);
            progress.set("fval", best.y);
            progress.set("iteration", self.iterations);
            if watcher
                .value(self.call, [best.x.into(), progress.into(), "iter".into()])?
                .is_true()?
            {
                return Ok(Some(STOPPED));
            }
        }
        let is_spent =
            self.iterations as f64 >= self.limits.0 || self.evaluations as f64 >= self.limits.1;
        self.iterations += usize::from(!is_spent);
        Ok(is_spent.then_some(OUT_OF_STEPS))
    }

    fn finish(
        self,
        best: Point,
        flag: f64,
        algorithm: &str,
    ) -> Result<(Value, Value, f64, Struct)> {
        let is_quiet = self.options.is("Display", "off") || self.options.is("Display", "none");
        let is_chatty = self.options.is("Display", "iter") || self.options.is("Display", "final");
        match flag {
            _ if is_quiet => {}
            CONVERGED if is_chatty => self.call.print("Algorithm converged.\n")?,
            OUT_OF_STEPS => self
                .call
                .print("Exiting: Maximum number of iterations has been exceeded\n")?,
            AT_A_POLE => self
                .call
                .print("Algorithm seemingly converged to a singular point.\n")?,
            _ => {}
        }
        let mut output = Struct::default();
        output.set("iterations", self.iterations);
        output.set("funcCount", self.evaluations);
        output.set("algorithm", algorithm);
        Ok((
            self.precision.narrow(best.x)?,
            self.precision.narrow(best.y)?,
            flag,
            output,
        ))
    }

    /// Looks on alternate sides, ever further out, for a change of sign. The first steps are those
    /// that lead to the same zero as in Octave; the finer ones after them find more.
    fn bracket(&mut self, start: Point) -> Result<Point> {
        const STEPS: [f64; 14] = [
            -0.01, 0.025, -0.05, 0.1, -0.25, 0.5, -1.0, 2.5, -5.0, 10.0, -50.0, 100.0, -500.0,
            1000.0,
        ];
        let scale = if start.x.abs() < 1e-3 {
            0.1_f64.copysign(start.x)
        } else {
            start.x
        };
        let finer = (0..100)
            .map(|k| 0.02 * 2.0_f64.powf(f64::from(k) / 2.0))
            .flat_map(|step| [-step, step]);
        for step in STEPS.into_iter().chain(finer) {
            let other = self.at(scale + scale * step)?;
            if straddle(start, other) {
                return Ok(other);
            }
        }
        Ok(start)
    }

    /// `b` is the best point and `c` lies on the other side of the zero; `a` was the best before.
    fn find_zero(&mut self, mut a: Point, mut b: Point) -> Result<(Point, Point, f64)> {
        let (mut c, mut step) = (a, b.x - a.x);
        let mut older_step = step;
        loop {
            if c.y.abs() < b.y.abs() {
                (a, b, c) = (b, c, b);
            }
            let tolerance =
                2.0 * self.precision.epsilon() * b.x.abs() + self.tolerance.max(1e-300) / 2.0;
            let half = c.x / 2.0 - b.x / 2.0;
            if b.y == 0.0 || half.abs() <= tolerance {
                return Ok((b, if b.y == 0.0 { b } else { c }, CONVERGED));
            }
            if let Some(flag) = self.must_stop(b)? {
                return Ok((b, c, flag));
            }
            let (s, q, r) = (b.y / a.y, a.y / c.y, b.y / c.y);
            let guess = match a.x == c.x {
                true => 2.0 * half * s / (s - 1.0),
                false => {
                    -s * (2.0 * half * q * (q - r) - (b.x - a.x) * (r - 1.0))
                        / ((q - 1.0) * (r - 1.0) * (s - 1.0))
                }
            };
            let is_trusted = older_step.abs() >= tolerance
                && a.y.abs() > b.y.abs()
                && guess * half >= 0.0
                && guess.abs() < (1.5 * half.abs() - tolerance / 2.0).min(older_step.abs() / 2.0);
            (older_step, step) = if is_trusted {
                (step, guess)
            } else {
                (half, half)
            };
            a = b;
            b = self.at(b.x
                + if step.abs() > tolerance {
                    step
                } else {
                    tolerance.copysign(half)
                })?;
            ensure!(!b.y.is_nan(), id: "Octave:fzero:bracket", "fzero: zero point is not bracketed");
            if !straddle(b, c) {
                (c, step, older_step) = (a, b.x - a.x, b.x - a.x);
            }
        }
    }

    /// `x`, `w` and `v` are the best, second and third points.
    fn find_minimum(&mut self, [mut low, mut high]: [f64; 2]) -> Result<(Point, [f64; 2], f64)> {
        let golden = (3.0 - 5.0_f64.sqrt()) / 2.0;
        let mut x = self.at(low + golden * (high - low))?;
        let (mut w, mut v, mut step, mut older_step) = (x, x, 0.0_f64, 0.0_f64);
        loop {
            let middle = (low + high) / 2.0;
            let tolerance =
                2.0 * self.precision.epsilon().sqrt() * x.x.abs() + self.tolerance / 3.0;
            if (x.x - middle).abs() <= 2.0 * tolerance - (high - low) / 2.0 {
                return Ok((x, [low, high], CONVERGED));
            }
            if let Some(flag) = self.must_stop(x)? {
                return Ok((x, [low, high], flag));
            }
            let (r, q) = ((x.x - w.x) * (x.y - v.y), (x.x - v.x) * (x.y - w.y));
            let guess = ((x.x - w.x) * r - (x.x - v.x) * q) / (2.0 * (q - r));
            let room = (x.x + guess - low).min(high - x.x - guess);
            if older_step.abs() > tolerance && guess.abs() < older_step.abs() / 2.0 && room > 0.0 {
                older_step = step;
                step = if room < 2.0 * tolerance {
                    tolerance.copysign(middle - x.x)
                } else {
                    guess
                };
            } else {
                older_step = if x.x < middle { high } else { low } - x.x;
                step = golden * older_step;
            }
            let u = self.at(x.x + step.abs().max(tolerance).copysign(step))?;
            if u.y < x.y {
                *if u.x < x.x { &mut high } else { &mut low } = x.x;
                (v, w, x) = (w, x, u);
            } else {
                *if u.x < x.x { &mut low } else { &mut high } = u.x;
                if u.y <= w.y || w.x == x.x {
                    (v, w) = (w, u);
                } else if u.y <= v.y || v.x == x.x || v.x == w.x {
                    v = u;
                }
            }
        }
    }
}

fn straddle(a: Point, b: Point) -> bool {
    a.y <= 0.0 && b.y >= 0.0 || a.y >= 0.0 && b.y <= 0.0
}

builtins!(
    /// x = fzero (f, x0)
    /// [x, fval, info, output] = fzero (f, [a, b], options, extra...)
    ///
    /// A zero of f near x0, or between a and b, where f must differ in sign. The options (see
    /// optimset) are TolX, MaxIter, MaxFunEvals, FunValCheck, OutputFcn and Display. info is 1 on
    /// success, 0 at a limit, -1 if OutputFcn stopped the search and -5 at a pole.
    /// >> fzero (@(x) x^2 - 2, [0 2])
    /// ans = 1.4142
    fn fzero(
        call: &mut Call,
        f: Value,
        start: Value,
        rest: Rest,
    ) -> Result<(Value, Value, f64, Struct)> {
        let mut search = Search::new(call, f, &rest, Precision::of(&[&start]))?;
        let (a, b) = match *start.to_tensor::<f64>()? {
            [x] if x.is_finite() => {
                let a = search.at(x)?;
                (a, if a.y == 0.0 { a } else { search.bracket(a)? })
            }
            [a, b] if a.is_finite() && b.is_finite() => (search.at(a)?, search.at(b)?),
            _ => bail!("fzero: X0 must be one or two finite numbers"),
        };
        if !straddle(a, b) {
            let error = Error::with_id(
                "Octave:fzero:bracket",
                "fzero: not a valid initial bracketing",
            );
            return Err(
                error.hint("give an interval [a, b] at whose ends the function differs in sign")
            );
        }
        let (best, other, mut flag) = search.find_zero(a, b)?;
        let slope = |p: Point, q: Point| ((p.y - q.y) / (p.x - q.x)).abs();
        if flag == CONVERGED
            && slope(best, other)
                > (1e6_f64).max(0.5 / (search.precision.epsilon() + search.tolerance)) * slope(a, b)
        {
            flag = AT_A_POLE;
        }
        let (x, y, flag, mut output) = search.finish(best, flag, "bisection, interpolation")?;
        let (left, right) = if best.x < other.x {
            (best, other)
        } else {
            (other, best)
        };
        output.set("bracketx", Tensor::row(vec![left.x, right.x]));
        output.set("brackety", Tensor::row(vec![left.y, right.y]));
        Ok((x, y, flag, output))
    }

    /// x = fminbnd (f, a, b)
    /// [x, fval, info, output] = fminbnd (f, a, b, options, extra...)
    ///
    /// A local minimum of f between a and b. The options (see optimset) are TolX (1e-4), MaxIter,
    /// MaxFunEvals, FunValCheck, OutputFcn and Display. info is 1 on success, 0 at a limit and -1
    /// if OutputFcn stopped the search.
    /// >> fminbnd (@cos, 0, 5)
    /// ans = 3.1416
    fn fminbnd(
        call: &mut Call,
        f: Value,
        a: Value,
        b: Value,
        rest: Rest,
    ) -> Result<(Value, Value, f64, Struct)> {
        let (Some(low), Some(high)) = (a.as_f64(), b.as_f64()) else {
            bail!("fminbnd: the bounds must be real scalars");
        };
        ensure!(
            low.is_finite() && high.is_finite(),
            "fminbnd: the bounds must be finite"
        );
        ensure!(low <= high, id: "Octave:invalid-input-arg", "fminbnd: the lower bound cannot be greater than the upper one");
        let mut search = Search::new(call, f, &rest, Precision::of(&[&a, &b]))?;
        let (best, bracket, flag) = search.find_minimum([low, high])?;
        let (x, y, flag, mut output) =
            search.finish(best, flag, "golden section search, parabolic interpolation")?;
        output.set("bracket", Tensor::row(bracket.into()));
        Ok((x, y, flag, output))
    }
);
