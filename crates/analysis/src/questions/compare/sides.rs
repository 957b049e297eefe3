//! Counts the two sides of a comparison.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use diathesis_corpus::Scanned;
use diathesis_features::usage::{UsageCounter, UsageSeen};
use diathesis_features::verbs::Inclusion;
use diathesis_sentence::Sentence;

use crate::error::{Error, Result};
use crate::inquiry::Inquiry;
use crate::options::UsageOptions;
use crate::pass::{Needs, Pass};
use crate::provenance::Fact;
use crate::rates::{Distribution, Observation, RateTally, Scale, Sums};

/// How many values or inputs a message names.
const MENTIONED: usize = 12;

/// A corpus, or the part of one that has some value.
#[derive(Default)]
pub(super) struct Side {
    pub(super) name: String,
    /// Each verb's distribution on each scale.
    pub(super) verbs: BTreeMap<String, Vec<Distribution>>,
    /// The first document that has a token, and whether another has.
    document: Option<u64>,
    has_documents: bool,
}

impl Side {
    /// A side that is one document shows nothing about the differences between documents.
    pub(super) fn clustered(&self, sums: Sums) -> Sums {
        if self.has_documents { sums } else { sums.independent() }
    }
}

/// One corpus, by the value of the key.
struct Counted {
    pass: Pass,
    scanned: Scanned,
    groups: HashMap<String, Side>,
}

pub(super) fn count(
    inquiry: &mut Inquiry<'_>,
    options: &UsageOptions,
    values: &[String],
    scales: &[Scale],
) -> Result<[Side; 2]> {
    let refuse = |problem: &str| Err(Error::Usage(problem.into()));
    let sides = match (&options.counting.by, inquiry.has_second_corpus()) {
        (Some(_), true) => return refuse("compare two corpora, or two values of --by, but not both"),
        (None, false) => {
            return refuse("name two corpora, or one with --by KEY to compare two of its values");
        }
        (None, true) if !values.is_empty() => return refuse("--values needs --by KEY"),
        (Some(_), false)
            if !matches!(values, [] | [_, _]) || values.first().is_some_and(|a| *a == values[1]) =>
        {
            return refuse("--values takes two different values, as in --values news,fiction");
        }
        (None, true) => two_corpora(inquiry, options, scales)?,
        (Some(key), false) => two_values(read(inquiry, options, values, scales)?, key, values, inquiry)?,
    };
    for Side { name, .. } in sides.iter().filter(|side| side.document.is_some() && !side.has_documents) {
        inquiry.context.trace_fact(Fact::OneDocument);
        inquiry.context.warn(format!(
            "the tokens of {name} come from one document, so they are taken as independent, and a finding may hold \
             for that document alone"
        ));
    }
    Ok(sides)
}

fn two_corpora(inquiry: &mut Inquiry<'_>, options: &UsageOptions, scales: &[Scale]) -> Result<[Side; 2]> {
    let first = read(inquiry, options, &[], scales)?;
    inquiry.turn_to_second_corpus();
    let both = [first, read(inquiry, options, &[], scales)?];
    let [a, b] = both.each_ref().map(|counted| {
        let formats = counted.scanned.reading.files.iter().filter_map(|file| file.format);
        Vec::from_iter(formats.map(|format| format.name()).collect::<BTreeSet<_>>()).join(", ")
    });
    if a != b {
        inquiry.context.note(format!(
            "the corpora come in different formats ({a}; {b}), so a difference may lie in their annotation"
        ));
    }
    Ok(both.map(|mut counted| Side {
        name: listed(counted.pass.inputs.named.iter().map(|input| &input.name)),
        ..counted.groups.remove("").unwrap_or_default()
    }))
}

fn two_values(
    mut counted: Counted,
    key: &str,
    values: &[String],
    inquiry: &Inquiry<'_>,
) -> Result<[Side; 2]> {
    let (unnamed, groups): (Vec<_>, Vec<_>) =
        counted.pass.groups(&counted.scanned).into_iter().partition(|group| group.name.is_empty());
    let names: Vec<_> = groups.into_iter().map(|group| group.name).collect();
    let chosen = if values.is_empty() { &names[..] } else { values };
    if let Some(value) = values.iter().find(|value| !names.contains(value)) {
        return Err(Error::Usage(format!(
            "`{key}` is never `{value}`; its values are {}",
            listed(names.iter())
        )));
    }
    let [a, b] = chosen else {
        let remedy = if names.len() > 2 { "choose two with --values A,B" } else { "two are needed" };
        return Err(Error::Usage(format!("the values of `{key}` are {}; {remedy}", listed(names.iter()))));
    };
    for group in unnamed.iter().filter(|group| group.words > 0) {
        inquiry.context.note(format!("words left out for having no `{key}`: {}", group.words));
    }
    let mut side = |value: &String| Side {
        name: format!("{key}={value}"),
        ..counted.groups.remove(value).unwrap_or_default()
    };
    Ok([side(a), side(b)])
}

/// Counts the groups with these `values`, or all if there are none.
fn read(
    inquiry: &mut Inquiry<'_>,
    options: &UsageOptions,
    values: &[String],
    scales: &[Scale],
) -> Result<Counted> {
    let pass = inquiry.prepare(&options.counting, Needs { ids: false, parse: true })?;
    let uses = UsageCounter::like_profile(pass.counter.clone(), Inclusion::Include);
    let find = |sentences: &[Sentence]| {
        let (mut seen, mut nonverbal, mut found) = (UsageSeen::default(), 0, Vec::new());
        for sentence in sentences {
            let group = pass.group_of(sentence);
            if !values.is_empty() && !values.iter().any(|value| value == group) {
                continue;
            }
            uses.visit(sentence, &mut seen, |token, usage| {
                // Each rate counts the tokens that its own command counts.
                let is_use = usage.is_verbal() || options.nonverbal == Inclusion::Include;
                nonverbal += u64::from(!is_use && !scales.iter().all(|scale| scale.is_of_profile()));
                let is_use = is_use && !uses.excludes(usage);
                let label =
                    |scale: &Scale| scale.read(token, usage).filter(|_| is_use || scale.is_of_profile());
                found.push(Observation {
                    row: (group.to_owned(), token.row.to_owned()),
                    document: token.document(),
                    labels: scales.iter().map(label).collect(),
                });
            });
        }
        seen.nonverbal = nonverbal;
        Ok((seen, found))
    };
    let (mut tally, mut groups) = (RateTally::default(), HashMap::<String, Side>::new());
    let scanned = inquiry.count(&pass, find, |found| {
        for observation in found {
            let side = groups.entry(observation.row.0.clone()).or_default();
            side.has_documents |= *side.document.get_or_insert(observation.document) != observation.document;
            tally.add(observation)?;
        }
        Ok(())
    })?;
    for ((group, verb), distributions) in tally.finish() {
        groups.entry(group).or_default().verbs.insert(verb, distributions);
    }
    // A listed verb that never occurs is among those that a note names.
    for side in groups.values_mut() {
        pass.counter.listed().iter().for_each(|(verb, _)| _ = side.verbs.entry(verb.clone()).or_default());
    }
    Ok(Counted { pass, scanned, groups })
}

fn listed<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let rest = if names.len() > MENTIONED { ", ..." } else { "" };
    Vec::from_iter(names.take(MENTIONED).map(String::as_str)).join(", ") + rest
}
