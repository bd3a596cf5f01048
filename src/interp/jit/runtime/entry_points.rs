//! The functions that compiled code calls. The module above says why they are sound.

use super::{Activation, LEAVE, write_range};
use crate::error::Error;
use crate::interp::builtin::{Call, Request};
use crate::interp::code::Callee;
use crate::interp::jit::binding::{complex_value, scalar_value, with_class, with_variable};
use crate::interp::jit::form::{Class, Form};
use crate::interp::jit::plan::{LibraryCall, field, word, word_of};
use crate::resources::shielded;
use crate::syntax::BinaryOp;
use crate::value::{C64, Index, Range, Scalar, Shape, Structure, Tensor, Value, Values};
use crate::{ops, with_number_type};

pub const COMPLEX_OPERATORS: [BinaryOp; 3] = [BinaryOp::Mul, BinaryOp::Div, BinaryOp::Pow];
/// A statement that draws more random numbers than this is left to the tree-walker.
const MOST_DRAWS: usize = 1 << 16;

/// Copies an array that compiled code describes as address, rows and columns.
///
/// # Safety
/// The address must be that of so many elements of the class.
unsafe fn array_value(class: Class, description: &[u64]) -> Value {
    let shape = Shape::matrix(description[1] as usize, description[2] as usize);
    with_number_type!(class.kind(), |T| {
        // SAFETY: as the caller promises.
        let elements = unsafe { std::slice::from_raw_parts(description[0] as *const T, shape.numel()) };
        match (elements, class) {
            ([only], Class::Double) => Value::Num(only.to_f64()),
            _ => with_class(class, Tensor::new(shape, elements.to_vec())),
        }
    }, _ => Value::empty())
}

impl Activation<'_> {
    #[inline]
    fn record_draw(&mut self, result: Value) {
        self.draws.truncate(self.words[word::DRAWS] as usize);
        self.draws.push(result);
        self.words[word::DRAWS] += 1;
    }

    /// The one result of a library call, unless it fails or would warn.
    fn call_quietly(&mut self, call: &LibraryCall, args: &mut [Value]) -> Option<Value> {
        let mut results = Values::new();
        self.interp.is_speculating = true;
        let request = Request::new(1, self.interp.call_site);
        let outcome: std::result::Result<(), Error> =
            self.interp
                .call_callee(&Callee::Native(call.native), args, request, &mut results);
        self.interp.is_speculating = false;
        outcome.ok().and(results.pop())
    }
}

pub type EntryPoint = unsafe extern "C" fn(*mut u64, usize) -> u64;

