//! Values of metadata as numbers.

/// A number, or a date such as `2020-03` or `2020-03-15` as its year and the part of that year that has passed.
pub fn as_number(value: &str) -> Option<f64> {
    let Some((year, month, day)) = date(value) else {
        return value.parse().ok().filter(|number: &f64| number.is_finite());
    };
    Some(f64::from(year) + (f64::from(month - 1) + f64::from(day - 1) / 31.0) / 12.0)
}

/// The start of the bin that holds a number: 1970 for 1978, if bins are 10 wide.
pub fn bin_start(number: f64, width: f64) -> f64 {
    // In binary, 0.3 / 0.1 falls short of 3, and 3 × 0.1 is more than 0.3.
    let start = (number / width + 1e-9).floor() * width;
    if width.fract() == 0.0 { start } else { (start * 1e9).round() / 1e9 }
}

/// The year, month and day of a date that starts with its year. Any time after it is passed over.
pub(crate) fn date(value: &str) -> Option<(u16, u16, u16)> {
    let mut parts = value.split([' ', 'T']).next()?.split('-');
    let read = |part: &str, digits, most| {
        part.parse().ok().filter(|number| part.len() == digits && (1..=most).contains(number))
    };
    let (year, month) = (read(parts.next()?, 4, 9999)?, read(parts.next()?, 2, 12)?);
    Some((year, month, parts.next().map_or(Some(1), |day| read(day, 2, 31))?))
}
