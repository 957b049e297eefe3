//! The figures that show how well the verbs were classified.

use diathesis_table::record;

use super::mistakes::{Mistakes, RING};
use crate::chart::{Axis, Curve, Estimate, Intervals, Line, Matrix, Point, Scatter};
use crate::figures::{Figures, Names};
use crate::{ReportError, Results, numbers};

record! {
    Score("accuracy", 1) {
        task: String, features: String, forms: String, learner: String, protocol: String, passive_is_transitive: bool,
        accuracy: f64, low: f64, high: f64, baseline: f64, published: Option<f64>, headline: bool, setup: String,
    }
}
record! { Confusion("verb-confusion", 1) { setup: String, class: String, predicted: String, verbs: f64, share: f64 } }
record! {
    Place("verb-map", 1) { setup: String, verb: String, class: String, n: u64, x: f64, y: f64, x_variance: f64, y_variance: f64 }
}
record! { Size("size-curve", 1) { setup: String, learner: String, words: f64, accuracy: f64, low: f64, high: f64 } }

/// The size of the corpus of Stevenson, Merlo, Kariaeva and Whitehouse (1999).
pub(super) const PUBLISHED_WORDS: f64 = 65e6;

/// Draws them all. `classes` fixes each class's symbol, so that it is the same in every figure.
pub(super) fn draw(
    results: &Results,
    mistakes: &Mistakes,
    classes: &mut Names,
    figures: &mut Figures,
) -> Result<(), ReportError> {
    let scores = results.rows::<Score>()?;
    accuracy(&scores, figures)?;
    let sizes = results.rows::<Size>()?;
    figures.add(&["size-curve"], "Accuracy against corpus size", &size_curve(&sizes, &scores))?;
    let (cells, places) = (results.rows::<Confusion>()?, results.rows::<Place>()?);
    for setup in Names::of(scores.iter().map(|score| &score.setup)).0 {
        let cells: Vec<_> = cells.iter().filter(|cell| cell.setup == setup).collect();
        figures.add(
            &["confusion", &setup],
            &format!("Confusion matrix, {setup} set-up"),
            &confusion(&cells),
        )?;
        let places: Vec<_> = places.iter().filter(|place| place.setup == setup && place.n > 0).collect();
        figures.add(
            &["verb-map", &setup],
            &format!("Map of the verbs, {setup} set-up"),
            &map(places, mistakes, classes),
        )?;
    }
    Ok(())
}

/// One figure for the main task and protocol, and one for the other experiments.
fn accuracy(scores: &[Score], figures: &mut Figures) -> Result<(), ReportError> {
    let Some(main) = scores.iter().find(|score| score.headline) else { return Ok(()) };
    let learners = Names::of(scores.iter().map(|score| &score.learner));
    let is_main = |score: &&Score| score.task == main.task && scheme(score) == scheme(main);
    let name = |score: &Score| {
        let differences = [
            (score.task != main.task).then_some(score.task.as_str()),
            Some(&score.features),
            (score.forms != main.forms).then_some(if score.forms == "ed" {
                "past forms"
            } else {
                "all forms"
            }),
            (!score.passive_is_transitive).then_some("1999 passives"),
            (score.task == main.task && scheme(score) != scheme(main)).then_some(scheme(score)),
        ];
        differences.into_iter().flatten().collect::<Vec<_>>().join(", ")
    };
    let (first, second): (Vec<_>, Vec<_>) = scores.iter().partition(is_main);
    for (file, title, scores) in [
        ("accuracy", "Accuracy by feature set and learner", first),
        ("accuracy-other", "Accuracy in the other experiments", second),
    ] {
        let (mut rows, mut series) = (Names::default(), learners.clone());
        let estimate = |score: &&Score| Estimate {
            row: rows.index(&name(score)),
            series: series.index(&score.learner),
            value: score.accuracy,
            interval: Some((score.low, score.high)),
            baseline: Some(score.baseline),
            published: score.published,
        };
        let estimates = scores.iter().map(estimate).collect();
        let axis = Axis::new("Verbs classified correctly").percent();
        figures.add(
            &[file],
            title,
            &Intervals { axis, rows: rows.0, series: series.0, estimates, rule: None },
        )?;
    }
    Ok(())
}

/// The protocol without the remark on passives that may follow it.
fn scheme(score: &Score) -> &str {
    score.protocol.split(", ").next().unwrap_or_default()
}

fn size_curve(sizes: &[Size], scores: &[Score]) -> Curve {
    let line = |setup: &String| {
        let of_setup: Vec<_> = sizes.iter().filter(|size| size.setup == *setup).collect();
        let mut points: Vec<_> = of_setup.iter().map(|size| (size.words, size.accuracy)).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let intervals =
            of_setup.iter().map(|size| [(size.words, size.low), (size.words, size.high)]).collect();
        Line {
            name: format!("{setup} set-up, {}", of_setup.first().map_or("", |size| &size.learner)),
            points,
            intervals,
        }
    };
    let headlines = || scores.iter().filter(|score| score.headline);
    let baselines: Vec<_> = headlines().map(|score| score.baseline).collect();
    Curve {
        x: Axis::new("Words of text (log scale)").log(),
        y: Axis::new("Verbs classified correctly").percent().including(&baselines),
        lines: Names::of(sizes.iter().map(|size| &size.setup)).0.iter().map(line).collect(),
        published: headlines().filter_map(|score| Some((PUBLISHED_WORDS, score.published?))).collect(),
    }
}

fn confusion(cells: &[&Confusion]) -> Matrix {
    let mut classes = Names::of(cells.iter().map(|cell| &cell.class));
    let cell = |cell: &&Confusion| {
        let text = format!("{} ({:.0}%)", numbers::fixed(cell.verbs, 1), cell.share * 100.0);
        (classes.index(&cell.class), classes.index(&cell.predicted), cell.share, text)
    };
    Matrix { cells: cells.iter().map(cell).collect(), rows: classes.0.clone(), columns: classes.0 }
}

fn map(mut places: Vec<&Place>, mistakes: &Mistakes, classes: &mut Names) -> Scatter {
    places.sort_by_key(|place| std::cmp::Reverse(place.n));
    let axis = |name: &str, share: Option<f64>| {
        Axis::new(format!(
            "{name} principal component ({:.0}% of the variance)",
            share.unwrap_or(0.0) * 100.0
        ))
    };
    let point = |place: &&Place| {
        let point = Point {
            at: (place.x, place.y),
            label: place.verb.clone(),
            detail: format!("{}, n = {}", place.class, numbers::count(place.n as f64)),
            series: classes.index(&place.class),
            is_ringed: false,
        };
        mistakes.mark(point, Some(&place.setup))
    };
    Scatter {
        x: axis("First", places.first().map(|place| place.x_variance)),
        y: axis("Second", places.first().map(|place| place.y_variance)),
        points: places.iter().map(point).collect(),
        series: classes.0.clone(),
        line: None,
        ring: RING,
    }
}
