//! Typed parameters and results for library functions. Conversion lives with the type, so that a
//! function's body holds only its algorithm.

use std::ops::{Deref, DerefMut};

use super::builtin::Call;
use crate::error::{Error, Result};
use crate::value::{C64, Element, Handle, Sparse, Struct, StructArray, Tensor, Value, Values};

pub trait FromArg: Sized {
    /// What a suitable argument is, to follow "must be".
    const EXPECTED: &'static str;

    /// `None` if the argument does not suit.
    fn from_arg(value: Value) -> Result<Option<Self>>;
}

/// Converts an argument that a function received as a `Value`; `what` names it in the error.
pub fn convert_arg<T: FromArg>(function: &str, what: &str, value: Value) -> Result<T> {
    T::from_arg(value)?
        .ok_or_else(|| Error::new(format!("{function}: {what} must be {}", T::EXPECTED)))
}

/// The bytes of a string argument.
#[derive(Clone, Debug)]
pub struct Text(pub Tensor<u8>);

impl Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

/// A dimension argument, counted from 0 here.
#[derive(Clone, Copy, Debug)]
pub struct Dim(pub usize);

/// All remaining arguments.
#[derive(Debug, Default)]
pub struct Rest(pub Values);

impl Deref for Rest {
    type Target = Values;

    #[inline]
    fn deref(&self) -> &Values {
        &self.0
    }
}

impl DerefMut for Rest {
    #[inline]
    fn deref_mut(&mut self) -> &mut Values {
        &mut self.0
    }
}

fn whole(value: &Value) -> Option<f64> {
    value.as_f64().filter(|x| x.fract() == 0.0)
}

/// Nothing can be as large as this bound, which leaves room for sums and small multiples.
fn count(x: f64) -> usize {
    (x as usize).min(1 << 56)
}

macro_rules! arguments {
    ($($type:ty, $expected:literal, |$value:ident| $convert:expr;)+) => {$(
        impl FromArg for $type {
            const EXPECTED: &'static str = $expected;

            #[inline]
            fn from_arg($value: Value) -> Result<Option<Self>> {
                Ok($convert)
            }
        }
    )+};
}

arguments! {
    Value, "a value", |value| Some(value);
    f64, "a real scalar", |value| value.as_f64();
    C64, "a scalar", |value| value.as_c64();
    bool, "true or false", |value| value.as_f64().map(|x| x != 0.0);
    isize, "an integer", |value| whole(&value).map(|x| x as isize);
    usize, "a non-negative integer", |value| whole(&value).filter(|&x| x >= 0.0).map(count);
    Dim, "a valid dimension", |value| whole(&value).filter(|&x| x >= 1.0).map(|x| Dim(count(x) - 1));
    String, "a string", |value| value.as_str().map(String::from);
    Text, "a string", |value| match value.as_bytes() {
        Some(_) => Some(Text(value.into_tensor()?)),
        None => None,
    };
    Tensor<f64>, "a real array", |value| match value.kind() {
        kind if kind.is_arithmetic() && !kind.is_complex() => Some(value.into_tensor()?),
        _ => None,
    };
    Tensor<C64>, "a numeric array", |value| match value.kind().is_arithmetic() {
        true => Some(value.into_tensor()?),
        false => None,
    };
    Tensor<Value>, "a cell array", |value| value.into_tensor().ok();
    Struct, "a scalar struct", |value| if let Value::Struct(record) = value { Some(record) } else { None };
    StructArray, "a struct", |value| value.to_struct_array();
}

/// The arguments that no parameter has taken yet.
pub struct Remaining<'a> {
    function: &'static str,
    args: &'a mut [Value],
    taken: usize,
}

/// A parameter: required, optional or the rest.
pub trait Param: Sized {
    const LEAST: usize;
    const MOST: usize;

    fn take(remaining: &mut Remaining) -> Result<Self>;
}

#[cold]
fn unsuitable(remaining: &Remaining, expected: &str) -> Error {
    let Remaining {
        function, taken, ..
    } = remaining;
    Error::new(format!("{function}: argument {taken} must be {expected}"))
}

impl<T: FromArg> Param for T {
    const LEAST: usize = 1;
    const MOST: usize = 1;

