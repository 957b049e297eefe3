//! Whether a token is passive, and whether it is a verb at all.

use diathesis_sentence::{Marks, Relation, Tag};

use super::clauses;
use crate::valency::auxiliaries::{self, Auxiliary};
use crate::valency::graph::{Graph, Trace};
use crate::valency::lexicon;
use crate::valency::record::{Standing, Voice};
use crate::valency::word_set::{WordSet, any_of};
use crate::valency::words::{CLITIC_AUXILIARY, is_participle};

/// Participles that serve as prepositions or conjunctions when they have no subject or auxiliary.
const PREPOSITIONAL: WordSet = any_of!(
    "according including excluding concerning regarding pending barring owing notwithstanding depending"
);

/// Verbs whose participle after *be* is a perfect or a state: *is gone*, *were fled*.
const PERFECT_WITH_BE: WordSet = any_of!(
    "go come arrive depart flee fall rise arise become die happen occur elapse expire vanish disappear appear \
     perish emerge remain"
);

pub(super) fn of(graph: &Graph<'_>, verb: usize) -> Voice {
    match is_passive(graph, verb) {
        false => Voice::Active,
        true if is_marked_passive(graph, verb) || shared_auxiliary(graph, verb).is_some() => Voice::Passive,
        true => Voice::Bare,
    }
}

pub(super) fn is_progressive(graph: &Graph<'_>, verb: usize) -> bool {
    let kind = |helper| Auxiliary::of(graph.sentence, graph.word(helper)?);
    graph.tag(verb) == Tag::Vbg && shared_auxiliary(graph, verb).and_then(kind) == Some(Auxiliary::Be)
}

/// The verb's closest auxiliary. A corpus may leave it on the subject, as in *he'd*.
fn auxiliary(graph: &Graph<'_>, verb: usize) -> Option<usize> {
    let has_one = |&subject: &usize| graph.has_mark(subject, CLITIC_AUXILIARY);
    clauses::last_helper(graph, verb).or_else(|| clauses::subject(graph, verb).filter(has_one))
}

/// The closest auxiliary of the verb, or of one in the same form that it is coordinated with.
fn shared_auxiliary(graph: &Graph<'_>, verb: usize) -> Option<usize> {
    let alike =
        clauses::earlier_conjuncts(graph, verb).take_while(|&earlier| graph.tag(earlier) == graph.tag(verb));
    std::iter::once(verb).chain(alike).find_map(|conjunct| auxiliary(graph, conjunct))
}

/// Whether an auxiliary is *have*. A parser often takes the *'s* of a perfect for *is*, and labels a passive to match.
fn is_perfect(graph: &Graph<'_>, helper: usize, verb: usize) -> bool {
    let Some((word, participle)) = graph.word(helper).zip(graph.word(verb)) else { return false };
    let has_object =
        || graph.has(verb, Relation::Object) && !graph.entry(verb).often_takes(lexicon::Frames::DATIVE);
    let is_has = || {
        !graph.has(verb, Relation::Preposition { agent: true })
            && (has_object()
                || (graph.relation(helper) != Relation::Copula && !is_marked_passive(graph, verb)))
    };
    auxiliaries::of_participle(graph.sentence, word, participle) == Some(Auxiliary::Have)
        || (auxiliaries::is_unsettled_s(graph.sentence, word) && is_has())
}

pub(super) fn is_passive(graph: &Graph<'_>, verb: usize) -> bool {
    if !matches!(graph.tag(verb), Tag::Vbn | Tag::Vbd) && !is_marked_passive(graph, verb) {
        return false;
    }
    let entry = graph.entry(verb);
    let can_be = (entry.transitivity() > 0 && !graph.lemma_is(verb, PERFECT_WITH_BE))
        || graph.children(verb).any(|child| graph.is_stranded(child))
        || is_believed_passive(graph, verb);
    if let Some(helper) = auxiliary(graph, verb) {
        let is_be = graph.lemma_is(helper, any_of!("be get become"))
            || graph.is(helper, any_of!("'s 're 'm"))
            || graph.has_mark(helper, Marks::CLITIC_BE);
        return can_be
            && !is_perfect(graph, helper, verb)
            && graph.tag(verb) != Tag::Vbg
            && (is_be || is_marked_passive(graph, verb));
    }
    if is_marked_passive(graph, verb) {
        return can_be;
    }
    let has_subject = clauses::subject(graph, verb).is_some();
    match graph.relation(verb) {
        Relation::Conjunct if !has_subject => {
            let has_helper = |&earlier: &usize| {
                clauses::helpers(graph, earlier).next().is_some()
                    || graph.relation(earlier) != Relation::Conjunct
            };
            let Some(earlier) = clauses::earlier_conjuncts(graph, verb).find(has_helper) else {
                return false;
            };
            let has_object = graph.has(verb, Relation::Object) || graph.has(verb, Relation::Clause);
            let is_past_tense =
                graph.is_automatic && entry.transitivity() <= if graph.tag(verb) == Tag::Vbd { 4 } else { 2 };
            match graph.tag(earlier) {
                Tag::Vbn
                    if graph.relation(earlier) != Relation::Conjunct
                        || clauses::helpers(graph, earlier).next().is_some() =>
                {
                    can_be && !has_object && !is_past_tense && is_passive_alone(graph, earlier)
                }
                Tag::Vbd if graph.lemma(earlier) != "be" => false,
                _ => can_be && !has_object && !is_past_tense && graph.tag(verb) == Tag::Vbn,
            }
        }
        _ => can_be && is_bare_passive(graph, verb),
    }
}

