//! Norms: one row for each verb, with counts and intervals.

use std::ops::Range;

use diathesis_sentence::Sentence;
use diathesis_table::{Format, Table, TableError};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::overlap::nouns;
use super::profile_table::{Row, columns};
use super::tally::{Tally, Token};
use super::{Counter, Seen};

/// The schema of a profile.
pub const PROFILE: Format = Format::new("profile", 1);

/// A tally is a kilobyte that is seldom in the processor's cache, so it takes this many tokens at a time.
const WAITING: usize = 16;

/// The tokens of some sentences, reduced to what a [`Profile`] needs. Batches can be made in parallel.
#[derive(Default)]
pub struct Batch {
    /// In reading order, each with the hash of its row's name and the place of that name in `names`.
    tokens: Vec<(u128, Range<usize>, Token)>,
    names: String,
    /// What became of the tokens.
    pub seen: Seen,
}

impl Batch {
    /// Applies the rules to the sentences.
    pub fn new(counter: &Counter, sentences: &[Sentence]) -> Self {
        let mut batch = Self::default();
        for sentence in sentences {
            let document = (sentence.place.source, xxh3_64(sentence.document.as_bytes()));
            counter.each_token(sentence, &mut batch.seen, |row, tuple, facts| {
                let token = Token { document, facts, nouns: nouns(tuple, facts), rules: tuple.rules };
                let start = batch.names.len();
                batch.names.push_str(row);
                batch.tokens.push((xxh3_128(row.as_bytes()), start..batch.names.len(), token));
            });
        }
        batch
    }
}

/// A part of the corpus that gets its own rows.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Group {
    /// Its name.
    pub name: String,
    /// The words read in it, including those of sentences with no wanted verb.
    pub words: u64,
}

/// Running counts for each verb. Memory grows with the verbs and the nouns they take, not with the text.
#[derive(Default)]
pub struct Profile {
    /// Each group's verbs, by the hash of their names.
    groups: Vec<FxHashMap<u128, Running>>,
}

struct Running {
    verb: Box<str>,
    waiting: Vec<Token>,
    tally: Box<Tally>,
}

impl Profile {
    /// Adds a batch. Batches come in reading order; `group_of` gives the index of a source's group.
    pub fn add(&mut self, batch: &Batch, group_of: &dyn Fn(u64) -> usize) {
        for (hash, name, token) in &batch.tokens {
            let group = group_of(token.document.0);
            if group >= self.groups.len() {
                self.groups.resize_with(group + 1, FxHashMap::default);
            }
            let verb = self.groups[group].entry(*hash).or_insert_with(|| Running {
                verb: batch.names[name.clone()].into(),
                waiting: Vec::new(),
                tally: Box::default(),
            });
            verb.waiting.push(*token);
            if verb.waiting.len() == WAITING {
                verb.tally.extend(&verb.waiting);
                verb.waiting.clear();
            }
        }
    }

    /// The table. `by` names the column of group names, if one is wanted. Listed verbs come first, in
    /// the list's order and even without tokens; the rest follow by falling frequency.
    pub fn table(
        mut self,
        counter: &Counter,
        groups: &[Group],
        by: Option<&str>,
        min_tokens: u64,
    ) -> Result<Table, TableError> {
        self.groups.resize_with(groups.len(), FxHashMap::default);
        self.groups.par_iter_mut().flat_map(|verbs| verbs.par_iter_mut()).for_each(|(_, verb)| {
            verb.tally.extend(&std::mem::take(&mut verb.waiting));
            verb.tally.close_document();
        });
        let listed = counter.verbs.as_deref().unwrap_or_default();
        let places: FxHashMap<_, _> =
            listed.iter().enumerate().map(|(place, (verb, _))| (verb.as_str(), place)).collect();
        let (none, mut rows) = (Tally::default(), Vec::new());
        for (group, tallies) in groups.iter().zip(&self.groups) {
            let start = rows.len();
            let is_absent = |verb: &&str| !tallies.contains_key(&xxh3_128(verb.as_bytes()));
            let absent =
                listed.iter().map(|(verb, _)| verb.as_str()).filter(is_absent).map(|verb| (verb, &none));
            for (verb, tally) in tallies.values().map(|own| (&*own.verb, &*own.tally)).chain(absent) {
                let class = places.get(verb).and_then(|&place| listed[place].1.as_deref());
                rows.push(Row { group, verb, class, tally });
            }
            rows[start..].sort_by_cached_key(|row| {
                (places.get(row.verb).copied().unwrap_or(usize::MAX), u64::MAX - row.tally.n, row.verb)
            });
        }
        columns(&rows, by, min_tokens)
    }
}
