//! Matrices with a name.

use crate::error::{Result, Warn};
use crate::interp::Call;
use crate::library::arrays::along::sparse_if;
use crate::library::special::binomial;
use crate::linalg::{self, Field, Precision};
use crate::ops::conjugate;
use crate::value::{Index, Joining, Shape, Tensor, Value, concat, memory};
use crate::{bail, builtins, ensure, map_tensor, with_field};

/// Element `(i, j)` of the square of odd order that steps up and to the right.
#[inline(always)]
fn odd_magic(n: usize, i: usize, j: usize) -> usize {
    // Each sum is below `3 * n`, so this spares a division.
    let wrapped = |k: usize| k - n * (usize::from(k >= n) + usize::from(k >= 2 * n));
    n * wrapped(i + j + n.div_ceil(2)) + wrapped(i + 2 * j + 1) + 1
}

#[inline(always)]
fn magic_element(n: usize, i: usize, j: usize) -> usize {
    match n % 4 {
        _ if n == 2 => [[4, 3], [1, 2]][i][j],
        1 | 3 => odd_magic(n, i, j),
        0 if i.div_ceil(2) % 2 == j.div_ceil(2) % 2 => n * n - i * n - j,
        0 => i * n + j + 1,
        // Strachey's method: four odd squares, with some columns' halves exchanged.
        _ => {
            let (half, width) = (n / 2, n / 4);
            let (row, col) = (
                if i < half { i } else { i - half },
                if j < half { j } else { j - half },
            );
            let left = if row == width { 1..width + 1 } else { 0..width };
            let is_exchanged = left.contains(&j) || j + width > n;
            let quarter =
                [[0, 2], [3, 1]][usize::from((i >= half) != is_exchanged)][usize::from(j >= half)];
            odd_magic(half, row, col) + quarter * half * half
        }
    }
}

/// The matrix whose column `j` is the `rows` elements from `start(j)` on, of two vectors joined.
fn windows(
    parts: [&Value; 2],
    (rows, cols): (usize, usize),
    start: &dyn Fn(usize) -> usize,
) -> Result<Value> {
    let column = |v: &Value| v.clone().reshaped(Shape::matrix(v.numel(), 1));
    let both = concat(0, &[column(parts[0])?, column(parts[1])?], Joining::Cat)?;
    ensure!(
        both.numel() == parts[0].numel() + parts[1].numel(),
        "C and R must both be cell arrays, or neither"
    );
    let sparse = both.is_sparse();
    let matrix = map_tensor!(both, |t| {
        let mut elements = memory::with_capacity(rows.saturating_mul(cols))?;
        for col in 0..if rows == 0 { 0 } else { cols } {
            elements.extend_from_slice(&t[start(col)..][..rows]);
        }
        Tensor::new((rows, cols), elements)
    });
    sparse_if(sparse, matrix)
}

/// All but the first element of a vector, in order or backwards.
fn tail(vector: &Value, backwards: bool) -> Result<Value> {
    let len = vector.numel().saturating_sub(1);
    let (start, step) = if backwards { (len, -1) } else { (1, 1) };
    vector.index(&[Index::Stepped { start, step, len }])
}

/// Builds it diagonal by diagonal, so that the zeros cost nothing.
fn sparse_toeplitz<T: Field>(column: &Value, row: &Value) -> Result<Value> {
    let (rows, cols) = (column.numel(), row.numel());
    let (column, row) = (column.to_csc::<T>()?, row.to_csc::<T>()?);
    let below = column.entries().map(|(i, j, x)| (i + j, 0, x));
    let above = row
        .entries()
        .map(|(i, j, x)| (0, i + j, x))
        .filter(|start| start.1 > 0);
    let diagonal =
        |(i, j, x): (usize, usize, T)| (i..rows).zip(j..cols).map(move |(i, j)| (i, j, x));
    let entries = below.chain(above).flat_map(diagonal);
    Ok(crate::value::Csc::from_entries(rows, cols, entries, |x, _| x)?.into())
}

