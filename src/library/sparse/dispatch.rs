//! What the rest of the library does with a sparse argument.
//!
//! Many functions know sparse matrices themselves, and all others see a dense copy. Here the
//! remaining reductions avoid that copy, and results that Octave keeps sparse stay sparse.

use smallvec::smallvec;

use crate::error::Result;
use crate::interp::{Call, NativeFn};
use crate::ops::elementwise;
use crate::syntax::BinaryOp;
use crate::value::{Csc, Joining, Sparse, SparseElement, Tensor, Value, Values, concat};
use crate::with_csc;

/// Reductions that the order of the elements and the number of zeros make no difference to.
const REDUCTIONS: &[&str] = &["all", "max", "min", "prod"];

/// Functions whose first result is sparse if their first argument is.
#[rustfmt::skip]
const SPARSE_RESULTS: &[&str] = &[
    "beta", "betaln", "gammaln", "gcd", "hsv2rgb", "lgamma", "rgb2hsv", "unwrap",
];

/// Functions whose first result is full, although they find it by moving elements.
#[rustfmt::skip]
const FULL_RESULTS: &[&str] = &[
    "center", "cummax", "cummin", "intersect", "median", "normalize", "nth_element", "perms",
    "setxor", "union", "unique",
];

/// Runs a library function that has at least one sparse argument.
pub fn call_with_sparse(
    run: NativeFn,
    call: &mut Call,
    args: &mut [Value],
    results: &mut Values,
) -> Result<()> {
    let (name, first) = (call.name, results.len());
    let [matrix @ Value::Sparse(sparse), rest @ ..] = &*args else {
        return run(call, args, results);
    };
    match reduced_dimension(name, matrix, rest).filter(|_| !matrix.is_empty()) {
        Some(dim) if name == "mean" => {
            let total = call
                .call_builtin("sum", &mut [matrix.clone(), (dim + 1).into()], 1)?
                .swap_remove(0);
            results.push(elementwise(
                BinaryOp::Div,
                total,
                matrix.shape().dim(dim).into(),
            )?);
        }
        Some(dim) if REDUCTIONS.contains(&name) => {
            results.extend(reduce(name, sparse, dim, &mut |mut args| {
                let mut results = Values::new();
                run(call, &mut args, &mut results).map(|()| results)
            })?);
        }
        _ => run(call, args, results)?,
    }
    match results.get_mut(first) {
        Some(result) if REDUCTIONS.contains(&name) || SPARSE_RESULTS.contains(&name) => {
            *result = std::mem::take(result).into_sparse()?;
        }
        Some(result) if FULL_RESULTS.contains(&name) => {
            *result = std::mem::take(result).into_dense()?
        }
        _ => {}
    }
    Ok(())
}

fn reduced_dimension(name: &str, matrix: &Value, rest: &[Value]) -> Option<usize> {
    let given = match (name, rest) {
        (_, []) => return Some(matrix.shape().first_non_singleton()),
        ("max" | "min", [nothing, dim]) if nothing.is_empty() => dim,
        ("max" | "min", _) => return None,
        (_, [dim]) => dim,
        _ => return None,
    };
    [1.0, 2.0]
        .into_iter()
        .position(|dim| given.as_f64() == Some(dim))
}

type Dense<'a> = &'a mut dyn FnMut(Values) -> Result<Values>;

fn reduce(name: &str, sparse: &Sparse, dim: usize, dense: Dense) -> Result<Values> {
    let mut along_columns = |block: Value| {
        dense(match name {
            "max" | "min" => smallvec![block, Value::empty(), 1.0.into()],
            _ => smallvec![block, 1.0.into()],
        })
    };
    with_csc!(sparse, |csc| match dim {
        0 => reduce_columns(csc, &mut along_columns),
        _ => reduce_columns(&csc.transposed()?, &mut along_columns)?
            .into_iter()
            .map(Value::transposed)
            .collect(),
    })
}

/// Packs each column's stored elements above at least one zero, if it has any, and reduces
/// blocks of such short columns. A second result is taken for positions, and mapped back.
fn reduce_columns<T: SparseElement>(
    a: &Csc<T>,
    f: &mut dyn FnMut(Value) -> Result<Values>,
) -> Result<Values> {
    const BLOCK: usize = 1 << 16;
    let needed = |col: usize| (a.span(col).len() + 1).min(a.rows);
    let (mut parts, mut places, mut start) = (Vec::new(), Vec::new(), 0);
    while start < a.cols() {
        let (mut end, mut height) = (start + 1, needed(start));
        while end < a.cols() && height.max(needed(end)) * (end + 1 - start) <= BLOCK {
            (height, end) = (height.max(needed(end)), end + 1);
        }
        let packed = |i, j| {
            a.values[a.span(start + j)]
                .get(i)
                .copied()
                .unwrap_or_default()
        };
        let results = f(Tensor::from_fn(height, end - start, packed)?.into())?;
        parts.push(results[0].clone().into_sparse()?);
        let found = results
            .get(1)
            .map_or(Ok(Tensor::empty()), Value::to_tensor::<f64>)?;
        places.extend(found.iter().zip(start..).map(|(&place, col)| {
            let rows = &a.row_indexes[a.span(col)];
            let first_zero = || {
                rows.iter()
                    .zip(0..)
                    .take_while(|&(&row, k)| row == k)
                    .count()
            };
            rows.get(place as usize - 1)
                .copied()
                .unwrap_or_else(first_zero) as f64
                + 1.0
        }));
        start = end;
    }
    Ok(smallvec![
        concat(1, &parts, Joining::Cat)?,
        Tensor::row(places).into()
    ])
}
