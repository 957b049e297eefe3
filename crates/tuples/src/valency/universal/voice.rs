//! The voice of a verb outside English.

use diathesis_sentence::{Marks, Relation, Tag};

use crate::valency::graph::Graph;
use crate::valency::record::Voice;
use crate::valency::words::{REACH, is_participle};

/// A finite verb has a voice of its own, but a participle may share an auxiliary with those before it.
pub(super) fn of(graph: &Graph<'_>, verb: usize) -> Voice {
    let earlier = |&word: &usize| {
        let shares = graph.relation(word) == Relation::Conjunct && graph.tag(word) == Tag::Vbn;
        graph.head(word).filter(|&head| shares && graph.tag(head) == Tag::Vbn)
    };
    let conjuncts = || std::iter::successors(Some(verb), earlier).take(REACH);
    match conjuncts().find_map(|word| shown(graph, word)) {
        Some(voice) => voice,
        None if is_bare_passive(graph, verb, conjuncts().last().unwrap_or(verb)) => Voice::Bare,
        None => Voice::Active,
    }
}

/// The voice that the verb's features or dependents show, if any do.
fn shown(graph: &Graph<'_>, verb: usize) -> Option<Voice> {
    let feature = graph.feature(verb, "Voice");
    // Turkish has `CauPass`.
    let mut is_passive =
        feature.is_some_and(|voice| voice.contains("Pass")) || graph.has_mark(verb, Marks::PASSIVE);
    let mut is_active = feature.is_some() || graph.relation(verb) == Relation::Clause;
    for child in graph.children(verb) {
        match graph.relation(child) {
            Relation::Subject { passive }
            | Relation::ClausalSubject { passive }
            | Relation::Auxiliary { passive } => {
                (is_passive, is_active) = (is_passive || passive, true);
            }
            Relation::Oblique { agent } | Relation::Preposition { agent } => {
                is_passive |= agent && (is_participle(graph.tag(verb)) || feature == Some("Mid"));
            }
            Relation::Expletive => is_passive |= graph.label(child) == "expl:pass",
            _ => {}
        }
    }
    if is_passive { Some(Voice::Passive) } else { is_active.then_some(Voice::Active) }
}

/// Whether a participle that shows no voice is a passive one, as *construida* is. `first` is its first conjunct.
fn is_bare_passive(graph: &Graph<'_>, verb: usize, first: usize) -> bool {
    let has = |name| graph.feature(verb, name).is_some();
    // A participle that inflects as a verb does, as in Turkish, would inflect for a passive too.
    if graph.tag(verb) != Tag::Vbn || ["Aspect", "Polarity", "Person", "Person[psor]"].into_iter().any(has) {
        return false;
    }
    // In Basque, which these cases tell, the participle is the verb's plain form.
    let is_plain_form = || {
        let near = verb.saturating_sub(REACH)..graph.len().min(verb + REACH);
        near.into_iter().any(|word| {
            matches!(graph.feature(word, "Case"), Some("Abs" | "Erg" | "Ine" | "All" | "Abl" | "Com"))
        })
    };
    let modifies = matches!(
        graph.relation(first),
        Relation::NounClause | Relation::Adjective | Relation::AdverbialClause
    );
    let is_past = graph.feature(verb, "Tense") == Some("Past");
    has("Gender") || (!graph.has(verb, Relation::Object) && (is_past || (modifies && !is_plain_form())))
}
