//! The basic distributions. Each has a stream of its own, seeded separately.

use super::twister::{STATE_LEN, Twister};
use super::variates::{
    SMALL_MEAN, chances_up_to, exponential, gamma, gamma_shrinkage, normal, poisson,
};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::library::arrays::requested_shape;
use crate::value::{Kind, Scalar, Shape, Struct, Tensor, Value};
use crate::{bail, builtins, ensure};

#[derive(Clone, Copy)]
pub enum Stream {
    Uniform,
    Normal,
    Exponential,
    Gamma,
    Poisson,
}

#[derive(Default)]
struct Streams([Option<Twister>; 5]);

impl Stream {
    #[inline]
    pub fn of<'a>(self, call: &'a mut Call) -> &'a mut Twister {
        call.state::<Streams>().0[self as usize].get_or_insert_default()
    }

    fn state(self, call: &mut Call) -> Value {
        Tensor::column(self.of(call).state().map(f64::from).collect()).into()
    }

    fn restore(self, call: &mut Call, state: &Value) -> Result<()> {
        let word = |&x: &f64| if x.is_finite() { u32::from_f64(x) } else { 0 };
        let words: Vec<u32> = state
            .to_tensor::<f64>()?
            .iter()
            .take(STATE_LEN)
            .map(word)
            .collect();
        *self.of(call) = Twister::from_state(&words);
        Ok(())
    }

    /// `rand ("state", ...)` and its kin. `None` if the arguments ask for numbers instead.
    fn control(self, call: &mut Call, args: &[Value]) -> Result<Option<Option<Value>>> {
        let Some(word) = args.first().and_then(Value::as_str) else {
            return Ok(None);
        };
        match (&*word, &args[1..]) {
            ("single" | "double" | "like", _) => return Ok(None),
            ("state" | "twister", []) => return Ok(Some(Some(self.state(call)))),
            ("seed", []) => {
                // One number cannot hold the state, so the stream goes on from a new seed.
                let seed = Value::from((self.of(call).uniform() * f64::from(u32::MAX)).floor());
                return self.restore(call, &seed).map(|()| Some(Some(seed)));
            }
            ("state" | "twister" | "seed", [reset]) if reset.as_bytes() == Some(b"reset") => {
                *self.of(call) = Twister::default()
            }
            ("state" | "twister" | "seed", [state]) => self.restore(call, state)?,
            _ => bail!("{}: unrecognized string argument", call.name),
        }
        Ok(Some(None))
    }
}

/// The sizes before a final class name or `"like", SAMPLE`, and that class.
pub fn sizes_and_class<'a>(who: &str, args: &'a [Value]) -> Result<(&'a [Value], Kind)> {
    let (sizes, class) = match args {
        [sizes @ .., like, sample] if like.as_bytes() == Some(b"like") => {
            (sizes, sample.class_name().into())
        }
        [sizes @ .., class] if let Some(class) = class.as_str() => (sizes, class),
        _ => return Ok((args, Kind::Double)),
    };
    let kind = Kind::from_class_name(&class).filter(|&kind| kind != Kind::Char);
    Ok((
        sizes,
        kind.ok_or_else(|| Error::new(format!("{who}: unrecognized string argument")))?,
    ))
}

/// An array from `draw`, which is given the stream and the element's parameters. Without sizes,
/// it has the shape of the parameters.
pub fn sample<const N: usize>(
    call: &mut Call,
    stream: Stream,
    parameters: [Tensor<f64>; N],
    args: &[Value],
    draw: impl Fn(&mut Twister, [f64; N]) -> f64,
) -> Result<Value> {
    let who = call.name;
    let (sizes, kind) = sizes_and_class(who, args)?;
    ensure!(
        kind.is_float(),
        "{who}: the class must be \"double\" or \"single\""
    );
    let mut shapes = parameters
        .iter()
        .map(Tensor::shape)
        .filter(|shape| !shape.is_scalar());
    let shape = match sizes {
        [] => shapes.next().cloned().unwrap_or(Shape::SCALAR),
        _ => requested_shape(who, sizes)?,
    };
    ensure!(
        shapes.all(|own| *own == shape),
        "{who}: mismatch in argument size"
    );
    let twister = stream.of(call);
    let element = |k: usize| {
        draw(
            twister,
            std::array::from_fn(|n| parameters[n][k.min(parameters[n].len() - 1)]),
        )
    };
    Value::from(Tensor::generate(shape, element)?).cast(kind)
}

#[inline]
fn plain(
    call: &mut Call,
    stream: Stream,
    args: &[Value],
    draw: impl Fn(&mut Twister) -> f64,
) -> Result<Option<Value>> {
    if let [] | [Value::Num(1.0)] | [Value::Num(1.0), Value::Num(1.0)] = args {
        return Ok(Some(draw(stream.of(call)).into()));
    }
    match stream.control(call, args)? {
        Some(answer) => Ok(answer),
        None => sample(call, stream, [], args, |twister, []| draw(twister)).map(Some),
    }
}

fn with_parameter(
    call: &mut Call,
    stream: Stream,
    args: &[Value],
    draw: fn(&mut Twister, f64) -> f64,
) -> Result<Option<Value>> {
    let (parameter, sizes) = args.split_first().ok_or_else(Error::usage)?;
    match stream.control(call, args)? {
        Some(answer) => Ok(answer),
        None => sample(
            call,
            stream,
            [parameter.to_tensor()?],
            sizes,
            |twister, [x]| draw(twister, x),
        )
        .map(Some),
    }
}

