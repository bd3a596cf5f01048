//! Applying a function to groups of elements or to pairs of columns.

use std::ops::Add;

use super::along::{Along, sparse_if, take};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::ops::broadcast::Stretch;
use crate::ops::order::sorted_positions;
use crate::value::parallel::vectorized;
use crate::value::{Dims, Handle, Index, Joining, Kind, Shape, Tensor, Value, concat, memory};
use crate::{bail, builtins, ensure};

fn function_name(function: &Value) -> Option<String> {
    match function {
        Value::Function(handle) if let Handle::Named { name, .. } = &**handle => {
            Some(name.to_string())
        }
        _ => function.as_str().map(String::from),
    }
}

/// The shape of the result of `accumarray`, and the linear position that each subscript names.
fn targets(subscripts: Value, size: Option<&Value>) -> Result<(Shape, Tensor<usize>)> {
    let subscripts = match subscripts {
        Value::Cell(parts) => {
            let columns = parts.try_map(|part| part.index(&[Index::All]))?;
            concat(1, &columns, Joining::Cat)
                .map_err(|_| Error::new("accumarray: dimension mismatch"))?
        }
        other => other,
    };
    let subscripts = subscripts.into_tensor::<f64>()?;
    let Ok(index) = Index::new(&subscripts.clone().into(), 0, 1) else {
        bail!("accumarray: indices must be positive integers");
    };
    let subscripts = match &index {
        Index::Listed { positions, .. } => positions.clone(),
        _ => Tensor::generate(subscripts.shape(), |k| index.position(k))?,
    };
    let ndims = subscripts.cols();
    memory::check_fits::<[usize; 4]>(ndims)?;
    let extent = |dim| match subscripts.col(dim) {
        _ if ndims == 1 => index.extent(),
        column => vectorized(
            #[inline(always)]
            || column.iter().fold(0, |most, at| most.max(at + 1)),
        ),
    };
    let needed: Dims = (0..ndims).map(extent).collect();
    let shape = match size {
        None if ndims == 0 => Shape::matrix(0, 1),
        None => Shape::new(&needed),
        Some(size) => {
            ensure!(size.numel() >= 2, "accumarray: needs at least 2 dimensions");
            super::constants::requested_shape("accumarray", std::slice::from_ref(size))?
        }
    };
    let lengths = shape.folded(ndims);
    ensure!(
        needed
            .iter()
            .zip(&lengths)
            .all(|(needed, len)| needed <= len),
        "accumarray: index out of range"
    );
    if shape.numel() == usize::MAX {
        return Err(Error::out_of_memory());
    }
    if ndims <= 1 {
        return Ok((shape, subscripts));
    }
    let mut linear = subscripts.col(ndims - 1).to_vec();
    for dim in (0..ndims - 1).rev() {
        let len = lengths[dim];
        (linear.iter_mut().zip(subscripts.col(dim))).for_each(|(at, k)| *at = *at * len + k);
    }
    Ok((shape, Tensor::column(linear)))
}

fn running_best<const LARGEST: bool>(best: f64, x: f64) -> f64 {
    let wins = best.is_nan() | if LARGEST { x > best } else { x < best };
    std::hint::select_unpredictable(wins, x, best)
}

/// Sums, maxima and minima of doubles need no sorting and no calls.
fn accumulate_doubles(
    shape: &Shape,
    places: &[usize],
    xs: &[f64],
    (start, step): (f64, impl Fn(f64, f64) -> f64),
    fill: f64,
) -> Result<Value> {
    let mut totals = Tensor::filled(shape, fill)?;
    let all = totals.make_mut();
    if fill != start {
        places.iter().for_each(|&place| all[place] = start);
    }
    let mut absorb = |place: usize, x: f64| all[place] = step(all[place], x);
    match *xs {
        [x] => places.iter().for_each(|&place| absorb(place, x)),
        _ => (places.iter().zip(xs)).for_each(|(&place, &x)| absorb(place, x)),
    }
    Ok(totals.into())
}

/// The distinct places in ascending order, and the function's result for the values of each.
fn accumulate_groups(
    call: &mut Call,
    places: &[usize],
    values: &Value,
    function: Option<&Value>,
) -> Result<(Vec<usize>, Value)> {
    let keys: Vec<u64> = places.iter().map(|&place| place as u64).collect();
    let (mut used, mut results) = (Vec::new(), Vec::new());
    for group in sorted_positions(&keys).chunk_by(|&a, &b| keys[a] == keys[b]) {
        let members = group
            .iter()
            .map(|&at| if values.is_scalar() { 0 } else { at });
        let members = take(values, Tensor::column(members.collect()))?;
        let result = match function {
            Some(function) => call.call1(function, &mut [members])?,
            None => super::reductions::Total::Sum.along(&Along::All, members)?,
        };
        ensure!(
            result.is_scalar(),
            "accumarray: FUNC must return a scalar or a 1x1 cell"
        );
        used.push(places[group[0]]);
        results.push(result);
    }
    Ok((used, concat(0, &results, Joining::Brackets)?))
}

