//! The exponential, square root and logarithm of a finite square matrix, after the methods in
//! Higham's "Functions of Matrices".

use super::field::{Field, Precision};
use super::lapack::{Op, Operand, Schur, Triangle, Triangular};
use super::product::product;
use super::solve::solve;
use super::structure::{diagonal_matrix, diagonal_of, identity, one_norm};
use crate::error::Result;
use crate::value::parallel::vectorized;
use crate::value::{C64, Structure, Tensor};

/// `sum += factor * term`
fn add_scaled<T: Field>(sum: &mut Tensor<T>, factor: f64, term: &Tensor<T>) {
    for (sum, x) in sum.make_mut().iter_mut().zip(term.iter()) {
        *sum += x.scaled(factor);
    }
}

/// Each degree of Padé approximant, and the largest norm for which it is exact to rounding.
const PADE_REACH: [(usize, f64); 5] = [(3, 0.0149), (5, 0.253), (7, 0.95), (9, 2.09), (13, 5.37)];

/// By scaling and squaring.
pub fn exponential<T: Field>(a: &Tensor<T>) -> Result<Tensor<T>> {
    let norm = one_norm(a).min(f64::MAX);
    let suitable = PADE_REACH.into_iter().find(|&(_, reach)| norm <= reach);
    let (degree, reach) = suitable.unwrap_or(PADE_REACH[4]);
    let squarings = (norm / reach).log2().ceil().max(0.0) as i32;
    let a = a.map(|x| x.scaled(libm::ldexp(1.0, -squarings)));
    let square = product(&a, &a)?;
    let (mut even, mut odd) = (Tensor::zeros(a.shape())?, Tensor::zeros(a.shape())?);
    let (mut power, mut coefficient) = (identity::<T>(a.rows())?, 1.0);
    for k in 0..=degree {
        if k % 2 == 0 && k > 0 {
            power = product(&power, &square)?;
        }
        add_scaled(
            if k % 2 == 0 { &mut even } else { &mut odd },
            coefficient,
            &power,
        );
        coefficient *= (degree - k) as f64 / ((2 * degree - k) * (k + 1)) as f64;
    }
    let (odd, mut denominator) = (product(&a, &odd)?, even.clone());
    add_scaled(&mut denominator, -1.0, &odd);
    add_scaled(&mut even, 1.0, &odd);
    let (mut result, _) = solve(&denominator, even, Precision::Double)?;
    for _ in 0..squarings {
        result = product(&result, &result)?;
    }
    Ok(result)
}

/// `A = vectors * triangle * vectors'`. Real eigenvalues of a real matrix stay exactly real.
pub struct ComplexSchur {
    pub vectors: Tensor<C64>,
    pub triangle: Tensor<C64>,
}

impl ComplexSchur {
    pub fn new<T: Field>(a: &Tensor<T>) -> Result<Self> {
        let schur = Schur::new(a.clone())?;
        let mut complex = ComplexSchur {
            vectors: schur.vectors.map(|x| x.to_c64()),
            triangle: schur.form.map(|x| x.to_c64()),
        };
        (1..a.rows()).rev().for_each(|k| complex.split_block(k));
        Ok(complex)
    }

    /// Rotates away the element left of diagonal element `k`.
    fn split_block(&mut self, k: usize) {
        let (n, t) = (self.triangle.rows(), &self.triangle);
        let below = *t.at(k, k - 1);
        if below == C64::ZERO {
            return;
        }
        let half_gap = (t.at(k - 1, k - 1) - t.at(k, k)) / 2.0;
        let mut root = (half_gap * half_gap + t.at(k - 1, k) * below).sqrt();
        root.im = root.im.abs();
        let shift = half_gap + root;
        let length = shift.norm().hypot(below.norm());
        let (c, s) = (shift / length, below / length);
        let t = self.triangle.make_mut();
        for at in (k - 1..n).map(|col| k + col * n) {
            (t[at - 1], t[at]) = (
                c.conj() * t[at - 1] + s.conj() * t[at],
                c * t[at] - s * t[at - 1],
            );
        }
        for m in [&mut *t, self.vectors.make_mut()] {
            for at in k * n..(k + 1) * n {
                (m[at - n], m[at]) = (
                    m[at - n] * c + m[at] * s,
                    m[at] * c.conj() - m[at - n] * s.conj(),
                );
            }
        }
        t[k + (k - 1) * n] = C64::ZERO;
    }

