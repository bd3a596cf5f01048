//! Converting between serial day numbers, date vectors and text.

use smallvec::smallvec;

use super::calendar::{self, Moment};
use super::template::{DAYS, NUMBERED, Template};
use crate::error::{Error, Result};
use crate::interp::{Call, Rest};
use crate::library::together::map_together;
use crate::value::{Tensor, Value, Values};
use crate::{bail, builtins, ensure};

/// Reads a string, the rows of a character matrix or a cell array of strings. The options are a
/// template and a pivot year.
fn parsed(dates: &Value, options: &[Value]) -> Result<Vec<Moment>> {
    let texts = match dates {
        Value::Cell(cells) => cells
            .iter()
            .map(|text| text.as_bytes().map(Vec::from))
            .collect(),
        _ => dates.text_rows(),
    };
    let texts = texts
        .ok_or_else(|| Error::new("datevec: DATE must be a string or a cell array of strings"))?;
    let this_year = Moment::now().0[0];
    let pivot = options
        .iter()
        .filter(|x| !x.is_char())
        .find_map(Value::as_f64);
    let given = options
        .iter()
        .find_map(Value::as_str)
        .filter(|text| !text.is_empty());
    let given = given.map(|text| [Template::new(&text)]);
    let templates = match &given {
        Some(only) => only,
        None => Template::usual(),
    };
    let read = |text: &Vec<u8>| {
        let text = String::from_utf8_lossy(text);
        let pivot = pivot.unwrap_or(this_year - 50.0);
        let moment = templates.iter().find_map(|template| {
            let (moment, rest) = template.read(&text, this_year, pivot)?;
            // A format that is given may pick out just the start.
            (given.is_some() || rest.trim().is_empty()).then_some(moment)
        });
        moment.ok_or_else(|| {
            Error::new(match given {
                Some(_) => "datevec: DATE not parsed correctly with given format",
                None => "datevec: none of the standard formats match the DATE string",
            })
            .hint(format!(
                "the date is \"{text}\"; a format looks like \"dd/mm/yyyy HH:MM\""
            ))
        })
    };
    texts.iter().map(read).collect()
}

fn is_text(value: &Value) -> bool {
    value.is_char() || value.is_cell()
}

/// Each row as a date vector, whose missing parts are 0.
fn rows(vectors: &Tensor<f64>) -> Vec<Moment> {
    let part = |row: usize, col: usize| {
        if col < vectors.cols() {
            *vectors.at(row, col)
        } else {
            0.0
        }
    };
    (0..vectors.rows())
        .map(|row| Moment(std::array::from_fn(|col| part(row, col))))
        .collect()
}

fn is_date_vector(Moment(parts): &Moment) -> bool {
    let ranges = [
        1000.0..10000.0,
        1.0..13.0,
        1.0..32.0,
        0.0..25.0,
        0.0..61.0,
        0.0..62.0,
    ];
    parts[..5].iter().all(|x| x.fract() == 0.0)
        && ranges.iter().zip(parts).all(|(range, x)| range.contains(x))
}

/// The moments in text, in date vectors or in day numbers.
fn moments(dates: &Value, options: &[Value]) -> Result<Vec<Moment>> {
    if is_text(dates) {
        return parsed(dates, options);
    }
    let numbers = dates.to_tensor::<f64>()?;
    if numbers.cols() == 6 && rows(&numbers).iter().all(is_date_vector) {
        return Ok(rows(&numbers));
    }
    Ok(numbers
        .iter()
        .map(|&number| Moment::of_number(number))
        .collect())
}

/// The time or the date is left out when no moment has one.
fn default_template(moments: &[Moment]) -> &'static str {
    if moments.iter().all(|moment| moment.seconds_of_day() == 0.0) {
        NUMBERED[1]
    } else if moments.iter().all(|moment| moment.day_number() == 0.0) {
        NUMBERED[16]
    } else {
        NUMBERED[0]
    }
}

fn months_later(number: f64, months: f64) -> f64 {
    let Moment([year, month, day, ..]) = Moment::within_day(number.floor(), 0.0);
    let months = month - 1.0 + months;
    let (year, month) = (
        year + (months / 12.0).floor(),
        months.rem_euclid(12.0) + 1.0,
    );
    let day = day.min(calendar::month_length(year, month));
    Moment([year, month, day, 0.0, 0.0, 0.0]).day_number() + (number - number.floor())
}

