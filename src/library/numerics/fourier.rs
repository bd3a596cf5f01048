//! Fourier and cosine transforms.
//!
//! The transform of real numbers is exactly conjugate-symmetric, and the inverse transform of such
//! a spectrum is exactly real, so `ifft(fft(x))` has no imaginary dust.

use std::cell::RefCell;
use std::f64::consts::PI;

use realfft::RealFftPlanner;
use rustfft::{FftDirection, FftPlanner};

use super::lanes::map_lanes;
use crate::error::{Error, Result};
use crate::interp::{Call, Dim, Rest, convert_arg};
use crate::library::arguments::{check_arithmetic, dim_or_first, given, trailing_word};
use crate::library::arrays::rearranging::rotated;
use crate::linalg::Precision;
use crate::value::parallel::{Movable, PIECE, for_pieces, produce};
use crate::value::{C64, Lanes, Scalar, Shape, Tensor, Value, memory};
use crate::{bail, builtins, ensure};

thread_local! {
    static PLANS: RefCell<FftPlanner<f64>> = RefCell::new(FftPlanner::new());
    static REAL_PLANS: RefCell<RealFftPlanner<f64>> = RefCell::new(RealFftPlanner::new());
}

/// The array with each vector in one stretch of memory.
fn gathered<T: Movable>(x: Tensor<T>, lanes: Lanes) -> Tensor<T> {
    match lanes.stride {
        1 => x,
        stride => x
            .reshaped(Shape::new(&[stride, lanes.len, lanes.blocks]))
            .permuted(&[1, 0, 2]),
    }
}

/// The inverse of [`gathered`].
fn scattered(x: Tensor<C64>, lanes: Lanes, shape: &Shape) -> Tensor<C64> {
    match lanes.stride {
        1 => x,
        len => gathered(
            x,
            Lanes {
                stride: lanes.len,
                len,
                ..lanes
            },
        )
        .reshaped(shape),
    }
}

fn complex_along(mut x: Tensor<C64>, dim: usize, direction: FftDirection) -> Result<Tensor<C64>> {
    let lanes = x.shape().lanes(dim);
    let plan = PLANS.with_borrow_mut(|plans| plans.plan_fft(lanes.len, direction));
    if lanes.stride > 1 {
        let shape = x.shape().clone();
        return Ok(scattered(
            complex_along(gathered(x, lanes), 0, direction)?,
            lanes,
            &shape,
        ));
    }
    memory::check_fits::<C64>(plan.get_inplace_scratch_len())?;
    let piece = (PIECE / 4).next_multiple_of(lanes.len);
    for_pieces(x.make_mut(), piece, &|_, vectors| plan.process(vectors));
    Ok(x)
}

fn real_along(x: &Tensor<f64>, dim: usize) -> Result<Tensor<C64>> {
    let n = x.shape().dim(dim);
    let plan = REAL_PLANS.with_borrow_mut(|plans| plans.plan_fft_forward(n));
    let lanes = x.shape().lanes(dim);
    let input = gathered(x.clone(), lanes);
    let (input, piece): (&[f64], _) = (&input, (PIECE / 4).next_multiple_of(n));
    let spectra = produce(input.len(), piece, &|at, out| {
        let (mut copy, mut scratch) = (Vec::new(), plan.make_scratch_vec());
        for input in input[at].chunks_exact(n) {
            // Rounding would leave dust where a constant has no frequency but 0.
            if input[0].is_finite() && input.iter().all(|&x| x == input[0]) {
                out.generate(n, |_| C64::ZERO)[0] = (n as f64 * input[0]).into();
                continue;
            }
            input.clone_into(&mut copy);
            let half = out.generate(n / 2 + 1, |_| C64::ZERO);
            let outcome = plan.process_with_scratch(&mut copy, half, &mut scratch);
            outcome.expect("the lengths are the plan's");
            // As with FFTW, a zero is shown as 0 + 0i in the first half and as 0 - 0i in the second.
            half.iter_mut().for_each(|z| z.im += 0.0);
            let mirrored = &half[1..n.div_ceil(2)];
            out.generate(mirrored.len(), |k| mirrored[mirrored.len() - 1 - k].conj());
        }
    })?;
    Ok(scattered(Tensor::new(x.shape(), spectra), lanes, x.shape()))
}

