//! What the sheets say of each verb's rates.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use diathesis_features::usage::{Grain, Label, Rates, Scale};
use diathesis_features::verbs::{Collector, DocumentShare, RowKey, Rows, TokenId};
use diathesis_learn::stats::wilson;
use diathesis_tuples::valency::{Alternation, Valency};
use statrs::distribution::{Binomial, DiscreteCDF};
use statrs::function::factorial::ln_binomial;

use super::agreement::agreement;
use super::correction::{Check, Corrected};
use crate::context::Context;
use crate::provenance::Fact;
use crate::remarks;
use crate::sheet::Sheet;

/// Checked tokens are called no random sample if one would be so unlike the rest less often than this.
const UNLIKELY: f64 = 1e-5;

/// Another parser may find so many times the tokens in the same text.
const MOST_GROWTH: f64 = 1.1;

/// One reader's word on a token.
pub(super) struct Judgement {
    /// The sheet's place among those given.
    pub(super) sheet: usize,
    /// The row that it belongs in, which another sense changes.
    pub(super) row: RowKey,
    /// `None` for no use of the verb.
    pub(super) valency: Option<Valency>,
    /// Whether the reader checked that.
    pub(super) has_valency: bool,
    /// Its right sense, if the reader checked that.
    pub(super) sense: Option<&'static str>,
    /// Its right label on each scale.
    pub(super) labels: Vec<Option<Label>>,
    /// Whether a preposition had to be taken from the sentence.
    pub(super) is_completed: bool,
    /// Whether the reader said that it is no case of the sheet's pattern.
    pub(super) is_unmatched: bool,
}

/// A token that counts, and that someone has checked.
pub(super) struct Judged {
    pub(super) token: TokenId,
    /// The fewest tokens that a sheet drew it from, if one says.
    pub(super) drawn_from: Option<u64>,
    /// As it was counted.
    pub(super) valency: Valency,
    pub(super) sense: Option<&'static str>,
    pub(super) is_verbal: bool,
    pub(super) labels: Vec<Option<Label>>,
    pub(super) judgements: Vec<Judgement>,
}

impl Judged {
    /// The share of its readers of whom something holds.
    fn share(&self, holds: impl Fn(&Judgement) -> bool) -> f64 {
        self.judgements.iter().filter(|judgement| holds(judgement)).count() as f64
            / self.judgements.len() as f64
    }
}

/// The checked tokens of one row, and what they were drawn from.
#[derive(Default)]
pub(crate) struct Sample {
    pub(super) tokens: u64,
    pub(super) verbal: u64,
    pub(super) judged: Vec<Judged>,
    /// For each document, its tokens and its checked tokens.
    pub(super) documents: HashMap<u64, [u64; 2]>,
}

impl Sample {
    /// Whether a sheet says that it was drawn from clearly fewer tokens than count now.
    fn is_of_a_part(&self) -> bool {
        let mut totals = self.judged.iter().filter_map(|judged| judged.drawn_from);
        totals.any(|total| self.verbal as f64 > (total as f64 * MOST_GROWTH).ceil())
    }

    /// Whether the checked tokens crowd into few documents, as when a sheet was drawn from a part of the text.
    ///
    /// One of them opens each of their documents, and in a random sample each other one falls into those
    /// documents only as often as all tokens do.
    fn is_crowded(&self) -> bool {
        let held = self.documents.values().filter(|[_, checked]| *checked > 0);
        let (documents, tokens) =
            held.fold((0, 0), |(documents, sum), [tokens, _]| (documents + 1, sum + tokens));
        let (checked, share) = (self.judged.len() as u64, tokens as f64 / self.tokens as f64);
        documents > 0
            && ln_binomial(checked, documents) + (checked - documents) as f64 * share.ln() < UNLIKELY.ln()
    }
}

/// The counts and the checked tokens of every row. A scale is named by its place in `scales`.
pub(crate) struct Findings {
    pub(super) scales: Vec<Scale>,
    pub(super) rows: Arc<Rows>,
    pub(super) rates: <Rates as Collector>::Output,
    pub(super) samples: HashMap<RowKey, Sample>,
    /// For each row that has a sample, those of all its verb's senses that have one, itself among them.
    pub(super) kin: HashMap<RowKey, Vec<RowKey>>,
    /// The sheets' tokens that are in the text.
    pub(super) met: HashSet<TokenId>,
}

impl Findings {
    fn judged(&self, row: &RowKey) -> &[Judged] {
        self.samples.get(row).map_or(&[], |sample| &sample.judged)
    }

    pub(super) fn checked(&self, row: &RowKey) -> usize {
        self.judged(row).len()
    }

    pub(super) fn automatic(&self, row: &RowKey, scale: usize, label: &str) -> DocumentShare {
        self.rates.get(row).map(|rates| rates.on(scale).share(label)).unwrap_or_default()
    }

