//! Primes, factors and common divisors. All 64 bits of an integer count.

use num_integer::Integer;
use num_traits::Num;
use primal_check::miller_rabin;
use smallvec::smallvec;

use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::library::together::zip_together;
use crate::ops::exact::{integers, saturated};
use crate::ops::{Kernel, elementwise};
use crate::syntax::BinaryOp;
use crate::value::{C64, Kind, Scalar, Tensor, Value, Values, memory};
use crate::{builtins, ensure};

const LARGEST_EXACT: f64 = (1u64 << 53) as f64;

fn is_whole(value: &Value) -> Result<bool> {
    let is_whole = |z: &C64| z.re.fract() == 0.0 && z.im.fract() == 0.0;
    Ok(value.kind().is_arithmetic() && value.to_tensor::<C64>()?.iter().all(is_whole))
}

/// Whole numbers in a class, where logical and char count as double.
fn in_class(numbers: &Tensor<i128>, kind: Kind) -> Result<Value> {
    match kind.is_integer() {
        true => Ok(saturated(numbers, kind)),
        false => Value::from(numbers.map(|&n| n as f64)).cast(Kind::float(kind.is_single(), false)),
    }
}

fn is_prime(n: i128) -> bool {
    // Doubles beyond 64 bits are all even.
    u64::try_from(n.unsigned_abs()).is_ok_and(miller_rabin)
}

fn is_gaussian_prime(z: C64) -> bool {
    match (z.re.to_i128(), z.im.to_i128()) {
        (0, n) | (n, 0) => n.unsigned_abs() % 4 == 3 && is_prime(n),
        (a, b) => is_prime(a.saturating_mul(a).saturating_add(b.saturating_mul(b))),
    }
}

/// A proper divisor of a composite number, by trial and then by Pollard's rho method.
fn divisor(n: u64) -> u64 {
    if let Some(small) = (2..1000).find(|&d| n.is_multiple_of(d)) {
        return small;
    }
    let mut offset = 1;
    loop {
        let step = |x: u64| ((u128::from(x).pow(2) + offset) % u128::from(n)) as u64;
        let (mut slow, mut fast, mut common) = (2u64, 2, 1);
        while common == 1 {
            (slow, fast) = (step(slow), step(step(fast)));
            common = slow.abs_diff(fast).gcd(&n);
        }
        if common < n {
            return common;
        }
        offset += 1;
    }
}

fn prime_factors(n: u64, factors: &mut Vec<i128>) {
    if n < 2 || miller_rabin(n) {
        return factors.push(n.into());
    }
    let part = divisor(n);
    prime_factors(part, factors);
    prime_factors(n / part, factors);
}

/// `[g, x, y]` with `g = a * x + b * y`, by Euclid's algorithm.
fn bezout<T: Num + Copy>(a: T, b: T, quotient: impl Fn(T, T) -> T) -> [T; 3] {
    let (mut older, mut newer) = ([a, T::one(), T::zero()], [b, T::zero(), T::one()]);
    while !newer[0].is_zero() {
        let times = quotient(older[0], newer[0]);
        (older, newer) = (newer, std::array::from_fn(|k| older[k] - times * newer[k]));
    }
    older
}

fn gaussian_bezout([a, b]: [C64; 2]) -> [C64; 3] {
    let nearest = |a: C64, b: C64| {
        let shifted = a / b + C64::new(0.5, 0.5);
        C64::new(shifted.re.floor(), shifted.im.floor())
    };
    if a.norm() >= b.norm() {
        return bezout(a, b, nearest);
    }
    let [divisor, y, x] = bezout(b, a, nearest);
    [divisor, x, y]
}

/// The greatest common divisor, and then the weights of `a` and `b` if they are `wanted`.
fn common_divisor(a: &Value, b: &Value, wanted: bool) -> Result<Values> {
    ensure!(
        is_whole(a)? && is_whole(b)?,
        "gcd: all values must be integers"
    );
    let kind = a.kind().promote(b.kind()).unwrap_or(Kind::Double);
    let parts = 0..if wanted { 3 } else { 1 };
    if kind.is_complex() {
        let found = zip_together("gcd", [&a.to_tensor()?, &b.to_tensor()?], gaussian_bezout)?;
        return parts
            .map(|k| Value::from(found.map(|all| all[k])).cast(kind))
            .collect();
    }
    if !wanted && kind == Kind::Double {
        let (a, b) = (a.to_tensor::<f64>()?, b.to_tensor::<f64>()?);
        if a.iter().chain(b.iter()).all(|x| x.abs() < u64::MAX as f64) {
            let divisor =
                |[a, b]: [f64; 2]| num_integer::gcd(a.abs() as u64, b.abs() as u64) as f64;
            return Ok(smallvec![zip_together("gcd", [&a, &b], divisor)?.into()]);
        }
    }
    let is_huge = |x: &Value| Ok::<_, Error>(x.to_tensor::<f64>()?.iter().any(|x| x.abs() > 1e37));
    ensure!(
        !is_huge(a)? && !is_huge(b)?,
        "gcd: the values are too large to be exact integers"
    );
    let found = zip_together(
        "gcd",
        [&integers(a.clone())?, &integers(b.clone())?],
        |[a, b]| {
            let [divisor, x, y] = bezout(a.abs(), b.abs(), |a, b| a / b);
            [
                divisor,
                if a < 0 { -x } else { x },
                if b < 0 { -y } else { y },
            ]
        },
    )?;
    // A negative weight wraps around in an unsigned class.
    let modulus = match kind {
        Kind::U8 => 1 << 8,
        Kind::U16 => 1 << 16,
        Kind::U32 => 1 << 32,
        Kind::U64 => 1 << 64,
        _ => 0,
    };
    parts
        .map(|k| {
            in_class(
                &found.map(|all| all[k] + if all[k] < 0 { modulus } else { 0 }),
                kind,
            )
        })
        .collect()
}

