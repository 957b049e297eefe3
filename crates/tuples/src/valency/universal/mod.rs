//! The rules for languages other than English. They read UD's parts of speech, features and relations.

mod obliques;
mod predicates;
mod voice;

use diathesis_sentence::{Relation, Upos};

pub(super) use predicates::{lemma, raise_light_verbs};

use self::obliques::{is_argument, preposition_of_object, stands_for_phrase};
use super::argument::{Position, Role};
use super::graph::{Function, Graph};
use super::reading::{Filler, Reading};
use super::record::{Standing, Voice};
use super::slot::Slot;
use super::word_set::any_of;

pub(super) fn read(graph: &Graph<'_>, verb: usize) -> Reading {
    let phrases = graph.children(verb).filter(|&child| graph.is_preposition(child));
    let mut reading = Reading {
        standing: standing(graph, verb),
        voice: voice::of(graph, verb),
        measure: graph.has(verb, Relation::Measure),
        phrases: phrases.map(|phrase| (phrase, graph.preposition_object(phrase))).collect(),
        ..Reading::default()
    };
    let passive = reading.is_passive();
    for child in graph.children(verb) {
        if let Some(filler) = complement(graph, verb, child, passive) {
            reading.add(filler);
        }
    }
    let has_subject = graph.find(verb, Relation::is_subject).is_some();
    let noun = graph.head(verb).filter(|_| modifies_noun(graph, verb));
    if !has_subject {
        let first = graph.head(verb).filter(|_| graph.relation(verb) == Relation::Conjunct);
        let shared = first.and_then(|first| graph.find(first, Relation::is_subject));
        let subject = shared.or(noun.filter(|_| graph.feature(verb, "VerbForm") == Some("Part")));
        if reading.voice == Voice::Bare && graph.has(verb, Relation::Object) {
            // The object of an absolute participle is the one that the passive would restore.
        } else if passive && (subject.is_some() || !is_impersonal(graph, verb)) {
            reading.add(Filler::new(Slot::Object, subject).at(Position::PassiveSubject));
        } else if subject.is_some() {
            reading.add(Filler::new(Slot::Subject, subject).at(Position::Shared));
        }
    }
    if graph.relation(verb) == Relation::Conjunct && !reading.has(Slot::Object) {
        let object = graph.head(verb).and_then(|first| graph.child(first, Relation::Object));
        if let Some(object) = object.filter(|&object| object > verb && !is_reflexive(graph, verb, object)) {
            reading.add(Filler::new(Slot::Object, object).at(Position::Shared));
        }
    }
    let is_relative =
        |head: usize| graph.feature(head, "PronType").is_some_and(|kinds| kinds.contains("Rel"));
    for filler in
        reading.fillers.iter_mut().filter(|filler| noun.is_some() && filler.head.is_some_and(is_relative))
    {
        (filler.pronoun, filler.head) = (filler.head, noun);
        filler.position = if filler.position == Position::InPlace { Position::Gap } else { filler.position };
    }
    reading
}

fn complement(graph: &Graph<'_>, verb: usize, child: usize, passive: bool) -> Option<Filler> {
    let subtype = graph.label(child).split_once(':').map_or("", |(_, subtype)| subtype);
    let filler = |slot| Filler::new(slot, child);
    Some(match graph.relation(child) {
        Relation::Subject { .. } if passive => filler(Slot::Object).at(Position::PassiveSubject),
        Relation::ClausalSubject { .. } if passive => {
            filler(clause(graph, child)).at(Position::PassiveSubject)
        }
        Relation::Subject { .. } | Relation::ClausalSubject { .. } => filler(Slot::Subject),
        // The marker of a reflexive passive is undone with the passive.
        Relation::Expletive if matches!(subtype, "pass" | "impers") => return None,
        Relation::Expletive if subtype == "pv" || is_reflexive(graph, verb, child) => filler(Slot::Reflexive),
        Relation::Object | Relation::Indirect if is_reflexive(graph, verb, child) => filler(Slot::Reflexive),
        Relation::Object => match preposition_of_object(graph, child) {
            Some(preposition) => filler(Slot::Prepositional).after(preposition),
            None => filler(Slot::Object),
        },
        Relation::Indirect => filler(Slot::Object).indirect(),
        Relation::Oblique { agent: true } => filler(Slot::Subject).at(Position::Agent),
        Relation::Oblique { .. } if stands_for_phrase(graph, child) => {
            return is_argument(graph, verb, child, child).then(|| filler(Slot::Prepositional));
        }
        Relation::Oblique { .. } if graph.function(child) == Function::Argument => {
            if is_reflexive(graph, verb, child) {
                filler(Slot::Reflexive)
            } else {
                filler(Slot::Object).indirect()
            }
        }
        // A particle is part of the verb, whose valency must not depend on whether the two stand apart.
        Relation::Particle => return None,
        Relation::Preposition { agent } => {
            let noun = graph.preposition_object(child)?;
            match agent {
                true => Filler::new(Slot::Subject, noun).at(Position::Agent).after(child),
                false if is_argument(graph, verb, child, noun) => {
                    Filler::new(Slot::Prepositional, noun).after(child)
                }
                false => return None,
            }
        }
        Relation::Clause => filler(clause(graph, child)),
        Relation::OpenClause if graph.tag(child).is_verb() || graph.has(child, Relation::Copula) => {
            filler(non_finite(graph, child))
        }
        Relation::OpenClause => Filler { role: Role::Other, ..filler(Slot::Predicate) },
        _ => return None,
    })
}

