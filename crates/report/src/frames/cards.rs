//! What each frame's page shows.

use std::collections::BTreeMap;

use diathesis_table::record;
use minijinja::{Value, context};

use crate::marked::{self, Span};
use crate::{ReportError, Results, html, view};

record! { Score("frame-scores", 1) { frame: String } }
record! { Mark("role-examples", 1) { frame: String, instance: u64, verb: String, text: String, source: String, role: String, start: usize, end: usize } }

const SENTENCE_BYTES: usize = 600;

/// `ids`, `patterns`, `confusions` and `examples`, each by frame.
pub(super) fn prepare(results: &Results) -> Result<Value, ReportError> {
    let mut frames: Vec<_> = results.rows::<Score>()?.into_iter().map(|score| score.frame).collect();
    frames.sort();
    frames.dedup();
    let mut learners = Vec::new();
    let mut instances: BTreeMap<_, Vec<Mark>> = BTreeMap::new();
    for mark in results.rows::<Mark>()? {
        learners.extend(
            Some(mark.source.clone()).filter(|source| !["target", "gold"].contains(&source.as_str())),
        );
        instances.entry((mark.frame.clone(), mark.instance)).or_default().push(mark);
    }
    learners.sort();
    learners.dedup();
    let mut examples: BTreeMap<_, Vec<Value>> = BTreeMap::new();
    for ((frame, _), marks) in instances {
        examples.entry(frame).or_default().push(example(&marks, &learners));
    }
    let by_frame = |name| view::grouped(results, name, "frame");
    Ok(context! {
        ids => frames.iter().map(|frame| (frame.as_str(), html::page_id("frame", frame))).collect::<Value>(),
        patterns => by_frame("verb-patterns")?,
        confusions => by_frame("role-confusions")?,
        means => by_frame("frame-means")?,
        examples,
    })
}

/// One sentence, marked once with its gold roles and once with each learner's. A learner's role is `wrong` unless a
/// gold one has its name and its words, and a gold role that it lacks is `missed`.
fn example(marks: &[Mark], learners: &[String]) -> Value {
    let Some(Mark { text, verb, instance, .. }) = marks.first() else { return Value::from(()) };
    let by = |source: &str| Vec::from_iter(marks.iter().filter(|mark| mark.source == source));
    let is_among = |mark: &Mark, others: &[&Mark]| {
        others.iter().any(|other| (&other.role, other.start, other.end) == (&mark.role, mark.start, mark.end))
    };
    let (gold, targets) = (by("gold"), by("target"));
    let reading = |source: &str| {
        let own = by(source);
        let span = |mark: &&Mark| {
            let is_right = mark.source == "target" || is_among(mark, &gold);
            let label = if is_right { mark.role.clone() } else { format!("✗ {}", mark.role) };
            Span { bytes: marked::bytes_of_words(text, mark.start..mark.end), label: label.into() }
        };
        let lacking = |marks: &[&Mark], others: &[&Mark]| {
            Vec::from_iter(marks.iter().filter(|mark| !is_among(mark, others)).map(|mark| mark.role.clone()))
        };
        let spans = Vec::from_iter(targets.iter().chain(&own).map(span));
        let pieces = marked::pieces(text, &spans, SENTENCE_BYTES);
        context! { source, pieces, wrong => lacking(&own, &gold), missed => lacking(&gold, &own) }
    };
    let sources = std::iter::once("gold").chain(learners.iter().map(String::as_str));
    context! { verb, instance, readings => sources.map(reading).collect::<Value>() }
}
