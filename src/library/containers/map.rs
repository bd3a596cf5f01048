//! `containers.Map`: a hash table that is sorted only when its keys or values are listed.

use std::cell::{Cell, Ref, RefCell};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::cells::num2cell;
use crate::error::{Error, Result};
use crate::interp::Rest;
use crate::ops::order;
use crate::value::{Kind, Object, Shape, Struct, Tensor, Value};
use crate::{bail, builtins};

/// Bytes that sort as the key does.
type Code = SmallVec<[u8; 16]>;

#[derive(Debug)]
struct Entry {
    key: Value,
    value: Value,
}

#[derive(Debug)]
struct Map {
    key_kind: Kind,
    /// `None` for "any".
    value_kind: Option<Kind>,
    entries: RefCell<IndexMap<Code, Entry, FxBuildHasher>>,
    is_sorted: Cell<bool>,
}

#[cold]
fn failure(message: impl std::fmt::Display) -> Error {
    Error::new(format!("containers.Map: {message}"))
}

/// A key as messages show it.
fn key_text(key: &Value) -> String {
    match (key.as_str(), key.as_f64()) {
        (Some(text), _) => text.into(),
        (_, Some(x)) if x.fract() == 0.0 => x.to_string(),
        (_, Some(x)) => format!("{x:.4}"),
        _ => key.class_name().into(),
    }
}

/// The class that values share, if a map can hold them as its own.
fn uniform_kind(values: &[Value]) -> Option<Kind> {
    let class = values.first()?.class_name();
    let suits =
        |value: &Value| value.class_name() == class && (value.is_char() || value.is_scalar());
    Kind::from_class_name(class).filter(|_| values.iter().all(suits))
}

/// One key or value, or several in a cell or numeric array, as a cell array.
fn listed(items: Value) -> Result<Tensor<Value>> {
    match items {
        Value::Cell(cells) => Ok(cells),
        _ if items.kind().is_arithmetic() && !items.is_char() => num2cell(items, None),
        _ => Ok(Tensor::scalar(items)),
    }
}

impl Drop for Map {
    fn drop(&mut self) {
        crate::resources::release(self.entries.take());
    }
}

impl Map {
    fn new(key_kind: Kind, value_kind: Option<Kind>) -> Map {
        Map {
            key_kind,
            value_kind,
            entries: RefCell::default(),
            is_sorted: Cell::new(true),
        }
    }

    fn of_pairs(keys: &[Value], values: &[Value], uniform: Option<bool>) -> Result<Map> {
        let all = |kind: Kind| !keys.is_empty() && keys.iter().all(|key| key.kind() == kind);
        let key_kind = match keys.first().map(Value::kind) {
            Some(
                kind @ (Kind::Char | Kind::Single | Kind::I32 | Kind::U32 | Kind::I64 | Kind::U64),
            ) if all(kind) => kind,
            _ if keys.iter().any(Value::is_char) => {
                return Err(failure(
                    "when using multiple key types, all types must be numeric",
                ));
            }
            _ => Kind::Double,
        };
        Map::filled(key_kind, keys, values, uniform)
    }

    fn filled(
        key_kind: Kind,
        keys: &[Value],
        values: &[Value],
        uniform: Option<bool>,
    ) -> Result<Map> {
        if keys.len() != values.len() {
            return Err(failure("the number of keys and values must match"));
        }
        let value_kind = uniform_kind(values).filter(|_| uniform != Some(false));
        let is_alike =
            |value: &Value| value.is_scalar() && value.class_name() == values[0].class_name();
        if uniform == Some(true) && value_kind.is_none() && !values.iter().all(is_alike) {
            return Err(failure(
                "when 'UniformValues' is true, all values must be scalars of the same data type",
            ));
        }
        let map = Map::new(key_kind, value_kind);
        for (key, value) in keys.iter().zip(values) {
            map.insert(key, value.clone())?;
        }
        Ok(map)
    }

    fn of_types(options: &[Value]) -> Result<Map> {
        let mut map = Map::new(Kind::Char, None);
        for [name, class] in options.as_chunks::<2>().0 {
            let class = class.as_str().unwrap_or_default();
            let kind = Kind::from_class_name(&class);
            if is_option(name, "KeyType") {
                let allowed = kind.filter(|&kind| kind != Kind::Logical);
                map.key_kind = allowed.ok_or_else(|| failure("unsupported KeyType"))?;
            } else if !is_option(name, "ValueType") {
                return Err(failure(format!(
                    "invalid parameter name '{}'",
                    key_text(name)
                )));
            } else if kind.is_some() || class == "any" {
                map.value_kind = kind;
            } else {
                return Err(failure("unsupported ValueType"));
            }
        }
        Ok(map)
    }

