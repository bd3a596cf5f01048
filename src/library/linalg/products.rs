//! Products of vectors and blocks, and the trace.

use std::ops::Range;

use super::operand::{check_numeric, stored_like};
use crate::error::{Result, Warn};
use crate::interp::{Call, Dim, Rest};
use crate::library::arguments::dim_or_first;
use crate::linalg::lapack::{Op, Operand};
use crate::linalg::{self, Field, Precision, matrix_of};
use crate::ops::{conjugate, elementwise, reduce};
use crate::syntax::BinaryOp::{Mul, Sub};
use crate::value::parallel::{PIECE, produce, vectorized};
use crate::value::{Csc, Index, Shape, Structure, Tensor, Value, memory};
use crate::{bail, builtins, ensure, with_field};

fn dot_along<T: Field>(x: &Tensor<T>, y: &Tensor<T>, dim: usize) -> Result<Tensor<T>> {
    let lanes = x.shape().lanes(dim);
    if lanes.len == x.len() && x.len() > 1 {
        let (x, y) = (
            Operand::column(x, Op::Adjoint),
            Operand::column(y, Op::Plain),
        );
        return linalg::product(x, y);
    }
    if lanes.stride == 1 && (64..PIECE).contains(&lanes.len) {
        let pairs = x.chunks_exact(lanes.len).zip(y.chunks_exact(lanes.len));
        let sums = pairs.map(|(x, y)| linalg::lapack::dot(x, y, true));
        return Ok(Tensor::new(x.shape().with_dim(dim, 1)?, sums.collect()));
    }
    if lanes.stride >= 16 && !x.is_empty() {
        let (xs, ys, width): (&[T], &[T], _) = (x, y, lanes.stride);
        let mut sums = Tensor::<T>::zeros(x.shape().with_dim(dim, 1)?)?;
        vectorized(
            #[inline(always)]
            || {
                let mut rows = xs.chunks_exact(width).zip(ys.chunks_exact(width));
                for sums in sums.make_mut().chunks_exact_mut(width) {
                    for (xs, ys) in rows.by_ref().take(lanes.len) {
                        for k in 0..width {
                            sums[k] += xs[k].conjugate() * ys[k];
                        }
                    }
                }
            },
        );
        return Ok(sums);
    }
    let sums = reduce::sum(&Products(x, y), lanes, |term: T| term)?;
    Ok(Tensor::new(x.shape().with_dim(dim, 1)?, sums))
}

/// The terms of a scalar product.
struct Products<'a, T>(&'a [T], &'a [T]);

impl<T: Field> reduce::Source<T> for Products<'_, T> {
    fn read(&self, at: Range<usize>, visit: &mut dyn FnMut(&[T])) {
        const BLOCK: usize = 8192;
        let mut terms = Vec::new();
        for (xs, ys) in self.0[at.clone()]
            .chunks(BLOCK)
            .zip(self.1[at].chunks(BLOCK))
        {
            terms.clear();
            terms.extend(xs.iter().zip(ys).map(|(x, &y)| x.conjugate() * y));
            visit(&terms);
        }
    }
}

fn sparse_kron<T: Field>(a: &Csc<T>, b: &Csc<T>) -> Result<Csc<T>> {
    let mut result = Csc::begin(
        a.rows.saturating_mul(b.rows),
        a.cols().saturating_mul(b.cols()),
    )?;
    result.reserve(a.values.len().saturating_mul(b.values.len()))?;
    for (outer, inner) in (0..a.cols()).flat_map(|i| (0..b.cols()).map(move |j| (i, j))) {
        for (block, x) in a.col(outer) {
            b.col(inner)
                .for_each(|(row, y)| result.push(block * b.rows + row, x * y));
        }
        result.end_column();
    }
    Ok(result)
}

fn full_kron<T: Field>(a: &Tensor<T>, b: &Tensor<T>) -> Result<Tensor<T>> {
    let (rows, cols) = (
        a.rows().saturating_mul(b.rows()),
        a.cols().saturating_mul(b.cols()),
    );
    let (left, right, height, width): (&[T], &[T], _, _) = (a, b, b.rows(), b.cols());
    let (blocks, piece) = (
        a.rows(),
        PIECE.checked_next_multiple_of(rows).unwrap_or(PIECE),
    );
    let elements = produce(rows.saturating_mul(cols), piece, &|at, out| {
        for col in at.start / rows..at.end / rows {
            let xs = &left[col / width * blocks..][..blocks];
            match &right[col % width * height..][..height] {
                &[y] => out.map(xs, |x| x * y),
                ys => xs.iter().for_each(|&x| out.map(ys, |y| x * y)),
            }
        }
    })?;
    let result = Tensor::new((rows, cols), elements);
    Ok(result.with_structure(match (a.structure(), b.structure()) {
        (left, right) if left == right && b.shape().is_square() => left,
        _ => Structure::Full,
    }))
}

fn kron_pair(a: &Value, b: &Value) -> Result<Value> {
    check_numeric("kron", a)?;
    check_numeric("kron", b)?;
    ensure!(
        a.shape().is_matrix() && b.shape().is_matrix(),
        "kron: A and B must both be two-dimensional"
    );
    with_field!(a.kind().is_complex() || b.kind().is_complex(), |T| {
        match a.is_sparse() || b.is_sparse() {
            true => Ok(sparse_kron(&*a.to_csc::<T>()?, &*b.to_csc()?)?.into()),
            false => Precision::of(&[a, b]).narrow(full_kron(&matrix_of::<T>(a)?, &matrix_of(b)?)?),
        }
    })
}

