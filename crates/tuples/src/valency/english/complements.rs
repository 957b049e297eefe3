//! The complements that stand with a verb, but for its prepositional phrases.

use diathesis_sentence::{Marks, Relation, Tag};
use smallvec::SmallVec;

use super::{clauses, nominals};
use crate::valency::argument::{Position, Role};
use crate::valency::graph::{Graph, Trace};
use crate::valency::lexicon::Frames;
use crate::valency::reading::{Filler, Reading};
use crate::valency::slot::Slot;
use crate::valency::word_set::{WordSet, any_of};

/// Verbs that take an object and a bare infinitive.
pub(super) const BARE_AFTER_OBJECT: WordSet =
    any_of!("make let help have see hear watch feel notice observe bid overhear");

/// Verbs that take a clause only after *it*.
pub(super) const IMPERSONAL: WordSet = any_of!("seem appear happen follow turn emerge transpire");

pub(super) fn add_own(graph: &Graph<'_>, verb: usize, reading: &mut Reading) {
    if graph.has_mark(verb, Marks::CLITIC_PRONOUN) || graph.is(verb, any_of!("gimme lemme let's")) {
        reading.add(Filler::new(Slot::Object, None));
    }
    for child in graph.children(verb) {
        add(graph, verb, child, reading);
    }
    if graph.traces(verb).any(|trace| trace == Trace::Clause) && !reading.has_any(Slot::is_clause) {
        reading.add(Filler::new(Slot::Quote, None));
    }
    let entry = graph.entry(verb);
    let has_content = reading.has_any(|slot| {
        slot.is_clause() || slot.is_open_clause() || slot == Slot::Object || slot == Slot::Predicate
    });
    let speaks = (entry.takes(Frames::QUOTE) || entry.often_takes(Frames::THAT)) && !reading.is_passive();
    // *‘Ah,’ she said*.
    let start = clauses::subject(graph, verb).map_or(verb, |subject| graph.start(subject).min(verb));
    if speaks
        && !has_content
        && graph.tag(verb) != Tag::Vbg
        && !clauses::is_wh_word(graph, start)
        && clauses::closes_speech(graph, start.wrapping_sub(1))
    {
        let quoted = graph.children(verb).find(|&child| child < start && !graph.tag(child).is_punctuation());
        reading.add(Filler::new(Slot::Quote, quoted.or(graph.head(verb))));
    }
    // *It will rain, she said, all day*: the verb hangs under what it reports.
    if graph.relation(verb) == Relation::Parataxis
        && speaks
        && !graph.lemma_is(verb, any_of!("go happen"))
        && is_inserted(graph, verb)
        && clauses::subject(graph, verb).is_some()
        && !reading.has_any(|slot| slot.is_clause() || slot.is_open_clause() || slot == Slot::Predicate)
        && (!reading.has(Slot::Object) || entry.takes(Frames::NP_THAT))
    {
        reading.add(Filler::new(Slot::Quote, graph.head(verb)));
    }
}

/// Whether a verb stands, without a conjunction, beside a whole clause or a quotation.
fn is_inserted(graph: &Graph<'_>, verb: usize) -> bool {
    let is_opened = clauses::conjunction(graph, verb).is_some() || graph.has(verb, Relation::Coordinator);
    !is_opened
        && graph.head(verb).is_some_and(|head| {
            graph.tag(head).is_verb()
                || clauses::helpers(graph, head).next().is_some()
                || clauses::is_quotation_mark(graph, graph.start(head))
        })
}

