//! The parts that series are made of. Colours that depend on the colour map are still data here.

use smallvec::SmallVec;

use crate::plot::color::{Rgb, Rgba};
use crate::plot::model::{AXIS, Object};
use crate::value::{Kind, Tensor, Value};

pub type Vertex = [f64; 3];

/// Points as an array for each coordinate. Flat ones have no `z`.
#[derive(Clone, Debug)]
pub struct Points(pub [Tensor<f64>; 3]);

impl Points {
    pub fn of(object: &Object) -> Points {
        Points([0, 1, 2].map(|dim| object.array(AXIS[dim].data)))
    }

    pub fn new(vertices: &[Vertex]) -> Points {
        Points(
            [0, 1, 2].map(|dim| Tensor::row(vertices.iter().map(|vertex| vertex[dim]).collect())),
        )
    }

    pub fn count(&self) -> usize {
        self.0[0].len().min(self.0[1].len())
    }

    pub fn iter(&self) -> impl Iterator<Item = Vertex> {
        let [x, y, z] = self.0.each_ref().map(|along| &along[..]);
        let pairs = x.iter().zip(y).enumerate();
        pairs.map(move |(k, (&x, &y))| [x, y, z.get(k).copied().unwrap_or(0.0)])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// A place between the colour limits.
    Scaled,
    /// A row of the colour map, whose first row has this number.
    Row(f64),
    /// Planes of red, green and blue, with this as full strength.
    Planes(f64),
}

/// Data that stands for colours.
#[derive(Clone, Debug)]
pub struct Colors {
    pub values: Tensor<f64>,
    pub meaning: Meaning,
}

impl Colors {
    /// The colours in a property. `is_rgb` says whether an array of that shape has three planes.
    pub fn of(object: &Object, data: &Value, is_rgb: impl Fn(&[usize]) -> bool) -> Option<Colors> {
        let meaning = match data.kind() {
            Kind::U8 if is_rgb(&data.shape()) => Meaning::Planes(255.0),
            Kind::U16 if is_rgb(&data.shape()) => Meaning::Planes(65535.0),
            _ if is_rgb(&data.shape()) => Meaning::Planes(1.0),
            _ if object.word("cdatamapping") == "scaled" => Meaning::Scaled,
            kind => Meaning::Row(kind.is_float().into()),
        };
        let values = data.to_tensor().ok().filter(|values| !values.is_empty())?;
        Some(Colors { values, meaning })
    }

    pub fn scaled(value: f64) -> Colors {
        Colors {
            values: Tensor::scalar(value),
            meaning: Meaning::Scaled,
        }
    }

    pub fn count(&self) -> usize {
        self.values.len()
            / if matches!(self.meaning, Meaning::Planes(_)) {
                3
            } else {
                1
            }
    }

    /// The numbers of one colour, in a form that can be blended. The last colour repeats.
    #[inline]
    pub fn sample(&self, k: usize) -> [f64; 3] {
        let k = k.min(self.count() - 1);
        match self.meaning {
            Meaning::Planes(full) => {
                [0, 1, 2].map(|plane| self.values[k + plane * self.count()] / full)
            }
            _ => [self.values[k]; 3],
        }
    }
}

/// A colour map and its limits.
#[derive(Clone, Debug)]
pub struct Palette {
    pub map: Vec<Rgb>,
    pub limits: [f64; 2],
}

impl Palette {
    /// `None` for NaN, which is not drawn.
    #[inline]
    pub fn color(&self, meaning: Meaning, sample: [f64; 3]) -> Option<Rgb> {
        let [low, high] = self.limits;
        let row = match meaning {
            _ if sample[0].is_nan() => return None,
            Meaning::Planes(_) => return Some(sample),
            Meaning::Row(first) => sample[0] - first,
            Meaning::Scaled => (sample[0] - low) / (high - low) * self.map.len() as f64,
        };
        Some(self.map[(row as usize).min(self.map.len() - 1)])
    }
}

#[derive(Clone, Debug)]
pub enum Source {
    Solid(Rgb),
    /// One colour for each point, face or vertex.
    Flat(Colors),
    /// Blended between the vertices.
    Smooth(Colors),
}

#[derive(Clone, Debug)]
pub struct Tint {
    pub source: Source,
    pub alpha: f64,
}

impl Tint {
    /// What a colour property says; words such as `flat` mean the object's colour data.
    pub fn of(object: &Object, name: &str, data: Option<&Colors>) -> Option<Tint> {
        let (source, alpha) = match (object.color(name), object.word(name)) {
            (Some((rgb, alpha)), _) => (Source::Solid(rgb), alpha),
            (_, "none") => return None,
            (_, "interp") => (Source::Smooth(data?.clone()), 1.0),
            _ => (Source::Flat(data?.clone()), 1.0),
        };
        Some(Tint { source, alpha })
    }

    pub fn faded(self, alpha: f64) -> Tint {
        Tint {
            alpha: self.alpha * alpha,
            ..self
        }
    }