    /// The labels that the row's readers gave.
    pub(super) fn right_labels(&self, row: &RowKey, scale: usize) -> BTreeSet<&str> {
        let judged = self.kin.get(row).into_iter().flatten().flat_map(|other| self.judged(other));
        let judgements = judged.flat_map(|judged| &judged.judgements).filter(|each| each.row == *row);
        judgements.filter_map(|judgement| judgement.labels[scale].as_deref()).collect()
    }

    /// A row gains the tokens that readers move to it from the verb's other senses, each of which is a stratum.
    pub(super) fn corrected(&self, row: &RowKey, scale: usize, label: &str) -> Option<Corrected> {
        let can_give = |other: &&RowKey| {
            *other == row
                || self
                    .judged(other)
                    .iter()
                    .flat_map(|judged| &judged.judgements)
                    .any(|each| each.sense.is_some())
        };
        let strata =
            self.kin.get(row)?.iter().filter(can_give).map(|from| self.stratum(from, row, scale, label));
        Corrected::of_strata(self.automatic(row, scale, label), &Vec::from_iter(strata))
    }

    /// The tokens that the sample `from` one row stands for, and what its checks do to a label's share in `row`.
    fn stratum(&self, from: &RowKey, row: &RowKey, scale: usize, label: &str) -> (u64, Vec<Check>) {
        let sample = &self.samples[from];
        let side = |labels: &[Option<Label>]| labels[scale].as_deref().map(|given| given == label);
        let mut checks = Vec::new();
        for judged in &sample.judged {
            let (automatic, weight) =
                (side(&judged.labels).filter(|_| from == row), 1.0 / judged.judgements.len() as f64);
            checks.extend(judged.judgements.iter().map(|each| Check {
                automatic,
                right: side(&each.labels).filter(|_| each.row == *row),
                weight,
            }));
        }
        // A sheet holds verbal uses unless it was asked for more, and says nothing of the other tokens.
        let (checked, verbal) = (
            sample.judged.len() as u64,
            sample.judged.iter().filter(|judged| judged.is_verbal).count() as u64,
        );
        let is_by_use = verbal == checked || (verbal > 0 && self.scales[scale].is_of_profile());
        let tokens =
            if is_by_use { (sample.verbal * checked / verbal).min(sample.tokens) } else { sample.tokens };
        (tokens, checks)
    }

    /// The share of the row's checked tokens that were counted wrongly on a scale.
    pub(super) fn error(&self, row: &RowKey, scale: usize) -> Option<f64> {
        let wrong = |judged: &Judged| {
            judged.share(|each| each.row != *row || each.labels[scale] != judged.labels[scale])
        };
        let judged = self.judged(row);
        (!judged.is_empty()).then(|| judged.iter().map(wrong).sum::<f64>() / judged.len() as f64)
    }

    /// The measured error, the readers' agreement, and doubts about the sample.
    pub(crate) fn remark(&self, sheets: &[Sheet], context: &Context) {
        let all: Vec<_> = self.samples.values().flat_map(|sample| &sample.judged).collect();
        if all.is_empty() {
            return context.warn("no checked token counts here, so no rate is corrected");
        }
        let judgements = || all.iter().flat_map(|judged| &judged.judgements);
        let valency =
            if judgements().any(|each| each.is_unmatched) { "valency or pattern" } else { "valency" };
        let said_valency =
            |each: &Judgement| each.has_valency.then_some(each.valency.filter(|_| !each.is_unmatched));
        let errors = [
            measured_error(valency, &all, said_valency, |judged| Some(Some(judged.valency))),
            measured_error("sense", &all, |each| each.sense, |judged| judged.sense),
        ];
        let error = Vec::from_iter(errors.into_iter().flatten()).join(", and ");
        context.note(format!("measured error: {error}"));
        context.trace_fact(Fact::MeasuredError(error));
        remark_on_agreement("tokens that", &all, said_valency, sheets, context);
        remark_on_agreement("tokens whose senses", &all, |each| each.sense, sheets, context);
        let unplaced = judgements().filter(|each| !self.samples.contains_key(&each.row)).count();
        if unplaced > 0 {
            context.note(format!(
                "checks that move a token to a sense that has no checked token, and so no corrected rate: {unplaced}"
            ));
        }
        self.remark_on_guesses(&all, context);
        let verbs = |holds: &dyn Fn(&RowKey, Option<&Sample>) -> bool| {
            let rows = self
                .rows
                .all()
                .iter()
                .filter(|row| row.tokens > 0 && holds(&row.key(), self.samples.get(&row.key())));
            BTreeSet::from_iter(rows.map(|row| row.verb.to_string()))
        };
        let skewed = verbs(&|row, sample| {
            sample.is_some_and(|sample| {
                sample.is_of_a_part() || self.is_skewed(row, sample) || sample.is_crowded()
            })
        });
        if !skewed.is_empty() {
            context.trace_fact(Fact::NotRandom);
            context.warn(format!(
                "the checked tokens of {} are too unlike the rest to be a random sample, so their corrected rates may be far \
                 off; draw the sheet from all of this text with the same switches, and check every row or go down them \
                 in the order of `token`",
                Vec::from_iter(skewed).join(", ")
            ));
        }
        let unchecked = &verbs(&|_, _| true) - &verbs(&|_, sample| sample.is_some());
        if !unchecked.is_empty() {
            context.trace_fact(Fact::Unchecked);
        }
        remarks::on_verbs(
            "verbs with no checked token, and so no corrected rate",
            &Vec::from_iter(unchecked),
            context,
        );
    }

