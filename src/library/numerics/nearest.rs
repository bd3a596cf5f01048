//! Finding the nearest of many points, with a k-d tree.

use crate::error::Result;
use crate::interp::convert_arg;
use crate::library::together::float_kind;
use crate::value::parallel::produce;
use crate::value::{Tensor, Value};
use crate::{builtins, ensure};

/// So few points are looked at one by one.
const LEAF: usize = 8;

/// The points, whose coordinates lie side by side.
struct Points<'a> {
    coordinates: &'a [f64],
    width: usize,
}

/// The squared distance and the number of a point. Of equally near ones, the first is least.
type Candidate = (f64, usize);

impl Points<'_> {
    fn point(&self, number: usize) -> &[f64] {
        &self.coordinates[number * self.width..][..self.width]
    }

    /// Puts the median along the longest side in the middle, notes that side beside it, and does
    /// the same for each half.
    fn arrange(&self, tree: &mut [(usize, usize)]) {
        if tree.len() <= LEAF {
            return;
        }
        let extent = |axis: usize| {
            let all = || tree.iter().map(|node| self.point(node.0)[axis]);
            all().fold(f64::MIN, f64::max) - all().fold(f64::MAX, f64::min)
        };
        let sides = (0..self.width).map(|axis| (extent(axis), axis));
        let axis = sides
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(0, |side| side.1);
        let along = |node: &(usize, usize)| self.point(node.0)[axis];
        let (low, middle, high) =
            tree.select_nth_unstable_by(tree.len() / 2, |a, b| along(a).total_cmp(&along(b)));
        middle.1 = axis;
        self.arrange(low);
        self.arrange(high);
    }

    fn consider(&self, number: usize, sought: &[f64], best: &mut Candidate) {
        let gaps = self.point(number).iter().zip(sought).map(|(a, b)| a - b);
        let candidate = (gaps.map(|gap| gap * gap).sum(), number);
        if candidate < *best {
            *best = candidate;
        }
    }

    fn search(&self, tree: &[(usize, usize)], sought: &[f64], best: &mut Candidate) {
        if tree.len() <= LEAF {
            return tree
                .iter()
                .for_each(|node| self.consider(node.0, sought, best));
        }
        let (low, high) = (&tree[..tree.len() / 2], &tree[tree.len() / 2 + 1..]);
        let (number, axis) = tree[low.len()];
        self.consider(number, sought, best);
        let gap = sought[axis] - self.point(number)[axis];
        let (near, far) = if gap < 0.0 { (low, high) } else { (high, low) };
        self.search(near, sought, best);
        if gap * gap <= best.0 {
            self.search(far, sought, best);
        }
    }
}

builtins!(
    /// [K, D] = dsearchn (X, XI)
    /// [K, D] = dsearchn (X, T, XI)
    ///
    /// For each row of XI, the nearest row of X and the distance to it. A triangulation T is not needed.
    /// >> dsearchn ([0 0; 5 5], [4 4])
    /// ans = 2
    fn dsearchn(known: Value, second: Value, third: Option<Value>) -> Result<(Tensor<f64>, Value)> {
        let args = [known, third.unwrap_or(second)];
        let class = float_kind(&args);
        let [known, sought] = args;
        let known: Tensor<f64> = convert_arg("dsearchn", "X", known)?;
        let sought: Tensor<f64> = convert_arg("dsearchn", "XI", sought)?;
        ensure!(
            known.shape().is_matrix()
                && sought.shape().is_matrix()
                && known.cols() == sought.cols()
                && !known.is_empty(),
            "dsearchn: dimensional mismatch between X and XI"
        );
        let (width, known, sought) = (known.cols(), known.transposed(), sought.transposed());
        let [points, wanted] = [&known, &sought].map(|coordinates| Points { coordinates, width });
        let is_usable = |&number: &usize| !points.point(number).iter().any(|x| x.is_nan());
        let mut tree = Vec::from_iter(
            (0..known.cols())
                .filter(is_usable)
                .map(|number| (number, 0)),
        );
        points.arrange(&mut tree);
        let found = Tensor::column(produce(sought.cols(), 256, &|at, out| {
            out.extend(at.map(|k| {
                let mut best = (f64::INFINITY, usize::MAX);
                points.search(&tree, wanted.point(k), &mut best);
                if best.1 == usize::MAX {
                    (f64::NAN, 0)
                } else {
                    best
                }
            }))
        })?);
        let distances = Value::from(found.map(|best| best.0.sqrt()));
        Ok((
            found.map(|best| best.1 as f64 + 1.0),
            distances.cast(class)?,
        ))
    }
);
