//! Judges each finding of Padó and Boleda (2004). The rules are ours.

mod levels;
mod seeds;

use super::{CorrelateParams, Correlated, FrameFinding, SeedCorrelation, mean};

/// A verdict with its evidence, or what the run lacks for one.
type Verdict = Result<(bool, String), &'static str>;

struct Judge<'a> {
    alpha: f64,
    seed_share: f64,
    all: &'a Correlated,
}

pub(super) fn judge(params: &CorrelateParams, all: &Correlated) -> Vec<FrameFinding> {
    let judge = Judge { alpha: params.alpha.0, seed_share: params.seed_share.0, all };
    let mut weighted = judge.stronger(
        "Weighted uniformity (wu) correlates with F better than normalised uniformity (nu).",
        |row| &row.measure,
        ["wu", "nu"],
    );
    weighted.note = "The formulas are reconstructed, so this tests ours and not the authors'.".into();
    vec![
        judge.main_claim(),
        weighted,
        judge.stronger(
            "Overlap F correlates with uniformity better than exact F.",
            |row| &row.scoring,
            ["overlap", "exact"],
        ),
        judge.memory_scores_higher(),
        judge.stronger(
            "The log-linear model (maxent) correlates with uniformity better than the memory-based one (mbl).",
            |row| &row.learner,
            ["maxent", "mbl"],
        ),
        judge.learners_agree(),
        judge.sample_scores_lower(),
        judge.frames_still_differ(),
        judge.weaker_model(),
    ]
}

impl Judge<'_> {
    /// The correlations with `nu` and `wu` of the models with these features, holding `given` constant.
    fn correlations(&self, features: &str, given: &str) -> Vec<&SeedCorrelation> {
        let wanted = |row: &&SeedCorrelation| {
            row.features == features && row.given == given && !is_shuffled(&row.measure)
        };
        self.all.correlations.iter().filter(wanted).collect()
    }
}

fn is_shuffled(measure: &str) -> bool {
    measure.starts_with("shuffled")
}

fn mean_r(rows: &[&SeedCorrelation]) -> Option<f64> {
    mean(rows.iter().filter_map(|row| row.r))
}

fn finding(claim: &str, rule: String, verdict: Verdict) -> FrameFinding {
    let (held, evidence) = match verdict {
        Ok((held, evidence)) => (Some(held), evidence),
        Err(lack) => (None, format!("Not tested: this needs {lack}.")),
    };
    FrameFinding { finding: claim.into(), rule, evidence, held, note: String::new() }
}
