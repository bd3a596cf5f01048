//! What compiled code may assume about a value.

use std::rc::Rc;

use crate::interp::call::lambda_code;
use crate::interp::code::{Callee, Code};
use crate::value::{Handle, Kind, Quote, Shape, Structure, Value};

/// The classes that native code computes with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Double,
    /// Held as a double, and rounded after each operation.
    Single,
    Logical,
    Char(Quote),
    /// Those of 64 bits are only scalars, and only within [`Class::bounds`].
    Integer(Kind),
    /// A scalar that is sometimes double and sometimes logical, like `found = 0; found = a > b`.
    Either,
}

impl Class {
    pub fn of(value: &Value) -> Option<Class> {
        match value {
            Value::Char(_, quote) => Some(Class::Char(*quote)),
            Value::Sparse(_) => None,
            _ => Class::of_kind(value.kind())
                .filter(|class| !class.is_wide() || whole_payload(value, *class).is_some()),
        }
    }

    pub fn of_kind(kind: Kind) -> Option<Class> {
        match kind {
            Kind::Double => Some(Class::Double),
            Kind::Logical => Some(Class::Logical),
            Kind::Single => Some(Class::Single),
            _ if kind.is_integer() => Some(Class::Integer(kind)),
            _ => None,
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Class::Double | Class::Either => Kind::Double,
            Class::Single => Kind::Single,
            Class::Logical => Kind::Logical,
            Class::Char(_) => Kind::Char,
            Class::Integer(kind) => kind,
        }
    }

    /// A double cannot hold all its values.
    pub fn is_wide(self) -> bool {
        crate::ops::exact::is_wide(self.kind())
    }

    /// The values that it has when they are whole. Whole doubles are kept within 32 bits, so that
    /// sums and products of a few cannot overflow, and wide integers so that one sum cannot.
    pub fn bounds(self) -> (i64, i64) {
        const WIDEST: i64 = i64::MAX / 2;
        match self.kind() {
            Kind::Logical => (0, 1),
            Kind::Char | Kind::U8 => (0, u8::MAX.into()),
            Kind::U16 => (0, u16::MAX.into()),
            Kind::U32 => (0, u32::MAX.into()),
            Kind::I8 => (i8::MIN.into(), i8::MAX.into()),
            Kind::I16 => (i16::MIN.into(), i16::MAX.into()),
            Kind::I64 => (-WIDEST, WIDEST),
            Kind::U64 => (0, WIDEST),
            _ => (i32::MIN.into(), i32::MAX.into()),
        }
    }
}

/// The number in a scalar of a whole class, if it is within the bounds.
pub fn whole_payload(value: &Value, class: Class) -> Option<i64> {
    let n = match value {
        Value::I64(wide) if let [n] = **wide => n,
        Value::U64(wide) if let [n] = **wide => n.try_into().ok()?,
        _ => value.as_f64()? as i64,
    };
    let (least, most) = class.bounds();
    (least..=most).contains(&n).then_some(n)
}

/// The integer that a double is, if it is a small one. Negative zero is none.
#[inline]
pub fn small_whole(x: f64) -> Option<i64> {
    (f64::from(x as i32).to_bits() == x.to_bits()).then_some(x as i64)
}

/// Rows, columns and pages; `None` where the length varies.
pub type Lengths = [Option<usize>; 3];

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// If `whole`, it lives in an integer register.
    Scalar {
        class: Class,
        whole: bool,
    },
    Array {
        class: Class,
        lengths: Lengths,
        /// It gains rows as the code runs, so its columns may lie apart.
        is_spaced: bool,
    },
    /// A whole number that no loop changes, such as a size.
    Constant(i64),
    /// A double scalar that may be complex.
    Complex,
    /// An array of complex doubles, of which only single elements are used.
    ComplexArray,
    /// A square diagonal matrix, which takes part only in sums with full ones.
    Diagonal(usize),
    /// A cell array or a struct, whose parts are places of their own.
    Container,
    Function(Target),
    /// No value, so the name means a function.
    Absent,
}

/// The code behind a function handle.
#[derive(Clone, Debug)]
pub enum Target {
    Lambda(Rc<Code>),
    Named(Callee),
}

impl Target {
    fn of(handle: &Handle) -> Option<Target> {
        match handle {
            Handle::Named { target, .. } => Some(Target::Named(
                target.as_ref()?.downcast_ref::<Callee>()?.clone(),
            )),
            Handle::Anonymous { .. } => Some(Target::Lambda(lambda_code(handle)?.0.code.clone())),
        }
    }

    #[inline]
    pub fn is_behind(&self, handle: &Handle) -> bool {
        Target::of(handle).as_ref() == Some(self)
    }
}

