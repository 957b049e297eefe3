//! Objects that stand elsewhere: before a relative clause or a question, or as the subject of *easy to use*.

use diathesis_sentence::{Relation, Tag};

use super::{clauses, nominals, voice};
use crate::valency::argument::Position;
use crate::valency::graph::{Graph, Trace};
use crate::valency::lexicon::{self, Frames};
use crate::valency::reading::{Filler, Reading};
use crate::valency::slot::Slot;
use crate::valency::word_set::{WordSet, any_of};
use crate::valency::words::REACH;

/// Nouns whose relative clauses lack an adverbial, not an object, as do those of time: *the way she left*.
const ADVERBIAL_NOUNS: WordSet = any_of!("way reason place manner extent degree rate speed direction");
/// Nouns that the lexicon does not know to take an infinitive with no gap: *the right to strike*.
const ENABLING: WordSet = any_of!(
    "opportunity right power authority freedom incentive obligation responsibility mean courage failure inability"
);
/// Adjectives whose subject is the object of their infinitive.
const TOUGH: WordSet = any_of!(
    "easy easier hard harder difficult impossible tough simple cheap cheaper expensive costly safe fun pleasant dangerous worth available"
);

/// What fills a gap.
#[derive(Clone, Copy)]
pub(super) struct Antecedent {
    pub head: usize,
    /// Whether the clause must have a gap for it.
    is_certain: bool,
}

pub(super) fn add_object(graph: &Graph<'_>, verb: usize, reading: &mut Reading) {
    let gap = |head| Filler::new(Slot::Object, head).at(Position::Gap);
    for trace in graph.traces(verb) {
        if let Trace::Object(head) = trace {
            reading.add(gap(head));
        }
    }
    let Some(antecedent) = antecedent(graph, verb) else { return };
    let is_marked = graph.has_traces && clauses::is_finite(graph, top_clause(graph, verb));
    let has_lost_its_noun = |child: usize| {
        let is_fronted = |noun| noun < verb && verb < child && graph.is_preposition(child);
        graph.is_stranded(child) || graph.preposition_object(child).is_some_and(is_fronted)
    };
    if is_marked || graph.children(verb).any(has_lost_its_noun) {
        return;
    }
    let is_open = match reading.count(Slot::Object) {
        0 => lacks_object(graph, verb, reading, antecedent),
        1 => antecedent.is_certain && lacks_second_object(graph, verb, reading),
        _ => false,
    };
    if is_open && graph.lemma(verb) != "be" {
        reading.add(gap(Some(antecedent.head)));
    }
}

fn has_clause(reading: &Reading) -> bool {
    reading.has_any(|slot| slot.is_clause() || slot.is_open_clause())
}

/// Whether a verb has no object, and would need one before an infinitive: *the men we allowed to enter*.
fn wants_object(graph: &Graph<'_>, verb: usize) -> bool {
    let entry = graph.entry(verb);
    entry.often_takes(Frames::NP_TO)
        && !entry.often_takes(Frames::TO)
        && graph.objects(verb).next().is_none()
        && !voice::is_passive(graph, verb)
}

fn lacks_object(graph: &Graph<'_>, verb: usize, reading: &Reading, antecedent: Antecedent) -> bool {
    let entry = graph.entry(verb);
    if has_clause(reading) {
        return antecedent.is_certain && reading.has(Slot::To) && wants_object(graph, verb);
    }
    if reading.has(Slot::Predicate) {
        return entry.takes(Frames::NP_PRED) && entry.transitivity() >= 5;
    }
    match antecedent.is_certain || entry.often_takes(Frames::THAT) {
        true => entry.transitivity() >= if graph.is_automatic { 3 } else { 1 },
        false => entry.transitivity() >= 6,
    }
}

/// *The book I gave him*, or *the thing we call love*.
fn lacks_second_object(graph: &Graph<'_>, verb: usize, reading: &Reading) -> bool {
    let entry = graph.entry(verb);
    let Some(object) = reading.first(Slot::Object).and_then(|object| object.head) else { return false };
    let gives = entry.often_takes(Frames::NP_NP) && nominals::is_recipient(graph, object);
    let names = entry.often_takes(Frames::NP_PRED)
        && !entry.often_takes(Frames::THAT | Frames::NP_ING)
        && !reading.has(Slot::Predicate);
    let has_recipient = graph.has_form(verb, "to");
    (gives || names)
        && !has_clause(reading)
        && !(has_recipient && graph.is_automatic)
        && (!reading.is_passive() || entry.often_takes(Frames::DATIVE))
}

