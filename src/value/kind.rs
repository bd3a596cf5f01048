//! How a value's elements are stored: its class, and for floating point whether it is complex.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Double,
    Single,
    Complex,
    ComplexSingle,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
    Logical,
    Char,
    Cell,
    Struct,
    Function,
    Object,
}

use Kind::*;

impl Kind {
    pub const INTEGERS: [Kind; 8] = [I8, I16, I32, I64, U8, U16, U32, U64];

    pub fn class_name(self) -> &'static str {
        match self {
            Double | Complex => "double",
            Single | ComplexSingle => "single",
            I8 => "int8",
            I16 => "int16",
            I32 => "int32",
            I64 => "int64",
            U8 => "uint8",
            U16 => "uint16",
            U32 => "uint32",
            U64 => "uint64",
            Logical => "logical",
            Char => "char",
            Cell => "cell",
            Struct => "struct",
            Function => "function_handle",
            Object => "object",
        }
    }

    /// The real kind of a numeric, logical or char class.
    pub fn from_class_name(name: &str) -> Option<Kind> {
        let mut kinds = [Double, Single, Logical, Char]
            .into_iter()
            .chain(Kind::INTEGERS);
        kinds.find(|kind| kind.class_name() == name)
    }

    #[inline]
    pub fn is_integer(self) -> bool {
        matches!(self, I8 | I16 | I32 | I64 | U8 | U16 | U32 | U64)
    }

    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self, Double | Single | Complex | ComplexSingle)
    }

    #[inline]
    pub fn is_single(self) -> bool {
        matches!(self, Single | ComplexSingle)
    }

    #[inline]
    pub fn is_complex(self) -> bool {
        matches!(self, Complex | ComplexSingle)
    }

    /// As `isnumeric` has it: without logical and char.
    pub fn is_numeric(self) -> bool {
        self.is_float() || self.is_integer()
    }

    /// Numeric, logical or char: everything that arithmetic accepts.
    #[inline]
    pub fn is_arithmetic(self) -> bool {
        !matches!(self, Cell | Struct | Function | Object)
    }

    pub fn float(single: bool, complex: bool) -> Kind {
        match (single, complex) {
            (false, false) => Double,
            (true, false) => Single,
            (false, true) => Complex,
            (true, true) => ComplexSingle,
        }
    }

    /// The kind that arithmetic between the two gives, if they can be combined.
    pub fn promote(self, other: Kind) -> Option<Kind> {
        if !self.is_arithmetic() || !other.is_arithmetic() {
            return None;
        }
        let complex = self.is_complex() || other.is_complex();
        match (self.is_integer(), other.is_integer()) {
            (true, true) => (self == other).then_some(self),
            (true, false) => (!complex).then_some(self),
            (false, true) => (!complex).then_some(other),
            (false, false) => Some(Kind::float(self.is_single() || other.is_single(), complex)),
        }
    }
}

/// Runs `$body` with `$T` as the element type of an integer kind, or else `$other`.
#[macro_export]
macro_rules! with_integer_type {
    ($kind:expr, |$T:ident| $body:expr, _ => $other:expr) => {
        $crate::with_type!($kind, |$T| $body, _ => $other;
            I8 = i8, I16 = i16, I32 = i32, I64 = i64, U8 = u8, U16 = u16, U32 = u32, U64 = u64)
    };
}

/// The same for the four floating-point kinds.
#[macro_export]
macro_rules! with_float_type {
    ($kind:expr, |$T:ident| $body:expr, _ => $other:expr) => {
        $crate::with_type!($kind, |$T| $body, _ => $other;
            Double = f64, Single = f32,
            Complex = $crate::value::C64, ComplexSingle = $crate::value::C32)
    };
}

/// The same for every kind whose elements are a `Number`. Char is `u8`.
#[macro_export]
macro_rules! with_number_type {
    ($kind:expr, |$T:ident| $body:expr, _ => $other:expr) => {
        $crate::with_type!($kind, |$T| $body, _ => $other;
            Double = f64, Single = f32,
            Complex = $crate::value::C64, ComplexSingle = $crate::value::C32,
            I8 = i8, I16 = i16, I32 = i32, I64 = i64, U8 | Char = u8, U16 = u16, U32 = u32,
            U64 = u64, Logical = bool)
    };
}

/// The same for every kind of array, cells and structs included.
#[macro_export]
macro_rules! with_element_type {
    ($kind:expr, |$T:ident| $body:expr, _ => $other:expr) => {{
        let kind = $kind;
        $crate::with_number_type!(kind, |$T| $body, _ => $crate::with_type!(
            kind, |$T| $body, _ => $other;
            Cell = $crate::value::Value, Struct = $crate::value::Struct))
    }};
}

/// Runs `$body` with `$T` as the type listed for the kind, or else `$other`.
#[macro_export]
macro_rules! with_type {
    ($kind:expr, |$T:ident| $body:expr, _ => $other:expr; $($($name:ident)|+ = $type:ty),+) => {
        match $kind {
            $($($crate::value::Kind::$name)|+ => {
                type $T = $type;
                $body
            })+
            _ => $other,
        }
    };
}