    pub fn eigenvalues(&self) -> Vec<C64> {
        diagonal_of(&self.triangle)
    }

    /// Up to the rounding of the decomposition, as for any Hermitian matrix.
    fn is_diagonal(&self) -> bool {
        let (t, n) = (&self.triangle, self.triangle.rows());
        let sizes = (0..n).map(|k| t.at(k, k).norm());
        let noise = n as f64 * f64::EPSILON * sizes.fold(f64::INFINITY, f64::min);
        (0..n).all(|col| t.col(col)[..col].iter().all(|z| z.l1_norm() <= noise))
    }

    fn transformed_back(&self, triangle: &Tensor<C64>) -> Result<Tensor<C64>> {
        let half = product(&self.vectors, triangle)?;
        product(&half, Operand::new(&self.vectors, Op::Adjoint))
    }

    pub fn square_root(&self) -> Result<Tensor<C64>> {
        self.transformed_back(&triangular_root(self.triangle.clone()))
    }

    /// Square roots bring the matrix near the identity, where Gauss-Legendre quadrature of
    /// `X / (I + t X)` is the Padé approximant of `log(I + X)`.
    pub fn logarithm(&self) -> Result<Tensor<C64>> {
        const NODES: [(f64, f64); 4] = [
            (0.183_434_642_495_649_8, 0.362_683_783_378_362),
            (0.525_532_409_916_329, 0.313_706_645_877_887_3),
            (0.796_666_477_413_626_7, 0.222_381_034_453_374_5),
            (0.960_289_856_497_536_3, 0.101_228_536_290_376_3),
        ];
        let n = self.triangle.rows();
        if self.is_diagonal() {
            let logarithms = self.eigenvalues().into_iter().map(C64::ln);
            return self.transformed_back(&diagonal_matrix(n, n, logarithms)?);
        }
        let unit = identity::<C64>(n)?.with_structure(Structure::Full);
        let (mut root, mut scale) = (self.triangle.clone(), 1.0);
        let offset = loop {
            let mut offset = root.clone();
            add_scaled(&mut offset, -1.0, &unit);
            if one_norm(&offset) <= 0.3 || scale > 1e30 {
                break offset;
            }
            (root, scale) = (triangular_root(root), 2.0 * scale);
        };
        let mut sum = Tensor::zeros((n, n))?;
        for (node, weight) in NODES.into_iter().flat_map(|(x, w)| [(x, w), (-x, w)]) {
            let mut divisor = unit.clone();
            add_scaled(&mut divisor, (1.0 + node) / 2.0, &offset);
            let term = Triangular::new(&divisor, Triangle::Upper).solve(offset.clone())?;
            add_scaled(&mut sum, scale * weight / 2.0, &term);
        }
        for (k, value) in self.eigenvalues().into_iter().enumerate() {
            sum.make_mut()[k + k * n] = value.ln();
        }
        self.transformed_back(&sum)
    }
}

/// The recurrence of Björck and Hammarling, a column at a time.
fn triangular_root(mut triangle: Tensor<C64>) -> Tensor<C64> {
    let n = triangle.rows();
    let t = triangle.make_mut();
    vectorized(
        #[inline(always)]
        || {
            for col in 0..n {
                let (done, column) = t.split_at_mut(col * n);
                column[col] = column[col].sqrt();
                for row in (0..col).rev() {
                    if column[row] != C64::ZERO {
                        column[row] /= done[row + row * n] + column[col];
                    }
                    let found = column[row];
                    for (above, x) in column[..row].iter_mut().zip(&done[row * n..]) {
                        *above -= x * found;
                    }
                }
            }
        },
    );
    triangle
}
