//! What axes hold, and the limits and colours that follow from it.

use super::colormaps::default_map;
use super::model::{AXIS, Graphics, Id, Kind, Object};
use super::scale::{Extent, Scale};
use super::series::part::{Meaning, Palette, Part};
use super::series::parts;
use crate::value::Tensor;

pub struct Series<'a> {
    pub object: &'a Object,
    pub parts: Vec<Part>,
}

pub struct Contents<'a> {
    pub graphics: &'a Graphics,
    pub axes: &'a Object,
    pub series: Vec<Series<'a>>,
    pub scales: [Scale; 3],
    pub palette: Palette,
}

fn series_in(graphics: &Graphics, axes: Id) -> Vec<Series<'_>> {
    let shown = graphics
        .children(axes)
        .filter(|child| child.kind.is_content() && child.is_on("visible"));
    shown
        .map(|object| Series {
            object,
            parts: parts(object),
        })
        .collect()
}

fn extend(extent: &mut Extent, series: &Series, dim: usize) {
    if series.object.kind == Kind::Contour && dim < 2 {
        let along = series.object.array(AXIS[dim].data);
        return extent.extend(along.iter().copied());
    }
    for part in &series.parts {
        match part {
            Part::Curve { points, .. } | Part::Marks { points, .. } => {
                extent.extend(points.0[dim].iter().copied())
            }
            Part::Arrows { tails, tips, .. } => {
                extent.extend(tails.iter().chain(tips.iter()).map(|at| at[dim]))
            }
            Part::Faces { mesh, .. } => extent.extend(mesh.vertices.iter().map(|at| at[dim])),
            Part::Level {
                dim: own, value, ..
            } if *own == dim => extent.extend([*value]),
            Part::Image { edges, .. } if dim < 2 => extent.extend(edges[dim]),
            _ => {}
        }
    }
}

/// Whether a series stands at whole numbers along a dimension.
fn is_counted(object: &Object, dim: usize) -> bool {
    let is_whole = |name| object.array(name).iter().all(|x| x.fract() == 0.0);
    match object.kind {
        Kind::Bar => dim == usize::from(object.is_on("horizontal")) && is_whole("xdata"),
        Kind::Image => dim < 2 && !object.is_set(AXIS[dim].data),
        _ => false,
    }
}

fn scale_of(axes: &Object, limits: Option<[f64; 2]>, series: &[&Series], dim: usize) -> Scale {
    let names = &AXIS[dim];
    let log = axes.word(names.scale) == "log";
    let usable = |x: f64| x.is_finite() && (x > 0.0 || !log);
    let [low, high] = limits.unwrap_or([f64::NAN; 2]);
    let mut scale = Scale::spanning(1.0, 10.0, log);
    if !usable(low) || !usable(high) {
        let mut extent = Extent::new(log);
        series
            .iter()
            .for_each(|series| extend(&mut extent, series, dim));
        scale = match (extent.is_empty(), log) {
            (true, true) => scale,
            (true, false) => Scale::spanning(0.0, 1.0, false),
            (false, _) => Scale::spanning(extent.low, extent.high, log),
        };
        let fills_axes =
            |series: &&Series| matches!(series.object.kind, Kind::Image | Kind::Contour);
        scale = match axes.word(names.limit_method) {
            "padded" => scale.padded(0.07),
            _ if dim < 2 && series.iter().any(fills_axes) => scale,
            "tight" => scale,
            _ => scale.rounded(),
        };
    }
    let low = if usable(low) {
        low
    } else if usable(high) {
        scale.low.min(high)
    } else {
        scale.low
    };
    let high = if usable(high) {
        high
    } else {
        scale.high.max(low)
    };
    Scale {
        reversed: axes.word(names.dir) == "reverse",
        whole: !series.is_empty() && series.iter().all(|series| is_counted(series.object, dim)),
        ..Scale::spanning(low, high, log)
    }
}

