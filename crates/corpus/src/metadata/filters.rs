//! Which sentences the `where` filters keep.

use diathesis_documents::{spellings, spelt};
use diathesis_sentence::Sentence;
use diathesis_sheet::is_same_value;

use super::keys::key_value;
use crate::{Filter, Source};

/// The filters, as they apply to one file.
pub(super) struct Filters<'a> {
    source: &'a Source,
    /// Each filter, with whether its value is a way to write the file's name.
    filters: Vec<(&'a Filter, bool)>,
    /// Whether the last sentence met each filter, and whether any did.
    met: Vec<bool>,
    ever_met: Vec<bool>,
}

impl<'a> Filters<'a> {
    pub fn new(filters: &'a [Filter], source: &'a Source) -> Self {
        let names_file = |filter: &Filter| spellings(&source.name).contains(&spelt(&filter.value));
        let none = vec![false; filters.len()];
        let filters = filters.iter().map(|filter| (filter, names_file(filter))).collect();
        Self { source, filters, met: none.clone(), ever_met: none }
    }

    /// Whether the sentence has a value to keep of each key that has some, and no value to leave out.
    pub fn keeps(&mut self, sentence: &Sentence) -> bool {
        for (index, &(filter, names_file)) in self.filters.iter().enumerate() {
            let value = key_value(&filter.key, sentence, self.source).unwrap_or_default();
            self.met[index] =
                is_same_value(value, &filter.value) || (names_file && value == self.source.name);
            self.ever_met[index] |= self.met[index];
        }
        let met = || self.filters.iter().zip(&self.met).filter(|&(_, &met)| met);
        let is_met = |key: &str| met().any(|((other, _), _)| other.key.eq_ignore_ascii_case(key));
        let mut all = self.filters.iter().zip(&self.met);
        all.all(|((filter, _), met)| if filter.is_negated { !met } else { is_met(&filter.key) })
    }

    /// The filters that some sentence has met.
    pub fn ever_met(&self) -> impl Iterator<Item = &'a Filter> {
        self.filters.iter().zip(&self.ever_met).filter(|&(_, &met)| met).map(|(&(filter, _), _)| filter)
    }
}
