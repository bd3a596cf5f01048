//! Times as the C library has them: seconds since 1970, and structs of calendar fields.

use jiff::civil::DateTime;
use jiff::fmt::strtime::{BrokenDownTime, Config, PosixCustom};
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Span, Timestamp};

use crate::builtins;
use crate::error::{Error, Result};
use crate::interp::Call;
use crate::value::{Struct, Value};

fn refused(call: &Call) -> impl Fn(jiff::Error) -> Error + use<> {
    let who = call.name;
    move |cause| Error::new(format!("{who}: {cause}"))
}

fn field(parts: &Struct, name: &str) -> f64 {
    parts.get(name).and_then(Value::as_f64).unwrap_or_default()
}

/// A field beyond its range carries over.
fn civil(parts: &Struct) -> std::result::Result<DateTime, jiff::Error> {
    let [year, month, day, hour, minute, second] =
        ["year", "mon", "mday", "hour", "min", "sec"].map(|name| field(parts, name));
    let seconds = (((day - 1.0) * 24.0 + hour) * 60.0 + minute) * 60.0 + second;
    DateTime::constant(1900, 1, 1, 0, 0, 0, 0)
        .checked_add(Span::new().try_months((12.0 * year + month) as i64)?)?
        .checked_add(SignedDuration::try_from_secs_f64(seconds)?)
}

builtins!(
    /// PARTS = localtime (SECONDS)
    /// PARTS = gmtime (SECONDS)
    ///
    /// The seconds since 1970 as a struct, in local time or in UTC: usec, sec, min, hour, mday,
    /// mon (from 0), year (from 1900), wday (from Sunday), yday, isdst, gmtoff and zone.
    /// >> gmtime (86400).mday
    /// ans = 2
    #[names("localtime", "gmtime")]
    fn localtime(call: &mut Call, seconds: f64) -> Result<Struct> {
        let instant = SignedDuration::try_from_secs_f64(seconds.floor())
            .and_then(Timestamp::from_duration)
            .map_err(refused(call))?;
        let is_local = call.name == "localtime";
        let zone = if is_local {
            TimeZone::system()
        } else {
            TimeZone::UTC
        };
        let (time, offset) = (zone.to_datetime(instant), zone.to_offset_info(instant));
        let numbers: [(&str, i32); 11] = [
            ("usec", (seconds.rem_euclid(1.0) * 1e6).round() as i32),
            ("sec", time.second().into()),
            ("min", time.minute().into()),
            ("hour", time.hour().into()),
            ("mday", time.day().into()),
            ("mon", (time.month() - 1).into()),
            ("year", (time.year() - 1900).into()),
            ("wday", time.weekday().to_sunday_zero_offset().into()),
            ("yday", (time.day_of_year() - 1).into()),
            ("isdst", offset.dst().is_dst().into()),
            ("gmtoff", offset.offset().seconds()),
        ];
        let mut parts = Struct::from_iter(numbers.map(|(name, n)| (name, f64::from(n))));
        parts.set(
            "zone",
            if is_local {
                offset.abbreviation()
            } else {
                "GMT"
            },
        );
        Ok(parts)
    }

    /// SECONDS = mktime (PARTS)
    ///
    /// The seconds since 1970 for a local time; see localtime.
    /// >> mktime (localtime (1000))
    /// ans = 1000
    fn mktime(call: &mut Call, parts: Struct) -> Result<f64> {
        let instant = civil(&parts).and_then(|time| TimeZone::system().to_timestamp(time));
        Ok(instant.map_err(refused(call))?.as_second() as f64 + field(&parts, "usec") / 1e6)
    }

    /// TEXT = strftime (TEMPLATE, PARTS)
    ///
    /// Write a struct from localtime or gmtime with the C library's conversions, such as %Y, %m,
    /// %d, %H, %M and %S.
    /// >> strftime ("%d %b %Y", gmtime (0))
    /// ans = 01 Jan 1970
    fn strftime(call: &mut Call, template: String, parts: Struct) -> Result<String> {
        let zone = parts
            .get("zone")
            .and_then(Value::as_str)
            .unwrap_or_default();
        let pieces = template
            .split("%%")
            .map(|piece| piece.replace("%Z", &zone.replace('%', "%%")));
        let template = pieces.collect::<Vec<_>>().join("%%");
        let written = || {
            let offset = Offset::from_seconds(field(&parts, "gmtoff") as i32)?;
            let time = civil(&parts)?.to_zoned_datetime(TimeZone::fixed(offset))?;
            let config = Config::new().custom(PosixCustom::new()).lenient(true);
            BrokenDownTime::from(&time).to_string_with_config(&config, &template)
        };
        written().map_err(refused(call))
    }

    /// TEXT = asctime (PARTS)
    ///
    /// A struct from localtime or gmtime as a line of text.
    /// >> printf ("%s", asctime (gmtime (0)))
    /// Thu Jan 01 00:00:00 1970
    fn asctime(call: &mut Call, parts: Struct) -> Result<String> {
        strftime(call, "%a %b %d %H:%M:%S %Y\n".into(), parts)
    }

    /// TEXT = ctime (SECONDS)
    ///
    /// The seconds since 1970 as a line of text, in local time.
    /// >> numel (ctime (0))
    /// ans = 25
    fn ctime(call: &mut Call, seconds: f64) -> Result<String> {
        let parts = call
            .call_builtin("localtime", &mut [seconds.into()], 1)?
            .remove(0);
        asctime(call, crate::interp::convert_arg("ctime", "T", parts)?)
    }
);