    /// `None` if this cannot be a key here.
    #[inline]
    fn code(&self, key: &Value) -> Option<Code> {
        let rank = match (self.key_kind, key) {
            (Kind::Char, _) => return key.as_bytes().map(Code::from_slice),
            (Kind::Double, Value::Num(x)) => order::key_of(*x),
            _ if key.is_char() || key.as_f64().is_none() => return None,
            (kind, _) => order::keys(&key.clone().cast(kind).ok()?).ok()?[0],
        };
        Some(Code::from_slice(&rank.to_be_bytes()))
    }

    #[inline]
    fn checked_code(&self, key: &Value) -> Result<Code> {
        self.code(key).ok_or_else(|| {
            failure("specified key type does not match the type of this container").hint(format!(
                "this map's KeyType is {}",
                self.key_kind.class_name()
            ))
        })
    }

    #[inline]
    fn get(&self, code: &Code) -> Option<Value> {
        Some(self.entries.borrow().get(code)?.value.clone())
    }

    fn contains(&self, key: &Value) -> bool {
        self.code(key)
            .is_some_and(|code| self.entries.borrow().contains_key(&code))
    }

    fn insert(&self, key: &Value, value: Value) -> Result<()> {
        let code = self.checked_code(key)?;
        let value = match self.value_kind {
            None => value,
            Some(Kind::Char) if value.is_char() => value,
            Some(kind) if kind != Kind::Char && !value.is_char() && value.as_c64().is_some() => {
                value.cast(kind)?
            }
            Some(kind) => {
                return Err(failure(
                    "specified value type does not match the type of this container",
                )
                .hint(format!(
                    "this map's ValueType is {}; \"any\" takes every value",
                    kind.class_name()
                )));
            }
        };
        let mut entries = self.entries.borrow_mut();
        if let Some(entry) = entries.get_mut(&code) {
            entry.value = value;
            return Ok(());
        }
        if entries.last().is_some_and(|(last, _)| *last > code) {
            self.is_sorted.set(false);
        }
        let key = key.clone().cast(self.key_kind)?;
        if entries.len() == entries.capacity() {
            // The table and the entries both double.
            let more = entries.len();
            crate::value::memory::check_fits::<(usize, usize, usize, Code, Entry)>(2 * more)?;
            entries
                .try_reserve(more)
                .map_err(|_| Error::out_of_memory())?;
        }
        entries.insert(code, Entry { key, value });
        Ok(())
    }

    fn sorted(&self) -> Ref<'_, IndexMap<Code, Entry, FxBuildHasher>> {
        if !self.is_sorted.replace(true) {
            self.entries.borrow_mut().sort_keys();
        }
        self.entries.borrow()
    }

    fn keys(&self) -> Vec<Value> {
        self.sorted()
            .values()
            .map(|entry| entry.key.clone())
            .collect()
    }

    fn values(&self) -> Vec<Value> {
        self.sorted()
            .values()
            .map(|entry| entry.value.clone())
            .collect()
    }

    fn len(&self) -> usize {
        self.entries.borrow().len()
    }

    fn value_class(&self) -> &'static str {
        self.value_kind.map_or("any", Kind::class_name)
    }
}

impl Object for Map {
    fn class_name(&self) -> &str {
        "containers.Map"
    }

    fn describe(&self) -> String {
        format!(
            "  containers.Map object with properties:\n\n    Count     : {}\n    KeyType   : {}\n    ValueType : {}\n\n",
            self.len(),
            self.key_kind.class_name(),
            self.value_class()
        )
    }

    fn shape(&self) -> Shape {
        Shape::matrix(self.len(), 1)
    }

    fn has_method(&self, name: &str) -> bool {
        matches!(
            name,
            "keys" | "values" | "isKey" | "remove" | "length" | "numel" | "isempty" | "size"
        )
    }

    fn property(&self, name: &str) -> Result<Value> {
        match name {
            "Count" => Ok(Tensor::scalar(self.len() as u64).into()),
            "KeyType" => Ok(self.key_kind.class_name().into()),
            "ValueType" => Ok(self.value_class().into()),
            _ => Err(failure(format!("unknown property '{name}'"))),
        }
    }

    fn properties(&self) -> Struct {
        let public = ["KeyType", "ValueType", "Count"].into_iter();
        let public = public.filter_map(|name| Some((name, self.property(name).ok()?)));
        let contents = [("keys", self.keys()), ("values", self.values())];
        public
            .chain(contents.map(|(name, list)| (name, Tensor::row(list).into())))
            .collect()
    }

    fn set_property(&self, _: &str, _: Value) -> Result<()> {
        Err(failure("properties are read-only"))
    }

    fn index(&self, args: &[Value]) -> Result<Value> {
        let key = only_key(args)?;
        self.get(&self.checked_code(key)?).ok_or_else(|| {
            failure(format!("specified key <{}> does not exist", key_text(key)))
                .hint("isKey (map, key) tells whether a key is there")
        })
    }

    fn assign(&self, args: &[Value], value: Value) -> Result<()> {
        self.insert(only_key(args)?, value)
    }

