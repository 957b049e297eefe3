//! The columns of a profile.

use diathesis_table::{Cell, Column, Table, TableError};
use diathesis_tuples::valency::Rules;

use super::norms::Norms;
use super::rates::{PAPER_FEATURES, measure_name, place, ratio};

pub(super) struct Row<'a> {
    pub group: &'a str,
    /// The words of the group.
    pub words: u64,
    pub verb: &'a str,
    pub class: Option<&'a str>,
    pub norms: Norms,
}

/// What is the same for every row.
#[derive(Clone, Copy)]
pub(super) struct Layout<'a> {
    /// The column of group names, if one is wanted.
    pub by: Option<&'a str>,
    pub has_classes: bool,
    pub min_tokens: u64,
}

const PLAIN_COUNTS: [(&str, usize); 3] =
    [("n_passive", place::PASSIVE), ("n_bare", place::BARE), ("n_adjectival", place::ADJECTIVAL)];

fn rules(norms: &Norms) -> Option<String> {
    let name = match (norms.tokens, norms.counts[place::SYNTAX]) {
        (0, _) => return None,
        (_, 0) => Rules::Surface.as_str(),
        (all, parsed) if all == parsed => Rules::Syntax.as_str(),
        _ => "mixed",
    };
    Some(name.to_owned())
}

pub(super) fn columns(rows: &[Row<'_>], layout: Layout<'_>) -> Result<Table, TableError> {
    fn column<T: Cell>(rows: &[Row<'_>], value: impl Fn(&Row<'_>) -> T) -> Column {
        Column::of(rows.iter().map(value))
    }
    let mut table = Table::default();
    if let Some(by) = layout.by {
        table = table.with(by, column(rows, |row| row.group.to_owned()))?;
    }
    table = table.with("verb", column(rows, |row| row.verb.to_owned()))?;
    if layout.has_classes {
        table = table.with("class", column(rows, |row| row.class.map(str::to_owned)))?;
    }
    table = table
        .with("n", column(rows, |row| row.norms.tokens))?
        .with("per_million", column(rows, |row| ratio((row.norms.tokens * 1_000_000, row.words))))?
        .with("documents", column(rows, |row| row.norms.documents))?
        .with("too_few", column(rows, |row| row.norms.tokens < layout.min_tokens.max(1)))?;
    let is_english = |norms: &Norms| norms.counts[place::ENGLISH] > 0 || norms.tokens == 0;
    table = table
        .with("n_vbd", column(rows, |row| is_english(&row.norms).then_some(row.norms.counts[place::VBD])))?;
    for (name, place) in PLAIN_COUNTS {
        table = table.with(name, column(rows, |row| row.norms.counts[place]))?;
    }
    let mut details = Vec::new();
    for measure in 0..place::MEASURES {
        let name = measure_name(measure);
        let estimates: Vec<_> = rows.iter().map(|row| row.norms.estimates[measure]).collect();
        let counts = || estimates.iter().map(|estimate| estimate.counts);
        let bounds = || estimates.iter().map(|estimate| estimate.bounds.unzip());
        table = table.with(name, Column::of(counts().map(ratio)))?;
        details.push((format!("{name}_count"), Column::of(counts().map(|(count, _)| count))));
        if measure < PAPER_FEATURES.len() {
            details.push((format!("{name}_total"), Column::of(counts().map(|(_, total)| total))));
        }
        details.push((format!("{name}_low"), Column::of(bounds().map(|(low, _)| low))));
        details.push((format!("{name}_high"), Column::of(bounds().map(|(_, high)| high))));
    }
    table = table.with("rules", column(rows, |row| rules(&row.norms)))?;
    details.into_iter().try_fold(table, |table, (name, column)| table.with(&name, column))
}