/// Adds a word, which need not be the verb's own dependent, if it is a complement.
pub(super) fn add(graph: &Graph<'_>, verb: usize, child: usize, reading: &mut Reading) {
    let filler = |slot| Filler::new(slot, child);
    match graph.relation(child) {
        _ if graph.tag(child).is_punctuation() => {}
        Relation::Particle => reading.add(filler(Slot::Particle)),
        Relation::Object if nominals::is_sign(graph, child) => {}
        Relation::Object if is_inverted(graph, verb, child) => reading.add(filler(Slot::Subject)),
        Relation::Object => reading.add(filler(Slot::Object)),
        Relation::Expletive if is_dummy_object(graph, verb, child) => reading.add(filler(Slot::Object)),
        Relation::Indirect => reading.add(filler(Slot::Object).indirect()),
        // *Including* and its like, which a parser takes for prepositions.
        Relation::PrepositionObject if graph.tag(verb) != Tag::Vbn => reading.add(filler(Slot::Object)),
        Relation::PrepositionClause if graph.tag(verb) == Tag::Vbg => add_clause(graph, verb, child, reading),
        Relation::Attribute if graph.lemma(verb) == "be" || is_inverted(graph, verb, child) => {
            reading.add(filler(Slot::Subject))
        }
        relation if relation.is_predicate() && !graph.tag(child).is_verb() => {
            reading.add(filler(Slot::Predicate))
        }
        relation if relation.is_predicate() => add_clause(graph, verb, child, reading),
        Relation::ClausalSubject { .. }
            if is_extraposed(graph, verb, child) && !reading.has(Slot::Predicate) =>
        {
            add_clause(graph, verb, child, reading)
        }
        Relation::Clause if graph.lemma(verb) == "be" => {}
        Relation::Clause | Relation::OpenClause if follows_dummy(graph, verb, child, reading) => {}
        Relation::Clause | Relation::OpenClause => add_clause(graph, verb, child, reading),
        _ => {}
    }
}

/// *Make it easy to leave*: UD calls this *it* an expletive, and other schemes an object.
fn is_dummy_object(graph: &Graph<'_>, verb: usize, word: usize) -> bool {
    word > verb && graph.form(word) == "it" && graph.lemma(verb) != "be"
}

/// Whether *it* stands for a clause that follows a predicate: *it seems wise to go*, *find it odd that she left*.
fn follows_dummy(graph: &Graph<'_>, verb: usize, clause: usize, reading: &Reading) -> bool {
    let predicate = reading.first(Slot::Predicate).and_then(|predicate| predicate.head);
    predicate.is_some_and(|predicate| predicate < clause) && graph.has_form(verb, "it")
}

/// *It seems that it rains*, *it is said that it does*: UD calls the clause a subject, and other schemes a complement.
pub(super) fn is_extraposed(graph: &Graph<'_>, verb: usize, clause: usize) -> bool {
    let Relation::ClausalSubject { passive } = graph.relation(clause) else { return false };
    clause > verb
        && graph.has_form(verb, "it")
        && clauses::is_finite(graph, clause)
        && (passive || graph.lemma_is(verb, IMPERSONAL))
}

/// Whether a phrase after its verb is the subject: *there exists a proof*, *“Is it far?” asked Helen*.
fn is_inverted(graph: &Graph<'_>, verb: usize, phrase: usize) -> bool {
    let is_there = |child: usize| {
        child < verb
            && graph.form(child) == "there"
            && (graph.relation(child) == Relation::Expletive || graph.relation(child).is_subject())
    };
    let follows_speech = || {
        matches!(graph.tag(verb), Tag::Vbd | Tag::Vbz)
            && graph.relation(verb) != Relation::Conjunct
            && clauses::subject(graph, verb).is_none()
            && clauses::closes_speech(graph, verb.wrapping_sub(1))
    };
    let is_first = || {
        graph.children(verb).find(|&child| child > verb && graph.relation(child) == graph.relation(phrase))
    };
    graph.is_automatic
        && (graph.children(verb).any(is_there) || follows_speech())
        && is_first() == Some(phrase)
}

