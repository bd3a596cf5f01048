//! Sets of numbers, strings or rows. The members of both operands are sorted together, and each
//! operation then chooses among the runs of equal ones. NaN equals nothing.

use rustc_hash::FxHashMap;

use super::along::{counted_from_one, take};
use super::sorting::keys_suffice;
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::library::arguments::word_of;
use crate::library::strings::{as_cells, strings_in};
use crate::ops::order::{self, NAN_KEY};
use crate::ops::reduce::first_position;
use crate::text::same_bytes;
use crate::value::parallel::{PIECE, produce, vectorized};
use crate::value::{Index, Joining, Kind, Shape, Tensor, Value, concat};
use crate::{bail, builtins, ensure};

#[derive(Clone, Copy, Default)]
struct Options {
    rows: bool,
    stable: bool,
    /// The last of equal members stands for them.
    last: bool,
    legacy: bool,
}

impl Options {
    fn parse(who: &str, words: &[Value]) -> Result<Options> {
        let mut options = Options::default();
        for word in words {
            match word_of(word).as_deref() {
                Some("rows") => options.rows = true,
                Some("stable") => options.stable = true,
                Some("last") => options.last = true,
                Some("legacy") => (options.legacy, options.last) = (true, true),
                Some("sorted" | "first") => {}
                _ => bail!("{who}: invalid option"),
            }
        }
        ensure!(
            !(options.stable && options.legacy),
            "{who}: cannot specify \"sorted\" or \"stable\" with \"legacy\""
        );
        Ok(options)
    }

    fn representative(self, run: &[usize]) -> Option<usize> {
        if self.last { run.last() } else { run.first() }.copied()
    }

    /// Indexes come as a column, but for a row of members under "legacy".
    fn indexes(self, positions: Vec<usize>, as_row: bool) -> Value {
        counted_from_one(&vector(positions, self.legacy && as_row && !self.rows))
    }
}

fn vector<T>(elements: Vec<T>, as_row: bool) -> Tensor<T> {
    if as_row {
        Tensor::row(elements)
    } else {
        Tensor::column(elements)
    }
}

/// The elements or rows of an array, with keys to compare them by.
struct Members {
    values: Value,
    by_rows: bool,
    keys: Vec<u64>,
    /// Which members hold a NaN. Empty if none can.
    lone: Vec<bool>,
}

impl Members {
    fn new(values: Value, by_rows: bool) -> Result<Members> {
        let keys = order::keys(&values)?;
        let count = if by_rows { keys.rows() } else { keys.len() };
        let mut lone = Vec::new();
        if values.kind().is_float() && keys.contains(&NAN_KEY) {
            lone.resize(count, false);
            keys.iter()
                .enumerate()
                .for_each(|(at, &key)| lone[at % count] |= key == NAN_KEY);
        }
        let keys = if by_rows {
            order::row_keys(&keys)
        } else {
            keys.into_vec()
        };
        Ok(Members {
            values,
            by_rows,
            keys,
            lone,
        })
    }

    /// Those of `a` followed by those of `b`, and how many are from `a`.
    fn of_both(who: &str, a: &Value, b: &Value, by_rows: bool) -> Result<(Members, usize)> {
        let listed = |set: &Value| match by_rows {
            true if set.is_cell() => bail!("{who}: \"rows\" not valid with cell arrays"),
            true if !set.shape().is_matrix() => {
                bail!("{who}: A and B must be 2-dimensional matrices with \"rows\"")
            }
            true => Ok(set.clone()),
            false => set.index(&[Index::All]),
        };
        let parts = [listed(a)?, listed(b)?];
        let [left, right] = parts.each_ref().map(Value::shape);
        ensure!(
            left.cols() == right.cols() || left == Shape::EMPTY || right == Shape::EMPTY,
            "{who}: number of columns in A and B must match"
        );
        Ok((
            Members::new(concat(0, &parts, Joining::Cat)?, by_rows)?,
            left.rows(),
        ))
    }

    fn is_lone(&self, position: usize) -> bool {
        self.lone.get(position) == Some(&true)
    }

