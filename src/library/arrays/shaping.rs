//! Changing the shape of an array, and joining arrays.

use super::constants::requested_shape;
use super::grids::tiled;
use crate::error::Result;
use crate::interp::{Call, Dim, Rest, convert_arg};
use crate::library::arguments::dim_or_first;
use crate::value::{Dims, Index, Joining, Shape, Tensor, Value, concat};
use crate::{bail, builtins, ensure};

/// The size in a call of `reshape`, where one length may be left as `[]`.
fn new_shape(numel: usize, args: &[Value]) -> Result<Shape> {
    let mut lengths: Vec<Option<f64>> = Vec::new();
    for arg in args {
        let numbers = arg.to_tensor::<f64>()?;
        ensure!(
            args.len() == 1 || numbers.len() <= 1,
            "reshape: SIZE must be a scalar or array of integers"
        );
        lengths.extend(numbers.iter().copied().map(Some));
        lengths.extend(numbers.is_empty().then_some(None));
    }
    ensure!(
        lengths.len() >= 2,
        "reshape: SIZE must have 2 or more dimensions"
    );
    ensure!(
        lengths.iter().flatten().all(|&len| len >= 0.0),
        "reshape: SIZE must be non-negative"
    );
    let mut dims: Dims = lengths
        .iter()
        .map(|len| len.unwrap_or(1.0) as usize)
        .collect();
    let mut unknown = (0..dims.len()).filter(|&dim| lengths[dim].is_none());
    if let Some(dim) = unknown.next() {
        ensure!(
            unknown.next().is_none(),
            "reshape: only a single dimension can be unknown"
        );
        let known = Shape::new(&dims).numel();
        ensure!(
            known == 0 || numel.is_multiple_of(known),
            "reshape: SIZE is not divisible by the product of known dimensions (= {known})"
        );
        dims[dim] = numel.checked_div(known).unwrap_or(0);
    }
    Ok(Shape::new(&dims))
}

fn permutation(who: &str, value: &Value, order: &[f64]) -> Result<Dims> {
    ensure!(
        order.len() >= value.shape().ndims(),
        "{who}: invalid permutation vector"
    );
    let mut dims = Dims::new();
    for &dim in order {
        ensure!(
            dim >= 1.0 && dim <= order.len() as f64 && dim.fract() == 0.0,
            "{who}: permutation vector contains an invalid element"
        );
        ensure!(
            !dims.contains(&(dim as usize - 1)),
            "{who}: permutation vector cannot contain identical elements"
        );
        dims.push(dim as usize - 1);
    }
    Ok(dims)
}

fn reordered(value: Value, order: &[usize]) -> Result<Value> {
    let sparse = value.is_sparse();
    super::along::sparse_if(sparse, value.permuted(order)?)
}

