//! How often each parser is right, as the manual has it.
//!
//! A row of `measured-error.tsv` holds for every parser whose name contains its `parser`; `tags` stands for the surface
//! rules. Its `value` is a percentage. A test looks for that value on the line of the manual's `page` that holds `row`.

/// The cells of each row that holds for this parser, after the first.
fn rows(parser: &str) -> impl Iterator<Item = Vec<&'static str>> {
    let rows = include_str!("measured-error.tsv").lines().skip(1).filter_map(|line| line.split_once('\t'));
    rows.filter(move |(name, _)| parser.contains(name)).map(|(_, cells)| cells.split('\t').collect())
}

/// Each measure of the parser with this name, and its value as a percentage.
pub fn measured_error(parser: &str) -> Vec<(&'static str, &'static str)> {
    rows(parser).filter_map(|cells| Some((*cells.first()?, *cells.get(1)?))).collect()
}

/// Tokens whose valency people have labelled. The rows that were measured on them name them in the column `gold`.
#[derive(Debug, Clone, Copy)]
pub enum Gold {
    /// From the British National Corpus.
    General,
    /// From web pages.
    Web,
}

impl Gold {
    /// The percentage of them that a parser gets right.
    pub fn accuracy(self, parser: &str) -> Option<&'static str> {
        let name = match self {
            Self::General => "general",
            Self::Web => "web",
        };
        rows(parser).find(|cells| cells.get(4) == Some(&name)).map(|cells| cells[1])
    }
}
