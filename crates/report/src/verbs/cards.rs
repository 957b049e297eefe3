//! The table of verbs, the data for their pages, and the cards that stand in for those pages without a script.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use diathesis_table::{Table, TableError, for_terminal, record};
use minijinja::{Value, context};
use serde_json::json;

use super::details::Details;
use super::features::{FeatureSet, corrected_column};
use super::sentences::Sentences;
use crate::marked::{self, SENTENCE_BYTES, Span};
use crate::{ReportError, Results, html, view};

record! {
    Example("verb-examples", 1) {
        verb: String, construction: String, source: String, text: String, verb_start: usize, verb_end: usize,
        subject_start: Option<usize>, subject_end: Option<usize>, object_start: Option<usize>, object_end: Option<usize>,
    }
}

const MOST_CARDS: usize = 300;
/// The lines of counts on a card.
const MOST_LINES: usize = 4;
/// The verbs whose pages are linked at the top.
const COMMONEST: usize = 30;

/// `listed`: the rows of the verb table; the `ids` of the verbs' pages, and what a script makes those from.
pub(super) fn prepare(results: &Results, sets: &[FeatureSet]) -> Result<Value, ReportError> {
    let Some(first) = sets.first() else {
        return Ok(context! { ids => context! {}, corrected => () });
    };
    let failed = |error| ReportError::in_table(&first.name)(error);
    let listed =
        view::most_frequent(&first.table, &["n"]).and_then(view::with_passive_share).map_err(failed)?;
    let (verbs, by_frequency) = verbs_of(&first.table).map_err(failed)?;
    let details = Details::of(&by_frequency, results, sets)?;
    let sentences = Sentences::of(&details.verbs, results)?;
    let commonest = |most: usize| {
        let chosen = BTreeSet::from_iter(details.verbs.iter().take(most));
        Vec::from_iter(verbs.iter().filter(|verb| chosen.contains(verb)))
    };
    let names = Vec::from_iter(details.verbs.iter().map(|verb| for_terminal(verb)));
    Ok(context! {
        cards => cards(&commonest(MOST_CARDS), results, sets)?,
        listed => view::rows(&listed),
        total => verbs.len(),
        corrected => corrected_columns(&listed),
        commonest => commonest(COMMONEST),
        ids => details.verbs.iter().map(|verb| (verb.as_str(), html::page_id("verb", verb))).collect::<Value>(),
        names => Value::from_safe_string(html::json_attribute(&names)),
        details => details.packed,
        sentences_beside => Value::from_function(move |page: &str| sentences.packed(page.len())),
    })
}

/// The different verbs in the table's order, and by falling frequency.
fn verbs_of(table: &Table) -> Result<(Vec<String>, Vec<String>), TableError> {
    let (mut verbs, mut tokens) = (table.values::<String>("verb")?, BTreeMap::<_, u64>::new());
    for (verb, n) in verbs.iter().zip(table.values::<u64>("n")?) {
        *tokens.entry(verb.clone()).or_default() += n;
    }
    let mut seen = BTreeSet::new();
    verbs.retain(|verb| seen.insert(verb.clone()));
    let mut by_frequency = verbs.clone();
    by_frequency.sort_by_key(|verb| Reverse(tokens.get(verb)));
    Ok((verbs, by_frequency))
}

/// The columns that a review sheet adds, as the template of a table takes them.
fn corrected_columns(table: &Table) -> Value {
    let columns = |name: String| {
        let corrected = corrected_column(&name);
        let ends = ["low", "high"].map(|end| format!("{corrected}_{end}"));
        let heading = format!("Corrected {}", name.replace("frame_", "").replace('_', " "));
        table.column(&ends[1]).ok()?;
        Some([json!([corrected, heading, "2"]), json!([ends, "95% interval", "2"])])
    };
    table.names().into_iter().filter_map(columns).flatten().map(Value::from_serialize).collect()
}

/// For each verb its first `rows` of counts, each with its group, and its `examples`.
fn cards(verbs: &[&String], results: &Results, sets: &[FeatureSet]) -> Result<Value, ReportError> {
    let mut cards = BTreeMap::from_iter(verbs.iter().map(|&verb| (verb.clone(), (Vec::new(), Vec::new()))));
    for FeatureSet { name, table, .. } in sets {
        let names = table.values::<String>("verb").map_err(ReportError::in_table(name))?;
        let groups = view::groups(table);
        for (place, (verb, row)) in names.iter().zip(view::rows(table)).enumerate() {
            if let Some((rows, _)) = cards.get_mut(verb).filter(|(rows, _)| rows.len() < MOST_LINES) {
                rows.push(context! { row, group => groups.as_ref().map(|groups| &groups[place]) });
            }
        }
    }
    for example in results.rows::<Example>()? {
        if let Some((_, examples)) = cards.get_mut(&example.verb) {
            examples.push(quote(&example));
        }
    }
    let card = |&verb: &&String| cards.remove(verb).map(|(rows, examples)| context! { verb, rows, examples });
    Ok(verbs.iter().filter_map(card).collect())
}

fn quote(example: &Example) -> Value {
    let words = [
        (Some((example.verb_start, example.verb_end)), ""),
        (example.subject_start.zip(example.subject_end), "subject"),
        (example.object_start.zip(example.object_end), "object"),
    ];
    let span = |(bytes, label): (Option<_>, &'static str)| {
        bytes.map(|(start, end)| Span { bytes: start..end, label: label.into() })
    };
    let spans: Vec<_> = words.into_iter().filter_map(span).collect();
    let origin = format!("{}; {}", example.construction, marked::short_source(&example.source));
    context! { pieces => marked::pieces(&example.text, &spans, SENTENCE_BYTES), origin }
}