/// Calls `visit` with each position and that of the opposite frequency, while it returns true.
fn all_mirrors(shape: &Shape, dims: &[usize], mut visit: impl FnMut(usize, usize) -> bool) -> bool {
    let flip = |dim: usize, k: usize| {
        if k > 0 && dims.contains(&dim) {
            shape[dim] - k
        } else {
            k
        }
    };
    let (rows, flips_rows) = (shape.rows(), dims.contains(&0));
    (0..shape.numel() / rows).all(|column| {
        let (mut rest, mut mirror, mut stride) = (column, 0, rows);
        for dim in 1..shape.ndims() {
            mirror += flip(dim, rest % shape[dim]) * stride;
            (rest, stride) = (rest / shape[dim], stride * shape[dim]);
        }
        (0..rows).all(|i| {
            visit(
                column * rows + i,
                mirror + if i > 0 && flips_rows { rows - i } else { i },
            )
        })
    })
}

/// The transform along each of `dims`, in double precision.
pub(super) fn transform(x: Value, dims: &[usize], direction: FftDirection) -> Result<Value> {
    let shape = x.shape();
    let dims: Vec<usize> = dims
        .iter()
        .copied()
        .filter(|&dim| shape.dim(dim) > 1)
        .collect();
    if x.is_empty() || dims.is_empty() {
        return Ok(x.into_tensor::<C64>()?.into());
    }
    let is_inverse = direction == FftDirection::Inverse;
    let count = dims.iter().map(|&dim| shape[dim]).product::<usize>() as f64;
    let along_each = |z, dims: &[usize], direction| {
        dims.iter()
            .try_fold(z, |z, &dim| complex_along(z, dim, direction))
    };
    let mut z = if x.kind().is_complex() {
        let z = x.into_tensor::<C64>()?;
        let gives_real = is_inverse && all_mirrors(&shape, &dims, |k, m| z[k] == z[m].conj());
        let z = along_each(z, &dims, direction)?;
        if gives_real {
            return Ok(z.map(|z| z.re / count).into());
        }
        z
    } else {
        let half_done = real_along(&x.into_tensor()?, dims[0])?;
        let mut z = along_each(half_done, &dims[1..], FftDirection::Forward)?;
        let elements = z.make_mut();
        if dims.len() > 1 {
            all_mirrors(&shape, &dims, |k, mirror| {
                let im = if k == mirror {
                    0.0
                } else {
                    0.0 - elements[k].im
                };
                elements[mirror] = C64::new(elements[k].re, im);
                true
            });
        }
        if is_inverse {
            elements.iter_mut().for_each(|z| z.im = 0.0 - z.im);
        }
        z
    };
    if is_inverse {
        z.make_mut().iter_mut().for_each(|z| *z /= count);
    }
    Ok(z.into())
}

/// Each vector with its second half replaced by the conjugates of its first.
fn mirrored(x: &Tensor<C64>, dim: usize) -> Result<Tensor<C64>> {
    let n = x.shape().dim(dim);
    map_lanes(x, dim, n, &mut |given, whole| {
        for (k, z) in whole.iter_mut().enumerate() {
            *z = if 2 * k > n {
                given[n - k].conj()
            } else {
                given[k]
            };
        }
        Ok(())
    })
}

