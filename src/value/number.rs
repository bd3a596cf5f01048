//! The element types of numeric, logical and char arrays, and conversion between them.

use bytemuck::Zeroable;
use num_complex::Complex;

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

macro_rules! integers {
    ($($type:ty),+) => {$(
        impl Scalar for $type {
            #[inline]
            fn from_f64(x: f64) -> Self {
                // The cast truncates, so adding just under a half rounds, without a library call.
                (x + 0.499_999_999_999_999_94_f64.copysign(x)) as $type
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
}
