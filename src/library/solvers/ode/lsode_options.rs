//! The settings of `lsode`.

use crate::error::{Result, Warn};
use crate::interp::{Call, convert_arg};
use crate::value::{Tensor, Value};
use crate::{builtins, ensure};

const NAMES: [&str; 8] = [
    "absolute tolerance",
    "relative tolerance",
    "integration method",
    "initial step size",
    "maximum order",
    "maximum step size",
    "minimum step size",
    "step limit",
];

/// In the order of [`NAMES`].
pub struct Settings([Value; 8]);

impl Default for Settings {
    fn default() -> Settings {
        let tolerance = f64::EPSILON.sqrt();
        let mut values = [tolerance, tolerance, 0.0, -1.0, -1.0, -1.0, 0.0, 1e5].map(Value::from);
        values[2] = "stiff".into();
        Settings(values)
    }
}

impl Settings {
    fn positive(&self, position: usize) -> Option<f64> {
        self.0[position].as_f64().filter(|&x| x > 0.0)
    }

    pub fn absolute_tolerances(&self) -> Result<Tensor<f64>> {
        self.0[0].to_tensor()
    }

    pub fn relative_tolerance(&self) -> f64 {
        self.positive(1).unwrap_or_default()
    }

    pub fn first_step(&self) -> Option<f64> {
        self.positive(3)
    }

    pub fn longest_step(&self) -> Option<f64> {
        self.positive(5)
    }
}

fn abbreviates(short: &str, name: &str) -> bool {
    let mut words = name.split(' ');
    let begins = |part: &str| words.next().is_some_and(|word| word.starts_with(part));
    short.split_whitespace().all(begins)
}

builtins!(
    /// VALUE = lsode_options (NAME)
    /// lsode_options (NAME, VALUE)
    ///
    /// Read or set an option of lsode: "absolute tolerance", "relative tolerance", "initial step
    /// size" or "maximum step size". Each word may be cut short. "integration method", "maximum
    /// order", "minimum step size" and "step limit" are kept, but lsode chooses these for itself.
    /// >> lsode_options ("rel", 1e-4); lsode_options ("relative tolerance")
    /// ans = 1.0000e-04
    fn lsode_options(call: &mut Call, name: String, value: Option<Value>) -> Result<Option<Value>> {
        let short = name.to_lowercase();
        let Some(position) = NAMES.iter().position(|name| abbreviates(&short, name)) else {
            call.warn("", &format!("lsode_options: no match for `{name}'"))?;
            return Ok(None);
        };
        let setting = &mut call.state::<Settings>().0[position];
        let Some(value) = value else {
            return Ok(Some(setting.clone()));
        };
        if setting.is_char() {
            *setting = convert_arg::<String>("lsode_options", &name, value)?.into();
            return Ok(None);
        }
        let numbers: Tensor<f64> = convert_arg("lsode_options", &name, value)?;
        ensure!(
            numbers.len() == 1 || position == 0 && !numbers.is_empty(),
            "lsode_options: {name} must be a scalar"
        );
        *setting = numbers.into();
        Ok(None)
    }
);
