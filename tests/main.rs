//! The one test binary. `README.md` describes what it runs.

mod cli;
mod examples;
mod figures;
mod golden;
mod support;
mod tiers;

use libtest_mimic::Arguments;

fn main() {
    let trials = [
        golden::trials(),
        examples::trials(),
        cli::trials(),
        tiers::trials(),
        figures::trials(),
    ];
    libtest_mimic::run(
        &Arguments::from_args(),
        trials.into_iter().flatten().collect(),
    )
    .exit();
}
