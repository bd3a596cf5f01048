//! Polynomials, as coefficients from the highest power down.

use super::convolution::multiply;
use super::lanes::oriented;
use crate::error::{Error, Result, Warn};
use crate::interp::{Call, convert_arg};
use crate::library::arguments::{any_complex, check_arithmetic, given};
use crate::library::linalg::{companion, vandermonde};
use crate::linalg::lapack::{Op, Operand, Qr};
use crate::linalg::{self, Field, Precision, matrix_of, product, upper_part, vector_norm};
use crate::ops::elementwise;
use crate::syntax::BinaryOp::{Div, Sub};
use crate::value::Scalar;
use crate::value::{C64, Kind, Struct, Tensor, Value, memory};
use crate::{bail, builtins, ensure, with_field};

pub(super) fn from_roots(roots: &[C64]) -> Vec<C64> {
    roots
        .iter()
        .fold(vec![C64::ONE], |c, &root| multiply(&c, &[C64::ONE, -root]))
}

pub(super) fn horner<T: Field>(c: &[T], x: T) -> T {
    c.iter()
        .copied()
        .reduce(|sum, c| sum * x + c)
        .unwrap_or_default()
}

fn without_leading_zeros<T: Field>(c: &[T]) -> &[T] {
    &c[c.iter()
        .position(|x| !x.is_zero())
        .unwrap_or(c.len().saturating_sub(1))..]
}

fn derivative<T: Field>(c: &[T]) -> Vec<T> {
    match c.len() {
        0 => Vec::new(),
        1 => vec![T::zero()],
        len => (1..len)
            .map(|k| c[k - 1].scaled((len - k) as f64))
            .collect(),
    }
}

/// The quotient, and the remainder as long as the dividend. The divisor starts with no zero.
fn long_division<T: Field>(dividend: &[T], divisor: &[T]) -> (Vec<T>, Vec<T>) {
    let mut rest = dividend.to_vec();
    let steps = (dividend.len() + 1).saturating_sub(divisor.len());
    let quotient = (0..steps).map(|k| {
        let factor = std::mem::take(&mut rest[k]) / divisor[0];
        rest[k + 1..]
            .iter_mut()
            .zip(&divisor[1..])
            .for_each(|(x, &d)| *x -= factor * d);
        factor
    });
    let quotient: Vec<T> = quotient.collect();
    (
        if steps == 0 {
            vec![T::zero()]
        } else {
            quotient
        },
        rest,
    )
}

/// The numerator and denominator of `(b / a)'`, without their common factor.
fn quotient_rule<T: Field>(b: &[T], a: &[T]) -> (Vec<T>, Vec<T>) {
    let (mut top, other) = (multiply(&derivative(b), a), multiply(b, &derivative(a)));
    top.splice(0..0, vec![T::zero(); other.len().saturating_sub(top.len())]);
    top.iter_mut()
        .rev()
        .zip(other.iter().rev())
        .for_each(|(x, &y)| *x -= y);
    let (top, bottom) = (without_leading_zeros(&top), multiply(a, a));
    let bottom = without_leading_zeros(&bottom);
    // Euclid's algorithm, with a remainder that is lost in rounding taken as zero.
    let (mut common, mut next) = (bottom.to_vec(), top.to_vec());
    while let Some(start) = next
        .iter()
        .position(|x| x.modulus() > 1e-10 * vector_norm(&common, 2.0))
    {
        let monic: Vec<T> = next[start..].iter().map(|&x| x / next[start]).collect();
        if !linalg::all_finite(&monic) {
            return (top.to_vec(), bottom.to_vec());
        }
        (next, common) = (long_division(&common, &monic).1, monic);
    }
    let (top, bottom) = (
        long_division(top, &common).0,
        long_division(bottom, &common).0,
    );
    let scaled = |c: &[T]| c.iter().map(|&x| x / bottom[0]).collect();
    (scaled(&top), scaled(&bottom))
}

fn roots_of<T: Field>(c: &[T]) -> Result<Tensor<C64>> {
    ensure!(
        linalg::all_finite(c),
        "roots: inputs must not contain Inf or NaN"
    );
    let largest = vector_norm(c, f64::INFINITY);
    let counts = |x: &T| x.modulus() / largest > 0.0;
    let (Some(first), Some(last)) = (c.iter().position(counts), c.iter().rposition(counts)) else {
        return Ok(Tensor::empty());
    };
    // A power of two, which changes no digit, keeps complex division from overflowing.
    let scale = libm::ldexp(1.0, -libm::frexp(c[first].modulus()).1.max(-1000));
    let mut roots = linalg::eigen(
        &companion(&Vec::from_iter(
            c[first..=last].iter().map(|x| x.scaled(scale)),
        ))?,
        false,
    )?
    .values;
    roots.resize(c.len() - 1 - first, C64::ZERO);
    Ok(Tensor::column(roots))
}

