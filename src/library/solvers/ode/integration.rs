//! One run of `ode45` or its kin, from the options to the results.

use super::controller::Controller;
use super::events::Events;
use super::steppers::Method;
use super::system::{Point, State, System, coefficient, column};
use super::track::Track;
use crate::error::{Result, Warn};
use crate::interp::Call;
use crate::library::solvers::callback::Callback;
use crate::library::solvers::options::Options;
use crate::value::{C64, Struct, Tensor, Value, Values};
use crate::{bail, ensure};

/// The program's `OutputFcn`, and the components that it is shown.
struct Watcher {
    function: Callback,
    shown: Vec<usize>,
}

impl Watcher {
    fn wants_stop(&self, call: &mut Call, t: Value, y: &[C64], stage: Value) -> Result<bool> {
        let shown: State = self
            .shown
            .iter()
            .filter_map(|&k| y.get(k).copied())
            .collect();
        let answer = self.function.results(call, [t, column(&shown), stage], 0)?;
        answer.first().map_or(Ok(false), Value::is_true)
    }
}

fn components(name: &str, options: &Options, option: &str, n: usize) -> Result<Option<Vec<usize>>> {
    let Some(list) = options.get(option) else {
        return Ok(None);
    };
    let position = |&k: &f64| crate::value::position_of(k).filter(|&k| k < n);
    match list.to_tensor::<f64>()?.iter().map(position).collect() {
        None => bail!("{name}: {option} must list components from 1 to {n}"),
        positions => Ok(positions),
    }
}

fn controller(name: &str, options: &Options, span: f64, n: usize) -> Result<Controller> {
    let absolute = options
        .get("AbsTol")
        .map_or(Ok(Tensor::scalar(1e-6)), Value::to_tensor)?
        .into_vec();
    let relative = options.number(name, "RelTol", 1e-3)?;
    ensure!(
        absolute.len() == 1 || absolute.len() == n,
        "{name}: AbsTol must have 1 or {n} elements"
    );
    ensure!(
        relative > 0.0 && absolute.iter().all(|&x| x >= 0.0),
        "{name}: RelTol and AbsTol must be positive"
    );
    Ok(Controller {
        method: match name {
            "ode45" => Method::DormandPrince,
            "ode23" => Method::BogackiShampine,
            _ => Method::Rosenbrock,
        },
        relative: relative.max(4.0 * f64::EPSILON),
        absolute: absolute
            .into_iter()
            .map(|x: f64| x.max(f64::MIN_POSITIVE))
            .collect(),
        uses_norm: options.is("NormControl", "on"),
        longest: options.number(name, "MaxStep", span.abs() / 10.0)?.abs(),
        length: options.number(name, "InitialStep", 0.0)?.abs(),
        failures: 0,
    })
}

pub struct Integration<'a, 'b> {
    system: System<'a, 'b>,
    controller: Controller,
    events: Option<Events>,
    watcher: Option<Watcher>,
    non_negative: Vec<usize>,
    /// How many results each step gives, if their times are not prescribed.
    refinement: usize,
    track: Track,
    /// For `deval`: each step's length and polynomial, from the constant term up.
    pieces: Option<Vec<(f64, Vec<State>)>>,
    steps: usize,
}

impl<'a, 'b> Integration<'a, 'b> {
    pub fn new(
        call: &'a mut Call<'b>,
        f: Value,
        span: f64,
        t: f64,
        y: &[C64],
        options: &Options,
        extra: &[Value],
    ) -> Result<Self> {
        let (name, n, wants_struct) = (call.name, y.len(), call.nargout == 1);
        let (mut events, mut watcher) = (None, None);
        if let Some(f) = options.get("Events") {
            let function = Callback::new(call, f.clone(), extra)?;
            events = Some(Events::new(function, call, t, y)?);
        }
        if let Some(f) = options.get("OutputFcn") {
            let shown =
                components(name, options, "OutputSel", n)?.unwrap_or_else(|| (0..n).collect());
            watcher = Some(Watcher {
                function: Callback::new(call, f.clone(), extra)?,
                shown,
            });
        }
        let refinement = options.number(name, "Refine", if name == "ode45" { 4.0 } else { 1.0 })?;
        Ok(Integration {
            system: System {
                function: Callback::new(call, f, extra)?,
                state_first: false,
                mass: coefficient(
                    call,
                    options.get("Mass"),
                    extra,
                    options.is("MStateDependence", "none"),
                )?,
                jacobian: coefficient(call, options.get("Jacobian"), extra, false)?,
                evaluations: 0,
                call,
            },
            controller: controller(name, options, span, n)?,
            events,
            watcher,
            non_negative: components(name, options, "NonNegative", n)?.unwrap_or_default(),
            refinement: if wants_struct {
                1
            } else {
                (refinement as usize).max(1)
            },
            track: Track::default(),
            pieces: wants_struct.then(Vec::new),
            steps: 0,
        })
    }

    /// Returns whether the watcher wants to stop.
    fn record(&mut self, t: f64, mut y: State) -> Result<bool> {
        self.non_negative
            .iter()
            .for_each(|&k| y[k].re = y[k].re.max(0.0));
        self.track.push(t, &y)?;
        self.wants_stop(t.into(), &y, Value::empty())
    }