/// Whether a verb that seldom has an object is passive all the same, as in *the horse was raced*. A treebank's
/// label is believed. But *is gone* is no passive for a parser's or the brackets' saying so, nor *she's laughed*.
fn is_believed_passive(graph: &Graph<'_>, verb: usize) -> bool {
    let is_stated =
        !graph.is_automatic && graph.children(verb).any(|child| graph.label(child).ends_with("pass"));
    let may_be_has =
        graph.is_automatic && auxiliary(graph, verb).is_some_and(|helper| graph.is(helper, any_of!("'s")));
    is_stated || (is_marked_passive(graph, verb) && !may_be_has && !graph.lemma_is(verb, PERFECT_WITH_BE))
}

/// For a verb that shares no auxiliary with an earlier one.
fn is_passive_alone(graph: &Graph<'_>, verb: usize) -> bool {
    match auxiliary(graph, verb) {
        Some(helper) => !is_perfect(graph, helper, verb),
        None => is_marked_passive(graph, verb) || is_bare_passive(graph, verb),
    }
}

fn is_marked_passive(graph: &Graph<'_>, verb: usize) -> bool {
    let is_passive = |relation| {
        matches!(
            relation,
            Relation::Subject { passive: true }
                | Relation::ClausalSubject { passive: true }
                | Relation::Auxiliary { passive: true }
                | Relation::Preposition { agent: true }
        )
    };
    graph.find(verb, is_passive).is_some()
        || (graph.tag(verb) == Tag::Vbn && graph.traces(verb).any(|trace| trace == Trace::Passive))
        || graph.has_mark(verb, Marks::PASSIVE)
}

/// For a past form without an auxiliary.
fn is_bare_passive(graph: &Graph<'_>, verb: usize) -> bool {
    let has_subject = clauses::subject(graph, verb).is_some();
    let takes_two = graph.entry(verb).often_takes(lexicon::Frames::DATIVE | lexicon::Frames::NP_PRED);
    let has_object = graph.has(verb, Relation::Object);
    match (graph.tag(verb), graph.relation(verb)) {
        (_, Relation::NounClause | Relation::Adjective) if !has_subject => {
            !has_object || (takes_two && graph.tag(verb) == Tag::Vbn)
        }
        (Tag::Vbd, _) => false,
        (_, Relation::Preposition { .. } | Relation::Case) => true,
        (_, Relation::Root | Relation::RelativeClause | Relation::Conjunct)
            if has_subject && graph.is_automatic =>
        {
            // A headline, or a participle that was taken for the main verb.
            let has_complement = graph.children(verb).any(|child| {
                child > verb
                    && matches!(
                        graph.relation(child),
                        Relation::Object | Relation::Clause | Relation::OpenClause
                    )
            });
            let is_relative = graph.relation(verb) == Relation::RelativeClause;
            !has_complement && !is_relative && graph.entry(verb).transitivity() >= 9
        }
        _ => !has_object || (takes_two && !has_subject),
    }
}

pub(super) fn standing(graph: &Graph<'_>, verb: usize) -> Standing {
    let adjectival_if = |holds: bool| if holds { Standing::Adjectival } else { Standing::Verbal };
    if clauses::helpers(graph, verb).next().is_some() || clauses::subject(graph, verb).is_some() {
        // UD puts a copula under a participle that has become an adjective.
        let is_copula = |helper| graph.relation(helper) == Relation::Copula;
        return adjectival_if(
            graph.tag(verb) == Tag::Vbn
                && clauses::last_helper(graph, verb).is_some_and(is_copula)
                && !is_marked_passive(graph, verb),
        );
    }
    let first = clauses::first_conjunct(graph, verb);
    let precedes_head = graph.head(first).is_some_and(|head| head > verb);
    match graph.relation(first) {
        Relation::Preposition { .. } | Relation::Case | Relation::Mark | Relation::Fixed => {
            Standing::Prepositional
        }
        Relation::Flat => Standing::InName,
        Relation::Adjective | Relation::Compound | Relation::NominalModifier if precedes_head => {
            Standing::Adjectival
        }
        _ if !is_participle(graph.tag(verb)) && graph.tag(verb) != Tag::Vbd => Standing::Verbal,
        _ if graph.is(verb, PREPOSITIONAL) && first == verb => Standing::Prepositional,
        _ if graph.is_hyphen(verb.wrapping_sub(1)) && !graph.lemma(verb).contains('-') => {
            Standing::Adjectival
        }
        Relation::AdjectiveComplement | Relation::Attribute => {
            adjectival_if(!graph.has(verb, Relation::Preposition { agent: true }))
        }
        _ => adjectival_if(graph.has(verb, Relation::Determiner)),
    }
}