builtins!(
    /// [DAYS, SECONDS] = datenum (YEAR, MONTH, DAY, HOUR, MINUTE, SECOND)
    /// [DAYS, SECONDS] = datenum (VECTORS)
    /// [DAYS, SECONDS] = datenum (TEXT, FORMAT, PIVOT)
    ///
    /// The serial day number of a date, where day 1 is 1 January of year 0. The time may be left
    /// out. See datevec for dates as text.
    /// >> datenum (2000, 1, 1)
    /// ans = 730486
    fn datenum(call: &mut Call, args: Rest) -> Result<(Tensor<f64>, Option<Tensor<f64>>)> {
        let moments = match &args[..] {
            [text, options @ ..] if is_text(text) => Tensor::column(parsed(text, options)?),
            [vectors] => {
                let vectors = vectors.to_tensor::<f64>()?;
                ensure!(
                    (3..=6).contains(&vectors.cols()),
                    "datenum: expected date vector containing [YEAR, MONTH, DAY, HOUR, MINUTE, SECOND]"
                );
                Tensor::column(rows(&vectors))
            }
            parts if (3..=6).contains(&parts.len()) => {
                let part = |k: usize| parts.get(k).cloned().unwrap_or_default();
                map_together("datenum", &std::array::from_fn(part), Moment)?
            }
            _ => return Err(Error::usage()),
        };
        let seconds = (call.nargout > 1).then(|| moments.map(|moment| moment.seconds()));
        Ok((
            moments.map_fast(
                #[inline(always)]
                |moment| moment.number(),
            )?,
            seconds,
        ))
    }

    /// V = datevec (DAYS)
    /// V = datevec (TEXT, FORMAT, PIVOT)
    /// [YEAR, MONTH, DAY, HOUR, MINUTE, SECOND] = datevec (...)
    ///
    /// The parts of each date, in a row. TEXT is read with a FORMAT as in datestr, or else in one
    /// of the usual forms. Two-digit years fall in the century from PIVOT, by default 50 years ago.
    /// >> datevec ("2000-09-07")(2)
    /// ans = 9
    fn datevec(call: &mut Call, dates: Value, options: Rest) -> Result<Values> {
        let moments = match is_text(&dates) {
            true => Tensor::column(parsed(&dates, &options)?),
            #[expect(
                clippy::redundant_closure,
                reason = "only a closure is sure to be inlined"
            )]
            false => dates.to_tensor::<f64>()?.map_fast(
                #[inline(always)]
                |number| Moment::of_number(number),
            )?,
        };
        Ok(match call.nargout {
            0 | 1 => {
                smallvec![Tensor::from_fn(moments.len(), 6, |row, col| moments[row].0[col])?.into()]
            }
            _ => (0..6)
                .map(|part| moments.map(|moment| moment.0[part]).into())
                .collect(),
        })
    }

    /// TEXT = datestr (DATE)
    /// TEXT = datestr (DATE, FORMAT, PIVOT)
    ///
    /// A row of text for each day number or date vector. FORMAT is a number from 0 to 31, or text
    /// with the symbols yyyy, yy, mmmm, mmm, mm, m, dddd, ddd, dd, d, HH, MM, SS, FFF, PM and QQ.
    /// >> datestr (730736.5, "yyyy-mm-dd HH:MM")
    /// ans = 2000-09-07 12:00
    fn datestr(dates: Value, format: Option<Value>, pivot: Option<Value>) -> Result<Value> {
        let moments: Vec<Moment> = moments(&dates, pivot.as_slice())?
            .into_iter()
            .map(Moment::rounded)
            .collect();
        ensure!(
            moments.iter().all(|moment| moment.0[0].abs() < 1e9),
            "datestr: DATE must be a finite date within a billion years"
        );
        let template =
            match format.filter(|format| !format.is_empty() && format.as_f64() != Some(-1.0)) {
                None => Template::new(default_template(&moments)),
                Some(ref text) if let Some(text) = text.as_str() => Template::new(&text),
                Some(number) => match number
                    .as_f64()
                    .and_then(|k| NUMBERED.get(crate::value::position_of(k + 1.0)?))
                {
                    Some(text) => Template::new(text),
                    None => bail!("datestr: FORMAT must be a string or a number from 0 to 31"),
                },
            };
        Value::char_rows(
            &moments
                .into_iter()
                .map(|moment| template.write(moment))
                .collect::<Vec<_>>(),
        )
    }

    /// [N, NAME] = weekday (DATE)
    /// [N, NAME] = weekday (DATE, "long")
    ///
    /// The day of the week, from 1 for Sunday, and its name.
    /// >> weekday ("25-Dec-2008")
    /// ans = 5
    fn weekday(
        call: &mut Call,
        dates: Value,
        form: Option<String>,
    ) -> Result<(Tensor<f64>, Option<Value>)> {
        let numbers = match is_text(&dates) {
            true => datenum(call, Rest(smallvec![dates]))?.0,
            false => dates.to_tensor()?,
        };
        let len = if form.is_some_and(|form| form.eq_ignore_ascii_case("long")) {
            9
        } else {
            3
        };
        let days = numbers.map_fast(calendar::weekday)?;
        let name = |&day: &f64| {
            format!(
                "{:.len$}",
                if day.is_nan() { "" } else { DAYS[day as usize] }
            )
        };
        Ok((
            days.map(|day| day + 1.0),
            (call.nargout > 1)
                .then(|| Value::char_rows(&days.map(name)))
                .transpose()?,
        ))
    }

    /// SECONDS = etime (LATER, EARLIER)
    ///
    /// The seconds between two date vectors, such as clock gives.
    /// >> etime ([2000, 1, 1, 0, 1, 30], [2000, 1, 1, 0, 0, 0])
    /// ans = 90
    fn etime(later: Tensor<f64>, earlier: Tensor<f64>) -> Result<Tensor<f64>> {
        ensure!(
            later.cols() == 6 && earlier.cols() == 6,
            "etime: T0 and T1 must be date vectors of 6 elements"
        );
        let (later, earlier) = (Tensor::column(rows(&later)), Tensor::column(rows(&earlier)));
        // Days and seconds are subtracted apart, which keeps the microseconds.
        let parts = [&later, &earlier].map(|t| {
            [
                t.map(|m| m.day_number()).into(),
                t.map(|m| m.seconds_of_day()).into(),
            ]
        });
        let [[a, b], [c, d]] = parts;
        map_together(
            "etime",
            &[a, b, c, d],
            |[day, time, first_day, first_time]: [f64; 4]| {
                (day - first_day) * calendar::SECONDS_PER_DAY + (time - first_time)
            },
        )
    }

    /// DAYS = eomday (YEAR, MONTH)
    ///
    /// The number of days in a month.
    /// >> eomday (2000, 2)
    /// ans = 29
    fn eomday(year: Value, month: Value) -> Result<Tensor<f64>> {
        map_together("eomday", &[year, month], |[year, month]| {
            calendar::month_length(year, month)
        })
    }

    /// TF = is_leap_year (YEAR)
    ///
    /// True if YEAR, by default this one, has 366 days.
    /// >> is_leap_year (1900)
    /// ans = 0
    fn is_leap_year(year: Option<Tensor<f64>>) -> Result<Tensor<bool>> {
        let year = year.unwrap_or_else(|| Tensor::scalar(Moment::now().0[0]));
        year.map_fast(calendar::is_leap_year)
    }

    /// DAYS = addtodate (DAYS, COUNT, UNIT)
    ///
    /// A date COUNT units later. UNIT is "year", "month", "day", "hour", "minute", "second" or
    /// "millisecond". A day that the new month lacks becomes its last.
    /// >> datestr (addtodate (datenum (2000, 1, 31), 1, "month"))
    /// ans = 29-Feb-2000
    fn addtodate(dates: Value, counts: Value, unit: String) -> Result<Tensor<f64>> {
        let (months, per_day) = match unit.to_lowercase().trim_end_matches('s') {
            "year" => (Some(12.0), 0.0),
            "month" => (Some(1.0), 0.0),
            "day" => (None, 1.0),
            "hour" => (None, 24.0),
            "minute" => (None, 1440.0),
            "second" => (None, calendar::SECONDS_PER_DAY),
            "millisecond" => (None, 1e3 * calendar::SECONDS_PER_DAY),
            _ => bail!("addtodate: Invalid time unit: {unit}"),
        };
        map_together(
            "addtodate",
            &[dates, counts],
            |[date, count]| match months {
                Some(months) => months_later(date, count * months),
                None => date + count * (1.0 / per_day),
            },
        )
    }
);
