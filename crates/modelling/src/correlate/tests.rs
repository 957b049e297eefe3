//! Studies with planted scores, whose verdicts follow from the stated rules by hand.

use diathesis_features::frames::RoleConfusability;

use super::*;
use crate::ClaimInterval;
use crate::roles::RoleScore;

const F: [u64; 8] = [50, 55, 60, 65, 70, 75, 80, 85];
/// Sums to 0 and has no trend along `F`.
const NOISE: [f64; 8] = [1.0, -1.0, -1.0, 1.0, 1.0, -1.0, -1.0, 1.0];
/// Likewise, and unrelated to `NOISE`.
const OTHER_NOISE: [f64; 8] = [1.0, 1.0, -1.0, -1.0, -1.0, -1.0, 1.0, 1.0];

/// One fold with 100 gold and 100 predicted roles, so that `exact` is F in points.
fn fold(seed: Option<u64>, frame: usize, learner: &str, fold: u32, exact: u64) -> RoleCounts {
    RoleCounts {
        experiment: if seed.is_some() { 2 } else { 1 },
        seed,
        frame: format!("F{frame}"),
        fold,
        learner: learner.into(),
        spans: "parsed".into(),
        features: "full".into(),
        instances: 10,
        gold: 100,
        predicted: 100,
        exact,
        overlap: exact + 5,
    }
}

/// `mbl` is 2 points above `maxent`, and Experiment 1 is 4 points above the sample.
fn counts() -> Vec<RoleCounts> {
    let mut rows = Vec::new();
    for (seed, gain) in [(None, 4), (Some(1), 0), (Some(2), 0)] {
        for (learner, lead) in [("maxent", 0), ("mbl", 2)] {
            for (frame, f) in F.into_iter().enumerate() {
                rows.push(fold(seed, frame, learner, 1, f + gain + lead - 1));
                rows.push(fold(seed, frame, learner, 2, f + gain + lead + 1));
            }
        }
    }
    rows
}

/// From a frame's number to its `nu`, `wu` and shuffled value.
fn predictors(values: impl Fn(usize) -> [f64; 3]) -> Vec<SampleUniformity> {
    let row = |(seed, frame): (u64, usize)| {
        let [nu, wu, null] = values(frame).map(Some);
        let entropy = 2.0 + NOISE[frame];
        SampleUniformity {
            seed,
            frame: format!("F{frame}"),
            verbs: 8,
            sentences: 20,
            grain: "core".into(),
            nu,
            wu,
            shuffled_nu: null,
            shuffled_wu: null,
            entropy,
        }
    };
    (1..=2).flat_map(|seed| (0..8).map(move |frame| (seed, frame))).map(row).collect()
}

fn share(frame: usize) -> f64 {
    F[frame] as f64 / 100.0
}

/// `wu` is the square of maxent's exact F, `nu` is noisier, and the shuffled value is unrelated.
fn planted(frame: usize) -> [f64; 3] {
    [share(frame) + 0.05 * NOISE[frame], share(frame).powi(2), 0.9 + 0.01 * OTHER_NOISE[frame]]
}

fn study(counts: &[RoleCounts], values: impl Fn(usize) -> [f64; 3]) -> Correlated {
    let fine = predictors(|frame| planted(7 - frame))
        .into_iter()
        .map(|row| SampleUniformity { grain: "fine".into(), ..row });
    correlate(&CorrelateParams::default(), counts, [&predictors(values), &Vec::from_iter(fine)], &[]).unwrap()
}

fn close(found: Option<f64>, expected: f64) -> bool {
    found.is_some_and(|found| (found - expected).abs() < 1e-9)
}

#[test]
fn counts_are_pooled_within_a_frame_before_f_is_taken() {
    let small = RoleCounts { gold: 10, predicted: 30, ..fold(Some(1), 0, "mbl", 2, 0) };
    let found = study(&[fold(Some(1), 0, "mbl", 1, 60), small], planted);
    assert_eq!((found.frame_scores[0].exact_f, found.frame_scores[0].overlap_f), (0.5, 140.0 / 240.0));
}

#[test]
fn summaries_and_the_fitted_line_match_a_hand_calculation() {
    let found = study(&counts(), planted);
    let row = found.scores.iter().find(|row| row.experiment == 2).unwrap();
    assert_eq!((&*row.learner, &*row.scoring, row.frames, row.instances), ("maxent", "exact", 8, 160));
    assert!(close(Some(row.mean_f), 0.675) && close(row.sd_frames, 0.05 * 6_f64.sqrt()));
    assert!(close(row.sd_folds, 0.01 * 2_f64.sqrt()) && close(row.sd_seeds, 0.0));
    let wu = &found.correlations[1];
    assert_eq!((&*wu.measure, &*wu.given), ("wu", "nothing"));
    assert!(close(wu.r, 1.0) && close(wu.slope, 0.5) && close(wu.intercept, 0.0));
    assert_eq!((&*found.frame_means[0].frame, found.frame_means[0].wu), ("F0", Some(0.25)));
    assert_eq!(study(&counts().into_iter().rev().collect::<Vec<_>>(), planted), found);
}

#[test]
fn planted_findings_hold_and_reversed_ones_do_not() {
    let found = study(&counts(), planted).findings.rows;
    assert_eq!([0, 1, 3, 5, 6, 7].map(|number| found[number].held), [Some(true); 6]);
    assert!(found[0].note.starts_with("The shuffle control does not explain"), "{}", found[0].note);
    assert_eq!(found[8].held, None);

    let reversed = study(&counts(), |frame| planted(7 - frame)).findings.rows;
    assert_eq!([reversed[0].held, reversed[1].held], [Some(false); 2]);
}

