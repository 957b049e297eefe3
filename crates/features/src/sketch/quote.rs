//! A token in its sentence, and the choice of a few such for each count.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use compact_str::CompactString;
use diathesis_sentence::{Marks, Word};
use diathesis_tuples::valency::{Argument, Position, RoleSpan, Slot};
use smallvec::SmallVec;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::verbs::Token;

/// The words shown beyond the verb and the heads of its arguments.
const MARGIN: usize = 15;
/// A head further from the verb than this many words is not shown.
const REACH: usize = 50;
/// The lengths, in words, of the sentences that are easiest to read.
const EASY: RangeInclusive<usize> = 5..=25;
/// The most quotations that one collector holds.
const MOST_HELD: usize = 300_000;

/// A hash of a quotation's group, how hard it is to read, then a hash of its text. The lowest of a group wins.
type Rank = (u32, u8, u64);

/// A token in its sentence. Ranges count the bytes of `text`.
#[derive(Debug)]
pub struct Quote {
    rank: Rank,
    pub(super) group: CompactString,
    pub(super) file: CompactString,
    pub(super) line: u64,
    pub(super) text: String,
    pub(super) verb: Range<usize>,
    pub(super) heads: SmallVec<[(Range<usize>, Slot); 3]>,
    /// Its roles, as far as the text shows them.
    pub(super) roles: Vec<(Range<usize>, &'static str)>,
    /// The places among `heads` of the grammatical subject and of the object.
    pub(super) subject_and_object: [Option<u8>; 2],
}

impl Quote {
    pub(super) fn new(&Token { sentence, verb, file, group, .. }: &Token<'_>) -> Arc<Self> {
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
        let role = |role: &RoleSpan| {
            let words = role.words.start.max(start)..role.words.end.min(end);
            (!words.is_empty()).then(|| (span(words.start).start..span(words.end - 1).end, role.name))
        };
        let is_displaced = verb.arguments.iter().any(|argument| argument.position != Position::InPlace);
        let faults =
            [!EASY.contains(&sentence.len()), is_displaced, verb.subject().is_none(), !verb.is_verbal()];
        Arc::new(Self {
            rank: (
                xxh3_64(group.as_bytes()) as u32,
                faults.map(u8::from).into_iter().sum(),
                xxh3_64_with_seed(text.as_bytes(), verb.index as u64),
            ),
            group: group.into(),
            file: file.into(),
            line: sentence.place.line,
            verb: span(verb.index),
            heads: near().map(|argument| (span(argument.head), argument.slot)).collect(),
            roles: verb.sense.iter().flat_map(|sense| &sense.roles).filter_map(role).collect(),
            subject_and_object: [verb.subject(), verb.object()].map(place),
            text,
        })
    }

    /// The file, and the line on which the sentence starts.
    pub(super) fn source(&self) -> String {
        [self.file.as_str(), ": ", &self.line.to_string()].concat()
    }

    /// The text with the verb in brackets, as `tuples` gives it.
    pub(super) fn bracketed(&self) -> String {
        let Range { start, end } = self.verb;
        format!("{}[{}]{}", &self.text[..start], &self.text[start..end], &self.text[end..])
    }
}

/// The best few quotations for one count in each group, the best first, each beside its rank.
#[derive(Debug, Default)]
pub struct Quotes(SmallVec<[(Rank, Arc<Quote>); 1]>);

impl Quotes {
    /// Keeps `quote` if it is among the `most` best of its group, and no copy of one of them. `held` counts the
    /// quotations of all counts: the second half of the room goes to first ones only.
    pub(super) fn offer(&mut self, quote: &Arc<Quote>, most: usize, held: &mut usize) {
        let Err(place) = self.0.binary_search_by_key(&quote.rank, |(rank, _)| *rank) else { return };
        let start = self.0.partition_point(|(rank, _)| rank.0 < quote.rank.0);
        let end = self.0.partition_point(|(rank, _)| rank.0 <= quote.rank.0);
        if end - start < most && *held < if start == end { MOST_HELD } else { MOST_HELD / 2 } {
            *held += 1;
        } else if place < end {
            self.0.remove(end - 1);
        } else {
            return;
        }
        self.0.insert(place, (quote.rank, Arc::clone(quote)));
    }

    /// The best of all groups.
    pub(super) fn best(&self) -> Option<&Quote> {
        self.iter().min_by_key(|quote| (quote.rank.1, quote.rank.2))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Quote> {
        self.0.iter().map(|(_, quote)| &**quote)
    }
}
