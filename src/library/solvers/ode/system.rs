//! The equations, and the vectors of their states.

use crate::ensure;
use crate::error::{Result, Warn};
use crate::interp::Call;
use crate::library::solvers::callback::Callback;
use crate::linalg::{self, matrix_of};
use crate::value::{C64, Tensor, Value};

pub type State = Vec<C64>;

/// A matrix, or a function of the time and the state that gives one.
pub enum Coefficient {
    Constant(Value),
    OfTime(Callback),
    OfBoth(Callback),
}

pub fn coefficient(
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

/// `M y' = f(t, y)`
pub struct System<'a, 'b> {
    pub call: &'a mut Call<'b>,
    pub function: Callback,
    /// `lsode` passes the state before the time.
    pub state_first: bool,
    pub mass: Option<Coefficient>,
    pub jacobian: Option<Coefficient>,
    pub evaluations: usize,
}

pub fn column(y: &[C64]) -> Value {
    match y {
        [z] => (*z).into(),
        _ if y.iter().all(|z| z.im == 0.0) => {
            Tensor::column(y.iter().map(|z| z.re).collect()).into()
        }
        _ => Tensor::column(y.to_vec()).into(),
    }
}

/// `start + sum(factor * term)`
pub fn combined<'a>(start: &[C64], terms: impl IntoIterator<Item = (f64, &'a State)>) -> State {
    let mut sum = start.to_vec();
    for (factor, term) in terms.into_iter().filter(|(factor, _)| *factor != 0.0) {
        sum.iter_mut()
            .zip(term)
            .for_each(|(sum, x)| *sum += x * factor);
    }
    sum
}

pub fn mixed<'a>(terms: impl IntoIterator<Item = (f64, &'a State)>, len: usize) -> State {
    combined(&vec![C64::ZERO; len], terms)
}

/// Refuses a singular mass matrix, with which a division would drop the algebraic equations.
struct RegularMass<'a, 'b>(&'a mut Call<'b>);

impl Warn for RegularMass<'_, '_> {
    fn warn(&mut self, identifier: &str, message: &str) -> Result<()> {
        ensure!(
            identifier != "Octave:singular-matrix",
            "{}: a singular mass matrix is not supported",
            self.0.name
        );
        self.0.warn(identifier, message)
    }
}

impl System<'_, '_> {
    fn arguments(&self, t: f64, y: &[C64]) -> [Value; 2] {
        if self.state_first {
            [column(y), t.into()]
        } else {
            [t.into(), column(y)]
        }
    }

    fn matrix(
        call: &mut Call,
        coefficient: &Coefficient,
        t: f64,
        arguments: [Value; 2],
    ) -> Result<Value> {
        match coefficient {
            Coefficient::Constant(matrix) => Ok(matrix.clone()),
            Coefficient::OfTime(f) => f.value(call, [t.into()]),
            Coefficient::OfBoth(f) => f.value(call, arguments),
        }
    }

    /// `M \ value`
    fn without_mass(&mut self, value: Value, t: f64, y: &[C64]) -> Result<Value> {
        let Some(mass) = &self.mass else {
            return Ok(value);
        };
        let mass = Self::matrix(self.call, mass, t, [t.into(), column(y)])?;
        linalg::left_divide(&mass, &value, &mut RegularMass(self.call))
    }

    pub fn slope(&mut self, t: f64, y: &[C64]) -> Result<State> {
        let mut value = self.function.value(self.call, self.arguments(t, y))?;
        self.evaluations += 1;
        let (name, found, wanted) = (self.call.name, value.numel(), y.len());
        ensure!(
            found == wanted,
            "{name}: the function returned {found} derivatives for {wanted} unknowns"
        );
        if self.mass.is_some() {
            value = self.without_mass(value.reshaped((wanted, 1).into())?, t, y)?;
        }
        Ok(value.into_tensor::<C64>()?.into_vec())
    }

    /// The derivatives of the slope by the state, and by the time.
    pub fn linearize(&mut self, at: &Point, h: f64) -> Result<(Tensor<C64>, State)> {
        let (n, root) = (at.y.len(), f64::EPSILON.sqrt());
        let rate =
            |moved: State, by: f64| mixed([(1.0 / by, &combined(&moved, [(-1.0, &at.slope)]))], n);
        let delay = (at.t + (root * at.t.abs().max(h.abs())).copysign(h)) - at.t;
        let by_time = rate(self.slope(at.t + delay, &at.y)?, delay);
        if let Some(jacobian) = &self.jacobian {
            let given = Self::matrix(self.call, jacobian, at.t, self.arguments(at.t, &at.y))?;
            ensure!(
                *given.shape() == [n, n],
                "{}: the Jacobian must be {n}x{n}",
                self.call.name
            );
            return Ok((matrix_of(&self.without_mass(given, at.t, &at.y)?)?, by_time));
        }
        let mut columns = crate::value::memory::with_capacity(n.saturating_mul(n))?;
        for k in 0..n {
            let (mut y, nudge) = (at.y.clone(), root * at.y[k].norm().max(1e-5));
            y[k] += nudge;
            columns.extend(rate(self.slope(at.t, &y)?, nudge));
        }
        Ok((Tensor::new((n, n), columns), by_time))
    }
}

#[derive(Clone)]
pub struct Point {
    pub t: f64,
    pub y: State,
    pub slope: State,
}
