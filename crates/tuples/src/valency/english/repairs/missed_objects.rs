//! Objects and predicates that stand where they should, but were given another place.

use diathesis_sentence::{Relation, Tag};

use super::site::{self, Site};
use crate::valency::english::{nominals, voice};
use crate::valency::graph::Graph;
use crate::valency::lexicon::{Class, Frames};
use crate::valency::record::Standing;
use crate::valency::word_set::any_of;
use crate::valency::words::REACH;

/// A transitive verb with no complement, and a noun phrase right after it.
pub(super) fn find(graph: &mut Graph<'_>, site: Site) {
    let Site { verb, entry, .. } = site;
    let is_modifier = graph.relation(verb) == Relation::Adjective;
    let has_complement =
        site.object.is_some() || site.has_clause(graph) || graph.has(verb, Relation::PrepositionObject);
    if has_complement || (site.passive && !is_modifier) || entry.transitivity() < 3 {
        return;
    }
    let start = verb + 1 + usize::from(graph.relation(verb + 1) == Relation::Particle);
    let is_reflexive =
        graph.tag(start) == Tag::Prp && graph.form(start).contains("sel") && graph.head(start) == Some(verb);
    if graph.is(start, any_of!("me him us them")) || is_reflexive {
        return graph.attach(start, verb, Relation::Object);
    }
    let Some(head) = site::phrase_at(graph, start) else { return };
    if graph.head(verb) == Some(head) && (is_modifier || graph.relation(verb) == Relation::Compound) {
        if governs_its_noun(graph, verb, head) {
            if graph.tag(verb) == Tag::Vbn {
                graph.retag(verb, Tag::Vbd);
            }
            graph.promote(verb, head, Relation::AdverbialClause, Relation::Object);
        }
    } else if !is_modifier
        && voice::standing(graph, verb) == Standing::Verbal
        && could_be_object(graph, site, head)
    {
        graph.attach(head, verb, Relation::Object);
    }
}

/// *By increasing absorption*: a supposed modifier that opens its noun phrase where a verb is expected.
fn governs_its_noun(graph: &Graph<'_>, verb: usize, noun: usize) -> bool {
    let before = verb.wrapping_sub(1);
    let is_expected = match graph.tag(verb) {
        Tag::Vbn => graph.lemma(before) == "have" && graph.relation(before) != Relation::Root,
        Tag::Vbg => {
            let follows_gerund = graph.tag(before) == Tag::Cc
                && (0..before).rev().take(REACH / 4).any(|word| graph.tag(word) == Tag::Vbg);
            follows_gerund
                || graph.is(before, any_of!("by thereby thus without , :"))
                || matches!(graph.tag(verb + 1), Tag::Dt | Tag::PrpPoss)
        }
        _ => true,
    };
    is_expected && graph.start(noun) == verb && !graph.relation(noun).is_subject()
}

fn could_be_object(graph: &Graph<'_>, Site { verb, entry, .. }: Site, head: usize) -> bool {
    let needs_object = entry.transitivity() >= 8;
    let is_quantity = nominals::class(graph, head) == Class::Quantity
        || graph.has(head, Relation::Number)
        || graph.tag(head) == Tag::Cd;
    match graph.relation(head) {
        _ if site::is_measure(graph, head)
            || graph.lemma_is(head, any_of!("home way"))
            || (is_quantity && !needs_object) =>
        {
            false
        }
        relation if relation.is_predicate() => !entry.often_takes(Frames::PRED),
        relation if relation.is_subject() => {
            needs_object && graph.head(head) != Some(verb) && !entry.often_takes(Frames::THAT)
        }
        _ => true,
    }
}

/// *Found the book useful*: an adjective that ends the object.
pub(super) fn find_predicate(graph: &mut Graph<'_>, site: Site) {
    let Site { verb, entry, .. } = site;
    let wants_one = entry.often_takes(Frames::NP_PRED)
        && !graph.lemma_is(verb, any_of!("have get"))
        && graph.find(verb, Relation::is_predicate).is_none();
    let Some(object) = site.object.filter(|_| wants_one && site::objects(graph, verb).count() == 1) else {
        return;
    };
    let is_predicate = |&word: &usize| {
        graph.tag(word).is_adjective()
            && graph.head(word).is_some_and(|head| head < word)
            && matches!(
                graph.relation(word),
                Relation::Adjective | Relation::AdverbialClause | Relation::Adverb
            )
            && !graph.tag(graph.start(word).wrapping_sub(1)).is_punctuation()
            && !graph.is(word - 1, any_of!("as in"))
            && !site::path(graph, word, verb).any(|above| graph.tag(above).is_verb())
    };
    if let Some(predicate) = (object.max(verb) + 1..=graph.end(verb)).take(REACH / 2).find(is_predicate) {
        graph.attach(predicate, verb, Relation::ObjectPredicate);
    }
}
