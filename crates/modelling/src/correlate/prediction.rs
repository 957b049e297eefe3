//! How well a frame's F in Experiment 1 can be told from its annotation, leaving out one frame at a time.

use std::collections::BTreeMap;

use diathesis_features::frames::{FrameMeasures, FrameTraits, Predictor, TERMS};
use diathesis_learn::correlation::{fit_line, fit_linear};
use diathesis_learn::stats::mean;
use diathesis_table::record;

use super::records::FrameMean;

/// With fewer frames, five weights are noise.
const FEWEST_FRAMES: usize = 20;

record! {
    /// How well one linear model predicts the exact F of frames that it was not fitted on.
    PredictorScore("predictor-scores", 1) {
        /// `size` (the log of the instances), `nu`, `wu`, `confusability`, or `annotation` for the five terms.
        model: String,
        /// The frames that have its terms.
        frames: usize,
        /// The share of F's variance that it explains. It is below 0 if the mean does better.
        r_squared: f64,
        /// The root of its mean squared error.
        error: f64,
        /// The share of frames whose F lies in their 95% prediction interval.
        coverage: f64,
    }
}

record! {
    /// One number of the model `annotation`, fitted on all frames.
    PredictorWeight("predictor-weights", 1) {
        /// `intercept`, a column of `frame-traits`, or `variance_a` or `variance_b` in `a + b / instances`.
        term: String,
        /// Its value.
        weight: f64,
    }
}

record! {
    /// A frame's F beside what the model `annotation` predicts from the other frames.
    FramePrediction("frame-predictions", 1) {
        /// The frame.
        frame: String,
        /// Its instances.
        instances: u64,
        /// Its exact F with parsed spans, as the mean over the learners.
        exact_f: f64,
        /// The prediction.
        predicted_f: f64,
        /// The lower end of its 95% interval.
        predicted_low: f64,
        /// The upper end.
        predicted_high: f64,
    }
}

/// The tables of [`predictions`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Predictions {
    /// Each model that could be fitted.
    pub scores: Vec<PredictorScore>,
    /// The model `annotation`.
    pub weights: Vec<PredictorWeight>,
    /// Its predictions.
    pub frames: Vec<FramePrediction>,
}

/// A frame, the terms of one model, and its F.
type Case<'a> = (&'a FrameTraits, Vec<f64>, f64);
type Terms = fn(&FrameTraits, &FrameMeasures) -> Option<Vec<f64>>;

const MODELS: [(&str, Terms); 5] = [
    ("size", |traits, _| Some(vec![(traits.instances as f64).ln()])),
    ("nu", |_, measures| Some(vec![measures.nu?])),
    ("wu", |_, measures| Some(vec![measures.wu?])),
    ("confusability", |traits, _| Some(vec![traits.confusability])),
    ("annotation", |traits, _| Some(traits.terms().into())),
];

/// Fits and cross-validates each model. `traits` and `measures` hold the same frames in the same order.
pub fn predictions(means: &[FrameMean], traits: &[FrameTraits], measures: &[FrameMeasures]) -> Predictions {
    let mut scores = BTreeMap::<&str, Vec<f64>>::new();
    for row in means.iter().filter(|row| row.experiment == 1 && row.spans == "parsed") {
        scores.entry(&row.frame).or_default().push(row.exact_f);
    }
    let mut found = Predictions::default();
    for (model, terms) in MODELS {
        let cases = traits.iter().zip(measures).filter_map(|(traits, measures)| {
            Some((traits, terms(traits, measures)?, mean(scores.get(&*traits.frame)?)?))
        });
        let cases = Vec::from_iter(cases);
        let Some((whole, frames)) = fit(cases.iter()).zip(held_out(&cases)) else { continue };
        found.scores.extend(score(model, &frames));
        if model == "annotation" {
            let names = ["intercept"].into_iter().chain(TERMS).chain(["variance_a", "variance_b"]);
            let weights = names.zip(whole.weights.into_iter().chain(whole.variance));
            found.weights =
                weights.map(|(term, weight)| PredictorWeight { term: term.into(), weight }).collect();
            found.frames = frames;
        }
    }
    found
}

