//! What time it is, and how long something took.

use std::time::{SystemTime, UNIX_EPOCH};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use super::calendar::Moment;
use super::template::{NUMBERED, Template};
use crate::error::{Error, Result};
use crate::format::printf;
use crate::interp::Call;
use crate::value::{Tensor, Value};
use crate::{bail, builtins};

/// When `tic` was last called without an output, in microseconds.
#[derive(Default)]
struct Timer(Option<u64>);

fn microseconds() -> u64 {
    let elapsed = SystemTime::now().duration_since(UNIX_EPOCH);
    elapsed.unwrap_or_default().as_micros() as u64
}

builtins!(
    /// tic
    /// ID = tic
    ///
    /// Start the timer that toc reads, or give a timer of its own.
    /// >> class (tic)
    /// ans = uint64
    fn tic(call: &mut Call) -> Result<Option<Tensor<u64>>> {
        if call.nargout > 0 {
            return Ok(Some(Tensor::scalar(microseconds())));
        }
        call.state::<Timer>().0 = Some(microseconds());
        Ok(None)
    }

    /// toc
    /// SECONDS = toc (ID)
    ///
    /// Show or give the seconds since tic.
    /// >> tic; toc < 60
    /// ans = 1
    fn toc(call: &mut Call, id: Option<f64>) -> Result<Option<f64>> {
        let now = microseconds() as f64;
        let Some(start) = id.or(call.state::<Timer>().0.map(|start| start as f64)) else {
            bail!("toc: function called before timer initialization with tic()");
        };
        let seconds = (now - start) / 1e6;
        if call.nargout > 0 {
            return Ok(Some(seconds));
        }
        let mut line = Vec::new();
        printf(
            &mut line,
            "toc",
            b"Elapsed time is %g seconds.\n",
            &[seconds.into()],
        )?;
        call.print(line).map(|()| None)
    }

    /// SECONDS = time ()
    ///
    /// The seconds since the start of 1970 in UTC.
    /// >> time () > 1e9
    /// ans = 1
    fn time() -> Result<f64> {
        Ok(microseconds() as f64 / 1e6)
    }

    /// [TOTAL, USER, SYSTEM] = cputime ()
    ///
    /// The seconds of processor time that this session has used.
    /// >> cputime () >= 0
    /// ans = 1
    fn cputime() -> Result<(f64, f64, f64)> {
        let usage = getrusage(UsageWho::RUSAGE_SELF)
            .map_err(|error| Error::new(format!("cputime: {error}")))?;
        let [user, system] =
            [usage.user_time(), usage.system_time()].map(|t| t.num_microseconds() as f64 / 1e6);
        Ok((user + system, user, system))
    }

    /// [V, IS_DST] = clock ()
    ///
    /// The local time as [year, month, day, hour, minute, second], and whether it is summer time.
    /// >> numel (clock ())
    /// ans = 6
    fn clock() -> Result<(Tensor<f64>, Value)> {
        let offset = jiff::tz::TimeZone::system()
            .to_offset_info(jiff::Timestamp::now())
            .dst();
        Ok((
            Tensor::row(Moment::now().0.into()),
            f64::from(offset.is_dst()).into(),
        ))
    }

    /// DAYS = now ()
    ///
    /// The local time as a serial day number; see datenum.
    /// >> now () > datenum (2020, 1, 1)
    /// ans = 1
    fn now() -> Result<f64> {
        Ok(Moment::now().number())
    }

    /// TEXT = date ()
    ///
    /// Today's date, written like 07-Sep-2000.
    /// >> numel (date ())
    /// ans = 11
    fn date() -> Result<String> {
        Ok(Template::new(NUMBERED[1]).write(Moment::now().rounded()))
    }
);