fn point_count(call: &Call, n: Option<Value>, otherwise: usize) -> Result<usize> {
    let Some(n) = given(n) else {
        return Ok(otherwise);
    };
    let n: f64 = convert_arg(call.name, "number of points (N)", n)?;
    ensure!(
        !n.is_nan(),
        "{}: number of points (N) cannot be NaN",
        call.name
    );
    ensure!(
        n.round() >= 0.0,
        "{}: number of points (N) must be greater than zero",
        call.name
    );
    Ok(n.round() as usize)
}

/// Cuts or pads `x` to `shape`, and transforms it in the direction that the function's name says.
fn transform_as(call: &Call, x: Value, shape: Shape, dims: &[usize]) -> Result<Value> {
    check_arithmetic(call.name, &[&x])?;
    let precision = Precision::of(&[&x]);
    let direction = if call.name.starts_with('i') {
        FftDirection::Inverse
    } else {
        FftDirection::Forward
    };
    let x = if shape == x.shape() {
        x
    } else {
        x.resized(shape)?
    };
    precision.narrow(transform(x, dims, direction)?)
}

/// The orthonormal DCT-II or its inverse, through an FFT of the same length (Makhoul's method).
fn cosine_along(x: &Tensor<f64>, dim: usize, is_inverse: bool) -> Result<Tensor<f64>> {
    if x.is_empty() {
        return Ok(x.clone());
    }
    let n = x.shape().dim(dim);
    let plan = PLANS.with_borrow_mut(|plans| plans.plan_fft_forward(n));
    let size = |k| (if k == 0 { 1.0 } else { 2.0 } / n as f64).sqrt();
    let weight = |k| C64::from_polar(size(k), -PI * k as f64 / (2 * n) as f64);
    let weights: Vec<C64> = (0..n).map(weight).collect();
    let folded = |k: usize| {
        if k.is_multiple_of(2) {
            k / 2
        } else {
            n - 1 - k / 2
        }
    };
    let mut work = vec![C64::ZERO; n];
    map_lanes(x, dim, n, &mut |input, output| {
        for (k, &x) in input.iter().enumerate() {
            match is_inverse {
                true => work[k] = weights[k] * x,
                false => work[folded(k)] = x.to_c64(),
            }
        }
        plan.process(&mut work);
        for (k, y) in output.iter_mut().enumerate() {
            *y = if is_inverse {
                work[folded(k)].re
            } else {
                (weights[k] * work[k]).re
            };
        }
        Ok(())
    })
}