    pub fn run(&mut self, times: &Tensor<f64>, y: State) -> Result<()> {
        self.wants_stop(times.clone().into(), &y, "init".into())?;
        self.take_steps(times, y)?;
        self.wants_stop(Value::empty(), &[], "done".into())
            .map(drop)
    }

    fn wants_stop(&mut self, t: Value, y: &[C64], stage: Value) -> Result<bool> {
        let ask = |watcher: &Watcher| watcher.wants_stop(self.system.call, t, y, stage);
        self.watcher.as_ref().map_or(Ok(false), ask)
    }

    fn take_steps(&mut self, times: &[f64], y: State) -> Result<()> {
        let (start, limit) = (times[0], times[times.len() - 1]);
        let direction = (limit - start).signum();
        let mut from = Point {
            t: start,
            slope: self.system.slope(start, &y)?,
            y,
        };
        if self.controller.length == 0.0 {
            self.controller
                .guess_length(&mut self.system, &from, direction)?;
            self.system.evaluations -= 1;
        }
        self.track.push(start, &from.y)?;
        let (is_prescribed, mut pending) = (times.len() > 2 && self.pieces.is_none(), &times[1..]);
        while from.t != limit {
            let Some(step) = self.controller.advance(&mut self.system, &from, limit)? else {
                let (name, t) = (self.system.call.name, from.t);
                let message = format!(
                    "{name}: Solving was not successful.  The step size became too small at t = {t}, before the endpoint {limit}."
                );
                return self
                    .system
                    .call
                    .warn("integrate_adaptive:unexpected_termination", &message);
            };
            self.steps += 1;
            let event = self.events.as_mut().map_or(Ok(None), |events| {
                events.scan(self.system.call, &from, &step)
            })?;
            let end = event.unwrap_or(step.end.t);
            let mut due: Vec<f64> = match is_prescribed {
                true => pending
                    .iter()
                    .copied()
                    .take_while(|t| (t - end) * direction <= 0.0)
                    .collect(),
                false => (1..self.refinement)
                    .map(|k| from.t + (end - from.t) * k as f64 / self.refinement as f64)
                    .collect(),
            };
            pending = &pending[if is_prescribed { due.len() } else { 0 }..];
            if !is_prescribed || event.is_some() && due.last() != Some(&end) {
                due.push(end);
            }
            if let Some(pieces) = &mut self.pieces {
                pieces.push((
                    step.end.t - from.t,
                    [std::slice::from_ref(&from.y), &step.curve].concat(),
                ));
            }
            for t in due {
                if self.record(t, step.at(&from, t))? {
                    return Ok(());
                }
            }
            if event.is_some() {
                break;
            }
            from = step.end;
            if self.non_negative.iter().any(|&k| from.y[k].re < 0.0) {
                self.non_negative
                    .iter()
                    .for_each(|&k| from.y[k].re = from.y[k].re.max(0.0));
                from.slope = self.system.slope(from.t, &from.y)?;
            }
        }
        Ok(())
    }

    pub fn statistics(&mut self) -> Result<Struct> {
        let (steps, failures, calls) = (
            self.steps,
            self.controller.failures,
            self.system.evaluations,
        );
        self.system.call.print(format!(
            "Number of successful steps: {steps}\nNumber of failed attempts:  {failures}\nNumber of function calls:   {calls}\n"
        ))?;
        let factorings = if self.controller.method == Method::Rosenbrock {
            steps + failures
        } else {
            0
        };
        let counts = [
            steps,
            failures,
            calls,
            factorings,
            factorings,
            3 * factorings,
        ];
        let mut statistics = Struct::default();
        for (name, count) in [
            "nsteps", "nfailed", "nfevals", "npds", "ndecomps", "nlinsols",
        ]
        .into_iter()
        .zip(counts)
        {
            statistics.set(name, count);
        }
        Ok(statistics)
    }

    pub fn into_struct(self, n: usize, statistics: Option<Struct>) -> Result<Struct> {
        let mut solution = Struct::default();
        let (times, states) = self.track.into_columns(n);
        solution.set("x", times);
        solution.set("y", states);
        solution.set("solver", self.system.call.name);
        if let Some(events) = self.events {
            let (times, states) = events.found.into_columns(n);
            solution.set("xe", times);
            solution.set("ye", states);
            solution.set("ie", Tensor::row(events.indexes));
        }
        statistics
            .into_iter()
            .for_each(|statistics| solution.set("stats", statistics));
        let pieces = self.pieces.unwrap_or_default();
        let order = pieces.first().map_or(0, |piece| piece.1.len());
        solution.set(
            "idata",
            Tensor::from_fn(n * pieces.len(), order, |row, col| {
                let ((length, terms), power) = (&pieces[row / n], order - 1 - col);
                terms[power][row % n] / length.powi(power as i32)
            })?,
        );
        Ok(solution)
    }

    pub fn into_lists(self, n: usize) -> Values {
        let mut results = Values::from_iter(self.track.into_rows(n));
        match self.events.filter(|events| !events.indexes.is_empty()) {
            Some(events) => results.extend(
                events
                    .found
                    .into_rows(n)
                    .into_iter()
                    .chain([Tensor::column(events.indexes).into()]),
            ),
            None => results.resize(5, Value::empty()),
        }
        results
    }
}
