//! What the rest of the library does with a sparse argument.
//!
//! Functions that only move elements keep them sparse by themselves, and all others see a dense
//! copy. Here the common ones avoid that copy, and results that Octave keeps sparse stay sparse.

use smallvec::smallvec;

use crate::error::Result;
use crate::interp::{Call, NativeFn};
use crate::ops::{self, elementwise};
use crate::syntax::BinaryOp;
use crate::value::{Csc, Index, Joining, Sparse, SparseElement, Tensor, Value};
use crate::value::{Values, concat};
use crate::with_csc;

#[rustfmt::skip]
const ELEMENTWISE: &[&str] = &[
    "abs", "acos", "acosh", "angle", "arg", "asin", "asinh", "atan", "atanh", "cbrt", "ceil", "conj",
    "cos", "cosh", "deg2rad", "erf", "erfc", "erfcinv", "erfinv", "exp", "expm1", "fix", "floor",
    "gamma", "gammaln", "imag", "isfinite", "isinf", "isna", "isnan", "lgamma", "log", "log10",
    "log1p", "log2", "logical", "rad2deg", "real", "round", "sign", "sin", "sinh", "sqrt", "tan",
    "tanh",
];

const PAIRWISE: &[&str] = &[
    "atan2", "gcd", "hypot", "lcm", "max", "min", "mod", "rem", "xor",
];

/// Reductions that the order of the elements and the number of zeros make no difference to.
const REDUCTIONS: &[&str] = &["all", "any", "max", "min", "prod", "sum", "sumsq"];

/// Computed on a dense copy.
#[rustfmt::skip]
const SPARSE_RESULTS: &[&str] = &[
    "acosd", "acot", "acsc", "asec", "asind", "atand", "bitand", "bitor", "bitxor", "blkdiag",
    "bounds", "center", "circshift", "complex", "cosd", "cot", "coth", "csc", "cumprod", "cumsum",
    "diag", "diff", "flip", "fliplr", "flipud", "iqr", "mad", "mean", "meansq", "mode", "normalize",
    "postpad", "pow2", "prepad", "range", "repelem", "repmat", "resize", "rot90", "sec", "sech",
    "sind", "sort", "sortrows", "squeeze", "std", "tand", "tril", "triu", "var", "vec",
];

/// Runs a library function that has at least one sparse argument.
pub fn call_with_sparse(
    run: NativeFn,
    call: &mut Call,
    args: &mut [Value],
    results: &mut Values,
) -> Result<()> {
    let name = call.name;
    if let Some(found) = without_dense_copy(run, call, args)? {
        results.extend(found);
        return Ok(());
    }
    let is_pairwise = PAIRWISE.contains(&name) || name == "complex" || name.starts_with("bit");
    let stays_sparse = (args[0].is_sparse() || is_pairwise || name == "blkdiag")
        && [ELEMENTWISE, PAIRWISE, REDUCTIONS, SPARSE_RESULTS]
            .iter()
            .any(|names| names.contains(&name));
    let first = results.len();
    run(call, args, results)?;
    let count = if matches!(name, "bounds" | "log2" | "mode" | "std" | "var") {
        2
    } else {
        1
    };
    for result in results[first..]
        .iter_mut()
        .take(count)
        .filter(|_| stays_sparse)
    {
        *result = std::mem::take(result).into_sparse()?;
    }
    Ok(())
}

fn without_dense_copy(run: NativeFn, call: &mut Call, args: &[Value]) -> Result<Option<Values>> {
    let (name, nargout) = (call.name, call.nargout);
    let mut dense = |mut args: Values| {
        let mut results = Values::new();
        run(call, &mut args, &mut results).map(|()| results)
    };
    if let ([a, b], true) = (args, PAIRWISE.contains(&name) && nargout < 2) {
        let mut apply = |a, b| Ok(dense(smallvec![a, b])?.swap_remove(0));
        return Ok(Some(smallvec![ops::sparse::combine(
            a.clone(),
            b.clone(),
            &mut apply
        )?]));
    }
    let [matrix @ Value::Sparse(sparse), rest @ ..] = args else {
        return Ok(None);
    };
    let result = match (name, rest) {
        (_, []) if ELEMENTWISE.contains(&name) && nargout < 2 => {
            ops::sparse::map(sparse, &mut |x| Ok(dense(smallvec![x])?.swap_remove(0)))?
        }
        ("nnz", []) => sparse.nnz().into(),
        ("find", []) => return with_csc!(&**sparse, |csc| find(csc, nargout)).map(Some),
        ("isequal", [other @ Value::Sparse(_)]) => {
            let differences = || elementwise(BinaryOp::Ne, matrix.clone(), other.clone());
            (matrix.shape() == other.shape() && differences()?.to_csc::<bool>()?.values.is_empty())
                .into()
        }
        ("isdiag" | "istril" | "istriu", []) => {
            let (below, above) = with_csc!(&**sparse, |csc| crate::linalg::sparse::bandwidths(csc));
            ((below == 0 || name == "istril") && (above == 0 || name == "istriu")).into()
        }
        ("diag" | "tril" | "triu", [] | [_]) if let Some(k) = whole_or(rest.first(), 0) => {
            with_csc!(&**sparse, |csc| part(name, csc, k)?)
        }
        ("repmat", _) if let Some(copies) = tiling(rest) => tiled(matrix, copies)?,
        _ if matrix.is_empty() => return Ok(None),
        ("mean", _) if let Some(dim) = reduced_dimension(name, matrix, rest) => {
            let total = call
                .call_builtin("sum", &mut [matrix.clone(), (dim + 1).into()], 1)?
                .swap_remove(0);
            elementwise(BinaryOp::Div, total, matrix.shape().dim(dim).into())?
        }
        _ if REDUCTIONS.contains(&name)
            && let Some(dim) = reduced_dimension(name, matrix, rest) =>
        {
            return reduce(name, sparse, dim, &mut dense).map(Some);
        }
        _ => return Ok(None),
    };
    Ok(Some(smallvec![result]))
}

