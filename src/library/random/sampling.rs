//! Random integers, permutations and samples, and distributions made from the basic ones.

use rand_distr::{Binomial, Distribution};
use rustc_hash::FxHashMap;

use super::generators::{Stream, sample, sizes_and_class};
use super::twister::{TWO_TO_53, Twister};
use super::variates::{exponential, gamma, normal, poisson};
use crate::error::{Error, Result, Warn};
use crate::interp::{Call, Rest};
use crate::library::arrays::requested_shape;
use crate::value::{Index, Tensor, Value, memory};
use crate::{bail, builtins, ensure};

/// Passes `count` integers from 0 to `range - 1` to `keep`. Like Octave, it draws in batches with
/// some to spare for rejections, so the stream goes on from the same place.
fn integers(twister: &mut Twister, range: f64, mut count: usize, mut keep: impl FnMut(f64)) {
    let bucket = (TWO_TO_53 / range).floor();
    let acceptance = bucket * range / TWO_TO_53;
    while count > 0 {
        let expected = count as f64 / acceptance;
        let batch = (expected + 10.0 * (expected - count as f64).sqrt()).ceil();
        for _ in 0..batch as usize {
            let drawn = twister.uniform() * TWO_TO_53;
            if count > 0 && drawn < bucket * range {
                keep((drawn / bucket) as i64 as f64);
                count -= 1;
            }
        }
    }
}

/// The first `count` positions of a shuffle of `0..len`, by Fisher and Yates.
fn shuffled(twister: &mut Twister, len: usize, count: usize) -> Result<Vec<usize>> {
    let mut partner = |k: usize| k + (twister.uniform() * (len - k) as f64) as usize;
    let mut positions = memory::with_capacity(count)?;
    if count < len / 16 {
        let mut moved = FxHashMap::default();
        positions.extend((0..count).map(|k| {
            let (other, own) = (partner(k), moved.get(&k).copied().unwrap_or(k));
            moved.insert(other, own).unwrap_or(other)
        }));
    } else {
        memory::reserve(&mut positions, len)?;
        positions.extend(0..len);
        (0..count).for_each(|k| positions.swap(k, partner(k)));
        positions.truncate(count);
    }
    Ok(positions)
}

fn weighted(
    twister: &mut Twister,
    weights: &[f64],
    count: usize,
    replaces: bool,
) -> Result<Vec<usize>> {
    let usable = weights.iter().filter(|&&weight| weight > 0.0).count();
    ensure!(
        weights
            .iter()
            .all(|&weight| weight >= 0.0 && weight.is_finite())
            && usable >= if replaces { 1 } else { count },
        "randsample: the weights must be non-negative, with enough positive ones"
    );
    if !replaces {
        // The order in which exponential clocks with these rates go off.
        let times: Vec<f64> = weights
            .iter()
            .map(|weight| -twister.uniform().ln() / weight)
            .collect();
        let mut order: Vec<usize> = (0..weights.len()).collect();
        order.sort_by(|&a, &b| times[a].total_cmp(&times[b]));
        order.truncate(count);
        return Ok(order);
    }
    let mut total = 0.0;
    let add = |weight: &f64| {
        total += weight;
        total
    };
    let bounds: Vec<f64> = weights.iter().map(add).collect();
    let pick = |_| {
        let point = twister.uniform() * total;
        bounds.partition_point(|&bound| bound < point)
    };
    Ok(Tensor::generate((count, 1), pick)?.into_vec())
}

fn if_valid(valid: bool, x: f64) -> f64 {
    if valid { x } else { f64::NAN }
}