    fn remark_on_guesses(&self, all: &[&Judged], context: &Context) {
        use Alternation::{Benefactive, Conative, Dative, Locative, Particle, Passive};
        let has =
            |wanted: &[Alternation]| wanted.iter().any(|&one| self.scales.contains(&Scale::Alternation(one)));
        let completed =
            all.iter().filter(|judged| judged.judgements.iter().any(|each| each.is_completed)).count();
        let needs_prepositions = has(&[Dative, Benefactive, Locative, Conative])
            || self.scales.contains(&Scale::Pattern)
            || [Grain::Prepositions, Grain::Case]
                .iter()
                .any(|&grain| self.scales.contains(&Scale::Valency(grain)));
        if completed > 0 && needs_prepositions {
            context.note(format!(
                "labels that add a PP without naming its preposition: {completed}; each took the next one after the \
                 verb, so write it as in NP+PP(to) to be sure"
            ));
        }
        if has(&[Particle, Passive]) {
            context.note(
                "a sheet checks neither voice nor the place of a particle, so `passive` and `particle` are corrected \
                 only for which tokens count",
            );
        }
    }

    /// Whether some label is far commoner among the checked tokens than among all, as when a sheet was sorted
    /// by valency and left half done.
    fn is_skewed(&self, row: &RowKey, sample: &Sample) -> bool {
        let checked = sample.judged.len() as u64;
        let drawn_from =
            if sample.judged.iter().all(|judged| judged.is_verbal) { sample.verbal } else { sample.tokens };
        (0..self.scales.len()).any(|scale| {
            let labels = || sample.judged.iter().filter_map(|judged| judged.labels[scale].as_deref());
            BTreeSet::from_iter(labels()).into_iter().any(|label| {
                let seen = labels().filter(|&other| other == label).count() as u64;
                let share = self.automatic(row, scale, label).count() as f64 / drawn_from as f64;
                Binomial::new(share, checked).is_ok_and(|chance| chance.sf(seen - 1) < UNLIKELY)
            })
        })
    }
}

/// How often what readers `said` of something is not what was `counted`, as a clause.
fn measured_error<T: PartialEq>(
    what: &str,
    all: &[&Judged],
    said: impl Fn(&Judgement) -> Option<T>,
    counted: impl Fn(&Judged) -> Option<T>,
) -> Option<String> {
    let wrong = |judged: &&Judged| {
        let said = Vec::from_iter(judged.judgements.iter().filter_map(&said));
        let others = said.iter().filter(|&said| Some(said) != counted(judged).as_ref()).count();
        (!said.is_empty()).then(|| others as f64 / said.len() as f64)
    };
    let wrong = Some(Vec::from_iter(all.iter().filter_map(wrong))).filter(|wrong| !wrong.is_empty())?;
    let (checked, share) = (wrong.len(), wrong.iter().sum::<f64>() / wrong.len() as f64);
    let (low, high) = wilson(share, checked as f64);
    Some(format!(
        "the {what} of {:.1}% of {checked} checked tokens was wrong (95% interval {:.1}% to {:.1}%)",
        100.0 * share,
        100.0 * low,
        100.0 * high,
    ))
}

/// How far each two sheets agree in what their readers `said`.
fn remark_on_agreement<T: Copy + Ord>(
    tokens: &str,
    all: &[&Judged],
    said: impl Fn(&Judgement) -> Option<T>,
    sheets: &[Sheet],
    context: &Context,
) {
    for (second, first) in (0..sheets.len()).flat_map(|second| (0..second).map(move |first| (second, first)))
    {
        let by = |judged: &Judged, sheet| said(judged.judgements.iter().find(|each| each.sheet == sheet)?);
        let pairs =
            Vec::from_iter(all.iter().filter_map(|judged| Some([by(judged, first)?, by(judged, second)?])));
        if !pairs.is_empty() {
            let (equal, kappa) = agreement(&pairs);
            let kappa = kappa.map_or("undefined".into(), |kappa| format!("{kappa:.3}"));
            let (first, second, shared) = (&sheets[first].name, &sheets[second].name, pairs.len());
            let agreement = format!(
                "{first} and {second} agree on {equal} of the {shared} {tokens} both checked; Cohen's kappa is {kappa}"
            );
            context.note(format!("agreement: {agreement}"));
            context.trace_fact(Fact::Agreement(agreement));
        }
    }
}
