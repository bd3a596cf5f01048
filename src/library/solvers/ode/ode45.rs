//! `ode45` and its kin, and `deval`.

use smallvec::smallvec;

use super::integration::Integration;
use crate::error::Result;
use crate::interp::{Call, Rest, convert_arg};
use crate::library::solvers::options::Options;
use crate::value::{C64, Struct, Tensor, Value, Values};
use crate::{bail, builtins, ensure};

builtins!(
    /// [t, y] = ode45 (f, [t0, t1], y0)
    /// [t, y, te, ye, ie] = ode45 (f, times, y0, options, extra...)
    /// solution = ode45 (...)
    ///
    /// Solve y' = f (t, y) from y0, with a row of y for each time: those of the steps, or the given
    /// ones if there are more than two. ode45 uses the Dormand-Prince pair, ode23 the
    /// Bogacki-Shampine pair, and ode23s and ode15s a Rosenbrock pair for stiff problems. See
    /// odeset for the options and deval for the solution struct. te, ye and ie describe the
    /// events. With no result, plot the solution.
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
        let wants_struct = call.nargout == 1;
        let mut integration = Integration::new(call, f, span, times[0], &y, &options, extra)?;
        integration.run(&times, y.into_vec())?;
        let statistics = options
            .is("Stats", "on")
            .then(|| integration.statistics())
            .transpose()?;
        if wants_struct {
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
);
