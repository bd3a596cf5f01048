//! Finding where a program spends its time.

use crate::error::Result;
use crate::interp::{Call, Profiler};
use crate::value::{Fields, Struct, StructArray, Tensor, Value};
use crate::{bail, builtins};

fn info(profiler: &Profiler) -> Struct {
    let fields = Fields::from_iter(["FunctionName", "TotalTime", "NumCalls", "IsRecursive"]);
    let rows = profiler.timings().map(|(name, timing)| {
        let values = vec![
            name.into(),
            timing.own.as_secs_f64().into(),
            timing.calls.into(),
            timing.is_recursive.into(),
        ];
        Struct::new(fields.clone(), values)
    });
    let table = StructArray::new(fields.clone(), Tensor::column(rows.collect()));
    [("FunctionTable", Value::from(table))]
        .into_iter()
        .collect()
}

builtins!(
    /// profile on | off | resume | clear
    /// profile report
    /// profile ("report", N)
    /// S = profile ("status" | "info")
    ///
    /// Measure the time spent in each function. "on" starts afresh and "resume" goes on. "report"
    /// shows the N slowest functions, 20 by default. "info" gives a struct whose FunctionTable has
    /// FunctionName, TotalTime (without callees), NumCalls and IsRecursive. Calls that are compiled
    /// or fused into their caller count as its own time.
    /// >> profile on; fliplr (1:3); profile off; disp (profile ("info").FunctionTable(1).FunctionName)
    /// fliplr
    fn profile(call: &mut Call, action: String, rows: Option<usize>) -> Result<Option<Struct>> {
        let profiler = &mut call.interp.profiler;
        match &*action {
            "on" => {
                profiler.clear();
                profiler.resume();
            }
            "resume" => profiler.resume(),
            "off" => profiler.stop(),
            "clear" => profiler.clear(),
            "report" | "viewer" => {
                let report = profiler.report(rows);
                call.print(report)?;
            }
            "info" => return Ok(Some(info(profiler))),
            "status" => {
                let status = if profiler.is_on() { "on" } else { "off" };
                return Ok(Some(
                    [("ProfilerStatus", Value::from(status))]
                        .into_iter()
                        .collect(),
                ));
            }
            _ => bail!("profile: Unrecognized option '{action}'"),
        }
        Ok(None)
    }
);
