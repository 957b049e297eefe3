//! The learners' input: one row for each verb and way of counting.

use std::collections::BTreeMap;
use std::sync::Arc;

use compact_str::CompactString;
use diathesis_sentence::Sentence;
use diathesis_table::{Column, Format, Table};
use diathesis_tuples::valency::Rules;
use rayon::prelude::*;

use super::collector::Collector;
use super::counter::{Counter, Labels, Seen};
use super::cues::cues;
use super::draw::Draw;
use super::error::VerbsError;
use super::extended::{EXTENDED_RATES, alternating_nouns, meanings, needs_english, smoothed};
use super::facts::Facts;
use super::overlap::{Nouns, nouns};
use super::params::{FeatureRules, RuleChoice, Shares};
use super::rates::{Counts, NORM_RATES, PAPER_FEATURES, PAPER_MEANINGS, place, ratio};
use super::rows::{Rows, rules_name};
use super::switches::{Forms, Switches, Transitivity};
use super::tally::RateCounts;
use super::token::Token;

/// The schema of the vectors.
pub const VECTORS: Format = Format::new("verb-vectors", 1);

diathesis_table::record! {
    /// The rules that a feature was counted by.
    RulesUsed("feature-rules", 1) {
        /// The feature's column.
        feature: String,
        /// `surface`, `syntax` or `mixed`.
        rules: String,
        /// What it measures.
        meaning: String,
    }
}

/// One verb's counts under one setting and one set of rules.
#[derive(Debug, Clone, Default)]
pub struct Tallies {
    norms: RateCounts<{ NORM_RATES.len() }>,
    extended: RateCounts<{ EXTENDED_RATES.len() }>,
}

impl Tallies {
    /// The counts of the norms' rates and of the extended features.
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
    forms: Forms,
    passive_is_transitive: bool,
    share: f64,
}

/// What the vectors need to know of a token.
pub struct Featured {
    verb: CompactString,
    /// Whether the surface rules were asked for it.
    by_surface: bool,
    /// A token that is left out as no verbal use still counts for the features that are about such tokens.
    counts: bool,
    /// The least share of the corpus that holds it.
    share: f64,
    is_past: bool,
    nouns: Nouns,
    /// Its facts and alternating nouns if a passive is not transitive, and if it is.
    facts: [(Facts, Nouns); 2],
}

/// Collects the vectors, and the rules of each feature.
///
/// There is a row for each verb under past forms and under all forms, at each share of the corpus. At the
/// whole corpus, there are also rows in which a passive is not transitive.
#[derive(Debug)]
pub struct Vectors {
    /// The counter to collect it with.
    pub counter: Counter,
    /// The same by the surface rules, if a feature asks for them.
    surface: Option<Counter>,

    rules: FeatureRules,
    draw: Draw,
    settings: Vec<Setting>,
}

impl Vectors {
    /// Counts what `counter` counts, but varies its forms and passives itself.
    pub fn new(counter: Counter, rules: FeatureRules, shares: &Shares, seed: u64) -> Self {
        let mut settings = Vec::new();
        for forms in [Forms::Ed, Forms::All] {
            let shares = shares.0.iter().rev().map(|&share| (true, share)).chain([(false, 1.0)]);
            settings.extend(shares.map(|(passive_is_transitive, share)| Setting {
                forms,
                passive_is_transitive,
                share,
            }));
        }
        let mut surface =
            rules.each().iter().any(|(_, choice)| *choice == RuleChoice::Surface).then(|| counter.clone());
        surface.iter_mut().for_each(|surface| surface.rules = Some(Rules::Surface));
        Self { counter, surface, rules, draw: Draw::of_shares(seed), settings }
    }

    fn featured(&self, token: &Token<'_>, by_surface: bool) -> Featured {
        let (verb, cues) = (token.verb, cues(token.verb, token.facts));
        let facts = |passives| {
            let facts = Switches { passives, ..self.counter.switches }.facts(verb).unwrap_or(token.facts);
            (facts | cues, alternating_nouns(verb, facts))
        };
        Featured {
            verb: token.row.into(),
            by_surface,
            counts: token.counts,
            share: self.draw.fraction(token.sentence.place),
            is_past: Switches { forms: Forms::Ed, ..self.counter.switches }.has_form(verb),
            nouns: nouns(verb, token.facts),
            facts: [Transitivity::Intransitive, Transitivity::Transitive].map(facts),
        }
    }

