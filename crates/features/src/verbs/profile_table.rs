//! The columns of a profile.

use diathesis_learn::stats::wilson;
use diathesis_table::{Cell, Column, Table, TableError};
use rayon::prelude::*;

use super::Group;
use super::rates::{PAPER_FEATURES, ratio};
use super::tally::{MEASURES, PLAIN_COUNTS, RATES, Tally};

pub(super) struct Row<'a> {
    pub group: &'a Group,
    pub verb: &'a str,
    pub class: Option<&'a str>,
    pub tally: &'a Tally,
}

/// A rate's numerator and denominator, and its interval.
type Estimate = ((u64, u64), Option<(f64, f64)>);

fn estimates(rows: &[Row<'_>], measure: usize) -> Vec<Estimate> {
    let estimate = |row: &Row<'_>| {
        let moments = &row.tally.closed[measure];
        let (counts, size) = match RATES[measure].1 {
            Some(_) => ((moments.y, moments.n), moments.effective_size()),
            None => (row.tally.overlap.causativity(), moments.smallest_size()),
        };
        (counts, ratio(counts).map(|rate| wilson(rate, size)))
    };
    rows.par_iter().with_min_len(256).map(estimate).collect()
}

pub(super) fn columns(rows: &[Row<'_>], by: Option<&str>, min_tokens: u64) -> Result<Table, TableError> {
    fn column<T: Cell>(rows: &[Row<'_>], value: impl Fn(&Row<'_>) -> T) -> Column {
        Column::of(rows.iter().map(value))
    }
    let mut table = Table::default();
    if let Some(by) = by {
        table = table.with(by, column(rows, |row| row.group.name.clone()))?;
    }
    table = table.with("verb", column(rows, |row| row.verb.to_owned()))?;
    if rows.iter().any(|row| row.class.is_some()) {
        table = table.with("class", column(rows, |row| row.class.map(str::to_owned)))?;
    }
    table = table
        .with("n", column(rows, |row| row.tally.n))?
        .with("per_million", column(rows, |row| ratio((row.tally.n * 1_000_000, row.group.words))))?
        .with("documents", column(rows, |row| row.tally.documents))?
        .with("too_few", column(rows, |row| row.tally.n < min_tokens.max(1)))?;
    for (index, (name, _)) in PLAIN_COUNTS.iter().enumerate() {
        table = table.with(name, column(rows, |row| row.tally.plain[index]))?;
    }
    let estimates: Vec<Vec<_>> =
        (0..MEASURES).into_par_iter().map(|measure| estimates(rows, measure)).collect();
    let mut details = Vec::new();
    for (index, ((name, _), estimates)) in RATES.iter().zip(estimates).enumerate() {
        let (counts, bounds): (Vec<_>, Vec<_>) = estimates.into_iter().unzip();
        table = table.with(name, Column::of(counts.iter().copied().map(ratio)))?;
        details.push((format!("{name}_count"), Column::of(counts.iter().map(|counts| counts.0))));
        if index < PAPER_FEATURES.len() {
            details.push((format!("{name}_total"), Column::of(counts.iter().map(|counts| counts.1))));
        }
        details
            .push((format!("{name}_low"), Column::of(bounds.iter().map(|bounds| bounds.map(|own| own.0)))));
        details
            .push((format!("{name}_high"), Column::of(bounds.iter().map(|bounds| bounds.map(|own| own.1)))));
    }
    table = table.with("rules", column(rows, |row| row.tally.rules()))?;
    details.into_iter().try_fold(table, |table, (name, column)| table.with(&name, column))
}
