//! Clauses that were given to a verb that cannot take them.

use diathesis_sentence::{Origin, Relation, Tag};

use super::infinitives;
use super::site::{self, Site};
use crate::valency::english::complements::{BARE_AFTER_OBJECT, IMPERSONAL};
use crate::valency::english::{clauses, nominals};
use crate::valency::graph::Graph;
use crate::valency::lexicon::Frames;
use crate::valency::slot::Slot;
use crate::valency::word_set::{WordSet, any_of};
use crate::valency::words::{self, REACH};

/// Verbs that take a bare infinitive without an object.
const BARE: WordSet = any_of!("go come dare need try");

/// *Tell her what he saw*: a question's first word was taken for an object, with the clause under it or beside it.
fn restore_question(graph: &mut Graph<'_>, Site { verb, entry, .. }: Site) {
    let asks = |&word: &usize| {
        word > verb
            && graph.relation(word) == Relation::Object
            && graph.is(word, any_of!("what how why where when who"))
            && entry.takes(Frames::WH | Frames::THAT)
    };
    let Some(word) = graph.children(verb).find(asks) else { return };
    let is_rest = |&clause: &usize| {
        graph.start(clause) == word + 1
            && (site::is_clause(graph.relation(clause))
                || matches!(graph.relation(clause), Relation::RelativeClause | Relation::AdverbialClause))
    };
    let clause = graph.children(word).chain(graph.children(verb)).find(is_rest);
    if let Some(clause) = clause {
        // A question without a subject has its first word for one.
        let has_subject = clauses::subject(graph, clause).is_some() || clauses::is_infinitive(graph, clause);
        graph.attach(clause, verb, Relation::Clause);
        graph.attach(
            word,
            clause,
            if has_subject { Relation::Other } else { Relation::Subject { passive: false } },
        );
    }
}

pub(super) fn check(graph: &mut Graph<'_>, site @ Site { verb, .. }: Site) {
    if graph.sentence.origin == Origin::BuiltIn {
        restore_question(graph, site);
    }
    // From the right, as a clause after the verb has the better claim.
    for clause in graph.children(verb).rev().collect::<Vec<_>>() {
        if site::is_clause(graph.relation(clause)) {
            let site = Site::of(graph, verb);
            match clauses::outer_subject(graph, clause).or_else(|| graph.child(clause, Relation::Expletive)) {
                _ if clause < verb => check_preceding(graph, site, clause),
                Some(subject) => check_with_subject(graph, site, clause, subject),
                None => check_without_subject(graph, site, clause),
            }
        }
    }
}

/// The parser hangs the first of any two clauses under the second, as if it were reported speech.
fn check_preceding(graph: &mut Graph<'_>, site: Site, clause: usize) {
    let Site { verb, entry, .. } = site;
    let between = || (graph.end(clause)..verb).rev().take(REACH);
    let is_quoted = between().any(|word| clauses::is_quotation_mark(graph, word));
    let is_apart = between().any(|word| graph.is(word, any_of!("; : .")));
    let addresses = entry.often_takes(Frames::NP_THAT);
    let is_rival = |child: usize| match graph.relation(child) {
        Relation::Clause | Relation::OpenClause => child > verb && !graph.follows(child, Tag::Comma),
        Relation::Object => !addresses || !nominals::is_recipient(graph, child),
        Relation::Preposition { .. } => {
            child == verb + 1 && graph.form(child) != "to" && entry.selects(graph.form(child), false) >= 7
        }
        relation => relation.is_predicate(),
    };
    let reports = entry.often_takes(Frames::THAT) || addresses || entry.takes(Frames::QUOTE);
    let fits = if is_quoted {
        reports || entry.transitivity() <= 8
    } else {
        reports && !is_apart && graph.tag(verb) != Tag::Vbg
    };
    if !fits || graph.children(verb).any(is_rival) || (site.passive && !addresses && !site.has_it) {
        graph.relabel(clause, Relation::Other);
    }
}

