//! Triangulating points in the plane, and finding the triangle around a point.

use super::geometry::{given_points, points, turn};
use crate::error::Result;
use crate::interp::Rest;
use crate::value::{C64, Tensor};
use crate::{builtins, ensure};

/// Triangles filed under the cells of a grid that their bounding boxes touch.
struct Mesh {
    triangles: Vec<[C64; 3]>,
    bounds: [C64; 2],
    side: usize,
    cells: Vec<Vec<usize>>,
}

fn bounds_of(points: &[C64]) -> [C64; 2] {
    [f64::min, f64::max].map(|pick| {
        let further = |a: C64, b: &C64| C64::new(pick(a.re, b.re), pick(a.im, b.im));
        points.iter().fold(C64::new(f64::NAN, f64::NAN), further)
    })
}

impl Mesh {
    fn new(who: &str, points: &[C64], corners: &Tensor<f64>) -> Result<Mesh> {
        let is_point = |k: &f64| (1.0..=points.len() as f64).contains(k) && k.fract() == 0.0;
        ensure!(
            corners.cols() == 3 && corners.iter().all(is_point),
            "{who}: each row of T must give three of the points"
        );
        let triangle = |row| [0, 1, 2].map(|col| points[*corners.at(row, col) as usize - 1]);
        let side = corners.rows().isqrt() / 2 + 1;
        let mut mesh = Mesh {
            triangles: (0..corners.rows()).map(triangle).collect(),
            bounds: bounds_of(points),
            side,
            cells: vec![Vec::new(); side * side],
        };
        for k in 0..mesh.triangles.len() {
            let [low, high] = bounds_of(&mesh.triangles[k]).map(|corner| mesh.cell_of(corner));
            for row in low.1..=high.1 {
                let cells = &mut mesh.cells[row * side..][low.0..=high.0];
                cells.iter_mut().for_each(|cell| cell.push(k));
            }
        }
        Ok(mesh)
    }

    fn cell_of(&self, point: C64) -> (usize, usize) {
        let (offset, extent) = (point - self.bounds[0], self.bounds[1] - self.bounds[0]);
        let along = |share: f64| ((share * self.side as f64) as usize).min(self.side - 1);
        (along(offset.re / extent.re), along(offset.im / extent.im))
    }

    /// The triangle's number from 1, then the point's barycentric coordinates; or NaN.
    fn locate(&self, p: C64) -> [f64; 4] {
        let (col, row) = self.cell_of(p);
        let within = |&k: &usize| {
            let [a, b, c] = self.triangles[k];
            let area = turn(a, b, c);
            let [u, v, w] = [turn(p, b, c), turn(a, p, c), turn(a, b, p)].map(|part| part / area);
            let is_inside = [u, v, w].iter().all(|&weight| weight >= -1e-12);
            is_inside.then_some([k as f64 + 1.0, u, v, w])
        };
        let found = self.cells[row * self.side + col].iter().find_map(within);
        found.unwrap_or([f64::NAN; 4])
    }
}

builtins!(
    /// T = delaunay (X, Y)
    /// T = delaunay (P)
    ///
    /// The Delaunay triangulation of points in the plane: each row of T numbers the corners of one
    /// triangle, anticlockwise. P has the columns x and y.
    /// >> rows (delaunay ([0 1 1 0 0.5], [0 0 1 1 0.5]))
    /// ans = 4
    #[names("delaunay", "delaunayn")]
    fn delaunay(x: Tensor<f64>, rest: Rest) -> Result<Tensor<f64>> {
        let points = given_points("delaunay", &x, &rest)?;
        let points = points.map(|z| delaunator::Point { x: z.re, y: z.im });
        let corners = delaunator::triangulate(&points).triangles;
        Tensor::from_fn(corners.len() / 3, 3, |row, col| {
            corners[3 * row + 2 - col] as f64 + 1.0
        })
    }

    /// K = tsearch (X, Y, T, XI, YI)
    ///
    /// For each point (XI, YI), the row of T whose triangle holds it, or NaN.
    /// >> tsearch ([0 1 0], [0 0 1], [1 2 3], 0.2, 0.2)
    /// ans = 1
    fn tsearch(
        x: Tensor<f64>,
        y: Tensor<f64>,
        corners: Tensor<f64>,
        xi: Tensor<f64>,
        yi: Tensor<f64>,
    ) -> Result<Tensor<f64>> {
        ensure!(
            x.len() == y.len() && xi.len() == yi.len(),
            "tsearch: the coordinates X and Y must have the same size"
        );
        let mesh = Mesh::new("tsearch", &points(&x, &y)?, &corners)?;
        let found = points(&xi, &yi)?.map(|&point| mesh.locate(point)[0]);
        Ok(found.reshaped((xi.len(), 1)))
    }

    /// [K, WEIGHTS] = tsearchn (P, T, PI)
    ///
    /// As tsearch, for points in the plane that are given as rows, and with each one's barycentric
    /// coordinates.
    /// >> [~, w] = tsearchn ([0 0; 1 0; 0 1], [1 2 3], [0.25 0.5]); w(3)
    /// ans = 0.5000
    fn tsearchn(
        known: Tensor<f64>,
        corners: Tensor<f64>,
        wanted: Tensor<f64>,
    ) -> Result<(Tensor<f64>, Tensor<f64>)> {
        let mesh = Mesh::new(
            "tsearchn",
            &given_points("tsearchn", &known, &[])?,
            &corners,
        )?;
        ensure!(wanted.cols() == 2, "tsearchn: PI must have two columns");
        let found = Tensor::generate((wanted.rows(), 1), |row| {
            mesh.locate(C64::new(*wanted.at(row, 0), *wanted.at(row, 1)))
        })?;
        let weights = Tensor::from_fn(found.len(), 3, |row, col| found[row][col + 1])?;
        Ok((found.map(|place| place[0]), weights))
    }
);
