//! Between values and the words that compiled code sees.

use super::form::{Class, Form, LONGEST_RANGE, small_whole, three_lengths, whole_payload};
use super::plan::{Place, Usage, VarId, field, flag};
use crate::interp::frame::Slot;
use crate::value::{C64, Element, Kind, Range, Scalar, Structure, Tensor, Value};
use crate::with_number_type;
use std::cell::{Cell, RefCell};

/// A place as compiled code uses it.
#[derive(Debug)]
pub struct Binding {
    pub var: VarId,
    pub place: Place,
    pub form: Form,
    pub usage: Usage,
    /// Writes have met it while it was shared, so it is copied when it is loaded.
    pub is_unshared_early: Cell<bool>,
    /// A form that it had and that did not fit.
    pub seen: RefCell<Option<Form>>,
    pub expanded_range: RefCell<Option<(Range, Tensor<f64>)>>,
}

/// A scalar as its word has it.
pub fn scalar_value(class: Class, whole: bool, payload: u64) -> Value {
    let x = if whole {
        payload as i64 as f64
    } else {
        f64::from_bits(payload)
    };
    match class {
        Class::Double | Class::Either => Value::Num(x),
        Class::Logical => Value::Bool(x != 0.0),
        Class::Integer(Kind::I64) => Tensor::scalar(payload as i64).into(),
        Class::Integer(Kind::U64) => Tensor::scalar(payload).into(),
        _ => {
            with_number_type!(class.kind(), |T| with_class(class, Tensor::scalar(T::from_f64(x))), _ => Value::Num(x))
        }
    }
}

pub fn complex_value(re: u64, im: u64) -> Value {
    C64::new(f64::from_bits(re), f64::from_bits(im)).into()
}

pub fn with_class<T: Element>(class: Class, tensor: Tensor<T>) -> Value {
    match (tensor.into(), class) {
        (Value::U8(bytes), Class::Char(quote)) => Value::Char(bytes, quote),
        (value, _) => value,
    }
}

impl Binding {
    /// Fills the words of the variable from its value, and gives its flag.
    #[inline]
    pub fn describe(&self, value: &Value, words: &mut [u64]) -> Option<u64> {
        match (&self.form, value) {
            (
                &Form::Scalar {
                    class: Class::Double,
                    whole,
                },
                &Value::Num(x),
            ) => {
                words[field::PAYLOAD] = if whole {
                    small_whole(x)? as u64
                } else {
                    x.to_bits()
                };
            }
            (
                Form::Scalar {
                    class: Class::Either,
                    ..
                },
                Value::Num(_) | Value::Bool(_),
            ) => {
                words[field::PAYLOAD] = value.as_f64()?.to_bits();
                words[field::EXTRA] = matches!(value, Value::Bool(_)).into();
            }
            (Form::Scalar { class, .. }, _) if Class::of(value) == Some(*class) => {
                words[field::PAYLOAD] = match class {
                    Class::Single => value.as_f64()?.to_bits(),
                    _ => whole_payload(value, *class)? as u64,
                };
            }
            (
                Form::Array {
                    class,
                    lengths,
                    is_spaced,
                },
                _,
            ) if Class::of(value) == Some(*class) => {
                let actual = three_lengths(&value.shape())?;
                if lengths
                    .iter()
                    .zip(actual)
                    .any(|(planned, len)| planned.is_some_and(|planned| planned != len))
                    || !is_spaced && self.has_gained_rows(value, words)
                {
                    return None;
                }
                words[field::COLUMN_STEP] = actual[0] as u64;
                words[field::PAYLOAD] = self.elements_of(value, words)?;
                words[field::LENGTHS..][..3].copy_from_slice(&actual.map(|len| len as u64));
            }
            (Form::Constant(n), Value::Num(x)) if small_whole(*x) == Some(*n) => {}
            (Form::Complex, Value::Num(_) | Value::Complex(_)) => {
                let z = value
                    .as_c64()
                    .filter(|z| z.im != 0.0 || !value.kind().is_complex())?;
                (words[field::PAYLOAD], words[field::EXTRA]) = (z.re.to_bits(), z.im.to_bits());
            }
            (Form::ComplexArray, Value::Complex(array)) if array.structure() == Structure::Full => {
                words[field::PAYLOAD] = array.as_ptr() as u64;
                words[field::LENGTHS..][..3]
                    .copy_from_slice(&three_lengths(array.shape())?.map(|len| len as u64));
            }
            (Form::Diagonal(size), Value::Double(matrix))
                if Form::of(value) == Some(Form::Diagonal(*size)) =>
            {
                words[field::PAYLOAD] = matrix.as_ptr() as u64;
            }
            (Form::Container, Value::Cell(_) | Value::Struct(_) | Value::Structs(_)) => {
                words[field::LENGTHS..][..3]
                    .copy_from_slice(&three_lengths(&value.shape())?.map(|len| len as u64));
            }
            (Form::Function(target), Value::Function(handle)) if target.is_behind(handle) => {}
            _ => return None,
        }
        Some(flag::VALID)
    }

