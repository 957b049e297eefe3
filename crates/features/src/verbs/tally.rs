//! The counts of one verb's tokens. Norms and vectors differ only in the rates that they list.

use super::facts::Facts;
use super::overlap::{Nouns, Overlap};
use super::rates::{Counts, Rate};

/// The counts of `N` rates, and the nouns of two places.
#[derive(Debug, Clone)]
pub(super) struct RateCounts<const N: usize> {
    pub counts: [Counts; N],
    pub overlap: Overlap,
}

impl<const N: usize> Default for RateCounts<N> {
    fn default() -> Self {
        Self { counts: [(0, 0); N], overlap: Overlap::default() }
    }
}

impl<const N: usize> RateCounts<N> {
    #[inline]
    pub(super) fn add(&mut self, rates: &[Rate; N], facts: Facts, nouns: Nouns) {
        for ((count, total), rate) in self.counts.iter_mut().zip(rates) {
            *count += u64::from(facts.contains(rate.of | rate.among));
            *total += u64::from(facts.contains(rate.among));
        }
        self.overlap.add(nouns);
    }

    /// Counts a token only in the rates of this fact.
    pub(super) fn add_to_rates_of(&mut self, fact: Facts, rates: &[Rate; N], facts: Facts) {
        for ((count, total), rate) in
            self.counts.iter_mut().zip(rates).filter(|(_, rate)| rate.of.contains(fact))
        {
            *count += u64::from(facts.contains(rate.of | rate.among));
            *total += u64::from(facts.contains(rate.among));
        }
    }
}