    /// Visits the positions of each run of equal members, in ascending order.
    fn for_runs(&self, visit: impl FnMut(&[usize])) {
        let same = |&a: &usize, &b: &usize| self.keys[a] == self.keys[b] && !self.is_lone(a);
        order::sorted_positions(&self.keys)
            .chunk_by(same)
            .for_each(visit);
    }

    fn select(&self, positions: &[usize], as_row: bool) -> Result<Value> {
        select(&self.values, self.by_rows, positions, as_row)
    }
}

fn select(values: &Value, by_rows: bool, positions: &[usize], as_row: bool) -> Result<Value> {
    let positions = vector(positions.to_vec(), as_row);
    match by_rows {
        true => values.index_along(0, Index::listed(positions)),
        false => take(values, positions),
    }
}

/// Beside a cell array, text becomes a cell of its rows and `[]` an empty cell.
fn alike(who: &str, a: Value, b: Value) -> Result<(Value, Value)> {
    let textual = a.is_cell() || b.is_cell();
    let convert = |set: Value| match () {
        _ if set.is_cellstr() || !textual && set.kind().is_arithmetic() => set.into_dense(),
        _ if textual && let Some(cells) = as_cells(&set) => Ok(cells.into()),
        _ if textual && set.is_empty() => Ok(Tensor::<Value>::empty().into()),
        _ if textual && set.kind().is_arithmetic() => {
            bail!("{who}: cell array of strings cannot be combined with a nonstring value")
        }
        _ => bail!("{who}: A and B must be arrays or cell arrays of strings"),
    };
    Ok((convert(a)?, convert(b)?))
}

/// The two in classes that can be joined without making different values equal.
pub(super) fn comparable(who: &str, a: Value, b: Value) -> Result<(Value, Value)> {
    let (a, b) = alike(who, a, b)?;
    if a.kind() == b.kind() || a.kind().is_float() && b.kind().is_float() {
        return Ok((a, b));
    }
    let wide = [a.kind(), b.kind()]
        .into_iter()
        .find(|&kind| crate::ops::exact::is_wide(kind));
    let fits = |set: &Value, kind| {
        let same = crate::ops::elementwise(
            crate::syntax::BinaryOp::Ne,
            set.clone().cast(kind)?,
            set.clone(),
        )?;
        Ok::<_, Error>(!same.to_logical()?.contains(&true))
    };
    let kind = match wide {
        Some(kind)
            if !a.kind().is_complex()
                && !b.kind().is_complex()
                && fits(&a, kind)?
                && fits(&b, kind)? =>
        {
            kind
        }
        _ => Kind::Double,
    };
    Ok((a.cast(kind)?, b.cast(kind)?))
}

/// The result of an operation on two sets: for each member, where it is in each.
struct Chosen {
    members: Members,
    from_a: usize,
    places: Vec<(Option<usize>, Option<usize>)>,
    options: Options,
    as_row: bool,
}

impl Chosen {
    /// Keeps the members for which `keep(in a, in b)`.
    fn new(
        who: &str,
        a: &Value,
        b: &Value,
        options: Options,
        keep: fn(bool, bool) -> bool,
    ) -> Result<Chosen> {
        let (members, from_a) = Members::of_both(who, a, b, options.rows)?;
        let mut places = Vec::new();
        members.for_runs(|run| {
            let (left, right) = run.split_at(run.partition_point(|&at| at < from_a));
            if keep(!left.is_empty(), !right.is_empty()) {
                places.push((options.representative(left), options.representative(right)));
            }
        });
        if options.stable {
            places.sort_unstable_by_key(|(left, right)| left.or(*right));
        }
        let as_row = match options.legacy {
            true => {
                !(a.shape().is_column() && b.shape().is_column()) || a.is_scalar() && b.is_scalar()
            }
            false => a.shape().is_row() && b.shape().is_row(),
        };
        Ok(Chosen {
            members,
            from_a,
            places,
            options,
            as_row,
        })
    }

    fn results(&self) -> Result<(Value, Value, Value)> {
        let all: Vec<usize> = self
            .places
            .iter()
            .filter_map(|(left, right)| left.or(*right))
            .collect();
        let left = self.places.iter().filter_map(|place| place.0);
        let right = self
            .places
            .iter()
            .filter_map(|place| Some(place.1? - self.from_a));
        Ok((
            self.members.select(&all, self.as_row)?,
            self.options.indexes(left.collect(), self.as_row),
            self.options.indexes(right.collect(), self.as_row),
        ))
    }
}

