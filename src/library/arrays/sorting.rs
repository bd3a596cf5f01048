//! Putting elements and rows in order. Sorting is stable, and NaN counts as the largest number.

use super::along::{counted_from_one, lanes_back, lanes_first, take_along};
use crate::error::{Error, Result};
use crate::interp::{Call, Dim, Rest, convert_arg};
use crate::library::arguments::{dim_or_first, word_of};
use crate::ops::exact;

use crate::ops::order::{self, number_of};
use crate::value::parallel::{PIECE, for_pieces, vectorized};
use crate::value::{Index, Joining, Lanes, Shape, Tensor, Value, concat, memory, position_of};
use crate::{bail, builtins, ensure};

pub(super) fn check_sortable(who: &str, value: &Value) -> Result<()> {
    match value {
        _ if value.kind().is_arithmetic() || value.is_cellstr() => Ok(()),
        Value::Cell(_) => bail!("{who}: only cell arrays of character strings may be sorted"),
        _ => bail!("{who}: wrong type argument '{}'", value.type_name()),
    }
}

/// The keys, with each vector contiguous and changed by `each`.
fn for_vectors(
    value: &Value,
    lanes: Lanes,
    descending: bool,
    each: fn(&mut [u64]),
) -> Result<Tensor<u64>> {
    let mut keys = lanes_first(order::keys(value)?.into_vec(), lanes);
    if !keys.is_empty() {
        for_pieces(
            &mut keys,
            PIECE.next_multiple_of(lanes.len),
            &|_, vectors| {
                if descending {
                    vectors.iter_mut().for_each(|key| *key = !*key);
                }
                vectors.chunks_exact_mut(lanes.len).for_each(each);
            },
        );
    }
    Ok(Tensor::new(value.shape(), lanes_back(keys, lanes)))
}

/// For each place in the sorted array, where in its vector that element was.
fn sorted_order(value: &Value, lanes: Lanes, descending: bool) -> Result<Tensor<usize>> {
    if !descending && lanes.len == value.numel() && ascends(value) {
        return Tensor::generate(value.shape(), |at| at);
    }
    let order = for_vectors(value, lanes, descending, |keys| {
        if keys.is_sorted() {
            return keys.iter_mut().zip(0..).for_each(|(key, at)| *key = at);
        }
        let positions = order::sorted_positions(keys);
        keys.iter_mut()
            .zip(positions)
            .for_each(|(key, at)| *key = at as u64);
    })?;
    let positions = order.into_vec().into_iter().map(|at| at as usize);
    Ok(Tensor::new(value.shape(), positions.collect()))
}

/// Whether the keys of these numbers give them back exactly, as those of -0 and NA do not.
pub(super) fn keys_suffice(value: &Value) -> bool {
    let survives = |x: f64| !x.is_nan() & (x.to_bits() != (-0f64).to_bits());
    match value {
        Value::Double(xs) => vectorized(
            #[inline(always)]
            || xs.iter().fold(true, |all, &x| all & survives(x)),
        ),
        Value::Single(xs) => xs.iter().fold(true, |all, &x| all & survives(x.into())),
        Value::Logical(_) => true,
        _ => value.kind().is_integer() && !exact::is_wide(value.kind()),
    }
}

/// Whether this is a vector of doubles in ascending order, without NaN.
pub(super) fn ascends(value: &Value) -> bool {
    let rises = |xs: &[f64]| {
        xs.iter()
            .zip(&xs[1..])
            .fold(true, |all, (x, next)| all & (x <= next))
    };
    let parts_rise = |xs: &[f64]| {
        (0..xs.len())
            .step_by(256)
            .all(|start| rises(&xs[start..xs.len().min(start + 257)]))
    };
    matches!(value, Value::Double(xs) if xs.shape().is_vector() && parts_rise(xs))
}

