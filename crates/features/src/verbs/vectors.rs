//! The learners' input: one row for each verb and way of counting.

use std::collections::BTreeMap;

use diathesis_sentence::Place;
use diathesis_table::{Column, Format, Table};
use diathesis_tuples::valency::{Rules, TupleRow, VerbUse};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::counter::{Counter, ListedVerb};
use super::counting::{Counting, Forms, Transitivity};
use super::cues::cues;
use super::draw::Draw;
use super::error::VerbsError;
use super::extended::{EXTENDED_RATES, alternating_nouns, meanings, needs_english, smoothed};
use super::facts::Facts;
use super::overlap::nouns;
use super::params::{AggregateParams, FeatureRules};
use super::rates::{Counts, NORM_RATES, PAPER_FEATURES, PAPER_MEANINGS, place, ratio};
use super::tally::Tally;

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
struct Tallies {
    norms: Tally<{ NORM_RATES.len() }>,
    extended: Tally<{ EXTENDED_RATES.len() }>,
}

impl Tallies {
    /// The counts of the norms' rates and of the extended features. The tallies stay open to more tokens.
    fn sums(&self) -> ([Counts; NORM_RATES.len()], Vec<Counts>) {
        let [overlap, alternation] =
            [&self.norms.overlap, &self.extended.overlap].map(|nouns| nouns.clone().sums());
        let mut norms = self.norms.counts;
        norms[place::CAUS] = overlap.causativity;
        let overlaps = [overlap.causativity, alternation.shared_subjects];
        (norms, self.extended.counts.into_iter().chain(overlaps).collect())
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
    tallies: BTreeMap<String, Vec<[Tallies; 2]>>,
    all_parsed: bool,
    all_english: bool,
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
            draw: Draw::of_shares(seed),
            settings,
            all_parsed: true,
            all_english: true,
        }
    }

    /// Adds tuples, as [`extract`](diathesis_tuples::valency::extract) gives them.
    ///
    /// # Errors
    ///
    /// [`VerbsError::BadTuple`] if a row holds a value that `extract` never writes.
    pub fn add(&mut self, rows: &[TupleRow]) -> Result<(), VerbsError> {
        let mut by_verb: FxHashMap<String, Vec<_>> = FxHashMap::default();
        let tuples: Vec<_> = rows.par_iter().map(TupleRow::tuple).collect();
        for (row, tuple) in rows.iter().zip(&tuples) {
            let tuple = tuple.as_ref().ok_or_else(|| VerbsError::BadTuple(row.verb.clone()))?;
            let Some(verb) = self.counter.row(tuple) else { continue };
            let Some(facts) = self.counter.counting.facts(tuple) else { continue };
            self.all_parsed &= row.parsed;
            self.all_english &= facts.contains(Facts::ENGLISH);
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

    fn add_token(&self, tallies: &mut [[Tallies; 2]], place: Place, tuple: &VerbUse<'_>, facts: Facts) {
        let (cues, nouns) = (cues(tuple, facts), nouns(tuple, facts));
        let number = self.draw.fraction(place);
        for (Setting { counting, share }, tallies) in self.settings.iter().zip(tallies) {
            let is_in = number < *share && counting.has_form(tuple);
            let Some(facts) = is_in.then(|| counting.facts(tuple)).flatten() else { continue };
            let tallies = &mut tallies[slot(tuple.rules)];
            tallies.norms.add(&NORM_RATES, facts, nouns);
            tallies.extended.add(&EXTENDED_RATES, facts | cues, alternating_nouns(tuple, facts));
        }
    }

    /// The rules of each feature, given the tuples so far.
    ///
    /// # Errors
    ///
    /// [`VerbsError::NoParse`] if a feature must use the syntax rules and some token has no parse.
    pub fn rules_used(&self) -> Result<Vec<RulesUsed>, VerbsError> {
        let [paper @ .., extended] = self.rules.resolve(self.all_parsed, self.all_english)?;
        let features = PAPER_FEATURES
            .into_iter()
            .zip(PAPER_MEANINGS)
            .zip(paper)
            .chain(meanings().map(|feature| (feature, extended)));
        let row = |((feature, meaning), rules): ((&str, &str), Rules)| RulesUsed {
            feature: feature.to_owned(),
            rules: rules.as_str().to_owned(),
            meaning: meaning.to_owned(),
        };
        Ok(features.map(row).collect())
    }

    /// The vectors of a corpus of so many words, by setting and then by verb.
    ///
    /// # Errors
    ///
    /// As [`Self::rules_used`].
    pub fn table(&self, words: u64) -> Result<Table, VerbsError> {
        let [paper @ .., extended] = self.rules.resolve(self.all_parsed, self.all_english)?.map(slot);
        let classes: BTreeMap<_, _> =
            self.counter.listed().iter().map(|(verb, class)| (verb, class)).collect();
        let mut rows = Vec::new();
        for (index, setting) in self.settings.iter().enumerate() {
            rows.extend(self.tallies.iter().map(|(verb, tallies)| (verb, setting, &tallies[index])));
        }
        let (verbs, settings) = (rows.iter().map(|row| row.0), rows.iter().map(|row| row.1));
        let sums: Vec<_> = rows.par_iter().map(|row| row.2.each_ref().map(Tallies::sums)).collect();
        let counts = |slot: usize, place: usize| sums.iter().map(move |sums| sums[slot].0[place]);
        let forms = |setting: &Setting| setting.counting.forms.as_str().to_owned();
        let is_transitive = |setting: &Setting| setting.counting.passives == Transitivity::Transitive;
        let mut table = Table::default()
            .with("verb", Column::of(verbs.clone().cloned()))?
            .with("class", Column::of(verbs.map(|verb| classes.get(verb).and_then(|&class| class.clone()))))?
            .with("forms", Column::of(settings.clone().map(forms)))?
            .with("passive_is_transitive", Column::of(settings.clone().map(is_transitive)))?
            .with("share", Column::of(settings.clone().map(|setting| setting.share)))?
            .with("words", Column::of(settings.map(|setting| (setting.share * words as f64).round() as u64)))?
            .with("n", Column::of(counts(paper[0], place::ACT).map(|(_, all)| all)))?
            .with("n_vbd", Column::of(counts(paper[0], place::VBD).map(|(count, _)| count)))?
            .with("n_passive", Column::of(counts(paper[1], place::PASSIVE).map(|(count, _)| count)))?;
        for (feature, name) in PAPER_FEATURES.into_iter().enumerate() {
            let counts: Vec<_> = counts(paper[feature], feature).collect();
            table = table
                .with(&format!("{name}_count"), Column::of(counts.iter().map(|counts| counts.0)))?
                .with(&format!("{name}_total"), Column::of(counts.iter().map(|counts| counts.1)))?
                .with(name, Column::of(counts.into_iter().map(ratio)))?;
        }
        for (feature, (name, _)) in meanings().enumerate() {
            let is_known = self.all_english || !needs_english(feature);
            table = table.with(
                name,
                Column::of(sums.iter().map(|sums| is_known.then(|| smoothed(sums[extended].1[feature])))),
            )?;
        }
        Ok(table)
    }
}

fn slot(rules: Rules) -> usize {
    usize::from(rules == Rules::Syntax)
}
