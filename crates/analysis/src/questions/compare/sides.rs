//! Counts the two sides of a comparison.

use std::collections::HashMap;

use diathesis_features::usage::{Rates, Scale};
use diathesis_features::verbs::Group;

use super::pairs::{Languages, Pairs, require_fit};
use crate::analysis::{Analysis, SeveralLanguages};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::options::Counting;
use crate::provenance::Fact;
use crate::rates::{Side, Sides};
use crate::text::About;
use crate::verb_pages::side_by_side;

/// How many values or inputs a message names.
const MENTIONED: usize = 12;

/// One corpus, by the value of the key.
struct Counted {
    about: About,
    groups: Vec<Group>,
    sides: HashMap<String, Side>,
}

pub(super) fn count(
    analysis: &mut Analysis<'_>,
    counting: &Counting,
    values: &[String],
    scales: &[Scale],
) -> Result<[Side; 2]> {
    let refuse = |problem: &str| Err(Error::Usage(problem.into()));
    analysis.languages = SeveralLanguages::Allowed;
    let pairs = Pairs::of(counting, analysis.context);
    let counting = &pairs.as_ref().map_or_else(|| counting.clone(), |pairs| pairs.counting(counting));
    let mut sides = match (&counting.by, analysis.second.is_some()) {
        (Some(_), true) => return refuse("compare two corpora, or two values of --by, but not both"),
        (Some(keys), false) if keys.contains(',') => {
            return refuse("compare takes one key; narrow by the others with --where");
        }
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
    require_fit(&sides, pairs.as_ref(), counting.pool.is_some())?;
    if let Some(pairs) = pairs.filter(|_| counting.pool.is_none()) {
        pairs.join(&mut sides);
    }
    if sides.iter().any(|side| side.is_one_document) {
        let exception = "The tokens of a side with only one document were taken as independent.";
        analysis.context.trace_fact(Fact::Statement(exception.into()));
    }
    for Side { name, .. } in sides.iter().filter(|side| side.is_one_document) {
        analysis.context.warn(format!(
            "the tokens of {name} come from one document, so they are taken as independent, and a finding may hold \
             for that document alone"
        ));
    }
    Ok(sides)
}

fn two_corpora(analysis: &mut Analysis<'_>, counting: &Counting, scales: &[Scale]) -> Result<[Side; 2]> {
    let first = read(analysis, counting, &[], scales)?;
    let first_pages = analysis.gathered.take();
    analysis.turn_to_second();
    let both = [first, read(analysis, counting, &[], scales)?];
    if let Some(((first, _), (second, _))) = first_pages.zip(analysis.gathered.as_mut()) {
        let names = both.each_ref().map(|counted| listed(counted.about.names.iter()));
        *second = side_by_side(names, [first, std::mem::take(second)])?;
    }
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
    let mut counter = analysis.counter_on(counting, scales)?;
    counter.groups = values.to_vec();
    let collector = Sides { rates: Rates::on(scales.to_vec()), least_tokens: 0 };
    let ((mut sides, mut languages), rows) = analysis.collect(&counter, (collector, Languages))?;
    sides.iter_mut().for_each(|(group, side)| side.languages = languages.remove(group).unwrap_or_default());
    Ok(Counted { about: analysis.about(), groups: rows.groups(), sides })
}

fn listed<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let rest = if names.len() > MENTIONED { ", ..." } else { "" };
    Vec::from_iter(names.take(MENTIONED).map(String::as_str)).join(", ") + rest
}