    /// Whether it has grown since its words were filled. Packing it each time would be quadratic.
    #[inline]
    fn has_gained_rows(&self, value: &Value, words: &[u64]) -> bool {
        (1..value.shape().rows() as u64).contains(&words[field::LENGTHS])
            && !self.place.is_computed()
            && with_number_type!(value.kind(), |T| T::stored(value).is_some_and(Tensor::is_growing), _ => false)
    }

    /// Notes the form of a value that does not fit the plan.
    pub fn note_misfit(&self, value: &Value, words: &[u64]) {
        let mut seen = Form::of(value);
        if let Some(Form::Array { is_spaced, .. }) = &mut seen {
            *is_spaced = self.has_gained_rows(value, words);
        }
        self.seen.replace(seen);
    }

    #[inline]
    fn address_of<T>(&self, tensor: &Tensor<T>, words: &mut [u64]) -> u64 {
        if !self.form.is_spaced() {
            return tensor.as_ptr() as u64;
        }
        let (elements, step) = tensor.storage();
        words[field::COLUMN_STEP] = step as u64;
        elements.as_ptr() as u64
    }

    #[inline]
    fn elements_of(&self, value: &Value, words: &mut [u64]) -> Option<u64> {
        Some(match value {
            Value::Double(tensor) if tensor.structure() != Structure::Full => return None,
            Value::Double(tensor) => self.address_of(tensor, words),
            Value::Num(_) | Value::Bool(_) => {
                let bytes = if let Value::Num(x) = value {
                    x.to_ne_bytes()
                } else {
                    [value.is_true().ok()?.into(); 8]
                };
                words[field::EXTRA] = u64::from_ne_bytes(bytes);
                words[field::EXTRA..].as_ptr() as u64
            }
            // A computed place may be looked up again while its last elements are still in use.
            Value::Range(range) if range.len > LONGEST_RANGE || self.place.is_computed() => {
                return None;
            }
            Value::Range(range) => {
                let mut expanded = self.expanded_range.borrow_mut();
                let same = |a: &Range| a == &**range && a.start.to_bits() == range.start.to_bits();
                if !expanded.as_ref().is_some_and(|(known, _)| same(known)) {
                    *expanded = Some((**range, range.to_tensor().ok()?));
                }
                expanded.as_ref()?.1.as_ptr() as u64
            }
            _ => {
                with_number_type!(value.kind(), |T| self.address_of(T::stored(value)?, words), _ => return None)
            }
        })
    }

    /// The address for writing, if nothing else shares the elements or they may be copied now.
    #[inline]
    pub fn claim(&self, value: &mut Value) -> Option<u64> {
        let may_copy = self.is_unshared_early.get() || self.place.is_computed();
        with_number_type!(value.kind(), |T| {
            let tensor = T::stored_mut(value).filter(|tensor| may_copy || !tensor.is_shared())?;
            let elements = if self.form.is_spaced() { tensor.storage_mut() } else { tensor.make_mut() };
            Some(elements.as_mut_ptr() as u64)
        }, _ => None)
    }
}

/// Lends out what a slot holds, without moving it.
#[inline]
pub fn with_variable<R>(slot: &mut Slot, action: impl FnOnce(Option<&mut Value>) -> R) -> R {
    match slot {
        Slot::Empty => action(None),
        Slot::Own(value) => action(Some(value)),
        Slot::Shared(cell) => action(cell.borrow_mut().as_mut()),
    }
}
