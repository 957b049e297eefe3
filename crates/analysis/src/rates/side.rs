//! The rates of each group, as a comparison needs them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use diathesis_features::usage::{Rates, RowRates};
use diathesis_features::verbs::{Collector, Rows, Token, VerbsError};

use super::sums::Sums;

/// A corpus, or the part of one that has some value.
#[derive(Default)]
pub struct Side {
    pub(crate) name: String,
    pub(crate) verbs: BTreeMap<String, RowRates>,
    /// What each verb's tokens are taken to cluster in.
    pub(crate) units: HashMap<String, String>,
    /// Whether its tokens are all in one document.
    pub(crate) is_one_document: bool,
    /// Those of all its verbs.
    pub(crate) tokens: u64,
    /// The codes of its languages, which only `compare` asks for.
    pub(crate) languages: BTreeSet<String>,
}

impl Side {
    /// A side that is one document shows nothing about the differences between documents.
    pub(crate) fn clustered(&self, sums: Sums) -> Sums {
        if self.is_one_document { sums.independent() } else { sums }
    }
}

/// Collects the side of each group.
pub struct Sides {
    pub(crate) rates: Rates,
    /// A side leaves out the verbs of which it has fewer tokens.
    pub(crate) least_tokens: u64,
}

/// For each group, the document that has all its tokens, if one has.
type SoleDocuments = HashMap<String, Option<u64>>;

fn meet(documents: &mut SoleDocuments, group: &str, document: Option<u64>) {
    match documents.get_mut(group) {
        Some(sole) => *sole = sole.filter(|_| *sole == document),
        None => _ = documents.insert(group.to_owned(), document),
    }
}

impl Collector for Sides {
    type Part = (<Rates as Collector>::Part, SoleDocuments);
    type Sum = (<Rates as Collector>::Sum, SoleDocuments);
    type Output = HashMap<String, Side>;

    fn add(&self, (rates, documents): &mut Self::Part, token: &Token<'_>) {
        self.rates.add(rates, token);
        meet(documents, token.group, Some(token.document()));
    }

    fn merge(&self, sum: &mut Self::Sum, (rates, documents): Self::Part) -> Result<(), VerbsError> {
        documents.into_iter().for_each(|(group, document)| meet(&mut sum.1, &group, document));
        self.rates.merge(&mut sum.0, rates)
    }

    fn finish(&self, (rates, documents): Self::Sum, rows: &Arc<Rows>) -> Result<Self::Output, VerbsError> {
        let (mut rates, mut sides) = (self.rates.finish(rates, rows)?, Self::Output::new());
        for row in rows.all().iter().filter(|row| row.tokens >= self.least_tokens) {
            let side = sides.entry(row.group.to_string()).or_default();
            side.is_one_document = documents.get(&*row.group).is_some_and(Option::is_some);
            side.tokens += row.tokens;
            side.units.extend(row.unit().map(|unit| (row.verb.to_string(), unit)));
            side.verbs.insert(row.verb.to_string(), rates.remove(&row.key()).unwrap_or_default());
        }
        Ok(sides)
    }
}
