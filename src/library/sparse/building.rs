//! Making sparse matrices, and asking about their storage.

use smallvec::smallvec;

use crate::error::{Error, Result};
use crate::interp::{Call, Rest, convert_arg};
use crate::linalg::{Field, matrix_of, sparse};
use crate::value::{Csc, Index, Kind, Sparse, SparseElement, Tensor, Value, Values};
use crate::{bail, builtins, ensure, with_csc, with_field, with_sparse_type};

fn length(name: &str, value: &Value) -> Result<usize> {
    let len: f64 = convert_arg(name, "each dimension", value.clone())?;
    ensure!(
        len >= 0.0,
        "{name}: dimensions M and N must be non-negative"
    );
    Ok(len as usize)
}

fn check_elements(value: &Value) -> Result<()> {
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
    let own = |k: usize, which: usize| if counts[which] == 1 { 0 } else { k };
    let entries = (0..count).map(|k| {
        (
            rows.position(own(k, 0)),
            cols.position(own(k, 1)),
            values[own(k, 2)],
        )
    });
    let merge: fn(T, T) -> T = match keeps_last {
        true => |_, later| later,
        false => |a, b| T::from_c64(a.to_c64() + b.to_c64()),
    };
    let capacity = sizes
        .get(2)
        .map_or(Ok(0), |capacity| length("sparse", capacity))?;
    with_room(Csc::from_entries(m, n, entries, merge)?, capacity)
}

/// The places on diagonal `k`, each with its row in the matrix that lists the diagonals.
fn diagonal_places(
    rows: usize,
    cols: usize,
    k: isize,
) -> impl Iterator<Item = (usize, usize, usize)> + Clone {
    let (top, left) = if k < 0 {
        (k.unsigned_abs(), 0)
    } else {
        (0, k as usize)
    };
    (top..rows)
        .zip(left..cols)
        .map(move |(i, j)| (i, j, if rows >= cols { j } else { i }))
}

fn offsets(list: &Value) -> Result<Vec<isize>> {
    let offset = |&k: &f64| convert_arg::<isize>("spdiags", "each diagonal's number", k.into());
    list.to_tensor::<f64>()?.iter().map(offset).collect()
}

fn read_diagonals<T: Field>(a: &Csc<T>, chosen: Option<&Value>) -> Result<Values> {
    let offsets = match chosen {
        Some(chosen) => offsets(chosen)?,
        None => {
            let present = a.entries().map(|(i, j, _)| j as isize - i as isize);
            Vec::from_iter(present.collect::<std::collections::BTreeSet<_>>())
        }
    };
    let len = a.rows.min(a.cols());
    let mut diagonals = Tensor::<T>::zeros((len, offsets.len()))?;
    for (column, &k) in diagonals.make_mut().chunks_mut(len.max(1)).zip(&offsets) {
        diagonal_places(a.rows, a.cols(), k).for_each(|(i, j, at)| column[at] = a.get(i, j));
    }
    Ok(smallvec![
        diagonals.into(),
        Tensor::column(offsets.iter().map(|&k| k as f64).collect()).into()
    ])
}

fn write_diagonals<T: Field>(diagonals: &Value, chosen: &Value, a: &Csc<T>) -> Result<Value> {
    let (offsets, mut diagonals) = (offsets(chosen)?, matrix_of::<T>(diagonals)?);
    if offsets.len() == 1 && diagonals.rows() == 1 {
        diagonals = diagonals.transposed();
    }
    let (listed, rows, cols) = (&diagonals, a.rows, a.cols());
    ensure!(
        listed.cols() >= offsets.len() || listed.len() == 1,
        "spdiags: B must have a column for each diagonal"
    );
    let kept = a
        .entries()
        .filter(|&(i, j, _)| !offsets.contains(&(j as isize - i as isize)));
    // As in MATLAB, a single row stands for constant diagonals.
    let new = offsets.iter().enumerate().flat_map(|(column, &k)| {
        let places = diagonal_places(rows, cols, k)
            .filter(|place| listed.rows() == 1 || place.2 < listed.rows());
        places.map(move |(i, j, at)| (i, j, *listed.at(at % listed.rows(), column % listed.cols())))
    });
    Ok(Csc::from_entries(rows, cols, kept.chain(new), |a, b| a + b)?.into())
}

/// `count` different positions below `total`, by Floyd's method.
fn random_positions(call: &mut Call, total: usize, count: usize) -> Result<Vec<usize>> {
    let draws = random_column(call, "rand", count)?;
    let mut chosen = rustc_hash::FxHashSet::default();
    for (last, draw) in (total - count..total).zip(draws.iter()) {
        if !chosen.insert(((draw * (last + 1) as f64) as usize).min(last)) {
            chosen.insert(last);
        }
    }
    let mut positions = Vec::from_iter(chosen);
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

    /// S = spdiags (B, d, m, n)
    /// S = spdiags (B, d, A)
    /// [B, d] = spdiags (A)
    /// B = spdiags (A, d)
    ///
    /// Put the columns of B on the diagonals d of a new sparse matrix or of A, or read them. An
    /// element's row in B is its column in S, or its row if S is wider than tall.
    /// >> nnz (spdiags (ones (4, 3), -1:1, 4, 4))
    /// ans = 10
    fn spdiags(first: Value, rest: Rest) -> Result<Values> {
        let is_complex = rest.iter().chain([&first]).any(|x| x.kind().is_complex());
        with_field!(is_complex, |T| match &rest[..] {
            [] | [_] => read_diagonals(&*first.to_csc::<T>()?, rest.first()),
            [chosen, a] => Ok(smallvec![write_diagonals(
                &first,
                chosen,
                &*a.to_csc::<T>()?
            )?]),
            [chosen, m, n] => {
                let zeros = Csc::<T>::zeros(length("spdiags", m)?, length("spdiags", n)?)?;
                Ok(smallvec![write_diagonals(&first, chosen, &zeros)?])
            }
            _ => Err(Error::usage()),
        })
    }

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

    /// solve = __factorized__ (A)
    ///
    /// For the solvers written in Octave: factor a sparse matrix once, so that solve (b) is A \ b.
    /// >> solve = __factorized__ (2 * speye (1)); solve (6)
    /// ans = 3
    fn __factorized__(a: Value) -> Result<Value> {
        check_elements(&a)?;
        Ok(Value::object(Factorized(sparse::Factorization::new(
            &a.cast(Kind::Double)?.into_sparse()?,
        )?)))
    }
);

struct Factorized(sparse::Factorization);

impl std::fmt::Debug for Factorized {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("factorized matrix")
    }
}

impl crate::value::Object for Factorized {
    fn class_name(&self) -> &str {
        "decomposition"
    }

    fn describe(&self) -> String {
        format!("{self:?}\n")
    }

    fn index(&self, args: &[Value]) -> Result<Value> {
        match args {
            [b] if b.shape().rows() == self.0.rows() => Ok(self.0.solve(b)?.0),
            _ => bail!("the right-hand side must have {} rows", self.0.rows()),
        }
    }
}
