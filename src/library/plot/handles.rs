//! Graphics handles and their properties.

use super::args::{Args, Pairs};
use super::target::{apply, before_losing, column_of};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::plot::{Graphics, Id, Kind, text_lines};
use crate::value::{Struct, Tensor, Value};
use crate::{bail, builtins, ensure};

/// The objects that an argument refers to.
pub fn objects(call: &mut Call, value: &Value) -> Result<Vec<Id>> {
    let name = call.name;
    ensure!(
        value.kind().is_numeric(),
        "{name}: H must be a graphics handle"
    );
    let graphics = call.graphics();
    let found = |&handle: &f64| match graphics.find(handle) {
        Some(object) => Ok(object.id),
        None if handle < 0.0 => Err(Error::new(format!("{name}: invalid handle (= {handle})"))
            .hint("a new plot deletes the old one unless `hold on` is in force")),
        None => bail!("{name}: invalid handle (= {handle})"),
    };
    value.to_tensor::<f64>()?.iter().map(found).collect()
}

fn test_handles(
    call: &mut Call,
    value: &Value,
    test: impl Fn(&crate::plot::Object) -> bool,
) -> Result<Value> {
    if !value.kind().is_numeric() || value.kind().is_complex() {
        return Ok(false.into());
    }
    let graphics = call.graphics();
    Ok(value
        .to_tensor::<f64>()?
        .map(|&handle| graphics.find(handle).is_some_and(&test))
        .into())
}

fn has_value(graphics: &mut Graphics, id: Id, name: &str, wanted: &Value) -> bool {
    let Ok(own) = graphics.get(id, name) else {
        return false;
    };
    match (own.as_str(), wanted.as_str()) {
        (Some(own), Some(wanted)) => {
            own == wanted
                || name.eq_ignore_ascii_case("type")
                    && graphics[id].kind.name().eq_ignore_ascii_case(&wanted)
        }
        (None, Some(wanted)) => crate::plot::parse_color(&wanted)
            .is_some_and(|rgb| own.to_tensor::<f64>().is_ok_and(|own| *own == rgb)),
        _ => {
            matches!((own.to_tensor::<f64>(), wanted.to_tensor::<f64>()), (Ok(own), Ok(wanted)) if *own == *wanted)
        }
    }
}

/// One condition of `findobj`, after any `-not`.
fn meets(
    graphics: &mut Graphics,
    id: Id,
    args: &mut dyn Iterator<Item = &Value>,
    word: &str,
) -> Result<bool> {
    let value = args
        .next()
        .ok_or_else(|| Error::new("findobj: properties and options must be followed by a value"))?;
    Ok(match word {
        "-not" => !meets(
            graphics,
            id,
            args,
            &value.as_str().ok_or_else(Error::usage)?,
        )?,
        "-property" => graphics[id]
            .kind
            .property(&value.as_str().ok_or_else(Error::usage)?)
            .is_some(),
        _ if word.starts_with('-') => bail!("findobj: option {word} is not supported"),
        name => has_value(graphics, id, name, value),
    })
}

fn matches_all(graphics: &mut Graphics, id: Id, conditions: &[Value]) -> Result<bool> {
    let (mut args, mut any, mut all) = (conditions.iter(), false, true);
    while let Some(word) = args.next() {
        match &*word.as_str().ok_or_else(Error::usage)? {
            "-and" => {}
            "-or" => (any, all) = (any || all, true),
            word => all &= meets(graphics, id, &mut args, word)?,
        }
    }
    Ok(any || all)
}

