//! One axis: its limits, its round ticks and their labels.

use super::model::number_text;

/// The least and greatest of some finite numbers.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub low: f64,
    pub high: f64,
    /// Only numbers above this count, which keeps a log axis positive.
    floor: f64,
}

impl Extent {
    pub fn new(positive_only: bool) -> Extent {
        let floor = if positive_only {
            0.0
        } else {
            f64::NEG_INFINITY
        };
        Extent {
            low: f64::INFINITY,
            high: f64::NEG_INFINITY,
            floor,
        }
    }

    pub fn of(numbers: &[f64]) -> Extent {
        let mut extent = Extent::new(false);
        extent.extend(numbers.iter().copied());
        extent
    }

    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }
}

impl Extend<f64> for Extent {
    fn extend<I: IntoIterator<Item = f64>>(&mut self, numbers: I) {
        for x in numbers {
            if x < self.low && x > self.floor {
                self.low = x;
            }
            if x > self.high && x > self.floor && x < f64::INFINITY {
                self.high = x;
            }
        }
    }
}

/// `low` is below `high`; both are finite, and positive on a log axis.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    pub log: bool,
    pub reversed: bool,
    /// The data are counts or indices, so ticks between whole numbers would mislead.
    pub whole: bool,
}

/// Keeps the length of an axis, and its limits after rounding, finite.
const LARGEST: f64 = 1e307;
const SMALLEST: f64 = 1e-300;
const SLACK: f64 = 1e-9;

/// The spacing of about five intervals: 1, 2 or 5 times a power of ten (Lewart's algorithm 463).
fn round_step(length: f64) -> f64 {
    let rough = length / 5.0;
    let power = 10f64.powf(rough.log10().floor());
    let bounds = [(2.0, 1.0), (10.0, 2.0), (50.0, 5.0)];
    let found = bounds
        .iter()
        .find(|(square, _)| (rough / power).powi(2) < *square);
    power * found.map_or(10.0, |&(_, digit)| digit)
}

/// `count` steps, rounded so that three tenths are 0.3.
fn multiple(count: f64, step: f64) -> f64 {
    let product = if (1e-15..1.0).contains(&step) {
        count / step.recip().round()
    } else {
        count * step
    };
    product + 0.0
}

impl Scale {
    /// A scale over the two numbers, widened if they leave no room.
    pub fn spanning(low: f64, high: f64, log: bool) -> Scale {
        let least = if log { SMALLEST } else { -LARGEST };
        let (mut low, mut high) = (low.clamp(least, LARGEST), high.clamp(least, LARGEST));
        if high - low <= (high.abs() * 1e-13).max(SMALLEST) {
            let room = if low.abs() > SMALLEST || log {
                low.abs() * 0.1
            } else {
                1.0
            };
            (low, high) = (low - room, low + room);
        }
        Scale {
            low,
            high,
            log,
            reversed: false,
            whole: false,
        }
    }

    /// Widened to ticks. Octave rounds twice, since the wider axis may have a wider step.
    pub fn rounded(mut self) -> Scale {
        if self.log {
            self.low = 10f64.powf((self.low.log10() + SLACK).floor());
            self.high = 10f64
                .powf((self.high.log10() - SLACK).ceil())
                .max(self.low * 10.0);
            return self;
        }
        for _ in 0..2 {
            let step = round_step(self.high - self.low);
            self.low = multiple((self.low / step + SLACK).floor(), step);
            self.high = multiple((self.high / step - SLACK).ceil(), step);
        }
        self
    }

    /// Widened at each end by a share of its length.
    pub fn padded(self, share: f64) -> Scale {
        Scale::spanning(self.value_at(-share), self.value_at(1.0 + share), self.log)
    }

    /// The value that lies this share of the way from `low` to `high`.
    pub fn value_at(&self, share: f64) -> f64 {
        match self.log {
            true => (self.low.ln() + share * (self.high.ln() - self.low.ln())).exp(),
            false => self.low + share * (self.high - self.low),
        }
    }

    /// Where a value lies, from 0 at the start of the axis to 1 at its end.
    #[inline]
    pub fn unit(&self, value: f64) -> f64 {
        let share = match self.log {
            true => (value.ln() - self.low.ln()) / (self.high.ln() - self.low.ln()),
            false => (value - self.low) / (self.high - self.low),
        };
        if self.reversed { 1.0 - share } else { share }
    }

    pub fn contains(&self, value: f64) -> bool {
        (-SLACK..=1.0 + SLACK).contains(&self.unit(value))
    }

    /// The whole powers of ten on a log axis.
    fn decades(&self) -> Vec<f64> {
        if !self.log {
            return Vec::new();
        }
        let (first, last) = (
            (self.low.log10() - SLACK).ceil(),
            (self.high.log10() + SLACK).floor(),
        );
        (first as i32..=last as i32).map(f64::from).collect()
    }

