//! Templates such as "dd-mmm-yyyy HH:MM:SS", for writing dates and for reading them.

use std::sync::LazyLock;

use super::calendar::{Moment, weekday};

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
];

#[rustfmt::skip]
pub const DAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/// The templates that `datestr` knows by number.
#[rustfmt::skip]
pub const NUMBERED: [&str; 32] = [
    "dd-mmm-yyyy HH:MM:SS", "dd-mmm-yyyy", "mm/dd/yy", "mmm", "m", "mm", "mm/dd", "dd", "ddd", "d",
    "yyyy", "yy", "mmmyy", "HH:MM:SS", "HH:MM:SS PM", "HH:MM", "HH:MM PM", "QQ-yy", "QQ", "dd/mm",
    "dd/mm/yy", "mmm.dd,yyyy HH:MM:SS", "mmm.dd,yyyy", "mm/dd/yyyy", "dd/mm/yyyy", "yy/mm/dd",
    "yyyy/mm/dd", "QQ-yyyy", "mmmyyyy", "yyyy-mm-dd", "yyyymmddTHHMMSS", "yyyy-mm-dd HH:MM:SS",
];

/// A date that comes without a template is one of these, one of the times, or both.
#[rustfmt::skip]
const USUAL_DATES: &[&str] = &[
    "dd-mmm-yy", "dd-mmm-yyyy", "mm/dd/yy", "mm/dd/yyyy", "mm/dd", "mmm.dd,yyyy", "mmm-dd-yyyy",
    "mmm.dd.yyyy", "dd.mmm.yyyy", "dd mmm yyyy", "mmm dd yyyy", "mmm dd, yyyy", "yyyy-mm-dd",
    "yyyy/mm/dd", "yyyy-mm", "yyyy", "mmmyy", "mmmyyyy",
];

const USUAL_TIMES: &[&str] = &[
    "HH:MM:SS",
    "HH:MM:SS PM",
    "HH:MM",
    "HH:MM PM",
    "HH:MM:SS.FFF",
];

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Year,
    ShortYear,
    /// Two digits for this part of a [`Moment`].
    Digits(usize),
    /// At most so many letters.
    MonthName(usize),
    DayName(usize),
    Thousandths,
    Meridiem,
    Quarter,
    Literal(char),
}

const HOUR: usize = 3;

#[rustfmt::skip]
const SYMBOLS: &[(&[&str], Part)] = &[
    (&["yyyy", "YYYY"], Part::Year), (&["yy", "YY"], Part::ShortYear),
    (&["mmmm"], Part::MonthName(9)), (&["mmm"], Part::MonthName(3)), (&["mm"], Part::Digits(1)),
    (&["m"], Part::MonthName(1)),
    (&["dddd", "DDDD"], Part::DayName(9)), (&["ddd", "DDD"], Part::DayName(3)),
    (&["dd", "DD"], Part::Digits(2)), (&["d", "D"], Part::DayName(1)),
    (&["HH"], Part::Digits(HOUR)), (&["MM"], Part::Digits(4)), (&["SS", "ss"], Part::Digits(5)),
    (&["FFF"], Part::Thousandths), (&["AM", "PM"], Part::Meridiem), (&["QQ", "qq"], Part::Quarter),
];

pub struct Template(Vec<Part>);

fn take_digits<'a>(text: &mut &'a str, most: usize) -> &'a str {
    let count = text
        .bytes()
        .take(most)
        .take_while(u8::is_ascii_digit)
        .count();
    let digits;
    (digits, *text) = text.split_at(count);
    digits
}

fn take_number(text: &mut &str, most: usize) -> Option<f64> {
    *text = text.trim_start();
    take_digits(text, most).parse().ok()
}

/// The position of the name that `text` starts with, whole or cut to three letters.
fn take_name(text: &mut &str, names: &[&str]) -> Option<f64> {
    let length = |name: &str| {
        let matches = |&len: &usize| {
            text.get(..len)
                .is_some_and(|start| start.eq_ignore_ascii_case(&name[..len]))
        };
        [name.len(), name.len().min(3)].into_iter().find(matches)
    };
    let (position, len) = names
        .iter()
        .enumerate()
        .find_map(|(k, name)| Some((k, length(name)?)))?;
    *text = &text[len..];
    Some(position as f64)
}

impl Template {
    pub fn new(mut text: &str) -> Template {
        let mut parts = Vec::new();
        while let Some(first) = text.chars().next() {
            let symbol = SYMBOLS.iter().find_map(|(spellings, part)| {
                Some((
                    *part,
                    spellings
                        .iter()
                        .find_map(|symbol| text.strip_prefix(symbol))?,
                ))
            });
            let (part, rest) = symbol.unwrap_or((Part::Literal(first), &text[first.len_utf8()..]));
            parts.push(part);
            text = rest;
        }
        Template(parts)
    }

