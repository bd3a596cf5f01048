//! Statistics over a sliding window.

use super::vectors::{each_vector, flag, mean, sum, variance, without_nan};
use crate::error::{Error, Result};
use crate::interp::{Call, Dim, Rest, convert_arg};
use crate::library::arguments::word_of;
use crate::library::arrays::along::Along;
use crate::value::{Tensor, Value, memory};
use crate::{bail, builtins, ensure};

/// What a window holds where it reaches past the data.
#[derive(Clone, Copy, PartialEq)]
enum Ends {
    Shrink,
    Discard,
    Fill(f64),
    Same,
    Periodic,
}

struct Window {
    before: usize,
    after: usize,
    ends: Ends,
    omits_nan: bool,
    dim: Option<usize>,
    /// Where each element stands, if not at 1, 2, 3 and so on.
    points: Option<Tensor<f64>>,
    /// As it was given: the whole length, or the reach on each side.
    length: Tensor<f64>,
}

impl Window {
    fn parse(who: &str, length: Tensor<f64>, mut args: &[Value]) -> Result<Window> {
        let (before, after) = match *length {
            [len] if len > 0.0 => ((len / 2.0).floor(), (len / 2.0).ceil() - 1.0),
            [before, after] if before >= 0.0 && after >= 0.0 => (before, after),
            _ => bail!("{who}: WLEN must be a positive number or [BEFORE, AFTER]"),
        };
        let [before, after] = [before, after].map(|len| (len as usize).min(usize::MAX / 4));
        let omits_nan = matches!(who, "movmin" | "movmax");
        let mut window = Window {
            before,
            after,
            ends: Ends::Shrink,
            omits_nan,
            dim: None,
            points: None,
            length,
        };
        while let Some(arg) = args.split_off_first() {
            match word_of(arg).as_deref() {
                None => window.dim = Some(convert_arg::<Dim>(who, "DIM", arg.clone())?.0),
                // These only announce what follows.
                Some("dim" | "nancond") => {}
                Some("omitnan") => window.omits_nan = true,
                Some("includenan") => window.omits_nan = false,
                Some("samplepoints") => {
                    let points = args.split_off_first().ok_or_else(Error::usage)?;
                    window.points = Some(convert_arg(who, "SamplePoints", points.clone())?);
                }
                Some("endpoints") => {
                    let ends = args.split_off_first().ok_or_else(Error::usage)?;
                    window.ends = match (word_of(ends).as_deref(), ends.as_f64()) {
                        (Some("shrink"), _) => Ends::Shrink,
                        (Some("discard"), _) => Ends::Discard,
                        (Some("fill"), _) => Ends::Fill(f64::NAN),
                        (Some("same"), _) => Ends::Same,
                        (Some("periodic"), _) => Ends::Periodic,
                        (None, Some(fill)) => Ends::Fill(fill),
                        _ => bail!("{who}: invalid value for \"Endpoints\""),
                    };
                }
                Some(other) => bail!("{who}: the option '{other}' is not supported"),
            }
        }
        Ok(window)
    }

    /// Replaces the contents of `held` by the window around position `center`.
    fn gather(&self, xs: &[f64], center: usize, held: &mut Vec<f64>) {
        let (len, end) = (xs.len(), center + self.after + 1);
        let outside = |position: isize| match self.ends {
            Ends::Fill(fill) => fill,
            Ends::Periodic => xs[position.rem_euclid(len as isize) as usize],
            _ => xs[position.clamp(0, len as isize - 1) as usize],
        };
        held.clear();
        if let Some(points) = &self.points {
            let distance = |point: &f64| point - points[center];
            let (back, end) = match *self.length {
                [back, ahead] => (back, points.partition_point(|at| distance(at) <= ahead)),
                ref whole => (
                    whole[0] / 2.0,
                    points.partition_point(|at| distance(at) < whole[0] / 2.0),
                ),
            };
            return held
                .extend(&xs[points.partition_point(|at| distance(at) < -back).min(end)..end]);
        }
        if self.ends != Ends::Shrink {
            held.extend((center as isize - self.before as isize..0).map(outside));
        }
        held.extend_from_slice(&xs[center.saturating_sub(self.before)..end.min(len)]);
        if self.ends != Ends::Shrink {
            held.extend((len as isize..end as isize).map(outside));
        }
    }
}

