//! Joining arrays: `[a, b; c]`, `cat`, `horzcat` and `vertcat`.

use std::ops::Range;

use smallvec::SmallVec;

use super::parallel::{Writer, copying_piece};
use super::{
    Element, Fields, Index, Kind, Quote, Shape, StructArray, Structure, Tensor, Value, Values,
    memory,
};
use crate::error::{Error, Result};
use crate::{bail, ensure, with_element_type};

/// Who asks. They differ in their messages and in which empty arrays they pass over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joining {
    Brackets,
    /// `horzcat` and `vertcat`
    Sides,
    Cat,
}

/// Joins along `dim`, counted from 0.
pub fn concat(dim: usize, parts: &[Value], joining: Joining) -> Result<Value> {
    let kind =
        joined_kind(parts).or_else(|error| whole_shape(parts, dim, joining).and(Err(error)))?;
    join(kind, dim, parts, joining)
}

/// A matrix literal. The class is settled for all elements at once, so that `[int8(1), 2; 300, 4]`
/// converts each element only once.
pub fn concat_rows(rows: &[&[Value]]) -> Result<Value> {
    // Octave reports sizes that do not fit before classes that do not.
    let kind = joined_kind(rows.iter().copied().flatten()).or_else(|error| {
        rows.iter().try_fold(Shape::EMPTY, |so_far, row| {
            let row = whole_shape(row, 1, Joining::Brackets)?;
            joined_shape(&so_far, &row, 0, Joining::Brackets)
        })?;
        Err(error)
    })?;
    if let [row] = rows {
        return join(kind, 1, row, Joining::Brackets);
    }
    let joined = rows.iter().map(|row| {
        // A row without cells must fit together before its parts are wrapped.
        if kind == Kind::Cell && !row.iter().any(Value::is_cell) {
            whole_shape(row, 1, Joining::Brackets)?;
        }
        join(kind, 1, row, Joining::Brackets)
    });
    let mut joined: Values = joined.collect::<Result<_>>()?;
    // Octave pads the rows of a literal that holds nothing but strings.
    if rows.iter().copied().flatten().all(Value::is_char)
        && joined.iter().all(|row| row.shape().is_matrix())
    {
        let leading = joined.iter().take_while(|row| row.is_empty()).count();
        if leading < joined.len() {
            joined.drain(..leading);
        }
        let width = joined
            .iter()
            .map(|row| row.shape().cols())
            .max()
            .unwrap_or(0);
        let has_text = joined.iter().any(|row| !row.is_empty());
        for row in joined
            .iter_mut()
            .filter(|row| has_text && row.shape().rows() > 0)
        {
            if let Value::Char(text, _) = row {
                text.resize(text.shape().with_dim(1, width)?, b' ')?;
            }
        }
    }
    join(kind, 0, &joined, Joining::Brackets)
}

fn joined_kind<'a>(parts: impl IntoIterator<Item = &'a Value> + Clone) -> Result<Kind> {
    let mut all = parts.clone().into_iter();
    let Some(mut leader) = all.next() else {
        return Ok(Kind::Double);
    };
    let mut kind = leader.kind();
    if let Some(deferred) = parts
        .clone()
        .into_iter()
        .find(|part| matches!(part, Value::Deferred(_)))
    {
        return Err(deferred.wrong_type());
    }
    if parts.into_iter().any(Value::is_cell) {
        return Ok(Kind::Cell);
    }
    for part in all {
        let next = part.kind();
        let complex = kind.is_complex() || next.is_complex();
        let joined = match (kind, next) {
            _ if kind == next => Some(kind),
            _ if !kind.is_arithmetic() && next.is_arithmetic() => part.is_empty().then_some(kind),
            _ if !next.is_arithmetic() => {
                (kind.is_arithmetic() && leader.is_empty()).then_some(next)
            }
            (Kind::Char, _) | (_, Kind::Char) => (!complex).then_some(Kind::Char),
            _ if kind.is_integer() && next.is_integer() => Some(kind),
            _ => kind.promote(next),
        };
        let Some(joined) = joined else {
            let name = |value: &Value| value.type_name().replace("scalar struct", "struct");
            bail!(
                "concatenation operator not implemented for '{}' by '{}' operations",
                name(leader),
                name(part)
            );
        };
        if joined != kind || leader.is_empty() && kind.is_arithmetic() {
            leader = part;
        }
        kind = joined;
    }
    Ok(kind)
}