    fn joined(&self, parts: &[Value]) -> Result<Value> {
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        for part in parts {
            let map = part
                .as_object::<Map>()
                .ok_or_else(|| failure("concatenation needs maps only"))?;
            keys.extend(map.keys());
            values.extend(map.values());
        }
        Ok(Value::object(match keys.is_empty() {
            true => Map::new(self.key_kind, self.value_kind),
            false if self.len() == 0 => Map::of_pairs(&keys, &values, None)?,
            false => Map::filled(self.key_kind, &keys, &values, None)?,
        }))
    }
}

#[inline]
fn only_key(args: &[Value]) -> Result<&Value> {
    match args {
        [key] => Ok(key),
        [] => Err(failure("no key specified")),
        _ => Err(failure("only one key can be used at a time")),
    }
}

fn is_option(name: &Value, option: &str) -> bool {
    name.as_str()
        .is_some_and(|name| name.eq_ignore_ascii_case(option))
}

#[inline]
fn map_of<'a>(who: &str, value: &'a Value) -> Result<&'a Map> {
    value.as_object().ok_or_else(|| {
        let message = format!("{who}: the first argument must be a containers.Map");
        Error::with_id("Octave:undefined-function", message)
    })
}

builtins!(
    /// M = containers.Map ()
    /// M = containers.Map (KEYS, VALUES)
    /// M = containers.Map (KEYS, VALUES, "UniformValues", false)
    /// M = containers.Map ("KeyType", CLASS, "ValueType", CLASS)
    ///
    /// A table from strings or numbers to values: M(KEY) reads and M(KEY) = VALUE writes. Copies
    /// of M are the same table. M.Count is its size; see also keys, values, isKey and remove.
    /// >> containers.Map ({"a", "b"}, [4, 5])("b")
    /// ans = 5
    #[names("containers.Map")]
    fn new_map(args: Rest) -> Result<Value> {
        let (keys, values, uniform) = match &args[..] {
            [] => return Ok(Value::object(Map::new(Kind::Char, None))),
            [name, _, _, _] if is_option(name, "KeyType") || is_option(name, "ValueType") => {
                return Ok(Value::object(Map::of_types(&args)?));
            }
            [keys, values] => (keys, values, None),
            [keys, values, name, uniform] if is_option(name, "UniformValues") => {
                (keys, values, Some(uniform.is_true()?))
            }
            _ => return Err(failure("incorrect number of inputs specified")),
        };
        let keys = listed(keys.clone())?;
        let values = match keys.len() == 1 && !values.is_cell() {
            true => Tensor::scalar(values.clone()),
            false => listed(values.clone())?,
        };
        Ok(Value::object(Map::of_pairs(&keys, &values, uniform)?))
    }

    /// KEYS = keys (M)
    ///
    /// The keys of a containers.Map, sorted, in a row cell array.
    /// >> keys (containers.Map ({"b", "a"}, [4, 5])){1}
    /// ans = a
    fn keys(map: Value) -> Result<Tensor<Value>> {
        Ok(Tensor::row(map_of("keys", &map)?.keys()))
    }

    /// VALUES = values (M)
    /// VALUES = values (M, KEYS)
    ///
    /// The values of a containers.Map in the order of its keys, or those for a cell array of KEYS.
    /// >> values (containers.Map ({"b", "a"}, [4, 5])){1}
    /// ans = 5
    fn values(map: Value, keys: Option<Value>) -> Result<Tensor<Value>> {
        let map = map_of("values", &map)?;
        match keys {
            None => Ok(Tensor::row(map.values())),
            Some(Value::Cell(keys)) => keys.try_map(|key| {
                let value = map.code(key).and_then(|code| map.get(&code));
                value.ok_or_else(|| failure(format!("key <{}> does not exist", key_text(key))))
            }),
            Some(_) => bail!("containers.Map: input argument 'keySet' must be a cell"),
        }
    }

    /// TF = isKey (M, KEY)
    ///
    /// True if the containers.Map M has KEY, which may be a cell array of keys.
    /// >> isKey (containers.Map ("a", 1), "b")
    /// ans = 0
    #[names("isKey")]
    fn is_key(map: Value, keys: Value) -> Result<Value> {
        let map = map_of("isKey", &map)?;
        Ok(match keys {
            Value::Char(..) | Value::Num(_) => map.contains(&keys).into(),
            _ => listed(keys)?.map(|key| map.contains(key)).into(),
        })
    }

    /// remove (M, KEY)
    ///
    /// Take KEY, or a cell array of keys, out of the containers.Map M, and give M.
    /// >> remove (containers.Map ("a", 1), "a").Count
    /// ans = 0
    fn remove(handle: Value, keys: Value) -> Result<Value> {
        let map = map_of("remove", &handle)?;
        for code in listed(keys)?.iter().filter_map(|key| map.code(key)) {
            if map.entries.borrow_mut().swap_remove(&code).is_some() {
                map.is_sorted.set(false);
            }
        }
        Ok(handle)
    }
);
