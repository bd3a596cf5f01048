//! Fractions near a number, from its continued fraction with rounded terms.

/// One step of the expansion: the term taken and the fraction reached.
#[derive(Clone, Copy)]
pub struct Convergent {
    pub term: f64,
    pub numerator: f64,
    pub denominator: f64,
}

/// Ever closer fractions. They end when one is exact.
pub fn convergents(x: f64) -> impl Iterator<Item = Convergent> {
    let (mut last, mut before) = ((1.0, 0.0), (0.0, 1.0));
    let mut rest = x;
    std::iter::from_fn(move || {
        let term = Some(rest.round()).filter(|term| term.is_finite())?;
        rest = 1.0 / (rest - term);
        (before, last) = (last, (term * last.0 + before.0, term * last.1 + before.1));
        Some(Convergent {
            term,
            numerator: last.0 * f64::signum(last.1),
            denominator: f64::abs(last.1),
        })
    })
}

/// The closest fraction of at most `len` characters apart from its sign, or the nearest integer.
/// A number that is not zero but would show as 0 is `*`.
pub fn fraction(x: f64, len: usize) -> String {
    if !x.is_finite() {
        return format!("{}/0", if x.is_nan() { 0.0 } else { x.signum() });
    }
    let limit = f64::from(i32::MAX);
    let width = |n: f64| (n.abs() as u32).max(1).ilog10() as usize + 1;
    let closest = convergents(x)
        .skip(1)
        .take_while(|step| step.numerator.abs() < limit && step.denominator < limit)
        .take_while(|step| width(step.numerator) + 1 + width(step.denominator) <= len)
        .last();
    match closest {
        Some(step) => format!("{}/{}", step.numerator, step.denominator),
        None if x != 0.0 && x.round() == 0.0 => "*".into(),
        None => format!("{:.0}", x.round() + 0.0),
    }
}

/// The fraction for a column of `width`, or `*` if its whole part leaves no room for one.
pub fn fitted(x: f64, width: usize) -> String {
    match x.is_finite() && width > 2 && x.abs() >= 10f64.powf(width as f64 - 3.0) {
        true => "*".into(),
        false => fraction(x, width.saturating_sub(1)),
    }
}
