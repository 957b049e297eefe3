//! Words that were taken for objects: measures, appositions and parts of compounds.

use diathesis_sentence::{Relation, Tag};

use super::site::{self, Site};
use crate::valency::english::{clauses, nominals};
use crate::valency::graph::Graph;
use crate::valency::lexicon::Frames;
use crate::valency::word_set::any_of;

pub(super) fn drop(graph: &mut Graph<'_>, site: Site) {
    let verb = site.verb;
    let mut kept: Option<usize> = None;
    for object in graph.objects(verb).collect::<Vec<_>>() {
        match kept {
            _ if graph.tag(object).is_punctuation() || nominals::is_sign(graph, object) => {
                graph.relabel(object, Relation::Punctuation)
            }
            None if is_adverbial(graph, site, object) => graph.relabel(object, Relation::Measure),
            Some(first) if first < verb && !(takes_two(site) && could_receive(graph, site, object)) => {
                graph.relabel(first, Relation::Measure)
            }
            Some(first) if first > verb && is_one_phrase(graph, first, object) => {
                graph.attach(first, object, Relation::Compound)
            }
            Some(first) if first > verb && !are_two(graph, site, first, object) => {
                graph.attach(object, first, Relation::Apposition)
            }
            _ => {}
        }
        if matches!(graph.relation(object), Relation::Object | Relation::Indirect) {
            kept = Some(object);
        }
    }
}

fn takes_two(Site { entry, .. }: Site) -> bool {
    entry.takes(Frames::NP_NP) || entry.often_takes(Frames::NP_PRED)
}

fn could_receive(graph: &Graph<'_>, site: Site, head: usize) -> bool {
    nominals::is_recipient(graph, head)
        || graph.relation(head) == Relation::Indirect
        || site.entry.often_takes(Frames::DATIVE | Frames::NP_PRED)
}

/// Whether punctuation or *and* parts a phrase from what follows the verb.
fn is_set_off(graph: &Graph<'_>, verb: usize, head: usize) -> bool {
    graph.start(head) > verb + 1
        && [Tag::Comma, Tag::Colon, Tag::OpenBracket, Tag::Cc].iter().any(|&tag| graph.follows(head, tag))
}

/// The less a verb needs an object, the less it takes to doubt one.
fn is_adverbial(graph: &Graph<'_>, site: Site, object: usize) -> bool {
    let Site { verb, entry, .. } = site;
    let (start, end) = (graph.start(object), graph.end(object));
    let is_set_off = is_set_off(graph, verb, object);
    let is_topic = object < verb
        && !(start..=object).any(|word| clauses::is_wh_word(graph, word) || graph.form(word) == "that");
    let is_between = |child: usize| {
        (verb..start).contains(&child)
            && (graph.is_preposition(child) || graph.relation(child) == Relation::Measure)
    };
    let is_late = graph.children(verb).any(is_between);
    let is_measure = site::is_measure(graph, object) && !entry.often_takes(Frames::all());
    let doubts = [
        (10, site.passive && (!takes_two(site) || is_set_off || nominals::is_time(graph, object))),
        (
            10,
            graph.form(object) == "o'clock"
                || (is_measure && graph.form(start) == "a" && graph.is(object, any_of!("bit little"))),
        ),
        (10, is_topic && graph.tag(end + 1) == Tag::Comma),
        (7, is_late && (is_set_off || end < start + 3)),
        (2, object < verb || is_set_off || is_late),
    ];
    doubts.iter().any(|&(transitivity, holds)| holds && entry.transitivity() <= transitivity)
}

/// *Door prizes*, *this ministry*, *ex-partners*.
fn is_one_phrase(graph: &Graph<'_>, first: usize, second: usize) -> bool {
    let is_modifier =
        graph.tag(first) == Tag::Dt || (graph.tag(first) == Tag::Nn && !nominals::is_recipient(graph, first));
    let runs_on =
        graph.start(second) == first + 1 && !matches!(graph.tag(first + 1), Tag::Dt | Tag::PrpPoss | Tag::Cd);
    let is_second_recipient =
        graph.relation(second) == Relation::Indirect && graph.start(second) == first + 1;
    (is_modifier && runs_on && graph.relation(first) != Relation::Indirect)
        || (is_second_recipient && graph.relation(first) == Relation::Indirect)
        || graph.is_hyphen(graph.start(second).wrapping_sub(1))
}

fn are_two(graph: &Graph<'_>, site: Site, first: usize, second: usize) -> bool {
    let start = graph.start(second);
    let is_recipient = |noun| nominals::is_recipient(graph, noun);
    let is_dative = |child: usize| {
        child > site.verb
            && graph.form(child) == "to"
            && graph.preposition_object(child).is_some_and(is_recipient)
    };
    let follows_pronoun =
        graph.tag(first) == Tag::Prp && start == first + 1 && !site::is_measure(graph, second);
    let has_third = site.entry.often_takes(Frames::NP_TO | Frames::NP_PRED)
        && graph
            .children(site.verb)
            .any(|child| child > second && graph.relation(child) == Relation::OpenClause);
    (follows_pronoun || (takes_two(site) && !has_third))
        && could_receive(graph, site, first)
        && start <= graph.end(first) + 3
        && !is_set_off(graph, site.verb, second)
        && !graph.children(site.verb).any(is_dative)
}
