//! Second objects, which a parser reads as appositions, adverbials or the ends of compounds.

use diathesis_sentence::{Relation, Tag};

use super::site::{self, Site};
use crate::valency::english::{clauses, nominals};
use crate::valency::graph::Graph;
use crate::valency::lexicon::{self, Frames};
use crate::valency::word_set::any_of;
use crate::valency::words::{INDEFINITE_PRONOUNS, REACH};

/// A recipient, and right after it a noun phrase that was given some other place.
pub(super) fn find(graph: &mut Graph<'_>, site: Site) {
    let Site { verb, entry, .. } = site;
    let next = verb + 1;
    let is_pronoun = graph.is(next, any_of!("me him us them you"))
        || (graph.is(next, INDEFINITE_PRONOUNS) && nominals::is_animate(graph, next));
    let first = match site.only_object(graph) {
        _ if site.passive
            || (entry.often_takes(Frames::NP_TO) && graph.has(verb, Relation::OpenClause) && !is_pronoun) =>
        {
            return;
        }
        Some(_) if is_pronoun => next,
        Some(object) => object,
        None if is_pronoun
            && site.object.is_none()
            && entry.often_takes(Frames::DATIVE)
            && !site.has_clause(graph) =>
        {
            next
        }
        None => return,
    };
    let is_certain = is_pronoun || is_first_of_two(graph, site, first);
    let is_likely = entry.often_takes(Frames::DATIVE | Frames::NP_PRED)
        || (entry.takes(Frames::NP_NP) && nominals::is_recipient(graph, first));
    let start = after(graph, first);
    let Some(second) =
        site::phrase_at(graph, start).filter(|&second| second != first && graph.start(second) >= first)
    else {
        return;
    };
    let is_naming = entry.often_takes(Frames::NP_PRED) && !entry.often_takes(Frames::NP_NP);
    let is_apposition = match graph.tag(start) {
        Tag::Nnp | Tag::Nnps if !entry.takes(Frames::NP_NP | Frames::NP_PRED) => true,
        _ if is_certain || is_naming => false,
        Tag::Nnp | Tag::Nnps | Tag::Cd => true,
        Tag::Dt | Tag::PrpPoss => false,
        _ => !nominals::is_recipient(graph, first),
    };
    if (is_certain || is_likely) && !is_apposition && !has_place(graph, site, first, second) {
        graph.attach(first, verb, if is_naming { Relation::Object } else { Relation::Indirect });
        graph.attach(second, verb, if is_naming { Relation::ObjectPredicate } else { Relation::Object });
    }
}

fn is_first_of_two(graph: &Graph<'_>, site: Site, noun: usize) -> bool {
    graph.relation(noun) == Relation::Indirect
        && (site::has_recipient(graph, site.verb) || graph.lemma(site.verb) == "give")
}

/// The word after a noun, its near conjunct, a remark in brackets and a quotation mark.
fn after(graph: &Graph<'_>, noun: usize) -> usize {
    let mut next =
        graph.child(noun, Relation::Conjunct).filter(|&conjunct| conjunct <= noun + 3).unwrap_or(noun) + 1;
    if graph.tag(next) == Tag::OpenBracket {
        let close = (next..graph.len()).take(REACH / 4).find(|&word| graph.tag(word) == Tag::CloseBracket);
        next = close.map_or(next, |close| close + 1);
    }
    next + usize::from(clauses::is_quotation_mark(graph, next))
}

/// Whether the second phrase is well placed as an adverbial, a predicate or the subject of a clause.
fn has_place(graph: &Graph<'_>, site: Site, first: usize, second: usize) -> bool {
    let gives = site.entry.often_takes(Frames::DATIVE);
    let is_subject = graph.relation(second).is_subject()
        && graph.head(second).is_some_and(|verb| clauses::is_finite(graph, verb));
    let is_predicate =
        graph.relation(second).is_predicate() || graph.relation(second) == Relation::OpenClause;
    // *Leave yourself more time*.
    let is_allowance = gives && graph.is(graph.start(second), any_of!("a an some more enough little no"));
    is_subject
        || (nominals::is_time(graph, second) && !is_first_of_two(graph, site, first) && !is_allowance)
        || (site::is_measure(graph, second) && !gives)
        || graph.is(second, any_of!("all both each"))
        || (graph.form(after(graph, first)) == "that" && site.has_clause(graph))
        || (is_predicate && site.entry.often_takes(Frames::NP_PRED) && !gives)
}

/// *Grant borrowers aid*: two objects that were read as one compound.
pub(super) fn split_compound(graph: &mut Graph<'_>, site: Site) {
    let Site { verb, entry, .. } = site;
    let is_thing = |&object: &usize| {
        matches!(graph.tag(object), Tag::Nn | Tag::Nns) && !nominals::is_animate(graph, object)
    };
    let Some(object) = site.only_object(graph).filter(is_thing) else { return };
    let is_dative = |word: usize| {
        graph.form(word) == "to"
            && graph.tag(word) == Tag::In
            && !lexicon::noun(graph.lemma(word - 1)).takes("to")
    };
    if !entry.takes(Frames::DATIVE)
        || site.passive
        || site.has_clause(graph)
        || (object..=graph.end(verb)).take(REACH / 2).any(is_dative)
    {
        return;
    }
    let Some(recipient) =
        (verb + 1..object).take(REACH).rfind(|&word| ends_recipient(graph, site, word, object))
    else {
        return;
    };
    for modifier in graph.children(object).filter(|&child| child < recipient).collect::<Vec<_>>() {
        graph.attach(modifier, recipient, graph.relation(modifier));
    }
    graph.attach(recipient, verb, Relation::Indirect);
}

/// Whether a supposed modifier of the object reads better as the head of a phrase of its own.
fn ends_recipient(graph: &Graph<'_>, Site { verb, entry, .. }: Site, word: usize, object: usize) -> bool {
    let first = verb + 1;
    let is_head = match graph.tag(word) {
        // Plurals seldom stand inside compounds.
        Tag::Nns => nominals::is_recipient(graph, word),
        _ if !entry.often_takes(Frames::DATIVE) => false,
        Tag::Nnps => true,
        Tag::Nnp => {
            let is_whole =
                graph.tag(first) == Tag::Nnp || (graph.form(first) == "the" && graph.tag(object) == Tag::Nns);
            is_whole && graph.tag(word + 1) != Tag::Nnp && nominals::is_animate(graph, word)
        }
        Tag::Nn if graph.tag(word + 1).is_adjective() && graph.tag(first) != Tag::Jj => true,
        Tag::Nn => {
            let needs_recipient = entry.selects("to", true) >= 9 && entry.transitivity() >= 9;
            needs_recipient
                && word > first
                && !graph.is(first, any_of!("a an"))
                && nominals::is_animate(graph, word)
        }
        _ => false,
    };
    let is_modifier = matches!(
        graph.relation(word),
        Relation::Compound | Relation::NominalModifier | Relation::Subject { .. }
    );
    is_head && is_modifier && site::opens_noun_phrase(graph, word + 1)
}