/// `(-1)^k`
fn sign(k: usize) -> f64 {
    if k.is_multiple_of(2) { 1.0 } else { -1.0 }
}

fn differ(a: Value, b: Value) -> bool {
    a.as_c64() != b.as_c64()
}

/// Column `j` of `n` holds the elements to the power `n - 1 - j`.
pub fn vandermonde<T: Field>(x: &[T], n: usize) -> Result<Tensor<T>> {
    let mut matrix = Tensor::filled((x.len(), n), T::one())?;
    let elements = matrix.make_mut();
    elements
        .rchunks_exact_mut(x.len().max(1))
        .reduce(|lower, column| {
            (0..x.len()).for_each(|row| column[row] = lower[row] * x[row]);
            column
        });
    Ok(matrix)
}

/// The matrix whose characteristic polynomial has these coefficients.
pub fn companion<T: Field>(c: &[T]) -> Result<Tensor<T>> {
    let n = c.len().saturating_sub(1);
    let mut matrix = Tensor::zeros((n, n))?;
    for (col, column) in matrix.make_mut().chunks_exact_mut(n.max(1)).enumerate() {
        column[0] = -c[col + 1] / c[0];
        if let Some(below) = column.get_mut(col + 1) {
            *below = T::one();
        }
    }
    Ok(matrix)
}

