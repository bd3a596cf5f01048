//! Arrays with one value everywhere, and the identity matrix.

use std::f64::consts::{E, PI};

use super::along::sparse_if;
use crate::error::{Error, Result};
use crate::interp::{Builtin, Call, Rest};
use crate::value::{C64, Csc, Dims, Kind, NA, Scalar, Shape, Sparse, Structure, Tensor, Value};
use crate::{adapt, bail, builtins, ensure, with_number_type};

/// A negative length counts as 0.
fn length(x: f64, integer_type: &str) -> Result<usize> {
    if x.is_nan() || x.is_finite() && x.fract() != 0.0 {
        let shown = x.to_string().to_lowercase();
        return Err(Error::new(format!(
            "conversion of {shown} to {integer_type} value failed"
        ))
        .hint("a size must be a whole number; round it with floor, ceil or round"));
    }
    match x < i64::MAX as f64 {
        true => Ok(x as usize),
        false => Err(Error::out_of_memory()),
    }
}

/// The size in `zeros ()`, `zeros (N)`, `zeros ([M, N, ...])` and `zeros (M, N, ...)`.
pub fn requested_shape(who: &str, args: &[Value]) -> Result<Shape> {
    let dims: Result<Dims> = match args {
        [] => return Ok(Shape::SCALAR),
        [only] => {
            let lengths = only.to_tensor::<f64>()?;
            ensure!(
                lengths.is_empty() || lengths.shape().is_vector(),
                "{who} (A): use {who} (size (A)) instead"
            );
            let lengths = match *lengths {
                [] => &[0.0; 2],
                [side] => &[side; 2],
                ref all => all,
            };
            lengths
                .iter()
                .map(|&x| length(x, "octave_idx_type"))
                .collect()
        }
        _ => (args.iter())
            .map(|arg| match arg.as_f64() {
                Some(x) => length(x, "int64_t"),
                None if arg.is_empty() => Ok(0),
                None => bail!("{who}: dimensions must be scalars."),
            })
            .collect(),
    };
    Ok(Shape::new(&dims?))
}

/// What the arguments ask for: sizes, then perhaps a class name or `"like", SAMPLE`.
struct Wanted {
    shape: Shape,
    kind: Kind,
    sparse: bool,
}

fn wanted(who: &str, args: &[Value], default: Kind) -> Result<Wanted> {
    let (sizes, kind, sparse) = match args {
        [sizes @ .., word, sample] if word.as_bytes() == Some(b"like") => {
            let kind = Kind::from_class_name(sample.class_name()).unwrap_or(Kind::Char);
            (sizes, kind, sample.is_sparse())
        }
        [sizes @ .., last] if let Some(name) = last.as_str() => {
            match Kind::from_class_name(&name) {
                Some(kind) => (sizes, kind, false),
                None => bail!("invalid data type specified"),
            }
        }
        _ => (args, default, false),
    };
    ensure!(
        kind != Kind::Char && (default != Kind::Logical || kind == default),
        "{who}: invalid class name"
    );
    let shape = requested_shape(who, sizes)?;
    Ok(Wanted {
        shape,
        kind,
        sparse,
    })
}

fn filled(
    Wanted {
        shape,
        kind,
        sparse,
    }: Wanted,
    fill: C64,
) -> Result<Value> {
    if sparse && fill.is_zero_value() && shape.is_matrix() {
        return Ok(match kind {
            Kind::Logical => Sparse::Logical(Csc::zeros(shape.rows(), shape.cols())?),
            _ => Sparse::Real(Csc::zeros(shape.rows(), shape.cols())?),
        }
        .into());
    }
    let kind = if fill.im == 0.0 {
        kind
    } else {
        Kind::float(kind.is_single(), true)
    };
    let array = with_number_type!(kind, |T| match fill.is_zero_value() {
        true => Tensor::<T>::zeros(shape)?.into(),
        false => Tensor::filled(shape, T::from_c64(fill))?.into(),
    }, _ => return Err(Error::usage()));
    sparse_if(sparse, array)
}

/// Zeros or ones of any class.
#[inline]
fn whole(who: &str, args: &[Value], default: Kind, fill: f64) -> Result<Value> {
    match (args, default) {
        ([], Kind::Logical) => Ok((fill != 0.0).into()),
        _ => filled(wanted(who, args, default)?, fill.into()),
    }
}

/// A floating-point constant, given in double and in single precision.
#[inline]
fn floating(
    who: &str,
    args: &[Value],
    double: impl Into<C64>,
    single: impl Into<C64>,
) -> Result<Value> {
    if args.is_empty() {
        return Ok(double.into().into());
    }
    let wanted = wanted(who, args, Kind::Double)?;
    match wanted.kind {
        Kind::Double => filled(wanted, double.into()),
        Kind::Single => filled(wanted, single.into()),
        _ => bail!("{who}: invalid class name"),
    }
}

