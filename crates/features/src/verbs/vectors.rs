//! The learners' input: one row for each verb and way of counting.

use std::collections::BTreeMap;

use diathesis_sentence::Place;
use diathesis_table::{Column, Format, Table};
use diathesis_tuples::verbs::{Rules, Tuple, TupleRow};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::cues::cues;
use super::draw::Draw;
use super::extended::{ExtendedTally, meanings};
use super::facts::Facts;
use super::overlap::{Overlap, nouns};
use super::rates::{PAPER_FEATURES, PAPER_MEANINGS, PAPER_RATES, ratio};
use super::{AggregateParams, Counter, Counting, FeatureRules, Forms, ListedVerb, Transitivity, VerbsError};

/// The schema of the vectors.
pub const VECTORS: Format = Format::new("verb-vectors", 1);

diathesis_table::record! {
    /// The rules that a feature was counted by.
    RulesUsed("feature-rules", 1) {
        /// The feature's column.
        feature: String,
        /// `surface` or `syntax`.
        rules: String,
        /// What it measures.
        meaning: String,
    }
}

/// One verb's counts under one setting and one set of rules.
#[derive(Debug, Clone, Default)]
struct Tally {
    n: u64,
    n_passive: u64,
    paper: [(u64, u64); PAPER_RATES.len()],
    overlap: Overlap,
    extended: ExtendedTally,
}

impl Tally {
    fn counts(&self, feature: usize) -> (u64, u64) {
        if PAPER_RATES[feature].is_some() { self.paper[feature] } else { self.overlap.causativity() }
    }
}

#[derive(Debug, Clone, Copy)]
struct Setting {
    counting: Counting,
    share: f64,
}

/// Sums tuples into vectors. The order of the tuples does not matter.
///
/// There is a row for each verb under past forms and under all forms, at each share of the corpus. At the
/// whole corpus, there are also rows in which a passive is not transitive.
#[derive(Debug)]
pub struct Aggregator {
    counter: Counter,
    rules: FeatureRules,
    draw: Draw,
    settings: Vec<Setting>,
    /// For each verb and setting, the tallies by surface and by syntax rules.
    tallies: BTreeMap<String, Vec<[Tally; 2]>>,
    all_parsed: bool,
}

impl Aggregator {
    /// No tuples yet. Without `verbs`, every verb that occurs gets rows.
    pub fn new(params: &AggregateParams, verbs: Option<Vec<ListedVerb>>, seed: u64) -> Self {
        let base = params.counting();
        let mut settings = Vec::new();
        for forms in [Forms::Ed, Forms::All] {
            let shares = params.shares.0.iter().rev().map(|&share| (Transitivity::Transitive, share));
            for (passives, share) in shares.chain([(Transitivity::Intransitive, 1.0)]) {
                settings.push(Setting { counting: Counting { forms, passives, ..base }, share });
            }
        }
        let empty = |(verb, _): &ListedVerb| (verb.clone(), vec![Default::default(); settings.len()]);
        Self {
            tallies: verbs.iter().flatten().map(empty).collect(),
            counter: Counter::new(base, None, verbs),
            rules: params.rules,
            draw: Draw::new(seed, "corpus shares"),
            settings,
            all_parsed: true,
        }
    }

    /// Adds tuples, as [`extract`](diathesis_tuples::verbs::extract) gives them.
    pub fn add(&mut self, rows: &[TupleRow]) -> Result<(), VerbsError> {
        let mut by_verb: FxHashMap<String, Vec<_>> = FxHashMap::default();
        let tuples: Vec<_> = rows.par_iter().map(TupleRow::tuple).collect();
        for (row, tuple) in rows.iter().zip(&tuples) {
            let tuple = tuple.as_ref().ok_or_else(|| VerbsError::BadTuple(row.verb.clone()))?;
            let Some(verb) = self.counter.row(tuple) else { continue };
            let Some(facts) = self.counter.counting.facts(tuple) else { continue };
            self.all_parsed &= row.parsed;
            by_verb.entry(verb.into_owned()).or_default().push((row.place(), tuple, facts));
        }
        let blank = || vec![Default::default(); self.settings.len()];
        let mut verbs: Vec<_> = by_verb
            .into_iter()
            .map(|(verb, tokens)| (self.tallies.remove(&verb).unwrap_or_else(blank), verb, tokens))
            .collect();
        verbs.par_iter_mut().with_max_len(1).for_each(|(tallies, _, tokens)| {
            tokens.iter().for_each(|&(place, tuple, facts)| self.add_token(tallies, place, tuple, facts));
        });
        self.tallies.extend(verbs.into_iter().map(|(tallies, verb, _)| (verb, tallies)));
        Ok(())
    }