builtins!(
    /// X = randi (MOST, ROWS, COLS, ..., CLASS)
    /// X = randi ([LEAST, MOST], ...)
    ///
    /// Random integers from LEAST (1 by default) to MOST, all equally likely. It draws on rand.
    /// >> rng (42); randi (10)
    /// ans = 7
    fn randi(call: &mut Call, bounds: Value, args: Rest) -> Result<Value> {
        let (least, most) = match bounds.as_f64() {
            Some(most) => (1.0, most),
            None => match *bounds.to_tensor::<f64>()? {
                [least, most] => (least, most),
                _ => bail!("randi: IMIN and IMAX must be integer bounds"),
            },
        };
        ensure!(
            least.fract() == 0.0 && most.fract() == 0.0,
            "randi: IMIN and IMAX must be integer bounds"
        );
        ensure!(
            least <= most,
            "randi: require {}",
            if bounds.is_scalar() {
                "IMAX >= 1"
            } else {
                "IMIN <= IMAX"
            }
        );
        ensure!(
            least.abs().max(most.abs()).max(most - least + 1.0) < TWO_TO_53,
            "randi: IMIN, IMAX and their range must be smaller than flintmax()"
        );
        let (range, mut only) = (most - least + 1.0, least);
        if args.is_empty() {
            integers(Stream::Uniform.of(call), range, 1, |n| only += n);
            return Ok(only.into());
        }
        let (sizes, kind) = sizes_and_class("randi", &args)?;
        let held = Value::from(Tensor::row(vec![least, most])).cast(kind)?;
        if *held.into_tensor::<f64>()? != [least, most] {
            let class = kind.class_name();
            call.warn(
                "",
                &format!("randi: the bounds do not fit in {class}; values may be cut"),
            )?;
        }
        let shape = requested_shape("randi", sizes)?;
        let mut numbers = memory::with_capacity(shape.numel())?;
        integers(Stream::Uniform.of(call), range, shape.numel(), |n| {
            numbers.push(least + n)
        });
        Value::from(Tensor::new(shape, numbers)).cast(kind)
    }

    /// P = randperm (N)
    /// P = randperm (N, COUNT)
    ///
    /// The numbers 1 to N in random order, or COUNT of them. It draws on rand.
    /// >> sum (randperm (4))
    /// ans = 10
    fn randperm(call: &mut Call, len: isize, count: Option<isize>) -> Result<Tensor<f64>> {
        let count = count.unwrap_or(len);
        ensure!(
            len >= 0 && count >= 0,
            "randperm: M and N must be non-negative"
        );
        ensure!(count <= len, "randperm: M must be less than or equal to N");
        let positions = shuffled(Stream::Uniform.of(call), len as usize, count as usize)?;
        Ok(Tensor::row(
            positions.into_iter().map(|k| k as f64 + 1.0).collect(),
        ))
    }

    /// Y = randsample (N, COUNT)
    /// Y = randsample (POPULATION, COUNT, REPLACE, WEIGHTS)
    ///
    /// COUNT of the numbers 1 to N, or of the elements of a vector, chosen at random. None is
    /// chosen twice unless REPLACE is true.
    /// >> sum (randsample (4, 4))
    /// ans = 10
    fn randsample(
        call: &mut Call,
        population: Value,
        count: usize,
        replaces: Option<bool>,
        weights: Option<Tensor<f64>>,
    ) -> Result<Value> {
        let upto = population
            .as_f64()
            .filter(|n| n.fract() == 0.0 && *n >= 0.0 && !population.is_char());
        let (len, replaces) = (
            upto.map_or(population.numel(), |n| n as usize),
            replaces == Some(true),
        );
        ensure!(
            count <= len || replaces && len > 0,
            "randsample: cannot take {count} of {len} values without replacement"
        );
        let twister = Stream::Uniform.of(call);
        let positions = match weights {
            Some(weights) if weights.len() == len => weighted(twister, &weights, count, replaces)?,
            Some(_) => {
                return Err(Error::new(
                    "randsample: there must be one weight for each value",
                ));
            }
            None if replaces => {
                Tensor::generate((count, 1), |_| (twister.uniform() * len as f64) as usize)?
                    .into_vec()
            }
            None => shuffled(twister, len, count)?,
        };
        match upto {
            Some(_) => Ok(Tensor::column(positions).map(|&k| k as f64 + 1.0).into()),
            None => population.index(&[Index::listed(Tensor::column(positions))]),
        }
    }

    /// X = normrnd (MEAN, SIGMA, ROWS, COLS, ...)
    ///
    /// Normal random numbers. It draws on randn.
    /// >> normrnd (5, 0)
    /// ans = 5
    fn normrnd(
        call: &mut Call,
        mean: Tensor<f64>,
        sigma: Tensor<f64>,
        sizes: Rest,
    ) -> Result<Value> {
        sample(
            call,
            Stream::Normal,
            [mean, sigma],
            &sizes,
            |twister, [mean, sigma]| if_valid(sigma >= 0.0, normal(twister) * sigma + mean),
        )
    }

    /// X = unifrnd (LOW, HIGH, ROWS, COLS, ...)
    ///
    /// Random numbers spread evenly between LOW and HIGH. It draws on rand.
    /// >> unifrnd (2, 3) > 2
    /// ans = 1
    fn unifrnd(call: &mut Call, low: Tensor<f64>, high: Tensor<f64>, sizes: Rest) -> Result<Value> {
        sample(
            call,
            Stream::Uniform,
            [low, high],
            &sizes,
            |twister, [low, high]| if_valid(low <= high, low + (high - low) * twister.uniform()),
        )
    }

    /// X = exprnd (MEAN, ROWS, COLS, ...)
    ///
    /// Exponential random numbers. It draws on rande.
    /// >> exprnd (2) >= 0
    /// ans = 1
    fn exprnd(call: &mut Call, mean: Tensor<f64>, sizes: Rest) -> Result<Value> {
        sample(
            call,
            Stream::Exponential,
            [mean],
            &sizes,
            |twister, [mean]| if_valid(mean >= 0.0, mean * exponential(twister)),
        )
    }

    /// X = gamrnd (SHAPE, SCALE, ROWS, COLS, ...)
    ///
    /// Gamma random numbers. It draws on randg.
    /// >> gamrnd (2, 3) > 0
    /// ans = 1
    fn gamrnd(
        call: &mut Call,
        shape: Tensor<f64>,
        scale: Tensor<f64>,
        sizes: Rest,
    ) -> Result<Value> {
        sample(
            call,
            Stream::Gamma,
            [shape, scale],
            &sizes,
            |twister, [shape, scale]| if_valid(scale >= 0.0, scale * gamma(twister, shape)),
        )
    }

    /// X = poissrnd (MEAN, ROWS, COLS, ...)
    ///
    /// Poisson random numbers. It draws on randp.
    /// >> poissrnd (0)
    /// ans = 0
    fn poissrnd(call: &mut Call, mean: Tensor<f64>, sizes: Rest) -> Result<Value> {
        sample(call, Stream::Poisson, [mean], &sizes, |twister, [mean]| {
            poisson(twister, mean)
        })
    }

    /// X = binornd (TRIALS, P, ROWS, COLS, ...)
    ///
    /// Random counts of the successes in TRIALS tries that each have the probability P.
    /// >> binornd (5, 1)
    /// ans = 5
    fn binornd(call: &mut Call, trials: Tensor<f64>, p: Tensor<f64>, sizes: Rest) -> Result<Value> {
        sample(
            call,
            Stream::Uniform,
            [trials, p],
            &sizes,
            |twister, [trials, p]| {
                let is_count = (0.0..TWO_TO_53).contains(&trials) && trials.fract() == 0.0;
                let binomial = Binomial::new(trials as u64, p).ok().filter(|_| is_count);
                binomial.map_or(f64::NAN, |binomial| binomial.sample(twister) as f64)
            },
        )
    }
);
