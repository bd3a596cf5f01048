//! Making sparse matrices, and asking about their storage.

use crate::error::{Error, Result};
use crate::interp::{Rest, convert_arg};
use crate::linalg::sparse;
use crate::value::{Csc, Index, Kind, Sparse, SparseElement, Tensor, Value};
use crate::{bail, builtins, ensure, with_csc, with_sparse_type};

pub(super) fn length(name: &str, value: &Value) -> Result<usize> {
    let len: f64 = convert_arg(name, "each dimension", value.clone())?;
    ensure!(
        len >= 0.0,
        "{name}: dimensions M and N must be non-negative"
    );
    Ok(len as usize)
}

pub(super) fn check_elements(value: &Value) -> Result<()> {
    let fits = value.kind().is_float() || value.kind() == Kind::Logical;
    ensure!(fits, "sparse: wrong type argument '{}'", value.type_name());
    Ok(())
}

/// A matrix that has room for `capacity` elements, as `nzmax` shows.
fn with_room<T: SparseElement>(csc: Csc<T>, capacity: usize) -> Result<Value> {
    let mut value = Value::from(csc);
    if let Value::Sparse(sparse) = &mut value {
        with_csc!(std::rc::Rc::make_mut(sparse), |csc| {
            let more = capacity.saturating_sub(csc.values.len());
            crate::value::memory::with_capacity::<usize>(more)?;
            csc.values.reserve_exact(more);
        });
    }
    Ok(value)
}

fn from_triplets<T: SparseElement>(
    [i, j, values]: [&Value; 3],
    sizes: &[Value],
    keeps_last: bool,
) -> Result<Value> {
    let places = |value: &Value, dim| Index::new(&value.clone().cast(Kind::Double)?, dim, 2);
    let (rows, cols, values) = (places(i, 0)?, places(j, 1)?, values.to_tensor::<T>()?);
    let counts = [rows.count(0), cols.count(0), values.len()];
    let count = counts.into_iter().find(|&count| count != 1).unwrap_or(1);
    ensure!(
        counts.iter().all(|&own| own == count || own == 1),
        "sparse: dimension mismatch"
    );
    let (m, n) = match sizes {
        [] => (rows.extent(), cols.extent()),
        [m, n] | [m, n, _] => (length("sparse", m)?, length("sparse", n)?),
        _ => return Err(Error::usage()),
    };
    ensure!(
        rows.extent() <= m,
        "sparse: row index {}out of bound {m}",
        rows.extent()
    );
    ensure!(
        cols.extent() <= n,
        "sparse: column index {}out of bound {n}",
        cols.extent()
    );
    let listed = |index: &Index| match index {
        Index::Listed { positions, .. } => Ok(positions.clone()),
        _ => Tensor::generate((index.count(0), 1), |k| index.position(k)),
    };
    let (rows, cols) = (listed(&rows)?, listed(&cols)?);
    let (rows, cols, values): (&[usize], &[usize], &[T]) = (&rows, &cols, &values);
    let steps = counts.map(|own| usize::from(own != 1));
    let entries =
        (0..count).map(move |k| (rows[k * steps[0]], cols[k * steps[1]], values[k * steps[2]]));
    let merge: fn(T, T) -> T = match keeps_last {
        true => |_, later| later,
        false => |a, b| T::from_c64(a.to_c64() + b.to_c64()),
    };
    let capacity = sizes
        .get(2)
        .map_or(Ok(0), |capacity| length("sparse", capacity))?;
    with_room(Csc::from_entries(m, n, entries, merge)?, capacity)
}