/// The shape of `so_far` joined with `next`.
fn joined_shape(so_far: &Shape, next: &Shape, dim: usize, joining: Joining) -> Result<Shape> {
    if (0..so_far.ndims().max(next.ndims())).all(|k| k == dim || so_far.dim(k) == next.dim(k)) {
        let len = so_far.dim(dim).saturating_add(next.dim(dim));
        return match dim {
            0 if so_far.is_matrix() => Ok(Shape::matrix(len, so_far.cols())),
            1 if so_far.is_matrix() => Ok(Shape::matrix(so_far.rows(), len)),
            _ => so_far.with_dim(dim, len),
        };
    }
    let is_thin = |shape: &Shape| joining != Joining::Cat && matches!(**shape, [1, 0] | [0, 1]);
    match (so_far, next) {
        (_, next) if *next == Shape::EMPTY => Ok(so_far.clone()),
        (so_far, _) if *so_far == Shape::EMPTY => Ok(next.clone()),
        // Several `[]` along a later dimension are passed over like one.
        _ if so_far[..2] == [0, 0] && dim >= 2 && dim + 1 == so_far.ndims() => Ok(next.clone()),
        _ if is_thin(so_far) && is_thin(next) => Ok(Shape::EMPTY),
        _ if is_thin(next) && so_far.is_matrix() => Ok(so_far.clone()),
        _ if is_thin(so_far) && next.is_matrix() => Ok(next.clone()),
        _ if joining != Joining::Brackets => bail!("cat: dimension mismatch"),
        _ => {
            let direction = if dim == 0 { "vertical" } else { "horizontal" };
            bail!("{direction} dimensions mismatch ({so_far} vs {next})")
        }
    }
}

fn whole_shape(parts: &[Value], dim: usize, joining: Joining) -> Result<Shape> {
    let mut shapes = parts.iter().map(Value::shape);
    let first = shapes.next().unwrap_or(Shape::EMPTY);
    shapes.try_fold(first, |so_far, next| {
        joined_shape(&so_far, &next, dim, joining)
    })
}

/// The parts as they take part in an array of `kind`.
fn adapted(kind: Kind, parts: &[Value], joining: Joining) -> Result<Values> {
    let fields = parts
        .iter()
        .filter_map(Value::fields)
        .find(|fields| !fields.is_empty());
    let fields = || fields.cloned().unwrap_or_else(Fields::default);
    let adapt = |part: &Value| -> Result<Value> {
        Ok(match (kind, part.fields()) {
            (Kind::Struct, Some(own)) => {
                let fits = own.same_names(&fields())
                    || part.is_empty() && own.is_empty()
                    || joining == Joining::Brackets && parts.iter().all(Value::is_empty);
                ensure!(fits, "cat: field names mismatch in concatenating structs");
                StructArray::new(fields(), part.to_tensor()?).into()
            }
            (Kind::Struct, None) => StructArray::empty(fields()).into(),
            _ if part.kind() == kind => part.clone(),
            (Kind::Cell, _) if part.is_empty() => Tensor::<Value>::empty().into(),
            (Kind::Cell, _) => Tensor::scalar(part.clone()).into(),
            // Here Octave cuts off fractions and wraps around, unlike in `char`.
            _ => Value::chars(
                part.to_tensor::<f64>()?
                    .map(|&code| (code as i64).min(1 << 31) as u8),
            ),
        })
    };
    parts.iter().map(adapt).collect()
}

fn join(kind: Kind, dim: usize, parts: &[Value], joining: Joining) -> Result<Value> {
    if let (Kind::Object, [Value::Object(first), _, ..]) = (kind, parts) {
        return first.joined(parts);
    }
    let converted;
    let needs_adapting = match kind {
        Kind::Cell | Kind::Char => parts.iter().any(|part| part.kind() != kind),
        _ => kind == Kind::Struct,
    };
    let parts = if needs_adapting {
        converted = adapted(kind, parts, joining).or_else(|error| match joining {
            Joining::Brackets => whole_shape(parts, dim, joining).and(Err(error)),
            _ => Err(error),
        })?;
        &converted
    } else {
        parts
    };
    let Some(first) = parts.first() else {
        return Ok(Value::empty());
    };
    let shape = whole_shape(parts, dim, joining)?;
    if matches!(kind, Kind::Double | Kind::Complex | Kind::Logical)
        && parts.iter().any(Value::is_sparse)
    {
        return super::sparse::join(kind, &shape, dim, parts);
    }
    let mut joined = with_element_type!(kind, |T| first.like(interleave::<T>(shape, dim, parts)?), _ => {
        let mut present = parts.iter().filter(|part| part.kind() == kind);
        return match (present.next(), present.next()) {
            (Some(only), None) => Ok(only.clone()),
            _ => Err(Error::new(format!("concatenation operator not implemented for '{0}' by '{0}' operations", first.type_name()))
                .hint("a cell array can hold several: write {a, b} instead of [a, b]")),
        };
    });
    if let Value::Char(_, quote) = &mut joined {
        let all_double = parts
            .iter()
            .all(|part| matches!(part, Value::Char(_, Quote::Double)));
        *quote = if all_double {
            Quote::Double
        } else {
            Quote::Single
        };
    }
    Ok(joined)
}

