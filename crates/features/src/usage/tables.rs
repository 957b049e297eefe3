//! The tables of `valency`, `alternations` and `constructions`.

use std::cmp::Reverse;
use std::sync::Arc;

use diathesis_table::{Cell, Column, Format, Table, TableError};
use diathesis_tuples::valency::{Alternation, SenseNeed};
use rustc_hash::FxHashSet;

use super::rates::{Rates, Reading, RowRates};
use super::scale::{Grain, Scale};
use super::shared_nouns::SharedNouns;
use crate::verbs::{ByRow, Collector, DocumentShare, Parts, Row, RowKey, Rows, SenseKey, Token, VerbsError};

/// The schema of a table of valencies.
pub const VALENCY: Format = Format::new("valency", 1);
/// The schema of a table of senses.
pub const SENSES: Format = Format::new("verb-senses", 1);
/// The schema of a table of alternations.
pub const ALTERNATIONS: Format = Format::new("alternations", 2);

/// Collects a row for each verb and each valency or sense that it has, the commonest first. The name is
/// that of their column.
#[derive(Debug, Clone)]
pub struct LabelShares(Rates, Option<&'static str>);

impl LabelShares {
    /// Tells valencies apart at this grain.
    pub fn of_valencies(grain: Grain) -> Self {
        Self(Rates::on(vec![Scale::Valency(grain)]), Some("valency"))
    }

    /// Tells senses apart.
    pub fn of_senses() -> Self {
        Self(Rates::on(vec![Scale::Sense]), Some(SenseKey::NAME))
    }

    /// Gives one row, with no such column, to each verb that has a token on either side of the counter's contrast.
    pub fn of_pattern() -> Self {
        Self(Rates::on(vec![Scale::Pattern]), None)
    }
}

impl Collector for LabelShares {
    type Part = <Rates as Collector>::Part;
    type Sum = ByRow<RowRates>;
    type Output = Parts;

    fn add(&self, part: &mut Self::Part, token: &Token<'_>) {
        self.0.add(part, token);
    }

    fn needs_descriptions(&self) -> bool {
        self.0.needs_descriptions()
    }

    fn sense_need(&self) -> SenseNeed {
        self.0.sense_need()
    }

    fn merge(&self, sum: &mut Self::Sum, part: Self::Part) -> Result<(), VerbsError> {
        self.0.merge(sum, part)
    }

    fn finish(&self, mut sum: Self::Sum, rows: &Arc<Rows>) -> Result<Parts, VerbsError> {
        let name = self.1;
        Ok(rows.in_parts(move |all, part| {
            let mut lines = Vec::new();
            for row in part {
                let (rates, start) = (RowRates::take(&mut sum, row.key()), lines.len());
                let labels =
                    rates.on(0).labels().map(|label| if name.is_some() { label } else { Scale::PATTERN });
                let labels = labels.take(name.map_or(1, |_| usize::MAX));
                lines.extend(labels.map(|label| (row, rates.on(0).share(label), label.to_owned())));
                lines[start..]
                    .sort_by_cached_key(|(_, share, label)| (Reverse(share.count()), label.clone()));
            }
            let mut table = all.key_columns(lines.iter().map(|line| line.0))?;
            if let Some(name) = name {
                table = table.with(name, column(&lines, |(.., label)| label.clone()))?;
            }
            let table = table
                .with("count", column(&lines, |(_, share, _)| share.count()))?
                .with("n", column(&lines, |(_, share, _)| share.total()))?;
            with_documents(with_share(table, "share", &lines)?, &lines)
        }))
    }
}

/// Collects a row for each verb and each alternation of which it shows a sign.
#[derive(Debug, Clone)]
pub struct Biases {
    /// The alternations, as scales.
    pub rates: Rates,
    is_named: bool,
}

impl Biases {
    /// Without `named` ones, all alternations. One that is asked for by name needs no sign but a token.
    pub fn new(named: &[Alternation]) -> Self {
        let wanted = Alternation::ALL.into_iter().filter(|one| named.is_empty() || named.contains(one));
        let rates = Rates { scales: wanted.map(Scale::Alternation).collect(), with_nouns: true };
        Self { rates, is_named: !named.is_empty() }
    }
}

/// Each verb that has been seen on the second side of a scale that [needs it](Scale::needs_second_side). Whichever
/// group that was in, the verb has the row in all: else a group's row would depend on its result.
type Signs = FxHashSet<(RowKey, usize)>;

impl Collector for Biases {
    type Part = (<Rates as Collector>::Part, Signs);
    type Sum = (ByRow<RowRates>, Signs);
    type Output = Parts;

    fn add(&self, (part, signs): &mut Self::Part, token: &Token<'_>) {
        let start = part.len();
        self.rates.add(part, token);
        for (_, Reading { scale: place, label, .. }) in &part[start..] {
            if label.is_empty() && self.rates.scales[usize::from(*place)].needs_second_side() {
                signs.insert((RowKey::of_verb("", token.row), usize::from(*place)));
            }
        }
    }

    fn needs_descriptions(&self) -> bool {
        self.rates.needs_descriptions()
    }

    fn merge(&self, (sum, signs): &mut Self::Sum, (part, more): Self::Part) -> Result<(), VerbsError> {
        signs.extend(more);
        self.rates.merge(sum, part)
    }

    fn finish(&self, (mut sum, signs): Self::Sum, rows: &Arc<Rows>) -> Result<Parts, VerbsError> {
        let (scales, is_named) = (self.rates.scales.clone(), self.is_named);
        Ok(rows.in_parts(move |all, part| {
            let mut lines = Vec::new();
            for row in part {
                let mut rates = RowRates::take(&mut sum, row.key());
                let nouns = rates.shared_nouns();
                for (place, &scale) in scales.iter().enumerate() {
                    let Scale::Alternation(alternation) = scale else { continue };
                    let bias = rates.on(place).share(alternation.as_str());
                    let has_sign = || {
                        !scale.needs_second_side() || signs.contains(&(RowKey::of_verb("", &row.verb), place))
                    };
                    if bias.total() > 0 && (is_named || has_sign()) {
                        lines.push((row, bias, (alternation, nouns[place])));
                    }
                }
            }
            bias_table(all, &lines)
        }))
    }
}

/// A row of a table: its group and verb, its share, and what else it shows.
pub(super) type Line<'r, T> = (&'r Row, DocumentShare, T);

