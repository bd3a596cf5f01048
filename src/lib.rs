//! An interpreter for GNU Octave programs.
//!
//! The modules are layers: each uses only those listed before it in `docs/architecture.md`.
//!
//! # Embedding
//!
//! An [`Interpreter`](interp::Interpreter) is handed a library of functions and a
//! [`Host`](interp::Host), which takes its output and gives it input.
//!
//! ```
//! use mini_octave::interp::{Interpreter, Recorder, Stream};
//! use mini_octave::library::LIBRARY;
//! use mini_octave::value::Tensor;
//!
//! let output = Recorder::default();
//! let mut octave = Interpreter::new(LIBRARY, Box::new(output.clone()));
//!
//! octave.set_variable("b", Tensor::column(vec![2.0, 8.0]).into());
//! octave.run_text("x = [2 0; 0 4] \\ b; printf('%g ', x)")?;
//! assert_eq!(output.take(Stream::Output), b"1 2 ");
//!
//! let x = octave.variable("x").expect("the code has set it");
//! let total = octave.call1(&"sum".into(), &mut [x])?;
//! assert_eq!(total.as_f64(), Some(3.0));
//!
//! let error = octave.run_text("x(3)").unwrap_err();
//! assert_eq!(error.identifier, "Octave:index-out-of-bounds");
//! # Ok::<(), mini_octave::error::Error>(())
//! ```
//!
//! An interpreter stays on the thread that made it. For deeply recursive programs, give that thread
//! a stack of [`STACK_SIZE`](interp::STACK_SIZE) bytes. Any thread can stop the running code with
//! [`interrupt_flag`](interp::Interpreter::interrupt_flag).

pub mod datafile;
pub mod diagnostic;
pub mod error;
pub mod format;
pub mod interp;
pub mod library;
pub mod linalg;
pub mod notebook;
pub mod ops;
pub mod plot;
pub mod resources;
pub mod syntax;
pub mod terminal;
pub mod text;
pub mod value;