    fn rules_used(&self, seen: Seen) -> Result<Vec<RulesUsed>, VerbsError> {
        let choices @ [paper @ .., extended] = self.rules.each();
        if let Some((name, _)) =
            choices.iter().find(|(_, choice)| *choice == RuleChoice::Syntax && seen.surface > 0)
        {
            return Err(VerbsError::NoParse(name));
        }
        let features = PAPER_FEATURES.into_iter().zip(PAPER_MEANINGS).zip(paper);
        let row = |((feature, meaning), (_, choice)): ((&str, &str), (_, RuleChoice))| RulesUsed {
            feature: feature.to_owned(),
            rules: match choice {
                RuleChoice::Surface => Rules::Surface.as_str().to_owned(),
                _ => rules_name(seen.surface, seen.surface + seen.syntax).to_owned(),
            },
            meaning: meaning.to_owned(),
        };
        Ok(features.chain(meanings().map(|feature| (feature, extended))).map(row).collect())
    }
}

impl Collector for Vectors {
    type Part = Vec<Featured>;
    /// For each verb and setting, the tallies by the best rules and by the surface rules.
    type Sum = BTreeMap<CompactString, Vec<[Tallies; 2]>>;
    type Output = (Table, Vec<RulesUsed>);

    fn add(&self, part: &mut Self::Part, token: &Token<'_>) {
        part.push(self.featured(token, false));
    }

    fn add_sentence(&self, part: &mut Self::Part, sentence: &Sentence, labels: Labels<'_>) {
        if let Some(surface) = &self.surface {
            surface.visit_with_nonverbal(sentence, labels, true, &mut Seen::default(), |token| {
                part.push(self.featured(token, true))
            });
        }
    }

    fn merge(&self, sum: &mut Self::Sum, part: Self::Part) -> Result<(), VerbsError> {
        for token in part {
            let tallies =
                sum.entry(token.verb).or_insert_with(|| vec![Default::default(); self.settings.len()]);
            for (setting, tallies) in self.settings.iter().zip(tallies) {
                if token.share >= setting.share || !(token.is_past || setting.forms == Forms::All) {
                    continue;
                }
                let (facts, alternating) = token.facts[usize::from(setting.passive_is_transitive)];
                let Tallies { norms, extended } = &mut tallies[usize::from(token.by_surface)];
                if token.counts {
                    norms.add(&NORM_RATES, facts, token.nouns);
                    extended.add(&EXTENDED_RATES, facts, alternating);
                } else {
                    extended.add_to_rates_of(Facts::ADJECTIVAL, &EXTENDED_RATES, facts);
                }
            }
        }
        Ok(())
    }

    fn takes_nonverbal(&self) -> bool {
        true
    }

    /// By setting, and then by verb.
    fn finish(&self, mut sum: Self::Sum, all: &Arc<Rows>) -> Result<Self::Output, VerbsError> {
        for row in all.all() {
            sum.entry(row.verb.clone()).or_insert_with(|| vec![Default::default(); self.settings.len()]);
        }
        let [paper @ .., extended] =
            self.rules.each().map(|(_, choice)| usize::from(choice == RuleChoice::Surface));
        let mut rows = Vec::new();
        for (index, setting) in self.settings.iter().enumerate() {
            rows.extend(sum.iter().map(|(verb, tallies)| (verb, setting, &tallies[index])));
        }
        let (verbs, settings) = (rows.iter().map(|row| row.0), rows.iter().map(|row| row.1));
        let sums: Vec<_> = rows.par_iter().map(|row| row.2.each_ref().map(Tallies::sums)).collect();
        let counts = |slot: usize, place: usize| sums.iter().map(move |sums| sums[slot].0[place]);
        let words = all.words("") as f64;
        let mut table = Table::default()
            .with("verb", Column::of(verbs.clone().map(CompactString::to_string)))?
            .with("class", Column::of(verbs.map(|verb| all.class(verb))))?
            .with("forms", Column::of(settings.clone().map(|setting| setting.forms.as_str().to_owned())))?
            .with(
                "passive_is_transitive",
                Column::of(settings.clone().map(|setting| setting.passive_is_transitive)),
            )?
            .with("share", Column::of(settings.clone().map(|setting| setting.share)))?
            .with("words", Column::of(settings.map(|setting| (setting.share * words).round() as u64)))?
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
        let is_english = counts(0, place::ENGLISH).all(|(english, all)| english == all);
        for (feature, (name, _)) in meanings().enumerate() {
            let is_known = is_english || !needs_english(feature);
            let values = sums.iter().map(|sums| is_known.then(|| smoothed(sums[extended].1[feature])));
            table = table.with(name, Column::of(values))?;
        }
        Ok((table, self.rules_used(all.seen)?))
    }
}
