//! The spread and shape of data, and centring and scaling by them.

use num_traits::{AsPrimitive, Float};

use super::quantiles::iqr;
use super::vectors::{dimensions, each_vector, flag, floating, mean, sum};
use crate::error::{Error, Result};
use crate::interp::{Call, Dim, Rest};
use crate::library::arguments::word_of;
use crate::library::arrays::along::Along;
use crate::ops::elementary::{ABS, EXP, LOG, SQRT};
use crate::ops::elementwise;
use crate::syntax::BinaryOp::{Add, Div, Eq, Mul, Sub};
use crate::value::{Index, Value, Values};
use crate::{bail, builtins, ensure};

/// Reductions by the library's own functions, all with the same dimensions and options.
struct Reducer<'a, 'b> {
    call: &'a mut Call<'b>,
    options: Values,
}

impl<'a, 'b> Reducer<'a, 'b> {
    fn new(call: &'a mut Call<'b>, options: &[Value]) -> Self {
        let options = options
            .iter()
            .filter(|arg| !arg.is_empty())
            .cloned()
            .collect();
        Reducer { call, options }
    }

    fn omitting_nan(mut self) -> Self {
        self.options.push("omitnan".into());
        self
    }

    /// `name (leading..., options...)`
    fn with(&mut self, name: &str, leading: &[Value]) -> Result<Value> {
        let mut args: Values = leading.iter().chain(&self.options).cloned().collect();
        Ok(self.call.call_builtin(name, &mut args, 1)?.remove(0))
    }

    fn of(&mut self, name: &str, data: &Value) -> Result<Value> {
        match name {
            "min" | "max" | "std" if !self.options.is_empty() => {
                self.with(name, &[data.clone(), Value::empty()])
            }
            _ => self.with(name, std::slice::from_ref(data)),
        }
    }

    fn centered(&mut self, average: &str, data: &Value) -> Result<Value> {
        elementwise(Sub, data.clone(), self.of(average, data)?)
    }

    fn absolute_deviation(&mut self, average: &str, data: &Value) -> Result<Value> {
        let distances = ABS.apply(self.centered(average, data)?)?;
        self.of(average, &distances)
    }

    fn mean_square(&mut self, data: Value) -> Result<Value> {
        if matches!(data, Value::Double(_))
            && !data.is_empty()
            && !self.options.iter().any(Value::is_char)
        {
            let sums = self.of("sumsq", &data)?;
            let count = data.numel() / sums.numel();
            return elementwise(Div, sums, count.into());
        }
        let sizes = if data.kind().is_complex() {
            ABS.apply(data)?
        } else {
            data
        };
        self.of("mean", &elementwise(Mul, sizes.clone(), sizes)?)
    }
}

/// The third or fourth central moment in units of the standard deviation, worked out in `T`.
fn standardized<T: Float + AsPrimitive<f64>>(xs: &[f64], power: i32) -> f64
where
    f64: AsPrimitive<T>,
{
    let (n, mean): (T, T) = ((xs.len() as f64).as_(), mean(xs).as_());
    let total = |power: i32| -> T {
        sum(xs
            .iter()
            .map(|x| (AsPrimitive::<T>::as_(*x) - mean).powi(power).as_()))
        .as_()
    };
    let variance = total(2) / n;
    let unit = match power {
        3 => variance.sqrt().powi(3),
        _ => variance * variance,
    };
    (total(power) / (n * unit)).as_()
}

fn one_for_zero(scale: Value) -> Result<Value> {
    elementwise(Add, elementwise(Eq, scale.clone(), 0.0.into())?, scale)
}

