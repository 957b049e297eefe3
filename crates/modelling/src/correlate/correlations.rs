//! The correlations across frames, seed by seed.

use std::collections::BTreeMap;

use diathesis_features::frames::SampleUniformity;
use diathesis_learn::correlation::{fit_line, partial, pearson};
use diathesis_learn::stats::{mean, sd};

use super::records::{CorrelationSpread, GrainCorrelation, LearnerAgreement, SeedCorrelation};
use super::scores::{Runs, Scoring};

/// A frame's value on one axis.
type Axis = fn(&SampleUniformity) -> f64;

const NU: Axis = |frame| log(frame.nu);
const WU: Axis = |frame| log(frame.wu);
const SHUFFLED_NU: Axis = |frame| log(frame.shuffled_nu);
const SHUFFLED_WU: Axis = |frame| log(frame.shuffled_wu);
/// Entropy is a logarithm already.
const ENTROPY: Axis = |frame| frame.entropy;

/// The measure and what is held constant, each with its name.
const TESTS: [(&str, Axis, &str, Option<Axis>); 8] = [
    ("nu", NU, "nothing", None),
    ("wu", WU, "nothing", None),
    ("shuffled_nu", SHUFFLED_NU, "nothing", None),
    ("shuffled_wu", SHUFFLED_WU, "nothing", None),
    ("nu", NU, "shuffled", Some(SHUFFLED_NU)),
    ("wu", WU, "shuffled", Some(SHUFFLED_WU)),
    ("nu", NU, "entropy", Some(ENTROPY)),
    ("wu", WU, "entropy", Some(ENTROPY)),
];

fn log(value: Option<f64>) -> f64 {
    value.unwrap_or_default().ln()
}

pub(super) fn per_seed(runs: &Runs<'_>) -> Vec<SeedCorrelation> {
    let mut rows = Vec::new();
    for (model, seed, run) in runs.sampled() {
        for scoring in Scoring::BOTH {
            let mut frames = runs.measured(seed, run);
            frames.retain(|(tally, frame)| tally.f(scoring) > 0.0 && frame.wu > Some(0.0));
            let log_f: Vec<f64> = frames.iter().map(|(tally, _)| tally.f(scoring).ln()).collect();
            let values = |axis: Axis| frames.iter().map(|(_, frame)| axis(frame)).collect::<Vec<_>>();
            for (measure, axis, given, control) in TESTS {
                let x = values(axis);
                let (found, line) = match control {
                    None => (pearson(&x, &log_f), fit_line(&x, &log_f)),
                    Some(control) => (partial(&x, &log_f, &values(control)), None),
                };
                rows.push(SeedCorrelation {
                    seed,
                    features: model.features.into(),
                    learner: model.learner.into(),
                    scoring: scoring.name().into(),
                    measure: measure.into(),
                    given: given.into(),
                    frames: frames.len() as u64,
                    zero_f: (run.frames.len() - frames.len()) as u64,
                    r: found.map(|found| found.r),
                    p: found.map(|found| found.p),
                    intercept: line.map(|line| line.intercept),
                    slope: line.map(|line| line.slope),
                });
            }
        }
    }
    rows
}

pub(super) fn spread(correlations: &[SeedCorrelation], alpha: f64) -> Vec<CorrelationSpread> {
    let mut kinds = BTreeMap::<_, Vec<&SeedCorrelation>>::new();
    for row in correlations {
        let plain_first = (row.given != "nothing", &row.given);
        let kind = (&row.features, plain_first, &row.learner, &row.scoring, &row.measure);
        kinds.entry(kind).or_default().push(row);
    }
    let mut rows = Vec::new();
    for ((features, (_, given), learner, scoring, measure), seeds) in kinds {
        let r = || seeds.iter().filter_map(|row| row.r);
        rows.push(CorrelationSpread {
            features: features.clone(),
            learner: learner.clone(),
            scoring: scoring.clone(),
            measure: measure.clone(),
            given: given.clone(),
            seeds: r().count() as u64,
            significant: seeds.iter().filter(|row| row.p.is_some_and(|p| p < alpha)).count() as u64,
            mean_r: mean(r()),
            sd_r: sd(r()),
            min_r: r().reduce(f64::min),
            max_r: r().reduce(f64::max),
        });
    }
    rows
}

pub(super) fn of_grain(grain: &str, correlations: &[SeedCorrelation], alpha: f64) -> Vec<GrainCorrelation> {
    let row = |(measure, _, given, _): (&str, _, &str, _)| {
        let tests = || {
            correlations
                .iter()
                .filter(|row| row.features == "full" && row.measure == measure && row.given == given)
        };
        GrainCorrelation {
            grain: grain.into(),
            measure: measure.into(),
            given: given.into(),
            tests: tests().filter_map(|row| row.r).count(),
            significant: tests().filter(|row| row.p.is_some_and(|p| p < alpha)).count(),
            mean_r: mean(tests().filter_map(|row| row.r)),
        }
    };
    TESTS.map(row).into()
}

pub(super) fn agreement(runs: &Runs<'_>) -> Vec<LearnerAgreement> {
    let of = |learner: &str| -> BTreeMap<_, _> {
        let of_learner =
            runs.sampled().filter(|(model, ..)| model.features == "full" && model.learner == learner);
        of_learner.map(|(_, seed, run)| (seed, &run.frames)).collect()
    };
    let mbl = of("mbl");
    let mut rows = Vec::new();
    for (seed, first) in of("maxent") {
        let Some(second) = mbl.get(&seed) else { continue };
        for scoring in Scoring::BOTH {
            let pairs =
                first.iter().filter_map(|(frame, a)| Some((a.f(scoring), second.get(frame)?.f(scoring))));
            let (x, y): (Vec<_>, Vec<_>) =
                pairs.filter(|&(a, b)| a > 0.0 && b > 0.0).map(|(a, b)| (a.ln(), b.ln())).unzip();
            let found = pearson(&x, &y);
            rows.push(LearnerAgreement {
                seed,
                scoring: scoring.name().into(),
                frames: x.len() as u64,
                r: found.map(|found| found.r),
                p: found.map(|found| found.p),
            });
        }
    }
    rows
}
