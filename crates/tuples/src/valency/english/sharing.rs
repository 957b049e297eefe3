//! Subjects, and what a verb shares with those that it is coordinated with.

use diathesis_sentence::{Layer, Origin, Relation, Tag};

use super::{clauses, complements, prepositions};
use crate::valency::argument::Position;
use crate::valency::graph::{Function, Graph};
use crate::valency::lexicon::Frames;
use crate::valency::reading::{Filler, Reading};
use crate::valency::slot::Slot;
use crate::valency::word_set::any_of;
use crate::valency::words::{REACH, is_participle};

/// Adds the subject; that of a passive as the complement that it stands for.
pub(super) fn add_subject(graph: &Graph<'_>, verb: usize, reading: &mut Reading) {
    let (subject, position) = match clauses::subject(graph, verb) {
        Some(clause) if complements::is_extraposed(graph, verb, clause) => {
            (graph.child(verb, Relation::Expletive), Position::InPlace)
        }
        Some(subject) => (Some(subject), Position::InPlace),
        None => (understood_subject(graph, verb), Position::Shared),
    };
    reading.understands_subject = position == Position::Shared
        && clauses::earlier_conjuncts(graph, verb).all(|earlier| clauses::subject(graph, earlier).is_none());
    if !reading.is_passive() {
        return reading.fillers.extend(
            subject
                .filter(|_| !reading.has(Slot::Subject))
                .map(|_| Filler::new(Slot::Subject, subject).at(position)),
        );
    }
    let entry = graph.entry(verb);
    // *It is said that it rains*, *it was decided to leave*.
    let is_expletive =
        subject.is_some_and(|subject| graph.form(subject) == "it") || graph.has(verb, Relation::Expletive);
    let decides =
        entry.often_takes(Frames::TO) && entry.often_takes(Frames::THAT) && !entry.takes(Frames::NP_TO);
    if is_expletive && (reading.has_any(Slot::is_clause) || (decides && reading.has(Slot::To))) {
        return;
    }
    let promoted = |slot| Filler::new(slot, subject).at(Position::PassiveSubject);
    let stranded = graph.children(verb).find(|&child| {
        graph.is_stranded(child)
            && child == verb + 1 + reading.count(Slot::Particle)
            && graph.form(child) != "by"
    });
    match (subject, stranded) {
        (_, Some(preposition))
            if entry.selects(graph.form(preposition), false)
                > entry.selects(graph.form(preposition), true)
                || entry.transitivity() <= 3 =>
        {
            reading.add(Filler {
                head: subject.or(stranded),
                ..promoted(Slot::Prepositional).after(preposition)
            });
        }
        // *She was taken care of*.
        (Some(_), None) if let Some(preposition) = stranded_after_object(graph, verb, reading) => {
            reading.add(promoted(Slot::Prepositional).after(preposition));
        }
        (Some(clause), _)
            if matches!(graph.relation(clause), Relation::ClausalSubject { .. })
                && clauses::is_finite(graph, clause)
                && entry.takes(Frames::THAT) =>
        {
            reading.add(promoted(clauses::finite_slot(graph, verb, clause)));
        }
        _ => reading.add(promoted(Slot::Object)),
    }
}

fn stranded_after_object(graph: &Graph<'_>, verb: usize, reading: &Reading) -> Option<usize> {
    let object = reading.first(Slot::Object)?.head.filter(|&object| object > verb)?;
    let is_idiom = |&word: &usize| graph.entry(verb).selects_after(graph.lemma(object), graph.form(word));
    Some(object + 1).filter(|&word| graph.is_stranded(word)).filter(is_idiom)
}

/// The subject of an earlier conjunct or a governing verb, or the noun that a participle modifies.
fn understood_subject(graph: &Graph<'_>, verb: usize) -> Option<usize> {
    let mut word = verb;
    for _ in 0..REACH {
        let head = graph.head(word)?;
        match graph.relation(word) {
            Relation::Conjunct | Relation::AdverbialClause => {}
            Relation::OpenClause | Relation::ObjectPredicate | Relation::AdjectiveComplement => {
                let object = graph.objects(head).next();
                if object.is_some() && graph.lemma(head) != "promise" {
                    return object;
                }
            }
            Relation::NounClause | Relation::Adjective
                if is_participle(graph.tag(word)) || graph.tag(word) == Tag::Vbd =>
            {
                return Some(head).filter(|_| !clauses::is_infinitive(graph, word));
            }
            // The repairs leave a past tense under the noun that is its subject.
            Relation::Apposition if graph.tag(word) == Tag::Vbd => return Some(head),
            _ => return None,
        }
        if let Some(subject) = clauses::subject(graph, head) {
            return Some(subject);
        }
        word = head;
    }
    None
}

