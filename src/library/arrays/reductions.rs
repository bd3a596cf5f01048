//! Sums, products, `any` and `all`, their running forms, and differences.

use std::ops::{Add, Mul};

use super::along::{Along, Options, Reduction, plain_vector, sparse_if};
use crate::error::Result;
use crate::interp::{Call, Dim, Rest, convert_arg};
use crate::library::arguments::{check_arithmetic, dim_or_first};
use crate::value::parallel::{PIECE, produce};

use crate::ops::{self, exact, reduce};
use crate::syntax::BinaryOp;
use crate::value::{Index, Kind, Lanes, Number, Scalar, Shape, Tensor, Value};
use crate::{builtins, ensure, with_csc, with_field, with_float_type, with_number_type, with_type};

/// What is accumulated.
#[derive(Clone, Copy, PartialEq)]
pub enum Total {
    Sum,
    Product,
    Squares,
}

impl Total {
    fn neutral(self) -> f64 {
        f64::from(self == Total::Product)
    }

    /// One step in an integer class, which saturates as it goes.
    fn saturating(self, kind: Kind) -> Result<impl Fn(i128, i128) -> i128 + Copy + Sync> {
        let limits = exact::saturated(&Tensor::row(vec![i128::MIN, i128::MAX]), kind);
        let limits = exact::integers(limits)?;
        let (least, most) = (limits[0], limits[1]);
        Ok(move |total: i128, n: i128| match self {
            Total::Sum => (total + n).clamp(least, most),
            Total::Product => total.saturating_mul(n).clamp(least, most),
            Total::Squares => total.saturating_add(n.saturating_mul(n)).min(most),
        })
    }

    /// The totals of each vector, as doubles unless the array is single.
    pub fn along(self, along: &Along, value: Value) -> Result<Value> {
        if value.is_sparse() && self != Total::Product {
            return self.of_sparse(along, &value);
        }
        let Reduction {
            value,
            lanes,
            shape,
        } = along.arrange(value)?;
        if let (Total::Sum, Value::Logical(truths)) = (self, &value) {
            if shape.is_scalar() {
                return Ok(Index::mask_count(truths).into());
            }
            let counts = reduce::sum(&&**truths, lanes, |truth: bool| u64::from(truth))?;
            return Ok(Tensor::new(shape, counts).map(|&count| count as f64).into());
        }
        if self == Total::Sum && lanes.len <= reduce::LONGEST_PLAIN_SUM {
            // Such sums are exact in any order, and integers add faster.
            with_type!(value.kind(), |T| {
                let sums = reduce::sum(&&*value.into_tensor::<T>()?, lanes, i64::from)?;
                return Ok(Tensor::new(shape, sums).map(|&sum| sum as f64).into());
            }, _ => {}; U8 | Char = u8, I16 = i16, U16 = u16, I32 = i32);
        }
        with_float_type!(floating(value.kind()), |T| {
            Ok(Tensor::new(shape, self.of_floats::<T>(&value.into_tensor()?, lanes)?).into())
        }, _ => Err(value.wrong_type()))
    }

    fn of_floats<T: Number + Add<Output = T> + Mul<Output = T> + Square>(
        self,
        xs: &[T],
        lanes: Lanes,
    ) -> Result<Vec<T>> {
        match self {
            Total::Sum => reduce::sum(&xs, lanes, |x| x),
            Total::Squares => reduce::sum(&xs, lanes, T::squared_size),
            Total::Product => reduce::fold(&xs, lanes, T::from_f64(1.0), T::mul),
        }
    }

    /// Takes time and memory in proportion to what is stored.
    fn of_sparse(self, along: &Along, value: &Value) -> Result<Value> {
        let (full, dims) = (value.shape(), along.dims(&value.shape()));
        let kept = |dim: usize| !dims.contains(&dim);
        let length = |dim: usize| if kept(dim) { full[dim] } else { 1 };
        let (keeps_rows, keeps_cols) = (kept(0), kept(1));
        with_field!(value.kind().is_complex(), |T| {
            let mut totals = Tensor::<T>::zeros((length(0), length(1)))?;
            let all = totals.make_mut();
            let csc = value.to_csc::<T>()?;
            let term = |x: T| {
                if self == Total::Squares {
                    x.squared_size()
                } else {
                    x
                }
            };
            match (keeps_rows, keeps_cols) {
                (false, true) => {
                    (all.iter_mut().zip(csc.column_values())).for_each(|(total, xs)| {
                        *total = xs.iter().fold(*total, |sum, &x| sum + term(x))
                    })
                }
                (_, false) => (csc.row_indexes.iter().zip(&csc.values))
                    .for_each(|(row, &x)| all[row * usize::from(keeps_rows)] += term(x)),
                _ => csc
                    .entries()
                    .for_each(|(row, col, x)| all[row + col * csc.rows] = term(x)),
            }
            Ok(totals.into())
        })
    }
}

