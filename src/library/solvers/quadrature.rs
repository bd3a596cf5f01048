//! Integrals of functions. All share one adaptive rule, and differ in how they are called.

use super::bisection::integrate_smooth;
use super::callback::Callback;
use super::kronrod::{Estimate, Goal, integrate};
use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest, convert_arg};
use crate::linalg::Precision;
use crate::value::{C64, Shape, Tensor, Value};
use crate::{bail, builtins, ensure};

const USUAL: Goal = Goal {
    absolute: 1e-10,
    relative: 1e-6,
    first_panels: 5,
    most_panels: 5000,
};

/// An integral's settings.
struct Task {
    goal: Goal,
    waypoints: Vec<C64>,
    /// The function takes one point at a time, and may return an array.
    is_pointwise: bool,
}

impl Task {
    fn new(goal: Goal, is_pointwise: bool) -> Task {
        Task {
            goal,
            waypoints: Vec::new(),
            is_pointwise,
        }
    }

    fn with_options(mut self, name: &str, options: &[Value]) -> Result<Task> {
        let (pairs, []) = options.as_chunks::<2>() else {
            bail!("{name}: property/value options must occur in pairs");
        };
        for [option, value] in pairs {
            let option: String = convert_arg(name, "an option's name", option.clone())?;
            let number = || match value.as_f64() {
                Some(x @ 0.0..) => Ok(x),
                _ => Err(Error::new(format!(
                    "{name}: {option} must be a scalar >= 0"
                ))),
            };
            match &*option.to_lowercase() {
                "abstol" => self.goal.absolute = number()?,
                "reltol" => self.goal.relative = number()?,
                "maxintervalcount" => self.goal.most_panels = number()? as usize,
                "waypoints" => self.waypoints = value.to_tensor()?.into_vec(),
                "arrayvalued" => self.is_pointwise = value.is_true()?,
                "vectorized" => self.is_pointwise = !value.is_true()?,
                // None changes the result.
                "method" | "trace" | "singular" | "failureplot" => {}
                _ => bail!("{name}: unrecognized property '{option}'"),
            }
        }
        Ok(self)
    }

    fn path(&self, a: C64, b: C64) -> Vec<C64> {
        let mut inner = self.waypoints.clone();
        if inner.iter().chain([&a, &b]).all(|z| z.im == 0.0) {
            inner.retain(|z| a.re.min(b.re) < z.re && z.re < a.re.max(b.re));
            inner.sort_by(|p, q| {
                if a.re < b.re {
                    p.re.total_cmp(&q.re)
                } else {
                    q.re.total_cmp(&p.re)
                }
            });
        }
        [&[a], &inner[..], &[b]].concat()
    }

    /// The estimate, and the shape of the integrand's value.
    fn run(
        &self,
        name: &str,
        f: &mut dyn FnMut(Value) -> Result<Value>,
        a: C64,
        b: C64,
    ) -> Result<(Estimate, Shape)> {
        let mut shape = None;
        let mut sample = |points: &[C64]| {
            if !self.is_pointwise {
                let values = f(Tensor::column(points.to_vec()).into())?.into_tensor::<C64>()?;
                return match values.len() {
                    1 => Ok(vec![values[0]; points.len()]),
                    len if len == points.len() => Ok(values.into_vec()),
                    _ => Err(Error::new(format!(
                        "{name}: integrand function must return vector of same size as input"
                    ))
                    .hint("write the function with .*, ./ and .^, or pass \"ArrayValued\", true")),
                };
            }
            let mut values = Vec::new();
            for &x in points {
                let value = f(x.into())?;
                let expected = shape.get_or_insert_with(|| value.shape());
                ensure!(
                    value.shape() == *expected,
                    "{name}: the integrand must not change its size"
                );
                values.extend_from_slice(&value.into_tensor::<C64>()?);
            }
            Ok(values)
        };
        let estimate = integrate(&mut sample, &self.path(a, b), self.goal)?;
        Ok((estimate, shape.unwrap_or(Shape::SCALAR)))
    }

    /// The integral of a function of one variable as a value, with a warning if it is doubtful.
    fn single(
        &self,
        call: &mut Call,
        f: &Callback,
        a: &Value,
        b: &Value,
    ) -> Result<(Value, Estimate)> {
        let (name, mut precision) = (call.name, Precision::of(&[a, b]));
        let (a, b) = (
            convert_arg(name, "lower limit of integration (A)", a.clone())?,
            convert_arg(name, "upper limit of integration (B)", b.clone())?,
        );
        let mut sample = |x| {
            let y = f.value(call, [x])?;
            if y.kind().is_single() {
                precision = Precision::Single;
            }
            Ok(y)
        };
        let (estimate, shape) = self.run(name, &mut sample, a, b)?;
        warn_if_doubtful(call, &estimate)?;
        Ok((
            precision.narrow(Tensor::new(shape, estimate.sums.clone()))?,
            estimate,
        ))
    }