/// Italian's and Portuguese's treebanks give no `Reflex`. There a reflexive is the pronoun that is never anything
/// else, or a clitic in the person and number of its verb: *mi lavo*.
fn is_reflexive(graph: &Graph<'_>, verb: usize, word: usize) -> bool {
    let feature = |name| graph.feature(word, name);
    let agrees = |finite: usize| {
        ["Person", "Number"].map(|name| graph.feature(finite, name)) == ["Person", "Number"].map(feature)
    };
    let is_bound = || {
        let is_auxiliary = |&child: &usize| matches!(graph.relation(child), Relation::Auxiliary { .. });
        matches!(feature("Person"), Some("1" | "2"))
            && graph.children(verb).filter(is_auxiliary).chain([verb]).any(agrees)
    };
    let is_unmarked = || {
        feature("PronType") == Some("Prs")
            && (graph.is(word, any_of!("se si s' -se sig seg sich zich się")) || is_bound())
    };
    feature("Poss").is_none() && (feature("Reflex") == Some("Yes") || is_unmarked())
}

fn modifies_noun(graph: &Graph<'_>, verb: usize) -> bool {
    matches!(graph.relation(verb), Relation::RelativeClause | Relation::NounClause | Relation::Adjective)
}

fn standing(graph: &Graph<'_>, verb: usize) -> Standing {
    match graph.relation(verb) {
        Relation::Adjective => Standing::Adjectival,
        Relation::Case | Relation::Fixed | Relation::Mark | Relation::Preposition { .. } => {
            Standing::Prepositional
        }
        Relation::Flat => Standing::InName,
        _ => Standing::Verbal,
    }
}

/// Whether a passive without a subject has none that is understood either, and so no object to restore.
///
/// Finnish and Hindi leave the object in its place. In *es wurde getanzt* and *tanssittiin* there is none, and the
/// verb agrees with nothing, where *fue detenido* shows whom it is about.
fn is_impersonal(graph: &Graph<'_>, verb: usize) -> bool {
    let takes_its_place =
        |relation| matches!(relation, Relation::Expletive | Relation::Object | Relation::Clause);
    let agrees = ["Person", "Gender"].into_iter().any(|name| graph.feature(verb, name).is_some())
        || graph.feature(verb, "Number") == Some("Plur");
    let is_agent = |relation| {
        matches!(relation, Relation::Oblique { agent: true } | Relation::Preposition { agent: true })
    };
    let is_personal =
        agrees || graph.relation(verb) == Relation::Conjunct || graph.find(verb, is_agent).is_some();
    graph.find(verb, takes_its_place).is_some()
        || (!is_personal && verb_forms(graph, verb).any(|form| form == "Fin"))
}

/// The verb forms of a clause's head and auxiliaries.
fn verb_forms<'a>(graph: &Graph<'a>, head: usize) -> impl Iterator<Item = &'a str> {
    let is_helper =
        |&child: &usize| matches!(graph.relation(child), Relation::Auxiliary { .. } | Relation::Copula);
    graph.children(head).filter(is_helper).chain([head]).filter_map(|word| graph.feature(word, "VerbForm"))
}

/// `TO` with a `mark`, and otherwise by the verb's form.
fn non_finite(graph: &Graph<'_>, head: usize) -> Slot {
    let has_form = |wanted: &[&str]| verb_forms(graph, head).any(|form| wanted.contains(&form));
    match () {
        () if graph.has(head, Relation::Mark) => Slot::To,
        () if has_form(&["Inf", "Sup"]) => Slot::Bare,
        () if has_form(&["Ger", "Conv", "Vnoun"]) => Slot::Ing,
        () if has_form(&["Part"]) => Slot::Predicate,
        () if has_form(&["Fin"]) => Slot::Finite,
        () => Slot::Bare,
    }
}

/// `WH` after an interrogative word, `THAT` with any conjunction, `QUOTE` after a quotation mark, and otherwise `S`.
fn clause(graph: &Graph<'_>, head: usize) -> Slot {
    let is_quote = |word: usize| {
        graph.form(word).starts_with(['"', '“', '”', '„', '«', '»', '「', '`']) || graph.form(word) == "''"
    };
    let start = graph.start(head);
    let opening = (start..=head).find(|&word| !graph.tag(word).is_punctuation()).unwrap_or(head);
    let is_conjunction = graph.word(opening).is_some_and(|word| word.morphology().upos == Some(Upos::Sconj));
    let has_preposition = graph.word(opening).is_some_and(|word| word.morphology().upos == Some(Upos::Adp));
    let is_question = graph
        .feature(opening + usize::from(has_preposition), "PronType")
        .is_some_and(|kinds| kinds.contains("Int") || kinds.contains("Rel"));
    let is_infinitive = verb_forms(graph, head).any(|form| form == "Inf")
        && verb_forms(graph, head).all(|form| form != "Fin");
    match () {
        () if is_question && !is_conjunction => Slot::Wh,
        () if is_infinitive => non_finite(graph, head),
        // Japanese and Korean end the clause with a postposition.
        () if graph.has(head, Relation::Mark) || graph.child(head, Relation::Case) > Some(head) => Slot::That,
        () if (start.saturating_sub(1)..opening).any(is_quote) => Slot::Quote,
        () => Slot::Finite,
    }
}