/// The least-squares fit by QR, with only the powers that `used` marks.
fn fit<T: Field>(call: &mut Call, x: &Value, y: &Value, used: &[bool]) -> Result<(Value, Struct)> {
    let precision = Precision::of(&[x, y]);
    let powers = vandermonde(&x.to_tensor::<T>()?, used.len())?;
    let chosen: Vec<usize> = (0..used.len()).filter(|&k| used[k]).collect();
    let design = Tensor::from_fn(x.numel(), chosen.len(), |i, j| *powers.at(i, chosen[j]))?;
    let observed = y.to_tensor::<T>()?.reshaped((y.numel(), 1));
    let (qr, rank) = (Qr::new(design.clone(), false)?, chosen.len().min(x.numel()));
    let r = upper_part(&qr.factors, rank, 0)?;
    let projected = product(Operand::new(&qr.q(rank)?, Op::Adjoint), &observed)?;
    let (solution, conditioning) = linalg::solve(&r, projected, precision)?;
    conditioning.warn_if_poor(precision, call.interp)?;
    let mut coefficients = vec![T::zero(); used.len()];
    chosen
        .iter()
        .zip(solution.iter())
        .for_each(|(&k, &c)| coefficients[k] = c);
    let mut summary = Struct::default();
    if call.nargout > 1 {
        let spread = |m: &Tensor<T>, rows: usize| {
            let element = |i, j| Some(*m.at(i, chosen.binary_search(&j).ok()?));
            precision.narrow(Tensor::from_fn(rows, used.len(), |i, j| {
                element(i, j).unwrap_or_default()
            })?)
        };
        let fitted = product(&design, &solution)?;
        let errors: Vec<T> = fitted
            .iter()
            .zip(observed.iter())
            .map(|(&a, &b)| a - b)
            .collect();
        let root = linalg::solve(&r, linalg::identity(rank)?, precision)?.0;
        let covariance = product(&root, Operand::new(&root, Op::Adjoint))?;
        summary.set("yf", precision.narrow(fitted.reshaped(y.shape()))?);
        summary.set("X", spread(&design, x.numel())?);
        summary.set("R", spread(&r, rank)?);
        summary.set("C", spread(&covariance, rank)?);
        summary.set("df", x.numel().saturating_sub(chosen.len()));
        summary.set("normr", precision.narrow(vector_norm(&errors, 2.0))?);
    }
    Ok((precision.narrow(Tensor::row(coefficients))?, summary))
}

/// The standard error of a prediction at each `x`.
fn prediction_errors<T: Field>(x: &Tensor<T>, summary: Option<Value>) -> Result<Tensor<f64>> {
    let Some(Value::Struct(summary)) = summary else {
        bail!("polyval: S input is required for the second result");
    };
    let number = |name| summary.get(name).and_then(Value::as_f64);
    let (Some(r), Some(residual), Some(freedom)) =
        (summary.get("R"), number("normr"), number("df"))
    else {
        bail!("polyval: S must have the fields R, normr and df");
    };
    let r = matrix_of::<T>(r)?;
    let powers = vandermonde(x, r.cols())?.transposed();
    let spread = linalg::solve(&r.transposed(), powers, Precision::Double)?.0;
    Tensor::generate(x.shape(), |k| {
        vector_norm(spread.col(k), 2.0).hypot(1.0) * residual / freedom.sqrt()
    })
}

fn standardized(x: Value, mean: Value, deviation: Value) -> Result<Value> {
    elementwise(Div, elementwise(Sub, x, mean)?, deviation)
}

fn is_list(c: &Value) -> bool {
    c.kind().is_arithmetic() && (c.shape().is_vector() || c.is_empty())
}

