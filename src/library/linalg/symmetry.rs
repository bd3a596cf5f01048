//! Tests for symmetry.

use crate::error::Result;
use crate::interp::{Call, Rest};
use crate::linalg;
use crate::ops::{conjugate, elementwise};
use crate::syntax::BinaryOp::{Mul, Ne, Sub};
use crate::value::{C64, Index, Sparse, Value};
use crate::{bail, builtins, ensure};

/// Whether a matrix equals its transpose, conjugated or negated as asked, to a tolerance relative
/// to its infinity norm.
pub(super) fn mirrors(a: &Value, conjugated: bool, skew: bool, tolerance: f64) -> Result<bool> {
    if !a.shape().is_square() {
        return Ok(false);
    }
    if let (Value::Double(matrix), false, 0.0) = (a, skew, tolerance) {
        return Ok(linalg::is_hermitian(matrix));
    }
    if let (Some(Sparse::Real(own)), false, 0.0) = (a.as_sparse(), skew, tolerance) {
        let other = own.transposed()?;
        let same_places =
            own.col_starts == other.col_starts && own.row_indexes == other.row_indexes;
        return Ok(same_places && own.values == other.values);
    }
    let a = match a.kind().is_float() || tolerance == 0.0 && !skew {
        true => a.clone(),
        false => a.clone().cast(crate::value::Kind::Double)?,
    };
    let mut mirrored = a.clone().transposed()?;
    if conjugated {
        mirrored = conjugate(mirrored)?;
    }
    if skew {
        mirrored = elementwise(Mul, mirrored, (-1.0).into())?;
    }
    let differences = match elementwise(Ne, a.clone(), mirrored.clone())? {
        Value::Sparse(differs) => differs.nnz(),
        differs => Index::mask_count(&differs.into_tensor()?),
    };
    if differences == 0 || tolerance == 0.0 {
        return Ok(differences == 0);
    }
    let norm = |a: &Value| -> Result<f64> {
        let mut sums = vec![0.0; a.shape().rows()];
        a.to_csc::<C64>()?
            .entries()
            .for_each(|(row, _, z)| sums[row] += z.norm());
        Ok(linalg::largest(sums.into_iter(), 0.0))
    };
    Ok(norm(&elementwise(Sub, a.clone(), mirrored)?)? <= tolerance * norm(&a)?)
}

fn symmetry_test(call: &Call, a: &Value, options: &[Value], conjugated: bool) -> Result<bool> {
    let name = call.name;
    ensure!(
        a.kind().is_arithmetic(),
        "{name}: A must be a numeric, logical, or character matrix"
    );
    let (mut skew, mut tolerance) = (false, 0.0);
    for option in options {
        match (option.as_str().as_deref(), option.as_f64()) {
            (Some(form @ ("skew" | "nonskew")), _) => skew = form == "skew",
            (Some(_), _) => bail!(r#"{name}: SKEWOPT must be "skew" or "nonskew""#),
            (None, Some(x @ 0.0..)) => tolerance = x,
            _ => bail!("{name}: TOL must be a scalar >= 0"),
        }
    }
    mirrors(a, conjugated, skew, tolerance)
}

builtins!(
    /// tf = issymmetric (A)
    /// tf = issymmetric (A, "skew", tol)
    ///
    /// Whether A equals A.', or with "skew" -A.'. With tol, the difference may be that large
    /// relative to A in the infinity norm.
    /// >> issymmetric ([1 2; 2 1])
    /// ans = 1
    fn issymmetric(call: &mut Call, a: Value, options: Rest) -> Result<bool> {
        symmetry_test(call, &a, &options, false)
    }

    /// tf = ishermitian (A)
    /// tf = ishermitian (A, "skew", tol)
    ///
    /// Whether A equals its conjugate transpose A', or with "skew" -A'. With tol, the difference
    /// may be that large relative to A in the infinity norm.
    /// >> ishermitian ([1 2i; 2i 1])
    /// ans = 0
    fn ishermitian(call: &mut Call, a: Value, options: Rest) -> Result<bool> {
        symmetry_test(call, &a, &options, true)
    }
);
