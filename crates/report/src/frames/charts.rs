//! The figures of the frame study.

use diathesis_table::record;

use crate::chart::{Axis, Bar, Bars, Point, Scatter, Strip};
use crate::figures::{Figures, Names};
use crate::{ReportError, Results};

record! { Step("frame-funnel", 1) { step: String, frames: f64, published: Option<f64> } }
record! { Band("bands", 1) { band: u64, lower_bound: u64, upper_bound: Option<u64>, verbs: f64 } }
record! { Score("frame-scores", 1) { seed: u64, frame: String, learner: String, exact_f: f64, wu: Option<f64> } }
record! {
    Correlation("correlations", 1) {
        seed: u64, features: String, learner: String, scoring: String, measure: String, given: String,
        r: Option<f64>, intercept: Option<f64>, slope: Option<f64>,
    }
}

/// The scatter plots show the first draw, whatever came of it.
const DRAW: u64 = 1;

pub(super) fn draw(results: &Results, figures: &mut Figures) -> Result<(), ReportError> {
    let step = |row: Step| Bar { name: row.step, count: row.frames, published: row.published };
    let funnel = Bars { axis: Axis::new("Frames"), bars: results.rows()?.into_iter().map(step).collect() };
    figures.add(&["frame-funnel"], "From all frames to the sample", &funnel)?;
    let bands = Bars { axis: Axis::new("Verbs"), bars: results.rows()?.into_iter().map(band).collect() };
    figures.add(&["bands"], "Verbs in each frequency band", &bands)?;

    let (scores, correlations) = (results.rows::<Score>()?, results.rows::<Correlation>()?);
    for learner in Names::of(scores.iter().map(|score| &score.learner)).0 {
        let of_learner: Vec<_> =
            correlations.iter().filter(|row| row.learner == learner && row.features == "full").collect();
        let drawn: Vec<_> =
            scores.iter().filter(|score| score.learner == learner && score.seed == DRAW).collect();
        figures.add(
            &["uniformity", &learner],
            &format!("F against uniformity, {learner}"),
            &scatter(&drawn, &of_learner),
        )?;
        figures.add(
            &["correlations", &learner],
            &format!("Correlations over the draws, {learner}"),
            &spread(&of_learner),
        )?;
    }
    Ok(())
}

fn band(row: Band) -> Bar {
    let end = row.upper_bound.map_or("or more".to_owned(), |most| format!("to {most}"));
    Bar {
        name: format!("Band {}: {} {end} instances", row.band, row.lower_bound),
        count: row.verbs,
        published: None,
    }
}

fn scatter(scores: &[&Score], correlations: &[&Correlation]) -> Scatter {
    let is_drawn = |row: &&&Correlation| {
        row.seed == DRAW && row.scoring == "exact" && row.measure == "wu" && row.given == "nothing"
    };
    let fit = correlations.iter().find(is_drawn).and_then(|row| row.intercept.zip(row.slope));
    let point = |score: &&Score| {
        let wu = score.wu.filter(|&wu| wu > 0.0)?;
        let detail = format!("F {:.0}%, wu {wu:.2}", 100.0 * score.exact_f);
        Some(Point {
            at: (wu, score.exact_f),
            label: score.frame.clone(),
            detail,
            series: 0,
            is_ringed: false,
        })
    };
    let points = Vec::from_iter(scores.iter().filter_map(point));
    let across = || points.iter().filter(|point| point.at.1 > 0.0).map(|point| point.at.0);
    let ends = across().reduce(f64::min).zip(across().reduce(f64::max));
    Scatter {
        x: Axis::new("Weighted uniformity, wu (log scale)").log(),
        y: Axis::new("Exact F (log scale)").log().percent(),
        series: Vec::new(),
        points,
        ring: "",
        line: fit.zip(ends).map(|((intercept, slope), (low, high))| {
            [low, high].map(|x| (x, (intercept + slope * x.ln()).exp()))
        }),
    }
}

/// Each correlation of the paper, above its two controls.
fn spread(correlations: &[&Correlation]) -> Strip {
    let mut groups = Vec::new();
    for (scoring, measure) in [("exact", "nu"), ("exact", "wu"), ("overlap", "nu"), ("overlap", "wu")] {
        let kinds = [
            (measure.to_owned(), measure.to_owned(), "nothing"),
            (format!("shuffled {measure}"), format!("shuffled_{measure}"), "nothing"),
            (format!("{measure} beyond shuffled"), measure.to_owned(), "shuffled"),
        ];
        for (series, (name, measure, given)) in kinds.into_iter().enumerate() {
            let of_kind = correlations
                .iter()
                .filter(|row| row.scoring == scoring && row.measure == measure && row.given == given);
            groups.push((
                format!("{scoring} F and {name}"),
                series,
                of_kind.filter_map(|row| row.r).collect(),
            ));
        }
    }
    Strip { axis: Axis::new("Pearson’s r"), groups, rule: Some(0.0), wide: true }
}
