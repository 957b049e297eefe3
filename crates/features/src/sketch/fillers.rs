//! Ranks the fillers of each slot, and makes their tables.

use std::cmp::Reverse;
use std::sync::Arc;

use compact_str::CompactString;
use diathesis_table::{Cell, Column, Format, Table, TableError};
use diathesis_tuples::valency::{Role, Slot};
use rustc_hash::FxHashMap;

use super::examples::UseExample;
use super::quote::{Quote, Quotes};
use crate::verbs::{RowKey, Rows};

/// The schema of a table of fillers.
pub const SKETCH: Format = Format::new("sketch", 1);
/// The fillers of each slot that a verb's page shows.
const TOP_ON_A_PAGE: usize = 8;

/// A slot as a sketch tells them apart: the two objects differ, and so do prepositions.
pub(super) type Relation = (Slot, Role, Option<CompactString>);

#[derive(Default)]
pub(super) struct Filler {
    pub count: u64,
    pub pronouns: u64,
    pub quotes: Quotes,
}

/// One slot of one row, while it is counted.
pub(super) struct SlotFillers {
    pub relation: Relation,
    pub count: u64,
    pub fillers: FxHashMap<CompactString, Filler>,
}

struct Ranked {
    lemma: CompactString,
    filler: Filler,
    /// The arguments of any verb that the lemma heads, and its logDice in this slot.
    score: Option<(u64, f64)>,
}

impl Ranked {
    fn is_pronoun(&self) -> bool {
        2 * self.filler.pronouns > self.filler.count
    }

    fn quote(&self) -> Option<&Quote> {
        self.filler.quotes.best()
    }
}

struct RankedSlot {
    /// Its place among the rows.
    row: usize,
    relation: Relation,
    count: u64,
    fillers: Vec<Ranked>,
}

/// Fillers by group, verb and slot. The most typical of each slot come first: by logDice if it is known, else by count.
pub struct Fillers {
    rows: Arc<Rows>,
    slots: Vec<RankedSlot>,
    /// The arguments whose filler was first met after too many others, and so has no row.
    pub left_out: u64,
}

/// Rychlý's logDice: 14 if two things always come together, and one less for each halving.
fn log_dice(together: u64, first: u64, second: u64) -> f64 {
    14.0 + (2.0 * together as f64 / (first + second) as f64).log2()
}

impl Fillers {
    pub(super) fn new(
        rows: Arc<Rows>,
        mut counted: FxHashMap<RowKey, Vec<SlotFillers>>,
        lemmas: Option<&FxHashMap<RowKey, u64>>,
        left_out: u64,
    ) -> Self {
        let mut slots = Vec::new();
        for (place, row) in rows.all().iter().enumerate() {
            let group = rows.text_group(&row.group);
            let mut of_row = counted.remove(&row.key()).unwrap_or_default();
            of_row.sort_by_key(|SlotFillers { relation: (slot, role, word), count, .. }| {
                (*slot, *role, Reverse(*count), word.clone())
            });
            for SlotFillers { relation, count, fillers } in of_row {
                let ranked = |(lemma, filler): (CompactString, Filler)| {
                    // A listed phrasal verb can count where its plain verb would not.
                    let in_all = lemmas
                        .map(|all| all.get(&RowKey::new(&group, &lemma)).map_or(0, |&n| n).max(filler.count));
                    Ranked {
                        score: in_all.map(|in_all| (in_all, log_dice(filler.count, count, in_all))),
                        lemma,
                        filler,
                    }
                };
                let mut fillers = Vec::from_iter(fillers.into_iter().map(ranked));
                let score = |ranked: &Ranked| ranked.score.unwrap_or_default().1;
                fillers.sort_unstable_by(|a, b| {
                    score(b)
                        .total_cmp(&score(a))
                        .then_with(|| (b.filler.count, &a.lemma).cmp(&(a.filler.count, &b.lemma)))
                });
                slots.push(RankedSlot { row: place, relation, count, fillers });
            }
        }
        Self { rows, slots, left_out }
    }

    fn each(&self) -> impl Iterator<Item = (&RankedSlot, &Ranked)> + Clone {
        self.slots.iter().flat_map(|slot| slot.fillers.iter().map(move |filler| (slot, filler)))
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.slots.iter().map(|slot| slot.fillers.len()).sum()
    }

    /// The verb of each slot that has one.
    pub fn verbs(&self) -> impl Iterator<Item = &str> {
        self.slots.iter().map(|slot| &*self.rows.all()[slot.row].verb)
    }

    /// Of those seen `min_count` times or more, keeps the `top` most typical of each slot.
    pub fn keep_best(&mut self, top: usize, min_count: u64, with_pronouns: bool) {
        for RankedSlot { fillers, .. } in &mut self.slots {
            fillers
                .retain(|ranked| ranked.filler.count >= min_count && (with_pronouns || !ranked.is_pronoun()));
            fillers.truncate(top);
        }
    }

    /// Keeps the few that a verb's page shows: no pronouns, and no heads of finite clauses.
    pub fn keep_for_a_page(&mut self, min_count: u64) {
        self.slots
            .retain(|RankedSlot { relation: (slot, ..), .. }| !slot.is_clause() && *slot != Slot::Reflexive);
        self.keep_best(TOP_ON_A_PAGE, min_count, false);
    }

    fn column<T: Cell>(&self, value: impl Fn(&RankedSlot, &Ranked) -> T) -> Column {
        Column::of(self.each().map(|(slot, ranked)| value(slot, ranked)))
    }

    /// A row for each, with a sentence if it is `quoted`.
    ///
    /// # Errors
    /// Never: the columns are equally long.
    pub fn table(&self, quoted: bool) -> Result<Table, TableError> {
        let table = (self.rows.key_columns(self.each().map(|(slot, _)| &self.rows.all()[slot.row]))?)
            .with("slot", self.column(|slot, _| slot.relation.0.as_str().to_owned()))?
            .with("preposition", self.column(|slot, _| slot.relation.2.as_deref().map(String::from)))?
            .with("role", self.column(|slot, _| slot.relation.1.as_str().to_owned()))?
            .with("lemma", self.column(|_, ranked| ranked.lemma.to_string()))?
            .with("count", self.column(|_, ranked| ranked.filler.count))?
            .with("log_dice", self.column(|_, ranked| ranked.score.unzip().1))?
            .with("slot_count", self.column(|slot, _| slot.count))?
            .with("lemma_count", self.column(|_, ranked| ranked.score.unzip().0))?
            .with("pronoun", self.column(|_, ranked| ranked.is_pronoun()))?;
        if !quoted {
            return Ok(table);
        }
        table
            .with("file", self.column(|_, ranked| ranked.quote().map(|quote| quote.file.to_string())))?
            .with("line", self.column(|_, ranked| ranked.quote().map(|quote| quote.line)))?
            .with("context", self.column(|_, ranked| ranked.quote().map(Quote::bracketed)))
    }

    /// The sentences behind each.
    pub fn examples(&self) -> impl Iterator<Item = UseExample> {
        self.each().flat_map(
            move |(RankedSlot { row, relation: (slot, role, word), .. }, Ranked { lemma, filler, .. })| {
                let key =
                    [slot.as_str(), role.as_str(), word.as_deref().unwrap_or_default(), lemma].join(":");
                filler
                    .quotes
                    .iter()
                    .map(move |quote| UseExample::of(&self.rows.all()[*row].verb, "filler", &key, quote))
            },
        )
    }
}