fn whole_or(value: Option<&Value>, otherwise: isize) -> Option<isize> {
    let whole = |value: &Value| {
        value
            .as_f64()
            .filter(|x| x.fract() == 0.0 && !value.is_char())
    };
    value.map_or(Some(otherwise), |value| whole(value).map(|x| x as isize))
}

fn find<T: SparseElement>(a: &Csc<T>, nargout: usize) -> Result<Values> {
    let count = a.values.len();
    let shape = match (a.rows, a.cols()) {
        (0, 0) => (0, 0),
        (1, 1) => (count, count),
        (1, _) => (1, count),
        _ => (count, 1),
    };
    let listed = |place: fn(usize, usize, usize) -> usize| {
        let places = a
            .entries()
            .map(|(i, j, _)| place(i, j, a.rows) as f64 + 1.0);
        Value::from(Tensor::new(shape, places.collect()))
    };
    Ok(match nargout {
        0 | 1 => smallvec![listed(|i, j, rows| i + j * rows)],
        _ => smallvec![
            listed(|i, _, _| i),
            listed(|_, j, _| j),
            Tensor::new(shape, a.values.clone()).into()
        ],
    })
}

/// `diag`, `tril` or `triu`.
fn part<T: SparseElement>(name: &str, a: &Csc<T>, k: isize) -> Result<Value> {
    let (top, left) = if k < 0 {
        (k.unsigned_abs(), 0)
    } else {
        (0, k as usize)
    };
    let offset = |i: usize, j: usize| j as isize - i as isize;
    Ok(Value::from(match name {
        "tril" => a.map_entries(|i, j, x| if offset(i, j) <= k { x } else { T::default() }),
        "triu" => a.map_entries(|i, j, x| if offset(i, j) >= k { x } else { T::default() }),
        _ if a.shape().is_vector() => {
            let n = a.shape().numel().saturating_add(top + left);
            Csc::from_ordered(
                n,
                n,
                a.entries().map(|(i, j, x)| (top + i + j, left + i + j, x)),
            )?
        }
        _ if *a.shape() == [0, 0] => a.clone(),
        _ => {
            let len = a
                .rows
                .saturating_sub(top)
                .min(a.cols().saturating_sub(left));
            Csc::from_ordered(len, 1, (0..len).map(|k| (k, 0, a.get(top + k, left + k))))?
        }
    }))
}

fn tiling(counts: &[Value]) -> Option<[usize; 2]> {
    let count = |value| whole_or(Some(value), 0).map(|n| n.max(0) as usize);
    match counts {
        [both] => count(both).map(|n| [n, n]),
        [down, across] => Some([count(down)?, count(across)?]),
        _ => None,
    }
}

fn tiled(matrix: &Value, copies: [usize; 2]) -> Result<Value> {
    let cycle = |dim: usize| {
        let len = matrix.shape().dim(dim);
        Tensor::generate((1, len.saturating_mul(copies[dim])), |k| k % len).map(Index::listed)
    };
    matrix.index(&[cycle(0)?, cycle(1)?])
}

fn reduced_dimension(name: &str, matrix: &Value, rest: &[Value]) -> Option<usize> {
    let given = match (name, rest) {
        (_, []) => return Some(matrix.shape().first_non_singleton()),
        ("max" | "min", [nothing, dim]) if nothing.is_empty() => dim,
        ("max" | "min", _) => return None,
        (_, [dim]) => dim,
        _ => return None,
    };
    whole_or(Some(given), 0)
        .filter(|dim| (1..=2).contains(dim))
        .map(|dim| dim as usize - 1)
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
