//! The binary's interfaces.

use libtest_mimic::{Failed, Trial};

use crate::support::run_with;

fn eval_runs_code() -> Result<(), Failed> {
    run_with(&[], &["--eval", "x = 1 + 2"], "").expect("x = 3\n")
}

pub fn trials() -> Vec<Trial> {
    vec![Trial::test("cli/eval-runs-code", eval_runs_code)]
}
