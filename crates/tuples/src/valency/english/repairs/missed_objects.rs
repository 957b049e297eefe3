//! Objects that stand where they should, but were given another place.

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
