//! Level curves of a grid of heights, by following each curve from cell to cell.

use super::scale::Extent;
use crate::value::Tensor;

/// Heights over a grid. `x` and `y` are vectors along the columns and rows, or as large as `z`.
pub struct Grid {
    pub x: Tensor<f64>,
    pub y: Tensor<f64>,
    pub z: Tensor<f64>,
}

pub type Curve = Vec<[f64; 2]>;

/// A row and a column. Filled regions need a frame of nodes around the grid, at -1 and beyond the end.
type Node = (isize, isize);

/// The corners of a cell. Side `k` runs from corner `k` to the next: top, right, bottom, left.
const CORNERS: [Node; 4] = [(0, 0), (0, 1), (1, 1), (1, 0)];
const BEYOND_SIDE: [Node; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// `count` levels spread evenly between the least and greatest height.
pub fn even_levels(heights: &[f64], count: usize) -> Vec<f64> {
    let extent = Extent::of(heights);
    let step = (extent.high - extent.low) / (count + 1) as f64;
    let count = if extent.is_empty() { 0 } else { count };
    (1..=count).map(|k| extent.low + k as f64 * step).collect()
}

impl Grid {
    /// Whether the coordinates suit the heights.
    pub fn is_consistent(&self) -> bool {
        let suits = |along: &Tensor<f64>, len| {
            along.shape() == self.z.shape() || along.shape().is_vector() && along.len() == len
        };
        self.z.shape().is_matrix() && suits(&self.x, self.z.cols()) && suits(&self.y, self.z.rows())
    }

    #[inline]
    pub fn point(&self, row: usize, col: usize) -> [f64; 3] {
        let k = row + col * self.z.rows();
        let pick =
            |along: &Tensor<f64>, own| along[if along.len() == self.z.len() { k } else { own }];
        [pick(&self.x, col), pick(&self.y, row), self.z[k]]
    }

    /// The curves at a level, in Octave's order.
    pub fn curves(&self, level: f64) -> Vec<Curve> {
        Tracer::new(self, level, 0).all()
    }

    /// Closed curves around all that is at least this high.
    pub fn outlines(&self, level: f64) -> Vec<Curve> {
        Tracer::new(self, level, 1).all()
    }

    /// The contour matrix: for each curve a column [level; count], then its points.
    pub fn matrix(&self, levels: &[f64], closed: bool) -> Tensor<f64> {
        let mut numbers = Vec::new();
        for &level in levels {
            for curve in Tracer::new(self, level, closed.into()).all() {
                numbers.extend([level, curve.len() as f64]);
                numbers.extend(curve.as_flattened());
            }
        }
        Tensor::new((2, numbers.len() / 2), numbers)
    }
}

struct Tracer<'a> {
    grid: &'a Grid,
    level: f64,
    /// The width of the frame: 0 or 1.
    frame: isize,
    /// How many rows and columns of cells there are.
    size: Node,
    /// For each cell, a bit for each side with a crossing that no curve has used yet.
    crossings: Vec<u8>,
}

impl<'a> Tracer<'a> {
    fn new(grid: &'a Grid, level: f64, frame: isize) -> Tracer<'a> {
        let cells = |nodes: usize| {
            if nodes < 2 {
                0
            } else {
                nodes as isize - 1 + 2 * frame
            }
        };
        let size = (cells(grid.z.rows()), cells(grid.z.cols()));
        let mut tracer = Tracer {
            grid,
            level,
            frame,
            size,
            crossings: Vec::new(),
        };
        let of_cell = |k: isize| {
            let heights =
                CORNERS.map(|(down, right)| tracer.height((k % size.0 + down, k / size.0 + right)));
            let crosses = |side: usize| {
                let (from, to) = (heights[side], heights[(side + 1) % 4]);
                (from >= level) != (to >= level) && (frame == 1 || !from.is_nan() && !to.is_nan())
            };
            (0..4).map(|side| u8::from(crosses(side)) << side).sum()
        };
        tracer.crossings = (0..size.0 * size.1).map(of_cell).collect();
        tracer
    }

    #[inline]
    fn place(&self, (row, col): Node) -> Option<(usize, usize)> {
        let (row, col) = ((row - self.frame) as usize, (col - self.frame) as usize);
        (row < self.grid.z.rows() && col < self.grid.z.cols()).then_some((row, col))
    }

    #[inline]
    fn height(&self, node: Node) -> f64 {
        self.place(node)
            .map_or(f64::NAN, |(row, col)| *self.grid.z.at(row, col))
    }

    fn unused(&mut self, (row, col): Node) -> Option<&mut u8> {
        let inside = (0..self.size.0).contains(&row) && (0..self.size.1).contains(&col);
        inside.then(|| &mut self.crossings[(row + col * self.size.0) as usize])
    }

    fn crossing(&self, (row, col): Node, side: usize) -> [f64; 2] {
        let [from, to] = [side, (side + 1) % 4].map(|corner| {
            let place = self.place((row + CORNERS[corner].0, col + CORNERS[corner].1));
            place.map_or([f64::NAN; 3], |(row, col)| self.grid.point(row, col))
        });
        match (from[2].is_finite(), to[2].is_finite()) {
            (true, true) => {
                let share = (self.level - from[2]) / (to[2] - from[2]);
                [0, 1].map(|dim| from[dim] + share * (to[dim] - from[dim]))
            }
            (false, _) if !to[2].is_nan() => [to[0], to[1]],
            _ => [from[0], from[1]],
        }
    }

    /// Follows the curve that enters a cell by this side, if there is one.
    fn follow(&mut self, mut cell: Node, mut side: usize, curves: &mut Vec<Curve>) {
        let mut curve = Vec::new();
        while let Some(unused) = self.unused(cell).filter(|unused| **unused & 1 << side != 0) {
            *unused &= !(1 << side);
            // At a saddle, Octave joins top with right and bottom with left.
            let turn = if side.is_multiple_of(2) { 1 } else { 3 };
            let mut sides = (1..4).map(|k| (side + k * turn) % 4);
            let Some(exit) = sides.find(|exit| *unused & 1 << exit != 0) else {
                break;
            };
            *unused &= !(1 << exit);
            if curve.is_empty() {
                curve.push(self.crossing(cell, side));
            }
            curve.push(self.crossing(cell, exit));
            cell = (cell.0 + BEYOND_SIDE[exit].0, cell.1 + BEYOND_SIDE[exit].1);
            side = (exit + 2) % 4;
        }
        if !curve.is_empty() {
            curves.push(curve);
        }
    }

    fn all(mut self) -> Vec<Curve> {
        let (rows, cols) = self.size;
        let mut curves = Vec::new();
        for col in 0..cols {
            self.follow((0, col), 0, &mut curves);
            self.follow((rows - 1, col), 2, &mut curves);
        }
        for row in 0..rows {
            self.follow((row, 0), 3, &mut curves);
            self.follow((row, cols - 1), 1, &mut curves);
        }
        for cell in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            for side in [3, 2, 1, 0] {
                self.follow(cell, side, &mut curves);
            }
        }
        curves
    }
}