/// Least squares, and then a line through the squared errors against one over the size.
fn fit<'a>(cases: impl Iterator<Item = &'a Case<'a>> + Clone) -> Option<Predictor<Vec<f64>>> {
    let (rows, f): (Vec<_>, Vec<_>) = cases.clone().map(|(_, terms, f)| (&terms[..], *f)).unzip();
    let model = Predictor { weights: fit_linear(&rows, &f)?, variance: [0.0; 2] };
    // The weights have used up some of the frames' freedom.
    let inflation = rows.len() as f64 / (rows.len() - model.weights.len()) as f64;
    let point = |(traits, terms, f): &Case<'_>| {
        (1.0 / traits.instances as f64, inflation * (f - model.predict(terms, 1)[0]).powi(2))
    };
    let (smallness, errors): (Vec<_>, Vec<_>) = cases.map(point).unzip();
    let line = fit_line(&smallness, &errors)
        .map(|line| [line.intercept, line.slope])
        .filter(|line| line.iter().all(|&part| part >= 0.0));
    Some(Predictor { variance: line.unwrap_or([mean(errors)?, 0.0]), ..model })
}

fn held_out(cases: &[Case<'_>]) -> Option<Vec<FramePrediction>> {
    let predict = |(at, (traits, terms, f)): (usize, &Case<'_>)| {
        let model = fit(cases[..at].iter().chain(&cases[at + 1..]))?;
        let [predicted_f, predicted_low, predicted_high] = model.predict(terms, traits.instances);
        Some(FramePrediction {
            frame: traits.frame.clone(),
            instances: traits.instances,
            exact_f: *f,
            predicted_f,
            predicted_low,
            predicted_high,
        })
    };
    (cases.len() >= FEWEST_FRAMES).then(|| cases.iter().enumerate().map(predict).collect())?
}

fn score(model: &str, frames: &[FramePrediction]) -> Option<PredictorScore> {
    let centre = mean(frames.iter().map(|row| row.exact_f))?;
    let variance =
        mean(frames.iter().map(|row| (row.exact_f - centre).powi(2))).filter(|&variance| variance > 0.0)?;
    let error = mean(frames.iter().map(|row| (row.exact_f - row.predicted_f).powi(2)))?;
    let coverage = mean(
        frames.iter().map(|row| f64::from((row.predicted_low..=row.predicted_high).contains(&row.exact_f))),
    )?;
    Some(PredictorScore {
        model: model.into(),
        frames: frames.len(),
        r_squared: 1.0 - error / variance,
        error: error.sqrt(),
        coverage,
    })
}

#[cfg(test)]
mod tests {
    use diathesis_features::frames::{InstancePattern, UniformityParams, frame_measures};
    use rand::Rng;

    use super::*;

    /// F is 0.9 less half of `unique_patterns`, but for the first frame, which is `off` by so much.
    fn planted(count: u64, off: f64) -> Predictions {
        let mut rng = diathesis_learn::rng(1, "traits");
        let traits = Vec::from_iter((0..count).map(|frame| FrameTraits {
            frame: format!("F{frame}"),
            instances: 50 + frame,
            confusability: rng.random(),
            unique_patterns: rng.random(),
            ambiguous_spans: rng.random(),
            one_word_spans: rng.random(),
            repeated_roles: rng.random(),
            spans_per_instance: rng.random(),
        }));
        let instance = |traits: &FrameTraits| InstancePattern {
            frame: traits.frame.clone(),
            verb: String::new(),
            instance: 0,
            pattern: String::new(),
            fine_pattern: String::new(),
            has_subject: true,
            has_complement: true,
            has_modifier: true,
        };
        let measures = frame_measures(
            &UniformityParams::default(),
            &Vec::from_iter(traits.iter().map(instance)),
            &traits,
        );
        let means = traits.iter().map(|traits| FrameMean {
            experiment: 1,
            spans: "parsed".into(),
            learner: "mbl".into(),
            frame: traits.frame.clone(),
            exact_f: 0.9 - 0.5 * traits.unique_patterns + if traits.frame == "F0" { off } else { 0.0 },
            overlap_f: 1.0,
            nu: None,
            wu: None,
        });
        predictions(&Vec::from_iter(means), &traits, &measures)
    }

    #[test]
    fn a_planted_weight_is_found_and_a_frame_never_helps_to_predict_itself() {
        let found = planted(40, 0.0);
        let weights = Vec::from_iter(found.weights.iter().map(|row| (1e6 * row.weight).round() / 1e6));
        assert_eq!(weights, [0.9, -0.5, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
        let explained = Vec::from_iter(found.scores.iter().map(|row| (&*row.model, row.r_squared > 0.2)));
        assert_eq!(explained, [("size", false), ("confusability", false), ("annotation", true)]);
        let moved = planted(40, -0.3).frames.remove(0);
        assert!(
            (moved.predicted_f - found.frames[0].exact_f).abs() < 1e-9 && moved.exact_f < moved.predicted_low
        );
        assert_eq!(planted(19, 0.0), Predictions::default());
    }
}
