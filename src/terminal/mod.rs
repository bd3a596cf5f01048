//! The command line and the interactive prompt.

mod cli;
mod console;
mod editing;
mod figures;
mod keyboard;
mod options;
mod repl;

pub use cli::main;