#[test]
fn the_caveat_appears_when_the_shuffled_value_explains_the_correlation() {
    let found = study(&counts(), |frame| {
        let null = share(frame) * (1.0 + 0.03 * OTHER_NOISE[frame]);
        let real = null * (0.9 + 0.03 * NOISE[frame]);
        [real, real, null]
    });
    let note = &found.findings.rows[0].note;
    assert!(note.starts_with("The correlation replicates, but it reflects the variety"), "{note}");
}

#[test]
fn a_weaker_model_with_the_same_correlation_does_not_hold() {
    let weaken =
        |row: RoleCounts| RoleCounts { features: "reduced".into(), gold: 110, predicted: 110, ..row };
    let both: Vec<_> = counts().into_iter().chain(counts().into_iter().map(weaken)).collect();
    let found = &study(&both, planted).findings.rows[8];
    assert_eq!(found.held, Some(false));
    assert!(found.evidence.starts_with("Mean F goes from 71.0 to 64.5"), "{}", found.evidence);
}

#[test]
fn a_frame_without_a_right_answer_is_left_out_and_named() {
    let mut counts = counts();
    counts.iter_mut().filter(|row| row.frame == "F3").for_each(|row| row.exact = 0);
    let found = study(&counts, planted);
    for row in &found.correlations {
        assert_eq!((row.frames, row.zero_f), if row.scoring == "exact" { (7, 1) } else { (8, 0) });
    }
    assert!(found.findings.rows[0].note.ends_with("no logarithm: F3."));
}

#[test]
fn a_frame_whose_verbs_share_no_pattern_is_left_out_and_named() {
    let found = study(&counts(), |frame| if frame == 2 { [0.0, 0.0, 0.5] } else { planted(frame) });
    assert!(found.correlations.iter().all(|row| (row.frames, row.zero_f) == (7, 1)));
    assert!(
        close(found.correlations[1].r, 1.0) && found.findings.rows[0].note.ends_with("no logarithm: F2.")
    );
}

#[test]
fn each_grain_gets_its_own_correlations() {
    let grains = study(&counts(), planted).grains;
    let wu = grains.iter().filter(|row| row.measure == "wu" && row.given == "nothing");
    let wu =
        Vec::from_iter(wu.map(|row| (&*row.grain, row.significant, row.tests, row.mean_r.unwrap().round())));
    assert_eq!(wu, [("core", 8, 8, 1.0), ("fine", 0, 8, -1.0)]);
}

#[test]
fn confusability_is_tested_with_the_amount_of_training_held_constant() {
    // F rises with the log of a role's spans, and falls with its confusability, which is unrelated to them.
    let row = |role: usize| {
        let (frame, name, gold, bits) = ("F".to_owned(), role.to_string(), 20 << role, 1.0 + NOISE[role]);
        let confusability = RoleConfusability {
            frame: frame.clone(),
            role: name.clone(),
            is_argument: true,
            spans: gold,
            confusability: bits,
        };
        let f = 0.2 + 0.1 * role as f64 - 0.05 * bits;
        (
            RoleScore {
                frame,
                role: name,
                learner: "mbl".into(),
                features: "full".into(),
                gold,
                predicted: gold,
                f,
            },
            confusability,
        )
    };
    let (mut scores, roles): (Vec<_>, Vec<_>) = (0..8).map(row).unzip();
    scores.push(RoleScore { gold: 19, ..scores[0].clone() });
    let test = confusability_tests(&scores, &roles).remove(0);
    assert!(
        test.roles == 8 && close(test.partial_r, -1.0) && close(test.r, -0.05 / 0.055_f64.sqrt()),
        "{test:?}"
    );
}

#[test]
fn an_empty_study_tests_nothing_and_a_mismatched_one_is_refused() {
    assert!(study(&[], planted).findings.rows.iter().all(|finding| finding.held.is_none()));
    assert!(correlate(&CorrelateParams::default(), &counts(), [&[], &[]], &[]).is_err());
}

fn verdicts(counts: &[RoleCounts], values: impl Fn(usize) -> [f64; 3]) -> (Vec<String>, Vec<ClaimInterval>) {
    let Findings { rows, intervals } = study(counts, values).findings;
    (rows.into_iter().map(|row| row.verdict.unwrap_or_default()).collect(), intervals)
}

#[test]
fn a_link_is_supported_its_reverse_contradicted_and_its_absence_undecided() {
    let (found, _) = verdicts(&counts(), planted);
    assert_eq!([0, 3, 5, 6].map(|number| &*found[number]), ["supported"; 4]);
    // Eight frames cannot show that their SD of 12.2 is above 5 times the folds' 1.4.
    assert_eq!([&*found[7], &*found[8]], ["undecided", ""]);
    assert_eq!(verdicts(&counts(), |frame| planted(7 - frame)).0[0], "contradicted");
    assert_eq!(verdicts(&counts(), |frame| [0.8 + 0.1 * NOISE[frame]; 3]).0[0], "undecided");
}

#[test]
fn the_jackknife_of_a_mean_difference_is_the_paired_t_interval() {
    // mbl leads by 2 on four frames and by 4 on four: 3 +- 2.365 * sqrt(8/7) / sqrt(8).
    let mut counts = counts();
    for row in counts.iter_mut().filter(|row| row.learner == "mbl" && &*row.frame < "F4") {
        (row.exact, row.overlap) = (row.exact + 2, row.overlap + 2);
    }
    let (_, parts) = verdicts(&counts, planted);
    let lead = parts.iter().find(|part| part.quantity.starts_with("Mean F with mbl")).unwrap();
    assert!((lead.low - 2.106).abs() < 1e-3 && (lead.high - 3.894).abs() < 1e-3, "{lead:?}");
}