/// Defines functions for compiled code to call, with the shared words and one number.
macro_rules! entry_points {
    ($($(#[$doc:meta])* fn $name:ident($activation:ident, $number:pat) $body:block)+) => {$(
        $(#[$doc])*
        ///
        /// # Safety
        /// Only compiled code may call it, with its own words.
        pub unsafe extern "C" fn $name(words: *mut u64, $number: usize) -> u64 {
            // SAFETY: as the caller promises.
            let $activation = unsafe { Activation::of(words) };
            $body
        }
    )+};
}

entry_points! {
    /// Has the tree-walker do a task. Gives its outcome or [`LEAVE`].
    fn run_task(activation, task) {
        activation.run_task(&activation.compiled.tasks[task]).unwrap_or_else(|order| {
            activation.order = Some(order);
            LEAVE
        })
    }

    /// Looks up a computed place, whose subscripts are the arguments.
    fn load_place(activation, var) {
        shielded(|| Ok(activation.load(var))).unwrap_or(false).into()
    }

    /// Stores the scalar in a computed place's words. Gives 0 if the place does not exist.
    fn store_place(activation, var) {
        let binding = activation.binding(var);
        let Form::Scalar { class, whole } = binding.form else { return 0 };
        let value = scalar_value(class, whole, activation.words[word_of(var, field::PAYLOAD)]);
        activation.put(&binding.place, value).into()
    }

    /// Gives a place a new array, which the last three arguments describe.
    fn store_array(activation, var) {
        let binding = activation.binding(var);
        let Form::Array { class, .. } = binding.form else { return 0 };
        // SAFETY: compiled code has just made that array.
        let value = unsafe { array_value(class, &activation.words[word::VARS - 3..]) };
        (activation.put(&binding.place, value) && activation.load(var)).into()
    }

    /// Stores the second argument one past the end of a vector of doubles, which is the first.
    /// Gives 0, with nothing changed, if the place holds no such vector.
    fn push_element(activation, var) {
        let place = &activation.binding(var).place;
        let (position, x) = (activation.words[word::ARGS] as usize, f64::from_bits(activation.words[word::ARGS + 1]));
        let push = |variable: Option<&mut Value>| match place.find_mut(variable?, &[])? {
            Value::Double(vector) if position == vector.len() && position > 1 && vector.shape().is_vector() => {
                let longer = if vector.shape().is_row() { (1, position + 1) } else { (position + 1, 1) };
                vector.regrow(longer.into(), |elements| elements.push(x)).ok()
            }
            short if short.numel() < 2 && short.kind() == crate::value::Kind::Double => {
                short.assign(&[Index::At(position)], Value::Num(x)).ok()
            }
            _ => None,
        };
        let is_pushed = with_variable(activation.interp.slot_mut(place.slot), push).is_some();
        activation.load(var);
        is_pushed.into()
    }

    /// Fills a loop's words with the range `start:step:stop` of the arguments.
    fn start_range(activation, var) {
        let [start, step, stop] = [0, 1, 2].map(|k| f64::from_bits(activation.words[word::ARGS + k]));
        write_range(activation.words, var, &Range::new(start, step, stop), 0);
        0
    }

    /// Calls a library function. The arguments describe each operand and then the room for the
    /// result, by address, rows and columns. Gives 0 if the result does not fit.
    fn call_library(activation, call) {
        let call = &activation.compiled.library_calls[call];
        let mut descriptions = activation.words[word::ARGS..word::VARS].chunks(3);
        // SAFETY: compiled code describes arrays that it holds.
        let arg = |(&class, description)| unsafe { array_value(class, description) };
        let mut args: Values = call.args.iter().zip(descriptions.by_ref()).map(arg).collect();
        let Some(&[address, rows, cols]) = descriptions.next() else { return 0 };
        let drawn = activation.words[word::DRAWS] as usize;
        if call.is_draw && drawn >= MOST_DRAWS {
            return 0;
        }
        let Some(result) = activation.call_quietly(call, &mut args) else { return 0 };
        let fits = Class::of(&result) == Some(call.result)
            && result.shape() == Shape::matrix(rows as usize, cols as usize)
            && result.structure() == Structure::Full;
        // SAFETY: compiled code has made room for a result of that class and size.
        let is_stored = fits && match &result {
            Value::Num(x) => unsafe { (address as *mut f64).write(*x); true },
            Value::Bool(x) => unsafe { (address as *mut bool).write(*x); true },
            Value::Double(xs) => unsafe { (address as *mut f64).copy_from_nonoverlapping(xs.as_ptr(), xs.len()); true },
            _ => false,
        };
        if call.is_draw {
            activation.record_draw(result);
        }
        is_stored.into()
    }

    /// Applies one of [`COMPLEX_OPERATORS`] to the two numbers in the arguments. Leaves the
    /// result in their place, or gives 0.
    fn operate_complex(activation, operation) {
        let parts = &mut activation.words[word::ARGS..][..4];
        let [a, b] = [0, 2].map(|k| C64::new(f64::from_bits(parts[k]), f64::from_bits(parts[k + 1])));
        let Some(z) = ops::complex_scalar(COMPLEX_OPERATORS[operation], a, b) else { return 0 };
        parts[..2].copy_from_slice(&[z.re.to_bits(), z.im.to_bits()]);
        1
    }

    /// Calls a library function on the complex number in the arguments, and leaves its result in
    /// that place. Gives 0 if that is no number.
    fn call_complex(activation, call) {
        let call = &activation.compiled.library_calls[call];
        let mut args = [complex_value(activation.words[word::ARGS], activation.words[word::ARGS + 1])];
        let Some(z) = activation.call_quietly(call, &mut args).and_then(|result| result.as_c64()) else { return 0 };
        activation.words[word::ARGS..][..2].copy_from_slice(&[z.re.to_bits(), z.im.to_bits()]);
        1
    }

    /// Draws one number with a call that has no arguments, and leaves it as the first argument.
    fn draw_number(activation, call) {
        let drawn = activation.words[word::DRAWS] as usize;
        let native = activation.compiled.library_calls[call].native;
        // Numbers that wait to be replayed are the tree-walker's to hand out.
        let is_fresh = activation.interp.replayed_draws.is_empty();
        let (Some(draw), ..MOST_DRAWS, true) = (native.builtin.draw, drawn, is_fresh) else { return 0 };
        let x = draw(&mut Call { interp: activation.interp, name: native.name, nargout: 1, targets: &[] });
        if let Some(Value::Num(older)) = activation.draws.get_mut(drawn) {
            *older = x;
            activation.words[word::DRAWS] += 1;
        } else {
            activation.record_draw(Value::Num(x));
        }
        activation.words[word::ARGS] = x.to_bits();
        1
    }

    /// The tree-walker is about to repeat the statement, and must draw the same random numbers.
    fn replay_draws(activation, _) {
        let drawn = activation.words[word::DRAWS] as usize;
        for draw in activation.draws.drain(..).take(drawn).rev() {
            activation.interp.replayed_draws.push_front(draw);
        }
        0
    }
}

/// Compiled code calls scalar kernels through these, because Rust's own calling convention is
/// not specified.
#[expect(
    improper_ctypes_definitions,
    reason = "the function is only passed back"
)]
pub mod kernels {
    pub extern "C" fn unary(x: f64, kernel: fn(f64) -> f64) -> f64 {
        kernel(x)
    }

    pub extern "C" fn binary(x: f64, y: f64, kernel: fn(f64, f64) -> f64) -> f64 {
        kernel(x, y)
    }

    pub extern "C" fn predicate(x: f64, kernel: fn(f64) -> bool) -> u8 {
        kernel(x).into()
    }
}
