//! Random sparse matrices.

use super::building::length;
use crate::error::{Error, Result};
use crate::interp::Call;
use crate::value::{Csc, Tensor, Value};
use crate::{builtins, ensure};

/// `count` different positions below `total`, in ascending order.
fn random_positions(call: &mut Call, total: usize, count: usize) -> Result<Vec<usize>> {
    let chosen = call.call_builtin("randperm", &mut [total.into(), count.into()], 1)?;
    let mut positions = chosen[0]
        .to_tensor::<f64>()?
        .map(|&k| k as usize - 1)
        .into_vec();
    positions.sort_unstable();
    Ok(positions)
}

fn random_column(call: &mut Call, generator: &str, count: usize) -> Result<Tensor<f64>> {
    call.call_builtin(generator, &mut [count.into(), 1.0.into()], 1)?
        .swap_remove(0)
        .into_tensor()
}

/// Plane rotations of a diagonal matrix keep its singular values and add elements.
fn with_singular_values(
    call: &mut Call,
    rows: usize,
    cols: usize,
    count: usize,
    wanted: &[f64],
) -> Result<Value> {
    let len = rows.min(cols);
    ensure!(
        wanted.iter().all(|x| (0.0..=1.0).contains(x)) || wanted.len() > 1,
        "{}: RC must be between 0 and 1",
        call.name
    );
    let value = |k: usize| match wanted {
        [least] => least.powf(k as f64 / (len as f64 - 1.0).max(1.0)),
        _ => wanted.get(k).copied().unwrap_or(0.0),
    };
    let mut matrix = Value::from(Csc::from_ordered(
        rows,
        cols,
        (0..len).map(|k| (k, k, value(k))),
    )?);
    for _ in 0..20 * (rows + cols) {
        if matrix
            .as_sparse()
            .is_none_or(|sparse| sparse.nnz() >= count)
        {
            break;
        }
        for _ in 0..2 {
            let n = matrix.shape().rows();
            if let [i, j] = random_positions(call, n, n.min(2))?[..] {
                let (sin, cos) =
                    (random_column(call, "rand", 1)?[0] * std::f64::consts::TAU).sin_cos();
                let entries = (0..n).map(|k| (k, k, 1.0)).chain([
                    (i, i, cos),
                    (j, j, cos),
                    (i, j, sin),
                    (j, i, -sin),
                ]);
                let rotation = Csc::from_entries(n, n, entries, |_, later| later)?.into();
                matrix = crate::linalg::multiply(&rotation, None, &matrix, None)?;
            }
            matrix = matrix.transposed()?;
        }
    }
    Ok(matrix)
}

builtins!(
    /// S = sprand (m, n, density)
    /// S = sprand (m, n, density, rc)
    /// S = sprand (pattern)
    ///
    /// A sparse matrix of uniform random numbers, or with sprandn normal ones, in random places
    /// or those of a pattern. rc sets the reciprocal condition number, or the singular values.
    /// >> nnz (sprand (10, 10, 0.2))
    /// ans = 20
    #[names("sprand", "sprandn")]
    fn sprand(
        call: &mut Call,
        first: Value,
        cols: Option<usize>,
        density: Option<f64>,
        rc: Option<Tensor<f64>>,
    ) -> Result<Value> {
        let pattern = match (cols, density) {
            (None, _) => first.to_csc::<bool>()?.into_owned(),
            (_, None) => return Err(Error::usage()),
            (Some(cols), Some(density)) => {
                ensure!(
                    (0.0..=1.0).contains(&density),
                    "{}: density D must be between 0 and 1",
                    call.name
                );
                let rows = length(call.name, &first)?;
                let total = Csc::<bool>::begin(rows, cols).map(|_| rows * cols)?;
                let count = ((density * total as f64).round() as usize).min(total);
                if let Some(rc) = rc {
                    return with_singular_values(call, rows, cols, count, &rc);
                }
                let positions = random_positions(call, total, count)?;
                Csc::from_ordered(
                    rows,
                    cols,
                    positions.into_iter().map(|k| (k % rows, k / rows, true)),
                )?
            }
        };
        let generator = &call.name[2..];
        pattern.with_stored(&random_column(call, generator, pattern.values.len())?.into())
    }
);