    fn add_token(&self, tallies: &mut [[Tally; 2]], place: Place, tuple: &Tuple<'_>, facts: Facts) {
        let (cues, nouns) = (cues(tuple, facts), nouns(tuple, facts));
        // A sentence is in every share above its own number, so the shares are nested.
        let number = (self.draw.number(place, 0) >> 11) as f64 / (1_u64 << 53) as f64;
        for (Setting { counting, share }, tallies) in self.settings.iter().zip(tallies) {
            let is_in = number < *share && counting.has_form(tuple);
            let Some(facts) = is_in.then(|| counting.facts(tuple)).flatten() else { continue };
            let tally = &mut tallies[slot(tuple.rules)];
            tally.n += 1;
            tally.n_passive += u64::from(facts.contains(Facts::PASSIVE));
            for (counts, rate) in tally.paper.iter_mut().zip(PAPER_RATES) {
                if let Some(rate) = rate {
                    rate.count(facts, counts);
                }
            }
            tally.overlap.add(nouns);
            tally.extended.add(tuple, facts | cues);
        }
    }

    /// The rules of each feature, given the tuples so far.
    pub fn rules_used(&self) -> Result<Vec<RulesUsed>, VerbsError> {
        let [paper @ .., extended] = self.rules.resolve(self.all_parsed)?;
        let features = PAPER_FEATURES
            .into_iter()
            .zip(PAPER_MEANINGS)
            .zip(paper)
            .chain(meanings().map(|own| (own, extended)));
        let row = |((feature, meaning), rules): ((&str, &str), Rules)| RulesUsed {
            feature: feature.to_owned(),
            rules: rules.as_str().to_owned(),
            meaning: meaning.to_owned(),
        };
        Ok(features.map(row).collect())
    }

    /// The vectors of a corpus of so many words, by setting and then by verb.
    pub fn table(&self, words: u64) -> Result<Table, VerbsError> {
        let [paper @ .., extended] = self.rules.resolve(self.all_parsed)?.map(slot);
        let classes: BTreeMap<_, _> =
            self.counter.verbs.iter().flatten().map(|(verb, class)| (verb, class)).collect();
        let mut rows = Vec::new();
        for (index, setting) in self.settings.iter().enumerate() {
            rows.extend(self.tallies.iter().map(|(verb, tallies)| (verb, setting, &tallies[index])));
        }
        let (verbs, settings) = (rows.iter().map(|row| row.0), rows.iter().map(|row| row.1));
        let by = |slot: usize| rows.iter().map(move |row| &row.2[slot]);
        let forms = |own: &Setting| if own.counting.forms == Forms::Ed { "ed" } else { "all" }.to_owned();
        let is_transitive = |own: &Setting| own.counting.passives == Transitivity::Transitive;
        let mut table = Table::default()
            .with("verb", Column::of(verbs.clone().cloned()))?
            .with("class", Column::of(verbs.map(|verb| classes.get(verb).and_then(|&class| class.clone()))))?
            .with("forms", Column::of(settings.clone().map(forms)))?
            .with("passive_is_transitive", Column::of(settings.clone().map(is_transitive)))?
            .with("share", Column::of(settings.clone().map(|own| own.share)))?
            .with("words", Column::of(settings.map(|own| (own.share * words as f64).round() as u64)))?
            .with("n", Column::of(by(paper[0]).map(|tally| tally.n)))?
            .with("n_vbd", Column::of(by(paper[0]).map(|tally| tally.counts(0).0)))?
            .with("n_passive", Column::of(by(paper[1]).map(|tally| tally.n_passive)))?;
        for (feature, name) in PAPER_FEATURES.into_iter().enumerate() {
            let counts: Vec<_> = by(paper[feature]).map(|tally| tally.counts(feature)).collect();
            table = table
                .with(&format!("{name}_count"), Column::of(counts.iter().map(|counts| counts.0)))?
                .with(&format!("{name}_total"), Column::of(counts.iter().map(|counts| counts.1)))?
                .with(name, Column::of(counts.into_iter().map(ratio)))?;
        }
        let values: Vec<_> =
            by(extended).map(|tally| tally.extended.values(tally.overlap.causativity())).collect();
        for (feature, (name, _)) in meanings().enumerate() {
            table = table.with(name, Column::of(values.iter().map(|values| values[feature])))?;
        }
        Ok(table)
    }
}

fn slot(rules: Rules) -> usize {
    usize::from(rules == Rules::Syntax)
}