    /// The templates to try for a date that comes without one.
    pub fn usual() -> &'static [Template] {
        static USUAL: LazyLock<Vec<Template>> = LazyLock::new(Template::all_usual);
        &USUAL
    }

    fn all_usual() -> Vec<Template> {
        let alone = USUAL_DATES
            .iter()
            .chain(USUAL_TIMES)
            .map(|text| Template::new(text));
        let with_times = |date| {
            USUAL_TIMES
                .iter()
                .map(move |time| Template::new(&format!("{date} {time}")))
        };
        let iso = [
            "yyyy-mm-ddTHH:MM:SS",
            "yyyy-mm-ddTHH:MM:SS.FFF",
            "yyyymmddTHHMMSS",
        ]
        .into_iter()
        .flat_map(|text| [Template::new(text), Template::new(&format!("{text}Z"))]);
        alone
            .chain(USUAL_DATES.iter().flat_map(with_times))
            .chain(iso)
            .collect()
    }

    /// `moment` must be finite and [`Moment::rounded`].
    pub fn write(&self, moment: Moment) -> String {
        let [year, month, _, hour, _, second] = moment.0;
        let has_meridiem = self.0.contains(&Part::Meridiem);
        let text = |part: &Part| match *part {
            Part::Year => format!("{year:04}"),
            Part::ShortYear => format!("{:02}", year.rem_euclid(100.0)),
            Part::Digits(HOUR) if has_meridiem => format!("{:2}", (hour + 11.0) % 12.0 + 1.0),
            Part::Digits(k) => format!("{:02}", moment.0[k].floor()),
            Part::MonthName(len) => format!("{:.len$}", MONTHS[month as usize - 1]),
            Part::DayName(len) => format!("{:.len$}", DAYS[weekday(moment.day_number()) as usize]),
            Part::Thousandths => format!("{:03}", (second.fract() * 1e3).round()),
            Part::Meridiem => if hour < 12.0 { "AM" } else { "PM" }.into(),
            Part::Quarter => format!("Q{}", (month / 3.0).ceil()),
            Part::Literal(letter) => letter.into(),
        };
        self.0.iter().map(text).collect()
    }

    /// The parts that the template leaves out. A lone year, month or day counts from day 0 of 1900.
    fn defaults(&self, this_year: f64) -> [f64; 6] {
        let has = |test: fn(&Part) -> bool| self.0.iter().any(test);
        let year = has(|part| matches!(part, Part::Year | Part::ShortYear));
        let month =
            has(|part| matches!(part, Part::Digits(1) | Part::MonthName(_) | Part::Quarter));
        let day = has(|part| matches!(part, Part::Digits(2) | Part::DayName(_)));
        match u8::from(year) + u8::from(month) + u8::from(day) {
            1 => [1900.0, 1.0, 0.0, 0.0, 0.0, 0.0],
            _ => [this_year, 1.0, 1.0, 0.0, 0.0, 0.0],
        }
    }

    /// The date that `text` starts with, and the rest. Two-digit years fall in the century from `pivot`.
    pub fn read<'a>(
        &self,
        mut text: &'a str,
        this_year: f64,
        pivot: f64,
    ) -> Option<(Moment, &'a str)> {
        let mut parts = self.defaults(this_year);
        let (text, mut afternoon) = (&mut text, None);
        for part in &self.0 {
            match *part {
                Part::Year => parts[0] = take_number(text, 4)?,
                Part::ShortYear => {
                    parts[0] = pivot + (take_number(text, 2)? - pivot).rem_euclid(100.0)
                }
                Part::Digits(k) => {
                    let range = [1.0..=12.0, 1.0..=31.0, 0.0..=23.0, 0.0..=59.0, 0.0..=61.0];
                    parts[k] = take_number(text, 2).filter(|x| range[k - 1].contains(x))?;
                }
                Part::MonthName(_) => parts[1] = take_name(text, &MONTHS)? + 1.0,
                Part::DayName(_) => _ = take_name(text, &DAYS)?,
                Part::Thousandths => {
                    parts[5] += format!(".{}", take_digits(text, 9)).parse::<f64>().ok()?
                }
                Part::Meridiem => afternoon = Some(take_name(text, &["AM", "PM"])?),
                Part::Quarter => parts[1] = 3.0 * take_name(text, &["Q1", "Q2", "Q3", "Q4"])? + 1.0,
                Part::Literal(' ') => *text = text.trim_start(),
                Part::Literal(letter) => *text = text.strip_prefix(letter)?,
            }
        }
        if let Some(afternoon) = afternoon {
            parts[HOUR] = parts[HOUR] % 12.0 + 12.0 * afternoon;
        }
        // A day past the end of its month carries over.
        if parts[2] > 0.0 {
            let date = Moment::within_day(Moment(parts).day_number(), 0.0);
            parts[..HOUR].copy_from_slice(&date.0[..HOUR]);
        }
        Some((Moment(parts), text))
    }
}

/// `07-Sep-2000 15:38:08`
pub fn standard_text(moment: Moment) -> String {
    Template::new(NUMBERED[0]).write(moment.rounded())
}