builtins!(
    /// y = polyval (p, x)
    /// [y, dy] = polyval (p, x, S, mu)
    ///
    /// The polynomial p at each element of x. With S and mu from polyfit, x is standardised
    /// first, and dy is the standard error of the prediction.
    /// >> polyval ([1 0 -1], 3)
    /// ans = 8
    fn polyval(
        call: &mut Call,
        p: Value,
        mut x: Value,
        summary: Option<Value>,
        mu: Option<Value>,
    ) -> Result<(Value, Option<Tensor<f64>>)> {
        if let (Value::Double(c), Value::Num(x), None) = (&p, &x, &summary)
            && c.shape().is_vector()
        {
            return Ok((horner(c, *x).into(), None));
        }
        ensure!(
            is_list(&p) && p.kind().is_float(),
            "polyval: P must be a numeric floating point vector"
        );
        ensure!(
            x.kind().is_float(),
            "polyval: X must be numeric floating point"
        );
        if let Some(mu) = given(mu) {
            ensure!(
                mu.numel() == 2,
                "polyval: MU must be numeric floating point with 2 values"
            );
            x = standardized(x, mu.element(0)?, mu.element(1)?)?;
        }
        with_field!(any_complex(&[&p, &x]), |T| {
            let (c, points) = (p.to_tensor::<T>()?, x.to_tensor::<T>()?);
            let (c, errors): (&[T], _) = (
                &c,
                (call.nargout > 1).then(|| prediction_errors(&points, summary)),
            );
            let y = points.map_fast(|x| horner(c, x))?;
            Ok((Precision::of(&[&p, &x]).narrow(y)?, errors.transpose()?))
        })
    }

    /// Y = polyvalm (p, X)
    ///
    /// The polynomial p of a square matrix, with matrix powers.
    /// >> polyvalm ([1 0 0], [1 2; 3 4])(1, 1)
    /// ans = 7
    fn polyvalm(p: Value, x: Value) -> Result<Value> {
        ensure!(is_list(&p), "polyvalm: C must be a vector");
        ensure!(x.shape().is_square(), "polyvalm: X must be a square matrix");
        with_field!(any_complex(&[&p, &x]), |T| {
            let matrix = matrix_of::<T>(&x)?;
            let mut sum = Tensor::<T>::zeros(matrix.shape())?;
            let coefficients = p.to_tensor::<T>()?;
            for (k, &c) in coefficients.iter().enumerate() {
                match k {
                    0 => {}
                    1 => sum = matrix.map(|&x| coefficients[0] * x),
                    _ => sum = product(&sum, &matrix)?,
                }
                sum.make_mut()
                    .iter_mut()
                    .step_by(matrix.rows() + 1)
                    .for_each(|x| *x += c);
            }
            Precision::of(&[&p, &x]).narrow(sum)
        })
    }

    /// p = polyfit (x, y, n)
    /// [p, S, mu] = polyfit (x, y, n)
    ///
    /// The polynomial of degree n that fits the points in the least-squares sense. A logical n
    /// marks the coefficients that may differ from 0. S describes the fit for polyval. With mu,
    /// the fit is to (x - mu(1)) / mu(2), with the mean and standard deviation of x.
    /// >> polyfit ([0 1 2], [0.5 2 3.5], 1)(1)
    /// ans = 1.5000
    fn polyfit(
        call: &mut Call,
        mut x: Value,
        y: Value,
        n: Value,
    ) -> Result<(Value, Struct, Option<Value>)> {
        check_arithmetic("polyfit", &[&x, &y])?;
        ensure!(
            x.numel() == y.numel(),
            "polyfit: X and Y must have the same number of points"
        );
        let mut used = match n.kind() {
            Kind::Logical => n.to_logical()?.to_vec(),
            _ => memory::filled(
                convert_arg::<usize>("polyfit", "N", n)?.saturating_add(1),
                true,
            )?,
        };
        let excess = used
            .iter()
            .filter(|&&used| used)
            .count()
            .saturating_sub(x.numel());
        if excess > 0 {
            call.warn("", "polyfit: degree of polynomial N is >= number of data points; solution is not unique")?;
            let highest = used.iter_mut().filter(|used| **used).take(excess);
            highest.for_each(|used| *used = false);
        }
        let mut mu = None;
        if call.nargout > 2 {
            let (points, count) = (x.to_tensor::<C64>()?, x.numel() as f64);
            let mean = points.iter().sum::<C64>() / count;
            let deviation =
                vector_norm(&points.map(|x| x - mean), 2.0) / (count - 1.0).max(1.0).sqrt();
            mu = Some(Precision::of(&[&x]).narrow(Tensor::row(vec![mean, deviation.into()]))?);
            x = standardized(
                Precision::of(&[&x]).narrow(points)?,
                mean.into(),
                deviation.into(),
            )?;
        }
        let (p, summary) = with_field!(any_complex(&[&x, &y]), |T| fit::<T>(call, &x, &y, &used)?);
        Ok((p, summary, mu))
    }

    /// r = roots (p)
    ///
    /// The roots of a polynomial, as a column.
    /// >> roots ([2 -3])
    /// ans = 1.5000
    fn roots(p: Value) -> Result<Value> {
        if !is_list(&p) {
            return Err(Error::usage());
        }
        Precision::of(&[&p]).narrow(with_field!(p.kind().is_complex(), |T| roots_of(
            &p.to_tensor::<T>()?
        )?))
    }

    /// p = poly (r)
    /// p = poly (A)
    ///
    /// The polynomial with the roots r, or the characteristic polynomial of a square matrix.
    /// >> poly ([2 3])(3)
    /// ans = 6
    fn poly(x: Value) -> Result<Value> {
        check_arithmetic("poly", &[&x])?;
        ensure!(
            is_list(&x) || x.shape().is_square(),
            "poly: input matrix must be square"
        );
        let roots = match is_list(&x) {
            true => x.to_tensor::<C64>()?.into_vec(),
            false => with_field!(x.kind().is_complex(), |T| linalg::eigen(
                &matrix_of::<T>(&x)?,
                false
            )?
            .values),
        };
        let count = |root: C64| roots.iter().filter(|&&other| other == root).count();
        let are_paired = roots
            .iter()
            .all(|&z| z.im == 0.0 || count(z) == count(z.conj()));
        let c = Tensor::row(from_roots(&roots));
        Precision::of(&[&x]).narrow(if are_paired {
            Value::from(c.map(|z| z.re))
        } else {
            c.into()
        })
    }

    /// d = polyder (p)
    /// d = polyder (a, b)
    /// [top, bottom] = polyder (b, a)
    ///
    /// The derivative of a polynomial, of the product of two, or with two results of the
    /// quotient b / a.
    /// >> polyder ([3 0 1])(1)
    /// ans = 6
    fn polyder(call: &mut Call, p: Value, other: Option<Value>) -> Result<(Value, Option<Value>)> {
        let all = [&p, other.as_ref().unwrap_or(&p)];
        ensure!(
            all.iter().all(|c| is_list(c)),
            "polyder: argument must be a vector"
        );
        let precision = Precision::of(&all);
        with_field!(any_complex(&all), |T| {
            let (b, a) = (all[0].to_tensor::<T>()?, all[1].to_tensor::<T>()?);
            let (top, bottom) = match (&other, call.nargout) {
                (None, _) => (derivative(&b), None),
                (_, 0 | 1) => (
                    without_leading_zeros(&derivative(&multiply(&b, &a))).to_vec(),
                    None,
                ),
                _ if a.is_empty() || b.is_empty() => bail!("polyder: argument must be a vector"),
                _ => {
                    let (top, bottom) = quotient_rule(&b, &a);
                    (top, Some(precision.narrow(Tensor::row(bottom))?))
                }
            };
            Ok((precision.narrow(Tensor::row(top))?, bottom))
        })
    }

    /// q = polyint (p)
    /// q = polyint (p, k)
    ///
    /// The integral of a polynomial, with the constant term k or 0.
    /// >> polyint ([6 0])(1)
    /// ans = 3
    fn polyint(p: Value, constant: Option<C64>) -> Result<Value> {
        ensure!(is_list(&p), "polyint: argument must be a vector");
        let constant = constant.unwrap_or_default();
        with_field!(p.kind().is_complex() || constant.im != 0.0, |T| {
            let c = p.to_tensor::<T>()?;
            let terms = c.iter().enumerate().map(|(k, x)| x / (c.len() - k) as f64);
            Precision::of(&[&p]).narrow(Tensor::row(terms.chain([T::from_c64(constant)]).collect()))
        })
    }

    /// [q, r] = deconv (y, a)
    ///
    /// Divide polynomials, so that y = conv (a, q) + r.
    /// >> deconv ([1 5 6], [1 2])(2)
    /// ans = 3
    fn deconv(y: Value, a: Value) -> Result<(Value, Value)> {
        ensure!(
            is_list(&y) && is_list(&a),
            "deconv: both arguments must be vectors"
        );
        let precision = Precision::of(&[&y, &a]);
        with_field!(any_complex(&[&y, &a]), |T| {
            let divisor = a.to_tensor::<T>()?;
            let is_proper = divisor.first().is_some_and(|&x| x != T::default());
            ensure!(is_proper, "deconv: the first element of A must be nonzero");
            let (quotient, rest) = long_division(&y.to_tensor::<T>()?, &divisor);
            Ok((
                precision.narrow(oriented(&y, quotient))?,
                precision.narrow(oriented(&y, rest))?,
            ))
        })
    }
);
