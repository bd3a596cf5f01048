//! Convolution and correlation.

use rustfft::FftDirection::{Forward, Inverse};

use super::fourier::transform;
use super::lanes::oriented;
use crate::error::{Error, Result};
use crate::interp::{Call, Rest, convert_arg};
use crate::library::arguments::{any_complex, check_arithmetic, given, trailing_word};
use crate::library::arrays::rearranging::flipped;
use crate::linalg::{self, Field, Precision};
use crate::ops::elementwise;
use crate::syntax::BinaryOp::Mul;
use crate::value::parallel::{PIECE, for_pieces, vectorized};
use crate::value::{C64, Dims, Shape, Tensor, Value, memory};
use crate::{bail, builtins, ensure, with_field};

/// The part of the full convolution that is wanted.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Full,
    Same,
    Valid,
}

impl Part {
    fn named(name: Option<&str>) -> Option<Part> {
        match name.map(str::to_lowercase).as_deref() {
            None | Some("full") => Some(Part::Full),
            Some("same") => Some(Part::Same),
            Some("valid") => Some(Part::Valid),
            _ => None,
        }
    }

    /// Where it starts and how long it is, along a dimension with these lengths.
    fn window(self, signal: usize, kernel: usize) -> (usize, usize) {
        match self {
            _ if signal == 0 || kernel == 0 => (0, 0),
            Part::Full => (0, signal + kernel - 1),
            Part::Same => (kernel / 2, signal),
            Part::Valid => (kernel - 1, (signal + 1).saturating_sub(kernel)),
        }
    }
}

/// Adds elements `start..` of the convolution of two vectors to `sums`.
#[inline(always)]
fn accumulate<T: Field>(sums: &mut [T], start: usize, long: &[T], short: &[T]) {
    // Where the vectors overlap wholly, this many sums stay in registers for all their terms.
    const WIDTH: usize = 32;
    let from = short.len().saturating_sub(start + 1).min(sums.len());
    let to = long.len().saturating_sub(start).clamp(from, sums.len());
    let to = to - (to - from) % WIDTH;
    let chunks = sums[from..to].as_chunks_mut::<WIDTH>().0;
    for (chunk, first) in chunks.iter_mut().zip((start + from..).step_by(WIDTH)) {
        let mut totals = *chunk;
        for (k, &factor) in short.iter().enumerate() {
            let xs = &long[first - k..][..WIDTH];
            (0..WIDTH).for_each(|at| totals[at] += xs[at] * factor);
        }
        *chunk = totals;
    }
    accumulate_by_terms(&mut sums[..from], start, long, short);
    accumulate_by_terms(&mut sums[to..], start + to, long, short);
}

#[inline(always)]
fn accumulate_by_terms<T: Field>(sums: &mut [T], start: usize, long: &[T], short: &[T]) {
    const BLOCK: usize = 1024;
    for (block, sums) in sums.chunks_mut(BLOCK).enumerate() {
        let start = start + block * BLOCK;
        let reach = (start + 1).saturating_sub(long.len())..short.len().min(start + sums.len());
        for k in reach {
            let (sums, long) = (
                &mut sums[k.saturating_sub(start)..],
                &long[start.saturating_sub(k)..],
            );
            let factor = short[k];
            sums.iter_mut()
                .zip(long)
                .for_each(|(sum, &x)| *sum += x * factor);
        }
    }
}

/// The coefficients of the product of two polynomials.
pub(super) fn multiply<T: Field>(a: &[T], b: &[T]) -> Vec<T> {
    let mut sums = vec![T::zero(); Part::Full.window(a.len(), b.len()).1];
    accumulate(&mut sums, 0, a, b);
    sums
}