fn cross_along(x: &Value, y: &Value, dim: usize) -> Result<Value> {
    if let (Value::Double(x), Value::Double(y), false) = (x, y, x.is_empty()) {
        let stride = x.shape().lanes(dim).stride;
        let mut elements = memory::with_capacity(x.len())?;
        for (x, y) in x.chunks_exact(3 * stride).zip(y.chunks_exact(3 * stride)) {
            for (i, j) in [(1, 2), (2, 0), (0, 1)] {
                let [a, b, c, d] =
                    [(x, i), (y, j), (x, j), (y, i)].map(|(v, k)| &v[k * stride..][..stride]);
                elements.extend((0..stride).map(|k| a[k] * b[k] - c[k] * d[k]));
            }
        }
        return Ok(Tensor::new(x.shape(), elements).into());
    }
    let turned =
        |v: &Value, order: [usize; 3]| v.index_along(dim, Index::listed(Tensor::row(order.into())));
    let term = |a, b| elementwise(Mul, turned(x, a)?, turned(y, b)?);
    elementwise(
        Sub,
        term([1, 2, 0], [2, 0, 1])?,
        term([2, 0, 1], [1, 2, 0])?,
    )
}

builtins!(
    /// d = dot (x, y)
    /// d = dot (X, Y, dim)
    ///
    /// The inner product sum (conj (x) .* y) of two vectors, or of each pair along a dimension.
    /// >> dot ([1 2 3], [4 5 6])
    /// ans = 32
    fn dot(call: &mut Call, x: Value, y: Value, dim: Option<Dim>) -> Result<Value> {
        if let (Value::Double(x), Value::Double(y), None) = (&x, &y, dim)
            && x.shape().is_vector()
            && y.shape().is_vector()
            && (1..=64).contains(&x.len())
            && x.len() == y.len()
        {
            return Ok(x
                .iter()
                .zip(y.iter())
                .map(|(x, y)| x * y)
                .sum::<f64>()
                .into());
        }
        ensure!(
            x.kind().is_numeric() && y.kind().is_numeric(),
            "dot: X and Y must be numeric"
        );
        let are_vectors = dim.is_none() && x.shape().is_vector() && y.shape().is_vector();
        let y = match are_vectors && x.numel() == y.numel() {
            true => y.reshaped(x.shape())?,
            false => y,
        };
        ensure!(x.shape() == y.shape(), "dot: sizes of X and Y must match");
        let dim = dim_or_first(dim, &x.shape());
        if x.kind().is_integer() || y.kind().is_integer() || x.is_sparse() || y.is_sparse() {
            let mut arguments = [elementwise(Mul, conjugate(x)?, y)?, (dim + 1).into()];
            return call
                .call_builtin("sum", &mut arguments, 1)?
                .swap_remove(0)
                .into_dense();
        }
        with_field!(x.kind().is_complex() || y.kind().is_complex(), |T| {
            Precision::of(&[&x, &y]).narrow(dot_along::<T>(&x.to_tensor()?, &y.to_tensor()?, dim)?)
        })
    }

    /// z = cross (x, y)
    /// Z = cross (X, Y, dim)
    ///
    /// The cross product of vectors with three elements, along the first dimension of length 3.
    /// >> cross ([1 0 0], [0 1 0])(3)
    /// ans = 1
    fn cross(call: &mut Call, x: Value, y: Value, dim: Option<Dim>) -> Result<Value> {
        if let (Value::Double(x), Value::Double(y), None) = (&x, &y, dim)
            && let (&[a, b, c], &[d, e, f]) = (&**x, &**y)
            && x.shape() == y.shape()
        {
            return Ok(
                Tensor::new(x.shape(), vec![b * f - c * e, c * d - a * f, a * e - b * d]).into(),
            );
        }
        let (x, y) = match (&*x.shape(), &*y.shape(), dim) {
            ([1, 3], [3, 1], None) | ([3, 1], [1, 3], None) => {
                call.warn(
                    "",
                    "cross: cross product of row by column produces row output",
                )?;
                (
                    x.reshaped(Shape::matrix(1, 3))?,
                    y.reshaped(Shape::matrix(1, 3))?,
                )
            }
            _ => (x, y),
        };
        let Some(dim) = dim
            .map(|Dim(dim)| dim)
            .or(x.shape().iter().position(|&len| len == 3))
        else {
            bail!("cross: must have at least one dimension with 3 elements");
        };
        ensure!(
            x.shape().dim(dim) == 3,
            "cross: X and Y must have three elements in dimension DIM"
        );
        ensure!(
            x.shape() == y.shape(),
            "cross: X and Y must have the same dimensions"
        );
        cross_along(&x, &y, dim)
    }

    /// C = kron (A, B, ...)
    ///
    /// The Kronecker product: a block A(i, j) * B for each element of A.
    /// >> kron ([1 2], [1 10])(4)
    /// ans = 20
    fn kron(a: Value, b: Value, more: Rest) -> Result<Value> {
        more.iter()
            .try_fold(kron_pair(&a, &b)?, |so_far, next| kron_pair(&so_far, next))
    }

    /// t = trace (A)
    ///
    /// The sum of the diagonal.
    /// >> trace ([1 2; 3 4])
    /// ans = 5
    fn trace(a: Value) -> Result<Value> {
        let shape = a.shape();
        ensure!(shape.is_matrix(), "trace: only valid on 2-D objects");
        ensure!(
            a.kind().is_arithmetic(),
            "trace: wrong type argument '{}'",
            a.type_name()
        );
        let (step, len) = (shape.rows() as isize + 1, shape.rows().min(shape.cols()));
        let diagonal = a.index(&[Index::Stepped {
            start: 0,
            step,
            len,
        }])?;
        with_field!(a.kind().is_complex(), |T| {
            let elements = diagonal.to_tensor::<T>()?;
            stored_like(&a, elements.iter().fold(T::default(), |sum, x| sum + x))
        })
    }
);
