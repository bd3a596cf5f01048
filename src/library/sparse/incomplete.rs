//! Incomplete factorisations, which serve as preconditioners.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use crate::error::Result;
use crate::interp::{Call, convert_arg};
use crate::linalg::sparse::identity;
use crate::ops::complex::divide;
use crate::value::{C64, Csc, Struct, Value, Values, memory};
use crate::{bail, builtins, ensure};

/// Which elements a factor keeps.
struct Rule {
    /// `None` keeps the matrix's own pattern.
    tolerance: Option<f64>,
    /// What is dropped goes to the diagonal, so that sums are kept.
    is_modified: bool,
}

struct Options<'a>(&'a str, Struct);

impl Options<'_> {
    fn number(&self, name: &str) -> Result<f64> {
        let given = self.1.get(name).cloned();
        given.map_or(Ok(0.0), |value| convert_arg(self.0, name, value))
    }

    /// The position of the option's value among `words`, whose first is the default.
    fn choice(&self, name: &str, words: &[&str]) -> Result<usize> {
        let Some(value) = self.1.get(name) else {
            return Ok(0);
        };
        let word = convert_arg::<String>(self.0, name, value.clone())?.to_lowercase();
        match words.iter().position(|&known| known == word) {
            Some(position) => Ok(position),
            None => bail!("{}: {name} must be one of: {}", self.0, words.join(", ")),
        }
    }

    fn tolerance(&self, dropping_type: &str) -> Result<Option<f64>> {
        let drops = self.choice("type", &["nofill", dropping_type])? == 1;
        Ok(drops.then_some(self.number("droptol")?))
    }

    fn matrix<'v>(&self, a: &'v Value) -> Result<Cow<'v, Csc<C64>>> {
        ensure!(
            a.is_sparse() && a.shape().is_square(),
            "{}: A must be a sparse square matrix",
            self.0
        );
        a.to_csc()
    }
}

/// The column that is being eliminated, and the rows where it has elements.
struct Column {
    values: Vec<C64>,
    rows: BinaryHeap<Reverse<usize>>,
    is_present: Vec<bool>,
    dropped: C64,
    may_fill: bool,
}

impl Column {
    fn new(len: usize, rule: &Rule) -> Result<Column> {
        Ok(Column {
            values: memory::zeroed(len)?,
            rows: BinaryHeap::new(),
            is_present: memory::zeroed(len)?,
            dropped: C64::ZERO,
            may_fill: rule.tolerance.is_some(),
        })
    }

    #[inline]
    fn include(&mut self, row: usize) {
        if !std::mem::replace(&mut self.is_present[row], true) {
            self.rows.push(Reverse(row));
        }
    }

    fn load(&mut self, diagonal: usize, entries: impl Iterator<Item = (usize, C64)>) {
        self.dropped = C64::ZERO;
        self.include(diagonal);
        for (row, x) in entries {
            self.include(row);
            self.values[row] = x;
        }
    }

    /// Tells whether the change was kept.
    fn add(&mut self, row: usize, change: C64) -> bool {
        if self.may_fill {
            self.include(row);
        } else if !self.is_present[row] {
            self.dropped += change;
            return false;
        }
        self.values[row] += change;
        true
    }

    fn pop(&mut self) -> Option<(usize, C64)> {
        let Reverse(row) = self.rows.pop()?;
        self.is_present[row] = false;
        Some((row, std::mem::take(&mut self.values[row])))
    }
}

/// `L` without its diagonal of ones, and `U`.
fn lower_and_upper(a: &Csc<C64>, rule: &Rule) -> Result<(Csc<C64>, Csc<C64>)> {
    let n = a.rows;
    let (mut lower, mut upper) = (Csc::begin(n, n)?, Csc::begin(n, n)?);
    let mut column = Column::new(n, rule)?;
    let (mut row_sizes, mut col_sizes) = (vec![0.0; n], vec![0.0; n]);
    for (row, col, x) in a.entries() {
        row_sizes[row] += x.norm_sqr();
        col_sizes[col] += x.norm_sqr();
    }
    let is_small = |x: C64, size: f64| {
        rule.tolerance
            .is_some_and(|share| x.norm() < share * size.sqrt())
    };
    let mut below = Vec::new();
    for (j, &col_size) in col_sizes.iter().enumerate() {
        column.load(j, a.col(j));
        let mut pivot = C64::ZERO;
        while let Some((row, x)) = column.pop() {
            if row == j {
                pivot = x;
            } else if is_small(x, if row < j { col_size } else { row_sizes[row] }) {
                column.dropped += x;
            } else if row > j {
                below.push((row, x));
            } else {
                upper.extend([(row, x)].into_iter())?;
                for (target, factor) in lower.col(row) {
                    column.add(target, -x * factor);
                }
            }
        }
        if rule.is_modified {
            pivot += column.dropped;
        }
        ensure!(pivot != C64::ZERO, "ilu: encountered a pivot equal to 0");
        upper.extend([(j, pivot)].into_iter())?;
        lower.extend(below.drain(..).map(|(row, x)| (row, divide(x, pivot))))?;
        upper.end_column();
        lower.end_column();
    }
    Ok((lower, upper))
}

