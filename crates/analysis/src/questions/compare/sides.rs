//! Counts the two sides of a comparison.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use diathesis_features::usage::{Rates, RowRates, Scale};
use diathesis_features::verbs::{Collector, Group, Rows, Token, VerbsError};

use crate::analysis::Analysis;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::options::Counting;
use crate::provenance::Fact;
use crate::rates::Sums;
use crate::text::About;

/// How many values or inputs a message names.
const MENTIONED: usize = 12;

/// A corpus, or the part of one that has some value.
#[derive(Default)]
pub(super) struct Side {
    pub(super) name: String,
    pub(super) verbs: BTreeMap<String, RowRates>,
    /// What each verb's tokens are taken to cluster in.
    pub(super) units: HashMap<String, String>,
    /// Whether its tokens are all in one document.
    is_one_document: bool,
}

impl Side {
    /// A side that is one document shows nothing about the differences between documents.
    pub(super) fn clustered(&self, sums: Sums) -> Sums {
        if self.is_one_document { sums.independent() } else { sums }
    }
}

/// One corpus, by the value of the key.
struct Counted {
    about: About,
    groups: Vec<Group>,
    sides: HashMap<String, Side>,
}

/// Collects, for each group, the document that has all its tokens, if one has.
struct SoleDocuments;

fn meet(documents: &mut HashMap<String, Option<u64>>, group: &str, document: Option<u64>) {
    match documents.get_mut(group) {
        Some(sole) => *sole = sole.filter(|_| *sole == document),
        None => _ = documents.insert(group.to_owned(), document),
    }
}

impl Collector for SoleDocuments {
    type Part = HashMap<String, Option<u64>>;
    type Sum = Self::Part;
    type Output = Self::Part;

    fn add(&self, part: &mut Self::Part, token: &Token<'_>) {
        meet(part, token.group, Some(token.document()));
    }

    fn merge(&self, sum: &mut Self::Sum, part: Self::Part) -> Result<(), VerbsError> {
        part.into_iter().for_each(|(group, document)| meet(sum, &group, document));
        Ok(())
    }

    fn finish(&self, sum: Self::Sum, _: &Arc<Rows>) -> Result<Self::Output, VerbsError> {
        Ok(sum)
    }
}

pub(super) fn count(
    analysis: &mut Analysis<'_>,
    counting: &Counting,
    values: &[String],
    scales: &[Scale],
) -> Result<[Side; 2]> {
    let refuse = |problem: &str| Err(Error::Usage(problem.into()));
    let sides = match (&counting.by, analysis.second.is_some()) {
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
        (None, true) => two_corpora(analysis, counting, scales)?,
        (Some(key), false) => {
            two_values(read(analysis, counting, values, scales)?, key, values, analysis.context)?
        }
    };
    for Side { name, .. } in sides.iter().filter(|side| side.is_one_document) {
        analysis.context.trace_fact(Fact::OneDocument);
        analysis.context.warn(format!(
            "the tokens of {name} come from one document, so they are taken as independent, and a finding may hold \
             for that document alone"
        ));
    }
    Ok(sides)
}

fn two_corpora(analysis: &mut Analysis<'_>, counting: &Counting, scales: &[Scale]) -> Result<[Side; 2]> {
    let first = read(analysis, counting, &[], scales)?;
    analysis.turn_to_second();
    let both = [first, read(analysis, counting, &[], scales)?];
    let [a, b] = both.each_ref().map(|counted| counted.about.formats.join(", "));
    if a != b {
        analysis.context.note(format!(
            "the corpora come in different formats ({a}; {b}), so a difference may lie in their annotation"
        ));
    }
    Ok(both.map(|mut counted| Side {
        name: listed(counted.about.names.iter()),
        ..counted.sides.remove("").unwrap_or_default()
    }))
}

fn two_values(mut counted: Counted, key: &str, values: &[String], context: &Context) -> Result<[Side; 2]> {
    let (unnamed, groups): (Vec<_>, Vec<_>) =
        counted.groups.into_iter().partition(|group| group.name.is_empty());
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
        context.note(format!("words left out for having no `{key}`: {}", group.words));
    }
    let mut side = |value: &String| Side {
        name: format!("{key}={value}"),
        ..counted.sides.remove(value).unwrap_or_default()
    };
    Ok([side(a), side(b)])
}

/// Counts the groups with these `values`, or all if there are none.
fn read(
    analysis: &mut Analysis<'_>,
    counting: &Counting,
    values: &[String],
    scales: &[Scale],
) -> Result<Counted> {
    let mut counter = analysis.counter(counting)?;
    counter.groups = values.to_vec();
    let ((mut rates, documents), rows) =
        analysis.collect(&counter, (Rates::on(scales.to_vec()), SoleDocuments))?;
    let mut sides = HashMap::<String, Side>::new();
    for row in rows.all() {
        let side = sides.entry(row.group.to_string()).or_default();
        side.is_one_document = documents.get(&*row.group).is_some_and(Option::is_some);
        side.units.extend(row.unit().map(|unit| (row.verb.to_string(), unit)));
        side.verbs.insert(row.verb.to_string(), rates.remove(&row.key()).unwrap_or_default());
    }
    Ok(Counted { about: analysis.about(), groups: rows.groups(), sides })
}

fn listed<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let rest = if names.len() > MENTIONED { ", ..." } else { "" };
    Vec::from_iter(names.take(MENTIONED).map(String::as_str)).join(", ") + rest
}
