//! Words that were taken for objects: adverbs, measures, appositions and inverted subjects.

use diathesis_sentence::{Relation, Tag};

use super::site::{self, Site};
use crate::valency::english::{clauses, nominals};
use crate::valency::graph::Graph;
use crate::valency::lexicon::Frames;
use crate::valency::word_set::any_of;

pub(super) fn drop(graph: &mut Graph<'_>, site: Site) {
    let Site { verb, entry, .. } = site;
    let mut kept: Option<usize> = None;
    for object in site::objects(graph, verb).collect::<Vec<_>>() {
        match kept {
            _ if graph.tag(object).is_punctuation() => graph.relabel(object, Relation::Punctuation),
            _ if entry.transitivity() <= 6 && is_adverb(graph, object) => {
                graph.relabel(object, Relation::Adverb)
            }
            None if is_inverted(graph, site) => graph.relabel(object, Relation::Subject { passive: false }),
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

/// An adverb, a direction, or an adjective that heads no noun phrase.
fn is_adverb(graph: &Graph<'_>, word: usize) -> bool {
    let is_direction = graph.form(word).ends_with("wards")
        || graph.is(word, any_of!("north south east west home round shut open"));
    (matches!(graph.tag(word), Tag::Rb | Tag::Jj | Tag::Vbn) || is_direction)
        && !graph.is(word, any_of!("much many few several little enough other"))
        && !graph.has(word, Relation::Determiner)
        && !graph.has(word, Relation::Possessor)
}

/// *From the east came a storm*.
fn is_inverted(graph: &Graph<'_>, Site { verb, entry, .. }: Site) -> bool {
    let is_opener = |child: usize| {
        child < verb && (graph.is_preposition(child) || graph.relation(child) == Relation::Adverb)
    };
    entry.transitivity() <= 4
        && !entry.takes(Frames::NP_NP)
        && graph.relation(verb) == Relation::Root
        && matches!(graph.tag(verb), Tag::Vbd | Tag::Vbz)
        && clauses::subject(graph, verb).is_none()
        && graph.children(verb).any(is_opener)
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
        (7, is_topic || (is_set_off && graph.tag(verb + 1) != Tag::Comma)),
        (7, is_late && (is_set_off || end < start + 3)),
        (6, is_measure),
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
    (takes_two(site) || follows_pronoun)
        && could_receive(graph, site, first)
        && start <= graph.end(first) + 3
        && !is_set_off(graph, site.verb, second)
        && !graph.children(site.verb).any(is_dative)
}
