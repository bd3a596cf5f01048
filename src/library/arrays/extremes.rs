//! The largest and smallest elements. NaN counts as missing, and the first of equals wins.

use std::any::TypeId;
use std::cmp::Ordering;
use std::hint::select_unpredictable;

use super::along::{Along, Options, Reduction, counted_from_one};
use super::along::{plain_vector, take_along};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::library::arguments::check_arithmetic;
use crate::ops::broadcast::{Operand, zip, zip_fast};
use crate::ops::elementary::{MAX, MIN, moduli};
use crate::ops::reduce::first_position;
use crate::ops::{self, complex, exact, order, reduce};
use crate::value::parallel::{PIECE, for_pieces, vectorized};
use crate::value::{C64, Kind, Lanes, Shape, Tensor, Value, memory};
use crate::{bail, builtins, with_integer_type};

/// A complex number, ordered by modulus and then by angle.
#[derive(Clone, Copy)]
struct Ranked {
    modulus: f64,
    z: C64,
}

impl PartialEq for Ranked {
    fn eq(&self, other: &Ranked) -> bool {
        self.modulus == other.modulus
            && (self.z.is_nan() || self.partial_cmp(other) == Some(Ordering::Equal))
    }
}

impl PartialOrd for Ranked {
    fn partial_cmp(&self, other: &Ranked) -> Option<Ordering> {
        match self.modulus.partial_cmp(&other.modulus)? {
            Ordering::Equal if self.z != other.z => complex::order(self.z, other.z),
            order => Some(order),
        }
    }
}

#[inline(always)]
#[expect(clippy::eq_op, reason = "only NaN differs from itself")]
fn beats<T: PartialOrd, const LARGEST: bool>(x: T, best: T) -> bool {
    (if LARGEST { x > best } else { x < best }) | ((best != best) & (x == x))
}

#[inline(always)]
fn better<T: PartialOrd + Copy, const LARGEST: bool>(best: T, x: T) -> T {
    if beats::<T, LARGEST>(x, best) {
        x
    } else {
        best
    }
}

/// [`better`] where `best` is no NaN, which is one instruction.
#[inline(always)]
fn further<T: PartialOrd + Copy, const LARGEST: bool>(best: T, x: T) -> T {
    if if LARGEST { x > best } else { x < best } {
        x
    } else {
        best
    }
}

/// Vectors of fewer elements are not worth vector instructions.
const WIDTH: usize = 32;

#[expect(clippy::eq_op, reason = "only NaN differs from itself")]
fn best_position<T: PartialOrd + Copy + 'static, const LARGEST: bool>(xs: &[T]) -> usize {
    let Some(start) = xs.iter().position(|x| x == x) else {
        return 0;
    };
    if xs.len() < WIDTH {
        let (mut leader, mut position) = (xs[start], start);
        for (at, &x) in xs.iter().enumerate().skip(start + 1) {
            let wins = if LARGEST { x > leader } else { x < leader };
            position = select_unpredictable(wins, at, position);
            leader = further::<T, LARGEST>(leader, x);
        }
        return position;
    }
    let is_float = [TypeId::of::<f64>(), TypeId::of::<f32>()].contains(&TypeId::of::<T>());
    // Finding the value and then its place is two loops that vectorise, where one would not.
    vectorized(
        #[inline(always)]
        || {
            let (mut best, (chunks, mut rest)) = (xs[start], xs.as_chunks::<WIDTH>());
            // The compiler makes several leaders of one only for integers.
            if is_float {
                let mut leaders = [best; WIDTH];
                for chunk in chunks {
                    for k in 0..WIDTH {
                        leaders[k] = further::<T, LARGEST>(leaders[k], chunk[k]);
                    }
                }
                best = leaders.into_iter().fold(best, further::<T, LARGEST>);
            } else {
                rest = xs;
            }
            for &x in rest {
                best = further::<T, LARGEST>(best, x);
            }
            first_position(
                xs,
                #[inline(always)]
                |x| x == best,
            )
            .unwrap_or(start)
        },
    )
}

/// Lets element `k` of each of several vectors replace the leader and its position.
#[inline(always)]
fn challenge<T: PartialOrd + Copy, const LARGEST: bool>(
    leaders: &mut [T],
    positions: &mut [usize],
    row: &[T],
    k: usize,
) {
    for ((leader, position), &x) in leaders.iter_mut().zip(positions).zip(row) {
        let wins = beats::<T, LARGEST>(x, *leader);
        *leader = select_unpredictable(wins, x, *leader);
        *position = select_unpredictable(wins, k, *position);
    }
}

