//! Any rate of any verb, document by document: what tables of valency show, `compare` tests and `--checked` corrects.

use std::num::NonZeroU64;
use std::sync::Arc;

use diathesis_tuples::valency::{Argument, SenseNeed, Side};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::scale::{Label, Scale};
use super::shared_nouns::SharedNouns;
use crate::verbs::{
    ByRow, Collector, DocumentShare, Overlap, RowKey, Rows, Tally, Token, VerbsError, require_room,
};

/// The most pairs of a group and a verb that have a token.
const MOST_ROWS: usize = 500_000;

/// The labels of one row on one scale.
#[derive(Debug, Clone, Default)]
pub struct Distribution {
    /// The share of a label that no token has.
    unseen: DocumentShare,
    /// Each label, its tokens in the document being read, and its share of the earlier documents that have it.
    labels: Vec<(Label, u64, DocumentShare)>,
    /// In a pool, each verb's tokens of each label, in the order of the labels.
    members: Vec<Vec<u64>>,
}

impl Distribution {
    /// `member` is the place of the token's verb in its pool.
    fn add(&mut self, label: Label, member: Option<usize>) {
        let place = self.labels.iter().position(|(known, ..)| *known == label).unwrap_or_else(|| {
            self.labels.push((label, 0, DocumentShare::default()));
            self.labels.len() - 1
        });
        self.labels[place].1 += 1;
        if let Some(member) = member {
            *reach(reach(&mut self.members, member), place) += 1;
        }
    }

    fn close_document(&mut self) {
        let total = self.labels.iter().map(|(_, count, _)| count).sum();
        if total > 0 {
            self.unseen.add_document(0, total);
            let open = self.labels.iter_mut().filter(|(_, count, _)| *count > 0);
            open.for_each(|(_, count, share)| share.add_document(std::mem::take(count), total));
        }
    }

    /// The labels that some token has.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().map(|(label, ..)| &**label)
    }

    /// The share of a label, over every document.
    pub fn share(&self, label: &str) -> DocumentShare {
        let (place, mut verbs) =
            (self.labels.iter().position(|(known, ..)| known == label), DocumentShare::default());
        for counts in &self.members {
            let count = place.and_then(|place| counts.get(place).copied());
            verbs.add_document(count.unwrap_or_default(), counts.iter().sum());
        }
        place.map_or(self.unseen, |place| self.labels[place].2.among(self.unseen)).crossed(verbs)
    }
}

/// A token on one scale.
pub struct Reading {
    document: u64,
    /// Its verb, if that is pooled.
    member: Option<RowKey>,
    /// The place of the scale.
    pub(super) scale: u8,
    pub(super) label: Label,
    /// The nouns in the slots of an alternation.
    nouns: [Option<NonZeroU64>; 2],
}

impl Reading {
    /// A token's label, where there is only one scale.
    pub(super) fn of(token: &Token<'_>, label: Label) -> Self {
        Self { document: token.document(), member: token.member, scale: 0, label, nouns: [None; 2] }
    }
}

/// The rates of one row.
#[derive(Debug, Clone, Default)]
pub struct RowRates {
    document: u64,
    distributions: Vec<Distribution>,
    /// In a pool, the place of each verb.
    members: FxHashMap<RowKey, usize>,
    /// Each noun's tokens on the two sides. The first byte of its key is its scale and slot.
    nouns: Overlap,
}

impl Tally for RowRates {
    type Item = Reading;
    const WAITING: usize = 16;

    fn add(&mut self, Reading { document, member, scale, label, nouns }: Reading) {
        let (scale, next) = (usize::from(scale), self.members.len());
        let member = member.map(|member| *self.members.entry(member).or_insert(next));
        if std::mem::replace(&mut self.document, document) != document {
            self.distributions.iter_mut().for_each(Distribution::close_document);
        }
        for (slot, noun) in nouns.into_iter().enumerate().filter_map(|(slot, noun)| Some((slot, noun?))) {
            let key = NonZeroU64::new(((2 * scale + slot) as u64) << 56 | noun.get() >> 8);
            self.nouns.add(if label.is_empty() { [None, key] } else { [key, None] });
        }
        reach(&mut self.distributions, scale).add(label, member);
    }
}