    pub fn data(&self) -> Option<&Colors> {
        match &self.source {
            Source::Solid(_) => None,
            Source::Flat(colors) | Source::Smooth(colors) => Some(colors),
        }
    }

    #[inline]
    pub fn rgb(&self, k: usize, palette: &Palette) -> Option<Rgb> {
        match &self.source {
            Source::Solid(rgb) => Some(*rgb),
            Source::Flat(colors) | Source::Smooth(colors) => {
                palette.color(colors.meaning, colors.sample(k))
            }
        }
    }

    #[inline]
    pub fn at(&self, k: usize, palette: &Palette) -> Option<Rgba> {
        self.rgb(k, palette).map(|rgb| Rgba::new(rgb, self.alpha))
    }
}

/// The default width of 0.5 is a whole pixel on a screen, so it is drawn wider than it says.
pub const SERIES_WIDTH: f64 = 1.1;
pub const OUTLINE_WIDTH: f64 = 0.5;

pub fn line_width(object: &Object, default: f64) -> f64 {
    object
        .given_number("linewidth")
        .unwrap_or(default)
        .clamp(0.05, 100.0)
}

/// The dashes of a line style; `None` for no line.
pub fn dashes(style: &str) -> Option<&'static [f64]> {
    Some(match style {
        "none" => return None,
        "--" => &[5.0, 3.0],
        ":" => &[1.0, 2.0],
        "-." => &[5.0, 2.0, 1.0, 2.0],
        _ => &[],
    })
}

#[derive(Clone, Debug)]
pub struct Pen {
    pub tint: Tint,
    pub width: f64,
    pub dashes: &'static [f64],
}

impl Pen {
    pub fn of(object: &Object, tint: Option<Tint>, default_width: f64) -> Option<Pen> {
        let dashes = dashes(object.word("linestyle"))?;
        Some(Pen {
            tint: tint?,
            width: line_width(object, default_width),
            dashes,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Markers {
    pub symbol: char,
    /// One width for all, or one for each point.
    pub sizes: Tensor<f64>,
    pub fill: Option<Tint>,
    pub edge: Option<Tint>,
    pub line_width: f64,
}

impl Markers {
    /// `own` is the colour that `auto` and `flat` stand for.
    pub fn of(object: &Object, own: Option<Tint>) -> Option<Markers> {
        let tint = |name| match object.word(name) {
            "auto" | "flat" => own.clone(),
            _ => Tint::of(object, name, None),
        };
        Some(Markers {
            symbol: object
                .word("marker")
                .chars()
                .next()
                .filter(|&letter| letter != 'n')?,
            sizes: Tensor::scalar(object.number("markersize")),
            fill: tint("markerfacecolor"),
            edge: tint("markeredgecolor"),
            line_width: line_width(object, 0.8),
        })
    }
}

/// Polygons that may share vertices.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub faces: Vec<SmallVec<[usize; 4]>>,
}

impl Mesh {
    pub fn add(&mut self, corners: impl IntoIterator<Item = Vertex>) {
        let start = self.vertices.len();
        self.vertices.extend(corners);
        self.faces.push((start..self.vertices.len()).collect());
    }
}

#[derive(Clone, Debug)]
pub enum Part {
    /// Broken at NaN. If `rooted`, it reaches the bottom of a log axis at zero instead of breaking.
    Curve {
        points: Points,
        pen: Pen,
        rooted: bool,
    },
    Marks {
        points: Points,
        markers: Markers,
    },
    /// Heads are at most this share of the length.
    Arrows {
        tails: Points,
        tips: Points,
        pen: Pen,
        head: f64,
    },
    /// A line across the axes where one coordinate has this value.
    Level {
        dim: usize,
        value: f64,
        pen: Pen,
    },
    Faces {
        mesh: Mesh,
        fill: Option<Tint>,
        edge: Option<Pen>,
    },
    /// All that lies inside an odd number of the faces.
    Region {
        mesh: Mesh,
        fill: Tint,
    },
    /// The outer edges of the first and last column, and of the first and last row.
    Image {
        edges: [[f64; 2]; 2],
        size: [usize; 2],
        colors: Colors,
        alpha: Tensor<f64>,
    },
    /// A level of a contour plot, to be written along a curve.
    Caption {
        points: Points,
        level: f64,
    },
}

impl Part {
    /// The colour data that it uses.
    pub fn colors(&self) -> impl Iterator<Item = &Colors> {
        let tints = match self {
            Part::Curve { pen, .. } => [Some(&pen.tint), None],
            Part::Marks { markers, .. } => [markers.fill.as_ref(), markers.edge.as_ref()],
            Part::Faces { fill, edge, .. } => [fill.as_ref(), edge.as_ref().map(|pen| &pen.tint)],
            Part::Region { fill, .. } => [Some(fill), None],
            _ => [None, None],
        };
        let own = if let Part::Image { colors, .. } = self {
            Some(colors)
        } else {
            None
        };
        tints
            .into_iter()
            .flatten()
            .filter_map(Tint::data)
            .chain(own)
    }
}