fn median(xs: &mut [f64]) -> f64 {
    let len = xs.len();
    let (below, middle, _) = xs.select_nth_unstable_by(len / 2, f64::total_cmp);
    match len % 2 {
        1 => *middle,
        _ => f64::midpoint(below.iter().copied().fold(f64::NAN, f64::max), *middle),
    }
}

type Statistic = Box<dyn Fn(&mut [f64]) -> f64>;

/// The function with this name, for windows that may be reordered.
fn statistic(name: &str, biased: bool) -> Statistic {
    let ordered = |f: fn(&mut [f64]) -> f64| {
        Box::new(move |xs: &mut [f64]| {
            if xs.is_empty() || xs.iter().any(|x| x.is_nan()) {
                f64::NAN
            } else {
                f(xs)
            }
        })
    };
    match name {
        "movsum" => Box::new(|xs| sum(xs.iter().copied())),
        "movprod" => Box::new(|xs| xs.iter().product()),
        "movmean" => Box::new(|xs| mean(xs)),
        "movvar" => Box::new(move |xs| variance(xs, biased)),
        "movstd" => Box::new(move |xs| variance(xs, biased).sqrt()),
        "movmin" => ordered(|xs| xs.iter().copied().fold(f64::NAN, f64::min)),
        "movmax" => ordered(|xs| xs.iter().copied().fold(f64::NAN, f64::max)),
        _ => ordered(median),
    }
}

builtins!(
    /// Y = movmean (X, WLEN, DIM, "omitnan", "Endpoints", ENDS)
    /// Y = movstd (X, WLEN, WEIGHT, ...)
    ///
    /// The mean over a window of WLEN elements, or [BEFORE, AFTER], around each element; likewise
    /// movmedian, movsum, movprod, movmin, movmax, movstd and movvar. At the ends the window can
    /// "shrink" (the default), be "periodic", repeat the "same" value, or take NaN ("fill") or a
    /// number; "discard" leaves those results out. "SamplePoints" gives positions to measure WLEN by.
    /// >> movmean ([1, 2, 6], 3)(2)
    /// ans = 3
    #[names(
        "movmean",
        "movmedian",
        "movsum",
        "movprod",
        "movmin",
        "movmax",
        "movstd",
        "movvar"
    )]
    fn moving(call: &mut Call, data: Value, length: Tensor<f64>, args: Rest) -> Result<Value> {
        let (who, mut args) = (call.name, &args[..]);
        let has_weight =
            matches!(who, "movstd" | "movvar") && args.first().is_some_and(|arg| !arg.is_char());
        let biased = has_weight && flag(who, args.split_off_first(), false)?;
        let (window, statistic) = (Window::parse(who, length, args)?, statistic(who, biased));
        let dim = window.dim.unwrap_or(data.shape().first_non_singleton());
        let (len, reach) = (data.shape().dim(dim), window.before + window.after);
        if let Some(points) = &window.points {
            ensure!(
                points.len() == len && points.is_sorted(),
                "{who}: SamplePoints must be an increasing position for each element"
            );
            ensure!(
                window.ends == Ends::Shrink,
                "{who}: with SamplePoints, only the \"shrink\" Endpoints are supported"
            );
        }
        let (first, count) = match window.ends {
            Ends::Discard => (window.before, len.saturating_sub(reach)),
            _ => (0, len),
        };
        let mut held = memory::with_capacity(
            if window.ends == Ends::Shrink {
                reach.min(len)
            } else {
                reach
            } + 1,
        )?;
        each_vector(who, data, &Along::Dim(dim), count, &mut |xs, out| {
            for (result, center) in out.iter_mut().zip(first..) {
                window.gather(xs, center, &mut held);
                *result = statistic(if window.omits_nan {
                    without_nan(&mut held)
                } else {
                    &mut held
                });
            }
        })
    }
);
