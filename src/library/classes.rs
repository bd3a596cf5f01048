//! Asking about a value's class, and converting between classes.

use crate::error::{Error, Result};
use crate::interp::{Builtin, Call, Rest, convert_arg};
use crate::value::{C32, C64, Element, Kind, Scalar, Shape, Tensor, Value};
use crate::{adapt, bail, builtins, ensure, with_integer_type, with_type};

macro_rules! predicate {
    ($name:literal $(| $alias:literal)*, $what:literal, $example:literal, |$value:ident| $test:expr) => {
        Builtin::new(
            &[$name $(, $alias)*],
            concat!("TF = ", $name, " (X)\n\nTrue if X is ", $what, ".\n>> ", $name, " (", $example, ")\nans = 1"),
            adapt!(|$value: Value| -> Result<bool> { Ok($test) }),
        )
    };
}

macro_rules! conversion {
    ($name:literal, $how:literal, $example:literal, $result:literal) => {
        Builtin::new(
            &[$name],
            concat!(
                "Y = ",
                $name,
                " (X)\n\nConvert X to ",
                $how,
                ".\n>> ",
                $name,
                " (",
                $example,
                ")\nans = ",
                $result
            ),
            adapt!(|call: &mut Call, value: Value| convert(value, call.name)),
        )
    };
    ($name:literal, $range:literal, $largest:literal) => {
        Builtin::new(
            &[$name],
            concat!(
                "Y = ",
                $name,
                " (X)\n\nRound X to the nearest integers from ",
                $range,
                ". NaN becomes 0.\n>> ",
                $name,
                " (Inf)\nans = ",
                $largest
            ),
            adapt!(|call: &mut Call, value: Value| convert(value, call.name)),
        )
    };
}

#[rustfmt::skip]
pub const FAMILIES: &[Builtin] = &[
    predicate!("isnumeric", "of a floating-point or integer class", "pi", |x| x.kind().is_numeric()),
    predicate!("isfloat", "double or single", "pi", |x| x.kind().is_float()),
    predicate!("isinteger", "of an integer class", "int8 (1)", |x| x.kind().is_integer()),
    predicate!("islogical" | "isbool", "logical", "1 > 2", |x| x.kind() == Kind::Logical),
    predicate!("ischar" | "isstr", "a character array", "'a'", |x| x.is_char()),
    predicate!("iscomplex", "stored with an imaginary part", "2i", |x| x.kind().is_complex()),
    predicate!("isreal", "numeric, logical or char, and not complex", "pi",
        |x| x.kind().is_arithmetic() && !x.kind().is_complex()),
    predicate!("iscell", "a cell array", "{}", |x| x.is_cell()),
    predicate!("iscellstr", "a cell array of character arrays", "{'a'}", |x| x.is_cellstr()),
    predicate!("isstruct", "a struct or struct array", "struct ()", |x| x.kind() == Kind::Struct),
    predicate!("isobject", "an object", "containers.Map ()", |x| x.kind() == Kind::Object),
    predicate!("is_function_handle", "a function handle", "@sin", |x| x.kind() == Kind::Function),
    conversion!("double", "double precision", "'a'", "97"),
    conversion!("single", "single precision", "pi", "3.1416"),
    conversion!("logical", "true where it is not zero", "2", "1"),
    conversion!("int8", "-2^7 to 2^7 - 1", "127"),
    conversion!("int16", "-2^15 to 2^15 - 1", "32767"),
    conversion!("int32", "-2^31 to 2^31 - 1", "2147483647"),
    conversion!("int64", "-2^63 to 2^63 - 1", "9223372036854775807"),
    conversion!("uint8", "0 to 2^8 - 1", "255"),
    conversion!("uint16", "0 to 2^16 - 1", "65535"),
    conversion!("uint32", "0 to 2^32 - 1", "4294967295"),
    conversion!("uint64", "0 to 2^64 - 1", "18446744073709551615"),
];

fn class_kind(who: &str, class: &str) -> Result<Kind> {
    Kind::from_class_name(class).ok_or_else(|| {
        Error::new(format!(
            "{who}: '{class}' is not a built-in numeric, logical or char class"
        ))
    })
}

fn convert(value: Value, class: &str) -> Result<Value> {
    let (from, to) = (value.kind(), class_kind("cast", class)?);
    let refused = from.is_complex() && !to.is_float() && to != Kind::Logical
        || from == Kind::Char && to == Kind::Logical;
    ensure!(
        from.is_arithmetic() && !refused || !to.is_numeric(),
        "invalid conversion from {} to {class}",
        value.type_name()
    );
    ensure!(
        from.is_arithmetic() && !refused,
        "{class}: wrong type argument '{}'",
        value.type_name()
    );
    value.cast(to)
}

/// The class that `intmax` and its kin are asked about: by name, or by a value of it.
fn asked_kind(who: &str, class: Option<Value>, default: Kind) -> Result<Kind> {
    match class {
        None => Ok(default),
        Some(ref name) if let Some(name) = name.as_str() => Kind::from_class_name(&name)
            .ok_or_else(|| Error::new(format!("{who}: not defined for class '{name}'"))),
        Some(value) => Ok(value.kind()),
    }
}

fn integer_limit(who: &str, class: Option<Value>, beyond: i128) -> Result<Value> {
    let kind = asked_kind(who, class, Kind::I32)?;
    with_integer_type!(kind, |T| Ok(Tensor::scalar(T::from_i128(beyond)).into()), _ => {
        bail!("{who}: not defined for class '{}'", kind.class_name())
    })
}

/// Runs `$body` for the kinds whose every bit pattern is a value.
macro_rules! with_plain_type {
    ($kind:expr, |$T:ident| $body:expr, _ => $other:expr) => {
        with_integer_type!($kind, |$T| $body, _ => with_type!($kind, |$T| $body, _ => $other;
            Double = f64, Single = f32, Complex = C64, ComplexSingle = C32, Char | Logical = u8))
    };
}

