//! Rotations about the axes of space.

use crate::builtins;
use crate::error::Result;
use crate::interp::Call;
use crate::value::Tensor;

builtins!(
    /// T = rotx (DEGREES)
    /// T = roty (DEGREES)
    /// T = rotz (DEGREES)
    ///
    /// The matrix that turns a column anticlockwise about the x, y or z axis.
    /// >> rotz (30)(2, 1)
    /// ans = 0.5000
    #[names("rotx", "roty", "rotz")]
    fn rotation(call: &mut Call, degrees: f64) -> Result<Tensor<f64>> {
        let axis = usize::from(call.name.as_bytes()[3] - b'x');
        let (sine, cosine) = (degrees * std::f64::consts::PI / 180.0).sin_cos();
        let about_x = [[1.0, 0.0, 0.0], [0.0, cosine, -sine], [0.0, sine, cosine]];
        Tensor::from_fn(3, 3, |row, col| {
            about_x[(row + 3 - axis) % 3][(col + 3 - axis) % 3]
        })
    }
);