    fn shows_powers(&self) -> bool {
        self.decades().len() >= 2
    }

    fn multiples(&self, step: f64) -> Vec<f64> {
        let (first, last) = (
            (self.low / step - SLACK).ceil(),
            (self.high / step + SLACK).floor(),
        );
        let count = (last - first + 1.0).min(1000.0) as usize;
        (0..count)
            .map(|k| multiple(first + k as f64, step))
            .collect()
    }

    /// Round ticks. Each degree of `sparseness` takes the next wider round step.
    pub fn ticks(&self, sparseness: usize) -> Vec<f64> {
        if self.shows_powers() {
            let mut powers = self.decades();
            let stride = (powers.len().div_ceil(11) + sparseness) as f64;
            powers.retain(|power| power % stride == 0.0);
            return powers.into_iter().map(|power| 10f64.powf(power)).collect();
        }
        let mut step = round_step(self.high - self.low);
        if self.whole && self.high - self.low >= 1.0 {
            step = if self.high - self.low <= 12.5 {
                1.0
            } else {
                step
            };
        }
        for _ in 0..sparseness {
            step = round_step(step * 5.0 * 2.2);
        }
        self.multiples(step)
    }

    /// The ticks between these.
    pub fn minor_ticks(&self, major: &[f64]) -> Vec<f64> {
        let mut minor = match (major, self.decades()) {
            (_, powers) if self.log && powers.len() > 9 => {
                powers.iter().map(|&p| 10f64.powf(p)).collect()
            }
            (_, powers) if self.log => {
                let starts = powers.into_iter().chain([self.low.log10().floor()]);
                starts
                    .flat_map(|p| (1..10).map(move |k| f64::from(k) * 10f64.powf(p)))
                    .collect()
            }
            ([first, second, ..], _) if second > first => {
                self.multiples(round_step(second - first))
            }
            _ => Vec::new(),
        };
        minor.sort_by(f64::total_cmp);
        minor.dedup();
        let is_major = |x: f64| {
            major
                .iter()
                .any(|&tick| (self.unit(tick) - self.unit(x)).abs() < 1e-6)
        };
        minor.retain(|&x| self.contains(x) && !is_major(x));
        minor
    }

    /// Labels in TeX, with just enough digits to tell the ticks apart.
    pub fn labels(&self, ticks: &[f64]) -> Vec<String> {
        let is_power = |x: &f64| (x.log10() - x.log10().round()).abs() < SLACK;
        if self.log && ticks.iter().all(is_power) {
            return ticks
                .iter()
                .map(|x| format!("10^{{{}}}", x.log10().round() + 0.0))
                .collect();
        }
        let largest = ticks.iter().fold(0.0, |most: f64, x| most.max(x.abs()));
        let gaps = ticks.windows(2).map(|pair| (pair[1] - pair[0]).abs());
        let gap = gaps.filter(|&gap| gap > 0.0).fold(largest, f64::min);
        let needed = (largest / gap).log10().ceil() as usize + 1;
        let is_plain =
            (1e-3..1e6).contains(&largest) || (needed > 4 && (1.0..1e12).contains(&largest));
        let whole_digits = if is_plain {
            largest.log10() as usize + 1
        } else {
            0
        };
        let precision = needed.max(whole_digits).clamp(5, 15);
        let label = |&x: &f64| {
            if x.abs() <= gap * SLACK && !self.log {
                return "0".to_owned();
            }
            let text = if is_plain {
                number_text(x, precision)
            } else {
                format!("{x:.*e}", precision - 1)
            };
            let Some((digits, power)) = text.split_once('e') else {
                return text;
            };
            let digits = if digits.contains('.') {
                digits.trim_end_matches('0')
            } else {
                digits
            };
            format!(
                "{}\\times10^{{{}}}",
                digits.trim_end_matches('.'),
                power.parse().unwrap_or(0)
            )
        };
        ticks.iter().map(label).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Scale;

    #[test]
    fn any_data_gives_a_usable_axis() {
        let numbers = [
            -f64::MAX,
            -1e20,
            -3.0,
            -1e-320,
            0.0,
            1e-200,
            0.3,
            1.0,
            1.0 + 1e-15,
            1e15,
            f64::MAX,
        ];
        for (k, &low) in numbers.iter().enumerate() {
            for (&high, log) in numbers[k..]
                .iter()
                .flat_map(|high| [(high, false), (high, true)])
            {
                let scale = Scale::spanning(low, high, log).rounded();
                assert!(
                    scale.low < scale.high && (scale.high - scale.low).is_finite(),
                    "{scale:?}"
                );
                let mut labels = scale.labels(&scale.ticks(0));
                assert!(scale.minor_ticks(&scale.ticks(0)).len() < 700, "{scale:?}");
                let count = labels.len();
                labels.dedup();
                assert!(
                    (2..=13).contains(&count) && labels.len() == count,
                    "{scale:?} {labels:?}"
                );
            }
        }
    }
}