builtins!(
    /// VALUE = get (H, PROPERTY)
    /// S = get (H)
    ///
    /// A property of a graphics object, or all of them as a struct. Several objects or names give a
    /// cell array. `H.Property` does the same.
    /// >> h = plot (1:3, "--"); get (h, "LineStyle")
    /// ans = --
    fn get(call: &mut Call, handle: Value, names: Option<Value>) -> Result<Value> {
        let ids = objects(call, &handle)?;
        let graphics = call.graphics();
        let mut one = |id: Id, name: &Value| {
            graphics.get(
                id,
                &name
                    .as_str()
                    .ok_or_else(|| Error::new("get: PROPERTY must be a string"))?,
            )
        };
        match (&ids[..], names) {
            ([], _) => Ok(Value::empty()),
            (_, Some(Value::Cell(names))) => {
                let values = names
                    .iter()
                    .flat_map(|name| ids.iter().map(move |&id| (id, name)))
                    .map(|(id, name)| one(id, name));
                Ok(Tensor::new((ids.len(), names.len()), values.collect::<Result<_>>()?).into())
            }
            (&[id], Some(name)) => one(id, &name),
            (_, Some(name)) => Ok(Tensor::column(
                ids.iter()
                    .map(|&id| one(id, &name))
                    .collect::<Result<_>>()?,
            )
            .into()),
            (_, None) => {
                let records = ids
                    .iter()
                    .map(|&id| graphics.get_all(id).map(Value::from))
                    .collect::<Result<Vec<_>>>()?;
                crate::value::concat(0, &records, crate::value::Joining::Brackets)
            }
        }
    }

    /// set (H, PROPERTY, VALUE, ...)
    /// set (H, S)
    /// set (H, NAMES, VALUES)
    ///
    /// Set properties of graphics objects, from pairs, a struct, or cell arrays with a row of
    /// values for each object. `H.Property = VALUE` does the same. On the root (0) or a figure,
    /// a name such as "DefaultAxesFontSize" sets the default for new objects.
    /// >> h = plot (1:3); set (h, "LineWidth", 2); get (h, "linewidth")
    /// ans = 2
    fn set(call: &mut Call, handle: Value, args: Rest) -> Result<()> {
        let ids = objects(call, &handle)?;
        if let [Value::Cell(names), Value::Cell(values)] = &args[..] {
            let fits = values.cols() == names.len() && [1, ids.len()].contains(&values.rows());
            ensure!(
                fits,
                "set: VALUES must have a column for each name and a row for each handle"
            );
            for (row, &id) in ids.iter().enumerate() {
                for (col, name) in names.iter().enumerate() {
                    let value = values.at(row.min(values.rows() - 1), col).clone();
                    call.graphics()
                        .set(id, &name.as_str().ok_or_else(Error::usage)?, value)?;
                }
            }
            return Ok(());
        }
        let pairs: Pairs = Args {
            name: "set",
            axes: None,
            rest: args.0.into_iter().collect(),
        }
        .pairs()?;
        ids.into_iter()
            .try_for_each(|id| apply(call, id, pairs.clone()))
    }

    /// TF = ishandle (H)
    /// TF = isfigure (H)
    /// TF = isaxes (H)
    ///
    /// True for the elements of H that are handles of living graphics objects, figures or axes.
    /// >> h = plot (1:3); clf; ishandle (h)
    /// ans = 0
    #[names("ishandle", "ishghandle", "isgraphics", "isfigure", "isaxes")]
    fn ishandle(call: &mut Call, value: Value) -> Result<Value> {
        let name = call.name;
        test_handles(call, &value, |object| match name {
            "isfigure" => object.kind == Kind::Figure,
            "isaxes" => object.kind == Kind::Axes,
            _ => true,
        })
    }

    /// H = groot ()
    ///
    /// The root object, which holds all figures and the defaults for new objects.
    /// >> groot
    /// ans = 0
    fn groot() -> Result<Value> {
        Ok(Id::ROOT.into())
    }

    /// H = findobj (PROPERTY, VALUE, ...)
    /// H = findobj (ROOTS, ...)
    /// H = findall (...)
    ///
    /// The graphics objects whose properties have these values. Conditions may use "-and", "-or",
    /// "-not" and "-property"; "flat" and "-depth" limit the search. `findall` also finds hidden
    /// objects, such as titles.
    /// >> plot ([1, 2; 3, 4]); numel (findobj ("type", "line"))
    /// ans = 2
    #[names("findobj", "findall")]
    fn findobj(call: &mut Call, args: Rest) -> Result<Value> {
        let mut conditions = args.0.into_vec();
        let mut level = match conditions.first().is_some_and(|first| !first.is_char()) {
            true => objects(call, &conditions.remove(0))?,
            false => vec![Id::ROOT],
        };
        let mut depth = f64::INFINITY;
        if conditions
            .first()
            .is_some_and(|first| first.as_bytes() == Some(b"flat"))
        {
            (depth, _) = (0.0, conditions.remove(0));
        }
        if let Some(at) = conditions
            .iter()
            .position(|arg| arg.as_bytes() == Some(b"-depth"))
        {
            depth = conditions
                .get(at + 1)
                .and_then(Value::as_f64)
                .ok_or_else(Error::usage)?;
            conditions.drain(at..at + 2);
        }
        let (sees_hidden, mut found) = (call.name == "findall", Vec::new());
        let graphics = call.graphics();
        while !level.is_empty() && depth >= 0.0 {
            for &id in &level {
                found.extend(matches_all(graphics, id, &conditions)?.then_some(id));
            }
            let children = level.iter().flat_map(|&id| graphics.children(id).rev());
            level = children
                .filter(|child| sees_hidden || child.is_on("handlevisibility"))
                .map(|child| child.id)
                .collect();
            depth -= 1.0;
        }
        Ok(if found.is_empty() {
            Value::empty()
        } else {
            column_of(&found)
        })
    }

    /// PARENT = ancestor (H, TYPE)
    ///
    /// The nearest object of a type, or of one in a cell array, that is H or holds it; else [].
    /// >> ancestor (plot (1:3), "figure")
    /// ans = 1
    fn ancestor(call: &mut Call, handle: f64, types: Value) -> Result<Value> {
        let (graphics, types) = (
            call.graphics(),
            text_lines(&types).ok_or_else(Error::usage)?,
        );
        let parent = |id: &Id| (*id != Id::ROOT).then(|| graphics[*id].parent);
        let is_wanted = |id: &Id| {
            types
                .iter()
                .any(|name| name.eq_ignore_ascii_case(&graphics[*id].kind.type_name()))
        };
        let mut chain =
            std::iter::successors(graphics.find(handle).map(|object| object.id), parent);
        Ok(chain.find(is_wanted).map_or_else(Value::empty, Value::from))
    }

    /// CHILDREN = allchild (H)
    ///
    /// The children of a graphics object, with the hidden ones.
    /// >> plot (1:3); title ("A"); numel (allchild (gca))
    /// ans = 2
    fn allchild(call: &mut Call, handle: f64) -> Result<Value> {
        let id = objects(call, &handle.into())?[0];
        let children = call.graphics().children(id).rev().map(|child| child.id);
        Ok(column_of(&children.collect::<Vec<_>>()))
    }

    /// setappdata (H, NAME, VALUE)
    /// VALUE = getappdata (H, NAME)
    /// TF = isappdata (H, NAME)
    /// rmappdata (H, NAME)
    ///
    /// Keep values by name with a graphics object. Without NAME, `getappdata` gives a struct of all.
    /// >> setappdata (0, "score", 7); getappdata (0, "score")
    /// ans = 7
    #[names("setappdata", "getappdata", "isappdata", "rmappdata")]
    fn setappdata(
        call: &mut Call,
        handle: f64,
        name: Option<String>,
        value: Option<Value>,
    ) -> Result<Option<Value>> {
        const PLACE: &str = "appdata";
        let (id, action) = (objects(call, &handle.into())?[0], call.name);
        let object = call.graphics().quietly(id);
        let mut data = match object.given(PLACE) {
            Some(Value::Struct(data)) => data.clone(),
            _ => Struct::default(),
        };
        match (action, name.as_deref(), value) {
            ("getappdata", None, None) => return Ok(Some(data.into())),
            ("getappdata", Some(name), None) => {
                return Ok(Some(data.get(name).cloned().unwrap_or_else(Value::empty)));
            }
            ("isappdata", Some(name), None) => return Ok(Some(data.get(name).is_some().into())),
            ("setappdata", Some(name), Some(value)) => data.set(name, value),
            ("rmappdata", Some(name), None) => {
                ensure!(
                    data.get(name).is_some(),
                    "rmappdata: appdata '{name}' is not present"
                );
                let others = data.iter().filter(|(own, _)| &***own != name);
                data = others
                    .map(|(own, value)| (own.clone(), value.clone()))
                    .collect();
            }
            _ => return Err(Error::usage()),
        }
        object.put(PLACE, data);
        Ok(None)
    }

    /// __delete_graphics__ (H)
    ///
    /// Delete graphics objects, as `delete (H)` does.
    /// >> h = plot (1:3); delete (h); ishandle (h)
    /// ans = 0
    #[names("__delete_graphics__")]
    fn delete_graphics(call: &mut Call, handle: Value) -> Result<()> {
        let ids = objects(call, &handle)?;
        ensure!(
            !ids.contains(&Id::ROOT),
            "delete: the root object cannot be deleted"
        );
        for &id in &ids {
            before_losing(call, id)?;
        }
        ids.into_iter().for_each(|id| call.graphics().remove(id));
        Ok(())
    }
);
