//! The named colour maps, each as a function of its length.

use std::sync::LazyLock;

use super::color::{COLOR_ORDER, Rgb};
use crate::error::Result;
use crate::value::Tensor;

pub const DEFAULT_LENGTH: usize = 256;

/// The colour in a row, counted from 0, of a map with so many rows.
type Formula = fn(f64, f64) -> Rgb;

const MAPS: &[(&str, Formula)] = &[
    ("autumn", |k, n| [1.0, ramp(k, n), 0.0]),
    ("bone", |k, n| {
        [2, 1, 0].map(|c| (7.0 * ramp(k, n) + hot(k, n)[c]) / 8.0)
    }),
    ("cool", |k, n| [ramp(k, n), 1.0 - ramp(k, n), 1.0]),
    ("copper", |k, n| {
        [1.25, 0.7812, 0.4975].map(|c| (c * ramp(k, n)).min(1.0))
    }),
    ("cubehelix", cubehelix),
    ("flag", |k, _| {
        [[1.0, 0.0, 0.0], [1.0; 3], [0.0, 0.0, 1.0], [0.0; 3]][k as usize % 4]
    }),
    ("gray", |k, n| [ramp(k, n); 3]),
    ("hot", hot),
    ("hsv", hsv),
    ("jet", jet),
    ("lines", |k, n| {
        if n == 1.0 {
            [0.0, 0.0, 1.0]
        } else {
            COLOR_ORDER[k as usize % 7]
        }
    }),
    ("ocean", |k, n| {
        let third = (n / 3.0).floor();
        [third, 2.0 * third, n - 1.0].map(|rise| (1.0 - (n - 1.0 - k) / rise).max(0.0))
    }),
    ("parula", |k, n| along(PARULA, k, n)),
    ("pink", |k, n| {
        hot(k, n).map(|c| ((2.0 * ramp(k, n) + c) / 3.0).sqrt())
    }),
    ("prism", |k, _| SPECTRUM[k as usize % 6]),
    ("rainbow", |k, n| {
        let x = ramp(k, n);
        let red = (3.0 - 5.0 * x).max(10.0 / 3.0 * x - 8.0 / 3.0);
        [red, (2.5 * x).min(4.0 - 5.0 * x), 5.0 * x - 3.0].map(|level| level.clamp(0.0, 1.0))
    }),
    ("spring", |k, n| [1.0, ramp(k, n), 1.0 - ramp(k, n)]),
    ("summer", |k, n| [ramp(k, n), 0.5 + ramp(k, n) / 2.0, 0.4]),
    ("turbo", turbo),
    ("viridis", viridis),
    ("white", |_, _| [1.0; 3]),
    ("winter", |k, n| [0.0, ramp(k, n), 1.0 - ramp(k, n) / 2.0]),
];

/// Our own ramp with the look of MATLAB's map, whose table is not free.
const PARULA: &[Rgb] = &[
    [0.24, 0.15, 0.66],
    [0.28, 0.32, 0.96],
    [0.18, 0.53, 0.97],
    [0.07, 0.69, 0.84],
    [0.22, 0.78, 0.59],
    [0.67, 0.78, 0.22],
    [0.99, 0.76, 0.22],
    [0.98, 0.98, 0.08],
];

const SPECTRUM: [Rgb; 6] = [
    [1.0, 0.0, 0.0],
    [1.0, 0.5, 0.0],
    [1.0, 1.0, 0.0],
    [0.0, 1.0, 0.0],
    [0.0, 0.0, 1.0],
    [2.0 / 3.0, 0.0, 1.0],
];

/// D. A. Green's scheme (Bulletin of the Astronomical Society of India 39, 2011).
fn cubehelix(row: f64, rows: f64) -> Rgb {
    let x = ramp(row, rows);
    let (sin, cos) = (std::f64::consts::TAU * (0.5 / 3.0 + 1.0 - 1.5 * x)).sin_cos();
    let weights = [[-0.14861, 1.78277], [-0.29227, -0.90649], [1.97294, 0.0]];
    weights.map(|[a, b]| (x + x * (1.0 - x) / 2.0 * (a * cos + b * sin)).clamp(0.0, 1.0))
}

fn ramp(row: f64, rows: f64) -> f64 {
    row / (rows - 1.0).max(1.0)
}

fn hot(row: f64, rows: f64) -> Rgb {
    let rise = (rows * 3.0 / 8.0).floor();
    let stages = [(0.0, rise), (rise, rise), (2.0 * rise, rows - 2.0 * rise)];
    stages.map(|(start, length)| ((row + 1.0 - start) / length).clamp(0.0, 1.0))
}

fn hsv(row: f64, rows: f64) -> Rgb {
    let hue = 6.0 * row / rows;
    [0.0, 4.0, 2.0].map(|shift| (((hue + shift) % 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0))
}

fn jet(row: f64, rows: f64) -> Rgb {
    let rise = (rows / 4.0).ceil();
    let green_start = (rise / 2.0).ceil() - f64::from(rows % 4.0 == 1.0);
    [rise, 0.0, -rise].map(|shift| {
        let step = row + 1.0 - green_start - shift;
        (step.min(3.0 * rise - step) / rise).clamp(0.0, 1.0)
    })
}

/// The table is by Nathaniel Smith, Stefan van der Walt and Eric Firing, who gave it away (CC0).
fn viridis(row: f64, rows: f64) -> Rgb {
    static LEVELS: LazyLock<Vec<f64>> =
        LazyLock::new(|| levels(include_str!("assets/viridis.txt")));
    along(LEVELS.as_chunks().0, row, rows)
}

/// The table is by Anton Mikhailov, copyright 2019 Google LLC, under the Apache License 2.0.
fn turbo(row: f64, rows: f64) -> Rgb {
    static LEVELS: LazyLock<Vec<f64>> = LazyLock::new(|| levels(include_str!("assets/turbo.txt")));
    along(LEVELS.as_chunks().0, row, rows)
}

fn levels(table: &str) -> Vec<f64> {
    table.split_whitespace().flat_map(str::parse).collect()
}

fn along(table: &[Rgb], row: f64, rows: f64) -> Rgb {
    let place = if rows > 1.0 { ramp(row, rows) } else { 1.0 } * (table.len() - 1) as f64;
    let below = (place as usize).min(table.len() - 2);
    let (from, to) = (table[below], table[below + 1]);
    [0, 1, 2].map(|c| from[c] + (to[c] - from[c]) * (place - below as f64))
}

/// `None` if there is no map of that name.
pub fn named(name: &str, rows: usize) -> Result<Option<Tensor<f64>>> {
    let found = MAPS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name));
    let table = |(_, formula): &(_, Formula)| {
        Tensor::from_fn(rows, 3, |row, c| formula(row as f64, rows as f64)[c])
    };
    found.map(table).transpose()
}

pub fn default_map() -> Tensor<f64> {
    let map = named("viridis", DEFAULT_LENGTH).ok().flatten();
    map.expect("the default map is small and listed")
}