builtins!(
    /// S = sparse (A)
    /// S = sparse (m, n)
    /// S = sparse (i, j, v)
    /// S = sparse (i, j, v, m, n, nzmax)
    /// S = sparse (i, j, v, ..., "unique")
    ///
    /// A matrix that stores only what is not zero: a copy of A, all zeros, or with
    /// S(i(k), j(k)) = v(k). Values for the same place are added; with "unique" the last counts.
    /// >> nnz (sparse ([1 1 2], [1 1 3], [4 5 6]))
    /// ans = 2
    fn sparse(mut args: Rest) -> Result<Value> {
        let mut keeps_last = false;
        if let (4.., Some(option)) = (args.len(), args.last().and_then(Value::as_str)) {
            keeps_last = option == "unique";
            ensure!(
                keeps_last || option == "sum" || option == "summation",
                "sparse: invalid option: {option}"
            );
            args.pop();
        }
        match &args[..] {
            [] => Err(Error::usage()),
            [a] => {
                check_elements(a)?;
                ensure!(
                    a.shape().is_matrix(),
                    "sparse: wrong type argument 'N-D array'"
                );
                if a.kind().is_single() {
                    a.clone().cast(Kind::Double)?
                } else {
                    a.clone()
                }
                .into_sparse()
            }
            [m, n] => Ok(Csc::<f64>::zeros(length("sparse", m)?, length("sparse", n)?)?.into()),
            [i, j, values, sizes @ ..] => {
                ensure!(
                    values.kind().is_arithmetic(),
                    "sparse: wrong type argument '{}'",
                    values.type_name()
                );
                with_sparse_type!(values.kind(), |T| from_triplets::<T>(
                    [i, j, values],
                    sizes,
                    keeps_last
                ))
            }
        }
    }

    /// A = full (S)
    ///
    /// An ordinary matrix with the elements of a sparse, diagonal or permutation matrix.
    /// >> issparse (full (speye (2)))
    /// ans = 0
    fn full(a: Value) -> Result<Value> {
        Ok(a.into_dense()?
            .with_structure(crate::value::Structure::Full))
    }

    /// tf = issparse (A)
    ///
    /// Whether A is stored as a sparse matrix.
    /// >> issparse (speye (2))
    /// ans = 1
    fn issparse(a: Value) -> Result<bool> {
        Ok(a.is_sparse())
    }

    /// S = speye (n)
    /// S = speye (m, n)
    ///
    /// A sparse identity matrix.
    /// >> nnz (speye (1000))
    /// ans = 1000
    fn speye(size: Tensor<f64>, cols: Option<f64>) -> Result<Value> {
        let (rows, cols) = match (&*size, cols) {
            (&[rows], Some(cols)) | (&[rows, cols], None) => (rows, cols),
            (&[n], None) => (n, n),
            _ => bail!("speye: invalid matrix dimension"),
        };
        Ok(sparse::identity(rows as usize, cols as usize)?.into())
    }

    /// S = spalloc (m, n, nz)
    ///
    /// A sparse matrix of zeros with room for nz elements.
    /// >> nzmax (spalloc (3, 3, 5))
    /// ans = 5
    fn spalloc(rows: Value, cols: Option<Value>, capacity: Option<Value>) -> Result<Value> {
        let zeros = Csc::<f64>::zeros(
            length("spalloc", &rows)?,
            length("spalloc", cols.as_ref().unwrap_or(&rows))?,
        )?;
        with_room(
            zeros,
            capacity.map_or(Ok(0), |capacity| length("spalloc", &capacity))?,
        )
    }

    /// n = nzmax (S)
    ///
    /// How many elements a matrix has room for.
    /// >> nzmax (speye (3))
    /// ans = 3
    fn nzmax(a: Value) -> Result<usize> {
        let room = |sparse: &Sparse| with_csc!(sparse, |csc| csc.values.capacity().max(1));
        Ok(a.as_sparse().map_or(a.numel(), room))
    }

    /// v = nonzeros (A)
    ///
    /// The elements that are not zero, as a column.
    /// >> nonzeros ([0 0; 7 0])
    /// ans = 7
    fn nonzeros(a: Value) -> Result<Value> {
        if let Some(sparse) = a.as_sparse() {
            return Ok(sparse.stored());
        }
        let elements = a.index(&[Index::from_mask(&a.to_tensor()?)])?;
        let shape = (elements.numel(), 1).into();
        elements.reshaped(shape)
    }

    /// P = spones (S)
    ///
    /// A sparse matrix with 1 wherever S is not zero.
    /// >> full (spones ([0 7])(2))
    /// ans = 1
    fn spones(a: Value) -> Result<Value> {
        Ok(a.to_csc::<bool>()?.map(|_| 1.0).into())
    }
);