trait Square {
    fn squared_size(self) -> Self;
}

macro_rules! squares {
    ($($real:ty),+) => {$(
        impl Square for $real {
            #[inline]
            fn squared_size(self) -> Self {
                self * self
            }
        }

        impl Square for num_complex::Complex<$real> {
            #[inline]
            fn squared_size(self) -> Self {
                self.norm_sqr().into()
            }
        }
    )+};
}

squares!(f64, f32);

fn floating(kind: Kind) -> Kind {
    Kind::float(kind.is_single(), kind.is_complex())
}

/// The array with `stand_in` for each NaN.
pub fn without_nan(value: Value, stand_in: f64) -> Result<Value> {
    with_float_type!(value.kind(), |T| {
        let mend = |x: &T| if x.is_nan_value() { T::from_f64(stand_in) } else { *x };
        Ok(value.into_tensor::<T>()?.map(mend).into())
    }, _ => Ok(value))
}

const CLASS_WORDS: [&str; 4] = ["native", "double", "default", "extra"];

/// Applies the words that say what to leave out and which precision to work in.
fn prepared(who: &str, total: Total, mut value: Value, options: &Options) -> Result<Value> {
    check_arithmetic(who, &[&value])?;
    if options.has("omitnan") {
        value = without_nan(value, total.neutral())?;
    }
    match value.kind().is_single() && (options.has("double") || options.has("extra")) {
        true => value.cast(Kind::Double),
        false => Ok(value),
    }
}

/// Octave reduces `[]` as if it were a 0x1 column.
fn as_reducible(value: Value, along: &Along) -> Result<Value> {
    match value.shape() == Shape::EMPTY && *along != Along::All {
        true => value.reshaped(Shape::matrix(0, 1)),
        false => Ok(value),
    }
}

fn reduced(who: &str, total: Total, value: Value, args: &[Value]) -> Result<Value> {
    let options = Options::parse(who, args, &CLASS_WORDS)?;
    let (kind, sparse) = (value.kind(), value.is_sparse());
    let value = as_reducible(prepared(who, total, value, &options)?, &options.along)?;
    let result = if kind.is_integer() && options.has("native") {
        let Reduction {
            value,
            lanes,
            shape,
        } = options.along.arrange(value)?;
        let (numbers, start) = (exact::integers(value)?, total.neutral() as i128);
        let totals = reduce::fold(&&*numbers, lanes, start, total.saturating(kind)?)?;
        exact::saturated(&Tensor::new(shape, totals), kind)
    } else if kind == Kind::Double && total == Total::Sum && options.has("extra") {
        compensated_sum(options.along.arrange(value)?)?
    } else {
        total.along(&options.along, value)?
    };
    match kind == Kind::Logical && options.has("native") {
        true => sparse_if(sparse, result.cast(kind)?),
        false => sparse_if(sparse, result),
    }
}

/// Carries the rounding error of each addition along.
fn compensated_sum(
    Reduction {
        value,
        lanes,
        shape,
    }: Reduction,
) -> Result<Value> {
    let step = |(sum, lost): (f64, f64), x: f64| {
        let next = sum + x;
        let added = next - sum;
        (next, lost + ((sum - (next - added)) + (x - added)))
    };
    let totals = reduce::fold(&&*value.into_tensor::<f64>()?, lanes, (0.0, 0.0), step)?;
    let total = |&(sum, lost): &(f64, f64)| if sum.is_finite() { sum + lost } else { sum };
    Ok(Tensor::new(shape, totals).map(total).into())
}