fn convolve<T: Field>(a: &Tensor<T>, b: &Tensor<T>, part: Part) -> Result<Tensor<T>> {
    let ndims = a.shape().ndims().max(b.shape().ndims());
    let (mut a_dims, mut b_dims) = (a.shape().folded(ndims), b.shape().folded(ndims));
    let (mut starts, mut lens): (Dims, Dims) = (0..ndims)
        .map(|k| part.window(a_dims[k], b_dims[k]))
        .unzip();
    let mut result = Tensor::zeros(Shape::new(&lens))?;
    if result.is_empty() {
        return Ok(result);
    }
    // The inner loop runs along the first dimension, which should not be a trivial one.
    while lens.len() > 1 && a_dims[0] == 1 && b_dims[0] == 1 {
        for dims in [&mut a_dims, &mut b_dims, &mut starts, &mut lens] {
            dims.remove(0);
        }
    }
    let (a, b): (&[T], &[T]) = (a, b);
    let partner = |mut column: usize, mut kernel_column: usize| {
        let (mut offset, mut stride) = (0, a_dims[0]);
        for dim in 1..lens.len() {
            let at = (starts[dim] + column % lens[dim]).checked_sub(kernel_column % b_dims[dim]);
            offset += at.filter(|&at| at < a_dims[dim])? * stride;
            (column, kernel_column) = (column / lens[dim], kernel_column / b_dims[dim]);
            stride *= a_dims[dim];
        }
        Some(&a[offset..][..a_dims[0]])
    };
    for_pieces(
        result.make_mut(),
        (8 * PIECE / a.len().min(b.len())).clamp(1024, PIECE),
        &|mut position, mut piece: &mut [T]| {
            while !piece.is_empty() {
                let (row, column) = (position % lens[0], position / lens[0]);
                let (sums, rest) = piece.split_at_mut(piece.len().min(lens[0] - row));
                for (kernel_column, kernel) in b.chunks(b_dims[0]).enumerate() {
                    if let Some(signal) = partner(column, kernel_column) {
                        let (long, short) = if signal.len() < kernel.len() {
                            (kernel, signal)
                        } else {
                            (signal, kernel)
                        };
                        vectorized(
                            #[inline(always)]
                            || accumulate(sums, starts[0] + row, long, short),
                        );
                    }
                }
                (position, piece) = (position + sums.len(), rest);
            }
        },
    );
    Ok(result)
}

fn convolve_values(call: &Call, a: &Value, b: &Value, part: Part) -> Result<Value> {
    check_arithmetic(call.name, &[a, b])?;
    with_field!(any_complex(&[a, b]), |T| {
        Precision::of(&[a, b]).narrow(convolve::<T>(&a.to_tensor()?, &b.to_tensor()?, part)?)
    })
}

fn part_for(call: &Call, name: Option<&str>) -> Result<Part> {
    Part::named(name).ok_or_else(|| Error::new(format!("{}: SHAPE type not valid", call.name)))
}

fn column(vector: &Value) -> Result<Value> {
    vector.clone().reshaped(Shape::matrix(vector.numel(), 1))
}

/// The full convolution of two vectors, through the FFT if both are long.
fn fast_convolve(a: &Value, b: &Value) -> Result<Tensor<C64>> {
    const DIRECT_LIMIT: usize = 256;
    if a.numel().min(b.numel()) <= DIRECT_LIMIT {
        return with_field!(any_complex(&[a, b]), |T| {
            let (a, b) = (column(a)?.into_tensor()?, column(b)?.into_tensor()?);
            Value::from(convolve::<T>(&a, &b, Part::Full)?).into_tensor()
        });
    }
    let len = a.numel() + b.numel() - 1;
    let padded = Shape::matrix(len.next_power_of_two(), 1);
    let spectrum = |v| transform(column(v)?.resized(padded.clone())?, &[0], Forward);
    let circular = transform(elementwise(Mul, spectrum(a)?, spectrum(b)?)?, &[0], Inverse)?;
    circular.resized(Shape::matrix(len, 1))?.into_tensor()
}

fn check_vectors(call: &Call, a: &Value, b: &Value) -> Result<()> {
    check_arithmetic(call.name, &[a, b])?;
    let name = call.name;
    ensure!(
        a.shape().is_vector() && b.shape().is_vector(),
        "{name}: both arguments A and B must be vectors"
    );
    Ok(())
}

