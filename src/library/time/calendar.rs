//! The Gregorian calendar on serial day numbers, where day 1 is 1 January of year 0. Parts may be
//! fractional or out of range and years are unbounded, which calendar crates do not allow.

use std::time::SystemTime;

use jiff::{Timestamp, tz::TimeZone};

pub const SECONDS_PER_DAY: f64 = 86400.0;

/// Year, month, day, hour, minute and second.
#[derive(Clone, Copy, Debug)]
pub struct Moment(pub [f64; 6]);

#[inline(always)]
pub fn is_leap_year(year: f64) -> bool {
    let divides = |n: f64| (year / n).floor() * n - year == 0.0;
    divides(4.0) & (!divides(100.0) | divides(400.0))
}

/// The number of the day before a month, which carries into the year beyond 1 to 12.
#[inline(always)]
fn month_start(year: f64, month: f64) -> f64 {
    // Years that start in March have their leap day last.
    let carried = ((month - 3.0) / 12.0).floor();
    let (years, months) = (year + carried, month - 3.0 - 12.0 * carried);
    let leap_days = (years / 4.0).floor() - (years / 100.0).floor() + (years / 400.0).floor();
    365.0 * years + leap_days + ((153.0 * months + 2.0) / 5.0).floor() + 60.0
}

#[inline(always)]
pub fn month_length(year: f64, month: f64) -> f64 {
    const LENGTHS: [f64; 12] = [31., 28., 31., 30., 31., 30., 31., 31., 30., 31., 30., 31.];
    match month as u8 {
        2 if month == 2.0 => 28.0 + f64::from(is_leap_year(year)),
        number @ 1..=12 if f64::from(number) == month => LENGTHS[usize::from(number - 1)],
        _ => month_start(year, month + 1.0) - month_start(year, month),
    }
}

/// From 0 for Sunday.
#[inline(always)]
pub fn weekday(number: f64) -> f64 {
    let days = number.floor() - 2.0;
    // Beyond 2^53 the product is rounded, and the difference may be no day of the week.
    (days - 7.0 * (days / 7.0).floor()).clamp(0.0, 6.0)
}

impl Moment {
    pub fn now() -> Moment {
        Moment::local(SystemTime::now())
    }

    pub fn local(time: SystemTime) -> Moment {
        let t = TimeZone::system().to_datetime(Timestamp::try_from(time).unwrap_or_default());
        let second = f64::from(t.second()) + f64::from(t.subsec_nanosecond() / 1000) / 1e6;
        let [month, day, hour, minute] = [t.month(), t.day(), t.hour(), t.minute()].map(f64::from);
        Moment([t.year().into(), month, day, hour, minute, second])
    }

    /// The moment that is `seconds` into a day.
    #[inline(always)]
    pub fn within_day(day: f64, seconds: f64) -> Moment {
        if !(day + seconds).is_finite() {
            return Moment([f64::NAN; 6]);
        }
        let days = (seconds / SECONDS_PER_DAY).floor();
        let (day, seconds) = (day + days, seconds - days * SECONDS_PER_DAY);
        let guess = (day / 365.2425).floor();
        let year = guess - 1.0
            + f64::from(month_start(guess, 1.0) < day)
            + f64::from(month_start(guess + 1.0, 1.0) < day);
        // No month is longer than 31 days, and the shorter ones never add up to another.
        let least = ((day - month_start(year, 1.0) - 1.0) / 31.0).floor() + 1.0;
        let month = least + f64::from(month_start(year, least + 1.0) < day);
        let (hour, minutes) = ((seconds / 3600.0).floor(), (seconds / 60.0).floor());
        let (day, minute) = (day - month_start(year, month), minutes - 60.0 * hour);
        Moment([year, month, day, hour, minute, seconds - 60.0 * minutes])
    }

    /// The seconds are rounded to the precision that the number has.
    #[inline(always)]
    pub fn of_number(number: f64) -> Moment {
        const FRACTION: u64 = (1 << 52) - 1;
        let precision = (f64::EPSILON * SECONDS_PER_DAY * number).abs().max(1e-300);
        // The least power of two that is no smaller.
        let step = f64::from_bits((precision.to_bits() + FRACTION) & !FRACTION);
        let seconds = (SECONDS_PER_DAY * (number - number.floor()) / step).round() * step;
        Moment::within_day(number.floor(), seconds)
    }

    /// The day's number, without the time.
    #[inline(always)]
    pub fn day_number(self) -> f64 {
        let [year, month, day, ..] = self.0;
        let month = if month < 1.0 { 1.0 } else { month };
        let (whole_year, whole_month) = (year.floor(), month.floor());
        if (year, month) == (whole_year, whole_month) {
            return month_start(year, month) + day;
        }
        let year_length = month_start(whole_year + 1.0, 1.0) - month_start(whole_year, 1.0);
        month_start(whole_year, whole_month)
            + day
            + (month - whole_month) * month_length(whole_year, whole_month)
            + (year - whole_year) * year_length
    }

    pub fn seconds_of_day(self) -> f64 {
        let [.., hour, minute, second] = self.0;
        3600.0 * hour + 60.0 * minute + second
    }

    #[inline(always)]
    pub fn number(self) -> f64 {
        let [.., hour, minute, second] = self.0;
        self.day_number() + (hour + (minute + second / 60.0) / 60.0) / 24.0
    }

    pub fn seconds(self) -> f64 {
        self.day_number() * SECONDS_PER_DAY + self.seconds_of_day()
    }

    /// Every part in its range, with the seconds rounded to thousandths.
    pub fn rounded(self) -> Moment {
        Moment::within_day(
            self.day_number(),
            (self.seconds_of_day() * 1e3).round() / 1e3,
        )
    }
}
