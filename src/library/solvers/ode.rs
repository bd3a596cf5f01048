//! Initial value problems.

use smallvec::smallvec;

use super::callback::Callback;
use super::lsode_options::Settings;
use super::options::Options;
use super::steppers::{Coefficient, Controller, Method, Point, State, Step, System, column};
use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest, convert_arg};
use crate::value::{C64, Struct, Tensor, Value, Values, memory};
use crate::{bail, builtins, ensure};

/// Times, and the state at each.
#[derive(Default)]
struct Track {
    times: Vec<f64>,
    states: State,
}

impl Track {
    fn push(&mut self, t: f64, y: &[C64]) -> Result<()> {
        memory::reserve(&mut self.states, y.len())?;
        self.times.push(t);
        self.states.extend_from_slice(y);
        Ok(())
    }

    /// A row of times and a column for each state.
    fn into_columns(self, n: usize) -> (Tensor<f64>, Tensor<C64>) {
        let states = Tensor::new((n, self.times.len()), self.states);
        (Tensor::row(self.times), states)
    }

    fn into_rows(self, n: usize) -> [Value; 2] {
        let (times, states) = self.into_columns(n);
        [times.transposed().into(), states.transposed().into()]
    }
}

/// Watches `[value, is_terminal, direction] = f(t, y)` for zero crossings.
struct Events {
    function: Callback,
    previous: Tensor<f64>,
    found: Track,
    indexes: Vec<f64>,
}

impl Events {
    fn evaluate(
        function: &Callback,
        call: &mut Call,
        t: f64,
        y: &[C64],
    ) -> Result<[Tensor<f64>; 3]> {
        let results = function.results(call, [t.into(), column(y)], 3)?;
        Ok([
            results[0].to_tensor()?,
            results[1].to_tensor()?,
            results[2].to_tensor()?,
        ])
    }

    /// Records the crossings within a step, and gives the time of one that ends the integration.
    fn scan(&mut self, call: &mut Call, from: &Point, step: &Step) -> Result<Option<f64>> {
        let [values, terminal, direction] =
            Events::evaluate(&self.function, call, step.end.t, &step.end.y)?;
        let previous = std::mem::replace(&mut self.previous, values.clone());
        let setting = |list: &[f64], k: usize| list.get(k).or(list.first()).copied().unwrap_or(0.0);
        let mut crossings = Vec::new();
        for (k, (&before, &after)) in previous.iter().zip(values.iter()).enumerate() {
            let has_crossed = before < 0.0 && after >= 0.0 || before > 0.0 && after <= 0.0;
            if has_crossed && setting(&direction, k) * before <= 0.0 {
                let (mut early, mut late) = (from.t, step.end.t);
                for _ in 0..52 {
                    let middle = early + (late - early) / 2.0;
                    let [values, ..] =
                        Events::evaluate(&self.function, call, middle, &step.at(from, middle))?;
                    *if setting(&values, k) * before.signum() > 0.0 {
                        &mut early
                    } else {
                        &mut late
                    } = middle;
                }
                crossings.push((late, k));
            }
        }
        crossings.sort_by(|a, b| (a.0 - from.t).abs().total_cmp(&(b.0 - from.t).abs()));
        let mut end = None;
        for (t, k) in crossings {
            if end.is_none_or(|end| end == t) {
                self.found.push(t, &step.at(from, t))?;
                self.indexes.push(k as f64 + 1.0);
                end = end.or((setting(&terminal, k) != 0.0).then_some(t));
            }
        }
        Ok(end)
    }
}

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