fn color_limits(axes: &Object, series: &[Series]) -> [f64; 2] {
    let mut extent = Extent::new(false);
    let all = series
        .iter()
        .flat_map(|series| &series.parts)
        .flat_map(Part::colors);
    all.filter(|colors| colors.meaning == Meaning::Scaled)
        .for_each(|colors| extent.extend(colors.values.iter().copied()));
    let mut limits = if extent.is_empty() {
        [0.0, 1.0]
    } else {
        [extent.low, extent.high]
    };
    for (limit, &given) in limits.iter_mut().zip(axes.array("clim").iter()) {
        *limit = if given.is_finite() { given } else { *limit };
    }
    if limits[0] < limits[1] {
        limits
    } else {
        [limits[0] - 1.0, limits[0] + 1.0]
    }
}

impl Graphics {
    /// The colour map of a figure, or of axes, which use their figure's unless they have their own.
    pub fn colormap(&self, id: Id) -> Tensor<f64> {
        let mut holders = [id, self[id].parent].into_iter().map(|id| &self[id]);
        let holder = holders.find(|holder| holder.is_set("colormap"));
        holder.map_or_else(default_map, |holder| holder.array("colormap"))
    }

    /// The series that a legend lists: those it was given, and named ones that came later.
    pub fn legend_entries(&self, legend: &Object) -> Vec<&Object> {
        let mut entries: Vec<_> = legend
            .array("entries")
            .iter()
            .filter_map(|&handle| self.find(handle))
            .collect();
        if legend.is_on("autoupdate") {
            let later = self
                .legend_candidates(legend.parent)
                .into_iter()
                .filter(|series| series.id < legend.id);
            let named = later.filter(|series| !series.lines("displayname").is_empty());
            let more: Vec<_> = named
                .filter(|series| entries.iter().all(|entry| entry.id != series.id))
                .collect();
            entries.extend(more);
        }
        entries
    }

    /// The series of axes and their twin that a legend can list, oldest first.
    pub fn legend_candidates(&self, axes: Id) -> Vec<&Object> {
        let mut both: Vec<Id> = self
            .linked(&self[axes], "twin")
            .map(|twin| twin.id)
            .into_iter()
            .chain([axes])
            .collect();
        both.sort_by(|a, b| b.cmp(a));
        let has_key = |child: &&Object| {
            child.kind.is_content()
                && !matches!(
                    child.kind,
                    Kind::Text | Kind::Light | Kind::Image | Kind::Rectangle
                )
                && child.is_on("handlevisibility")
        };
        both.into_iter()
            .flat_map(|axes| self.children(axes))
            .filter(has_key)
            .collect()
    }
}

impl<'a> Contents<'a> {
    pub fn of(graphics: &'a Graphics, id: Id) -> Contents<'a> {
        let axes = &graphics[id];
        let series = series_in(graphics, id);
        let twin = graphics.linked(axes, "twin");
        let shared = twin
            .map(|twin| series_in(graphics, twin.id))
            .unwrap_or_default();
        let mut scales = [0, 1, 2].map(|dim| {
            let mut holders = [Some(axes), twin.filter(|_| dim == 0)]
                .into_iter()
                .flatten();
            let limits = holders
                .find(|holder| holder.is_set(AXIS[dim].lim))
                .map(|holder| holder.numbers(AXIS[dim].lim));
            let counted: Vec<_> = series
                .iter()
                .chain(if dim == 0 { &shared[..] } else { &[] })
                .collect();
            scale_of(axes, limits, &counted, dim)
        });
        if axes.word("coordinates") == "polar" {
            let curves = series
                .iter()
                .map(|series| super::series::part::Points::of(series.object));
            let reach = curves.map(|points| {
                points
                    .iter()
                    .map(|[x, y, _]| x.hypot(y))
                    .filter(|r| r.is_finite())
                    .fold(0.0, f64::max)
            });
            let radius = axes
                .array("rtick")
                .last()
                .copied()
                .filter(|radius| radius.is_normal());
            let radius = radius.unwrap_or_else(|| {
                Scale::spanning(0.0, reach.fold(0.0, f64::max), false)
                    .rounded()
                    .high
            });
            scales[..2].fill(Scale::spanning(-radius.abs(), radius.abs(), false));
        }
        let map = graphics.colormap(id);
        let map = (0..map.rows())
            .map(|row| [0, 1, 2].map(|c| *map.at(row, c)))
            .collect();
        let palette = Palette {
            map,
            limits: color_limits(axes, &series),
        };
        Contents {
            graphics,
            axes,
            series,
            scales,
            palette,
        }
    }
}