    /// `f(outer, inner)` over `outer` from `a` to `b`, and `inner` between the limits for each.
    fn double(
        &self,
        call: &mut Call,
        f: Surface,
        [a, b]: [&Value; 2],
        limits: [&Value; 2],
    ) -> Result<(Value, f64)> {
        let name = call.name;
        ensure!(
            self.waypoints.is_empty(),
            "{name}: unknown property 'Waypoints'"
        );
        let goal = Goal {
            first_panels: 1,
            most_panels: 500,
            ..self.goal
        };
        let inner = Task::new(
            Goal {
                absolute: goal.absolute / 10.0,
                relative: goal.relative / 10.0,
                ..goal
            },
            self.is_pointwise,
        );
        let mut slice = |outer: Value| {
            let mut limit = |limit: &Value| match limit.kind().is_arithmetic() {
                true => convert_arg::<C64>(name, "each limit", limit.clone()),
                false => convert_arg(name, "each limit", call.call1(limit, &mut [outer.clone()])?),
            };
            let (low, high) = (limit(limits[0])?, limit(limits[1])?);
            let (estimate, shape) = inner.run(name, &mut |at| f(call, &outer, at), low, high)?;
            Ok(Tensor::new(shape, estimate.sums).into())
        };
        let ends = (
            convert_arg(name, "each limit", a.clone())?,
            convert_arg(name, "each limit", b.clone())?,
        );
        let (estimate, shape) = Task::new(goal, true).run(name, &mut slice, ends.0, ends.1)?;
        warn_if_doubtful(call, &estimate)?;
        Ok((
            Precision::of(&[a, b, limits[0], limits[1]])
                .narrow(Tensor::new(shape, estimate.sums))?,
            estimate.error,
        ))
    }
}

type Surface<'a> = &'a dyn Fn(&mut Call, &Value, Value) -> Result<Value>;

fn warn_if_doubtful(call: &mut Call, estimate: &Estimate) -> Result<()> {
    if estimate.has_converged {
        return Ok(());
    }
    let (name, error) = (call.name, estimate.error);
    let message = format!(
        "{name}: Error tolerance not met.  Estimated error in absolute value is {error:.1e}"
    );
    call.warn(&format!("Octave:{name}:warning-termination"), &message)
}

/// From the older way to give tolerances: nothing, absolute, or absolute and relative.
fn goal_from(tolerances: Option<&Value>, absolute: f64, relative: f64) -> Result<Goal> {
    let given = tolerances.map_or(Ok(Tensor::empty()), Value::to_tensor::<f64>)?;
    let pick = |k: usize, otherwise| given.get(k).copied().unwrap_or(otherwise);
    Ok(Goal {
        absolute: pick(0, absolute),
        relative: pick(1, relative),
        first_panels: 1,
        ..USUAL
    })
}

/// Passes `value` for each of the points.
fn repeated(value: &Value, points: &Value) -> Result<Value> {
    Ok(Tensor::filled(points.shape(), value.as_c64().unwrap_or_default())?.into())
}

