//! Finding elements, and converting between subscripts and linear indexes.

use super::along::{counted_from_one, take};
use super::sets::comparable;
use super::sorting::check_sortable;
use crate::error::{Error, Result};
use crate::interp::{Call, Rest, convert_arg};
use crate::library::arguments::check_arithmetic;
use crate::ops::broadcast::{Operand, zip_fast};
use crate::ops::order;
use crate::value::parallel::vectorized;
use crate::value::{Dims, Index, Joining, Shape, Tensor, Value, Values, concat};
use crate::{bail, builtins, ensure};

/// The linear positions of the first or last `limit` elements that are not zero.
fn nonzero_positions(value: &Value, limit: usize, from_end: bool) -> Result<Vec<usize>> {
    if let Some(sparse) = value.as_sparse() {
        let mut positions = sparse.positions();
        let dropped = positions.len().saturating_sub(limit);
        positions.drain(if from_end {
            0..dropped
        } else {
            positions.len() - dropped..positions.len()
        });
        return Ok(positions);
    }
    let mask = value.to_tensor::<bool>()?;
    let found = memchr::memchr_iter(1, bytemuck::cast_slice(&mask));
    Ok(match from_end {
        _ if limit >= mask.len() => Index::mask_positions(&mask),
        false => found.take(limit).collect(),
        true => {
            let mut positions: Vec<usize> = found.rev().take(limit).collect();
            positions.reverse();
            positions
        }
    })
}

fn dimensions(who: &str, dims: &[f64]) -> Result<Shape> {
    ensure!(
        !dims.is_empty() && dims.iter().all(|&len| len >= 0.0 && len.fract() == 0.0),
        "{who}: dimension vector DIMS must contain integers"
    );
    Ok(Shape::new(
        &dims.iter().map(|&len| len as usize).collect::<Dims>(),
    ))
}

/// The keys of a table and of what is looked up in it, on one scale.
fn lookup_keys(table: Value, queries: Value) -> Result<(Vec<u64>, Tensor<u64>)> {
    let (table, queries) = comparable("lookup", table, queries)?;
    let (len, shape) = (table.numel(), queries.shape());
    let column = |value: Value| value.index(&[Index::All]);
    let joined = concat(0, &[column(table)?, column(queries)?], Joining::Brackets)?;
    check_sortable("lookup", &joined)?;
    let mut keys = order::keys(&joined)?.into_vec();
    if len > 1 && keys[0] > keys[len - 1] {
        keys.iter_mut().for_each(|key| *key = !*key);
    }
    let queries = Tensor::new(shape, keys.split_off(len));
    Ok((keys, queries))
}