/// The array with each vector along `dim` in order.
pub fn sorted(value: &Value, dim: usize, descending: bool) -> Result<Value> {
    let lanes = value.shape().lanes(dim);
    if !descending && ascends(value) {
        return Ok(value.clone());
    }
    if let (Value::Logical(truths), true) = (value, lanes.len == value.numel()) {
        let (len, count) = (truths.len(), Index::mask_count(truths));
        let is_true = |k| {
            if descending {
                k < count
            } else {
                k >= len - count
            }
        };
        return Ok(Tensor::generate(truths.shape(), is_true)?.into());
    }
    if !keys_suffice(value) {
        return take_along(value, lanes, &sorted_order(value, lanes, descending)?);
    }
    let keys = for_vectors(value, lanes, descending, order::sort_keys)?;
    let flip = if descending { u64::MAX } else { 0 };
    Value::from(keys.map_fast(move |key| number_of(key ^ flip))?).cast(value.kind())
}

fn is_descending(who: &str, word: &Value) -> Result<bool> {
    match word_of(word).as_deref() {
        Some("ascend") => Ok(false),
        Some("descend") => Ok(true),
        _ => bail!("{who}: MODE must be either \"ascend\" or \"descend\""),
    }
}

/// A key for each row, which compares the `columns` in turn; a negative column descends.
fn keys_of_rows(who: &str, value: &Value, columns: &[f64]) -> Result<Vec<u64>> {
    let shape = value.shape();
    ensure!(shape.is_matrix(), "{who}: needs a 2-D Matrix");
    let mut keys = memory::with_capacity(shape.rows().saturating_mul(columns.len().max(1)))?;
    for &column in columns {
        let Some(col) = position_of(column.abs()).filter(|&col| col < shape.cols()) else {
            bail!("{who}: all elements of C must be in the range [1, columns (A)]");
        };
        let items = match value.index(&[Index::All, Index::At(col)])? {
            Value::Cell(cells) if cells.iter().all(|cell| cell.is_scalar() && !cell.is_char()) => {
                concat(0, &cells, Joining::Brackets)?
            }
            items => items,
        };
        check_sortable(who, &items)?;
        keys.extend(
            order::keys(&items)?
                .iter()
                .map(|&key| if column < 0.0 { !key } else { key }),
        );
    }
    Ok(match columns {
        [_] => keys,
        _ => order::row_keys(&Tensor::new((shape.rows(), columns.len()), keys)),
    })
}

fn every_column(value: &Value) -> Vec<f64> {
    memory::demand::<f64>(value.shape().cols());
    (1..=value.shape().cols()).map(|col| col as f64).collect()
}