/// The functions that stretch their operands themselves.
const BROADCASTING: [&str; 21] = [
    "plus", "minus", "times", "rdivide", "ldivide", "power", "max", "min", "mod", "rem", "atan2",
    "hypot", "eq", "ne", "lt", "le", "gt", "ge", "and", "or", "xor",
];

builtins!(
    /// A = accumarray (SUBS, VALUES)
    /// A = accumarray (SUBS, VALUES, SZ, FUNC, FILL, ISSPARSE)
    ///
    /// Gather VALUES at the subscripts in the rows of SUBS, and sum those that meet or reduce them
    /// with FUNC. Other places of the result, whose size is SZ, get FILL. Any of these may be [].
    /// >> disp (accumarray ([1; 3; 1], [10, 20, 30])')
    ///    40    0   20
    fn accumarray(
        call: &mut Call,
        subscripts: Value,
        values: Value,
        options: Rest,
    ) -> Result<Value> {
        if options.len() > 4 {
            return Err(Error::usage());
        }
        let [size, function, fill, sparse] =
            [0, 1, 2, 3].map(|k| options.get(k).filter(|arg| !arg.is_empty()));
        let sparse = sparse.map_or(Ok(false), Value::is_true)?;
        let (shape, places) = targets(subscripts, size)?;
        ensure!(
            values.is_scalar() || values.numel() == places.len(),
            "accumarray: dimension mismatch"
        );
        let number = fill.map_or(Some(0.0), Value::as_f64);
        ensure!(
            !sparse || number == Some(0.0),
            "accumarray: FILLVAL must be zero in the sparse case"
        );
        ensure!(
            !sparse || shape.is_matrix(),
            "accumarray: in the sparse case, needs 1 or 2 subscripts"
        );
        if let (Some(fill), Kind::Double, false) = (number, values.kind(), sparse) {
            let xs = values.to_tensor()?;
            match function
                .map_or(Some("sum".into()), function_name)
                .as_deref()
            {
                Some("sum") => {
                    return accumulate_doubles(&shape, &places, &xs, (0.0, f64::add), fill);
                }
                Some("max") => {
                    return accumulate_doubles(
                        &shape,
                        &places,
                        &xs,
                        (f64::NAN, running_best::<true>),
                        fill,
                    );
                }
                Some("min") => {
                    return accumulate_doubles(
                        &shape,
                        &places,
                        &xs,
                        (f64::NAN, running_best::<false>),
                        fill,
                    );
                }
                _ => {}
            }
        }
        let (used, results) = accumulate_groups(call, &places, &values, function)?;
        let mut array = match fill {
            Some(fill) if number != Some(0.0) && (fill.is_cell() || !results.is_cell()) => {
                ensure!(fill.is_scalar(), "accumarray: FILLVAL must be a scalar");
                super::grids::tiled(fill.clone(), &shape)?
            }
            _ => sparse_if(sparse, take(&results, Tensor::empty())?)?.resized(shape)?,
        };
        if !used.is_empty() {
            array.assign(&[Index::listed(Tensor::column(used))], results)?;
        }
        Ok(array)
    }

    /// C = bsxfun (F, A, B)
    ///
    /// Apply the element-wise function F to A and B, after stretching their dimensions of length 1
    /// to match. The operators do this by themselves.
    /// >> disp (bsxfun (@plus, [1, 2], [10; 20]))
    ///    11   12
    ///    21   22
    fn bsxfun(call: &mut Call, function: Value, a: Value, b: Value) -> Result<Value> {
        let (left, right) = (a.shape(), b.shape());
        let Some(shape) = left.broadcast(&right) else {
            bail!("bsxfun: nonconformant dimensions: {left} and {right}");
        };
        let stretches = function_name(&function).is_some_and(|name| BROADCASTING.contains(&&*name));
        if stretches || left == right || left.is_scalar() || right.is_scalar() {
            return call.call1(&function, &mut [a, b]);
        }
        if shape.numel() == 0 {
            let nothing = |value| take(value, Tensor::new(&shape, Vec::new()));
            return call.call1(&function, &mut [nothing(&a)?, nothing(&b)?]);
        }
        let (stretch, rows) = (Stretch::new(&shape, [&left, &right]), shape.rows());
        crate::value::memory::check_fits::<usize>(shape.numel())?;
        let mut columns = Vec::new();
        for start in (0..shape.numel()).step_by(rows) {
            let mut parts = [0..0, 0..0];
            stretch.runs(start..start + rows, &mut |runs, _| parts = runs);
            let [from_a, from_b] = parts.map(|run| Tensor::column(run.collect()));
            columns.push(call.call1(&function, &mut [take(&a, from_a)?, take(&b, from_b)?])?);
        }
        concat(1, &columns, Joining::Brackets)?.reshaped(shape)
    }
);
