//! The figures that show how far accuracy depends on the text.

use diathesis_table::record;

use super::models::PUBLISHED_WORDS;
use crate::chart::{Axis, Curve, Estimate, Intervals, Line};
use crate::figures::{Figures, Names};
use crate::{ReportError, Results};

record! { Size("size-spread", 1) { features: String, learner: String, words: f64, mean: f64, lowest: f64, highest: f64 } }
record! {
    Kind("kind-accuracy", 1) { features: String, learner: String, kind: String, accuracy: f64, low: f64, high: f64, baseline: f64 }
}
record! { Published("accuracy", 1) { task: String, features: String, learner: String, protocol: String, published: Option<f64> } }

pub(super) fn draw(results: &Results, figures: &mut Figures) -> Result<(), ReportError> {
    let curve = sizes(&results.rows::<Size>()?, &results.rows::<Published>()?);
    figures.add(&["size-spread"], "Accuracy over several draws of each size", &curve)?;
    figures.add(&["kind-accuracy"], "Accuracy on each kind of text alone", &kinds(&results.rows::<Kind>()?))
}

fn sizes(sizes: &[Size], scores: &[Published]) -> Curve {
    let line = |sizes: &[Size]| Line {
        name: sizes.first().map(|size| format!("{}, {}", size.features, size.learner)).unwrap_or_default(),
        points: sizes.iter().map(|size| (size.words, size.mean)).collect(),
        intervals: sizes.iter().map(|size| [(size.words, size.lowest), (size.words, size.highest)]).collect(),
    };
    let is_drawn = |score: &&Published| {
        score.task == "all classes"
            && score.protocol != "leave-one-out"
            && sizes.iter().any(|size| size.features == score.features && size.learner == score.learner)
    };
    Curve {
        x: Axis::new("Words of text (log scale)").log(),
        y: Axis::new("Verbs classified correctly").percent(),
        lines: sizes.chunk_by(|a, b| a.features == b.features).map(line).collect(),
        published: scores
            .iter()
            .filter(is_drawn)
            .filter_map(|score| Some((PUBLISHED_WORDS, score.published?)))
            .collect(),
    }
}

fn kinds(kinds: &[Kind]) -> Intervals {
    let (mut rows, mut series) = (Names::default(), Names::default());
    let estimate = |kind: &Kind| Estimate {
        row: rows.index(&kind.kind),
        series: series.index(&format!("{}, {}", kind.features, kind.learner)),
        value: kind.accuracy,
        interval: Some((kind.low, kind.high)),
        baseline: Some(kind.baseline),
        published: None,
    };
    let estimates = kinds.iter().map(estimate).collect();
    Intervals {
        axis: Axis::new("Verbs classified correctly").percent(),
        rows: rows.0,
        series: series.0,
        estimates,
        rule: None,
    }
}