builtins!(
    /// [S, K] = sort (X)
    /// [S, K] = sort (X, DIM)
    /// [S, K] = sort (..., MODE)
    ///
    /// Sort numbers or strings along a dimension; MODE is "ascend" or "descend". K tells where
    /// each element was. Equal elements keep their order, and NaN counts as the largest.
    /// >> disp (sort ([3, 1, 2], "descend"))
    ///    3   2   1
    fn sort(
        call: &mut Call,
        value: Value,
        first: Option<Value>,
        second: Option<Value>,
    ) -> Result<(Value, Option<Value>)> {
        check_sortable("sort", &value)?;
        let (mut dim, mut descending) = (value.shape().first_non_singleton(), false);
        for arg in [first, second].into_iter().flatten() {
            match arg.as_f64().and_then(position_of) {
                _ if arg.is_char() => descending = is_descending("sort", &arg)?,
                Some(chosen) => dim = chosen,
                None => bail!("sort: DIM must be a positive scalar integer"),
            }
        }
        if call.nargout < 2 {
            return Ok((sorted(&value, dim, descending)?, None));
        }
        let lanes = value.shape().lanes(dim);
        let order = sorted_order(&value, lanes, descending)?;
        Ok((
            take_along(&value, lanes, &order)?,
            Some(counted_from_one(&order)),
        ))
    }

    /// [S, K] = sortrows (A)
    /// [S, K] = sortrows (A, C)
    /// [S, K] = sortrows (..., MODE)
    ///
    /// Sort the rows of A by the columns C in turn, or by all. A negative column descends, and so
    /// do all if MODE is "descend". K tells where each row was.
    /// >> disp (sortrows ([2, 1; 1, 9]))
    ///    1   9
    ///    2   1
    fn sortrows(value: Value, args: Rest) -> Result<(Value, Value)> {
        let (args, descending) = match &args[..] {
            [args @ .., word] if word.is_char() => (args, is_descending("sortrows", word)?),
            args => (args, false),
        };
        let mut columns = match args {
            [] => every_column(&value),
            [columns] if columns.shape().is_vector() && columns.kind().is_numeric() => {
                columns.to_tensor()?.into_vec()
            }
            [_] => bail!("sortrows: C must be a numeric vector"),
            _ => return Err(Error::usage()),
        };
        if descending {
            columns
                .iter_mut()
                .for_each(|column| *column = -column.abs());
        }
        let order = Tensor::column(order::sorted_positions(&keys_of_rows(
            "sortrows", &value, &columns,
        )?));
        let places = counted_from_one(&order);
        Ok((value.index_along(0, Index::listed(order))?, places))
    }

    /// TF = issorted (V)
    /// TF = issorted (V, MODE)
    /// TF = issorted (A, "rows", MODE)
    ///
    /// True if the vector, or the rows of the matrix, are in order. MODE is "ascend", "descend"
    /// or "either".
    /// >> issorted ([1, 2, 2])
    /// ans = 1
    fn issorted(value: Value, first: Option<String>, second: Option<String>) -> Result<bool> {
        let by_rows = first.as_deref() == Some("rows");
        check_sortable("issorted", &value)?;
        ensure!(
            by_rows || value.is_empty() || value.shape().is_vector(),
            "issorted: needs a vector"
        );
        if first.is_none() && ascends(&value) {
            return Ok(true);
        }
        let keys = match by_rows {
            true => keys_of_rows("issorted", &value, &every_column(&value))?,
            false => order::keys(&value)?.into_vec(),
        };
        let (rising, falling) = (keys.is_sorted(), keys.iter().rev().is_sorted());
        match (if by_rows { second } else { first })
            .map(|mode| mode.to_lowercase())
            .as_deref()
        {
            None | Some("ascend") => Ok(rising),
            Some("descend") => Ok(falling),
            Some("either" | "monotonic") => Ok(rising || falling),
            _ => bail!(
                "issorted: MODE must be \"ascend\", \"descend\", \"monotonic\", or \"either\""
            ),
        }
    }

    /// Y = nth_element (X, N)
    /// Y = nth_element (X, N, DIM)
    ///
    /// The elements that would stand at the indexes N if X were sorted along a dimension.
    /// >> nth_element ([9, 1, 5], 2)
    /// ans = 5
    fn nth_element(value: Value, ranks: Value, dim: Option<Dim>) -> Result<Value> {
        check_sortable("nth_element", &value)?;
        let shape: Shape = value.shape();
        let dim = dim_or_first(dim, &shape);
        let ranks: Tensor<f64> = convert_arg("nth_element", "N", ranks)?;
        let ranks = Index::new(&ranks.into(), 0, 1)?;
        ensure!(
            ranks.extent() <= shape.dim(dim),
            "nth_element: invalid element index"
        );
        shape.with_dim(dim, 0)?;
        if shape.dim(dim) == shape.numel() && ranks.count(0) == 1 && keys_suffice(&value) {
            let mut keys = order::keys(&value)?.into_vec();
            let (_, &mut key, _) = keys.select_nth_unstable(ranks.position(0));
            return Value::from(number_of(key)).cast(value.kind());
        }
        sorted(&value, dim, false)?.index_along(dim, ranks)
    }
);
