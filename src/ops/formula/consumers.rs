//! Sums and products that take a formula's elements as they are computed.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::plan::Plan;
use super::{Formula, Lazy, Node};
use crate::error::Result;
use crate::ops::reduce::{self, LONGEST_PLAIN_SUM, Source};
use crate::syntax::UnaryOp;
use crate::value::parallel::{for_pieces, for_ranges, vectorized};
use crate::value::{Shape, Structure, Tensor, Value, memory, position_of};

/// The result of `sum`, `sumsq`, `mean` or `nnz`, if `name` is one of them and the formula stays
/// real.
pub fn total(name: &str, formula: &Formula, dim: Option<&Lazy>) -> Result<Option<Value>> {
    let shape = match (name, dim) {
        _ if formula.transposed => return Ok(None),
        ("sum" | "sumsq" | "mean", _) => formula.shape.clone(),
        ("nnz", None) if formula.logical => Shape::matrix(formula.shape.numel(), 1),
        _ => return Ok(None),
    };
    let dim = match dim {
        None => shape.first_non_singleton(),
        Some(Lazy::Ready(Value::Num(dim))) if let Some(dim) = position_of(*dim) => dim,
        _ => return Ok(None),
    };
    let (plan, lanes) = (Plan::new(formula), shape.lanes(dim));
    if formula.logical && lanes.len == shape.numel() {
        let count = count(&plan, lanes.len) as f64;
        let total = if name == "mean" {
            count / lanes.len as f64
        } else {
            count
        };
        return Ok(plan.checked(total.into()));
    }
    // One sum is a single chain, so other cores can help only by computing its terms beforehand.
    let is_one_chain = lanes.len == shape.numel() && lanes.len <= LONGEST_PLAIN_SUM;
    let stored = (is_one_chain && lanes.len >= 2 * plan.piece())
        .then(|| plan.doubles())
        .transpose()?;
    let stored = stored.as_deref();
    let source: &dyn Source<f64> = stored.as_ref().map_or(&plan, |terms| terms);
    let mut totals = match name {
        "sumsq" => reduce::sum(source, lanes, |x| x * x)?,
        _ => reduce::sum(source, lanes, |x| x)?,
    };
    if name == "mean" {
        totals
            .iter_mut()
            .for_each(|total| *total /= lanes.len as f64);
    }
    Ok(plan.checked(Tensor::new(shape.with_dim(dim, 1)?, totals).into()))
}

/// How many truth values are true. Unlike a sum, that is the same in any order.
fn count(plan: &Plan, len: usize) -> usize {
    let total = AtomicUsize::new(0);
    let count_part = |at| {
        let mut count = 0;
        plan.read(at, &mut |xs| {
            count += vectorized(
                #[inline(always)]
                || xs.iter().filter(|&&x| x != 0.0).count(),
            );
        });
        total.fetch_add(count, Relaxed);
    };
    match len < 2 * plan.piece() {
        true => count_part(0..len),
        false => for_ranges(len, plan.piece(), &count_part),
    }
    total.into_inner()
}

/// The matrix product. As in `alpha * X' * r`, a formula beside a vector is never stored.
pub fn product(a: Lazy, b: Lazy) -> Result<Value> {
    const SHORTEST_COLUMN: usize = 128;
    let ((b, b_op), inner) = (factor(b)?, a.shape().cols());
    if let (Lazy::Pending(formula), Value::Double(vector), None) = (&a, &b, b_op)
        && !matches!(formula.root, Node::Array(Value::Double(_)))
        && formula.shape.is_matrix()
        && formula.shape.rows() >= SHORTEST_COLUMN
        && vector.structure() == Structure::Full
        && *vector.shape() == Shape::matrix(inner, 1)
    {
        let plan = Plan::new(formula);
        let elements = match formula.transposed {
            true => column_products(&plan, vector, formula.shape.cols())?,
            false => column_combination(&plan, vector, formula.shape.rows())?,
        };
        if let Some(elements) = plan.checked(elements) {
            return Ok(Tensor::column(elements).into());
        }
    }
    let (a, a_op) = factor(a)?;
    crate::ops::product(a, a_op, b, b_op)
}

fn factor(operand: Lazy) -> Result<(Value, Option<UnaryOp>)> {
    match operand {
        Lazy::Pending(f) if f.transposed => Ok((f.evaluate_root()?, Some(UnaryOp::Transpose))),
        other => Ok((other.force()?, None)),
    }
}

/// `A * weights`
fn column_combination(plan: &Plan, weights: &[f64], rows: usize) -> Result<Vec<f64>> {
    const BAND: usize = 2048;
    let mut totals = memory::zeroed(rows)?;
    let piece = (plan.piece() / weights.len()).max(1).next_multiple_of(BAND);
    for_pieces(&mut totals, piece, &|start, totals: &mut [f64]| {
        for (band, totals) in totals.chunks_mut(BAND).enumerate() {
            for (col, &weight) in weights.iter().enumerate() {
                let (first, mut done) = (col * rows + start + band * BAND, 0);
                plan.read(first..first + totals.len(), &mut |xs| {
                    let pairs = totals[done..].iter_mut().zip(xs);
                    vectorized(
                        #[inline(always)]
                        || pairs.for_each(|(total, x)| *total += x * weight),
                    );
                    done += xs.len();
                });
            }
        }
    });
    Ok(totals)
}

/// `A' * vector`
fn column_products(plan: &Plan, vector: &[f64], cols: usize) -> Result<Vec<f64>> {
    const WIDTH: usize = 16;
    let mut totals = memory::zeroed(cols)?;
    for_pieces(
        &mut totals,
        (plan.piece() / vector.len()).max(1),
        &|start, totals: &mut [f64]| {
            for (col, total) in (start..).zip(totals) {
                let (mut partial, mut rest) = ([0.0; WIDTH], vector);
                plan.read(col * vector.len()..(col + 1) * vector.len(), &mut |xs| {
                    let (ys, y_tail) = rest
                        .split_off(..xs.len())
                        .unwrap_or_default()
                        .as_chunks::<WIDTH>();
                    let (xs, x_tail) = xs.as_chunks::<WIDTH>();
                    let add = |sums: [f64; WIDTH], (x, y): (&[f64; WIDTH], &[f64; WIDTH])| {
                        std::array::from_fn(|k| sums[k] + x[k] * y[k])
                    };
                    partial = vectorized(
                        #[inline(always)]
                        || xs.iter().zip(ys).fold(partial, add),
                    );
                    x_tail
                        .iter()
                        .zip(y_tail)
                        .for_each(|(x, y)| partial[0] += x * y);
                });
                *total = partial.iter().sum();
            }
        },
    );
    Ok(totals)
}