fn cholesky(a: &Csc<C64>, rule: &Rule, boost: f64) -> Result<Csc<C64>> {
    let n = a.rows;
    let mut lower = Csc::<C64>::begin(n, n)?;
    let mut column = Column::new(n, rule)?;
    // For each row, the finished columns that have an element in it.
    let mut crossing = vec![SmallVec::<[usize; 4]>::new(); n];
    let mut entries = Vec::new();
    let mut owed = vec![C64::ZERO; n];
    for j in 0..n {
        column.load(j, a.col(j).filter(|&(row, _)| row >= j));
        let sizes = || column.rows.iter().map(|row| column.values[row.0].norm());
        let least = rule.tolerance.map(|share| share * sizes().sum::<f64>());
        column.values[j] *= 1.0 + boost;
        for k in std::mem::take(&mut crossing[j]) {
            let factor = -lower.get(j, k).conj();
            for (row, x) in lower.col(k).rev().take_while(|&(row, _)| row >= j) {
                if !column.add(row, x * factor) {
                    owed[row] += x * factor;
                }
            }
        }
        entries.clear();
        while let Some((row, x)) = column.pop() {
            if row > j && least.is_some_and(|least| x.norm() < least) {
                column.dropped += x;
                owed[row] += x;
            } else {
                entries.push((row, x));
            }
        }
        if rule.is_modified {
            entries[0].1 += column.dropped + owed[j];
        }
        let square = entries[0].1;
        ensure!(
            square.re > 0.0 && square.im.abs() <= 1e-10 * square.re,
            "ichol: negative pivot encountered"
        );
        let pivot = square.re.sqrt();
        entries[1..]
            .iter()
            .for_each(|entry| crossing[entry.0].push(j));
        lower.extend([(j, pivot.into())].into_iter())?;
        lower.extend(entries[1..].iter().map(|&(row, x)| (row, x / pivot)))?;
        lower.end_column();
    }
    Ok(lower)
}

builtins!(
    /// [L, U] = ilu (A)
    /// [L, U, P] = ilu (A, OPTIONS)
    /// LU = ilu (...)
    ///
    /// Triangular factors of a sparse matrix that keep its pattern, or with the option type =
    /// "crout", the elements above droptol times the norm of their row (L) or column (U). milu =
    /// "row" or "col" keeps those sums. Rows are never exchanged, so P is the identity. One
    /// result is L + U without L's diagonal.
    /// >> [L, U] = ilu (sparse ([4 1; 1 3])); full (U(2, 2))
    /// ans = 2.7500
    fn ilu(call: &mut Call, a: Value, options: Option<Struct>) -> Result<Values> {
        let options = Options("ilu", options.unwrap_or_default());
        let (a, sums) = (
            options.matrix(&a)?,
            options.choice("milu", &["off", "col", "row"])?,
        );
        let rule = Rule {
            tolerance: options.tolerance("crout")?,
            is_modified: sums > 0,
        };
        let (lower, upper) = if sums == 2 {
            // The transpose's factors, with the pivots moved to the other one.
            let (lower, upper) = lower_and_upper(&a.transposed()?, &rule)?;
            let pivot = |k: usize| upper.get(k, k);
            let mut scaled = Csc::begin(a.rows, a.rows)?;
            for k in 0..a.rows {
                let column = std::iter::once((k, C64::ONE)).chain(lower.col(k));
                scaled.extend(column.map(|(row, x)| (row, x * pivot(k))))?;
                scaled.end_column();
            }
            let unit = upper.map_entries(|row, col, x| match row == col {
                true => C64::ZERO,
                false => divide(x, pivot(row)),
            });
            (unit.transposed()?, scaled.transposed()?)
        } else {
            lower_and_upper(&a, &rule)?
        };
        let identity = Value::from(identity(a.rows, a.rows)?);
        let nargout = call.nargout;
        let mut plus = |x: Value| call.call_builtin("plus", &mut [lower.clone().into(), x], 1);
        if nargout < 2 {
            return plus(upper.into());
        }
        let mut results = plus(identity.clone())?;
        results.extend([upper.into(), identity]);
        Ok(results)
    }

    /// L = ichol (A)
    /// L = ichol (A, OPTIONS)
    ///
    /// A lower triangular L with L * L' near the sparse positive definite A. It keeps the pattern
    /// of A, or with the option type = "ict", the elements above droptol times their column's
    /// 1-norm. michol = "on" keeps the row sums, and diagcomp first enlarges the diagonal by that
    /// share.
    /// >> full (ichol (sparse ([4 2; 2 10]))(2, 2))
    /// ans = 3
    fn ichol(a: Value, options: Option<Struct>) -> Result<Value> {
        let options = Options("ichol", options.unwrap_or_default());
        let rule = Rule {
            tolerance: options.tolerance("ict")?,
            is_modified: options.choice("michol", &["off", "on"])? == 1,
        };
        Ok(cholesky(&*options.matrix(&a)?, &rule, options.number("diagcomp")?)?.into())
    }
);
