//! Reading and changing the parts of nested values, as in `s(2).list{k}(3) = x`.
//!
//! A part that exists is changed in place. A part that does not is built first and stored
//! afterwards, so a failed assignment leaves nothing half made.

use std::rc::Rc;

use super::{Fields, Index, Indexes, Name, Shape, Struct, StructArray, Tensor, Value, Values};
use crate::error::{Error, Result};
use crate::{bail, ensure};

/// One evaluated link in a chain of indexes. `:` is the string ":".
#[derive(Clone, Debug)]
pub enum Subscript {
    Paren(Values),
    Brace(Values),
    Field(Name),
}

/// What happens at the end of a path.
#[derive(Debug)]
pub enum Change {
    Store(Value),
    /// One value for each place of a target such as `[c{1:3}]` or `[s.name]`.
    StoreEach(Vec<Value>),
    Delete,
}

impl Subscript {
    fn symbol(&self) -> char {
        match self {
            Subscript::Paren(_) => '(',
            Subscript::Brace(_) => '{',
            Subscript::Field(_) => '.',
        }
    }
}

fn not_one_place() -> Error {
    Error::new(
        "invalid dot name structure assignment because the structure array is empty.  \
         Specify a subscript on the structure array to resolve.",
    )
    .hint("the left side must name exactly one element of a struct or cell array")
}

/// Applies a change below a variable that may not exist yet.
pub fn change_variable(
    variable: &mut Option<Value>,
    path: &[Subscript],
    change: Change,
) -> Result<()> {
    match variable {
        Some(value) => value.change(path, change),
        None => {
            *variable = Some(built(path, change)?);
            Ok(())
        }
    }
}

/// The value that a change makes out of nothing.
fn built(path: &[Subscript], change: Change) -> Result<Value> {
    let mut fresh = match path {
        [Subscript::Paren(args)] if let Change::Store(source) = change => {
            return Value::assigned_to_nothing(&Index::parse_all(args)?, source);
        }
        [] | [Subscript::Paren(_)] => Value::empty(),
        [Subscript::Field(_), ..] => Struct::default().into(),
        [Subscript::Paren(_), Subscript::Field(_), ..] => {
            StructArray::empty(Fields::default()).into()
        }
        // Only `c(k){1}`, which stands for `c{k}`, can start a cell array.
        [Subscript::Paren(outer), Subscript::Brace(inner), ..] => {
            let (outer, inner) = (Index::parse_all(outer)?, Index::parse_all(inner)?);
            let is_one = |indexes: &[Index]| selected_block(indexes, &Shape::EMPTY).is_scalar();
            let is_past_first = is_one(&inner) && inner.iter().any(|index| index.extent() > 1);
            ensure!(
                is_one(&outer) && !is_past_first,
                "invalid assignment expression"
            );
            Tensor::<Value>::empty().into()
        }
        _ => Tensor::<Value>::empty().into(),
    };
    fresh.change(path, change)?;
    Ok(fresh)
}

impl Value {
    pub fn cannot_index(&self, symbol: char) -> Error {
        match self {
            Value::Deferred(_) => self.wrong_type(),
            Value::Struct(_) => Error::new(format!("struct cannot be indexed with {symbol}")),
            _ => Error::new(format!(
                "{} cannot be indexed with {symbol}",
                self.type_name()
            )),
        }
    }

    /// Appends `self{indexes}` to `list`.
    pub fn read_cells(&self, indexes: &[Index], list: &mut Values) -> Result<()> {
        let Value::Cell(cells) = self else {
            return Err(self.cannot_index('{'));
        };
        match Index::single_position(indexes, cells.shape()) {
            Some(position) => list.push(cells.element(position).clone()),
            None if indexes.is_empty() => list.extend(cells.iter().cloned()),
            None => list.extend(cells.index(indexes)?.iter().cloned()),
        }
        Ok(())
    }

    /// Appends `self.name` to `list`: one value for each element of a struct array.
    pub fn read_field(&self, name: &str, list: &mut Values) -> Result<()> {
        let records = match self {
            Value::Struct(record) => std::slice::from_ref(record),
            Value::Structs(array) => array.records(),
            Value::Object(object) => {
                list.push(object.property(name)?);
                return Ok(());
            }
            _ => return Err(self.cannot_index('.')),
        };
        let Some(field) = self.fields().and_then(|fields| fields.position(name)) else {
            bail!(id: "Octave:invalid-indexing", "structure has no member '{name}'");
        };
        list.extend(records.iter().map(|record| record.values()[field].clone()));
        Ok(())
    }

    /// Appends the result of one subscript to `list`. It calls no functions.
    pub fn read(&self, subscript: &Subscript, list: &mut Values) -> Result<()> {
        match (self, subscript) {
            (Value::Object(object), Subscript::Paren(args)) => list.push(object.index(args)?),
            (_, Subscript::Paren(args)) => list.push(self.index(&Index::parse_all(args)?)?),
            (Value::Cell(_), Subscript::Brace(args)) => {
                self.read_cells(&Index::parse_all(args)?, list)?
            }
            (_, Subscript::Brace(_)) => return Err(self.cannot_index('{')),
            (_, Subscript::Field(name)) => self.read_field(name, list)?,
        }
        Ok(())
    }