fn add_clause(graph: &Graph<'_>, verb: usize, head: usize, reading: &mut Reading) {
    let entry = graph.entry(verb);
    let is_question = clauses::is_question(graph, head) && head > verb;
    let slot = clauses::finite_slot(graph, verb, head);
    // *He said, “Catch it.”*
    let is_order =
        || clauses::open_slot(graph, head) == Slot::Bare && entry.takes(Frames::QUOTE | Frames::THAT);
    if clauses::is_finite(graph, head)
        || is_question
        || (slot == Slot::Quote && (graph.relation(head) == Relation::Clause || is_order()))
    {
        let is_free_relative = slot == Slot::Wh
            && graph.form(clauses::opening(graph, head)).starts_with("what")
            && !entry.takes(Frames::WH | Frames::THAT)
            && !reading.has(Slot::Particle);
        if is_free_relative {
            reading.add(Filler::new(Slot::Object, clauses::opening(graph, head)));
        } else {
            reading.fillers.retain(|filler| !filler.slot.is_clause());
            reading.add(Filler::new(slot, head));
        }
        return;
    }
    let slot = clauses::open_slot(graph, head);
    if let Some(subject) = clauses::outer_subject(graph, head) {
        match clauses::conjunction(graph, head) {
            Some(word) if graph.form(word) == "for" => {
                reading.add(Filler::new(Slot::Prepositional, subject).after(word))
            }
            // A subjunctive: *suggest the law be changed*.
            _ if slot == Slot::Bare && !graph.lemma_is(verb, BARE_AFTER_OBJECT) => {
                return reading.add(Filler::new(Slot::Finite, head));
            }
            _ => reading.add(Filler::new(Slot::Object, subject)),
        }
    }
    if !reading.has_any(Slot::is_open_clause) {
        reading.add(Filler::new(slot, head));
    }
    // *Make sure that it rains*.
    let inner = graph
        .child(head, Relation::Clause)
        .filter(|&inner| inner > head && head == verb + 1 && graph.tag(head).is_adjective());
    if let Some(inner) =
        inner.filter(|&inner| entry.often_takes(Frames::NP_PRED) && clauses::is_finite(graph, inner))
    {
        reading.add(Filler::new(clauses::finite_slot(graph, head, inner), inner));
    }
}

/// Of two objects, says which is the recipient, or that the second is a predicate.
pub(super) fn settle_objects(graph: &Graph<'_>, verb: usize, reading: &mut Reading) {
    let entry = graph.entry(verb);
    let mut objects: SmallVec<[_; 2]> =
        reading.fillers.iter_mut().filter(|filler| filler.slot == Slot::Object).collect();
    let [first, second] = &mut objects[..] else { return };
    let is_animate = |filler: &Filler| filler.head.is_some_and(|head| nominals::is_animate(graph, head));
    // A parser calls the first of two objects the recipient, also in *what did she give him*.
    let is_doubtful = |filler: &Filler| {
        let is_person =
            is_animate(filler) || filler.head.is_some_and(|head| graph.is(head, any_of!("who whom")));
        graph.is_automatic
            && filler.role == Role::IndirectObject
            && filler.position == Position::Gap
            && !is_person
    };
    if first.role != second.role && !is_doubtful(first) && !is_doubtful(second) {
        return;
    }
    let rank = |filler: &Filler| match filler.position {
        Position::PassiveSubject if is_animate(filler) => (0, None),
        Position::PassiveSubject => (1, None),
        Position::Gap => (3, None),
        _ if filler.head.is_some_and(|head| head < verb) => (3, None),
        _ if is_animate(filler) && filler.head.is_some_and(|head| graph.tag(head) == Tag::Prp) => {
            (0, filler.head)
        }
        _ => (2, filler.head),
    };
    let are_in_place = first.position == second.position && rank(first).0 < 3 && rank(second).0 < 3;
    let is_ordered = if are_in_place { first.head <= second.head } else { rank(first) <= rank(second) };
    let (recipient, theme) = if is_ordered { (first, second) } else { (second, first) };
    if entry.often_takes(Frames::NP_PRED) && !entry.often_takes(Frames::NP_NP) {
        (theme.slot, theme.role, recipient.role) = (Slot::Predicate, Role::Other, Role::Object);
    } else {
        (recipient.role, theme.role) = (Role::IndirectObject, Role::Object);
    }
}
