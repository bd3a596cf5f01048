//! The element types of numeric, logical and char arrays, and conversion between them.

use bytemuck::Zeroable;
use num_complex::Complex;

use super::Tensor;
use super::parallel::{PIECE, produce, vectorized};
use crate::error::Result;

pub type C64 = Complex<f64>;
pub type C32 = Complex<f32>;

/// Octave's "missing value": a NaN with a payload that arithmetic carries along.
pub const NA: f64 = f64::from_bits(0x7FF8_40F4_4000_0000);

pub fn is_na(x: f64) -> bool {
    x.abs().to_bits() == NA.to_bits()
}

/// Conversion to an integer rounds to nearest and saturates; NaN gives 0.
pub trait Scalar:
    Copy + Default + PartialEq + Zeroable + Send + Sync + std::fmt::Debug + 'static
{
    fn from_f64(x: f64) -> Self;

    /// The real part.
    fn to_f64(self) -> f64;

    #[inline]
    fn from_c64(z: C64) -> Self {
        Self::from_f64(z.re)
    }

    #[inline]
    fn to_c64(self) -> C64 {
        C64::new(self.to_f64(), 0.0)
    }

    /// With [`Scalar::to_i128`], the route that keeps every bit of a 64-bit integer.
    #[inline]
    fn from_i128(n: i128) -> Self {
        Self::from_f64(n as f64)
    }

    #[inline]
    fn to_i128(self) -> i128 {
        self.to_f64().round() as i128
    }

    #[inline]
    fn is_zero_value(self) -> bool {
        self == Self::default()
    }

    #[inline]
    fn is_nan_value(self) -> bool {
        self.to_c64().is_nan()
    }
}

macro_rules! floats {
    ($($type:ty),+) => {$(
        impl Scalar for $type {
            #[inline]
            fn from_f64(x: f64) -> Self {
                x as $type
            }
            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }
        }

        impl Scalar for Complex<$type> {
            #[inline]
            fn from_f64(x: f64) -> Self {
                Complex::new(x as $type, 0.0)
            }
            #[inline]
            fn to_f64(self) -> f64 {
                self.re.into()
            }
            #[inline]
            fn from_c64(z: C64) -> Self {
                Complex::new(z.re as $type, z.im as $type)
            }
            #[inline]
            fn to_c64(self) -> C64 {
                C64::new(self.re.into(), self.im.into())
            }
        }
    )+};
}

/// The nearest whole number between limits of at most 32 bits, in the low bits of the result.
/// Unlike a saturating cast, this becomes vector instructions.
#[inline(always)]
fn rounded_within(x: f64, least: f64, most: f64) -> u64 {
    // Beside this, the last place of a double is the units.
    const SHIFT: f64 = (3u64 << 51) as f64;
    let x = if x.is_nan() {
        0.0
    } else {
        x.clamp(least, most)
    };
    // Setting the last bit moves halves away from zero, and nothing else past a half.
    (f64::from_bits(x.to_bits() | 1) + SHIFT).to_bits()
}

macro_rules! integers {
    ($($type:ty),+) => {$(
        impl Scalar for $type {
            #[inline]
            fn from_f64(x: f64) -> Self {
                if <$type>::BITS == 64 {
                    // The cast truncates, so adding just under a half rounds, without a library call.
                    return (x + 0.499_999_999_999_999_94_f64.copysign(x)) as $type;
                }
                rounded_within(x, <$type>::MIN as f64, <$type>::MAX as f64) as $type
            }
            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
            #[inline]
            fn from_i128(n: i128) -> Self {
                n.clamp(<$type>::MIN.into(), <$type>::MAX.into()) as $type
            }
            #[inline]
            fn to_i128(self) -> i128 {
                self.into()
            }
        }
    )+};
}

floats!(f64, f32);
integers!(i8, i16, i32, i64, u8, u16, u32, u64);

impl Scalar for bool {
    #[inline]
    fn from_f64(x: f64) -> Self {
        x != 0.0
    }

    #[inline]
    fn to_f64(self) -> f64 {
        u8::from(self).into()
    }

    #[inline]
    fn from_c64(z: C64) -> Self {
        !z.is_zero_value()
    }

    #[inline]
    fn to_i128(self) -> i128 {
        self.into()
    }
}

impl<A: Copy + Sync> Tensor<A> {
    /// `f` of each element, with vector instructions and on all cores.
    pub fn map_fast<O: Copy + Send>(&self, f: impl Fn(A) -> O + Sync + Copy) -> Result<Tensor<O>> {
        let source: &[A] = self;
        let elements = produce(source.len(), PIECE, &|at, out| {
            vectorized(
                #[inline(always)]
                || out.map(&source[at], f),
            );
        })?;
        Ok(Tensor::new(self.shape(), elements))
    }

    /// The same for a function that takes as long as a sine does.
    pub fn map_costly<O: Copy + Send>(&self, f: impl Fn(A) -> O + Sync) -> Result<Tensor<O>> {
        let source: &[A] = self;
        let elements = produce(source.len(), PIECE / 16, &|at, out| {
            out.map(&source[at], &f)
        })?;
        Ok(Tensor::new(self.shape(), elements))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conversion_to_an_integer_rounds_and_saturates() {
        let halves = [
            0.0,
            0.5,
            1.5,
            2.5,
            127.5,
            255.5,
            2147483646.5,
            4294967294.5,
            1e300,
        ];
        let near = halves
            .into_iter()
            .flat_map(|x: f64| [x.next_down(), x, x.next_up()]);
        for x in near.chain([f64::NAN, f64::INFINITY]).flat_map(|x| [x, -x]) {
            assert_eq!(i8::from_f64(x), x.round() as i8, "{x}");
            assert_eq!(u8::from_f64(x), x.round() as u8, "{x}");
            assert_eq!(i32::from_f64(x), x.round() as i32, "{x}");
            assert_eq!(u32::from_f64(x), x.round() as u32, "{x}");
        }
    }
}
