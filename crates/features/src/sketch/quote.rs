//! A token in its sentence, and the choice of a few such for each count.

use std::hash::Hash;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use diathesis_sentence::{Marks, Sentence};
use diathesis_tuples::valency::{Position, Slot, VerbUse};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The words shown beyond the verb and the heads of its arguments.
const MARGIN: usize = 15;
/// A head further from the verb than this many words is not shown.
const REACH: usize = 50;
/// The lengths, in words, of the sentences that are easiest to read.
const EASY: RangeInclusive<usize> = 5..=25;
/// The most quotations that one [`Quotes`] holds.
const MOST_HELD: usize = 300_000;

/// A token in its sentence. Ranges count the bytes of `text`.
#[derive(Debug)]
pub(super) struct Quote {
    /// How hard it is to read, then a hash of it. The lowest wins.
    rank: (u8, u64),
    pub source: u64,
    pub line: u64,
    pub text: String,
    pub verb: Range<usize>,
    pub heads: SmallVec<[(Range<usize>, Slot); 3]>,
}

impl Quote {
    pub fn new(sentence: &Sentence, usage: &VerbUse<'_>) -> Self {
        let near = || usage.arguments.iter().filter(|argument| argument.head.abs_diff(usage.index) <= REACH);
        let heads = || near().map(|argument| argument.head);
        let start = heads().fold(usage.index, usize::min).saturating_sub(MARGIN);
        let end = heads().fold(usage.index, usize::max) + MARGIN + 1;

        let (mut text, mut spans) = (String::from(if start > 0 { "… " } else { "" }), Vec::new());
        for word in (start..end).map_while(|index| sentence.word(index)) {
            spans.push(text.len()..text.len() + word.form().len());
            text.push_str(word.form());
            if word.index() + 1 < sentence.len() && !word.marks().contains(Marks::NO_SPACE_AFTER) {
                text.push(' ');
            }
        }
        text.extend((end < sentence.len()).then_some('…'));

        let span = |index: usize| spans.get(index - start).cloned();
        let is_displaced = usage.arguments.iter().any(|argument| argument.position != Position::InPlace);
        let faults = [!EASY.contains(&sentence.len()), is_displaced].map(u8::from).into_iter().sum();
        Self {
            rank: (faults, xxh3_64_with_seed(text.as_bytes(), usage.index as u64)),
            source: sentence.place.source,
            line: sentence.place.line,
            verb: span(usage.index).unwrap_or_default(),
            heads: near().filter_map(|argument| Some((span(argument.head)?, argument.slot))).collect(),
            text,
        }
    }

    /// The text with the verb in brackets, as `tuples` gives it.
    pub fn bracketed(&self) -> String {
        let Range { start, end } = self.verb;
        format!("{}[{}]{}", &self.text[..start], &self.text[start..end], &self.text[end..])
    }
}

/// The best few quotations for each key. Once it is full, a key gets no more than it has.
pub(super) struct Quotes<K> {
    best: FxHashMap<K, SmallVec<[Arc<Quote>; 3]>>,
    held: usize,
}

impl<K> Default for Quotes<K> {
    fn default() -> Self {
        Self { best: FxHashMap::default(), held: 0 }
    }
}

impl<K: Hash + Eq> Quotes<K> {
    /// Keeps `quote` if it is among the `each` best of its key, and no copy of one of them.
    pub fn offer(&mut self, key: K, quote: &Arc<Quote>, each: usize) {
        let has_room = self.held < MOST_HELD;
        if !has_room && !self.best.contains_key(&key) {
            return;
        }
        let kept = self.best.entry(key).or_default();
        let Err(place) = kept.binary_search_by_key(&quote.rank, |kept| kept.rank) else { return };
        let grows = has_room && kept.len() < each;
        if grows || place < kept.len() {
            kept.truncate(kept.len() - usize::from(!grows));
            kept.insert(place, quote.clone());
            self.held += usize::from(grows);
        }
    }

    pub fn of(&self, key: &K) -> &[Arc<Quote>] {
        self.best.get(key).map_or(&[], |kept| kept)
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.best.keys()
    }
}
