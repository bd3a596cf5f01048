//! Evenly spaced points, grids, and arrays made by repetition.

use std::f64::consts::PI;

use super::along::{sparse_if, take};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest, convert_arg};
use crate::syntax::BinaryOp;
use crate::value::parallel::{PIECE, produce, vectorized};
use crate::value::{C64, Dims, Index, Joining, Kind, Shape, Tensor, Value, Values, concat, memory};
use crate::{bail, builtins, ensure, map_tensor, ops};

/// Point `k` of `count`. Each half is measured from its own end, so that the points are symmetric.
#[inline]
fn spaced(start: f64, stop: f64, count: usize, k: usize) -> f64 {
    let after = count - 1 - k;
    let step = if start == stop {
        0.0
    } else {
        (stop - start) / (count - 1) as f64
    };
    match (k, after) {
        (_, 0) => stop,
        (0, _) => start,
        _ if k == after && start == -stop => 0.0,
        _ if !step.is_finite() => f64::NAN,
        _ if k < after => start + k as f64 * step,
        _ if k == after => start.midpoint(stop),
        _ => stop - after as f64 * step,
    }
}

/// [`spaced`] for every `k`.
fn spaced_row(start: f64, stop: f64, count: usize) -> Result<Tensor<f64>> {
    let (step, half) = ((stop - start) / (count as f64 - 1.0), count / 2);
    if count < 2 || !step.is_finite() {
        return Tensor::generate((1, count), |k| spaced(start, stop, count, k));
    }
    let mut points = produce(count, PIECE, &|at, out| {
        vectorized(
            #[inline(always)]
            || {
                out.extend((at.start..at.end.min(half)).map(|k| start + k as i64 as f64 * step));
                let later = at.start.max(half)..at.end;
                out.extend(later.map(|k| stop - (count - 1 - k) as i64 as f64 * step));
            },
        )
    })?;
    for k in [0, half, count - 1] {
        points[k] = spaced(start, stop, count, k);
    }
    Ok(Tensor::row(points))
}

fn evenly_spaced(who: &str, start: Value, stop: Value, count: Value) -> Result<Value> {
    let count = if count.is_empty() { 1.0.into() } else { count };
    let Some(count) = count.as_f64().map(|count| count as usize) else {
        bail!("{who}: N must be a scalar");
    };
    ensure!(
        start.shape().is_vector() && stop.shape().is_vector(),
        "{who}: START, END must be scalars or vectors"
    );
    let single = start.kind().is_single() || stop.kind().is_single();
    let complex = start.kind().is_complex() || stop.kind().is_complex();
    let (starts, stops) = (start.into_tensor::<C64>()?, stop.into_tensor::<C64>()?);
    let rows = match (starts.len(), stops.len()) {
        (1, rows) | (rows, 1) => rows,
        (rows, others) if rows == others => rows,
        _ => bail!("{who}: vectors must be of equal length"),
    };
    let point = |row: usize, k: usize, part: fn(C64) -> f64| {
        let end = |ends: &[C64]| part(ends[row.min(ends.len() - 1)]);
        spaced(end(&starts), end(&stops), count, k)
    };
    let real = |row, k| point(row, k, |z| z.re);
    // Infinite complex ends cancel only where both parts are equal, or both opposite.
    let both = |row: usize, k: usize| {
        let [start, stop] = [&starts, &stops].map(|ends| ends[row.min(ends.len() - 1)]);
        let is_lost = 0 < k && k + 1 < count && start != stop && start != -stop;
        let part = |part: fn(C64) -> f64| match is_lost && part(start).is_infinite() {
            true if 2 * k + 1 == count && part(start) == part(stop) => part(start),
            true => f64::NAN,
            false => point(row, k, part),
        };
        C64::new(part(|z| z.re), part(|z| z.im))
    };
    let points: Value = match (complex, rows) {
        (true, _) => Tensor::from_fn(rows, count, both)?.into(),
        (_, 1) => {
            let (start, stop) = (starts[0].re, stops[0].re);
            spaced_row(start, stop, count)?.into()
        }
        _ => Tensor::from_fn(rows, count, real)?.into(),
    };
    points.cast(Kind::float(single, false))
}