fn running(who: &str, total: Total, value: Value, args: &[Value]) -> Result<Value> {
    let options = Options::parse(who, args, &["native", "double", "reverse", "forward"])?;
    let (shape, sparse) = (value.shape(), value.is_sparse());
    let dim = options.along.only(who, &shape)?;
    let lanes = shape.lanes(dim);
    let turned = |value| match options.has("reverse") {
        true => super::rearranging::flipped(value, dim),
        false => Ok(value),
    };
    let value = turned(prepared(who, total, value, &options)?)?;
    let kind = value.kind();
    let result = if kind.is_integer() && options.has("native") {
        let numbers = reduce::scan(&exact::integers(value)?, lanes, total.saturating(kind)?)?;
        exact::saturated(&numbers, kind)
    } else {
        with_float_type!(floating(kind), |T| {
            let xs = value.into_tensor::<T>()?;
            match total {
                Total::Product => reduce::scan(&xs, lanes, <T as Mul>::mul)?.into(),
                _ => reduce::scan(&xs, lanes, <T as Add>::add)?.into(),
            }
        }, _ => value)
    };
    let logical = kind == Kind::Logical && options.has("native");
    sparse_if(
        sparse,
        turned(if logical { result.cast(kind)? } else { result })?,
    )
}

/// Whether each vector has an element whose truth is `sought`. NaN is neither true nor false.
fn has_truth(who: &str, value: Value, args: &[Value], sought: bool) -> Result<Tensor<bool>> {
    check_arithmetic(who, &[&value])?;
    let along = Along::alone(who, args)?;
    let value = as_reducible(value, &along)?;
    if let (Some(sparse), true) = (value.as_sparse(), sought) {
        if along.dims(&value.shape())[..] == [0] {
            return Ok(Tensor::row(with_csc!(sparse, |csc| match csc
                .values
                .iter()
                .any(|x| x.is_nan_value())
            {
                true => csc
                    .column_values()
                    .map(|xs| !xs.iter().all(|x| x.is_nan_value()))
                    .collect(),
                false => csc.column_values().map(|xs| !xs.is_empty()).collect(),
            })));
        }
        let marks: Value = with_csc!(sparse, |csc| csc.map(|x| !x.is_nan_value()).into());
        return Total::Sum.along(&along, marks)?.into_tensor();
    }
    let Reduction {
        value,
        lanes,
        shape,
    } = along.arrange(value)?;
    // NaN is neither true for `any` nor false for `all`.
    let found = with_number_type!(value.kind(), |T| {
        let test = move |x: T| (x.is_zero_value() != sought) & !x.is_nan_value();
        reduce::search(&value.into_tensor::<T>()?, lanes, test)?
    }, _ => return Err(value.wrong_type()));
    Ok(Tensor::new(shape, found))
}

fn first_difference(value: Value, dim: usize) -> Result<Value> {
    let len = value.shape().dim(dim).saturating_sub(1);
    if matches!(value, Value::Double(_) | Value::Complex(_)) && !value.is_empty() {
        let (shape, lanes) = (value.shape().with_dim(dim, len)?, value.shape().lanes(dim));
        let per_block = lanes.stride * len;
        return with_field!(value.kind().is_complex(), |T| {
            let tensor = value.into_tensor::<T>()?;
            let xs: &[T] = &tensor;
            let differences = produce(shape.numel(), PIECE, &|at, out| {
                for block in at.start / per_block..at.end.div_ceil(per_block) {
                    let part = at.start.max(block * per_block)..at.end.min((block + 1) * per_block);
                    let xs = &xs[part.start + block * lanes.stride..];
                    let pairs = xs[..part.len()].iter().zip(&xs[lanes.stride..]);
                    out.extend(pairs.map(|(x, next)| next - x));
                }
            })?;
            Ok(Tensor::new(shape, differences).into())
        });
    }
    let part = |start| value.index_along(dim, Index::span(start, len));
    ops::elementwise(BinaryOp::Sub, part(1)?, part(0)?)
}

