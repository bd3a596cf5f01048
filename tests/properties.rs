//! The programs in `properties/` check a law on seeded random values, and print how often it held.
//! `PROPERTY_CASES=5000 PROPERTY_SEED=1` runs more than the quick sample.

use libtest_mimic::Trial;

use crate::support::{project_path, run_with, setting};

pub fn trials() -> Vec<Trial> {
    let trial = |name: &'static str| {
        Trial::test(format!("property/{name}"), move || {
            let (seed, cases) = (setting("PROPERTY_SEED", 0), setting("PROPERTY_CASES", 150));
            let folder = project_path("tests/properties");
            let code = format!(
                "rand('state', {seed}); randn('state', {seed}); held = 0;
                 while held < {cases}, {name}(); held++; end, disp(held)"
            );
            let args = ["--path", &folder.to_string_lossy(), "--eval", &code];
            run_with(&[], &args, "").expect(&format!("{cases}\n"))
        })
    };
    [
        "save_then_load",
        "handle_text_parses_back",
        "factors_multiply_back",
    ]
    .map(trial)
    .into()
}