/// Where the extreme of each vector is. The vectors must have elements.
fn best_positions<T: PartialOrd + Copy + Sync + 'static, const LARGEST: bool>(
    xs: &[T],
    lanes: Lanes,
) -> Result<Vec<usize>> {
    const BAND: usize = 512;
    let Lanes {
        stride,
        len,
        blocks,
    } = lanes;
    let mut positions = memory::zeroed(stride * blocks)?;
    let piece = (PIECE / len).max(if stride == 1 { 1 } else { BAND });
    for_pieces(
        &mut positions,
        piece,
        &|mut lane, mut positions: &mut [usize]| {
            if stride == 1 {
                let vectors = xs[lane * len..].chunks_exact(len);
                return (positions.iter_mut().zip(vectors))
                    .for_each(|(at, xs)| *at = best_position::<T, LARGEST>(xs));
            }
            while !positions.is_empty() {
                let count = positions.len().min(BAND).min(stride - lane % stride);
                let band = positions.split_off_mut(..count).unwrap_or_default();
                let row = |k: usize| &xs[super::along::position_in(lanes, lane, k)..][..count];
                let mut leaders = row(0).to_vec();
                for k in 1..len {
                    vectorized(
                        #[inline(always)]
                        || challenge::<T, LARGEST>(&mut leaders, band, row(k), k),
                    );
                }
                lane += count;
            }
        },
    );
    Ok(positions)
}

/// For each element, where the extreme up to it is.
fn running_positions<T: PartialOrd + Copy, const LARGEST: bool>(
    xs: &[T],
    lanes: Lanes,
) -> Result<Vec<usize>> {
    let mut positions = memory::zeroed(xs.len())?;
    let block_len = lanes.stride * lanes.len;
    for (block, positions) in xs
        .chunks_exact(block_len)
        .zip(positions.chunks_exact_mut(block_len))
    {
        if lanes.stride == 1 {
            let (mut leader, mut best) = ([block[0]], [0]);
            for (k, position) in positions.iter_mut().enumerate() {
                challenge::<T, LARGEST>(&mut leader, &mut best, &block[k..=k], k);
                *position = best[0];
            }
            continue;
        }
        let (mut leaders, mut best) = (block[..lanes.stride].to_vec(), vec![0; lanes.stride]);
        let rows = block
            .chunks_exact(lanes.stride)
            .zip(positions.chunks_exact_mut(lanes.stride));
        for (k, (row, positions)) in rows.enumerate() {
            challenge::<T, LARGEST>(&mut leaders, &mut best, row, k);
            positions.copy_from_slice(&best);
        }
    }
    Ok(positions)
}

fn positions<const LARGEST: bool>(
    value: &Value,
    lanes: Lanes,
    running: bool,
) -> Result<Vec<usize>> {
    fn of<T: PartialOrd + Copy + Sync + 'static, const LARGEST: bool>(
        xs: &[T],
        lanes: Lanes,
        running: bool,
    ) -> Result<Vec<usize>> {
        match running {
            _ if xs.is_empty() => Ok(Vec::new()),
            true => running_positions::<T, LARGEST>(xs, lanes),
            false => best_positions::<T, LARGEST>(xs, lanes),
        }
    }
    match value.kind() {
        kind if kind.is_complex() => {
            let zs = value.to_tensor::<C64>()?;
            let sizes = moduli(&zs)?;
            if !running && lanes.len == zs.len() && !zs.is_empty() {
                // Only the moduli that tie need their angles.
                let first = best_position::<f64, LARGEST>(&sizes);
                let ranked = |at: usize| Ranked {
                    modulus: sizes[first],
                    z: zs[at],
                };
                let (size, later) = (sizes[first], (first..).zip(&sizes[first..]));
                let tied = later.filter(|&(_, &other)| other == size);
                let wins = |at, best| beats::<_, LARGEST>(ranked(at), ranked(best));
                return Ok(vec![tied.fold(first, |best, (at, _)| {
                    if wins(at, best) { at } else { best }
                })]);
            }
            let ranked = sizes
                .iter()
                .zip(zs.iter())
                .map(|(&modulus, &z)| Ranked { modulus, z });
            memory::check_fits::<Ranked>(zs.len())?;
            of::<_, LARGEST>(&Vec::from_iter(ranked), lanes, running)
        }
        kind if exact::is_wide(kind) => of::<_, LARGEST>(&order::keys(value)?, lanes, running),
        Kind::Logical => {
            let truths = value.to_tensor::<bool>()?;
            let bytes: &[u8] = bytemuck::cast_slice(&truths);
            match running || lanes.stride > 1 || bytes.is_empty() {
                true => of::<u8, LARGEST>(bytes, lanes, running),
                false => {
                    let first = |lane| memchr::memchr(LARGEST.into(), lane).unwrap_or(0);
                    Ok(bytes.chunks_exact(lanes.len).map(first).collect())
                }
            }
        }
        Kind::Char | Kind::U8 => of::<u8, LARGEST>(&value.to_tensor()?, lanes, running),
        Kind::I32 => of::<i32, LARGEST>(&value.to_tensor()?, lanes, running),
        Kind::Single => of::<f32, LARGEST>(&value.to_tensor()?, lanes, running),
        _ => of::<f64, LARGEST>(&value.to_tensor()?, lanes, running),
    }
}

