//! Normal and exponential numbers by Marsaglia and Tsang's ziggurat, gamma numbers by their
//! squeeze, and Poisson numbers. The use of the random bits was found by matching Octave's output,
//! so that seeded programs agree.

use std::sync::LazyLock;

use rand_distr::{Distribution, Poisson};

use super::twister::{TWO_TO_53, Twister};

#[derive(Clone, Copy, Default)]
struct Layer {
    /// The layer's width for each unit of a 53-bit number.
    scale: f64,
    /// Up to here the layer lies wholly under the curve.
    inside: f64,
    height: f64,
}

/// Layers of equal area from the peak downwards, except that the first is the base with the tail.
struct Ziggurat([Layer; 256]);

impl Ziggurat {
    fn new(mut width: f64, area: f64, curve: fn(f64) -> f64, inverse: fn(f64) -> f64) -> Ziggurat {
        let mut layers = [Layer::default(); 256];
        layers[0] = Layer {
            scale: area / curve(width) / TWO_TO_53,
            inside: width,
            height: 1.0,
        };
        for k in (1..256).rev() {
            let inside = if k == 1 {
                0.0
            } else {
                inverse(area / width + curve(width))
            };
            layers[k] = Layer {
                scale: width / TWO_TO_53,
                inside,
                height: curve(width),
            };
            width = inside;
        }
        Ziggurat(layers)
    }

    /// The point that 53 bits choose, or `None` if it is above the curve. `tail` draws beyond the base.
    #[inline(always)]
    fn attempt(
        &self,
        twister: &mut Twister,
        bits: i64,
        curve: fn(f64) -> f64,
        tail: impl Fn(&mut Twister) -> f64,
    ) -> Option<f64> {
        let number = bits as usize & 255;
        let layer = &self.0[number];
        let x = bits as f64 * layer.scale;
        if x < layer.inside {
            return Some(x);
        }
        let Some(above) = number.checked_sub(1) else {
            return Some(tail(twister));
        };
        ((self.0[above].height - layer.height) * twister.uniform() + layer.height < curve(x))
            .then_some(x)
    }
}

const NORMAL_TAIL: f64 = 3.654_152_885_361_009;
const EXPONENTIAL_TAIL: f64 = 7.697_117_470_131_05;

fn bell(x: f64) -> f64 {
    (-0.5 * x * x).exp()
}

fn decay(x: f64) -> f64 {
    (-x).exp()
}

#[cold]
fn normal_tail(twister: &mut Twister) -> f64 {
    loop {
        let (x, y) = (
            -twister.uniform().ln() / NORMAL_TAIL,
            -twister.uniform().ln(),
        );
        if y + y > x * x {
            return NORMAL_TAIL + x;
        }
    }
}

#[inline]
pub fn normal(twister: &mut Twister) -> f64 {
    static LAYERS: LazyLock<Ziggurat> = LazyLock::new(|| {
        Ziggurat::new(NORMAL_TAIL, 0.004_928_673_233_99, bell, |y| {
            (-2.0 * y.ln()).sqrt()
        })
    });
    loop {
        let [low, high] = twister.pair();
        let bits = (i64::from(high & 0x3F_FFFF) << 32 | i64::from(low)) >> 1;
        if let Some(size) = LAYERS.attempt(twister, bits, bell, normal_tail) {
            let sign = if size >= NORMAL_TAIL { low >> 9 } else { low };
            return f64::from_bits(size.to_bits() | u64::from(sign) << 63);
        }
    }
}

#[inline]
pub fn exponential(twister: &mut Twister) -> f64 {
    static LAYERS: LazyLock<Ziggurat> = LazyLock::new(|| {
        Ziggurat::new(EXPONENTIAL_TAIL, 0.003_949_659_822_581_557, decay, |y| {
            -y.ln()
        })
    });
    let tail = |twister: &mut Twister| EXPONENTIAL_TAIL - twister.uniform().ln();
    loop {
        let [low, high] = twister.pair();
        let bits = i64::from(high & 0x1F_FFFF) << 32 | i64::from(low);
        if let Some(x) = LAYERS.attempt(twister, bits, decay, tail) {
            return x;
        }
    }
}

/// The factor that turns a gamma number of `shape + 1` into one of `shape`.
pub fn gamma_shrinkage(twister: &mut Twister, shape: f64) -> f64 {
    decay(exponential(twister) / shape)
}

pub fn gamma(twister: &mut Twister, shape: f64) -> f64 {
    if !shape.is_finite() || shape <= 0.0 {
        return f64::NAN;
    }
    if shape < 1.0 {
        return gamma(twister, shape + 1.0) * gamma_shrinkage(twister, shape);
    }
    let center = shape - 1.0 / 3.0;
    let spread = (9.0 * center).sqrt().recip();
    loop {
        let x = normal(twister);
        let cube = (1.0 + spread * x).powi(3);
        if cube <= 0.0 {
            continue;
        }
        let (chance, square) = (twister.uniform(), x * x);
        if chance < 1.0 - 0.0331 * square * square
            || chance.ln() < square / 2.0 + center * (1.0 - cube + cube.ln())
        {
            return center * cube;
        }
    }
}

/// Up to this mean, a Poisson number is read off its cumulative distribution.
pub const SMALL_MEAN: f64 = 10.0;

/// The chances of at most 0, 1, 2 and so on, for as long as they grow.
pub fn chances_up_to(mean: f64) -> impl Iterator<Item = f64> {
    let (mut chance, mut total) = (decay(mean), 0.0);
    (1u32..).map_while(move |next| {
        let grows = chance > f64::EPSILON / 16.0;
        (total, chance) = (total + chance, chance * (mean / f64::from(next)));
        grows.then_some(total)
    })
}

pub fn poisson(twister: &mut Twister, mean: f64) -> f64 {
    if (0.0..=SMALL_MEAN).contains(&mean) {
        let drawn = twister.uniform();
        return chances_up_to(mean)
            .take_while(|&chance| chance < drawn)
            .count() as f64;
    }
    match Poisson::new(mean) {
        Ok(poisson) => poisson.sample(twister),
        Err(_) if mean > 0.0 && mean.is_finite() => (mean + mean.sqrt() * normal(twister)).round(),
        Err(_) => f64::NAN,
    }
}