/// The lags from `-most` to `most`.
fn correlation(x: &[C64], y: &[C64], most: usize, scaling: &str) -> Result<Vec<C64>> {
    let reversed = Tensor::column(y.iter().rev().map(C64::conj).collect());
    let full = fast_convolve(&Tensor::column(x.to_vec()).into(), &reversed.into())?;
    let n = x.len().max(y.len()) as f64;
    let energy = linalg::vector_norm(x, 2.0) * linalg::vector_norm(y, 2.0);
    let lag = |k: usize| {
        let sum = (k + y.len())
            .checked_sub(most + 1)
            .and_then(|at| full.get(at));
        sum.copied().unwrap_or_default()
            / match scaling {
                "biased" => n,
                "unbiased" => (n - k.abs_diff(most) as f64).max(1.0),
                "coeff" | "normalized" => energy,
                _ => 1.0,
            }
    };
    Ok(Tensor::generate((most.saturating_mul(2).saturating_add(1), 1), lag)?.into_vec())
}

builtins!(
    /// c = conv (a, b)
    /// c = conv (a, b, shape)
    ///
    /// Convolve two vectors, which multiplies two polynomials. shape is "full", "same" for the
    /// middle part as long as a, or "valid" for the part that needs no padding.
    /// >> conv ([1 2], [1 3])(2)
    /// ans = 5
    fn conv(call: &mut Call, a: Value, b: Value, shape: Option<String>) -> Result<Value> {
        check_vectors(call, &a, &b)?;
        let Some(part) = Part::named(shape.as_deref()) else {
            bail!(r#"conv: SHAPE argument must be "full", "same", or "valid""#);
        };
        let result = convolve_values(call, &column(&a)?, &column(&b)?, part)?;
        let leader = if part == Part::Full && b.numel() >= a.numel() {
            &b
        } else {
            &a
        };
        if leader.shape().is_row() {
            result.transposed()
        } else {
            Ok(result)
        }
    }

    /// C = conv2 (A, B, shape)
    /// C = conv2 (column, row, A, shape)
    ///
    /// Convolve two matrices, or a matrix with one vector down its columns and another along its
    /// rows. shape is "full" (the default), "same" or "valid".
    /// >> conv2 ([1 2; 3 4], ones (2), "valid")
    /// ans = 10
    fn conv2(call: &mut Call, a: Value, b: Value, mut rest: Rest) -> Result<Value> {
        let part = part_for(call, trailing_word(&mut rest).as_deref())?;
        let are_matrices = [&a, &b]
            .into_iter()
            .chain(rest.iter())
            .all(|x| x.shape().is_matrix());
        ensure!(
            are_matrices,
            "conv2: A and B must be 1-D vectors or 2-D matrices"
        );
        match &rest[..] {
            [] => convolve_values(call, &a, &b, part),
            [matrix] => {
                check_vectors(call, &a, &b)?;
                let down = convolve_values(call, matrix, &column(&a)?, part)?;
                convolve_values(call, &down, &column(&b)?.transposed()?, part)
            }
            _ => Err(Error::usage()),
        }
    }

    /// C = convn (A, B, shape)
    ///
    /// Convolve two arrays of any dimensions. shape is "full" (the default), "same" or "valid".
    /// >> convn (ones (2, 2, 2), ones (2, 2, 2), "valid")
    /// ans = 8
    fn convn(call: &mut Call, a: Value, b: Value, shape: Option<String>) -> Result<Value> {
        convolve_values(call, &a, &b, part_for(call, shape.as_deref())?)
    }

    /// Y = filter2 (B, X, shape)
    ///
    /// Slide the weights B over the matrix X. shape is "same" (the default), "full" or "valid".
    /// >> filter2 ([1 10], [1 2], "valid")
    /// ans = 21
    fn filter2(call: &mut Call, b: Value, x: Value, shape: Option<String>) -> Result<Value> {
        let turned = flipped(flipped(b, 0)?, 1)?;
        convolve_values(
            call,
            &x,
            &turned,
            part_for(call, shape.as_deref().or(Some("same")))?,
        )
    }

    /// c = fftconv (a, b)
    /// c = fftconv (a, b, n)
    ///
    /// Convolve two vectors, through the FFT where that is faster. The block size n is not needed.
    /// >> fftconv ([1 2], [1 3])(2)
    /// ans = 5
    fn fftconv(call: &mut Call, a: Value, b: Value, _block: Option<f64>) -> Result<Value> {
        check_vectors(call, &a, &b)?;
        Precision::of(&[&a, &b]).narrow(oriented(&b, fast_convolve(&a, &b)?.into_vec()))
    }

    /// c = cconv (a, b)
    /// c = cconv (a, b, n)
    ///
    /// The circular convolution of two vectors with period n, which by default is long enough
    /// that nothing wraps around.
    /// >> cconv ([1 2], [1 3], 2)(1)
    /// ans = 7
    fn cconv(call: &mut Call, a: Value, b: Value, n: Option<usize>) -> Result<Value> {
        check_vectors(call, &a, &b)?;
        ensure!(n != Some(0), "cconv: N must be a positive integer");
        let full = fast_convolve(&a, &b)?;
        let n = n.unwrap_or(full.len());
        let wrapped = Tensor::generate((n, 1), |k| full.iter().skip(k).step_by(n).sum::<C64>())?;
        let leader = if a.shape().is_row() { &b } else { &a };
        Precision::of(&[&a, &b]).narrow(oriented(leader, wrapped.into_vec()))
    }

    /// [r, lags] = xcorr (x)
    /// [r, lags] = xcorr (x, y, maxlag, scaling)
    ///
    /// The correlation of x with itself or with y, at lags from -maxlag to maxlag. For a matrix,
    /// that of each pair of columns. scaling is "none", "biased", "unbiased" or "normalized".
    /// >> xcorr ([1 2 3])(3)
    /// ans = 14
    fn xcorr(x: Tensor<C64>, mut rest: Rest) -> Result<(Tensor<C64>, Tensor<f64>)> {
        let scaling = trailing_word(&mut rest).unwrap_or_else(|| "none".into());
        let known = ["none", "biased", "unbiased", "coeff", "normalized"];
        ensure!(
            known.contains(&&*scaling),
            "xcorr: unknown scaling '{scaling}'"
        );
        let (y, most) = match &rest[..] {
            [] => (None, None),
            [most] if most.numel() <= 1 => (None, Some(most.clone())),
            [y] => (Some(y.clone()), None),
            [y, most] => (given(Some(y.clone())), Some(most.clone())),
            _ => return Err(Error::usage()),
        };
        let y: Option<Tensor<C64>> = y.map(|y| convert_arg("xcorr", "Y", y)).transpose()?;
        let len = if x.shape().is_vector() {
            x.len()
        } else {
            x.rows()
        };
        let most = match given(most) {
            Some(most) => convert_arg("xcorr", "MAXLAG", most)?,
            None => len.max(y.as_ref().map_or(0, |y| y.len())).saturating_sub(1),
        };
        let result = if x.shape().is_vector() {
            ensure!(
                y.as_ref().is_none_or(|y| y.shape().is_vector()),
                "xcorr: Y must be a vector"
            );
            let sums = correlation(&x, y.as_ref().unwrap_or(&x), most, &scaling)?;
            oriented(&x.into(), sums)
        } else {
            ensure!(
                y.is_none() && x.shape().is_matrix(),
                "xcorr: X must be a vector if Y is given"
            );
            let count = x.cols().saturating_pow(2);
            memory::check_fits::<[C64; 4]>(count.saturating_mul(2 * most + 1))?;
            let pairs = (0..count).map(|k| (x.col(k / x.cols()), x.col(k % x.cols())));
            let columns = pairs.map(|(x, y)| correlation(x, y, most, &scaling));
            Tensor::new(
                (2 * most + 1, count),
                columns.collect::<Result<Vec<_>>>()?.concat(),
            )
        };
        Ok((
            result,
            Tensor::generate((1, 2 * most + 1), |k| k as f64 - most as f64)?,
        ))
    }
);