builtins!(
    /// X = rand (ROWS, COLS, ..., CLASS)
    /// STATE = rand ("state")
    /// rand ("state", STATE)
    ///
    /// Random numbers spread evenly between 0 and 1. A seed or a saved STATE makes them repeat,
    /// and "reset" makes them unpredictable again. "twister" and "seed" may stand for "state".
    /// >> rand ("state", 42); rand ()
    /// ans = 0.6394
    #[draw(|call| Stream::Uniform.of(call).uniform())]
    fn rand(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        match args.last() {
            Some(last)
                if last.as_bytes() == Some(b"single")
                    || last.kind().is_single() && sizes_and_class("rand", &args)?.1.is_single() =>
            {
                plain(call, Stream::Uniform, &args, Twister::uniform_single)
            }
            _ => plain(call, Stream::Uniform, &args, Twister::uniform),
        }
    }

    /// X = randn (ROWS, COLS, ..., CLASS)
    /// randn ("state", STATE)
    ///
    /// Normal random numbers with mean 0 and variance 1. It is seeded like rand, but separately.
    /// >> randn ("state", 1); randn () < 9
    /// ans = 1
    #[draw(|call| normal(Stream::Normal.of(call)))]
    fn randn(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        plain(call, Stream::Normal, &args, normal)
    }

    /// X = rande (ROWS, COLS, ..., CLASS)
    /// rande ("state", STATE)
    ///
    /// Exponential random numbers with mean 1. It is seeded like rand, but separately.
    /// >> rande () >= 0
    /// ans = 1
    fn rande(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        plain(call, Stream::Exponential, &args, exponential)
    }

    /// X = randg (A, ROWS, COLS, ..., CLASS)
    /// randg ("state", STATE)
    ///
    /// Gamma random numbers with shape A and scale 1. It is seeded like rand, but separately.
    /// >> randg (2) > 0
    /// ans = 1
    fn randg(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        // For one shape below 1, Octave draws all the numbers before it shrinks any.
        let shape = args.first().filter(|arg| !arg.is_char());
        let Some(shape) = shape
            .and_then(Value::as_f64)
            .filter(|&a| 0.0 < a && a < 1.0)
        else {
            return with_parameter(call, Stream::Gamma, &args, gamma);
        };
        let draw = |twister: &mut Twister, []: [f64; 0]| gamma(twister, shape + 1.0);
        let larger = sample(call, Stream::Gamma, [], &args[1..], draw)?;
        let shrink = |twister: &mut Twister, [x]: [f64; 1]| x * gamma_shrinkage(twister, shape);
        sample(
            call,
            Stream::Gamma,
            [larger.into_tensor()?],
            &args[1..],
            shrink,
        )
        .map(Some)
    }

    /// X = randp (MEAN, ROWS, COLS, ..., CLASS)
    /// randp ("state", STATE)
    ///
    /// Poisson random numbers. It is seeded like rand, but separately.
    /// >> randp (0)
    /// ans = 0
    fn randp(call: &mut Call, args: Rest) -> Result<Option<Value>> {
        let mean = args
            .first()
            .filter(|arg| !arg.is_char())
            .and_then(Value::as_f64);
        let Some(mean) = mean.filter(|mean| args.len() > 1 && (0.0..=SMALL_MEAN).contains(mean))
        else {
            return with_parameter(call, Stream::Poisson, &args, poisson);
        };
        let chances: Vec<f64> = chances_up_to(mean).collect();
        let counts = sample(call, Stream::Poisson, [], &args[1..], |twister, []| {
            let drawn = twister.uniform();
            chances.partition_point(|&chance| chance < drawn) as i64 as f64
        })?;
        // For one small mean, Octave fills the array from its end.
        let (kind, mut reversed) = (counts.kind(), counts.into_tensor::<f64>()?);
        reversed.make_mut().reverse();
        Value::from(reversed).cast(kind).map(Some)
    }

    /// rng (SEED)
    /// rng ("default")
    /// rng ("shuffle")
    /// SETTINGS = rng ()
    /// rng (SETTINGS)
    ///
    /// Seed all the random number generators, or save and restore the state of rand and randn.
    /// >> rng (42); rand ()
    /// ans = 0.6394
    fn rng(
        call: &mut Call,
        setting: Option<Value>,
        generator: Option<String>,
    ) -> Result<Option<Struct>> {
        const SAVED: [Stream; 2] = [Stream::Uniform, Stream::Normal];
        ensure!(
            generator.is_none_or(|name| matches!(&*name, "twister" | "v5uniform" | "v5normal")),
            "rng: only the \"twister\" generator is supported"
        );
        let old = (call.nargout > 0 || setting.is_none()).then(|| {
            let states = Tensor::row(SAVED.map(|stream| stream.state(call)).into());
            Struct::from_iter([
                ("Type", Value::text("twister")),
                ("Seed", "Not applicable".into()),
                ("State", states.into()),
            ])
        });
        let seed = match &setting {
            None => return Ok(old),
            Some(Value::Struct(saved)) if let Some(Value::Cell(states)) = saved.get("State") => {
                let mut pairs = SAVED.iter().zip(states.iter());
                return pairs
                    .try_for_each(|(stream, state)| stream.restore(call, state))
                    .map(|()| old);
            }
            Some(word) if word.as_bytes() == Some(b"shuffle") => None,
            Some(word) if word.as_bytes() == Some(b"default") => Some(0),
            Some(seed) => match seed.as_f64() {
                Some(number) if number >= 0.0 && !seed.is_char() => Some(u32::from_f64(number)),
                _ => return Err(Error::usage()),
            },
        };
        call.state::<Streams>()
            .0
            .fill_with(|| seed.map(|seed| Twister::seeded(&[seed])));
        Ok(old)
    }
);
