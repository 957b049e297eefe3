//! Judges each finding of Padó and Boleda (2004). The rules are ours, and `docs/verdicts.md` states them.

mod sizes;

use std::collections::{BTreeMap, BTreeSet};

use diathesis_learn::stats::mean;

use super::jackknife::{Figures, Jackknife, is_shuffled};
use super::params::CorrelateParams;
use super::records::{CorrelationSpread, FrameScore};
use crate::verdicts::{Claim, ClaimInterval, Estimate, Findings, Seen};

const CONTROL: &str = "Our control: uniformity predicts F beyond the variety of a frame's patterns.";
const POSITIVE: Claim = Claim::Above(0.0);
const SCORINGS: [&str; 2] = ["exact", "overlap"];

struct Judge<'a> {
    params: &'a CorrelateParams,
    frames: &'a Jackknife,
    scores: &'a [FrameScore],
}

pub(super) fn judge(
    params: &CorrelateParams,
    frames: &Jackknife,
    scores: &[FrameScore],
    spread: &[CorrelationSpread],
) -> Findings {
    let judge = Judge { params, frames, scores };
    let (alpha, enough) =
        (params.alpha.0, format!("on at least {:.0}% of the seeds", 100.0 * params.seed_share.0));
    let mut findings = Findings::default();
    let mut add = |claim: &str, rule: String, seen: Option<Seen>| {
        let lack =
            "Not tested: this needs both learners, and three or more frames that differ in F and uniformity.";
        findings.add(claim, &rule, seen.ok_or_else(|| lack.to_owned()));
    };
    let above =
        |first: &str, second: &str| format!("The mean r with {first} is above that with {second} {enough}.");
    add(
        "The more alike a frame's verbs are, the better its roles are labelled: all eight correlations are significant.",
        format!(
            "Each of the eight correlations of log F with log uniformity (2 learners, 2 scorings, 2 measures) \
             has a one-sided p below {alpha} {enough}."
        ),
        judge.all_eight(spread),
    );
    let note =
        "The authors define wu in their 2003 paper; nu, its form with equal weights, is inferred.".to_owned();
    add(
        "Weighted uniformity (wu) correlates with F better than normalised uniformity (nu).",
        above("wu", "nu"),
        judge.stronger("wu", "nu").map(|seen| Seen { note, ..seen }),
    );
    let claim = "Overlap F correlates with uniformity better than exact F.";
    add(claim, above("overlap", "exact"), judge.stronger("overlap", "exact"));
    add(
        "The memory-based learner (mbl) scores higher than the log-linear model (maxent).",
        format!("On the band sample, mbl's mean of exact and overlap F is the higher {enough}."),
        judge.memory_scores_higher(),
    );
    let claim =
        "The log-linear model (maxent) correlates with uniformity better than the memory-based one (mbl).";
    add(claim, above("maxent", "mbl"), judge.stronger("maxent", "mbl"));
    add(
        "The two learners agree on which frames are hard.",
        format!(
            "The correlation between the learners' log F has a one-sided p below {alpha} for both scorings {enough}."
        ),
        judge.learners_agree(),
    );
    sizes::judge(frames, &mut findings);
    let control = frames.correlation(|study| study.mean_r("shuffled", &[]));
    let control = control.map(|r| r.against("Given the shuffled value, the mean partial r", POSITIVE));
    findings.intervals.extend(control.map(|part| ClaimInterval { finding: CONTROL.to_owned(), ..part }));
    findings
}

