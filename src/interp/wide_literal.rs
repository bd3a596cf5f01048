//! `uint64 (9007199254740993)` is exact, although a double cannot hold the literal.

use super::code::{Expr, ExprKind};
use crate::syntax::Source;
use crate::value::Tensor;

/// Turns a whole decimal literal that a double would round into a 64-bit constant.
pub(super) fn keep_all_digits(literal: &mut Expr, source: &Source) {
    let ExprKind::Num(rounded) = literal.kind else {
        return;
    };
    let written = source.text.get(literal.span.range()).unwrap_or_default();
    literal.kind = ExprKind::Constant(match written.replace([' ', '_'], "").parse::<i128>() {
        Ok(exact) if exact == rounded as i128 => return,
        Ok(exact) if let Ok(n) = i64::try_from(exact) => Tensor::scalar(n).into(),
        Ok(exact) if let Ok(n) = u64::try_from(exact) => Tensor::scalar(n).into(),
        _ => return,
    });
}