/// What `normalize` subtracts and what it divides by, for one method.
fn normalization(
    by: &mut Reducer,
    data: &Value,
    dim: usize,
    method: &str,
    kind: Option<&Value>,
) -> Result<[Option<Value>; 2]> {
    let word = kind.and_then(word_of);
    let interquartile = || iqr(data.clone(), Rest(smallvec::smallvec![(dim + 1).into()]));
    Ok(match (method, word.as_deref(), kind) {
        ("zscore", _, None) | ("zscore", Some("std"), _) => {
            [Some(by.of("mean", data)?), Some(by.of("std", data)?)]
        }
        ("zscore", Some("robust"), _) => [
            Some(by.of("median", data)?),
            Some(by.absolute_deviation("median", data)?),
        ],
        ("medianiqr", _, None) => [Some(by.of("median", data)?), Some(interquartile()?)],
        ("center", _, None) => [Some(by.of("mean", data)?), None],
        ("center", Some(average @ ("mean" | "median")), _) => [Some(by.of(average, data)?), None],
        ("center", None, Some(given)) => [Some(given.clone()), None],
        ("scale", _, None) | ("scale", Some("std"), _) => [None, Some(by.of("std", data)?)],
        ("scale", Some("mad"), _) => [None, Some(by.absolute_deviation("median", data)?)],
        ("scale", Some("first"), _) => [None, Some(data.index_along(dim, Index::At(0))?)],
        ("scale", Some("iqr"), _) => [None, Some(interquartile()?)],
        ("scale", None, Some(given)) => [None, Some(given.clone())],
        ("norm", None, _) => {
            let (sizes, p) = (
                ABS.apply(data.clone())?,
                kind.map_or(Some(2.0), Value::as_f64),
            );
            let p = p.filter(|&p| p > 0.0).ok_or_else(|| {
                Error::new("normalize: the norm must be a positive scalar or Inf")
            })?;
            let power = |x, p: f64| elementwise(crate::syntax::BinaryOp::Pow, x, p.into());
            [
                None,
                Some(if p.is_infinite() {
                    by.of("max", &sizes)?
                } else {
                    power(by.of("sum", &power(sizes, p)?)?, p.recip())?
                }),
            ]
        }
        ("range", None, _) => {
            let least = by.of("min", data)?;
            let width = elementwise(Sub, by.of("max", data)?, least.clone())?;
            [Some(least), Some(one_for_zero(width)?)]
        }
        _ => bail!("normalize: unknown method '{method}', or an option that does not suit it"),
    })
}