impl PartialEq for Target {
    fn eq(&self, other: &Target) -> bool {
        use Target::*;
        match (self, other) {
            (Lambda(a), Lambda(b)) | (Named(Callee::User(a)), Named(Callee::User(b))) => {
                Rc::ptr_eq(a, b)
            }
            (Named(Callee::Native(a)), Named(Callee::Native(b))) => a.name == b.name,
            _ => false,
        }
    }
}

/// A longer range is not expanded for the sake of compiled code.
pub const LONGEST_RANGE: usize = 1 << 24;

pub fn three_lengths(shape: &Shape) -> Option<[usize; 3]> {
    (shape.ndims() <= 3).then(|| [shape.rows(), shape.cols(), shape.dim(2)])
}

impl Form {
    pub const FLOAT: Form = Form::Scalar {
        class: Class::Double,
        whole: false,
    };
    pub const WHOLE: Form = Form::Scalar {
        class: Class::Double,
        whole: true,
    };

    pub fn packed(class: Class, lengths: Lengths) -> Form {
        Form::Array {
            class,
            lengths,
            is_spaced: false,
        }
    }

    #[inline]
    pub fn is_spaced(&self) -> bool {
        matches!(
            self,
            Form::Array {
                is_spaced: true,
                ..
            }
        )
    }

    /// The narrowest form of a value, if compiled code can use it.
    pub fn of(value: &Value) -> Option<Form> {
        match value {
            Value::Num(x) => Some(if small_whole(*x).is_some() {
                Form::WHOLE
            } else {
                Form::FLOAT
            }),
            Value::Cell(_) | Value::Struct(_) | Value::Structs(_) => Some(Form::Container),
            Value::Function(handle) => Target::of(handle).map(Form::Function),
            Value::Range(range) if range.len > LONGEST_RANGE => None,
            Value::Complex(z) if z.len() == 1 => Some(Form::Complex),
            Value::Complex(z) if z.structure() == Structure::Full => Some(Form::ComplexArray),
            Value::Double(matrix)
                if matrix.structure() == Structure::Diagonal && matrix.shape().is_square() =>
            {
                Some(Form::Diagonal(matrix.rows()))
            }
            _ if value.structure() != Structure::Full => None,
            _ if value.is_scalar() => Some(Form::Scalar {
                class: Class::of(value)?,
                whole: value.kind() != Kind::Single,
            }),
            _ => Some(Form::packed(
                Class::of(value)?,
                three_lengths(&value.shape())?.map(Some),
            )),
        }
    }

    /// A form that covers both.
    pub fn join(&self, other: &Form) -> Option<Form> {
        use Class::{Double, Either, Logical};
        match (self, other) {
            _ if self == other => Some(self.clone()),
            (Form::Constant(_), rest) | (rest, Form::Constant(_)) => Form::WHOLE.join(rest),
            (Form::Scalar { class: Double, .. }, Form::Scalar { class: Double, .. }) => {
                Some(Form::FLOAT)
            }
            (
                Form::Scalar {
                    class: Double | Logical | Either,
                    ..
                },
                Form::Scalar {
                    class: Double | Logical | Either,
                    ..
                },
            ) => Some(Form::Scalar {
                class: Either,
                whole: false,
            }),
            (
                Form::Array {
                    class,
                    lengths,
                    is_spaced,
                },
                Form::Array {
                    class: other_class,
                    lengths: others,
                    is_spaced: other_is_spaced,
                },
            ) if class == other_class => {
                let lengths =
                    std::array::from_fn(|k| lengths[k].filter(|_| lengths[k] == others[k]));
                Some(Form::Array {
                    class: *class,
                    lengths,
                    is_spaced: *is_spaced || *other_is_spaced,
                })
            }
            (Form::Complex, Form::Scalar { class: Double, .. })
            | (Form::Scalar { class: Double, .. }, Form::Complex) => Some(Form::Complex),
            // `[]` is a placeholder, and what a loop without passes leaves in its variable.
            (Form::Array { lengths, .. }, scalar @ Form::Scalar { .. })
                if lengths.contains(&Some(0)) =>
            {
                Some(scalar.clone())
            }
            _ => None,
        }
    }

    /// The form to compile for, once a value of form `seen` has turned up.
    pub fn revised(&self, seen: Form) -> Form {
        match (self, &seen) {
            // An array that grows and shrinks passes through 1x1.
            (Form::Array { lengths, .. }, &Form::Scalar { class, .. })
                if lengths.contains(&None) =>
            {
                self.join(&Form::packed(class, [Some(1); 3]))
                    .unwrap_or(seen)
            }
            _ => self.join(&seen).or_else(|| seen.join(self)).unwrap_or(seen),
        }
    }
}