macro_rules! filled {
    ($name:literal $(| $alias:literal)*, $what:literal, $example:literal => $shown:literal,
        $make:ident($($how:expr),+)) => {
        Builtin::new(
            &[$name $(, $alias)*],
            concat!(
                "A = ", $name, "\nA = ", $name, " (N)\nA = ", $name, " (M, N, ...)\nA = ", $name,
                " ([M, N, ...])\nA = ", $name, " (..., CLASS)\nA = ", $name, " (..., \"like\", SAMPLE)\n\n",
                $what, "\nWith a size, an array of it: NxN for one number.\n>> ", $example, "\n", $shown
            ),
            adapt!(|call: &mut Call, args: Rest| $make(call.name, &args, $($how),+)),
        )
    };
}

#[rustfmt::skip]
pub const FILLED: &[Builtin] = &[
    filled!("zeros", "The number 0.", "disp (zeros (1, 3))" => "    0   0   0", whole(Kind::Double, 0.0)),
    filled!("ones", "The number 1.", "disp (ones (1, 3))" => "    1   1   1", whole(Kind::Double, 1.0)),
    filled!("false", "Logical 0.", "disp (false (1, 3))" => "   0  0  0", whole(Kind::Logical, 0.0)),
    filled!("true", "Logical 1.", "disp (true (1, 3))" => "   1  1  1", whole(Kind::Logical, 1.0)),
    filled!("pi", "The ratio of a circle's circumference to its diameter.", "pi" => "ans = 3.1416", floating(PI, PI)),
    filled!("e", "The base of natural logarithms.", "e" => "ans = 2.7183", floating(E, E)),
    filled!("Inf" | "inf", "Infinity.", "1 / Inf" => "ans = 0", floating(f64::INFINITY, f64::INFINITY)),
    filled!("NaN" | "nan", "Not a number, the result of 0/0.", "NaN == NaN" => "ans = 0", floating(f64::NAN, f64::NAN)),
    filled!("NA", "The NaN that marks a missing value.", "NA + 1" => "ans =  NA", floating(NA, NA)),
    filled!("i" | "j" | "I" | "J", "The imaginary unit.", "i ^ 2" => "ans = -1", floating(C64::I, C64::I)),
    filled!("realmax", "The largest finite number.", "realmax" => "ans = 1.7977e+308", floating(f64::MAX, f64::from(f32::MAX))),
    filled!("realmin", "The smallest number above 0 with full precision.", "realmin" => "ans = 2.2251e-308",
        floating(f64::MIN_POSITIVE, f64::from(f32::MIN_POSITIVE))),
];

/// The gap between `|x|` and the next number above it.
fn spacing<T: num_traits::Float + Scalar>(x: T) -> T {
    let size = x.abs().max(T::min_positive_value()).to_c64().re;
    let power_of_two = f64::from_bits(size.to_bits() >> 52 << 52);
    if x.is_finite() {
        T::from_f64(power_of_two) * T::epsilon()
    } else {
        T::nan()
    }
}

builtins!(
    /// D = eps
    /// D = eps (X)
    /// D = eps (M, N, ...)
    /// D = eps (..., CLASS)
    ///
    /// The gap between X, or 1, and the next larger number of its class.
    /// >> eps (1000)
    /// ans = 1.1369e-13
    fn eps(args: Rest) -> Result<Value> {
        match &args[..] {
            [x] if !x.is_char() => match x.kind() {
                Kind::Double => Ok(x.to_tensor::<f64>()?.map(|&x| spacing(x)).into()),
                Kind::Single => Ok(x.to_tensor::<f32>()?.map(|&x| spacing(x)).into()),
                _ => bail!("eps: X must be of a floating point type"),
            },
            _ => floating("eps", &args, f64::EPSILON, f64::from(f32::EPSILON)),
        }
    }

    /// I = eye (N)
    /// I = eye (M, N)
    /// I = eye ([M, N])
    /// I = eye (..., CLASS)
    ///
    /// The identity matrix: ones on the diagonal and zeros elsewhere.
    /// >> disp ([3, 4] * eye (2))
    ///    3   4
    fn eye(args: Rest) -> Result<Value> {
        let Wanted {
            shape,
            kind,
            sparse,
        } = wanted("eye", &args, Kind::Double)?;
        if !shape.is_matrix() || args.iter().take_while(|arg| !arg.is_char()).count() > 2 {
            return Err(Error::usage());
        }
        let mut identity = Tensor::<f64>::zeros(&shape)?;
        let diagonal = identity.make_mut().iter_mut().step_by(shape.rows() + 1);
        diagonal.take(shape.rows()).for_each(|x| *x = 1.0);
        let identity = Value::from(identity.with_structure(Structure::Diagonal));
        sparse_if(sparse, identity.cast(kind)?)
    }
);