/// The values that `picks` names, and if wanted `picks` itself.
fn picked(
    call: &Call,
    value: Value,
    lanes: Lanes,
    picks: Tensor<usize>,
) -> Result<(Value, Option<Value>)> {
    let value = if value.is_char() {
        value.cast(Kind::Double)?
    } else {
        value
    };
    let extremes = take_along(&value, lanes, &picks)?;
    Ok((
        extremes,
        (call.nargout > 1).then(|| counted_from_one(&picks)),
    ))
}

fn extreme<const LARGEST: bool>(
    call: &Call,
    value: Value,
    args: &[Value],
) -> Result<(Value, Option<Value>)> {
    if let Some(xs) = plain_vector(&value, args) {
        let at = best_position::<f64, LARGEST>(xs);
        return Ok((xs[at].into(), Some((at + 1).into())));
    }
    let who = call.name;
    let options = match args {
        [] => Options::default(),
        [other] => return Ok((pairwise::<LARGEST>(who, value, other.clone())?, None)),
        [other, word] if !other.is_empty() && word.as_bytes() == Some(b"omitnan") => {
            return extreme::<LARGEST>(call, value, &args[..1]);
        }
        [other, rest @ ..] if other.is_empty() => Options::parse(who, rest, &["linear"])?,
        _ => {
            return Err(Error::new(format!(
                "{who}: the second argument must be [] when DIM is given"
            )));
        }
    };
    check_arithmetic(who, &[&value])?;
    let along = match options.along {
        Along::Default => &Along::Dim(value.shape().first_non_singleton()),
        ref along => along,
    };
    let full = value.shape();
    let Reduction {
        value,
        lanes,
        shape,
    } = along.arrange(value)?;
    let shape = match along {
        _ if lanes.len > 0 => shape,
        Along::All => Shape::EMPTY,
        _ => full.clone(),
    };
    if let (Value::Double(xs), ..2, [] | [_, Value::Num(_)]) = (&value, call.nargout, args)
        && lanes.len > 0
        && (lanes.stride > 1 || lanes.len < WIDTH)
    {
        let step = |best: f64, x: f64| {
            select_unpredictable(best.is_nan(), x, further::<f64, LARGEST>(best, x))
        };
        return Ok((
            Tensor::new(shape, reduce::fold(&&**xs, lanes, f64::NAN, step)?).into(),
            None,
        ));
    }
    let mut picks = Tensor::new(shape, positions::<LARGEST>(&value, lanes, false)?);
    if options.has("includenan") && value.kind().is_float() && lanes.len > 0 {
        let missing = value.to_tensor::<C64>()?;
        for (pick, start) in picks.make_mut().iter_mut().zip(lanes.starts()) {
            *pick = (0..lanes.len)
                .find(|k| missing[start + k * lanes.stride].is_nan())
                .unwrap_or(*pick);
        }
    }
    let (extremes, places) = picked(call, value, lanes, picks.clone())?;
    if options.has("linear") {
        let every = Tensor::generate(full, |at| (at + 1) as f64)?;
        return Ok((
            extremes,
            Some(take_along(
                &along.arrange(every.into())?.value,
                lanes,
                &picks,
            )?),
        ));
    }
    Ok((extremes, places))
}

