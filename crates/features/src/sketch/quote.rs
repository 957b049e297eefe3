//! A token in its sentence, and the choice of a few such for each count.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use compact_str::CompactString;
use diathesis_sentence::{Marks, Word};
use diathesis_tuples::valency::{Argument, Position, Slot};
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::verbs::Token;

/// The words shown beyond the verb and the heads of its arguments.
const MARGIN: usize = 15;
/// A head further from the verb than this many words is not shown.
const REACH: usize = 50;
/// The lengths, in words, of the sentences that are easiest to read.
const EASY: RangeInclusive<usize> = 5..=25;
/// The most quotations that one collector holds.
const MOST_HELD: usize = 300_000;

/// How hard a quotation is to read, then a hash of it. The lowest wins.
type Rank = (u8, u64);

/// A token in its sentence. Ranges count the bytes of `text`.
#[derive(Debug)]
pub struct Quote {
    rank: Rank,
    pub(super) file: CompactString,
    pub(super) line: u64,
    pub(super) text: String,
    pub(super) verb: Range<usize>,
    pub(super) heads: SmallVec<[(Range<usize>, Slot); 3]>,
    /// The places among `heads` of the grammatical subject and of the object.
    pub(super) subject_and_object: [Option<u8>; 2],
}

impl Quote {
    pub(super) fn new(&Token { sentence, verb, file, .. }: &Token<'_>) -> Arc<Self> {
        let near = || verb.arguments.iter().filter(|argument| argument.head.abs_diff(verb.index) <= REACH);
        let heads = || near().map(|argument| argument.head);
        let start = heads().fold(verb.index, usize::min).saturating_sub(MARGIN);
        let end = sentence.len().min(heads().fold(verb.index, usize::max) + MARGIN + 1);
        let (mut text, mut starts) =
            (String::with_capacity(7 * (end - start)), SmallVec::<[usize; 32]>::new());
        text.extend((start > 0).then_some("… "));
        for word in (start..end).map_while(|index| sentence.word(index)) {
            starts.push(text.len());
            text.push_str(word.form());
            if word.index() + 1 < sentence.len() && !word.marks().contains(Marks::NO_SPACE_AFTER) {
                text.push(' ');
            }
        }
        text.extend((end < sentence.len()).then_some('…'));
        let span = |index: usize| {
            let first = starts.get(index - start).copied().unwrap_or_default();
            first..first + sentence.word(index).map_or("", Word::form).len()
        };
        let place = |argument: Option<&Argument<'_>>| {
            heads().position(|head| Some(head) == argument.map(|argument| argument.head))?.try_into().ok()
        };
        let is_displaced = verb.arguments.iter().any(|argument| argument.position != Position::InPlace);
        let faults =
            [!EASY.contains(&sentence.len()), is_displaced, verb.subject().is_none(), !verb.is_verbal()];
        Arc::new(Self {
            rank: (
                faults.map(u8::from).into_iter().sum(),
                xxh3_64_with_seed(text.as_bytes(), verb.index as u64),
            ),
            file: file.into(),
            line: sentence.place.line,
            verb: span(verb.index),
            heads: near().map(|argument| (span(argument.head), argument.slot)).collect(),
            subject_and_object: [verb.subject(), verb.object()].map(place),
            text,
        })
    }

    /// The text with the verb in brackets, as `tuples` gives it.
    pub(super) fn bracketed(&self) -> String {
        let Range { start, end } = self.verb;
        format!("{}[{}]{}", &self.text[..start], &self.text[start..end], &self.text[end..])
    }
}

/// The best few quotations for one count, the best first, each beside its rank.
#[derive(Debug, Default)]
pub struct Quotes(SmallVec<[(Rank, Arc<Quote>); 1]>);

impl Quotes {
    /// Keeps `quote` if it is among the `most` best, and no copy of one of them. `held` counts the quotations of all
    /// counts: once they are too many, a count gets no more than it has.
    pub(super) fn offer(&mut self, quote: &Arc<Quote>, most: usize, held: &mut usize) {
        let Err(place) = self.0.binary_search_by_key(&quote.rank, |(rank, _)| *rank) else { return };
        let grows = *held < MOST_HELD && self.0.len() < most;
        if grows || place < self.0.len() {
            self.0.truncate(self.0.len() - usize::from(!grows));
            self.0.insert(place, (quote.rank, Arc::clone(quote)));
            *held += usize::from(grows);
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Quote> {
        self.0.iter().map(|(_, quote)| &**quote)
    }
}