/// The item at a place, up to which the list is filled if it is shorter.
fn reach<T: Default>(items: &mut Vec<T>, place: usize) -> &mut T {
    if items.len() <= place {
        items.resize_with(place + 1, T::default);
    }
    &mut items[place]
}

impl RowRates {
    pub(super) fn take(sum: &mut ByRow<Self>, key: RowKey) -> Self {
        let mut rates = sum.take(key);
        rates.distributions.iter_mut().for_each(Distribution::close_document);
        rates
    }

    /// The labels on the scale with this place.
    pub fn on(&self, scale: usize) -> &Distribution {
        static NONE: std::sync::LazyLock<Distribution> = std::sync::LazyLock::new(Distribution::default);
        self.distributions.get(scale).unwrap_or(&NONE)
    }

    /// For each scale, the nouns that the two sides of its alternation share.
    pub(super) fn shared_nouns(&mut self) -> Vec<SharedNouns> {
        let mut shared = vec![SharedNouns::default(); self.distributions.len()];
        for slot in self.nouns.counts().chunk_by(|a, b| a.0 >> 56 == b.0 >> 56) {
            shared[(slot[0].0 >> 57) as usize]
                .add_slot(&Vec::from_iter(slot.iter().map(|&(_, counts)| counts)));
        }
        shared
    }
}

/// Collects each row's distribution on some scales.
#[derive(Debug, Clone)]
pub struct Rates {
    /// The scales. Elsewhere each is named by its place here.
    pub scales: Vec<Scale>,
    pub(super) with_nouns: bool,
}

impl Rates {
    /// The rates on these scales.
    pub fn on(scales: Vec<Scale>) -> Self {
        Self { scales, with_nouns: false }
    }
}

impl Collector for Rates {
    type Part = Vec<(RowKey, Reading)>;
    type Sum = ByRow<RowRates>;
    type Output = FxHashMap<RowKey, RowRates>;

    fn add(&self, part: &mut Self::Part, token: &Token<'_>) {
        // A pronoun can stand for anything, so sharing one is no evidence.
        let noun = |argument: Option<&Argument<'_>>| {
            NonZeroU64::new(xxh3_64(argument.filter(|argument| !argument.pronoun)?.lemma.as_bytes()))
        };
        let (document, variants) = (token.document(), self.with_nouns.then(|| token.verb.alternations()));
        for (place, &scale) in (0..).zip(&self.scales) {
            let read = match (scale, &variants) {
                (Scale::Alternation(alternation), Some(variants)) => variants(alternation)
                    .map(|variant| (scale.label_if(variant.side == Side::First), variant.nouns.map(noun))),
                _ => scale.read(token).map(|label| (label, [None; 2])),
            };
            if let Some((label, nouns)) = read {
                part.push((
                    token.key,
                    Reading { document, member: token.member, scale: place, label, nouns },
                ));
            }
        }
    }

    fn needs_descriptions(&self) -> bool {
        !self.scales.iter().all(|scale| scale.reads_outline())
    }

    fn sense_need(&self) -> SenseNeed {
        if self.scales.contains(&Scale::Sense) { SenseNeed::Frames } else { SenseNeed::Nothing }
    }

    fn merge(&self, sum: &mut Self::Sum, part: Self::Part) -> Result<(), VerbsError> {
        sum.extend(part);
        require_room(sum.len(), MOST_ROWS)
    }

    fn finish(&self, mut sum: Self::Sum, rows: &Arc<Rows>) -> Result<Self::Output, VerbsError> {
        Ok(rows.all().iter().map(|row| (row.key(), RowRates::take(&mut sum, row.key()))).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_document_without_a_label_counts_towards_its_interval() {
        let mut distribution = Distribution::default();
        for document in [&["NP", "NP", "PP"][..], &["PP"]] {
            document.iter().for_each(|&label| distribution.add(label.into(), None));
            distribution.close_document();
        }
        for (label, counts) in [("NP", [2, 0]), ("PP", [1, 1]), ("TO", [0, 0])] {
            let mut expected = DocumentShare::default();
            counts.into_iter().zip([3, 1]).for_each(|(count, total)| expected.add_document(count, total));
            assert_eq!(distribution.share(label), expected, "{label}");
        }
    }
}
