//! The time spent in each function.

use std::time::{Duration, Instant};

use indexmap::IndexMap;

use super::Interpreter;
use super::code::{Callee, Code, Role};
use crate::error::Result;

/// The row for the code that was running when profiling began.
const OUTSIDE: &str = "(outside functions)";

const USUAL_ROWS: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Timing {
    pub calls: usize,
    /// Without the functions that it called.
    pub own: Duration,
    pub total: Duration,
    pub is_recursive: bool,
    running: usize,
}

#[derive(Debug, Default)]
pub struct Profiler {
    /// When it was last switched on; `None` while it is off.
    since: Option<Instant>,
    /// How long it was on before that.
    elapsed: Duration,
    timings: IndexMap<String, Timing>,
    /// The time that the running call has spent in other calls.
    in_callees: Duration,
}

impl Profiler {
    #[inline]
    pub fn is_on(&self) -> bool {
        self.since.is_some()
    }

    pub fn resume(&mut self) {
        self.since.get_or_insert_with(Instant::now);
    }

    pub fn stop(&mut self) {
        self.elapsed = self.time_on();
        self.since = None;
    }

    pub fn clear(&mut self) {
        *self = Profiler {
            since: self.since.map(|_| Instant::now()),
            ..Profiler::default()
        };
    }

    fn time_on(&self) -> Duration {
        self.elapsed + self.since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// The functions whose calls have ended, in the order of their first calls.
    pub fn timings(&self) -> impl Iterator<Item = (&str, &Timing)> {
        let all = self.timings.iter().map(|(name, timing)| (&**name, timing));
        all.filter(|(_, timing)| timing.calls > 0)
    }

    /// A table of the `most` slowest functions.
    pub fn report(&self, most: Option<usize>) -> String {
        let whole = self.time_on();
        let outside = Timing {
            own: whole.saturating_sub(self.timings().map(|(_, timing)| timing.own).sum()),
            total: whole,
            calls: 1,
            ..Timing::default()
        };
        let mut rows: Vec<_> = self.timings().chain([(OUTSIDE, &outside)]).collect();
        rows.sort_by_key(|(_, timing)| std::cmp::Reverse(timing.own));
        let mut text = String::from("   Own (s)  Own (%)  Total (s)       Calls  Function\n");
        for (name, timing) in rows.into_iter().take(most.unwrap_or(USUAL_ROWS)) {
            let (own, total) = (timing.own.as_secs_f64(), timing.total.as_secs_f64());
            let share = 100.0 * own / whole.as_secs_f64().max(f64::MIN_POSITIVE);
            text += &format!(
                "{own:10.4} {share:8.1} {total:10.4} {:11}  {name}\n",
                timing.calls
            );
        }
        text + "Calls that were compiled or fused into their caller count as its own time.\n"
    }
}

pub(super) fn name_of_code(code: &Code) -> String {
    let (line, _) = code
        .source
        .position(code.body.first().map_or(code.header, |first| first.span));
    match (
        code.role,
        code.source
            .path
            .as_deref()
            .and_then(|path| path.file_name()),
    ) {
        (Role::Lambda, Some(file)) => format!("{} at {}:{line}", code.title(), file.display()),
        _ => code.title().into(),
    }
}

pub(super) fn name_of(callee: &Callee) -> String {
    match callee {
        Callee::Native(native) => native.name.to_string(),
        Callee::User(code) | Callee::Closure(code, _) => code.title().into(),
    }
}

impl Interpreter {
    /// Makes a call and books its time under `name`.
    #[cold]
    pub(super) fn timed(
        &mut self,
        name: String,
        call: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let timing = self.profiler.timings.entry(name.clone()).or_default();
        timing.is_recursive |= timing.running > 0;
        timing.running += 1;
        let before = std::mem::take(&mut self.profiler.in_callees);
        let start = Instant::now();
        let outcome = call(self);
        let (spent, profiler) = (start.elapsed(), &mut self.profiler);
        let inner = std::mem::replace(&mut profiler.in_callees, before + spent);
        // The call may have cleared the profile.
        if let Some(timing) = profiler.timings.get_mut(&name) {
            timing.running = timing.running.saturating_sub(1);
            timing.calls += 1;
            timing.own += spent.saturating_sub(inner);
            if timing.running == 0 {
                timing.total += spent;
            }
        }
        outcome
    }
}
