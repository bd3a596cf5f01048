//! Structs. A struct array is a tensor of scalar structs that share one list of field names, so
//! indexing and joining come from `Tensor`, and taking out one element copies nothing.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Shape, Tensor, Value};
use crate::resources::release;
use crate::syntax::Name;

/// Field names, in order.
#[derive(Clone, Debug, Default)]
pub struct Fields(Rc<IndexSet<Name, FxBuildHasher>>);

impl Fields {
    #[inline]
    pub fn position(&self, name: &str) -> Option<usize> {
        // Names in code are interned, so a short list is usually settled by address.
        let mut first_few = self.0.iter().take(8);
        let same_address = first_few.position(|field| std::ptr::eq(&**field, name));
        same_address.or_else(|| self.0.get_index_of(name))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Name> {
        self.0.iter()
    }

    /// The same names, in any order.
    pub fn same_names(&self, other: &Fields) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl<S: Into<Name>> FromIterator<S> for Fields {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Fields {
        Fields(Rc::new(names.into_iter().map(Into::into).collect()))
    }
}

/// A 1x1 struct.
#[derive(Clone, Debug, Default)]
pub struct Struct(Rc<Record>);

#[derive(Clone, Debug, Default)]
struct Record {
    fields: Fields,
    values: Vec<Value>,
}

impl Drop for Record {
    #[inline]
    fn drop(&mut self) {
        release(std::mem::take(&mut self.values));
    }
}

impl Struct {
    /// One value for each field, in order.
    pub fn new(fields: Fields, values: Vec<Value>) -> Struct {
        assert_eq!(fields.len(), values.len());
        Struct(Rc::new(Record { fields, values }))
    }

    /// Every field holds `[]`.
    pub fn blank(fields: &Fields) -> Struct {
        Struct::new(fields.clone(), vec![Value::empty(); fields.len()])
    }

    pub fn fields(&self) -> &Fields {
        &self.0.fields
    }

    pub fn values(&self) -> &[Value] {
        &self.0.values
    }

    pub fn values_mut(&mut self) -> &mut [Value] {
        &mut Rc::make_mut(&mut self.0).values
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Name, &Value)> {
        self.fields().iter().zip(self.values())
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<&Value> {
        Some(&self.values()[self.fields().position(name)?])
    }

    #[inline]
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Value> {
        let position = self.fields().position(name)?;
        Some(&mut self.values_mut()[position])
    }

    /// Replaces a field's value, or adds the field at the end.
    pub fn set(&mut self, name: impl Into<Name> + AsRef<str>, value: impl Into<Value>) {
        if let Some(place) = self.get_mut(name.as_ref()) {
            *place = value.into();
            return;
        }
        let record = Rc::make_mut(&mut self.0);
        Rc::make_mut(&mut record.fields.0).insert(name.into());
        record.values.push(value.into());
    }

    /// This struct with exactly `fields`: others are dropped, and new ones hold `[]`.
    pub fn conformed(&self, fields: &Fields) -> Struct {
        if Rc::ptr_eq(&self.fields().0, &fields.0) {
            return self.clone();
        }
        let value = |name: &Name| self.get(name).cloned().unwrap_or_else(Value::empty);
        Struct::new(fields.clone(), fields.iter().map(value).collect())
    }
}

impl<S: Into<Name> + AsRef<str>, V: Into<Value>> FromIterator<(S, V)> for Struct {
    fn from_iter<I: IntoIterator<Item = (S, V)>>(pairs: I) -> Struct {
        let mut record = Struct::default();
        for (name, value) in pairs {
            record.set(name, value);
        }
        record
    }
}

/// Every record has `fields`, in that order.
#[derive(Clone, Debug)]
pub struct StructArray {
    pub(super) fields: Fields,
    pub(super) records: Tensor<Struct>,
}

impl StructArray {
    /// Records with other fields are conformed to `fields`.
    pub fn new(fields: Fields, mut records: Tensor<Struct>) -> StructArray {
        if records
            .iter()
            .any(|record| !Rc::ptr_eq(&record.fields().0, &fields.0))
        {
            records = records.map(|record| record.conformed(&fields));
        }
        StructArray { fields, records }
    }

    pub fn empty(fields: Fields) -> StructArray {
        StructArray::new(fields, Tensor::empty())
    }

    pub fn fields(&self) -> &Fields {
        &self.fields
    }

    pub fn records(&self) -> &Tensor<Struct> {
        &self.records
    }

    pub fn shape(&self) -> &Shape {
        self.records.shape()
    }

    /// The position of a field, which is added to every record if it is new.
    pub fn ensure_field(&mut self, name: &Name) -> usize {
        if let Some(position) = self.fields.position(name) {
            return position;
        }
        Rc::make_mut(&mut self.fields.0).insert(name.clone());
        for record in self.records.make_mut() {
            let record = Rc::make_mut(&mut record.0);
            record.fields = self.fields.clone();
            record.values.push(Value::empty());
        }
        self.fields.len() - 1
    }

    /// One field of one record, for writing.
    pub fn value_mut(&mut self, record: usize, field: usize) -> &mut Value {
        &mut self.records.make_mut()[record].values_mut()[field]
    }
}