builtins!(
    /// X = fft (x)
    /// X = fft (x, n, dim)
    /// x = ifft (X, n, dim)
    /// x = ifft (..., "symmetric")
    ///
    /// The discrete Fourier transform, or its inverse, of each vector along a dimension. The
    /// vectors are first cut or padded with zeros to n points. "symmetric" takes the second half
    /// of X to mirror the first, so that x is real.
    /// >> fft ([1 2 3 4])(3)
    /// ans = -2
    #[names("fft", "ifft")]
    fn fft(call: &mut Call, x: Value, mut args: Rest) -> Result<Value> {
        let is_symmetric = match trailing_word(&mut args).as_deref() {
            None => false,
            Some("symmetric") if call.name == "ifft" => true,
            Some(_) => return Err(Error::usage()),
        };
        if args.len() > 2 {
            return Err(Error::usage());
        }
        let (shape, n, dim) = (x.shape(), args.first().cloned(), args.get(1));
        let dim = match dim.map(|dim| dim.as_f64()) {
            None => shape.first_non_singleton(),
            Some(Some(dim)) if (1.0..=shape.ndims() as f64).contains(&dim) => dim as usize - 1,
            _ => bail!(
                "{}: DIM must be a valid dimension along which to perform FFT",
                call.name
            ),
        };
        let shape = shape.with_dim(dim, point_count(call, n, shape.dim(dim))?)?;
        if !is_symmetric {
            return transform_as(call, x, shape, &[dim]);
        }
        check_arithmetic(call.name, &[&x])?;
        let precision = Precision::of(&[&x]);
        let spectrum = mirrored(&x.resized(shape)?.into_tensor()?, dim)?;
        let result = transform(spectrum.into(), &[dim], FftDirection::Inverse)?;
        precision.narrow(result.into_tensor::<f64>()?)
    }

    /// X = fft2 (A)
    /// X = fft2 (A, rows, cols)
    /// A = ifft2 (X, rows, cols)
    ///
    /// The two-dimensional Fourier transform, or its inverse, after cutting or padding with zeros.
    /// >> fft2 ([1 2; 3 4])(1, 1)
    /// ans = 10
    #[names("fft2", "ifft2")]
    fn fft2(call: &mut Call, x: Value, rows: Option<Value>, cols: Option<Value>) -> Result<Value> {
        let mut dims = x.shape().dims();
        (dims[0], dims[1]) = (
            point_count(call, rows, dims[0])?,
            point_count(call, cols, dims[1])?,
        );
        transform_as(call, x, Shape::new(&dims), &[0, 1])
    }

    /// X = fftn (A)
    /// X = fftn (A, size)
    /// A = ifftn (X, size)
    ///
    /// The Fourier transform, or its inverse, along every dimension, after cutting or padding
    /// with zeros.
    /// >> fftn (ones (2, 2, 2))(1)
    /// ans = 8
    #[names("fftn", "ifftn")]
    fn fftn(call: &mut Call, x: Value, size: Option<Tensor<f64>>) -> Result<Value> {
        let mut dims = x.shape().dims();
        if let Some(size) = size {
            ensure!(
                size.len() == dims.len(),
                "{}: SIZE must be a vector of length dim",
                call.name
            );
            for (len, &n) in dims.iter_mut().zip(size.iter()) {
                *len = point_count(call, Some(n.into()), 0)?;
            }
        }
        transform_as(call, x, Shape::new(&dims), &Vec::from_iter(0..dims.len()))
    }

    /// Y = fftshift (X, dim)
    /// X = ifftshift (Y, dim)
    ///
    /// Move the zero frequency to the middle, or back to the start, along one dimension or all.
    /// >> fftshift ([0 1 2 -2 -1])(1)
    /// ans = -2
    #[names("fftshift", "ifftshift")]
    fn fftshift(call: &mut Call, x: Value, dim: Option<Dim>) -> Result<Value> {
        ensure!(
            x.kind().is_arithmetic(),
            "{}: X must be a vector or matrix",
            call.name
        );
        let sign = if call.name == "fftshift" { 1.0 } else { -1.0 };
        let shape = x.shape();
        (0..shape.ndims())
            .filter(|&k| dim.is_none_or(|dim| dim.0 == k))
            .try_fold(x, |x, k| rotated(x, k, sign * (shape[k] / 2) as f64))
    }

    /// y = dct (x, n, dim)
    /// x = idct (y, n, dim)
    ///
    /// The orthonormal discrete cosine transform (type II), or its inverse, of each vector along
    /// a dimension. The vectors are first cut or padded with zeros to n points.
    /// >> dct ([1 1 1 1])(1)
    /// ans = 2
    #[names("dct", "idct")]
    fn dct(call: &mut Call, x: Value, n: Option<Value>, dim: Option<Dim>) -> Result<Value> {
        check_arithmetic(call.name, &[&x])?;
        let (shape, precision) = (x.shape(), Precision::of(&[&x]));
        let dim = dim_or_first(dim, &shape);
        let x = x.resized(shape.with_dim(dim, point_count(call, n, shape.dim(dim))?)?)?;
        let real = cosine_along(&x.to_tensor()?, dim, call.name == "idct")?;
        if !x.kind().is_complex() {
            return precision.narrow(real);
        }
        let imaginary = cosine_along(
            &x.to_tensor::<C64>()?.map(|z| z.im),
            dim,
            call.name == "idct",
        )?;
        precision.narrow(Tensor::generate(real.shape(), |k| {
            C64::new(real[k], imaginary[k])
        })?)
    }
);
