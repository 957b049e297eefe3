//! Which sentences the `where` filters keep.

use diathesis_documents::{spellings, spelt};
use diathesis_sentence::Sentence;
use diathesis_sheet::is_same_value;

use super::keys::{key_value, standard_value};
use crate::options::Operator;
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

    /// Whether the sentence has a value to keep of each key that has some, no value to leave out, and is within every bound.
    pub fn keeps(&mut self, sentence: &Sentence) -> bool {
        for (index, &(filter, names_file)) in self.filters.iter().enumerate() {
            let value = key_value(&filter.key, sentence, self.source).unwrap_or_default();
            self.met[index] = match filter.operator {
                Operator::Beyond(side, is_inclusive) => filter
                    .compare(value)
                    .is_some_and(|order| order == side || (is_inclusive && order.is_eq())),
                _ => {
                    is_same_value(value, standard_value(&filter.key, &filter.value))
                        || (names_file && value == self.source.name)
                }
            };
            self.ever_met[index] |= self.met[index];
        }
        let met = || self.filters.iter().zip(&self.met).filter(|&(_, &met)| met);
        let is_met = |key: &str| {
            met().any(|((other, _), _)| other.operator == Operator::Is && other.key.eq_ignore_ascii_case(key))
        };
        let mut all = self.filters.iter().zip(&self.met);
        all.all(|((filter, _), &met)| match filter.operator {
            Operator::Is => is_met(&filter.key),
            Operator::IsNot => !met,
            Operator::Beyond(..) => met,
        })
    }

    /// The filters that some sentence has met.
    pub fn ever_met(&self) -> impl Iterator<Item = &'a Filter> {
        self.filters.iter().zip(&self.ever_met).filter(|&(_, &met)| met).map(|(&(filter, _), _)| filter)
    }
}