builtins!(
    /// q = integral (f, a, b)
    /// [q, err] = integral (f, a, b, name, value, ...)
    /// [q, err] = quadgk (f, a, b, abstol)
    ///
    /// The integral of f from a to b, which may be infinite or complex. f takes a vector of
    /// points. The options are "AbsTol" (1e-10), "RelTol" (1e-6), "Waypoints" to pass through,
    /// "MaxIntervalCount", and "ArrayValued" for an f that maps one point to an array.
    /// >> integral (@(x) exp (-x .^ 2), -Inf, Inf)
    /// ans = 1.7725
    #[names("integral", "quadgk")]
    fn integral(
        call: &mut Call,
        f: Value,
        a: Value,
        b: Value,
        options: Rest,
    ) -> Result<(Value, f64)> {
        let task = match options.first() {
            Some(first) if !first.is_char() => Task::new(
                goal_from(Some(first), USUAL.absolute, USUAL.relative)?,
                false,
            ),
            _ => Task::new(USUAL, false).with_options(call.name, &options)?,
        };
        let f = Callback::new(call, f, &[])?;
        task.single(call, &f, &a, &b)
            .map(|(q, estimate)| (q, estimate.error))
    }

    /// q = quad (f, a, b)
    /// [q, status, count, err] = quad (f, a, b, tol, singularities, extra...)
    ///
    /// The integral of f, which takes one point at a time, from a to b. tol is the absolute
    /// tolerance, or that and the relative one. status is 0 on success, and count is the number
    /// of calls.
    /// >> quad (@(x) x ^ 2, 0, 1)
    /// ans = 0.3333
    fn quad(
        call: &mut Call,
        f: Value,
        a: Value,
        b: Value,
        rest: Rest,
    ) -> Result<(Value, usize, usize, f64)> {
        let usual = Precision::of(&[&a, &b]).epsilon().sqrt();
        let mut task = Task::new(goal_from(rest.first(), usual, usual)?, true);
        task.waypoints = rest
            .get(1)
            .map_or(Ok(Tensor::empty()), Value::to_tensor)?
            .into_vec();
        let f = Callback::new(call, f, rest.get(2..).unwrap_or_default())?;
        let mut smooth = None;
        if let (Value::Num(a), Value::Num(b), []) = (&a, &b, &task.waypoints[..])
            && (b - a).is_finite()
        {
            let mut sample = |x: f64| match f.value(call, [x.into()])? {
                Value::Num(y) => Ok(y),
                _ => Ok(f64::NAN),
            };
            smooth = integrate_smooth(&mut sample, [*a, *b], task.goal)?;
        }
        let (q, estimate) = match smooth {
            Some(estimate) => (estimate.sums[0].re.into(), estimate),
            None => task.single(call, &f, &a, &b)?,
        };
        Ok((
            q,
            usize::from(!estimate.has_converged),
            estimate.evaluations,
            estimate.error,
        ))
    }

    /// q = quadcc (f, a, b)
    /// [q, err, count] = quadcc (f, a, b, tol, singularities)
    ///
    /// As quad, for an f that takes a vector of points. tol is [1e-10, 1e-6] by default.
    /// >> quadcc (@(x) 1 ./ sqrt (x), 0, 2)
    /// ans = 2.8284
    fn quadcc(
        call: &mut Call,
        f: Value,
        a: Value,
        b: Value,
        tolerances: Option<Value>,
        singularities: Option<Tensor<C64>>,
    ) -> Result<(Value, f64, usize)> {
        let goal = goal_from(tolerances.as_ref(), USUAL.absolute, USUAL.relative)?;
        let mut task = Task::new(
            Goal {
                first_panels: USUAL.first_panels,
                ..goal
            },
            false,
        );
        task.waypoints = singularities.map_or(Vec::new(), Tensor::into_vec);
        let f = Callback::new(call, f, &[])?;
        let (q, estimate) = task.single(call, &f, &a, &b)?;
        Ok((q, estimate.error, estimate.evaluations))
    }

    /// q = quadv (f, a, b)
    /// [q, count] = quadv (f, a, b, tol, trace, extra...)
    /// [q, count] = quadl (f, a, b, tol, trace, extra...)
    ///
    /// The integral of f, which maps one point to a number or an array, from a to b, with the
    /// absolute tolerance tol (1e-6). count is the number of calls.
    /// >> quadv (@(x) [x, x ^ 2], 0, 1)(2)
    /// ans = 0.3333
    #[names("quadv", "quadl")]
    fn quadv(call: &mut Call, f: Value, a: Value, b: Value, rest: Rest) -> Result<(Value, usize)> {
        let task = Task::new(goal_from(rest.first(), 1e-6, 0.0)?, true);
        let f = Callback::new(call, f, rest.get(2..).unwrap_or_default())?;
        task.single(call, &f, &a, &b)
            .map(|(q, estimate)| (q, estimate.evaluations))
    }

    /// q = integral2 (f, xa, xb, ya, yb)
    /// [q, err] = integral2 (f, xa, xb, ya, yb, name, value, ...)
    /// [q, err] = quad2d (...)
    ///
    /// The double integral of f (x, y), which takes arrays. ya and yb may be functions of x. The
    /// options are "AbsTol" (1e-10), "RelTol" (1e-6) and "Vectorized".
    /// >> integral2 (@(x, y) x .* y, 0, 1, 0, @(x) x)
    /// ans = 0.1250
    #[names("integral2", "quad2d")]
    fn integral2(
        call: &mut Call,
        f: Value,
        xa: Value,
        xb: Value,
        ya: Value,
        yb: Value,
        options: Rest,
    ) -> Result<(Value, f64)> {
        let (task, f) = (
            Task::new(USUAL, false).with_options(call.name, &options)?,
            Callback::new(call, f, &[])?,
        );
        task.double(
            call,
            &|call, x, y| f.value(call, [repeated(x, &y)?, y]),
            [&xa, &xb],
            [&ya, &yb],
        )
    }

    /// q = dblquad (f, xa, xb, ya, yb)
    /// q = dblquad (f, xa, xb, ya, yb, tol, method, extra...)
    ///
    /// The integral of f (x, y), which takes a vector x and one y, over a rectangle, with the
    /// absolute tolerance tol (1e-6). The method makes no difference.
    /// >> dblquad (@(x, y) x * y, 0, 1, 0, 1)
    /// ans = 0.2500
    fn dblquad(
        call: &mut Call,
        f: Value,
        xa: Value,
        xb: Value,
        ya: Value,
        yb: Value,
        rest: Rest,
    ) -> Result<Value> {
        let task = Task::new(goal_from(rest.first(), 1e-6, 0.0)?, false);
        let f = Callback::new(call, f, rest.get(2..).unwrap_or_default())?;
        Ok(task
            .double(
                call,
                &|call, y, x| f.value(call, [x, y.clone()]),
                [&ya, &yb],
                [&xa, &xb],
            )?
            .0)
    }
);