builtins!(
    /// K = find (X)
    /// K = find (X, N)
    /// K = find (X, N, "last")
    /// [ROW, COL, V] = find (...)
    ///
    /// The indexes of the elements that are not zero, or of the first or last N of them. With more
    /// outputs, their rows, columns and values.
    /// >> disp (find ([0, 5, 0, 7]))
    ///    2   4
    fn find(
        call: &mut Call,
        value: Value,
        limit: Option<f64>,
        direction: Option<String>,
    ) -> Result<Values> {
        check_arithmetic("find", &[&value])?;
        ensure!(
            limit.is_none_or(|n| n >= 0.0 && n == n.trunc()),
            "find: N must be a non-negative integer"
        );
        let from_end = match direction.as_deref() {
            None | Some("first") => false,
            Some("last") => true,
            _ => bail!("find: DIRECTION must be \"first\" or \"last\""),
        };
        let positions =
            nonzero_positions(&value, limit.map_or(usize::MAX, |n| n as usize), from_end)?;
        let (full, count) = (value.shape(), positions.len());
        let shape = match *full {
            [1, 1] => Shape::matrix(count, count),
            [1, _] => Shape::matrix(1, count),
            [0, ..] if full[1..].contains(&0) => Shape::EMPTY,
            _ => Shape::matrix(count, 1),
        };
        if call.nargout < 2 {
            let indexes = positions.into_iter().map(|at| (at + 1) as i64 as f64);
            let indexes = vectorized(
                #[inline(always)]
                || indexes.collect(),
            );
            return Ok(smallvec::smallvec![Tensor::new(shape, indexes).into()]);
        }
        // The positions ascend, so most columns are found without a division.
        let (rows, mut col) = (full.rows(), 0usize);
        let cols = Tensor::generate(&shape, |k| {
            if positions[k] >= (col + 2).saturating_mul(rows) {
                col = positions[k] / rows;
            }
            col += usize::from(positions[k] >= (col + 1) * rows);
            col
        })?;
        let places = Tensor::generate(&shape, |k| {
            (positions[k] - cols[k] * rows + 1) as i64 as f64
        })?;
        let mut results: Values = smallvec::smallvec![places.into(), counted_from_one(&cols)];
        if call.nargout > 2 {
            results.push(match value.as_sparse() {
                Some(sparse) if sparse.nnz() == count => sparse.stored().reshaped(shape)?,
                _ => take(&value, Tensor::new(shape, positions))?.into_dense()?,
            });
        }
        Ok(results)
    }

    /// N = nnz (X)
    ///
    /// The number of elements that are not zero.
    /// >> nnz ([0, 5, 0, 7])
    /// ans = 2
    fn nnz(value: Value) -> Result<usize> {
        check_arithmetic("nnz", &[&value])?;
        Ok(match value.as_sparse() {
            Some(sparse) => sparse.nnz(),
            None => Index::mask_count(&value.into_tensor()?),
        })
    }

    /// K = lookup (TABLE, Y)
    /// K = lookup (TABLE, Y, OPTIONS)
    ///
    /// For each Y, how many entries of the sorted TABLE come before it or equal it. The letters of
    /// OPTIONS: "m" gives 0 unless Y is in the table, "b" tells just whether it is, "l" makes the
    /// result at least 1, and "r" at most numel (TABLE) - 1.
    /// >> lookup ([10, 20, 30], 25)
    /// ans = 2
    fn lookup(table: Value, queries: Value, options: Option<String>) -> Result<Value> {
        let options = options.unwrap_or_default();
        if let Some(unknown) = options.chars().find(|&letter| !"mblr".contains(letter)) {
            bail!("lookup: unrecognized option: {unknown}");
        }
        let [matched, boolean, left, right] =
            ['m', 'b', 'l', 'r'].map(|letter| options.contains(letter));
        ensure!(
            !(matched || boolean) || options.len() == 1,
            "lookup: m and b cannot be combined with other options"
        );
        let most = table.numel().saturating_sub(usize::from(right));
        if let (Value::Double(table), Value::Double(_) | Value::Num(_), false) =
            (&table, &queries, matched || boolean)
            && matches!(**table, [first, .., last] if first < last)
        {
            let (table, least): (&[f64], _) = (table, usize::from(left));
            let place = |x: f64| order::count_up_to(table, x).min(most).max(least) as f64;
            return Ok(queries.to_tensor()?.map_costly(place)?.into());
        }
        let (table, queries) = lookup_keys(table, queries)?;
        let place = |key: &u64| match table.partition_point(|entry| entry <= key) {
            count if (matched || boolean) && (count == 0 || table[count - 1] != *key) => 0.0,
            count => count.min(most).max(usize::from(left)) as f64,
        };
        let places = Value::from(queries.map_costly(|key| place(&key))?);
        Ok(if boolean {
            places.to_logical()?.into()
        } else {
            places
        })
    }

    /// K = sub2ind (DIMS, I, J, ...)
    ///
    /// The linear indexes of the subscripts I, J, ... in an array of size DIMS.
    /// >> sub2ind ([3, 3], 2, 3)
    /// ans = 8
    fn sub2ind(dims: Tensor<f64>, subscripts: Rest) -> Result<Value> {
        let array = dimensions("sub2ind", &dims)?;
        let shape = subscripts.first().ok_or_else(Error::usage)?.shape();
        for subscript in subscripts.iter() {
            ensure!(
                subscript.kind().is_numeric(),
                "sub2ind: subscripts must be numeric"
            );
            ensure!(
                subscript.shape() == shape,
                "sub2ind: all subscripts must be of the same size"
            );
        }
        let (lengths, mut linear) = (array.folded(subscripts.len()), Operand::One([1.0]));
        for (subscript, &len) in subscripts.iter().zip(&lengths).rev() {
            let len = len as f64;
            let step = move |outer: f64, k: f64| match (k >= 1.0) & (k <= len) & (k == k.trunc()) {
                true => (outer - 1.0) * len + k,
                false => f64::NAN,
            };
            linear = Operand::Many(zip_fast(
                "",
                &linear,
                &Operand::new(subscript.clone())?,
                step,
            )?);
        }
        let is_complex = subscripts
            .iter()
            .any(|subscript| subscript.kind().is_complex());
        if is_complex || linear.iter().fold(false, |lost, at| lost | at.is_nan()) {
            // Indexing words the error.
            Index::result_shape(&Index::parse_all(&subscripts)?, &array)?;
        }
        Ok(linear.into_tensor().into())
    }

    /// [I, J, ...] = ind2sub (DIMS, K)
    ///
    /// The subscripts of the linear indexes K in an array of size DIMS.
    /// >> [row, col] = ind2sub ([3, 3], 8)
    /// row = 2
    /// col = 3
    fn ind2sub(call: &mut Call, dims: Tensor<f64>, linear: Value) -> Result<Values> {
        let array = dimensions("ind2sub", &dims)?;
        let linear: Tensor<f64> = convert_arg("ind2sub", "K", linear)?;
        let index = Index::new(&linear.clone().into(), 0, 1)
            .map_err(|error| Error::new(format!("ind2sub: invalid index {error}")))?;
        let (mut rest, mut results) = (
            Tensor::generate(linear.shape(), |k| index.position(k))?,
            Values::new(),
        );
        for dim in 0..call.nargout.saturating_sub(1) {
            let len = array.dim(dim).max(1);
            results.push(counted_from_one(&rest.map_costly(|at| at % len)?));
            rest = rest.map_costly(|at| at / len)?;
        }
        results.push(counted_from_one(&rest));
        Ok(results)
    }
);