builtins!(
    /// R = range (X, DIM)
    ///
    /// The largest minus the smallest element of each column, or along DIM.
    /// >> range ([1, 7, 3])
    /// ans = 6
    fn range(call: &mut Call, data: Value, args: Rest) -> Result<Value> {
        let (least, most) = bounds(call, data, args)?;
        elementwise(Sub, most, least)
    }

    /// [LEAST, MOST] = bounds (X, DIM, "includenan")
    ///
    /// The smallest and the largest element of each column, or along DIM.
    /// >> bounds ([4, 2, 7])
    /// ans = 2
    fn bounds(call: &mut Call, data: Value, args: Rest) -> Result<(Value, Value)> {
        let mut by = Reducer::new(call, &args);
        Ok((by.of("min", &data)?, by.of("max", &data)?))
    }

    /// Y = center (X, DIM)
    ///
    /// X minus the mean of each column, or along DIM.
    /// >> center ([1, 2, 6])(3)
    /// ans = 3
    fn center(call: &mut Call, data: Value, args: Rest) -> Result<Value> {
        Reducer::new(call, &args).centered("mean", &floating("center", data)?)
    }

    /// Y = meansq (X, DIM)
    ///
    /// The mean of the squares of each column, or along DIM.
    /// >> meansq ([1, 3])
    /// ans = 5
    fn meansq(call: &mut Call, data: Value, args: Rest) -> Result<Value> {
        Reducer::new(call, &args).mean_square(floating("meansq", data)?)
    }

    /// Y = rms (X, DIM)
    ///
    /// The root of the mean of the squares of each column, or along DIM.
    /// >> rms ([1, 7])
    /// ans = 5
    fn rms(call: &mut Call, data: Value, args: Rest) -> Result<Value> {
        SQRT.apply(meansq(call, data, args)?)
    }

    /// Y = geomean (X, DIM)
    /// Y = harmmean (X, DIM)
    ///
    /// The geometric and the harmonic mean of each column, or along DIM.
    /// >> harmmean ([1, 4])
    /// ans = 1.6000
    #[names("geomean", "harmmean")]
    fn other_mean(call: &mut Call, data: Value, args: Rest) -> Result<Value> {
        let (who, data) = (call.name, floating(call.name, data)?);
        let mut by = Reducer::new(call, &args);
        let reciprocal = |x| elementwise(Div, 1.0.into(), x);
        match who {
            "geomean" => EXP.apply(by.of("mean", &LOG.apply(data)?)?),
            _ => reciprocal(by.of("mean", &reciprocal(data)?)?),
        }
    }

    /// Y = nanmean (X, DIM)
    /// Y = nansum (X, DIM)
    /// Y = nanmedian (X, DIM)
    /// Y = nanstd (X, WEIGHT, DIM)
    /// Y = nanvar (X, WEIGHT, DIM)
    /// [Y, AT] = nanmax (X, [], DIM)
    /// [Y, AT] = nanmin (X, [], DIM)
    ///
    /// mean, sum, median, std, var, max and min of the elements that are not NaN.
    /// >> nanmean ([1, NaN, 3])
    /// ans = 2
    #[names(
        "nanmean",
        "nansum",
        "nanmedian",
        "nanstd",
        "nanvar",
        "nanmax",
        "nanmin"
    )]
    fn ignoring_nan(call: &mut Call, mut args: Rest) -> Result<Values> {
        if args.is_empty() {
            return Err(Error::usage());
        }
        let (name, nargout) = (call.name.trim_start_matches("nan"), call.nargout);
        if !matches!(name, "max" | "min") {
            args.push("omitnan".into());
        }
        call.call_builtin(name, &mut args, nargout)
    }

    /// D = mad (X)
    /// D = mad (X, USE_MEDIAN, DIM)
    ///
    /// The mean distance from the mean of each column, or the median distance from the median if
    /// USE_MEDIAN is 1. NaN is left out.
    /// >> mad ([1, 2, 7], 1)
    /// ans = 1
    fn mad(call: &mut Call, data: Value, use_median: Option<Value>, args: Rest) -> Result<Value> {
        let average = if flag("mad", use_median.as_ref(), false)? {
            "median"
        } else {
            "mean"
        };
        let (data, mut by) = (
            floating("mad", data)?,
            Reducer::new(call, &args).omitting_nan(),
        );
        by.absolute_deviation(average, &data)
    }

    /// [Z, MEAN, SIGMA] = zscore (X, WEIGHT, DIM)
    ///
    /// X minus its mean, divided by its standard deviation (see std) unless that is 0.
    /// >> zscore ([1, 2, 3])(3)
    /// ans = 1
    fn zscore(
        call: &mut Call,
        data: Value,
        weight: Option<Value>,
        args: Rest,
    ) -> Result<(Value, Value, Value)> {
        let weight = f64::from(flag("zscore", weight.as_ref(), false)?);
        let (data, mut by) = (floating("zscore", data)?, Reducer::new(call, &args));
        if data.is_empty() {
            return Ok((data.clone(), data.clone(), data));
        }
        let (mean, sigma) = (
            by.of("mean", &data)?,
            by.with("std", &[data.clone(), weight.into()])?,
        );
        let scores = elementwise(
            Div,
            elementwise(Sub, data, mean.clone())?,
            one_for_zero(sigma.clone())?,
        )?;
        Ok((scores, mean, sigma))
    }

    /// [Z, CENTER, SCALE] = normalize (X, DIM, METHOD, OPTION)
    ///
    /// (X - CENTER) ./ SCALE for each column, or along DIM, leaving out NaN. METHOD is "zscore"
    /// ("std" or "robust"), "norm" (P), "range" ([LOW, HIGH]), "medianiqr", "center" ("mean",
    /// "median" or values) or "scale" ("std", "mad", "first", "iqr" or values). The last two combine.
    /// >> normalize ([2, 4, 10], "range")(2)
    /// ans = 0.2500
    fn normalize(call: &mut Call, data: Value, args: Rest) -> Result<(Value, Value, Value)> {
        let data = floating("normalize", data)?;
        let (dim, mut words) = match args.split_first() {
            Some((dim, words)) if !dim.is_char() => (
                crate::interp::convert_arg::<Dim>("normalize", "DIM", dim.clone())?.0,
                words,
            ),
            _ => (data.shape().first_non_singleton(), &args[..]),
        };
        if data.is_empty() {
            return Ok((data.clone(), data.clone(), data));
        }
        let mut by = Reducer::new(call, &[(dim + 1).into()]).omitting_nan();
        let default = ["zscore".into()];
        if words.is_empty() {
            words = &default;
        }
        let (mut center, mut scale, mut interval) = (Value::Num(0.0), Value::Num(1.0), None);
        while let Some(method) = words.split_off_first() {
            let method = method.as_str().unwrap_or_default().to_lowercase();
            let is_method = |word: &Value| {
                word.as_str()
                    .is_some_and(|word| matches!(&*word.to_lowercase(), "center" | "scale"))
            };
            let kind = words
                .first()
                .filter(|word| !is_method(word))
                .and_then(|_| words.split_off_first());
            let [subtracted, divisor] = normalization(&mut by, &data, dim, &method, kind)?;
            (center, scale) = (subtracted.unwrap_or(center), divisor.unwrap_or(scale));
            interval = kind
                .filter(|_| method == "range")
                .map(Value::to_tensor::<f64>)
                .transpose()?;
        }
        let (low, high) = match interval.as_deref() {
            None => (0.0, 1.0),
            Some(&[low, high]) => (low, high),
            Some(_) => bail!("normalize: the range must be a vector [LOW, HIGH]"),
        };
        scale = elementwise(Div, scale, (high - low).into())?;
        if low != 0.0 {
            center = elementwise(Sub, center, elementwise(Mul, scale.clone(), low.into())?)?;
        }
        Ok((
            elementwise(Div, elementwise(Sub, data, center.clone())?, scale.clone())?,
            center,
            scale,
        ))
    }

    /// Y = skewness (X, BIASED, DIM)
    /// Y = kurtosis (X, BIASED, DIM)
    ///
    /// The third and the fourth central moment of each column, in units of its standard deviation.
    /// If BIASED is 0, they are corrected for the size of the sample.
    /// >> kurtosis ([1, 2])
    /// ans = 1
    #[names("skewness", "kurtosis")]
    fn standard_moment(
        call: &mut Call,
        data: Value,
        biased: Option<Value>,
        args: Rest,
    ) -> Result<Value> {
        let (who, power) = (call.name, if call.name == "skewness" { 3 } else { 4 });
        let (biased, along): (bool, Along) =
            (flag(who, biased.as_ref(), true)?, dimensions(who, &args)?);
        ensure!(
            !data.is_char(),
            "{who}: X must be a numeric vector or matrix"
        );
        let single = data.kind().is_single();
        each_vector(who, data, &along, 1, &mut |xs, out| {
            let n = xs.len() as f64;
            let moment = match single {
                true => standardized::<f32>(xs, power),
                false => standardized::<f64>(xs, power),
            };
            out[0] = match power {
                _ if biased => moment,
                _ if n < f64::from(power) => f64::NAN,
                3 => moment * ((n * (n - 1.0)).sqrt() / (n - 2.0)),
                _ => {
                    3.0 + (n - 1.0) / ((n - 2.0) * (n - 3.0))
                        * ((n + 1.0) * moment - 3.0 * (n - 1.0))
                }
            };
        })
    }
);