builtins!(
    /// S = sum (X)
    /// S = sum (X, DIM)
    /// S = sum (..., OPTION)
    ///
    /// The sum along the first dimension that is longer than 1, or along DIM, which may be a
    /// vector or "all". "native" adds in the class of X, "double" in double precision and "extra"
    /// with more care; "omitnan" leaves out NaN.
    /// >> disp (sum ([1, 2; 3, 4]))
    ///    4   6
    fn sum(value: Value, options: Rest) -> Result<Value> {
        match plain_vector(&value, &options) {
            Some(xs) => Ok(xs.iter().fold(0.0, |sum, x| sum + x).into()),
            None => reduced("sum", Total::Sum, value, &options),
        }
    }

    /// P = prod (X)
    /// P = prod (X, DIM)
    /// P = prod (..., OPTION)
    ///
    /// The product along a dimension, with the options of sum.
    /// >> prod (1:5)
    /// ans = 120
    fn prod(value: Value, options: Rest) -> Result<Value> {
        reduced("prod", Total::Product, value, &options)
    }

    /// S = sumsq (X)
    /// S = sumsq (X, DIM)
    ///
    /// The sum of the squared magnitudes along a dimension.
    /// >> sumsq ([3, 4])
    /// ans = 25
    fn sumsq(value: Value, options: Rest) -> Result<Value> {
        reduced("sumsq", Total::Squares, value, &options)
    }

    /// S = cumsum (X)
    /// S = cumsum (X, DIM)
    /// S = cumsum (..., OPTION)
    ///
    /// The running sum along a dimension. "reverse" starts at the end; "native", "double" and
    /// "omitnan" are as in sum.
    /// >> disp (cumsum ([1, 2, 3]))
    ///    1   3   6
    fn cumsum(value: Value, options: Rest) -> Result<Value> {
        running("cumsum", Total::Sum, value, &options)
    }

    /// P = cumprod (X)
    /// P = cumprod (X, DIM)
    /// P = cumprod (..., OPTION)
    ///
    /// The running product along a dimension, with the options of cumsum.
    /// >> disp (cumprod ([1, 2, 3]))
    ///    1   2   6
    fn cumprod(value: Value, options: Rest) -> Result<Value> {
        running("cumprod", Total::Product, value, &options)
    }

    /// TF = any (X)
    /// TF = any (X, DIM)
    ///
    /// Whether some element along a dimension is not zero. DIM may be a vector or "all".
    /// >> disp (any ([0, 1; 0, 0]))
    ///   0  1
    fn any(value: Value, options: Rest) -> Result<Value> {
        let sparse = value.is_sparse();
        sparse_if(sparse, has_truth("any", value, &options, true)?.into())
    }

    /// TF = all (X)
    /// TF = all (X, DIM)
    ///
    /// Whether no element along a dimension is zero. DIM may be a vector or "all".
    /// >> disp (all ([1, 1; 0, 1]))
    ///   0  1
    fn all(value: Value, options: Rest) -> Result<Value> {
        let sparse = value.is_sparse();
        sparse_if(
            sparse,
            has_truth("all", value, &options, false)?
                .map(|found| !found)
                .into(),
        )
    }

    /// D = diff (X)
    /// D = diff (X, K)
    /// D = diff (X, K, DIM)
    ///
    /// The differences between neighbours along a dimension, taken K times over.
    /// >> disp (diff ([1, 4, 9]))
    ///    3   5
    fn diff(
        call: &mut Call,
        mut value: Value,
        order: Option<Value>,
        dim: Option<Dim>,
    ) -> Result<Value> {
        ensure!(
            value.kind().is_arithmetic(),
            "diff: X must be numeric or logical"
        );
        let order = order.filter(|order| !order.is_empty());
        let order: isize = order.map_or(Ok(1), |order| convert_arg(call.name, "order K", order))?;
        ensure!(order >= 0, "diff: order K must be non-negative");
        ensure!(
            dim.is_none_or(|dim| dim.0 < value.shape().ndims()),
            "diff: DIM must be a valid dimension"
        );
        let mut along = dim_or_first(dim, &value.shape());
        for step in 0..order {
            let shape = value.shape();
            if dim.is_none() && shape.is_scalar() && step == 0 {
                return Value::empty()
                    .cast(value.kind().promote(Kind::Double).unwrap_or(Kind::Double));
            } else if dim.is_none() && !shape.is_scalar() {
                along = shape.first_non_singleton();
            }
            value = first_difference(value, along)?;
            if shape.dim(along) <= 1 {
                break;
            }
        }
        Ok(value)
    }
);
