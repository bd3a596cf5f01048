//! The one test binary. `README.md` describes what it runs.

mod cli;
mod diagnostics;
mod examples;
mod figures;
mod fuzz;
mod golden;
mod limits;
mod prompt;
mod properties;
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
        limits::trials(),
        properties::trials(),
        fuzz::trials(),
    ];
    libtest_mimic::run(
        &Arguments::from_args(),
        trials.into_iter().flatten().collect(),
    )
    .exit();
}
