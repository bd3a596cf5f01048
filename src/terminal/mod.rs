//! The command line and the interactive prompt.

mod cli;
mod console;
mod figures;
mod repl;

pub use cli::main;