/// `counts[k]` copies of the array along each dimension `k`.
pub(super) fn tiled(value: Value, counts: &[usize]) -> Result<Value> {
    let (old, sparse) = (value.shape(), value.is_sparse());
    let count = |dim: usize| counts.get(dim).copied().unwrap_or(1);
    let dims = (0..old.ndims().max(counts.len())).map(|dim| old.dim(dim).checked_mul(count(dim)));
    let shape = Shape::new(
        &dims
            .collect::<Option<Dims>>()
            .ok_or_else(Error::out_of_memory)?,
    );
    if shape.numel() == 0 {
        return take(&value, Tensor::new(shape, Vec::new()));
    }
    if sparse && shape.is_matrix() {
        let repeated =
            |part: Value, dim: usize| concat(dim, &memory::filled(count(dim), part)?, Joining::Cat);
        return repeated(repeated(value, 0)?, 1);
    }
    let result = map_tensor!(value, |source| {
        let mut elements = memory::with_capacity(shape.numel())?;
        for (col, column) in source.chunks_exact(old.rows()).enumerate() {
            elements.extend_from_slice(column);
            // Whenever the source's last subscript of a dimension is reached, its slab is repeated.
            let (mut slab, mut done) = (old.rows(), col + 1);
            for dim in 0..shape.ndims() {
                let (start, total) = (elements.len() - slab, slab * count(dim));
                while elements.len() - start < total {
                    let have = elements.len() - start;
                    elements.extend_from_within(start..start + have.min(total - have));
                }
                if done % old.dim(dim + 1) != 0 {
                    break;
                }
                (slab, done) = (total * old.dim(dim + 1), done / old.dim(dim + 1));
            }
        }
        Tensor::new(shape, elements)
    });
    sparse_if(sparse, result)
}

/// Counts of repetitions. A negative one counts as 0.
fn counts(who: &str, value: &Value) -> Result<Dims> {
    let count = |&x: &f64| match x.fract() == 0.0 {
        true => Ok(x as usize),
        false => bail!("{who}: the number of copies must be an integer, not {x}"),
    };
    value.to_tensor::<f64>()?.iter().map(count).collect()
}

/// The first `outputs` coordinate arrays. Vector `k` runs along dimension `dim_of(k)`.
fn grid(
    who: &str,
    vectors: &[Value],
    outputs: usize,
    dim_of: fn(usize) -> usize,
) -> Result<Values> {
    ensure!(
        vectors
            .iter()
            .all(|vector| vector.shape().is_vector() || vector.is_empty()),
        "{who}: {} must be vectors",
        if who == "meshgrid" {
            "X and Y"
        } else {
            "arguments"
        }
    );
    let lengths: Dims = (0..vectors.len())
        .map(|k| vectors[dim_of(k)].numel())
        .collect();
    let coordinates = |(k, vector): (usize, &Value)| {
        let mut counts = lengths.clone();
        let len = std::mem::replace(&mut counts[dim_of(k)], 1);
        tiled(
            vector
                .clone()
                .reshaped(Shape::SCALAR.with_dim(dim_of(k), len)?)?,
            &counts,
        )
    };
    vectors
        .iter()
        .enumerate()
        .take(outputs.max(1))
        .map(coordinates)
        .collect()
}

