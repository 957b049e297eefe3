//! Infinitives that a verb selects, told from purposes and from modifiers of its object.

use diathesis_sentence::{Relation, Tag};

use super::site::{self, Site};
use crate::valency::english::complements::BARE_AFTER_OBJECT;
use crate::valency::english::{clauses, nominals};
use crate::valency::graph::Graph;
use crate::valency::lexicon::{self, Frames};
use crate::valency::word_set::{WordSet, any_of};
use crate::valency::words::REACH;

/// Verbs whose passive is followed by a purpose when it describes a thing: *the energy needed to boil it*.
const NEEDING: WordSet = any_of!("need require");
/// Verbs that can take an infinitive, but are as often followed by a purpose: *went home to eat*.
const PURPOSEFUL: WordSet = any_of!("go come look stand get have grow think happen");
/// Verbs that take *on*, a noun and an infinitive.
const RELYING: WordSet = any_of!("call rely depend count prevail");

/// Whether an infinitive after the verb's object, or after its passive, is a complement.
pub(super) fn follows_object(graph: &Graph<'_>, site: Site) -> bool {
    let Site { verb, entry, .. } = site;
    let subject = clauses::subject(graph, verb);
    if site.passive && graph.lemma_is(verb, NEEDING) {
        let is_obliged = |noun| nominals::is_recipient(graph, noun) || graph.is(noun, any_of!("that which"));
        let is_passive_too = |clause| graph.has(clause, Relation::Auxiliary { passive: true });
        return subject.or(graph.head(verb)).is_some_and(is_obliged)
            || graph.children(verb).any(is_passive_too);
    }
    let is_person = site.object.or(subject).is_some_and(|object| nominals::is_animate(graph, object));
    entry.often_takes(Frames::NP_TO)
        || (entry.takes(Frames::NP_TO) && is_person)
        || (site.passive && graph.lemma_is(verb, BARE_AFTER_OBJECT))
        || (site.has_it && graph.lemma(verb) == "take")
        || graph.children(verb).any(|child| graph.is_stranded(child))
}

/// Gives a verb that wants an infinitive the first one that follows it.
pub(super) fn find(graph: &mut Graph<'_>, site: Site) {
    let Site { verb, .. } = site;
    let site = Site { object: site.object.filter(|&object| object > verb), ..site };
    if site::has_recipient(graph, verb) || site.has_clause(graph) || !wants_one(graph, site) {
        return;
    }
    let is_to = |&word: &usize| {
        graph.form(word) == "to"
            && matches!(graph.relation(word), Relation::Auxiliary { .. } | Relation::Mark)
    };
    let following = (verb + 1..=graph.end(verb)).take(REACH / 2);
    let to = following.take_while(|&word| !graph.is(word, any_of!("; : order so"))).find(is_to);
    if let Some((to, clause)) = to.and_then(|to| Some((to, graph.head(to)?)))
        && is_free(graph, verb, clause)
        && graph.tag(to - 1) != Tag::Comma
        && suits(graph, site, to)
    {
        graph.attach(clause, verb, Relation::OpenClause);
    }
}

fn wants_one(graph: &Graph<'_>, site: Site) -> bool {
    let Site { verb, entry, .. } = site;
    if site.object.is_some() || site.passive {
        return entry.often_takes(Frames::NP_TO) && follows_object(graph, site);
    }
    let next = verb + 1;
    (entry.often_takes(Frames::TO) && !graph.lemma_is(verb, PURPOSEFUL))
        || (graph.relation(next) == Relation::Mark && entry.selects(graph.form(next), false) >= 5)
        || (graph.is(next, any_of!("on upon")) && graph.lemma_is(verb, RELYING))
}

/// Whether no word between the clause and the verb has a better claim to it.
fn is_free(graph: &Graph<'_>, verb: usize, clause: usize) -> bool {
    let is_modifier = matches!(
        graph.relation(clause),
        Relation::AdverbialClause | Relation::RelativeClause | Relation::NounClause
    );
    let has_for = clauses::conjunction(graph, clause) == Some(verb + 1) && graph.form(verb + 1) == "for";
    let is_inner = site::path(graph, clause, verb)
        .any(|above| graph.tag(above).is_verb() || graph.tag(above).is_adjective());
    let is_of_noun =
        graph.head(clause).is_some_and(|noun| noun != verb && lexicon::noun(graph.lemma(noun)).takes("TO"));
    is_modifier
        && (has_for || clauses::subject(graph, clause).is_none())
        && graph.ancestors(clause).any(|above| above == verb)
        && !is_inner
        && !is_of_noun
}

/// A verb with other uses needs a sign that this is the one with an infinitive.
fn suits(graph: &Graph<'_>, site: Site, to: usize) -> bool {
    let is_state = graph.form(to + 1) == "be";
    match site.object {
        Some(object) => {
            let has_other_uses =
                site.entry.often_takes(Frames::THAT | Frames::DATIVE | Frames::NP_PRED | Frames::TO);
            nominals::is_recipient(graph, object) || is_state || !has_other_uses
        }
        None => {
            let is_next = (site.verb + 1..to).all(|word| graph.tag(word).is_adverb());
            is_next || site.passive || !(is_state || site.entry.often_takes(Frames::ING))
        }
    }
}
