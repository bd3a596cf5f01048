//! Pie charts.

use super::args::{Args, pairs, row};
use super::target::{add, handles, new_plot, next_color};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::{Kind, text_lines};
use crate::value::{Tensor, Value};
use crate::{builtins, ensure};
use std::f64::consts::TAU;

builtins!(
    /// H = pie (X, EXPLODE, LABELS)
    ///
    /// Draw a pie with a slice for each value. Slices with a nonzero EXPLODE stand out, and the
    /// labels are percentages by default. H has each slice followed by its label.
    /// >> h = pie ([1, 3]); get (h(2), "string")
    /// ans = 25%
    fn pie(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mut args = Args::new(call, args);
        let sizes = args
            .numeric()
            .ok_or_else(Error::usage)?
            .into_tensor::<f64>()?;
        let early = args.rest.pop_front_if(|labels| labels.is_cell());
        let exploded = args.numeric().map(Value::into_tensor::<f64>).transpose()?;
        let labels = early
            .or_else(|| args.rest.pop_front())
            .as_ref()
            .and_then(text_lines);
        args.end()?;
        ensure!(
            sizes.iter().all(|size| (0.0..f64::INFINITY).contains(size)),
            "pie: all data in X must be finite and not negative"
        );
        let lengths = [
            exploded.as_ref().map(|all| all.len()),
            labels.as_ref().map(Vec::len),
        ];
        ensure!(
            lengths.into_iter().flatten().all(|len| len == sizes.len()),
            "pie: mismatch in number of labels and data"
        );
        let limits = row(&[-1.25, 1.25]);
        let axes = new_plot(
            call,
            &args,
            pairs!["visible" => "off", "dataaspectratio" => row(&[1.0; 3]), "xlim" => limits.clone(), "ylim" => limits],
        )?;
        let (total, mut start, mut ids) = (sizes.iter().sum::<f64>().max(1.0), 0.25, Vec::new());
        for (k, share) in sizes.iter().map(|size| size / total).enumerate() {
            let (sin, cos) = (TAU * (start + share / 2.0)).sin_cos();
            let out = if exploded.as_ref().is_some_and(|all| all[k] != 0.0) {
                0.1
            } else {
                0.0
            };
            let steps = (share * 120.0).ceil().max(1.0);
            let outline = |shift: f64, part: fn(f64) -> f64| {
                let arc = (0..=steps as u8)
                    .map(|step| shift + part(TAU * (start + share * f64::from(step) / steps)));
                Tensor::column([shift].into_iter().chain(arc).collect())
            };
            let slice = pairs!["xdata" => outline(out * cos, f64::cos), "ydata" => outline(out * sin, f64::sin), "facecolor" => next_color(call, axes), "edgecolor" => "w"];
            let label = pairs![
                "string" => labels.as_ref().map_or_else(|| format!("{:.0}%", 100.0 * share), |labels| labels[k].clone()),
                "position" => row(&[(1.08 + out) * cos, (1.08 + out) * sin, 0.0]),
                "horizontalalignment" => if cos > 0.2 { "left" } else if cos < -0.2 { "right" } else { "center" },
                "verticalalignment" => if sin > 0.6 { "bottom" } else if sin < -0.6 { "top" } else { "middle" },
            ];
            ids.extend([
                add(call, axes, Kind::Patch, slice)?,
                add(call, axes, Kind::Text, label)?,
            ]);
            start += share;
        }
        Ok(handles(call, &ids))
    }
);