builtins!(
    /// X = linspace (START, END)
    /// X = linspace (START, END, N)
    ///
    /// A row of N evenly spaced points, 100 by default, from START to END. Vectors of ends give
    /// one row each.
    /// >> disp (linspace (0, 10, 3))
    ///     0    5   10
    fn linspace(start: Value, stop: Value, count: Option<Value>) -> Result<Value> {
        evenly_spaced("linspace", start, stop, count.unwrap_or(100.0.into()))
    }

    /// X = logspace (A, B)
    /// X = logspace (A, B, N)
    ///
    /// A row of N points, 50 by default, from 10^A to 10^B with a constant ratio. If B is pi the
    /// last point is pi.
    /// >> disp (logspace (0, 2, 3))
    ///      1    10   100
    fn logspace(start: Value, stop: Value, count: Option<Value>) -> Result<Value> {
        ensure!(
            start.is_scalar() && stop.is_scalar(),
            "logspace: arguments must be scalars"
        );
        let stop = if stop.as_f64() == Some(PI) {
            PI.log10().into()
        } else {
            stop
        };
        let exponents = evenly_spaced("logspace", start, stop, count.unwrap_or(50.0.into()))?;
        ops::elementwise(BinaryOp::Pow, 10.0.into(), exponents)
    }

    /// R = colon (START, END)
    /// R = colon (START, STEP, END)
    ///
    /// The range START:STEP:END.
    /// >> disp (colon (1, 2, 5))
    ///    1   3   5
    fn colon(start: Value, second: Value, third: Option<Value>) -> Result<Value> {
        let range = match &third {
            Some(stop) => ops::range(&start, Some(&second), stop)?,
            None => ops::range(&start, None, &second)?,
        };
        ensure!(
            range.numel() != usize::MAX,
            "range with infinite number of elements cannot be stored"
        );
        Ok(range)
    }

    /// [XX, YY] = meshgrid (X, Y)
    /// [XX, YY, ZZ] = meshgrid (X, Y, Z)
    /// [...] = meshgrid (X)
    ///
    /// The coordinates of the points of a grid: each row of XX is X and each column of YY is Y.
    /// >> disp (meshgrid (1:3, 1:2))
    ///    1   2   3
    ///    1   2   3
    fn meshgrid(call: &mut Call, x: Value, y: Option<Value>, z: Option<Value>) -> Result<Values> {
        let y = y.unwrap_or_else(|| x.clone());
        let z = z.or_else(|| (call.nargout > 2).then(|| y.clone()));
        let vectors: Values = [x, y].into_iter().chain(z).collect();
        grid("meshgrid", &vectors, call.nargout, |k| [1, 0, 2][k])
    }

    /// [X1, X2, ...] = ndgrid (V1, V2, ...)
    /// [X1, X2, ...] = ndgrid (V)
    ///
    /// The coordinates of the points of a grid, where Xk runs through Vk along dimension k.
    /// >> disp (ndgrid (1:2, 1:3))
    ///    1   1   1
    ///    2   2   2
    fn ndgrid(call: &mut Call, first: Value, others: Rest) -> Result<Values> {
        let vectors: Values = match others.is_empty() {
            true => Values::from_elem(first, call.nargout.max(1)),
            false => [first].into_iter().chain(others.0).collect(),
        };
        ensure!(
            call.nargout <= vectors.len(),
            "ndgrid: wrong number of input arguments"
        );
        grid("ndgrid", &vectors, call.nargout, |k| k)
    }

    /// B = repmat (A, N)
    /// B = repmat (A, M, N, ...)
    /// B = repmat (A, [M, N, ...])
    ///
    /// M by N copies of A, laid like tiles.
    /// >> disp (repmat ([1, 2], 1, 2))
    ///    1   2   1   2
    fn repmat(value: Value, first: Value, others: Rest) -> Result<Value> {
        let mut all = Dims::new();
        for arg in [&first].into_iter().chain(others.iter()) {
            ensure!(
                arg.shape().is_vector() || arg.is_empty(),
                "repmat: the numbers of copies must be scalars or vectors"
            );
            all.extend(counts("repmat", arg)?);
            if arg.is_empty() {
                all.push(1);
            }
        }
        if let [count] = *all {
            all.push(count);
        }
        tiled(value, &all)
    }

    /// B = repelem (V, N)
    /// B = repelem (A, N1, N2, ...)
    ///
    /// Repeat each element of a vector N times, or of an array Nk times along dimension k. A
    /// vector of counts has one for each element.
    /// >> disp (repelem ([1, 2], [2, 3]))
    ///    1   1   2   2   2
    fn repelem(value: Value, first: Value, others: Rest) -> Result<Value> {
        let shape = value.shape();
        let mut args: Values = [first].into_iter().chain(others.0).collect();
        if args.len() == 1 {
            ensure!(
                shape.is_vector(),
                "repelem: {}D Array requires {} or more input arguments, but only 2 given",
                shape.ndims(),
                shape.ndims() + 1
            );
            args.insert(usize::from(!shape.is_row()), 1.0.into());
        }
        let mut indexes = vec![Index::All; shape.ndims().max(args.len())];
        for (dim, arg) in args.into_iter().enumerate() {
            let arg: Tensor<f64> = convert_arg("repelem", "each count", arg)?;
            let (counts, len) = (counts("repelem", &arg.into())?, shape.dim(dim));
            ensure!(
                counts.len() == 1 || counts.len() == len,
                "repelem: R{} must either be scalar or have the same number of elements as the vector to be replicated",
                dim + 1
            );
            let mut positions = Vec::new();
            let is_dropped = counts[..] == [0];
            for (position, &count) in
                (0..if is_dropped { 0 } else { len }).zip(counts.iter().cycle())
            {
                memory::reserve(&mut positions, count)?;
                positions.extend(std::iter::repeat_n(position, count));
            }
            indexes[dim] = Index::listed(Tensor::row(positions));
        }
        value.index(&indexes)
    }
);