/// In *washed and dried the dishes*, a parse gives the object to one verb only.
pub(super) fn add_complements(graph: &Graph<'_>, verb: usize, reading: &mut Reading) {
    let mut shared = Reading { voice: reading.voice, ..Reading::default() };
    let has_own = reading.fillers.iter().any(|filler| {
        filler.position == Position::InPlace && !matches!(filler.slot, Slot::Subject | Slot::Particle)
    });
    if has_own {
        return;
    }
    let last = std::iter::successors(Some(verb), |&word| next_conjunct(graph, word))
        .take(REACH)
        .last()
        .unwrap_or(verb);
    let first = graph.head(verb).filter(|_| graph.relation(verb) == Relation::Conjunct);
    let entry = graph.entry(verb);
    // A treebank of dependencies puts what is shared under the first verb, so the last one's is its own.
    let is_settled = graph.sentence.layer == Layer::Dependencies && graph.sentence.origin == Origin::Person;
    // *Stretched, licked a paw and sat up* shares nothing.
    let is_joined = (verb..last).any(|word| graph.tag(word) == Tag::Cc || graph.is(word, any_of!("/ then")));
    let later = Some(last).filter(|_| is_joined && !is_settled);
    for owner in [later, first].into_iter().flatten() {
        let follows = |&child: &usize| {
            child > last && (owner == last || graph.start(child) <= last + 2 || !graph.is_automatic)
        };
        for child in graph.children(owner).filter(follows) {
            complements::add(graph, verb, child, &mut shared);
            if owner != last && graph.is_preposition(child) {
                reading.phrases.push((child, graph.preposition_object(child)));
            }
        }
    }
    let fits = |filler: &Filler| match filler.slot {
        Slot::Object
            if entry.transitivity() <= 6
                && graph.is_automatic
                && filler.head.is_some_and(|head| graph.tag(graph.start(head)) == Tag::PrpPoss) =>
        {
            false
        }
        Slot::Object => {
            !reading.has(Slot::Object) && entry.transitivity() >= 3 && !reading.has_any(Slot::is_open_clause)
        }
        Slot::To => entry.takes(Frames::TO | Frames::NP_TO),
        slot if slot.is_clause() => entry.takes(Frames::THAT | Frames::WH),
        _ => false,
    };
    shared.fillers.retain(|filler| fits(filler));
    shared.fillers.iter().for_each(|filler| reading.add(filler.at(Position::Shared)));
    if later.is_some() && (reading.has(Slot::Object) || !graph.has(last, Relation::Object)) {
        prepositions::add(graph, verb, last, reading);
    }
}

/// The verb that follows this one with nothing between but *and*, commas and adverbs.
fn next_conjunct(graph: &Graph<'_>, verb: usize) -> Option<usize> {
    let is_between = |&word: &usize| {
        matches!(graph.tag(word), Tag::Cc | Tag::Comma | Tag::Rp | Tag::Sym | Tag::Hyphen)
            || graph.tag(word).is_adverb()
            || graph.form(word) == "to"
    };
    // An adverb of its own ends the verb's phrase: *recovered quickly and shook his head*.
    if graph.tag(verb + 1).is_adverb() {
        return None;
    }
    let next = (verb + 1..graph.len()).take(6).find(|word| !is_between(word))?;
    let is_conjunct = graph.relation(next) == Relation::Conjunct
        && clauses::first_conjunct(graph, next) == clauses::first_conjunct(graph, verb);
    (is_conjunct
        && graph.function(next) != Function::Closed
        && graph.tag(next).is_verb()
        && clauses::subject(graph, next).is_none())
    .then_some(next)
}
