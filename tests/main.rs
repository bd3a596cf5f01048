//! The one test binary. `README.md` describes what it runs.

mod cli;
mod diagnostics;
mod examples;
mod figures;
mod golden;
mod prompt;
mod support;
mod tiers;
mod tools;

use libtest_mimic::Arguments;

fn main() {
    let trials = [
        golden::trials(),
        examples::trials(),
        cli::trials(),
        diagnostics::trials(),
        prompt::trials(),
        tools::trials(),
        tiers::trials(),
        figures::trials(),
    ];
    libtest_mimic::run(
        &Arguments::from_args(),
        trials.into_iter().flatten().collect(),
    )
    .exit();
}
