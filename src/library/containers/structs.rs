//! Making structs, and working on their fields.

use crate::error::{Error, Result};
use crate::interp::{Dim, Rest};
use crate::library::arrays::along::position_in;
use crate::value::{Dims, Fields, Name, Shape, Struct, StructArray, Tensor, Value};
use crate::{bail, builtins, ensure};

/// The names in a cell array of strings or in the rows of a character matrix.
fn names(list: &Value) -> Option<Vec<Name>> {
    match list {
        Value::Cell(cells) => cells
            .iter()
            .map(|name| Some(name.as_str()?.as_ref().into()))
            .collect(),
        _ if let Some(name) = list.as_str() => Some(vec![name.as_ref().into()]),
        _ => {
            let name = |row: &Vec<u8>| String::from_utf8_lossy(row).trim_end().into();
            Some(list.text_rows()?.iter().map(name).collect())
        }
    }
}

/// A struct array whose record `k` has `value(k, n)` under the `n`th name. Of equal names, the
/// last gives the value.
fn records(
    names: &[Name],
    shape: Shape,
    value: impl Fn(usize, usize) -> Value,
) -> Result<StructArray> {
    let fields: Fields = names.iter().cloned().collect();
    let mut sources: Vec<usize> = (0..fields.len()).collect();
    if fields.len() < names.len() {
        let last = |field: &Name| names.iter().rposition(|name| name == field);
        sources = fields.iter().filter_map(last).collect();
    }
    let record = |k| {
        Struct::new(
            fields.clone(),
            sources.iter().map(|&n| value(k, n)).collect(),
        )
    };
    Ok(StructArray::new(
        fields.clone(),
        Tensor::generate(shape, record)?,
    ))
}

fn unpaired() -> Error {
    Error::new("struct: additional arguments must occur as \"field\", VALUE pairs")
}

/// The field names in the order that the second argument of `orderfields` asks for.
fn ordered_names(fields: &Fields, order: Option<Value>) -> Result<Fields> {
    let mut own: Vec<Name> = fields.iter().cloned().collect();
    let (ordered, complaint): (Option<Fields>, _) = match &order {
        None => {
            own.sort();
            return Ok(own.into_iter().collect());
        }
        Some(other) if let Some(others) = other.fields() => (
            Some(others.clone()),
            "structures S1 and S2 do not have the same fields",
        ),
        Some(list @ Value::Cell(_)) => (
            names(list).map(Fields::from_iter),
            "CELLSTR list does not match structure fields",
        ),
        Some(positions) => {
            let name = |&k: &f64| own.get(crate::value::position_of(k)?).cloned();
            (
                positions.to_tensor::<f64>()?.iter().map(name).collect(),
                "invalid permutation vector P",
            )
        }
    };
    let ordered = ordered.filter(|ordered| ordered.same_names(fields));
    ordered.ok_or_else(|| Error::new(format!("orderfields: {complaint}")))
}