    /// The field or cell content at the end of a path, if it exists as a value of its own.
    pub fn part_mut(&mut self, path: &[Subscript]) -> Option<&mut Value> {
        let position = |args: &[Value], shape: &Shape| {
            Index::single_position(&Index::parse_all(args).ok()?, shape)
        };
        match (self, path) {
            (whole, []) => Some(whole),
            (Value::Struct(record), [Subscript::Field(name), rest @ ..]) => {
                record.get_mut(name)?.part_mut(rest)
            }
            (Value::Cell(cells), [Subscript::Brace(args), rest @ ..]) => {
                let position = position(args, cells.shape())?;
                cells.element_mut(position).part_mut(rest)
            }
            (
                Value::Structs(array),
                [Subscript::Paren(args), Subscript::Field(name), rest @ ..],
            ) => {
                let (record, field) = (
                    position(args, array.shape())?,
                    array.fields().position(name)?,
                );
                Rc::make_mut(array).value_mut(record, field).part_mut(rest)
            }
            _ => None,
        }
    }

    /// `self<path> = ...`
    pub fn change(&mut self, path: &[Subscript], change: Change) -> Result<()> {
        if let Change::Store(deferred @ Value::Deferred(_)) = &change {
            return Err(deferred.wrong_type());
        }
        let Some((first, rest)) = path.split_first() else {
            *self = match change {
                Change::Store(value) => value,
                Change::Delete => Value::empty(),
                Change::StoreEach(_) => return Err(not_one_place()),
            };
            return Ok(());
        };
        match (&mut *self, first, rest) {
            (Value::Object(_), ..) => self.change_object(first, rest, change),
            (_, Subscript::Paren(args), []) => match change {
                Change::Store(source) => self.assign(&Index::parse_all(args)?, source),
                Change::Delete => self.delete(&Index::parse_all(args)?),
                Change::StoreEach(_) => Err(not_one_place()),
            },
            (Value::Cell(_), Subscript::Brace(args), _) => {
                self.change_cells(&Index::parse_all(args)?, rest, change)
            }
            // `c(k){1}` is another way to write `c{k}`.
            (Value::Cell(_), Subscript::Paren(args), [Subscript::Brace(_), ..]) => {
                let indexes = Index::parse_all(args)?;
                let mut part = self
                    .index(&indexes)
                    .unwrap_or_else(|_| Tensor::<Value>::empty().into());
                part.change(rest, change)?;
                self.assign(&indexes, part)
            }
            (Value::Struct(record), Subscript::Field(name), _)
                if !matches!((rest, &change), ([], Change::StoreEach(_))) =>
            {
                match record.get_mut(name) {
                    Some(value) => value.change_part(rest, change)?,
                    None => record.set(name.clone(), built(rest, change)?),
                }
                Ok(())
            }
            (Value::Struct(_) | Value::Structs(_), Subscript::Field(name), _) => {
                self.change_records(&[Index::All], name, rest, change)
            }
            (
                Value::Struct(_) | Value::Structs(_),
                Subscript::Paren(args),
                [Subscript::Field(name), rest @ ..],
            ) => self.change_records(&Index::parse_all(args)?, name, rest, change),
            _ => self.change_kind(path, change),
        }
    }

    /// Unlike a variable, a field or cell that holds `[]` takes the class of what is stored in it.
    fn change_part(&mut self, path: &[Subscript], change: Change) -> Result<()> {
        match self {
            Value::Double(array) if *array.shape() == Shape::EMPTY => *self = built(path, change)?,
            _ => self.change(path, change)?,
        }
        Ok(())
    }

    /// The path does not suit this value, which is allowed only if it is empty.
    fn change_kind(&mut self, path: &[Subscript], change: Change) -> Result<()> {
        let is_plain = self.kind().is_arithmetic();
        match path {
            [Subscript::Paren(_), _, ..] if is_plain && !self.is_empty() => {
                let side = if self.is_scalar() && !self.is_char() {
                    "rhs"
                } else {
                    "lhs"
                };
                bail!(
                    "in indexed assignment of {}, last {side} index must be ()",
                    self.type_name()
                )
            }
            [Subscript::Paren(_), Subscript::Paren(_), ..] => {
                bail!("() must be followed by . or close the index chain")
            }
            [Subscript::Brace(_) | Subscript::Field(_), ..] if let Value::Function(_) = self => {
                bail!("can't perform indexed assignment for function handle type")
            }
            _ if self.is_empty() && self.fields().is_none() => {
                *self = built(path, change)?;
                Ok(())
            }
            [Subscript::Field(_)] if !self.is_scalar() => Err(not_one_place()),
            [Subscript::Brace(args)]
                if selected_block(&Index::parse_all(args)?, &self.shape()).numel() != 1 =>
            {
                Err(not_one_place())
            }
            [Subscript::Paren(_), next, ..] | [next, ..] => Err(self.cannot_index(next.symbol())),
            [] => Err(not_one_place()),
        }
    }

