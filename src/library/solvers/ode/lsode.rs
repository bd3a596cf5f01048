//! `lsode`, which reports at given times and switches its method when the problem is stiff.

use super::controller::Controller;
use super::lsode_options::Settings;
use super::steppers::Method;
use super::system::{Point, State, System, coefficient};
use super::track::Track;
use crate::error::{Error, Result};
use crate::interp::Call;
use crate::library::solvers::callback::Callback;
use crate::value::{C64, Tensor, Value};
use crate::{builtins, ensure};

/// So that a fine grid of times still makes a short pulse in the slope be seen.
const MOST_TIMES_IN_A_STEP: usize = 100;

/// The time that the next step must not pass. Where the times lie closer than the steps need to,
/// it passes some, which are then read off its curve.
fn goal(controller: &Controller, now: f64, times: &[f64]) -> f64 {
    let is_close = |pair: &&[f64]| {
        let gap = (pair[1] - pair[0]) * (times[0] - now).signum();
        controller.method == Method::DormandPrince && (0.0..1.5 * controller.length).contains(&gap)
    };
    let pairs = times.windows(2).take(MOST_TIMES_IN_A_STEP);
    times[pairs.take_while(is_close).count()]
}

/// Explicit steps until they show the problem to be stiff, and implicit ones from then on.
fn integrate_to_each(
    system: &mut System,
    times: &[f64],
    critical: &[f64],
    y: State,
) -> Result<(Track, bool)> {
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
    let mut pending = times;
    while let [t, later @ ..] = pending {
        if at.t == *t {
            track.push(*t, &at.y)?;
            pending = later;
            continue;
        }
        let nearer = |limit: f64, &time: &f64| {
            let is_between = (time - at.t) * (limit - time) > 0.0;
            if is_between { time } else { limit }
        };
        let limit = critical
            .iter()
            .fold(goal(&controller, at.t, pending), nearer);
        let Some(step) = controller.advance(system, &at, limit)? else {
            return Ok((track, false));
        };
        while let [t, later @ ..] = pending
            && (t - at.t) * (step.end.t - t) > 0.0
        {
            track.push(*t, &step.at(&at, *t))?;
            pending = later;
        }
        stiff_steps += usize::from(step.looks_stiff);
        if stiff_steps > 50 + at.y.len().pow(2) / 8 {
            controller.method = Method::Extrapolation;
        }
        at = step.end;
    }
    Ok((track, true))
}

builtins!(
    /// x = lsode (f, x0, t)
    /// [x, state, message] = lsode ({f, jacobian}, x0, t, critical)
    ///
    /// Solve x' = f (x, t), stiff or not, to about eight digits, with a row of x for each time in
    /// t. Note the order of f's arguments. state is 2 on success. No step passes the last time in
    /// t, or one of the critical times.
    /// >> lsode (@(x, t) -x, 1, [0 1])(2)
    /// ans = 0.3679
    fn lsode(
        call: &mut Call,
        f: Value,
        x: Tensor<C64>,
        times: Tensor<f64>,
        critical: Option<Tensor<f64>>,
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
        let (track, has_succeeded) = integrate_to_each(
            &mut system,
            &times,
            critical.as_deref().unwrap_or_default(),
            x.into_vec(),
        )?;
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
