//! Norms: one row for each verb, with counts and intervals.

use std::sync::Arc;

use diathesis_table::{Cell, Column, Format, Table, TableError};
use rustc_hash::FxHashMap;

use super::by_row::{ByRow, Tally};
use super::collector::{Collector, Parts};
use super::error::VerbsError;
use super::facts::Facts;
use super::interval::DocumentShare;
use super::overlap::{Nouns, nouns};
use super::rates::{Counts, NORM_RATES, PAPER_FEATURES, measure_name, place, ratio};
use super::rows::{Row, Rows};
use super::tally::RateCounts;
use super::token::{RowKey, Token};

/// The schema of a profile.
pub const PROFILE: Format = Format::new("profile", 1);

const PLAIN_COUNTS: [(&str, usize); 3] =
    [("n_passive", place::PASSIVE), ("n_bare", place::BARE), ("n_adjectival", place::ADJECTIVAL)];

/// Collects the table of `profile`.
#[derive(Debug, Clone, Copy)]
pub struct Norms {
    /// A row with fewer tokens is flagged.
    pub min_tokens: u64,
}

impl Collector for Norms {
    type Part = Vec<(RowKey, Counted)>;
    type Sum = ByRow<Sums>;
    type Output = Parts;

    fn add(&self, part: &mut Self::Part, token: &Token<'_>) {
        let (document, facts) = (token.document(), token.facts);
        part.push((
            token.key,
            Counted { document, member: token.member, facts, nouns: nouns(token.verb, facts) },
        ));
    }

    fn needs_descriptions(&self) -> bool {
        false
    }

    fn merge(&self, sum: &mut Self::Sum, part: Self::Part) -> Result<(), VerbsError> {
        sum.extend(part);
        Ok(())
    }

    fn finish(&self, mut sum: Self::Sum, rows: &Arc<Rows>) -> Result<Parts, VerbsError> {
        let norms = *self;
        Ok(rows.in_parts(move |rows, part| {
            norms.table(rows, &Vec::from_iter(part.iter().map(|row| (row, sum.take(row.key()).finish()))))
        }))
    }
}

/// What the norms need to know of a token.
pub struct Counted {
    document: u64,
    member: Option<RowKey>,
    facts: Facts,
    nouns: Nouns,
}

/// One row's tokens, summed document by document.
#[derive(Default)]
pub struct Sums {
    documents: u64,
    /// The document being read.
    document: Option<u64>,
    /// The counts of that document, and the nouns of all.
    open: RateCounts<{ NORM_RATES.len() }>,
    counts: [u64; NORM_RATES.len()],
    shares: [DocumentShare; place::MEASURES],
    /// In a pool, the counts of each verb.
    members: FxHashMap<RowKey, RateCounts<{ NORM_RATES.len() }>>,
}

impl Tally for Sums {
    type Item = Counted;
    const WAITING: usize = 32;

    fn add(&mut self, token: Counted) {
        if self.document != Some(token.document) {
            self.close_document();
            self.document = Some(token.document);
            self.documents += 1;
        }
        self.open.add(&NORM_RATES, token.facts, token.nouns);
        if let Some(member) = token.member {
            self.members.entry(member).or_default().add(&NORM_RATES, token.facts, [None; 2]);
        }
    }
}

/// A finished row.
struct Estimates {
    documents: u64,
    /// The numerator of each of [`NORM_RATES`].
    counts: [u64; NORM_RATES.len()],
    /// Each measure's counts and interval.
    measures: [(Counts, Option<(f64, f64)>); place::MEASURES],
}

impl Sums {
    fn close_document(&mut self) {
        let mut counts = std::mem::take(&mut self.open.counts);
        self.counts.iter_mut().zip(counts).for_each(|(sum, (count, _))| *sum += count);
        counts[place::CAUS] = (0, counts[place::CAUS].0 + counts[place::NOUN_OBJECT].0);
        let shares = self.shares.iter_mut().zip(counts).filter(|&(_, counts)| counts != (0, 0));
        shares.for_each(|(share, (count, total))| share.add_document(count, total));
    }

    fn finish(mut self) -> Estimates {
        self.close_document();
        let causativity = self.open.overlap.sums().causativity;
        let crossed = |measure: usize| {
            let mut verbs = DocumentShare::default();
            for RateCounts { counts, .. } in self.members.values() {
                let nouns = (0, counts[place::CAUS].0 + counts[place::NOUN_OBJECT].0);
                let (count, total) = if measure == place::CAUS { nouns } else { counts[measure] };
                verbs.add_document(count, total);
            }
            self.shares[measure].crossed(verbs)
        };
        let estimate = |measure: usize| match crossed(measure) {
            nouns if measure == place::CAUS => (causativity, nouns.rough_interval(causativity)),
            share => ((share.count(), share.total()), share.interval()),
        };
        Estimates { documents: self.documents, counts: self.counts, measures: std::array::from_fn(estimate) }
    }
}

impl Norms {
    fn table(self, all: &Rows, rows: &[(&Row, Estimates)]) -> Result<Table, TableError> {
        fn column<T: Cell>(rows: &[(&Row, Estimates)], value: impl Fn(&Row, &Estimates) -> T) -> Column {
            Column::of(rows.iter().map(|(row, found)| value(row, found)))
        }
        let past_tenses = |row: &Row, found: &Estimates| {
            (found.counts[place::ENGLISH] > 0 || row.tokens == 0).then_some(found.counts[place::VBD])
        };
        let mut table = all
            .key_columns(rows.iter().map(|(row, _)| *row))?
            .with("n", column(rows, |row, _| row.tokens))?
            .with(
                "per_million",
                column(rows, |row, _| ratio((row.tokens * 1_000_000, all.words(&row.group)))),
            )?
            .with("documents", column(rows, |_, found| found.documents))?
            .with("too_few", column(rows, |row, _| row.tokens < self.min_tokens.max(1)))?
            .with("n_vbd", column(rows, past_tenses))?;
        for (name, place) in PLAIN_COUNTS {
            table = table.with(name, column(rows, |_, found| found.counts[place]))?;
        }
        let mut details = Vec::new();
        for measure in 0..place::MEASURES {
            let name = measure_name(measure);
            let counts = || rows.iter().map(|(_, found)| found.measures[measure].0);
            let bounds = || rows.iter().map(|(_, found)| found.measures[measure].1.unzip());
            table = table.with(name, Column::of(counts().map(ratio)))?;
            details.push((format!("{name}_count"), Column::of(counts().map(|(count, _)| count))));
            if measure < PAPER_FEATURES.len() {
                details.push((format!("{name}_total"), Column::of(counts().map(|(_, total)| total))));
            }
            details.push((format!("{name}_low"), Column::of(bounds().map(|(low, _)| low))));
            details.push((format!("{name}_high"), Column::of(bounds().map(|(_, high)| high))));
        }
        table = table.with("unit", column(rows, |row, _| row.unit()))?;
        table = table.with("rules", column(rows, |row, _| row.rules()))?;
        details.into_iter().try_fold(table, |table, (name, column)| table.with(&name, column))
    }
}