    fn change_object(&self, first: &Subscript, rest: &[Subscript], change: Change) -> Result<()> {
        let Value::Object(object) = self else {
            return Err(self.wrong_type());
        };
        let mut current = Values::new();
        if !rest.is_empty() {
            // A missing entry is created by the assignment.
            _ = self.read(first, &mut current);
        }
        let mut part = current.pop();
        change_variable(&mut part, rest, change)?;
        let part = part.unwrap_or_else(Value::empty);
        match first {
            Subscript::Paren(args) => object.assign(args, part),
            Subscript::Field(name) => object.set_property(name, part),
            Subscript::Brace(_) => Err(self.cannot_index('{')),
        }
    }

    fn change_cells(
        &mut self,
        indexes: &[Index],
        rest: &[Subscript],
        change: Change,
    ) -> Result<()> {
        if let Value::Cell(cells) = self
            && let Some(position) = Index::single_position(indexes, cells.shape())
            && !matches!((rest, &change), ([], Change::StoreEach(_)))
        {
            return cells.element_mut(position).change_part(rest, change);
        }
        let block = selected_block(indexes, &self.shape());
        let contents = match (rest, change) {
            ([], Change::StoreEach(values)) if values.len() == block.numel() => {
                Tensor::new(block, values)
            }
            (_, change) => {
                if block.numel() != 1 {
                    return Err(not_one_place());
                }
                // Plain growth needs no look at what is there.
                let existing = (!rest.is_empty())
                    .then(|| self.index(indexes).ok())
                    .flatten();
                let mut part =
                    existing.and_then(|cell| cell.into_tensor::<Value>().ok()?.first().cloned());
                change_variable(&mut part, rest, change)?;
                Tensor::scalar(part.unwrap_or_else(Value::empty))
            }
        };
        self.assign(indexes, contents.into())
    }

    /// `self(indexes).name<rest> = ...`
    fn change_records(
        &mut self,
        indexes: &[Index],
        name: &Name,
        rest: &[Subscript],
        change: Change,
    ) -> Result<()> {
        let shape = self.shape();
        let block = selected_block(indexes, &shape);
        let values = match (rest, change) {
            ([], Change::StoreEach(values)) if values.len() == block.numel() => values,
            ([_, ..], _) if block.numel() > 1 => bail!("a cs-list cannot be further indexed"),
            _ if block.numel() != 1 => return Err(not_one_place()),
            (_, change) => {
                let scalars: Indexes = indexes
                    .iter()
                    .map(|index| Index::At(index.position(0)))
                    .collect();
                let record = Index::single_position(&scalars, &shape);
                let field = self.fields().and_then(|fields| fields.position(name));
                match (&mut *self, record, field) {
                    (Value::Structs(array), Some(record), Some(field)) => {
                        return Rc::make_mut(array)
                            .value_mut(record, field)
                            .change_part(rest, change);
                    }
                    (Value::Struct(record), Some(_), Some(field)) => {
                        return record.values_mut()[field].change_part(rest, change);
                    }
                    _ => vec![built(rest, change)?],
                }
            }
        };
        let grown = Index::assigned_shape(indexes, &shape, &block)?.unwrap_or(shape);
        if let Value::Struct(_) = self {
            *self = Value::Structs(Rc::new(self.to_struct_array().ok_or_else(not_one_place)?));
        }
        let Value::Structs(array) = self else {
            return Err(not_one_place());
        };
        let outcome = store_in_records(Rc::make_mut(array), indexes, grown, name, values);
        if let [only] = &**array.records() {
            *self = Value::Struct(only.clone());
        }
        outcome
    }
}

fn store_in_records(
    array: &mut StructArray,
    indexes: &[Index],
    shape: Shape,
    name: &Name,
    values: Vec<Value>,
) -> Result<()> {
    let mut places = Vec::with_capacity(values.len());
    super::selection::Selection::new(indexes, &shape)?.for_each(|place| places.push(place));
    ensure!(
        places.len() == values.len(),
        "invalid number of output arguments for expression X(idx).name = VAL"
    );
    if &shape != array.shape() {
        array.records.resize(shape, Struct::blank(&array.fields))?;
    }
    let field = array.ensure_field(name);
    for (place, value) in places.into_iter().zip(values) {
        *array.value_mut(place, field) = value;
    }
    Ok(())
}

/// The shape of the places that subscripts name in an assignment, which may lie past the end.
pub fn selected_block(indexes: &[Index], array: &Shape) -> Shape {
    let count = |(dim, index): (usize, &Index)| index.count(array.folded_dim(dim, indexes.len()));
    Shape::new(
        &indexes
            .iter()
            .enumerate()
            .map(count)
            .collect::<super::Dims>(),
    )
}
