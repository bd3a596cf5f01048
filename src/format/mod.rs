//! Values as text: automatic display and `printf` templates.

mod display;
mod field;
mod printf;
pub mod rational;
mod style;

pub use display::{disp, display};
pub use printf::{printf, printf_value, template_of};
pub use style::Style;