/// The outermost clause from which a gap at this verb could be filled.
fn top_clause(graph: &Graph<'_>, verb: usize) -> usize {
    let outer = |&word: &usize| {
        let head = graph.head(word).filter(|&head| head < word && graph.tag(head).is_verb())?;
        let is_open = match graph.relation(word) {
            Relation::OpenClause => !wants_object(graph, head),
            Relation::Clause => {
                !clauses::is_question(graph, word) && clauses::conjunction(graph, word).is_none()
            }
            Relation::Conjunct => clauses::subject(graph, word).is_none(),
            _ => false,
        };
        is_open.then_some(head)
    };
    std::iter::successors(Some(verb), outer).take(REACH).last().unwrap_or(verb)
}

/// The phrase that a gap at this verb would stand for, unless the parse has found it another place.
pub(super) fn antecedent(graph: &Graph<'_>, verb: usize) -> Option<Antecedent> {
    let top = top_clause(graph, verb);
    let governor = graph.head(top);
    let first = clauses::opening(graph, top);
    let is_fronted = first < top && (clauses::is_wh_word(graph, first) || graph.form(first) == "that");
    let is_relative = graph.relation(top) == Relation::RelativeClause;
    if is_fronted {
        let phrase = if graph.head(first).is_some_and(|noun| graph.tag(noun).is_noun() && noun > first) {
            graph.head(first)?
        } else {
            first
        };
        let is_loose = match graph.relation(phrase) {
            Relation::Other => graph.tag(first) != Tag::Wrb,
            Relation::Measure => phrase == first && graph.tag(first) != Tag::Wrb,
            Relation::Mark => is_relative && clauses::subject(graph, top).is_some(),
            _ => false,
        };
        let noun = governor.filter(|_| is_relative && phrase == first);
        let is_adverbial = graph.form(first) == "that" && noun.is_some_and(|noun| is_adverbial(graph, noun));
        return (is_loose && !is_adverbial)
            .then_some(Antecedent { head: noun.unwrap_or(phrase), is_certain: true });
    }
    let governor = governor?;
    if graph.is(governor, TOUGH) && governor < top {
        let subject =
            clauses::subject(graph, governor).or_else(|| clauses::subject(graph, graph.head(governor)?))?;
        let is_dummy = graph.form(subject) == "it"
            || graph.head(governor).is_some_and(|head| graph.has_form(head, "it"));
        return (!is_dummy).then_some(Antecedent { head: subject, is_certain: false });
    }
    let has_wh_word = (first..top).take(REACH).any(|word| clauses::is_wh_word(graph, word));
    if has_wh_word || is_adverbial(graph, governor) {
        return None;
    }
    if clauses::is_infinitive(graph, top) {
        let is_modifier = is_relative || graph.relation(top) == Relation::NounClause;
        let is_complement =
            lexicon::noun(graph.lemma(governor)).takes("TO") || graph.lemma_is(governor, ENABLING);
        return (is_modifier && !is_complement).then_some(Antecedent { head: governor, is_certain: false });
    }
    (is_relative && clauses::subject(graph, top).is_some())
        .then_some(Antecedent { head: governor, is_certain: true })
}

fn is_adverbial(graph: &Graph<'_>, noun: usize) -> bool {
    ADVERBIAL_NOUNS.has(graph.lemma(noun).trim_end_matches('s'))
        || nominals::is_time(graph, noun)
        || graph.tag(noun) == Tag::Wrb
}

/// Puts the noun that a relative clause modifies in place of its pronoun, and marks fronted objects.
pub(super) fn resolve_pronouns(graph: &Graph<'_>, verb: usize, reading: &mut Reading) {
    for filler in &mut reading.fillers {
        let Some(head) = filler.head.filter(|&head| head < verb) else { continue };
        let clause =
            graph.ancestors(head).take(4).find(|&above| graph.relation(above) == Relation::RelativeClause);
        let noun = clause.and_then(|clause| graph.head(clause)).filter(|&noun| noun < head);
        let is_pronoun = noun.is_some() && graph.is(head, any_of!("who whom which that"));
        if is_pronoun {
            filler.head = noun;
        }
        if filler.position == Position::InPlace
            && (is_pronoun || (filler.slot == Slot::Object && graph.head(head) == Some(verb)))
        {
            filler.position = Position::Gap;
        }
    }
}