builtins!(
    /// B = reshape (A, M, N, ...)
    /// B = reshape (A, [M, N, ...])
    ///
    /// The elements of A, column by column, in another shape. One length may be [], and is then
    /// worked out.
    /// >> disp (reshape (1:6, 2, []))
    ///    1   3   5
    ///    2   4   6
    fn reshape(value: Value, first: Value, others: Rest) -> Result<Value> {
        let mut sizes = others.0;
        sizes.insert(0, first);
        let shape = new_shape(value.numel(), &sizes)?;
        value.reshaped(shape)
    }

    /// V = vec (A)
    /// V = vec (A, DIM)
    ///
    /// The elements of A as a column, or as a vector along dimension DIM.
    /// >> disp (vec ([1, 2; 3, 4], 2))
    ///    1   3   2   4
    fn vec(value: Value, dim: Option<Dim>) -> Result<Value> {
        let shape = Shape::SCALAR.with_dim(dim.map_or(0, |dim| dim.0), value.numel())?;
        value.reshaped(shape)
    }

    /// B = squeeze (A)
    ///
    /// A without its dimensions of length 1. A matrix stays as it is.
    /// >> disp (size (squeeze (ones (1, 2, 3))))
    ///    2   3
    fn squeeze(value: Value) -> Result<Value> {
        if value.shape().is_matrix() {
            return Ok(value);
        }
        let dims: Dims = value
            .shape()
            .iter()
            .copied()
            .filter(|&len| len != 1)
            .collect();
        value.reshaped(Shape::new(&dims))
    }

    /// B = permute (A, ORDER)
    ///
    /// Reorder the dimensions of A: dimension k of B is dimension ORDER(k) of A.
    /// >> disp (size (permute (ones (2, 3, 4), [3, 1, 2])))
    ///    4   2   3
    fn permute(value: Value, order: Tensor<f64>) -> Result<Value> {
        let order = permutation("permute", &value, &order)?;
        reordered(value, &order)
    }

    /// A = ipermute (B, ORDER)
    ///
    /// Undo permute (A, ORDER).
    /// >> disp (size (ipermute (ones (4, 2, 3), [3, 1, 2])))
    ///    2   3   4
    fn ipermute(value: Value, order: Tensor<f64>) -> Result<Value> {
        let order = permutation("ipermute", &value, &order)?;
        let mut inverse = order.clone();
        order
            .iter()
            .enumerate()
            .for_each(|(k, &dim)| inverse[dim] = k);
        reordered(value, &inverse)
    }

    /// B = shiftdim (A, N)
    /// [B, N] = shiftdim (A)
    ///
    /// Move the first N dimensions of A to the end, or for negative N put dimensions of length 1
    /// in front. Without N, remove those that are in front.
    /// >> disp (size (shiftdim (ones (2, 3, 4), 1)))
    ///    3   4   2
    fn shiftdim(value: Value, shift: Option<isize>) -> Result<(Value, f64)> {
        let shape = value.shape();
        let shift = shift.unwrap_or(shape.first_non_singleton() as isize);
        let shifted = if shift < 0 {
            let mut dims = Shape::SCALAR
                .with_dim(shift.unsigned_abs(), 0)?
                .folded(shift.unsigned_abs());
            dims.fill(1);
            dims.extend_from_slice(&shape);
            value.reshaped(Shape::new(&dims))?
        } else {
            let mut order: Dims = (0..shape.ndims()).collect();
            order.rotate_left(shift as usize % shape.ndims());
            reordered(value, &order)?
        };
        Ok((shifted, shift as f64))
    }

    /// B = resize (A, N)
    /// B = resize (A, M, N, ...)
    /// B = resize (A, [M, N, ...])
    ///
    /// Cut A or pad it with zeros to another size. Each element keeps its subscripts.
    /// >> disp (resize ([1, 2; 3, 4], 1, 3))
    ///    1   2   0
    fn resize(value: Value, first: Value, others: Rest) -> Result<Value> {
        let mut sizes = others.0;
        sizes.insert(0, first);
        value.resized(requested_shape("resize", &sizes)?)
    }

    /// B = postpad (A, N)
    /// B = prepad (A, N)
    /// B = postpad (A, N, FILL, DIM)
    ///
    /// Bring A to length N along a dimension, by cutting it or by adding FILL, which is 0 by
    /// default. postpad changes the end and prepad the start.
    /// >> disp (postpad ([1, 2], 4))
    ///    1   2   0   0
    #[names("postpad", "prepad")]
    fn pad(
        call: &mut Call,
        value: Value,
        len: Value,
        fill: Option<Value>,
        dim: Option<Dim>,
    ) -> Result<Value> {
        let (who, shape) = (call.name, value.shape());
        let len: usize = convert_arg(who, "N", len)?;
        let dim = dim_or_first(dim, &shape);
        let (old, at_end) = (shape.dim(dim), who == "postpad");
        if len == old {
            return Ok(value);
        }
        let added = shape.with_dim(dim, len.saturating_sub(old))?;
        if len < old {
            return value.index_along(dim, Index::span(if at_end { 0 } else { old - len }, len));
        }
        let fill = fill
            .filter(|fill| !fill.is_empty())
            .unwrap_or_else(|| match value.kind() {
                crate::value::Kind::Logical => false.into(),
                _ => 0.0.into(),
            });
        ensure!(
            fill.is_scalar(),
            "{who}: third argument must be empty or a scalar"
        );
        let padding = tiled(fill, &added)?;
        concat(
            dim,
            &if at_end {
                [value, padding]
            } else {
                [padding, value]
            },
            Joining::Cat,
        )
    }

    /// C = cat (DIM, A, B, ...)
    ///
    /// Join arrays along dimension DIM.
    /// >> disp (size (cat (3, [1, 2], [3, 4])))
    ///    1   2   2
    fn cat(dim: Value, parts: Rest) -> Result<Value> {
        let Ok(Dim(dim)) = convert_arg("cat", "DIM", dim) else {
            bail!("cat: DIM must be a valid dimension");
        };
        concat(dim, &parts, Joining::Cat)
    }

    /// C = horzcat (A, B, ...)
    ///
    /// Join arrays side by side, as [A, B, ...] does.
    /// >> disp (horzcat (1, [2, 3]))
    ///    1   2   3
    fn horzcat(parts: Rest) -> Result<Value> {
        concat(1, &parts, Joining::Sides)
    }

    /// C = vertcat (A, B, ...)
    ///
    /// Join arrays one below the other, as [A; B; ...] does.
    /// >> disp (vertcat (1, 2))
    ///    1
    ///    2
    fn vertcat(parts: Rest) -> Result<Value> {
        concat(0, &parts, Joining::Sides)
    }
);
