//! Chooses the size of type, and the columns that wrap, so that a table fits the line.

/// The line of LaTeX's `article` class at 10 points, which few journals undercut, less a margin for error.
const LINE: f64 = 340.0;
/// The points on each side of a column.
pub(super) const PADDING: u32 = 3;
/// Sizes of type, and the width of a digit in Computer Modern at each, in points.
const SIZES: [(&str, f64); 3] = [("small", 4.63), ("footnotesize", 4.26), ("scriptsize", 3.99)];

/// A column, ready to be set.
pub(super) struct Printed {
    pub heading: String,
    pub is_text: bool,
    pub cells: Vec<String>,
}

pub(super) struct Fit {
    pub size: &'static str,
    /// For each column that wraps, its share of the line.
    pub shares: Vec<Option<f64>>,
    digit: f64,
}

impl Fit {
    pub fn of(columns: &[Printed]) -> Self {
        let widest = |texts: &mut dyn Iterator<Item = &str>| texts.map(digits).fold(0.0, f64::max);
        let whole = |column: &Printed| {
            widest(&mut column.cells.iter().map(String::as_str).chain(column.heading.split('\n')))
        };
        let least = |column: &Printed| {
            let words = column.cells.iter().flat_map(|cell| cell.split_inclusive([' ', '_', '-']));
            if column.is_text {
                widest(&mut words.chain(column.heading.split('\n'))).min(whole(column))
            } else {
                whole(column)
            }
        };
        let (whole, least) =
            (Vec::from_iter(columns.iter().map(whole)), Vec::from_iter(columns.iter().map(least)));
        let (all, fewest) = (whole.iter().sum::<f64>(), least.iter().sum::<f64>());
        let room =
            |digit: f64| (LINE - f64::from(2 * PADDING) * columns.len().saturating_sub(1) as f64) / digit;
        let unwrapped = SIZES[..2].iter().find(|(_, digit)| all <= room(*digit));
        let wrapped = SIZES[1..].iter().find(|(_, digit)| 1.1 * fewest <= room(*digit));
        let &(size, digit) = unwrapped.or(wrapped).unwrap_or(&SIZES[2]);

        // The spare room goes first to the columns that need little of it, so that few wrap.
        let (mut spare, mut shares) = ((room(digit) - fewest).max(0.0), vec![None; columns.len()]);
        let mut wanting = Vec::from_iter(
            (0..columns.len()).filter(|&column| whole[column] > least[column] && all > room(digit)),
        );
        wanting.sort_by(|&a, &b| (whole[a] - least[a]).total_cmp(&(whole[b] - least[b])));
        for (place, &column) in wanting.iter().enumerate() {
            let (wanted, fair) = (whole[column] - least[column], spare / (wanting.len() - place) as f64);
            shares[column] = (wanted > fair).then(|| (least[column] + fair) * digit / 345.0);
            spare -= wanted.min(fair);
        }
        Self { size, shares, digit }
    }

    /// About how many lines a row takes.
    pub fn lines(&self, columns: &[Printed], row: usize) -> usize {
        let lines = |(column, share): (&Printed, &Option<f64>)| {
            share.map_or(1.0, |share| (1.2 * digits(&column.cells[row]) * self.digit / (share * LINE)).ceil())
        };
        columns.iter().zip(&self.shares).map(lines).fold(1.0, f64::max) as usize
    }
}

/// The width of text in Computer Modern, or a little more, in widths of a digit.
fn digits(text: &str) -> f64 {
    let width = |c: char| match c {
        'i' | 'l' | '.' | ',' | ':' | ';' | '\'' | '[' | ']' => 0.58,
        ' ' | 'f' | 'j' => 0.68,
        'r' | 's' | 't' | 'I' | '(' | ')' | '_' => 0.8,
        'c' | 'e' | 'z' => 0.9,
        '0'..='9' | 'a' | 'g' | 'o' | '–' => 1.0,
        'm' | 'w' | '%' | '+' | '<' | '=' | '-' => 1.68,
        'a'..='z' => 1.12,
        'A'..='Z' if !matches!(c, 'M' | 'W') => 1.56,
        _ => 2.06,
    };
    text.chars().map(width).sum()
}
