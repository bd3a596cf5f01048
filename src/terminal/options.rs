//! The options of the command line.

use std::path::PathBuf;

use clap::{ArgAction, Parser};

use crate::interp::Tier;
use crate::plot::Format;

/// Runs GNU Octave programs, fast. With no file, it reads code from standard input.
#[derive(Debug, Parser)]
#[command(
    name = "mini-octave",
    version,
    disable_version_flag = true,
    args_override_self = true
)]
#[command(
    after_help = "Octave's -q, -f, -W, --no-gui, --norc, --no-init-file and the like are accepted; there is no window or start-up file."
)]
pub struct Options {
    /// Run CODE
    #[arg(long, short, value_name = "CODE", allow_hyphen_values = true)]
    pub eval: Vec<String>,

    /// Go on to the prompt afterwards
    #[arg(long)]
    pub persist: bool,

    /// Go on after an error, even if standard input is not a terminal
    #[arg(long, short)]
    pub interactive: bool,

    /// Search DIR for functions and data; several are separated by colons
    #[arg(long, short, value_name = "DIR", value_delimiter = ':')]
    pub path: Vec<String>,

    /// Report the syntax errors of each FILE, and run nothing
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["eval", "program"])]
    pub check: Vec<PathBuf>,

    /// Show the time spent in each function at the end
    #[arg(long)]
    pub profile: bool,

    /// Save each figure in DIR before it is cleared, replaced or closed, and at exit
    #[arg(long, value_name = "DIR")]
    pub figures: Option<PathBuf>,

    /// The format of those files: png, svg, pdf, jpg or eps
    #[arg(
        long,
        value_name = "FORMAT",
        default_value = "png",
        requires = "figures"
    )]
    #[arg(value_parser = |name: &str| Format::named(name).ok_or("it must be png, svg, pdf, jpg or eps"))]
    pub figure_format: Format,

    /// Run everything in the tree-walker
    #[arg(long)]
    pub no_jit: bool,

    /// When to compile to machine code
    #[arg(long, value_enum, default_value_t, hide = true)]
    pub jit: Tier,

    /// Neither read nor save the prompt's history
    #[arg(long, short = 'H')]
    pub no_history: bool,

    /// Register this program as a Jupyter kernel for the current user
    #[arg(long, exclusive = true)]
    pub install_kernel: bool,

    /// Serve a notebook, as its connection file says
    #[arg(long, value_name = "FILE", hide = true)]
    pub kernel: Option<PathBuf>,

    /// Print version
    #[arg(long, short, action = ArgAction::Version)]
    version: (),

    /// There is no window and no start-up file to switch off.
    #[arg(long, short = 'q', hide = true, short_aliases = ['f', 'G', 'W'], aliases = [
        "silent", "no-gui", "no-gui-libs", "no-window-system", "norc", "no-init-all", "no-init-file",
        "no-init-user", "no-init-site", "no-site-file", "line-editing", "no-line-editing",
    ])]
    pub quiet: bool,

    /// A script, and the arguments that it finds in `argv ()`
    #[arg(value_name = "FILE [ARGS]", trailing_var_arg = true)]
    pub program: Vec<String>,
}