fn check_with_subject(graph: &mut Graph<'_>, site: Site, clause: usize, subject: usize) {
    let Site { verb, entry, .. } = site;
    let site = Site { object: site.object.filter(|&object| verb < object && object < clause), ..site };
    let is_bare = clauses::conjunction(graph, clause).is_none() && !clauses::is_question(graph, clause);
    let is_object_like = is_bare
        && is_next(graph, verb, subject)
        && !site.passive
        && !graph.word(subject).is_some_and(words::is_nominative);
    let has_helper = clauses::helpers(graph, clause).next().is_some();
    if is_object_like && !has_helper && is_gift(graph, site, clause, subject) {
        graph.attach(subject, verb, Relation::Indirect);
        return make_object(graph, clause);
    }
    // *Let dogs bark*.
    let needs_bare = graph.lemma_is(verb, BARE_AFTER_OBJECT) && !entry.often_takes(Frames::THAT);
    if is_object_like && needs_bare && !has_helper && graph.tag(clause) == Tag::Vbp {
        return graph.retag(clause, Tag::Vb);
    }
    let is_taken = match clauses::is_finite(graph, clause) || !is_bare {
        true => takes_full_clause(graph, site, clause, subject, is_object_like),
        false => site.object.is_none() && takes_small_clause(graph, site, clause, subject),
    };
    match is_object_like {
        _ if is_taken => {}
        // Two objects, or one compound.
        true if graph.tag(clause).is_noun() => {
            match entry.takes(Frames::NP_NP) && nominals::is_recipient(graph, subject) {
                true => graph.attach(subject, verb, Relation::Indirect),
                false => graph.relabel(subject, Relation::Compound),
            }
            graph.relabel(clause, Relation::Object);
        }
        true if site.object.is_none() && entry.transitivity() >= 4 => {
            graph.attach(subject, verb, Relation::Object);
            graph.attach(clause, subject, Relation::NounClause);
        }
        _ => graph.relabel(clause, Relation::AdverbialClause),
    }
}

/// Whether nothing of weight parts a phrase from the verb.
fn is_next(graph: &Graph<'_>, verb: usize, head: usize) -> bool {
    let is_light = |word| {
        graph.tag(word).is_adverb() || graph.tag(word) == Tag::Rp || clauses::is_quotation_mark(graph, word)
    };
    (verb + 1..graph.start(head)).take(REACH).all(is_light)
}

/// *Grant you leave*: a pronoun after a verb of giving, and a noun that passed for a verb.
fn is_gift(graph: &Graph<'_>, Site { entry, .. }: Site, clause: usize, subject: usize) -> bool {
    let only_gives = entry.often_takes(Frames::DATIVE)
        && !entry.often_takes(Frames::NP_THAT | Frames::THAT | Frames::NP_TO);
    let is_predicate = graph.tag(clause).is_adjective()
        || (graph.tag(clause) == Tag::Vbn && !graph.has(clause, Relation::Object));
    only_gives && graph.tag(subject) == Tag::Prp && nominals::is_animate(graph, subject) && !is_predicate
}

/// Makes a supposed clause an object. If it has an object, that is the head: *folded money*.
fn make_object(graph: &mut Graph<'_>, clause: usize) {
    match graph.child(clause, Relation::Object) {
        Some(noun) => graph.promote(noun, clause, Relation::Object, Relation::Adjective),
        None => graph.relabel(clause, Relation::Object),
    }
}

fn takes_full_clause(
    graph: &Graph<'_>,
    site: Site,
    clause: usize,
    subject: usize,
    is_object_like: bool,
) -> bool {
    let Site { verb, entry, .. } = site;
    let slot = clauses::finite_slot(graph, verb, clause);
    let opening = clauses::opening(graph, clause);
    if graph.find(verb, Relation::is_predicate).is_some_and(|predicate| predicate < clause) {
        return slot == Slot::That || (slot == Slot::Wh && entry.transitivity() > 5);
    }
    if let Some(object) = site.object {
        let is_recipient = nominals::is_recipient(graph, object);
        return match slot {
            Slot::That if site.has_it => is_recipient,
            Slot::That if entry.often_takes(Frames::NP_THAT) => true,
            Slot::Wh if entry.often_takes(Frames::DATIVE) && graph.tag(object) == Tag::Prp => {
                graph.start(clause) == object + 1
            }
            _ => entry.takes(Frames::NP_THAT) && is_recipient,
        };
    }
    let is_next = is_next(graph, verb, subject);
    match slot {
        _ if site.passive => entry.takes(Frames::NP_THAT) || (site.has_it && entry.takes(Frames::THAT)),
        Slot::Quote => entry.takes(Frames::THAT | Frames::QUOTE | Frames::WH) || entry.transitivity() < 8,
        _ if graph.is(opening.wrapping_sub(1), any_of!("; . - --")) => false,
        _ if graph.lemma_is(verb, IMPERSONAL) => {
            let is_impersonal = site.has_it || clauses::subject(graph, verb).is_none();
            is_impersonal && (slot == Slot::That || (slot == Slot::Finite && is_next))
        }
        Slot::Wh => {
            entry.takes(Frames::WH | Frames::THAT)
                || graph.has(verb, Relation::Particle)
                || graph.is(opening, any_of!("what whatever"))
        }
        Slot::That => entry.takes(Frames::THAT | Frames::QUOTE) || graph.start(clause) == verb + 1,
        _ if entry.often_takes(Frames::THAT) || entry.takes(Frames::QUOTE) => true,
        _ => {
            let is_evident = !is_object_like
                || graph.tag(subject) == Tag::Prp
                || clauses::helpers(graph, clause).next().is_some();
            entry.takes(Frames::THAT) && is_next && is_evident
        }
    }
}