fn running_extreme<const LARGEST: bool>(
    call: &Call,
    value: Value,
    dim: Option<Value>,
) -> Result<(Value, Option<Value>)> {
    let (who, shape) = (call.name, value.shape());
    check_arithmetic(who, &[&value])?;
    let along = dim.map_or(Ok(Along::Default), |dim| Along::parse(who, &dim))?;
    let lanes = shape.lanes(along.only(who, &shape)?);
    if let (Value::Double(xs), ..2) = (&value, call.nargout) {
        // Along one vector each step waits for the last, so it is kept short.
        let step = |best: f64, x: f64| {
            if best.is_nan() {
                std::hint::cold_path();
                return better::<f64, LARGEST>(best, x);
            }
            further::<f64, LARGEST>(best, x)
        };
        let extremes = match lanes.stride {
            1 => reduce::scan(xs, lanes, step)?,
            _ => reduce::scan(xs, lanes, better::<f64, LARGEST>)?,
        };
        return Ok((extremes.into(), None));
    }
    let picks = Tensor::new(shape, positions::<LARGEST>(&value, lanes, true)?);
    picked(call, value.into_dense()?, lanes, picks)
}

/// Two integer classes combine if one holds the other.
fn pair_kind(a: Kind, b: Kind) -> Option<Kind> {
    let rank = |kind: Kind| Kind::INTEGERS.iter().position(|&other| other == kind);
    match (a, rank(a), rank(b)) {
        (Kind::Logical, ..) if a == b => Some(a),
        (_, Some(m), Some(n)) if m / 4 == n / 4 => Some(Kind::INTEGERS[m.max(n)]),
        _ => a.promote(b),
    }
}

fn pairwise<const LARGEST: bool>(who: &str, a: Value, b: Value) -> Result<Value> {
    let Some(kind) = pair_kind(a.kind(), b.kind()) else {
        bail!(
            "{who}: cannot compute {who} ({}, {})",
            a.type_name(),
            b.type_name()
        );
    };
    if a.is_sparse() || b.is_sparse() {
        return ops::sparse::combine(a, b, &mut |a, b| pairwise::<LARGEST>(who, a, b));
    }
    if kind.is_complex() {
        let choose = |z: C64, w: C64| {
            if beats::<f64, LARGEST>(w.norm(), z.norm()) {
                w
            } else {
                z
            }
        };
        return Value::from(zip(who, &Operand::new(a)?, &Operand::new(b)?, choose)?).cast(kind);
    }
    with_integer_type!(kind, |T| {
        let (a, b) = (Operand::new(a)?, Operand::new(b)?);
        Ok(zip_fast(who, &a, &b, better::<T, LARGEST>)?.into())
    }, _ => (if LARGEST { &MAX } else { &MIN }).apply(a, b)?.cast(kind))
}

builtins!(
    /// [M, K] = max (X)
    /// [M, K] = max (X, [], DIM)
    /// M = max (X, Y)
    ///
    /// The largest element along a dimension and its index K, or the larger of X and Y in each
    /// place. DIM may be a vector or "all". NaN is passed over, and complex numbers compare by
    /// magnitude.
    /// >> disp (max ([1, 5; 7, 2]))
    ///    7   5
    #[kernel(MAX.kernel())]
    fn max(call: &mut Call, value: Value, args: Rest) -> Result<(Value, Option<Value>)> {
        extreme::<true>(call, value, &args)
    }

    /// [M, K] = min (X)
    /// [M, K] = min (X, [], DIM)
    /// M = min (X, Y)
    ///
    /// The smallest element along a dimension and its index K, or the smaller of X and Y in each
    /// place. DIM may be a vector or "all". NaN is passed over, and complex numbers compare by
    /// magnitude.
    /// >> disp (min ([1, 5; 7, 2], 3))
    ///    1   3
    ///    3   2
    #[kernel(MIN.kernel())]
    fn min(call: &mut Call, value: Value, args: Rest) -> Result<(Value, Option<Value>)> {
        extreme::<false>(call, value, &args)
    }

    /// [M, K] = cummax (X)
    /// [M, K] = cummax (X, DIM)
    ///
    /// The largest element so far along a dimension, and its index.
    /// >> disp (cummax ([1, 3, 2]))
    ///    1   3   3
    fn cummax(call: &mut Call, value: Value, dim: Option<Value>) -> Result<(Value, Option<Value>)> {
        running_extreme::<true>(call, value, dim)
    }

    /// [M, K] = cummin (X)
    /// [M, K] = cummin (X, DIM)
    ///
    /// The smallest element so far along a dimension, and its index.
    /// >> disp (cummin ([3, 1, 2]))
    ///    3   1   1
    fn cummin(call: &mut Call, value: Value, dim: Option<Value>) -> Result<(Value, Option<Value>)> {
        running_extreme::<false>(call, value, dim)
    }
);
