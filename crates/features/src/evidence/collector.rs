//! Sums observations, and adds their features to the learners' vectors.

use std::collections::BTreeMap;
use std::sync::Arc;

use compact_str::CompactString;
use diathesis_sentence::Sentence;
use diathesis_table::{Column, Table};
use diathesis_tuples::valency::SenseNeed;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::fillers::{self, Bag, MOST_VERBS};
use super::groups::{FEATURES, Feature, Measure};
use super::observation::Observation;
use super::rates::{Group, OVERLAPS, RATES, feature};
use crate::usage::SharedNouns;
use crate::verbs::{Collector, Draw, Forms, Labels, Rows, RulesUsed, Shares, Token, Vectors, VerbsError};

/// One verb's counts in one share of the corpus.
#[derive(Debug, Clone)]
pub struct Counts {
    tokens: u64,
    /// The numerator and denominator of each rate.
    rates: Vec<[u64; 2]>,
    /// For each noun, its tokens in the three places of [`Observation::nouns`].
    nouns: FxHashMap<u64, [u32; 3]>,
    fillers: Bag,
}

impl Counts {
    fn new() -> Self {
        Self {
            tokens: 0,
            rates: vec![[0; 2]; RATES.len()],
            nouns: FxHashMap::default(),
            fillers: Bag::default(),
        }
    }

    fn add(&mut self, token: &Observation, with_fillers: bool) {
        self.tokens += 1;
        for ([count, total], rate) in self.rates.iter_mut().zip(RATES.iter()) {
            *count += u64::from(token.cues.contains(rate.of | rate.among));
            *total += u64::from(token.cues.contains(rate.among));
        }
        let count = |tokens: &mut u32| *tokens = tokens.saturating_add(1);
        for (place, noun) in token.nouns.into_iter().enumerate() {
            noun.into_iter().for_each(|noun| count(&mut self.nouns.entry(noun).or_default()[place]));
        }
        for &filler in token.fillers.iter().filter(|_| with_fillers) {
            count(self.fillers.entry(filler).or_default());
        }
    }

    fn rate(&self, place: usize) -> f64 {
        let [count, total] = self.rates[place];
        feature(count as f64, total as f64, RATES[place].usual)
    }

    fn overlap(&self, place: usize) -> f64 {
        let mut nouns = SharedNouns::default();
        nouns.add_slot(&Vec::from_iter(self.nouns.values().map(|tokens| [tokens[0], tokens[place + 1]])));
        feature(nouns.shared as f64, nouns.by_chance, OVERLAPS[place].1)
    }
}

/// Collects [`Vectors`] with more features. These are empty but in the rows that cover all forms and take passives
/// as transitive, and they leave out the tokens without a parse.
#[derive(Debug)]
pub struct Evidence {
    /// The vectors that are added to.
    pub vectors: Vectors,
    features: Vec<&'static Feature>,
    has_fillers: bool,
    shares: Vec<f64>,
    draw: Draw,
}

impl Evidence {
    /// Adds those of the `wanted` features that [are evidence](super::is_evidence) to vectors with these shares and seed.
    ///
    /// # Errors
    /// If there are too many verbs for the wanted fillers.
    pub fn new(vectors: Vectors, wanted: &[String], shares: &Shares, seed: u64) -> Result<Self, VerbsError> {
        let features = Vec::from_iter(FEATURES.iter().filter(|feature| wanted.contains(&feature.name)));
        let has_fillers = features.iter().any(|feature| feature.group == Group::Fillers);
        let evidence =
            Self { vectors, features, has_fillers, shares: shares.0.clone(), draw: Draw::of_shares(seed) };
        evidence.require_room(evidence.vectors.counter.listed().len()).map(|()| evidence)
    }

    fn require_room(&self, verbs: usize) -> Result<(), VerbsError> {
        let has_room = !self.has_fillers || verbs <= MOST_VERBS;
        has_room.then_some(()).ok_or(VerbsError::TooManyForFillers { verbs, limit: MOST_VERBS })
    }