fn interleave<T: Element>(shape: Shape, dim: usize, parts: &[Value]) -> Result<Tensor<T>> {
    let (len, blocks) = (shape.numel(), shape.lanes(dim).blocks);
    if let [only] = parts {
        return Ok(only.to_tensor()?.with_structure(Structure::Full));
    }
    let is_worth_sharing = len >= 2 * copying_piece::<T>() && len / parts.len() >= 64;
    if len == 0 || blocks == 1 && !is_worth_sharing {
        let mut elements = memory::with_capacity(len)?;
        for part in parts.iter().filter(|_| len > 0) {
            match T::stored(part) {
                Some(tensor) => elements.extend_from_slice(tensor),
                None => elements.extend_from_slice(&T::convert(part)?),
            }
        }
        return Ok(Tensor::new(shape, elements));
    }
    let tensors: Vec<Tensor<T>> = parts.iter().map(Value::to_tensor).collect::<Result<_>>()?;
    let sources: Vec<&[T]> = tensors.iter().map(|tensor| &**tensor).collect();
    let block_len = len / blocks;
    let elements = match blocks {
        1 => T::rearranged(&sources, len, copying_piece::<T>(), &|sources, at, out| {
            let mut start = 0;
            for source in sources {
                let within = |position: usize| position.saturating_sub(start).min(source.len());
                out.copy(&source[within(at.start)..within(at.end)]);
                start += source.len();
            }
        }),
        _ => {
            let piece = copying_piece::<T>().next_multiple_of(block_len);
            T::rearranged(&sources, len, piece, &|sources, at, out| {
                write_blocks(
                    sources,
                    blocks,
                    at.start / block_len..at.end / block_len,
                    out,
                )
            })
        }
    };
    Ok(Tensor::new(shape, elements?))
}

/// Each source is `blocks` runs of one length. Writes the `wanted` runs of all sources in turn.
fn write_blocks<T: Clone>(
    sources: &[&[T]],
    blocks: usize,
    wanted: Range<usize>,
    out: &mut Writer<T>,
) {
    /// A shorter run is not worth a call to copy it.
    const SHORT: usize = 8;
    const BAND: usize = 128;
    let runs: SmallVec<[usize; 8]> = sources.iter().map(|source| source.len() / blocks).collect();
    let block_len: usize = runs.iter().sum();
    let filler = sources.iter().find_map(|source| source.first());
    let Some(filler) = filler.filter(|_| block_len < SHORT * sources.len() && wanted.len() >= BAND)
    else {
        for block in wanted {
            for (source, &run) in sources.iter().zip(&runs) {
                match run {
                    1 => _ = out.generate(1, |_| source[block].clone()),
                    _ => out.copy(&source[block * run..][..run]),
                }
            }
        }
        return;
    };
    for first in wanted.clone().step_by(BAND) {
        let count = BAND.min(wanted.end - first);
        let (band, mut row) = (out.generate(count * block_len, |_| filler.clone()), 0);
        for (source, &run) in sources.iter().zip(&runs) {
            for k in 0..run {
                let pairs = band
                    .chunks_exact_mut(block_len)
                    .zip(source[first * run..].chunks_exact(run));
                pairs.for_each(|(block, from)| block[row] = from[k].clone());
                row += 1;
            }
        }
    }
}

impl Value {
    /// `self = [self, tail]` or `self = [self; tail]` in amortised time proportional to the tail.
    /// Returns false, with nothing changed, where the elements would have to convert.
    pub fn append(&mut self, dim: usize, tail: &Value) -> Result<bool> {
        let (kind, own, more) = (self.kind(), self.shape(), tail.shape());
        let fits = own.is_matrix() && more.is_matrix() && own[1 - dim] == more[1 - dim];
        let same_class =
            kind == tail.kind() || kind == Kind::Double && tail.kind() == Kind::Logical;
        if !fits || !same_class || own.numel() < 2 || tail.is_sparse() {
            return Ok(false);
        }
        let shape = joined_shape(&own, &more, dim, Joining::Brackets)?;
        let adds_rows = dim == 0 && own.cols() > 1;
        if adds_rows && kind == Kind::Struct {
            return Ok(false);
        }
        let tail = match (self.fields(), tail.fields()) {
            (Some(own), Some(new)) if !own.same_names(new) => return Ok(false),
            (Some(own), _) => &StructArray::new(own.clone(), tail.to_tensor()?).into(),
            _ => tail,
        };
        match (&mut *self, tail) {
            (Value::Double(array), Value::Num(_) | Value::Bool(_)) => {
                let x = tail.as_f64().unwrap_or_default();
                return array.regrow(shape, |items| items.push(x)).map(|()| true);
            }
            (Value::Char(_, quote), Value::Char(_, Quote::Single)) => *quote = Quote::Single,
            _ => {}
        }
        with_element_type!(kind, |T| {
            let tail = tail.to_tensor::<T>()?;
            match T::stored_mut(self) {
                Some(array) if adds_rows => {
                    let rows = [Index::span(own.rows(), more.rows()), Index::All];
                    array.assign(&rows, &tail, || T::padding(&Value::default())).map(|()| true)
                }
                Some(array) => array.regrow(shape, |items| items.extend_from_slice(&tail)).map(|()| true),
                None => Ok(false),
            }
        }, _ => Ok(false))
    }
}