builtins!(
    /// M = magic (n)
    ///
    /// An n by n matrix of the numbers 1 to n^2 whose rows, columns and diagonals have one sum.
    /// >> sum (magic (3)(1, :))
    /// ans = 15
    fn magic(n: f64) -> Result<Tensor<f64>> {
        ensure!(n.trunc() >= 0.0, "magic: N must be non-negative");
        let n = n as usize;
        Tensor::from_fn(n, n, |i, j| magic_element(n, i, j) as i64 as f64)
    }

    /// H = hilb (n)
    ///
    /// The Hilbert matrix, 1 / (i + j - 1), which is very badly conditioned.
    /// >> hilb (3)(2, 3)
    /// ans = 0.2500
    fn hilb(n: isize) -> Result<Tensor<f64>> {
        let n = n.max(0) as usize;
        Tensor::from_fn(n, n, |i, j| 1.0 / (i + j + 1) as f64)
    }

    /// H = invhilb (n)
    ///
    /// The inverse of the Hilbert matrix, from its formula in whole numbers.
    /// >> invhilb (3)(2, 2)
    /// ans = 192
    fn invhilb(n: usize) -> Result<Tensor<f64>> {
        let mut result = Tensor::zeros((n, n))?;
        let choose = |n: usize, k: usize| binomial(n as f64, k as f64);
        let factor = |k| sign(k) * (k + 1) as f64 * choose(n + k, k) * choose(n, k + 1);
        let factors: Vec<f64> = (0..n).map(factor).collect();
        for (at, element) in result.make_mut().iter_mut().enumerate() {
            *element = factors[at % n] * factors[at / n] / (at % n + at / n + 1) as f64;
        }
        Ok(result)
    }

    /// P = pascal (n)
    /// P = pascal (n, t)
    ///
    /// The symmetric matrix of binomial coefficients. t = -1 gives its lower Cholesky factor,
    /// t = 1 that factor with alternating signs, which is its own inverse, and t = 2 a cube root
    /// of the identity.
    /// >> pascal (4)(4, 4)
    /// ans = 20
    fn pascal(n: usize, form: Option<isize>) -> Result<Tensor<f64>> {
        let mut sums = Tensor::filled((n, n), 1.0)?;
        sums.make_mut()
            .chunks_exact_mut(n.max(1))
            .reduce(|left, column| {
                (1..n).for_each(|row| column[row] = column[row - 1] + left[row]);
                column
            });
        let lower = |i, j, sign: f64| {
            if j <= i {
                sign * sums.at(i - j, j)
            } else {
                0.0
            }
        };
        match form.unwrap_or(0) {
            0 => Ok(sums),
            -1 => Tensor::from_fn(n, n, |i, j| lower(i, j, 1.0)),
            1 => Tensor::from_fn(n, n, |i, j| lower(i, j, sign(j))),
            2 => Tensor::from_fn(n, n, |i, j| lower(n - 1 - j, i, sign(i + n + 1))),
            other => bail!("pascal: T must be -1, 0, 1, or 2, found {other}"),
        }
    }

    /// T = toeplitz (c)
    /// T = toeplitz (c, r)
    ///
    /// The matrix with constant diagonals whose first column is c and first row r. With one
    /// argument, that is the first row and its conjugate the first column.
    /// >> toeplitz ([1 2 3])(3, 2)
    /// ans = 2
    fn toeplitz(call: &mut Call, c: Value, r: Option<Value>) -> Result<Value> {
        let (column, row) = match r {
            Some(r) => {
                ensure!(
                    c.shape().is_vector() && r.shape().is_vector(),
                    "toeplitz: C and R must be vectors"
                );
                if !c.is_empty() && !r.is_empty() && differ(c.element(0)?, r.element(0)?) {
                    call.warn("", "toeplitz: column wins diagonal conflict")?;
                }
                (c, r)
            }
            None => {
                ensure!(c.shape().is_vector(), "toeplitz: C must be a vector");
                let mut column = conjugate(c.clone())?;
                if c.kind().is_complex() && !c.is_empty() {
                    column.assign(&[Index::At(0)], c.element(0)?)?;
                }
                (column, c)
            }
        };
        if column.is_sparse() && row.is_sparse() {
            let is_complex = column.kind().is_complex() || row.kind().is_complex();
            return with_field!(is_complex, |T| sparse_toeplitz::<T>(&column, &row));
        }
        let (rows, cols) = (column.numel(), row.numel());
        windows([&tail(&row, true)?, &column], (rows, cols), &|col| {
            cols - 1 - col
        })
    }

    /// H = hankel (c)
    /// H = hankel (c, r)
    ///
    /// The matrix with constant anti-diagonals whose first column is c and last row r, or zeros.
    /// >> hankel ([1 2], [2 3 4])(1, 3)
    /// ans = 3
    fn hankel(call: &mut Call, c: Value, r: Option<Value>) -> Result<Value> {
        let rows = c.numel();
        let row = match r {
            Some(r) => {
                ensure!(
                    c.shape().is_vector() && r.shape().is_vector(),
                    "hankel: C and R must be vectors"
                );
                if rows > 0 && !r.is_empty() && differ(c.element(rows - 1)?, r.element(0)?) {
                    call.warn("", "hankel: column wins anti-diagonal conflict")?;
                }
                r
            }
            None => {
                ensure!(c.shape().is_vector(), "hankel: C must be a vector");
                Tensor::<f64>::zeros((1, rows))?.into()
            }
        };
        windows([&c, &tail(&row, false)?], (rows, row.numel()), &|col| col)
    }

    /// V = vander (x)
    /// V = vander (x, n)
    ///
    /// The Vandermonde matrix [x.^(n-1), ..., x, 1], which is square by default.
    /// >> vander ([1 2 3])(3, 1)
    /// ans = 9
    fn vander(x: Value, n: Option<usize>) -> Result<Value> {
        ensure!(
            x.shape().is_vector(),
            "vander: polynomial C must be a vector"
        );
        with_field!(x.kind().is_complex(), |T| {
            let matrix = vandermonde(&linalg::matrix_of::<T>(&x)?, n.unwrap_or(x.numel()))?;
            match x.kind().is_integer() {
                true => Value::from(matrix).cast(x.kind()),
                false => Precision::of(&[&x]).narrow(matrix),
            }
        })
    }

    /// A = compan (c)
    ///
    /// The companion matrix, whose eigenvalues are the roots of the polynomial c.
    /// >> compan ([1 -3 2])(1, 1)
    /// ans = 3
    fn compan(c: Value) -> Result<Value> {
        ensure!(c.shape().is_vector(), "compan: C must be a vector");
        with_field!(c.kind().is_complex(), |T| Precision::of(&[&c])
            .narrow(companion(&c.to_tensor::<T>()?)?))
    }
);
