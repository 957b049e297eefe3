//! When two cells of a result differ, and how that is shown.

/// Numbers that differ by less than this share of their size are one sum, taken in another order.
const ROUNDING: f64 = 1e-9;
/// What is left of such a sum where it should be 0.
const NEARLY_ZERO: f64 = 1e-13;
/// The most words that are shown of a text.
const MOST_WORDS: usize = 24;

/// `column before -> after`, unless they are the same.
pub(super) fn change(column: &str, old: &str, new: &str) -> Option<String> {
    if old == new {
        return None;
    }
    let real = |cell: &str| {
        cell.parse::<f64>().ok().filter(|number| number.is_finite() && cell.parse::<i64>().is_err())
    };
    let [old, new] = match (real(old), real(new)) {
        (Some(old), Some(new)) => numbers(old, new)?,
        (Some(old), None) => texts(&rounded(old, 2), new),
        (None, Some(new)) => texts(old, &rounded(new, 2)),
        (None, None) => texts(old, new),
    };
    Some(format!("{column} {old} -> {new}"))
}

/// With three significant digits, or as many as tell them apart.
fn numbers(old: f64, new: f64) -> Option<[String; 2]> {
    if (old - new).abs() <= NEARLY_ZERO.max(ROUNDING * old.abs().max(new.abs())) {
        return None;
    }
    (2..17).map(|decimals| [old, new].map(|number| rounded(number, decimals))).find(|[old, new]| old != new)
}

/// To so many digits after the first significant one.
fn rounded(number: f64, decimals: usize) -> String {
    format!("{:?}", format!("{number:.decimals$e}").parse::<f64>().unwrap_or(number))
}

/// A long text is shown from just before its first word that differs.
fn texts(old: &str, new: &str) -> [String; 2] {
    let alike = old.split(' ').zip(new.split(' ')).take_while(|(old, new)| old == new).count();
    let is_long = [old, new].iter().any(|text| text.split(' ').count() > MOST_WORDS);
    let skipped = if is_long { alike.saturating_sub(4) } else { 0 };
    [old, new].map(|text| {
        let mut words = text.split(' ').skip(skipped);
        let shown = Vec::from_iter(words.by_ref().take(MOST_WORDS)).join(" ");
        let [before, after] =
            [skipped > 0, words.next().is_some()].map(|is_cut| if is_cut { "..." } else { "" });
        if text.is_empty() { "unset".to_owned() } else { format!("{before}{shown}{after}") }
    })
}

/// An experiment's name holds its folds, repeats and samples, as in `10-fold x 50`. Those are settings, which
/// `diff` lists apart, so the experiment stays the same one when they change.
pub(super) fn without_fold_counts(column: &str, cell: &str) -> String {
    match cell.split_once("-fold x ").filter(|_| column == "protocol" || column.ends_with("experiment")) {
        Some((before, after)) => {
            let rest = after.find(',').map_or("", |comma| &after[comma..]);
            format!("{}cross-validated{rest}", before.trim_end_matches(|c: char| c.is_ascii_digit()))
        }
        None => cell.to_owned(),
    }
}