fn takes_small_clause(
    graph: &Graph<'_>,
    Site { verb, entry, .. }: Site,
    clause: usize,
    subject: usize,
) -> bool {
    let is_recipient = nominals::is_recipient(graph, subject);
    match clauses::open_slot(graph, clause) {
        // Verbs of opinion take states only: *consider it to be fair*.
        Slot::To if entry.often_takes(Frames::NP_PRED) && entry.often_takes(Frames::THAT) => {
            graph.lemma_is(clause, any_of!("be have")) || clauses::helpers(graph, clause).count() > 1
        }
        Slot::To => entry.often_takes(Frames::NP_TO) || (entry.takes(Frames::NP_TO) && is_recipient),
        Slot::Ing => entry.often_takes(Frames::NP_ING),
        Slot::Bare => graph.lemma_is(verb, BARE_AFTER_OBJECT) || entry.often_takes(Frames::THAT),
        _ if graph.tag(clause).is_verb() => {
            entry.often_takes(Frames::NP_PRED | Frames::NP_ING | Frames::THAT)
        }
        _ if graph.tag(clause).is_noun() => {
            let is_favour = entry.often_takes(Frames::FOR)
                && nominals::is_animate(graph, subject)
                && !nominals::is_recipient(graph, clause);
            let is_gift = entry.often_takes(Frames::DATIVE) && is_recipient;
            entry.takes(Frames::NP_PRED) && !is_favour && !is_gift
        }
        _ => true,
    }
}

fn check_without_subject(graph: &mut Graph<'_>, site: Site, clause: usize) {
    if clauses::is_question(graph, clause) {
        return;
    }
    if let Some(subject) = lost_subject(graph, site, clause) {
        return graph.attach(subject, clause, Relation::Subject { passive: false });
    }
    let has_object = site.passive || site.object.is_some_and(|object| object < clause);
    if takes_open_clause(graph, site, clause, has_object) {
        return;
    }
    let tag = graph.tag(clause);
    let is_nominal = tag.is_noun() || (words::is_participle(tag) && !clauses::is_infinitive(graph, clause));
    let is_gerund = tag == Tag::Vbg && graph.has(clause, Relation::Object);
    if is_nominal
        && !has_object
        && !is_gerund
        && graph.start(clause) == site.verb + 1
        && site.entry.transitivity() >= 5
    {
        make_object(graph, clause);
    } else {
        graph.relabel(clause, Relation::AdverbialClause);
    }
}

/// *Read the story had been invented*: the object is the subject that the clause lacks.
fn lost_subject(graph: &Graph<'_>, site: Site, clause: usize) -> Option<usize> {
    let start = graph.start(clause);
    let is_finite = words::is_finite(clauses::leading_tag(graph, clause)) && graph.tag(start) != Tag::Vbp;
    let relation = graph.relation(site.verb);
    let is_main =
        !relation.is_subject() && !matches!(relation, Relation::RelativeClause | Relation::NounClause);
    let fits = is_finite
        && is_main
        && clauses::conjunction(graph, clause).is_none()
        && site.entry.often_takes(Frames::THAT);
    site.only_object(graph).filter(|&object| fits && graph.end(object) + 1 == start)
}

fn takes_open_clause(graph: &Graph<'_>, site: Site, clause: usize, has_object: bool) -> bool {
    let Site { verb, entry, .. } = site;
    if clauses::finite_slot(graph, verb, clause) == Slot::Quote && entry.takes(Frames::QUOTE | Frames::THAT) {
        return true;
    }
    let is_next = graph.start(clause) == verb + 1;
    let lacks_subject = entry.often_takes(Frames::THAT) && !has_object;
    let is_phrase_before = |child: usize| (verb..clause).contains(&child) && graph.is_preposition(child);
    match clauses::open_slot(graph, clause) {
        _ if clauses::is_finite(graph, clause) && graph.tag(clause) != Tag::Vbp => lacks_subject,
        Slot::To if has_object => infinitives::follows_object(graph, site),
        Slot::To => {
            entry.takes(Frames::TO | Frames::NP_TO) || graph.form(verb) == "used" || !entry.is_known()
        }
        Slot::Ing if graph.follows(clause, Tag::Comma) && graph.tag(verb + 1) != Tag::Comma => false,
        Slot::Ing if has_object => entry.often_takes(Frames::NP_ING),
        Slot::Ing if graph.children(verb).any(is_phrase_before) => false,
        Slot::Ing => entry.often_takes(Frames::ING) || (entry.takes(Frames::ING) && is_next),
        Slot::Bare if graph.lemma_is(verb, BARE_AFTER_OBJECT) || graph.lemma_is(verb, BARE) => true,
        Slot::Bare => lacks_subject && is_next && graph.relation(clause) == Relation::Clause,
        _ => entry.takes(Frames::PRED | Frames::NP_PRED) || graph.tag(clause).is_adjective(),
    }
}
