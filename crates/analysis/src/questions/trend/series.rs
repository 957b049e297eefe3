//! Collects each row's tokens by document and by their value for a key.

use std::sync::Arc;

use diathesis_corpus::{Origin, as_number, key_value};
use diathesis_features::usage::{Label, Scale};
use diathesis_features::verbs::{Collector, RowKey, Rows, Token, VerbsError};
use rustc_hash::FxHashMap;

use crate::rates::Observation;

/// The most combinations of a row, a document and a label.
const MOST_CELLS: usize = 30_000_000;

pub(super) struct Series<'a> {
    pub(super) key: &'a str,
    pub(super) scales: &'a [Scale],
}

/// A document, and the bits of a value.
type Unit = (u64, u64);
/// The numbers of a scale, a unit, a verb and a label.
type Cell = (u8, u32, u32, u32);

/// Things by their number, which is the order in which they were met.
pub(super) struct Numbered<T>(FxHashMap<T, u32>, Vec<T>);

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self(FxHashMap::default(), Vec::new())
    }
}

impl<T: Clone + Eq + std::hash::Hash> Numbered<T> {
    fn number(&mut self, thing: T) -> u32 {
        *self.0.entry(thing).or_insert_with_key(|thing| {
            self.1.push(thing.clone());
            self.1.len() as u32 - 1
        })
    }
}

#[derive(Default)]
pub(super) struct Part {
    tokens: Vec<(RowKey, Option<RowKey>, Unit, u8, Label)>,
    unplaced: u64,
}

#[derive(Default)]
pub(super) struct Tallies {
    rows: FxHashMap<RowKey, FxHashMap<Cell, u32>>,
    cells: usize,
    units: Numbered<Unit>,
    verbs: Numbered<Option<RowKey>>,
    labels: Numbered<Label>,
    /// The tokens whose value is missing, or is no number or date.
    pub(super) unplaced: u64,
}

impl Collector for Series<'_> {
    type Part = Part;
    type Sum = Tallies;
    type Output = Tallies;

    fn add(&self, part: &mut Part, token: &Token<'_>) {
        let value = key_value(self.key, token.sentence, Origin::new(token.file, token.genre));
        let Some(value) = value.and_then(as_number) else { return part.unplaced += 1 };
        let unit = (token.document(), value.to_bits());
        for (place, scale) in (0..).zip(self.scales) {
            part.tokens.extend(scale.read(token).map(|label| (token.key, token.member, unit, place, label)));
        }
    }

    fn needs_descriptions(&self) -> bool {
        !self.scales.iter().all(|scale| scale.reads_outline())
    }

    fn merge(&self, sum: &mut Tallies, part: Part) -> Result<(), VerbsError> {
        sum.unplaced += part.unplaced;
        for (row, verb, unit, scale, label) in part.tokens {
            let cell = (scale, sum.units.number(unit), sum.verbs.number(verb), sum.labels.number(label));
            let count = sum.rows.entry(row).or_default().entry(cell).or_default();
            sum.cells += usize::from(*count == 0);
            *count = count.saturating_add(1);
        }
        if sum.cells > MOST_CELLS { Err(VerbsError::TooManyCells(MOST_CELLS)) } else { Ok(()) }
    }

    fn finish(&self, sum: Tallies, _: &Arc<Rows>) -> Result<Tallies, VerbsError> {
        Ok(sum)
    }
}

impl Tallies {
    /// How many different values the tokens have, up to two.
    pub(super) fn values(&self) -> usize {
        let mut values = self.units.1.iter().map(|&(_, value)| value);
        values.next().map_or(0, |first| 1 + usize::from(values.any(|other| other != first)))
    }

    /// A row's tokens on the scale with this place.
    pub(super) fn on(&self, row: RowKey, scale: usize) -> OnScale<'_> {
        let cells =
            self.rows.get(&row).into_iter().flatten().filter(|(cell, _)| usize::from(cell.0) == scale);
        let mut cells = Vec::from_iter(cells.map(|(&cell, &count)| (cell, count)));
        cells.sort_unstable();
        OnScale { tallies: self, cells }
    }
}

pub(super) struct OnScale<'a> {
    tallies: &'a Tallies,
    cells: Vec<(Cell, u32)>,
}

impl<'a> OnScale<'a> {
    /// The labels of the tokens, with repeats.
    pub(super) fn labels(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().map(|((.., label), _)| self.tallies.labels.1[*label as usize].as_str())
    }

    pub(super) fn observations(&self, label: &str) -> Vec<Observation> {
        let wanted = self.tallies.labels.0.get(label);
        let observation = |same: &[(Cell, u32)]| {
            let (_, unit, verb, _) = same[0].0;
            let (document, value) = self.tallies.units.1[unit as usize];
            Observation {
                document,
                verb: verb.into(),
                value: f64::from_bits(value),
                count: same
                    .iter()
                    .find(|(cell, _)| Some(&cell.3) == wanted)
                    .map_or(0, |&(_, count)| count.into()),
                total: same.iter().map(|&(_, count)| u64::from(count)).sum(),
            }
        };
        self.cells.chunk_by(|(a, _), (b, _)| (a.1, a.2) == (b.1, b.2)).map(observation).collect()
    }
}