fn coefficient(
    call: &mut Call,
    given: Option<&Value>,
    extra: &[Value],
    of_time: bool,
) -> Result<Option<Coefficient>> {
    Ok(match given {
        None => None,
        Some(matrix) if matrix.kind().is_numeric() => Some(Coefficient::Constant(matrix.clone())),
        Some(f) if of_time => Some(Coefficient::OfTime(Callback::new(call, f.clone(), extra)?)),
        Some(f) => Some(Coefficient::OfBoth(Callback::new(call, f.clone(), extra)?)),
    })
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

/// One run of `ode45` or its kin.
struct Integration<'a, 'b> {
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
    fn new(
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
            let [previous, ..] = Events::evaluate(&function, call, t, y)?;
            events = Some(Events {
                function,
                previous,
                found: Track::default(),
                indexes: Vec::new(),
            });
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
        let ask =
            |watcher: &Watcher| watcher.wants_stop(self.system.call, t.into(), &y, Value::empty());
        self.watcher.as_ref().map_or(Ok(false), ask)
    }

    fn run(&mut self, times: &[f64], y: State) -> Result<()> {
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

    fn statistics(&mut self) -> Result<Struct> {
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

    fn into_struct(self, n: usize, statistics: Option<Struct>) -> Result<Struct> {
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

    fn into_lists(self, n: usize) -> Values {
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

/// Explicit steps until they show the problem to be stiff, and implicit ones from then on.
fn integrate_to_each(system: &mut System, times: &[f64], y: State) -> Result<(Track, bool)> {
    // Tighter than asked, so that the digits that are shown do not depend on the method.
    let tightened = |tolerance: f64| (tolerance / 150.0).max(1e-14);
    let settings = system.call.state::<Settings>();
    let absolute = settings
        .absolute_tolerances()?
        .map(|&x| tightened(x))
        .into_vec();
    ensure!(
        absolute.len() == 1 || absolute.len() == y.len(),
        "lsode: inconsistent sizes for state and absolute tolerance"
    );
    let mut controller = Controller {
        method: Method::DormandPrince,
        relative: tightened(settings.relative_tolerance()),
        absolute,
        uses_norm: false,
        longest: settings.longest_step().unwrap_or(f64::INFINITY),
        length: settings.first_step().unwrap_or_default(),
        failures: 0,
    };
    let mut at = Point {
        t: times[0],
        slope: system.slope(times[0], &y)?,
        y,
    };
    if controller.length == 0.0 {
        controller.guess_length(system, &at, (times[times.len() - 1] - at.t).signum())?;
    }
    let (mut track, mut stiff_steps) = (Track::default(), 0);
    for &t in times {
        while at.t != t {
            let Some(step) = controller.advance(system, &at, t)? else {
                return Ok((track, false));
            };
            stiff_steps += usize::from(step.looks_stiff);
            if stiff_steps > 50 + at.y.len().pow(2) / 8 {
                controller.method = Method::Extrapolation;
            }
            at = step.end;
        }
        track.push(t, &at.y)?;
    }
    Ok((track, true))
}

builtins!(
    /// [t, y] = ode45 (f, [t0, t1], y0)
    /// [t, y, te, ye, ie] = ode45 (f, times, y0, options, extra...)
    /// solution = ode45 (...)
    ///
    /// Solve y' = f (t, y) from y0, with a row of y for each time: those of the steps, or the given
    /// ones if there are more than two. ode45 uses the Dormand-Prince pair, ode23 the
    /// Bogacki-Shampine pair, and ode23s and ode15s a Rosenbrock pair for stiff problems. See
    /// odeset for the options and deval for the solution struct. te, ye and ie describe the events. With no
    /// result, plot the solution.
    /// >> [t, y] = ode45 (@(t, y) -y, [0 1], 1); y(end)
    /// ans = 0.3679
    #[names("ode45", "ode23", "ode23s", "ode15s")]
    fn ode45(
        call: &mut Call,
        f: Value,
        times: Tensor<f64>,
        y: Tensor<C64>,
        rest: Rest,
    ) -> Result<Values> {
        let (name, n) = (call.name, y.len());
        let is_monotonic = times.is_sorted_by(|a, b| a < b) || times.is_sorted_by(|a, b| a > b);
        let is_valid = times.len() > 1 && is_monotonic && times[0].is_finite();
        ensure!(is_valid, id: "Octave:invalid-input-arg", "{name}: invalid time span");
        ensure!(n > 0, id: "Octave:invalid-input-arg", "{name}: INIT must be a numeric vector");
        let has_options = rest
            .first()
            .is_some_and(|first| first.is_empty() || first.fields().is_some());
        let (options, extra) = rest.split_at(usize::from(has_options));
        let (options, span) = (
            Options::new(name, options.first().cloned())?,
            times[times.len() - 1] - times[0],
        );
        let mut integration = Integration::new(call, f, span, times[0], &y, &options, extra)?;
        if let Some(watcher) = &integration.watcher {
            watcher.wants_stop(
                integration.system.call,
                times.clone().into(),
                &y,
                "init".into(),
            )?;
        }
        integration.run(&times, y.into_vec())?;
        if let Some(watcher) = &integration.watcher {
            watcher.wants_stop(integration.system.call, Value::empty(), &[], "done".into())?;
        }
        let statistics = options
            .is("Stats", "on")
            .then(|| integration.statistics())
            .transpose()?;
        if integration.pieces.is_some() {
            return Ok(smallvec![integration.into_struct(n, statistics)?.into()]);
        }
        let results = integration.into_lists(n);
        match call.nargout {
            0 if options.get("OutputFcn").is_some() => Ok(Values::new()),
            0 => call.call_builtin(
                "plot",
                &mut [results[0].clone(), results[1].clone(), "-o".into()],
                0,
            ),
            _ => Ok(results),
        }
    }

    /// y = deval (solution, t)
    /// y = deval (solution, t, components)
    ///
    /// The solution that ode45, ode23 or ode23s returned, with a column for each time in t.
    /// >> deval (ode45 (@(t, y) -y, [0 2], 1), 1)
    /// ans = 0.3679
    fn deval(call: &mut Call, first: Value, second: Value, chosen: Option<Value>) -> Result<Value> {
        let (solution, times) = if first.fields().is_some() {
            (first, second)
        } else {
            (second, first)
        };
        let solution: Struct = convert_arg("deval", "SOLUTION", solution)?;
        let times: Tensor<f64> = convert_arg("deval", "T", times)?;
        let (Some(x), Some(y), Some(pieces)) =
            (solution.get("x"), solution.get("y"), solution.get("idata"))
        else {
            bail!("deval: SOLUTION must come from ode45, ode23 or ode23s");
        };
        let breaks = x.to_tensor::<f64>()?;
        let is_covered = |t: &f64| {
            breaks
                .first()
                .zip(breaks.last())
                .is_some_and(|(a, b)| (t - a) * (t - b) <= 0.0)
        };
        ensure!(
            times.iter().all(is_covered),
            "deval: T must lie within the interval of the solution"
        );
        let pp = call
            .call_builtin(
                "mkpp",
                &mut [x.clone(), pieces.clone(), y.shape().rows().into()],
                1,
            )?
            .swap_remove(0);
        let states = call
            .call_builtin("ppval", &mut [pp, Tensor::row(times.into_vec()).into()], 1)?
            .swap_remove(0);
        match chosen {
            Some(chosen) => states.index_along(0, crate::value::Index::new(&chosen, 0, 2)?),
            None => Ok(states),
        }
    }

    /// x = lsode (f, x0, t)
    /// [x, state, message] = lsode ({f, jacobian}, x0, t, critical)
    ///
    /// Solve x' = f (x, t), stiff or not, to about eight digits, with a row of x for each time in
    /// t. Note the order of f's arguments. state is 2 on success. No step passes a time in t, so
    /// critical times need not be listed.
    /// >> lsode (@(x, t) -x, 1, [0 1])(2)
    /// ans = 0.3679
    fn lsode(
        call: &mut Call,
        f: Value,
        x: Tensor<C64>,
        times: Tensor<f64>,
        _critical: Option<Value>,
    ) -> Result<(Value, f64, &'static str)> {
        let functions = match (&f, f.text_rows()) {
            (Value::Cell(functions), _) => functions.to_vec(),
            (_, Some(rows)) => rows
                .iter()
                .map(|row| Value::text(row.trim_ascii()))
                .collect(),
            _ => vec![f],
        };
        let (n, function) = (x.len(), functions.first().ok_or_else(Error::usage)?.clone());
        ensure!(
            !times.is_empty() && times.iter().all(|t| t.is_finite()),
            "lsode: T must be a vector of finite times"
        );
        let mut system = System {
            function: Callback::new(call, function, &[])?,
            state_first: true,
            mass: None,
            jacobian: coefficient(call, functions.get(1), &[], false)?,
            evaluations: 0,
            call,
        };
        let (track, has_succeeded) = integrate_to_each(&mut system, &times, x.into_vec())?;
        let [_, states] = track.into_rows(n);
        const FAILURE: &str = "repeated error test failures (check all inputs)";
        ensure!(has_succeeded || call.nargout > 1, "lsode: {FAILURE}");
        Ok(if has_succeeded {
            (states, 2.0, "successful exit")
        } else {
            (states, -4.0, FAILURE)
        })
    }
);