/// The distinct members, where each first is, and which one each member is.
fn distinct(value: Value, options: Options) -> Result<(Value, Value, Value)> {
    if value.is_empty() {
        let keeps_shape = options.rows || value.shape() == Shape::EMPTY;
        let empty = if keeps_shape {
            value
        } else {
            value.reshaped(Shape::matrix(0, 1))?
        };
        return Ok((empty, Value::empty(), Value::empty()));
    }
    let (as_row, members) = (value.shape().is_row(), Members::new(value, options.rows)?);
    let (mut firsts, mut owners) = (Vec::new(), vec![0; members.keys.len()]);
    members.for_runs(|run| {
        run.iter().for_each(|&at| owners[at] = firsts.len());
        firsts.extend(options.representative(run));
    });
    if options.stable {
        let sorted = firsts.clone();
        firsts.sort_unstable();
        let renumbered: Vec<usize> = sorted
            .iter()
            .map(|at| firsts.partition_point(|first| first < at))
            .collect();
        owners
            .iter_mut()
            .for_each(|owner| *owner = renumbered[*owner]);
    }
    let values = members.select(&firsts, as_row)?;
    Ok((
        values,
        options.indexes(firsts, as_row),
        options.indexes(owners, as_row),
    ))
}

/// The distinct numbers alone, which needs no positions.
fn distinct_numbers(value: &Value, as_row: bool) -> Result<Value> {
    let mut keys = order::keys(value)?.into_vec();
    order::sort_keys(&mut keys);
    let (mut count, mut last) = (0, None);
    // A branch on whether each is new would be a guess.
    for at in 0..keys.len() {
        let key = keys[at];
        keys[count] = order::number_of(key).to_bits();
        count += usize::from(last.replace(key) != Some(key));
    }
    keys.truncate(count);
    keys.shrink_to_fit();
    let numbers: Vec<f64> = bytemuck::cast_vec(keys);
    Value::from(vector(numbers, as_row)).cast(value.kind())
}

/// Which elements of `a` are in the set, where either is so small that keys would be a waste.
fn found_directly(a: &Value, set: &Value) -> Result<Option<Tensor<bool>>> {
    const FEW: usize = 16;
    let is_real = |value: &Value| value.kind() == Kind::Double && !value.is_sparse();
    Ok(Some(match (a, set) {
        _ if a.is_empty() || set.is_empty() => return Ok(None),
        (Value::Char(text, _), Value::Char(letters, _)) => {
            let mut table = [false; 256];
            letters
                .iter()
                .for_each(|&letter| table[usize::from(letter)] = true);
            text.map(|&letter| table[usize::from(letter)])
        }
        (Value::Cell(cells), _)
            if a.is_cellstr()
                && (set.is_char() || set.numel() <= FEW)
                && let Some(texts) = strings_in(set) =>
        {
            let mut are_rows = true;
            let found = cells.map(|cell| match cell.as_bytes() {
                Some(own) => texts.iter().any(|text| same_bytes(own, text)),
                None => std::mem::replace(&mut are_rows, false),
            });
            return Ok(are_rows.then_some(found));
        }
        _ if !is_real(a) || !is_real(set) || a.numel().min(set.numel()) > FEW => return Ok(None),
        _ => {
            let (sought, set) = (a.to_tensor::<f64>()?, set.to_tensor::<f64>()?);
            if sought.len() <= set.len() {
                let place = |x: f64| {
                    vectorized(
                        #[inline(always)]
                        || first_position(&set, |y| x == y),
                    )
                };
                return Ok(Some(sought.map(|&x| place(x).is_some())));
            }
            let (xs, set): (&[f64], &[f64]) = (&sought, &set);
            let found = produce(xs.len(), PIECE / 2, &|at, out| {
                vectorized(
                    #[inline(always)]
                    || {
                        for xs in xs[at].chunks(2048) {
                            let found = out.generate(xs.len(), |_| false);
                            for &member in set {
                                for (found, &x) in found.iter_mut().zip(xs) {
                                    *found |= x == member;
                                }
                            }
                        }
                    },
                )
            })?;
            Tensor::new(sought.shape(), found)
        }
    }))
}