fn real_gcd(a: f64, b: f64) -> f64 {
    match [a, b]
        .iter()
        .all(|x| x.abs() <= LARGEST_EXACT && x.fract() == 0.0)
    {
        true => (a as i64).gcd(&(b as i64)) as f64,
        false => f64::NAN,
    }
}

builtins!(
    /// P = primes (N)
    ///
    /// The primes up to N, in a row.
    /// >> numel (primes (100))
    /// ans = 25
    fn primes(most: Value) -> Result<Value> {
        let limit = most.as_f64().filter(|n| *n < f64::INFINITY);
        let limit = limit.ok_or_else(|| Error::new("primes: N must be a real scalar"))?;
        let mut found = memory::with_capacity((1.26 * limit / limit.max(2.0).ln()) as usize)?;
        let sieve = primal_sieve::Sieve::new((limit as usize).max(2));
        found.extend(
            sieve
                .primes_from(0)
                .map(|prime| prime as f64)
                .take_while(|&prime| prime <= limit),
        );
        Value::from(Tensor::row(found)).cast(if most.kind().is_numeric() {
            most.kind()
        } else {
            Kind::Double
        })
    }

    /// TF = isprime (X)
    ///
    /// True where X is a prime, or a Gaussian prime if X is complex.
    /// >> isprime (91)
    /// ans = 0
    fn isprime(x: Value) -> Result<Value> {
        if let Value::Num(n) = x
            && n.fract() == 0.0
        {
            return Ok(miller_rabin(n.abs() as u64).into());
        }
        ensure!(is_whole(&x)?, "isprime: X contains non-integer entries");
        Ok(match x.kind().is_complex() {
            true => x.into_tensor()?.map(|&z| is_gaussian_prime(z)).into(),
            false => integers(x)?.map(|&n| is_prime(n)).into(),
        })
    }

    /// P = factor (N)
    /// [P, POWERS] = factor (N)
    ///
    /// The prime factors of N, in a row. With two outputs, each appears once.
    /// >> max (factor (91))
    /// ans = 13
    fn factor(call: &mut Call, n: Value) -> Result<(Value, Tensor<f64>)> {
        let (kind, size) = (
            n.kind(),
            n.as_f64().filter(|n| *n >= 0.0 && n.fract() == 0.0),
        );
        let size =
            size.ok_or_else(|| Error::new("factor: Q must be a real non-negative integer"))?;
        ensure!(
            kind.is_integer() || size <= LARGEST_EXACT,
            "factor: Q too large to factor (> flintmax)"
        );
        let mut factors = Vec::new();
        prime_factors(n.into_tensor::<u64>()?[0], &mut factors);
        factors.sort_unstable();
        let powers = factors
            .chunk_by(i128::eq)
            .map(|run| run.len() as f64)
            .collect();
        if call.nargout > 1 {
            factors.dedup();
        }
        Ok((in_class(&Tensor::row(factors), kind)?, Tensor::row(powers)))
    }

    /// G = gcd (A, B, ...)
    /// [G, X, Y, ...] = gcd (A, B, ...)
    ///
    /// The greatest common divisor, and whole numbers such that G = X .* A + Y .* B + ...
    /// >> gcd (12, 20)
    /// ans = 4
    #[kernel(Kernel::Binary(real_gcd))]
    fn gcd(call: &mut Call, first: Value, second: Value, others: Rest) -> Result<Values> {
        let mut results = common_divisor(&first, &second, call.nargout > 1)?;
        for next in others.iter() {
            let step = common_divisor(&results[0], next, call.nargout > 1)?;
            let mut combined: Values = smallvec![step[0].clone()];
            for weight in results.drain(1..) {
                combined.push(elementwise(BinaryOp::Mul, weight, step[1].clone())?);
            }
            combined.extend(step.get(2).cloned());
            results = combined;
        }
        Ok(results)
    }

    /// L = lcm (A, B, ...)
    ///
    /// The least common multiple, which has the sign of the product.
    /// >> lcm (4, 6)
    /// ans = 12
    #[kernel(Kernel::Binary(|a, b| a * (b / real_gcd(a, b))))]
    fn lcm(first: Value, second: Value, others: Rest) -> Result<Value> {
        [second]
            .into_iter()
            .chain(others.0)
            .try_fold(first, |a, b| {
                let divisor = common_divisor(&a, &b, false)?.remove(0);
                let is_zero = elementwise(BinaryOp::Eq, divisor.clone(), 0.0.into())?;
                let share = elementwise(
                    BinaryOp::Div,
                    b,
                    elementwise(BinaryOp::Add, divisor, is_zero)?,
                )?;
                elementwise(BinaryOp::Mul, a, share)
            })
    }
);
