//! Asking about the size of a value.

use crate::error::Result;
use crate::interp::{Call, Rest};
use crate::value::{Index, Shape, Tensor, Value, Values};
use crate::{bail, builtins, ensure};

/// The lengths of the dimensions that `size (A, ...)` asks for.
fn chosen_lengths(value: &Value, dims: &[Value]) -> Result<Vec<f64>> {
    let shape = value.shape();
    let mut lengths = Vec::with_capacity(dims.len());
    for arg in dims {
        ensure!(
            dims.len() == 1 || arg.is_scalar(),
            "size: all arguments must be scalar integers"
        );
        for &dim in arg.to_tensor::<f64>()?.iter() {
            ensure!(dim.fract() == 0.0, "size: DIM must be a positive integer");
            ensure!(
                dim >= 1.0,
                "size: requested dimension DIM (= {dim}) out of range"
            );
            lengths.push(shape.dim(dim as usize - 1) as f64);
        }
    }
    Ok(lengths)
}

builtins!(
    /// SZ = size (A)
    /// N = size (A, DIM, ...)
    /// [ROWS, COLS, ...] = size (...)
    ///
    /// The length of each dimension of A, or of the chosen ones. With fewer outputs than
    /// dimensions, the last output is the product of the remaining lengths.
    /// >> size (ones (2, 3), 2)
    /// ans = 3
    fn size(call: &mut Call, value: Value, dims: Rest) -> Result<Values> {
        let shape = value.shape();
        let lengths = match (&dims[..], call.nargout) {
            (&[Value::Num(dim)], 0 | 1) if let Some(dim) = crate::value::position_of(dim) => {
                return Ok(smallvec::smallvec![shape.dim(dim).into()]);
            }
            ([], 0 | 1) => shape.iter().map(|&len| len as f64).collect(),
            ([], count) => return Ok(shape.folded(count).into_iter().map(Value::from).collect()),
            (dims, _) => chosen_lengths(&value, dims)?,
        };
        match call.nargout {
            0 | 1 => Ok(smallvec::smallvec![Tensor::row(lengths).into()]),
            count if count <= lengths.len() => Ok(lengths.into_iter().map(Value::from).collect()),
            _ => bail!(
                "size: nargout > {} while requesting {0} dimensions",
                lengths.len()
            ),
        }
    }

    /// N = numel (A)
    /// N = numel (A, INDEX, ...)
    ///
    /// The number of elements of A, or of A(INDEX, ...).
    /// >> numel (ones (2, 3))
    /// ans = 6
    fn numel(value: Value, indexes: Rest) -> Result<f64> {
        let shape = match value {
            // A map is one object, although its size counts its keys.
            Value::Object(ref map) if map.has_method("keys") => Shape::SCALAR,
            _ => value.shape(),
        };
        if indexes.is_empty() {
            return Ok(shape.iter().map(|&len| len as f64).product());
        }
        let count = |(dim, index): (usize, &Value)| match Index::new(index, 0, 1) {
            Ok(Index::All) => shape.folded_dim(dim, indexes.len()) as f64,
            _ => index.numel() as f64,
        };
        Ok(indexes.iter().enumerate().map(count).product())
    }

    /// N = length (A)
    ///
    /// The length of the longest dimension of A, or 0 if A is empty.
    /// >> length (ones (2, 3))
    /// ans = 3
    fn length(value: Value) -> Result<usize> {
        let shape = value.shape();
        Ok(if shape.contains(&0) {
            0
        } else {
            shape.iter().copied().max().unwrap_or(0)
        })
    }

    /// N = ndims (A)
    ///
    /// The number of dimensions of A, which is at least 2.
    /// >> ndims (ones (2, 3, 4))
    /// ans = 3
    fn ndims(value: Value) -> Result<usize> {
        Ok(value.shape().ndims())
    }

    /// N = rows (A)
    ///
    /// The number of rows of A.
    /// >> rows (ones (2, 3))
    /// ans = 2
    #[names("rows", "height")]
    fn rows(value: Value) -> Result<usize> {
        Ok(value.shape().rows())
    }

    /// N = columns (A)
    ///
    /// The number of columns of A.
    /// >> columns (ones (2, 3))
    /// ans = 3
    #[names("columns", "width")]
    fn columns(value: Value) -> Result<usize> {
        Ok(value.shape().cols())
    }

    /// TF = isempty (A)
    ///
    /// True if A has no elements.
    /// >> isempty (zeros (0, 3))
    /// ans = 1
    fn isempty(value: Value) -> Result<bool> {
        Ok(value.is_empty())
    }

    /// TF = isscalar (A)
    ///
    /// True if A is 1x1.
    /// >> isscalar ([1, 2])
    /// ans = 0
    fn isscalar(value: Value) -> Result<bool> {
        Ok(value.is_scalar())
    }

    /// TF = isvector (A)
    ///
    /// True if A is 1xN or Nx1.
    /// >> isvector ([1; 2])
    /// ans = 1
    fn isvector(value: Value) -> Result<bool> {
        Ok(value.shape().is_vector())
    }

    /// TF = isrow (A)
    ///
    /// True if A is 1xN.
    /// >> isrow ([1, 2])
    /// ans = 1
    fn isrow(value: Value) -> Result<bool> {
        Ok(value.shape().is_row())
    }

    /// TF = iscolumn (A)
    ///
    /// True if A is Nx1.
    /// >> iscolumn ([1, 2])
    /// ans = 0
    fn iscolumn(value: Value) -> Result<bool> {
        Ok(value.shape().is_column())
    }

    /// TF = ismatrix (A)
    ///
    /// True if A has two dimensions.
    /// >> ismatrix (ones (2, 2, 2))
    /// ans = 0
    fn ismatrix(value: Value) -> Result<bool> {
        Ok(value.shape().is_matrix())
    }

    /// TF = issquare (A)
    ///
    /// True if A is NxN.
    /// >> issquare (ones (2))
    /// ans = 1
    fn issquare(value: Value) -> Result<bool> {
        Ok(value.shape().is_square())
    }

    /// TF = size_equal (A, B, ...)
    ///
    /// True if all the arguments have the same size.
    /// >> size_equal ([1, 2], "ab")
    /// ans = 1
    fn size_equal(values: Rest) -> Result<bool> {
        Ok(values
            .windows(2)
            .all(|pair| pair[0].shape() == pair[1].shape()))
    }
);
