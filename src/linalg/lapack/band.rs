//! Factors of matrices whose elements lie near the diagonal.

use std::ffi::c_int;

use lapack_sys::*;

use super::{Field, int, letter};
use crate::error::Result;
use crate::value::{Csc, Tensor};

/// Each column of `a`, shifted so that the diagonal is in row `diagonal` of `height`.
/// Elements that fall outside are left out.
fn band_storage<T: Field>(a: &Csc<T>, height: usize, diagonal: usize) -> Result<Tensor<T>> {
    let mut band = Tensor::zeros((height, a.cols()))?;
    let elements = band.make_mut();
    for (row, col, x) in a.entries() {
        if let Some(place) = (diagonal + row).checked_sub(col).filter(|&at| at < height) {
            elements[place + col * height] = x;
        }
    }
    Ok(band)
}

pub struct BandLu<T> {
    factors: Tensor<T>,
    pivots: Vec<c_int>,
    below: c_int,
    above: c_int,
}

#[rustfmt::skip]
impl<T: Field> BandLu<T> {
    /// `None` if the square matrix, which must be finite, is singular.
    pub fn new(a: &Csc<T>, below: usize, above: usize) -> Result<Option<Self>> {
        let mut factors = band_storage(a, 2 * below + above + 1, below + above)?;
        let (n, height, mut info) = (int(a.cols())?, int(factors.rows())?, 0);
        let (mut pivots, below, above) = (vec![0; a.cols()], int(below)?, int(above)?);
        // SAFETY: the band has `n` columns, with room for the rows that pivoting fills.
        unsafe {
            either!(T, dgbtrf_, zgbtrf_, (
                &n, &n, &below, &above, factors.make_mut().as_mut_ptr().cast(), &height,
                pivots.as_mut_ptr(), &mut info));
        }
        Ok((info == 0).then_some(BandLu { factors, pivots, below, above }))
    }

    pub fn solve(&self, b: &mut Tensor<T>) -> Result<()> {
        assert_eq!(b.rows(), self.factors.cols());
        let (n, columns, height) = (int(b.rows())?, int(b.cols())?, int(self.factors.rows())?);
        // SAFETY: the band has `n` columns and `b` has `n` rows.
        unsafe {
            either!(T, dgbtrs_, zgbtrs_, (
                &letter(b'N'), &n, &self.below, &self.above, &columns, self.factors.as_ptr().cast(),
                &height, self.pivots.as_ptr(), b.make_mut().as_mut_ptr().cast(), &n, &mut 0));
        }
        Ok(())
    }
}

/// The commonest band, whose own routines make no BLAS call for each column.
pub enum TridiagonalLu {
    /// The diagonal and the multipliers of a positive definite matrix, which needs no pivoting.
    Definite([Vec<f64>; 2]),
    /// Below, on, above and two above the diagonal, and the pivots.
    General([Vec<f64>; 4], Vec<c_int>),
}

#[rustfmt::skip]
impl TridiagonalLu {
    /// `None` if the square matrix is singular. It must be finite, with no element off the band.
    pub fn new(a: &Csc<f64>) -> Result<Option<TridiagonalLu>> {
        let (n, mut info) = (int(a.cols())?, 0);
        let bands = || {
            let mut bands = [(); 3].map(|()| vec![0.0; a.cols()]);
            for col in 0..a.cols() {
                a.col(col).for_each(|(row, x)| bands[col + 1 - row][row.min(col)] = x);
            }
            bands
        };
        let [mut below, mut middle, mut above] = bands();
        if below == above && middle.iter().all(|&x| x > 0.0) {
            // SAFETY: each list is `n` long.
            unsafe { dpttrf_(&n, middle.as_mut_ptr(), below.as_mut_ptr(), &mut info) };
            if info == 0 {
                return Ok(Some(TridiagonalLu::Definite([middle, below])));
            }
            [below, middle, above] = bands();
        }
        let (mut bands, mut pivots) = ([below, middle, above, vec![0.0; a.cols()]], vec![0; a.cols()]);
        let [below, middle, above, fill] = bands.each_mut().map(|band| band.as_mut_ptr());
        // SAFETY: each list is `n` long.
        unsafe { dgttrf_(&n, below, middle, above, fill, pivots.as_mut_ptr(), &mut info) };
        Ok((info == 0).then_some(TridiagonalLu::General(bands, pivots)))
    }

    pub fn solve(&self, b: &mut Tensor<f64>) -> Result<()> {
        let (TridiagonalLu::Definite([first, _]) | TridiagonalLu::General([first, ..], _)) = self;
        assert_eq!(b.rows(), first.len());
        let (n, columns, b) = (int(b.rows())?, int(b.cols())?, b.make_mut().as_mut_ptr());
        // SAFETY: each list is `n` long and `b` has `n` rows.
        unsafe {
            match self {
                TridiagonalLu::Definite([middle, below]) => {
                    dpttrs_(&n, &columns, middle.as_ptr(), below.as_ptr(), b, &n, &mut 0);
                }
                TridiagonalLu::General(bands, pivots) => {
                    let [below, middle, above, fill] = bands.each_ref().map(|band| band.as_ptr());
                    dgttrs_(&letter(b'N'), &n, &columns, below, middle, above, fill,
                        pivots.as_ptr(), b, &n, &mut 0);
                }
            }
        }
        Ok(())
    }
}

/// The Cholesky factor of the upper triangle of a square matrix, which reaches `above` places
/// from the diagonal; `None` if the matrix is not positive definite.
#[rustfmt::skip]
pub fn band_cholesky<T: Field>(a: &Csc<T>, above: usize) -> Result<Option<Csc<T>>> {
    let mut band = band_storage(a, above + 1, above)?;
    let (n, width, height, mut info) = (int(a.cols())?, int(above)?, int(above + 1)?, 0);
    // SAFETY: the band has `n` columns of `height` elements.
    unsafe {
        either!(T, dpbtrf_, zpbtrf_, (
            &letter(b'U'), &n, &width, band.make_mut().as_mut_ptr().cast(), &height, &mut info));
    }
    let places = (0..a.cols()).flat_map(|j| (j.saturating_sub(above)..=j).map(move |i| (i, j)));
    let entries = places.map(|(i, j)| (i, j, *band.at(above + i - j, j)));
    (info == 0).then(|| Csc::from_ordered(a.rows, a.cols(), entries)).transpose()
}