    #[inline]
    fn take(remaining: &mut Remaining) -> Result<T> {
        let value = remaining
            .args
            .get_mut(remaining.taken)
            .ok_or_else(Error::usage)?;
        remaining.taken += 1;
        T::from_arg(std::mem::take(value))?.ok_or_else(|| unsuitable(remaining, T::EXPECTED))
    }
}

impl<T: FromArg> Param for Option<T> {
    const LEAST: usize = 0;
    const MOST: usize = 1;

    #[inline]
    fn take(remaining: &mut Remaining) -> Result<Option<T>> {
        match remaining.taken < remaining.args.len() {
            true => T::take(remaining).map(Some),
            false => Ok(None),
        }
    }
}

impl Param for Rest {
    const LEAST: usize = 0;
    const MOST: usize = usize::MAX;

    #[inline]
    fn take(remaining: &mut Remaining) -> Result<Rest> {
        let rest = &mut remaining.args[remaining.taken..];
        Ok(Rest(rest.iter_mut().map(std::mem::take).collect()))
    }
}

/// What a library function may return: nothing, one value, an `Option`, a tuple or `Values`.
/// Results beyond those that the caller wants are dropped.
pub trait IntoResults {
    fn append_to(self, results: &mut Values);
}

impl IntoResults for () {
    #[inline]
    fn append_to(self, _: &mut Values) {}
}

impl IntoResults for Values {
    #[inline]
    fn append_to(self, results: &mut Values) {
        results.extend(self);
    }
}

impl<T: IntoResults> IntoResults for Option<T> {
    #[inline]
    fn append_to(self, results: &mut Values) {
        if let Some(present) = self {
            present.append_to(results);
        }
    }
}

impl<T: Element> IntoResults for Tensor<T> {
    #[inline]
    fn append_to(self, results: &mut Values) {
        results.push(self.into());
    }
}

macro_rules! single_results {
    ($($type:ty),+) => {$(
        impl IntoResults for $type {
            #[inline]
            fn append_to(self, results: &mut Values) {
                results.push(self.into());
            }
        }
    )+};
}

single_results!(
    Value,
    f64,
    bool,
    usize,
    C64,
    String,
    &str,
    Struct,
    StructArray,
    Sparse,
    Handle
);

/// A function with typed parameters. `Shape` only tells the implementations apart.
pub trait Adapter<Shape> {
    fn run(self, call: &mut Call, args: &mut [Value], results: &mut Values) -> Result<()>;
}

/// Marks the functions that take the call's context.
pub struct WithContext;

macro_rules! adapter {
    ($shape:ty, [$($context:ty)?], |$call:ident| [$($passed:expr)?], $($param:ident)*) => {
        impl<Function, Results, $($param: Param),*> Adapter<$shape> for Function
        where
            Function: FnOnce($($context,)? $($param),*) -> Result<Results>,
            Results: IntoResults,
        {
            #[inline]
            #[allow(non_snake_case, unused_mut, unused_variables)]
            fn run(self, $call: &mut Call, args: &mut [Value], results: &mut Values) -> Result<()> {
                let counts = 0 $(+ $param::LEAST)*..=0usize $(.saturating_add($param::MOST))*;
                if !counts.contains(&args.len()) {
                    return Err(Error::usage());
                }
                let mut remaining = Remaining { function: $call.name, args, taken: 0 };
                $(let $param = $param::take(&mut remaining)?;)*
                self($($passed,)? $($param),*)?.append_to(results);
                Ok(())
            }
        }
    };
}

macro_rules! arities {
    ($([$($param:ident)*])+) => {$(
        adapter!(($($param,)*), [], |call| [], $($param)*);
        adapter!((WithContext, ($($param,)*)), [&mut Call], |call| [call], $($param)*);
    )+};
}

arities!([] [A] [A B] [A B C] [A B C D] [A B C D E] [A B C D E F] [A B C D E F G]);

macro_rules! tuple_results {
    ($([$($part:ident)+])+) => {$(
        impl<$($part: IntoResults),+> IntoResults for ($($part,)+) {
            #[inline]
            #[allow(non_snake_case)]
            fn append_to(self, results: &mut Values) {
                let ($($part,)+) = self;
                $($part.append_to(results);)+
            }
        }
    )+};
}

tuple_results!([A B] [A B C] [A B C D] [A B C D E] [A B C D E F]);
