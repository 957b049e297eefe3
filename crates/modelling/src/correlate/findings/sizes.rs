//! The findings that name a size. Each is judged on means over learners, scorings and seeds.

use diathesis_learn::stats::mean;

use crate::correlate::jackknife::{Figures, Jackknife};
use crate::verdicts::{Claim, Findings, Seen};

/// A smaller loss of F, in points, is too little to scale up to the paper's 5.
const LEAST_LOSS: f64 = 2.0;

pub(super) fn judge(frames: &Jackknife, findings: &mut Findings) {
    let lack = || {
        "Not tested: this needs Experiment 1 and the band sample, each with two or more frames.".to_owned()
    };
    findings.add(
        "The band sample scores 3 to 5 points below Experiment 1.",
        "Mean F over both learners and scorings is lower on the sample by 3 to 5 points, to the nearest point.",
        sample_scores_lower(frames).ok_or_else(lack),
    );
    findings.add(
        "Frames differ as much in the band sample as in Experiment 1: the SD of F across frames \
         stays at 10 to 11 points, against 0.8 to 2.0 across cross-validation runs.",
        "The sample's SD across frames is within 1 point of Experiment 1's, and at least 5 times \
         its SD across folds (the least published ratio, 10 to 2.0).",
        frames_still_differ(frames).ok_or_else(lack),
    );
    let rule = format!(
        "With fewer features, mean F falls by {LEAST_LOSS} points or more, and the fall in mean r, scaled to \
         a loss of 5 points, is 0.09 give or take half."
    );
    let lack = || {
        "Not tested: this needs correlations with full features, and with reduced ones that cost enough F."
            .to_owned()
    };
    findings.add(
        "A model that is 5 points weaker lowers r by 0.09.",
        &rule,
        weaker_model(frames).ok_or_else(lack),
    );
}

fn sample_scores_lower(frames: &Jackknife) -> Option<Seen> {
    let f = |study: &Figures, experiment| study.points(experiment, "full", |row| Some(row.mean_f));
    let (all, sample) = (f(&frames.whole, 1)?, f(&frames.whole, 2)?);
    let (gap, side) = ((all - sample).abs(), if sample <= all { "lower" } else { "higher" });
    let fall = frames.across_experiments(|study| Some(f(study, 1)? - f(study, 2)?));
    Some(Seen {
        held: (3.0..=5.0).contains(&(all - sample).round()),
        evidence: format!(
            "Mean F is {all:.1} in Experiment 1 and {sample:.1} on the sample: {gap:.1} points {side}."
        ),
        parts: fall.map(|fall| {
            vec![fall.against("Mean F in Experiment 1 less that on the sample", Claim::Between(2.5, 5.5))]
        }),
        ..Seen::default()
    })
}

fn frames_still_differ(frames: &Jackknife) -> Option<Seen> {
    let sd = |study: &Figures, experiment| study.points(experiment, "full", |row| row.sd_frames);
    let folds = |experiment| frames.whole.points(experiment, "full", |row| row.sd_folds);
    let (all, sample, all_folds, sample_folds) =
        (sd(&frames.whole, 1)?, sd(&frames.whole, 2)?, folds(1)?, folds(2)?);
    let evidence = format!(
        "The SD across frames is {all:.1} points in Experiment 1 and {sample:.1} on the sample; \
         across folds it is {all_folds:.1} and {sample_folds:.1}."
    );
    let change = frames.across_experiments(|study| Some(sd(study, 2)? - sd(study, 1)?));
    let parts = change.zip(frames.estimate(|study| sd(study, 2))).map(|(change, level)| {
        vec![
            change.against("The sample's SD across frames less Experiment 1's", Claim::NoDifference(1.0)),
            level.against("The sample's SD across frames", Claim::Above(5.0 * sample_folds)),
        ]
    });
    Some(Seen {
        held: (all - sample).abs() <= 1.0 && sample >= 5.0 * sample_folds,
        evidence,
        parts,
        ..Seen::default()
    })
}

fn weaker_model(frames: &Jackknife) -> Option<Seen> {
    let models = |study: &Figures| {
        let f = |features| study.points(2, features, |row| Some(row.mean_f));
        let r = |features| mean(study.tests(features, "nothing").filter_map(|row| row.r));
        Some([f("full")?, f("reduced")?, r("full")?, r("reduced")?])
    };
    let fall_for_five = |[f, weak_f, r, weak_r]: [f64; 4]| (r - weak_r) * 5.0 / (f - weak_f);
    let whole @ [f, weak_f, r, weak_r] =
        models(&frames.whole).filter(|[f, weak_f, ..]| f - weak_f >= LEAST_LOSS)?;
    let fall = fall_for_five(whole);
    let evidence = format!(
        "Mean F goes from {f:.1} to {weak_f:.1}, and mean r from {r:.2} to {weak_r:.2}: a {} of {:.3} for 5 points.",
        if fall < 0.0 { "rise" } else { "fall" },
        fall.abs(),
    );
    let parts = frames.estimate(|study| models(study).map(fall_for_five));
    let parts =
        parts.map(|fall| vec![fall.against("The fall in r for 5 points", Claim::Between(0.045, 0.135))]);
    Some(Seen { held: (fall - 0.09).abs() <= 0.045, evidence, parts, ..Seen::default() })
}