impl Judge<'_> {
    fn all_eight(&self, spread: &[CorrelationSpread]) -> Option<Seen> {
        let rows = || {
            spread
                .iter()
                .filter(|row| row.features == "full" && row.given == "nothing" && !is_shuffled(&row.measure))
        };
        let eight: [_; 8] =
            Vec::from_iter(rows().filter_map(|row| Some((row.mean_r?, row.significant as usize))))
                .try_into()
                .ok()?;
        let seeds = self.frames.whole.correlations.iter().map(|row| row.seed).collect::<BTreeSet<_>>().len();
        let passed = eight.iter().filter(|(_, significant)| self.enough(*significant, seeds)).count();
        let (low, high) = eight.iter().fold((1.0, -1.0), |(low, high), (r, _)| (r.min(low), r.max(high)));
        let fewest = eight.iter().map(|(_, significant)| *significant).min()?;
        let evidence = format!(
            "{passed} of the 8 pass. Their mean r lies between {low:.2} and {high:.2}; \
             the least reliable is significant on {fewest} of {seeds} seeds."
        );
        let parts = rows().map(|row| {
            let names = [&*row.learner, &*row.scoring, &*row.measure];
            let r = self.frames.correlation(|study| study.mean_r("nothing", &names))?;
            Some(r.against(format!("With {}, r", names.join(", ")), POSITIVE))
        });
        let note =
            Vec::from_iter(self.shuffle_control(passed == 8).into_iter().chain(self.left_out())).join(" ");
        Some(Seen { held: passed == 8, evidence, note, parts: parts.collect() })
    }

    /// The control explains the correlation if holding the shuffled value constant takes away most of r.
    fn shuffle_control(&self, replicates: bool) -> Option<String> {
        let study = &self.frames.whole;
        let shuffled =
            study.correlations.iter().filter(|row| row.features == "full" && is_shuffled(&row.measure));
        let (real, null) = (study.mean_r("nothing", &[])?, mean(shuffled.filter_map(|row| row.r))?);
        let (left, tests) = (study.mean_r("shuffled", &[])?, study.tests("full", "shuffled").count());
        let significant = study.tests("full", "shuffled").filter(|row| self.is_significant(row.p)).count();
        let explained = left < real / 2.0 && 2 * significant < tests;
        let meaning =
            "it reflects the variety of a frame's patterns rather than differences between its verbs.";
        let reading = match (real > 0.0, explained, replicates) {
            (false, ..) => "There is no positive correlation for the shuffle control to explain.".to_owned(),
            (_, false, _) => "The shuffle control does not explain the correlation.".to_owned(),
            (_, true, true) => format!("The correlation replicates, but {meaning}"),
            (_, true, false) => format!("So far as there is a correlation, {meaning}"),
        };
        let entropy = study.mean_r("entropy", &[]);
        let entropy =
            entropy.map(|r| format!("; given the patterns' entropy it is {r:.2}")).unwrap_or_default();
        Some(format!(
            "{reading} The mean r is {real:.2}, and {null:.2} with the instances shuffled among the verbs. \
             Given the shuffled value, the partial r is {left:.2} (significant in {significant} of {tests} tests)\
             {entropy}. We take the control to explain the correlation when that first partial r is under \
             half of r and is significant in under half of the tests.",
        ))
    }

    fn left_out(&self) -> Option<String> {
        let zero = self.scores.iter().filter(|row| row.exact_f == 0.0 || row.wu <= Some(0.0));
        let names = Vec::from_iter(zero.map(|row| &*row.frame).collect::<BTreeSet<_>>()).join(", ");
        (!names.is_empty()).then(|| {
            format!("Left out wherever F or uniformity is 0 or missing, which has no logarithm: {names}.")
        })
    }

    /// The claim that the correlations with one learner, scoring or measure beat those with the other.
    fn stronger(&self, first: &str, second: &str) -> Option<Seen> {
        let rows = self.frames.whole.tests("full", "nothing");
        let lead =
            |study: &Figures| Some(study.mean_r("nothing", &[first])? - study.mean_r("nothing", &[second])?);
        let values = rows.filter_map(|row| Some((row.seed, row.has(first), row.r?)));
        self.contest(values, [first, second], ("r", 3), self.frames.estimate(lead))
    }

    fn memory_scores_higher(&self) -> Option<Seen> {
        let f = |study: &Figures, learner: &str| {
            study.points(2, "full", |row| (row.learner == learner).then_some(row.mean_f))
        };
        let lead = self.frames.estimate(|study| Some(f(study, "mbl")? - f(study, "maxent")?));
        let values = self
            .scores
            .iter()
            .map(|row| (row.seed, row.learner == "mbl", 50.0 * (row.exact_f + row.overlap_f)));
        self.contest(values, ["mbl", "maxent"], ("F", 1), lead)
    }

    /// Whether the first side's mean beats the second's on enough seeds, from (seed, is on the first side, value).
    fn contest(
        &self,
        values: impl Iterator<Item = (u64, bool, f64)>,
        [first, second]: [&str; 2],
        (quantity, digits): (&str, usize),
        lead: Option<Estimate>,
    ) -> Option<Seen> {
        let mut seeds = BTreeMap::<u64, [Vec<f64>; 2]>::new();
        values.for_each(|(seed, is_first, value)| {
            seeds.entry(seed).or_default()[usize::from(!is_first)].push(value)
        });
        let pairs =
            Vec::from_iter(seeds.values().filter_map(|[first, second]| mean(first).zip(mean(second))));
        let (a, b) = (mean(pairs.iter().map(|pair| pair.0))?, mean(pairs.iter().map(|pair| pair.1))?);
        let (wins, seeds) = (pairs.iter().filter(|(a, b)| a > b).count(), pairs.len());
        let evidence = format!(
            "Mean {quantity} is {a:.digits$} with {first} and {b:.digits$} with {second}; \
             {first} leads on {wins} of {seeds} seeds."
        );
        let name = format!("Mean {quantity} with {first} less that with {second}");
        let parts = lead.map(|lead| vec![lead.against(name, POSITIVE)]);
        Some(Seen { held: self.enough(wins, seeds), evidence, parts, ..Seen::default() })
    }

    fn learners_agree(&self) -> Option<Seen> {
        let rows = &self.frames.whole.agreement;
        let seeds: Vec<_> = rows.chunk_by(|a, b| a.seed == b.seed).collect();
        let agreed = seeds.iter().filter(|seed| seed.iter().all(|row| self.is_significant(row.p))).count();
        let r = mean(rows.iter().filter_map(|row| row.r))?;
        let evidence = format!("Mean r is {r:.2}; it is significant on {agreed} of {} seeds.", seeds.len());
        let parts = SCORINGS.into_iter().map(|scoring| {
            let r = |study: &Figures| {
                mean(study.agreement.iter().filter(|row| row.scoring == scoring).filter_map(|row| row.r))
            };
            Some(self.frames.correlation(r)?.against(format!("For {scoring} F, their r"), POSITIVE))
        });
        Some(Seen {
            held: self.enough(agreed, seeds.len()),
            evidence,
            parts: parts.collect(),
            ..Seen::default()
        })
    }

    fn is_significant(&self, p: Option<f64>) -> bool {
        p.is_some_and(|p| p < self.params.alpha.0)
    }

    fn enough(&self, some: usize, seeds: usize) -> bool {
        some as f64 / seeds as f64 >= self.params.seed_share.0
    }
}
