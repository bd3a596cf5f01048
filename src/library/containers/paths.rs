//! Indexing with subscripts that are given as data.

use smallvec::smallvec;

use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::value::{Change, Fields, Shape, Struct, StructArray, Subscript, Tensor, Value, Values};
use crate::{bail, builtins, ensure};

/// The subscripts in a struct array with the fields `type` and `subs`.
fn described_path(who: &str, description: &Value) -> Result<Vec<Subscript>> {
    let malformed = || {
        Error::new(format!(
            "{who}: second argument must be a structure with fields 'type' and 'subs'"
        ))
    };
    let subscript = |record: &Struct| {
        let (form, subs) = record
            .get("type")
            .zip(record.get("subs"))
            .ok_or_else(malformed)?;
        let list = match subs {
            Value::Cell(cells) => Values::from(&cells[..]),
            Value::Char(..) => smallvec![subs.clone()],
            _ => Values::new(),
        };
        let is_list = subs.is_cell() || subs.is_char();
        Ok(match (&*form.as_str().unwrap_or_default(), &list[..]) {
            ("()", _) if is_list => Subscript::Paren(list),
            ("{}", _) if is_list => Subscript::Brace(list),
            (".", [name]) if let Some(name) = name.as_str() => {
                Subscript::Field(name.as_ref().into())
            }
            (".", _) if subs.is_cell() => bail!("{who}: structure field names must be strings"),
            ("()" | "{}" | ".", _) => bail!("{who}: subs must be a string or cell array"),
            (other, _) => bail!("{who}: invalid indexing type '{other}'"),
        })
    };
    let array = description.to_struct_array().ok_or_else(malformed)?;
    array.records().iter().map(subscript).collect()
}

/// The subscripts of `getfield` and `setfield`: names for fields, and cell arrays for `()`.
fn listed_path(who: &str, steps: &[Value]) -> Result<Vec<Subscript>> {
    if steps.is_empty() {
        return Err(Error::usage());
    }
    let subscript = |step: &Value| match step {
        Value::Cell(cells) => Ok(Subscript::Paren(cells[..].into())),
        _ if let Some(name) = step.as_str() => Ok(Subscript::Field(name.as_ref().into())),
        _ => bail!("{who}: invalid index"),
    };
    steps.iter().map(subscript).collect()
}

fn follow(call: &mut Call, value: Value, path: Vec<Subscript>) -> Result<Values> {
    let mut list: Values = smallvec![value];
    let mut path = path.into_iter().peekable();
    while let Some(subscript) = path.next() {
        ensure!(list.len() == 1, "a cs-list cannot be further indexed");
        match (list.remove(0), subscript) {
            (function @ Value::Function(_), Subscript::Paren(mut args)) => {
                list.push(call.call1(&function, &mut args)?)
            }
            (object, Subscript::Field(name)) if let Some(class) = call.class_of(&object) => {
                if class.has_property(&name) {
                    call.read_property(&class, &object, &name, &mut list)?;
                    continue;
                }
                let mut args: Values = smallvec![object];
                if let Some(Subscript::Paren(more)) =
                    path.next_if(|next| matches!(next, Subscript::Paren(_)))
                {
                    args.extend(more);
                }
                let nargout = if path.peek().is_some() {
                    1
                } else {
                    call.nargout
                };
                list = call.call(&Value::text(&*name), &mut args, nargout)?;
            }
            (value, subscript) => value.read(&subscript, &mut list)?,
        }
    }
    Ok(list)
}

builtins!(
    /// [B, ...] = subsref (A, INDEX)
    ///
    /// Index A with the subscripts that INDEX describes; see substruct.
    /// >> subsref ([4, 5], substruct ("()", {2}))
    /// ans = 5
    fn subsref(call: &mut Call, value: Value, index: Value) -> Result<Values> {
        follow(call, value, described_path("subsref", &index)?)
    }

    /// B = subsasgn (A, INDEX, VALUE)
    ///
    /// A with VALUE assigned to the part that INDEX describes; see substruct. `[]` deletes.
    /// >> subsasgn (struct (), substruct (".", "a"), 5).a
    /// ans = 5
    fn subsasgn(call: &mut Call, mut target: Value, index: Value, value: Value) -> Result<Value> {
        let path = described_path("subsasgn", &index)?;
        let deletes = matches!(path.last(), Some(Subscript::Paren(_)))
            && matches!(&value, Value::Double(array) if *array.shape() == Shape::EMPTY);
        call.change_value(
            &mut target,
            &path,
            if deletes {
                Change::Delete
            } else {
                Change::Store(value)
            },
        )?;
        Ok(target)
    }

    /// INDEX = substruct (TYPE, SUBS, ...)
    ///
    /// Describe a chain of subscripts for subsref and subsasgn. Each TYPE is "()" or "{}" with a
    /// cell array of subscripts, or "." with a name.
    /// >> substruct (".", "a").subs
    /// ans = a
    fn substruct(args: Rest) -> Result<StructArray> {
        let (pairs @ [_, ..], []) = args.as_chunks::<2>() else {
            return Err(Error::usage());
        };
        let fields = Fields::from_iter(["type", "subs"]);
        let record = |pair: &[Value; 2]| {
            match pair[0].as_str().as_deref() {
                Some("()" | "{}") => ensure!(
                    pair[1].is_cell() || pair[1].as_bytes() == Some(b":"),
                    "substruct: for TYPE == () or {{}}, SUBS must be a cell array"
                ),
                Some(".") => ensure!(
                    pair[1].is_char(),
                    "substruct: for TYPE == ., SUBS must be a character string"
                ),
                _ => bail!("substruct: TYPE must be one of \"()\", \"{{}}\", or \".\""),
            }
            Ok(Struct::new(fields.clone(), pair.to_vec()))
        };
        let records = pairs.iter().map(record).collect::<Result<_>>()?;
        Ok(StructArray::new(fields, Tensor::row(records)))
    }

    /// VALUE = getfield (S, NAME, ...)
    ///
    /// The field NAME of S. Further names go deeper, and a cell array stands for `()` subscripts.
    /// >> getfield (struct ("a", [4, 5]), "a", {2})
    /// ans = 5
    fn getfield(call: &mut Call, value: Value, steps: Rest) -> Result<Values> {
        follow(call, value, listed_path("getfield", &steps)?)
    }

    /// T = setfield (S, NAME, ..., VALUE)
    ///
    /// S with VALUE in the field that getfield would read.
    /// >> setfield (struct (), "a", 5).a
    /// ans = 5
    fn setfield(call: &mut Call, mut target: Value, mut steps: Rest) -> Result<Value> {
        let value = steps.pop().ok_or_else(Error::usage)?;
        call.change_value(
            &mut target,
            &listed_path("setfield", &steps)?,
            Change::Store(value),
        )?;
        Ok(target)
    }
);