builtins!(
    /// NAME = class (X)
    /// OBJECT = class (S, NAME, PARENT, ...)
    ///
    /// The name of the class of X. In the folder @NAME, make an object of that class with the fields
    /// of the struct S, which inherits the methods of the parent objects.
    /// >> class (pi)
    /// ans = double
    fn class(call: &mut Call, value: Value, name: Option<String>, parents: Rest) -> Result<Value> {
        match name {
            None => Ok(Value::text(value.class_name())),
            Some(name) => call.objects_from(&convert_arg("class", "S", value)?, &name, &parents),
        }
    }

    /// TF = isa (X, CLASS)
    ///
    /// True if X is of CLASS, which may also be "numeric", "integer" or "float", or a cell array
    /// of such names.
    /// >> isa (int8 (1), "numeric")
    /// ans = 1
    fn isa(call: &mut Call, value: Value, classes: Value) -> Result<Tensor<bool>> {
        let classes = classes
            .to_tensor::<Value>()
            .unwrap_or_else(|_| Tensor::scalar(classes));
        classes.try_map(|class| match class.as_str().as_deref() {
            Some("numeric") => Ok(value.kind().is_numeric()),
            Some("integer") => Ok(value.kind().is_integer()),
            Some("float") => Ok(value.kind().is_float()),
            Some(name) => Ok(name == value.class_name()
                || call.class_of(&value).is_some_and(|own| own.is_a(name))),
            None => bail!("isa: CLASSNAME must be a string or cell array of strings"),
        })
    }

    /// Y = cast (X, CLASS)
    /// Y = cast (X, "like", SAMPLE)
    ///
    /// Convert X to the named class, or to the class, complexity and sparsity of SAMPLE.
    /// >> cast (300, "uint8")
    /// ans = 255
    fn cast(call: &mut Call, value: Value, class: String, sample: Option<Value>) -> Result<Value> {
        let Some(sample) = sample else {
            return match class_kind("cast", &class)? {
                Kind::Logical => value.cast(Kind::Logical),
                _ => convert(value, &class),
            };
        };
        if class != "like" {
            return Err(Error::usage());
        }
        let mut converted = [value
            .into_dense()?
            .cast(class_kind("cast", sample.class_name())?)?];
        let finishes = [
            (sample.is_sparse(), "sparse"),
            (sample.kind().is_complex(), "complex"),
        ];
        for (_, finish) in finishes.into_iter().filter(|(wanted, _)| *wanted) {
            converted[0] = call.call_builtin(finish, &mut converted, 1)?.remove(0);
        }
        let [converted] = converted;
        Ok(converted)
    }

    /// Y = typecast (X, CLASS)
    ///
    /// Read the bytes of the vector X as values of another class.
    /// >> typecast (uint8 ([1, 1]), "uint16")
    /// ans = 257
    fn typecast(value: Value, class: String) -> Result<Value> {
        let shape = value.shape();
        ensure!(
            shape.is_vector() || shape == Shape::EMPTY,
            "typecast: X must be a vector"
        );
        let copy: Vec<u8>;
        let bytes: &[u8] = with_plain_type!(value.kind(), |T| match T::stored(&value) {
            Some(elements) => bytemuck::cast_slice(elements),
            None => {
                copy = bytemuck::cast_slice(&value.to_tensor::<T>()?).to_vec();
                &copy
            }
        }, _ => bail!("typecast: invalid input CLASS: {}", value.class_name()));
        let kind = match &*class {
            "double complex" => Kind::Complex,
            "single complex" => Kind::ComplexSingle,
            "logical" => bail!("typecast: invalid conversion to logical"),
            name => class_kind("typecast", name)?,
        };
        let sample = if kind == Kind::Char {
            Value::text("")
        } else {
            Value::default()
        };
        with_plain_type!(kind, |T| {
            ensure!(
                bytes.len().is_multiple_of(size_of::<T>()),
                "typecast: incorrect number of input values to make {class} value"
            );
            let items: Vec<T> = bytemuck::try_cast_slice(bytes).map_or_else(|_| bytemuck::pod_collect_to_vec(bytes), <[T]>::to_vec);
            Ok(sample.like(match shape.rows() {
                0 if shape.cols() == 0 => Tensor::empty(),
                1 => Tensor::row(items),
                _ => Tensor::column(items),
            }))
        }, _ => Err(Error::usage()))
    }

    /// N = intmax (CLASS)
    ///
    /// The largest value of an integer class ("int32" by default), given by name or by a value.
    /// >> intmax ("uint8")
    /// ans = 255
    fn intmax(class: Option<Value>) -> Result<Value> {
        integer_limit("intmax", class, i128::MAX)
    }

    /// N = intmin (CLASS)
    ///
    /// The smallest value of an integer class ("int32" by default), given by name or by a value.
    /// >> intmin ("int8")
    /// ans = -128
    fn intmin(class: Option<Value>) -> Result<Value> {
        integer_limit("intmin", class, i128::MIN)
    }

    /// N = flintmax (CLASS)
    ///
    /// The number up to which "double" (the default) or "single" holds every integer.
    /// >> flintmax ("single") == 2^24
    /// ans = 1
    fn flintmax(class: Option<Value>) -> Result<Value> {
        match asked_kind("flintmax", class, Kind::Double)? {
            Kind::Double | Kind::Complex => Ok(2f64.powi(53).into()),
            Kind::Single | Kind::ComplexSingle => Ok(Tensor::scalar(2f32.powi(24)).into()),
            other => bail!("flintmax: not defined for class '{}'", other.class_name()),
        }
    }
);
