//! Values as text: automatic display, `printf` templates and the digits of numbers.

pub mod digits;
mod display;
mod field;
mod printf;
pub mod rational;
mod style;

pub use display::{disp, display};
pub use printf::{printf, printf_value, template_of};
pub use style::Style;