fn bias_table(all: &Rows, lines: &[Line<'_, (Alternation, SharedNouns)>]) -> Result<Table, TableError> {
    let table = all
        .key_columns(lines.iter().map(|line| line.0))?
        .with("alternation", column(lines, |(.., (name, _))| name.to_string()))?
        .with("first", column(lines, |(.., (name, _))| name.sides()[0].to_owned()))?
        .with("second", column(lines, |(.., (name, _))| name.sides()[1].to_owned()))?
        .with("n_first", column(lines, |(_, bias, _)| bias.count()))?
        .with("n_second", column(lines, |(_, bias, _)| bias.total() - bias.count()))?;
    let has_nouns = |nouns: &SharedNouns| nouns.tokens != [0, 0];
    let table = with_share(table, "bias", lines)?
        .with("coverage", column(lines, |(row, bias, _)| bias.total() as f64 / row.tokens as f64))?
        .with("overlap", column(lines, |(.., (_, nouns))| nouns.overlap()))?
        .with("shared", column(lines, |(.., (_, nouns))| has_nouns(nouns).then_some(nouns.shared)))?
        .with(
            "shared_by_chance",
            column(lines, |(.., (_, nouns))| has_nouns(nouns).then_some(nouns.by_chance)),
        )?
        .with("nouns_first", column(lines, |(.., (_, nouns))| nouns.tokens[0]))?
        .with("nouns_second", column(lines, |(.., (_, nouns))| nouns.tokens[1]))?;
    with_documents(table, lines)
}

pub(super) fn column<'r, T, V: Cell>(lines: &[Line<'r, T>], value: impl Fn(&Line<'r, T>) -> V) -> Column {
    Column::of(lines.iter().map(value))
}

/// Adds the columns `name`, `name_low` and `name_high`.
pub(super) fn with_share<T>(table: Table, name: &str, lines: &[Line<'_, T>]) -> Result<Table, TableError> {
    let (low, high): (Vec<_>, Vec<_>) = lines.iter().map(|(_, share, _)| share.interval().unzip()).unzip();
    table
        .with(name, column(lines, |(_, share, _)| share.share()))?
        .with(&format!("{name}_low"), Column::of(low))?
        .with(&format!("{name}_high"), Column::of(high))
}

pub(super) fn with_documents<T>(table: Table, lines: &[Line<'_, T>]) -> Result<Table, TableError> {
    table
        .with("documents", column(lines, |(_, share, _)| share.documents()))?
        .with("unit", column(lines, |(row, ..)| row.unit()))?
        .with("rules", column(lines, |(row, ..)| row.rules()))
}
