//! A laid-out figure: what every output draws. Lengths are in points, from the top left corner.

use std::f64::consts::{FRAC_PI_2, PI};
use std::ops::{Add, Mul, Sub};

use super::color::Rgba;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;
    fn mul(self, factor: f64) -> Point {
        point(self.x * factor, self.y * factor)
    }
}

impl Point {
    pub fn dot(self, other: Point) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn direction(self) -> Point {
        self * self.length().max(1e-12).recip()
    }

    pub fn toward(self, other: Point, share: f64) -> Point {
        self + (other - self) * share
    }

    /// Turned anticlockwise, as it looks on the page.
    pub fn turned(self, degrees: f64) -> Point {
        let (sin, cos) = degrees.to_radians().sin_cos();
        point(self.x * cos + self.y * sin, self.y * cos - self.x * sin)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub fn sized(min: Point, size: Point) -> Rect {
        Rect {
            min,
            max: min + size,
        }
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Rect {
        let far = point(f64::INFINITY, f64::INFINITY);
        let nothing = Rect {
            min: far,
            max: far * -1.0,
        };
        points
            .into_iter()
            .fold(nothing, |rect, at| rect.union(Rect { min: at, max: at }))
    }

    pub fn union(self, other: Rect) -> Rect {
        Rect {
            min: point(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: point(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    /// The point at these shares of the width and of the height.
    pub fn at(self, across: f64, down: f64) -> Point {
        self.min + point(self.size().x * across, self.size().y * down)
    }

    /// A part given as [left, bottom, width, height] in shares, as positions are.
    pub fn part(self, [left, bottom, width, height]: [f64; 4]) -> Rect {
        Rect::around([
            self.at(left, 1.0 - bottom),
            self.at(left + width, 1.0 - bottom - height),
        ])
    }

    pub fn grown(self, margin: f64) -> Rect {
        let margin = point(margin, margin);
        Rect {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    pub fn overlaps(self, other: Rect) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }

    pub fn contains(self, at: Point) -> bool {
        self.overlaps(Rect { min: at, max: at })
    }

    pub fn corners(self) -> [Point; 4] {
        [self.min, self.at(1.0, 0.0), self.max, self.at(0.0, 1.0)]
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Move(Point),
    Line(Point),
    Curve([Point; 3]),
    Close,
}

#[derive(Clone, Debug, Default)]
pub struct Path(pub Vec<Step>);

impl Path {
    pub fn line(points: impl IntoIterator<Item = Point>) -> Path {
        let mut path = Path::default();
        path.add_line(points);
        path
    }

    pub fn polygon(points: impl IntoIterator<Item = Point>) -> Path {
        let mut path = Path::default();
        path.add_polygon(points);
        path
    }

    pub fn ellipse(bounds: Rect) -> Path {
        const NEAR: f64 = 0.5 - 0.552_284_75 / 2.0;
        const FAR: f64 = 1.0 - NEAR;
        let quarters = [
            [(1.0, FAR), (FAR, 1.0), (0.5, 1.0)],
            [(NEAR, 1.0), (0.0, FAR), (0.0, 0.5)],
            [(0.0, NEAR), (NEAR, 0.0), (0.5, 0.0)],
            [(FAR, 0.0), (1.0, NEAR), (1.0, 0.5)],
        ];
        let mut steps = vec![Step::Move(bounds.at(1.0, 0.5))];
        steps.extend(quarters.map(|quarter| Step::Curve(quarter.map(|(x, y)| bounds.at(x, y)))));
        steps.push(Step::Close);
        Path(steps)
    }

    pub fn add_line(&mut self, points: impl IntoIterator<Item = Point>) {
        let mut points = points.into_iter();
        self.0.extend(
            points
                .next()
                .map(Step::Move)
                .into_iter()
                .chain(points.map(Step::Line)),
        );
    }

    pub fn add_polygon(&mut self, points: impl IntoIterator<Item = Point>) {
        let before = self.0.len();
        self.add_line(points);
        if self.0.len() > before {
            self.0.push(Step::Close);
        }
    }

    /// The straight pieces, without those that close a polygon.
    pub fn segments(&self) -> impl Iterator<Item = (Point, Point)> {
        self.0.windows(2).filter_map(|pair| match *pair {
            [Step::Move(from) | Step::Line(from), Step::Line(to)] => Some((from, to)),
            _ => None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub color: Rgba,
    pub width: f64,
    /// Lengths of dashes and gaps, in line widths; none for a solid line.
    pub dashes: &'static [f64],
}

impl Stroke {
    pub fn solid(color: Rgba, width: f64) -> Stroke {
        Stroke {
            color,
            width,
            dashes: &[],
        }
    }

    pub fn dash_lengths(&self) -> impl Iterator<Item = f32> {
        self.dashes
            .iter()
            .map(|length| (length * self.width.max(0.8)) as f32)
    }
}

/// Filled by the even-odd rule, then stroked with round joins. Solid lines have round ends.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub path: Path,
    pub fill: Option<Rgba>,
    pub stroke: Option<Stroke>,
    /// It shares its sides with others, and no background may show between them.
    pub tiled: bool,
}

impl Shape {
    pub fn new(path: Path, fill: Option<Rgba>, stroke: Option<Stroke>) -> Shape {
        Shape {
            path,
            fill,
            stroke,
            tiled: false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub at: Point,
    pub size: f64,
    pub fill: Option<Rgba>,
    pub edge: Option<Rgba>,
}

/// Many markers of one form, which an output may draw faster than as many shapes.
#[derive(Clone, Debug)]
pub struct Marks {
    /// The marker's letter in a line specification.
    pub symbol: char,
    pub line_width: f64,
    pub marks: Vec<Mark>,
}

impl Marks {
    pub fn shape(&self, mark: &Mark) -> Shape {
        let spoke = |angle: f64, length: f64| {
            mark.at + point(angle.cos(), -angle.sin()) * (length * mark.size / 2.0)
        };
        let star = |corners: u8, start: f64, radii: [f64; 2]| {
            let angle = |k: u8| start + 2.0 * PI * f64::from(k) / f64::from(corners);
            Path::polygon((0..corners).map(|k| spoke(angle(k), radii[usize::from(k % 2)])))
        };
        let strokes = |eighths: &[f64]| {
            let mut path = Path::default();
            eighths
                .iter()
                .for_each(|k| path.add_line([1.0, -1.0].map(|end| spoke(k * PI / 4.0, end))));
            path
        };
        let path = match self.symbol {
            '+' => strokes(&[0.0, 2.0]),
            'x' => strokes(&[1.0, 3.0]),
            '*' => strokes(&[0.0, 1.0, 2.0, 3.0]),
            '_' => strokes(&[0.0]),
            '|' => strokes(&[2.0]),
            's' => star(4, PI / 4.0, [1.2; 2]),
            'd' => star(4, 0.0, [0.9, 1.2]),
            '>' => star(3, 0.0, [1.2; 2]),
            '^' => star(3, FRAC_PI_2, [1.2; 2]),
            '<' => star(3, PI, [1.2; 2]),
            'v' => star(3, -FRAC_PI_2, [1.2; 2]),
            'p' => star(10, FRAC_PI_2, [1.3, 0.5]),
            'h' => star(12, FRAC_PI_2, [1.2, 0.69]),
            symbol => {
                let radius = mark.size / if symbol == '.' { 6.0 } else { 2.0 };
                Path::ellipse(Rect::around([mark.at]).grown(radius))
            }
        };
        match self.symbol {
            '.' => Shape::new(path, mark.edge.or(mark.fill), None),
            '+' | 'x' | '*' | '_' | '|' => Shape::new(
                path,
                None,
                mark.edge
                    .or(mark.fill)
                    .map(|color| Stroke::solid(color, self.line_width)),
            ),
            _ => Shape::new(
                path,
                mark.fill,
                mark.edge.map(|color| Stroke::solid(color, self.line_width)),
            ),
        }
    }

    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.marks.iter().map(|mark| self.shape(mark))
    }
}

/// Square-edged pixels, by rows from the top, stretched over `bounds` and cut to `clip`.
#[derive(Clone, Debug)]
pub struct Image {
    pub bounds: Rect,
    pub clip: Rect,
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgba>,
}

/// Characters in one style.
#[derive(Clone, Debug)]
pub struct Run {
    pub text: String,
    /// The start of its baseline, from the origin of its text and before that is turned.
    pub offset: Point,
    pub size: f64,
    pub bold: bool,
    pub italic: bool,
    pub color: Rgba,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub origin: Point,
    /// Degrees anticlockwise.
    pub angle: f64,
    pub runs: Vec<Run>,
    pub bounds: Rect,
}

#[derive(Clone, Debug)]
pub enum Item {
    Shape(Shape),
    Marks(Marks),
    Image(Box<Image>),
    Text(Text),
}

impl Item {
    pub fn shape(path: Path, fill: Option<Rgba>, stroke: Option<Stroke>) -> Item {
        Item::Shape(Shape::new(path, fill, stroke))
    }
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub size: Point,
    pub background: Rgba,
    /// From back to front.
    pub items: Vec<Item>,
}

impl Scene {
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.items.iter().flat_map(|item| match item {
            Item::Text(text) => &text.runs[..],
            _ => &[],
        })
    }
}
