//! A row of any table.

/// A row that holds something, or that is damaged.
#[derive(Debug, Clone, Default)]
pub struct Row {
    /// Its line in the file, or its number in a sheet.
    pub line: u64,
    /// Without the space around them.
    pub cells: Vec<String>,
    /// The columns whose cell started with space, each with how many characters that was.
    pub indents: Vec<(usize, usize)>,
    /// Whether a line break in a cell is one in the file too.
    pub spans_lines: bool,
    /// Whether a quotation mark that opens a cell was taken for part of its text.
    pub has_stray_quote: bool,
    /// Whether a separator stands as punctuation does: before a space, or inside a number.
    pub is_loose: bool,
    /// The columns whose cell is the lower part of a merged one, and repeats the row above.
    pub merged: Vec<usize>,
    /// Why it cannot be read.
    pub fault: Option<String>,
}

impl Row {
    /// A cell, which is empty past the last.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Fills a cell with a text, less the space around it.
    pub fn set(&mut self, column: usize, text: &str) {
        self.set_from(column, text, text.trim_start());
    }

    /// Fills a cell with what is `kept` of a text from some point on, less the space after it.
    pub(crate) fn set_from(&mut self, column: usize, text: &str, kept: &str) {
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        kept.trim_end().clone_into(&mut self.cells[column]);
        let indent = text[..text.len() - kept.len()].chars().count();
        self.indents.extend((indent > 0).then_some((column, indent)));
    }

    /// How many characters of space a cell has lost at its start.
    pub fn indent(&self, column: usize) -> usize {
        self.indents.iter().rfind(|(own, _)| *own == column).map_or(0, |&(_, indent)| indent)
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.cells.iter().map(|cell| size_of::<String>() + cell.len()).sum::<usize>()
    }

    /// How many cells it has, up to the last filled one.
    pub fn extent(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// The cells that hold something.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// Whether two values are one as people see them: `2001.0` is `2001`, `09:30:00` is `9:30`, and midnight is its date.
pub fn is_same_value(first: &str, second: &str) -> bool {
    fn plain(value: &str) -> String {
        let spaced = value.replacen('T', " ", 1);
        let day = spaced.trim_end_matches(" 00:00:00");
        let minute = day.strip_suffix(":00").filter(|minute| minute.contains(':')).unwrap_or(day);
        minute.strip_prefix('0').filter(|_| minute.contains(':')).unwrap_or(minute).to_owned()
    }
    let is_time =
        |value: &str| value.contains(':') && value.starts_with(|first: char| first.is_ascii_digit());
    whole_number(first) == whole_number(second)
        || ((is_time(first) || is_time(second)) && plain(first) == plain(second))
}

/// A value without the `.0` that pandas and spreadsheets put after a whole number.
pub fn whole_number(value: &str) -> &str {
    let is_integer = |text: &&str| text.parse::<i64>().is_ok();
    value
        .ends_with('0')
        .then(|| value.trim_end_matches('0').strip_suffix('.'))
        .flatten()
        .filter(is_integer)
        .unwrap_or(value)
}