builtins!(
    /// S = struct ()
    /// S = struct (FIELD, VALUE, ...)
    ///
    /// A struct with the given fields. A VALUE that is a cell array gives one element of a struct
    /// array for each cell, so a field that holds a cell array needs double braces.
    /// >> numel (struct ("a", {1, 2}, "b", 0))
    /// ans = 2
    #[names("struct")]
    fn make_struct(args: Rest) -> Result<Value> {
        match &args[..] {
            [only] if only.fields().is_some() => return Ok(only.clone()),
            [Value::Object(object)] => return Ok(object.properties().into()),
            [only] if only.is_empty() && only.kind().is_numeric() => {
                return Ok(StructArray::empty(Fields::default()).into());
            }
            _ => {}
        }
        let (pairs, []) = args.as_chunks::<2>() else {
            return Err(unpaired());
        };
        let name = |[name, _]: &[Value; 2]| Some(name.as_str()?.as_ref().into());
        let names: Vec<Name> = pairs
            .iter()
            .map(name)
            .collect::<Option<_>>()
            .ok_or_else(unpaired)?;
        let mut lists = args
            .iter()
            .zip(1..)
            .filter(|(arg, _)| arg.is_cell() && !arg.is_scalar());
        let (shape, first) = lists
            .next()
            .map_or((Shape::SCALAR, 0), |(list, at)| (list.shape(), at));
        if let Some((_, other)) = lists.find(|(list, _)| list.shape() != shape) {
            return Err(Error::new(format!(
                "struct: dimensions of parameter {first} do not match those of parameter {other}"
            ))
            .hint("to store a cell array in a field, put it in a second pair of braces"));
        }
        let value = |k: usize, n: usize| match &pairs[n][1] {
            Value::Cell(cells) => cells[k % cells.len()].clone(),
            shared => shared.clone(),
        };
        Ok(records(&names, shape, value)?.into())
    }

    /// NAMES = fieldnames (S)
    ///
    /// The names of the fields of S, in a column cell array.
    /// >> fieldnames (struct ("a", 1)){1}
    /// ans = a
    fn fieldnames(value: Value) -> Result<Tensor<Value>> {
        let fields = match &value {
            Value::Object(object) => object.properties().fields().clone(),
            _ if let Some(fields) = value.fields() => fields.clone(),
            _ => bail!("fieldnames: Invalid input argument"),
        };
        Ok(Tensor::column(
            fields.iter().map(|name| Value::text(&**name)).collect(),
        ))
    }

    /// N = numfields (S)
    ///
    /// The number of fields of S.
    /// >> numfields (struct ("a", 1))
    /// ans = 1
    fn numfields(value: Value) -> Result<usize> {
        let count = value.fields().map(Fields::len);
        count.ok_or_else(|| Error::new("numfields: argument must be a struct"))
    }

    /// TF = isfield (S, NAME)
    ///
    /// True if S is a struct with the field NAME, which may be a cell array of names.
    /// >> isfield (struct ("a", 1), "b")
    /// ans = 0
    fn isfield(value: Value, name: Value) -> Result<Value> {
        let Some(fields) = value.fields() else {
            return Ok(false.into());
        };
        let has = |name: &Value| {
            name.as_str()
                .is_some_and(|name| fields.position(&name).is_some())
        };
        Ok(match &name {
            Value::Cell(names) => names.map(has).into(),
            _ => has(&name).into(),
        })
    }

    /// T = rmfield (S, NAME)
    ///
    /// S without the field NAME, which may be a cell array of names.
    /// >> numfields (rmfield (struct ("a", 1, "b", 2), "a"))
    /// ans = 1
    fn rmfield(value: Value, removed: Value) -> Result<StructArray> {
        let Some(array) = value.to_struct_array() else {
            bail!("rmfield: first argument must be a struct");
        };
        let Some(removed) = names(&removed).map(Fields::from_iter) else {
            bail!("rmfield: second argument must be a cellstr or character string");
        };
        if let Some(missing) = removed
            .iter()
            .find(|name| array.fields().position(name).is_none())
        {
            bail!("rmfield: structure does not contain field {missing}");
        }
        let kept = array
            .fields()
            .iter()
            .filter(|name| removed.position(name).is_none());
        Ok(StructArray::new(
            kept.cloned().collect(),
            array.records().clone(),
        ))
    }

    /// [T, P] = orderfields (S)
    /// [T, P] = orderfields (S, ORDER)
    ///
    /// S with its fields sorted by name, or in the ORDER of another struct, a cell array of names
    /// or a permutation. P is the permutation.
    /// >> fieldnames (orderfields (struct ("b", 1, "a", 2))){1}
    /// ans = a
    fn orderfields(array: StructArray, order: Option<Value>) -> Result<(StructArray, Tensor<f64>)> {
        let fields = ordered_names(array.fields(), order)?;
        let positions = fields
            .iter()
            .filter_map(|name| array.fields().position(name));
        let permutation = Tensor::column(positions.map(|k| k as f64 + 1.0).collect());
        Ok((
            StructArray::new(fields, array.records().clone()),
            permutation,
        ))
    }

    /// C = struct2cell (S)
    ///
    /// The values of S, with the fields along the first dimension.
    /// >> struct2cell (struct ("a", 4, "b", 5)){2}
    /// ans = 5
    pub(super) fn struct2cell(value: Value) -> Result<Tensor<Value>> {
        let Some(array) = value.to_struct_array() else {
            bail!("struct2cell: argument S must be a structure");
        };
        let mut dims = array.shape().dims();
        dims.insert(0, array.fields().len());
        let values = array.records().iter().flat_map(Struct::values);
        Ok(Tensor::new(Shape::new(&dims), values.cloned().collect()))
    }

    /// S = cell2struct (C, FIELDS)
    /// S = cell2struct (C, FIELDS, DIM)
    ///
    /// A struct array whose fields come from dimension DIM of C (1 by default).
    /// >> cell2struct ({4; 5}, {"a", "b"}).b
    /// ans = 5
    fn cell2struct(cells: Value, fields: Value, dim: Option<Dim>) -> Result<StructArray> {
        let Value::Cell(cells) = cells else {
            bail!("cell2struct: argument CELL must be of type cell");
        };
        let Some(names) = names(&fields) else {
            bail!("cell2struct: FIELDS must be a cell array of strings or a scalar string");
        };
        let dim = dim.map_or(0, |dim| dim.0);
        let lanes = cells.shape().lanes(dim);
        ensure!(
            lanes.len == names.len(),
            "cell2struct: number of FIELDS does not match dimension"
        );
        let others = cells.shape().iter().enumerate().filter(|&(k, _)| k != dim);
        let shape = Shape::new(&others.map(|(_, &len)| len).collect::<Dims>());
        records(&names, shape, |k, n| {
            cells[position_in(lanes, k, n)].clone()
        })
    }
);