    /// The features of each row of one share, from its counts and the share of its tokens that was drawn.
    fn values(&self, rows: &[(usize, &Counts, f64)]) -> Vec<(usize, Vec<f64>)> {
        let bags = rows.iter().filter(|_| self.has_fillers).map(|(_, counts, _)| &counts.fillers);
        let components = fillers::components(&Vec::from_iter(bags));
        let values = |(verb, &(row, counts, drawn)): (usize, &(usize, &Counts, f64))| {
            let value = |feature: &&Feature| match feature.measure {
                Measure::Rate(place) => counts.rate(place),
                Measure::Overlap(place) => counts.overlap(place),
                Measure::Fillers(place) => components[verb][place],
                Measure::Frequency => (1.0 + counts.tokens as f64 / drawn).log10(),
            };
            (row, self.features.iter().map(value).collect())
        };
        rows.iter().enumerate().map(values).collect()
    }
}

impl Collector for Evidence {
    type Part = (<Vectors as Collector>::Part, Vec<Observation>);
    /// Each verb has counts for each share.
    type Sum = (<Vectors as Collector>::Sum, BTreeMap<CompactString, Vec<Counts>>);
    type Output = (Table, Vec<RulesUsed>);

    fn add(&self, part: &mut Self::Part, token: &Token<'_>) {
        self.vectors.add(&mut part.0, token);
        part.1.extend((!self.features.is_empty() && token.is_parsed()).then(|| Observation::of(token)));
    }

    fn add_sentence(&self, part: &mut Self::Part, sentence: &Sentence, labels: Labels<'_>) {
        self.vectors.add_sentence(&mut part.0, sentence, labels);
    }

    fn merge(&self, sum: &mut Self::Sum, part: Self::Part) -> Result<(), VerbsError> {
        for token in part.1 {
            let counts =
                sum.1.entry(token.verb.clone()).or_insert_with(|| vec![Counts::new(); self.shares.len()]);
            let number = self.draw.fraction(token.place);
            let holding = counts.iter_mut().zip(&self.shares).filter(|&(_, &share)| number < share);
            holding.for_each(|(counts, _)| counts.add(&token, self.has_fillers));
        }
        self.vectors.merge(&mut sum.0, part.0)
    }

    fn sense_need(&self) -> SenseNeed {
        let has_roles = self.features.iter().any(|feature| feature.group == Group::Linking);
        if has_roles { SenseNeed::Roles } else { SenseNeed::Nothing }
    }

    fn takes_nonverbal(&self) -> bool {
        true
    }

    fn finish(&self, sum: Self::Sum, all: &Arc<Rows>) -> Result<Self::Output, VerbsError> {
        self.require_room(all.all().len())?;
        let (mut table, mut rules) = self.vectors.finish(sum.0, all)?;
        let (forms, passives) =
            (table.values::<String>("forms")?, table.values::<bool>("passive_is_transitive")?);
        let (verbs, shares, none) =
            (table.values::<String>("verb")?, table.values::<f64>("share")?, Counts::new());
        let of_share = |(place, &share): (usize, &f64)| {
            let is_wanted =
                |&row: &usize| forms[row] == Forms::All.as_str() && passives[row] && shares[row] == share;
            let counted = |row: usize| {
                // Where only some tokens were drawn, frequency is still that in the corpus.
                let drawn = self.vectors.counter.draw.as_ref().map_or(1.0, |draw| draw.share(&verbs[row]));
                (row, sum.1.get(&*verbs[row]).map_or(&none, |counts| &counts[place]), drawn)
            };
            self.values(&Vec::from_iter((0..verbs.len()).filter(is_wanted).map(counted)))
        };
        let mut columns = vec![vec![None; verbs.len()]; self.features.len()];
        for (row, values) in self.shares.par_iter().enumerate().flat_map(of_share).collect::<Vec<_>>() {
            columns.iter_mut().zip(values).for_each(|(column, value)| column[row] = Some(value));
        }
        for (&Feature { name, meaning, .. }, cells) in self.features.iter().zip(columns) {
            table = table.with(name, Column::of(cells))?;
            rules.push(RulesUsed {
                feature: name.clone(),
                rules: "syntax".to_owned(),
                meaning: meaning.clone(),
            });
        }
        Ok((table, rules))
    }
}
