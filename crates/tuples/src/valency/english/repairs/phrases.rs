//! Prepositional phrases that a verb selects, but that were attached to a word before them.

use diathesis_sentence::{Relation, Tag};

use super::site::{self, Site};
use crate::valency::english::{nominals, prepositions};
use crate::valency::graph::Graph;
use crate::valency::lexicon::{self, Frames};
use crate::valency::word_set::any_of;
use crate::valency::words::REACH;

const PREPOSITION: Relation = Relation::Preposition { agent: false };

pub(super) fn raise(graph: &mut Graph<'_>, site: Site) {
    let Site { verb, entry, .. } = site;
    let has_object = site.object.is_some() || site.passive;
    // After an object, a phrase with *for* leaves room for another: *trade it to her for gold*.
    let is_enough = |child: usize| {
        let form = graph.form(child);
        child > verb
            && graph.relation(child) == PREPOSITION
            && entry.selects(form, has_object) >= 7
            && !(has_object && form == "for")
    };
    if graph.has(verb, Relation::Indirect) || graph.children(verb).any(is_enough) {
        return;
    }
    let is_misplaced = |&word: &usize| match (graph.head(word), graph.preposition_object(word)) {
        (Some(host), Some(noun)) if host != verb && graph.relation(word) == PREPOSITION => {
            belongs_to_verb(graph, site, word, host, noun)
        }
        _ => false,
    };
    if let Some(preposition) = (verb + 2..=graph.end(verb)).take(REACH).find(is_misplaced) {
        graph.attach(preposition, verb, PREPOSITION);
    }
}

fn belongs_to_verb(graph: &Graph<'_>, site: Site, preposition: usize, host: usize, noun: usize) -> bool {
    let Site { verb, entry, .. } = site;
    let form = graph.form(preposition);
    let is_of_host = lexicon::noun(graph.lemma(host)).takes(form);
    let is_favour =
        form == "for" && entry.often_takes(Frames::FOR) && nominals::is_animate(graph, noun) && !is_of_host;
    if Some(host) == site.object && (is_favour || entry.selects_after(graph.lemma(host), form)) {
        return true;
    }
    let path: Vec<_> = site::path(graph, preposition, verb).collect();
    let is_in_object = path.last().copied() == site.object.filter(|&object| object > verb);
    // Only a recipient is looked for past a verb: *sold the land they owned to the state*.
    let keeps_it = |inner: usize| {
        form != "to"
            || !is_in_object
            || graph.has(inner, Relation::Object)
            || graph.entry(inner).selects(form, true) >= 5
    };
    if is_fixed(graph, preposition, host, noun)
        || path.iter().any(|&above| graph.tag(above).is_verb() && keeps_it(above))
    {
        return false;
    }
    let has_object = site.object.is_some() || site.passive;
    let evidence = entry.selects(form, has_object);
    let is_recipient = nominals::is_recipient(graph, noun);
    let could_give = entry.takes(Frames::NP_NP | Frames::PATH) || evidence > 0;
    if form == "to" && has_object && (entry.often_takes(Frames::DATIVE) || (could_give && is_recipient)) {
        return !is_of_host || is_recipient || evidence >= 9;
    }
    let needed = match form {
        "of" | "in" | "for" => return false,
        _ if !is_in_object => return false,
        "into" | "onto" => 3,
        "to" => 5,
        "as" => 7,
        "from" => 9,
        _ => 8,
    };
    evidence >= needed && path.len() <= 1 && !is_of_host
}

/// Whether the phrase is an adverbial, or part of a range or set phrase: *five to ten*, *in relation to*, *such as*.
fn is_fixed(graph: &Graph<'_>, preposition: usize, host: usize, noun: usize) -> bool {
    let (form, tag) = (graph.form(preposition), graph.tag(host));
    let is_of_modifier = tag.is_adverb() || (tag.is_adjective() && graph.relation(host) != Relation::Object);
    (form == "to" && (graph.tag(preposition - 1) == Tag::Cd || graph.form(host) == "from" || is_of_modifier))
        || graph.is(preposition - 1, any_of!("such well"))
        || graph.head(host).is_some_and(|outer| prepositions::is_adverbial(graph, graph.form(outer), host))
        || prepositions::is_adverbial(graph, form, noun)
        || nominals::is_time(graph, noun)
}
