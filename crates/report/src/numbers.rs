//! Numbers as people read them.

/// A whole number with its thousands marked: 1,161,192.
pub(crate) fn count(number: f64) -> String {
    let digits = fixed(number.abs(), 0);
    let mut text = String::from(if number <= -0.5 { "-" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A corpus size: 2.1 million, or the count itself below a million.
pub(crate) fn size(number: f64) -> String {
    if number < 1e6 { count(number) } else { format!("{} million", (number / 1e5).round() / 10.0) }
}

/// A number with this many decimals, and no sign on a zero.
pub(crate) fn fixed(number: f64, decimals: usize) -> String {
    let scaled = number.abs() * 10_f64.powi(decimals as i32);
    // Whole numbers print several times as fast. Only at a half can the product's error change the rounding.
    let text = if scaled < 1e15 && scaled.fract() != 0.5 {
        let sign = if number < 0.0 { "-" } else { "" };
        let mut text = format!("{sign}{:01$}", scaled.round() as u64, decimals + 1);
        text.insert_str(text.len() - decimals, if decimals > 0 { "." } else { "" });
        text
    } else {
        format!("{number:.decimals$}")
    };
    if text.contains(|c| ('1'..='9').contains(&c)) { text } else { text.replace('-', "") }
}

/// A fraction in percentage points: 63.7.
pub(crate) fn points(fraction: f64) -> String {
    fixed(fraction * 100.0, 1)
}

/// A fraction as a percentage: 63.7%.
pub(crate) fn percent(fraction: f64) -> String {
    points(fraction) + "%"
}

/// A probability to three decimals, never shown as zero.
pub(crate) fn p_value(p: f64) -> String {
    if p < 0.001 { "<0.001".to_owned() } else { fixed(p, 3) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_rounded_as_the_standard_library_does() {
        for (step, decimals) in
            (1..=4000).flat_map(|step| (0..5).map(move |decimals| (f64::from(step), decimals)))
        {
            for number in [step / 2000.0, step / 20_000.0, -1.0 - step / 7.0, step * 1e12 + 0.5] {
                assert_eq!(fixed(number, decimals), format!("{number:.decimals$}"));
            }
        }
    }

    #[test]
    fn numbers_read_as_in_print() {
        assert_eq!([0.0, 999.0, 1_161_192.0, -1000.0].map(count), ["0", "999", "1,161,192", "-1,000"]);
        assert_eq!([65e6, 2_149_000.0, 40_000.0].map(size), ["65 million", "2.1 million", "40,000"]);
        assert_eq!([0.637, -0.0001].map(percent), ["63.7%", "0.0%"]);
        assert_eq!([0.0004, 0.05].map(p_value), ["<0.001", "0.050"]);
    }
}