/// For each of the first `count` members, the last of the others that equals it, from 1, or 0.
fn locations(members: &Members, count: usize) -> Result<Vec<f64>> {
    const WORTH_A_TABLE: usize = 8;
    let (sought, set) = members.keys.split_at(count);
    // The keys of whole numbers differ only in their high bits, which the hash barely looks at.
    let mixed = |key: &u64| key ^ key >> 32;
    let table: Option<FxHashMap<u64, usize>> = (sought.len().min(set.len()) > WORTH_A_TABLE)
        .then(|| set.iter().map(mixed).zip(0..).collect());
    let lone = &members.lone;
    let locate = |at: usize| match &table {
        _ if lone.get(at) == Some(&true) => None,
        Some(table) => table.get(&mixed(&sought[at])).copied(),
        None => set.iter().rposition(|&other| other == sought[at]),
    };
    produce(count, PIECE / 8, &|at, out| {
        out.extend(at.map(|at| locate(at).map_or(0.0, |at| (at + 1) as f64)))
    })
}

builtins!(
    /// [U, I, J] = unique (X)
    /// [U, I, J] = unique (X, OPTION, ...)
    ///
    /// The distinct elements of X in ascending order, with U = X(I) and X = U(J). "rows" works on
    /// rows, "stable" keeps the order of first appearance, and "last" makes I name the last of
    /// equal elements.
    /// >> disp (unique ([3, 1, 3]))
    ///    1   3
    fn unique(
        call: &mut Call,
        value: Value,
        words: Rest,
    ) -> Result<(Value, Option<(Value, Value)>)> {
        ensure!(
            value.kind().is_arithmetic() || value.is_cellstr(),
            "unique: X must be an array or cell array of strings"
        );
        let mut options = Options::parse("unique", &words)?;
        options.rows &= !value.is_cell();
        ensure!(
            !options.rows || value.shape().is_matrix(),
            "unique: X must be a matrix with \"rows\""
        );
        if call.nargout < 2 && words.is_empty() && !value.is_empty() && keys_suffice(&value) {
            return Ok((distinct_numbers(&value, value.shape().is_row())?, None));
        }
        let (values, firsts, owners) = distinct(value.into_dense()?, options)?;
        Ok((values, Some((firsts, owners))))
    }

    /// [TF, K] = ismember (A, S)
    /// [TF, K] = ismember (A, S, "rows")
    ///
    /// Which elements, strings or rows of A are in S, and their index there or 0.
    /// >> disp (ismember ([1, 2, 3], [3, 1]))
    ///   1  0  1
    fn ismember(
        call: &mut Call,
        a: Value,
        set: Value,
        words: Rest,
    ) -> Result<(Value, Option<Value>)> {
        let by_rows = Options::parse("ismember", &words)?.rows;
        if let (Some(text), Value::Cell(cells), true) = (a.as_bytes(), &set, set.is_cellstr()) {
            let is_same = |cell: &Value| cell.as_bytes().is_some_and(|own| same_bytes(own, text));
            let found = cells.iter().rposition(is_same);
            return Ok((
                found.is_some().into(),
                Some(found.map_or(0, |at| at + 1).into()),
            ));
        }
        if call.nargout < 2
            && words.is_empty()
            && let Some(found) = found_directly(&a, &set)?
        {
            return Ok((found.into(), None));
        }
        let (a, set) = comparable("ismember", a, set)?;
        let (members, count) = Members::of_both("ismember", &a, &set, by_rows)?;
        let shape = if by_rows {
            Shape::matrix(count, 1)
        } else {
            a.shape()
        };
        let places = Tensor::new(shape, locations(&members, count)?);
        Ok((places.map(|&at| at > 0.0).into(), Some(places.into())))
    }

    /// [C, IA, IB] = union (A, B)
    /// [C, IA, IB] = union (A, B, OPTION, ...)
    ///
    /// The elements that are in A or B, in ascending order: A(IA) and B(IB). "rows" works on rows,
    /// and "stable" keeps the order of first appearance.
    /// >> disp (union ([1, 3], [3, 2]))
    ///    1   2   3
    fn union(
        call: &mut Call,
        a: Value,
        b: Value,
        words: Rest,
    ) -> Result<(Value, Option<(Value, Value)>)> {
        let ((a, b), options) = (alike("union", a, b)?, Options::parse("union", &words)?);
        if call.nargout < 2
            && words.is_empty()
            && !a.is_empty()
            && keys_suffice(&a)
            && keys_suffice(&b)
        {
            let both = concat(
                0,
                &[a.index(&[Index::All])?, b.index(&[Index::All])?],
                Joining::Cat,
            )?;
            let as_row = a.shape().is_row() && b.shape().is_row();
            return Ok((distinct_numbers(&both, as_row)?, None));
        }
        let mut chosen = Chosen::new("union", &a, &b, options, |_, _| true)?;
        for (left, right) in chosen
            .places
            .iter_mut()
            .filter(|place| place.0.and(place.1).is_some())
        {
            *(if options.last { left } else { right }) = None;
        }
        let (values, from_a, from_b) = chosen.results()?;
        Ok((values, Some((from_a, from_b))))
    }

    /// [C, IA, IB] = intersect (A, B)
    /// [C, IA, IB] = intersect (A, B, OPTION, ...)
    ///
    /// The elements that are in both A and B: C = A(IA) = B(IB). The options are those of union.
    /// >> intersect ([1, 3], [3, 2])
    /// ans = 3
    fn intersect(a: Value, b: Value, words: Rest) -> Result<(Value, Value, Value)> {
        let ((a, b), options) = (
            alike("intersect", a, b)?,
            Options::parse("intersect", &words)?,
        );
        if a.is_empty() || b.is_empty() {
            let nothing = |set: &Value| take(set, Tensor::empty());
            let none = concat(0, &[nothing(&a)?, nothing(&b)?], Joining::Brackets)?;
            return Ok((none, Value::empty(), Value::empty()));
        }
        let chosen = Chosen::new("intersect", &a, &b, options, |left, right| left && right)?;
        if chosen.places.is_empty() && a.is_scalar() && b.is_scalar() && !options.rows {
            return Ok((
                take(&chosen.members.values, Tensor::empty())?,
                Value::empty(),
                Value::empty(),
            ));
        }
        chosen.results()
    }

    /// [C, IA, IB] = setxor (A, B)
    /// [C, IA, IB] = setxor (A, B, OPTION, ...)
    ///
    /// The elements that are in A or B but not in both. The options are those of union.
    /// >> disp (setxor ([1, 3], [3, 2]))
    ///    1   2
    fn setxor(a: Value, b: Value, words: Rest) -> Result<(Value, Value, Value)> {
        let ((a, b), options) = (alike("setxor", a, b)?, Options::parse("setxor", &words)?);
        if a.is_empty() {
            return distinct(b, options)
                .map(|(values, firsts, _)| (values, Value::empty(), firsts));
        } else if b.is_empty() {
            return distinct(a, options)
                .map(|(values, firsts, _)| (values, firsts, Value::empty()));
        }
        Chosen::new("setxor", &a, &b, options, |left, right| left != right)?.results()
    }

    /// [C, IA] = setdiff (A, B)
    /// [C, IA] = setdiff (A, B, OPTION, ...)
    ///
    /// The elements of A that are not in B: C = A(IA). The options are those of union.
    /// >> disp (setdiff ([1, 2, 3], 2))
    ///    1   3
    fn setdiff(a: Value, b: Value, words: Rest) -> Result<(Value, Value)> {
        let ((a, b), options) = (alike("setdiff", a, b)?, Options::parse("setdiff", &words)?);
        if a.is_empty() {
            return distinct(a, options).map(|(values, firsts, _)| (values, firsts));
        }
        let (left, right) = comparable("setdiff", a.clone(), b)?;
        let chosen = Chosen::new("setdiff", &left, &right, options, |_, right| !right)?;
        let kept: Vec<usize> = chosen.places.iter().filter_map(|place| place.0).collect();
        let as_row = a.shape().is_row() || options.legacy && chosen.as_row;
        let values = select(&a, options.rows, &kept, as_row)?;
        Ok((values, options.indexes(kept, as_row)))
    }
);
