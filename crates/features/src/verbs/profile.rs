//! Norms: one row for each verb, with counts and intervals.

use std::sync::LazyLock;

use diathesis_sentence::Sentence;
use diathesis_table::{Format, Table, TableError};
use diathesis_tuples::verbs::Rules;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::facts::Facts;
use super::interval::Moments;
use super::overlap::{Overlap, nouns};
use super::profile_table::{Row, columns};
use super::rates::{PAPER_FEATURES, PAPER_RATES, Rate};
use super::{Construction, Counter, Seen};

/// The schema of a profile.
pub const PROFILE: Format = Format::new("profile", 1);

/// The paper's five features, then the eight frames.
pub(super) const MEASURES: usize = 13;
pub(super) static RATES: LazyLock<Vec<(&str, Option<Rate>)>> = LazyLock::new(|| {
    let frames = Construction::frames().map(|(name, facts)| (name, Some(Rate::of_all(facts))));
    PAPER_FEATURES.into_iter().zip(PAPER_RATES).chain(frames).collect()
});
pub(super) const PLAIN_COUNTS: [(&str, Facts); 4] = [
    ("n_vbd", Facts::VBD),
    ("n_passive", Facts::PASSIVE),
    ("n_bare", Facts::BARE),
    ("n_adjectival", Facts::ADJECTIVAL),
];

struct Token {
    /// The source, and the hash of the document's name.
    document: (u64, u64),
    facts: Facts,
    nouns: [Option<u64>; 2],
    rules: Rules,
}

/// The tokens of some sentences, reduced to what a [`Profile`] needs. Batches can be made in parallel.
#[derive(Default)]
pub struct Batch {
    /// Each row's tokens in reading order, so that adding the batch fetches each tally once.
    rows: FxHashMap<String, Vec<Token>>,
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
                match batch.rows.get_mut(row) {
                    Some(tokens) => tokens.push(token),
                    None => drop(batch.rows.insert(row.to_owned(), vec![token])),
                }
            });
        }
        batch
    }
}

#[derive(Default)]
pub(super) struct Tally {
    pub n: u64,
    by_syntax: u64,
    pub plain: [u64; PLAIN_COUNTS.len()],
    pub documents: u64,
    /// The document being read, and each rate's counts within it.
    document: Option<(u64, u64)>,
    open: [(u64, u64); MEASURES],
    pub closed: [Moments; MEASURES],
    pub overlap: Overlap,
}

impl Tally {
    fn add(&mut self, token: &Token, rates: &[(&str, Option<Rate>)]) {
        if self.document != Some(token.document) {
            self.close_document();
            self.document = Some(token.document);
            self.documents += 1;
        }
        self.n += 1;
        self.by_syntax += u64::from(token.rules == Rules::Syntax);
        for (count, (_, facts)) in self.plain.iter_mut().zip(PLAIN_COUNTS) {
            *count += u64::from(token.facts.contains(facts));
        }
        let nouns = token.nouns.iter().flatten().count() as u64;
        for (open, (_, rate)) in self.open.iter_mut().zip(rates) {
            match rate {
                Some(rate) => rate.count(token.facts, open),
                None => open.1 += nouns,
            }
        }
        self.overlap.add(token.nouns);
    }

    fn close_document(&mut self) {
        for (closed, open) in self.closed.iter_mut().zip(&mut self.open) {
            closed.add_document(std::mem::take(open));
        }
    }

    pub(super) fn rules(&self) -> Option<String> {
        let name = match (self.n, self.by_syntax) {
            (0, _) => return None,
            (_, 0) => Rules::Surface.as_str(),
            (all, parsed) if all == parsed => Rules::Syntax.as_str(),
            _ => "mixed",
        };
        Some(name.to_owned())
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
    groups: Vec<FxHashMap<String, Box<Tally>>>,
}

impl Profile {
    /// Adds a batch. Batches come in reading order; `group_of` gives the index of a source's group.
    pub fn add(&mut self, batch: &Batch, group_of: &dyn Fn(u64) -> usize) {
        let rates = &RATES[..];
        for (name, tokens) in &batch.rows {
            for tokens in tokens.chunk_by(|a, b| a.document.0 == b.document.0) {
                let group = group_of(tokens[0].document.0);
                if group >= self.groups.len() {
                    self.groups.resize_with(group + 1, FxHashMap::default);
                }
                let add = |tally: &mut Tally| tokens.iter().for_each(|token| tally.add(token, rates));
                match self.groups[group].get_mut(name) {
                    Some(tally) => add(tally),
                    None => add(self.groups[group].entry(name.clone()).or_default()),
                }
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
        self.groups.iter_mut().flat_map(FxHashMap::values_mut).for_each(|tally| tally.close_document());
        let listed = counter.verbs.as_deref().unwrap_or_default();
        let places: FxHashMap<_, _> =
            listed.iter().enumerate().map(|(place, (verb, _))| (verb.as_str(), place)).collect();
        let (none, mut rows) = (Tally::default(), Vec::new());
        for (group, tallies) in groups.iter().zip(&self.groups) {
            let start = rows.len();
            let absent =
                listed.iter().filter(|(verb, _)| !tallies.contains_key(verb)).map(|(verb, _)| (verb, &none));
            for (verb, tally) in tallies.iter().map(|(verb, tally)| (verb, &**tally)).chain(absent) {
                let class = places.get(verb.as_str()).and_then(|&place| listed[place].1.as_deref());
                rows.push(Row { group, verb, class, tally });
            }
            rows[start..].sort_by_cached_key(|row| {
                (places.get(row.verb).copied().unwrap_or(usize::MAX), u64::MAX - row.tally.n, row.verb)
            });
        }
        columns(&rows, by, min_tokens)
    }
}
