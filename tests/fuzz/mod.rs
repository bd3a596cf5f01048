//! Seeded fuzzers: bad input may give an error, but never a panic, an abort or a hang.
//! Each tries a quick sample; `FUZZ_SECONDS=600 FUZZ_SEED=1` keeps it going on other inputs.

mod calls;
mod files;
mod mutate;
mod sandbox;
mod source;
mod templates;

use std::time::{Duration, Instant};

use libtest_mimic::{Failed, Trial};

use crate::support::{Random, setting};

/// What a fuzzer has seen so far.
#[derive(Default)]
struct Tally {
    inputs: usize,
    /// The inputs that gave no error. Without any, the fuzzer tests only the first check.
    accepted: usize,
    findings: Vec<String>,
}

const MOST_FINDINGS: usize = 200;

fn duration() -> Duration {
    Duration::from_secs(setting("FUZZ_SECONDS", 0))
}

/// Runs `round` once, and then until the time is up.
fn campaign(mut round: impl FnMut(&mut Random, &mut Tally)) -> Result<(), Failed> {
    let (start, mut tally) = (Instant::now(), Tally::default());
    let mut random = Random::new(setting("FUZZ_SEED", 0));
    round(&mut random, &mut tally);
    while start.elapsed() < duration() && tally.findings.len() < MOST_FINDINGS {
        round(&mut random, &mut tally);
    }
    let summary = format!("{} inputs, {} accepted", tally.inputs, tally.accepted);
    if !tally.findings.is_empty() || tally.accepted == 0 {
        return Err(format!("{summary}\n{}", tally.findings.join("\n")).into());
    }
    if !duration().is_zero() {
        println!("{summary} in {} s", start.elapsed().as_secs());
    }
    Ok(())
}

pub fn trials() -> Vec<Trial> {
    use files::{json_and_media, saved_files, tables};
    use source::source_text;
    use templates::{patterns, templates};
    let mut trials = crate::trials_of!(
        "fuzz": source_text, templates, patterns, tables, saved_files, json_and_media
    );
    trials.extend(calls::trials());
    trials
}
