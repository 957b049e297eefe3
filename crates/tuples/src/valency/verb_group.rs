//! What the words around a verb say of it: its auxiliary, its negation and its mood.

use std::borrow::Cow;

use diathesis_sentence::{Relation, Tag};

use super::auxiliaries::Auxiliary;
use super::graph::Graph;
use super::reading::Reading;
use super::record::Rules;
use super::slot::Slot;
use super::word_set::any_of;
use super::words::{REACH, is_negative};

#[derive(Default)]
pub(super) struct VerbGroup {
    pub auxiliary: Option<usize>,
    pub is_negated: bool,
    pub is_imperative: bool,
}

pub(super) fn of(graph: &Graph<'_>, verb: usize, rules: Rules, reading: &Reading) -> VerbGroup {
    let mut group = if rules == Rules::Surface { from_tags(graph, verb) } else { from_parse(graph, verb) };
    if graph.sentence.is_english() {
        group.is_imperative = graph.tag(verb) == Tag::Vb
            && !reading.has(Slot::Subject)
            && group.auxiliary.is_none_or(|auxiliary| graph.is(auxiliary, any_of!("do don't")))
            && opens_sentence(graph, verb, rules);
    } else {
        let words = || [verb].into_iter().chain(group.auxiliary);
        group.is_negated |= words().any(|word| graph.feature(word, "Polarity") == Some("Neg"));
        group.is_imperative = words().any(|word| graph.feature(word, "Mood") == Some("Imp"));
    }
    group
}

fn from_parse(graph: &Graph<'_>, verb: usize) -> VerbGroup {
    let mut group = own_words(graph, verb);
    // *She was not seen or heard.*
    let first = graph
        .head(verb)
        .filter(|&first| graph.relation(verb) == Relation::Conjunct && graph.tag(first) == graph.tag(verb));
    let is_bare = || group.auxiliary.is_none() && graph.find(verb, Relation::is_subject).is_none();
    if let Some(first) = first.filter(|_| is_bare()) {
        let shared = own_words(graph, first);
        let is_or = |word: usize| graph.is(word, any_of!("or nor"));
        group.auxiliary = shared.auxiliary;
        group.is_negated |= shared.is_negated && (first..verb).rev().take(REACH).any(is_or);
    }
    group
}

fn own_words(graph: &Graph<'_>, verb: usize) -> VerbGroup {
    let mut group = VerbGroup::default();
    for child in graph.children(verb) {
        match graph.relation(child) {
            Relation::Auxiliary { .. } if graph.tag(child) != Tag::To => {
                // A passive's auxiliary is the innermost, wherever it stands.
                let rank = |word: usize| {
                    (graph.relation(word) != Relation::Auxiliary { passive: true }, word.abs_diff(verb))
                };
                group.auxiliary = group.auxiliary.into_iter().chain([child]).min_by_key(|&word| rank(word));
                group.is_negated |= negates(graph, child);
            }
            Relation::Negation | Relation::Adverb => group.is_negated |= negates(graph, child),
            _ => {}
        }
    }
    group
}

/// The auxiliaries and adverbs just before the verb.
fn from_tags(graph: &Graph<'_>, verb: usize) -> VerbGroup {
    let mut group = VerbGroup::default();
    for word in (0..verb).rev().take(REACH).filter_map(|index| graph.word(index)) {
        let is_auxiliary = match Auxiliary::of(graph.sentence, word) {
            Some(Auxiliary::Be) => matches!(graph.tag(verb), Tag::Vbn | Tag::Vbg),
            Some(_) => true,
            None => graph.tag(verb) == Tag::Vbn && graph.lemma(word.index()) == "get",
        };
        if !is_auxiliary && !word.tag().is_adverb() {
            break;
        }
        group.auxiliary = group.auxiliary.or(is_auxiliary.then_some(word.index()));
        group.is_negated |= negates(graph, word.index());
    }
    group
}

/// *Not only* negates nothing.
fn negates(graph: &Graph<'_>, index: usize) -> bool {
    let Some(word) = graph.word(index) else { return false };
    if !graph.sentence.is_english() {
        return graph.relation(index) == Relation::Negation
            || graph.feature(index, "Polarity") == Some("Neg");
    }
    (is_negative(word.form()) || any_of!("never cannot").has(word.form()))
        && !graph.is(index + 1, any_of!("only"))
}

/// Whether a verb without a subject heads its sentence or a quotation, alone or after another such verb.
fn opens_sentence(graph: &Graph<'_>, verb: usize, rules: Rules) -> bool {
    if rules == Rules::Surface {
        let is_filler = |word: usize| {
            graph.tag(word).is_punctuation()
                || graph.tag(word).is_adverb()
                || graph.is(word, any_of!("do please"))
        };
        return verb < REACH && (0..verb).all(is_filler);
    }
    let is_bare = |word: usize| {
        let governs = |child: usize| {
            let relation = graph.relation(child);
            relation.is_subject()
                || relation == Relation::Mark
                || graph.tag(child) == Tag::To
                || graph.tag(child) == Tag::Md
        };
        graph.tag(word) == Tag::Vb && !graph.children(word).any(governs)
    };
    let mut chain = std::iter::once(verb).chain(graph.ancestors(verb)).take_while(|&word| is_bare(word));
    chain.find(|&word| graph.relation(word) != Relation::Conjunct).is_some_and(|first| {
        match graph.relation(first) {
            Relation::Root | Relation::Parataxis => true,
            Relation::Clause => graph.head(first).is_some_and(|head| head > first),
            _ => false,
        }
    })
}

/// Contractions are spelt out, since corpora differ in their lemmas.
pub(super) fn lemma<'a>(graph: &Graph<'a>, auxiliary: usize, verb: usize, reading: &Reading) -> Cow<'a, str> {
    if !graph.sentence.is_english() {
        return graph.kept_lemma(auxiliary);
    }
    let is_perfect = graph.tag(verb) == Tag::Vbn && !reading.is_passive();
    let form = graph.form(auxiliary);
    Cow::Borrowed(match form.rsplit(['\'', '’']).next().unwrap_or(form) {
        "s" | "d" if is_perfect => "have",
        "s" | "re" | "m" => "be",
        "ve" => "have",
        "d" | "would" => "would",
        "ll" | "wo" => "will",
        "ca" | "cannot" => "can",
        "sha" => "shall",
        _ => return graph.kept_lemma(auxiliary),
    })
}
