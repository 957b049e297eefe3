//! The counts behind one row of a profile.

use std::sync::LazyLock;

use diathesis_tuples::verbs::Rules;

use super::Construction;
use super::facts::Facts;
use super::interval::Moments;
use super::overlap::Overlap;
use super::rates::{PAPER_FEATURES, PAPER_RATES, Rate};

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

/// What a tally needs to know of a token.
#[derive(Clone, Copy)]
pub(super) struct Token {
    /// The source, and the hash of the document's name.
    pub document: (u64, u64),
    pub facts: Facts,
    pub nouns: [Option<u64>; 2],
    pub rules: Rules,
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
    /// Adds tokens, which come in reading order.
    pub(super) fn extend(&mut self, tokens: &[Token]) {
        let rates = &RATES[..];
        tokens.iter().for_each(|token| self.add(token, rates));
    }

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

    pub(super) fn close_document(&mut self) {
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
