//! Changing a factor to follow a small change of its matrix.

use crate::error::Result;
use crate::interp::Call;
use crate::library::arguments::{any_complex, check_arithmetic};
use crate::linalg::{Field, Precision, upper_part};
use crate::value::{Tensor, Value};
use crate::{bail, builtins, ensure, with_field};

/// The factor of `R' * R + side * u * u'`, or `None` if that is not positive definite. Each column
/// takes the rotations of those before it, and then makes its own.
fn updated<T: Field>(r: &Tensor<T>, u: &[T], side: f64) -> Result<Option<Tensor<T>>> {
    /// The columns that are rotated side by side, since each step waits for the last.
    const GROUP: usize = 8;
    let n = u.len();
    let mut factor = upper_part(r, n, 0)?;
    let (r, mut u) = (
        factor.make_mut(),
        Vec::from_iter(u.iter().map(|x| x.conjugate())),
    );
    let mut rotations: Vec<(T, T)> = Vec::with_capacity(n);
    for first in (0..n).step_by(GROUP) {
        let end = n.min(first + GROUP);
        for k in 0..end {
            if k >= first {
                let (pivot, x) = (r[k + k * n], u[k]);
                let length = (pivot.modulus_squared() + side * x.modulus_squared()).sqrt();
                if side < 0.0 && (length == 0.0 || length.is_nan()) {
                    return Ok(None);
                }
                r[k + k * n] = T::from_f64(length);
                rotations.push(match length {
                    0.0 => (T::one(), T::zero()),
                    _ => (pivot / T::from_f64(length), x / T::from_f64(length)),
                });
            }
            let (c, s) = rotations[k];
            for col in first.max(k + 1)..end {
                let (own, x) = (r[k + col * n], u[col]);
                r[k + col * n] = c.conjugate() * own + s.conjugate().scaled(side) * x;
                u[col] = c * x - s * own;
            }
        }
    }
    Ok(Some(factor))
}

builtins!(
    /// [R1, ERR] = cholupdate (R, U)
    /// [R1, ERR] = cholupdate (R, U, "-")
    ///
    /// The Cholesky factor of R' * R + U * U', or of R' * R - U * U'. ERR is 1 if that matrix is not
    /// positive definite, and 2 if R is singular.
    /// >> cholupdate (3, 4)
    /// ans = 5
    fn cholupdate(call: &mut Call, r: Value, u: Value, op: Option<String>) -> Result<(Value, f64)> {
        check_arithmetic("cholupdate", &[&r, &u])?;
        let n = r.shape().rows();
        ensure!(
            *r.shape() == [n, n] && *u.shape() == [n, 1],
            "cholupdate: dimension mismatch between R and X"
        );
        let side = match op.as_deref() {
            None | Some("+") => 1.0,
            Some("-") => -1.0,
            _ => bail!(r#"cholupdate: OP must be "+" or "-""#),
        };
        let (fault, message) = with_field!(any_complex(&[&r, &u]), |T| {
            let factor = r.to_tensor::<T>()?;
            if side < 0.0 && (0..n).any(|k| *factor.at(k, k) == T::default()) {
                (2.0, "singular matrix")
            } else if let Some(factor) = updated(&factor, &u.to_tensor()?, side)? {
                return Ok((Precision::of(&[&r, &u]).narrow(factor)?, 0.0));
            } else {
                (1.0, "downdate violates positiveness")
            }
        });
        ensure!(call.nargout > 1, "cholupdate: {message}");
        Ok((r, fault))
    }
);
